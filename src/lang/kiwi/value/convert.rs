//! The types of natives' parameters. Unlike the core's, they take no boolean for a number.

use std::borrow::Cow;

use heddle::*;

use super::{Type, raise};

#[derive(Clone, Copy)]
pub(crate) struct Integer(pub i64);

/// An integer or a float.
#[derive(Clone, Copy)]
pub(crate) struct Number(pub f64);

/// A lambda or a function.
#[derive(Clone, Copy)]
pub(crate) struct Callable<'v>(pub Value<'v>);

#[inline]
pub(crate) fn integer_of(value: Value) -> Option<i64> {
    value.as_small_int().or_else(|| Int::exact(value).map(Int::saturate))
}

#[inline]
pub(crate) fn number_of(value: Value) -> Option<f64> {
    value.as_float().or_else(|| Some(integer_of(value)? as f64))
}

/// An index or a count, for which a float stands for the nearest integer.
#[inline]
pub(crate) fn rounded_integer(cx: &Context, value: Value) -> Result<i64> {
    let integer = integer_of(value).or_else(|| Some(value.as_float()?.round_ties_even() as i64));
    integer.ok_or_else(|| raise(cx, "ConversionError", "Expected an integer value."))
}

/// A string as Rust sees it, in which a lone surrogate becomes U+FFFD.
pub(crate) fn lossy(string: Str<'_>) -> Cow<'_, str> {
    let scalar = |point| char::from_u32(point).unwrap_or(char::REPLACEMENT_CHARACTER);
    string.text().to_str().map_or_else(|| string.text().code_points().map(scalar).collect(), Cow::Borrowed)
}

impl<'v> FromValue<'v> for Integer {
    fn expected() -> &'static str {
        "integer"
    }

    #[inline]
    fn from_value(_: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        Ok(integer_of(value).map(Self))
    }
}

impl<'v> FromValue<'v> for Number {
    fn expected() -> &'static str {
        "number"
    }

    #[inline]
    fn from_value(_: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        Ok(number_of(value).map(Self))
    }
}

impl<'v> FromValue<'v> for Callable<'v> {
    fn expected() -> &'static str {
        "lambda"
    }

    #[inline]
    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        Ok((Function::exact(value).is_some() || Type::of(cx, value) == Type::Lambda).then_some(Self(value)))
    }
}
