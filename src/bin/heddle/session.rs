//! A VM for one run of the command, and the exit status that the run ends in.

use std::io::{self, Write};
use std::mem::ManuallyDrop;
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;

use heddle::lang::bare::Bare;
use heddle::lang::{Ending, FrontEnd, Invocation};
use heddle::{Code, Context, List, SandboxHost, SystemHost, Vm};
use signal_hook::consts::SIGINT;

use crate::options::Options;

/// The native stack, which bounds recursion through natives. Only what is touched takes memory.
const STACK: usize = 256 << 20;
const LEAST_STACK: usize = 16 << 20;

/// Why the command itself has something to say.
pub enum Failure {
    /// It was used wrongly.
    Usage(String),
    /// The program met a limit.
    Limit(heddle::Halt),
    /// Something that is no fault of the program's went wrong.
    Other(String),
}

impl Failure {
    pub fn report(self) -> ExitCode {
        let (status, message) = match self {
            Self::Other(message) => (1, message),
            Self::Usage(message) => (2, message),
            Self::Limit(limit) => (3, limit.to_string()),
        };
        _ = writeln!(io::stderr(), "heddle: {message}");
        ExitCode::from(status)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Other(error.to_string())
    }
}

/// What a subcommand ends in.
pub type Outcome = Result<ExitCode, Failure>;

/// A program, its language, and how to run it.
pub struct Job {
    pub front_end: &'static dyn FrontEnd,
    pub invocation: Invocation,
    pub options: Options,
}

impl Job {
    /// Compiles the program without running it.
    pub fn load<'v>(&self, cx: &mut Context<'v>) -> heddle::Result<Code<'v>> {
        let (front_end, program) = (self.front_end, &self.invocation.program);
        let bytecode = match self.options.is_assembly {
            true => Bare.read(cx, program).and_then(|text| front_end.assemble(cx, &text))?,
            false => front_end.read(cx, program).and_then(|source| front_end.compile(cx, &source))?,
        };
        self.front_end.link(cx, bytecode)
    }

    /// Runs the program, and adds the code of its top level to `units`.
    pub fn evaluate<'v>(&self, cx: &mut Context<'v>, units: Option<List<'v>>) -> heddle::Result<()> {
        if self.options.is_assembly {
            let code = self.load(cx)?;
            units.map_or(Ok(()), |units| units.push(cx, *code))?;
            return self.front_end.run(cx, code).map(drop);
        }
        let source = self.front_end.read(cx, &self.invocation.program)?;
        self.front_end.evaluate(cx, &source, units).map(drop)
    }
}

/// Prepares a new VM for a job, passes it to `action`, and concludes the program.
pub fn with_vm(job: &Job, action: impl FnOnce(&mut Context) -> heddle::Result<()> + Send) -> Outcome {
    with_watched_vm(job, |_| Ok(()), action, |_| ())
}

/// The same, with one step before the VM is prepared, and one after the program has ended in any way.
pub fn with_watched_vm(
    job: &Job,
    before: impl FnOnce(&mut Context) -> io::Result<()> + Send,
    action: impl FnOnce(&mut Context) -> heddle::Result<()> + Send,
    after: impl FnOnce(&Context) + Send,
) -> Outcome {
    let front_end = job.front_end;
    // The memory limit does not count the native stack, so a small limit gets a small one.
    let stack = job.options.limits.memory.map_or(STACK, |limit| (limit / 4).clamp(LEAST_STACK, STACK));
    panic::set_hook(Box::new(|panic| {
        _ = writeln!(io::stderr(), "heddle: a bug, which we would like to hear of: {panic}")
    }));
    let ending = stacker::grow(stack, || {
        // The process is about to end, which frees everything sooner.
        let mut vm = ManuallyDrop::new(Vm::new(front_end.language()));
        vm.enter(|cx| {
            configure(cx, job)?;
            before(cx)?;
            flush_on_panic(front_end, cx, |cx| {
                let outcome = front_end.prepare(cx, &job.invocation).and_then(|()| action(cx));
                let ending = front_end.conclude(cx, outcome);
                after(cx);
                Ok::<_, Failure>(ending)
            })
        })
    });
    match ending.map_err(|poisoned| Failure::Other(poisoned.to_string()))?? {
        Ending::Exited(status) => Ok(ExitCode::from(status as u8)),
        Ending::Failed => Ok(ExitCode::FAILURE),
        Ending::Interrupted => Ok(ExitCode::from(128 + SIGINT as u8)),
        Ending::Halted(limit) => Err(Failure::Limit(limit)),
    }
}

fn configure(cx: &mut Context, Job { front_end, invocation, options }: &Job) -> io::Result<()> {
    match &invocation.folder {
        _ if !options.sandbox => cx.set_host(SystemHost::new()),
        // Where there is no script, there is nothing beside it.
        Some(folder) if !folder.as_os_str().is_empty() => {
            let host = SandboxHost::with_sources(folder, front_end.extension())?;
            cx.set_host(front_end.other_imports().iter().fold(host, |host, other| host.and_extension(other)));
        }
        _ => cx.set_host(SandboxHost::new()),
    }
    if std::env::var_os("HEDDLE_GC_STRESS").is_some_and(|setting| !setting.is_empty() && setting != "0") {
        cx.stress_collector();
    }
    signal_hook::flag::register(SIGINT, cx.interrupt_handle().flag())?;
    cx.set_tier(options.tier);
    cx.set_limits(options.limits);
    Ok(())
}

/// A poisoned VM cannot be entered again, so its output has to be saved on the way out.
fn flush_on_panic<T>(front_end: &dyn FrontEnd, cx: &mut Context, action: impl FnOnce(&mut Context) -> T) -> T {
    panic::catch_unwind(AssertUnwindSafe(|| action(cx))).unwrap_or_else(|payload| {
        _ = front_end.flush(cx);
        panic::resume_unwind(payload)
    })
}
