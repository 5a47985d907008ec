//! Pausing, resuming and dropping.

use std::future::{pending, poll_fn};
use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use heddle::embed::{Ask, Await, Error, ErrorKind, FromGuest, Grants, Guest, Handle, Progress, Result, Run};
use heddle::{Halt, Resumed, Value, Vm};

use crate::{failure, fuel, halt_of, megabytes, milliseconds, python, stressed};

fn start<T: FromGuest + 'static>(vm: &mut Vm, source: &'static str) -> Run<T> {
    vm.register("ask", |number: i64| Ask(number)).unwrap();
    vm.start(|guest| guest.eval(source)).unwrap()
}

#[track_caller]
fn question<T: Send + 'static>(vm: &mut Vm, run: &mut Run<T>) -> i64 {
    let Progress::Asked(question) = vm.resume(run).unwrap() else { panic!("the run should have asked") };
    *question.downcast().unwrap()
}

/// The value, and how often it paused on the way.
fn finish<T: Send + 'static>(vm: &mut Vm, run: &mut Run<T>) -> Result<(T, usize)> {
    for pauses in 0.. {
        if let Progress::Done(value) = vm.resume(run)? {
            return Ok((value, pauses));
        }
    }
    unreachable!()
}

#[test]
fn runs_pause_at_host_calls_under_a_sort_and_interleave() -> Result<()> {
    let mut vm = stressed();
    let mut runs = ["sorted([1, 2, 3], key=ask)", "sorted([4, 5, 6], key=lambda n: [ask(n)])"]
        .map(|source| start::<Vec<i64>>(&mut vm, source));
    for _ in 0..3 {
        for run in &mut runs {
            let number = question(&mut vm, run);
            run.answer(vm.eval::<i64>(&format!("-{number}"))?);
        }
    }
    assert_eq!(finish(&mut vm, &mut runs[0])?, (vec![3, 2, 1], 0));
    assert_eq!(finish(&mut vm, &mut runs[1])?, (vec![6, 5, 4], 0));
    assert_eq!(vm.resume(&mut runs[0]).unwrap_err().message(), "the run has ended");
    assert_eq!(failure(&mut vm, "ask(1)"), "RuntimeError: this call can only be made in a run that can pause");
    Ok(())
}

#[test]
fn an_answer_can_be_an_error_or_nothing() -> Result<()> {
    let mut vm = python();
    let mut run = start::<()>(&mut vm, "assert ask(1) is None\nask(2)");
    assert_eq!((question(&mut vm, &mut run), question(&mut vm, &mut run)), (1, 2));
    run.answer(Err::<(), _>(Error::new("TimeoutError", "too slow")));
    assert_eq!(python().resume(&mut run).unwrap_err().message(), "the run belongs to another VM");
    let error = vm.resume(&mut run).unwrap_err();
    assert_eq!((error.to_string().as_str(), error.frames()[0].line()), ("TimeoutError: too slow", 2));
    Ok(())
}

#[test]
fn slices_of_fuel_add_up_to_the_same_run() -> Result<()> {
    const SOURCE: &str = "import textwrap\nsum(sorted(range(300), key=lambda n: sum(k for k in range(n % 7)))[:50])";
    let mut whole = python();
    let expected: i64 = whole.eval(SOURCE)?;
    for slice in [0, 1, 100] {
        let mut vm = python();
        let mut run = start::<i64>(&mut vm, SOURCE);
        vm.set_limits(fuel(slice));
        let (value, pauses) = finish(&mut vm, &mut run)?;
        assert_eq!((value, vm.fuel_used()), (expected, whole.fuel_used()));
        assert!(pauses as u64 >= whole.fuel_used() / (slice + 1) - 1);
    }
    Ok(())
}

#[test]
fn time_and_memory_limits_pause() -> Result<()> {
    let mut vm = python();
    vm.set_host(Grants::new().clock());
    vm.exec("import re, time")?;
    for source in ["while True: pass", "time.sleep(60)", "re.match('(a+)+b', 'a' * 60)"] {
        let mut run = vm.start(|guest| guest.eval::<()>(source))?;
        vm.set_limits(milliseconds(20));
        for _ in 0..3 {
            assert!(matches!(vm.resume(&mut run)?, Progress::Limit(Halt::Time)), "{source}");
        }
    }
    vm.set_limits(megabytes(4));
    let mut run = vm.start(|guest| guest.eval::<usize>("len(bytes(10_000_000))"))?;
    for _ in 0..2 {
        assert!(matches!(vm.resume(&mut run)?, Progress::Limit(Halt::Memory)));
    }
    vm.set_limits(megabytes(40));
    assert_eq!(finish(&mut vm, &mut run)?, (10_000_000, 0));
    Ok(())
}

