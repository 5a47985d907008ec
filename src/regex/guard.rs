//! Guards: tables that tell from the next byte which ways forward cannot lead to a match.
//!
//! They let most choices be made without touching the stack. No guard admits a byte that continues
//! a character, so a scan for an admitted byte stops only between characters.

use foldhash::HashMap;

use super::program::{Id, Instruction, Regex};
use super::{Anchor, Encoding, Greed, Poll, Stopped};

/// Stands for the end of the subject, after the 256 bytes.
const END: usize = 256;

/// A set of bytes, which may also hold [`END`].
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Bytes([u64; 5]);

impl Bytes {
    const ALL: Self = Self([!0, !0, !0, !0, 1]);

    fn of(members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::default();
        members.into_iter().for_each(|member| set.0[member / 64] |= 1 << (member % 64));
        set
    }

    fn has(self, member: usize) -> bool {
        self.0[member / 64] >> (member % 64) & 1 != 0
    }

    fn or(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    fn and(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    /// The members, unless the end is one.
    pub fn listed(self) -> Option<impl Iterator<Item = u8>> {
        (!self.has(END)).then(|| (0..=u8::MAX).filter(move |&byte| self.has(byte.into())))
    }
}

/// For each next byte, which of two ways are open.
pub(super) struct Guard([u8; END + 1]);

impl Guard {
    pub const FIRST: u8 = 1;
    pub const SECOND: u8 = 2;
    pub const BOTH: u8 = Self::FIRST | Self::SECOND;

    pub fn new(first: Bytes, second: Bytes) -> Self {
        Self(std::array::from_fn(|next| u8::from(first.has(next)) | u8::from(second.has(next)) << 1))
    }

    #[inline(always)]
    pub fn ways(&self, subject: &[u8], at: usize) -> u8 {
        self.0[subject.get(at).map_or(END, |&byte| byte.into())]
    }

    #[inline(always)]
    pub fn admits(&self, byte: u8) -> bool {
        self.0[usize::from(byte)] != 0
    }
}

/// For each instruction, what can come next in the subject if a match is to follow from there.
fn next_bytes(regex: &Regex, classes: &[Bytes], poll: Poll) -> Result<Vec<Bytes>, Stopped> {
    let mut sets = vec![Bytes::default(); regex.instructions.len()];
    // Each round carries what is known across one more backward jump.
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for (index, &instruction) in regex.instructions.iter().enumerate().rev() {
            if index % 256 == 255 {
                poll(0)?;
            }
            let (at, next) = (|target: Id| sets[target as usize], sets.get(index + 1).copied().unwrap_or_default());
            let set = match instruction {
                Instruction::Byte(byte) => Bytes::of([byte.into()]),
                Instruction::Literal { start, .. } => Bytes::of([regex.literals[start as usize].into()]),
                Instruction::One(class) => classes[class as usize],
                Instruction::Run(run) => {
                    let run = &regex.runs[run as usize];
                    classes[run.class as usize].or(if run.min == 0 { next } else { Bytes::default() })
                }
                Instruction::Fork { first, second, .. } => at(first).or(at(second)),
                Instruction::Jump(target) => at(target),
                Instruction::IfMatched { otherwise, .. } => next.or(at(otherwise)),
                Instruction::Enter { resume: Some(resume), .. } => next.and(at(resume)),
                Instruction::Anchor(Anchor::End) => next.and(Bytes::of([END])),
                Instruction::Anchor(Anchor::LineEnd | Anchor::LastLineEnd) => next.and(Bytes::of([END, b'\n'.into()])),
                Instruction::Fail => Bytes::default(),
                // What follows an atomic part must not sway the choices within it.
                Instruction::Commit(_) | Instruction::Accept => Bytes::ALL,
                Instruction::Rewind(_) | Instruction::Back(_) | Instruction::Reference { .. } => Bytes::ALL,
                // The fork after a test of the count has both of the test's targets.
                Instruction::TestCount { .. } | Instruction::BeginCount(_) | Instruction::Count(_) => next,
                Instruction::Mark(_) | Instruction::Close(_) | Instruction::Enter { .. } => next,
                Instruction::Anchor(_) | Instruction::Boundary { .. } => next,
            };
            has_changed |= std::mem::replace(&mut sets[index], set) != set;
        }
    }
    if regex.encoding == Encoding::Text {
        sets.iter_mut().for_each(|set| *set = set.and(Bytes([!0, !0, 0, !0, 1])));
    }
    Ok(sets)
}

/// Gives each fork and run its guard, and returns what can come first in a match.
pub(super) fn install(regex: &mut Regex, poll: Poll) -> Result<Bytes, Stopped> {
    let classes = regex.classes.iter().map(|class| Bytes::of((0..END).filter(|&byte| class.admits(byte as u8))));
    let classes: Vec<_> = classes.collect();
    let sets = next_bytes(regex, &classes, poll)?;
    let mut known = HashMap::default();
    let mut guard_for = |first: Bytes, second: Bytes| {
        poll(size_of_val(&*regex.guards))?;
        Ok(*known.entry((first, second)).or_insert_with(|| {
            regex.guards.push(Guard::new(first, second));
            regex.guards.len() as Id - 1
        }))
    };
    for instruction in &mut regex.instructions {
        if let Instruction::Fork { first, second, guard } = instruction {
            *guard = guard_for(sets[*first as usize], sets[*second as usize])?;
        }
    }
    for run in &mut regex.runs {
        let follow = sets[run.next as usize];
        run.follow = guard_for(follow, Bytes::default())?;
        // If what follows cannot start with a member, only the longest run can lead to a match.
        if run.extra == 0 || follow.and(classes[run.class as usize]) == Bytes::default() {
            run.greed = Greed::Possessive;
        }
    }
    Ok(sets[0])
}
