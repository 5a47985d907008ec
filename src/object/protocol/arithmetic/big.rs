//! Big-integer operations that keep to the limits.
//!
//! A call into `dashu` cannot be interrupted. So each operation here hands it only operands that it
//! is done with in a few tens of milliseconds, and splits larger ones into such steps. Sizes are
//! checked before anything is allocated. All of them may poll.

use std::fmt::Write;

use dashu_base::{Abs, BitTest, DivRem, Gcd, Sign, SquareRoot, UnsignedAbs};
use dashu_int::fast_div::ConstDivisor;
use dashu_int::{IBig, UBig, Word};

use crate::object::*;

const WORD_BITS: usize = Word::BITS as usize;
/// The most words that one step takes, where the cost is nearly linear. Tests split early.
const STEP: usize = if cfg!(test) { 8 } else { 1 << 17 };
/// The same where the cost is quadratic.
const QUADRATIC_STEP: usize = if cfg!(test) { 4 } else { 1 << 11 };
/// The most digits that one step converts.
const DIGIT_STEP: usize = 2 * STEP;
/// How many times the size of its result a split operation holds at its peak.
const SCRATCH: usize = 4;

/// How many machine words the magnitude takes.
#[inline]
pub fn words(int: &IBig) -> usize {
    int.as_sign_words().1.len()
}

/// How many bits the magnitude takes.
#[inline]
pub fn bits(int: &IBig) -> usize {
    let words = int.as_sign_words().1;
    words.last().map_or(0, |top| words.len() * WORD_BITS - top.leading_zeros() as usize)
}

/// Accounts for one linear pass that makes an integer of so many words.
#[inline]
pub fn account(cx: &mut Context, words: usize) -> Result<()> {
    cx.spend(words);
    cx.reserve(words, size_of::<Word>())
}

/// Accounts for a step whose cost is more than linear. A short one needs no poll.
#[inline]
fn begin_step(cx: &mut Context, words: usize) -> Result<()> {
    if words < 64 {
        return Ok(());
    }
    cx.spend(words.saturating_mul(words.min(256)));
    cx.reserve(words, size_of::<Word>() * if words > STEP { SCRATCH } else { 1 })?;
    cx.poll()
}

pub(super) fn too_many_digits(cx: &Context) -> Thrown {
    cx.error(&classes::OVERFLOW_ERROR, "too many digits in integer")
}

/// The high words and the `at` low ones, each with the sign of the whole.
fn split(int: &IBig, at: usize) -> (IBig, IBig) {
    let (sign, words) = int.as_sign_words();
    let (low, high) = words.split_at(at.min(words.len()));
    (IBig::from_sign_words(sign, high), IBig::from_sign_words(sign, low))
}

fn join(high: IBig, low: IBig, at: usize) -> IBig {
    (high << (at * WORD_BITS)) + low
}

/// `int << count`.
pub fn shl(cx: &mut Context, int: &IBig, count: usize) -> Result<IBig> {
    account(cx, words(int) + count / WORD_BITS)?;
    Ok(int << count)
}

/// The product.
#[inline]
pub fn mul(cx: &mut Context, left: &IBig, right: &IBig) -> Result<IBig> {
    let (short, long) = (words(left).min(words(right)), words(left).max(words(right)));
    if short <= 2 {
        return account(cx, long).map(|()| left * right);
    }
    begin_step(cx, short + long)?;
    match long <= STEP {
        true if std::ptr::eq(left, right) => Ok(left.sqr().into()),
        true => Ok(left * right),
        false if words(left) == long => mul_in_steps(cx, left, right),
        false => mul_in_steps(cx, right, left),
    }
}

/// One level of Karatsuba's method, or two products if the operands are far apart in size.
fn mul_in_steps(cx: &mut Context, long: &IBig, short: &IBig) -> Result<IBig> {
    let half = words(long) / 2;
    let (long_high, long_low) = split(long, half);
    if words(short) <= half {
        return Ok(join(mul(cx, &long_high, short)?, mul(cx, &long_low, short)?, half));
    }
    let (short_high, short_low) = split(short, half);
    let (high, low) = (mul(cx, &long_high, &short_high)?, mul(cx, &long_low, &short_low)?);
    let middle = mul(cx, &(long_high + long_low), &(short_high + short_low))? - &high - &low;
    Ok(join(join(high, middle, half), low, half))
}

