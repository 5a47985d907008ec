//! Padding text and numbers to a width, and grouping digits.

use heddle::text::TextBuf;
use heddle::*;

use super::specification::{Align, Specification};
use crate::lang::python::text::algorithms::push_repeated;
use crate::lang::python::text::output::{append, make_room};

fn write_fill(cx: &mut Context, out: &mut Vec<u8>, fill: u32, count: usize) -> Result<()> {
    if count == 0 {
        return Ok(());
    }
    let (narrow, wide);
    let fill: &[u8] = if fill < 0x80 {
        narrow = [fill as u8];
        &narrow
    } else {
        wide = TextBuf::from_iter([fill]);
        wide.as_bytes()
    };
    make_room(cx, out, count.saturating_mul(fill.len()))?;
    push_repeated(out, fill, count);
    Ok(())
}

/// How much of the padding goes in front.
fn leading(align: Align, padding: usize) -> usize {
    match align {
        Align::Left => 0,
        Align::Center => padding / 2,
        Align::Right | Align::AfterSign => padding,
    }
}

/// Appends text of `count` characters, padded to the width.
pub(super) fn write_padded(
    cx: &mut Context,
    out: &mut Vec<u8>,
    (text, count): (&[u8], usize),
    spec: &Specification,
    default: Align,
) -> Result<()> {
    let padding = spec.width.saturating_sub(count);
    let before = leading(spec.align.unwrap_or(default), padding);
    write_fill(cx, out, spec.fill(), before)?;
    append(cx, out, text)?;
    write_fill(cx, out, spec.fill(), padding - before)
}

/// Appends a string, cut to the precision and padded to the width.
pub(super) fn write_truncated(cx: &mut Context, out: &mut Vec<u8>, string: Str, spec: &Specification) -> Result<()> {
    let count = string.count().min(spec.precision.unwrap_or(usize::MAX));
    write_padded(cx, out, (string.part(0, count).as_bytes(), count), spec, Align::Left)
}

/// A number in ASCII, in the parts that a layout treats differently.
#[derive(Default)]
pub struct Numeral<'a> {
    pub is_negative: bool,
    /// What names the base.
    pub prefix: &'a [u8],
    /// The digits before any point. There are none in `inf` and `nan`.
    pub whole: &'a [u8],
    /// Zeros go in front until there are this many of those.
    pub least_digits: usize,
    /// Whatever follows them.
    pub rest: &'a [u8],
}

impl Numeral<'_> {
    pub fn write(&self, cx: &mut Context, out: &mut Vec<u8>, spec: &Specification) -> Result<()> {
        let (sign, align, fill) = (spec.sign_of(self.is_negative), spec.number_align(), spec.fill());
        let grouped = spec.fraction_separator.map(|separator| group_fraction(cx, self.rest, separator)).transpose()?;
        let rest = grouped.as_deref().unwrap_or(self.rest);
        let others = sign.len() + self.prefix.len() + rest.len();

        let group = if matches!(spec.kind, Some('b' | 'o' | 'x' | 'X')) { 4 } else { 3 };
        let mut digits = self.whole.len().max(self.least_digits);
        let mut separators = 0;
        if spec.separator.is_some() && digits > 0 {
            // Zeros that pad are grouped like any other digit.
            if align == Align::AfterSign && fill == b'0'.into() {
                let columns = spec.width.saturating_sub(others);
                digits = digits.max(columns - columns.saturating_sub(1) / (group + 1));
            }
            separators = (digits - 1) / group;
        }
        let len = others.saturating_add(digits).saturating_add(separators);
        let padding = spec.width.saturating_sub(len);
        let before = leading(align, padding);

        make_room(cx, out, len)?;
        write_fill(cx, out, fill, if align == Align::AfterSign { 0 } else { before })?;
        out.extend(sign.iter().chain(self.prefix));
        write_fill(cx, out, fill, if align == Align::AfterSign { before } else { 0 })?;
        make_room(cx, out, len)?;
        let zeros = digits - self.whole.len();
        if let Some(separator) = spec.separator {
            for (&digit, left) in std::iter::repeat_n(&b'0', zeros).chain(self.whole).zip((0..digits).rev()) {
                cx.poll()?;
                out.push(digit);
                out.extend((left > 0 && left % group == 0).then_some(separator));
            }
        } else {
            push_repeated(out, b"0", zeros);
            out.extend_from_slice(self.whole);
        }
        out.extend_from_slice(rest);
        write_fill(cx, out, fill, padding - before)
    }
}

/// What follows a number's whole part, with a separator between each three digits of its fraction.
fn group_fraction(cx: &mut Context, rest: &[u8], separator: u8) -> Result<Vec<u8>> {
    let mut out = Vec::new();
    make_room(cx, &mut out, rest.len() + rest.len() / 3)?;
    let digits = rest.strip_prefix(b".").map_or(0, |after| after.iter().take_while(|b| b.is_ascii_digit()).count());
    for (index, &byte) in rest.iter().enumerate() {
        out.push(byte);
        out.extend((index > 0 && index < digits && index % 3 == 0).then_some(separator));
    }
    Ok(out)
}
