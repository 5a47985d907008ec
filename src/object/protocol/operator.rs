//! Arithmetic and comparison operators: which special method is asked, and in what order.

use crate::bytecode::{BinaryOp, CompareOp, UnaryOp};
use crate::object::*;

/// An operator and how far the search for its method has got. It is kept as an integer.
#[derive(Clone, Copy)]
struct Attempt {
    operator: Operator,
    /// Whether the right operand is asked first, because its class descends from the left one's.
    right_first: bool,
    /// 0 for the in-place method, 1 and 2 for the operands in turn.
    stage: u8,
}

#[derive(Clone, Copy)]
pub(crate) enum Operator {
    Binary(BinaryOp),
    InPlace(BinaryOp),
    Compare(CompareOp),
}

impl Attempt {
    fn encode(self) -> Raw {
        let (family, selector) = match self.operator {
            Operator::Binary(op) => (0, op as u8),
            Operator::InPlace(op) => (1, op as u8),
            Operator::Compare(op) => (2, op as u8),
        };
        Value::int(i32::from_le_bytes([family, selector, self.right_first.into(), self.stage]))
    }

    fn decode(value: Value) -> Self {
        let [family, selector, right_first, stage] = (i64::from_slot(value) as i32).to_le_bytes();
        let operator = match family {
            0 => Operator::Binary(BinaryOp::ALL[usize::from(selector)]),
            1 => Operator::InPlace(BinaryOp::ALL[usize::from(selector)]),
            _ => Operator::Compare(CompareOp::ALL[usize::from(selector)]),
        };
        Self { operator, right_first: right_first != 0, stage }
    }
}

/// Whether no guest class can have a say in what the value's operators do.
#[inline(always)]
pub(super) fn is_primitive(value: Value) -> bool {
    !matches!(value.kind(), Kind::Instance | Kind::Class)
}