/// The quotient rounded towards zero, and the remainder. Raises `ZeroDivisionError`.
pub fn div_rem(cx: &mut Context, dividend: &IBig, divisor: &IBig) -> Result<(IBig, IBig)> {
    if divisor.is_zero() {
        return Err(cx.division_by_zero());
    }
    if words(divisor) <= 2 || words(dividend) < words(divisor) {
        return account(cx, words(dividend)).map(|()| dividend.div_rem(divisor));
    }
    begin_step(cx, words(dividend))?;
    if words(dividend) <= STEP {
        return Ok(dividend.div_rem(divisor));
    }
    let quotient_words = words(dividend) - words(divisor);
    if quotient_words + 2 >= words(divisor) {
        let half = quotient_words.div_ceil(2);
        let (high, low) = split(dividend, half);
        let (upper, carried) = div_rem(cx, &high, divisor)?;
        let (lower, remainder) = div_rem(cx, &join(carried, low, half), divisor)?;
        return Ok((join(upper, lower, half), remainder));
    }
    // A short quotient depends only on the leading words, which make it one too large at most.
    let ignored = words(divisor) - quotient_words - 2;
    let quotient = div_rem(cx, &split(dividend, ignored).0, &split(divisor, ignored).0)?.0;
    let remainder = dividend - mul(cx, &quotient, divisor)?;
    if remainder.is_zero() || remainder.sign() == dividend.sign() {
        return Ok((quotient, remainder));
    }
    let excess = quotient.signum();
    Ok((quotient - &excess, remainder + excess * divisor))
}

/// The quotient rounded down, and the remainder, which has the divisor's sign. Raises `ZeroDivisionError`.
pub fn div_mod(cx: &mut Context, dividend: &IBig, divisor: &IBig) -> Result<(IBig, IBig)> {
    let (quotient, remainder) = div_rem(cx, dividend, divisor)?;
    let is_floor = remainder.is_zero() || remainder.sign() == divisor.sign();
    Ok(if is_floor { (quotient, remainder) } else { (quotient - IBig::ONE, remainder + divisor) })
}

/// The remainder of [`div_mod`].
pub fn modulo(cx: &mut Context, dividend: &IBig, divisor: &IBig) -> Result<IBig> {
    if matches!(words(divisor), 1 | 2) && dividend.sign() == divisor.sign() {
        cx.spend(words(dividend));
        return Ok(dividend % divisor);
    }
    Ok(div_mod(cx, dividend, divisor)?.1)
}

/// The power, for an exponent that is not negative.
pub fn pow(cx: &mut Context, base: &IBig, exponent: &IBig) -> Result<IBig> {
    if bits(base) <= 1 && !exponent.is_zero() {
        return Ok(if exponent.bit(0) { base.clone() } else { base.abs() });
    }
    let exponent = usize::try_from(exponent).map_err(|_| cx.out_of_memory())?;
    let zeros = base.trailing_zeros().unwrap_or(0);
    let odd = base >> zeros;
    let odd_words = bits(&odd).saturating_mul(exponent) / WORD_BITS;
    cx.reserve((bits(base).saturating_sub(1)).saturating_mul(exponent) / 8, 1)?;
    let power = if odd_words <= STEP || bits(&odd) == 1 {
        begin_step(cx, odd_words.min(STEP))?;
        odd.pow(if bits(&odd) == 1 { exponent % 2 } else { exponent })
    } else {
        let root = pow(cx, &odd, &(exponent / 2).into())?;
        let square = mul(cx, &root, &root)?;
        if exponent % 2 == 0 { square } else { mul(cx, &square, &odd)? }
    };
    if zeros == 0 { Ok(power) } else { shl(cx, &power, zeros * exponent) }
}

