//! ISO 8601. A reader gives nothing if the form is wrong, and raises if only a value is.

use std::fmt;

use heddle::text::Text;
use heddle::*;

use super::{Day, Stamp, TimeOfDay, Zone, zone};
use crate::lang::python::text::repr;

impl fmt::Display for TimeOfDay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02}:{:02}:{:02}", self.hour, self.minute, self.second)?;
        if self.microsecond == 0 { Ok(()) } else { write!(f, ".{:06}", self.microsecond) }
    }
}

impl TimeOfDay {
    /// The time, down to the unit that a `timespec` names.
    pub fn to_precision(self, cx: &Context, unit: Option<Str>) -> Result<String> {
        let mut text = self.to_string();
        let len = match unit.map(|unit| unit.text().as_bytes()) {
            None | Some(b"auto") => return Ok(text),
            Some(b"hours") => 2,
            Some(b"minutes") => 5,
            Some(b"seconds") => 8,
            Some(b"milliseconds") => 12,
            Some(b"microseconds") => 15,
            Some(_) => return Err(cx.value_error("Unknown timespec value")),
        };
        text.push_str(".000000");
        text.truncate(len);
        Ok(text)
    }
}

/// An offset's sign, hours and minutes, and any more that it has. No offset gives no text.
pub(super) fn offset_text(offset: Option<i64>, separator: &str) -> String {
    let Some(offset) = offset else { return String::new() };
    let clock = TimeOfDay::after(offset.abs()).to_string();
    let short = clock.strip_suffix(":00").unwrap_or(&clock);
    format!("{}{}", if offset < 0 { '-' } else { '+' }, short.replace(':', separator))
}

/// Applies a reader to the argument of `fromisoformat`.
pub(super) fn read<'v, T>(
    cx: &mut Context<'v>,
    text: Value,
    reader: impl FnOnce(&mut Context<'v>, &[u8]) -> Result<Option<T>>,
) -> Result<T> {
    let string = Str::of(text).ok_or_else(|| cx.type_error("fromisoformat: argument must be str"))?;
    match reader(cx, string.text().as_bytes())? {
        Some(read) => Ok(read),
        None => Err(repr(cx, text).map(|shown| cx.value_error(format!("Invalid isoformat string: {shown}")))?),
    }
}

/// The value of some digits.
pub(super) fn number(digits: &[u8]) -> Option<i64> {
    digits.iter().try_fold(0, |sum, &digit| Some(sum * 10 + i64::from(char::from(digit).to_digit(10)?)))
}

/// The microseconds in the digits after a decimal point.
pub(super) fn fraction(digits: &[u8]) -> Option<i64> {
    let kept = &digits[..digits.len().min(6)];
    let are_digits = !digits.is_empty() && digits.iter().all(u8::is_ascii_digit);
    Some(number(kept).filter(|_| are_digits)? * 10_i64.pow(6 - kept.len() as u32))
}

pub(super) fn date(cx: &mut Context, text: &[u8]) -> Result<Option<Day>> {
    let Some((year, rest)) = text.split_at_checked(4) else { return Ok(None) };
    let (middle, last, is_week): ([u8; 2], &[u8], _) = match *rest {
        [b'-', b'W', tens, ones] | [b'W', tens, ones] => ([tens, ones], b"1", true),
        [b'-', b'W', tens, ones, b'-', _] | [b'W', tens, ones, _] => ([tens, ones], &rest[rest.len() - 1..], true),
        [b'-', tens, ones, b'-', _, _] | [tens, ones, _, _] => ([tens, ones], &rest[rest.len() - 2..], false),
        _ => return Ok(None),
    };
    let [Some(year), Some(middle), Some(day)] = [year, &middle, last].map(number) else { return Ok(None) };
    if is_week { Day::from_iso(cx, [year, middle, day]) } else { Day { year, month: middle, day }.checked(cx) }
        .map(Some)
}

