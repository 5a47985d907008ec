//! Constants, in a form that needs no heap.

use std::fmt;

use dashu_base::BitTest;
use dashu_int::IBig;

use super::Fault;
use super::assembly::{Quoted, Spelled};
use crate::text::{Text, TextBuf};

/// A value that bytecode can name. It is built when its function is first called.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    /// The absent value.
    None,
    /// The `...` singleton.
    Ellipsis,
    /// A boolean.
    Bool(bool),
    /// An integer of any size.
    Int(IBig),
    /// A float by its bits, so that `0.0` and `-0.0` stay apart. See [`Constant::float`].
    Float(u64),
    /// A string.
    Str(TextBuf),
    /// An immutable sequence of bytes.
    Bytes(Vec<u8>),
    /// A tuple, nested at most [`Constant::MAX_NESTING`] deep.
    Tuple(Vec<Constant>),
    /// A frozen set to test membership in. Each key must be [simple](Constant::is_simple_key).
    FrozenSet(Vec<Constant>),
    /// The native function that the VM's language provides under this name.
    Helper(String),
}

impl Constant {
    /// How deep constant tuples may nest.
    pub const MAX_NESTING: usize = 256;
    /// Longer integers are written in hexadecimal, which converts in linear time.
    pub(super) const MAX_DECIMAL_DIGITS: usize = 4000;

    /// An integer constant.
    pub fn int(value: impl Into<IBig>) -> Self {
        Self::Int(value.into())
    }

    /// A float constant.
    pub fn float(value: f64) -> Self {
        Self::Float(value.to_bits())
    }

    /// A string constant.
    pub fn str(text: impl AsRef<Text>) -> Self {
        Self::Str(text.as_ref().to_owned())
    }

    /// The constant's truth, for folding branches.
    pub fn is_true(&self) -> bool {
        match self {
            Self::None => false,
            Self::Ellipsis | Self::Helper(_) => true,
            Self::Bool(value) => *value,
            Self::Int(value) => !value.is_zero(),
            Self::Float(bits) => f64::from_bits(*bits) != 0.0,
            Self::Str(text) => !text.is_empty(),
            Self::Bytes(bytes) => !bytes.is_empty(),
            Self::Tuple(items) | Self::FrozenSet(items) => !items.is_empty(),
        }
    }

    /// Whether it is a string or a small integer, which can be hashed without running anything.
    pub fn is_simple_key(&self) -> bool {
        matches!(self, Self::Str(_)) || matches!(self, Self::Int(value) if i32::try_from(value).is_ok())
    }

    /// Checks that it can be built, and nests no more than this deep.
    pub(super) fn check(&self, levels: usize) -> Result<(), Fault> {
        match self {
            Self::Str(text) if !text.is_well_formed() => Err(Fault::InvalidConstant),
            Self::FrozenSet(keys) if !keys.iter().all(Self::is_simple_key) => Err(Fault::InvalidConstant),
            Self::Tuple(items) | Self::FrozenSet(items) => {
                let levels = levels.checked_sub(1).ok_or(Fault::TooLarge("nested constants"))?;
                items.iter().try_for_each(|item| item.check(levels))
            }
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Constant {
    /// Writes it as assembly does.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let listed = |items: &[Self]| items.iter().map(Self::to_string).collect::<Vec<_>>().join(", ");
        match self {
            Self::None => f.write_str("none"),
            Self::Ellipsis => f.write_str("..."),
            Self::Bool(value) => write!(f, "{value}"),
            // A decimal digit takes more than three bits.
            Self::Int(value) if value.bit_len() > 3 * Self::MAX_DECIMAL_DIGITS => write!(f, "{value:#x}"),
            Self::Int(value) => write!(f, "{value}"),
            Self::Float(bits) if *bits == f64::NAN.to_bits() => f.write_str("nan"),
            Self::Float(bits) if f64::from_bits(*bits).is_nan() => write!(f, "nan#{bits}"),
            Self::Float(bits) => write!(f, "{:?}", f64::from_bits(*bits)),
            Self::Str(text) => Quoted(text).fmt(f),
            Self::Bytes(bytes) => write!(f, "b\"{}\"", bytes.escape_ascii()),
            Self::Tuple(items) => write!(f, "({})", listed(items)),
            Self::FrozenSet(keys) => write!(f, "{{{}}}", listed(keys)),
            Self::Helper(name) => write!(f, "@{}", Spelled(name)),
        }
    }
}
