//! Young collections: each way of storing a new object in an old one has to pass the write barrier.

use crate::support::{Python, TIERS};

/// Each holder has been through a collection, and each store has elected, before the last values go in.
const STORES: &str = "
import collections, gc
class Holder: pass
class Slotted: __slots__ = ('x',)
def closure():
    x = None
    def store(value):
        nonlocal x
        x = value
    return store, lambda: x
def generator():
    kept = None
    while True: kept = (yield kept) or kept
inline, spilled, in_dict, slotted = type('Inline', (), {'f': lambda self: setattr(self, 'x', self.x)})(), Holder(), Holder(), Slotted()
vars(in_dict)
items, appended, part, table, extended, members = [0], [], [0], {}, collections.defaultdict(int), set()
(store_cell, load_cell), resumed = closure(), generator()
next(resumed)
def store(n):
    global variable
    variable, inline.x, spilled.x, in_dict.x, slotted.x, Holder.y = [n], [n], [n], [n], [n], [n]
    items[0], part[:1], table[0], table[n + 1], extended[0] = [n], [[n]], [n], [n], [n]
    appended.append([n]); members.add((n,)); store_cell([n]); resumed.send([n])
def load(n):
    stored = variable, inline.x, spilled.x, in_dict.x, slotted.x, Holder.y, items[0], part[0], table[0], table[n + 1]
    return all(x == [n] for x in (*stored, extended[0], appended[-1], load_cell(), next(resumed))) and (n,) in members
def churn():
    for _ in range(100_000): [-1], (-1,)
def attempt(n):
    gc.collect()
    store(n)
    churn()
    return load(n)
all(map(attempt, range(4)))";

#[test]
fn what_an_old_object_is_given_survives() {
    TIERS.into_iter().for_each(|tier| assert_eq!(Python::at(tier).run(STORES), "True", "{tier:?}"));
}

#[test]
fn old_garbage_is_finalized_without_being_asked_for() {
    let source = "
import gc
class Noted:
    def __del__(self): died.append(1)
died, doomed = [], [Noted()]
gc.collect()
doomed.clear()
for _ in range(100_000): bytes(2000)
died";
    assert_eq!(Python::at(TIERS[2]).run(source), "[1]");
}

#[test]
fn straight_code_meets_the_memory_limit() {
    let mut python = Python::at(TIERS[2]);
    let source = format!("s = 'a' * 60_000\nkept = [\n{}]", "'b' + s,\n".repeat(5000));
    let halt = python.0.enter(|cx| {
        cx.set_limits(heddle::Limits { memory: Some(32 << 20), ..Default::default() });
        assert!(crate::support::evaluate(cx, &source).is_err());
        (cx.halted(), cx.heap_bytes() < 64 << 20)
    });
    assert_eq!(halt.unwrap(), (Some(heddle::Halt::Memory), true));
}

#[test]
fn objects_of_every_size_survive_beside_their_dead_neighbours() {
    let source = "
import gc
kept = []
for turn in range(40):
    made = [(turn,) * size for size in range(300)]
    kept += made[turn % 3::3]
    if turn % 8 == 0: gc.collect()
kept == [(turn,) * size for turn in range(40) for size in range(turn % 3, 300, 3)]";
    assert_eq!(Python::at(TIERS[0]).run(source), "True");
}
