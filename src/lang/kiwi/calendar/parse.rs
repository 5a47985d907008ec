//! Reading a date, by a format or in any of the usual forms.

use heddle::*;

use super::pattern::{Piece, pieces};
use super::{MONTHS, WEEKDAYS, from_fields, now, to_local, weekday};
use crate::lang::kiwi::value::Ticks;

/// What a text has said so far.
#[derive(Default)]
struct Fields {
    year: Option<i64>,
    month: Option<i64>,
    day: Option<i64>,
    /// The hour, the minute and the second.
    time: Option<[i64; 3]>,
    fraction: i64,
    is_afternoon: Option<bool>,
    /// Minutes east of UTC.
    offset: Option<i64>,
    weekday: Option<i64>,
}

impl Fields {
    /// A missing year is this one, and a time alone is today. A date with an offset becomes local.
    fn resolve(self, cx: &mut Context) -> Result<Option<Ticks>> {
        let [year, month, day] = match (self.year, self.month, self.day) {
            (Some(year), month, day) => [year, month.unwrap_or(1), day.unwrap_or(1)],
            (None, None, None) => {
                let today = now(cx)?.civil();
                [today.year().into(), today.month().into(), today.day().into()]
            }
            (None, month, day) => [now(cx)?.civil().year().into(), month.unwrap_or(1), day.unwrap_or(1)],
        };
        let [hour, minute, second] = self.time.unwrap_or_default();
        let hour = match self.is_afternoon {
            Some(true) if hour < 12 => hour + 12,
            Some(false) if hour == 12 => 0,
            Some(false) if hour > 12 => return Ok(None),
            _ => hour,
        };
        let has_its_weekday = |&date: &Ticks| self.weekday.is_none_or(|day| day == i64::from(weekday(date)));
        let date = from_fields([year, month, day, hour, minute, second]).filter(has_its_weekday);
        let shift = self.fraction - self.offset.unwrap_or(0) * Ticks::MINUTE;
        let date = date.and_then(|date| Ticks::new(date.count() + shift));
        Ok(if self.offset.is_some() { date.and_then(|utc| to_local(cx, utc)) } else { date })
    }
}

fn full_year(year: i64, digits: usize) -> i64 {
    match year {
        _ if digits > 2 => year,
        ..50 => 2000 + year,
        _ => 1900 + year,
    }
}

/// The text that is still to be read.
struct Reader<'a>(&'a str);

