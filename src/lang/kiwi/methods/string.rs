//! The methods of strings. They count code points.

use heddle::text::{Text, TextBuf};
use heddle::*;
use memchr::memmem;

use super::{index_to_remove, list_of_texts, slice_range};
use crate::lang::kiwi::value::{Integer, Number, append, invalid_operation, raise, write};

pub(crate) fn is_space(point: u32) -> bool {
    char::from_u32(point).is_some_and(char::is_whitespace)
}

/// What follows the characters that pass a test.
pub(crate) fn skip_while(text: &Text, test: impl Fn(u32) -> bool) -> &Text {
    let mut points = text.code_points();
    while points.clone().next().is_some_and(&test) {
        points.next();
    }
    points.rest()
}

fn trim_start(text: &Text) -> &Text {
    skip_while(text, is_space)
}

fn trim_end(text: &Text) -> &Text {
    let mut rest = text.code_points();
    while rest.clone().next_back().is_some_and(is_space) {
        rest.next_back();
    }
    rest.rest()
}

/// A letter keeps its case if the other is more than one letter.
fn change_case<I: ExactSizeIterator<Item = char>>(point: u32, change: fn(char) -> I) -> u32 {
    let changed = char::from_u32(point).map(change).filter(|letters| letters.len() == 1);
    changed.and_then(|mut letters| letters.next()).map_or(point, u32::from)
}

pub(crate) fn uppercase(point: u32) -> u32 {
    change_case(point, char::to_uppercase)
}

pub(crate) fn lowercase(point: u32) -> u32 {
    change_case(point, char::to_lowercase)
}

/// Makes a string that is about as long as another, within the limits.
fn rewritten<'v>(cx: &mut Context<'v>, original: Str, make: impl FnOnce(&Text) -> TextBuf) -> Result<Str<'v>> {
    cx.reserve(original.text().len(), 2)?;
    cx.spend(original.text().len());
    Ok(cx.string(make(original.text())))
}

/// A part of a string, which is not copied if it is the whole.
fn piece<'v>(cx: &Context<'v>, whole: Str<'v>, part: &Text) -> Str<'v> {
    cx.spend(part.len());
    if part.len() == whole.text().len() { whole } else { cx.str(part) }
}

pub(crate) fn characters<'v>(cx: &mut Context<'v>, text: &Text) -> Result<List<'v>> {
    let list = List::new(cx, &[]);
    list.reserve(cx, text.count())?;
    for point in text.code_points() {
        cx.poll()?;
        cx.scope(|cx| list.push(cx, *cx.character(point)))?;
    }
    Ok(list)
}

/// The parts of some text between the first `most - 1` occurrences of a delimiter that is not empty.
fn parts<'t>(text: &'t Text, delimiter: &'t Text, most: usize) -> impl Iterator<Item = &'t Text> {
    let ends = memmem::find_iter(text.as_bytes(), delimiter.as_bytes()).take(most - 1).chain([text.len()]);
    let mut start = 0;
    ends.map(move |end| text.slice(std::mem::replace(&mut start, end + delimiter.len())..end))
}

/// The index of the code point at an offset, or -1.
fn index_at(cx: &Context, string: Str, offset: Option<usize>) -> i64 {
    cx.spend(string.text().len());
    offset.map_or(-1, |offset| if string.is_ascii() { offset } else { string.text().slice(..offset).count() } as i64)
}

#[natives]
impl Strings {
    fn begins_with(cx: &Context, this: &Text, str: &Text) -> bool {
        cx.spend(str.len());
        this.as_bytes().starts_with(str.as_bytes())
    }

    fn ends_with(cx: &Context, this: &Text, str: &Text) -> bool {
        cx.spend(str.len());
        this.as_bytes().ends_with(str.as_bytes())
    }

    fn contains(cx: &Context, this: &Text, str: &Text) -> bool {
        cx.spend(this.len());
        this.find(str).is_some()
    }

    fn index(cx: &Context, this: Str, str: &Text) -> i64 {
        index_at(cx, this, this.text().find(str))
    }

    fn lastindex(cx: &Context, this: Str, str: &Text) -> i64 {
        index_at(cx, this, memmem::rfind(this.text().as_bytes(), str.as_bytes()))
    }

    /// How many times a string occurs. Occurrences may overlap.
    fn count(cx: &mut Context, this: Str, str: Str) -> Result<usize> {
        if str.count() == 0 || str.count() > this.count() {
            return Err(invalid_operation(cx, "Expected source string to be non-empty and longer than target string."));
        }
        let (finder, mut rest, mut count) = (memmem::Finder::new(str.text().as_bytes()), this.text().as_bytes(), 0);
        cx.spend(rest.len());
        while let Some(offset) = finder.find(rest) {
            cx.spend(str.text().len());
            cx.poll()?;
            (rest, count) = (&rest[offset + 1..], count + 1);
        }
        Ok(count)
    }

