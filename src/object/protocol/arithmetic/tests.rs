//! Split operations against `dashu`'s own. Under test a step is a few words, so every one here splits.

use dashu_base::{DivRem, Gcd, SquareRoot, UnsignedAbs};
use dashu_int::IBig;

use super::big;
use crate::Vm;
use crate::object::*;

/// Integers of both signs up to 100 words: with mixed bits, all ones, and mostly zeros.
fn samples() -> Vec<IBig> {
    let shapes = |bits: usize| [IBig::from(3).pow(bits * 5 / 8), (IBig::ONE << bits) - 1, (IBig::ONE << bits) + 1];
    [60, 200, 512, 577, 1500, 3001, 6400].into_iter().flat_map(shapes).flat_map(|int| [-&int, int]).collect()
}

fn for_each_pair(check: fn(&mut Context, &IBig, &IBig) -> Result<()>) {
    let samples = samples();
    let outcome =
        Vm::new(&Language::BARE).enter(|cx| samples.iter().all(|a| samples.iter().all(|b| check(cx, a, b).is_ok())));
    assert!(outcome.expect("no check panics"), "no check raises");
}

#[test]
fn products_and_quotients_survive_splitting() {
    for_each_pair(|cx, a, b| {
        assert_eq!(big::mul(cx, a, b)?, a * b);
        for dividend in [a.clone(), a * b, a * b - 1] {
            assert_eq!(big::div_rem(cx, &dividend, b)?, (&dividend).div_rem(b));
        }
        Ok(())
    });
}

#[test]
fn divisors_and_roots_survive_splitting() {
    for_each_pair(|cx, a, b| {
        let (left, right) = (a * b, b * (a + 6));
        assert_eq!(big::gcd(cx, a, b)?, a.gcd(b).into());
        assert_eq!(big::gcd(cx, &left, &right)?, (&left).gcd(&right).into());
        for square in [&left - 1, left] {
            assert_eq!(big::sqrt(cx, &square)?, square.unsigned_abs().sqrt().into());
        }
        Ok(())
    });
}

#[test]
fn powers_survive_splitting() {
    for_each_pair(|cx, a, b| {
        let (base, modulus) = (a * 12, b.unsigned_abs().into());
        let power = big::pow(cx, &base, &7.into())?;
        assert_eq!(power, base.pow(7));
        assert_eq!(big::pow_mod(cx, &base, &7.into(), &modulus)?, big::modulo(cx, &power, &modulus)?);
        Ok(())
    });
}

#[test]
fn digits_survive_splitting() {
    let round_trip = |cx: &mut Context, int: &IBig, radix| {
        let digits = big::to_digits(cx, int, radix).expect("nothing is raised");
        assert_eq!(digits, int.unsigned_abs().in_radix(radix).to_string());
        assert_eq!(big::from_digits(cx, &digits, radix).ok(), Some(int.unsigned_abs().into()));
    };
    let ints = [samples(), vec![IBig::from(10).pow(700)]].concat();
    let check =
        |cx: &mut Context| [2, 8, 10, 16, 36].map(|radix| ints.iter().for_each(|int| round_trip(cx, int, radix)));
    Vm::new(&Language::BARE).enter(|cx| check(cx)).expect("no check panics");
}
