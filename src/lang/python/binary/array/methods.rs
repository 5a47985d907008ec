//! The constructor and the named methods of `array.array`.

use heddle::text::TextBuf;
use heddle::*;

use super::{ARRAY, Array, TYPE_CODES};
use crate::lang::python::binary::Buffer;
use crate::lang::python::binary::buffer::{find_index, insertion_point, pickled_state, position};
use crate::lang::python::binary::element::Kind;
use crate::lang::python::errors::EOF_ERROR;

fn type_code(cx: &Context, code: Value) -> Result<u8> {
    let found = match Str::of(code) {
        Some(code) if code.count() == 1 => {
            let refusal = || cx.value_error("bad typecode (must be b, B, u, w, h, H, i, I, l, L, q, Q, f or d)");
            return TYPE_CODES.bytes().find(|&known| code.text().as_bytes() == [known]).ok_or_else(refusal);
        }
        Some(code) => format!("a string of length {}", code.count()),
        None => cx.type_name(code).to_string(),
    };
    Err(cx.type_error(format!("array() argument 1 must be a unicode character, not {found}")))
}

impl<'v> Array<'v> {
    pub(super) fn holds_text(self, cx: &Context) -> bool {
        self.element(cx).kind == Kind::CodePoint
    }

    fn check_holds_text(self, cx: &Context, method: &str) -> Result<()> {
        let refusal = || cx.value_error(format!("{method}() may only be called on unicode type arrays ('u' or 'w')"));
        self.holds_text(cx).then_some(()).ok_or_else(refusal)
    }

    fn initialize(self, cx: &mut Context<'v>, source: Value<'v>) -> Result<()> {
        let other = Array::of(cx, source);
        let text_source =
            Str::of(source).map(|_| "a str").or(other.filter(|other| other.holds_text(cx)).map(|_| "a unicode array"));
        if let Some(text_source) = text_source.filter(|_| !self.holds_text(cx)) {
            let code = char::from(self.element(cx).code);
            Err(cx.type_error(format!("cannot use {text_source} to initialize an array with typecode '{code}'")))
        } else if let Some(other) = other.filter(|other| other.code(cx) == self.code(cx)) {
            Methods::extend(cx, self, *other)
        } else if let Some(bytes) = Buffer::stored_in(cx, source).filter(|_| other.is_none()) {
            Methods::frombytes(cx, self, bytes)
        } else {
            cx.for_each(source, |cx, item| self.push(cx, item))
        }
    }

    pub(super) fn find(self, cx: &mut Context, value: Value, bounds: [Option<Clamped>; 2]) -> Result<Option<usize>> {
        find_index(cx, self.len(cx), bounds, |cx, index| self.holds_at(cx, index, value))
    }

