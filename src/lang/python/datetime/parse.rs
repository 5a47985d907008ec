//! `strptime`, in the C locale. A format becomes a regular expression with a group for each directive.

use heddle::text::{Text, TextBuf};
use heddle::*;

use super::calendar::SECOND;
use super::{Day, TimeOfDay, Zone, iso, zone};
use crate::lang::python::files::time::{Moment, seasons};
use crate::lang::python::re::match_groups;
use crate::lang::python::text::output::append;
use crate::lang::python::text::{repr, unicode};

const SHORT_WEEKDAYS: &str = "mon|tue|wed|thu|fri|sat|sun";
const SHORT_MONTHS: &str = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec";

/// What a directive matches.
fn expression(directive: char) -> Option<&'static str> {
    Some(match directive {
        'a' => SHORT_WEEKDAYS,
        'A' => "(?:mon|tues|wednes|thurs|fri|satur|sun)day",
        'b' | 'h' => SHORT_MONTHS,
        'B' => "january|february|march|april|may|june|july|august|september|october|november|december",
        'd' | 'e' => "3[01]|[12][0-9]|[0 ]?[1-9]",
        'f' => "[0-9]{1,6}",
        'G' | 'Y' => "[0-9]{4}",
        'H' | 'k' => "2[0-3]|[01 ]?[0-9]",
        'I' | 'l' => "1[0-2]|[0 ]?[1-9]",
        'j' => "36[0-6]|3[0-5][0-9]|[12][0-9][0-9]|0?[1-9][0-9]|0{0,2}[1-9]",
        'm' => "1[0-2]|0?[1-9]",
        'M' => "[0-5]?[0-9]",
        'p' | 'P' => "[ap]m",
        'S' => "6[01]|[0-5]?[0-9]",
        'u' => "[1-7]",
        'U' | 'W' => "5[0-3]|[0-4]?[0-9]",
        'V' => "5[0-3]|[1-4][0-9]|0?[1-9]",
        'w' => "[0-6]",
        'y' => "[0-9]{2}",
        'z' => r"[-+][0-9]{2}:?[0-5][0-9](?::?[0-5][0-9](?:\.[0-9]{1,6})?)?|(?-i:Z)",
        _ => return None,
    })
}

/// The format that a directive is short for.
fn shorthand(directive: char) -> Option<&'static str> {
    Some(match directive {
        'c' => "%a %b %d %H:%M:%S %Y",
        'r' => "%I:%M:%S %p",
        'R' => "%H:%M",
        'T' | 'X' => "%H:%M:%S",
        'x' => "%m/%d/%y",
        _ => return None,
    })
}

/// A regular expression, and the directive behind each of its groups.
struct Translation {
    pattern: TextBuf,
    directives: Vec<char>,
}

impl Translation {
    fn add(&mut self, cx: &mut Context, format: &Text, whole: Str) -> Result<()> {
        let mut points = format.code_points().peekable();
        while let Some(point) = points.next() {
            cx.poll()?;
            let mut piece = "";
            if unicode::is_space(point) {
                while points.next_if(|&next| unicode::is_space(next)).is_some() {}
                piece = r"\s+";
            } else if point != u32::from('%') || points.next_if_eq(&point).is_some() {
                self.literal(point);
            } else {
                let mut letters = points.by_ref().filter_map(char::from_u32);
                self.directive(cx, letters.find(|&letter| !"-_^#EO0123456789".contains(letter)), whole)?;
            }
            append(cx, self.pattern.encoded_mut(), piece.as_bytes())?;
        }
        Ok(())
    }

    fn literal(&mut self, point: u32) {
        if char::from_u32(point).is_some_and(|it| it.is_ascii_punctuation()) {
            self.pattern.push("\\");
        }
        self.pattern.push_code_point(point);
    }

