//! `math`.

mod floats;
pub(super) mod hyperbolic;
mod integers;
mod sums;
mod transcendental;

use std::f64::consts::{E, PI, TAU};

use heddle::*;

use super::overflow;
use crate::lang::python::ModuleDef;

pub(super) static MATH: ModuleDef = ModuleDef {
    functions: &[transcendental::Transcendental::ALL, floats::Floats::ALL, integers::Integers::ALL, sums::Sums::ALL],
    finish: |cx, globals| {
        define_constants(cx, globals);
        Ok(())
    },
    ..ModuleDef::new("math", "Mathematical functions of real numbers.")
};

pub(super) fn define_constants(cx: &mut Context, globals: Dict) {
    for (name, value) in [("pi", PI), ("e", E), ("tau", TAU), ("inf", f64::INFINITY), ("nan", f64::NAN)] {
        globals.set_str(cx, name, value);
    }
}

/// Why a function has no result.
#[derive(Clone, Copy)]
pub(super) enum Fault {
    Domain,
    Range,
}

impl Fault {
    #[cold]
    fn raise(self, cx: &Context) -> Thrown {
        match self {
            Self::Domain => cx.value_error("math domain error"),
            Self::Range => overflow(cx, "math range error"),
        }
    }

    pub fn check<T>(cx: &Context, outcome: std::result::Result<T, Self>) -> Result<T> {
        outcome.map_err(|fault| fault.raise(cx))
    }
}

/// How far apart `isclose` lets two numbers be.
pub(super) struct Tolerances {
    relative: f64,
    absolute: f64,
}

impl Tolerances {
    pub fn new(cx: &Context, relative: Option<f64>, absolute: Option<f64>) -> Result<Self> {
        let (relative, absolute) = (relative.unwrap_or(1e-9), absolute.unwrap_or(0.0));
        if relative < 0.0 || absolute < 0.0 {
            return Err(cx.value_error("tolerances must be non-negative"));
        }
        Ok(Self { relative, absolute })
    }

    /// `size` is the larger of the two magnitudes.
    pub fn allow(&self, distance: f64, size: f64) -> bool {
        distance <= self.relative * size || distance <= self.absolute
    }
}
