//! What continuations and escapes need to know of a waiting frame. It depends only on the place that
//! the frame waits at, so it is worked out once for each.

use std::cell::{Cell, OnceCell};

use super::hidden::Hidden;
use super::prelude::*;
use super::routine::Routine;
use crate::bytecode::ExtentId;
use crate::lower::{HEADER_BYTES, Purpose, Slot};

const HEADER_WORDS: usize = HEADER_BYTES as usize / 8;

/// A frame that waits at some place. Its words run from its first parameter to its last live slot.
pub(super) struct Waiting {
    /// Nowhere for a hidden frame.
    place: Site,
    /// None for a hidden frame.
    pub routine: Option<&'static Routine>,
    /// Its call, unless it is hidden, and its words below the header.
    pub entry: Reach,
    pub words: usize,
    /// The words that may hold a stale value, which a copy must not keep alive.
    pub idle: Vec<u32>,
    /// The number of the pause that ends here, unless the frame cannot be captured.
    pub pause: Option<usize>,
    pub extent: Option<ExtentId>,
    /// Whether captures and suspensions stop at it: it is demanded or not resumable, or a native waits under it.
    pub is_barrier: bool,
    /// Whether it has to change over to the routine for [`Purpose::Resume`] before it is captured.
    pub must_move: bool,
    /// Whether there is nothing to do but count it and copy it, and nothing in it that an escape meets.
    pub is_plain: bool,
}

/// For each word of a routine, what is known of the frames that have waited just after it.
pub(super) type Table = OnceCell<Box<[OnceCell<Box<Waiting>>]>>;

/// A shortcut past those tables, by the low bits of a place. Each collection empties it, as routines may die.
#[derive(Default)]
pub(super) struct Recent(OnceCell<Box<[Cell<&'static Waiting>; RECENT]>>);

const RECENT: usize = 1024;

impl Recent {
    #[inline(always)]
    fn index(place: Site) -> usize {
        place.address() / 8 % RECENT
    }
}

const HIDDEN: &[Waiting] =
    &[Waiting::hidden(Hidden::Exit), Waiting::hidden(Hidden::Continue), Waiting::hidden(Hidden::Conclude)];

/// The positions of the ones among the lowest so many bits.
fn ones(bits: u64, count: u32) -> impl Iterator<Item = u32> {
    (0..count.min(u64::BITS)).filter(move |position| bits >> position & 1 == 1)
}

impl Waiting {
    const fn hidden(kind: Hidden) -> Self {
        Self {
            place: Site::NOWHERE,
            routine: None,
            entry: Reach::of(0, kind.parameters()),
            words: kind.parameters() + HEADER_WORDS,
            idle: Vec::new(),
            pause: None,
            extent: None,
            is_barrier: matches!(kind, Hidden::Exit),
            must_move: false,
            is_plain: false,
        }
    }

    fn new(code: Code, routine: &'static Routine, place: Site) -> Self {
        let (layout, row) = (&routine.layout, routine.row(place));
        let pause = routine.pauses.get(row.pause as usize).filter(|&&(end, _)| routine.site(end) == place);
        let parameters = if layout.is_generator { 0 } else { layout.parameters as usize };
        let word = |slot| (layout.offset(slot) / 8 + parameters as i32) as u32;
        let idle = pause.into_iter().flat_map(|(_, pause)| {
            let variables = ones(pause.idle_variables, layout.saved).map(Slot::Variable);
            variables.chain(ones(pause.idle_temporaries, pause.live).map(Slot::Temporary))
        });
        let has_moved = code.fixed().routines.get(Purpose::Resume).is_some_and(|moved| std::ptr::eq(moved, routine));
        let must_move = !has_moved && (layout.is_generator || !code.bytecode().shared.is_empty());
        let is_unusual = layout.is_generator || routine.handles || !routine.is_small() || code.fixed().is_demanded;
        Self {
            place,
            routine: Some(routine),
            entry: Reach::of(1, parameters),
            words: word(Slot::Temporary(pause.map_or(row.depth, |(_, pause)| pause.live))) as usize,
            idle: idle.map(word).collect(),
            pause: pause.map(|_| row.pause as usize),
            extent: row.extent,
            is_barrier: code.fixed().is_demanded || !code.bytecode().is_resumable,
            must_move,
            is_plain: pause.is_some() && row.extent.is_none() && !must_move && !is_unusual,
        }
    }

    /// The first word of such a frame.
    #[inline(always)]
    pub fn start(&self, frame: Frame) -> Slots {
        frame.slots(0).plus(-(self.entry.slots() as isize))
    }

    /// How many of its words are from the header on.
    #[inline(always)]
    pub fn above(&self) -> usize {
        self.words - self.entry.slots()
    }

    /// Lets go of the stale values among the words of such a frame, or of a copy.
    #[inline(always)]
    pub fn clear_idle(&self, words: Slots) {
        for_few(&self.idle, |word| words.set(word as usize, Value::NONE));
    }
}

impl Position {
    /// It lasts as long as the frame's function does.
    #[inline(always)]
    pub(super) fn waiting(self, cx: &Context) -> &'static Waiting {
        let recent = cx.engine.recent.0.get().map(|recent| recent[Recent::index(self.site)].get());
        recent.filter(|waiting| waiting.place == self.site).unwrap_or_else(|| self.study(cx))
    }

    #[cold]
    #[inline(never)]
    fn study(self, cx: &Context) -> &'static Waiting {
        if let Some(kind) = Hidden::of(self.frame) {
            return &HIDDEN[kind as usize];
        }
        let (code, routine) = self.locate(cx);
        let table = routine.waiting.get_or_init(|| {
            cx.heap.charge(routine.word_count() * 8);
            std::iter::repeat_with(OnceCell::new).take(routine.word_count()).collect()
        });
        let waiting =
            table[routine.word_before(self.site)].get_or_init(|| Box::new(Waiting::new(code, routine, self.site)));
        let recent = cx.engine.recent.0.get_or_init(|| Box::new([&HIDDEN[0]; RECENT].map(Cell::new)));
        recent[Recent::index(self.site)].set(waiting);
        waiting
    }
}
