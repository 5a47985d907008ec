//! Making functions.

use super::{require, variable};
use crate::exec::prelude::*;

/// The cell that four bytes of `FrameLayout::captures` stand for.
#[inline(always)]
fn cell(at: Position, place: [u8; 4]) -> Cell<'static> {
    match i32::from_ne_bytes(place) {
        // SAFETY: the prologue has filled the slots of the function's own cells.
        offset @ 0.. => unsafe { Cell::assume(at.frame.slots(offset).get(0)) },
        complement => variable::captured(at, !complement as usize),
    }
}

#[inline(always)]
pub fn make(cx: &Context, at: Position, defaults: Raw, code: Code, captures: Bytes) -> Fast<Raw> {
    require(defaults.is(Value::UNBOUND) || defaults.kind() == Kind::Tuple)?;
    let places = captures.bytes().as_chunks().0;
    let count = places.len().try_into().map_err(|_| Bail::Slow)?;
    // SAFETY: there is a place for each cell that the code captures, and `try_new` asks for no more.
    let function = unsafe {
        Function::try_new(cx, code, defaults.bound().unwrap_or(Value::NONE), count, |index| {
            cell(at, *places.get_unchecked(index))
        })
    };
    function.ok_or(Bail::Slow)
}

pub fn generic(
    cx: &mut Context<'static>,
    at: Position,
    defaults: Raw,
    code: Code,
    captures: Bytes,
) -> Result<Function<'static>> {
    cx.reserve(captures.bytes().len() / 4, size_of::<Cell>())?;
    let cells: Vec<_> = captures.bytes().as_chunks().0.iter().map(|&place| cell(at, place)).collect();
    let function = Function::new(cx, code, &cells)?;
    let defaults = defaults.bound().map(|defaults| cx.tuple_of(defaults)).transpose()?;
    function.set_defaults(cx, defaults);
    Ok(function)
}
