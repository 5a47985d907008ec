//! Twine, a small language with closures, on Heddle's core. `docs/front-ends.md` walks through it.
//!
//! `cargo run --release --no-default-features --example front_end [FILE]`

mod compile;
mod lex;

use std::process::ExitCode;
use std::sync::Arc;

use heddle::bytecode::{Source, Verified};
use heddle::lang::{Ending, FrontEnd, bare, syntax_error};
use heddle::{Context, Limits, NativeDef, Result, Stream, SystemHost, Value, Vm, natives};

struct Twine;

impl FrontEnd for Twine {
    fn name(&self) -> &'static str {
        "twine"
    }

    fn extension(&self) -> &'static str {
        "twine"
    }

    fn compile(&self, cx: &mut Context, source: &Arc<Source>) -> Result<Verified> {
        compile::program(source).map_err(|error| syntax_error(cx, &error))
    }

    fn functions(&self) -> &'static [NativeDef] {
        Builtins::ALL
    }
}

#[natives]
impl Builtins {
    fn print<'v>(cx: &mut Context<'v>, value: Value<'v>) -> Result<()> {
        let line = format!("{}\n", bare::show(cx, value)?);
        let written = cx.host().write_stream(Stream::Output, line.as_bytes());
        written.map_err(|error| cx.value_error(error.to_string()))
    }

    fn sqrt(number: f64) -> f64 {
        number.sqrt()
    }
}

fn main() -> std::result::Result<ExitCode, Box<dyn std::error::Error>> {
    let source = match std::env::args().nth(1) {
        Some(path) => Source::decode(&path, &std::fs::read(&path)?)?,
        None => Source::new("tour.twine", include_str!("tour.twine")),
    };
    let ending = Vm::new(Twine.language()).enter(|cx| {
        cx.set_host(SystemHost::new());
        cx.set_limits(Limits { memory: Some(256 << 20), ..Limits::default() });
        let outcome = Twine.evaluate(cx, &source, None).map(drop);
        Twine.conclude(cx, outcome)
    })?;
    if let Ending::Halted(limit) = ending {
        eprintln!("{limit}");
    }
    Ok(if ending == Ending::Exited(0) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

#[cfg(test)]
mod tests;
