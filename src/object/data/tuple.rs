//! Tuples.

use crate::object::*;

/// The items are the tail.
pub(crate) struct TupleBody {
    len: usize,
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
        let tuple = cx.allocate_with_tail(ShapeId::TUPLE, 0, size_of_val(items), TupleBody { len: items.len() });
        // SAFETY: the tail has room for the items.
        unsafe { tuple.tail::<TupleBody, Raw>().copy_from_nonoverlapping(items.as_ptr().cast(), items.len()) };
        Self(cx.pin(tuple))
    }

    /// A tuple of some items and then some more.
    pub fn joined(cx: &Context<'v>, front: &[Value], back: &[Value]) -> Self {
        let len = front.len() + back.len();
        let tuple = cx.allocate_with_tail(ShapeId::TUPLE, 0, len * size_of::<Raw>(), TupleBody { len });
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
        let tuple = cx.try_allocate(ShapeId::TUPLE, 0, len * size_of::<Raw>(), || TupleBody { len })?;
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
        // SAFETY: the tail holds `len` items, which never change and live as long as the tuple.
        unsafe {
            std::slice::from_raw_parts(self.0.tail::<TupleBody, Value>(), (*self.0.body_pointer::<TupleBody>()).len)
        }
    }
}
