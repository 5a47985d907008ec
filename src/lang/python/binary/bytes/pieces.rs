//! Splitting, joining, stripping and padding.

use heddle::*;

use super::{Buffer, Sequence};
use crate::lang::python::text::algorithms::{self, Ascii, Justify, Side};

fn list_of<'a, 'v>(cx: &mut Context<'v>, this: Sequence, pieces: impl Iterator<Item = &'a [u8]>) -> Result<List<'v>> {
    let list = List::new(cx, &[]);
    for piece in pieces {
        cx.poll()?;
        cx.scope(|cx| list.push(cx, this.like(cx, piece)))?;
    }
    Ok(list)
}

fn split<'v>(
    cx: &mut Context<'v>,
    this: Sequence,
    sep: OrNone<Buffer>,
    limit: Option<i64>,
    side: Side,
) -> Result<List<'v>> {
    let (bytes, limit) =
        (this.buffer().detached(cx), limit.and_then(|limit| limit.try_into().ok()).unwrap_or(usize::MAX));
    let list = match sep.0.map(|sep| sep.detached(cx)).as_deref() {
        None => list_of(cx, this, algorithms::split_words::<Ascii>(&bytes, limit, side))?,
        Some([]) => return Err(cx.value_error("empty separator")),
        Some(separator) => list_of(cx, this, algorithms::split(&bytes, separator, limit, side))?,
    };
    if side == Side::Right {
        list.items_mut(cx).reverse();
    }
    Ok(list)
}

fn partition<'v>(cx: &Context<'v>, this: Sequence<'v>, separator: Buffer, side: Side) -> Result<Tuple<'v>> {
    match &*separator.bytes(cx) {
        [] => Err(cx.value_error("empty separator")),
        separator => {
            let parts = algorithms::partition(this.scanned(cx), separator, side);
            Ok(Tuple::new(cx, &parts.map(|part| this.part(cx, part))))
        }
    }
}

fn strip<'v>(cx: &Context<'v>, this: Sequence<'v>, unwanted: OrNone<Buffer>, sides: &[Side]) -> Value<'v> {
    let mut is_unwanted = [false; 256];
    let unwanted = unwanted.0.map_or(b"\t\n\x0b\x0c\r "[..].into(), |unwanted| unwanted.bytes(cx));
    unwanted.iter().for_each(|&byte| is_unwanted[usize::from(byte)] = true);
    let strip = |bytes, &side| algorithms::strip::<Ascii>(bytes, side, |byte| is_unwanted[usize::from(byte[0])]);
    this.part(cx, sides.iter().fold(this.scanned(cx), strip))
}

fn pad<'v>(
    cx: &mut Context<'v>,
    this: Sequence,
    width: i64,
    fill: Option<Value<'v>>,
    justify: Justify,
) -> Result<Value<'v>> {
    let fill = fill.map_or(Ok(b' '), |fill| fill_byte(cx, fill, justify))?;
    let width = width.max(0) as usize;
    cx.reserve(width, 1)?;
    Ok(this.like(cx, algorithms::pad(this.bytes(cx), this.bytes(cx).len(), width, &[fill], justify)))
}

fn fill_byte<'v>(cx: &mut Context<'v>, fill: Value<'v>, justify: Justify) -> Result<u8> {
    let (method, class) = (["ljust", "rjust", "center"][justify as usize], cx.type_name(fill));
    let expected = "argument 2 must be a byte string of length 1, not";
    Err(match Sequence::from_value(cx, fill)?.map(|fill| fill.bytes(cx)) {
        Some(&[byte]) => return Ok(byte),
        Some(bytes) => cx.type_error(format!("{method}(): {expected} a {class} object of length {}", bytes.len())),
        None => cx.type_error(format!("{method}() {expected} {class}")),
    })
}