    fn directive(&mut self, cx: &mut Context, letter: Option<char>, whole: Str) -> Result<()> {
        let complaint = match letter {
            Some(letter) if let Some(format) = shorthand(letter) => return self.add(cx, format.as_ref(), whole),
            Some(letter) if letter == 'Z' || expression(letter).is_some() => {
                self.directives.push(letter);
                self.pattern.push("(");
                match expression(letter) {
                    Some(expression) => self.pattern.push(expression),
                    None => self.zone_names(cx),
                }
                self.pattern.push(")");
                return Ok(());
            }
            Some(letter) if letter != ' ' => format!("'{letter}' is a bad directive"),
            _ => "stray %".into(),
        };
        Err(repr(cx, *whole).map(|format| cx.value_error(format!("{complaint} in format {format}")))?)
    }

    fn zone_names(&mut self, cx: &mut Context) {
        for name in seasons(cx).into_iter().filter_map(|season| season.zone) {
            name.chars().for_each(|letter| self.literal(letter.into()));
            self.pattern.push("|");
        }
        self.pattern.push("utc|gmt");
    }
}

/// What the directives said.
#[derive(Default)]
struct Clues {
    year: Option<i64>,
    month: Option<i64>,
    day: Option<i64>,
    day_of_year: Option<i64>,
    /// Monday is 0.
    weekday: Option<i64>,
    /// With the weekday that weeks start on.
    week: Option<(i64, i64)>,
    iso_year: Option<i64>,
    iso_week: Option<i64>,
    hour_on_dial: Option<i64>,
    is_afternoon: bool,
}

/// What a string says. The day and the time have not been checked.
pub(super) struct Fields<'v> {
    pub day: Day,
    pub time: TimeOfDay,
    weekday: Option<i64>,
    offset: Option<i64>,
    zone_name: Option<Str<'v>>,
}

impl<'v> Fields<'v> {
    pub fn zone(&self, cx: &mut Context<'v>) -> Result<Zone<'v>> {
        self.offset.map_or(Ok(Zone::NONE), |offset| zone::fixed(cx, offset, self.zone_name).map(Zone))
    }

    fn take(&mut self, cx: &Context<'v>, clues: &mut Clues, directive: char, text: &Text) -> Result<()> {
        let bytes = text.as_bytes();
        let number = || iso::number(bytes.trim_ascii_start()).unwrap_or_default();
        let starts = |name: &str| bytes.get(..3).is_some_and(|start| start.eq_ignore_ascii_case(name.as_bytes()));
        let place_in = |names: &str| names.split('|').position(starts).map(|index| index as i64);
        match directive {
            'a' | 'A' => clues.weekday = place_in(SHORT_WEEKDAYS),
            'b' | 'B' | 'h' => clues.month = place_in(SHORT_MONTHS).map(|index| index + 1),
            'd' | 'e' => clues.day = Some(number()),
            'f' => self.time.microsecond = iso::fraction(bytes).unwrap_or_default(),
            'G' => clues.iso_year = Some(number()),
            'H' | 'k' => self.time.hour = number(),
            'I' | 'l' => clues.hour_on_dial = Some(number()),
            'j' => clues.day_of_year = Some(number()),
            'm' => clues.month = Some(number()),
            'M' => self.time.minute = number(),
            'p' | 'P' => clues.is_afternoon = bytes.eq_ignore_ascii_case(b"pm"),
            'S' => self.time.second = number(),
            'u' | 'w' => clues.weekday = Some((number() + 6) % 7),
            'U' => clues.week = Some((number(), 6)),
            'V' => clues.iso_week = Some(number()),
            'W' => clues.week = Some((number(), 0)),
            'y' => clues.year = Some(number() + if number() < 69 { 2000 } else { 1900 }),
            'Y' => clues.year = Some(number()),
            'z' => {
                self.offset =
                    Some(iso::offset(bytes).ok_or_else(|| cx.value_error(format!("Inconsistent use of : in {text}")))?)
            }
            _ => self.zone_name = Some(cx.str(text)),
        }
        Ok(())
    }
}

impl Clues {
    fn iso_day(&self, cx: &Context) -> Result<Day> {
        const WEEKDAY: &str = "and a weekday directive ('%A', '%a', '%w', or '%u').";
        Err(cx.value_error(match (self.iso_year, self.iso_week, self.weekday) {
            (Some(_), ..) if self.day_of_year.is_some() => {
                "Day of the year directive '%j' is not compatible with ISO year directive '%G'. Use '%Y' instead."
                    .into()
            }
            (Some(year), Some(week), Some(weekday)) => return Day::from_iso(cx, [year, week, weekday + 1]),
            (Some(_), ..) => format!("ISO year directive '%G' must be used with the ISO week directive '%V' {WEEKDAY}"),
            (None, _, Some(_)) if self.year.is_some() => {
                "ISO week directive '%V' is incompatible with the year directive '%Y'. Use the ISO year '%G' instead."
                    .into()
            }
            (None, ..) => format!("ISO week directive '%V' must be used with the ISO year directive '%G' {WEEKDAY}"),
        }))
    }

