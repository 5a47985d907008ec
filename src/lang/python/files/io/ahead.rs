//! Bytes that a stream has fetched and not yet handed on.

use heddle::*;

/// Guest code that a stream calls may read from the same stream, so no offset into this outlives such a call unchecked.
#[derive(Default)]
pub(super) struct Ahead {
    bytes: Vec<u8>,
    start: usize,
}

impl Opaque for Ahead {
    fn heap_bytes(&self) -> usize {
        self.bytes.capacity()
    }
}

impl Ahead {
    #[inline]
    pub fn rest(&self) -> &[u8] {
        &self.bytes[self.start..]
    }

    /// Passes over at most `count` bytes.
    #[inline]
    pub fn skip(&mut self, count: usize) {
        self.start += count.min(self.rest().len());
        if self.start == self.bytes.len() {
            *self = Self::default();
        }
    }

    /// Hands on at most `count` bytes.
    pub fn take(&mut self, count: usize) -> Vec<u8> {
        if self.start == 0 && count >= self.bytes.len() {
            return std::mem::take(&mut self.bytes);
        }
        let taken = self.rest()[..count.min(self.rest().len())].to_vec();
        self.skip(count);
        taken
    }

    /// Adds a chunk, and says whether there was anything in it.
    pub fn append(this: Data<Self>, cx: &mut Context, chunk: Vec<u8>) -> Result<bool> {
        cx.poll()?;
        let (held, added) = (this.get(cx), chunk.len());
        if !held.bytes.is_empty() && held.bytes.len() + added > held.bytes.capacity() {
            cx.reserve(held.rest().len() + added, 2)?;
        }
        cx.charge(added);
        let ahead = this.get_mut(cx);
        if ahead.bytes.is_empty() {
            ahead.bytes = chunk;
        } else {
            ahead.bytes.drain(..std::mem::take(&mut ahead.start));
            ahead.bytes.extend_from_slice(&chunk);
        }
        Ok(added > 0)
    }
}