/// The power modulo a positive number, for an exponent that is not negative.
pub fn pow_mod(cx: &mut Context, base: &IBig, exponent: &IBig, modulus: &IBig) -> Result<IBig> {
    let base = modulo(cx, base, modulus)?;
    let cost = words(modulus).saturating_pow(2).saturating_mul(bits(exponent));
    if modulus.is_one() {
        return Ok(IBig::ZERO);
    } else if cost <= 4 * QUADRATIC_STEP * QUADRATIC_STEP {
        cx.spend(cost);
        let ring = ConstDivisor::new(modulus.unsigned_abs());
        return Ok(ring.reduce(base).pow(&exponent.unsigned_abs()).residue().into());
    }
    let mut power = IBig::ONE;
    for position in (0..bits(exponent)).rev() {
        cx.poll()?;
        power = mul(cx, &power, &power).and_then(|square| modulo(cx, &square, modulus))?;
        if exponent.bit(position) {
            power = mul(cx, &power, &base).and_then(|product| modulo(cx, &product, modulus))?;
        }
    }
    Ok(power)
}

/// The inverse modulo a positive number, if there is one.
pub fn inverse_mod(cx: &mut Context, int: &IBig, modulus: &IBig) -> Result<Option<IBig>> {
    let (mut larger, mut smaller) = (modulus.clone(), modulo(cx, int, modulus)?);
    let (mut factor, mut next_factor) = (IBig::ZERO, IBig::ONE);
    while !smaller.is_zero() {
        cx.poll()?;
        let (quotient, remainder) = div_rem(cx, &larger, &smaller)?;
        factor -= mul(cx, &quotient, &next_factor)?;
        (larger, smaller, factor, next_factor) = (smaller, remainder, next_factor, factor);
    }
    larger.is_one().then(|| modulo(cx, &factor, modulus)).transpose()
}

/// The greatest common divisor, which is not negative.
pub fn gcd(cx: &mut Context, left: &IBig, right: &IBig) -> Result<IBig> {
    account(cx, words(left) + words(right))?;
    let (mut larger, mut smaller) = (left.abs(), right.abs());
    if larger < smaller {
        std::mem::swap(&mut larger, &mut smaller);
    }
    while words(&larger) > QUADRATIC_STEP && !smaller.is_zero() {
        cx.spend(8 * words(&larger));
        cx.poll()?;
        (larger, smaller) = match lehmer_cofactors(&larger, &smaller) {
            [_, 0, ..] => div_rem(cx, &larger, &smaller).map(|(_, remainder)| (smaller, remainder))?,
            [a, b, c, d] => (&larger * a + &smaller * b, larger * c + smaller * d),
        };
    }
    begin_step(cx, words(&smaller))?;
    Ok(if smaller.is_zero() { larger } else { larger.gcd(smaller).into() })
}

/// The matrix of as many of Euclid's steps as the leading bits decide.
fn lehmer_cofactors(larger: &IBig, smaller: &IBig) -> [i128; 4] {
    let leading = |int: &IBig| i128::try_from(int >> (bits(larger) - 120)).expect("120 bits fit");
    let (mut x, mut y, [mut a, mut b, mut c, mut d]) = (leading(larger), leading(smaller), [1, 0, 0, 1]);
    while let Some(quotient) = (x + a).checked_div(y + c).filter(|&low| Some(low) == (x + b).checked_div(y + d)) {
        (x, y, a, b, c, d) = (y, x - quotient * y, c, d, a - quotient * c, b - quotient * d);
    }
    [a, b, c, d]
}

/// The square root of the magnitude, rounded down.
pub fn sqrt(cx: &mut Context, int: &IBig) -> Result<IBig> {
    begin_step(cx, words(int))?;
    let int = int.abs();
    if words(&int) <= STEP {
        return Ok(int.unsigned_abs().sqrt().into());
    }
    // The root of the upper half is near enough for one of Newton's steps to land within one.
    let shift = bits(&int) / 4 - 1;
    let above = (sqrt(cx, &(&int >> (2 * shift)))? + IBig::ONE) << shift;
    let root = (div_rem(cx, &int, &above)?.0 + above) >> 1;
    Ok(if mul(cx, &root, &root)? > int { root - IBig::ONE } else { root })
}

