//! `bytes` and `bytearray`. The methods that they share give results of the receiver's kind.

mod construct;
mod letters;
mod mutable;
pub(super) mod operators;
mod pieces;
mod search;

use std::borrow::Cow;

use heddle::*;

use super::Buffer;
use super::view::Exporter;
use crate::lang::python::area::Tables;

macro_rules! with_shared {
    ($own:expr) => {
        &[
            $own,
            operators::Operators::ALL,
            operators::Comparisons::ALL,
            search::Searches::ALL,
            pieces::Pieces::ALL,
            letters::Letters::ALL,
            letters::Tests::ALL,
            construct::Conversions::ALL,
            Exporter::ALL,
        ]
    };
}

pub(super) const BYTES_MEMBERS: Tables = with_shared!(construct::BytesMembers::ALL);
pub(super) const BYTE_ARRAY_MEMBERS: Tables = with_shared!(mutable::ByteArrayMembers::ALL);

/// A receiver of either class.
#[derive(Clone, Copy)]
enum Sequence<'v> {
    Fixed(Bytes<'v>),
    Mutable(ByteArray<'v>),
}

impl<'v> Sequence<'v> {
    /// The plain value, even if the receiver is of a subclass.
    fn plain(self) -> Value<'v> {
        match self {
            Self::Fixed(bytes) => *bytes,
            Self::Mutable(array) => *array,
        }
    }

    #[inline]
    fn bytes<'a>(self, cx: &'a Context) -> &'a [u8]
    where
        'v: 'a,
    {
        match self {
            Self::Fixed(bytes) => bytes.bytes(),
            Self::Mutable(array) => array.bytes(cx),
        }
    }

    /// The bytes, for a method that goes through them all.
    #[inline]
    fn scanned<'a>(self, cx: &'a Context) -> &'a [u8]
    where
        'v: 'a,
    {
        cx.spend(self.bytes(cx).len());
        self.bytes(cx)
    }

    fn buffer(self) -> Buffer<'v> {
        match self {
            Self::Fixed(bytes) => Buffer::Fixed(bytes),
            Self::Mutable(array) => Buffer::Mutable(array),
        }
    }

    /// A sequence of the same kind with these bytes.
    #[inline]
    fn like<'a, 'w>(self, cx: &Context<'w>, bytes: impl Into<Cow<'a, [u8]>>) -> Value<'w> {
        let bytes = bytes.into();
        cx.spend(bytes.len());
        match self {
            Self::Fixed(_) => *Bytes::new(cx, &bytes),
            Self::Mutable(_) => *ByteArray::new(cx, bytes.into_owned()),
        }
    }

    /// [`Sequence::like`] for a part of the bytes. The whole of immutable ones is not copied.
    fn part(self, cx: &Context<'v>, part: &[u8]) -> Value<'v> {
        match self {
            Self::Fixed(bytes) if bytes.bytes().len() == part.len() => *bytes,
            _ => self.like(cx, part),
        }
    }
}

impl<'v> FromValue<'v> for Sequence<'v> {
    fn expected() -> &'static str {
        "bytes"
    }

    #[inline]
    fn from_value(_: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        Ok(Bytes::of(value).map(Self::Fixed).or_else(|| ByteArray::of(value).map(Self::Mutable)))
    }
}

/// An argument that is an integer from 0 to 255.
#[derive(Clone, Copy)]
struct Byte(u8);

impl Byte {
    #[inline]
    fn of(cx: &mut Context, value: Value) -> Result<u8> {
        cx.index(value)?.saturate().try_into().map_err(|_| cx.value_error("byte must be in range(0, 256)"))
    }
}

impl<'v> FromValue<'v> for Byte {
    fn expected() -> &'static str {
        "int"
    }

    #[inline]
    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        Self::of(cx, value).map(|byte| Some(Self(byte)))
    }
}
