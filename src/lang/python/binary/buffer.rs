//! The buffer protocol.
//!
//! The bytes of every buffer lie in a [`Bytes`] or a [`ByteArray`]. A view checks its bounds at each
//! use, so safety does not rest on an array's refusing to change length while it is viewed.

use std::borrow::Cow;

use heddle::*;

use super::array::Array;
use super::view::{self, View};

/// An argument that is any bytes-like object.
#[derive(Clone, Copy)]
pub(crate) enum Buffer<'v> {
    Fixed(Bytes<'v>),
    Mutable(ByteArray<'v>),
    Viewed(View<'v>),
}

impl<'v> Buffer<'v> {
    /// The buffer, if the value has one.
    #[inline]
    pub fn of(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        Bytes::exact(value).map_or_else(|| Self::search(cx, value), |bytes| Ok(Some(Self::Fixed(bytes))))
    }

    fn search(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        if let Some(view) = View::of(cx, value) {
            return view.layout(cx).map(|_| Some(Self::Viewed(view)));
        } else if ByteArray::exact(value).is_none()
            && let Some(view) = view::ask_guest(cx, value)?
        {
            return Ok(Some(Self::Viewed(view)));
        }
        Ok(Self::stored_in(cx, value))
    }

    /// Where a built-in object keeps its own bytes.
    pub(super) fn stored_in(cx: &Context<'v>, value: Value<'v>) -> Option<Self> {
        let mutable = || ByteArray::of(value).or_else(|| Some(Array::of(cx, value)?.storage(cx)));
        Bytes::of(value).map(Self::Fixed).or_else(|| mutable().map(Self::Mutable))
    }

    /// The buffer of a value that has to have one.
    pub fn required(cx: &mut Context<'v>, value: Value<'v>) -> Result<Self> {
        Self::of(cx, value)?
            .ok_or_else(|| cx.type_error(format!("a bytes-like object is required, not '{}'", cx.type_name(value))))
    }

    /// The bytes.
    #[inline]
    pub fn bytes<'a>(self, cx: &'a Context) -> Cow<'a, [u8]>
    where
        'v: 'a,
    {
        match self {
            Self::Fixed(bytes) => Cow::Borrowed(bytes.bytes()),
            Self::Mutable(array) => Cow::Borrowed(array.bytes(cx)),
            Self::Viewed(view) => view.bytes(cx),
        }
    }

    /// The bytes, copied if guest code could change them, so that the context is free.
    #[inline]
    pub fn detached(self, cx: &Context) -> Cow<'v, [u8]> {
        let bytes: Cow<[u8]> =
            if let Self::Fixed(bytes) = self { bytes.bytes().into() } else { self.bytes(cx).into_owned().into() };
        cx.spend(bytes.len());
        bytes
    }

    /// The bytes, to change. Raises `TypeError` if they are read-only.
    pub fn bytes_mut<'a>(self, cx: &'a mut Context) -> Result<&'a mut [u8]> {
        match self {
            Self::Fixed(_) => Err(cx.type_error("cannot modify read-only memory")),
            Self::Mutable(array) => Ok(array.bytes_mut(cx)),
            Self::Viewed(view) => view.bytes_mut(cx),
        }
    }
}

impl<'v> FromValue<'v> for Buffer<'v> {
    fn expected() -> &'static str {
        "a bytes-like object"
    }

    #[inline]
    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        Self::required(cx, value).map(Some)
    }
}

/// An argument whose bytes can be changed in place.
#[derive(Clone, Copy)]
pub(crate) struct Writable<'v>(pub Buffer<'v>);

impl Writable<'_> {
    pub fn len(self, cx: &Context) -> usize {
        self.0.bytes(cx).len()
    }

    /// Copies in as many of the bytes as fit, and returns how many.
    pub fn fill(self, cx: &mut Context, bytes: &[u8]) -> Result<usize> {
        let room = self.0.bytes_mut(cx)?;
        let count = room.len().min(bytes.len());
        room[..count].copy_from_slice(&bytes[..count]);
        Ok(count)
    }
}

