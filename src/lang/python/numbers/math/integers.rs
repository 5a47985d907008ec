//! Divisors, roots and counting.

use dashu_base::{Abs, Gcd};
use dashu_int::IBig;
use heddle::*;

use crate::lang::python::numbers::overflow;

#[natives]
impl Integers {
    /// The greatest common divisor of some integers.
    fn gcd<'v>(cx: &mut Context<'v>, integers: &[Value<'v>]) -> Result<Int<'v>> {
        if let [left, right] = integers
            && let (Some(left), Some(right)) = (left.as_small_int(), right.as_small_int())
            && right != 0
        {
            return Ok(cx.int(left.unsigned_abs().gcd(right.unsigned_abs())));
        }
        fold(cx, integers, IBig::ZERO, big::gcd)
    }

    /// The least common multiple of some integers.
    fn lcm<'v>(cx: &mut Context<'v>, integers: &[Value<'v>]) -> Result<Int<'v>> {
        fold(cx, integers, IBig::ONE, |cx, multiple, int| {
            if int.is_zero() {
                return Ok(IBig::ZERO);
            }
            let divisor = big::gcd(cx, multiple, int)?;
            let factor = big::div_rem(cx, int, &divisor)?.0;
            big::mul(cx, multiple, &factor.abs())
        })
    }

    /// The square root of an integer, rounded down.
    fn isqrt<'v>(cx: &mut Context<'v>, n: Index<'v>) -> Result<Int<'v>> {
        match n.0.to_i128() {
            _ if n.0.is_negative() => Err(cx.value_error("isqrt() argument must be nonnegative")),
            Some(wide) => Ok(cx.int(wide.isqrt())),
            None => big::sqrt(cx, &n.0.to_big()).map(|root| cx.big_int(root)),
        }
    }

    /// The product of the integers from 1 to `n`.
    fn factorial<'v>(cx: &mut Context<'v>, n: Index<'v>) -> Result<IBig> {
        if n.0.is_negative() {
            return Err(cx.value_error("factorial() not defined for negative values"));
        }
        let count = factor_count(cx, &n.0.to_big(), "factorial() argument should")?;
        falling_factorial(cx, &count.into(), count)
    }

    /// In how many ways `k` of `n` things can be put in order. `k` is `n` if it is not given.
    fn perm<'v>(cx: &mut Context<'v>, n: Index<'v>, k: OrNone<Index<'v>>) -> Result<IBig> {
        let Some(k) = k.0 else { return Self::factorial(cx, n) };
        if !can_choose(cx, n.0, k.0)? {
            return Ok(IBig::ZERO);
        }
        let count = factor_count(cx, &k.0.to_big(), "k must")?;
        falling_factorial(cx, &n.0.to_big(), count)
    }

    /// In how many ways `k` of `n` things can be chosen.
    fn comb<'v>(cx: &mut Context<'v>, n: Index<'v>, k: Index<'v>) -> Result<IBig> {
        if !can_choose(cx, n.0, k.0)? {
            return Ok(IBig::ZERO);
        }
        let (n, k) = (&*n.0.to_big(), &*k.0.to_big());
        let count = factor_count(cx, k.min(&(n - k)), "min(n - k, k) must")?;
        binomial(cx, n, count)
    }
}

fn fold<'v>(
    cx: &mut Context<'v>,
    integers: &[Value<'v>],
    mut result: IBig,
    combine: fn(&mut Context, &IBig, &IBig) -> Result<IBig>,
) -> Result<Int<'v>> {
    for &int in integers {
        cx.poll()?;
        let int = cx.index(int)?;
        result = combine(cx, &result, &int.to_big())?;
    }
    Ok(cx.big_int(result))
}

fn can_choose(cx: &Context, n: Int, k: Int) -> Result<bool> {
    match [("n", n), ("k", k)].into_iter().find(|(_, int)| int.is_negative()) {
        Some((name, _)) => Err(cx.value_error(format!("{name} must be a non-negative integer"))),
        None => Ok(k.to_big() <= n.to_big()),
    }
}

fn factor_count(cx: &Context, count: &IBig, subject: &str) -> Result<u64> {
    let count = i64::try_from(count).map_err(|_| overflow(cx, &format!("{subject} not exceed {}", i64::MAX)))?;
    Ok(count.unsigned_abs())
}

/// The product of `count` integers from `top` down. Halving keeps the factors alike in size.
fn falling_factorial(cx: &mut Context, top: &IBig, count: u64) -> Result<IBig> {
    if let Ok(top) = u128::try_from(top)
        && (128 - top.leading_zeros() as usize).saturating_mul(count as usize) <= 128
    {
        return Ok((0..count).map(|step| top - u128::from(step)).product::<u128>().into());
    } else if count <= 1 {
        return Ok(if count == 0 { IBig::ONE } else { top.clone() });
    }
    cx.reserve(count as usize / 8, big::bits(top).saturating_sub(3))?;
    cx.poll()?;
    let half = count / 2;
    let (upper, lower) = (falling_factorial(cx, top, half)?, falling_factorial(cx, &(top - half), count - half)?);
    big::mul(cx, &upper, &lower)
}

fn binomial(cx: &mut Context, n: &IBig, k: u64) -> Result<IBig> {
    let step = |n: u128, ways: u128, taken: u128| Some(ways.checked_mul(n - taken)? / (taken + 1));
    let narrow = u128::try_from(n).ok().and_then(|n| (0..k.into()).try_fold(1, |ways, taken| step(n, ways, taken)));
    if let Some(ways) = narrow {
        return Ok(ways.into());
    }
    let (ordered, orders) = (falling_factorial(cx, n, k)?, falling_factorial(cx, &k.into(), k)?);
    Ok(big::div_rem(cx, &ordered, &orders)?.0)
}