    fn chars<'v>(cx: &mut Context<'v>, this: &Text) -> Result<List<'v>> {
        characters(cx, this)
    }

    fn slice<'v>(cx: &mut Context<'v>, this: Str, start: Number, end: Number) -> Result<List<'v>> {
        let range = slice_range(cx, start.0, end.0, this.count())?;
        characters(cx, this.part(range.start, range.end))
    }

    fn lines<'v>(cx: &mut Context<'v>, this: &Text) -> Result<List<'v>> {
        list_of_texts(cx, parts(this, Text::new("\n"), usize::MAX))
    }

    /// The parts between delimiters, of which there are at most `limit` if that is positive.
    fn split<'v>(cx: &mut Context<'v>, this: &Text, delim: &Text, limit: Option<Integer>) -> Result<List<'v>> {
        if this.is_empty() || delim.is_empty() {
            return characters(cx, this);
        }
        cx.spend(this.len());
        let most = limit.filter(|limit| limit.0 > 0).map_or(usize::MAX, |limit| limit.0 as usize);
        list_of_texts(cx, parts(this, delim, most))
    }

    fn replace<'v>(cx: &mut Context<'v>, this: &Text, search: &Text, replacement: &Text) -> Result<Str<'v>> {
        if search.is_empty() {
            return Err(invalid_operation(cx, "The string to replace cannot be empty."));
        }
        let mut out = TextBuf::new();
        for (index, part) in parts(this, search, usize::MAX).enumerate() {
            cx.poll()?;
            append(cx, &mut out, if index == 0 { Text::new("") } else { replacement })?;
            append(cx, &mut out, part)?;
        }
        Ok(cx.string(out))
    }

    fn substring<'v>(cx: &Context<'v>, this: Str<'v>, pos: Integer, length: Option<Integer>) -> Result<Str<'v>> {
        let start = usize::try_from(pos.0).ok().filter(|&start| start <= this.count());
        let length = length.map_or(Some(this.count()), |length| usize::try_from(length.0).ok());
        let (start, length) = start.zip(length).ok_or_else(|| raise(cx, "IndexError", "Substring out of bounds."))?;
        Ok(piece(cx, this, this.part(start, start + length)))
    }

    fn remove_at<'v>(cx: &mut Context<'v>, this: Str, index: Integer) -> Result<Str<'v>> {
        let index = index_to_remove(cx, index.0, this.count())?;
        rewritten(cx, this, |_| {
            let mut out = this.part(0, index).to_owned();
            out.push(this.part(index + 1, this.count()));
            out
        })
    }

    fn concat<'v>(cx: &mut Context<'v>, this: &Text, first: Value, others: &[Value]) -> Result<Str<'v>> {
        let mut out = TextBuf::new();
        append(cx, &mut out, this)?;
        std::iter::once(&first).chain(others).try_for_each(|&part| write(cx, &mut out, part))?;
        Ok(cx.string(out))
    }

    fn clear(_this: Str) -> &'static str {
        ""
    }

    fn reverse<'v>(cx: &mut Context<'v>, this: Str) -> Result<Str<'v>> {
        rewritten(cx, this, |text| text.code_points().rev().collect())
    }

    fn uppercase<'v>(cx: &mut Context<'v>, this: Str) -> Result<Str<'v>> {
        rewritten(cx, this, |text| match this.is_ascii() {
            true => TextBuf::from_encoded(text.as_bytes().to_ascii_uppercase()),
            false => text.code_points().map(uppercase).collect(),
        })
    }

    fn lowercase<'v>(cx: &mut Context<'v>, this: Str) -> Result<Str<'v>> {
        rewritten(cx, this, |text| match this.is_ascii() {
            true => TextBuf::from_encoded(text.as_bytes().to_ascii_lowercase()),
            false => text.code_points().map(lowercase).collect(),
        })
    }

    fn trim<'v>(cx: &Context<'v>, this: Str<'v>) -> Str<'v> {
        cx.spend(this.text().len());
        piece(cx, this, trim_end(trim_start(this.text())))
    }

    fn ltrim<'v>(cx: &Context<'v>, this: Str<'v>) -> Str<'v> {
        cx.spend(this.text().len());
        piece(cx, this, trim_start(this.text()))
    }

    fn rtrim<'v>(cx: &Context<'v>, this: Str<'v>) -> Str<'v> {
        cx.spend(this.text().len());
        piece(cx, this, trim_end(this.text()))
    }

    /// Drops one line ending.
    fn chomp<'v>(cx: &Context<'v>, this: Str<'v>) -> Str<'v> {
        let bytes = this.text().as_bytes();
        let bytes = bytes.strip_suffix(b"\n").unwrap_or(bytes);
        piece(cx, this, Text::from_encoded(bytes.strip_suffix(b"\r").unwrap_or(bytes)))
    }

    fn ord(cx: &Context, this: &Text) -> Result<u32> {
        this.code_points().next().ok_or_else(|| raise(cx, "ValueError", "Expected a non-empty string."))
    }

    /// The bytes that pairs of hexadecimal digits spell. Spaces and tabs between them do not count.
    fn hex_bytes<'v>(cx: &mut Context<'v>, this: &Text) -> Result<ByteArray<'v>> {
        cx.reserve(this.len(), 2)?;
        cx.spend(this.len());
        let trimmed = trim_end(trim_start(this)).as_bytes();
        let digits: Vec<_> = trimmed.iter().copied().filter(|byte| !b" \t".contains(byte)).collect();
        let (pairs, []) = digits.as_chunks::<2>() else {
            return Err(raise(cx, "ValueError", "Hex string must have even length (after removing whitespace)"));
        };
        let digit = |byte: u8| char::from(byte).to_digit(16);
        let bytes =
            pairs.iter().map(|&[high, low]| Some((digit(high)? << 4 | digit(low)?) as u8)).collect::<Option<_>>();
        Ok(ByteArray::new(cx, bytes.ok_or_else(|| raise(cx, "ValueError", "Invalid hex character in string."))?))
    }
}