/// Reads hours, and perhaps minutes, seconds and a fraction. Colons come between all or none.
pub(super) fn clock(text: &[u8]) -> Option<TimeOfDay> {
    let point = text.iter().position(|byte| b".,".contains(byte));
    let fields = match text[..point.unwrap_or(text.len())] {
        [a, b, b':', c, d, b':', e, f] | [a, b, c, d, e, f] => [[a, b], [c, d], [e, f]],
        [a, b, b':', c, d] | [a, b, c, d] if point.is_none() => [[a, b], [c, d], *b"00"],
        [a, b] if point.is_none() => [[a, b], *b"00", *b"00"],
        _ => return None,
    };
    let [hour, minute, second] = fields.map(|digits| number(&digits));
    let microsecond = point.map_or(Some(0), |point| fraction(&text[point + 1..]))?;
    Some(TimeOfDay { hour: hour?, minute: minute?, second: second?, microsecond, fold: 0 })
}

/// The microseconds in `Z`, or in a sign and a clock's reading.
pub(super) fn offset(text: &[u8]) -> Option<i64> {
    match text {
        b"Z" => Some(0),
        [b'+', rest @ ..] => Some(clock(rest)?.elapsed()),
        [b'-', rest @ ..] => Some(-clock(rest)?.elapsed()),
        _ => None,
    }
}

/// Reads a time and its zone, and tells whether it is the midnight at the end of the day.
pub(super) fn time<'v>(cx: &mut Context<'v>, text: &[u8]) -> Result<Option<(TimeOfDay, Zone<'v>, bool)>> {
    let (shown, suffix) = text.split_at(text.iter().position(|byte| b"Z+-".contains(byte)).unwrap_or(text.len()));
    let (time, zone) = match (clock(shown), offset(suffix)) {
        (Some(time), Some(offset)) => (time, Zone(zone::fixed(cx, offset, None)?)),
        (Some(time), None) if suffix.is_empty() => (time, Zone::NONE),
        _ => return Ok(None),
    };
    match time {
        TimeOfDay { hour: 24, minute: 0, second: 0, microsecond: 0, .. } => {
            Ok(Some((TimeOfDay::default(), zone, true)))
        }
        TimeOfDay { hour: 24, .. } => Err(cx.value_error("minute, second, and microsecond must be 0 when hour is 24")),
        _ => Ok(Some((time.checked(cx)?, zone, false))),
    }
}

/// The length of the date at the start. Any character may follow, even a digit, so a week's form takes a guess.
fn date_len(text: &[u8]) -> usize {
    match text.get(4..).unwrap_or_default() {
        [b'-', b'W', _, _, b'-', _, next, ..] if next.is_ascii_digit() => 8,
        [b'-', b'W', _, _, b'-', ..] => 10,
        [b'-', b'W', ..] => 8,
        [b'-', ..] => 10,
        [b'W', _, _, rest @ ..] => match rest.iter().take_while(|byte| byte.is_ascii_digit()).count() {
            digits @ (0 | 1) => 7 + digits,
            digits => 8 - digits % 2,
        },
        _ => 8,
    }
}

pub(super) fn date_and_time<'v>(cx: &mut Context<'v>, text: &[u8]) -> Result<Option<Stamp<'v>>> {
    let Some((front, rest)) = text.split_at_checked(date_len(text)) else { return Ok(None) };
    let Some(day) = date(cx, front)? else { return Ok(None) };
    let mut rest = Text::from_encoded(rest).code_points();
    if rest.next().is_none() {
        return Ok(Some(Stamp::naive(day, TimeOfDay::default())));
    }
    let Some((time, zone, ends_day)) = time(cx, rest.rest().as_bytes())? else { return Ok(None) };
    Ok(Some(Stamp { day: if ends_day { Day::from_ordinal(day.ordinal() + 1).checked(cx)? } else { day }, time, zone }))
}
