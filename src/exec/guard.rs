//! The types that a case can ask of its operands.

use crate::object::*;

/// A test of an operand, and what a body gets when it passes.
pub(crate) trait Guard {
    type Checked;

    fn check(value: Raw) -> Option<Self::Checked>;

    /// # Safety
    /// The value passes the test.
    #[inline(always)]
    unsafe fn assume(value: Raw) -> Self::Checked {
        // SAFETY: by the caller's promise.
        unsafe { Self::check(value).unwrap_unchecked() }
    }
}

macro_rules! guards {
    ($($type:ty => $checked:ty, |$value:ident| $test:expr;)*) => {$(
        impl Guard for $type {
            type Checked = $checked;

            #[inline(always)]
            fn check($value: Raw) -> Option<$checked> {
                $test
            }
        }
    )*};
}

/// A 48-bit integer, still tagged: its bits are the integer times 2^16.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) struct Small(pub i64);

impl Small {
    #[inline(always)]
    pub fn get(self) -> i64 {
        self.0 >> 16
    }

    #[inline(always)]
    pub fn to_float(self) -> f64 {
        self.get() as f64
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Float(pub f64);

/// A float, or an integer of at most 128 bits.
pub(crate) struct Number;

/// A value whose equality needs no guest code and no recursion.
pub(crate) struct Atom;

/// Anything but an object, with the shape that stands for its class.
pub(crate) struct Immediate;

/// Anything but unbound.
pub(crate) struct Bound;

/// Any object, and its shape.
#[derive(Clone, Copy)]
pub(crate) struct Shaped {
    pub value: Raw,
    pub shape: ShapeId,
}

impl Shaped {
    #[inline(always)]
    pub fn expect(self, shape: ShapeId) -> super::dispatch::Fast<()> {
        if self.shape == shape { Ok(()) } else { Err(super::dispatch::Bail::Miss) }
    }
}

macro_rules! by_shape {
    ($($name:ident($handle:ident) = $shape:ident;)*) => {$(
        pub(super) struct $name(pub $handle<'static>);

        guards! {
            // SAFETY: a shape fixes the kind.
            $name => Self, |value| (value.header()?.shape.get() == ShapeId::$shape).then(|| Self(unsafe { $handle::assume(value) }));
        }
    )*};
}

by_shape! {
    PlainGenerator(Generator) = GENERATOR;
    RangeCursor(Cursor) = RANGE_CURSOR;
    ListCursor(Cursor) = LIST_CURSOR;
    ReversedCursor(Cursor) = REVERSED_LIST_CURSOR;
TupleCursor(Cursor) = TUPLE_CURSOR;
    StrCursor(Cursor) = STR_CURSOR;
    KeyCursor(Cursor) = KEY_CURSOR;
    ValueCursor(Cursor) = VALUE_CURSOR;
    ItemCursor(Cursor) = ITEM_CURSOR;
    SetCursor(Cursor) = SET_CURSOR;
Enumerating(Instance) = ENUMERATE;
    Zipping(Instance) = ZIP;
    Packed(Instance) = PACKED_ARRAY;
    Bounds(Instance) = SLICE;
}

guards! {
    Small => Self, |value| value.as_small_int().map(|_| Self(value.bits() as i64));
    Float => Self, |value| value.as_float().map(Self);
    Number => Raw, |value| Some(value).filter(|value| value.as_float().is_some() || value.as_i128().is_some());
    Atom => Raw, |value| Some(value).filter(|value| matches!(value.kind(), Kind::Immediate | Kind::Str));
    Shaped => Self, |value| value.header().map(|header| Self { value, shape: header.shape.get() });
    bool => bool, |value| value.as_bool();
    Str<'static> => Self, |value| Self::exact(value);
    List<'static> => Self, |value| Self::exact(value);
    Tuple<'static> => Self, |value| Self::exact(value);
    Dict<'static> => Self, |value| Self::exact(value);
    Set<'static> => Self, |value| Self::exact(value);
    Bytes<'static> => Self, |value| Self::exact(value);
    ByteArray<'static> => Self, |value| Self::exact(value);
    Range<'static> => Self, |value| Self::exact(value);
    Function<'static> => Self, |value| Self::exact(value);
Class<'static> => Self, |value| Self::exact(value);
Immediate => Shaped, |value| (!value.is_object()).then(|| Shaped { value, shape: value.shape() });
Generator<'static> => Self, |value| Self::exact(value);
}

impl Guard for Bound {
    type Checked = Raw;

    #[inline(always)]
    fn check(value: Raw) -> Option<Raw> {
        value.bound()
    }

    /// An absent operand counts as passing.
    #[inline(always)]
    unsafe fn assume(value: Raw) -> Raw {
        value
    }
}
