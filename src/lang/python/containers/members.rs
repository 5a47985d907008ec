//! Members, and parts of members, that many containers and iterators share.

use std::ops::ControlFlow;

use heddle::bytecode::BinaryOp;
use heddle::text::TextBuf;
use heddle::*;

use crate::lang::python::{builtins, objects, text};

/// Declares a table of the six comparisons. `$compare` takes the context, the operator, `this` and
/// the other operand, and gives a `Result<Option<_>>`, with `None` to decline.
macro_rules! comparisons {
    ($table:ident, $this:ty, $compare:expr) => {
        comparisons!($table, $this, $compare, __lt__ Lt __le__ Le __eq__ Eq __ne__ Ne __gt__ Gt __ge__ Ge);
    };
    ($table:ident, $this:ty, $compare:expr, $($name:ident $op:ident)*) => {
        #[natives]
        impl $table {
            $(fn $name<'v>(cx: &mut Context<'v>, this: $this, other: Value<'v>) -> Result<Value<'v>> {
                let outcome = $compare(cx, heddle::bytecode::CompareOp::$op, this, other)?;
                Ok(outcome.map_or(Value::NOT_IMPLEMENTED, |outcome| outcome.into_value(cx)))
            })*
        }
    };
}

pub(super) use comparisons;

#[natives]
impl Generic {
    /// The class with type arguments, for annotations.
    fn __class_getitem__<'v>(cx: &mut Context<'v>, cls: Class<'v>, arguments: Value<'v>) -> Result<Value<'v>> {
        objects::generic_alias(cx, *cls, arguments)
    }
}

#[natives]
impl Unhashable {
    #[intrinsic(Absent)]
    fn __hash__() {}
}

#[natives]
impl OwnIterator {
    /// The iterator itself.
    fn __iter__<'v>(this: Value<'v>) -> Value<'v> {
        this
    }
}

/// What an [`Intrinsic::Next`] returns.
#[inline]
pub(super) fn or_end<'v>(item: Option<Value<'v>>) -> Value<'v> {
    item.unwrap_or(Value::UNBOUND)
}

/// `count + 1`.
#[inline]
pub(super) fn plus_one<'v>(cx: &mut Context<'v>, count: Value) -> Result<Value<'v>> {
    match count.as_small_int() {
        Some(small) => Ok(*cx.int(small + 1)),
        None => cx.binary(BinaryOp::Add, count, Value::int(1)),
    }
}

/// A cursor over a primitive container.
pub(super) fn cursor_over<'v>(cx: &Context<'v>, container: Value) -> Cursor<'v> {
    Cursor::over(cx, container).expect("the container is primitive")
}

/// Appends the `repr` of each item of an iterable, with commas between them.
pub(super) fn write_items(cx: &mut Context, out: &mut TextBuf, iterable: Value) -> Result<()> {
    let mut separator = "";
    cx.for_each(iterable, |cx, item| {
        out.push(std::mem::replace(&mut separator, ", "));
        text::write_repr(cx, out, item)
    })
}

/// The `repr` of an object as a call of `name` with the items of an iterable, and some named arguments.
pub(crate) fn call_repr<'v>(
    cx: &mut Context<'v>,
    object: Value,
    name: &str,
    positional: Value,
    named: Option<Dict>,
) -> Result<Str<'v>> {
    text::guarded_repr(cx, object, &format!("{name}(...)"), |cx, out| write_call(cx, out, name, positional, named))
}

/// Appends what [`call_repr`] gives, with no guard against cycles.
pub(super) fn write_call(
    cx: &mut Context,
    out: &mut TextBuf,
    name: &str,
    positional: Value,
    named: Option<Dict>,
) -> Result<()> {
    out.push(format!("{name}("));
    let start = out.len();
    write_items(cx, out, positional)?;
    if let Some(named) = named {
        named.all(cx, |cx, key, _, value| {
            out.push(if out.len() > start { ", " } else { "" });
            out.push(text::to_str(cx, key)?);
            out.push("=");
            text::write_repr(cx, out, value).map(|()| true)
        })?;
    }
    out.push(")");
    Ok(())
}

