//! `accumulate`, `chain` and `starmap`.

use heddle::bytecode::BinaryOp;
use heddle::*;

use super::iterator_class;
use crate::lang::python::containers::members::{Generic, refuse_keywords};

#[record(ACCUMULATE)]
struct Accumulate<'v> {
    iterator: Value<'v>,
    /// None adds.
    function: Value<'v>,
    /// The first item, until it has been given.
    initial: Value<'v>,
    /// Unbound at first.
    total: Value<'v>,
}

iterator_class!(ACCUMULATE = "accumulate", Accumulate, AccumulateMembers);

#[natives]
impl AccumulateMembers {
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        #[named] iterable: Value<'v>,
        #[named] func: Option<Value<'v>>,
        #[named_only] initial: Option<Value<'v>>,
    ) -> Result<Accumulate<'v>> {
        let iterator = cx.iter(iterable)?;
        Accumulate::create_as(cx, cls, &[iterator, func.into_value(cx), initial.into_value(cx), Value::UNBOUND])
    }

    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: Accumulate<'v>) -> Result<Value<'v>> {
        let total = if let Some(initial) = this.initial(cx).some() {
            this.set_initial(cx, ());
            initial
        } else {
            match (cx.next(this.iterator(cx))?, this.total(cx).bound(), this.function(cx).some()) {
                (None, ..) => return Ok(Value::UNBOUND),
                (Some(item), None, _) => item,
                (Some(item), Some(total), None) => cx.binary(BinaryOp::Add, total, item)?,
                (Some(item), Some(total), Some(function)) => cx.call(function, &[total, item])?,
            }
        };
        this.set_total(cx, total);
        Ok(total)
    }
}

#[record(CHAIN)]
struct Chain<'v> {
    /// The iterator over the iterables, or none once it has ended or failed.
    sources: Value<'v>,
    /// The iterator over one of them, or none between two.
    active: Value<'v>,
}

iterator_class!(CHAIN = "chain", Chain, ChainMembers, Generic);

impl Chain<'_> {
    /// The iterator to take from, unless there is no more.
    fn current<'v>(self, cx: &mut Context<'v>) -> Result<Option<Value<'v>>> {
        let (None, Some(sources)) = (self.active(cx).some(), self.sources(cx).some()) else {
            return Ok(self.active(cx).some());
        };
        let opened = cx.next(sources).and_then(|iterable| iterable.map(|iterable| cx.iter(iterable)).transpose());
        match opened {
            Ok(Some(iterator)) => self.set_active(cx, iterator),
            _ => self.set_sources(cx, ()),
        }
        opened
    }
}

#[natives]
impl ChainMembers {
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        iterables: &[Value<'v>],
        keywords: Keywords<'_, 'v>,
    ) -> Result<Chain<'v>> {
        refuse_keywords(cx, cls, &CHAIN, keywords)?;
        Self::from_iterable(cx, cls, *Tuple::new(cx, iterables))
    }

    /// A chain of the iterables that an iterable gives.
    fn from_iterable<'v>(cx: &mut Context<'v>, cls: Class<'v>, iterables: Value<'v>) -> Result<Chain<'v>> {
        let sources = cx.iter(iterables)?;
        Chain::create_as(cx, cls, &[sources])
    }

    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: Chain<'v>) -> Result<Step<'v>> {
        cx.retry(|cx| {
            let Some(iterator) = this.current(cx)? else { return Ok(Some(Step::done(Value::UNBOUND))) };
            let item = cx.next(iterator)?;
            if item.is_none() {
                this.set_active(cx, ());
            }
            Ok(item.map(Step::done))
        })
    }
}

#[record(STARMAP)]
struct Starmap<'v> {
    function: Value<'v>,
    iterator: Value<'v>,
}

iterator_class!(STARMAP = "starmap", Starmap, StarmapMembers);

#[natives]
impl StarmapMembers {
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        function: Value<'v>,
        iterable: Value<'v>,
        keywords: Keywords<'_, 'v>,
    ) -> Result<Starmap<'v>> {
        refuse_keywords(cx, cls, &STARMAP, keywords)?;
        cx.iter(iterable).and_then(|iterator| Starmap::create_as(cx, cls, &[function, iterator]))
    }

    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: Starmap<'v>) -> Result<Step<'v>> {
        let Some(arguments) = cx.next(this.iterator(cx))? else { return Ok(Step::done(Value::UNBOUND)) };
        let arguments = cx.tuple_of(arguments)?;
        cx.start_call(this.function(cx), Args::new(arguments.items()))
    }
}
