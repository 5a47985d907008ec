//! Conversions between values and the Rust types that natives and records declare.

use dashu_int::IBig;

use crate::object::*;
use crate::text::{Text, TextBuf};

/// A type that a native's parameter can have.
pub trait FromValue<'v>: Sized {
    /// What messages call the values that convert.
    fn expected() -> &'static str;

    /// Converts a value, or gives `None` if it is of the wrong class.
    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>>;
}

/// A type that a record's field can have. A field of the wrong type is a bug, and panics.
pub trait FromSlot<'v> {
    /// Whether the field can be read while it still holds none.
    const ALLOWS_NONE: bool = false;

    /// Reads the field.
    fn from_slot(value: Value<'v>) -> Self;
}

/// A type that converts to a value.
pub trait IntoValue<'v> {
    /// The value, rooted in the context's scope.
    fn into_value(self, cx: &Context<'v>) -> Value<'v>;
}

/// A type that a native can return.
pub trait IntoStep<'v> {
    /// The outcome of the native.
    fn into_step(self, cx: &Context<'v>) -> Result<Step<'v>>;
}

/// An optional argument for which none means the same as leaving it out.
#[derive(Clone, Copy)]
pub struct OrNone<T>(pub Option<T>);

/// An argument that is converted, along with the object that it was.
#[derive(Clone, Copy)]
pub struct Original<'v, T>(pub T, pub Value<'v>);

/// An integer, or whatever has `__index__`.
#[derive(Clone, Copy)]
pub struct Index<'v>(pub Int<'v>);

/// An [`Index`] that is brought within 64 bits, as the bounds of a slice are.
#[derive(Clone, Copy)]
pub struct Clamped(pub i64);

macro_rules! from_value {
    ($($type:ty, $expected:expr, |$cx:pat_param, $value:ident| $convert:expr;)*) => {$(
        impl<'v> FromValue<'v> for $type {
            fn expected() -> &'static str {
                $expected
            }

            #[inline]
            fn from_value($cx: &mut Context<'v>, $value: Value<'v>) -> Result<Option<Self>> {
                Ok($convert)
            }
        }
    )*};
}

from_value! {
    Value<'v>, "object", |_, value| Some(value);
    bool, "bool", |cx, value| Some(cx.is_true(value)?);
    Int<'v>, "int", |_, value| Int::of(value);
    Index<'v>, "int", |cx, value| Some(Index(cx.index(value)?));
    Clamped, "int", |cx, value| Some(Clamped(cx.index(value)?.saturate()));
    i64, "int", |cx, value| Some(cx.index_i64(value)?);
    f64, "float", |cx, value| Some(cx.real(value)?);
    &'v Text, "str", |_, value| Str::of(value).map(Str::text);
    Name<'v>, "str", |cx, value| Str::of(value).map(|string| cx.intern(string));
}

impl<'v, T: FromValue<'v>> FromValue<'v> for Option<T> {
    fn expected() -> &'static str {
        T::expected()
    }

    #[inline]
    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        if value.is(Value::UNBOUND) { Ok(Some(None)) } else { Ok(T::from_value(cx, value)?.map(Some)) }
    }
}

impl<'v, T: FromValue<'v>> FromValue<'v> for OrNone<T> {
    fn expected() -> &'static str {
        T::expected()
    }

    #[inline]
    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        Ok(Option::from_value(cx, value.some().unwrap_or(Value::UNBOUND))?.map(OrNone))
    }
}

impl<'v, T: FromValue<'v>> FromValue<'v> for Original<'v, T> {
    fn expected() -> &'static str {
        T::expected()
    }

    #[inline]
    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        Ok(T::from_value(cx, value)?.map(|converted| Original(converted, value)))
    }
}

macro_rules! from_slot {
    ($($type:ty, |$value:ident| $read:expr;)*) => {$(
        impl<'v> FromSlot<'v> for $type {
            #[inline]
            fn from_slot($value: Value<'v>) -> Self {
                $read.expect("the field holds its declared type")
            }
        }
    )*};
}

from_slot! {
    Int<'v>, |value| Int::of(value);
    i64, |value| Int::of(value).and_then(Int::to_i64);
    usize, |value| Int::of(value).and_then(Int::to_i128).and_then(|int| int.try_into().ok());
    f64, |value| value.as_float();
    Name<'v>, |value| Name::exact(value);
}

impl<'v> FromSlot<'v> for Value<'v> {
    const ALLOWS_NONE: bool = true;

    #[inline]
    fn from_slot(value: Value<'v>) -> Self {
        value
    }
}

impl FromSlot<'_> for bool {
    const ALLOWS_NONE: bool = true;

    #[inline]
    fn from_slot(value: Value) -> Self {
        value.is(Value::TRUE)
    }
}

impl<'v, T: FromSlot<'v>> FromSlot<'v> for Option<T> {
    const ALLOWS_NONE: bool = true;

    #[inline]
    fn from_slot(value: Value<'v>) -> Self {
        value.some().map(T::from_slot)
    }
}

macro_rules! into_value {
    ($($($type:ty),+ => |$this:pat_param, $cx:pat_param| $convert:expr;)*) => {$($(
        impl<'v> IntoValue<'v> for $type {
            #[inline]
            fn into_value(self, $cx: &Context<'v>) -> Value<'v> {
                let $this = self;
                $convert
            }
        }
    )+)*};
}

into_value! {
    Value<'_> => |value, cx| cx.pin(value);
    Int<'_>, Name<'_> => |handle, cx| cx.pin(*handle);
    () => |(), _| Value::NONE;
    bool => |truth, _| Value::bool(truth);
    u8, i32, u32, i64, u64, i128 => |int, cx| *cx.int(int);
    usize, isize => |int, cx| *cx.int(int as i128);
    IBig => |int, cx| *cx.big_int(int);
    f64 => |float, _| Value::float(float);
    &str, &Text => |text, cx| *cx.str(text);
    String => |text, cx| *cx.string(text.into());
    TextBuf => |text, cx| *cx.string(text);
}

impl<'v, T: IntoValue<'v>> IntoValue<'v> for Option<T> {
    #[inline]
    fn into_value(self, cx: &Context<'v>) -> Value<'v> {
        self.map_or(Value::NONE, |value| value.into_value(cx))
    }
}

/// A vector becomes a list.
impl<'v, T: IntoValue<'v>> IntoValue<'v> for Vec<T> {
    fn into_value(self, cx: &Context<'v>) -> Value<'v> {
        *List::from_vec(cx, self.into_iter().map(|item| item.into_value(cx)).collect())
    }
}

macro_rules! tuples {
    ($(($($type:ident $index:tt),*))*) => {$(
        impl<'v, $($type: IntoValue<'v>),*> IntoValue<'v> for ($($type,)*) {
            fn into_value(self, cx: &Context<'v>) -> Value<'v> {
                *Tuple::new(cx, &[$(self.$index.into_value(cx)),*])
            }
        }
    )*};
}

tuples!((A 0) (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4));

impl<'v, T: IntoValue<'v>> IntoStep<'v> for T {
    #[inline]
    fn into_step(self, cx: &Context<'v>) -> Result<Step<'v>> {
        Ok(Step::done(self.into_value(cx)))
    }
}

impl<'v> IntoStep<'v> for Step<'v> {
    #[inline]
    fn into_step(self, _: &Context<'v>) -> Result<Step<'v>> {
        Ok(self)
    }
}

impl<'v, T: IntoStep<'v>> IntoStep<'v> for Result<T> {
    #[inline]
    fn into_step(self, cx: &Context<'v>) -> Result<Step<'v>> {
        self?.into_step(cx)
    }
}
