//! Walks outwards over the frames, to a prompt or a coroutine.

use super::extent::Entered;
use super::prelude::*;
use super::stack::MAX_SMALL_FRAME;
use super::waiting::Waiting;
use crate::bytecode::{ExtentKind, FunctionKind};
use crate::isa::Opcode;

/// The totals of the frames that a walk has passed.
#[derive(Default)]
pub(super) struct Span {
    pub frames: usize,
    pub words: usize,
    hidden: usize,
    /// The last frame, with its call and its parameters.
    pub outermost: Option<(Frame, Reach)>,
    pub marks: usize,
    /// By how many bytes the largest frame is more than a small one.
    pub excess: usize,
    /// Whether any frame may be handling an exception.
    pub handles: bool,
    pub must_move: bool,
}

impl Span {
    #[inline(always)]
    pub fn calls(&self) -> u32 {
        (self.frames - self.hidden) as u32
    }

    #[inline(always)]
    fn add(&mut self, frame: Frame, waiting: &Waiting) {
        self.outermost = Some((frame, waiting.entry));
        self.frames += 1;
        self.words += waiting.words;
        match waiting.routine {
            _ if waiting.is_plain => {}
            Some(routine) => {
                self.excess = self.excess.max(routine.frame_bytes.saturating_sub(MAX_SMALL_FRAME));
                self.handles |= routine.handles;
                self.must_move |= waiting.must_move;
            }
            None => self.hidden += 1,
        }
    }

    /// Takes in the frames out to the nearest prompt with a tag, and gives that prompt. The search ends at
    /// the first obstacle, unless it `IS_THOROUGH`.
    #[inline(always)]
    pub fn reach_prompt<const IS_THOROUGH: bool>(
        &mut self,
        cx: &Context,
        mut at: Position,
        tag: Raw,
    ) -> std::result::Result<Entered, PromptSearch> {
        let mut obstacle = None;
        while at.frame != Frame::NONE {
            let waiting = at.waiting(cx);
            self.add(at.frame, waiting);
            if !waiting.is_plain {
                let mut meet = |is_there: bool, found| obstacle = obstacle.or(is_there.then_some(found));
                if let Some(routine) = waiting.routine {
                    meet(waiting.pause.is_none(), PromptSearch::BeyondBarrier);
                    for entered in Entered::all(at.frame, routine, waiting.extent) {
                        self.marks += usize::from(entered.region.kind == ExtentKind::Mark);
                        if entered.delimits(tag) {
                            return obstacle.map_or(Ok(entered), Err);
                        }
                    }
                    meet(at.generator(routine).is_some(), PromptSearch::BeyondGenerator);
                }
                meet(waiting.is_barrier, PromptSearch::BeyondBarrier);
                if let Some(obstacle) = obstacle.filter(|_| !IS_THOROUGH) {
                    return Err(obstacle);
                }
            }
            at = at.frame.header().caller;
        }
        cx.spend(self.frames);
        Err(PromptSearch::Absent)
    }

    /// Takes in the frames above the nearest resumable coroutine, and gives the end of the call that it is making.
    pub fn reach_coroutine(&mut self, cx: &Context, from: Position) -> Option<Position> {
        for at in from.outwards() {
            let waiting = at.waiting(cx);
            if waiting.is_barrier {
                return None;
            } else if let Some(routine) = waiting.routine.filter(|_| !waiting.is_plain) {
                if at.generator(routine).is_some_and(|generator| generator.flavor() == FunctionKind::Coroutine) {
                    let is_calling = waiting.pause.is_some()
                        && matches!(at.site.ending_here().form().opcode, Opcode::Call | Opcode::CallSpread);
                    return is_calling.then_some(at);
                }
                self.marks += Entered::marks(cx, at).count();
            }
            self.add(at.frame, waiting);
        }
        None
    }
}

/// The nearest prompt with a tag, if the frames and extents inside it can simply be dropped: an escape
/// would meet no handler, mark, generator or native on its way.
#[inline(always)]
pub(super) fn open_prompt(cx: &Context, mut at: Position, tag: Raw) -> Option<Entered> {
    // The unwinder counts the calls that it ends.
    if cx.engine.counters.is_some() {
        return None;
    }
    loop {
        let waiting = at.waiting(cx);
        if !waiting.is_plain {
            let routine = waiting.routine?;
            for entered in Entered::all(at.frame, routine, waiting.extent) {
                if entered.delimits(tag) {
                    return Some(entered);
                } else if matches!(entered.region.kind, ExtentKind::Catch(_) | ExtentKind::Mark) {
                    return None;
                }
            }
            if at.generator(routine).is_some() {
                return None;
            }
        }
        at = at.frame.header().caller;
    }
}

impl Context<'_> {
    /// Looks for the nearest prompt with a tag, from the call of the running native.
    pub fn find_prompt(&self, tag: Value) -> PromptSearch {
        let found = Span::default().reach_prompt::<true>(self, self.waiting_position(), tag.raw());
        found.err().unwrap_or(PromptSearch::Reachable)
    }

    /// Whether [`Context::start_suspend`] would find a coroutine.
    pub fn can_suspend(&self) -> bool {
        Span::default().reach_coroutine(self, self.waiting_position()).is_some()
    }
}
