//! The special methods without which the core's own instructions would not work on its containers.

use heddle::*;

pub(super) fn of(class: &'static ClassDef) -> &'static [&'static [NativeDef]] {
    if *class == classes::LIST {
        &[ListMembers::ALL, Unhashable::ALL]
    } else if *class == classes::DICT || *class == classes::SET {
        &[Unhashable::ALL]
    } else {
        &[]
    }
}

/// The position in a list that a key stands for. A negative one counts from the end.
fn position(cx: &mut Context, list: List, key: Value) -> Result<usize> {
    let index = cx.try_subscript(key)?;
    let index =
        index.ok_or_else(|| cx.type_error(format!("list indices must be integers, not {}", cx.type_name(key))))?;
    let len = list.len(cx);
    let position = usize::try_from(if index < 0 { index + len as i64 } else { index }).ok();
    position
        .filter(|&position| position < len)
        .ok_or_else(|| cx.error(&classes::INDEX_ERROR, "list index out of range"))
}

#[natives]
impl ListMembers {
    fn __setitem__<'v>(cx: &mut Context<'v>, this: List<'v>, key: Value<'v>, value: Value<'v>) -> Result<()> {
        let position = position(cx, this, key)?;
        this.items_mut(cx)[position] = value;
        Ok(())
    }

    fn __delitem__<'v>(cx: &mut Context<'v>, this: List<'v>, key: Value<'v>) -> Result<()> {
        let position = position(cx, this, key)?;
        cx.spend(this.len(cx) - position);
        this.remove(cx, position);
        Ok(())
    }
}

#[natives]
impl Unhashable {
    #[intrinsic(Absent)]
    fn __hash__() {}
}
