//! Strings.
//!
//! A short string holds its bytes. A long one is a prefix of a shared buffer that never moves, and
//! whichever string ends where the buffer does may grow into its spare room. That makes `s += x`
//! linear overall without counting references.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::hash::BuildHasher;

use crate::object::*;
use crate::text::{Text, TextBuf};

/// The longest string that holds its own bytes.
const MAX_INLINE: usize = 236;
/// A buffer's index has the offset of one code point in this many.
const INDEX_STRIDE: usize = 32;

#[repr(C)]
pub(crate) struct StrBody {
    pub len: u32,
    pub count: u32,
    /// Zero until computed.
    pub hash: Cell<u32>,
}

/// The tail of a long string.
#[derive(Clone, Copy)]
#[repr(C)]
struct Shared {
    start: *const u8,
    buffer: Raw,
}

pub(crate) struct BufferBody {
    bytes: Vec<u8>,
    /// Built as far as indexing has needed, and only for text that is not ASCII.
    index: RefCell<Vec<u32>>,
}

impl Body for StrBody {
    #[inline(always)]
    fn trace(&self, object: Raw, _: &Context, marker: &mut Marker) {
        if let Some(shared) = Str(object).shared() {
            marker.mark(shared.buffer);
        }
    }
}

impl Body for BufferBody {
    fn trace(&self, _: Raw, _: &Context, marker: &mut Marker) {
        marker.count(self.bytes.capacity() + self.index.borrow().capacity() * 4);
    }
}

handle! {
    /// An immutable string of code points.
    Str(StrBody) = "str"
}

/// Most strings are a few bytes long, where a call of `memcpy` costs more than the copy.
///
/// # Safety
/// `to` has room for the bytes, elsewhere.
#[inline(always)]
unsafe fn copy_bytes(from: &[u8], to: *mut u8) {
    let len = from.len();
    // SAFETY: each pair of pieces lies within both ranges, and covers them.
    unsafe {
        let ends =
            |size: usize| [0, len - size].map(|at| to.add(at).copy_from_nonoverlapping(from.as_ptr().add(at), size));
        match len {
            0 => {}
            1 => *to = from[0],
            2..4 => _ = ends(2),
            4..8 => _ = ends(4),
            8..=16 => _ = ends(8),
            _ => to.copy_from_nonoverlapping(from.as_ptr(), len),
        }
    }
}

#[inline(always)]
fn is_ascii(bytes: &[u8]) -> bool {
    match (bytes.first_chunk::<4>(), bytes.last_chunk::<4>()) {
        (Some(&first), Some(&last)) if bytes.len() <= 8 => {
            (u32::from_ne_bytes(first) | u32::from_ne_bytes(last)) & 0x8080_8080 == 0
        }
        _ => bytes.is_ascii(),
    }
}

/// Equality that makes no call for short text.
#[inline(always)]
pub(crate) fn same_bytes(left: &[u8], right: &[u8]) -> bool {
    fn ends<const N: usize>(bytes: &[u8]) -> Option<(&[u8; N], &[u8; N])> {
        bytes.first_chunk().zip(bytes.last_chunk())
    }
    left.len() == right.len()
        && match left.len() {
            0 => true,
            len @ 1..4 => left[0] == right[0] && left[len / 2] == right[len / 2] && left[len - 1] == right[len - 1],
            4..8 => ends::<4>(left) == ends::<4>(right),
            8..=16 => ends::<8>(left) == ends::<8>(right),
            _ => left == right,
        }
}

pub(super) fn hash_bytes(bytes: &[u8]) -> u32 {
    (foldhash::fast::FixedState::with_seed(0).hash_one(bytes) as u32).max(1)
}

impl<'v> Str<'v> {
    pub(crate) const MAX_INLINE: usize = MAX_INLINE;

