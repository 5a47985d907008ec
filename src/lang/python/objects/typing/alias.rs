//! `types.GenericAlias`, such as `list[int]`, and its subclass for what extends `Generic`.

use heddle::text::TextBuf;
use heddle::*;

use super::super::reflect::dir;
use super::super::support::{AttributeName, set, subscripts, verdict};
use super::generic::{GENERIC, UNPACK};
use super::parameters::{collect, substitute};
use super::show::{write_type, write_types};
use super::union::{TypeUnionable, Unionable};

pub static GENERIC_ALIAS: ClassDef =
    ClassDef::new("GenericAlias").module("types").fields(Alias::FIELDS).members(&[AliasMembers::ALL, Unionable::ALL]);
pub static TYPING_ALIAS: ClassDef = ClassDef::new("_GenericAlias")
    .extends(&GENERIC_ALIAS)
    .module("typing")
    .members(&[TypingAliasMembers::ALL, TypeUnionable::ALL]);

#[record(GENERIC_ALIAS)]
pub struct Alias<'v> {
    origin: Value<'v>,
    arguments: Tuple<'v>,
    /// Whether it is written with a star.
    is_unpacked: bool,
    /// The type variables in the arguments, once they have been found.
    variables: Option<Tuple<'v>>,
}

/// `origin[arguments]`, for a `__class_getitem__`.
pub fn generic_alias<'v>(cx: &mut Context<'v>, origin: Value<'v>, arguments: Value<'v>) -> Result<Value<'v>> {
    Ok(*Alias::create(cx, &[origin, *subscripts(cx, arguments)]))
}

pub fn typing_alias<'v>(cx: &Context<'v>, origin: Value, arguments: Tuple) -> Result<Value<'v>> {
    Alias::create_as(cx, cx.class(&TYPING_ALIAS), &[origin, *arguments]).map(|alias| *alias)
}

impl<'v> Alias<'v> {
    fn like(self, cx: &Context<'v>, arguments: Tuple, is_unpacked: bool) -> Result<Self> {
        let class = cx.class(cx.class_of(*self).native_base(cx));
        Self::create_as(cx, class, &[self.origin(cx), *arguments, Value::bool(is_unpacked)])
    }

    pub fn has_origin(self, cx: &Context<'v>, class: &'static ClassDef) -> bool {
        self.origin(cx).is(*cx.class(class))
    }

    /// Appends its `repr`. Nested aliases share the buffer, which keeps that linear.
    pub fn write(self, cx: &mut Context<'v>, out: &mut TextBuf) -> Result<()> {
        let arguments = self.arguments(cx);
        let write = if cx.is_a(*self, &TYPING_ALIAS) { write_typing_argument } else { write_type };
        cx.check_depth()?;
        out.push(if self.is_unpacked(cx) { "*" } else { "" });
        write_type(cx, out, self.origin(cx))?;
        out.push(if arguments.items().is_empty() { "[()" } else { "[" });
        write_types(cx, out, arguments, ", ", write).map(|()| out.push("]"))
    }
}

fn is_own_attribute(name: Name) -> bool {
    ["__bases__", "__copy__", "__deepcopy__"].iter().any(|own| name.text() == *own)
}

#[natives]
impl AliasMembers {
    /// Gives a class type arguments.
    fn __new__<'v>(cx: &Context<'v>, cls: Class<'v>, origin: Value<'v>, arguments: Value<'v>) -> Result<Alias<'v>> {
        Alias::create_as(cx, cls, &[origin, *subscripts(cx, arguments)])
    }

    /// Makes an instance of the origin.
    fn __call__<'v>(cx: &mut Context<'v>, this: Alias<'v>, args: Args<'_, 'v>) -> Result<Step<'v>> {
        cx.start_call(this.origin(cx), args).then(cx, &[*this], |cx, object, [alias, ..]| {
            let object = object?;
            if Instance::exact(object).is_some() {
                let marked = set(cx, object, "__orig_class__", alias);
                let marked = cx.tolerate(marked, &classes::ATTRIBUTE_ERROR);
                cx.tolerate(marked, &classes::TYPE_ERROR)?;
            }
            Ok(Step::done(object))
        })
    }

