//! Locals and cells.

use crate::bytecode::CellOrigin;
use crate::exec::prelude::*;

#[inline(always)]
pub fn rotate(slots: Slots, count: usize) {
    let top = slots.get(count - 1);
    let mut index = count - 1;
    while index > 0 {
        slots.set(index, slots.get(index - 1));
        index -= 1;
    }
    slots.set(0, top);
}

#[inline(always)]
pub fn bound(value: Raw) -> Fast<Raw> {
    value.bound().ok_or(Bail::Slow)
}

#[inline(always)]
pub fn make_cell(cx: &Context, value: Raw) -> Fast<Raw> {
    cx.try_allocate(ShapeId::CELL, 0, 0, || CellBody { value }).ok_or(Bail::Slow)
}

#[inline(always)]
pub fn load_cell(cx: &Context, cell: Cell) -> Fast<Raw> {
    bound(cell.body(cx).value)
}

#[inline(always)]
pub fn captured(at: Position, index: usize) -> Cell<'static> {
    // SAFETY: the frame runs a function, which holds as many cells as its code captures.
    unsafe { at.frame.header().callee.tail::<FunctionBody, Cell>().add(index).read() }
}

/// Raises the error for a variable with no value, as the frame's language words it.
pub(super) fn empty(cx: &mut Context, at: Position, name: &str, class: &'static ClassDef, message: String) -> Thrown {
    match cx.interop.filter(|_| at.locate(cx).0.bytecode().is_resumable) {
        Some(interop) => (interop.empty_variable)(cx, name),
        None => cx.name_error(class, name, message),
    }
}

fn unbound(cx: &mut Context, at: Position, name: &str) -> Thrown {
    let message = format!("cannot access local variable '{name}' where it is not associated with a value");
    empty(cx, at, name, &classes::UNBOUND_LOCAL_ERROR, message)
}

pub fn unbound_local(cx: &mut Context, at: Position, local: usize) -> Result<()> {
    Err(unbound(cx, at, &at.locate(cx).0.bytecode().locals[local]))
}

pub fn unbound_cell(cx: &mut Context, at: Position, cell: usize) -> Result<()> {
    let cell = &at.locate(cx).0.bytecode().cells[cell];
    let (CellOrigin::Captured(_), name) = (cell.origin, &cell.name) else { return Err(unbound(cx, at, &cell.name)) };
    let message =
        format!("cannot access free variable '{name}' where it is not associated with a value in enclosing scope");
    Err(empty(cx, at, name, &classes::NAME_ERROR, message))
}
