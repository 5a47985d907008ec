//! `io.StringIO`.

use heddle::text::{Text, TextBuf};
use heddle::*;

use super::base::{NoFinalizer, TEXT_BASE, next_line};
use super::bytes::{InMemory, restore_attributes, saved_attributes};
use super::text::{Encoding, Newline, Scan, Seen};
use super::*;

#[record(STRING_IO)]
pub(crate) struct StringIo<'v> {
    /// None once it is closed.
    storage: Option<Data<'v, Contents>>,
}

pub(super) static STRING_IO: ClassDef = ClassDef::new("StringIO")
    .module("_io")
    .extends(&TEXT_BASE)
    .fields(StringIo::FIELDS)
    .members(&[StringIoMembers::ALL, InMemory::ALL, NoFinalizer::ALL]);

/// The text is kept encoded, so that writing and `getvalue` only copy.
struct Contents {
    text: TextBuf,
    count: usize,
    /// In characters. It may lie past the end.
    position: usize,
    /// The byte offset of that position, or of the end.
    offset: usize,
    newline: Newline,
    seen: Seen,
}

impl Opaque for Contents {
    fn heap_bytes(&self) -> usize {
        self.text.len()
    }
}

impl Contents {
    fn new(newline: Newline) -> Self {
        Self { text: TextBuf::new(), count: 0, position: 0, offset: 0, newline, seen: Seen::default() }
    }

    /// The byte offset of a position, and how many bytes it took to find.
    fn locate(&self, position: usize) -> (usize, usize) {
        if position >= self.count {
            return (self.text.len(), 0);
        } else if self.count == self.text.len() {
            return (position, 0);
        }
        let (known, from) = if position >= self.position { (self.position, self.offset) } else { (0, 0) };
        let walked = self.text.slice(from..).offset_of(position - known);
        (from + walked, walked)
    }
}

impl<'v> StringIo<'v> {
    fn contents<'w>(self, cx: &Context<'w>) -> Result<Data<'w, Contents>> {
        self.storage(cx).ok_or_else(|| cx.value_error("I/O operation on closed file"))
    }

    fn move_to(self, cx: &mut Context<'v>, position: usize) -> Result<usize> {
        let contents = self.contents(cx)?.get_mut(cx);
        let (offset, walked) = contents.locate(position);
        (contents.position, contents.offset) = (position, offset);
        cx.spend(walked);
        Ok(position)
    }

    fn take(self, cx: &mut Context<'v>, limit: usize, stops_at_newline: bool) -> Result<Str<'v>> {
        let data = self.contents(cx)?;
        let contents = data.get(cx);
        let rest = contents.text.slice(contents.offset..);
        let mut scan = Scan::new(Encoding::UTF_8, contents.newline.as_stored(), limit, stops_at_newline);
        scan.advance(rest.as_bytes(), true);
        let taken = cx.str(rest.slice(..scan.offset));
        cx.spend(scan.offset);
        let contents = data.get_mut(cx);
        contents.offset += scan.offset;
        contents.position += taken.count();
        Ok(taken)
    }

    /// Writes text whose newlines have been translated.
    fn put(self, cx: &mut Context, text: &Text, count: usize) -> Result<()> {
        let data = self.contents(cx)?;
        let (len, gap) = (data.get(cx).text.len(), data.get(cx).position.saturating_sub(data.get(cx).count));
        let grown = len.saturating_add(gap).saturating_add(text.len());
        if grown.leading_zeros() < len.leading_zeros() {
            cx.reserve(grown, 2)?;
        }
        cx.charge(grown - len);
        let contents = data.get_mut(cx);
        if contents.position < contents.count {
            let end = contents.offset + contents.text.slice(contents.offset..).offset_of(count);
            contents.text.encoded_mut().splice(contents.offset..end, text.as_bytes().iter().copied());
            contents.offset += text.len();
        } else {
            (0..gap).for_each(|_| contents.text.push_code_point(0));
            contents.text.push(text);
            contents.offset = contents.text.len();
        }
        contents.position += count;
        contents.count = contents.count.max(contents.position);
        Ok(())
    }

    /// The handle, if the value has the built-in methods.
    pub fn unaltered(cx: &Context, value: Value<'v>) -> Option<Self> {
        Self::of(cx, value).filter(|stream| is_unaltered(cx, stream.instance()))
    }

    pub fn write_string(self, cx: &mut Context, string: Str) -> Result<()> {
        let contents = self.contents(cx)?.get_mut(cx);
        let translated = contents.newline.incoming(string.text(), &mut contents.seen);
        match translated.or_else(|| contents.newline.outgoing(string.text())) {
            Some(translated) => self.put(cx, &translated, translated.count())?,
            None if string.count() > 0 => self.put(cx, string.text(), string.count())?,
            None => {}
        }
        Ok(())
    }
}

#[natives]
impl StringIoMembers {
    fn __new__<'v>(cx: &mut Context<'v>, cls: Class<'v>, _args: Args<'_, 'v>) -> Result<StringIo<'v>> {
        StringIo::create_as(cx, cls, &[*Data::new(cx, Contents::new(Newline::Lf))])
    }