#[natives]
impl Pieces {
    /// Gives the pieces between separators, or between stretches of white space.
    fn split<'v>(
        cx: &mut Context<'v>,
        this: Sequence<'v>,
        #[named] sep: OrNone<Buffer<'v>>,
        #[named] maxsplit: Option<i64>,
    ) -> Result<List<'v>> {
        split(cx, this, sep, maxsplit, Side::Left)
    }

    /// Does what `split` does, but starts at the end.
    fn rsplit<'v>(
        cx: &mut Context<'v>,
        this: Sequence<'v>,
        #[named] sep: OrNone<Buffer<'v>>,
        #[named] maxsplit: Option<i64>,
    ) -> Result<List<'v>> {
        split(cx, this, sep, maxsplit, Side::Right)
    }

    /// Gives the lines, with their breaks if `keepends` is true.
    fn splitlines<'v>(cx: &mut Context<'v>, this: Sequence<'v>, #[named] keepends: Option<bool>) -> Result<List<'v>> {
        let bytes = this.buffer().detached(cx);
        list_of(cx, this, algorithms::split_lines::<Ascii>(&bytes, keepends == Some(true)))
    }

    /// Gives what lies before, at and after the first separator.
    fn partition<'v>(cx: &Context<'v>, this: Sequence<'v>, sep: Buffer<'v>) -> Result<Tuple<'v>> {
        partition(cx, this, sep, Side::Left)
    }

    /// Gives what lies before, at and after the last separator.
    fn rpartition<'v>(cx: &Context<'v>, this: Sequence<'v>, sep: Buffer<'v>) -> Result<Tuple<'v>> {
        partition(cx, this, sep, Side::Right)
    }

    /// Concatenates bytes-like objects, with these bytes between them.
    fn join<'v>(cx: &mut Context<'v>, this: Sequence<'v>, iterable_of_bytes: Value<'v>) -> Result<Value<'v>> {
        if !cx.is_iterable(iterable_of_bytes) {
            return Err(cx.type_error("can only join an iterable"));
        }
        let (separator, joined, mut index) = (this.buffer().detached(cx), ByteArray::new(cx, Vec::new()), 0_usize);
        cx.for_each(iterable_of_bytes, |cx, item| {
            let piece = Buffer::of(cx, item)?.ok_or_else(|| {
                let found = cx.type_name(item);
                cx.type_error(format!("sequence item {index}: expected a bytes-like object, {found} found"))
            })?;
            let piece = piece.detached(cx);
            joined.extend(cx, if index > 0 { &separator } else { &[] })?;
            index += 1;
            joined.extend(cx, &piece)
        })?;
        let joined = std::mem::take(joined.bytes_mut(cx));
        Ok(this.like(cx, joined))
    }

    /// Gives a copy without white space, or without the given bytes, at either end.
    fn strip<'v>(cx: &Context<'v>, this: Sequence<'v>, bytes: OrNone<Buffer<'v>>) -> Value<'v> {
        strip(cx, this, bytes, &[Side::Left, Side::Right])
    }

    /// Gives a copy without white space, or without the given bytes, at the start.
    fn lstrip<'v>(cx: &Context<'v>, this: Sequence<'v>, bytes: OrNone<Buffer<'v>>) -> Value<'v> {
        strip(cx, this, bytes, &[Side::Left])
    }

    /// Gives a copy without white space, or without the given bytes, at the end.
    fn rstrip<'v>(cx: &Context<'v>, this: Sequence<'v>, bytes: OrNone<Buffer<'v>>) -> Value<'v> {
        strip(cx, this, bytes, &[Side::Right])
    }

    /// Gives a copy that is filled out to a width at its end.
    fn ljust<'v>(
        cx: &mut Context<'v>,
        this: Sequence<'v>,
        width: i64,
        fillchar: Option<Value<'v>>,
    ) -> Result<Value<'v>> {
        pad(cx, this, width, fillchar, Justify::Left)
    }

    /// Gives a copy that is filled out to a width at its start.
    fn rjust<'v>(
        cx: &mut Context<'v>,
        this: Sequence<'v>,
        width: i64,
        fillchar: Option<Value<'v>>,
    ) -> Result<Value<'v>> {
        pad(cx, this, width, fillchar, Justify::Right)
    }

    /// Gives a copy that is filled out to a width at both ends.
    fn center<'v>(
        cx: &mut Context<'v>,
        this: Sequence<'v>,
        width: i64,
        fillchar: Option<Value<'v>>,
    ) -> Result<Value<'v>> {
        pad(cx, this, width, fillchar, Justify::Center)
    }

    /// Gives a copy that is filled out to a width with zeros, which follow any sign.
    fn zfill<'v>(cx: &mut Context<'v>, this: Sequence<'v>, width: i64) -> Result<Value<'v>> {
        let width = width.max(0) as usize;
        cx.reserve(width, 1)?;
        Ok(this.like(cx, algorithms::zero_fill(this.bytes(cx), this.bytes(cx).len(), width)))
    }

    /// Gives a copy with spaces in place of tabs.
    fn expandtabs<'v>(cx: &mut Context<'v>, this: Sequence<'v>, #[named] tabsize: Option<i64>) -> Result<Value<'v>> {
        let size = tabsize.unwrap_or(8).max(0) as usize;
        cx.reserve(algorithms::expand_tabs_len::<Ascii>(this.scanned(cx), size), 1)?;
        Ok(this.like(cx, algorithms::expand_tabs::<Ascii>(this.bytes(cx), size)))
    }
}
