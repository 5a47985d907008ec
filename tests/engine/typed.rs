//! Tier 2: its handlers are in place, and then what they assume is broken in the middle of a loop.

use heddle::Tier;

use crate::support::{Python, TIERS};

/// Runs `loop(n)` at each tier until it is hot, and then on past the change at its 50th pass.
fn check(source: &str, (opcode, handler): (&str, &str), expected: &str) {
    for tier in TIERS {
        let mut python = Python::at(tier);
        python.run(&format!("{source}\nloop(40)"));
        let site = python.site("loop", opcode);
        assert_eq!(site.contains(handler), tier == Tier::Typed, "{tier:?} has {site}");
        assert_eq!(python.run("loop(100)"), expected, "{tier:?}");
    }
}

#[test]
fn a_held_float_is_stored_when_the_next_site_misses() {
    let source = "
class Tally:
    def __radd__(self, other): return ('added', other)
def loop(n):
    a, b, c = 1.5, 2.0, 0.25
    for i in range(n):
        if i == 50: c = Tally()
        result = a * b + c
    return result";
    check(source, ("Mul", "Float_Held"), "('added', 3.0)");
}

#[test]
fn a_site_that_expects_a_float_survives_the_one_before_changing_type() {
    let source = "
def loop(n):
    a, b, c = 1.5, 2.0, 1.0
    for i in range(n):
        if i == 50: a, b = 3, 4
        if i == 90: a, b, c = 'x', 2, 'y'
        result = a * b + c
        if i == 89: middle = result
    return n > 90 and (middle, result)";
    check(source, ("Add", "Add_rs_Float"), "(13.0, 'xxy')");
}

#[test]
fn a_held_float_reaches_the_error_path() {
    let source = "
def loop(n):
    a = 2.0
    for i in range(n):
        b = 50.0 - i
        try: a / (b * a)
        except ZeroDivisionError: return i";
    check(source, ("Div", "Div_sr_Float"), "50");
}

#[test]
fn an_integer_overflows() {
    let source = "
def loop(n):
    x = 1
    for i in range(n):
        x = x * 2 + 1
    return x == 2 ** (n + 1) - 1";
    check(source, ("Add", "Add_lc_Int"), "True");
}

#[test]
fn a_global_is_rebound() {
    let source = "
step = 1
def loop(n):
    global step
    total = 0
    for i in range(n):
        if i == 50: step = 0.5
        total = total + step
    return total";
    check(source, ("Add", "Add_sl_Int"), "75.0");
}

#[test]
fn a_class_is_edited() {
    let source = "
class Point:
    def __init__(self): self.x = 1
def loop(n):
    point, total = Point(), 0
    for i in range(n):
        if i == 50: Point.x = property(lambda self: 10)
        total = point.x + total
    return total";
    check(source, ("Add", "Add_ls_Int"), "550");
}
