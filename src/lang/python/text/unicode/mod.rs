//! The properties of code points, as of Unicode 16.
//!
//! They come from ICU, except for the two that it lacks: `tools/unicode_tables.py` writes the tables
//! of numeric values and of decompositions. Each test answers for ASCII without a table.

mod case;
mod module;

use icu_properties::props::{BinaryProperty, EnumeratedProperty, GeneralCategory, GeneralCategoryGroup};
use icu_properties::{CodePointMapData, CodePointSetData, props};

use super::algorithms::Alphabet;
pub(super) use case::{Case, case_of, is_case_ignorable, is_cased, push_in_case};
pub(super) use module::MODULE;

fn has<P: BinaryProperty>(point: u32) -> bool {
    CodePointSetData::new::<P>().contains32(point)
}

fn property<P: EnumeratedProperty>(point: u32) -> P {
    CodePointMapData::<P>::new().get32(point)
}

/// The ASCII character with a code point.
#[inline]
fn as_ascii(point: u32) -> Option<u8> {
    (point < 0x80).then_some(point as u8)
}

/// The character with a code point, if this version of Unicode has one. The standard library and the
/// normalizer know later versions, so they are asked only about these.
fn assigned(point: u32) -> Option<char> {
    char::from_u32(point).filter(|_| property::<GeneralCategory>(point) != GeneralCategory::Unassigned)
}

#[inline]
pub fn is_letter(point: u32) -> bool {
    let is_beyond_ascii = || GeneralCategoryGroup::Letter.contains(property(point));
    as_ascii(point).map_or_else(is_beyond_ascii, |byte| byte.is_ascii_alphabetic())
}

#[inline]
pub fn is_alphanumeric(point: u32) -> bool {
    is_letter(point) || numeric_value(point).is_some()
}

#[inline]
pub fn is_space(point: u32) -> bool {
    matches!(
        point,
        0x9..=0xd | 0x1c..=0x20 | 0x85 | 0xa0 | 0x1680 | 0x2000..=0x200a | 0x2028 | 0x2029 | 0x202f | 0x205f | 0x3000
    )
}

#[inline]
pub fn is_printable(point: u32) -> bool {
    let hidden = GeneralCategoryGroup::Other.union(GeneralCategoryGroup::Separator);
    as_ascii(point).map_or_else(|| !hidden.contains(property(point)), |byte| !byte.is_ascii_control())
}

pub fn starts_identifier(point: u32) -> bool {
    as_ascii(point).map_or_else(|| has::<props::XidStart>(point), |byte| byte.is_ascii_alphabetic() || byte == b'_')
}

pub fn continues_identifier(point: u32) -> bool {
    as_ascii(point)
        .map_or_else(|| has::<props::XidContinue>(point), |byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// How far a character is from being a plain digit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum NumericType {
    Decimal,
    Digit,
    Numeric,
}

/// Consecutive code points whose values are evenly spaced: the first, how many there are, their
/// type, the first one's numerator, the step to the next numerator, and the denominator.
struct Run(u32, u32, NumericType, i64, i64, u32);

static NUMERIC_RUNS: &[Run] = {
    use NumericType::*;
    &include!("numerics.in")
};

/// The numeric value of a code point whose type is `loosest` or plainer.
#[inline]
fn value_of(point: u32, loosest: NumericType) -> Option<f64> {
    if let Some(byte) = as_ascii(point) {
        return char::from(byte).to_digit(10).map(f64::from);
    }
    let &Run(first, count, kind, numerator, step, denominator) =
        NUMERIC_RUNS[..NUMERIC_RUNS.partition_point(|run| run.0 <= point)].last()?;
    (point - first < count && kind <= loosest)
        .then(|| (numerator + i64::from(point - first) * step) as f64 / f64::from(denominator))
}

/// The value of a digit that can be part of a decimal number.
#[inline]
pub fn decimal_value(point: u32) -> Option<u8> {
    value_of(point, NumericType::Decimal).map(|value| value as u8)
}

/// The value of any digit.
#[inline]
pub fn digit_value(point: u32) -> Option<u8> {
    value_of(point, NumericType::Digit).map(|value| value as u8)
}

#[inline]
pub fn numeric_value(point: u32) -> Option<f64> {
    value_of(point, NumericType::Numeric)
}

/// The name of a character.
pub fn name_of(point: u32) -> Option<String> {
    unicode_names2::name(char::from_u32(point)?).map(|name| name.to_string())
}

/// The character with a name or an alias, in any case.
pub fn named(name: &[u8]) -> Option<char> {
    const LONGEST: usize = 88;
    unicode_names2::character(str::from_utf8(name).ok().filter(|name| name.len() <= LONGEST && name.is_ascii())?)
}

/// The alphabet of `str`.
pub struct Unicode;

impl Alphabet for Unicode {
    #[inline]
    fn starts_character(byte: u8) -> bool {
        byte & 0xc0 != 0x80
    }

    #[inline]
    fn space_size(bytes: &[u8]) -> usize {
        let low = |byte: u8| u32::from(byte & 0x3f);
        let (point, size) = match *bytes {
            [byte @ ..0x80, ..] => (byte.into(), 1),
            [0xc2, last, ..] => (last.into(), 2),
            [lead @ 0xe1..=0xe3, middle, last, ..] => (u32::from(lead & 0xf) << 12 | low(middle) << 6 | low(last), 3),
            _ => return 0,
        };
        if is_space(point) { size } else { 0 }
    }

    #[inline]
    fn line_break_size(bytes: &[u8]) -> usize {
        match bytes {
            [b'\r', b'\n', ..] | [0xc2, 0x85, ..] => 2,
            [b'\n'..=b'\r' | 0x1c..=0x1e, ..] => 1,
            [0xe2, 0x80, 0xa8 | 0xa9, ..] => 3,
            _ => 0,
        }
    }
}
