//! The numeric functions in `builtins`.

use heddle::bytecode::{BinaryOp, UnaryOp};
use heddle::*;

use super::int_text::int_literal;
use super::{Complex, complex, decimal, float, int, start_named};

#[natives]
impl Builtins {
    /// The magnitude of a number.
    #[intrinsic(Abs)]
    fn abs<'v>(cx: &mut Context<'v>, x: Value<'v>) -> Result<Step<'v>> {
        cx.start_unary(UnaryOp::Abs, x)
    }

    /// An integer as a binary literal.
    fn bin<'v>(cx: &mut Context<'v>, number: Index<'v>) -> Result<Str<'v>> {
        int_literal(cx, number.0, "0b", 2)
    }

    /// An integer as an octal literal.
    fn oct<'v>(cx: &mut Context<'v>, number: Index<'v>) -> Result<Str<'v>> {
        int_literal(cx, number.0, "0o", 8)
    }

    /// An integer as a hexadecimal literal.
    fn hex<'v>(cx: &mut Context<'v>, number: Index<'v>) -> Result<Str<'v>> {
        int_literal(cx, number.0, "0x", 16)
    }

    /// The pair of `x // y` and `x % y`.
    fn divmod<'v>(cx: &mut Context<'v>, x: Value<'v>, y: Value<'v>) -> Result<Step<'v>> {
        cx.start_binary(BinaryOp::DivMod, x, y)
    }

    /// `base ** exp`, modulo a third number if one is given.
    fn pow<'v>(
        cx: &mut Context<'v>,
        #[named] base: Value<'v>,
        #[named] exp: Value<'v>,
        #[named] r#mod: OrNone<Value<'v>>,
    ) -> Result<Step<'v>> {
        match r#mod.0 {
            None => cx.start_binary(BinaryOp::Pow, base, exp),
            Some(modulus) => power_modulo(cx, base, exp, modulus).map(Step::done),
        }
    }

    /// Rounds a number to an integer, or to some decimal places.
    fn round<'v>(
        cx: &mut Context<'v>,
        #[named] number: Value<'v>,
        #[named] ndigits: OrNone<Value<'v>>,
    ) -> Result<Step<'v>> {
        if let Some(float) = number.as_float() {
            let places = ndigits.0.map(|places| cx.index(places)).transpose()?;
            return float::round(cx, float, places.map(|places| Clamped(places.saturate()))).map(Step::done);
        }
        start_named(cx, number, "__round__", ndigits.0.as_slice())?
            .ok_or_else(|| cx.type_error(format!("type {} doesn't define __round__ method", cx.type_name(number))))
    }
}

fn power_modulo<'v>(
    cx: &mut Context<'v>,
    base: Value<'v>,
    exponent: Value<'v>,
    modulus: Value<'v>,
) -> Result<Value<'v>> {
    if [base, exponent, modulus].into_iter().all(|operand| Int::exact(operand).is_some()) {
        return int::power(cx, base, exponent, Some(modulus));
    }
    let mut attempts = vec![(base, Special::Pow, exponent)];
    if !cx.class_of(base).is(*cx.class_of(exponent)) {
        let reflected = |operand| cx.lookup_special(operand, Special::RPow).map(Value::bits);
        let goes_first = cx.is_instance(exponent, cx.class_of(base)) && reflected(base) != reflected(exponent);
        attempts.insert(usize::from(!goes_first), (exponent, Special::RPow, base));
    }
    for (receiver, method, operand) in attempts {
        match cx.call_special(receiver, method, &[operand, modulus])? {
            Some(result) if !result.is(Value::NOT_IMPLEMENTED) => return Ok(result),
            _ => {}
        }
    }
    // A built-in modulus has the last say, though a guest class has no method for it.
    let result = if modulus.payload().as_float().is_some() {
        float::power(cx, base, exponent, Some(modulus))?
    } else if Complex::of(cx, modulus).is_some() {
        complex::power(cx, base, exponent, Some(modulus))?
    } else if decimal::Decimal::of(cx, modulus).is_some() {
        decimal::power(cx, base, exponent, Some(modulus))?
    } else {
        Value::NOT_IMPLEMENTED
    };
    if !result.is(Value::NOT_IMPLEMENTED) {
        return Ok(result);
    }
    let [base, exponent, modulus] = [base, exponent, modulus].map(|operand| cx.type_name(operand));
    Err(cx.type_error(format!("unsupported operand type(s) for ** or pow(): '{base}', '{exponent}', '{modulus}'")))
}