/// The digits of the magnitude in a radix from 2 to 36, in lower case.
pub fn to_digits(cx: &mut Context, int: &IBig, radix: u8) -> Result<String> {
    let most = (bits(int) as f64 / f64::from(radix).log2()) as usize + 1;
    cx.reserve(most + size_of::<Word>() * words(int), 1)?;
    let mut digits = String::with_capacity(most);
    write_digits(cx, &mut digits, &int.abs(), radix, 0)?;
    Ok(digits)
}

/// Pads with zeros to `width`.
fn write_digits(cx: &mut Context, out: &mut String, int: &IBig, radix: u8, width: usize) -> Result<()> {
    let count = bits(int) / (radix.ilog2() as usize + usize::from(!radix.is_power_of_two()));
    begin_step(cx, words(int))?;
    if count <= DIGIT_STEP {
        let start = out.len();
        write!(out, "{}", int.in_radix(radix)).expect("a string takes any text");
        out.insert_str(start, &"0".repeat(width.saturating_sub(out.len() - start)));
        return Ok(());
    }
    let half = count / 2;
    let (high, low) = if radix.is_power_of_two() {
        let (low, high) = int.unsigned_abs().split_bits(half * radix.ilog2() as usize);
        (high.into(), low.into())
    } else {
        pow(cx, &radix.into(), &half.into()).and_then(|scale| div_rem(cx, int, &scale))?
    };
    write_digits(cx, out, &high, radix, width.saturating_sub(half))?;
    write_digits(cx, out, &low, radix, half)
}

/// The integer with these digits, in a radix from 2 to 36.
///
/// # Panics
/// If there is none, or one is not a digit of the radix.
pub fn from_digits(cx: &mut Context, digits: &str, radix: u8) -> Result<IBig> {
    begin_step(cx, digits.len() / 12)?;
    if digits.len() <= DIGIT_STEP {
        return Ok(UBig::from_str_radix(digits, radix.into()).expect("the digits were checked").into());
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    let high = from_digits(cx, high, radix)?;
    let scaled = if radix.is_power_of_two() {
        shl(cx, &high, low.len() * radix.ilog2() as usize)?
    } else {
        pow(cx, &radix.into(), &low.len().into()).and_then(|scale| mul(cx, &high, &scale))?
    };
    Ok(scaled + from_digits(cx, low, radix)?)
}

/// The float nearest to `mantissa * 2^exponent`, which may be infinite.
///
/// A caller that has dropped bits keeps at least 55, and sets the lowest if any dropped one was set.
pub fn scaled_float(mantissa: u64, exponent: i64) -> f64 {
    let exponent = exponent.clamp(-2000, 2000) as i32;
    let length = (u64::BITS - mantissa.leading_zeros()) as i32;
    let dropped = (length - f64::MANTISSA_DIGITS as i32).max(-1074 - exponent).clamp(0, 65);
    let doubled = u128::from(mantissa) << 1;
    let (kept, rest, half) = (doubled >> (dropped + 1), doubled & ((2 << dropped) - 1), 1 << dropped);
    let rounds_up = rest > half || rest == half && kept % 2 == 1;
    libm::ldexp((kept as u64 + u64::from(rounds_up)) as f64, exponent + dropped)
}

/// The float nearest to a quotient, which may be infinite. Raises `ZeroDivisionError`.
pub fn ratio_to_float(cx: &mut Context, dividend: &IBig, divisor: &IBig) -> Result<f64> {
    let exponent = bits(dividend) as i64 - bits(divisor) as i64 - 56;
    let (quotient, remainder) = match usize::try_from(exponent) {
        Ok(shift) => shl(cx, divisor, shift).and_then(|divisor| div_rem(cx, dividend, &divisor))?,
        Err(_) => shl(cx, dividend, -exponent as usize).and_then(|dividend| div_rem(cx, &dividend, divisor))?,
    };
    let mantissa = u64::try_from(quotient.unsigned_abs()).expect("the shift leaves 57 bits at most");
    let magnitude = scaled_float(mantissa | u64::from(!remainder.is_zero()), exponent);
    Ok(if dividend.sign() * divisor.sign() == Sign::Negative { -magnitude } else { magnitude })
}