    fn __init__<'v>(
        cx: &mut Context<'v>,
        this: StringIo<'v>,
        #[named] initial_value: OrNone<Value<'v>>,
        #[named] newline: Option<Newline>,
    ) -> Result<()> {
        this.set_storage(cx, Data::new(cx, Contents::new(newline.unwrap_or(Newline::Lf))));
        match initial_value.0 {
            Some(other) if Str::of(other).is_none() => {
                Err(cx.type_error(format!("initial_value must be str or None, not {}", cx.type_name(other))))
            }
            Some(initial) => Self::write(cx, this, initial).and_then(|_| this.move_to(cx, 0)).map(drop),
            None => Ok(()),
        }
    }

    /// Gives all the contents.
    fn getvalue<'v>(cx: &Context<'v>, this: StringIo<'v>) -> Result<Str<'v>> {
        let text = &this.contents(cx)?.get(cx).text;
        cx.spend(text.len());
        Ok(cx.str(text))
    }

    /// Reads `size` characters, or else all that is left.
    fn read<'v>(cx: &mut Context<'v>, this: StringIo<'v>, size: OrNone<Size>) -> Result<Str<'v>> {
        this.take(cx, Size::limit(size), false)
    }

    /// Reads up to and including the next newline, or at most `size` characters.
    fn readline<'v>(cx: &mut Context<'v>, this: StringIo<'v>, size: OrNone<Size>) -> Result<Str<'v>> {
        this.take(cx, Size::limit(size), true)
    }

    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: StringIo<'v>) -> Result<Value<'v>> {
        next_line(cx, this.instance(), |cx| Ok(*this.take(cx, Size::ALL, true)?))
    }

    /// Writes a string, and returns its length.
    fn write<'v>(cx: &mut Context<'v>, this: StringIo<'v>, text: Value<'v>) -> Result<usize> {
        let refusal = || cx.type_error(format!("string argument expected, got '{}'", cx.type_name(text)));
        let string = Str::of(text).ok_or_else(refusal)?;
        this.write_string(cx, string).map(|()| string.count())
    }

    /// Moves to a position, or with `whence` 2 to the end.
    fn seek<'v>(cx: &mut Context<'v>, this: StringIo<'v>, pos: i64, whence: Option<i64>) -> Result<usize> {
        let contents = this.contents(cx)?.get(cx);
        let position = match (whence.unwrap_or(0), pos) {
            (0, ..0) => return Err(cx.value_error(format!("Negative seek position {pos}"))),
            (0, _) => pos as usize,
            (1, 0) => contents.position,
            (2, 0) => contents.count,
            (1 | 2, _) => return Err(cx.error(&OS_ERROR, "Can't do nonzero cur-relative seeks")),
            (other, _) => return Err(cx.value_error(format!("Invalid whence ({other}, should be 0, 1 or 2)"))),
        };
        this.move_to(cx, position)
    }

    /// Gives the position.
    fn tell<'v>(cx: &Context<'v>, this: StringIo<'v>) -> Result<usize> {
        Ok(this.contents(cx)?.get(cx).position)
    }

    /// Cuts the contents to a size, by default the position.
    fn truncate<'v>(cx: &mut Context<'v>, this: StringIo<'v>, pos: OrNone<i64>) -> Result<usize> {
        let size = match pos.0 {
            Some(size) => usize::try_from(size).map_err(|_| cx.value_error(format!("Negative size value {size}")))?,
            None => Self::tell(cx, this)?,
        };
        let contents = this.contents(cx)?.get_mut(cx);
        let (end, walked) = contents.locate(size);
        contents.text.encoded_mut().truncate(end);
        (contents.count, contents.offset) = (contents.count.min(size), contents.offset.min(end));
        cx.spend(walked);
        Ok(size)
    }

    /// Discards the contents.
    fn close<'v>(cx: &mut Context<'v>, this: StringIo<'v>) {
        this.set_storage(cx, ());
    }

    #[getter]
    fn closed<'v>(cx: &Context<'v>, this: StringIo<'v>) -> bool {
        this.storage(cx).is_none()
    }

    #[getter]
    fn line_buffering<'v>(cx: &Context<'v>, this: StringIo<'v>) -> Result<bool> {
        this.contents(cx).map(|_| false)
    }

    #[getter]
    fn newlines<'v>(cx: &Context<'v>, this: StringIo<'v>) -> Result<Value<'v>> {
        Ok(this.contents(cx)?.get(cx).seen.describe(cx))
    }

    fn __getstate__<'v>(
        cx: &mut Context<'v>,
        this: StringIo<'v>,
    ) -> Result<(Str<'v>, Option<&'static str>, usize, Option<Dict<'v>>)> {
        let &Contents { newline, position, .. } = this.contents(cx)?.get(cx);
        Ok((Self::getvalue(cx, this)?, newline.spelling(), position, saved_attributes(cx, this.instance())?))
    }

    fn __setstate__<'v>(cx: &mut Context<'v>, this: StringIo<'v>, state: Tuple<'v>) -> Result<()> {
        let refusal = "StringIO.__setstate__ argument should be 4-tuple";
        let &[text, newline, position, attributes, ..] = state.items() else { return Err(cx.type_error(refusal)) };
        let text = Str::of(text).ok_or_else(|| cx.type_error(refusal))?;
        let (newline, position) = (Newline::from_value(cx, newline)?, cx.index_i64(position)?);
        Self::__init__(cx, this, OrNone(None), newline)?;
        this.put(cx, text.text(), text.count())?;
        Self::seek(cx, this, position, None)?;
        restore_attributes(cx, this.instance(), attributes)
    }
}
