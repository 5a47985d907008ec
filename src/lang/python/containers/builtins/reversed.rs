//! `reversed`.

use heddle::*;

use crate::lang::python::containers::cursors::reduce_indexed;
use crate::lang::python::containers::members::{OwnIterator, refuse_keywords};

/// The iterator over a sequence that has no `__reversed__`.
#[record(REVERSED)]
struct Reversed<'v> {
    /// None once it is exhausted.
    sequence: Value<'v>,
    /// One more than the next index.
    left: i64,
}

pub(crate) static REVERSED: ClassDef =
    ClassDef::new("reversed").fields(Reversed::FIELDS).members(&[ReversedMembers::ALL, OwnIterator::ALL]);

#[natives]
impl ReversedMembers {
    /// Gives the items of a sequence from last to first.
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        sequence: Value<'v>,
        keywords: Keywords<'_, 'v>,
    ) -> Result<Step<'v>> {
        refuse_keywords(cx, cls, &REVERSED, keywords)?;
        if let Some(list) = List::exact(sequence) {
            return Cursor::over_reversed(cx, list).into_step(cx);
        }
        match cx.class_of(sequence).lookup(cx, cx.name("__reversed__")) {
            Some(method) if !method.is_none() => cx.start_member(method, sequence, Args::new(&[])),
            None if cx.lookup_special(sequence, Special::GetItem).is_some() => {
                let len = cx.len(sequence)?.into_value(cx);
                Reversed::create_as(cx, cls, &[sequence, len]).into_step(cx)
            }
            _ => Err(cx.type_error(format!("'{}' object is not reversible", cx.type_name(sequence)))),
        }
    }

    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: Reversed<'v>) -> Result<Step<'v>> {
        let index = this.left(cx) - 1;
        let Some(sequence) = this.sequence(cx).some().filter(|_| index >= 0) else {
            this.set_sequence(cx, ());
            return Ok(Step::done(Value::UNBOUND));
        };
        this.set_left(cx, index);
        cx.start_get_item(sequence, *cx.int(index)).then(cx, &[*this], |cx, item, [this, ..]| {
            if item.is_err() {
                Reversed::from_slot(this).set_sequence(cx, ());
            }
            Ok(Step::done(cx.tolerate(item, &classes::INDEX_ERROR)?.unwrap_or(Value::UNBOUND)))
        })
    }

    /// How many items are left.
    fn __length_hint__<'v>(cx: &mut Context<'v>, this: Reversed<'v>) -> Result<i64> {
        let len = this.sequence(cx).some().map_or(Ok(0), |sequence| cx.len(sequence))?;
        Ok(Some(this.left(cx)).filter(|&left| left <= len as i64).unwrap_or(0))
    }

    fn __reduce__<'v>(cx: &mut Context<'v>, this: Reversed<'v>) -> Value<'v> {
        reduce_indexed(cx, *cx.class_of(*this), this.sequence(cx).some(), this.left(cx) - 1)
    }

    fn __setstate__<'v>(cx: &mut Context<'v>, this: Reversed<'v>, index: i64) -> Result<()> {
        let len = this.sequence(cx).some().map_or(Ok(0), |sequence| cx.len(sequence))?;
        this.set_left(cx, index.saturating_add(1).clamp(0, len as i64));
        Ok(())
    }
}
