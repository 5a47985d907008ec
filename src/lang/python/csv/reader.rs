//! From lines to rows.

use heddle::text::{Text, TextBuf};
use heddle::*;

use super::dialect::{Dialect, Format, Quoting};
use super::{ERROR, FieldLimit};
use crate::lang::python::text::output::append;

/// What `csv.reader` gives.
#[record(READER)]
pub(super) struct Reader<'v> {
    /// The format.
    #[read_only]
    dialect: Dialect<'v>,
    /// How many lines it has taken.
    #[read_only]
    line_num: usize,
    lines: Value<'v>,
}

pub(super) static READER: ClassDef =
    ClassDef::new("reader").module("_csv").fields(Reader::FIELDS).members(&[ReaderMembers::ALL]).sealed();

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    RowStart,
    FieldStart,
    Bare,
    /// In a bare field with an escaped line break, which goes on in the next line.
    Continued,
    Quoted,
    EscapeInBare,
    EscapeInQuoted,
    /// After a quote that either closes the field or is the first of two.
    AfterQuote,
    /// After a line break that ended the row.
    RowEnd,
}

/// What the machine is fed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Token {
    Delimiter,
    Quote,
    Escape,
    Break,
    Space,
    Other,
    /// The end of a string from the iterator.
    LineEnd,
}

/// The machine that reads one row.
struct Row<'v> {
    format: Format,
    limit: i64,
    state: State,
    fields: List<'v>,
    field: TextBuf,
    /// The number of characters in the field.
    count: usize,
    is_quoted: bool,
}

impl Row<'_> {
    fn token(&self, point: u32) -> Token {
        match point {
            _ if Some(point) == self.format.quote && self.format.quoting != Quoting::Never => Token::Quote,
            _ if Some(point) == self.format.escape => Token::Escape,
            0x20 if self.format.skips_spaces && matches!(self.state, State::RowStart | State::FieldStart) => {
                Token::Space
            }
            _ if point == self.format.delimiter => Token::Delimiter,
            0xa | 0xd => Token::Break,
            _ => Token::Other,
        }
    }

    #[inline]
    fn keep(&mut self, cx: &mut Context, text: &Text, next: State) -> Result<State> {
        self.count += text.count();
        if self.count as i64 > self.limit.max(0) {
            return Err(cx.error(&ERROR, format!("field larger than field limit ({})", self.limit)));
        }
        append(cx, self.field.encoded_mut(), text.as_bytes()).map(|()| next)
    }

    fn end_field(&mut self, cx: &mut Context, next: State) -> Result<State> {
        cx.poll()?;
        cx.scope(|cx| {
            let value = match (self.is_quoted, self.field.is_empty(), self.format.quoting) {
                (false, true, quoting) if quoting.has_nulls() => Value::NONE,
                (false, false, Quoting::NonNumeric | Quoting::Strings) => {
                    cx.call(*cx.class(&classes::FLOAT), &[*cx.str(&self.field)])?
                }
                _ => *cx.str(&self.field),
            };
            self.fields.push(cx, value)
        })?;
        self.field.clear();
        (self.count, self.is_quoted) = (0, false);
        Ok(next)
    }

    /// The state after a token, whose text is given.
    fn after(&mut self, cx: &mut Context, token: Token, text: &Text) -> Result<State> {
        use {State::*, Token::*};
        match (self.state, token) {
            (RowStart | RowEnd, LineEnd) => Ok(RowStart),
            (RowStart | RowEnd, Break) => Ok(RowEnd),
            (RowEnd, _) => Err(cx.error(
                &ERROR,
                "new-line character seen in unquoted field - do you need to open the file with newline=''?",
            )),
            (EscapeInBare, Break) => self.keep(cx, text, Continued),
            (EscapeInBare, _) => self.keep(cx, text, Bare),
            (EscapeInQuoted, _) | (AfterQuote, Quote) => self.keep(cx, text, Quoted),
            (Quoted | Continued, LineEnd) => Ok(self.state),
            (Quoted, Escape) => Ok(EscapeInQuoted),
            (Quoted, Quote) => Ok(if self.format.doubles_quotes { AfterQuote } else { Bare }),
            (Quoted, _) => self.keep(cx, text, Quoted),
            (_, Delimiter) => self.end_field(cx, FieldStart),
            (_, Break) => self.end_field(cx, RowEnd),
            (_, LineEnd) => self.end_field(cx, RowStart),
            (AfterQuote, _) if self.format.is_strict => {
                let [delimiter, quote] = [Some(self.format.delimiter), self.format.quote].map(TextBuf::from_iter);
                Err(cx.error(&ERROR, format!("'{delimiter}' expected after '{quote}'")))
            }
            (AfterQuote, _) => self.keep(cx, text, Bare),
            (RowStart | FieldStart, Quote) => {
                self.is_quoted = true;
                Ok(Quoted)
            }
            (_, Space) => Ok(FieldStart),
            (_, Escape) => Ok(EscapeInBare),
            (Continued, _) => self.keep(cx, text, Continued),
            _ => self.keep(cx, text, Bare),
        }
    }

    fn read_line(&mut self, cx: &mut Context, mut line: &Text) -> Result<()> {
        cx.spend(line.len());
        loop {
            if matches!(self.state, State::Bare | State::Quoted) {
                let plain;
                (plain, line) = self.format.split_plain(line);
                self.keep(cx, plain, self.state)?;
            }
            let mut points = line.code_points();
            let Some(point) = points.next() else { break };
            self.state = self.after(cx, self.token(point), line.slice(..line.len() - points.rest().len()))?;
            line = points.rest();
        }
        // An escape at the very end of a line stands for a line break.
        self.state = self.after(cx, Token::LineEnd, Text::new("\n"))?;
        Ok(())
    }
}

#[natives]
impl ReaderMembers {
    /// The reader itself.
    fn __iter__<'v>(this: Reader<'v>) -> Reader<'v> {
        this
    }

    /// The next row.
    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: Reader<'v>) -> Result<Value<'v>> {
        cx.check_depth()?;
        let (lines, format, fields) = (this.lines(cx), *this.dialect(cx).format(cx).get(cx), List::new(cx, &[]));
        let (limit, field) = (cx.state::<FieldLimit>().0, TextBuf::new());
        let mut row = Row { format, limit, state: State::RowStart, fields, field, count: 0, is_quoted: false };
        let mut take_line = |cx: &mut Context| {
            let Some(line) = cx.next(lines)? else { return Ok(None) };
            let line = Str::of(line).ok_or_else(|| {
                let found = cx.type_name(line);
                let hint = "the file should be opened in text mode";
                cx.error(&ERROR, format!("iterator should return strings, not {found} ({hint})"))
            })?;
            this.set_line_num(cx, this.line_num(cx) + 1);
            row.read_line(cx, line.text()).map(|()| Some(row.state))
        };
        while let Some(state) = cx.scope(|cx| take_line(cx))? {
            if state == State::RowStart {
                return Ok(*fields);
            }
            cx.poll()?;
        }
        if row.field.is_empty() && row.state != State::Quoted {
            Ok(Value::UNBOUND)
        } else if format.is_strict {
            Err(cx.error(&ERROR, "unexpected end of data"))
        } else {
            row.end_field(cx, State::RowStart).map(|_| *fields)
        }
    }
}
