//! Dialects, once they have been checked.

use heddle::text::Text;
use heddle::*;

use super::Functions;

/// Which fields get quotes, and what their absence means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Quoting {
    Minimal,
    All,
    NonNumeric,
    Never,
    Strings,
    NotNull,
}

impl Quoting {
    pub const ALL: [(Self, &str); 6] = [
        (Self::Minimal, "QUOTE_MINIMAL"),
        (Self::All, "QUOTE_ALL"),
        (Self::NonNumeric, "QUOTE_NONNUMERIC"),
        (Self::Never, "QUOTE_NONE"),
        (Self::Strings, "QUOTE_STRINGS"),
        (Self::NotNull, "QUOTE_NOTNULL"),
    ];

    /// Whether an empty field without quotes stands for none.
    pub fn has_nulls(self) -> bool {
        matches!(self, Self::Strings | Self::NotNull)
    }
}

/// A dialect, as the reader and the writer consult it.
#[derive(Clone, Copy)]
pub(super) struct Format {
    pub delimiter: u32,
    pub quote: Option<u32>,
    pub escape: Option<u32>,
    pub quoting: Quoting,
    pub doubles_quotes: bool,
    pub skips_spaces: bool,
    pub is_strict: bool,
    /// The first bytes of the characters that can mean something.
    notable: [bool; 256],
}

impl Opaque for Format {}

impl Format {
    /// Splits off the text before the first character that can mean something.
    #[inline]
    pub fn split_plain<'a>(&self, text: &'a Text) -> (&'a Text, &'a Text) {
        let end = text.as_bytes().iter().position(|&byte| self.notable[usize::from(byte)]).unwrap_or(text.len());
        (text.slice(..end), text.slice(end..))
    }
}

/// A checked description of a format.
#[record(DIALECT)]
pub(super) struct Dialect<'v> {
    /// What separates fields.
    #[read_only]
    delimiter: Str<'v>,
    /// What encloses a field.
    #[read_only]
    quotechar: Option<Str<'v>>,
    /// What takes the meaning from the next character.
    #[read_only]
    escapechar: Option<Str<'v>>,
    /// What the writer ends a row with.
    #[read_only]
    lineterminator: Str<'v>,
    /// One of the `QUOTE_` constants.
    #[read_only]
    quoting: usize,
    /// Whether a quote in a field is written twice.
    #[read_only]
    doublequote: bool,
    /// Whether spaces after a delimiter are dropped.
    #[read_only]
    skipinitialspace: bool,
    /// Whether bad input is an error.
    #[read_only]
    strict: bool,
    format: Data<'v, Format>,
}

pub(super) static DIALECT: ClassDef =
    ClassDef::new("Dialect").module("_csv").fields(Dialect::FIELDS).members(&[DialectMembers::ALL]);

impl<'v> Dialect<'v> {
    pub(super) fn from_arguments(cx: &mut Context<'v>, arguments: Args<'_, 'v>) -> Result<Self> {
        cx.call_with(*cx.class(&DIALECT), arguments).map(Self::from_slot)
    }
}

/// Checks an option that has to be one character, or none if that is allowed.
fn character<'v>(cx: &Context, name: &str, value: Value<'v>, may_be_none: bool) -> Result<Option<Str<'v>>> {
    let found = match Str::of(value) {
        Some(string) if string.count() == 1 => return Ok(Some(string)),
        Some(string) => format!("a string of length {}", string.count()),
        None if may_be_none && value.is_none() => return Ok(None),
        None => cx.type_name(value).to_string(),
    };
    let alternative = if may_be_none { " or None" } else { "" };
    Err(cx.type_error(format!("\"{name}\" must be a unicode character{alternative}, not {found}")))
}

fn quoting_of(cx: &Context, value: Value) -> Result<Quoting> {
    let refuse = || cx.type_error(format!("\"quoting\" must be an integer, not {}", cx.type_name(value)));
    let number = usize::try_from(Int::exact(value).ok_or_else(refuse)?.saturate()).ok();
    Ok(number.and_then(|number| Quoting::ALL.get(number)).ok_or_else(|| cx.type_error("bad \"quoting\" value"))?.0)
}

