//! Conversions between guest values and Rust data that owns itself.
//!
//! Unlike a native's [`FromValue`], they are strict, and run no guest code. A guest can share one
//! value many times over, so what is copied out of the heap counts against the memory limit.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::hash::{BuildHasher, Hash};

use super::error::Foreign;
use super::handle::HANDLE_BYTES;
use super::{Error, Handle};
use crate::object::*;

/// The limits are checked each time that a conversion has copied this many bytes.
const EXPORT_STEP: usize = 256 << 10;

/// Rust data that can go into the guest.
///
/// | Rust | Guest |
/// |---|---|
/// | `()`, `None` | none |
/// | `bool`, integers, floats | the same |
/// | `String`, `&str`, `char` | a string |
/// | [`Blob`] | bytes |
/// | `Vec`, slices, arrays | a list |
/// | tuples | a tuple |
/// | `HashMap`, `BTreeMap` | a dict |
/// | `HashSet`, `BTreeSet` | a set |
/// | [`Handle`] | what it holds |
/// | a [`HostType`](super::HostType) | an instance of its class |
/// | `Err` of any error | raises it |
pub trait IntoGuest: Send {
    /// Makes the guest's value.
    fn into_guest<'v>(self, cx: &mut Context<'v>) -> Result<Value<'v>>;
}

/// Rust data that can come from the guest: the owned types of [`IntoGuest`].
///
/// A value of another class raises `TypeError`, and an integer that does not fit `OverflowError`.
/// A float takes an integer too, a collection takes a list, a tuple or a set, and `()` takes anything.
pub trait FromGuest: Sized + Send {
    /// Whether a call may leave it out, in which case it is made from none.
    const IS_OPTIONAL: bool = false;

    /// Copies the guest's value.
    fn from_guest<'v>(cx: &mut Context<'v>, value: Value<'v>) -> Result<Self>;
}

/// The arguments of a call: a tuple of [`IntoGuest`] values, such as `()` or `(1,)`, or a [`Rest`].
pub trait Arguments: Send {
    /// Converts them for an action.
    fn lend<'v, T>(
        self,
        cx: &mut Context<'v>,
        action: impl FnOnce(&mut Context<'v>, &[Value<'v>]) -> Result<T>,
    ) -> Result<T>;
}

/// Bytes. A plain `Vec<u8>` is a list of integers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Blob(pub Vec<u8>);

/// Any number of arguments: those of a call, or the last parameter of a host function.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rest<T>(pub Vec<T>);

/// Converts a result for the host.
#[inline]
pub(super) fn export<'v, T: FromGuest>(cx: &mut Context<'v>, value: Value<'v>) -> Result<T> {
    cx.embedding.exported = 0;
    T::from_guest(cx, value)
}

/// Counts bytes that are about to be copied out. It may collect.
#[inline]
pub(super) fn count(cx: &mut Context, bytes: usize) -> Result<()> {
    let before = cx.embedding.exported;
    cx.embedding.exported = before.saturating_add(bytes);
    if before / EXPORT_STEP == cx.embedding.exported / EXPORT_STEP {
        Ok(())
    } else {
        cx.reserve(cx.embedding.exported, 1)
    }
}

#[cold]
pub(super) fn mismatch(cx: &Context, expected: &str, value: Value) -> Thrown {
    cx.type_error(format!("expected {expected}, not {}", cx.type_name(value)))
}

/// The text of a string, once it has been counted.
pub(super) fn text<'v>(cx: &mut Context<'v>, value: Value<'v>) -> Result<&'v str> {
    let text = Str::of(value).ok_or_else(|| mismatch(cx, "str", value))?.text();
    count(cx, text.len())?;
    text.to_str().ok_or_else(|| cx.value_error("the string has a lone surrogate"))
}