#[test]
fn dropping_a_run_frees_it_and_runs_no_guest_code() -> Result<()> {
    let (mut vm, count) = (python(), Arc::new(()));
    let held = count.clone();
    vm.register("hold", move |guest: &mut Guest, function: Handle| {
        let _on_the_stack = held.clone();
        guest.call::<()>(&function, ())
    })?;
    let source = "def work(big):\n try: hold(lambda: ask(1))\n finally: ran.append(1)\nran = []\nwork('x' * 5_000_000)";
    let (mut first, mut second) = (start::<()>(&mut vm, source), start::<()>(&mut vm, source));
    assert_eq!((question(&mut vm, &mut first), question(&mut vm, &mut second)), (1, 1));
    assert!(vm.collect_garbage()? > 10_000_000);
    drop(first);
    assert!(vm.collect_garbage()? < 6_000_000);
    assert_eq!((vm.eval::<usize>("len(ran)")?, Arc::strong_count(&count)), (0, 3));
    drop(vm);
    assert_eq!(Arc::strong_count(&count), 1);
    Ok(())
}

#[test]
fn a_run_moves_between_threads_even_while_it_compiles() -> Result<()> {
    let mut vm = python();
    vm.set("source", format!("{}0{}", "[1, ".repeat(150), "]".repeat(150)))?;
    let mut run = start::<usize>(&mut vm, "len(eval('[' + ','.join([source] * 50) + ']'))");
    vm.set_limits(fuel(1));
    loop {
        if let Progress::Done(length) = std::thread::scope(|scope| scope.spawn(|| vm.resume(&mut run)).join().unwrap())?
        {
            assert_eq!(length, 50);
            return Ok(());
        }
    }
}

#[test]
fn a_run_pauses_with_the_task_that_it_is_resuming() -> Result<()> {
    let mut vm = stressed();
    vm.register("in_task", |guest: &mut Guest, function: Handle| {
        guest.attempt(|cx| {
            assert!(cx.current_task().is_none());
            let task = cx.spawn(function.value(cx)?, &[]);
            let (Resumed::Finished(value) | Resumed::Suspended(value)) = cx.resume(task, Value::NONE)?;
            Ok(Handle::new(cx, value))
        })
    })?;
    let source = "in_task(lambda: ask(1) + 1)";
    let (mut kept, mut dropped) = (start::<i32>(&mut vm, source), start::<i32>(&mut vm, source));
    assert_eq!((question(&mut vm, &mut kept), question(&mut vm, &mut dropped)), (1, 1));
    drop(dropped);
    kept.answer(41);
    assert_eq!(finish(&mut vm, &mut kept)?, (42, 0));
    Ok(())
}

#[test]
fn a_run_can_overflow_be_stopped_or_panic() -> Result<()> {
    let mut vm = python();
    let deep = "import sys\nsys.setrecursionlimit(10**7)\ndef f(): sorted([1], key=lambda _: f())\nf()";
    let (mut overflowing, mut endless) = (start::<()>(&mut vm, deep), start::<()>(&mut vm, "while True: pass"));
    assert_eq!(vm.resume(&mut overflowing).unwrap_err().class(), "RecursionError");
    vm.interrupt_handle().stop();
    assert_eq!(halt_of(vm.resume(&mut endless)), Halt::Stopped);
    vm.register("bug", || -> () { panic!("oops") })?;
    let (mut bystander, mut buggy) = (start::<()>(&mut vm, "ask(0)"), start::<()>(&mut vm, "bug()"));
    question(&mut vm, &mut bystander);
    assert_eq!(vm.resume(&mut buggy).unwrap_err().kind(), ErrorKind::Poisoned);
    Ok(())
}

#[test]
fn futures_are_awaited_within_one_set_of_limits() -> Result<()> {
    let mut vm = python();
    vm.register("never", || Await(pending::<()>()))?;
    vm.register("later", |number: i32| {
        let mut is_ready = false;
        Await(poll_fn(
            move |_| if std::mem::replace(&mut is_ready, true) { Poll::Ready(-number) } else { Poll::Pending },
        ))
    })?;
    vm.set_limits(fuel(1000));
    let mut drive = |source| {
        let mut run = start::<Vec<i32>>(&mut vm, source);
        let mut future = pin!(vm.resume_async(&mut run));
        (0..5000).find_map(|_| match future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(progress) => Some(format!("{:?}", progress.unwrap())),
            Poll::Pending => None,
        })
    };
    assert_eq!(drive("sorted([1, 2, 3], key=later)").unwrap(), "Done([3, 2, 1])");
    assert_eq!(drive("while True: later(0)").unwrap(), "Limit(Fuel)");
    assert_eq!(drive("never()"), None);
    assert_eq!(failure(&mut vm, "later(1)"), "RuntimeError: this call can only be made in an async run");
    Ok(())
}
