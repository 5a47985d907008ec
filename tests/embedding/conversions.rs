//! Values in both directions.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt::Debug;

use heddle::Halt;
use heddle::embed::{Blob, FromGuest, IntoGuest, Result};

use crate::{halt_of, megabytes, python, stressed};

#[track_caller]
fn round_trip<T: IntoGuest + FromGuest + Clone + PartialEq + Debug>(value: T, shown: &str) {
    let mut vm = stressed();
    assert_eq!(vm.call::<String>("repr", (value.clone(),)).unwrap(), shown);
    assert_eq!(vm.eval::<T>(shown).unwrap(), value);
}

#[track_caller]
fn refusal<T: FromGuest + Debug>(source: &str) -> String {
    python().eval::<T>(source).unwrap_err().to_string()
}

#[test]
fn data_goes_there_and_back() {
    round_trip(
        (true, -1_i8, u64::MAX, i128::MIN),
        "(True, -1, 18446744073709551615, -170141183460469231731687303715884105728)",
    );
    round_trip((0.5_f32, -1e300, 'é', "a\0😀".to_owned()), "(0.5, -1e+300, 'é', 'a\\x00😀')");
    round_trip(vec![Some(Blob(vec![0, 255])), None], "[b'\\x00\\xff', None]");
    round_trip(BTreeMap::from([((1, 2), BTreeSet::from([3]))]), "{(1, 2): {3}}");
    round_trip(HashMap::from([("k".to_owned(), vec![vec![1_u8]])]), "{'k': [[1]]}");
}

#[test]
fn conversions_are_strict_about_classes_and_ranges() -> Result<()> {
    assert_eq!(python().eval::<Vec<f64>>("1, 2 ** 80")?, [1.0, 2_f64.powi(80)]);
    assert_eq!(refusal::<i64>("1.0"), "TypeError: expected int, not float");
    assert_eq!(refusal::<bool>("1"), "TypeError: expected bool, not int");
    assert_eq!(refusal::<u8>("256"), "OverflowError: the integer does not fit u8");
    assert_eq!(refusal::<i128>("2 ** 200"), "OverflowError: the integer does not fit i128");
    assert_eq!(refusal::<Vec<char>>("'ab'"), "TypeError: expected list, not str");
    assert_eq!(refusal::<(i32, i32)>("[1]"), "ValueError: expected 2 items, not 1");
    assert_eq!(refusal::<String>("chr(0xd800)"), "ValueError: the string has a lone surrogate");
    Ok(())
}

#[test]
fn a_shared_value_cannot_flood_the_host() -> Result<()> {
    let mut vm = python();
    vm.register("take", |_: Vec<String>| ())?;
    vm.set_limits(megabytes(16));
    assert_eq!(halt_of(vm.exec("take(['x' * 100_000] * 100_000)")), Halt::Memory);
    assert_eq!(halt_of(vm.eval::<Vec<Vec<Vec<()>>>>("[[[0] * 10_000] * 10_000] * 10_000")), Halt::Memory);
    vm.exec("for _ in range(100): take(['x' * 1000] * 1000)")
}

#[cfg(feature = "serde")]
mod serde {
    use std::ops::Bound;
    use std::time::Duration;

    use heddle::embed::Serde;
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn structs_and_enums_have_the_shapes_of_json() {
        round_trip(Serde(Duration::new(1, 2)), "{'secs': 1, 'nanos': 2}");
        round_trip(Serde(vec![Bound::Included((1, 'a')), Bound::Unbounded]), "[{'Included': (1, 'a')}, 'Unbounded']");
        round_trip(
            Serde(BTreeMap::from([(u128::MAX, None::<f64>)])),
            "{340282366920938463463374607431768211455: None}",
        );
        round_trip(
            Serde(json!({"a": [1, -2.5, null, true, "s", u64::MAX]})),
            "{'a': [1, -2.5, None, True, 's', 18446744073709551615]}",
        );
    }

    #[test]
    fn a_struct_is_read_from_attributes() -> Result<()> {
        let source = "class Time:\n def __init__(self): self.secs, self.nanos = 3, 4\nTime()";
        assert_eq!(stressed().eval::<Serde<Duration>>(source)?.0, Duration::new(3, 4));
        Ok(())
    }

    #[test]
    fn bad_shapes_are_errors() {
        assert_eq!(refusal::<Serde<Duration>>("{'secs': 1}"), "TypeError: missing field `nanos`");
        assert_eq!(refusal::<Serde<(u8,)>>("1, 2"), "TypeError: the value has too many items");
        assert_eq!(refusal::<Serde<u8>>("range(1)"), "TypeError: invalid type: range, expected u8");
        assert!(refusal::<Serde<Value>>("a = []\na.append(a)\na").ends_with("or contains itself"));
        let mut vm = python();
        vm.set_limits(megabytes(4));
        assert_eq!(halt_of(vm.eval::<Serde<Value>>("a = []\nfor _ in range(100): a = [a, a]\na")), Halt::Memory);
    }
}
