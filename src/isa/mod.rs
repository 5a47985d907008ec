//! The instruction set of threaded code.
//!
//! `table` declares it, and `generate` turns that into code. Only `build.rs` compiles those two.
//! This module holds the generated layouts, which the encoder and the disassembler read.
//!
//! A site is a whole number of words: the handler's address, a form, a case and a counter, the
//! operands and the cache, and last the words that say where its outcome goes.

/// Where a site keeps 16 bits that never change: its form, and above that the following.
pub(crate) const FORM_AT: usize = 8;
pub(crate) const FORM_MASK: u16 = (1 << 9) - 1;
/// The value of its flag operand.
pub(crate) const FLAG_BIT: u16 = 1 << 9;
/// Control can reach it other than from the site before.
pub(crate) const TARGET_BIT: u16 = 1 << 10;
/// Nothing after it reads the result of the site before.
pub(crate) const CONSUMES_BIT: u16 = 1 << 11;
/// The top bits are the size in words of the site before, or zero if that never falls through.
pub(crate) const PREVIOUS_SHIFT: u32 = 12;
/// The most cases that a family may have.
pub(crate) const MAX_CASES: u8 = 30;
/// How far before a site's end it keeps the slot of its result, or the offset of its jump.
pub(crate) const OUTCOME_BEFORE: usize = 4;
/// The same for the jump of a site that fetches an item.
pub(crate) const TARGET_BEFORE: usize = 8;
/// The same for a slot that such a site no longer needs once the iterator has ended.
pub(crate) const SPARE_BEFORE: usize = 12;

/// How one operand of a form is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    /// 32 bits: an offset from the frame pointer.
    Slot,
    /// 64 bits: a value.
    Constant,
    /// Not stored. It reads as unbound.
    Absent,
    /// 32 bits.
    Number,
    /// 64 bits: what a new frame above the live slots costs.
    Reach,
    Flag,
}

/// What a site does with the outcome of its operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Conclusion {
    Discard,
    Store,
    StoreNegation,
    JumpIfTrue,
    JumpIfFalse,
    /// It stores an item and jumps, or at the end falls through.
    Next,
}

impl Conclusion {
    pub const ALL: [Self; 6] =
        [Self::Discard, Self::Store, Self::StoreNegation, Self::JumpIfTrue, Self::JumpIfFalse, Self::Next];
}

/// An operation, whatever the origins of its operands.
pub(crate) struct Family {
    pub name: &'static str,
    /// The names of its cases.
    pub cases: &'static [&'static str],
    /// Whether its one case needs no election, and so runs at every tier.
    pub is_direct: bool,
    pub forms: std::ops::Range<u16>,
}

/// A family with its operands' origins and its conclusion fixed.
pub(crate) struct Form {
    pub opcode: Opcode,
    pub size: usize,
    /// The encoding and the offset of each operand.
    pub operands: &'static [(Encoding, usize)],
    pub conclusion: Conclusion,
    /// Whether its jump goes backwards, and so is a safepoint.
    pub is_back_edge: bool,
}

impl Opcode {
    /// In the order of the bytecode's selectors, as are the next two.
    pub const BINARY: [Self; 14] = {
        use Opcode::*;
        [Add, Sub, Mul, Div, FloorDiv, Mod, Pow, MatMul, Shl, Shr, And, Or, Xor, DivMod]
    };
    pub const UNARY: [Self; 4] = [Self::Neg, Self::Pos, Self::Invert, Self::Abs];
    pub const COMPARE: [Self; 6] = [Self::Lt, Self::Le, Self::Eq, Self::Ne, Self::Gt, Self::Ge];

    pub fn family(self) -> &'static Family {
        &FAMILIES[self as usize]
    }

    /// Its forms, with their numbers.
    pub fn forms(self) -> impl Iterator<Item = (u16, &'static Form)> {
        self.family().forms.clone().map(|number| (number, &FORMS[usize::from(number)]))
    }
}

include!(concat!(env!("OUT_DIR"), "/layouts.rs"));

const _: () = {
    assert!(FORMS.len() <= FORM_MASK as usize);
    let mut family = 0;
    while family < FAMILIES.len() {
        assert!(FAMILIES[family].cases.len() <= MAX_CASES as usize);
        family += 1;
    }
    let mut form = 0;
    while form < FORMS.len() {
        assert!(FORMS[form].size / 8 < 1 << (u16::BITS - PREVIOUS_SHIFT));
        form += 1;
    }
};

#[test]
fn the_opcode_reference_is_current() {
    let (generated, path) = (include_str!(concat!(env!("OUT_DIR"), "/opcodes.md")), "docs/opcodes.md");
    if std::env::var_os("HEDDLE_BLESS").is_some() {
        std::fs::write(path, generated).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == generated, "run the tests with HEDDLE_BLESS=1 to update {path}");
}
