//! The backtracking matcher.
//!
//! Invariant: each change to a register leaves an entry on the stack that undoes it. So an attempt
//! that fails leaves the stack empty and every register unset, ready for the next.

use std::ops::Range;
use std::sync::Arc;

use super::class::{next_char, step_back};
use super::guard::Guard;
use super::program::{Id, Instruction, NO_MAX, Regex};
use super::{Anchor, Anchoring, Folding, Greed, Poll, Search, Stopped};

/// About how many instructions are run, or bytes scanned, between two polls.
pub const POLL_PERIOD: usize = 1 << 14;
/// How many entries of the stack a matcher keeps room for when it is put away.
const KEPT_ENTRIES: usize = 128;
const UNSET: usize = usize::MAX;

/// Something to do on failure.
#[derive(Clone, Copy)]
enum Entry {
    /// Go on from another instruction.
    Retry { next: Id, at: usize },
    /// End a greedy run before `at`, and not before `floor`.
    Shrink { run: Id, floor: usize, at: usize },
    /// Take more of a lazy run that ended at `at`, and may take `extra` more.
    Grow { run: Id, extra: usize, at: usize },
    /// Give a register its old value.
    Restore { register: Id, old: usize },
    /// Undo the end of a group.
    Reopen { group: Id, old_end: usize, old_last: usize },
}

/// An expression, with the memory to run it. Searching allocates only when the stack has to grow.
pub struct Matcher {
    pub(super) regex: Arc<Regex>,
    pub(super) state: State,
}

pub(super) struct State {
    registers: Vec<usize>,
    stack: Vec<Entry>,
    /// A poll is due when this goes below zero.
    credit: isize,
}

impl Matcher {
    /// A matcher for an expression.
    pub fn new(regex: Arc<Regex>) -> Self {
        let state = State { registers: vec![UNSET; regex.registers], stack: Vec::new(), credit: POLL_PERIOD as isize };
        Self { regex, state }
    }

    /// The expression.
    pub fn regex(&self) -> &Regex {
        &self.regex
    }

    /// The offsets that a group of the last match spans, if it took part. Group 0 is the whole match.
    #[inline]
    pub fn span(&self, group: usize) -> Option<Range<usize>> {
        self.state.span(group)
    }

    /// The group of the last match that closed last.
    pub fn last_group(&self) -> Option<usize> {
        Some(self.state.registers[self.regex.last_group_register()]).filter(|&group| group != UNSET)
    }

    /// Frees what a long search took.
    #[inline]
    pub fn release(&mut self) {
        self.state.stack.clear();
        self.state.stack.shrink_to(KEPT_ENTRIES);
    }
}

#[inline(always)]
fn is_at(anchor: Anchor, subject: &[u8], at: usize) -> bool {
    match anchor {
        Anchor::Start => at == 0,
        Anchor::LineStart => at == 0 || subject[at - 1] == b'\n',
        Anchor::End => at == subject.len(),
        Anchor::LastLineEnd => matches!(subject[at..], [] | [b'\n']),
        Anchor::LineEnd => matches!(subject[at..], [] | [b'\n', ..]),
    }
}

/// The offset after a repetition of `earlier`, if there is one at `at`.
fn repetition<const WIDE: bool>(subject: &[u8], mut at: usize, earlier: &[u8], folding: Folding) -> Option<usize> {
    if folding == Folding::Exact {
        return subject[at..].starts_with(earlier).then_some(at + earlier.len());
    }
    let mut done = 0;
    while let Some((wanted, next)) = next_char::<WIDE>(earlier, done) {
        let found = next_char::<WIDE>(subject, at).filter(|found| folding.fold(found.0) == folding.fold(wanted))?;
        (done, at) = (next, found.1);
    }
    Some(at)
}

impl State {
    #[inline]
    pub fn reset(&mut self) {
        self.registers.fill(UNSET);
        self.stack.clear();
    }

    #[inline(always)]
    pub fn spend(&mut self, work: usize) {
        self.credit -= work as isize;
    }

    #[inline]
    fn span(&self, group: usize) -> Option<Range<usize>> {
        let (start, end) = (self.registers[2 * group], self.registers[2 * group + 1]);
        (start <= end && end != UNSET).then_some(start..end)
    }

    #[inline(always)]
    fn get(&self, register: Id) -> usize {
        self.registers[register as usize]
    }

