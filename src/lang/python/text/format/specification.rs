//! Format specifications: `[[fill]align][sign][z][#][0][width][grouping][.[precision][grouping]][kind]`.

use heddle::text::{CodePoints, Text};
use heddle::*;

use crate::lang::python::text::unicode;

/// Where a value stands within its width.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
    Center,
    /// The padding goes between a number's sign and its digits.
    AfterSign,
}

/// What a number that is not negative starts with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Nothing,
    Plus,
    Space,
}

/// How to lay a value out. `None` stands for a part that was not given.
#[derive(Clone, Copy, Default)]
pub struct Specification {
    pub fill: Option<u32>,
    pub align: Option<Align>,
    pub sign: Option<Sign>,
    pub drops_negative_zero: bool,
    pub alternate: bool,
    /// Whether the fill is zeros by default, which for a number come after the sign.
    pub zero_pads: bool,
    pub width: usize,
    pub separator: Option<u8>,
    pub precision: Option<usize>,
    pub fraction_separator: Option<u8>,
    pub kind: Option<char>,
    /// The class of the value, for messages.
    pub class: &'static str,
}

/// The number that some text starts with, in the decimal digits of any script.
pub(super) fn read_number(cx: &Context, points: &mut CodePoints) -> Result<Option<usize>> {
    let mut number = None;
    while let Some(digit) = points.clone().next().and_then(unicode::decimal_value) {
        points.next();
        let next = number.unwrap_or(0_i64).checked_mul(10).and_then(|tens| tens.checked_add(digit.into()));
        number = Some(next.ok_or_else(|| cx.value_error("Too many decimal digits in format string"))?);
    }
    Ok(number.map(|number| number as usize))
}

/// A character as messages quote it.
pub(super) fn show_character(point: u32) -> String {
    if (33..128).contains(&point) { char::from(point as u8).into() } else { format!("\\x{point:x}") }
}

/// Steps over the next character if it has a meaning.
#[inline]
fn take<T>(points: &mut CodePoints, meaning: impl Fn(u8) -> Option<T>) -> Option<T> {
    meaning(*points.rest().as_bytes().first()?).inspect(|_| _ = points.next())
}

fn take_flag(points: &mut CodePoints, flag: u8) -> bool {
    take(points, |byte| (byte == flag).then_some(())).is_some()
}

fn take_align(points: &mut CodePoints) -> Option<Align> {
    take(points, |byte| match byte {
        b'<' => Some(Align::Left),
        b'>' => Some(Align::Right),
        b'^' => Some(Align::Center),
        b'=' => Some(Align::AfterSign),
        _ => None,
    })
}

fn take_separator(cx: &Context, points: &mut CodePoints) -> Result<Option<u8>> {
    if let [b',', b'_', ..] | [b'_', b',', ..] = points.rest().as_bytes() {
        return Err(cx.value_error("Cannot specify both ',' and '_'."));
    }
    Ok(take(points, |byte| matches!(byte, b',' | b'_').then_some(byte)))
}

impl Specification {
    pub fn parse(cx: &Context, text: &Text, class: &'static str) -> Result<Self> {
        let mut spec = Self { class, ..Self::default() };
        let points = &mut text.code_points();
        (spec.fill, spec.align) = (points.next(), take_align(points));
        if spec.align.is_none() {
            *points = text.code_points();
            (spec.fill, spec.align) = (None, take_align(points));
        }
        spec.sign = take(points, |byte| match byte {
            b'-' => Some(Sign::Nothing),
            b'+' => Some(Sign::Plus),
            b' ' => Some(Sign::Space),
            _ => None,
        });
        spec.drops_negative_zero = take_flag(points, b'z');
        spec.alternate = take_flag(points, b'#');
        spec.zero_pads = spec.fill.is_none() && take_flag(points, b'0');
        spec.width = read_number(cx, points)?.unwrap_or(0);
        spec.separator = take_separator(cx, points)?;
        if take_flag(points, b'.') {
            (spec.precision, spec.fraction_separator) = (read_number(cx, points)?, take_separator(cx, points)?);
            if spec.precision.is_none() && spec.fraction_separator.is_none() {
                return Err(cx.value_error("Format specifier missing precision"));
            }
        }
        let kind = points.next();
        if points.next().is_some() {
            return Err(cx.value_error(format!("Invalid format specifier '{text}' for object of type '{class}'")));
        }
        spec.kind = kind.map(|kind| char::from_u32(kind).unwrap_or(char::REPLACEMENT_CHARACTER));
        spec.check_separators(cx).map(|()| spec)
    }

    fn check_separators(&self, cx: &Context) -> Result<()> {
        let Some(kind) = self.kind.or((self.class == "str").then_some('s')) else { return Ok(()) };
        let refused = match (kind, self.separator) {
            ('d' | 'e' | 'E' | 'f' | 'F' | 'g' | 'G' | '%', _) | ('b' | 'o' | 'x' | 'X', Some(b'_')) => None,
            ('n', None) => self.fraction_separator,
            _ => self.separator,
        };
        refused.map_or(Ok(()), |separator| {
            let (separator, kind) = (char::from(separator), show_character(kind.into()));
            Err(cx.value_error(format!("Cannot specify '{separator}' with '{kind}'.")))
        })
    }

    /// The character that fills the width.
    pub fn fill(&self) -> u32 {
        self.fill.unwrap_or(if self.zero_pads { b'0' } else { b' ' }.into())
    }

    /// Where a number stands.
    pub fn number_align(&self) -> Align {
        self.align.unwrap_or(if self.zero_pads { Align::AfterSign } else { Align::Right })
    }

    /// What a number starts with.
    pub fn sign_of(&self, is_negative: bool) -> &'static [u8] {
        match self.sign {
            _ if is_negative => b"-",
            Some(Sign::Plus) => b"+",
            Some(Sign::Space) => b" ",
            Some(Sign::Nothing) | None => b"",
        }
    }

    #[cold]
    pub fn unknown_kind(&self, cx: &Context) -> Thrown {
        let kind = show_character(self.kind.unwrap_or_default().into());
        cx.value_error(format!("Unknown format code '{kind}' for object of type '{}'", self.class))
    }
}
