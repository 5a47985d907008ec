//! `zip` and `map`, which both take one item from each of some iterators.

use heddle::*;

use crate::lang::python::area::Tables;
use crate::lang::python::containers::members::OwnIterator;

/// A row of up to this many items is gathered with no allocation.
const SHORT_ROW: usize = 4;

/// It starts with the fields of a [`Zip`], so that that handle serves for both.
#[record(MAP)]
struct Map<'v> {
    iterators: Tuple<'v>,
    is_strict: bool,
    function: Value<'v>,
}

pub(crate) const MEMBERS: Tables = &[ZipMembers::ALL, RowMembers::ALL, OwnIterator::ALL];
pub(crate) static MAP: ClassDef =
    ClassDef::new("map").fields(Map::FIELDS).members(&[MapMembers::ALL, RowMembers::ALL, OwnIterator::ALL]);

/// An argument that is a `zip` or a `map`.
#[derive(Clone, Copy)]
struct Rows<'v>(Zip<'v>);

impl<'v> FromValue<'v> for Rows<'v> {
    fn expected() -> &'static str {
        "zip"
    }

    #[inline]
    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        Ok(Zip::of(cx, value).or_else(|| Map::of(cx, value).map(|map| Zip::from_slot(*map))).map(Self))
    }
}

fn iterators_over<'v>(cx: &mut Context<'v>, iterables: &[Value]) -> Result<Value<'v>> {
    let iterators = iterables.iter().map(|&iterable| cx.iter(iterable)).collect::<Result<Vec<_>>>()?;
    Ok(*Tuple::new(cx, &iterators))
}

impl<'v> Rows<'v> {
    /// What a `map` calls with each row.
    fn function(self, cx: &Context<'v>) -> Option<Value<'v>> {
        Map::of(cx, *self.0).map(|map| map.function(cx))
    }

    /// Completes a row of which some items have been fetched.
    fn gather(self, cx: &mut Context<'v>, fetched: &[Value<'v>]) -> Result<Step<'v>> {
        let iterators = self.0.iterators(cx).items();
        let (mut short, mut long) = ([Value::NONE; SHORT_ROW], Vec::new());
        let row = short.get_mut(..iterators.len()).unwrap_or_else(|| {
            long.resize(iterators.len(), Value::NONE);
            &mut long
        });
        row[..fetched.len()].copy_from_slice(fetched);
        for (index, &iterator) in iterators.iter().enumerate().skip(fetched.len()) {
            let step = cx.start_next(iterator)?;
            let Some(item) = step.value() else {
                let earlier = if index == 0 { Value::NONE } else { *Tuple::new(cx, &row[..index]) };
                return Ok(step).then(cx, &[*self.0, earlier], |cx, item, [this, earlier, _]| {
                    let (this, earlier) =
                        (Rows(Zip::from_slot(this)), Tuple::exact(earlier).map_or(&[][..], Tuple::items));
                    match item?.bound() {
                        Some(item) if earlier.is_empty() => this.gather(cx, &[item]),
                        Some(item) => this.gather(cx, &[earlier, &[item]].concat()),
                        None => this.end(cx, earlier.len()),
                    }
                });
            };
            let Some(item) = item.bound() else { return self.end(cx, index) };
            row[index] = item;
        }
        match self.function(cx) {
            Some(function) => cx.start_call(function, Args::new(row)),
            None if row.is_empty() => Ok(Step::done(Value::UNBOUND)),
            None => Ok(Step::done(*Tuple::new(cx, row))),
        }
    }

    /// Ends the iteration because the iterator with this index has ended.
    fn end(self, cx: &mut Context<'v>, ended: usize) -> Result<Step<'v>> {
        let refuse = |cx: &Context, index: usize, comparison| {
            let name = if self.function(cx).is_some() { "map" } else { "zip" };
            let others = if index == 1 { "argument 1".to_owned() } else { format!("arguments 1-{index}") };
            Err(cx.value_error(format!("{name}() argument {} is {comparison} than {others}", index + 1)))
        };
        if self.0.is_strict(cx) {
            if ended > 0 {
                return refuse(cx, ended, "shorter");
            }
            for (index, &iterator) in self.0.iterators(cx).items().iter().enumerate().skip(1) {
                if cx.next(iterator)?.is_some() {
                    return refuse(cx, index, "longer");
                }
            }
        }
        Ok(Step::done(Value::UNBOUND))
    }
}

#[natives]
impl ZipMembers {
    /// Gives tuples of one item from each iterable.
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        iterables: &[Value<'v>],
        strict: Option<bool>,
    ) -> Result<Zip<'v>> {
        let iterators = iterators_over(cx, iterables)?;
        Zip::create_as(cx, cls, &[iterators, Value::bool(strict.unwrap_or(false))])
    }
}

#[natives]
impl MapMembers {
    /// Calls a function with one item from each iterable, and gives the results.
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        arguments: &[Value<'v>],
        strict: Option<bool>,
    ) -> Result<Map<'v>> {
        if arguments.len() < 2 {
            return Err(cx.type_error("map() must have at least two arguments."));
        }
        let (function, iterators) = (arguments[0], iterators_over(cx, &arguments[1..])?);
        Map::create_as(cx, cls, &[iterators, Value::bool(strict.unwrap_or(false)), function])
    }
}

#[natives]
impl RowMembers {
    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: Rows<'v>) -> Result<Step<'v>> {
        this.gather(cx, &[])
    }

    fn __reduce__<'v>(cx: &Context<'v>, this: Rows<'v>) -> Value<'v> {
        let (class, function) = (cx.class_of(*this.0), this.function(cx));
        let arguments = Tuple::joined(cx, function.as_slice(), this.0.iterators(cx).items());
        if this.0.is_strict(cx) { (class, arguments, true).into_value(cx) } else { (class, arguments).into_value(cx) }
    }

    fn __setstate__<'v>(cx: &mut Context<'v>, this: Rows<'v>, strict: bool) {
        this.0.set_is_strict(cx, strict);
    }
}
