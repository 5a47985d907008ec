//! Sizes that would show a quadratic cost, or the use of native stack, as a run that never ends or a crash.

use heddle::Tier;

use crate::support::Python;

fn run(source: &str) -> String {
    Python::at(Tier::Typed).run(source)
}

#[test]
fn calls_nest_a_million_deep() {
    let source = "
import sys
sys.setrecursionlimit(1_000_010)
def down(n): return n and down(n - 1) + 1
down(1_000_000)";
    assert_eq!(run(source), "1000000");
}

#[test]
fn constructors_properties_operators_and_generators_use_no_native_stack() {
    let source = "
import sys
sys.setrecursionlimit(100_010)
class Node:
    def __init__(self, n): self.next = Node(n - 1) if n else None
    @property
    def depth(self): return 0 if self.next is None else self.next.depth + 1
    def __add__(self, n): return n if self.next is None else self.next + (n + 1)
    def __iter__(self):
        if self.next is None: yield 'end'
        else: yield from self.next
chain = Node(100_000)
chain.depth, chain + 0, list(chain)";
    assert_eq!(run(source), "(100000, 100000, ['end'])");
}

#[test]
fn a_frame_can_be_larger_than_a_chunk() {
    let names: Vec<_> = (0..20_000).map(|number| format!("v{number}")).collect();
    let body: String = names.iter().map(|name| format!("    {name} = n\n")).collect();
    let source = format!("def f(n):\n{body}    yield sum([{}]) + (n and sum(f(n - 1)))\nsum(f(3))", names.join(", "));
    assert_eq!(run(&source), "120000");
}

#[test]
fn a_long_function_is_lowered() {
    let body: String = (0..50_000).map(|number| format!("    if x > {number}:\n        x -= 1\n")).collect();
    assert_eq!(run(&format!("def f(x):\n{body}    return x\nf(10**6)")), "950000");
}

#[test]
fn appending_to_and_indexing_a_string_are_linear() {
    let source = "
s = ''
for i in range(1_000_000):
    s += 'é'
    assert s[i] == 'é'
len(s)";
    assert_eq!(run(source), "1000000");
}

#[test]
fn a_dict_is_linear_as_a_queue() {
    let source = "
d = dict.fromkeys(range(100_000))
for i in range(100_000, 1_100_000):
    d[i] = None
    del d[next(iter(d))]
len(d), next(iter(d))";
    assert_eq!(run(source), "(100000, 1000000)");
}
