//! `values`: the positional and named arguments of a call, as one object.

use heddle::bytecode::CompareOp;
use heddle::text::TextBuf;
use heddle::*;

use super::print;
use crate::lang::python::containers;

pub static VALUES: ClassDef =
    ClassDef::new("values").module("koskari.lib").fields(Values::FIELDS).members(&[ValuesMembers::ALL]).sealed();

#[record(VALUES)]
pub struct Values<'v> {
    positional: Tuple<'v>,
    named: Dict<'v>,
}

impl<'v> Values<'v> {
    /// Another `values`, a dict as named arguments, or an iterable as positional ones.
    fn convert(cx: &mut Context<'v>, value: Value<'v>) -> Result<Self> {
        if let Some(values) = Self::of(cx, value) {
            return Ok(values);
        }
        let (positional, named) = match Dict::of(value) {
            Some(named) => (Tuple::new(cx, &[]), named),
            None => (cx.tuple_of(value)?, Dict::new(cx)),
        };
        Ok(Self::create(cx, &[*positional, *named]))
    }

    fn joined(self, cx: &mut Context<'v>, other: Self) -> Result<Self> {
        let (front, back) = (self.positional(cx).items(), other.positional(cx).items());
        cx.reserve(front.len() + back.len(), size_of::<Value>())?;
        let named = self.named(cx).copy(cx)?;
        named.merge(cx, other.named(cx))?;
        Ok(Self::create(cx, &[*Tuple::joined(cx, front, back), *named]))
    }
}

#[natives]
impl ValuesMembers {
    fn __new__<'v>(cx: &mut Context<'v>, _cls: Class<'v>, args: Args<'_, 'v>) -> Values<'v> {
        let named = args.keywords().to_dict(cx);
        Values::create(cx, &[*Tuple::new(cx, args.positional()), *named])
    }

    fn __call__<'v>(cx: &mut Context<'v>, this: Values<'v>, callee: Value<'v>, more: Args<'_, 'v>) -> Result<Step<'v>> {
        let more = Self::__new__(cx, cx.class(&VALUES), more);
        let all = this.joined(cx, more)?;
        cx.spread(all.positional(cx).items(), Some(all.named(cx)), |cx, args| cx.start_resumable_call(callee, args))
    }

    /// Returns the names of the named values.
    fn keys<'v>(cx: &mut Context<'v>, this: Values<'v>) -> Result<Value<'v>> {
        cx.call_method(*this.named(cx), "keys", &[])
    }

    fn __len__(cx: &Context, this: Values) -> usize {
        this.positional(cx).items().len()
    }

    fn __bool__(cx: &Context, this: Values) -> bool {
        Self::__len__(cx, this) + this.named(cx).len(cx) > 0
    }

    fn __iter__<'v>(cx: &mut Context<'v>, this: Values<'v>) -> Result<Step<'v>> {
        cx.start_iter(*this.positional(cx))
    }

    fn __getitem__<'v>(cx: &mut Context<'v>, this: Values<'v>, key: Value<'v>) -> Result<Step<'v>> {
        cx.start_get_item(if Int::of(key).is_some() { *this.positional(cx) } else { *this.named(cx) }, key)
    }

    fn __add__<'v>(cx: &mut Context<'v>, this: Values<'v>, other: Value<'v>) -> Result<Values<'v>> {
        Values::convert(cx, other).and_then(|other| this.joined(cx, other))
    }

    fn __radd__<'v>(cx: &mut Context<'v>, this: Values<'v>, other: Value<'v>) -> Result<Values<'v>> {
        Values::convert(cx, other)?.joined(cx, this)
    }

    fn __eq__<'v>(cx: &mut Context<'v>, this: Values<'v>, other: Value<'v>) -> Result<bool> {
        if Values::of(cx, other).is_none() && Tuple::of(other).is_none() && Dict::of(other).is_none() {
            return Ok(false);
        }
        cx.check_depth()?;
        let other = Values::convert(cx, other)?;
        Ok(cx.compare(CompareOp::Eq, *this.positional(cx), *other.positional(cx))?
            && cx.compare(CompareOp::Eq, *this.named(cx), *other.named(cx))?)
    }

    fn __hash__<'v>(cx: &mut Context<'v>, this: Values<'v>) -> Result<i64> {
        cx.check_depth()?;
        let mut hash = cx.hash(*this.positional(cx))?;
        this.named(cx).all(cx, |cx, name, _, value| {
            hash ^= cx.hash((name, value).into_value(cx))?;
            Ok(true)
        })?;
        Ok(hash)
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: Values<'v>) -> Result<Str<'v>> {
        containers::call_repr(cx, *this, "values", *this.positional(cx), Some(this.named(cx)))
    }

    fn __kos_repr__<'v>(cx: &mut Context<'v>, this: Values<'v>) -> Result<TextBuf> {
        print::call_text(cx, "values", this.positional(cx).items(), this.named(cx))
    }
}