impl<'v> FromValue<'v> for Writable<'v> {
    fn expected() -> &'static str {
        "read-write bytes-like object"
    }

    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        let Some(buffer) = Buffer::of(cx, value)? else { return Ok(None) };
        let outcome = buffer.bytes_mut(cx).map(drop);
        Ok(cx.tolerate(outcome, &classes::EXCEPTION)?.map(|()| Self(buffer)))
    }
}

/// Whether a view that is certainly alive stops an array from changing length.
///
/// With no reference counts, a view that was dropped looks like one that was kept, and a false alarm
/// would break a correct program. So only views in a `with` block or in the caller's variables count.
#[inline]
pub(super) fn is_pinned(cx: &mut Context, array: ByteArray) -> bool {
    let Loans { held, has_others } = array.loans(cx);
    if held > 0 || !has_others {
        return held > 0;
    }
    let is_named = cx.scope(|cx| caller_names_view(cx, array));
    array.loans_mut(cx).has_others = is_named;
    is_named
}

#[cold]
fn caller_names_view(cx: &Context, array: ByteArray) -> bool {
    let Some(caller) = cx.caller(0) else { return false };
    let globals = caller.function.code(cx).globals().entries(cx).map(|(_, value)| value);
    let mut values = globals.chain(cx.caller_variables(0).into_iter().map(|(_, value)| value));
    values.any(|value| View::of(cx, value).is_some_and(|view| view.storage(cx).is(*array)))
}

/// Raises `BufferError` if a view stops an array from changing length.
#[inline]
pub(crate) fn check_resizable(cx: &mut Context, array: ByteArray) -> Result<()> {
    if is_pinned(cx, array) {
        return Err(cx.error(&classes::BUFFER_ERROR, "Existing exports of data: object cannot be re-sized"));
    }
    Ok(())
}

/// The position that an index, which may count from the end, picks among `len` items.
#[inline]
pub(super) fn position(index: i64, len: usize) -> Option<usize> {
    usize::try_from(if index < 0 { index + len as i64 } else { index }).ok().filter(|&position| position < len)
}

/// The position before which `insert` puts an item.
pub(super) fn insertion_point(index: i64, len: usize) -> usize {
    if index < 0 { (index + len as i64).max(0) as usize } else { (index as usize).min(len) }
}

/// Replaces a range of an array's bytes, or what is left of that range, with others.
pub(super) fn splice(cx: &mut Context, array: ByteArray, range: std::ops::Range<usize>, bytes: &[u8]) -> Result<()> {
    array.reserve(cx, bytes.len().saturating_sub(range.len()))?;
    let len = array.bytes(cx).len();
    let range = range.start.min(len)..range.end.min(len);
    cx.spend(bytes.len() + if range.len() == bytes.len() { 0 } else { len - range.end });
    let contents = array.bytes_mut(cx);
    if range.len() == bytes.len() {
        contents[range].copy_from_slice(bytes);
    } else {
        contents.splice(range, bytes.iter().copied());
    }
    Ok(())
}

/// Repeats an array's bytes in place.
pub(super) fn repeat_in_place(cx: &mut Context, array: ByteArray, count: i64) -> Result<()> {
    let total = array.bytes(cx).len().saturating_mul(count.max(0) as usize);
    array.reserve(cx, total.saturating_sub(array.bytes(cx).len()))?;
    cx.spend(total);
    let contents = array.bytes_mut(cx);
    contents.truncate(total);
    while (1..total).contains(&contents.len()) {
        contents.extend_from_within(..contents.len().min(total - contents.len()));
    }
    Ok(())
}

/// What `__reduce_ex__` gives as an object's state.
pub(super) fn pickled_state<'v>(cx: &mut Context<'v>, object: Value) -> Result<Value<'v>> {
    cx.call_method(object, "__getstate__", &[])
}

/// The first index between two bounds, which may count from the end, that passes a test.
pub(super) fn find_index(
    cx: &mut Context,
    len: usize,
    [start, stop]: [Option<Clamped>; 2],
    mut test: impl FnMut(&mut Context, usize) -> Result<bool>,
) -> Result<Option<usize>> {
    let place = |bound: Option<Clamped>, default| bound.map_or(default, |bound| insertion_point(bound.0, len));
    for index in place(start, 0)..place(stop, len) {
        cx.poll()?;
        if cx.scope(|cx| test(cx, index))? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}
