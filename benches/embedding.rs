//! What embedding costs: `cargo run --release -p heddle-benches --bin embedding [FILTER]`.
//!
//! It uses the system's allocator, as a host does unless it chooses another.

#[path = "../tests/embedding/counting.rs"]
mod counting;

use std::hint::black_box;
use std::time::{Duration, Instant};

use heddle::embed::{Ask, ClassBuilder, Handle, HostType, Result};
use heddle::lang::python::Python;
use heddle::{Limits, Vm};

use self::counting::held_bytes;

const ROUNDS: usize = 9;

fn main() -> Result<()> {
    let filter = std::env::args().nth(1).unwrap_or_default();
    let groups: [(_, fn() -> _); 6] = [
        ("new", new),
        ("inward", inward),
        ("outward", outward),
        ("pause", pause),
        ("threads", threads),
        ("leaks", leaks),
    ];
    groups.into_iter().filter(|(name, _)| name.contains(&filter)).try_for_each(|(_, group)| group())
}

fn report(what: &str, figure: f64, unit: &str) {
    println!("{what:<52}{figure:>9.2} {unit}");
}

/// The median time of an action over some rounds, in nanoseconds.
fn time<T>(repeats: u32, mut action: impl FnMut() -> Result<T>) -> Result<f64> {
    let mut round = |_| {
        let start = Instant::now();
        (0..repeats).try_for_each(|_| action().map(|result| drop(black_box(result))))?;
        Ok(start.elapsed().as_secs_f64() * 1e9 / f64::from(repeats))
    };
    let mut times = (0..ROUNDS).map(&mut round).collect::<Result<Vec<_>>>()?;
    times.sort_by(f64::total_cmp);
    Ok(times[ROUNDS / 2])
}

/// A VM is lazy, so it counts as made once it has run something.
fn started() -> Result<Vm> {
    let mut vm = Vm::with(&Python);
    vm.exec("print('ready')").map(|()| vm)
}

/// Linux tells it.
fn resident_kilobytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse().ok()
}

fn new() -> Result<()> {
    report("a new VM, its first program, and its drop", time(200, started)? / 1e3, "µs");
    let (held, resident) = (held_bytes(), resident_kilobytes());
    let vms = (0..1000).map(|_| started()).collect::<Result<Vec<_>>>()?;
    report("  allocated by each", (held_bytes() - held) as f64 / 1024.0 / vms.len() as f64, "KB");
    if let Some((before, after)) = resident.zip(resident_kilobytes()) {
        report("  resident for each", (after - before) / vms.len() as f64, "KB");
    }
    Ok(())
}

fn inward() -> Result<()> {
    let mut vm = started()?;
    let add: Handle = vm.eval("def add(a, b): return a + b\nadd")?;
    report("host calls add(a, b)", time(200_000, || vm.call::<i64>(&add, black_box((1, 2))))?, "ns");
    report("  by its name", time(200_000, || vm.call::<i64>("add", black_box((1, 2))))?, "ns");
    vm.set_limits(Limits { time: None, memory: Some(16 << 20), fuel: Some(1000) });
    report("  under fuel and memory limits", time(200_000, || vm.call::<i64>(&add, black_box((1, 2))))?, "ns");
    vm.set_limits(Limits { time: Some(Duration::from_secs(1)), memory: Some(16 << 20), fuel: Some(1000) });
    report("  and a time limit", time(200_000, || vm.call::<i64>(&add, black_box((1, 2))))?, "ns");
    Ok(())
}

struct Counter(i64);

impl HostType for Counter {
    const NAME: &str = "Counter";

    fn define(class: &mut ClassBuilder<Self>) {
        class.method("add", |this: &mut Self, step: i64| this.0 += step);
    }
}

fn outward() -> Result<()> {
    let mut vm = started()?;
    vm.register("add", |a: i64, b: i64| a + b)?;
    vm.set("counter", Counter(0))?;
    for (what, call) in [("guest calls add(a, b), with its loop", "add(n, 1)"), ("  a method", "counter.add(n)")] {
        vm.exec(&format!("def repeat():\n    for n in range(100_000): {call}"))?;
        report(what, time(5, || vm.call::<()>("repeat", ()))? / 1e5, "ns");
    }
    Ok(())
}

fn pause() -> Result<()> {
    let mut vm = started()?;
    vm.register("ask", || Ask(()))?;
    let mut run = vm.start(|guest| guest.eval::<()>("while True: ask()"))?;
    report("a run resumes and pauses", time(100_000, || vm.resume(&mut run))?, "ns");
    Ok(())
}

fn threads() -> Result<()> {
    let work = || started()?.exec("for _ in range(20): sorted({n: str(n * n) for n in range(50_000)}.values())");
    let on = |threads| {
        time(1, || {
            let workers: Vec<_> = (0..threads).map(|_| std::thread::spawn(work)).collect();
            workers.into_iter().try_for_each(|worker| worker.join().expect("a VM does not panic"))
        })
    };
    report("two threads with a VM each, against one", 2.0 * on(1)? / on(2)?, "times");
    Ok(())
}

fn leaks() -> Result<()> {
    let cycle = |count| {
        (0..count).try_for_each(|_| {
            let mut vm = Vm::with(&Python);
            vm.register("ask", || Ask(()))?;
            let mut run = vm.start(|guest| guest.eval::<()>("ring = [ask]\nring.append(ring)\nask()"))?;
            vm.resume(&mut run).map(drop)
        })
    };
    cycle(100)?;
    let (held, resident) = (held_bytes(), resident_kilobytes());
    cycle(100_000)?;
    report("left by 100,000 VMs, each dropped in a paused run", (held_bytes() - held) as f64, "bytes");
    if let Some((before, after)) = resident.zip(resident_kilobytes()) {
        report("  growth of the resident set", after - before, "KB");
    }
    Ok(())
}
