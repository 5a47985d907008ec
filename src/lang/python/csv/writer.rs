//! From rows to lines.

use heddle::text::{Text, TextBuf};
use heddle::*;

use super::ERROR;
use super::dialect::{Dialect, Format, Quoting};
use crate::lang::python::numbers::Complex;
use crate::lang::python::text::output::append;
use crate::lang::python::text::to_str;

/// What `csv.writer` gives.
#[record(WRITER)]
pub(super) struct Writer<'v> {
    /// The format.
    #[read_only]
    dialect: Dialect<'v>,
    write: Value<'v>,
}

pub(super) static WRITER: ClassDef =
    ClassDef::new("writer").module("_csv").fields(Writer::FIELDS).members(&[WriterMembers::ALL]).sealed();

fn is_number(cx: &Context, value: Value) -> bool {
    let converts = |special| cx.lookup_special(value, special).is_some();
    [Special::Float, Special::Int, Special::Index].into_iter().any(converts) || Complex::of(cx, value).is_some()
}

/// A row that is being written.
struct Line<'v> {
    format: Format,
    terminator: &'v Text,
    out: TextBuf,
    fields: usize,
    last_was_none: bool,
}

impl Line<'_> {
    fn field(&mut self, cx: &mut Context, value: Value) -> Result<()> {
        if self.fields > 0 {
            self.out.push_code_point(self.format.delimiter);
        }
        (self.fields, self.last_was_none) = (self.fields + 1, value.is_none());
        let wants_quotes = match self.format.quoting {
            Quoting::All => true,
            Quoting::NonNumeric => !is_number(cx, value),
            Quoting::Strings => Str::of(value).is_some(),
            Quoting::NotNull => !value.is_none(),
            Quoting::Minimal | Quoting::Never => false,
        };
        let text = match Str::of(value) {
            Some(string) => string.text(),
            None if value.is_none() => Text::new(""),
            None => to_str(cx, value)?.text(),
        };
        let start = self.out.len();
        if self.escaped(cx, text)? || wants_quotes {
            self.enclose(start);
        } else if text.is_empty() && self.format.skips_spaces && self.format.delimiter == u32::from(' ') {
            self.mark_empty(cx, "empty field must be quoted if delimiter is a space and skipinitialspace is true")?;
        }
        Ok(())
    }

    /// Appends a field's text, and tells whether it needs quotes.
    fn escaped(&mut self, cx: &mut Context, mut text: &Text) -> Result<bool> {
        let (format, mut needs_quotes) = (&self.format, false);
        loop {
            let (plain, rest) = format.split_plain(text);
            append(cx, self.out.encoded_mut(), plain.as_bytes())?;
            let mut points = rest.code_points();
            let Some(point) = points.next() else { return Ok(needs_quotes) };
            let (is_quote, is_escape) = (Some(point) == format.quote, Some(point) == format.escape);
            let separates =
                [format.delimiter, 0xa, 0xd].into_iter().chain(self.terminator.code_points()).any(|it| it == point);
            let may_quote = format.quoting != Quoting::Never;
            if may_quote && (separates || is_quote && format.doubles_quotes) {
                needs_quotes = true;
                format.quote.filter(|_| is_quote).into_iter().for_each(|quote| self.out.push_code_point(quote));
            } else if separates || is_quote || is_escape {
                let refuse = || cx.error(&ERROR, "need to escape, but no escapechar set");
                self.out.push_code_point(format.escape.ok_or_else(refuse)?);
            }
            self.out.push_code_point(point);
            cx.spend(self.terminator.len());
            cx.poll()?;
            text = points.rest();
        }
    }

    /// Puts quotes around all that follows an offset.
    fn enclose(&mut self, start: usize) {
        let Some(quote) = self.format.quote else { return };
        let end = self.out.len();
        self.out.push_code_point(quote);
        let width = self.out.len() - end;
        self.out.encoded_mut()[start..].rotate_right(width);
        self.out.push_code_point(quote);
    }

    /// Quotes an empty field that a reader would otherwise miss, unless that would change its meaning.
    fn mark_empty(&mut self, cx: &Context, complaint: &str) -> Result<()> {
        if self.format.quoting == Quoting::Never || self.last_was_none && self.format.quoting.has_nulls() {
            return Err(cx.error(&ERROR, complaint));
        }
        self.enclose(self.out.len());
        Ok(())
    }
}

#[natives]
impl WriterMembers {
    /// Writes one row, and gives what the file's `write` does.
    fn writerow<'v>(cx: &mut Context<'v>, this: Writer, row: Value) -> Result<Value<'v>> {
        cx.check_depth()?;
        if !cx.is_iterable(row) {
            return Err(cx.error(&ERROR, format!("iterable expected, not {}", cx.type_name(row))));
        }
        let dialect = this.dialect(cx);
        let (format, terminator) = (*dialect.format(cx).get(cx), dialect.lineterminator(cx).text());
        let mut line = Line { format, terminator, out: TextBuf::new(), fields: 0, last_was_none: false };
        cx.for_each(row, |cx, value| line.field(cx, value))?;
        if line.fields == 1 && line.out.is_empty() {
            line.mark_empty(cx, "single empty field record must be quoted")?;
        }
        append(cx, line.out.encoded_mut(), terminator.as_bytes())?;
        cx.call(this.write(cx), &[*cx.string(line.out)])
    }

    /// Writes each of some rows.
    fn writerows(cx: &mut Context, this: Writer, rows: Value) -> Result<()> {
        cx.for_each(rows, |cx, row| Self::writerow(cx, this, row).map(drop))
    }
}
