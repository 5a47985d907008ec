//! The built-in methods, as members of the core's classes.

mod any;
mod bytes;
mod callback;
mod convert;
mod date;
mod hashmap;
mod instance;
mod list;
mod pattern;
mod string;

use heddle::text::Text;
use heddle::*;

use self::any::Numbers;
pub(super) use self::any::clamp;
pub(super) use self::callback::{Callbacks, select, visit};
pub(super) use self::convert::{fixed_point, float_of, integer_from, text_of};
pub(super) use self::date::{DateParts, to_date};
pub(super) use self::list::Lists;
pub(super) use self::pattern::Patterns;
pub(super) use self::string::{characters, is_space, lowercase, skip_while, uppercase};
use super::packages::Tables;
use super::value::{Type, invalid_operation, raise};

static OBJECT: Tables = &[any::AnyValue::ALL, convert::Conversions::ALL, instance::Instances::ALL];
static NUMBER: Tables = &[Numbers::ALL, any::Ordered::ALL];
static STRING: Tables = &[string::Strings::ALL, Patterns::ALL, any::Sized::ALL, any::Ordered::ALL];
static LIST: Tables = &[Lists::ALL, Callbacks::ALL, any::Sized::ALL];
static HASHMAP: Tables = &[hashmap::Hashmaps::ALL, any::Sized::ALL];
static BYTES: Tables = &[bytes::ByteSequences::ALL, any::Sized::ALL];
pub(super) const DATE: Tables = &[DateParts::ALL, date::DateTruth::ALL, any::Ordered::ALL];

/// The methods that a class of the core has in Kiwi, beside those that it inherits.
pub(super) fn members(class: &'static ClassDef) -> Tables {
    let tables = [
        (&classes::OBJECT, OBJECT),
        (&classes::INT, NUMBER),
        (&classes::FLOAT, NUMBER),
        (&classes::STR, STRING),
        (&classes::LIST, LIST),
        (&classes::DICT, HASHMAP),
        (&classes::BYTE_ARRAY, BYTES),
    ];
    tables.into_iter().find(|&(owner, _)| owner == class).map_or(&[], |(_, tables)| tables)
}

/// The types that have a built-in method of this name as their own.
fn owners(name: &Text) -> impl Iterator<Item = &'static str> {
    let tables = [
        ("number", NUMBER),
        ("string", STRING),
        ("list", LIST),
        ("hashmap", HASHMAP),
        ("bytes", BYTES),
        ("date", DATE),
    ];
    let has_it = move |tables: Tables| tables.iter().copied().flatten().any(|native| name == native.signature.name);
    tables.into_iter().filter(move |&(_, tables)| has_it(tables)).map(|(owner, _)| owner)
}

pub(super) fn is_builtin(name: &Text) -> bool {
    owners(name).next().is_some()
}

/// The error for calling a built-in method on a type that lacks it.
#[cold]
pub(super) fn wrong_receiver(cx: &Context, receiver: Value, name: &Text) -> Thrown {
    let is_callback = Callbacks::ALL.iter().any(|native| name == native.signature.name);
    match *owners(name).collect::<Vec<_>>() {
        [only] if !is_callback && name != "keys" && name != "values" => {
            let found = Type::of(cx, receiver).title();
            raise(cx, "TypeError", format!("Expected a {only} but instead received `{found}`."))
        }
        [ref others @ .., last] if others.len() > 1 => {
            invalid_operation(cx, format!("Expected a {}, or {last}.", others.join(", ")))
        }
        ref few => invalid_operation(cx, format!("Expected a {}.", few.join(" or "))),
    }
}

#[cold]
fn invalid_index(cx: &Context) -> Thrown {
    raise(cx, "IndexError", "Invalid index.")
}

fn within(index: i64, len: usize) -> Option<usize> {
    usize::try_from(index).ok().filter(|&index| index < len)
}

/// The index for `remove_at`, which counts from the end if it is negative.
fn index_to_remove(cx: &Context, index: i64, len: usize) -> Result<usize> {
    let index = within(if index < 0 { index + len as i64 } else { index }, len);
    index.ok_or_else(|| raise(cx, "IndexError", "Index out of bounds."))
}

fn indices_to_swap(cx: &Context, first: f64, second: f64, len: usize) -> Result<(usize, usize)> {
    within(first as i64, len).zip(within(second as i64, len)).ok_or_else(|| raise(cx, "RangeError", "Invalid range."))
}

/// The range for the method `slice`, which clamps nothing.
fn slice_range(cx: &Context, start: f64, end: f64, len: usize) -> Result<std::ops::Range<usize>> {
    let complaint = match (start as i64, end as i64) {
        (start @ ..0, _) => format!("Start position {start} is less than 0."),
        (_, end @ ..0) => format!("End position {end} is less than 0."),
        (start, end) if start > end => format!("Start position {start} is after end position {end}."),
        (_, end) if end > len as i64 => format!("End position {end} is beyond the number of elements {len}."),
        (start, end) => return Ok(start as usize..end as usize),
    };
    Err(raise(cx, "IndexError", complaint))
}

/// A list of strings. It polls, since the parts may be as many as a string has characters.
pub(super) fn list_of_texts<'v, 't>(cx: &mut Context<'v>, parts: impl Iterator<Item = &'t Text>) -> Result<List<'v>> {
    let list = List::new(cx, &[]);
    for part in parts {
        cx.poll()?;
        cx.scope(|cx| list.push(cx, *cx.str(part)))?;
    }
    Ok(list)
}
