//! Sets of characters, in the form that the matcher tests.
//!
//! Where `WIDE` is false each byte is a character: the subject is bytes, or text that is all ASCII.

use super::{Encoding, Set, UNBOUNDED};
use crate::text::Text;

/// The fastest way to find the end of a run of members.
#[derive(Clone, Copy)]
enum Scan {
    Everything,
    /// Only this byte is not a member.
    Until(u8),
    Table,
}

pub(super) struct Class {
    /// For each byte, whether a member can hold it.
    table: [bool; 256],
    /// The set, if it has to be asked about characters beyond ASCII. Otherwise the table is exact.
    beyond: Option<Set>,
    scan: Scan,
}

/// The character at an offset, and the offset after it.
#[inline]
pub(super) fn next_char<const WIDE: bool>(subject: &[u8], at: usize) -> Option<(u32, usize)> {
    let byte = *subject.get(at)?;
    if !WIDE || byte.is_ascii() {
        return Some((byte.into(), at + 1));
    }
    let mut points = Text::from_encoded(&subject[at..]).code_points();
    Some((points.next()?, subject.len() - points.rest().len()))
}

/// The offset of the character that lies `count` before an offset.
#[inline]
pub(super) fn step_back<const WIDE: bool>(subject: &[u8], at: usize, count: usize) -> Option<usize> {
    if !WIDE || count == 0 {
        return at.checked_sub(count);
    }
    (0..at).rev().filter(|&offset| subject[offset] & 0xc0 != 0x80).nth(count - 1)
}

impl Class {
    pub fn new(set: &Set, encoding: Encoding) -> Self {
        let is_text = encoding == Encoding::Text;
        let is_mixed = !set.properties.is_empty() || set.ranges.last().is_some_and(|range| range.1 >= 0x80);
        let beyond = (is_text && is_mixed).then(|| set.clone());
        let mut table = [beyond.is_some() || set.negated; 256];
        let exact = &mut table[..if is_text { 0x80 } else { 0x100 }];
        exact.iter_mut().zip(0..).for_each(|(is_member, point)| *is_member = set.contains(point));
        let mut outsiders = (0..=u8::MAX).filter(|&byte| !table[usize::from(byte)]);
        let scan = match (outsiders.next(), outsiders.next()) {
            (None, _) => Scan::Everything,
            (Some(only), None) => Scan::Until(only),
            _ => Scan::Table,
        };
        Self { table, beyond, scan }
    }

    /// Whether a member can start with a byte.
    pub fn admits(&self, byte: u8) -> bool {
        self.table[usize::from(byte)]
    }

    pub fn heap_bytes(&self) -> usize {
        size_of::<Self>() + self.beyond.as_ref().map_or(0, |set| size_of_val(&*set.ranges))
    }

    /// The offset after the character at `at`, if that is a member.
    #[inline(always)]
    pub fn step<const WIDE: bool>(&self, subject: &[u8], at: usize) -> Option<usize> {
        match *subject.get(at)? {
            byte if !self.admits(byte) => None,
            byte if !WIDE || byte.is_ascii() => Some(at + 1),
            _ => self.step_beyond_ascii(subject, at),
        }
    }

    #[inline(never)]
    fn step_beyond_ascii(&self, subject: &[u8], at: usize) -> Option<usize> {
        let (point, next) = next_char::<true>(subject, at)?;
        self.beyond.as_ref().is_none_or(|set| set.contains(point)).then_some(next)
    }

    /// The offset after as many members as follow `at`, up to `most`.
    #[inline(always)]
    pub fn span<const WIDE: bool>(&self, subject: &[u8], mut at: usize, most: usize) -> usize {
        if WIDE && (most != UNBOUNDED || self.beyond.is_some()) {
            for _ in 0..most {
                let Some(next) = self.step::<true>(subject, at) else { break };
                at = next;
            }
            return at;
        }
        let rest = &subject[at..];
        let rest = &rest[..rest.len().min(most)];
        let end = match self.scan {
            Scan::Table => rest.iter().position(|&byte| !self.admits(byte)),
            Scan::Until(outsider) => memchr::memchr(outsider, rest),
            Scan::Everything => None,
        };
        at + end.unwrap_or(rest.len())
    }
}
