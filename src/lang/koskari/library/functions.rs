//! Calls, containers and paths.

use heddle::text::TextBuf;
use heddle::*;

use crate::lang::koskari::control;
use crate::lang::koskari::data::{self, Pair};
use crate::lang::python::containers::sort;
use crate::lang::python::text::{self, output};

/// The keys of a path, of which there must be some.
fn nonempty<'v>(cx: &mut Context<'v>, path: Value, noun: &str) -> Result<Tuple<'v>> {
    let keys = cx.tuple_of(path)?;
    if keys.items().is_empty() { Err(cx.value_error(format!("{noun} is empty"))) } else { Ok(keys) }
}

/// Follows a path of keys from an object.
fn follow<'v>(
    cx: &mut Context<'v>,
    start: Value,
    path: Tuple,
    step: for<'w> fn(&mut Context<'w>, Value, Value) -> Result<Value<'w>>,
) -> Result<Value<'v>> {
    let reached = cx.root(start);
    cx.for_each(*path, |cx, key| step(cx, reached.get(cx), key).map(|next| reached.set(cx, next)))?;
    Ok(reached.get(cx))
}

fn attribute<'v>(cx: &mut Context<'v>, object: Value, name: Value) -> Result<Value<'v>> {
    let refusal = || cx.type_error(format!("attribute name must be string, not '{}'", cx.type_name(name)));
    let name = cx.intern(Str::of(name).ok_or_else(refusal)?);
    cx.get_attr(object, name)
}

fn item<'v>(cx: &mut Context<'v>, container: Value, key: Value) -> Result<Value<'v>> {
    cx.get_item(container, key)
}

/// The default, if there is one, in place of an exception of some class.
fn or_default<'v>(
    cx: &mut Context<'v>,
    outcome: Result<Value<'v>>,
    class: &'static ClassDef,
    default: Option<Value<'v>>,
) -> Result<Value<'v>> {
    let Some(default) = default else { return outcome };
    Ok(cx.tolerate(outcome, class)?.unwrap_or(default))
}

/// The halves of a dict's entry. Those of a list of pairs are its first two items, so that `(k v)` means `(k . v)`.
fn key_and_value<'v>(cx: &mut Context<'v>, entry: Value<'v>) -> Result<(Value<'v>, Value<'v>)> {
    if let Some(cell) = Pair::of(cx, entry) {
        let rest = cell.cdr(cx);
        if data::is_nil(cx, rest) {
            return Err(cx.value_error("build_dict pair must have at least 2 elements"));
        }
        return Ok((cell.car(cx), Pair::of(cx, rest).map_or(rest, |second| second.car(cx))));
    }
    match if cx.is_iterable(entry) && Dict::of(entry).is_none() { cx.tuple_of(entry)?.items() } else { &[] } {
        &[key, value] => Ok((key, value)),
        _ => Err(cx.value_error("build_dict items must be (key, value) pairs")),
    }
}

