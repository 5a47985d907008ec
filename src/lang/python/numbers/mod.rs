//! Integers, floats and complex numbers, and the modules that compute with them.

mod builtins;
mod complex;
mod decimal;
mod float;
mod float_text;
mod info;
mod int;
mod int_text;
mod math;
mod numeral;
mod operators;
mod random;
mod receivers;

use heddle::*;

pub(super) use self::complex::Complex;
pub(super) use self::float::float_to_int;
pub(super) use self::float_text::float_repr;
pub(super) use self::info::describe;
pub(super) use self::int_text::{DEFAULT_DIGIT_LIMIT, LEAST_DIGIT_LIMIT, digit_limit, int_digits};
use super::Area;

pub(super) static AREA: Area = Area {
    members: &[
        (
            &classes::INT,
            &[
                int::IntMembers::ALL,
                int::IntIdentities::ALL,
                operators::IntOperators::ALL,
                operators::IntComparisons::ALL,
            ],
        ),
        (&classes::BOOL, &[int::BoolMembers::ALL, operators::BoolOperators::ALL]),
        (
            &classes::FLOAT,
            &[float::FloatMembers::ALL, operators::FloatOperators::ALL, operators::FloatComparisons::ALL],
        ),
    ],
    helpers: &[complex::Helpers::ALL],
    functions: &[builtins::Builtins::ALL],
    classes: &[&classes::INT, &classes::BOOL, &classes::FLOAT, &complex::COMPLEX],
    modules: &[&math::MATH, &complex::CMATH, &decimal::DECIMAL, &random::RANDOM],
};

#[cold]
fn overflow(cx: &Context, message: &str) -> Thrown {
    cx.error(&classes::OVERFLOW_ERROR, message)
}

/// Starts a call of a special method that the core has no name for, if the object's class has it.
fn start_named<'v>(cx: &mut Context<'v>, object: Value, name: &str, args: &[Value]) -> Result<Option<Step<'v>>> {
    let method = cx.class_of(object).lookup(cx, cx.name(name));
    method.map(|method| cx.start_member(method, object, Args::new(args))).transpose()
}

/// What a class method that makes a number gives: a subclass is called with the plain number.
fn start_as<'v>(cx: &mut Context<'v>, class: Class, number: Value<'v>) -> Result<Step<'v>> {
    if cx.class_of(number).is(*class) { Ok(Step::done(number)) } else { cx.start_call(*class, Args::new(&[number])) }
}