    /// Reads an attribute of the origin.
    fn __getattr__<'v>(cx: &mut Context<'v>, this: Alias<'v>, name: AttributeName<'v>) -> Result<Step<'v>> {
        if is_own_attribute(name.0) {
            Err(cx.missing_attribute(*this, name.0))
        } else {
            cx.start_get_attr(this.origin(cx), name.0)
        }
    }

    /// Fills in the type variables.
    fn __getitem__<'v>(cx: &mut Context<'v>, this: Alias<'v>, key: Value<'v>) -> Result<Alias<'v>> {
        let variables = Self::__parameters__(cx, this)?;
        let arguments = substitute(cx, *this, this.arguments(cx), variables, key)?;
        this.like(cx, arguments, this.is_unpacked(cx))
    }

    /// Gives the alias with a star, once.
    fn __iter__<'v>(cx: &mut Context<'v>, this: Alias<'v>) -> Result<Step<'v>> {
        cx.start_iter((this.like(cx, this.arguments(cx), true)?,).into_value(cx))
    }

    fn __mro_entries__<'v>(cx: &Context<'v>, this: Alias<'v>, _bases: Value<'v>) -> (Value<'v>,) {
        (this.origin(cx),)
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: Alias<'v>) -> Result<TextBuf> {
        let mut out = TextBuf::new();
        this.write(cx, &mut out).map(|()| out)
    }

    fn __eq__<'v>(cx: &mut Context<'v>, this: Alias<'v>, other: Value<'v>) -> Result<Value<'v>> {
        let Some(other) = Alias::of(cx, other) else { return Ok(verdict(None)) };
        Ok(Value::bool(
            this.is_unpacked(cx) == other.is_unpacked(cx)
                && cx.same_or_equal(this.origin(cx), other.origin(cx))?
                && cx.same_or_equal(*this.arguments(cx), *other.arguments(cx))?,
        ))
    }

    fn __hash__<'v>(cx: &mut Context<'v>, this: Alias<'v>) -> Result<i64> {
        cx.poll()?;
        Ok(cx.hash(this.origin(cx))? ^ cx.hash(*this.arguments(cx))?)
    }

    fn __dir__<'v>(cx: &mut Context<'v>, this: Alias<'v>) -> Result<List<'v>> {
        let names = dir(cx, this.origin(cx))?;
        ["__args__", "__origin__", "__parameters__"]
            .iter()
            .try_for_each(|name| names.push(cx, *cx.name(name)))
            .map(|()| names)
    }

    fn __reduce__<'v>(cx: &Context<'v>, this: Alias<'v>) -> Value<'v> {
        (cx.class_of(*this), (this.origin(cx), this.arguments(cx))).into_value(cx)
    }

    fn __instancecheck__(cx: &Context, _this: Alias, _object: Value) -> Result<bool> {
        Err(cx.type_error("isinstance() argument 2 cannot be a parameterized generic"))
    }

    fn __subclasscheck__(cx: &Context, _this: Alias, _class: Value) -> Result<bool> {
        Err(cx.type_error("issubclass() argument 2 cannot be a parameterized generic"))
    }

    #[getter]
    fn __origin__<'v>(cx: &Context<'v>, this: Alias<'v>) -> Value<'v> {
        this.origin(cx)
    }

    #[getter]
    fn __args__<'v>(cx: &Context<'v>, this: Alias<'v>) -> Tuple<'v> {
        this.arguments(cx)
    }

    #[getter]
    fn __unpacked__<'v>(cx: &Context<'v>, this: Alias<'v>) -> bool {
        this.is_unpacked(cx)
    }

    /// The type variables among the arguments.
    #[getter]
    fn __parameters__<'v>(cx: &mut Context<'v>, this: Alias<'v>) -> Result<Tuple<'v>> {
        let variables = this.variables(cx).map_or_else(|| collect(cx, this.arguments(cx)), Ok)?;
        this.set_variables(cx, variables);
        Ok(variables)
    }
}

/// `typing` keeps a `ParamSpec`'s arguments as a tuple, and names the class of `None`.
fn write_typing_argument(cx: &mut Context, out: &mut TextBuf, argument: Value) -> Result<()> {
    match Tuple::exact(argument) {
        Some(types) => write_type(cx, out, *List::new(cx, types.items())),
        None if argument.is(*cx.class_of(Value::NONE)) => {
            out.push("NoneType");
            Ok(())
        }
        None => write_type(cx, out, argument),
    }
}

#[natives]
impl TypingAliasMembers {
    /// Gives the origin, except that `Generic` gives way to a later base that brings it in.
    fn __mro_entries__<'v>(cx: &Context<'v>, this: Alias<'v>, bases: Tuple<'v>) -> Result<Tuple<'v>> {
        if this.has_origin(cx, &UNPACK) {
            return Err(cx.type_error("Cannot subclass typing.Unpack"));
        }
        let later = bases.items().iter().skip_while(|base| !base.is(*this)).skip(1);
        let mut later =
            later.filter_map(|&base| Class::exact(Alias::of(cx, base).map_or(base, |alias| alias.origin(cx))));
        let gives_way = this.has_origin(cx, &GENERIC) && later.any(|base| base.extends(cx, &GENERIC));
        Ok(Tuple::new(cx, (!gives_way).then(|| this.origin(cx)).as_slice()))
    }

    fn __instancecheck__(cx: &Context, _this: Alias, _object: Value) -> Result<bool> {
        Err(cx.type_error("Subscripted generics cannot be used with class and instance checks"))
    }

    fn __subclasscheck__(cx: &Context, this: Alias, class: Value) -> Result<bool> {
        Self::__instancecheck__(cx, this, class)
    }
}
