//! Sequences of bytes.

use super::string::hash_bytes;
use crate::object::*;

/// The bytes are the tail.
pub(crate) struct BytesBody {
    len: usize,
}

impl Body for BytesBody {}

handle! {
    /// An immutable sequence of bytes.
    Bytes(BytesBody) = "bytes"
}

impl<'v> Bytes<'v> {
    /// A copy of these bytes.
    pub fn new(cx: &Context<'v>, bytes: &[u8]) -> Self {
        let object = cx.allocate_with_tail(ShapeId::BYTES, 0, bytes.len(), BytesBody { len: bytes.len() });
        // SAFETY: the tail has room for the bytes.
        unsafe { object.tail::<BytesBody, u8>().copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
        Self(cx.pin(object))
    }

    /// The bytes.
    #[inline(always)]
    pub fn bytes(self) -> &'v [u8] {
        // SAFETY: the tail holds `len` bytes, which never change.
        unsafe { std::slice::from_raw_parts(self.0.tail::<BytesBody, u8>(), (*self.0.body_pointer::<BytesBody>()).len) }
    }

    /// The hash of any bytes, as an immutable sequence of them would have it.
    pub fn hash(bytes: &[u8]) -> i64 {
        hash_bytes(bytes).into()
    }
}

pub(crate) struct ByteArrayBody {
    bytes: Vec<u8>,
    loans: Loans,
}

/// What a language notes about the objects that view a [`ByteArray`]. The core does not act on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Loans {
    /// How many views are certainly in use.
    pub held: u32,
    /// Whether others may be.
    pub has_others: bool,
}

impl Body for ByteArrayBody {
    fn trace(&self, _: Raw, _: &Context, marker: &mut Marker) {
        marker.count(self.bytes.capacity());
    }
}

handle! {
    /// A mutable sequence of bytes.
    ByteArray(ByteArrayBody) = "bytearray"
}

impl<'v> ByteArray<'v> {
    /// An array that takes these bytes over.
    pub fn new(cx: &Context<'v>, bytes: Vec<u8>) -> Self {
        cx.heap.charge(bytes.capacity());
        Self(cx.pin(cx.allocate(ShapeId::BYTE_ARRAY, ByteArrayBody { bytes, loans: Loans::default() })))
    }

    /// The bytes.
    #[inline(always)]
    pub fn bytes<'a>(self, cx: &'a Context) -> &'a [u8] {
        &self.body(cx).bytes
    }

    /// The bytes, to change. Call [`ByteArray::reserve`] before adding any.
    #[inline(always)]
    pub fn bytes_mut<'a>(self, cx: &'a mut Context) -> &'a mut Vec<u8> {
        &mut self.body_mut(cx).bytes
    }

    /// Appends bytes, within the memory limit.
    pub fn extend(self, cx: &mut Context, bytes: &[u8]) -> Result<()> {
        self.reserve(cx, bytes.len())?;
        cx.spend(bytes.len());
        self.bytes_mut(cx).extend_from_slice(bytes);
        Ok(())
    }

    /// What has been noted about its views.
    #[inline]
    pub fn loans(self, cx: &Context) -> Loans {
        self.body(cx).loans
    }

    /// The same, to change.
    pub fn loans_mut<'a>(self, cx: &'a mut Context) -> &'a mut Loans {
        &mut self.body_mut(cx).loans
    }

    /// Makes room for more bytes, within the memory limit.
    pub fn reserve(self, cx: &mut Context, additional: usize) -> Result<()> {
        let (len, old) = (self.bytes(cx).len(), self.body(cx).bytes.capacity());
        if old - len < additional {
            let capacity = len.saturating_add(additional).max(len + len / 2).max(16);
            cx.reserve(capacity, 1)?;
            cx.heap.charge(capacity - old);
            self.bytes_mut(cx).reserve_exact(capacity - len);
        }
        Ok(())
    }
}

/// A sequence of machine numbers.
#[crate::record(classes::PACKED_ARRAY)]
pub struct PackedArray<'v> {
    /// Its items, in the machine's byte order.
    storage: ByteArray<'v>,
    /// Their type, as one of the letters that `struct` formats use.
    code: usize,
}
