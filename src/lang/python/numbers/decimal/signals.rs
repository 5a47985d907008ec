//! The conditions that an operation can meet, and their exception classes.

use std::ops::{BitAnd, BitOr, BitOrAssign};

use heddle::*;

/// A set of conditions. Each has the bit of its place in [`CLASSES`].
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Signals(u16);

/// What a class extends besides other signals.
type Builtin = Option<&'static ClassDef>;

/// The first nine are the signals, in the order that they take to raise. The rest are kinds of invalid operation.
static CLASSES: [(&str, Signals, Builtin); 13] = [
    ("InvalidOperation", Signals::NONE, None),
    ("FloatOperation", Signals::NONE, Some(&classes::TYPE_ERROR)),
    ("DivisionByZero", Signals::NONE, Some(&classes::ZERO_DIVISION_ERROR)),
    ("Overflow", Signals::ROUNDED_OFF, None),
    ("Underflow", Signals::ROUNDED_OFF.with(Signals::SUBNORMAL), None),
    ("Subnormal", Signals::NONE, None),
    ("Inexact", Signals::NONE, None),
    ("Rounded", Signals::NONE, None),
    ("Clamped", Signals::NONE, None),
    ("ConversionSyntax", Signals::INVALID, None),
    ("DivisionImpossible", Signals::INVALID, None),
    ("DivisionUndefined", Signals::INVALID, Some(&classes::ZERO_DIVISION_ERROR)),
    ("InvalidContext", Signals::INVALID, None),
];

/// The order in which a context shows its signals, and in which they stand as bases.
const SHOWN_ORDER: [usize; 9] = [8, 0, 2, 6, 1, 3, 7, 5, 4];

static EXCEPTIONS: Key = Key::new();
static DECIMAL_EXCEPTION: ClassDef =
    ClassDef::new("DecimalException").module("decimal").extends(&classes::ARITHMETIC_ERROR);

impl Signals {
    pub const NONE: Self = Self(0);
    pub const INVALID: Self = Self(1);
    pub const FLOAT: Self = Self(1 << 1);
    pub const DIVISION_BY_ZERO: Self = Self(1 << 2);
    pub const OVERFLOW: Self = Self(1 << 3);
    pub const UNDERFLOW: Self = Self(1 << 4);
    pub const SUBNORMAL: Self = Self(1 << 5);
    pub const INEXACT: Self = Self(1 << 6);
    pub const ROUNDED: Self = Self(1 << 7);
    pub const CLAMPED: Self = Self(1 << 8);
    pub const SYNTAX: Self = Self(1 << 9);
    pub const IMPOSSIBLE: Self = Self(1 << 10);
    pub const UNDEFINED: Self = Self(1 << 11);
    pub const ROUNDED_OFF: Self = Self::INEXACT.with(Self::ROUNDED);
    /// The signals, without the kinds of invalid operation.
    pub const ALL: Self = Self((1 << 9) - 1);

    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn has(self, other: Self) -> bool {
        self & other != Self::NONE
    }

    /// These conditions, if something holds.
    pub fn when(self, holds: bool) -> Self {
        if holds { self } else { Self::NONE }
    }

    /// The signals that stand for these conditions.
    #[inline]
    pub fn flags(self) -> Self {
        self & Self::ALL | Self::INVALID.when(self.0 > Self::ALL.0)
    }

    /// Each condition alone, with its class.
    pub fn classes<'v>(self, cx: &Context<'v>) -> impl Iterator<Item = (Self, Value<'v>)> + use<'v> {
        let classes = cx.stored(&EXCEPTIONS).and_then(Tuple::exact).map_or(&[][..], Tuple::items);
        (0..).zip(classes).map(|(bit, &class)| (Self(1 << bit), class)).filter(move |&(signal, _)| self.has(signal))
    }

    pub fn to_list<'v>(self, cx: &Context<'v>) -> Vec<Value<'v>> {
        self.classes(cx).map(|(_, class)| class).collect()
    }

    /// The signal that a class is. Raises `KeyError`.
    pub fn of(cx: &Context, class: Value) -> Result<Self> {
        Self::ALL.classes(cx).find(|(_, known)| known.is(class)).map(|(signal, _)| signal).ok_or_else(|| {
            let message = "valid values for signals are:\n  [InvalidOperation, FloatOperation, DivisionByZero,\n   \
                           Overflow, Underflow, Subnormal, Inexact, Rounded,\n   Clamped]";
            cx.error(&classes::KEY_ERROR, message)
        })
    }

    fn places(self) -> impl Iterator<Item = usize> {
        SHOWN_ORDER.into_iter().filter(move |place| self.has(Self(1 << place)))
    }

    pub fn names(self) -> String {
        self.places().map(|place| CLASSES[place].0).collect::<Vec<_>>().join(", ")
    }

    /// Raises the first of these conditions that is trapped, with a list of all that are.
    #[cold]
    pub fn raise(self, cx: &mut Context, traps: Self) -> Thrown {
        let kinds = self.without(Self::ALL).when(traps.has(Self::INVALID));
        let listed = [kinds.to_list(cx), (self & traps).to_list(cx)].concat();
        (self.flags() & traps).raise_with(cx, *List::new(cx, &listed))
    }

    /// Raises the first of these signals.
    pub fn raise_with(self, cx: &mut Context, argument: Value) -> Thrown {
        let error = cx.call(self.to_list(cx)[0], &[argument]).and_then(|error| cx.instantiate_exception(error));
        error.map_or_else(|thrown| thrown, |error| cx.raise(error))
    }
}

impl BitAnd for Signals {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Signals {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.with(other)
    }
}

impl BitOrAssign for Signals {
    fn bitor_assign(&mut self, other: Self) {
        *self = self.with(other);
    }
}

/// Puts the exception classes in the module. Having several bases, they are made as guest classes are.
pub(super) fn define<'v>(cx: &mut Context<'v>, globals: Dict<'v>) -> Result<()> {
    let root = *cx.class(&DECIMAL_EXCEPTION);
    if cx.stored(&EXCEPTIONS).is_none() {
        let (mut made, mut order) = ([Value::NONE; CLASSES.len()], Vec::from_iter(0..CLASSES.len()));
        order.sort_by_key(|&place| CLASSES[place].1 != Signals::NONE);
        for place in order {
            let (name, parents, builtin) = CLASSES[place];
            let mut bases: Vec<_> = parents.places().map(|parent| made[parent]).collect();
            bases.extend(bases.is_empty().then_some(root).into_iter().chain(builtin.map(|class| *cx.class(class))));
            let members = Dict::new(cx);
            members.set_str(cx, "__module__", "decimal");
            made[place] = cx.call(*cx.class(&classes::TYPE), &[*cx.str(name), *Tuple::new(cx, &bases), *members])?;
        }
        cx.store(&EXCEPTIONS, *Tuple::new(cx, &made));
    }
    globals.set_str(cx, DECIMAL_EXCEPTION.name(), root);
    for ((name, ..), (_, class)) in CLASSES.iter().zip(Signals(u16::MAX).classes(cx)) {
        globals.set_str(cx, name, class);
    }
    Ok(())
}
