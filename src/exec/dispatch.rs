//! Going from one handler to the next: by a tail call, or through a loop where those are unreliable.

use super::conclude;
use super::frame::{Frame, Position};
use super::site::Site;
use crate::object::{Context, Raw};

/// A register that holds the result of the site before, if that site has put it there.
pub(super) type Carried<T> = std::mem::MaybeUninit<T>;

/// It requires a site that it was installed in, and a frame of that site's routine.
pub(crate) type Handler = unsafe fn(Site, Frame, &mut Context<'static>, Carried<Raw>, Carried<f64>) -> Exit;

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
pub(crate) enum Transfer {
    /// At the end of a site, which gets this result.
    Result(Position, Raw),
    /// At an entry or a jump's target, through a safepoint.
    Poll(Position),
    /// Anywhere.
    Resume(Position),
}

cfg_if::cfg_if! {
    if #[cfg(all(tail_calls, not(feature = "portable-dispatch")))] {
        pub(crate) type Exit = ();

        #[inline(always)]
        pub(super) fn go(handler: Handler, to: Position, cx: &mut Context<'static>, last: Carried<Raw>, real: Carried<f64>) -> Exit {
            // SAFETY: a position pairs a site with a frame of its routine, and the handler is the site's.
            unsafe { handler(to.site, to.frame, cx, last, real) }
        }

        /// What a handler returns to end [`run`].
        pub(super) fn stop() -> Exit {}

        pub(super) fn run(from: Transfer, cx: &mut Context<'static>) {
            transfer(from, cx);
        }
    } else {
        pub(crate) type Exit = Option<Next>;

        pub(crate) struct Next(Handler, Position, Carried<Raw>, Carried<f64>);

        #[inline(always)]
        pub(super) fn go(handler: Handler, to: Position, _: &mut Context<'static>, last: Carried<Raw>, real: Carried<f64>) -> Exit {
            Some(Next(handler, to, last, real))
        }

        /// What a handler returns to end [`run`].
        pub(super) fn stop() -> Exit {
            None
        }

        pub(super) fn run(from: Transfer, cx: &mut Context<'static>) {
            let mut next = transfer(from, cx);
            while let Some(Next(handler, to, last, real)) = next {
                // SAFETY: a position pairs a site with a frame of its routine, and the handler is the site's.
                next = unsafe { handler(to.site, to.frame, cx, last, real) };
            }
        }
    }
}

/// Falls through to the next site.
#[inline(always)]
pub(super) fn dispatch(to: Position, cx: &mut Context<'static>, last: Carried<Raw>, real: Carried<f64>) -> Exit {
    go(to.site.handler(), to, cx, last, real)
}

/// Goes to a site that expects nothing in the registers.
#[inline(always)]
pub(super) fn jump(to: Position, cx: &mut Context<'static>) -> Exit {
    dispatch(to, cx, Carried::uninit(), Carried::uninit())
}

/// Goes to any site, with nothing in the registers.
#[inline(always)]
pub(super) fn resume(to: Position, cx: &mut Context<'static>) -> Exit {
    if to.site.state().is_fed() {
        go(to.site.case_handler(), to, cx, Carried::uninit(), Carried::uninit())
    } else {
        jump(to, cx)
    }
}

#[inline(always)]
pub(super) fn poll_and_jump(to: Position, cx: &mut Context<'static>) -> Exit {
    if cx.heap.countdown.tick() { safepoint(to.site, to.frame, cx) } else { jump(to, cx) }
}

#[inline(always)]
pub(super) fn transfer(transfer: Transfer, cx: &mut Context<'static>) -> Exit {
    match transfer {
        Transfer::Result(to, result) => {
            to.store(result);
            dispatch(to, cx, Carried::new(result), Carried::uninit())
        }
        Transfer::Poll(to) => poll_and_jump(to, cx),
        Transfer::Resume(to) => resume(to, cx),
    }
}

#[cold]
#[inline(never)]
fn safepoint(site: Site, frame: Frame, cx: &mut Context<'static>) -> Exit {
    resume(conclude::safepoint(cx, Position { site, frame }), cx)
}
