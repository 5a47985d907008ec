//! Guest values that the host keeps.
//!
//! Invariant: while a handle exists, its VM's list has a live weak reference to it, and so marks its value.

use std::cell::RefCell;
use std::fmt;
use std::sync::{Arc, Weak};

use crate::object::{Context, Marker, Result, Value};

/// What a handle allocates, with its place in the list.
pub(super) const HANDLE_BYTES: usize = 40;

/// Tells one VM from every other, even from one that has since taken its memory.
#[derive(Clone, Default)]
pub(super) struct Identity(Arc<()>);

impl PartialEq for Identity {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

struct Held {
    bits: u64,
    vm: Identity,
}

/// Keeps any guest value alive, such as a function to call later. Two are equal if they hold the very same value.
///
/// It can be cloned, sent and dropped anywhere, and may outlive its VM. Using it with another VM is an error.
///
/// ```
/// # #[cfg(feature = "python")] {
/// # let mut vm = heddle::Vm::with(&heddle::lang::python::Python);
/// let list: heddle::embed::Handle = vm.eval("[3, 1]")?;
/// vm.call_method::<()>(&list, "append", (2,))?;
/// assert_eq!(vm.call::<Vec<i32>>("sorted", (&list,))?, [1, 2, 3]);
/// # }
/// # Ok::<(), heddle::embed::Error>(())
/// ```
#[derive(Clone)]
pub struct Handle(Arc<Held>);

/// A VM's handles.
#[derive(Default)]
pub(crate) struct Handles {
    pub(super) identity: Identity,
    held: RefCell<Vec<Weak<Held>>>,
}

impl Handles {
    pub fn trace(&mut self, marker: &mut Marker) {
        marker.count(self.held.get_mut().len() * HANDLE_BYTES);
        self.held
            .get_mut()
            .retain(|held| held.upgrade().map(|held| marker.mark(Value::from_bits(held.bits))).is_some());
    }

    fn add(&self, held: &Arc<Held>) {
        let mut all = self.held.borrow_mut();
        // A host that only reads values never causes a collection.
        if all.len() == all.capacity() {
            all.retain(|held| held.strong_count() > 0);
            let live = all.len();
            all.reserve(live + 1);
        }
        all.push(Arc::downgrade(held));
    }
}

impl Handle {
    /// Keeps a native's value.
    pub fn new(cx: &Context, value: Value) -> Self {
        let handles = &cx.embedding.handles;
        let held = Arc::new(Held { bits: value.bits(), vm: handles.identity.clone() });
        if value.is_object() {
            handles.add(&held);
        }
        Self(held)
    }

    /// The value, for a native. Raises `ValueError` if it belongs to another VM.
    #[inline]
    pub fn value<'v>(&self, cx: &Context<'v>) -> Result<Value<'v>> {
        self.value_in(cx).ok_or_else(|| cx.value_error("the value belongs to another VM"))
    }

    #[inline]
    pub(super) fn value_in<'v>(&self, cx: &Context<'v>) -> Option<Value<'v>> {
        (self.0.vm == cx.embedding.handles.identity).then(|| cx.pin(Value::from_bits(self.0.bits)))
    }
}

impl PartialEq for Handle {
    fn eq(&self, other: &Self) -> bool {
        self.0.bits == other.0.bits && self.0.vm == other.0.vm
    }
}

impl Eq for Handle {}

impl fmt::Debug for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Handle").field(&Value::from_bits(self.0.bits)).finish()
    }
}
