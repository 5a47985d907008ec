//! Tuples, and the members that lists have in common with them.

use heddle::bytecode::{BinaryOp, CompareOp};
use heddle::*;

use super::members::{comparisons, cursor_over, refuse_keywords, search_range, write_items};
use crate::lang::python::text;

fn compare<'v>(
    cx: &mut Context<'v>,
    op: CompareOp,
    this: impl std::ops::Deref<Target = Value<'v>>,
    other: Value,
) -> Result<Option<Value<'v>>> {
    cx.primitive_compare(op, *this, other.payload())
}

fn operate<'v>(cx: &mut Context<'v>, op: BinaryOp, this: Value, operand: Option<Value>) -> Result<Value<'v>> {
    let result = operand.map(|operand| cx.primitive_sequence_binary(op, this, operand)).transpose()?;
    Ok(result.flatten().unwrap_or(Value::NOT_IMPLEMENTED))
}

macro_rules! sequence_members {
    ($table:ident, $comparisons:ident, $handle:ident, $name:literal) => {
        comparisons!($comparisons, $handle<'v>, compare);

        #[natives]
        impl $table {
            fn __len__<'v>(cx: &Context<'v>, this: $handle<'v>) -> Option<usize> {
                cx.primitive_len(*this)
            }

            fn __getitem__<'v>(cx: &mut Context<'v>, this: $handle<'v>, key: Value<'v>) -> Result<Option<Value<'v>>> {
                cx.primitive_get_item(*this, key)
            }

            fn __contains__<'v>(cx: &mut Context<'v>, this: $handle<'v>, item: Value<'v>) -> Result<Option<bool>> {
                cx.primitive_contains(*this, item)
            }

            fn __iter__<'v>(cx: &Context<'v>, this: $handle<'v>) -> Cursor<'v> {
                cursor_over(cx, *this)
            }

            fn __add__<'v>(cx: &mut Context<'v>, this: $handle<'v>, other: Value<'v>) -> Result<Value<'v>> {
                operate(cx, BinaryOp::Add, *this, Some(other.payload()))
            }

            fn __mul__<'v>(cx: &mut Context<'v>, this: $handle<'v>, count: Value<'v>) -> Result<Value<'v>> {
                let count = cx.try_index(count)?;
                operate(cx, BinaryOp::Mul, *this, count.map(|count| *count))
            }

            fn __rmul__<'v>(cx: &mut Context<'v>, this: $handle<'v>, count: Value<'v>) -> Result<Value<'v>> {
                Self::__mul__(cx, this, count)
            }

            /// How many items are equal to a value.
            fn count<'v>(cx: &mut Context<'v>, this: $handle<'v>, value: Value<'v>) -> Result<usize> {
                let (mut count, mut from) = (0, 0);
                while let Some(found) = cx.find_item(*this, value, from..usize::MAX)? {
                    (count, from) = (count + 1, found + 1);
                }
                cx.spend(count);
                Ok(count)
            }

            /// Where the first item that is equal to a value lies, between optional bounds.
            fn index<'v>(
                cx: &mut Context<'v>,
                this: $handle<'v>,
                value: Value<'v>,
                start: Option<Value<'v>>,
                stop: Option<Value<'v>>,
            ) -> Result<usize> {
                let among = search_range(cx, [start, stop], |cx| cx.primitive_len(*this).unwrap_or(0))?;
                let found = cx.find_item(*this, value, among)?;
                found.ok_or_else(|| cx.value_error(concat!($name, ".index(x): x not in ", $name)))
            }
        }
    };
}

sequence_members!(ListSequence, ListComparisons, List, "list");
sequence_members!(TupleSequence, TupleComparisons, Tuple, "tuple");

#[natives]
impl TupleMembers {
    /// Holds the items of an iterable, in a sequence that cannot change.
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        iterable: Option<Value<'v>>,
        keywords: Keywords<'_, 'v>,
    ) -> Result<Value<'v>> {
        refuse_keywords(cx, cls, &classes::TUPLE, keywords)?;
        let tuple = match iterable {
            Some(iterable) => cx.tuple_of(iterable)?,
            None => Tuple::new(cx, &[]),
        };
        Instance::wrapping(cx, cls, *tuple)
    }

    fn __hash__<'v>(cx: &mut Context<'v>, this: Tuple<'v>) -> Result<i64> {
        cx.hash(*this)
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: Tuple<'v>) -> Result<Str<'v>> {
        text::guarded_repr(cx, *this, "(...)", |cx, out| {
            out.push("(");
            write_items(cx, out, *this)?;
            out.push(if this.items().len() == 1 { ",)" } else { ")" });
            Ok(())
        })
    }

    fn __getnewargs__<'v>(this: Tuple<'v>) -> (Tuple<'v>,) {
        (this,)
    }
}
