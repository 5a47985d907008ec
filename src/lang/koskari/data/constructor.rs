//! The functions that compiled code makes pairs and datums with.

use heddle::*;

use super::{BRACKET_PAIR, DATUM, Datum, Pair};

/// The quickest way to make a pair from its halves, or a datum from its form. The class is
/// [`PAIR`](super::PAIR), [`BRACKET_PAIR`] or [`DATUM`].
pub fn constructor<'v>(cx: &Context<'v>, class: &'static ClassDef) -> Value<'v> {
    let index = [&BRACKET_PAIR, &DATUM].iter().position(|&known| known == class).map_or(0, |index| index + 1);
    *Native::new(cx, &Constructors::ALL[index], *cx.class(class))
}

#[natives]
impl Constructors {
    #[intrinsic(Construct)]
    fn cons<'v>(cx: &Context<'v>, car: Value<'v>, cdr: Value<'v>) -> Pair<'v> {
        Pair::new(cx, car, cdr, false)
    }

    #[name("bracket-cons")]
    #[intrinsic(Construct)]
    fn bracket_cons<'v>(cx: &Context<'v>, car: Value<'v>, cdr: Value<'v>) -> Pair<'v> {
        Pair::new(cx, car, cdr, true)
    }

    #[intrinsic(Construct)]
    fn datum<'v>(cx: &Context<'v>, form: Value<'v>) -> Datum<'v> {
        Datum::new(cx, form)
    }
}
