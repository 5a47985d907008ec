//! What follows an object's header, and how handles reach it.
//!
//! An object is a header, a body, and for some kinds a tail of values or bytes.

use std::ptr::NonNull;

use super::bytes::{ByteArrayBody, BytesBody};
use super::cursor::CursorBody;
use super::integer::{BigIntBody, WideIntBody};
use super::list::ListBody;
use super::opaque::DataBody;
use super::range::RangeBody;
use super::set::SetBody;
use super::string::{BufferBody, StrBody};
use super::tuple::TupleBody;
use super::weak::WeakBody;
use crate::heap::{Header, Model, Ownership};
use crate::object::*;

#[repr(C)]
pub(crate) struct Object<B> {
    pub header: Header,
    pub body: B,
}

/// What the collector asks of a body.
pub(crate) trait Body: Sized {
    /// Whether a change can give it a reference, or a larger buffer, that the collector has not seen.
    const GROWS: bool = true;

    /// Marks what `object`, whose body this is, refers to, and counts the buffers that it owns.
    fn trace(&self, _object: Raw, _cx: &Context, _marker: &mut Marker) {}
}

/// Ties a body to its tag.
pub(crate) trait Tagged: Body {
    const KIND: Kind;
    const OWNERSHIP: Ownership = if std::mem::needs_drop::<Self>() { Ownership::OwnsBuffers } else { Ownership::Plain };
}

macro_rules! kinds {
    ($($kind:ident: $body:ty,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u8)]
        pub(crate) enum Kind {
            /// Not an object.
            Immediate = Header::FREE,
            $($kind,)*
        }

        $(impl Tagged for $body {
            const KIND: Kind = Kind::$kind;
        })*

        impl Model for Context<'_> {
            #[inline(always)]
            fn trace(&self, object: Raw, marker: &mut Marker) {
                match object.kind() {
                    // SAFETY: the kind says what the body is.
                    $(Kind::$kind => unsafe { &*object.body_pointer::<$body>() }.trace(object, self, marker),)*
                    Kind::Immediate => {}
                }
            }

            unsafe fn release(object: Raw) {
                match object.kind() {
                    // SAFETY: the kind says what the body is, and the caller is done with it.
                    $(Kind::$kind => unsafe { object.body_pointer::<$body>().drop_in_place() },)*
                    Kind::Immediate => {}
                }
            }
        }
    };
}

kinds! {
    Instance: InstanceBody,
    Str: StrBody,
    Buffer: BufferBody,
    WideInt: WideIntBody,
    BigInt: BigIntBody,
    Tuple: TupleBody,
    List: ListBody,
    Dict: Table,
    Set: SetBody,
    Bytes: BytesBody,
    ByteArray: ByteArrayBody,
    Range: RangeBody,
    Cursor: CursorBody,
    Method: MethodBody,
    Cell: CellBody,
    Function: FunctionBody,
    Code: CodeBody,
    Native: NativeBody,
    Class: ClassBody,
    Generator: GeneratorBody,
    Continuation: ContinuationBody,
    Weak: WeakBody,
    Data: DataBody,
}

impl<'v> Value<'v> {
    #[inline(always)]
    pub(crate) fn kind(self) -> Kind {
        // SAFETY: headers are only written with a `Kind`.
        self.header().map_or(Kind::Immediate, |header| unsafe { std::mem::transmute::<u8, Kind>(header.kind) })
    }

    /// Where the body lies, if this is an object with such a body.
    #[inline(always)]
    pub(crate) fn body_pointer<B>(self) -> *mut B {
        self.address::<u8>().wrapping_add(std::mem::offset_of!(Object<B>, body)).cast()
    }

    /// Where the tail lies, if this is an object with such a body.
    #[inline(always)]
    pub(crate) fn tail<B, T>(self) -> *mut T {
        self.body_pointer::<B>().wrapping_add(1).cast()
    }

    #[inline(always)]
    pub(crate) fn has_body<B: Tagged>(self) -> bool {
        matches!(self.header(), Some(header) if header.kind == B::KIND as u8)
    }

    /// The body, if this is an object of its kind. It must not be held while the object changes.
    #[inline(always)]
    pub(crate) fn body_of<B: Tagged>(self) -> Option<&'v B> {
        // SAFETY: the kind says what the body is, and the object lives for `'v`.
        if self.has_body::<B>() { Some(unsafe { &(*self.address::<Object<B>>()).body }) } else { None }
    }

    /// The built-in value inside an instance of a subclass of its class, or else this value.
    #[inline(always)]
    pub fn payload(self) -> Self {
        match self.header() {
            // SAFETY: the flag is set on instances whose first slot holds a payload, and never changes it.
            Some(header) if header.has(Flag::Wraps) => unsafe { *self.tail::<InstanceBody, Raw>() },
            _ => self,
        }
    }
}

