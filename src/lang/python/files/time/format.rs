//! `strftime`, with the directives, flags and widths of the GNU C library in the C locale.

use heddle::text::{Text, TextBuf};
use heddle::*;

use super::calendar::{Moment, seasons};
use crate::lang::zone::{MONTHS, local_zone};

const WEEKDAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const MAX_WIDTH: usize = 1024;

/// What a directive stands for.
enum Field {
    /// With its usual width and fill.
    Number(i64, usize, u8),
    Words(String),
    /// Other directives.
    Shorthand(&'static str),
}

impl Moment {
    /// The year and the week, as ISO 8601 counts them.
    fn iso_week(&self) -> (i64, i64) {
        let days_in = |year: i64| 365 + i64::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0));
        // A week belongs to the year of its Thursday.
        match self.day_of_year - 1 - self.weekday + 3 {
            thursday if thursday < 0 => (self.year - 1, (thursday + days_in(self.year - 1)) / 7 + 1),
            thursday if thursday >= days_in(self.year) => (self.year + 1, 1),
            thursday => (self.year, thursday / 7 + 1),
        }
    }

    fn field(&self, cx: &mut Context, directive: u8) -> Option<Field> {
        use Field::{Number, Shorthand, Words};
        let (weekday, month) = (WEEKDAYS[self.weekday as usize], MONTHS[self.month as usize - 1]);
        let (from_sunday, on_the_dial) = ((self.weekday + 1) % 7, (self.hour + 11) % 12 + 1);
        Some(match directive {
            b'a' => Words(weekday[..3].into()),
            b'A' => Words(weekday.into()),
            b'b' | b'h' => Words(month[..3].into()),
            b'B' => Words(month.into()),
            b'c' => Shorthand("%a %b %e %H:%M:%S %Y"),
            b'C' => Number(self.year.div_euclid(100), 1, b'0'),
            b'd' => Number(self.day, 2, b'0'),
            b'D' | b'x' => Shorthand("%m/%d/%y"),
            b'e' => Number(self.day, 2, b' '),
            b'F' => Shorthand("%Y-%m-%d"),
            b'g' => Number(self.iso_week().0.rem_euclid(100), 2, b'0'),
            b'G' => Number(self.iso_week().0, 1, b'0'),
            b'H' => Number(self.hour, 2, b'0'),
            b'I' => Number(on_the_dial, 2, b'0'),
            b'j' => Number(self.day_of_year, 3, b'0'),
            b'k' => Number(self.hour, 2, b' '),
            b'l' => Number(on_the_dial, 2, b' '),
            b'm' => Number(self.month, 2, b'0'),
            b'M' => Number(self.minute, 2, b'0'),
            b'n' => Words("\n".into()),
            b'p' => Words(if self.hour < 12 { "AM" } else { "PM" }.into()),
            b'P' => Words(if self.hour < 12 { "am" } else { "pm" }.into()),
            b'r' => Shorthand("%I:%M:%S %p"),
            b'R' => Shorthand("%H:%M"),
            b's' => Number(self.to_seconds(&local_zone(cx)), 1, b' '),
            b'S' => Number(self.second, 2, b'0'),
            b't' => Words("\t".into()),
            b'T' | b'X' => Shorthand("%H:%M:%S"),
            b'u' => Number(self.weekday + 1, 1, b'0'),
            b'U' => Number((self.day_of_year + 6 - from_sunday) / 7, 2, b'0'),
            b'V' => Number(self.iso_week().1, 2, b'0'),
            b'w' => Number(from_sunday, 1, b'0'),
            b'W' => Number((self.day_of_year + 6 - self.weekday) / 7, 2, b'0'),
            b'y' => Number(self.year.rem_euclid(100), 2, b'0'),
            b'Y' => Number(self.year, 1, b'0'),
            b'z' | b'Z' if self.is_summer < 0 && self.zone.is_none() => Words(String::new()),
            b'z' => {
                let minutes = self.offset.unwrap_or(0) / 60;
                Words(format!(
                    "{}{:02}{:02}",
                    if minutes < 0 { '-' } else { '+' },
                    minutes.abs() / 60,
                    minutes.abs() % 60
                ))
            }
            b'Z' => Words(self.zone.clone().or_else(|| seasons(cx)[usize::from(self.is_summer > 0)].zone.take())?),
            b'%' => Words("%".into()),
            _ => return None,
        })
    }

    /// Expands the directive that follows a `%`, and gives its length, unless it is unknown.
    fn expand(&self, cx: &mut Context, spec: &[u8]) -> Result<Option<(String, usize)>> {
        let (flags, rest) = spec.split_at(spec.iter().take_while(|flag| b"-_0^#".contains(flag)).count());
        let (digits, rest) = rest.split_at(rest.iter().take_while(|digit| digit.is_ascii_digit()).count());
        let rest = rest.strip_prefix(b"E").or(rest.strip_prefix(b"O")).unwrap_or(rest);
        let Some(field) = rest.first().and_then(|&directive| self.field(cx, directive)) else { return Ok(None) };
        let (text, usual_width, usual_fill) = match field {
            Field::Number(number, width, fill) => (number.to_string(), width, fill),
            Field::Words(words) => (words, 0, b' '),
            Field::Shorthand(format) => (self.format(cx, format.as_ref())?.to_string(), 0, b' '),
        };
        let (least, fill) = match flags.iter().rfind(|flag| b"-_0".contains(flag)) {
            Some(b'-') => (0, b' '),
            Some(b'_') => (usual_width, b' '),
            Some(_) => (usual_width, b'0'),
            None => (usual_width, usual_fill),
        };
        let width = digits.iter().fold(0, |width, digit| (width * 10 + usize::from(digit - b'0')).min(MAX_WIDTH));
        let text = if flags.contains(&b'^') || flags.contains(&b'#') { text.to_ascii_uppercase() } else { text };
        let margin = std::iter::repeat_n(char::from(fill), width.max(least).saturating_sub(text.len()));
        Ok(Some((margin.chain(text.chars()).collect(), spec.len() - rest.len() + 1)))
    }

    /// The fields have to be in range.
    pub fn format(&self, cx: &mut Context, mut format: &Text) -> Result<TextBuf> {
        let mut out = TextBuf::new();
        while let Some(at) = format.find("%".as_ref()) {
            cx.poll()?;
            let (text, len) = self.expand(cx, &format.as_bytes()[at + 1..])?.unwrap_or(("%".into(), 0));
            if (out.len() + at + text.len()).leading_zeros() < out.len().leading_zeros() {
                cx.reserve(out.len() + at + text.len(), 2)?;
            }
            out.push(format.slice(..at));
            out.push(text);
            format = format.slice(at + 1 + len..);
        }
        out.push(format);
        Ok(out)
    }
}
