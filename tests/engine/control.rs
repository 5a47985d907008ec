//! Tail calls, continuations, marks and suspension, in Python that has been made resumable.

use heddle::bytecode::assembly::{Assembly, assemble};
use heddle::bytecode::{Source, Verified};
use heddle::*;

use crate::support::{Python, TIERS, compiled, evaluate, globals, run, show};

#[natives]
impl Natives {
    fn marks<'v>(cx: &Context<'v>) -> List<'v> {
        List::new(cx, cx.marks())
    }

    fn find_prompt(cx: &Context, tag: Value) -> String {
        format!("{:?}", cx.find_prompt(tag))
    }

    fn suspend<'v>(cx: &mut Context<'v>, payload: Value<'v>) -> Result<Step<'v>> {
        cx.start_suspend(payload)?.ok_or_else(|| cx.value_error("barrier"))
    }

    fn payload<'v>(cx: &Context<'v>, k: Continuation<'v>) -> Value<'v> {
        k.payload(cx)
    }

    fn throw<'v>(cx: &mut Context<'v>, k: Continuation<'v>, exception: Exception<'v>) -> Result<Step<'v>> {
        k.start_raise(cx, exception)
    }

    fn jump<'v>(cx: &mut Context<'v>, k: Continuation<'v>, value: Value<'v>) -> Result<Step<'v>> {
        k.start_jump(cx, value, |cx, _, _| cx.value_error("detour"))
    }

    fn demanded<'v>(cx: &mut Context<'v>, function: Function<'v>) -> Function<'v> {
        function.demanded(cx)
    }

    fn apply<'v>(cx: &mut Context<'v>, callee: Value<'v>, arguments: &[Value<'v>]) -> Result<Step<'v>> {
        cx.start_resumable_call(callee, Args::new(arguments))
    }
}

/// Each function is resumable, returns by tail calls, and shares the locals whose names start with `shared`.
fn resumable(source: &str) -> Verified {
    let text = Assembly { language: "python".into(), main: compiled(source) }.to_string();
    let rewrite = |line: &str| match line.trim_start().split_once(' ').unwrap_or((line.trim_start(), "")) {
        ("function", _) => format!("{line}\nresumable\n"),
        ("Return", rest) => format!("TailReturn {rest}\n"),
        ("local", names) => {
            let shared = names.split(", ").filter(|name| name.starts_with("shared"));
            shared.fold(format!("{line}\n"), |lines, name| format!("{lines}share {name}\n"))
        }
        _ => format!("{line}\n"),
    };
    assemble(&Source::new("<test>", text.lines().map(rewrite).collect::<String>())).unwrap().main
}

pub fn run_resumable<'v>(cx: &mut Context<'v>, source: &str) -> Result<Value<'v>> {
    for native in Natives::ALL {
        globals(cx).set_str(cx, native.signature.name, Native::new(cx, native, Value::NONE));
    }
    run(cx, assemble(&Source::new("control.hasm", include_str!("control.hasm"))).unwrap().main)?;
    run(cx, resumable(source))
}

/// Expects the same of `main()` at each tier, both before and after its sites have elected.
#[track_caller]
fn check(source: &str, expected: &str) {
    for (tier, is_stressed) in TIERS.into_iter().zip([true, false, false]) {
        let shown = Python::at(tier).0.enter(|cx| {
            if is_stressed && !source.contains("000") {
                cx.stress_collector();
            }
            run_resumable(cx, source).unwrap();
            [(); 3].map(|()| {
                let outcome = evaluate(cx, "main()");
                assert!(cx.marks().is_empty());
                show(cx, outcome)
            })
        });
        assert_eq!(shown.unwrap(), [expected; 3], "{tier:?}");
    }
}

#[test]
fn every_shape_of_tail_call_replaces_the_frame() {
    check(
        "
def one(n): return two(n, 0, 0) if n else 'done'
def two(n, a, b): return three(n)
def three(n, a=0): return four(n=n)
def four(n): return five(*[n])
def five(*rest): return apply(Six().method, rest[0])
class Six:
    def method(self, n): return self.seven(n)
    def seven(self, n):
        bound = self.eight
        return bound(n)
    def eight(self, n): return one(n - 1)
def main(): return one(3000)",
        "'done'",
    );
}

