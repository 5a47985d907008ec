//! What the front ends' JSON readers and writers know about strings.

/// Each letter that can follow a backslash, and what the two stand for.
pub(crate) const ESCAPES: [(u8, u8); 8] =
    [(b'"', b'"'), (b'\\', b'\\'), (b'n', b'\n'), (b't', b'\t'), (b'r', b'\r'), (b'b', 8), (b'f', 12), (b'/', b'/')];

/// How many bytes come before a quote, a backslash, a control, or if `ascii_only` any from 0x7f up.
#[inline]
pub(crate) fn plain_len(bytes: &[u8], ascii_only: bool) -> usize {
    const ONES: u64 = u64::MAX / 0xff;
    let below = |word: u64, limit: u64| word.wrapping_sub(ONES * limit) & !word;
    let (words, tail) = bytes.as_chunks::<8>();
    for (index, &word) in words.iter().enumerate() {
        // A carry can mark a byte wrongly only after one that is marked rightly.
        let word = u64::from_le_bytes(word);
        let high = if ascii_only { word | word.wrapping_add(ONES) } else { 0 };
        let marks = below(word, 0x20) | below(word ^ (ONES * 0x22), 1) | below(word ^ (ONES * 0x5c), 1) | high;
        if marks & (ONES << 7) != 0 {
            return 8 * index + (marks & (ONES << 7)).trailing_zeros() as usize / 8;
        }
    }
    let is_plain = |&&byte: &&u8| !matches!(byte, ..0x20 | b'"' | b'\\') && (byte < 0x7f || !ascii_only);
    8 * words.len() + tail.iter().take_while(is_plain).count()
}
