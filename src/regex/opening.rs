//! A filter on the first few bytes of a match, for expressions that have no literal prefix.

use super::Encoding;
use super::program::{Id, Instruction, Regex};

const MAX_LEN: usize = u8::BITS as usize;
/// Fewer bytes than this rule out too little to pay for the filter.
const MIN_LEN: usize = 3;
/// The analysis stops at a byte that has more ways to be matched than this.
const MAX_WAYS: usize = 128;
/// How far the filter runs before it looks for a quicker way ahead.
const STRETCH: usize = 32;

/// An instruction, and how many bytes it has taken.
type Way = (Id, usize);

/// Which bytes can stand at each of the first offsets of a match.
pub(super) struct Opening {
    /// For each byte, a bit for each offset that it can stand at.
    offsets: [u8; 256],
    len: usize,
}

/// Adds the ways that go on from these without taking a byte. It fails where a match could end, or is hard to follow.
fn close(regex: &Regex, ways: &mut Vec<Way>) -> Option<()> {
    let mut index = 0;
    while let Some(&(at, taken)) = ways.get(index) {
        let onward = match regex.instructions[at as usize] {
            Instruction::Fork { first, second, .. } => [Some(first), Some(second)],
            Instruction::Jump(target) => [Some(target), None],
            Instruction::Mark(_) | Instruction::Close(_) | Instruction::Anchor(_) | Instruction::Boundary { .. } => {
                [Some(at + 1), None]
            }
            Instruction::Run(run) => [(taken >= regex.runs[run as usize].min).then_some(at + 1), None],
            Instruction::Byte(_) | Instruction::Literal { .. } | Instruction::One(_) => [None; 2],
            _ => return None,
        };
        for target in onward.into_iter().flatten() {
            if !ways.contains(&(target, 0)) {
                ways.push((target, 0));
            }
        }
        index = Some(index + 1).filter(|_| ways.len() <= MAX_WAYS)?;
    }
    Some(())
}

impl Opening {
    pub fn new(regex: &Regex) -> Option<Self> {
        let (mut opening, mut ways) = (Self { offsets: [0; 256], len: 0 }, vec![(0, 0)]);
        let mut is_aligned = true;
        while is_aligned && opening.len < MAX_LEN && close(regex, &mut ways).is_some() {
            let (offsets, bit) = (&mut opening.offsets, 1 << opening.len);
            ways.retain_mut(|way| {
                let ((at, taken), mut class) = (*way, None);
                *way = (at + 1, 0);
                match regex.instructions[at as usize] {
                    Instruction::Byte(byte) => offsets[usize::from(byte)] |= bit,
                    Instruction::Literal { start, end } => {
                        offsets[usize::from(regex.literals[start as usize + taken])] |= bit;
                        if taken + 1 < (end - start) as usize {
                            *way = (at, taken + 1);
                        }
                    }
                    Instruction::One(one) => class = Some(one),
                    Instruction::Run(run) => (class, *way) = (Some(regex.runs[run as usize].class), (at, taken + 1)),
                    _ => return false,
                }
                for byte in
                    (0..=u8::MAX).filter(|&byte| class.is_some_and(|id| regex.classes[id as usize].admits(byte)))
                {
                    offsets[usize::from(byte)] |= bit;
                    // After a character of unknown width, no offset is known.
                    is_aligned &= byte.is_ascii() || regex.encoding == Encoding::Bytes;
                }
                true
            });
            opening.len += 1;
        }
        (opening.len >= MIN_LEN).then_some(opening)
    }

    /// The first offset from `from` on that passes. `skip` finds the next byte that a match can start with.
    #[inline(always)]
    pub fn find(&self, subject: &[u8], mut from: usize, skip: impl Fn(usize) -> Option<usize>) -> Option<usize> {
        // Bit `n` is set if the last `n + 1` bytes could open a match.
        let (mut alive, complete) = (0_u32, 1 << (self.len - 1));
        while from < subject.len() {
            if alive == 0 {
                from = skip(from)?;
            }
            for &byte in subject[from..].iter().take(STRETCH) {
                (alive, from) = ((alive << 1 | 1) & u32::from(self.offsets[usize::from(byte)]), from + 1);
                if alive & complete != 0 {
                    return Some(from - self.len);
                }
            }
        }
        None
    }
}
