//! The context, and the scopes that root values.
//!
//! Invariant: a `Value<'v>` that came from a `Context<'v>` is on the root stack, or in a frame, or
//! in an immutable object that is. Whatever can collect takes `&mut Context`, so a value that only
//! borrows the context cannot be held across a collection.

use std::any::{Any, TypeId};
use std::cell::{Cell, RefCell, UnsafeCell};
use std::marker::PhantomData;

use foldhash::HashMap;

use super::collect::Collection;
use super::limits::Budget;
use super::watch::Watchlist;
use crate::exec::bridge::Engine;
use crate::heap::Heap;
use crate::object::*;

/// A VM, as natives see it. The values that it hands out live until the scope `'v` ends.
///
/// A native's scope is its call. One that loops gives each pass a [`Context::scope`] of its own.
#[repr(C)]
pub struct Context<'v> {
    pub(crate) heap: Heap,
    pub(crate) engine: Engine,
    pub(crate) roots: UnsafeCell<Vec<Raw>>,
    pub(crate) pending: Cell<Pending>,
    pub(crate) staged: Staged,
    /// What the last iterator to end returned.
    pub(crate) returned: Raw,
    pub(crate) strings: Strings,
    pub(crate) classes: Classes,

    pub(crate) watchlist: RefCell<Watchlist>,
    pub(crate) budget: Budget,
    pub(crate) collection: Collection,
    pub(crate) recorder: Option<Box<crate::profile::Recorder>>,
    pub(crate) language: &'static Language,
    /// The language's, one load nearer.
    pub(crate) dialect: Option<&'static Dialect>,
    pub(crate) interop: Option<&'static Interop>,
    pub(crate) call_refusal: Option<CallRefusal>,
    pub(super) stored: StaticMap<Raw>,
    pub(crate) embedding: crate::embed::Embedding,
    states: HashMap<TypeId, Box<dyn Any + Send>>,
    scope: PhantomData<&'v ()>,
}

/// Names a value that a VM keeps for as long as it lives. Declare it as a `static`.
pub struct Key {
    /// Gives each key an address of its own.
    _byte: u8,
}

impl Key {
    /// A key unlike any other.
    #[expect(clippy::new_without_default, reason = "only a static has a stable address")]
    pub const fn new() -> Self {
        Self { _byte: 0 }
    }
}

/// A variable of the scope `'v` that inner scopes can assign, such as a loop's running total.
#[derive(Clone, Copy)]
pub struct Root<'v>(usize, PhantomData<Value<'v>>);

impl Root<'_> {
    /// The current value.
    #[inline]
    pub fn get<'w>(self, cx: &Context<'w>) -> Value<'w> {
        cx.pin(cx.with_roots(|roots| roots[self.0]))
    }

    /// Replaces the value.
    #[inline]
    pub fn set(self, cx: &mut Context, value: Value) {
        cx.roots.get_mut()[self.0] = value.raw();
    }
}

impl Context<'static> {
    pub(crate) fn new(language: &'static Language) -> Box<Self> {
        let mut cx = Box::new(Self {
            heap: Heap::new(),
            engine: Engine::new(),
            roots: UnsafeCell::default(),
            pending: Cell::new(Pending::Nothing),
            staged: Staged::default(),
            returned: Value::NONE,
            strings: Strings::new(),
            classes: Classes::default(),

            watchlist: RefCell::default(),
            budget: Budget::default(),
            collection: Collection::default(),
            recorder: None,
            language,
            dialect: language.dialect,
            interop: None,
            call_refusal: None,
            stored: StaticMap::default(),
            embedding: Default::default(),
            states: HashMap::default(),
            scope: PhantomData,
        });
        cx.intern_common_strings();
        cx.define_core_classes();
        cx.roots.get_mut().clear();
        cx
    }
}

impl<'v> Context<'v> {
    #[inline(always)]
    fn with_roots<T>(&self, action: impl FnOnce(&mut Vec<Raw>) -> T) -> T {
        // SAFETY: the context is not `Sync`, and no action in this file reaches the roots again.
        action(unsafe { &mut *self.roots.get() })
    }

    /// Keeps a value alive until this scope ends.
    #[inline]
    pub fn pin(&self, value: Value) -> Value<'v> {
        if value.is_object() {
            self.with_roots(|roots| roots.push(value.raw()));
        }
        value.raw()
    }

    /// Keeps some values alive until this scope ends.
    pub fn pin_all(&self, values: &[Value]) -> Vec<Value<'v>> {
        self.with_roots(|roots| roots.extend_from_slice(Value::raw_slice(values)));
        Value::raw_slice(values).to_vec()
    }

    /// Makes a variable that holds a value.
    pub fn root(&self, value: Value) -> Root<'v> {
        self.with_roots(|roots| {
            roots.push(value.raw());
            Root(roots.len() - 1, PhantomData)
        })
    }

    /// Runs an action, and then lets go of the values that it was handed.
    #[inline(always)]
    pub fn scope<T>(&mut self, action: impl for<'w> FnOnce(&mut Context<'w>) -> T) -> T {
        let height = self.roots.get_mut().len();
        let outcome = action(self);
        self.roots.get_mut().truncate(height);
        outcome
    }

    /// A [`Context::scope`] whose result is kept.
    #[inline]
    pub fn scope_value(
        &mut self,
        action: impl for<'w> FnOnce(&mut Context<'w>) -> Result<Value<'w>>,
    ) -> Result<Value<'v>> {
        let value = self.scope(|cx| action(cx).map(Value::raw))?;
        Ok(self.pin(value))
    }

    /// The language that this VM was made for.
    pub fn language(&self) -> &'static Language {
        self.language
    }

    /// The value that was stored under a key.
    #[inline]
    pub fn stored(&self, key: &'static Key) -> Option<Value<'v>> {
        self.stored.get(key).map(|value| self.pin(value))
    }

    /// Keeps a value under a key.
    pub fn store(&self, key: &'static Key, value: Value) {
        self.stored.insert(key, value.raw());
    }

    /// The dict that is kept under a key. It starts empty.
    pub fn stored_dict(&self, key: &'static Key) -> Dict<'v> {
        self.stored(key).and_then(Dict::exact).unwrap_or_else(|| {
            let dict = Dict::new(self);
            self.store(key, *dict);
            dict
        })
    }

    /// This VM's one instance of a Rust type, which is made on first use.
    pub fn state<T: Any + Send + Default>(&mut self) -> &mut T {
        let state = self.states.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(T::default()));
        state.downcast_mut().expect("states are keyed by their type")
    }
}
