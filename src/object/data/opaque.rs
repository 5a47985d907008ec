//! Rust data that the heap owns.

use std::any::{Any, TypeId};
use std::marker::PhantomData;

use crate::object::*;

/// A Rust type that can live in the heap. It is dropped when collected. Being `Send`, it holds no values.
pub trait Opaque: Any + Send {
    /// The bytes that it owns beyond its own size, for the collector's accounts.
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// With its type, so that a test of that makes no call.
pub(crate) struct DataBody(Box<dyn Opaque>, TypeId);

impl Opaque for () {}

impl Drop for DataBody {
    /// A host's destructor may panic, and a sweep must not stop halfway.
    fn drop(&mut self) {
        let data = std::mem::replace(&mut self.0, Box::new(()));
        _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| drop(data)));
    }
}

impl Body for DataBody {
    fn trace(&self, _: Raw, _: &Context, marker: &mut Marker) {
        marker.count(size_of_val(&*self.0) + self.0.heap_bytes());
    }
}

/// A handle on a `T` in the heap. Keep it in a record's field.
pub struct Data<'v, T>(Value<'v>, PhantomData<T>);

impl<T> Clone for Data<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Data<'_, T> {}

impl<'v, T: Opaque> Data<'v, T> {
    /// Moves data into the heap.
    pub fn new(cx: &Context<'v>, data: T) -> Self {
        cx.heap.charge(size_of::<T>() + data.heap_bytes());
        Self(cx.pin(cx.allocate(ShapeId::OBJECT, DataBody(Box::new(data), TypeId::of::<T>()))), PhantomData)
    }

    /// The handle, if the value holds a `T`.
    pub fn of(value: Value<'v>) -> Option<Self> {
        (value.body_of::<DataBody>()?.1 == TypeId::of::<T>()).then_some(Self(value, PhantomData))
    }

    /// The data.
    pub fn get<'a>(self, _: &'a Context) -> &'a T {
        // SAFETY: the handle proves the kind and the type, and the borrow keeps writers away.
        unsafe { &*std::ptr::from_ref(&*(*self.0.body_pointer::<DataBody>()).0).cast() }
    }

    /// The data, for as long as the handle.
    ///
    /// # Safety
    /// Nothing calls [`Data::get_mut`] on it.
    #[inline]
    pub(crate) unsafe fn get_frozen(self) -> &'v T {
        // SAFETY: the handle proves the kind and the type, and the caller that there is no writer.
        unsafe { &*std::ptr::from_ref(&*(*self.0.body_pointer::<DataBody>()).0).cast() }
    }

    /// The data, to change. Report growth with [`Context::charge`].
    pub fn get_mut<'a>(self, cx: &'a mut Context) -> &'a mut T {
        cx.heap.note_store(self.0);
        // SAFETY: the handle proves the kind and the type, and the borrow is exclusive.
        unsafe { &mut *std::ptr::from_mut(&mut *(*self.0.body_pointer::<DataBody>()).0).cast() }
    }
}

impl Context<'_> {
    /// Counts bytes that some [`Opaque`] data has just taken, so that the collector keeps pace.
    pub fn charge(&self, bytes: usize) {
        self.heap.charge(bytes);
    }
}

impl<'v, T> std::ops::Deref for Data<'v, T> {
    type Target = Value<'v>;

    fn deref(&self) -> &Value<'v> {
        &self.0
    }
}

impl<'v, T: Opaque> FromSlot<'v> for Data<'v, T> {
    fn from_slot(value: Value<'v>) -> Self {
        Self::of(value).expect("the field holds data of its declared type")
    }
}

impl<'v, T> IntoValue<'v> for Data<'_, T> {
    fn into_value(self, cx: &Context<'v>) -> Value<'v> {
        cx.pin(self.0)
    }
}
