//! `decimal`.
//!
//! A coefficient is a binary integer, so one of up to 38 digits needs no buffer, and products of long
//! ones are fast. `calculator` holds the arithmetic, and knows nothing of the classes. `short` is a quick
//! path for its commonest cases.

mod calculator;
mod class;
mod context;
mod convert;
mod notation;
mod number;
mod operations;
mod rounding;
mod short;
mod signal_dict;
mod signals;

use heddle::*;

use self::calculator::{MAX_EMAX, MAX_PREC, Settings};
pub(super) use self::class::Decimal;
use self::context::{DecimalContext, IEEE_MAX_BITS, PROTOTYPE, TEMPLATES};
pub(super) use self::operations::power;
use self::rounding::Rounding;
use self::signals::Signals;
use crate::lang::python::ModuleDef;

/// The version of the General Decimal Arithmetic Specification.
const SPECIFICATION: &str = "1.70";

pub(super) static DECIMAL: ModuleDef = ModuleDef {
    functions: &[context::Functions::ALL],
    classes: &[&class::DECIMAL, &class::DECIMAL_TUPLE, &context::CONTEXT],
    finish,
    ..ModuleDef::new("decimal", "Decimal floating-point arithmetic, with a precision that programs choose.")
};

fn finish<'v>(cx: &mut Context<'v>, globals: Dict<'v>) -> Result<()> {
    signals::define(cx, globals)?;
    Rounding::ALL.iter().for_each(|&(_, name)| globals.set_str(cx, name, name));
    for (name, limit) in [
        ("MAX_PREC", MAX_PREC),
        ("MAX_EMAX", MAX_EMAX),
        ("MIN_EMIN", -MAX_EMAX),
        ("MIN_ETINY", Settings::WIDEST.etiny()),
        ("IEEE_CONTEXT_MAX_BITS", IEEE_MAX_BITS),
    ] {
        globals.set_str(cx, name, limit);
    }
    globals.set_str(cx, "HAVE_THREADS", true);
    globals.set_str(cx, "HAVE_CONTEXTVAR", false);
    globals.set_str(cx, "__version__", SPECIFICATION);

    let extended = Settings { precision: 9, traps: Signals::NONE, ..Settings::DEFAULT };
    let traps = Settings::DEFAULT.traps | Signals::UNDERFLOW | Signals::CLAMPED;
    let basic = Settings { rounding: Rounding::HalfUp, traps, ..extended };
    let templates = [("DefaultContext", Settings::DEFAULT), ("BasicContext", basic), ("ExtendedContext", extended)]
        .map(|(name, settings)| {
            let context = *DecimalContext::new(cx, settings);
            globals.set_str(cx, name, context);
            context
        });
    cx.store(&PROTOTYPE, templates[0]);
    cx.store(&TEMPLATES, *Tuple::new(cx, &templates));

    let number = convert::abstract_class(cx, "Number")?;
    cx.call_method(number, "register", &[*cx.class(&class::DECIMAL)]).map(drop)
}
