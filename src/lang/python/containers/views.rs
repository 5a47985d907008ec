//! The views of a dict's keys, values and items.

use std::ops::ControlFlow;

use heddle::bytecode::CompareOp;
use heddle::*;

use super::members::{Unhashable, comparisons, write_items};
use super::set_algebra::{self as algebra, Update};
use crate::lang::python::{objects, text};

macro_rules! views {
    ($($record:ident, $class:ident, $name:literal, $members:expr;)*) => {$(
        #[record($class)]
        pub(super) struct $record<'v> {
            mapping: Value<'v>,
        }

        pub(super) static $class: ClassDef = ClassDef::new($name).fields($record::FIELDS).members($members).sealed();
    )*};
}

const SET_LIKE: &[&[NativeDef]] = &[ViewMembers::ALL, SetLikeMembers::ALL, ViewComparisons::ALL, Unhashable::ALL];

views! {
    Keys, KEYS, "dict_keys", SET_LIKE;
    Values, VALUES, "dict_values", &[ViewMembers::ALL];
    Items, ITEMS, "dict_items", SET_LIKE;
}

/// Any of the three views.
#[derive(Clone, Copy)]
pub(super) struct View<'v> {
    object: Value<'v>,
    /// The dict, or the instance of a subclass that holds it.
    mapping: Value<'v>,
    pub part: DictPart,
}

impl<'v> View<'v> {
    fn of(cx: &Context<'v>, object: Value<'v>) -> Option<Self> {
        let (mapping, part) = Items::of(cx, object)
            .map(|view| (view.mapping(cx), DictPart::Items))
            .or_else(|| Some((Values::of(cx, object)?.mapping(cx), DictPart::Values)))
            .or_else(|| Some((Keys::of(cx, object)?.mapping(cx), DictPart::Keys)))?;
        Some(Self { object, mapping, part })
    }

    fn set_like(cx: &Context<'v>, object: Value<'v>) -> Option<Self> {
        Self::of(cx, object).filter(|view| view.part != DictPart::Values)
    }

    pub fn dict(self) -> Dict<'v> {
        Dict::from_slot(self.mapping)
    }

    fn contains(self, cx: &mut Context, item: Value) -> Result<bool> {
        match (self.part, Tuple::of(item).map(Tuple::items)) {
            (DictPart::Keys, _) => Ok(self.dict().get(cx, item)?.is_some()),
            (DictPart::Items, Some(&[key, value])) => {
                self.dict().get(cx, key)?.map_or(Ok(false), |found| cx.same_or_equal(found, value))
            }
            _ => Ok(false),
        }
    }

    /// The larger of two views, and the other operand, which is the cheaper one to walk.
    fn larger_first(self, cx: &Context<'v>, other: Value<'v>) -> (Self, Value<'v>) {
        match Self::set_like(cx, other) {
            Some(larger) if larger.dict().len(cx) > self.dict().len(cx) => (larger, self.object),
            _ => (self, other),
        }
    }
}

impl<'v> FromValue<'v> for View<'v> {
    fn expected() -> &'static str {
        "dict view"
    }

    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        Ok(Self::of(cx, value))
    }
}

/// Whether every item of an iterable is in a container, or every item is not.
fn each_membership_is(cx: &mut Context, wanted: bool, items: Value, container: Value) -> Result<bool> {
    let exception = cx.try_for_each(items, |cx, item| {
        Ok(if cx.contains(container, item)? == wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    });
    Ok(exception?.is_none())
}

fn is_set_like<'v>(cx: &Context<'v>, value: Value<'v>) -> bool {
    Set::of(value).is_some() || View::set_like(cx, value).is_some()
}

fn compare<'v>(cx: &mut Context<'v>, op: CompareOp, this: View<'v>, other: Value<'v>) -> Result<Option<bool>> {
    if !is_set_like(cx, other) {
        return Ok(None);
    }
    let lengths = [this.dict().len(cx), cx.len(other)?];
    algebra::compare_by_inclusion(op, [this.object, other], lengths, |inner, outer| {
        each_membership_is(cx, true, inner, outer)
    })
    .map(Some)
}