/// A builtin by its name, for a `__reduce__`.
pub(super) fn builtin<'v>(cx: &mut Context<'v>, name: &str) -> Result<Value<'v>> {
    builtins(cx).get_str(cx, name).ok_or_else(|| cx.error(&classes::ATTRIBUTE_ERROR, name))
}

/// What `pickle` and `copy` keep of the attributes of an object.
pub(super) fn state_of<'v>(cx: &mut Context<'v>, object: Value) -> Result<Value<'v>> {
    cx.call_method(object, "__getstate__", &[])
}

/// Refuses named arguments, unless a subclass has an `__init__` that may want them.
pub(super) fn refuse_keywords(cx: &Context, class: Class, base: &'static ClassDef, keywords: Keywords) -> Result<()> {
    if keywords.is_empty() || class.overridden(cx, Special::Init).is_some() {
        return Ok(());
    }
    Err(cx.type_error(format!("{}() takes no keyword arguments", base.name())))
}

/// An index that counts from the end if it is negative, if it lies within a length.
#[inline]
pub(super) fn position_in(index: i64, len: usize) -> Option<usize> {
    let position = if index < 0 { index + len as i64 } else { index };
    (0..len as i64).contains(&position).then_some(position as usize)
}

/// An index that counts from the end if it is negative, and stops at the front.
#[inline]
pub(super) fn from_front(index: i64, len: usize) -> usize {
    if index < 0 { (index + len as i64).max(0) as usize } else { index as usize }
}

/// The indices that the optional bounds of an `index` method leave to search.
pub(super) fn search_range(
    cx: &mut Context,
    bounds: [Option<Value>; 2],
    len: impl Fn(&Context) -> usize,
) -> Result<std::ops::Range<usize>> {
    let refusal = "slice indices must be integers or have an __index__ method";
    let mut convert = |bound: Option<Value>, default| match bound {
        Some(bound) => cx.try_index(bound)?.map(Int::saturate).ok_or_else(|| cx.type_error(refusal)),
        None => Ok(default),
    };
    let (start, stop) = (convert(bounds[0], 0)?, convert(bounds[1], i64::MAX)?);
    Ok(from_front(start, len(cx))..from_front(stop, len(cx)))
}

/// For a callable object that becomes a method when it is a member of a class.
#[natives]
impl BindsAsFunction {
    fn __get__<'v>(cx: &Context<'v>, this: Value<'v>, object: Value<'v>, _owner: Option<Value<'v>>) -> Value<'v> {
        object.some().map_or(this, |object| *Method::new(cx, this, object))
    }
}

/// Gives a native module an `__all__` of the public names that it has so far.
pub(super) fn export_public_names<'v>(cx: &mut Context<'v>, globals: Dict<'v>) -> Result<()> {
    let is_public = |name: &Value| Str::of(*name).is_some_and(|name| !name.text().as_bytes().starts_with(b"_"));
    let names = List::from_vec(cx, globals.entries(cx).map(|(name, _)| name).filter(is_public).collect());
    globals.set_str(cx, "__all__", names);
    Ok(())
}

/// How many items of an iterable are equal to a value.
pub(super) fn count_equal(cx: &mut Context, iterable: Value, value: Value) -> Result<usize> {
    let mut count = 0;
    cx.for_each(iterable, |cx, item| cx.same_or_equal(item, value).map(|is_equal| count += usize::from(is_equal)))?;
    Ok(count)
}

/// Where the first item of an iterable that is equal to a value lies.
pub(super) fn find_equal(cx: &mut Context, iterable: Value, value: Value) -> Result<u64> {
    let mut passed = 0;
    let found = cx.try_for_each(iterable, |cx, item| {
        passed += 1;
        Ok(if cx.same_or_equal(item, value)? { ControlFlow::Break(passed - 1) } else { ControlFlow::Continue(()) })
    })?;
    found.ok_or_else(|| cx.value_error("sequence.index(x): x not in sequence"))
}
