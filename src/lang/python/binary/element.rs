//! Machine numbers, as `struct`, `array` and `memoryview` name them by letters.

use std::ffi::c_long;

use half::f16;
use heddle::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Signed,
    Unsigned,
    Float,
    Bool,
    /// Read as bytes of length one.
    Byte,
    /// Read as a string of length one.
    CodePoint,
}

/// The type of an item.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Element {
    pub code: u8,
    pub kind: Kind,
    pub size: usize,
    pub is_big_endian: bool,
}

/// Why a value cannot be an item. Each user has its own words for it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Misfit {
    Type,
    TooLow,
    TooHigh,
    Length,
}

/// An item's bytes. Only the first [`Element::size`] count.
pub(super) type Encoded = [u8; 8];

impl Element {
    pub const BYTE: Self =
        Self { code: b'B', kind: Kind::Unsigned, size: 1, is_big_endian: cfg!(target_endian = "big") };

    /// The type with this code, in the machine's size and byte order.
    #[inline]
    pub fn native(code: u8) -> Option<Self> {
        let integer = if code.is_ascii_lowercase() { Kind::Signed } else { Kind::Unsigned };
        let (kind, size) = match code {
            b'b' | b'B' => (integer, 1),
            b'h' | b'H' => (integer, 2),
            b'i' | b'I' => (integer, 4),
            b'l' | b'L' => (integer, size_of::<c_long>()),
            b'q' | b'Q' => (integer, 8),
            b'n' | b'N' | b'P' => (integer, size_of::<usize>()),
            b'e' => (Kind::Float, 2),
            b'f' => (Kind::Float, 4),
            b'd' => (Kind::Float, 8),
            b'?' => (Kind::Bool, 1),
            b'c' => (Kind::Byte, 1),
            b'u' | b'w' => (Kind::CodePoint, 4),
            _ => return None,
        };
        Some(Self { code, kind, size, ..Self::BYTE })
    }

    /// The least and the greatest integer of this type.
    #[inline]
    pub fn range(self) -> (i128, i128) {
        let count = 1_i128 << (8 * self.size);
        if self.kind == Kind::Signed { (-count / 2, count / 2 - 1) } else { (0, count - 1) }
    }

    #[inline]
    fn load(self, bytes: &[u8]) -> u64 {
        let bits = match *bytes {
            [byte, ..] if self.size == 1 => byte.into(),
            [a, b, ..] if self.size == 2 => u16::from_le_bytes([a, b]).into(),
            [a, b, c, d, ..] if self.size == 4 => u32::from_le_bytes([a, b, c, d]).into(),
            _ => bytes.first_chunk().map_or(0, |&word| u64::from_le_bytes(word)),
        };
        self.ordered(bits)
    }

    /// Swaps the bytes of a big-endian item, to or from little-endian order.
    #[inline]
    fn ordered(self, bits: u64) -> u64 {
        if self.is_big_endian { bits.swap_bytes() >> (64 - 8 * self.size) } else { bits }
    }

    /// The item that the bytes start with.
    #[inline]
    pub fn read<'v>(self, cx: &Context<'v>, bytes: &[u8]) -> Result<Value<'v>> {
        let (bits, spare) = (self.load(bytes), 64 - 8 * self.size);
        Ok(match (self.kind, self.size) {
            (Kind::Unsigned, _) => *cx.int(bits),
            (Kind::Signed, _) => *cx.int((bits << spare) as i64 >> spare),
            (Kind::Float, 8) => Value::float(f64::from_bits(bits)),
            (Kind::Float, 4) => Value::float(f32::from_bits(bits as u32).into()),
            (Kind::Float, _) => Value::float(f16::from_bits(bits as u16).into()),
            (Kind::Bool, _) => Value::bool(bits != 0),
            (Kind::Byte, _) => *Bytes::new(cx, &[bits as u8]),
            (Kind::CodePoint, _) if bits <= heddle::text::MAX_CODE_POINT.into() => *cx.character(bits as u32),
            (Kind::CodePoint, _) => {
                return Err(cx.value_error(format!("character U+{bits:x} is not in range [U+0000; U+10ffff]")));
            }
        })
    }

    /// A float's bytes, and whether it was finite but too large.
    #[inline]
    pub fn encode_float(self, float: f64) -> (Encoded, bool) {
        let (bits, is_infinite) = match self.size {
            8 => (float.to_bits(), float.is_infinite()),
            4 => ((float as f32).to_bits().into(), (float as f32).is_infinite()),
            _ => {
                let half = f16::from_f32(round_to_odd(float));
                (half.to_bits().into(), half.is_infinite())
            }
        };
        (self.ordered(bits).to_le_bytes(), is_infinite && float.is_finite())
    }

    /// A value's bytes. A float that is too large becomes infinite. It may run guest code.
    #[inline]
    pub fn encode(self, cx: &mut Context, value: Value) -> Result<std::result::Result<Encoded, Misfit>> {
        let bits = match self.kind {
            Kind::Signed | Kind::Unsigned => cx.try_index(value)?.ok_or(Misfit::Type).and_then(|int| self.fit(int)),
            Kind::Float => return Ok(cx.try_real(value)?.map(|float| self.encode_float(float).0).ok_or(Misfit::Type)),
            Kind::Bool => Ok(cx.is_true(value)?.into()),
            Kind::Byte => match Bytes::of(value).map(Bytes::bytes) {
                Some(&[byte]) => Ok(byte.into()),
                other => Err(other.map_or(Misfit::Type, |_| Misfit::Length)),
            },
            Kind::CodePoint => Str::of(value).ok_or(Misfit::Type).and_then(|string| {
                string.code_point(0).filter(|_| string.count() == 1).map(u64::from).ok_or(Misfit::Length)
            }),
        };
        Ok(bits.map(|bits| self.ordered(bits).to_le_bytes()))
    }

    #[inline]
    fn fit(self, int: Int) -> std::result::Result<u64, Misfit> {
        let (least, greatest) = self.range();
        match int.to_i128() {
            Some(int) if (least..=greatest).contains(&int) => Ok(int as u64),
            _ => Err(if int.is_negative() { Misfit::TooLow } else { Misfit::TooHigh }),
        }
    }

    /// A list of the items that the bytes hold.
    pub fn list<'v>(self, cx: &mut Context<'v>, bytes: &[u8]) -> Result<List<'v>> {
        let list = List::new(cx, &[]);
        list.reserve(cx, bytes.len() / self.size)?;
        for item in bytes.chunks_exact(self.size) {
            cx.poll()?;
            cx.scope(|cx| list.push(cx, self.read(cx, item)?))?;
        }
        Ok(list)
    }
}

/// Narrows a float so that rounding it again gives what rounding it once would.
fn round_to_odd(float: f64) -> f32 {
    let nearest = float as f32;
    if !nearest.is_finite() || f64::from(nearest) == float {
        return nearest;
    }
    f32::from_bits((nearest.to_bits() - u32::from(f64::from(nearest).abs() > float.abs())) | 1)
}