    #[inline(always)]
    pub(crate) fn sizes(self) -> &'v StrBody {
        // SAFETY: the handle proves the kind, and a string never changes.
        unsafe { &*self.0.body_pointer() }
    }

    #[inline(always)]
    fn shared_pointer(self) -> *mut Shared {
        self.0.address::<Object<StrBody>>().wrapping_add(1).cast()
    }

    #[inline(always)]
    fn shared(self) -> Option<Shared> {
        // SAFETY: the flag says what the tail is.
        unsafe { (*self.0.address::<Object<StrBody>>()).header.has(Flag::Buffered).then(|| *self.shared_pointer()) }
    }

    /// The text.
    #[inline(always)]
    pub fn text(self) -> &'v Text {
        let start = self.shared().map_or(self.0.tail::<StrBody, u8>().cast_const(), |shared| shared.start);
        // SAFETY: the string keeps these bytes alive, and they never move or change.
        Text::from_encoded(unsafe { std::slice::from_raw_parts(start, self.sizes().len as usize) })
    }

    /// The number of code points.
    #[inline(always)]
    pub fn count(self) -> usize {
        self.sizes().count as usize
    }

    /// Whether every code point is one byte.
    #[inline(always)]
    pub fn is_ascii(self) -> bool {
        self.sizes().len == self.sizes().count
    }

    /// The hash, which is computed once.
    #[inline]
    pub fn hash(self) -> i64 {
        let hash = &self.sizes().hash;
        if hash.get() == 0 {
            hash.set(hash_bytes(self.text().as_bytes()));
        }
        hash.get().into()
    }

    /// The byte offset of the code point with this index, or the length if there is none. Takes
    /// constant time, amortised.
    #[inline]
    pub fn offset_of(self, index: usize) -> usize {
        if self.is_ascii() { index.min(self.count()) } else { self.search_offset(index) }
    }

    fn search_offset(self, index: usize) -> usize {
        let text = self.text();
        if index >= self.count() {
            return text.len();
        }
        let Some(buffer) = self.shared().and_then(|shared| shared.buffer.body_of::<BufferBody>()) else {
            return text.offset_of(index);
        };
        let mut offsets = buffer.index.borrow_mut();
        while offsets.len() <= index / INDEX_STRIDE {
            let next =
                offsets.last().map_or(0, |&last| last + text.slice(last as usize..).offset_of(INDEX_STRIDE) as u32);
            offsets.push(next);
        }
        let nearest = offsets[index / INDEX_STRIDE] as usize;
        nearest + text.slice(nearest..).offset_of(index % INDEX_STRIDE)
    }

    /// The text between two code point indices, which are clamped.
    pub fn part(self, start: usize, end: usize) -> &'v Text {
        self.text().slice(self.offset_of(start)..self.offset_of(end.max(start)))
    }

    /// The code point with this index.
    pub fn code_point(self, index: usize) -> Option<u32> {
        self.text().slice(self.offset_of(index)..).code_points().next()
    }

    /// This string and then another.
    pub fn concat<'w>(self, cx: &mut Context<'w>, other: Str) -> Result<Str<'w>> {
        let (left, right) = (self.text().as_bytes(), other.text().as_bytes());
        let (len, count) = (left.len() + right.len(), self.count() + other.count());
        if len <= MAX_INLINE {
            return Ok(cx.inline_str([left, right], len, count).pin(cx));
        }
        let mut room = len;
        if let Some(shared) = self.shared() {
            // SAFETY: a long string's `buffer` is one, and the context is borrowed exclusively.
            let bytes = unsafe { &mut (*shared.buffer.body_pointer::<BufferBody>()).bytes };
            if bytes.len() == left.len() {
                if len <= bytes.capacity() {
                    bytes.extend_from_slice(right);
                    return Ok(cx.shared_str(shared, len, count).pin(cx));
                }
                room += len / 2;
            }
        }
        cx.reserve(room, 1)?;
        let mut bytes = Vec::with_capacity(room);
        bytes.extend_from_slice(left);
        bytes.extend_from_slice(right);
        Ok(cx.buffered_str(bytes, count).pin(cx))
    }
}

