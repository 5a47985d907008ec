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

fn unbound(cx: &mut Context, name: &str) -> Thrown {
    let message = format!("cannot access local variable '{name}' where it is not associated with a value");
    cx.name_error(&classes::UNBOUND_LOCAL_ERROR, name, message)
}

pub fn unbound_local(cx: &mut Context, at: Position, local: usize) -> Result<()> {
    Err(unbound(cx, &at.locate(cx).0.bytecode().locals[local]))
}

pub fn unbound_cell(cx: &mut Context, at: Position, cell: usize) -> Result<()> {
    let cell = &at.locate(cx).0.bytecode().cells[cell];
    let (CellOrigin::Captured(_), name) = (cell.origin, &cell.name) else { return Err(unbound(cx, &cell.name)) };
    let message =
        format!("cannot access free variable '{name}' where it is not associated with a value in enclosing scope");
    Err(cx.name_error(&classes::NAME_ERROR, name, message))
}
