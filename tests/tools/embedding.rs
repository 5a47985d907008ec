//! The profile and the hooks, as a host sees them.

use std::sync::mpsc;

use heddle::lang::python::{self, Program};
use heddle::profile::{Detail, EventKind, Profile, SiteProfile, Trouble};
use heddle::{Context, Tier, Vm};

const FIB: &str = "def fib(n):\n    if n < 2:\n        return n\n    return fib(n - 1) + fib(n - 2)\nfib(10)\n";

fn run(source: &str, prepare: impl FnOnce(&mut Context) + Send) -> Option<Profile> {
    let program = Program::Text(source.into()).into();
    let profile = Vm::new(&python::LANGUAGE).enter(|cx| {
        prepare(cx);
        python::load(cx, &program).and_then(|code| python::run(cx, code)).map(drop).unwrap();
        cx.profile()
    });
    profile.unwrap()
}

fn profile(source: &str) -> Profile {
    run(source, |cx| cx.start_profile(Detail::Counts).unwrap()).unwrap()
}

fn calls(profile: &Profile, name: &str) -> u64 {
    profile.functions.iter().find(|function| function.name == name).unwrap().calls
}

fn site<'a>(profile: &'a Profile, line: usize, opcode: &str) -> &'a SiteProfile {
    profile.sites.iter().find(|site| site.line == line && site.opcode == opcode).unwrap()
}

#[test]
fn opcodes_and_pairs_are_counted_exactly_at_every_tier() {
    for tier in [Tier::Generic, Tier::Elected, Tier::Typed] {
        let profile = run(FIB, |cx| {
            cx.set_tier(tier);
            cx.start_profile(Detail::Counts).unwrap();
        });
        let profile = profile.unwrap();
        let tiers = |opcode| profile.opcodes.iter().find(|row| row.opcode == opcode).unwrap().tiers;
        let runs = ["Lt", "Sub", "Add", "Call", "Return"].map(|opcode| tiers(opcode).iter().sum::<u64>());
        assert_eq!((calls(&profile, "fib"), runs), (177, [177, 176, 88, 177, 178]));
        let pair = profile.pairs.iter().find(|row| row.opcodes == ["Sub", "Call"]).unwrap();
        assert_eq!(pair.tiers.iter().sum::<u64>(), 176);
        // An unoptimised build has no handlers for tier 2.
        if tier < Tier::Typed || cfg!(tail_calls) {
            assert_eq!(tiers("Add"), [[88, 0, 0], [2, 86, 0], [2, 0, 86]][tier as usize]);
        }
    }
}

#[test]
fn calls_are_exact_however_they_start_and_end() {
    let profile = profile(
        "
def spin(n):
    while True:
        n -= 1
        if n == 0: return
def fail(): raise KeyError
def count():
    yield 1
    yield 2
    fail()
class Point:
    def __init__(self): pass
    def __add__(self, other): return self
for _ in range(20):
    spin(7)
    Point() + 1
    try: list(count())
    except KeyError: pass
",
    );
    let names = ["spin", "fail", "count", "Point.__init__", "Point.__add__"];
    assert_eq!(names.map(|name| calls(&profile, name)), [20; 5]);
}

#[test]
fn counts_survive_the_growth_of_their_table() {
    let profile = profile(&format!("def f(x):\n{}f(0)\nf(0)\nf(0)\n", "    x = x + 1\n".repeat(10_000)));
    assert_eq!((profile.opcodes[0].opcode, profile.opcodes[0].tiers.iter().sum::<u64>()), ("Add", 30_000));
}

#[test]
fn a_site_says_why_it_is_slow() {
    let profile = profile(
        "
def join(a): return a + a
def first(items): return items[0]
def read(box): return box.x
def look(box): return box.kind
class Changing: kind = 1
def fill(self, before): [setattr(self, name, 1) for name in 'abcdefg'[:before] + 'x']
boxes = [type(f'Box{n}', (), {'__init__': fill})(n) for n in range(8)]
for n in range(400):
    join([n])
    first(['a', b'a'][n % 2])
    read(boxes[n % 8])
for n in range(400):
    Changing.kind = [1, property(id)][n // 2 % 2]
    look(Changing())
",
    );
    let [join, first, read, look] =
        [(2, "Add"), (3, "GetItem"), (4, "GetAttr"), (5, "GetAttr")].map(|(line, opcode)| site(&profile, line, opcode));
    let troubles = [Trouble::NoCaseFits, Trouble::Unstable, Trouble::ManyShapes, Trouble::Invalidated];
    assert_eq!([join, first, read, look].map(|site| site.trouble(Tier::Typed)), troubles.map(Some));
    assert_eq!((join.tiers, join.seen[0].types.as_str()), ([400, 0, 0], "list, list"));
    assert!(first.demotions > 0 && first.resets == 0 && look.demotions == 0);
    assert_eq!(first.missed_on.iter().map(|kind| kind.count).sum::<u64>(), first.misses());
}

#[test]
fn allocations_are_exact_across_collections() {
    let source = "
class Leaf: pass
kept = []
for n in range(100_000):
    leaf = Leaf()
    if n % 7 == 0: kept.append(leaf)
    if n % 1000 == 0: kept.append(bytes(2000 + n))
";
    let profile = profile(source);
    let objects = |name| profile.allocations.iter().find(|row| row.type_name == name).unwrap().objects;
    assert_eq!(objects("Leaf"), 100_000);
    assert!((100..110).contains(&objects("bytes")) && profile.collector.runs > 1);
}

#[test]
fn hooks_see_calls_lines_and_returns_in_order() {
    let source = "def once():
    yield 1
def fail(n):
    raise KeyError(n)
def main():
    for n in once():
        try: fail(n)
        except KeyError: pass
main()
";
    let (sender, events) = mpsc::channel();
    run(source, |cx| {
        cx.set_trace_hook(move |cx, event| {
            assert_eq!(cx.caller(0).unwrap().function.code(cx).bytecode().name, event.function.name);
            sender.send((event.kind, event.function.name.clone(), event.line)).unwrap();
        })
    });
    let (lines, others): (Vec<_>, Vec<_>) = events.try_iter().partition(|event| event.0 == EventKind::Line);
    let others: Vec<_> = others.iter().map(|(kind, name, _)| format!("{kind:?} {name}")).collect();
    let expected = "Call <module>, Call main, Call once, Return once, Call fail, Unwind fail, \
                    Call once, Return once, Return main, Return <module>";
    assert_eq!(others.join(", "), expected);
    let in_main: Vec<_> = lines.iter().filter(|event| event.1 == "main").map(|event| event.2).collect();
    assert_eq!(in_main[..4], [6, 7, 8, 6]);
}