/// The items of a list, a tuple or a set, as they are now.
pub(super) fn items<'v>(cx: &Context<'v>, value: Value<'v>) -> Option<Vec<Value<'v>>> {
    let list = || List::of(value).map(|list| cx.pin_all(list.items(cx)));
    let set = || Set::of(value).map(|set| set.keys(cx).map(|key| cx.pin(key)).collect());
    Tuple::of(value).map(|tuple| tuple.items().to_vec()).or_else(list).or_else(set)
}

/// The entries of a dict, as they are now.
pub(super) fn entries<'v>(cx: &Context<'v>, value: Value<'v>) -> Option<Vec<(Value<'v>, Value<'v>)>> {
    Dict::of(value).map(|dict| dict.entries(cx).map(|(key, value)| (cx.pin(key), cx.pin(value))).collect())
}

/// Converts a part of a collection.
pub(super) fn part<T: FromGuest>(cx: &mut Context, value: Value) -> Result<T> {
    count(cx, size_of::<T>().max(size_of::<Value>()))?;
    cx.check_depth()?;
    cx.scope(|cx| T::from_guest(cx, cx.pin(value)))
}

fn collection<'v, T: FromGuest, C: FromIterator<T>>(cx: &mut Context<'v>, value: Value<'v>) -> Result<C> {
    items(cx, value).ok_or_else(|| mismatch(cx, "list", value))?.into_iter().map(|item| part(cx, item)).collect()
}

fn map<'v, K: FromGuest, V: FromGuest, C: FromIterator<(K, V)>>(cx: &mut Context<'v>, value: Value<'v>) -> Result<C> {
    let entries = entries(cx, value).ok_or_else(|| mismatch(cx, "dict", value))?;
    entries.into_iter().map(|(key, value)| Ok((part(cx, key)?, part(cx, value)?))).collect()
}

/// Passes a value of a class that not every language has through the front end.
pub(super) fn adopt<'v>(cx: &mut Context<'v>, value: Value<'v>) -> Result<Value<'v>> {
    cx.embedding.front_end.map_or(Ok(value), |front_end| front_end.adopt(cx, value))
}

#[inline]
fn integer<'v>(cx: &mut Context<'v>, int: i128) -> Result<Value<'v>> {
    let value = *cx.int(int);
    if i64::try_from(int).is_ok() { Ok(value) } else { adopt(cx, value) }
}

fn values<'v>(cx: &mut Context<'v>, items: impl IntoIterator<Item: IntoGuest>) -> Result<Vec<Value<'v>>> {
    let items = items.into_iter();
    cx.reserve(items.size_hint().0, size_of::<Value>())?;
    items.map(|item| item.into_guest(cx)).collect()
}

fn list<'v>(cx: &mut Context<'v>, items: impl IntoIterator<Item: IntoGuest>) -> Result<Value<'v>> {
    values(cx, items).map(|items| *List::from_vec(cx, items))
}

fn set<'v>(cx: &mut Context<'v>, items: impl IntoIterator<Item: IntoGuest>) -> Result<Value<'v>> {
    let set = Set::new(cx, false);
    values(cx, items)?.into_iter().try_for_each(|item| set.insert(cx, item).map(drop))?;
    adopt(cx, *set)
}

fn dict<'v>(
    cx: &mut Context<'v>,
    entries: impl IntoIterator<Item = (impl IntoGuest, impl IntoGuest)>,
) -> Result<Value<'v>> {
    let dict = Dict::new(cx);
    for (key, value) in entries {
        let (key, value) = (key.into_guest(cx)?, value.into_guest(cx)?);
        dict.insert(cx, key, value)?;
    }
    Ok(*dict)
}

macro_rules! into_guest {
    ($([$($generics:tt)*] $type:ty => |$this:pat_param, $cx:pat_param| $convert:expr;)*) => {$(
        impl<$($generics)*> IntoGuest for $type {
            #[inline]
            fn into_guest<'v>(self, $cx: &mut Context<'v>) -> Result<Value<'v>> {
                let $this = self;
                $convert
            }
        }
    )*};
}