impl Context<'_> {
    /// Allocates an object with no tail. It is not rooted.
    #[inline(always)]
    pub(crate) fn allocate<B: Tagged>(&self, shape: ShapeId, body: B) -> Raw {
        self.allocate_with_tail(shape, 0, 0, body)
    }

    /// Allocates an object. The caller fills the tail in before the next safepoint.
    #[inline(always)]
    pub(crate) fn allocate_with_tail<B: Tagged>(&self, shape: ShapeId, capacity: u16, tail: usize, body: B) -> Raw {
        let object = Object { header: Header::new(shape, B::KIND as u8, capacity), body };
        Value::from_object(self.heap.allocate(size_of::<Object<B>>() + tail, B::OWNERSHIP, object))
    }

    /// [`Context::allocate_with_tail`] for fast paths: it fails where that would make a call.
    #[inline(always)]
    pub(crate) fn try_allocate<B: Tagged>(
        &self,
        shape: ShapeId,
        capacity: u16,
        tail: usize,
        body: impl FnOnce() -> B,
    ) -> Option<Raw> {
        self.try_allocate_cell(shape, capacity, tail, body).map(Value::from_object)
    }

    /// The same, but gives the address.
    #[inline(always)]
    pub(crate) fn try_allocate_cell<B: Tagged>(
        &self,
        shape: ShapeId,
        capacity: u16,
        tail: usize,
        body: impl FnOnce() -> B,
    ) -> Option<NonNull<Object<B>>> {
        let object = || Object { header: Header::new(shape, B::KIND as u8, capacity), body: body() };
        self.heap.try_allocate(size_of::<Object<B>>() + tail, B::OWNERSHIP, object)
    }
}

/// Declares the typed handle on one kind of object.
macro_rules! handle {
    ($(#[$doc:meta])* $name:ident($body:ty) = $expected:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        #[repr(transparent)]
        pub struct $name<'v>(Value<'v>);

        #[allow(dead_code, reason = "immutable kinds need no `body_mut`")]
        impl<'v> $name<'v> {
            /// The handle, if the value is of this very kind.
            #[inline(always)]
            pub fn exact(value: Value<'v>) -> Option<Self> {
                if value.has_body::<$body>() { Some(Self(value)) } else { None }
            }

            /// The handle, if the value is of this kind, or is an instance of a subclass that holds one.
            #[inline]
            pub fn of(value: Value<'v>) -> Option<Self> {
                // The value comes first, since an instance that holds a payload is still an `Instance`.
                Self::exact(value).or_else(|| Self::exact(value.payload()))
            }

            /// Keeps the object alive until the context's scope ends.
            #[inline]
            pub fn pin<'w>(self, cx: &Context<'w>) -> $name<'w> {
                $name(cx.pin(self.0))
            }

            /// # Safety
            /// The value is of this kind.
            #[inline(always)]
            pub(crate) const unsafe fn assume(value: Value<'v>) -> Self {
                Self(value)
            }

            /// Drops the lifetime, on the terms of [`Value::raw`].
            #[inline(always)]
            pub(crate) fn erase(self) -> $name<'static> {
                $name(self.0.raw())
            }

            #[inline(always)]
            pub(crate) fn body<'a>(self, _: &'a Context) -> &'a $body {
                // SAFETY: the handle proves the kind. While the context is borrowed, nothing is
                // collected and nobody holds a `body_mut`.
                unsafe { &*self.0.body_pointer() }
            }

            /// Stores into an object come through here, and so pass the write barrier.
            #[inline(always)]
            pub(crate) fn body_mut<'a>(self, cx: &'a mut Context) -> &'a mut $body {
                if <$body as Body>::GROWS {
                    cx.heap.note_store(self.0);
                }
                // SAFETY: as in `body`, and the borrow of the context is exclusive.
                unsafe { &mut *self.0.body_pointer() }
            }
        }

        impl<'v> std::ops::Deref for $name<'v> {
            type Target = Value<'v>;

            #[inline(always)]
            fn deref(&self) -> &Value<'v> {
                &self.0
            }
        }

        impl<'v> FromValue<'v> for $name<'v> {
            fn expected() -> &'static str {
                $expected
            }

            #[inline]
            fn from_value(_: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
                Ok(Self::of(value))
            }
        }

        impl<'v> FromSlot<'v> for $name<'v> {
            #[inline]
            fn from_slot(value: Value<'v>) -> Self {
                Self::of(value).expect(concat!("the field holds a ", $expected))
            }
        }

        impl<'v> IntoValue<'v> for $name<'_> {
            #[inline]
            fn into_value(self, cx: &Context<'v>) -> Value<'v> {
                cx.pin(self.0)
            }
        }
    };
}

pub(crate) use handle;