impl Reader<'_> {
    /// Reads a word in either case, if it is next.
    fn eat(&mut self, word: &str) -> bool {
        let split = self.0.split_at_checked(word.len()).filter(|(start, _)| start.eq_ignore_ascii_case(word));
        split.inspect(|(_, rest)| self.0 = rest).is_some()
    }

    /// A number of `least` to `most` digits, and how many it had.
    fn digits(&mut self, least: usize, most: usize) -> Option<(i64, usize)> {
        let count = self.0.bytes().take(most).take_while(u8::is_ascii_digit).count();
        let (digits, rest) = self.0.split_at(count);
        let number = digits.parse().ok().filter(|_| count >= least)?;
        self.0 = rest;
        Some((number, count))
    }

    fn number(&mut self, least: usize, most: usize) -> Option<i64> {
        Some(self.digits(least, most)?.0)
    }

    /// The digits after a decimal point, as ticks.
    fn fraction(&mut self, least: usize, most: usize) -> Option<i64> {
        let (number, count) = self.digits(least, most)?;
        Some(number * 10_i64.pow(7 - count as u32))
    }

    /// The index of the name that is next, in full or by its first three letters.
    fn name(&mut self, names: &[&str]) -> Option<i64> {
        names.iter().position(|name| self.eat(name) || self.eat(&name[..3])).map(|index| index as i64)
    }

    fn offset(&mut self) -> Option<i64> {
        let is_utc = self.eat("Z") || self.eat("GMT") || self.eat("UTC");
        let sign = if self.eat("-") { -1 } else { self.eat("+").into() };
        if sign == 0 {
            return is_utc.then_some(0);
        }
        let hours = self.number(1, 2)?;
        self.eat(":");
        Some(sign * (hours * 60 + self.number(2, 2).unwrap_or(0)))
    }

    fn half_of_day(&mut self, letters: usize) -> Option<bool> {
        ["AM", "PM"].iter().position(|half| self.eat(&half[..letters])).map(|index| index == 1)
    }

    fn field(&mut self, fields: &mut Fields, letter: char, count: usize) -> Option<()> {
        let width = count.min(2);
        match letter {
            'y' => fields.year = Some(full_year(self.number(count, count.max(2))?, count)),
            'M' if count > 2 => fields.month = Some(self.name(&MONTHS)? + 1),
            'M' => fields.month = Some(self.number(width, 2)?),
            'd' if count > 2 => fields.weekday = Some(self.name(&WEEKDAYS)?),
            'd' => fields.day = Some(self.number(width, 2)?),
            'H' => fields.time.get_or_insert_default()[0] = self.number(width, 2)?,
            'h' => fields.time.get_or_insert_default()[0] = self.number(width, 2).filter(|&hour| hour <= 12)? % 12,
            'm' => fields.time.get_or_insert_default()[1] = self.number(width, 2)?,
            's' => fields.time.get_or_insert_default()[2] = self.number(width, 2)?,
            'f' => fields.fraction = self.fraction(count, count)?,
            'F' => fields.fraction = self.fraction(1, count).unwrap_or(0),
            't' => fields.is_afternoon = Some(self.half_of_day(width)?),
            'z' => fields.offset = Some(self.offset()?),
            'K' => fields.offset = self.offset(),
            _ => self.eat("A.D.").then_some(())?,
        }
        Some(())
    }

    fn by_format(mut self, format: &str) -> Option<Fields> {
        let (mut fields, mut pieces) = (Fields::default(), pieces(format)?.into_iter().peekable());
        while let Some(piece) = pieces.next() {
            match piece {
                Piece::Field(letter, count) => self.field(&mut fields, letter, count)?,
                Piece::Literal('.') if matches!(pieces.peek(), Some(Piece::Field('F', _))) => drop(self.eat(".")),
                Piece::Literal(character) => self.0 = self.0.strip_prefix(character)?,
            }
        }
        (self.0.is_empty() && !format.is_empty()).then_some(fields)
    }

    /// Reads the rest of a time of day, if one starts with this hour.
    fn time(&mut self, fields: &mut Fields, hour: i64) -> Option<bool> {
        let mut time = [hour, 0, 0];
        let has_minutes = self.0.starts_with(':');
        for part in &mut time[1..] {
            *part = if self.eat(":") { self.number(1, 2)? } else { 0 };
        }
        if has_minutes && self.eat(".") {
            fields.fraction = self.fraction(1, 7)?;
            self.0 = self.0.trim_start_matches(|next: char| next.is_ascii_digit());
        }
        self.0 = self.0.trim_start();
        let half = self.half_of_day(2);
        if !has_minutes && half.is_none() {
            return Some(false);
        }
        self.0 = self.0.trim_start();
        (fields.is_afternoon, fields.offset) = (half, self.offset());
        fields.time.replace(time).is_none().then_some(true)
    }

    fn freely(mut self) -> Option<Fields> {
        let (mut fields, mut numbers) = (Fields::default(), Vec::new());
        loop {
            self.0 = self.0.trim_start_matches(|next: char| next.is_whitespace() || "-/.,".contains(next));
            match () {
                () if self.0.is_empty() => break,
                () if numbers.len() > 3 => return None,
                () if let Some(number) = self.digits(1, 9) => {
                    if !self.time(&mut fields, number.0)? {
                        numbers.push(number);
                    }
                }
                () if let Some(month) = self.name(&MONTHS).filter(|_| fields.month.is_none()) => {
                    fields.month = Some(month + 1);
                }
                () if let Some(weekday) = self.name(&WEEKDAYS) => fields.weekday = Some(weekday),
                () if numbers.len() == 3 && self.eat("T") => {}
                () => fields.offset = Some(self.offset()?),
            }
        }
        // A number of more than two digits is the year. Otherwise the month comes first and the year last.
        (fields.year, fields.month, fields.day) = match (fields.month, &*numbers) {
            (None, []) if fields.time.is_some() => (None, None, None),
            (None, &[(year, 3..), (month, _), (day, _)]) => (Some(year), Some(month), Some(day)),
            (None, &[(month, _), (day, _), (year, digits)]) => (Some(full_year(year, digits)), Some(month), Some(day)),
            (None, &[(year, 3..), (month, _)] | &[(month, _), (year, 3..)]) => (Some(year), Some(month), None),
            (None, &[(month, _), (day, _)]) => (None, Some(month), Some(day)),
            (month @ Some(_), &[(year, 3..)]) => (Some(year), month, None),
            (month @ Some(_), &[(day, _)]) => (None, month, Some(day)),
            (month @ Some(_), &[(year, digits @ 3..), (day, _)] | &[(day, _), (year, digits)]) => {
                (Some(full_year(year, digits)), month, Some(day))
            }
            _ => return None,
        };
        Some(fields)
    }
}

pub(crate) fn parse(cx: &mut Context, text: &str) -> Result<Option<Ticks>> {
    cx.spend(text.len());
    Reader(text).freely().map_or(Ok(None), |fields| fields.resolve(cx))
}

pub(crate) fn parse_exact(cx: &mut Context, text: &str, format: &str) -> Result<Option<Ticks>> {
    cx.reserve(format.len(), 2 * size_of::<Piece>())?;
    cx.spend(format.len());
    Reader(text).by_format(format).map_or(Ok(None), |fields| fields.resolve(cx))
}
