//! Frames: `parameters | header | other variables | temporaries`.
//!
//! A caller evaluates arguments into its topmost temporaries and puts the callee's header right
//! above them, so a call copies nothing.
//!
//! Invariant: a `Frame` or a `Slots` points into the arena or a copy of part of it, and the offsets that it
//! is given come from the routine that the frame runs. No word of a header but the callee reads as an object.

use super::site::Site;
use crate::isa;
use crate::lower::HEADER_BYTES;
use crate::object::*;

#[repr(C)]
pub(crate) struct Header {
    /// The end of the caller's site, and its frame.
    pub caller: Position,
    /// The function, or for a hidden frame an integer.
    pub callee: Raw,
    pub room: Room,
}

const _: () = assert!(size_of::<Header>() == HEADER_BYTES as usize);

/// How many more calls may nest in the high half, and in the low half how far above its own
/// pointer a frame may put another's. So one subtraction and one test check both.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct Room(u64);

/// What a call takes out of a [`Room`]: one call, and the distance to the new frame.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Reach(u64);

impl Room {
    pub const fn new(calls: u32, bytes: usize) -> Self {
        Self((calls as u64) << 32 | bytes as u64)
    }

    /// What a reach leaves. If that is too far, the result is good only for [`Room::reach_to`].
    #[inline(always)]
    pub fn after(self, reach: Reach) -> Self {
        Self(self.0.wrapping_sub(reach.0))
    }

    /// The reverse of [`Room::after`].
    #[inline(always)]
    pub fn reach_to(self, left: Self) -> Reach {
        Reach(self.0.wrapping_sub(left.0))
    }

    #[inline(always)]
    pub fn calls(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline(always)]
    pub fn bytes(self) -> usize {
        self.0 as u32 as usize
    }
}

impl Reach {
    pub const NONE: Self = Self(0);

    /// That of so many calls, and so many slots.
    #[inline(always)]
    pub const fn of(calls: u32, slots: usize) -> Self {
        Self(((calls as u64) << 32) + 8 * slots as u64)
    }

    #[inline(always)]
    pub fn calls(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline(always)]
    pub fn slots(self) -> usize {
        self.0 as u32 as usize / 8
    }

    pub const fn new(bytes: i32) -> Self {
        Self(1 << 32 | bytes as u64)
    }

    #[inline(always)]
    pub fn bytes(self) -> i32 {
        self.0 as i32
    }

    #[inline(always)]
    pub fn plus_slots(self, count: usize) -> Self {
        Self(self.0 + 8 * count as u64)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct Frame(*mut Header);

/// The address of a slot, and of those around it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
#[repr(transparent)]
pub(crate) struct Slots(pub *mut Raw);

/// A frame, and a place in its code. A running or waiting frame's place is the end of its site.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Position {
    pub site: Site,
    pub frame: Frame,
}

/// Where a new frame is to go. Nothing has been written there yet.
#[derive(Clone, Copy)]
pub(crate) struct Vacancy {
    caller: Position,
    frame: Frame,
    room: Room,
}

impl Slots {
    #[inline(always)]
    pub fn plus(self, count: isize) -> Self {
        Self(self.0.wrapping_offset(count))
    }

    #[inline(always)]
    pub fn get(self, index: usize) -> Raw {
        // SAFETY: by the module's invariant. Every word of the arena is initialised.
        unsafe { self.0.add(index).read() }
    }

    /// The write is volatile so that a short loop of them does not become a call.
    #[inline(always)]
    pub fn set(self, index: usize, value: Value) {
        // SAFETY: by the module's invariant.
        unsafe { self.0.add(index).write_volatile(value.raw()) }
    }

    /// The values of some live slots. Only their own frame writes those, and it is waiting.
    #[inline(always)]
    pub fn first(self, count: usize) -> &'static [Raw] {
        // SAFETY: by the module's invariant.
        unsafe { std::slice::from_raw_parts(self.0, count) }
    }

    #[inline(always)]
    pub fn copy_from(self, source: Slots, count: usize) {
        let (mut from, mut to, end) = (source, self, source.plus(count as isize));
        while from < end {
            to.set(0, from.get(0));
            (from, to) = (from.plus(1), to.plus(1));
        }
    }
}

/// Visits a few items, in a loop that the compiler does not unroll.
#[inline(always)]
pub(super) fn for_few<T: Copy>(items: &[T], mut visit: impl FnMut(T)) {
    let std::ops::Range { start: mut item, end } = items.as_ptr_range();
    while item < end {
        // SAFETY: it is within the slice.
        visit(unsafe { *item });
        item = item.wrapping_add(1);
    }
}

impl Frame {
    /// The caller of the outermost frame.
    pub const NONE: Self = Self(std::ptr::null_mut());

    #[inline(always)]
    pub fn header<'a>(self) -> &'a Header {
        // SAFETY: a frame's header is written before it is used.
        unsafe { &*self.0 }
    }

    /// Moves the place that the frame returns to, within the same caller.
    pub fn set_return_site(self, site: Site) {
        // SAFETY: as in `header`.
        unsafe { (*self.0).caller.site = site }
    }

    /// Where a [small](super::stack::MAX_SMALL_FRAME) frame can go in its place, this many slots further on.
    #[inline(always)]
    pub fn successor(self, slots: isize) -> Option<Vacancy> {
        let Header { caller, room, .. } = *self.header();
        let room = room.0.wrapping_add_signed(slots as i64 * -8);
        (room as i32 >= 0).then_some(Vacancy { caller, frame: self.plus(slots * 8), room: Room(room) })
    }

