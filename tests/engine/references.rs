//! Refs, through the helpers that any language has.

use heddle::bytecode::Source;
use heddle::bytecode::assembly::assemble;

use crate::support::{Python, TIERS, run};

/// Runs a Python program that has the helpers as globals.
fn check(source: &str, expected: &str) {
    let helpers = ["variable", "global", "attribute", "item", "bind", "get", "store", "take", "clear", "has_value"];
    let exports = helpers.map(|name| format!("Constant @ref_{name}\nStoreGlobal ref_{name}\n")).concat();
    let text = format!("hasm 1\nlanguage python\nfunction main()\n{exports}ReturnSaved\nend\n");
    for tier in TIERS {
        let mut python = Python::at(tier);
        let exported = python.0.enter(|cx| run(cx, assemble(&Source::new("refs", &text)).unwrap().main).is_ok());
        assert!(exported.unwrap());
        assert_eq!(python.run(source), expected, "{tier:?}");
    }
}

#[test]
fn a_ref_to_a_variable_shares_its_cell() {
    let source = "
def main():
    x = 1
    r = ref_variable((lambda: x).__closure__[0], 'x')
    ref_store(r, ref_get(r) + 1)
    return x, ref_take(r), ref_has_value(r), ref_clear(r), 'x' in locals()
main()";
    check(source, "(2, 2, False, None, False)");
}

#[test]
fn a_ref_to_a_global_falls_back_on_the_builtins() {
    check("r = ref_global('abs'); ref_store(r, 5); abs, ref_take(r), ref_get(r)(-1)", "(5, 5, 1)");
    check("ref_get(ref_global('missing'))", "NameError('Empty reference: missing')");
}

#[test]
fn refs_to_attributes_and_items_use_the_protocols() {
    let source = "
class Doubling(dict):
    def __setitem__(self, key, value): super().__setitem__(key, 2 * value)
    twice = property(lambda self: 2 * self[0])
d = Doubling()
item, attribute = ref_item(d, 0), ref_attribute(d, 'twice')
ref_has_value(item), ref_store(item, 3), ref_get(attribute), ref_take(item), d, ref_has_value(ref_attribute(d, 'no'))";
    check(source, "(False, None, 12, 6, {}, False)");
}

#[test]
fn a_subclass_overrides_without_the_native_stack() {
    let source = "
import sys; sys.setrecursionlimit(100_000)
class Alias(type(ref_global('x'))):
    def deref(self): return ref_get(self.target)
r = ref_item([7], 0)
for _ in range(30_000):
    alias = Alias(); alias.target, r = r, alias
ref_get(ref_bind(r))";
    check(source, "7");
}

#[test]
fn only_a_ref_can_be_bound() {
    check("ref_bind(5)", "TypeError(\"expected a ref, not 'int'\")");
}