#[test]
fn a_call_in_an_extent_or_of_a_demanded_function_keeps_its_frame() {
    let error = "RecursionError('maximum recursion depth exceeded')";
    check("def f(n):\n try: return n and f(n - 1)\n except KeyError: pass\ndef main(): return f(3000)", error);
    check("def f(n): return g(n - 1) if n else 0\ng = demanded(f)\ndef main(): return g(3000)", error);
}

#[test]
fn a_continuation_is_resumed_any_number_of_times() {
    check("def main(): return 1 + reset(lambda: 10 * shift(lambda k: k(k(2)) + k(3)))", "231");
    check("def main(): return reset(lambda: 10 * shift(lambda k: 'none'))", "'none'");
    check(
        "def main(): return reset(lambda: [shift(lambda k: k(1) + k(2)), shift(lambda k: k(3) + k(4))])",
        "[1, 3, 1, 4, 2, 3, 2, 4]",
    );
}

#[test]
fn frames_of_any_size_and_number_are_resumed_at_any_depth() {
    let variables: String = (0..700).map(|index| format!(" v{index} = n + {index}\n")).collect();
    let program = "
 return v0 + (wide(n - 1) if n else deep(300)) + v699
def deep(n): return 1 + deep(n - 1) if n else shift(lambda k: k)
def under(k, n): return 0 + under(k, n - 1) if n else 0 + k(1000)
def main():
    k = reset(lambda: wide(9))
    return {under(k, n) for n in range(0, 600, 7)}";
    check(&format!("def wide(n):\n{variables}{program}"), "{8380}");
    check(
        "
def deep(n): return 1 + deep(n - 1) if n else shift(lambda k: k)
def under(k, n): return 0 + under(k, n - 1) if n else 0 + k(1000)
def main(): return under(reset(lambda: deep(600)), 600)",
        "RecursionError('maximum recursion depth exceeded')",
    );
}

#[test]
fn a_jump_replaces_a_resumption_unless_something_is_in_the_way() {
    let program = "
def body(onward):
    k, n = shift(lambda k: k((k, 2000)))
    return 1 + onward(k, n - 1) if n else 'done'
def guarded(k, n):
    try: return jump(k, (k, n))
    finally: pass
def main(): return reset(lambda: body(ONWARD))";
    let with = |onward| program.replace("ONWARD", onward);
    check(&with("lambda k, n: jump(k, (k, n))"), "'done'");
    for onward in
        ["guarded", "lambda k, n: marked(0, lambda: jump(k, 0))", "lambda k, n: sorted([k], key=lambda k: jump(k, 0))"]
    {
        check(&with(onward), "ValueError('detour')");
    }
    check("def main(): return reset(lambda: jump(reset(lambda: shift(lambda k: k)), 0))", "ValueError('detour')");
}

#[test]
fn prompts_are_found_by_their_tags() {
    check("def main(): return reset(lambda: 1 + reset(lambda: 10 * shift(lambda k: k(k(2)), 'a'), 'b'), 'a')", "211");
    check(
        "
def generator(): yield find_prompt(1)
def main():
    return reset(lambda: [find_prompt(1), find_prompt(2), [x for x in generator()], demanded(lambda: find_prompt(1))()], 1)",
        "['Reachable', 'Absent', ['BeyondGenerator'], 'BeyondBarrier']",
    );
    check("def main(): return reset(lambda: sorted([1], key=lambda x: shift(lambda k: k)))", "None");
}

#[test]
fn copies_share_some_variables_and_own_the_rest() {
    check(
        "
def body():
    shared_count = own_count = 0
    pending = shared_count + shift(lambda k: [k(10), k(20), k(30)])
    shared_count += 1
    own_count += 1
    return pending, shared_count, own_count
def main(): return reset(body)",
        "[(10, 1, 1), (20, 2, 1), (30, 3, 1)]",
    );
    check(
        "
def body():
    shared_x = 1
    shift(lambda k: [k(0), k(0)])
    del shared_x
def main(): return reset(body)",
        "UnboundLocalError(\"cannot access local variable 'shared_x' where it is not associated with a value\")",
    );
}

#[test]
fn copies_share_a_loop_and_its_variable() {
    check(
        "
def body():
    seen = []
    for shared_item in map(lambda x: shift(lambda k: [k(x), k(-x)]) if x == 1 else x, range(4)):
        seen.append(shared_item)
    return len(seen), shared_item, seen[-1]
def main(): return reset(body)",
        "[(4, 3, 3), (5, -1, -1)]",
    );
}

