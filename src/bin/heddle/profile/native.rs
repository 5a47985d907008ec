//! Samples of the VM's own stack, through the `pprof` crate.

use super::traces::Trace;
use crate::session::Failure;

/// Ends the sampling, and gives the stacks.
pub type Finish = Box<dyn FnOnce() -> Result<Vec<Trace>, Failure>>;

#[cfg(not(feature = "pprof"))]
pub fn start() -> Result<Finish, Failure> {
    Err(Failure::Usage("--native needs a build with `--features pprof`".into()))
}

#[cfg(feature = "pprof")]
pub fn start() -> Result<Finish, Failure> {
    use super::traces::{Call, Lines};

    /// Samples in a second of CPU time. The kernel's tick may allow fewer.
    const FREQUENCY: i32 = 997;

    fn cpu_time() -> std::time::Duration {
        let time = rustix::time::clock_gettime(rustix::time::ClockId::ProcessCPUTime);
        std::time::Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
    }

    fn call(symbol: &pprof::Symbol) -> Call {
        let name = symbol.name();
        // The generator names a handler after its opcodes and their cases.
        let handler = name.strip_prefix("heddle::exec::handlers::").map(|handler| handler.replace("__", " "));
        let file = symbol.filename.as_ref().map_or(String::new(), |path| path.display().to_string());
        Call { name: handler.unwrap_or(name), file, lines: Lines { first: 0, current: symbol.lineno() as usize } }
    }

    /// Outermost first, and without the command's own calls, which are the same under every stack.
    fn calls(stack: &pprof::Frames) -> Vec<Call> {
        let mut calls: Vec<_> = stack.frames.iter().flatten().rev().map(call).collect();
        let is_in_vm = |call: &Call| {
            ["heddle::lang::", "heddle::object::", "heddle::exec::"].iter().any(|module| call.name.starts_with(module))
        };
        calls.split_off(calls.iter().position(is_in_vm).unwrap_or(0))
    }

    let failed = |error: pprof::Error| Failure::Other(format!("can't sample the VM: {error}"));
    // Unwinding from a signal is not safe inside these.
    let sampler = pprof::ProfilerGuardBuilder::default().blocklist(&["libc", "libgcc", "pthread", "vdso"]);
    let (guard, started) = (sampler.frequency(FREQUENCY).build().map_err(failed)?, cpu_time());
    Ok(Box::new(move || {
        let (spent, report) = (cpu_time() - started, guard.report().build().map_err(failed)?);
        let total = report.data.values().sum::<isize>() as f64;
        let trace = |(stack, &samples): (&pprof::Frames, &isize)| Trace {
            calls: calls(stack),
            samples: samples as u64,
            time: spent.mul_f64(samples as f64 / total),
        };
        Ok(report.data.iter().map(trace).collect())
    }))
}