    /// The items as a string if they are characters, and otherwise as a list.
    pub(super) fn initializer(self, cx: &mut Context<'v>) -> Result<Value<'v>> {
        Ok(if self.holds_text(cx) { *Methods::tounicode(cx, self)? } else { *Methods::tolist(cx, self)? })
    }
}

#[natives]
impl Methods {
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        typecode: Value<'v>,
        initializer: Option<Value<'v>>,
        keywords: Keywords<'_, 'v>,
    ) -> Result<Array<'v>> {
        if !keywords.is_empty() && cls.overridden(cx, Special::Init).is_none() {
            return Err(cx.type_error("array.array() takes no keyword arguments"));
        }
        let code = Value::int(type_code(cx, typecode)?.into());
        let array = Array::create_as(cx, cls, &[*ByteArray::new(cx, Vec::new()), code])?;
        initializer.map_or(Ok(()), |source| array.initialize(cx, source)).map(|()| array)
    }

    #[getter]
    fn typecode<'v>(cx: &Context<'v>, this: Array<'v>) -> Str<'v> {
        cx.character(this.element(cx).code.into())
    }

    #[getter]
    fn itemsize(cx: &Context, this: Array) -> usize {
        this.element(cx).size
    }

    /// Adds an item at the end.
    fn append(cx: &mut Context, this: Array, value: Value) -> Result<()> {
        this.push(cx, value)
    }

    /// Adds the items of an iterable, or of an array of the same type, at the end.
    pub(super) fn extend<'v>(cx: &mut Context<'v>, this: Array<'v>, items: Value<'v>) -> Result<()> {
        match Array::of(cx, items) {
            Some(other) if other.code(cx) == this.code(cx) => this.push_bytes(cx, &other.snapshot(cx)),
            Some(_) => Err(cx.type_error("can only extend with array of same kind")),
            None => cx.for_each(items, |cx, item| this.push(cx, item)),
        }
    }

    /// Adds an item before an index.
    fn insert(cx: &mut Context, this: Array, index: i64, value: Value) -> Result<()> {
        let encoded = this.encode(cx, value)?;
        let at = insertion_point(index, this.len(cx));
        this.replace(cx, at..at, &encoded[..this.element(cx).size])
    }

    /// Takes out the item at an index, by default the last.
    fn pop<'v>(cx: &mut Context<'v>, this: Array<'v>, index: Option<i64>) -> Result<Option<Value<'v>>> {
        let refusal = if this.len(cx) == 0 { "pop from empty array" } else { "pop index out of range" };
        let at = position(index.unwrap_or(-1), this.len(cx)).ok_or_else(|| cx.error(&classes::INDEX_ERROR, refusal))?;
        let item = this.get(cx, at as i64)?;
        this.replace(cx, at..at + 1, &[]).map(|()| item)
    }

    /// Takes out the first occurrence of a value.
    fn remove(cx: &mut Context, this: Array, value: Value) -> Result<()> {
        let at = this.find(cx, value, [None; 2])?.ok_or_else(|| cx.value_error("array.remove(x): x not in array"))?;
        this.replace(cx, at..at + 1, &[])
    }

    /// Takes out all the items.
    fn clear(cx: &mut Context, this: Array) -> Result<()> {
        this.replace(cx, 0..this.len(cx), &[])
    }

    /// Gives the first index of a value, or raises ValueError.
    fn index(
        cx: &mut Context,
        this: Array,
        value: Value,
        start: Option<Clamped>,
        stop: Option<Clamped>,
    ) -> Result<usize> {
        this.find(cx, value, [start, stop])?.ok_or_else(|| cx.value_error("array.index(x): x not in array"))
    }

    /// Counts the items that equal a value.
    fn count(cx: &mut Context, this: Array, value: Value) -> Result<usize> {
        let mut count = 0;
        find_index(cx, this.len(cx), [None; 2], |cx, index| {
            count += usize::from(this.holds_at(cx, index, value)?);
            Ok(false)
        })?;
        Ok(count)
    }

    /// Reverses the order of the items.
    fn reverse(cx: &mut Context, this: Array) {
        this.storage(cx).bytes_mut(cx).reverse();
        Self::byteswap(cx, this);
    }

    /// Reverses the bytes of each item.
    fn byteswap(cx: &mut Context, this: Array) {
        let size = this.element(cx).size;
        cx.spend(this.bytes(cx).len());
        this.storage(cx).bytes_mut(cx).chunks_mut(size).for_each(<[u8]>::reverse);
    }

    /// Gives the address of the items, and their number.
    fn buffer_info(cx: &Context, this: Array) -> (usize, usize) {
        (if this.len(cx) == 0 { 0 } else { this.bytes(cx).as_ptr().addr() }, this.len(cx))
    }

    /// Adds the items whose machine bytes these are.
    fn frombytes(cx: &mut Context, this: Array, buffer: Buffer) -> Result<()> {
        let bytes = buffer.detached(cx);
        if !bytes.len().is_multiple_of(this.element(cx).size) {
            return Err(cx.value_error("bytes length not a multiple of item size"));
        }
        this.push_bytes(cx, &bytes)
    }

    /// Gives the machine bytes of the items.
    fn tobytes<'v>(cx: &Context<'v>, this: Array<'v>) -> Bytes<'v> {
        cx.spend(this.bytes(cx).len());
        Bytes::new(cx, this.bytes(cx))
    }

    /// Adds the items of a list, or none if any does not fit.
    fn fromlist<'v>(cx: &mut Context<'v>, this: Array<'v>, list: Value<'v>) -> Result<()> {
        let (list, added) =
            (List::of(list).ok_or_else(|| cx.type_error("arg must be list"))?, this.like(cx, Vec::new()));
        Self::extend(cx, added, *list).and_then(|()| Self::extend(cx, this, *added))
    }

    /// Gives a list of the items.
    fn tolist<'v>(cx: &mut Context<'v>, this: Array<'v>) -> Result<List<'v>> {
        this.element(cx).list(cx, &this.snapshot(cx))
    }

    /// Adds the characters of a string.
    fn fromunicode<'v>(cx: &mut Context<'v>, this: Array<'v>, text: Str<'v>) -> Result<()> {
        this.check_holds_text(cx, "fromunicode").and_then(|()| Self::extend(cx, this, *text))
    }

    /// Gives a string of the characters.
    fn tounicode<'v>(cx: &mut Context<'v>, this: Array<'v>) -> Result<Str<'v>> {
        this.check_holds_text(cx, "tounicode")?;
        let (characters, mut text) = (Self::tolist(cx, this)?, TextBuf::new());
        characters.items(cx).iter().for_each(|&character| text.push(Str::from_slot(character)));
        Ok(cx.string(text))
    }

    /// Adds `n` items from a binary file.
    fn fromfile<'v>(cx: &mut Context<'v>, this: Array<'v>, f: Value<'v>, n: i64) -> Result<()> {
        let count = usize::try_from(n).map_err(|_| cx.value_error("negative count"))?;
        let wanted = count.checked_mul(this.element(cx).size).ok_or_else(|| cx.out_of_memory())?;
        let bytes = cx.call_method(f, "read", &[wanted.into_value(cx)])?;
        let bytes = Bytes::of(bytes).ok_or_else(|| cx.type_error("read() didn't return bytes"))?;
        Self::frombytes(cx, this, Buffer::Fixed(bytes))?;
        if bytes.bytes().len() == wanted {
            Ok(())
        } else {
            Err(cx.error(&EOF_ERROR, "read() didn't return enough bytes"))
        }
    }

    /// Writes the machine bytes of the items to a binary file.
    fn tofile<'v>(cx: &mut Context<'v>, this: Array<'v>, f: Value<'v>) -> Result<()> {
        cx.call_method(f, "write", &[*Self::tobytes(cx, this)]).map(drop)
    }

    fn __copy__<'v>(cx: &Context<'v>, this: Array<'v>) -> Array<'v> {
        this.like(cx, this.snapshot(cx))
    }

    fn __deepcopy__<'v>(cx: &Context<'v>, this: Array<'v>, _memo: Value<'v>) -> Array<'v> {
        Self::__copy__(cx, this)
    }

    fn __reduce_ex__<'v>(cx: &mut Context<'v>, this: Array<'v>, _protocol: i64) -> Result<Value<'v>> {
        let is_plain = cx.class_of(*this).definition(cx) == Some(&ARRAY);
        let state = if is_plain { Value::NONE } else { pickled_state(cx, *this)? };
        Ok((cx.class_of(*this), (Self::typecode(cx, this), Self::tolist(cx, this)?), state).into_value(cx))
    }
}
