//! The iterators that need not end: `count`, `cycle` and `repeat`.

use heddle::bytecode::BinaryOp;
use heddle::*;

use super::iterator_class;
use crate::lang::python::containers::members::{call_repr, or_end, refuse_keywords};

fn repr<'v>(cx: &mut Context<'v>, iterator: Value, first: Value, second: Option<Value>) -> Result<Str<'v>> {
    let arguments = Tuple::joined(cx, &[first], second.as_slice());
    call_repr(cx, iterator, &cx.short_type_name(iterator).to_string(), *arguments, None)
}

#[record(COUNT)]
struct Count<'v> {
    next: Value<'v>,
    step: Value<'v>,
}

iterator_class!(COUNT = "count", Count, CountMembers);

#[natives]
impl CountMembers {
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        #[named] start: Option<Value<'v>>,
        #[named] step: Option<Value<'v>>,
    ) -> Result<Count<'v>> {
        let fields = [start.unwrap_or(Value::int(0)), step.unwrap_or(Value::int(1))];
        let is_number = |value| {
            [Special::Index, Special::Int, Special::Float]
                .iter()
                .any(|&method| cx.lookup_special(value, method).is_some())
                || cx.class_of(value).lookup(cx, cx.name("__complex__")).is_some()
        };
        if !fields.into_iter().all(is_number) {
            return Err(cx.type_error("a number is required"));
        }
        Count::create_as(cx, cls, &fields)
    }

    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: Count<'v>) -> Result<Value<'v>> {
        let (item, step) = (this.next(cx), this.step(cx));
        let next = match item.as_small_int().zip(step.as_small_int()) {
            Some((item, step)) => *cx.int(item + step),
            None => cx.binary(BinaryOp::Add, item, step)?,
        };
        this.set_next(cx, next);
        Ok(item)
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: Count<'v>) -> Result<Str<'v>> {
        let step = Some(this.step(cx)).filter(|&step| Int::of(step).and_then(Int::to_i64) != Some(1));
        repr(cx, *this, this.next(cx), step)
    }
}

#[record(CYCLE)]
struct Cycle<'v> {
    /// None after the first pass.
    iterator: Value<'v>,
    seen: List<'v>,
    position: usize,
}

iterator_class!(CYCLE = "cycle", Cycle, CycleMembers);

#[natives]
impl CycleMembers {
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        iterable: Value<'v>,
        keywords: Keywords<'_, 'v>,
    ) -> Result<Cycle<'v>> {
        refuse_keywords(cx, cls, &CYCLE, keywords)?;
        let iterator = cx.iter(iterable)?;
        Cycle::create_as(cx, cls, &[iterator, *List::new(cx, &[]), Value::int(0)])
    }

    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: Cycle<'v>) -> Result<Value<'v>> {
        let seen = this.seen(cx);
        if let Some(iterator) = this.iterator(cx).some() {
            match cx.next(iterator)? {
                Some(item) => return seen.push(cx, item).map(|()| item),
                None => this.set_iterator(cx, ()),
            }
        }
        let position = this.position(cx);
        this.set_position(cx, if position + 1 < seen.len(cx) { position + 1 } else { 0 });
        Ok(or_end(seen.get(cx, position)))
    }
}

#[record(REPEAT)]
struct Repeat<'v> {
    item: Value<'v>,
    /// None if there is no end.
    left: Option<i64>,
}

iterator_class!(REPEAT = "repeat", Repeat, RepeatMembers);

#[natives]
impl RepeatMembers {
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        #[named] object: Value<'v>,
        #[named] times: Option<i64>,
    ) -> Result<Repeat<'v>> {
        Repeat::create_as(cx, cls, &[object, times.map(|times| times.max(0)).into_value(cx)])
    }

    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: Repeat<'v>) -> Value<'v> {
        match this.left(cx) {
            Some(0) => return Value::UNBOUND,
            Some(left) => this.set_left(cx, left - 1),
            None => {}
        }
        this.item(cx)
    }

    /// How many items are left.
    fn __length_hint__<'v>(cx: &Context<'v>, this: Repeat<'v>) -> Result<i64> {
        this.left(cx).ok_or_else(|| cx.type_error("len() of unsized object"))
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: Repeat<'v>) -> Result<Str<'v>> {
        repr(cx, *this, this.item(cx), this.left(cx).map(|left| *cx.int(left)))
    }
}
