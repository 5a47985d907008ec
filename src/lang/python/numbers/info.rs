//! What `sys` tells about numbers.

use heddle::*;

use super::complex::IMAGINARY_HASH_FACTOR;
use super::int::DIGIT_BITS;
use super::int_text::{DEFAULT_DIGIT_LIMIT, LEAST_DIGIT_LIMIT};
use crate::lang::python::containers::{named_tuple, new_named_tuple};

/// The prime that numbers are hashed by.
pub(super) const HASH_MODULUS: i64 = (1 << 61) - 1;

named_tuple!(static FLOAT_INFO = "sys"."float_info" {
    max, max_exp, max_10_exp, min, min_exp, min_10_exp, dig, mant_dig, epsilon, radix, rounds
});
named_tuple!(static INT_INFO = "sys"."int_info" {
    bits_per_digit, sizeof_digit, default_max_str_digits, str_digits_check_threshold
});
named_tuple!(static HASH_INFO = "sys"."hash_info" {
    width, modulus, inf, nan, imag, algorithm, hash_bits, seed_bits, cutoff
});

/// Sets `float_info`, `int_info` and `hash_info` in the globals of `sys`.
pub(in crate::lang::python) fn describe<'v>(cx: &mut Context<'v>, sys_globals: Dict<'v>) -> Result<()> {
    const ROUNDS_TO_NEAREST: i32 = 1;
    let (int, float) = (Value::int, Value::float);
    let floats = [
        float(f64::MAX),
        int(f64::MAX_EXP),
        int(f64::MAX_10_EXP),
        float(f64::MIN_POSITIVE),
        int(f64::MIN_EXP),
        int(f64::MIN_10_EXP),
        int(f64::DIGITS as i32),
        int(f64::MANTISSA_DIGITS as i32),
        float(f64::EPSILON),
        int(f64::RADIX as i32),
        int(ROUNDS_TO_NEAREST),
    ];
    let ints =
        [DIGIT_BITS, DIGIT_BITS.div_ceil(8), DEFAULT_DIGIT_LIMIT, LEAST_DIGIT_LIMIT].map(|size| int(size as i32));
    let (infinity, nan) = (cx.hash(float(f64::INFINITY))?, cx.hash(float(f64::NAN))?);
    let numeric = [i64::BITS.into(), HASH_MODULUS, infinity, nan, IMAGINARY_HASH_FACTOR].map(|item| *cx.int(item));
    let hashes = [&numeric[..], &[*cx.str("foldhash"), int(32), int(0), int(0)]].concat();
    for (class, items) in [(&FLOAT_INFO, &floats[..]), (&INT_INFO, &ints), (&HASH_INFO, &hashes)] {
        let info = new_named_tuple(cx, class, items)?;
        sys_globals.set_str(cx, class.name(), info);
    }
    Ok(())
}