    pub fn set_caller_frame(self, frame: Frame) {
        // SAFETY: as in `header`.
        unsafe { (*self.0).caller.frame = frame }
    }

    /// The frame whose header is in some slots.
    #[inline(always)]
    pub fn at(header: Slots) -> Self {
        Self(header.0.cast())
    }

    #[inline(always)]
    pub fn plus(self, bytes: isize) -> Self {
        Self(self.0.wrapping_byte_offset(bytes))
    }

    #[inline(always)]
    pub fn offset_from(self, other: Self) -> isize {
        self.0.addr().wrapping_sub(other.0.addr()) as isize
    }

    /// Copies its first so many words, from its parameters on, and gives the copy.
    #[inline(always)]
    pub fn copy_to(self, to: Slots, parameters: usize, words: usize) -> Self {
        // A frame has at least a header, so blocks of that size cover it if the last may overlap.
        const BLOCK: usize = HEADER_BYTES as usize / 8;
        // SAFETY: by the module's invariant. Each block lies within the words.
        let copy = |from: Slots, to: Slots| unsafe { to.0.copy_from_nonoverlapping(from.0, BLOCK) };
        let (start, last) = (self.slots(0).plus(-(parameters as isize)), (words - BLOCK) as isize);
        let (mut from, mut next) = (start, to);
        while from < start.plus(last) {
            copy(from, next);
            (from, next) = (from.plus(BLOCK as isize), next.plus(BLOCK as isize));
        }
        copy(start.plus(last), to.plus(last));
        Self::at(to.plus(parameters as isize))
    }

    #[inline(always)]
    pub fn set_room(self, room: Room) {
        // SAFETY: as in `header`.
        unsafe { (*self.0).room = room }
    }

    #[inline(always)]
    pub fn slots(self, offset: i32) -> Slots {
        Slots(self.0.wrapping_byte_offset(offset as isize).cast())
    }

    /// The slots just above the header.
    #[inline(always)]
    pub fn locals(self) -> Slots {
        self.slots(HEADER_BYTES)
    }

    /// The function that it runs, unless it is hidden.
    #[inline(always)]
    pub fn function(self) -> Option<Function<'static>> {
        // SAFETY: the only objects that are put there are functions.
        self.header().callee.is_object().then(|| unsafe { Function::assume(self.header().callee) })
    }
}

impl Vacancy {
    /// # Safety
    /// The arena has room for the frame at this address, as `room` says.
    pub unsafe fn new(caller: Position, at: Slots, room: Room) -> Self {
        Self { caller, frame: Frame(at.0.cast()), room }
    }

    /// The slots of the last parameters, this many.
    #[inline(always)]
    pub fn parameters(self, count: usize) -> Slots {
        self.frame.slots(0).plus(-(count as isize))
    }

    #[inline(always)]
    pub fn occupy(self, callee: Value) -> Frame {
        // SAFETY: a vacancy is in the arena.
        unsafe { self.frame.0.write(Header { caller: self.caller, callee: callee.raw(), room: self.room }) };
        self.frame
    }
}

impl Position {
    /// Where a [small](super::stack::MAX_SMALL_FRAME) frame can go without the arena's help.
    #[inline(always)]
    pub fn vacancy(self, reach: Reach) -> Option<Vacancy> {
        let Room(room) = self.frame.header().room.after(reach);
        let frame = Frame(self.frame.0.wrapping_byte_add(reach.0 as u32 as usize));
        (room as i64 >= 0 && room as i32 >= 0).then_some(Vacancy { caller: self, frame, room: Room(room) })
    }

    /// Stores the result of the site that ends here.
    #[inline(always)]
    pub fn store(self, value: Value) {
        self.store_at(isa::OUTCOME_BEFORE, value);
    }

    /// The same, and gives the place that takes it.
    pub fn with_result(self, value: Value) -> Self {
        self.store(value);
        self
    }

    /// Whether the site that ends here is a call that may replace the frame.
    #[inline]
    pub fn is_tail_call(self) -> bool {
        self.site.form().opcode == isa::Opcode::ReturnAfterTail
    }

    #[inline(always)]
    fn store_at(self, word: usize, value: Value) {
        self.frame.slots(self.site.word_before(word)).set(0, value);
    }

    /// The target of the jump that ends here.
    #[inline(always)]
    pub fn jumped(self) -> Self {
        Self { site: self.site.plus(self.site.word_before(isa::OUTCOME_BEFORE) as isize), ..self }
    }

    /// Hands an item to the site that ends here, and gives the place that takes it.
    #[inline(always)]
    pub fn with_item(self, item: Value) -> Self {
        self.store(item);
        Self { site: self.site.plus(self.site.word_before(isa::TARGET_BEFORE) as isize), ..self }
    }

    /// Tells the site that ends here that there are no more items.
    #[inline(always)]
    pub fn with_end(self) -> Self {
        self.store_at(isa::SPARE_BEFORE, Value::UNBOUND);
        self
    }

    /// For a site that is about to start, a place that counts as being in it.
    pub fn entered(self) -> Self {
        Self { site: self.site.plus(8), ..self }
    }

    /// This position and those of the frames beneath, the hidden ones too.
    pub fn outwards(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |at| {
            Some(at.frame.header().caller).filter(|caller| caller.frame != Frame::NONE)
        })
    }
}
