//! Allocations by type, counted from the heap just before each collection.

use foldhash::HashMap;

use super::Allocations;
use crate::object::*;

#[derive(Clone, Default)]
pub(super) struct Census {
    /// Objects and bytes. Shapes are reused once their class has died, so the totals go by name.
    totals: HashMap<String, [u64; 2]>,
}

impl Census {
    pub fn count_new_objects(&mut self, cx: &Context) {
        let mut by_shape = Vec::<[u64; 2]>::new();
        cx.heap.for_each_new(|object, bytes| {
            // The buffer of a long string is no object of its own to the program.
            let (shape, objects) = if object.kind() == Kind::Buffer { (ShapeId::STR, 0) } else { (object.shape(), 1) };
            let index = shape.0 as usize;
            if index >= by_shape.len() {
                by_shape.resize(index + 1, [0; 2]);
            }
            by_shape[index] = [by_shape[index][0] + objects, by_shape[index][1] + bytes as u64];
        });
        for (shape, [objects, bytes]) in (0..).zip(by_shape).filter(|(_, [_, bytes])| *bytes > 0) {
            let total = self.totals.entry(cx.classes.core(ShapeId(shape)).body(cx).name.to_string()).or_default();
            *total = [total[0] + objects, total[1] + bytes];
        }
    }

    pub fn commonest_first(self) -> Vec<Allocations> {
        let row = |(type_name, [objects, bytes]): (String, [u64; 2])| Allocations { type_name, objects, bytes };
        let mut all: Vec<_> = self.totals.into_iter().map(row).collect();
        all.sort_by(|a, b| b.objects.cmp(&a.objects).then_with(|| a.type_name.cmp(&b.type_name)));
        all
    }
}