macro_rules! from_guest {
    ($([$($generics:tt)*] $type:ty => |$cx:pat_param, $value:pat_param| $convert:expr;)*) => {$(
        impl<$($generics)*> FromGuest for $type {
            #[inline]
            fn from_guest<'v>($cx: &mut Context<'v>, $value: Value<'v>) -> Result<Self> {
                $convert
            }
        }
    )*};
}

into_guest! {
    [] () => |(), _| Ok(Value::NONE);
    [] bool => |truth, _| Ok(Value::bool(truth));
    [] f64 => |float, _| Ok(Value::float(float));
    [] f32 => |float, _| Ok(Value::float(float.into()));
    [] char => |point, cx| Ok(*cx.character(point.into()));
    [] &str => |text, cx| cx.reserve(text.len(), 1).map(|()| *cx.str(text));
    [] &String => |text, cx| text.as_str().into_guest(cx);
    [] String => |text, cx| text.as_str().into_guest(cx);
    [] Blob => |Blob(bytes), cx| cx.reserve(bytes.len(), 1).and_then(|()| adopt(cx, *Bytes::new(cx, &bytes)));
    [] Handle => |handle, cx| handle.value(cx);
    [] &Handle => |handle, cx| handle.value(cx);
    [T: IntoGuest] Option<T> => |option, cx| option.map_or(Ok(Value::NONE), |value| value.into_guest(cx));
    [T: IntoGuest] Vec<T> => |items, cx| list(cx, items);
    [T: IntoGuest, const N: usize] [T; N] => |items, cx| list(cx, items);
    [T: IntoGuest + Clone + Sync] &[T] => |items, cx| list(cx, items.iter().cloned());
    [T: IntoGuest, S: Send] HashSet<T, S> => |items, cx| set(cx, items);
    [T: IntoGuest] BTreeSet<T> => |items, cx| set(cx, items);
    [K: IntoGuest, V: IntoGuest, S: Send] HashMap<K, V, S> => |entries, cx| dict(cx, entries);
    [K: IntoGuest, V: IntoGuest] BTreeMap<K, V> => |entries, cx| dict(cx, entries);
    [T: IntoGuest, E: Into<Foreign> + Send] std::result::Result<T, E> => |outcome, cx| match outcome {
        Ok(value) => value.into_guest(cx),
        Err(error) => Err(Error::adopt(error.into()).raise(cx)),
    };
}

from_guest! {
    [] () => |_, _| Ok(());
    [] bool => |cx, value| value.as_bool().ok_or_else(|| mismatch(cx, "bool", value));
    [] f64 => |cx, value| match (value.payload().as_real(), Int::of(value)) {
        (Some(real), _) => Ok(real),
        (None, Some(int)) => cx.real(*int),
        (None, None) => Err(mismatch(cx, "float", value)),
    };
    [] f32 => |cx, value| f64::from_guest(cx, value).map(|float| float as f32);
    [] char => |cx, value| text(cx, value)?.parse().map_err(|_| cx.value_error("expected one character"));
    [] String => |cx, value| text(cx, value).map(str::to_owned);
    [] Blob => |cx, value| {
        let bytes = match (Bytes::of(value), ByteArray::of(value)) {
            (Some(bytes), _) => bytes.bytes().to_vec(),
            (None, Some(array)) => array.bytes(cx).to_vec(),
            (None, None) => return Err(mismatch(cx, "bytes", value)),
        };
        count(cx, bytes.len()).map(|()| Blob(bytes))
    };
    [] Handle => |cx, value| count(cx, HANDLE_BYTES).map(|()| Handle::new(cx, value));
    [T: FromGuest] Vec<T> => |cx, value| collection(cx, value);
    [T: FromGuest + Eq + Hash, S: BuildHasher + Default + Send] HashSet<T, S> => |cx, value| collection(cx, value);
    [T: FromGuest + Ord] BTreeSet<T> => |cx, value| collection(cx, value);
    [K: FromGuest + Eq + Hash, V: FromGuest, S: BuildHasher + Default + Send] HashMap<K, V, S> => |cx, value| map(cx, value);
    [K: FromGuest + Ord, V: FromGuest] BTreeMap<K, V> => |cx, value| map(cx, value);
}

