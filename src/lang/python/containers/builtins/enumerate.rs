//! `enumerate`.

use heddle::*;

use crate::lang::python::area::Tables;
use crate::lang::python::containers::members::{Generic, OwnIterator, plus_one};

pub(crate) const MEMBERS: Tables = &[EnumerateMembers::ALL, OwnIterator::ALL, Generic::ALL];

#[natives]
impl EnumerateMembers {
    /// Pairs each item of an iterable with a count.
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        #[named] iterable: Value<'v>,
        #[named] start: Option<Index<'v>>,
    ) -> Result<Enumerate<'v>> {
        let iterator = cx.iter(iterable)?;
        Enumerate::create_as(cx, cls, &[iterator, start.map_or(Value::int(0), |start| *start.0)])
    }

    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: Enumerate<'v>) -> Result<Step<'v>> {
        cx.start_next(this.iterator(cx)).then(cx, &[*this], |cx, item, [this, ..]| {
            let Some(item) = item?.bound() else { return Ok(Step::done(Value::UNBOUND)) };
            let this = Enumerate::from_slot(this);
            let count = this.count(cx);
            let next = plus_one(cx, count)?;
            this.set_count(cx, next);
            Ok(Step::done(*Tuple::new(cx, &[count, item])))
        })
    }

    fn __reduce__<'v>(cx: &Context<'v>, this: Enumerate<'v>) -> (Class<'v>, (Value<'v>, Value<'v>)) {
        (cx.class_of(*this), (this.iterator(cx), this.count(cx)))
    }
}
