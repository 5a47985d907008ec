//! Integers. Each has the smallest form that holds it: 48 bits in the value, 128 in a box, or big.

use std::borrow::Cow;

use dashu_base::{BitTest, Sign};
use dashu_int::IBig;

use crate::object::*;

/// In halves, so that it needs no padding after the header.
pub(crate) struct WideIntBody([u64; 2]);

pub(crate) struct BigIntBody(IBig);

impl Body for WideIntBody {}

impl Body for BigIntBody {
    fn trace(&self, _: Raw, _: &Context, marker: &mut Marker) {
        marker.count(self.0.bit_len() / 8);
    }
}

impl WideIntBody {
    #[inline(always)]
    fn new(value: i128) -> Self {
        Self([value as u64, (value >> 64) as u64])
    }
}

/// An integer of any size.
#[derive(Clone, Copy)]
pub struct Int<'v>(Value<'v>);

impl<'v> Int<'v> {
    /// The handle, if the value is a plain integer.
    #[inline(always)]
    pub fn exact(value: Value<'v>) -> Option<Self> {
        (value.as_small_int().is_some() || matches!(value.kind(), Kind::WideInt | Kind::BigInt)).then_some(Self(value))
    }

    /// The plain integer that an integer, a boolean or an instance of a subclass stands for.
    #[inline]
    pub fn of(value: Value<'v>) -> Option<Self> {
        value.as_bool().map(|truth| Self(Value::int(truth.into()))).or_else(|| Self::exact(value.payload()))
    }

    /// The integer, if it fits.
    #[inline]
    pub fn to_i64(self) -> Option<i64> {
        self.to_i128()?.try_into().ok()
    }

    /// The integer, if it fits.
    #[inline(always)]
    pub fn to_i128(self) -> Option<i128> {
        self.0.as_i128()
    }

    /// The integer, or the nearest that fits.
    pub fn saturate(self) -> i64 {
        self.to_i64().unwrap_or_else(|| if self.is_negative() { i64::MIN } else { i64::MAX })
    }

    /// The integer, whatever its size.
    pub fn to_big(self) -> Cow<'v, IBig> {
        match self.0.body_of::<BigIntBody>() {
            Some(big) => Cow::Borrowed(&big.0),
            None => Cow::Owned(self.to_i128().unwrap_or_default().into()),
        }
    }

    /// Whether it is below zero.
    pub fn is_negative(self) -> bool {
        self.to_i128().map_or_else(|| self.to_big().sign() == Sign::Negative, |value| value < 0)
    }
}

impl<'v> std::ops::Deref for Int<'v> {
    type Target = Value<'v>;

    #[inline(always)]
    fn deref(&self) -> &Value<'v> {
        &self.0
    }
}

impl Value<'_> {
    /// The integer, if this is a plain one of at most 128 bits.
    #[inline(always)]
    pub(crate) fn as_i128(self) -> Option<i128> {
        match self.as_small_int() {
            Some(small) => Some(small.into()),
            None => self.body_of().map(|&WideIntBody([low, high])| i128::from(high as i64) << 64 | i128::from(low)),
        }
    }
}

#[inline(always)]
fn small(value: i128) -> Option<Raw> {
    if i128::from(value as i64) == value { Value::small_int(value as i64) } else { None }
}

impl<'v> Context<'v> {
    /// An integer.
    #[inline]
    pub fn int(&self, value: impl Into<i128>) -> Int<'v> {
        let value = value.into();
        Int(small(value).unwrap_or_else(|| self.pin(self.allocate(ShapeId::INT, WideIntBody::new(value)))))
    }

    /// [`Context::int`] for fast paths. The result is not rooted.
    #[inline(always)]
    pub(crate) fn try_int(&self, value: i128) -> Option<Raw> {
        match small(value) {
            None => self.try_allocate(
                ShapeId::INT,
                0,
                0,
                #[inline(always)]
                move || WideIntBody::new(value),
            ),
            small => small,
        }
    }

    /// An integer of any size.
    pub fn big_int(&self, value: IBig) -> Int<'v> {
        if let Ok(wide) = i128::try_from(&value) {
            return self.int(wide);
        }
        self.heap.charge(value.bit_len() / 8);
        Int(self.pin(self.allocate(ShapeId::INT, BigIntBody(value))))
    }
}
