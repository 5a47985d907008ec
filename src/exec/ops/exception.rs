//! Raising and matching exceptions.

use super::guard;
use crate::exec::prelude::*;

pub fn raise(cx: &mut Context, value: Raw) -> Result<()> {
    let exception = Exception::of(cx, value).map_or_else(|| cx.instantiate_exception(value), Ok)?;
    Err(cx.raise(exception))
}

pub fn reraise(cx: &mut Context, value: Raw) -> Result<()> {
    let exception =
        Exception::of(cx, value).ok_or_else(|| cx.type_error("exceptions must derive from BaseException"))?;
    cx.engine.is_reraising = true;
    Err(cx.reraise(exception))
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
