//! Types as annotations spell them.

use heddle::text::TextBuf;
use heddle::*;

use super::super::class::full_name;
use super::super::support::get;
use super::alias::Alias;
use crate::lang::python::text::write_repr;

pub fn write_type(cx: &mut Context, out: &mut TextBuf, value: Value) -> Result<()> {
    if value.is(Value::ELLIPSIS) {
        out.push("...");
    } else if value.is(*cx.class_of(Value::NONE)) {
        out.push("None");
    } else if let Some(class) = Class::exact(value) {
        out.push(full_name(cx, class)?);
    } else if let Some(function) = Function::exact(value) {
        Str::of(get(cx, value, "__module__")?).inspect(|module| out.push(format!("{module}.")));
        out.push(function.qualified_name(cx));
    } else if let Some(alias) = Alias::of(cx, cx.pin(value)).filter(|_| cx.class_of(value).definition(cx).is_some()) {
        alias.write(cx, out)?;
    } else if let Some(list) = List::exact(value) {
        out.push("[");
        write_types(cx, out, Tuple::new(cx, list.items(cx)), ", ", write_type)?;
        out.push("]");
    } else {
        write_repr(cx, out, value)?;
    }
    Ok(())
}

pub fn write_types(
    cx: &mut Context,
    out: &mut TextBuf,
    types: Tuple,
    separator: &str,
    write: fn(&mut Context, &mut TextBuf, Value) -> Result<()>,
) -> Result<()> {
    cx.check_depth()?;
    types.items().iter().enumerate().try_for_each(|(index, &item)| {
        cx.poll()?;
        cx.reserve(out.len(), 1)?;
        out.push(if index > 0 { separator } else { "" });
        cx.scope(|cx| write(cx, out, item))
    })
}