impl fmt::Display for Str<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text().fmt(f)
    }
}

impl AsRef<Text> for Str<'_> {
    fn as_ref(&self) -> &Text {
        self.text()
    }
}

impl<'v> Context<'v> {
    /// A string with a copy of this text.
    #[inline]
    pub fn str(&self, text: impl AsRef<Text>) -> Str<'v> {
        self.unrooted_str(text.as_ref()).pin(self)
    }

    /// A string that takes this text over.
    pub fn string(&self, text: TextBuf) -> Str<'v> {
        if text.len() <= MAX_INLINE {
            return self.str(text);
        }
        let count = text.count();
        let mut bytes = text.into_bytes();
        bytes.shrink_to_fit();
        self.buffered_str(bytes, count).pin(self)
    }

    /// The string of one code point.
    ///
    /// # Panics
    /// If there is no such code point.
    #[inline]
    pub fn character(&self, point: u32) -> Str<'v> {
        self.strings.ascii(point).unwrap_or_else(|| self.string(TextBuf::from_iter([point])))
    }

    pub(crate) fn unrooted_str(&self, text: &Text) -> Str<'static> {
        match *text.as_bytes() {
            [byte] if let Some(string) = self.strings.ascii(byte.into()) => string,
            _ => self.fresh_str(text),
        }
    }

    pub(super) fn fresh_str(&self, text: &Text) -> Str<'static> {
        let bytes = text.as_bytes();
        let count = if is_ascii(bytes) { bytes.len() } else { text.count() };
        if bytes.len() <= MAX_INLINE {
            self.inline_str([bytes], bytes.len(), count)
        } else {
            self.buffered_str(bytes.to_vec(), count)
        }
    }

    /// A string of some parts, whose total length and count are given. It is not rooted.
    #[inline]
    pub(crate) fn joined_str<'a>(
        &self,
        parts: impl Iterator<Item = &'a [u8]>,
        len: usize,
        count: usize,
    ) -> Str<'static> {
        if len <= MAX_INLINE {
            return self.inline_str(parts, len, count);
        }
        let mut bytes = Vec::with_capacity(len);
        parts.for_each(|part| bytes.extend_from_slice(part));
        self.buffered_str(bytes, count)
    }

    /// The same for a short string.
    #[inline(always)]
    pub(crate) fn inline_str<'a>(
        &self,
        parts: impl IntoIterator<Item = &'a [u8]>,
        len: usize,
        count: usize,
    ) -> Str<'static> {
        const PADDING: usize = size_of::<Object<StrBody>>() - size_of::<Object<()>>() - size_of::<StrBody>();
        let body = StrBody { len: len as u32, count: count as u32, hash: Cell::new(0) };
        let string = self.allocate_with_tail(ShapeId::STR, 0, len.saturating_sub(PADDING), body);
        let mut next = string.tail::<StrBody, u8>();
        for part in parts {
            // SAFETY: the tail, which starts in the padding, has room for every part.
            unsafe { copy_bytes(part, next) };
            next = next.wrapping_add(part.len());
        }
        Str(string)
    }

    fn buffered_str(&self, bytes: Vec<u8>, count: usize) -> Str<'static> {
        let (start, len) = (bytes.as_ptr(), bytes.len());
        self.heap.charge(bytes.capacity());
        let buffer = self.allocate(ShapeId::OBJECT, BufferBody { bytes, index: RefCell::default() });
        self.shared_str(Shared { start, buffer }, len, count)
    }

    fn shared_str(&self, shared: Shared, len: usize, count: usize) -> Str<'static> {
        let len = len.try_into().expect("`reserve` bounds the length of a string");
        let body = StrBody { len, count: count as u32, hash: Cell::new(0) };
        let string = Str(self.allocate_with_tail(ShapeId::STR, 0, size_of::<Shared>(), body));
        // SAFETY: the tail has room for it.
        unsafe { string.shared_pointer().write(shared) };
        string.header().inspect(|header| header.set(Flag::Buffered, true));
        string
    }
}
