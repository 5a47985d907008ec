//! Values.

use std::ffi::{c_char, c_void};
use std::ptr::{null, null_mut};
use std::sync::OnceLock;

use heddle::embed::{Blob, Error, FromGuest, Guest, Handle, IntoGuest, Result, Script};
use heddle::{ByteArray, Bytes, Context, Dict, Int, List, Str, Tuple, Value};

use self::heddle_type::*;
use crate::{free, heddle_status, heddle_vm, inside, null_value, put, slice, status, text, utf8};

/// Keeps a guest value, or a compiled program, alive. It belongs to one VM.
pub struct heddle_value {
    pub(crate) content: Content,
    /// Its text or bytes and then a NUL, once they have been asked for.
    bytes: OnceLock<Vec<u8>>,
}

#[derive(Clone)]
pub(crate) enum Content {
    Value(Handle),
    Program(Script),
}

impl heddle_value {
    pub(crate) fn new(content: Content) -> Self {
        Self { content, bytes: OnceLock::new() }
    }
}

impl Content {
    pub fn into_raw(self) -> *mut heddle_value {
        Box::into_raw(Box::new(heddle_value::new(self)))
    }
}

pub(crate) unsafe fn content<'a>(value: *const heddle_value) -> Result<&'a Content> {
    value.as_ref().map(|value| &value.content).ok_or_else(null_value)
}

pub(crate) unsafe fn handle<'a>(value: *const heddle_value) -> Result<&'a Handle> {
    match content(value)? {
        Content::Value(handle) => Ok(handle),
        Content::Program(_) => Err(Error::new("TypeError", "a program can only be called")),
    }
}

pub(crate) unsafe fn handles(values: *const *const heddle_value, count: usize) -> Result<Vec<Handle>> {
    slice(values, count)?.iter().map(|&value| handle(value).cloned()).collect()
}

/// Runs an action that gives a value.
pub(crate) unsafe fn produce(
    vm: *mut heddle_vm,
    action: impl FnOnce(&mut Guest) -> Result<Handle>,
) -> *mut heddle_value {
    inside(vm, action).map_or(null_mut(), |handle| Content::Value(handle).into_raw())
}

unsafe fn make(vm: *mut heddle_vm, value: Result<impl IntoGuest>) -> *mut heddle_value {
    produce(vm, |guest| guest.convert(value?))
}

/// Runs an action of the core on some values.
unsafe fn apply<const N: usize, T>(
    guest: &mut Guest,
    operands: [*const heddle_value; N],
    action: impl for<'v> FnOnce(&mut Context<'v>, [Value<'v>; N]) -> heddle::Result<T>,
) -> Result<T> {
    let handles = handles(operands.as_ptr(), N)?;
    guest.attempt(|cx| {
        let values = handles.iter().map(|handle| handle.value(cx)).collect::<heddle::Result<Vec<_>>>()?;
        action(cx, std::array::from_fn(|index| values[index]))
    })
}

unsafe fn read<T: FromGuest>(vm: *mut heddle_vm, value: *const heddle_value, result: *mut T) -> heddle_status {
    status(inside(vm, |guest| guest.convert(handle(value)?)).map(|converted| put(result, converted)))
}

/// Frees a value, or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_value_free(value: *mut heddle_value) {
    free(value);
}

/// Another hold on the same value, as a callback needs to keep an argument.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_value_copy(value: *const heddle_value) -> *mut heddle_value {
    content(value).map_or(null_mut(), |content| content.clone().into_raw())
}

/// The absent value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_none(vm: *mut heddle_vm) -> *mut heddle_value {
    make(vm, Ok(()))
}

/// A boolean.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_bool(vm: *mut heddle_vm, truth: bool) -> *mut heddle_value {
    make(vm, Ok(truth))
}

/// An integer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_int(vm: *mut heddle_vm, number: i64) -> *mut heddle_value {
    make(vm, Ok(number))
}

/// A float.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_float(vm: *mut heddle_vm, number: f64) -> *mut heddle_value {
    make(vm, Ok(number))
}

/// A string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_string(vm: *mut heddle_vm, text: *const c_char, length: usize) -> *mut heddle_value {
    make(vm, slice(text.cast(), length).and_then(utf8))
}

/// Bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_bytes(vm: *mut heddle_vm, bytes: *const c_void, length: usize) -> *mut heddle_value {
    make(vm, slice(bytes.cast(), length).map(|bytes| Blob(bytes.to_vec())))
}

/// A list of some values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_list(
    vm: *mut heddle_vm,
    items: *const *const heddle_value,
    count: usize,
) -> *mut heddle_value {
    make(vm, handles(items, count))
}

/// An empty dict.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_dict(vm: *mut heddle_vm) -> *mut heddle_value {
    produce(vm, |guest| guest.attempt(|cx| Ok(Handle::new(cx, *Dict::new(cx)))))
}