#[natives]
impl Functions {
    /// Calls a function with the items of an iterable, and the entries of a mapping.
    fn apply<'v>(cx: &mut Context<'v>, args: Args<'_, 'v>) -> Result<Step<'v>> {
        let (&[function, ref rest @ ..], 1..=3) = (args.positional(), args.positional().len()) else {
            return Err(cx.type_error("apply expects 1, 2, or 3 arguments"));
        };
        let [positional, named] = [0, 1].map(|index| rest.get(index).and_then(|given| given.some()));
        let positional = match positional {
            Some(list) if cx.is_a(list, &data::PAIR) => {
                data::unpack(cx, list).and_then(|items| cx.tuple_of(items))?.items()
            }
            Some(items) => cx.tuple_of(items)?.items(),
            None => &[],
        };
        let named = match named {
            Some(named) if Dict::exact(named).is_none() => Dict::exact(cx.call(*cx.class(&classes::DICT), &[named])?),
            named => named.and_then(Dict::exact),
        };
        cx.spread(positional, named, |cx, args| cx.start_resumable_call(function, args))
    }

    /// Returns its argument.
    fn identity<'v>(value: Value<'v>) -> Value<'v> {
        value
    }

    /// Returns the value that a ref holds.
    fn deref<'v>(cx: &mut Context<'v>, reference: Value<'v>) -> Result<Step<'v>> {
        Reference::require(cx, reference)?.start_get(cx)
    }

    /// Returns text that describes a value, as Koskari source where it can.
    fn repr<'v>(cx: &mut Context<'v>, value: Value<'v>) -> Result<Str<'v>> {
        data::repr(cx, value)
    }

    /// Returns a new list of the items of an iterable, in order.
    fn sorted<'v>(
        cx: &mut Context<'v>,
        #[named] iterable: Value<'v>,
        #[named] key: OrNone<Value<'v>>,
        #[named] reverse: Option<bool>,
    ) -> Result<List<'v>> {
        let items = control::iter(cx, iterable).and_then(|items| cx.list_of(items))?;
        let key = key.0.map(|key| control::demanded(cx, key)).transpose()?;
        sort(cx, items, key, reverse.unwrap_or(false)).map(|()| items)
    }

    /// Returns a list of its arguments.
    #[name("#list")]
    fn build_list<'v>(cx: &Context<'v>, items: &[Value<'v>]) -> List<'v> {
        List::new(cx, items)
    }

    /// Adds an item to a list.
    #[name("#list-append")]
    fn append<'v>(cx: &mut Context<'v>, list: List<'v>, item: Value<'v>) -> Result<()> {
        list.push(cx, item)
    }

    /// Returns a tuple of its arguments.
    #[name("#tuple")]
    fn build_tuple<'v>(cx: &Context<'v>, items: &[Value<'v>]) -> Tuple<'v> {
        Tuple::new(cx, items)
    }

    /// Returns a set of its arguments.
    #[name("#set")]
    fn build_set<'v>(cx: &mut Context<'v>, items: &[Value<'v>]) -> Result<Set<'v>> {
        let set = Set::new(cx, false);
        items.iter().try_for_each(|&item| cx.poll().and_then(|()| set.insert(cx, item)).map(drop)).map(|()| set)
    }

    /// Returns a dict of some (key, value) pairs, and then of its named arguments.
    #[name("#dict")]
    fn build_dict<'v>(cx: &mut Context<'v>, args: Args<'_, 'v>) -> Result<Dict<'v>> {
        let dict = Dict::new(cx);
        for &entry in args.positional() {
            cx.poll()?;
            let (key, value) = key_and_value(cx, entry)?;
            dict.insert(cx, key, value)?;
        }
        args.keywords().iter().for_each(|(name, value)| dict.set_name(cx, name, value));
        Ok(dict)
    }

    /// Joins the strings of its arguments.
    #[name("#str")]
    fn build_str<'v>(cx: &mut Context<'v>, pieces: &[Value<'v>]) -> Result<TextBuf> {
        let mut out = TextBuf::new();
        for &piece in pieces {
            cx.poll()?;
            let piece = text::to_str(cx, piece)?;
            output::append(cx, out.encoded_mut(), piece.text().as_bytes())?;
        }
        Ok(out)
    }

    /// Returns a slice. Unlike slice, it takes one argument alone as the start.
    #[name("build-slice")]
    fn build_slice<'v>(
        cx: &Context<'v>,
        #[named] start: Option<Value<'v>>,
        #[named] stop: Option<Value<'v>>,
        #[named] step: Option<Value<'v>>,
    ) -> Slice<'v> {
        Slice::create(cx, &[start, stop, step].map(|bound| bound.unwrap_or(Value::NONE)))
    }

    /// Follows a path of attribute names. If one is missing, it returns the default, given one.
    #[name("getattr*")]
    fn get_attributes<'v>(
        cx: &mut Context<'v>,
        object: Value<'v>,
        path: Value<'v>,
        default: Option<Value<'v>>,
    ) -> Result<Value<'v>> {
        let found = nonempty(cx, path, "attrlist").map(|path| follow(cx, object, path, attribute))?;
        or_default(cx, found, &classes::ATTRIBUTE_ERROR, default)
    }

    /// Returns whether a path of attribute names can be followed.
    #[name("hasattr*")]
    fn has_attributes<'v>(cx: &mut Context<'v>, object: Value<'v>, path: Value<'v>) -> Result<bool> {
        Self::get_attributes(cx, object, path, Some(Value::UNBOUND)).map(|found| found.bound().is_some())
    }

    /// Follows a path of keys. If one is missing, it returns the default, given one.
    #[name("getitem*")]
    fn get_items<'v>(
        cx: &mut Context<'v>,
        container: Value<'v>,
        path: Value<'v>,
        default: Option<Value<'v>>,
    ) -> Result<Value<'v>> {
        let found = nonempty(cx, path, "keylist").map(|path| follow(cx, container, path, item))?;
        or_default(cx, found, &classes::LOOKUP_ERROR, default)
    }

    /// Returns whether a path of keys can be followed.
    #[name("hasitem*")]
    fn has_items<'v>(cx: &mut Context<'v>, container: Value<'v>, path: Value<'v>) -> Result<bool> {
        let found = nonempty(cx, path, "keylist").map(|path| follow(cx, container, path, item))?;
        let found = cx.tolerate(found, &classes::LOOKUP_ERROR);
        Ok(cx.tolerate(found, &classes::TYPE_ERROR)?.flatten().is_some())
    }
}
