//! Control at run time: continuations, guards, parameters, suspension and demand.
//!
//! Koskari code is *resumable*: the core can copy its frames and take them off the stack. It always runs
//! above a [root](continuation::Root), and unless it is demanded, above a coroutine that passes its
//! suspensions on. Python code that calls a Koskari function gets such a coroutine.

mod arguments;
mod continuation;
mod defer;
mod demand;
pub mod event_loop;
mod generator;
mod guard;
mod parameter;
mod routines;
mod waiting;

use heddle::*;

pub use self::continuation::{FAILURE, JUMP, start_rooted};
pub use self::defer::coroutine_function;
pub use self::demand::{call_demanded, demanded};
pub(crate) use self::generator::{AsyncIteration, iter};
pub use self::parameter::{parameter, root_parameter};
pub use self::routines::SOURCE_NAME as ROUTINES;

/// The builtins that are about control.
pub const FUNCTIONS: &[&[NativeDef]] =
    &[defer::Functions::ALL, demand::Functions::ALL, generator::Functions::ALL, parameter::Functions::ALL];

/// What compiled code calls.
pub const HELPERS: &[&[NativeDef]] = &[
    continuation::Helpers::ALL,
    generator::Helpers::ALL,
    guard::Helpers::ALL,
    parameter::Helpers::ALL,
    waiting::Helpers::ALL,
];

static INTEROP: Interop = Interop {
    call_from_outside: |cx, function, args| routines::start_coroutine(cx, *function, args),
    foreign_result: waiting::await_implicitly,
    empty_variable: super::compile::empty_variable,
};

/// Readies a VM for Koskari code.
pub fn install(cx: &mut Context, builtins: Dict) {
    cx.set_interop(&INTEROP);
    cx.set_call_refusal(arguments::refuse);
    builtins.set_str(cx, "defer", cx.class(&defer::DEFER));
    builtins.set_str(cx, "demand", cx.class(&demand::DEMAND));
    generator::install(cx);
}
