//! Tuples.

use crate::object::*;

/// The items are the tail. The header's capacity is their number, unless it is [`LONG`].
pub(crate) struct TupleBody {
    /// The hash, or [`UNHASHED`]. A long tuple has its length here.
    word: std::cell::Cell<i64>,
}

const LONG: u16 = u16::MAX;
const UNHASHED: i64 = -1;

/// The capacity and the body of a new tuple.
#[inline(always)]
fn parts(len: usize) -> (u16, TupleBody) {
    let (capacity, word) = if len < LONG.into() { (len as u16, UNHASHED) } else { (LONG, len as i64) };
    (capacity, TupleBody { word: word.into() })
}

impl Body for TupleBody {
    #[inline(always)]
    fn trace(&self, object: Raw, _: &Context, marker: &mut Marker) {
        marker.mark_all(Tuple(object).items());
    }
}

handle! {
    /// An immutable sequence.
    Tuple(TupleBody) = "tuple"
}

impl<'v> Tuple<'v> {
    /// A tuple of these items.
    #[inline]
    pub fn new(cx: &Context<'v>, items: &[Value]) -> Self {
        let (capacity, body) = parts(items.len());
        let tuple = cx.allocate_with_tail(ShapeId::TUPLE, capacity, size_of_val(items), body);
        // SAFETY: the tail has room for the items.
        unsafe { tuple.tail::<TupleBody, Raw>().copy_from_nonoverlapping(items.as_ptr().cast(), items.len()) };
        Self(cx.pin(tuple))
    }

    /// A tuple of some items and then some more.
    pub fn joined(cx: &Context<'v>, front: &[Value], back: &[Value]) -> Self {
        let len = front.len() + back.len();
        let (capacity, body) = parts(len);
        let tuple = cx.allocate_with_tail(ShapeId::TUPLE, capacity, len * size_of::<Raw>(), body);
        let tail = tuple.tail::<TupleBody, Raw>();
        // SAFETY: the tail has room for both parts.
        unsafe {
            tail.copy_from_nonoverlapping(front.as_ptr().cast(), front.len());
            tail.add(front.len()).copy_from_nonoverlapping(back.as_ptr().cast(), back.len());
        }
        Self(cx.pin(tuple))
    }

    /// [`Tuple::new`] for fast paths. The result is not rooted.
    #[inline(always)]
    pub(crate) fn try_new(cx: &Context, len: usize, item: impl Fn(usize) -> Raw) -> Option<Raw> {
        // A tuple that fits a cell is not long.
        let tuple = cx.try_allocate(ShapeId::TUPLE, len as u16, len * size_of::<Raw>(), || parts(0).1)?;
        for index in 0..len {
            // SAFETY: the tail has room for `len` items. The write is volatile so that the loop
            // does not become a call.
            unsafe { tuple.tail::<TupleBody, Raw>().add(index).write_volatile(item(index)) };
        }
        Some(tuple)
    }

    /// The items.
    #[inline(always)]
    pub fn items(self) -> &'v [Value<'v>] {
        let len = match self.parts() {
            (LONG, word) => {
                std::hint::cold_path();
                word.get() as usize
            }
            (len, _) => len.into(),
        };
        // SAFETY: the tail holds `len` items, which never change and live as long as the tuple.
        unsafe { std::slice::from_raw_parts(self.0.tail::<TupleBody, Value>(), len) }
    }

    #[inline(always)]
    fn parts(self) -> (u16, &'v std::cell::Cell<i64>) {
        // SAFETY: the handle proves the kind.
        let object = unsafe { &*self.0.address::<Object<TupleBody>>() };
        (object.header.capacity, &object.body.word)
    }

    /// The hash that it has been given.
    #[inline(always)]
    pub(crate) fn known_hash(self) -> Option<i64> {
        let (capacity, word) = self.parts();
        Some(word.get()).filter(|&hash| hash != UNHASHED && capacity != LONG)
    }

    /// Keeps its hash, unless it is long. Returns whether it has.
    #[inline(always)]
    pub(crate) fn keep_hash(self, hash: i64) -> bool {
        let (capacity, word) = self.parts();
        if capacity != LONG {
            word.set(hash);
        }
        capacity != LONG
    }
}
