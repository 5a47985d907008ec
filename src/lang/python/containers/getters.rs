//! The callable objects of `operator`: `attrgetter`, `itemgetter` and `methodcaller`.

use heddle::text::Text;
use heddle::*;

use super::members::call_repr;
use crate::lang::python::system;

const fn getter(name: &'static str) -> ClassDef {
    ClassDef::new(name).module("operator").sealed()
}

pub(super) static ATTR_GETTER: ClassDef =
    getter("attrgetter").fields(AttrGetter::FIELDS).members(&[AttrGetterMembers::ALL]);
pub(super) static ITEM_GETTER: ClassDef =
    getter("itemgetter").fields(ItemGetter::FIELDS).members(&[ItemGetterMembers::ALL]);
pub(super) static METHOD_CALLER: ClassDef =
    getter("methodcaller").fields(MethodCaller::FIELDS).members(&[MethodCallerMembers::ALL]);

#[record(ATTR_GETTER)]
struct AttrGetter<'v> {
    arguments: Tuple<'v>,
    /// For each argument, a tuple of the names between its dots.
    paths: Tuple<'v>,
}

fn split_path<'v>(cx: &mut Context<'v>, path: Value) -> Result<Value<'v>> {
    let mut rest = Str::of(path).ok_or_else(|| cx.type_error("attribute name must be a string"))?.text();
    let names = List::new(cx, &[]);
    while let Some(dot) = rest.find(Text::new(".")) {
        cx.poll()?;
        cx.scope(|cx| names.push(cx, *cx.name(rest.slice(..dot))))?;
        rest = rest.slice(dot + 1..);
    }
    names.push(cx, *cx.name(rest))?;
    Ok(*cx.tuple_of(*names)?)
}

fn follow<'v>(cx: &mut Context<'v>, object: Value<'v>, path: Value) -> Result<Value<'v>> {
    Tuple::from_slot(path).items().iter().try_fold(object, |object, &name| cx.get_attr(object, Name::from_slot(name)))
}

/// A tuple of what `get` gives for each of some values.
fn gather<'v>(
    cx: &mut Context<'v>,
    values: &[Value],
    mut get: impl FnMut(&mut Context<'v>, Value) -> Result<Value<'v>>,
) -> Result<Value<'v>> {
    let results = values.iter().map(|&value| cx.poll().and_then(|()| get(cx, value))).collect::<Result<Vec<_>>>()?;
    Ok(*Tuple::new(cx, &results))
}

#[natives]
impl AttrGetterMembers {
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        first: Value<'v>,
        others: &[Value<'v>],
    ) -> Result<AttrGetter<'v>> {
        let arguments = Tuple::joined(cx, &[first], others);
        let paths = gather(cx, arguments.items(), split_path)?;
        AttrGetter::create_as(cx, cls, &[*arguments, paths])
    }

    fn __call__<'v>(cx: &mut Context<'v>, this: AttrGetter<'v>, object: Value<'v>) -> Result<Value<'v>> {
        match this.paths(cx).items() {
            &[path] => follow(cx, object, path),
            paths => gather(cx, paths, |cx, path| follow(cx, object, path)),
        }
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: AttrGetter<'v>) -> Result<Str<'v>> {
        call_repr(cx, *this, "operator.attrgetter", *this.arguments(cx), None)
    }

    fn __reduce__<'v>(cx: &Context<'v>, this: AttrGetter<'v>) -> (Class<'v>, Tuple<'v>) {
        (cx.class_of(*this), this.arguments(cx))
    }
}

#[record(ITEM_GETTER)]
struct ItemGetter<'v> {
    keys: Tuple<'v>,
}

#[natives]
impl ItemGetterMembers {
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        first: Value<'v>,
        others: &[Value<'v>],
    ) -> Result<ItemGetter<'v>> {
        ItemGetter::create_as(cx, cls, &[*Tuple::joined(cx, &[first], others)])
    }

    fn __call__<'v>(cx: &mut Context<'v>, this: ItemGetter<'v>, container: Value<'v>) -> Result<Step<'v>> {
        match this.keys(cx).items() {
            &[key] => cx.start_get_item(container, key),
            keys => gather(cx, keys, |cx, key| cx.get_item(container, key)).map(Step::done),
        }
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: ItemGetter<'v>) -> Result<Str<'v>> {
        call_repr(cx, *this, "operator.itemgetter", *this.keys(cx), None)
    }

    fn __reduce__<'v>(cx: &Context<'v>, this: ItemGetter<'v>) -> (Class<'v>, Tuple<'v>) {
        (cx.class_of(*this), this.keys(cx))
    }
}

#[record(METHOD_CALLER)]
struct MethodCaller<'v> {
    /// The method's name, and then its positional arguments.
    arguments: Tuple<'v>,
    keywords: Dict<'v>,
}

#[natives]
impl MethodCallerMembers {
    fn __new__<'v>(cx: &mut Context<'v>, cls: Class<'v>, args: Args<'_, 'v>) -> Result<MethodCaller<'v>> {
        let Some((&name, rest)) = args.positional().split_first() else {
            return Err(cx.type_error("methodcaller needs at least one argument, the method name"));
        };
        let name = cx.intern(Str::of(name).ok_or_else(|| cx.type_error("method name must be a string"))?);
        let keywords = args.keywords().to_dict(cx);
        MethodCaller::create_as(cx, cls, &[*Tuple::joined(cx, &[*name], rest), *keywords])
    }

    fn __call__<'v>(cx: &mut Context<'v>, this: MethodCaller<'v>, object: Value<'v>) -> Result<Step<'v>> {
        let arguments = this.arguments(cx).items();
        let method = cx.get_attr(object, Name::from_slot(arguments[0]))?;
        cx.start_spread(method, &arguments[1..], Some(this.keywords(cx)))
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: MethodCaller<'v>) -> Result<Str<'v>> {
        call_repr(cx, *this, "operator.methodcaller", *this.arguments(cx), Some(this.keywords(cx)))
    }

    fn __reduce__<'v>(cx: &mut Context<'v>, this: MethodCaller<'v>) -> Result<(Value<'v>, Tuple<'v>)> {
        let (class, arguments, keywords) = (*cx.class_of(*this), this.arguments(cx), this.keywords(cx));
        if keywords.len(cx) == 0 {
            return Ok((class, arguments));
        }
        let functools = system::import_module(cx, "_functools")?;
        let partial = cx.get_attr(functools, cx.name("partial"))?;
        let maker = cx.start_spread(partial, &[class], Some(keywords))?;
        Ok((cx.finish(maker)?, arguments))
    }
}
