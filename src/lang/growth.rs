//! Growing a buffer of bytes within the limits, for the front ends that build strings.

use heddle::{Context, Result};

/// Room that is kept beyond each request, so that punctuation can follow without a check of its own.
const SLACK: usize = 32;

/// Lets a buffer take more bytes.
#[inline]
pub(crate) fn make_room(cx: &mut Context, out: &mut Vec<u8>, additional: usize) -> Result<()> {
    let additional = additional.saturating_add(SLACK);
    if out.capacity() - out.len() < additional { grow(cx, out, additional) } else { Ok(()) }
}

fn grow(cx: &mut Context, out: &mut Vec<u8>, additional: usize) -> Result<()> {
    let capacity = out.len().saturating_add(additional.max(out.len() / 2).max(3 * SLACK));
    prepare(cx, capacity)?;
    out.reserve_exact(capacity - out.len());
    Ok(())
}

/// Appends bytes to a buffer.
#[cfg(feature = "python")]
#[inline]
pub(crate) fn append(cx: &mut Context, out: &mut Vec<u8>, bytes: &[u8]) -> Result<()> {
    make_room(cx, out, bytes.len())?;
    out.extend_from_slice(bytes);
    Ok(())
}

/// Accounts for the time and the memory that writing this many bytes takes.
#[inline]
pub(crate) fn prepare(cx: &mut Context, len: usize) -> Result<()> {
    cx.spend(len);
    cx.reserve(len, 1)
}
