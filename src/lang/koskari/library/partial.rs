//! `partial` and `constantly`.

use heddle::text::TextBuf;
use heddle::*;

use crate::lang::koskari::data;
use crate::lang::python::containers::{self, Partial};
use crate::lang::python::text;

/// Python's, but it calls as Koskari code does, and never becomes a method.
pub(super) static PARTIAL: ClassDef = ClassDef::new("partial")
    .module("koskari.lib")
    .extends(&containers::PARTIAL)
    .with_attributes()
    .members(&[PartialMembers::ALL]);
pub(super) static CONSTANTLY: ClassDef =
    ClassDef::new("constantly").fields(Constantly::FIELDS).members(&[ConstantlyMembers::ALL]).sealed();

#[natives]
impl PartialMembers {
    fn __call__<'v>(cx: &mut Context<'v>, this: Partial<'v>, args: Args<'_, 'v>) -> Result<Step<'v>> {
        this.start_with(cx, args, Context::start_resumable_call)
    }

    fn __get__<'v>(this: Value<'v>, _object: Value<'v>, _owner: Option<Value<'v>>) -> Value<'v> {
        this
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: Partial<'v>) -> Result<Str<'v>> {
        let (positional, named) = this.operands(cx);
        containers::call_repr(cx, *this, "partial", *positional, Some(named))
    }

    fn __kos_repr__<'v>(cx: &mut Context<'v>, this: Partial<'v>) -> Result<TextBuf> {
        let (positional, named) = this.operands(cx);
        data::call_text(cx, "partial", positional.items(), named)
    }
}

#[record(CONSTANTLY)]
struct Constantly<'v> {
    value: Value<'v>,
}

#[natives]
impl ConstantlyMembers {
    /// Makes a function that returns this value, whatever its arguments.
    fn __new__<'v>(cx: &Context<'v>, _cls: Class<'v>, value: Value<'v>) -> Constantly<'v> {
        Constantly::create(cx, &[value])
    }

    fn __call__<'v>(cx: &Context<'v>, this: Constantly<'v>, _args: Args<'_, 'v>) -> Value<'v> {
        this.value(cx)
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: Constantly<'v>) -> Result<String> {
        cx.check_depth()?;
        Ok(format!("constantly({})", text::repr(cx, this.value(cx))?))
    }
}
