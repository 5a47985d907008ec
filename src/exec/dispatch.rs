//! Going from one handler to the next: by a tail call, or through a loop where those are unreliable.

use super::conclude;
use super::frame::{Frame, Position};
use super::site::Site;
use crate::object::Context;

/// It requires a site that it was installed in, and a frame of that site's routine.
pub(crate) type Handler = unsafe fn(Site, Frame, &mut Context<'static>) -> Exit;

/// Why a case did not finish. It has changed nothing.
pub(crate) enum Bail {
    /// The operands are not what the site elected for.
    Miss,
    /// They are, but this time the generic body is needed: for an error, or to allocate.
    Slow,
}

pub(crate) type Fast<T> = Result<T, Bail>;

/// Where a case that enters or leaves a frame goes on.
#[derive(Clone, Copy)]
pub(crate) struct Transfer {
    pub to: Position,
    /// Whether it passes a safepoint on the way.
    pub polls: bool,
}

cfg_if::cfg_if! {
    if #[cfg(all(tail_calls, not(feature = "portable-dispatch")))] {
        pub(super) type Exit = ();

        #[inline(always)]
        pub(super) fn dispatch(to: Position, cx: &mut Context<'static>) -> Exit {
            // SAFETY: a position pairs a site with a frame of its routine.
            unsafe { to.site.handler()(to.site, to.frame, cx) }
        }

        /// What a handler returns to end [`run`].
        pub(super) fn stop() -> Exit {}

        pub(super) fn run(from: Position, cx: &mut Context<'static>) {
            dispatch(from, cx);
        }
    } else {
        pub(super) type Exit = Position;

        #[inline(always)]
        pub(super) fn dispatch(to: Position, _: &mut Context<'static>) -> Exit {
            to
        }

        /// What a handler returns to end [`run`].
        pub(super) fn stop() -> Exit {
            Position { site: Site::NOWHERE, frame: Frame::NONE }
        }

        pub(super) fn run(mut at: Position, cx: &mut Context<'static>) {
            while at.site != Site::NOWHERE {
                // SAFETY: a position pairs a site with a frame of its routine.
                at = unsafe { at.site.handler()(at.site, at.frame, cx) };
            }
        }
    }
}

#[inline(always)]
pub(super) fn poll_and_dispatch(to: Position, cx: &mut Context<'static>) -> Exit {
    if cx.heap.countdown.tick() { safepoint(to.site, to.frame, cx) } else { dispatch(to, cx) }
}

#[inline(always)]
pub(super) fn transfer(Transfer { to, polls }: Transfer, cx: &mut Context<'static>) -> Exit {
    if polls { poll_and_dispatch(to, cx) } else { dispatch(to, cx) }
}

#[cold]
#[inline(never)]
fn safepoint(site: Site, frame: Frame, cx: &mut Context<'static>) -> Exit {
    dispatch(conclude::safepoint(cx, Position { site, frame }), cx)
}