/// The sorts of value that C can take apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum heddle_type {
    /// None of those below, or no value at all.
    HEDDLE_OTHER,
    /// The absent value.
    HEDDLE_NONE,
    /// A boolean.
    HEDDLE_BOOL,
    /// An integer of any size.
    HEDDLE_INT,
    /// A float.
    HEDDLE_FLOAT,
    /// A string.
    HEDDLE_STRING,
    /// Bytes, or an array of them.
    HEDDLE_BYTES,
    /// A list or a tuple.
    HEDDLE_LIST,
    /// A dict.
    HEDDLE_DICT,
}

fn type_of(value: Value) -> heddle_type {
    match value {
        _ if value.is_none() => HEDDLE_NONE,
        _ if value.as_bool().is_some() => HEDDLE_BOOL,
        _ if Int::of(value).is_some() => HEDDLE_INT,
        _ if value.payload().as_float().is_some() => HEDDLE_FLOAT,
        _ if Str::of(value).is_some() => HEDDLE_STRING,
        _ if Bytes::of(value).is_some() || ByteArray::of(value).is_some() => HEDDLE_BYTES,
        _ if List::of(value).is_some() || Tuple::of(value).is_some() => HEDDLE_LIST,
        _ if Dict::of(value).is_some() => HEDDLE_DICT,
        _ => HEDDLE_OTHER,
    }
}

/// A value's sort.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_type_of(vm: *mut heddle_vm, value: *const heddle_value) -> heddle_type {
    inside(vm, |guest| apply(guest, [value], |_, [value]| Ok(type_of(value)))).unwrap_or(HEDDLE_OTHER)
}

/// Reads a boolean.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_to_bool(
    vm: *mut heddle_vm,
    value: *const heddle_value,
    result: *mut bool,
) -> heddle_status {
    read(vm, value, result)
}

/// Reads an integer that fits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_to_int(
    vm: *mut heddle_vm,
    value: *const heddle_value,
    result: *mut i64,
) -> heddle_status {
    read(vm, value, result)
}

/// Reads a float, or an integer as one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_to_float(
    vm: *mut heddle_vm,
    value: *const heddle_value,
    result: *mut f64,
) -> heddle_status {
    read(vm, value, result)
}

/// Reads a string, or bytes as they were when first read. The result ends in a NUL, and lasts until the value is freed.
/// `length` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_to_string(
    vm: *mut heddle_vm,
    value: *const heddle_value,
    length: *mut usize,
) -> *const c_char {
    let copy = |guest: &mut Guest| {
        let mut bytes = match apply(guest, [value], |_, [value]| Ok(type_of(value)))? {
            HEDDLE_BYTES => guest.convert::<Blob>(handle(value)?)?.0,
            _ => guest.convert::<String>(handle(value)?)?.into_bytes(),
        };
        bytes.push(0);
        Ok((*value).bytes.get_or_init(|| bytes))
    };
    let Ok(bytes) = inside(vm, copy) else { return null() };
    put(length, bytes.len() - 1);
    bytes.as_ptr().cast()
}

/// The string that the language would print for any value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_show(vm: *mut heddle_vm, value: *const heddle_value) -> *mut heddle_value {
    produce(vm, |guest| {
        apply(guest, [value], |cx, [value]| {
            let step = (cx.language().format)(cx, value, None)?;
            cx.finish(step).map(|shown| Handle::new(cx, shown))
        })
    })
}

/// Reads how many items a container has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_length(
    vm: *mut heddle_vm,
    container: *const heddle_value,
    result: *mut usize,
) -> heddle_status {
    status(
        inside(vm, |guest| apply(guest, [container], |cx, [container]| cx.len(container)))
            .map(|length| put(result, length)),
    )
}

/// A new list of what an iterable gives, which for a dict is its keys.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_items(vm: *mut heddle_vm, iterable: *const heddle_value) -> *mut heddle_value {
    produce(vm, |guest| {
        apply(guest, [iterable], |cx, [iterable]| cx.list_of(iterable).map(|list| Handle::new(cx, *list)))
    })
}

/// The item at a position in a sequence.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_at(
    vm: *mut heddle_vm,
    sequence: *const heddle_value,
    index: usize,
) -> *mut heddle_value {
    produce(vm, |guest| {
        apply(guest, [sequence], |cx, [sequence]| {
            cx.get_item(sequence, *cx.int(index as u64)).map(|item| Handle::new(cx, item))
        })
    })
}

/// The item with a key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_item(
    vm: *mut heddle_vm,
    container: *const heddle_value,
    key: *const heddle_value,
) -> *mut heddle_value {
    produce(vm, |guest| {
        apply(guest, [container, key], |cx, [container, key]| {
            cx.get_item(container, key).map(|item| Handle::new(cx, item))
        })
    })
}

/// Stores an item under a key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_set_item(
    vm: *mut heddle_vm,
    container: *const heddle_value,
    key: *const heddle_value,
    item: *const heddle_value,
) -> heddle_status {
    status(inside(vm, |guest| {
        apply(guest, [container, key, item], |cx, [container, key, item]| cx.set_item(container, key, Some(item)))
    }))
}

/// An attribute of an object.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_attribute(
    vm: *mut heddle_vm,
    object: *const heddle_value,
    name: *const c_char,
) -> *mut heddle_value {
    produce(vm, |guest| guest.attribute(handle(object)?, text(name)?))
}
