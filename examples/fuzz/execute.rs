//! Running a case within limits, in a VM that is granted nothing.

use std::io;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use heddle::lang::{Ending, FrontEnd, Program, bare};
use heddle::{Context, Halt, Host, Limits, Native, Result, Stream, Tier, Value, Vm, natives};

const LIMITS: Limits = Limits { time: Some(Duration::from_millis(250)), memory: Some(64 << 20), fuel: Some(20_000) };

/// Grants only output, and keeps a checksum of that.
#[derive(Clone, Default)]
struct Listener(Arc<Mutex<u64>>);

impl Host for Listener {
    fn write_stream(&mut self, _: Stream, bytes: &[u8]) -> io::Result<()> {
        let mut sum = self.0.lock().unwrap();
        *sum = bytes.iter().fold(*sum, |sum, &byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
        Ok(())
    }
}

#[natives]
impl Extras {
    /// Makes the next safepoint raise, as Ctrl-C would.
    fn interrupt(cx: &mut Context) {
        cx.interrupt_handle().interrupt();
        cx.spend(usize::MAX);
    }
}

/// What an action gives in a new VM, unless it raises. A panic goes on.
pub fn in_vm<T>(
    front_end: &dyn FrontEnd,
    tier: Tier,
    action: impl FnOnce(&mut Context) -> Result<T> + Send,
) -> Option<T> {
    let outcome = Vm::new(front_end.language()).enter(|cx| {
        cx.set_tier(tier);
        front_end.prepare(cx, &Program::Text(String::new()).into())?;
        let interrupt = Native::new(cx, &Extras::ALL[0], Value::NONE);
        front_end.builtins(cx)?.set_str(cx, "interrupt", interrupt);
        cx.set_limits(LIMITS);
        action(cx)
    });
    outcome.expect("the VM does not panic").ok()
}

/// Runs a program and concludes it. Gives all that could be seen of that, unless time or memory ran out.
///
/// For some values of `variety`, the collector is stressed or the opcodes are counted.
pub fn program(
    front_end: &dyn FrontEnd,
    tier: Tier,
    variety: usize,
    run: impl for<'v> FnOnce(&mut Context<'v>) -> Result<Value<'v>> + Send,
) -> Option<String> {
    let listener = Listener::default();
    let (value, fuel, ending) = in_vm(front_end, tier, |cx| {
        cx.set_host(listener.clone());
        match variety % 16 {
            0..3 => cx.stress_collector(),
            3 => cx.count_opcodes(),
            _ => {}
        }
        let mut value = None;
        let outcome = run(cx).and_then(|result| bare::show(cx, result)).map(|shown| value = Some(shown));
        Ok((value, cx.fuel_used(), front_end.conclude(cx, outcome)))
    })?;
    let is_repeatable = !matches!(ending, Ending::Halted(Halt::Time | Halt::Memory));
    is_repeatable.then(|| format!("{value:?}, {ending:?}, fuel {fuel}, output {}", listener.0.lock().unwrap()))
}
