//! Finding the objects that have been allocated since the last collection.
//!
//! Allocation takes a bin's unmarked cells in order, and the marks stay until the next collection
//! starts. So the new objects are the unmarked cells behind each bin's cursor, and a profiler can
//! count them without any help from the allocation path.

use std::ptr::NonNull;

use super::space::cell_bytes;
use super::{Heap, Raw, Value};

impl Heap {
    /// Visits each new object with its size.
    pub fn for_each_new(&self, mut visit: impl FnMut(Raw, usize)) {
        let storage = self.storage.borrow();
        for (index, (run, bin)) in self.runs.iter().zip(&storage.bins).enumerate() {
            for (number, page) in bin.pages.iter().enumerate().take(bin.page + 1) {
                let cells = page.unmarked(cell_bytes(index));
                let taken = cells.take_while(|cell| number < bin.page || cell.cast() < run.next.get());
                taken.filter_map(NonNull::new).for_each(|cell| visit(Value::from_object(cell), cell_bytes(index)));
            }
        }
        storage.large[storage.old_large..].iter().for_each(|&(object, bytes)| visit(Value::from_object(object), bytes));
    }
}
