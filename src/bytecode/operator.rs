//! Selectors: which operator of its family an instruction applies.

/// An operator with two operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum BinaryOp {
    /// `+`. Integers grow without bound.
    Add,
    /// `-`
    Sub,
    /// `*`
    Mul,
    /// `/`, which gives a float for integers.
    Div,
    /// `//`, which rounds towards negative infinity.
    FloorDiv,
    /// `%`, whose result has the divisor's sign.
    Mod,
    /// `**`
    Pow,
    /// `@`
    MatMul,
    /// `<<`
    Shl,
    /// `>>`
    Shr,
    /// `&`
    And,
    /// `|`
    Or,
    /// `^`
    Xor,
    /// The pair of `//` and `%`.
    DivMod,
}

impl BinaryOp {
    /// Every operator, in order.
    pub const ALL: [Self; 14] = {
        use BinaryOp::*;
        [Add, Sub, Mul, Div, FloorDiv, Mod, Pow, MatMul, Shl, Shr, And, Or, Xor, DivMod]
    };

    /// How error messages write the operator.
    pub fn symbol(self) -> &'static str {
        ["+", "-", "*", "/", "//", "%", "**", "@", "<<", ">>", "&", "|", "^", "divmod()"][self as usize]
    }
}

/// An operator with one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum UnaryOp {
    /// `-`
    Neg,
    /// `+`
    Pos,
    /// `~`
    Invert,
    /// The magnitude.
    Abs,
}

/// A test of equality or order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum CompareOp {
    /// `<`
    Lt,
    /// `<=`
    Le,
    /// `==`
    Eq,
    /// `!=`
    Ne,
    /// `>`
    Gt,
    /// `>=`
    Ge,
}

impl CompareOp {
    /// Every operator, in order.
    pub const ALL: [Self; 6] = [Self::Lt, Self::Le, Self::Eq, Self::Ne, Self::Gt, Self::Ge];

    /// How error messages write the operator.
    pub fn symbol(self) -> &'static str {
        ["<", "<=", "==", "!=", ">", ">="][self as usize]
    }

    /// The operator that gives the same answer with the operands exchanged.
    pub fn reflected(self) -> Self {
        [Self::Gt, Self::Ge, Self::Eq, Self::Ne, Self::Lt, Self::Le][self as usize]
    }

    /// Whether the operator asks about equality and not about order.
    pub fn is_equality(self) -> bool {
        matches!(self, Self::Eq | Self::Ne)
    }

    /// Applies the operator to two Rust values.
    #[inline(always)]
    pub fn holds<T: PartialOrd + ?Sized>(self, left: &T, right: &T) -> bool {
        match self {
            Self::Lt => left < right,
            Self::Le => left <= right,
            Self::Eq => left == right,
            Self::Ne => left != right,
            Self::Gt => left > right,
            Self::Ge => left >= right,
        }
    }

    /// Whether operands in this order satisfy the operator. `None` stands for unordered ones.
    #[inline]
    pub fn accepts(self, order: Option<std::cmp::Ordering>) -> bool {
        order.map_or(self == Self::Ne, |order| self.holds(&(order as i8), &0))
    }
}