    #[inline(always)]
    fn set(&mut self, register: Id, value: usize) {
        let old = std::mem::replace(&mut self.registers[register as usize], value);
        self.stack.push(Entry::Restore { register, old });
    }

    /// Polls, and makes room for all that can be pushed before the next poll.
    #[cold]
    fn poll(&mut self, poll: Poll) -> Result<(), Stopped> {
        self.credit = POLL_PERIOD as isize;
        let (len, pushes) = (self.stack.len(), 2 * POLL_PERIOD);
        if len < pushes || self.stack.capacity() - len >= pushes {
            return poll(0);
        }
        poll(2 * len * size_of::<Entry>())?;
        self.stack.reserve_exact(len);
        Ok(())
    }

    /// Tries for a match that starts at one offset.
    #[inline(always)]
    pub fn attempt<const WIDE: bool>(
        &mut self,
        regex: &Regex,
        search: &Search,
        start: usize,
        poll: Poll,
    ) -> Result<bool, Stopped> {
        let (instructions, subject) = (&*regex.instructions, search.subject);
        let (mut next, mut at): (Id, usize) = (0, start);
        loop {
            self.spend(1);
            if self.credit < 0 {
                self.poll(poll)?;
            }
            let instruction = &instructions[next as usize];
            next += 1;
            let reached = match *instruction {
                Instruction::Byte(byte) => (subject.get(at) == Some(&byte)).then_some(at + 1),
                Instruction::Literal { start, end } => {
                    let literal = &regex.literals[start as usize..end as usize];
                    let same = literal.iter().zip(&subject[at..]).take_while(|(wanted, found)| wanted == found).count();
                    self.spend(same);
                    (same == literal.len()).then_some(at + same)
                }
                Instruction::One(class) => regex.classes[class as usize].step::<WIDE>(subject, at),
                Instruction::Run(run) => self.run::<WIDE>(regex, run, subject, at),
                Instruction::Fork { first, second, guard } => {
                    let ways = regex.guards[guard as usize].ways(subject, at);
                    if ways == Guard::BOTH {
                        self.stack.push(Entry::Retry { next: second, at });
                    }
                    next = if ways == Guard::SECOND { second } else { first };
                    (ways != 0).then_some(at)
                }
                Instruction::Jump(target) => {
                    next = target;
                    continue;
                }
                Instruction::Mark(register) => {
                    self.set(register, at);
                    continue;
                }
                Instruction::Close(group) => {
                    let old_end = std::mem::replace(&mut self.registers[2 * group as usize + 1], at);
                    let old_last = std::mem::replace(&mut self.registers[regex.last_group_register()], group as usize);
                    self.stack.push(Entry::Reopen { group, old_end, old_last });
                    continue;
                }
                Instruction::BeginCount(register) => {
                    self.set(register, 0);
                    self.set(register + 1, UNSET);
                    continue;
                }
                Instruction::TestCount { register, min, max, required, exit } => {
                    if self.get(register) < min as usize {
                        next = required;
                    } else if (max != NO_MAX && self.get(register) >= max as usize) || self.get(register + 1) == at {
                        next = exit;
                    }
                    continue;
                }
                Instruction::Count(register) => {
                    self.set(register, self.get(register) + 1);
                    continue;
                }
                Instruction::Enter { register, .. } => {
                    self.set(register + 1, at);
                    self.set(register, self.stack.len() + 1);
                    continue;
                }
                Instruction::Commit(register) => {
                    self.commit(self.get(register));
                    continue;
                }
                Instruction::Rewind(register) => Some(self.get(register + 1)),
                Instruction::Back(count) => {
                    self.spend(count.min(at));
                    step_back::<WIDE>(subject, at, count)
                }
                Instruction::Anchor(anchor) => is_at(anchor, subject, at).then_some(at),
                Instruction::Boundary { word, negated } => {
                    let is_word = |at| regex.classes[word as usize].step::<WIDE>(subject, at).is_some();
                    let is_boundary = step_back::<WIDE>(subject, at, 1).is_some_and(is_word) != is_word(at);
                    (is_boundary != negated).then_some(at)
                }
                Instruction::Reference { group, folding } => self.span(group as usize).and_then(|span| {
                    self.spend(span.len());
                    repetition::<WIDE>(subject, at, &subject[span], folding)
                }),
                Instruction::IfMatched { group, otherwise } => {
                    if self.span(group as usize).is_none() {
                        next = otherwise;
                    }
                    continue;
                }
                Instruction::Fail => None,
                Instruction::Accept if search.must_advance && at == search.from => None,
                Instruction::Accept if search.anchoring == Anchoring::Both && at != subject.len() => None,
                Instruction::Accept => {
                    self.registers[..2].copy_from_slice(&[start, at]);
                    return Ok(true);
                }
            };
            (next, at) = match reached {
                Some(reached) => (next, reached),
                None => match self.backtrack::<WIDE>(regex, subject) {
                    Some(resumed) => resumed,
                    None => return Ok(false),
                },
            };
        }
    }

