//! The helpers that compiled code calls for `*` and `**`, in displays and in calls.

use heddle::*;

use super::dict::{for_each_entry, merge_mapping, plain_dict};
use super::set_algebra as algebra;
use crate::lang::python::text;

/// How many frozen sets of constants are remembered.
const REMEMBERED_SETS: usize = 509;

/// The frozen set of a tuple of constants. A loop that tests membership asks for it again and
/// again, so it is remembered by the tuple's identity, which tells `1` from `1.0`.
fn frozen_constants<'v>(cx: &mut Context<'v>, constants: Tuple<'v>) -> Result<Set<'v>> {
    static SETS: Key = Key::new();
    let remembered = cx.stored(&SETS).and_then(List::exact).unwrap_or_else(|| {
        let empty = List::new(cx, &[Value::NONE; 2 * REMEMBERED_SETS]);
        cx.store(&SETS, *empty);
        empty
    });
    let at = 2 * ((constants.bits() >> 16) as usize % REMEMBERED_SETS);
    if let [key, set] = remembered.items(cx)[at..at + 2]
        && key.is(*constants)
    {
        return Ok(Set::from_slot(cx.pin(set)));
    }
    let set = algebra::collect(cx, *constants, true)?;
    remembered.items_mut(cx)[at..at + 2].copy_from_slice(&[*constants, *set]);
    Ok(set)
}

/// Raises a `TypeError` about the arguments of a call, with the callee's name in front.
#[cold]
fn refuse_arguments(cx: &mut Context, callee: Value, complaint: &str) -> Thrown {
    let mut describe = || {
        let Some(name) = cx.find_attr(callee, cx.name("__qualname__"))? else {
            return Ok(text::to_str(cx, callee)?.to_string());
        };
        let module = cx.find_attr(callee, cx.name("__module__"))?.and_then(Str::of);
        let module = module.filter(|module| module.text() != "builtins").map(|module| format!("{module}."));
        Ok(format!("{}{}()", module.unwrap_or_default(), text::to_str(cx, name)?))
    };
    describe().map_or_else(|thrown| thrown, |name| cx.type_error(format!("{name} {complaint}")))
}

fn can_spread(cx: &Context, value: Value) -> bool {
    cx.primitive_len(value).is_some() || cx.lookup_special(value, Special::Iter).is_some() || cx.is_iterable(value)
}

#[natives]
impl DisplayHelpers {
    fn extend<'v>(cx: &mut Context<'v>, target: Value<'v>, iterable: Value<'v>) -> Result<Value<'v>> {
        match List::exact(target) {
            Some(list) if can_spread(cx, iterable) => cx.extend(list, iterable)?,
            Some(_) => {
                return Err(cx.type_error(format!("Value after * must be an iterable, not {}", cx.type_name(iterable))));
            }
            None => {
                let set = Set::exact(target).filter(|set| !set.is_frozen());
                algebra::add_all(
                    cx,
                    set.ok_or_else(|| cx.type_error("only a list or a set can be extended"))?,
                    iterable,
                )?;
            }
        }
        Ok(target)
    }

    fn update<'v>(cx: &mut Context<'v>, dict: Dict<'v>, mapping: Value<'v>) -> Result<Dict<'v>> {
        if merge_mapping(cx, dict, mapping)? {
            return Ok(dict);
        }
        Err(cx.type_error(format!("'{}' object is not a mapping", cx.type_name(mapping))))
    }

    fn list_to_tuple<'v>(cx: &mut Context<'v>, list: List<'v>) -> Result<Tuple<'v>> {
        cx.tuple_of(*list)
    }

    fn constant_set<'v>(cx: &mut Context<'v>, constants: Tuple<'v>, frozen: bool) -> Result<Set<'v>> {
        let set = frozen_constants(cx, constants)?;
        if frozen { Ok(set) } else { algebra::collect(cx, *set, false) }
    }

    fn spread_arguments<'v>(cx: &mut Context<'v>, callee: Value<'v>, iterable: Value<'v>) -> Result<Tuple<'v>> {
        if can_spread(cx, iterable) {
            return cx.tuple_of(iterable);
        }
        Err(refuse_arguments(
            cx,
            callee,
            &format!("argument after * must be an iterable, not {}", cx.type_name(iterable)),
        ))
    }

    fn merge_keywords<'v>(
        cx: &mut Context<'v>,
        callee: Value<'v>,
        named: Value<'v>,
        mapping: Value<'v>,
    ) -> Result<Dict<'v>> {
        // With none to add to, the mapping is the only one, and the call copies it at once.
        if let Some(dict) = Dict::exact(mapping).filter(|_| named.is_none()) {
            return Ok(dict);
        }
        let named = Dict::exact(named).unwrap_or_else(|| Dict::new(cx));
        if let Some(dict) = plain_dict(cx, mapping).filter(|_| named.len(cx) == 0) {
            return named.merge(cx, dict).map(|()| named);
        }
        let is_mapping = for_each_entry(cx, mapping, |cx, name, value| {
            let before = named.len(cx);
            named.insert(cx, name, value)?;
            if named.len(cx) > before {
                return Ok(());
            }
            let complaint = format!("got multiple values for keyword argument '{}'", text::to_str(cx, name)?);
            Err(refuse_arguments(cx, callee, &complaint))
        })?;
        if is_mapping {
            return Ok(named);
        }
        Err(refuse_arguments(
            cx,
            callee,
            &format!("argument after ** must be a mapping, not {}", cx.type_name(mapping)),
        ))
    }
}
