//! The inverse hyperbolic functions.
//!
//! Rust's own are less accurate than the C library's. These rest on that library's logarithms, and
//! arrange each range so that nothing cancels.

use std::f64::consts::LN_2;

/// Beyond this, one is lost in the square of the argument. Below its inverse, the square is lost in one.
const LARGE: f64 = (1 << 28) as f64;

pub fn asinh(x: f64) -> f64 {
    let (size, square) = (x.abs(), x * x);
    let magnitude = match size {
        _ if size < 1.0 / LARGE => size,
        _ if size > LARGE => size.ln() + LN_2,
        _ if size > 2.0 => (2.0 * size + 1.0 / ((square + 1.0).sqrt() + size)).ln(),
        _ => (size + square / (1.0 + (1.0 + square).sqrt())).ln_1p(),
    };
    magnitude.copysign(x)
}

pub fn acosh(x: f64) -> f64 {
    let excess = x - 1.0;
    match x {
        ..1.0 => f64::NAN,
        LARGE.. => x.ln() + LN_2,
        _ if x > 2.0 => (2.0 * x - 1.0 / (x + (x * x - 1.0).sqrt())).ln(),
        _ => (excess + (2.0 * excess + excess * excess).sqrt()).ln_1p(),
    }
}

pub fn atanh(x: f64) -> f64 {
    let (size, double) = (x.abs(), 2.0 * x.abs());
    let magnitude = match size {
        _ if size < 1.0 / LARGE => size,
        ..0.5 => 0.5 * (double + double * size / (1.0 - size)).ln_1p(),
        _ => 0.5 * (double / (1.0 - size)).ln_1p(),
    };
    magnitude.copysign(x)
}
