//! Cell objects.

use heddle::bytecode::CompareOp;
use heddle::*;

use super::super::support::address;

/// Cells compare by their contents, and an empty one is the least.
fn compare<'v>(cx: &mut Context<'v>, op: CompareOp, left: Cell, right: Value) -> Result<Step<'v>> {
    match Cell::exact(right).map(|right| (left.get(cx), right.get(cx))) {
        Some((Some(left), Some(right))) => cx.start_compare(op, left, right),
        Some((left, right)) => op.holds(&left.is_some(), &right.is_some()).into_step(cx),
        None => Ok(Step::done(Value::NOT_IMPLEMENTED)),
    }
}

#[natives]
impl CellMembers {
    /// Makes a cell, empty or not.
    fn __new__<'v>(cx: &Context<'v>, _cls: Class<'v>, contents: Option<Value<'v>>) -> Cell<'v> {
        Cell::new(cx, contents)
    }

    fn __repr__(cx: &Context, this: Cell) -> String {
        let describe = |value| format!("{} object at {}", cx.type_name(value), address(value));
        format!("<cell at {}: {}>", address(*this), this.get(cx).map_or("empty".to_owned(), describe))
    }

    fn __eq__<'v>(cx: &mut Context<'v>, this: Cell<'v>, other: Value<'v>) -> Result<Step<'v>> {
        compare(cx, CompareOp::Eq, this, other)
    }

    fn __lt__<'v>(cx: &mut Context<'v>, this: Cell<'v>, other: Value<'v>) -> Result<Step<'v>> {
        compare(cx, CompareOp::Lt, this, other)
    }

    fn __le__<'v>(cx: &mut Context<'v>, this: Cell<'v>, other: Value<'v>) -> Result<Step<'v>> {
        compare(cx, CompareOp::Le, this, other)
    }

    #[intrinsic(Absent)]
    fn __hash__() {}

    #[getter]
    fn cell_contents<'v>(cx: &Context<'v>, this: Cell<'v>) -> Result<Value<'v>> {
        this.get(cx).ok_or_else(|| cx.value_error("Cell is empty"))
    }

    #[setter]
    fn set_cell_contents(cx: &mut Context, this: Cell, contents: Option<Value>) {
        this.set(cx, contents);
    }
}
