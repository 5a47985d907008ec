//! Rust types as classes.

use std::sync::Arc;

use heddle::Halt;
use heddle::embed::{ClassBuilder, Error, Handle, HostType, Result};

use crate::{failure, halt_of, megabytes, python, stressed};

#[derive(Clone, Debug, PartialEq)]
struct Series {
    label: String,
    points: Vec<f64>,
}

impl Series {
    fn push(&mut self, point: f64) {
        self.points.push(point);
    }
}

impl HostType for Series {
    const NAME: &str = "Series";

    fn define(class: &mut ClassBuilder<Self>) {
        class
            .constructor(
                |label: String| if label.is_empty() { Err("no label") } else { Ok(Self { label, points: vec![] }) },
            )
            .function("of", |points: Vec<f64>| Self { label: "of".into(), points })
            .method("push", Self::push)
            .method("grow", |this: &mut Self, count: usize| this.points.extend(vec![0.0; count]))
            .method("__len__", |this: &Self| this.points.len())
            .method("__repr__", |this: &Self| format!("{}{:?}", this.label, this.points))
            .method("__add__", |this: &Self, other: Self| Self {
                points: [&this.points[..], &other.points].concat(),
                ..other
            })
            .method("__getitem__", |this: &Self, index: usize| {
                this.points.get(index).copied().ok_or(Error::new("IndexError", "past the end"))
            })
            .getter("label", |this: &Self| this.label.clone())
            .setter("label", |this: &mut Self, label: String| this.label = label)
            .getter("first", |this: &Self| this.points.first().copied());
    }

    fn heap_bytes(&self) -> usize {
        self.points.capacity() * 8
    }
}

/// It has no constructor, and cannot be cloned.
struct Token(#[expect(dead_code, reason = "only its count matters")] Arc<()>);

impl HostType for Token {
    const NAME: &str = "Token";

    fn define(_: &mut ClassBuilder<Self>) {}
}

#[test]
fn members_work_cold_and_warm() -> Result<()> {
    let mut vm = stressed();
    vm.register_class::<Series>()?;
    let source = "
seen = set()
for n in range(40):
    series = Series('s')
    series.push(1)
    bound = series.push
    bound(2)
    Series.push(series, 3)
    Series.push.__get__(series)(4)
    series.label += '!'
    seen.add(repr((series, len(series), series[1], series.first, list(Series.of([0]) + series))))
seen";
    assert_eq!(vm.eval::<Vec<String>>(source)?, ["(s![1.0, 2.0, 3.0, 4.0], 4, 2.0, 1.0, [0.0, 1.0, 2.0, 3.0, 4.0])"]);
    assert_eq!(
        vm.eval::<String>("f'{Series} {Series.push} {bound.__name__}'")?,
        "<class 'Series'> <method 'push' of 'Series' objects> push"
    );
    assert_eq!(vm.eval::<f64>("class Mine(Series):\n def last(self): return self[len(self) - 1]\nmine = Mine('m')\nmine.push(5)\nmine.last()")?, 5.0);
    Ok(())
}

#[test]
fn misuse_is_an_error() -> Result<()> {
    let mut vm = python();
    vm.register_class::<Series>()?;
    vm.register_class::<Token>()?;
    vm.set("token", Token(Arc::default()))?;
    for (source, expected) in [
        ("Series('')", "RuntimeError: no label"),
        ("Series()", "TypeError: Series() is missing argument 1"),
        ("Token()", "TypeError: cannot create 'Token' instances"),
        ("Series.push(token, 1)", "TypeError: expected Series, not Token"),
        ("Series.push()", "TypeError: push() needs a receiver"),
        ("Series.__new__(int, 'a')", "TypeError: HostObject.__new__(int): int is not a subtype of HostObject"),
        ("object.__new__(Series)", "TypeError: object.__new__(Series) is not safe, use Series.__new__()"),
        ("Series('a').first = 1", "AttributeError: property 'first' of 'Series' object has no setter"),
        ("import copy\ncopy.copy(token)", "TypeError: cannot copy or pickle 'Token' objects"),
    ] {
        assert_eq!(failure(&mut vm, source), expected);
    }
    Ok(())
}

#[test]
fn the_host_gets_its_values_back_and_they_are_dropped() -> Result<()> {
    let (mut vm, count) = (python(), Arc::new(()));
    let series: Handle = vm.convert(Series { label: "a".into(), points: vec![1.0] })?;
    vm.borrow(&series, |series: &mut Series| series.push(2.0))?;
    assert_eq!(vm.convert::<Series>(&series)?.points, [1.0, 2.0]);
    assert_eq!(vm.borrow(&series, |_: &mut Token| ()).unwrap_err().class(), "TypeError");
    vm.set("first", Token(count.clone()))?;
    vm.set("second", Token(count.clone()))?;
    vm.exec("del first")?;
    vm.collect_garbage()?;
    assert_eq!(Arc::strong_count(&count), 2);
    drop(vm);
    assert_eq!(Arc::strong_count(&count), 1);
    Ok(())
}

#[test]
fn what_a_value_owns_counts_against_the_memory_limit() -> Result<()> {
    let mut vm = python();
    vm.register_class::<Series>()?;
    vm.set_limits(megabytes(8));
    assert_eq!(halt_of(vm.exec("series = Series('s')\nfor _ in range(100): series.grow(100_000)")), Halt::Memory);
    Ok(())
}

#[test]
fn a_destructor_that_panics_does_no_harm() -> Result<()> {
    struct Fragile;
    impl Drop for Fragile {
        fn drop(&mut self) {
            panic!("in a destructor");
        }
    }
    let (mut vm, fragile) = (python(), Fragile);
    vm.register("f", move || size_of_val(&fragile))?;
    vm.exec("del f")?;
    vm.collect_garbage()?;
    assert_eq!(vm.eval::<i32>("1")?, 1);
    Ok(())
}
