//! The functions on pairs.

use heddle::*;

use crate::lang::koskari::data::{self, PAIR, Pair, Spine, cells, is_nil, nil_of};

fn cons<'v>(cx: &mut Context<'v>, parts: &[Value<'v>], is_bracketed: bool) -> Result<Value<'v>> {
    match *parts {
        [car, cdr] => Ok(*Pair::new(cx, car, cdr, is_bracketed)),
        [_, _, .., tail] => cells(cx, &parts[..parts.len() - 1], tail, is_bracketed),
        _ => cells(cx, parts, nil_of(cx, is_bracketed), is_bracketed),
    }
}

/// The argument of a function that reads or writes half of a pair.
fn cell<'v>(cx: &Context, value: Value<'v>, verb: &str, half: &str) -> Result<Pair<'v>> {
    Pair::of(cx, value).ok_or_else(|| {
        cx.type_error(match verb {
            _ if is_nil(cx, value) => format!("cannot {verb} {half} of nil"),
            "get" => format!("{half} argument must be pair"),
            _ => format!("argument 1 must be pair, not {}", cx.type_name(value)),
        })
    })
}

/// Takes the cdr some number of times, and then perhaps the car.
fn select<'v>(cx: &Context<'v>, list: Value<'v>, cdrs: usize, takes_car: bool) -> Result<Value<'v>> {
    let step = |value, half: &str, index: usize, count: usize| {
        Pair::of(cx, value).ok_or_else(|| {
            let found = if is_nil(cx, value) { cx.str("nil") } else { cx.type_name(value) };
            cx.type_error(format!("{half} at index {index} of {count} requires a non-nil pair, got {found}"))
        })
    };
    let rest = (0..cdrs).try_fold(list, |rest, index| step(rest, "CDR", index, cdrs).map(|cell| cell.cdr(cx)))?;
    if takes_car { step(rest, "CAR", 0, 1).map(|cell| cell.car(cx)) } else { Ok(rest) }
}

macro_rules! selectors {
    ($($name:ident $cdrs:literal $takes_car:literal;)*) => {
        #[natives]
        impl Selectors {$(
            /// Takes a cdr for each d of its name, and then a car if it has an a.
            fn $name<'v>(cx: &Context<'v>, list: Value<'v>) -> Result<Value<'v>> {
                select(cx, list, $cdrs, $takes_car)
            }
        )*}
    };
}

selectors! {
    cadr 1 true;
    caddr 2 true;
    cadddr 3 true;
    caddddr 4 true;
    cddr 2 false;
    cdddr 3 false;
    cddddr 4 false;
}

#[natives]
impl Lists {
    /// Puts all but the last argument in front of the last. One argument alone gives a list of it.
    #[intrinsic(Domestic)]
    fn cons<'v>(cx: &mut Context<'v>, parts: &[Value<'v>]) -> Result<Value<'v>> {
        cons(cx, parts, false)
    }

    /// The same as cons, for a list that prints in square brackets.
    #[name("bracket-cons")]
    fn bracket_cons<'v>(cx: &mut Context<'v>, parts: &[Value<'v>]) -> Result<Value<'v>> {
        cons(cx, parts, true)
    }

    /// Returns a list of its arguments.
    #[name("build-proper")]
    #[intrinsic(Domestic)]
    fn build_proper<'v>(cx: &mut Context<'v>, items: &[Value<'v>]) -> Result<Value<'v>> {
        cells(cx, items, data::nil(cx), false)
    }

    /// Returns a list in square brackets of the items of some lists or iterables.
    #[name("bracket-splice")]
    fn bracket_splice<'v>(cx: &mut Context<'v>, segments: &[Value<'v>]) -> Result<Value<'v>> {
        let items = List::new(cx, &[]);
        for &segment in segments {
            data::unpack(cx, segment).and_then(|segment| cx.extend(items, segment))?;
        }
        let items = cx.tuple_of(*items)?.items();
        cells(cx, items, data::nil(cx), true).map(|list| if items.is_empty() { data::bracket_nil(cx) } else { list })
    }

    /// Returns the first half of a pair.
    fn car<'v>(cx: &Context<'v>, pair: Value<'v>) -> Result<Value<'v>> {
        cell(cx, pair, "get", "car").map(|pair| pair.car(cx))
    }

    /// Returns the second half of a pair.
    fn cdr<'v>(cx: &Context<'v>, pair: Value<'v>) -> Result<Value<'v>> {
        cell(cx, pair, "get", "cdr").map(|pair| pair.cdr(cx))
    }

    /// Replaces the first half of a pair.
    #[name("set-car")]
    fn set_car<'v>(cx: &mut Context<'v>, pair: Value<'v>, value: Value<'v>) -> Result<()> {
        cell(cx, pair, "set", "car").map(|pair| pair.set_car(cx, value))
    }

    /// Replaces the second half of a pair.
    #[name("set-cdr")]
    fn set_cdr<'v>(cx: &mut Context<'v>, pair: Value<'v>, value: Value<'v>) -> Result<()> {
        cell(cx, pair, "set", "cdr").map(|pair| pair.set_cdr(cx, value))
    }

    /// Returns whether a value is an empty list of pairs.
    #[name("nil?")]
    fn is_nil(cx: &Context, value: Value) -> bool {
        is_nil(cx, value)
    }

    /// Returns whether a value is a list of pairs with no dotted tail.
    #[name("proper?")]
    fn is_proper(cx: &Context, value: Value) -> bool {
        cx.is_a(value, &PAIR) && Spine::of(cx, value).dotted_tail(cx).is_none()
    }

    /// Returns whether a value is a list of pairs that leads back into itself.
    #[name("recursive?")]
    fn is_recursive(cx: &Context, value: Value) -> bool {
        Spine::of(cx, value).loops_to(cx).is_some()
    }

    /// Returns an iterator over the items of a list of pairs, or of any other iterable.
    #[intrinsic(Domestic)]
    fn unpack<'v>(cx: &mut Context<'v>, value: Value<'v>) -> Result<Value<'v>> {
        data::unpack(cx, value)
    }
}