#[test]
fn an_escape_runs_finally_and_each_copy_has_its_own_handlers() {
    check(
        "
def main():
    log = []
    def body():
        try: return 6 // shift(lambda k: [k(2), k(0)])
        except ZeroDivisionError: return 'caught'
        finally: log.append('left')
    return reset(body), log",
        "([3, 'caught'], ['left', 'left', 'left'])",
    );
}

#[test]
fn marks_travel_with_continuations_and_leave_with_exceptions() {
    check(
        "
def main():
    k = marked('outer', lambda: reset(lambda: marked('inner', lambda: (shift(lambda k: k), marks())[1])))
    try: marked('failing', lambda: 1 // 0)
    except ZeroDivisionError: return marked('other', lambda: k(0)), marks()",
        "(['other', 'inner'], [])",
    );
    check(
        "
def main():
    g = marking_generator('own')
    return next(g), marks(), marked('outer', lambda: g.throw(KeyError)), next(g), marks()",
        "(['own'], [], ['outer', 'own'], ['own'], [])",
    );
}

#[test]
fn a_copy_of_a_generator_returns_and_cannot_yield() {
    check("def main(): return next(prompting_generator(lambda: shift(lambda k: [k(0), k('')])))", "[0, '']");
    check(
        "def main(): return next(prompting_generator(lambda: shift(lambda k: k(1))))",
        "RuntimeError('a continuation cannot yield from the generator that it was captured in')",
    );
}

const DRIVER: &str = "
async def drive(body, log):
    k = body()
    log.append((payload(k), marks()))
    k = k('sent')
    log.append(throw(k, KeyError()))
    return [k(0)]
def run(body):
    log = []
    try: drive(body, log).send(None)
    except RuntimeError as error: return log, error
";

#[test]
fn any_frames_are_suspended_above_a_coroutine_once() {
    let program = "
def generator():
    yield suspend('first'), marks()
    try: suspend('second')
    except KeyError: yield 'caught'
def main(): return run(lambda: marked('m', lambda: [item for item in generator()]))";
    check(
        &format!("{DRIVER}{program}"),
        "([('first', []), [('sent', ['m']), 'caught']], RuntimeError('the continuation cannot be resumed again'))",
    );
    check(&format!("{DRIVER}def main(): return run(demanded(lambda: suspend(0)))"), "ValueError('barrier')");
}

#[test]
fn a_stream_of_continuations_keeps_only_the_last_alive() {
    let source = "
def walk(n):
    for i in range(n): shift(lambda k: k)
def drain(n):
    k = reset(lambda: walk(n + 1))
    for _ in range(n): k = k(0)
    return k";
    let live = Python::at(Tier::Typed).0.enter(|cx| {
        run_resumable(cx, source).unwrap();
        [100, 10_000].map(|count| {
            evaluate(cx, &format!("kept = drain({count})")).unwrap();
            cx.collect_garbage().unwrap();
            cx.heap_bytes()
        })
    });
    let [few, many] = live.unwrap();
    assert!(many < few + 20_000, "{few} bytes, and then {many}");
}

#[test]
fn interop_sees_the_calls_that_cross() {
    static INTEROP: Interop = Interop {
        call_from_outside: |cx, _, _| "outside".into_step(cx),
        foreign_result: |cx, _| "foreign".into_step(cx),
        empty_variable: |cx, name| cx.value_error(name),
    };
    for tier in TIERS {
        let shown = Python::at(tier).0.enter(|cx| {
            evaluate(cx, "class C: pass\ndef plain(): return C()\ndef call(f): return f()").unwrap();
            let source = "def own(): return C()\ndef main(): return [type(x).__name__ for x in (own(), C())], plain(), call(own), [C()].pop()";
            run_resumable(cx, &format!("{source}\nmain = demanded(main)")).unwrap();
            cx.set_interop(&INTEROP);
            let outcome = evaluate(cx, "{repr((main(), own())) for _ in range(5)}");
            show(cx, outcome)
        });
        assert_eq!(shown.unwrap(), r#"{"((['C', 'C'], 'foreign', 'outside', 'foreign'), 'outside')"}"#);
    }
}
