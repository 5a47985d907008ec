//! Tasks, driven from Python through a few natives.

use std::sync::atomic::{AtomicUsize, Ordering};

use heddle::{Context, Exception, Halt, Limits, Native, Result, Resumed, Task, Tier, Value, natives};

use crate::support::{Python, TIERS, evaluate, globals};

static RELEASED: AtomicUsize = AtomicUsize::new(0);

fn task(cx: &mut Context, number: i64) -> Task {
    cx.state::<Vec<Task>>()[number as usize]
}

fn describe(resumed: Resumed<'_>) -> (&'static str, Value<'_>) {
    match resumed {
        Resumed::Suspended(value) => ("suspended", value),
        Resumed::Finished(value) => ("finished", value),
    }
}

#[natives]
impl Scheduler {
    fn spawn<'v>(cx: &mut Context<'v>, callee: Value<'v>, args: &[Value<'v>]) -> usize {
        let task = cx.spawn(callee, args);
        cx.state::<Vec<Task>>().push(task);
        cx.state::<Vec<Task>>().len() - 1
    }

    fn resume<'v>(cx: &mut Context<'v>, number: i64, value: Value<'v>) -> Result<(&'static str, Value<'v>)> {
        let task = task(cx, number);
        cx.resume(task, value).map(describe)
    }

    fn throw<'v>(cx: &mut Context<'v>, number: i64, error: Exception<'v>) -> Result<(&'static str, Value<'v>)> {
        let task = task(cx, number);
        cx.resume_raising(task, error).map(describe)
    }

    fn suspend<'v>(cx: &mut Context<'v>, value: Value<'v>) -> Result<Value<'v>> {
        cx.suspend(value)
    }

    fn hold<'v>(cx: &mut Context<'v>) -> Result<Value<'v>> {
        cx.suspend(Value::NONE).inspect_err(|_| _ = RELEASED.fetch_add(1, Ordering::Relaxed))
    }

    fn cancel<'v>(cx: &mut Context<'v>, number: i64) -> bool {
        let task = task(cx, number);
        cx.cancel(task)
    }
}

fn python_at(tier: Tier) -> Python {
    let mut python = Python::at(tier);
    let define = |cx: &mut Context| {
        for definition in Scheduler::ALL {
            let (name, native) = (cx.name(definition.signature.name), Native::new(cx, definition, Value::NONE));
            globals(cx).set_name(cx, name, *native);
        }
    };
    python.0.enter(define).unwrap();
    python
}

fn python() -> Python {
    python_at(Tier::default())
}

#[test]
fn tasks_take_turns_under_a_native_while_the_collector_runs() {
    let source = "
def work(words):
    return sorted([word * 2 for word in words], key=lambda word: suspend([word]))
tasks, seen = [spawn(work, 'abc'), spawn(work, 'xyz')], []
for key in [None, 3, 2, 1]:
    seen += [resume(task, key)[1] for task in tasks]
seen";
    for tier in TIERS {
        let mut python = python_at(tier);
        python.0.enter(|cx| cx.stress_collector()).unwrap();
        let expected = "[['aa'], ['xx'], ['bb'], ['yy'], ['cc'], ['zz'], ['cc', 'bb', 'aa'], ['zz', 'yy', 'xx']]";
        assert_eq!(python.run(source), expected);
    }
}

#[test]
fn exceptions_go_in_and_out_and_each_task_handles_its_own() {
    let mut python = python();
    python.run(
        "
import sys
def work():
    try: suspend(1)
    except KeyError:
        suspend(2)
        raise
task = spawn(work)",
    );
    assert_eq!(
        python.run("resume(task, None), throw(task, KeyError('k'))[1], sys.exception()"),
        "(('suspended', 1), 2, None)"
    );
    assert_eq!(python.run("resume(task, None)"), "KeyError('k')");
    assert_eq!(python.run("resume(task, None)"), "RuntimeError('the task has ended')");
    assert_eq!(python.run("me = spawn(lambda: resume(me, 0))\nresume(me, 0)"), "RuntimeError('the task is running')");
    assert_eq!(python.run("suspend(0)"), "RuntimeError('no task is running')");
}

#[test]
fn a_task_has_its_own_depth_check() {
    let source = "
import sys
sys.setrecursionlimit(10_000_000)
def deep(): return sorted([1], key=lambda _: deep())
def work():
    try: deep()
    except RecursionError: return eval('[' * 150 + ']' * 150) and 'caught'
resume(spawn(work), None)";
    assert_eq!(python().run(source), "('finished', 'caught')");
}

#[test]
fn cancelling_or_dropping_returns_through_natives_and_runs_no_guest_code() {
    let mut python = python();
    let source = "
ran = []
def work():
    try: sorted([1], key=lambda _: hold())
    finally: ran.append(1)
first, second, unstarted = spawn(work), spawn(work), spawn(work)
resume(first, None), resume(second, None)
cancel(first), cancel(first), cancel(unstarted), ran";
    assert_eq!(python.run(source), "(True, False, True, [])");
    assert_eq!(RELEASED.load(Ordering::Relaxed), 1);
    drop(python);
    assert_eq!(RELEASED.load(Ordering::Relaxed), 2);
}

#[test]
fn a_time_slice_takes_a_task_out_of_a_loop() {
    let mut python = python();
    let preempt = |cx: &mut Context| cx.current_task().map_or(Ok(()), |_| cx.suspend(Value::TRUE).map(drop));
    python.0.enter(|cx| cx.set_time_slice(Some(preempt))).unwrap();
    assert_eq!(python.run("def spin():\n while True: pass\nresume(spawn(spin), None)"), "('suspended', True)");
}

#[test]
fn limits_cover_tasks() {
    let flood = "for _ in range(5000): resume(spawn(suspend, 0), None)";
    let spin = "def spin():\n while True: pass\nresume(spawn(spin), None)";
    let cases = [
        (flood, Limits { memory: Some(8 << 20), ..Limits::default() }, Halt::Memory),
        (spin, Limits { fuel: Some(10_000), ..Limits::default() }, Halt::Fuel),
    ];
    for (source, limits, expected) in cases {
        let halt = python().0.enter(|cx| {
            cx.set_limits(limits);
            evaluate(cx, source).err().and(cx.halted())
        });
        assert_eq!(halt.unwrap(), Some(expected));
    }
}
