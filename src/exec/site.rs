//! A place in threaded code.
//!
//! Invariant: a `Site` that is read points at or just past a site of a living routine, or of the
//! static code of hidden frames. A routine lives as long as its code, which its frames keep alive.

use super::dispatch::Handler;
use crate::isa::{self, FORMS, Form};

const STATE_AT: usize = isa::FORM_AT + 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub(crate) struct Site(*mut u8);

/// What a site has elected, and how that is going.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct State {
    /// From the lowest bit: five for the case, one for [`State::is_fed`], and two for the demotions.
    packed: u8,
    /// The misses of an elected case, or the runs that are left before an election.
    pub counter: u8,
}

impl State {
    /// The case of a site that runs its generic body for good.
    pub const GENERIC: u8 = isa::MAX_CASES;
    /// The case of a site that runs its generic body until it elects.
    pub const WAITING: u8 = 31;

    #[inline(always)]
    pub fn case(self) -> u8 {
        self.packed & 31
    }

    pub fn demotions(self) -> u8 {
        self.packed >> 6
    }

    /// Whether the site's handler expects an operand in a register.
    #[inline(always)]
    pub fn is_fed(self) -> bool {
        self.packed & 32 != 0
    }

    pub fn with_fed(self, is_fed: bool) -> Self {
        Self { packed: self.packed & !32 | u8::from(is_fed) << 5, ..self }
    }

    #[inline(always)]
    pub fn with_case(self, case: u8, counter: u8) -> Self {
        Self { packed: self.packed & !31 | case, counter }
    }

    pub fn demoted(self) -> Self {
        Self { packed: self.packed.checked_add(1 << 6).unwrap_or(self.packed), ..self }
    }
}

impl Site {
    /// A placeholder that is never read.
    pub const NOWHERE: Self = Self(std::ptr::null_mut());

    /// # Safety
    /// The module's invariant holds whenever it is read.
    pub(super) const unsafe fn new(address: *mut u8) -> Self {
        Self(address)
    }

    #[inline(always)]
    pub(super) fn plus(self, bytes: isize) -> Self {
        Self(self.0.wrapping_offset(bytes))
    }

    #[inline(always)]
    pub(super) fn address(self) -> usize {
        self.0.addr()
    }

    /// # Safety
    /// The site's form has a `T` at this offset.
    #[inline(always)]
    pub(super) unsafe fn read<T: Copy>(self, offset: usize) -> T {
        // SAFETY: by the caller's promise.
        unsafe { self.0.add(offset).cast::<T>().read() }
    }

    /// # Safety
    /// The site's form has this cache at this offset, and no other borrow of it is used meanwhile.
    /// A cache starts as zeros, which must be valid for its type.
    #[inline(always)]
    pub(super) unsafe fn cache<'a, T>(self, offset: usize) -> &'a mut T {
        // SAFETY: by the caller's promise.
        unsafe { &mut *self.0.add(offset).cast() }
    }

    /// One of the words at the end of the site that ends here.
    #[inline(always)]
    pub(super) fn word_before(self, bytes: usize) -> i32 {
        // SAFETY: every site is longer than its last three words.
        unsafe { self.0.sub(bytes).cast::<i32>().read() }
    }

    #[inline(always)]
    pub(super) fn handler(self) -> Handler {
        // SAFETY: a site begins with its handler.
        unsafe { self.read(0) }
    }

    #[inline(always)]
    fn form_bits(self) -> u16 {
        // SAFETY: every site has this prefix.
        unsafe { self.read(isa::FORM_AT) }
    }

    #[inline(always)]
    pub(super) fn form_number(self) -> usize {
        usize::from(self.form_bits() & isa::FORM_MASK)
    }

    #[inline(always)]
    pub(super) fn form(self) -> &'static Form {
        &FORMS[self.form_number()]
    }

    #[inline(always)]
    pub(super) fn flag(self) -> bool {
        self.has(isa::FLAG_BIT)
    }

    #[inline(always)]
    pub(super) fn has(self, bit: u16) -> bool {
        self.form_bits() & bit != 0
    }

    /// The site that falls through to this one.
    pub(super) fn previous(self) -> Option<Self> {
        Some(self.ending_here()).filter(|&previous| previous != self)
    }

    /// [`Site::previous`], where there is known to be one.
    #[inline(always)]
    pub(super) fn ending_here(self) -> Self {
        self.plus(-8 * (self.form_bits() >> isa::PREVIOUS_SHIFT) as isize)
    }

    /// The site that this one falls through to.
    pub(super) fn next(self) -> Option<Self> {
        Some(self.plus(self.form().size as isize)).filter(|next| next.previous().is_some())
    }

    /// The 32-bit operand at an offset that its form gives.
    pub(super) fn word_at(self, offset: usize) -> i32 {
        self.plus(offset as isize + 4).word_before(4)
    }

    #[inline(always)]
    pub(super) fn state(self) -> State {
        // SAFETY: every site has this prefix.
        unsafe { self.read(STATE_AT) }
    }

    #[inline(always)]
    pub(super) fn set_state(self, state: State) {
        // SAFETY: every site has this prefix. The static ones are never written.
        unsafe { self.0.add(STATE_AT).cast::<State>().write(state) }
    }

    /// # Safety
    /// The handler suits the site's form, and what its cache holds.
    pub(super) unsafe fn set_handler(self, handler: Handler) {
        // SAFETY: a site begins with its handler.
        unsafe { self.0.cast::<Handler>().write(handler) }
    }
}
