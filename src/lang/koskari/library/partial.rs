//! `partial` and `constantly`.

use heddle::text::TextBuf;
use heddle::*;

use crate::lang::koskari::data;
use crate::lang::python::objects::AttributeDict;
use crate::lang::python::{containers, text};

pub(super) static PARTIAL: ClassDef = ClassDef::new("partial")
    .module("koskari.lib")
    .fields(Partial::FIELDS)
    .members(&[PartialMembers::ALL, AttributeDict::ALL])
    .with_attributes();
pub(super) static CONSTANTLY: ClassDef =
    ClassDef::new("constantly").fields(Constantly::FIELDS).members(&[ConstantlyMembers::ALL]).sealed();

#[record(PARTIAL)]
struct Partial<'v> {
    #[read_only]
    func: Value<'v>,
    #[read_only]
    args: Tuple<'v>,
    #[read_only]
    keywords: Dict<'v>,
}

impl<'v> Partial<'v> {
    /// Its arguments, and some more.
    fn arguments_with(self, cx: &mut Context<'v>, more: Args<'_, 'v>) -> Result<(Tuple<'v>, Dict<'v>)> {
        let (own, named) = (self.args(cx).items(), self.keywords(cx).copy(cx)?);
        more.keywords().iter().for_each(|(name, value)| named.set_name(cx, name, value));
        cx.reserve(own.len() + more.positional().len(), size_of::<Value>())?;
        Ok((Tuple::joined(cx, own, more.positional()), named))
    }

    fn function_and_arguments(self, cx: &Context<'v>) -> Tuple<'v> {
        Tuple::joined(cx, &[self.func(cx)], self.args(cx).items())
    }
}

#[natives]
impl PartialMembers {
    /// Makes a function that calls another with these arguments before its own.
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        function: Value<'v>,
        args: Args<'_, 'v>,
    ) -> Result<Partial<'v>> {
        if !cx.is_callable(function) {
            return Err(cx.type_error("the first argument must be callable"));
        }
        let (function, (positional, named)) = match Partial::of(cx, function) {
            Some(inner) if cx.class_of(function).is(*cls) => (inner.func(cx), inner.arguments_with(cx, args)?),
            _ => (function, (Tuple::new(cx, args.positional()), args.keywords().to_dict(cx))),
        };
        Partial::create_as(cx, cls, &[function, *positional, *named])
    }

    fn __call__<'v>(cx: &mut Context<'v>, this: Partial<'v>, args: Args<'_, 'v>) -> Result<Step<'v>> {
        let function = this.func(cx);
        if this.keywords(cx).len(cx) == 0 {
            return args.prepended(this.args(cx).items(), |args| cx.start_resumable_call(function, args));
        }
        let (positional, named) = this.arguments_with(cx, args)?;
        cx.spread(positional.items(), Some(named), |cx, args| cx.start_resumable_call(function, args))
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: Partial<'v>) -> Result<Str<'v>> {
        containers::call_repr(cx, *this, "partial", *this.function_and_arguments(cx), Some(this.keywords(cx)))
    }

    fn __kos_repr__<'v>(cx: &mut Context<'v>, this: Partial<'v>) -> Result<TextBuf> {
        data::call_text(cx, "partial", this.function_and_arguments(cx).items(), this.keywords(cx))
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