comparisons!(ViewComparisons, View<'v>, compare);

/// A new set of the left operand's items, updated with the right one.
fn combine<'v>(cx: &mut Context<'v>, left: Value<'v>, update: Update, right: Value<'v>) -> Result<Set<'v>> {
    let keys = Keys::of(cx, left).map(|keys| keys.mapping(cx)).filter(|&mapping| Dict::exact(mapping).is_some());
    let set = algebra::collect(cx, keys.unwrap_or(left), false)?;
    update(cx, set, right).map(|()| set)
}

#[natives]
impl ViewMembers {
    fn __len__<'v>(cx: &Context<'v>, this: View<'v>) -> usize {
        this.dict().len(cx)
    }

    fn __iter__<'v>(cx: &Context<'v>, this: View<'v>) -> Cursor<'v> {
        Cursor::over_dict(cx, this.dict(), this.part, false)
    }

    fn __reversed__<'v>(cx: &Context<'v>, this: View<'v>) -> Cursor<'v> {
        Cursor::over_dict(cx, this.dict(), this.part, true)
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: View<'v>) -> Result<Str<'v>> {
        text::guarded_repr(cx, this.object, "...", |cx, out| {
            out.push(format!("{}([", cx.short_type_name(this.object)));
            let items = cx.list_of(this.object)?;
            write_items(cx, out, *items).map(|()| out.push("])"))
        })
    }

    /// A read-only view of the whole dict.
    #[getter]
    fn mapping<'v>(cx: &mut Context<'v>, this: View<'v>) -> Value<'v> {
        objects::mapping_proxy(cx, this.mapping)
    }
}

macro_rules! set_like_members {
    ($($name:ident $reflected:ident $update:ident)*) => {
        #[natives]
        impl SetLikeMembers {
            $(fn $name<'v>(cx: &mut Context<'v>, this: View<'v>, other: Value<'v>) -> Result<Set<'v>> {
                combine(cx, this.object, algebra::$update, other)
            }

            fn $reflected<'v>(cx: &mut Context<'v>, this: View<'v>, other: Value<'v>) -> Result<Set<'v>> {
                combine(cx, other, algebra::$update, this.object)
            })*

            fn __and__<'v>(cx: &mut Context<'v>, this: View<'v>, other: Value<'v>) -> Result<Set<'v>> {
                intersect(cx, this, other)
            }

            fn __rand__<'v>(cx: &mut Context<'v>, this: View<'v>, other: Value<'v>) -> Result<Set<'v>> {
                intersect(cx, this, other)
            }

            fn __contains__<'v>(cx: &mut Context<'v>, this: View<'v>, item: Value<'v>) -> Result<bool> {
                this.contains(cx, item)
            }

            /// Whether it has nothing in common with an iterable.
            fn isdisjoint<'v>(cx: &mut Context<'v>, this: View<'v>, other: Value<'v>) -> Result<bool> {
                if is_set_like(cx, other) && cx.len(other)? > this.dict().len(cx) {
                    return each_membership_is(cx, false, this.object, other);
                }
                each_membership_is(cx, false, other, this.object)
            }
        }
    };
}

set_like_members!(__or__ __ror__ add_all __sub__ __rsub__ remove_all __xor__ __rxor__ toggle_all);

fn intersect<'v>(cx: &mut Context<'v>, view: View<'v>, other: Value<'v>) -> Result<Set<'v>> {
    if let Some(set) = Set::exact(other).filter(|set| !set.is_frozen() && view.dict().len(cx) <= set.len(cx)) {
        return algebra::intersection(cx, set, view.object);
    }
    let ((view, other), common) = (view.larger_first(cx, other), Set::new(cx, false));
    cx.for_each(other, |cx, item| if view.contains(cx, item)? { common.insert(cx, item).map(drop) } else { Ok(()) })?;
    Ok(common)
}
