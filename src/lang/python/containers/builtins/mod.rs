//! The builtins that measure, iterate over and sort containers.

mod enumerate;
mod filter;
mod reduce;
mod reversed;
mod zip;

pub(super) use enumerate::MEMBERS as ENUMERATE_MEMBERS;
pub(crate) use filter::FILTER;
use heddle::*;
pub(super) use reduce::Reductions;
pub(super) use reversed::REVERSED;
pub(super) use zip::{MAP, MEMBERS as ZIP_MEMBERS};

use super::members::{OwnIterator, builtin};
use super::sort;

/// What `iter(function, sentinel)` gives.
#[record(CALLABLE_ITERATOR)]
struct CallableIterator<'v> {
    /// None once the sentinel has been seen.
    function: Value<'v>,
    sentinel: Value<'v>,
}

static CALLABLE_ITERATOR: ClassDef = ClassDef::new("callable_iterator")
    .fields(CallableIterator::FIELDS)
    .members(&[CallableIteratorMembers::ALL, OwnIterator::ALL])
    .sealed();

#[natives]
impl CallableIteratorMembers {
    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: CallableIterator<'v>) -> Result<Step<'v>> {
        let Some(function) = this.function(cx).some() else { return Ok(Step::done(Value::UNBOUND)) };
        cx.start_call(function, Args::new(&[])).then(cx, &[*this], |cx, item, [this, ..]| {
            let this = CallableIterator::from_slot(this);
            match cx.tolerate(item, &classes::STOP_ITERATION)? {
                Some(item) if !cx.same_or_equal(this.sentinel(cx), item)? => return Ok(Step::done(item)),
                _ => this.set_function(cx, ()),
            }
            Ok(Step::done(Value::UNBOUND))
        })
    }

    fn __reduce__<'v>(cx: &mut Context<'v>, this: CallableIterator<'v>) -> Result<(Value<'v>, Value<'v>)> {
        let arguments = match this.function(cx).some() {
            Some(function) => (function, this.sentinel(cx)).into_value(cx),
            None => (Tuple::new(cx, &[]),).into_value(cx),
        };
        Ok((builtin(cx, "iter")?, arguments))
    }
}

#[natives]
impl Functions {
    /// How many items a container has.
    #[intrinsic(Len)]
    fn len<'v>(cx: &mut Context<'v>, container: Value<'v>) -> Result<Step<'v>> {
        cx.start_len(container)
    }

    /// An iterator over an iterable, or over the results of a function until one equals a sentinel.
    fn iter<'v>(cx: &mut Context<'v>, source: Value<'v>, sentinel: Option<Value<'v>>) -> Result<Step<'v>> {
        match sentinel {
            None => cx.start_iter(source),
            Some(sentinel) if cx.is_callable(source) => CallableIterator::create(cx, &[source, sentinel]).into_step(cx),
            Some(_) => Err(cx.type_error("iter(v, w): v must be callable")),
        }
    }

    /// The next item of an iterator, or at its end a default if there is one.
    fn next<'v>(cx: &mut Context<'v>, iterator: Value<'v>, default: Option<Value<'v>>) -> Result<Step<'v>> {
        if let Some(default) = default {
            let step = cx.start_next(iterator);
            return step
                .then(cx, &[default], |_, item, [default, ..]| Ok(Step::done(item?.bound().unwrap_or(default))));
        }
        // The result of an iterator that ended earlier must not pass for this one's.
        cx.take_returned();
        // An object's own `StopIteration` goes on as it was raised.
        if Instance::exact(iterator).is_some()
            && let Some(step) = cx.start_special(iterator, Special::Next, &[])?
        {
            return Ok(step);
        }
        cx.start_next(iterator).then(cx, &[], |cx, item, _| cx.item_or_stop(item?).map(Step::done))
    }

    /// A new list of the items of an iterable, in order.
    fn sorted<'v>(
        cx: &mut Context<'v>,
        iterable: Value<'v>,
        #[named_only] key: OrNone<Value<'v>>,
        #[named_only] reverse: Option<bool>,
    ) -> Result<List<'v>> {
        let list = cx.list_of(iterable)?;
        sort(cx, list, key.0, reverse.unwrap_or(false)).map(|()| list)
    }
}