impl<'v> Context<'v> {
    /// Starts `left op right`.
    pub fn start_binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Result<Step<'v>> {
        match self.try_primitive_binary(op, left, right)? {
            Some(result) => Ok(Step::done(result)),
            None => self.start_operator(Operator::Binary(op), left, right),
        }
    }

    /// `left op right`.
    pub fn binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Result<Value<'v>> {
        let step = self.start_binary(op, left, right)?;
        self.finish(step)
    }

    /// Starts `left op= right`.
    pub fn start_in_place(&mut self, op: BinaryOp, left: Value, right: Value) -> Result<Step<'v>> {
        let is_mutable = matches!(left.kind(), Kind::List | Kind::Set | Kind::Dict | Kind::ByteArray);
        match if is_mutable { None } else { self.try_primitive_binary(op, left, right)? } {
            Some(result) => Ok(Step::done(result)),
            None => self.start_operator(Operator::InPlace(op), left, right),
        }
    }

    fn try_primitive_binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Result<Option<Value<'v>>> {
        if !is_primitive(left) || !is_primitive(right) {
            return Ok(None);
        }
        match self.primitive_arithmetic(op, left, right)? {
            None => self.primitive_sequence_binary(op, left, right),
            result => Ok(result),
        }
    }

    /// Starts a comparison, whose result may be any value.
    pub fn start_compare(&mut self, op: CompareOp, left: Value, right: Value) -> Result<Step<'v>> {
        if let (Some(left), Some(right)) = (Set::exact(left), Set::exact(right))
            && let Some(answer) = left.plainly_compare(self, op, right)
        {
            return Ok(Step::done(Value::bool(answer)));
        } else if is_primitive(left)
            && is_primitive(right)
            && let Some(result) = self.primitive_compare(op, left, right)?
        {
            return Ok(Step::done(result));
        }
        if op.is_equality() && self.compare_by_identity(left, right) {
            return Ok(Step::done(Value::bool(left.is(right) == (op == CompareOp::Eq))));
        }
        self.start_operator(Operator::Compare(op), left, right)
    }

    /// Whether the two values' classes leave their equality to identity.
    #[inline]
    pub(crate) fn compare_by_identity(&self, left: Value, right: Value) -> bool {
        [left, right].iter().all(|&value| self.unrooted_class_of(value).has_identity_equality(self))
    }

    /// The truth of a comparison.
    #[inline]
    pub fn compare(&mut self, op: CompareOp, left: Value, right: Value) -> Result<bool> {
        if let (Some(left), Some(right)) = (left.as_small_int(), right.as_small_int()) {
            return Ok(op.holds(&left, &right));
        }
        self.scope(|cx| {
            let step = cx.start_compare(op, left, right)?;
            let result = cx.finish(step)?;
            cx.is_true(result)
        })
    }

    /// Whether two values are one object, or equal: the test that containers use.
    #[inline]
    pub fn same_or_equal(&mut self, left: Value, right: Value) -> Result<bool> {
        plain_equal(left, right).map_or_else(|| self.distinct_equal(left, right), Ok)
    }

    /// Calls the left operand's method directly, if it is a native and is sure to be asked first.
    #[inline(always)]
    fn start_operator(&mut self, operator: Operator, left: Value, right: Value) -> Result<Step<'v>> {
        let class = self.unrooted_class_of(left);
        let is_first =
            left.shape() == right.shape() || is_primitive(right) && left.is_object() && left.shape() != ShapeId::OBJECT;
        let method = match operator {
            _ if !is_first => None,
            Operator::InPlace(op) if class.special(self, Special::in_place(op)).is_some() => None,
            Operator::Binary(op) | Operator::InPlace(op) => class.special(self, Special::binary(op)),
            Operator::Compare(op) => class.special(self, Special::compare(op)),
        };
        let is_plain =
            |native: &Native| native.shape() == ShapeId::NATIVE_METHOD && native.definition().intrinsic.is_none();

        let Some(native) = method.and_then(Native::exact).filter(is_plain) else {
            return self.order_operands(operator, left, right);
        };
        self.check_depth()?;
        let step = self.start_native(native, Args::new(&[left, right]))?;
        let attempt = Attempt { operator, right_first: false, stage: 2 };
        match step.value() {
            Some(result) if result.is(Value::NOT_IMPLEMENTED) => self.attempt(attempt, left, right),
            Some(_) => Ok(step),
            None => self.attempt_after(step, attempt, left, right),
        }
    }

    fn order_operands(&mut self, operator: Operator, left: Value, right: Value) -> Result<Step<'v>> {
        let (left_class, right_class) = (self.unrooted_class_of(left), self.unrooted_class_of(right));
        let right_first = !left_class.is(*right_class)
            && right_class.is_subclass(self, left_class)
            && match operator {
                Operator::Compare(_) => true,
                Operator::Binary(op) | Operator::InPlace(op) => {
                    let method = |value| self.lookup_special(value, Special::reflected(op)).map(Value::bits);
                    method(left) != method(right)
                }
            };
        let stage = u8::from(!matches!(operator, Operator::InPlace(_)));
        self.attempt(Attempt { operator, right_first, stage }, left, right)
    }

    /// Goes on with an operator whose left operand was asked first, and declined.
    pub(crate) fn ask_right_operand(&mut self, operator: Operator, left: Value, right: Value) -> Result<Step<'v>> {
        self.attempt(Attempt { operator, right_first: false, stage: 2 }, left, right)
    }

    fn attempt(&mut self, mut attempt: Attempt, left: Value, right: Value) -> Result<Step<'v>> {
        while attempt.stage <= 2 {
            let asks_right = attempt.stage > 0 && attempt.right_first == (attempt.stage == 1);
            let special = match (attempt.operator, asks_right) {
                (Operator::InPlace(op), _) if attempt.stage == 0 => Some(Special::in_place(op)),
                (Operator::Binary(op) | Operator::InPlace(op), false) => Some(Special::binary(op)),
                (Operator::Binary(op) | Operator::InPlace(op), true) => {
                    (!self.unrooted_class_of(left).is(*self.unrooted_class_of(right))).then(|| Special::reflected(op))
                }
                (Operator::Compare(op), _) => Some(Special::compare(if asks_right { op.reflected() } else { op })),
            };
            attempt.stage += 1;
            let (receiver, operand) = if asks_right { (right, left) } else { (left, right) };
            let Some(method) = special.and_then(|special| self.overridden(receiver, special)) else { continue };
            let step = self.start_member(method, receiver, Args::new(&[operand]))?;
            match step.value() {
                Some(result) if result.is(Value::NOT_IMPLEMENTED) => {}
                Some(_) => return Ok(step),
                None => return self.attempt_after(step, attempt, left, right),
            }
        }
        self.operator_fallback(attempt.operator, left, right).map(Step::done)
    }

    /// Goes on with an attempt if a staged call declines.
    fn attempt_after(&mut self, step: Step<'v>, attempt: Attempt, left: Value, right: Value) -> Result<Step<'v>> {
        Ok(step).then(self, &[attempt.encode(), left, right], |cx, result, [attempt, left, right]| match result? {
            result if result.is(Value::NOT_IMPLEMENTED) => cx.attempt(Attempt::decode(attempt), left, right),
            result => Ok(Step::done(result)),
        })
    }

    fn operator_fallback(&mut self, operator: Operator, left: Value, right: Value) -> Result<Value<'v>> {
        if let Operator::Compare(op) = operator
            && op.is_equality()
        {
            return Ok(Value::bool(left.is(right) == (op == CompareOp::Eq)));
        }
        let (left_name, right_name) = (self.type_name(left), self.type_name(right));
        let operands = format!("'{left_name}' and '{right_name}'");
        let is_sequence = |value: Value| {
            matches!(value.payload().kind(), Kind::Str | Kind::List | Kind::Tuple | Kind::Bytes | Kind::ByteArray)
        };
        Err(self.type_error(match operator {
            Operator::Compare(op) => format!("'{}' not supported between instances of {operands}", op.symbol()),
            Operator::Binary(BinaryOp::Add) | Operator::InPlace(BinaryOp::Add) if is_sequence(left) => {
                match left.payload().kind() {
                    Kind::Bytes | Kind::ByteArray => format!("can't concat {right_name} to {left_name}"),
                    _ => format!(
                        "can only concatenate {0} (not \"{right_name}\") to {0}",
                        self.type_name(left.payload())
                    ),
                }
            }
            Operator::Binary(BinaryOp::Mul) | Operator::InPlace(BinaryOp::Mul)
                if is_sequence(left) || is_sequence(right) =>
            {
                format!(
                    "can't multiply sequence by non-int of type '{}'",
                    if is_sequence(left) { right_name } else { left_name }
                )
            }
            Operator::Binary(BinaryOp::Pow) => format!("unsupported operand type(s) for ** or pow(): {operands}"),
            Operator::Binary(op) => format!("unsupported operand type(s) for {}: {operands}", op.symbol()),
            Operator::InPlace(op) => format!("unsupported operand type(s) for {}=: {operands}", op.symbol()),
        }))
    }

    /// Starts a unary operator.
    pub fn start_unary(&mut self, op: UnaryOp, operand: Value) -> Result<Step<'v>> {
        if is_primitive(operand)
            && let Some(result) = self.primitive_unary(op, operand)?
        {
            return Ok(Step::done(result));
        }
        self.start_special(operand, Special::unary(op), &[])?.ok_or_else(|| {
            let symbol = ["unary -", "unary +", "unary ~", "abs()"][op as usize];
            self.type_error(format!("bad operand type for {symbol}: '{}'", self.type_name(operand)))
        })
    }
}
