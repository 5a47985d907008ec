//! Raising and matching exceptions.

use super::guard;
use crate::exec::conclude::conclude;
use crate::exec::hidden;
use crate::exec::prelude::*;
use crate::exec::unwind::{self, Landing};

pub fn raise(cx: &mut Context, value: Raw) -> Result<()> {
    let exception = Exception::of(cx, value).map_or_else(|| cx.instantiate_exception(value), Ok)?;
    Err(cx.raise(exception))
}

/// The frame is in the traceback already.
#[inline(always)]
pub fn reraise(cx: &mut Context<'static>, at: Position, value: Raw) -> Transfer {
    #[inline(never)]
    fn run(at: Position, cx: &mut Context<'static>, value: Raw) -> Position {
        let Some(exception) = Exception::of(cx, value) else {
            let thrown = cx.scope(|cx| cx.type_error("exceptions must derive from BaseException"));
            return conclude(cx, at, Conclusion::Discard, Err(thrown));
        };
        match cx.scope(|cx| unwind::propagate(cx.unscoped(), at, Some(exception), false)) {
            Landing::Handler(to) | Landing::Host(to) => to,
            Landing::Continuation(frame, thrown) => {
                let outcome = hidden::proceed(cx, frame, Err(thrown));
                conclude(cx, frame.header().caller, Conclusion::Store, outcome)
            }
        }
    }
    Transfer { to: run(at, cx, value), polls: true }
}

/// Whether the exceptions of one shape match one class.
pub struct Cache {
    class: Raw,
    shape: ShapeId,
    matches: bool,
}

pub fn find_class(cx: &Context, election: &Election, exception: Raw, named: Raw, cache: &mut Cache) -> bool {
    let Some(class) = Class::exact(named).filter(|class| class.extends(cx, &classes::BASE_EXCEPTION)) else {
        return false;
    };
    [class, cx.class_of(exception)].into_iter().for_each(|watched| election.watch(cx, *watched));
    *cache = Cache { class: named, shape: exception.shape(), matches: cx.is_instance(exception, class) };
    true
}

#[inline(always)]
pub fn is_of(_: &Context, exception: Raw, named: Raw, cache: &Cache) -> Fast<bool> {
    guard(named.is(cache.class) && exception.shape() == cache.shape).map(|()| cache.matches)
}
