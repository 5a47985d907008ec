//! The `fmt` package: formatting with `%`.

use heddle::text::{Text, TextBuf};
use heddle::*;

use super::global::character;
use super::math::{MAX_PLACES, round};
use crate::lang::kiwi::methods::{fixed_point, float_of, integer_from, text_of};
use crate::lang::kiwi::value::{append, float_text, repeat_text};

/// What comes between a `%` and its letter.
struct Flags<'a>(&'a [u8]);

impl Flags<'_> {
    /// The number that the digits among some bytes spell.
    fn number(bytes: &[u8]) -> usize {
        let digits = bytes.iter().filter_map(|&byte| char::from(byte).to_digit(10));
        digits.fold(0, |number: usize, digit| number.saturating_mul(10).saturating_add(digit as usize))
    }

    fn width(&self) -> usize {
        self.0.split(|&byte| byte == b'.').next().map_or(0, Self::number)
    }

    fn precision(&self) -> Option<usize> {
        self.0.split(|&byte| byte == b'.').nth(1).map(Self::number)
    }

    fn pads_with_zeros(&self) -> bool {
        self.0.iter().find(|byte| !b"+ #".contains(byte)) == Some(&b'0') && !self.0.contains(&b'-')
    }
}

fn scientific(cx: &mut Context, magnitude: f64, decimals: usize) -> Result<String> {
    /// No float has more significant digits than this.
    const MAX_DIGITS: usize = 800;
    cx.reserve(decimals, 2)?;
    let exact = decimals.min(MAX_DIGITS);
    let text = format!("{magnitude:.exact$e}");
    let Some((digits, exponent)) = text.split_once('e') else { return Ok(float_text(magnitude)) };
    Ok(format!("{digits}{}e{:+03}", "0".repeat(decimals - exact), exponent.parse().unwrap_or(0)))
}

/// The sign and the digits of a number, if the letter asks for one.
fn numeral(cx: &mut Context, letter: u8, flags: &Flags, value: Value) -> Result<Option<(bool, String)>> {
    let decimals = flags.precision().unwrap_or(6);
    if letter == b'f' || letter == b'e' {
        let float = float_of(cx, value)?;
        let float =
            if letter == b'f' && decimals <= MAX_PLACES as usize { round(float, decimals as i64) } else { float };
        let digits = if letter == b'f' { fixed_point } else { scientific }(cx, float.abs(), decimals)?;
        return Ok(Some((float < 0.0, digits)));
    } else if !b"dixXob".contains(&letter) {
        return Ok(None);
    }
    let integer = integer_from(cx, value, 10)?;
    let magnitude = integer.unsigned_abs();
    let digits = match letter {
        b'x' => format!("{magnitude:02x}"),
        b'X' => format!("{magnitude:02X}"),
        b'o' => format!("{magnitude:o}"),
        b'b' => format!("{magnitude:b}"),
        _ => magnitude.to_string(),
    };
    Ok(Some((integer < 0, digits)))
}

fn convert<'v>(cx: &mut Context<'v>, out: &mut TextBuf, letter: u8, flags: &Flags, value: Value<'v>) -> Result<()> {
    let (sign, body, is_zero_padded) = match numeral(cx, letter, flags, value)? {
        Some((is_negative, digits)) => {
            let plus = if flags.0.contains(&b'+') { "+" } else { "" };
            (if is_negative { "-" } else { plus }, cx.string(digits.into()).text(), flags.pads_with_zeros())
        }
        None if letter == b'c' => ("", character(cx, Some(integer_from(cx, value, 10)?), value)?.text(), false),
        None => ("", text_of(cx, value)?.part(0, flags.precision().unwrap_or(usize::MAX)), false),
    };
    let missing = flags.width().saturating_sub(sign.len() + body.count()).try_into().unwrap_or(i64::MAX);
    let (sign, padding) =
        (Text::new(sign), repeat_text(cx, Text::new(if is_zero_padded { "0" } else { " " }), missing)?);
    let parts = match () {
        () if flags.0.contains(&b'-') => [sign, body, padding.text()],
        () if is_zero_padded => [sign, padding.text(), body],
        () => [padding.text(), sign, body],
    };
    parts.into_iter().try_for_each(|part| append(cx, out, part))
}

/// A specifier that is unknown, or that has no argument left, stays as it was written.
fn format(cx: &mut Context, mut rest: &Text, args: OrNone<List>) -> Result<TextBuf> {
    let (mut out, mut used) = (TextBuf::new(), 0);
    while let Some(percent) = rest.find(Text::new("%")) {
        cx.poll()?;
        append(cx, &mut out, rest.slice(..percent))?;
        let after = &rest.as_bytes()[percent + 1..];
        let flags = Flags(&after[..after.iter().take_while(|byte| b"0123456789.-+ #".contains(byte)).count()]);
        let taken = cx.scope(|cx| {
            match (after.get(flags.0.len()), args.0.and_then(|args| args.get(cx, used))) {
                (Some(b'%'), _) => out.push("%"),
                (Some(&letter), Some(value)) if b"sdifexXobc".contains(&letter) => {
                    used += 1;
                    convert(cx, &mut out, letter, &flags, value)?;
                }
                _ => return append(cx, &mut out, "%").map(|()| 0),
            }
            Ok(flags.0.len() + 1)
        })?;
        rest = rest.slice(percent + 1 + taken..);
    }
    append(cx, &mut out, rest).map(|()| out)
}

#[natives]
impl Formatting {
    fn sprintf(cx: &mut Context, format_str: &Text, args: OrNone<List>) -> Result<TextBuf> {
        format(cx, format_str, args)
    }
}
