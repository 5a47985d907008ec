//! Tier 1: how sites elect, are demoted, and hear of changes.

use heddle::Tier;

use crate::support::Python;

fn with(source: &str) -> Python {
    let mut python = Python::at(Tier::Elected);
    assert_eq!(python.run(source), "None");
    python
}

const ADD: &str = "def add(a, b): return a + b";

#[test]
fn a_site_elects_on_its_second_run() {
    let mut python = with(ADD);
    python.run("add(1, 2)");
    assert_eq!(python.site("add", "Add"), "");
    python.run("add(1, 2)");
    assert_eq!(python.site("add", "Add"), "Int");
}

#[test]
fn tier_0_never_elects() {
    let mut python = Python::at(Tier::Generic);
    python.run(&format!("{ADD}\nfor i in range(1000): add(i, i)"));
    assert_eq!(python.site("add", "Add"), "");
}

#[test]
fn eight_misses_demote_a_site_and_it_elects_again() {
    let mut python = with("def get(items): return items[0]");
    python.run("get([1]); get([1])");
    assert_eq!(python.run("[get('ab') for _ in range(7)][-1]"), "'a'");
    assert_eq!(python.site("get", "GetItem"), "List");
    python.run("get('ab')");
    assert_eq!(python.site("get", "GetItem"), "demotions: 1");
    python.run("for _ in range(10): get('ab')");
    assert_eq!(python.site("get", "GetItem"), "Str, demotions: 1");
}

#[test]
fn overflow_leads_to_the_wide_case() {
    let mut python = with(ADD);
    python.run("add(1, 2); add(1, 2)");
    assert_eq!(python.run("[add(2**46, 2**46) for _ in range(20)][-1]"), (1_i64 << 47).to_string());
    assert_eq!(python.site("add", "Add"), "Number, demotions: 1");
    assert_eq!(python.run("add(1, 0.5), add(2**126, 2**126) == 2**127"), "(1.5, True)");
}

#[test]
fn a_reserved_slot_that_is_empty_is_an_error_at_an_elected_site() {
    let mut python = with("class C: __slots__ = 'x',\ndef get(o): return o.x\no = C()\no.x = 1");
    assert_eq!(python.run("get(o) + get(o) + get(o)"), "3");
    assert_eq!(python.site("get", "GetAttr"), "Reserved");
    assert_eq!(python.run("del o.x\nget(o)"), "AttributeError(\"'C' object has no attribute 'x'\")");
}

#[test]
fn a_call_of_an_instance_hears_when_its_class_gains_another_method() {
    let mut python = with("import functools\nclass C(functools.partial): pass\ndef call(f): return f(255)\nf = C(hex)");
    assert_eq!(python.run("[call(f) for _ in range(3)][-1]"), "'0xff'");
    assert_eq!(python.site("call", "Call"), "Callable");
    assert_eq!(python.run("C.__call__ = lambda self, x: x + 1\ncall(f)"), "256");
}

#[test]
fn an_attribute_site_holds_four_places_and_then_shares() {
    let mut python = with(
        "def get(o): return o.x
def make(n, before):
    return type('C', (), {'__slots__': [*'abcdef'[:before], 'x'], '__init__': lambda self: setattr(self, 'x', n)})()
def get_alike(o): return o.x
objects, alike = [make(n, n) for n in range(6)], [make(n, 0) for n in range(12)]",
    );
    assert_eq!(python.run("sum(get_alike(o) for o in alike * 3)"), "198");
    assert_eq!(python.site("get_alike", "GetAttr"), "OwnOfMany");
    for (shapes, case) in [(4, "OwnOfMany"), (6, "Shared")] {
        let expected = 3 * (0..shapes).sum::<usize>();
        assert_eq!(python.run(&format!("sum(get(o) for o in objects[:{shapes}] * 3)")), expected.to_string());
        assert_eq!(python.site("get", "GetAttr"), case);
    }
}

#[test]
fn a_change_to_a_base_resets_a_method_site() {
    let mut python = with("class A:\n def f(self): return 1\nclass B(A): pass\nb = B()\ndef call(): return b.f()");
    python.run("call(); call()");
    assert_eq!(python.site("call", "LoadMethod"), "Method");
    python.run("A.f = lambda self: 2");
    assert_eq!(python.site("call", "LoadMethod"), "");
    assert_eq!(python.run("call(), call()"), "(2, 2)");
}

#[test]
fn a_new_global_hides_a_cached_builtin() {
    let mut python = with("def size(): return len('abc')");
    assert_eq!(python.run("size(); size(); size()"), "3");
    assert_eq!((python.site("size", "LoadGlobal"), python.site("size", "Call")), ("Cached".into(), "Len".into()));
    assert_eq!(python.run("len = str.upper\nsize()"), "'ABC'");
    assert_eq!(python.run("del len\nsize()"), "3");
}

#[test]
fn a_cached_call_sees_new_defaults_and_new_code() {
    let mut python = with("def f(a, b=1, *, c=2): return a, b, c\ndef call(): return f(0)");
    python.run("call(); call(); call()");
    assert_eq!(python.site("call", "Call"), "Adapted");
    assert_eq!(python.run("f.__kwdefaults__['c'] = 7\ncall()"), "(0, 1, 7)");
    assert_eq!(python.run("f.__defaults__ = (5,)\ncall(); call()"), "(0, 5, 7)");
    assert_eq!(python.run("f.__code__ = (lambda a, b: b).__code__\ncall(); call()"), "5");
}

#[test]
fn a_cache_does_not_keep_its_callee_alive() {
    let mut python =
        with("import gc\nlog = []\nclass Witness:\n def __del__(self): log.append(1)\ndef call(f): return f()");
    python.run("def make(w): return lambda: w and None\nf = make(Witness())\ncall(f); call(f); call(f)");
    assert_eq!(python.site("call", "Call"), "Same");
    assert_eq!(python.run("del f\ngc.collect()\ngc.collect()\nlog"), "[1]");
    assert_eq!(python.site("call", "Call"), "");
}

#[test]
fn a_generator_goes_on_in_the_code_that_it_started() {
    let mut python = with("def g():\n yield 1\n yield 1 // 0\nrunning = g()");
    let outcome =
        python.run("next(running)\ng.__code__ = (lambda: 0).__code__\nimport gc\ngc.collect()\nnext(running)");
    assert!(outcome.starts_with("ZeroDivisionError"), "{outcome}");
}
