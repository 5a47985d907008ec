//! Bytes, buffers, `array` and `struct`.

use super::Area;
use heddle::*;

pub(super) static AREA: Area = Area::EMPTY;

/// An argument that is any bytes-like object.
#[derive(Clone, Copy)]
pub(super) struct Buffer<'v>(Value<'v>);

impl<'v> Buffer<'v> {
    /// The buffer, if the value has one.
    pub fn of(_cx: &mut Context<'v>, _value: Value<'v>) -> Result<Option<Self>> {
        todo!()
    }
    /// The bytes.
    pub fn bytes<'a>(self, _cx: &'a Context) -> std::borrow::Cow<'a, [u8]>
    where
        'v: 'a,
    {
        todo!()
    }
    /// The bytes, to change. Raises `TypeError` if they are read-only.
    pub fn bytes_mut<'a>(self, _cx: &'a mut Context) -> Result<&'a mut [u8]> {
        todo!()
    }
}

impl<'v> FromValue<'v> for Buffer<'v> {
    fn expected() -> &'static str {
        "a bytes-like object"
    }

    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        Self::of(cx, value)
    }
}
