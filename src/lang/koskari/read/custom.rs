//! Macro characters: a module's own readers, each for the forms that start with one character.

use std::sync::Arc;

use heddle::bytecode::Source;
use heddle::*;

use super::Item;
use super::scanner::{Scanner, Switches};
use crate::lang::koskari::control::call_demanded;

/// The global that holds a module's reader, once the module has mentioned it.
pub const READER_GLOBAL: &str = "__reader__";

static READER: ClassDef = ClassDef::new("Reader")
    .module("koskari.reader")
    .fields(ModuleReader::FIELDS)
    .members(&[ReaderMembers::ALL])
    .sealed();
static STREAM: ClassDef =
    ClassDef::new("Stream").module("koskari.reader").fields(Stream::FIELDS).members(&[StreamMembers::ALL]).sealed();

#[record(READER)]
struct ModuleReader<'v> {
    globals: Dict<'v>,
    /// A function for each macro character.
    handlers: Dict<'v>,
}

/// What a handler reads from.
#[record(STREAM)]
struct Stream<'v> {
    cursor: Data<'v, Cursor>,
}

/// A scanner's place and modes, which guest code may keep.
#[derive(Clone)]
struct Cursor {
    source: Arc<Source>,
    at: usize,
    end: usize,
    switches: Switches,
    colon: super::scanner::Colon,
    is_quasiquoted: bool,
}

impl Opaque for Cursor {}

/// Gives a module its reader, unless it has one.
pub fn provide_reader(cx: &mut Context, globals: Dict) {
    if globals.get_str(cx, READER_GLOBAL).is_none() {
        globals.set_str(cx, READER_GLOBAL, ModuleReader::create(cx, &[*globals, *Dict::new(cx)]));
    }
}

/// The handlers of a module's macro characters.
pub(super) fn handlers<'v>(cx: &Context<'v>, globals: Dict) -> Option<Dict<'v>> {
    Some(ModuleReader::of(cx, globals.get_str(cx, READER_GLOBAL)?)?.handlers(cx))
}

impl Scanner<'_> {
    /// Lets a handler read the form that starts here, if its first character has one.
    pub(super) fn custom<'v>(&mut self, cx: &mut Context<'v>) -> Result<Option<Item<'v>>> {
        let (Some(handlers), Some(first)) = (self.handlers, self.peek()) else { return Ok(None) };
        let (start, at) = (self.at, self.at + first.len_utf8());
        let Some(handler) = handlers.get_str(cx, &self.text[start..at]) else { return Ok(None) };
        let Self { switches, colon, is_quasiquoted, .. } = *self;
        let cursor = Cursor { source: self.source.clone(), at, end: self.text.len(), switches, colon, is_quasiquoted };
        let cursor = Data::new(cx, cursor);
        let arguments = [*Stream::create(cx, &[*cursor]), *cx.str(&self.text[start..at])];
        let value = call_demanded(cx, handler, &arguments)?;
        self.at = cursor.get(cx).at;
        Ok(Some(Item { value, span: self.span_from(start) }))
    }
}

impl<'v> Stream<'v> {
    /// Reads with a scanner, and moves on as far as that has.
    fn scan<T>(self, cx: &mut Context<'v>, read: impl FnOnce(&mut Scanner, &mut Context<'v>) -> T) -> T {
        let Cursor { source, at, end, switches, colon, is_quasiquoted } = self.cursor(cx).get(cx).clone();
        let mut scanner = Scanner::new(&source, at, switches, None);
        (scanner.text, scanner.colon, scanner.is_quasiquoted) = (&scanner.text[..end], colon, is_quasiquoted);
        let outcome = read(&mut scanner, cx);
        self.cursor(cx).get_mut(cx).at = scanner.at;
        outcome
    }

    /// Passes over as many bytes as `measure` finds in the rest, and gives their text.
    fn take(self, cx: &mut Context<'v>, measure: impl FnOnce(&str) -> Option<usize>) -> Str<'v> {
        self.scan(cx, |scanner, cx| {
            let rest = scanner.rest();
            let taken = &rest[..measure(rest).unwrap_or(rest.len())];
            scanner.at += taken.len();
            cx.str(taken)
        })
    }
}

#[natives]
impl StreamMembers {
    /// Reads so many characters, or one. A negative count reads all.
    fn read<'v>(cx: &mut Context<'v>, this: Stream<'v>, count: Option<i64>) -> Str<'v> {
        this.take(cx, |rest| rest.char_indices().nth(usize::try_from(count.unwrap_or(1)).ok()?).map(|(at, _)| at))
    }

    /// Reads to the end of the line, and the line break.
    fn readline<'v>(cx: &mut Context<'v>, this: Stream<'v>) -> Str<'v> {
        this.take(cx, |rest| rest.find('\n').map(|at| at + 1))
    }

    /// Reads any white space.
    fn skip_whitespace<'v>(cx: &mut Context<'v>, this: Stream<'v>) -> Str<'v> {
        this.take(cx, |rest| rest.find(|next: char| !next.is_whitespace()))
    }

    /// Returns the next character without reading it. At the end, it is empty.
    fn peek<'v>(cx: &mut Context<'v>, this: Stream<'v>) -> String {
        this.scan(cx, |scanner, _| scanner.peek().into_iter().collect())
    }

    /// Returns the line and the column of the next character.
    fn position<'v>(cx: &mut Context<'v>, this: Stream<'v>) -> (usize, usize) {
        let location = this.scan(cx, |scanner, _| scanner.source.locate(scanner.span_from(scanner.at).start));
        (location.line, location.column)
    }
}

#[natives]
impl ReaderMembers {
    /// Has a function read each later form that starts with a character. It gets a stream and that character.
    fn add_macro_character<'v>(
        cx: &mut Context<'v>,
        this: ModuleReader<'v>,
        character: Str<'v>,
        handler: Value<'v>,
    ) -> Result<()> {
        if character.count() != 1 {
            return Err(cx.value_error("a macro character is a string of one character"));
        }
        this.handlers(cx).set_str(cx, character, handler);
        Ok(())
    }

    /// Reads the text of the next atom.
    fn read_atom<'v>(cx: &mut Context<'v>, _this: ModuleReader<'v>, stream: Stream<'v>) -> Result<Str<'v>> {
        stream.scan(cx, |scanner, cx| {
            scanner.skip_blank();
            scanner.take_atom(cx).map(|text| cx.str(text))
        })
    }

    /// Returns the form that the text of an atom stands for.
    fn process_atom<'v>(cx: &mut Context<'v>, this: ModuleReader<'v>, text: Str<'v>) -> Result<Value<'v>> {
        let (source, switches) = (Source::new("<atom>", text.to_string()), Switches::of(cx, this.globals(cx)));
        Scanner::new(&source, 0, switches, None).interpret(cx, source.text(), 0).map(|item| item.value)
    }
}