impl<T: FromGuest> FromGuest for Option<T> {
    const IS_OPTIONAL: bool = true;

    #[inline]
    fn from_guest<'v>(cx: &mut Context<'v>, value: Value<'v>) -> Result<Self> {
        value.some().map(|value| T::from_guest(cx, value)).transpose()
    }
}

#[inline(never)]
fn wide_integer<T: TryFrom<i128>>(cx: &Context, value: Value) -> Result<T> {
    let int = Int::of(value).ok_or_else(|| mismatch(cx, "int", value))?;
    let overflow =
        || cx.error(&classes::OVERFLOW_ERROR, format!("the integer does not fit {}", std::any::type_name::<T>()));
    int.to_i128().and_then(|int| int.try_into().ok()).ok_or_else(overflow)
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        into_guest! { [] $type => |int, cx| integer(cx, int as i128); }
        from_guest! {
            [] $type => |cx, value| match value.as_small_int().map(Self::try_from) {
                Some(Ok(int)) => Ok(int),
                _ => wide_integer(cx, value),
            };
        }
    )*};
}

integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 usize);

fn exactly<'v, const N: usize>(cx: &Context<'v>, value: Value<'v>) -> Result<[Value<'v>; N]> {
    let items = items(cx, value).ok_or_else(|| mismatch(cx, "tuple", value))?;
    items[..].try_into().map_err(|_| cx.value_error(format!("expected {N} items, not {}", items.len())))
}

/// Calls a macro with each list of up to eight type parameters and variables.
macro_rules! for_each_arity {
    ($apply:ident) => {
        $apply!(A a);
        $apply!(A a B b);
        $apply!(A a B b C c);
        $apply!(A a B b C c D d);
        $apply!(A a B b C c D d E e);
        $apply!(A a B b C c D d E e F f);
        $apply!(A a B b C c D d E e F f G g);
        $apply!(A a B b C c D d E e F f G g H h);
    };
}

pub(super) use for_each_arity;

macro_rules! arguments {
    ($($type:ident $item:ident)*) => {
        impl<$($type: IntoGuest),*> Arguments for ($($type,)*) {
            #[inline]
            fn lend<'v, T>(
                self,
                cx: &mut Context<'v>,
                action: impl FnOnce(&mut Context<'v>, &[Value<'v>]) -> Result<T>,
            ) -> Result<T> {
                let ($($item,)*) = self;
                let values = [$($item.into_guest(cx)?),*];
                action(cx, &values)
            }
        }
    };
}

macro_rules! tuple {
    ($($type:ident $item:ident)*) => {
        into_guest! {
            [$($type: IntoGuest),*] ($($type,)*) => |tuple, cx| tuple.lend(cx, |cx, items| adopt(cx, *Tuple::new(cx, items)));
        }
        from_guest! {
            [$($type: FromGuest),*] ($($type,)*) => |cx, value| {
                let [$($item),*] = exactly(cx, value)?;
                Ok(($(part(cx, $item)?,)*))
            };
        }
    };
}

arguments!();
for_each_arity!(arguments);
for_each_arity!(tuple);

impl<A: IntoGuest> Arguments for Rest<A> {
    fn lend<'v, T>(
        self,
        cx: &mut Context<'v>,
        action: impl FnOnce(&mut Context<'v>, &[Value<'v>]) -> Result<T>,
    ) -> Result<T> {
        let values = values(cx, self.0)?;
        action(cx, &values)
    }
}
