//! `filter`.

use heddle::*;

use crate::lang::python::containers::members::{OwnIterator, refuse_keywords};

#[record(FILTER)]
struct Filter<'v> {
    /// None tests the items themselves.
    predicate: Value<'v>,
    iterator: Value<'v>,
}

pub(crate) static FILTER: ClassDef =
    ClassDef::new("filter").fields(Filter::FIELDS).members(&[FilterMembers::ALL, OwnIterator::ALL]);

impl Filter<'_> {
    /// Tries items until one passes, or until guest code has to run. Then it goes on from a continuation.
    fn search<'v>(self, cx: &mut Context<'v>) -> Result<Step<'v>> {
        cx.retry(|cx| {
            let step = cx.start_next(self.iterator(cx))?;
            if let Some(item) = step.value() {
                return self.judge(cx, item);
            }
            let resumed = Ok(step).then(cx, &[*self], |cx, item, [this, ..]| {
                let this = Filter::from_slot(this);
                this.judge(cx, item?)?.map_or_else(|| this.search(cx), Ok)
            });
            resumed.map(Some)
        })
    }

    /// Gives nothing if the item is refused at once.
    fn judge<'v>(self, cx: &mut Context<'v>, item: Value<'v>) -> Result<Option<Step<'v>>> {
        let verdict = match (item.bound(), self.predicate(cx).some()) {
            (None, _) => return Ok(Some(Step::done(item))),
            (_, None) => Step::done(item),
            (_, Some(predicate)) => cx.start_call(predicate, Args::new(&[item]))?,
        };
        if let Some(verdict) = verdict.value() {
            return Ok(cx.is_true(verdict)?.then_some(Step::done(item)));
        }
        let resumed = Ok(verdict).then(cx, &[*self, item], |cx, verdict, [this, item, _]| {
            if cx.is_true(verdict?)? { Ok(Step::done(item)) } else { Filter::from_slot(this).search(cx) }
        });
        resumed.map(Some)
    }
}

#[natives]
impl FilterMembers {
    /// Gives the items that pass a test, or the true ones if the test is None.
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        predicate: Value<'v>,
        iterable: Value<'v>,
        keywords: Keywords<'_, 'v>,
    ) -> Result<Filter<'v>> {
        refuse_keywords(cx, cls, &FILTER, keywords)?;
        let iterator = cx.iter(iterable)?;
        Filter::create_as(cx, cls, &[predicate, iterator])
    }

    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: Filter<'v>) -> Result<Step<'v>> {
        this.search(cx)
    }

    fn __reduce__<'v>(cx: &Context<'v>, this: Filter<'v>) -> (Class<'v>, (Value<'v>, Value<'v>)) {
        (cx.class_of(*this), (this.predicate(cx), this.iterator(cx)))
    }
}
