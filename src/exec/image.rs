//! Frames that have been copied out of the arena. Nothing points into a frame, so its words are all there is to it.
//!
//! The copies are packed, outermost first, and their headers are linked as if the outermost were still where it
//! was. That is where a loop resumes them, and there one copy brings them back. Elsewhere a walk then mends the links.

use super::frame::{Room, Vacancy};
use super::prelude::*;
use super::span::Span;
use super::stack::MAX_SMALL_FRAME;

/// The most words that an image has, so that a [`Reach`] can span them.
pub(super) const MAX_WORDS: usize = 1 << 27;

/// What it takes to push some packed frames, beside their words.
#[derive(Clone, Copy)]
pub(crate) struct Image {
    /// Where the innermost waits. It is nowhere if they cannot be pushed.
    site: Site,
    /// Where the outermost was, and its room there.
    origin: (Frame, Room),
    /// The call and the parameters of the outermost.
    entry: Reach,
    /// All the calls, and the room that the frames need in one piece.
    extent: Reach,
    words: u32,
    /// The offset of the innermost from the outermost.
    top: i32,
    /// Whether any of them may be handling an exception.
    handles: bool,
}

impl Image {
    pub const NONE: Self = Self {
        site: Site::NOWHERE,
        origin: (Frame::NONE, Room::new(0, 0)),
        entry: Reach::NONE,
        extent: Reach::NONE,
        words: 0,
        top: 0,
        handles: false,
    };

    #[inline(always)]
    pub fn words(&self) -> usize {
        self.words as usize
    }

    /// Copies the frames of a span, of which `top` is the innermost, to some slots that have room for its words.
    #[inline(always)]
    pub(super) fn pack(cx: &Context, top: Position, span: &Span, start: Slots) -> Self {
        let Some((origin, entry)) = span.outermost else { return Self { site: top.site, ..Self::NONE } };
        let (first, room, calls) = (start.plus(entry.slots() as isize), origin.header().room, span.calls());
        let (mut at, mut end, mut depth) = (top, start.plus(span.words as isize), calls - entry.calls());
        let mut inner = None::<Frame>;
        while end > start {
            let waiting = at.waiting(cx);
            end = end.plus(-(waiting.words as isize));
            let copy = at.frame.copy_to(end, waiting.entry.slots(), waiting.words);
            waiting.clear_idle(end);
            let offset = copy.slots(0).0.addr() - first.0.addr();
            copy.set_room(room.after(Reach::of(depth, offset / 8)));
            inner.inspect(|inner| inner.set_caller_frame(origin.plus(offset as isize)));
            (inner, at, depth) = (Some(copy), at.frame.header().caller, depth.wrapping_sub(waiting.entry.calls()));
        }
        Self {
            site: top.site,
            origin: (origin, room),
            entry,
            extent: Reach::of(calls, span.words + span.excess / 8),
            words: span.words as u32,
            top: (span.words - top.waiting(cx).above() - entry.slots()) as i32 * 8,
            handles: span.handles,
        }
    }

    /// The copy of the outermost frame, among the words.
    #[inline(always)]
    pub(super) fn outermost(&self, start: Slots) -> Frame {
        Frame::at(start.plus(self.entry.slots() as isize))
    }

    /// Pushes the frames, and gives the end of the site that the innermost waits in.
    #[inline(always)]
    pub(super) fn unpack(&self, cx: &mut Context<'static>, caller: Position, words: &[Raw]) -> Result<Position> {
        if words.is_empty() {
            // A coroutine's own call can suspend, and then there are no frames.
            let refusal = || cx.error(&classes::RUNTIME_ERROR, "the continuation cannot be resumed again");
            return (self.site != Site::NOWHERE).then_some(caller).ok_or_else(refusal);
        }
        let vacancy = self.vacancy(cx, caller)?;
        // SAFETY: the vacancy has room for all the words.
        unsafe { vacancy.parameters(self.entry.slots()).0.copy_from_nonoverlapping(words.as_ptr(), words.len()) };
        let outermost = vacancy.occupy(self.outermost(Slots(words.as_ptr().cast_mut())).header().callee);
        let (top, room) = (outermost.plus(self.top as isize), outermost.header().room);
        if (outermost, room) != self.origin {
            let (mut frame, (origin, former_room)) = (top, self.origin);
            while frame != outermost {
                let below = outermost.plus(frame.header().caller.frame.offset_from(origin));
                frame.set_room(room.after(former_room.reach_to(frame.header().room)));
                frame.set_caller_frame(below);
                frame = below;
            }
        }
        if self.handles {
            cx.engine.note_handling(outermost);
        }
        Ok(Position { site: self.site, frame: top })
    }

    /// A place for the outermost frame, right above the live slots of a caller if all the frames fit there.
    #[inline(always)]
    fn vacancy(&self, cx: &mut Context<'static>, caller: Position) -> Result<Vacancy> {
        let live = caller.waiting(cx).above();
        let near = caller.vacancy(self.extent.plus_slots(live)).and(caller.vacancy(self.entry.plus_slots(live)));
        near.map_or_else(|| self.distant_vacancy(cx, caller), Ok)
    }

    #[cold]
    fn distant_vacancy(&self, cx: &mut Context<'static>, caller: Position) -> Result<Vacancy> {
        if self.extent.calls() > caller.frame.header().room.calls() {
            return Err(cx.too_deep());
        }
        cx.make_vacancy(caller, self.entry.calls(), self.entry.slots(), self.extent.slots() * 8 + MAX_SMALL_FRAME)
    }
}
