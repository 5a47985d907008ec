//! `map`, `filter` and `zip`. They call as Koskari code does, so what they call may suspend or be captured.

use heddle::*;

use crate::lang::koskari::control::{self, AsyncIteration};
use crate::lang::python::containers;

pub(super) static MAP: ClassDef = ClassDef::new("map").module("koskari.lib").fields(Map::FIELDS).members(&[
    MapMembers::ALL,
    Described::ALL,
    AsyncIteration::ALL,
]);
pub(super) static FILTER: ClassDef = ClassDef::new("filter")
    .module("koskari.lib")
    .extends(&containers::FILTER)
    .members(&[FilterMembers::ALL, Described::ALL, AsyncIteration::ALL]);
pub(super) static ZIP: ClassDef = ClassDef::new("zip").module("koskari.lib").extends(&classes::ZIP).members(&[
    ZipMembers::ALL,
    Described::ALL,
    AsyncIteration::ALL,
]);

#[record(MAP)]
struct Map<'v> {
    function: Value<'v>,
    iterator: Value<'v>,
}

#[natives]
impl Described {
    fn __repr__(cx: &Context, this: Value) -> String {
        format!("<koskari {} object at {:#x}>", cx.short_type_name(this), this.identity())
    }
}

#[natives]
impl MapMembers {
    /// Gives the results of a function for the items of an iterable.
    fn __new__<'v>(cx: &mut Context<'v>, cls: Class<'v>, function: Value<'v>, iterable: Value<'v>) -> Result<Map<'v>> {
        if !cx.is_callable(function) {
            return Err(cx.type_error("map func must be callable"));
        }
        let iterator = control::iter(cx, iterable)?;
        Map::create_as(cx, cls, &[function, iterator])
    }

    fn __iter__<'v>(this: Value<'v>) -> Value<'v> {
        this
    }

    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: Map<'v>) -> Result<Step<'v>> {
        let function = this.function(cx);
        cx.start_next(this.iterator(cx)).then(cx, &[function], |cx, item, [function, ..]| match item?.bound() {
            Some(item) => cx.start_resumable_call(function, Args::new(&[item])),
            None => Ok(Step::done(Value::UNBOUND)),
        })
    }
}

/// Starts the `__new__` of one of Python's classes.
fn start_base<'v>(cx: &mut Context<'v>, base: &'static ClassDef, arguments: &[Value]) -> Result<Step<'v>> {
    let new = cx.class(base).lookup(cx, cx.special(Special::New)).into_value(cx);
    cx.start_call(new, Args::new(arguments))
}

#[natives]
impl Forwarders {
    fn predicate<'v>(cx: &mut Context<'v>, function: Value<'v>, item: Value<'v>) -> Result<Step<'v>> {
        cx.start_resumable_call(function, Args::new(&[item]))
    }
}

#[natives]
impl FilterMembers {
    /// Gives the items that pass a test, or the true ones if the test is None.
    fn __new__<'v>(cx: &mut Context<'v>, cls: Class<'v>, test: Value<'v>, iterable: Value<'v>) -> Result<Step<'v>> {
        if !test.is_none() && !cx.is_callable(test) {
            return Err(cx.type_error("filter func must be callable or None"));
        }
        let test = test.some().map(|test| Native::new(cx, &Forwarders::ALL[0], Value::NONE).bind(cx, test));
        let arguments = [*cls, test.into_value(cx), control::iter(cx, iterable)?];
        start_base(cx, &containers::FILTER, &arguments)
    }
}

#[natives]
impl ZipMembers {
    /// Gives a tuple with an item of each iterable, until one of them ends.
    fn __new__<'v>(cx: &mut Context<'v>, cls: Class<'v>, iterables: &[Value<'v>]) -> Result<Step<'v>> {
        let mut arguments = vec![*cls];
        for &iterable in iterables {
            arguments.push(control::iter(cx, iterable)?);
        }
        start_base(cx, &classes::ZIP, &arguments)
    }
}

/// Koskari's `filter` and `zip` extend Python's only to share their work.
#[natives]
impl PythonTests {
    /// Returns whether a value is one of Python's filters.
    #[name("py-filter?")]
    fn is_filter(cx: &Context, value: Value) -> bool {
        cx.is_a(value, &containers::FILTER) && !cx.is_a(value, &FILTER)
    }

    /// Returns whether a value is one of Python's zips.
    #[name("py-zip?")]
    fn is_zip(cx: &Context, value: Value) -> bool {
        cx.is_a(value, &classes::ZIP) && !cx.is_a(value, &ZIP)
    }
}