/// Checks that no character has two meanings.
fn check_distinct(cx: &Context, marks: &[(&str, Option<Str>)], terminator: Str, skips_spaces: bool) -> Result<()> {
    let marks = marks.iter().filter_map(|&(name, mark)| Some((name, mark?.text())));
    for (name, mark) in marks.clone() {
        if mark == "\r" || mark == "\n" || (mark == " " && skips_spaces && name != "delimiter") {
            return Err(cx.value_error(format!("bad {name} value")));
        } else if terminator.text().find(mark).is_some() {
            return Err(cx.value_error(format!("bad {name} or lineterminator value")));
        }
    }
    for (index, (name, mark)) in marks.clone().enumerate() {
        if let Some((other, _)) = marks.clone().skip(index + 1).find(|later| later.1 == mark) {
            return Err(cx.value_error(format!("bad {name} or {other} value")));
        }
    }
    Ok(())
}

#[natives]
impl DialectMembers {
    /// Checks a dialect, or the one with a name, with some of its options replaced.
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        #[named] dialect: Option<Value<'v>>,
        #[named] delimiter: Option<Value<'v>>,
        #[named] doublequote: Option<Value<'v>>,
        #[named] escapechar: Option<Value<'v>>,
        #[named] lineterminator: Option<Value<'v>>,
        #[named] quotechar: Option<Value<'v>>,
        #[named] quoting: Option<Value<'v>>,
        #[named] skipinitialspace: Option<Value<'v>>,
        #[named] strict: Option<Value<'v>>,
    ) -> Result<Dialect<'v>> {
        let base = match dialect {
            Some(name) if Str::of(name).is_some() => Functions::get_dialect(cx, name)?,
            other => other.unwrap_or(Value::NONE),
        };
        let option = |cx: &mut Context<'v>, given: Option<Value<'v>>, name: &str, default: Value<'v>| match given {
            Some(given) => Ok(given),
            None => cx.find_attr(base, cx.name(name)).map(|inherited| inherited.unwrap_or(default)),
        };
        let mark = |cx: &mut Context<'v>, given, name, default: Option<&str>| {
            let value = option(cx, given, name, default.into_value(cx))?;
            character(cx, name, value, name != "delimiter").map(|mark| (name, mark))
        };
        let marks = [
            mark(cx, delimiter, "delimiter", Some(","))?,
            mark(cx, escapechar, "escapechar", None)?,
            mark(cx, quotechar, "quotechar", Some("\""))?,
        ];
        let [delimiter, escape, quote] = marks.map(|(_, mark)| mark);
        let mut is_set = |given, name, default| option(cx, given, name, default).and_then(|value| cx.is_true(value));
        let switches @ [doubles_quotes, skips_spaces, is_strict] = [
            is_set(doublequote, "doublequote", Value::TRUE)?,
            is_set(skipinitialspace, "skipinitialspace", Value::FALSE)?,
            is_set(strict, "strict", Value::FALSE)?,
        ];
        let terminator = option(cx, lineterminator, "lineterminator", *cx.str("\r\n"))?;
        let refuse = || cx.type_error(format!("\"lineterminator\" must be a string, not {}", cx.type_name(terminator)));
        let terminator = Str::of(terminator).ok_or_else(refuse)?;
        let usual = if quote.is_some() { Quoting::Minimal } else { Quoting::Never };
        let quoting =
            option(cx, quoting, "quoting", Value::int(usual as i32)).and_then(|value| quoting_of(cx, value))?;
        if quote.is_none() && quoting != Quoting::Never {
            return Err(cx.type_error("quotechar must be set if quoting enabled"));
        }
        check_distinct(cx, &marks, terminator, skips_spaces)?;

        let mut notable = [false; 256];
        let meaningful = [delimiter, quote, escape, Some(terminator), Some(cx.str("\r\n"))].into_iter().flatten();
        let leads = meaningful.flat_map(|string| string.text().as_bytes()).filter(|&&byte| byte & 0xc0 != 0x80);
        leads.for_each(|&byte| notable[usize::from(byte)] = true);
        let point = |mark: Option<Str>| mark.and_then(|mark| mark.code_point(0));
        let format = Format {
            delimiter: point(delimiter).unwrap_or_default(),
            quote: point(quote),
            escape: point(escape),
            quoting,
            doubles_quotes,
            skips_spaces,
            is_strict,
            notable,
        };
        let marks = [delimiter, quote, escape, Some(terminator)].map(|mark| mark.into_value(cx));
        let slots = [&marks[..], &[Value::int(quoting as i32)], &switches.map(Value::bool), &[*Data::new(cx, format)]];
        Dialect::create_as(cx, cls, &slots.concat())
    }
}
