//! Which Kiwi type a value has.

use heddle::*;

use super::{Date, Ticks, integer_of};

/// The types, in the order by which unlike values compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Type {
    Integer,
    Float,
    Boolean,
    String,
    List,
    Hashmap,
    Object,
    Lambda,
    Null,
    Struct,
    Date,
    Bytes,
    Generator,
    /// The handle that `import` gives, and anything else that is foreign.
    Package,
}

/// A value with its type made plain, to match on.
#[derive(Clone, Copy)]
pub(crate) enum View<'v> {
    Integer(i64),
    Float(f64),
    Boolean(bool),
    String(Str<'v>),
    List(List<'v>),
    Hashmap(Dict<'v>),
    Object(Instance<'v>),
    Lambda,
    Null,
    Struct(Class<'v>),
    Date(Ticks),
    Bytes(ByteArray<'v>),
    Generator,
    Package,
}

#[inline]
pub(crate) fn view<'v>(cx: &Context, value: Value<'v>) -> View<'v> {
    match value {
        _ if let Some(integer) = value.as_small_int() => View::Integer(integer),
        _ if let Some(float) = value.as_float() => View::Float(float),
        _ if let Some(string) = Str::exact(value) => View::String(string),
        _ if let Some(list) = List::exact(value) => View::List(list),
        _ if let Some(hashmap) = Dict::exact(value) => View::Hashmap(hashmap),
        _ if let Some(truth) = value.as_bool() => View::Boolean(truth),
        _ if value.is_none() => View::Null,
        _ => view_rare(cx, value),
    }
}

fn view_rare<'v>(cx: &Context, value: Value<'v>) -> View<'v> {
    if let Some(instance) = Instance::exact(value) {
        return match Date::of(cx, value) {
            Some(date) => View::Date(date.get(cx)),
            None if cx.class_of(value).definition(cx).is_none() => View::Object(instance),
            None if cx.is_callable(value) => View::Lambda,
            None => View::Package,
        };
    }
    match value {
        _ if let Some(integer) = integer_of(value) => View::Integer(integer),
        _ if let Some(bytes) = ByteArray::exact(value) => View::Bytes(bytes),
        _ if let Some(class) = Class::exact(value) => View::Struct(class),
        _ if Generator::exact(value).is_some() => View::Generator,
        _ if cx.is_callable(value) => View::Lambda,
        _ => View::Package,
    }
}

impl View<'_> {
    pub fn kind(self) -> Type {
        match self {
            Self::Integer(_) => Type::Integer,
            Self::Float(_) => Type::Float,
            Self::Boolean(_) => Type::Boolean,
            Self::String(_) => Type::String,
            Self::List(_) => Type::List,
            Self::Hashmap(_) => Type::Hashmap,
            Self::Object(_) => Type::Object,
            Self::Lambda => Type::Lambda,
            Self::Null => Type::Null,
            Self::Struct(_) => Type::Struct,
            Self::Date(_) => Type::Date,
            Self::Bytes(_) => Type::Bytes,
            Self::Generator => Type::Generator,
            Self::Package => Type::Package,
        }
    }
}

impl Type {
    #[inline]
    pub fn of(cx: &Context, value: Value) -> Self {
        view(cx, value).kind()
    }

    /// What messages call it.
    pub fn title(self) -> String {
        if self == Self::Null { "None".to_owned() } else { format!("{self:?}") }
    }

    /// What hints and `is_a` call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Integer => "integer",
            Self::Float => "float",
            Self::Boolean => "boolean",
            Self::String => "string",
            Self::List => "list",
            Self::Hashmap => "hashmap",
            Self::Object => "object",
            Self::Lambda => "lambda",
            Self::Null => "null",
            Self::Struct => "struct",
            Self::Date => "date",
            Self::Bytes => "bytes",
            Self::Generator => "generator",
            Self::Package => "package",
        }
    }
}

/// What `typeof` gives. For an instance that is the name of its struct.
pub(crate) fn type_name<'v>(cx: &Context<'v>, value: Value) -> Str<'v> {
    match Type::of(cx, value) {
        Type::Object => cx.class_of(value).name(cx),
        Type::Struct | Type::Package => cx.str(""),
        other => cx.name(other.name()).as_str(),
    }
}

/// What a message calls the type of a value. Unlike [`type_name`], it is never empty.
pub(crate) fn type_in_words<'v>(cx: &Context<'v>, value: Value) -> Str<'v> {
    match Type::of(cx, value) {
        Type::Object => type_name(cx, value),
        other => cx.str(other.name()),
    }
}

/// Whether a value is of the type, or of the struct or a descendant of the struct, with this name.
pub(crate) fn is_a(cx: &Context, value: Value, name: &text::Text) -> bool {
    match Type::of(cx, value) {
        _ if name == "any" => true,
        Type::Null => name == "null" || name == "none",
        Type::Object => cx.class_of(value).ancestry(cx).any(|class| class.name(cx).text() == name),
        other => name == other.name(),
    }
}
