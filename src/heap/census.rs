//! Finding the objects that have been allocated since the last collection.
//!
//! Allocation takes a bin's unmarked cells in order, and the marks stay until the next collection
//! starts. So the new objects are the unmarked cells behind each bin's cursor, and a profiler can
//! count them without any help from the allocation path.

use std::ptr::NonNull;

use super::space::cell_bytes;
use super::{Heap, Raw, Value};

impl Heap {
    /// How many objects have an allocation of their own. Newer ones come after these.
    pub fn large_objects(&self) -> usize {
        self.storage.borrow().large.len()
    }

    /// Visits each new object with its size, given the [`Heap::large_objects`] that the last collection left.
    pub fn for_each_new(&self, old_large: usize, mut visit: impl FnMut(Raw, usize)) {
        let storage = self.storage.borrow();
        for (index, (run, bin)) in self.runs.iter().zip(&storage.bins).enumerate() {
            for (number, page) in bin.pages.iter().enumerate().take(bin.page + 1) {
                let cells = page.unmarked(cell_bytes(index));
                let taken = cells.take_while(|cell| number < bin.page || cell.cast() < run.next.get());
                taken.filter_map(NonNull::new).for_each(|cell| visit(Value::from_object(cell), cell_bytes(index)));
            }
        }
        storage.large[old_large..]
            .iter()
            .for_each(|&(object, layout)| visit(Value::from_object(object), layout.size()));
    }
}