    /// Takes a run's first choice of length, and gives the offset after it.
    #[inline(always)]
    fn run<const WIDE: bool>(&mut self, regex: &Regex, id: Id, subject: &[u8], start: usize) -> Option<usize> {
        let run = &regex.runs[id as usize];
        let class = &regex.classes[run.class as usize];
        let mut floor = start;
        for _ in 0..run.min {
            self.spend(1);
            floor = class.step::<WIDE>(subject, floor)?;
        }
        if run.greed == Greed::Lazy {
            return self.grow::<WIDE>(regex, id, subject, floor, run.extra);
        }
        let end = class.span::<WIDE>(subject, floor, run.extra);
        self.spend(end - floor);
        if run.greed == Greed::Possessive { Some(end) } else { self.shrink(regex, id, subject, floor, end) }
    }

    /// Ends a greedy run at the last offset up to `end` from which the rest stands a chance.
    #[inline(always)]
    fn shrink(&mut self, regex: &Regex, run: Id, subject: &[u8], floor: usize, end: usize) -> Option<usize> {
        let follow = &regex.guards[regex.runs[run as usize].follow as usize];
        let at = match follow.ways(subject, end) {
            0 => floor + subject[floor..end].iter().rposition(|&byte| follow.admits(byte))?,
            _ => end,
        };
        if at > floor {
            self.stack.push(Entry::Shrink { run, floor, at });
        }
        Some(at)
    }

    /// Ends a lazy run at the first offset from `at` on from which the rest stands a chance.
    fn grow<const WIDE: bool>(
        &mut self,
        regex: &Regex,
        id: Id,
        subject: &[u8],
        mut at: usize,
        mut extra: usize,
    ) -> Option<usize> {
        let run = &regex.runs[id as usize];
        let (class, follow) = (&regex.classes[run.class as usize], &regex.guards[run.follow as usize]);
        while follow.ways(subject, at) == 0 {
            self.spend(1);
            (extra, at) = (extra.checked_sub(1)?, class.step::<WIDE>(subject, at)?);
        }
        if extra > 0 {
            self.stack.push(Entry::Grow { run: id, extra, at });
        }
        Some(at)
    }

    /// Drops the choices above a height of the stack, and keeps what undoes registers.
    fn commit(&mut self, height: usize) {
        self.spend(self.stack.len() - height);
        let is_choice = |entry: &mut Entry| !matches!(entry, Entry::Restore { .. } | Entry::Reopen { .. });
        self.stack.extract_if(height.., is_choice).for_each(drop);
    }

    /// Unwinds to the latest choice that is still open, and gives its instruction and offset.
    #[inline(always)]
    fn backtrack<const WIDE: bool>(&mut self, regex: &Regex, subject: &[u8]) -> Option<(Id, usize)> {
        loop {
            let (run, end) = match self.stack.pop()? {
                Entry::Retry { next, at } => return Some((next, at)),
                Entry::Shrink { run, floor, at } => (run, self.shrink(regex, run, subject, floor, at - 1)),
                Entry::Grow { run, extra, at } => {
                    let longer = regex.classes[regex.runs[run as usize].class as usize].step::<WIDE>(subject, at);
                    (run, longer.and_then(|at| self.grow::<WIDE>(regex, run, subject, at, extra - 1)))
                }
                Entry::Restore { register, old } => {
                    self.registers[register as usize] = old;
                    continue;
                }
                Entry::Reopen { group, old_end, old_last } => {
                    self.registers[2 * group as usize + 1] = old_end;
                    self.registers[regex.last_group_register()] = old_last;
                    continue;
                }
            };
            if let Some(end) = end {
                return Some((regex.runs[run as usize].next, end));
            }
        }
    }
}