    fn day(&self, cx: &Context) -> Result<Day> {
        if self.iso_year.or(self.iso_week).is_some() {
            return self.iso_day(cx);
        }
        let first = Day::new_year(self.year.unwrap_or(1900)).checked(cx)?;
        let elapsed = match (self.day_of_year, self.week.zip(self.weekday)) {
            (Some(day_of_year), _) => day_of_year - 1,
            // Week 0 is whatever comes before the first whole one.
            (None, Some(((0, opening), weekday))) => {
                (weekday - opening).rem_euclid(7) - (first.weekday() - opening).rem_euclid(7)
            }
            (None, Some(((week, opening), weekday))) => {
                (opening - first.weekday()).rem_euclid(7) + 7 * (week - 1) + (weekday - opening).rem_euclid(7)
            }
            (None, None) => {
                let day = Day { month: self.month.unwrap_or(1), day: self.day.unwrap_or(1), ..first };
                // A leap day without a year is let through, although 1900 had none.
                return if (self.year, day.month, day.day) == (None, 2, 29) { Ok(day) } else { day.checked(cx) };
            }
        };
        Day::from_ordinal(first.ordinal() + elapsed).checked(cx)
    }
}

pub(super) fn read<'v>(cx: &mut Context<'v>, text: Str<'v>, format: Str<'v>) -> Result<Fields<'v>> {
    let mut translation = Translation { pattern: String::from("(?i)").into(), directives: Vec::new() };
    translation.add(cx, format.text(), format)?;
    let Some(groups) = match_groups(cx, cx.string(translation.pattern), text)? else {
        let (text, format) = (repr(cx, *text)?, repr(cx, *format)?);
        return Err(cx.value_error(format!("time data {text} does not match format {format}")));
    };
    let rest = text.text().slice(groups[0].len()..);
    if !rest.is_empty() {
        return Err(cx.value_error(format!("unconverted data remains: {rest}")));
    }
    let mut clues = Clues::default();
    let mut fields = Fields { day: Day::MIN, time: TimeOfDay::default(), weekday: None, offset: None, zone_name: None };
    for (directive, group) in translation.directives.into_iter().zip(&groups[1..]) {
        fields.take(cx, &mut clues, directive, group)?;
    }
    if let Some(hour) = clues.hour_on_dial {
        fields.time.hour = hour % 12 + 12 * i64::from(clues.is_afternoon);
    }
    Ok(Fields { day: clues.day(cx)?, weekday: clues.weekday, ..fields })
}

/// What `time.strptime` reads.
pub(crate) fn parse_moment<'v>(cx: &mut Context<'v>, text: Str<'v>, format: Str<'v>) -> Result<Moment> {
    let Fields { day, time, weekday, offset, zone_name } = read(cx, text, format)?;
    let zone = zone_name.map(|name| name.to_string());
    let is_summer = zone.as_ref().map_or(-1, |name| {
        let [standard, summer] = seasons(cx).map(|season| season.zone.is_some_and(|it| it.eq_ignore_ascii_case(name)));
        (summer && !standard).into()
    });
    let moment = day.at(time, is_summer);
    Ok(Moment { weekday: weekday.unwrap_or(moment.weekday), zone, offset: offset.map(|it| it / SECOND), ..moment })
}
