//! The arithmetic of complex numbers. Infinities follow annex G of the C standard.

use std::ops::{Mul, Neg};

/// A complex number as plain data.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Parts {
    pub re: f64,
    pub im: f64,
}

pub(super) const fn parts(re: f64, im: f64) -> Parts {
    Parts { re, im }
}

impl Parts {
    pub const ZERO: Self = parts(0.0, 0.0);
    pub const ONE: Self = parts(1.0, 0.0);
    pub const NAN: Self = parts(f64::NAN, f64::NAN);

    pub fn is_finite(self) -> bool {
        self.re.is_finite() && self.im.is_finite()
    }

    pub fn is_infinite(self) -> bool {
        self.re.is_infinite() || self.im.is_infinite()
    }

    pub fn has_nan(self) -> bool {
        self.re.is_nan() || self.im.is_nan()
    }

    fn is_all_nan(self) -> bool {
        self.re.is_nan() && self.im.is_nan()
    }

    #[inline]
    pub fn map(self, change: impl Fn(f64) -> f64) -> Self {
        parts(change(self.re), change(self.im))
    }

    /// The distance from zero, unless that is too large for a float.
    pub fn magnitude(self) -> Option<f64> {
        Some(self.re.hypot(self.im)).filter(|magnitude| magnitude.is_finite() || !self.is_finite())
    }

    pub fn phase(self) -> f64 {
        self.im.atan2(self.re)
    }

    /// Where an infinite number points: an infinite part becomes one and any other zero.
    fn direction(self) -> Self {
        self.map(|part| f64::from(u8::from(part.is_infinite())).copysign(part))
    }

    #[inline]
    fn plain_product(self, other: Self) -> Self {
        parts(self.re * other.re - self.im * other.im, self.re * other.im + self.im * other.re)
    }

    fn conjugate_product(self, other: Self) -> Self {
        parts(self.re * other.re + self.im * other.im, self.im * other.re - self.re * other.im)
    }

    /// The product where the plain one has lost an infinity.
    #[cold]
    fn infinite_product(self, other: Self) -> Self {
        let terms = [self.re * other.re, self.im * other.im, self.re * other.im, self.im * other.re];
        if !self.is_infinite() && !other.is_infinite() && !terms.iter().any(|term| term.is_infinite()) {
            return Self::NAN;
        }
        let tame = |factor: Self| match factor.is_infinite() {
            true => factor.direction(),
            false => factor.map(|part| if part.is_nan() { 0.0_f64.copysign(part) } else { part }),
        };
        tame(self).plain_product(tame(other)).map(|part| part * f64::INFINITY)
    }

    /// The quotient by Smith's method, which avoids needless overflow. There is none by zero.
    pub fn divide(self, divisor: Self) -> Option<Self> {
        let Self { re, im } = self;
        let quotient = divisor.scale_for_division(
            |ratio| parts(re + im * ratio, im - re * ratio),
            |ratio| parts(re * ratio + im, im * ratio - re),
        )?;
        Some(match quotient.is_all_nan() {
            true if self.is_infinite() && divisor.is_finite() => {
                self.direction().conjugate_product(divisor).map(|part| part * f64::INFINITY)
            }
            true if self.is_finite() && divisor.is_infinite() => {
                self.conjugate_product(divisor.direction()).map(|part| part * 0.0)
            }
            _ => quotient,
        })
    }

    /// The quotient of a real number and this one. There is none by zero.
    pub fn divide_into(self, real: f64) -> Option<Self> {
        let quotient =
            self.scale_for_division(|ratio| parts(real, -real * ratio), |ratio| parts(real * ratio, -real))?;
        let vanishes = quotient.is_all_nan() && real.is_finite() && self.is_infinite();
        Some(if vanishes {
            parts(self.direction().re, -self.direction().im).map(|part| part * real * 0.0)
        } else {
            quotient
        })
    }

    /// Hands the ratio of this divisor's smaller part to its larger to `if_real` or `if_imaginary`,
    /// by which is larger, and divides what that gives.
    #[inline]
    fn scale_for_division(self, if_real: impl Fn(f64) -> Self, if_imaginary: impl Fn(f64) -> Self) -> Option<Self> {
        let Self { re, im } = self;
        if self == Self::ZERO {
            None
        } else if re.abs() >= im.abs() {
            Some(if_real(im / re).map(|part| part / (re + im * (im / re))))
        } else {
            Some(if_imaginary(re / im).map(|part| part / (re * (re / im) + im)))
        }
    }

    /// The power. There is none of zero to a negative or complex exponent.
    pub fn power(self, exponent: Self) -> Option<Self> {
        /// Up to here, repeated multiplication is the more accurate way.
        const MOST_FACTORS: f64 = 100.0;
        if exponent.im == 0.0 && exponent.re.fract() == 0.0 && exponent.re.abs() <= MOST_FACTORS {
            let product = self.repeated_product(exponent.re.abs() as u32);
            return if exponent.re > 0.0 { Some(product) } else { Self::ONE.divide(product) };
        } else if self == Self::ZERO {
            return (exponent.im == 0.0 && (exponent.re > 0.0 || exponent.re.is_nan())).then_some(Self::ZERO);
        }
        let (magnitude, phase) = (self.re.hypot(self.im), self.phase());
        let (mut length, mut angle) = (magnitude.powf(exponent.re), phase * exponent.re);
        if exponent.im != 0.0 {
            length *= (-phase * exponent.im).exp();
            angle += exponent.im * magnitude.ln();
        }
        (!angle.is_infinite()).then(|| parts(length * angle.cos(), length * angle.sin()))
    }

    fn repeated_product(self, mut count: u32) -> Self {
        let (mut product, mut square) = (Self::ONE, self);
        while count > 0 {
            if count % 2 == 1 {
                product = product * square;
            }
            (square, count) = (square * square, count / 2);
        }
        product
    }
}

impl Mul for Parts {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        let product = self.plain_product(other);
        if product.is_all_nan() { self.infinite_product(other) } else { product }
    }
}

impl Neg for Parts {
    type Output = Self;

    fn neg(self) -> Self {
        self.map(f64::neg)
    }
}
