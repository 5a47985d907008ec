//! The helpers behind `match`.

use heddle::*;

use super::class::is_instance;
use super::support::{find, get};
use crate::lang::python::containers::update_dict;
use crate::lang::python::text::repr;

/// Which patterns take an object apart. The numbers are those of `__abc_tpflags__` and `__flags__`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Collection {
    Sequence = 1 << 5,
    Mapping = 1 << 6,
}

impl Collection {
    pub fn from_flags(flags: i64) -> Option<Self> {
        [Self::Sequence, Self::Mapping].into_iter().find(|&kind| flags & kind as i64 != 0)
    }

    /// What a class is, by its own mark or by that of the nearest base that has one.
    pub fn of(cx: &Context, class: Class) -> Option<Self> {
        class.ancestry(cx).find_map(|class| match class.definition(cx).map(ClassDef::name) {
            Some("list" | "tuple" | "range" | "memoryview" | "array" | "deque") => Some(Self::Sequence),
            Some("dict" | "mappingproxy") => Some(Self::Mapping),
            Some(_) => None,
            None => Self::from_flags(class.existing_annex(cx)?.get_name(cx, Self::key(cx))?.as_small_int()?),
        })
    }

    pub fn mark(self, cx: &mut Context, class: Class) {
        class.annex(cx).set_name(cx, Self::key(cx), Value::int(self as i32));
    }

    /// Where a class's annex keeps the mark. A special name costs no hashing.
    fn key<'v>(cx: &Context<'v>) -> Name<'v> {
        cx.special(Special::GetItem)
    }

    pub fn includes(self, cx: &Context, subject: Value) -> bool {
        Self::of(cx, cx.class_of(subject)) == Some(self)
    }
}

#[natives]
impl PatternHelpers {
    fn match_sequence(cx: &mut Context, subject: Value, count: i64, open: bool) -> Result<bool> {
        let is_plain = List::exact(subject).is_some() || Tuple::exact(subject).is_some();
        if !is_plain && !Collection::Sequence.includes(cx, subject) {
            return Ok(false);
        }
        Ok(if open { count == 0 || cx.len(subject)? as i64 >= count } else { cx.len(subject)? as i64 == count })
    }

    fn item_from_end<'v>(cx: &mut Context<'v>, sequence: Value<'v>, count: i64) -> Result<Step<'v>> {
        let index = cx.len(sequence)? as i64 - count;
        cx.start_get_item(sequence, *cx.int(index))
    }

    fn match_mapping<'v>(cx: &mut Context<'v>, subject: Value<'v>, keys: Tuple<'v>) -> Result<Option<Tuple<'v>>> {
        let (dict, keys) = (Dict::exact(subject), keys.items());
        if dict.is_none() && !Collection::Mapping.includes(cx, subject)
            || !keys.is_empty() && cx.len(subject)? < keys.len()
        {
            return Ok(None);
        }
        let (mut values, seen) = (Vec::with_capacity(keys.len()), (keys.len() > 1).then(|| Set::new(cx, false)));
        for &key in keys {
            if let Some(seen) = seen
                && !seen.insert(cx, key)?
            {
                let key = repr(cx, key)?;
                return Err(cx.value_error(format!("mapping pattern checks duplicate key ({key})")));
            }
            let value = match dict {
                Some(dict) => dict.get(cx, key)?,
                None => get_without_default(cx, subject, key)?,
            };
            let Some(value) = value else { return Ok(None) };
            values.push(value);
        }
        Ok(Some(Tuple::new(cx, &values)))
    }

    fn mapping_rest<'v>(cx: &mut Context<'v>, subject: Value<'v>, keys: Tuple<'v>) -> Result<Dict<'v>> {
        let rest = Dict::new(cx);
        update_dict(cx, rest, subject)?;
        keys.items().iter().try_for_each(|&key| rest.remove(cx, key).map(drop)).map(|()| rest)
    }

    fn match_class<'v>(
        cx: &mut Context<'v>,
        subject: Value<'v>,
        class: Value<'v>,
        positional: i64,
        names: Tuple<'v>,
    ) -> Result<Option<Tuple<'v>>> {
        let class = Class::exact(class).ok_or_else(|| cx.type_error("called match pattern must be a class"))?;
        if !is_instance(cx, subject, *class)? {
            return Ok(None);
        }
        let implied = if positional > 0 { positional_names(cx, class, positional as usize)? } else { Some(&[][..]) };
        let mut values = Vec::from_iter(implied.is_none().then_some(subject));
        let implied = implied.unwrap_or_default();
        for (index, &name) in implied.iter().chain(names.items()).enumerate() {
            let Some(name) = Str::exact(name) else {
                let found = cx.type_name(name);
                return Err(cx.type_error(format!("__match_args__ elements must be strings (got {found})")));
            };
            if implied.iter().take(index).any(|&earlier| Str::from_slot(earlier).text() == name.text()) {
                let class = class.name(cx);
                return Err(cx.type_error(format!("{class}() got multiple sub-patterns for attribute '{name}'")));
            }
            let Some(value) = cx.find_attr(subject, cx.intern(name))? else { return Ok(None) };
            values.push(value);
        }
        Ok(Some(Tuple::new(cx, &values)))
    }
}

/// Asks a mapping's `get`, so that a `__missing__` does not make the key up.
fn get_without_default<'v>(cx: &mut Context<'v>, mapping: Value, key: Value) -> Result<Option<Value<'v>>> {
    let (method, absent) = (get(cx, mapping, "get")?, cx.new_object(cx.class(&classes::OBJECT))?);
    Ok(Some(cx.call(method, &[key, *absent])?).filter(|value| !value.is(*absent)))
}

/// The attributes that positional patterns stand for, or `None` if the one pattern takes the subject itself.
fn positional_names<'v>(cx: &mut Context<'v>, class: Class, given: usize) -> Result<Option<&'v [Value<'v>]>> {
    use classes::*;
    let names = match find(cx, *class, "__match_args__")? {
        Some(names) if let Some(names) = Tuple::exact(names) => Some(names.items()),
        Some(other) => {
            let (class, found) = (class.name(cx), cx.type_name(other));
            return Err(cx.type_error(format!("{class}.__match_args__ must be a tuple (got {found})")));
        }
        None => {
            let whole = [&INT, &STR, &FLOAT, &TUPLE, &LIST, &DICT, &SET, &FROZEN_SET, &BYTES, &BYTE_ARRAY];
            (!whole.into_iter().any(|base| class.extends(cx, base))).then_some(&[][..])
        }
    };
    let allowed = names.map_or(1, <[_]>::len);
    if given > allowed {
        let (class, plural) = (class.name(cx), if allowed == 1 { "" } else { "s" });
        return Err(
            cx.type_error(format!("{class}() accepts {allowed} positional sub-pattern{plural} ({given} given)"))
        );
    }
    Ok(names.map(|names| &names[..given]))
}
