//! Structs and enums, which are the core's classes. A class's annex holds its statics.

use heddle::bytecode::{BinaryOp, CompareOp};
use heddle::*;

use super::lookup::unimplemented_method;
use super::{decorators, globals, library_globals};
use crate::lang::kiwi::compile::{INITIALIZER, Traits, class_name, private_name};
use crate::lang::kiwi::value::{hashmap, raise};

/// The member that marks an enum.
const IS_ENUM: &str = "<enum>";
/// The member that lists a struct's own abstract methods.
const ABSTRACT_METHODS: &str = "<abstract>";

pub(super) fn statics<'v>(cx: &mut Context<'v>, class: Class) -> Dict<'v> {
    class.annex(cx)
}

pub(super) fn is_enum(cx: &Context, class: Class) -> bool {
    class.own_member(cx, cx.name(IS_ENUM)).is_some()
}

/// The struct of an instance, or the struct itself.
pub(super) fn struct_of<'v>(cx: &Context<'v>, receiver: Value) -> Class<'v> {
    Class::exact(receiver).map_or_else(|| cx.class_of(receiver), |class| class.pin(cx))
}

pub(super) fn refuse_abstract<'v>(cx: &mut Context<'v>, class: Class<'v>) -> Thrown {
    raise(cx, "AbstractInstantiationError", format!("Cannot instantiate abstract struct `{}`.", class.name(cx)))
}

/// The core's name for a method that the core has to find: the constructor, or an operator.
fn special_name(method: &str) -> Option<&'static str> {
    use BinaryOp::*;
    let arithmetic = [Add, Sub, Mul, Div, FloorDiv, Mod, Pow].map(|op| (op.symbol(), Special::binary(op).text()));
    let comparisons = CompareOp::ALL.map(|op| (op.symbol(), Special::compare(op).text()));
    let mut all = arithmetic.into_iter().chain(comparisons).chain([("new", INITIALIZER)]);
    all.find(|&(symbol, _)| symbol == method).map(|(_, special)| special)
}

/// The members that a method goes under. An override has to replace what the base has, private or not.
fn member_names<'v>(cx: &Context<'v>, method: &str, is_private: bool, base: Option<Class>) -> Vec<Name<'v>> {
    if let Some(special) = special_name(method) {
        return vec![cx.name(special)];
    }
    let is_inherited =
        |name| base.and_then(|base| base.lookup(cx, name)?.some()).is_some_and(|old| Native::exact(old).is_none());
    let names = [(cx.name(method), !is_private), (cx.name(private_name(method)), is_private)];
    names.into_iter().filter(|&(name, is_own)| is_own || is_inherited(name)).map(|(name, _)| name).collect()
}

fn new_class<'v>(cx: &mut Context<'v>, name: Str<'v>, base: Option<Class<'v>>, members: Dict<'v>) -> Result<Class<'v>> {
    let metaclass = cx.class(&classes::TYPE);
    Class::new(cx, ClassSpec { metaclass, name, bases: base.as_slice(), members, slots: &[], has_attributes: true })
}

fn find_base<'v>(cx: &mut Context<'v>, name: Str<'v>) -> Result<Class<'v>> {
    let found = globals::resolve_for_caller(cx, name)?;
    let undefined = || raise(cx, "StructUndefinedError", format!("The struct has not been declared: '{name}'"));
    found.and_then(Class::exact).ok_or_else(undefined)
}

fn check_implemented(cx: &Context, name: Str, base: Class, defined: &[&str]) -> Result<()> {
    let required = base.own_member(cx, cx.name(ABSTRACT_METHODS)).and_then(Tuple::exact).map_or(&[][..], Tuple::items);
    let defined: foldhash::HashSet<_> = defined.iter().collect();
    let mut required = required.iter().filter_map(|&method| Str::exact(method));
    required.find(|method| !defined.contains(&&*method.to_string())).map_or(Ok(()), |method| {
        Err(raise(cx, "AbstractMethodError", format!("Struct `{name}` must implement abstract method `{method}`.")))
    })
}

/// A static method's `@` is the struct that it is called on, so each struct binds them all anew.
fn bind_static_methods<'v>(cx: &mut Context<'v>, class: Class<'v>, own: Vec<(Name<'v>, Value<'v>)>) {
    let inherited = class.direct_bases(cx).into_iter().flat_map(|base| base.own_members(cx));
    let inherited = inherited.filter_map(|(name, member)| {
        let (name, bound) = (Name::exact(name)?, Method::exact(StaticMethod::of(cx, member)?.function(cx))?);
        class.own_member(cx, name).is_none().then(|| (name, bound.function(cx)))
    });
    for (name, function) in inherited.chain(own).collect::<Vec<_>>() {
        class.set_member(cx, name, *StaticMethod::create(cx, &[*Method::new(cx, function, *class)]));
    }
}

#[natives]
impl Definitions {
    /// Each method is a function, or a pair of one and what its decorators made of it.
    fn define_struct<'v>(
        cx: &mut Context<'v>,
        name: Str<'v>,
        base: OrNone<Str<'v>>,
        is_abstract: bool,
        methods: &[Value<'v>],
    ) -> Result<Class<'v>> {
        let base = base.0.map(|base| find_base(cx, base)).transpose()?;
        let (members, mut defined, mut abstracts, mut static_methods) = (Dict::new(cx), vec![], vec![], vec![]);
        for &method in methods {
            let alone = [method];
            let parts = Tuple::exact(method).map_or(&alone[..], |pair| pair.items());
            let Some(function) = parts.first().copied().and_then(Function::exact) else { continue };
            let member =
                parts.get(1).map_or(Ok(function), |&decorated| decorators::forwarder(cx, function, decorated))?;
            let bytecode = function.code(cx).bytecode();
            let (method, modifiers) = (bytecode.name.as_str(), Traits::of(bytecode).modifiers());
            defined.push(method);
            abstracts.extend(modifiers.is_abstract.then(|| *cx.str(method)));
            // It also has to hide a built-in method of the same name.
            if modifiers.is_private && cx.class(&classes::OBJECT).lookup(cx, cx.name(method)).is_some() {
                members.set_str(cx, method, ());
            }
            for name in member_names(cx, method, modifiers.is_private, base) {
                members.set_name(cx, name, *member);
                static_methods
                    .extend((modifiers.is_static && special_name(method).is_none()).then_some((name, *member)));
            }
        }
        base.filter(|_| !is_abstract).map_or(Ok(()), |base| check_implemented(cx, name, base, &defined))?;
        members.set_str(cx, ABSTRACT_METHODS, Tuple::new(cx, &abstracts));
        let class = new_class(cx, name, base, members)?;
        class.set_abstract(cx, is_abstract);
        bind_static_methods(cx, class, static_methods);
        library_globals(cx).set_str(cx, class_name(&name.to_string()), class);
        Ok(class)
    }

    fn define_enum<'v>(cx: &mut Context<'v>, name: Str<'v>, members: Dict<'v>) -> Result<Class<'v>> {
        let marker = hashmap::record(cx, &[(IS_ENUM, Value::TRUE)]);
        let class = new_class(cx, name, None, marker)?;
        statics(cx, class).merge(cx, members).map(|()| class)
    }
}

fn enum_members<'v>(cx: &mut Context<'v>, class: Class<'v>, method: &str) -> Result<Dict<'v>> {
    if is_enum(cx, class) { Ok(statics(cx, class)) } else { Err(unimplemented_method(cx, class, method)) }
}

/// The members of the class of classes.
#[natives]
impl Enums {
    /// The class of a value, for `@@`.
    fn __new__<'v>(cx: &Context<'v>, _cls: Value<'v>, value: Value<'v>) -> Class<'v> {
        cx.class_of(value)
    }

    fn get<'v>(cx: &mut Context<'v>, this: Class<'v>, name: Name<'v>, default: Option<Value<'v>>) -> Result<Value<'v>> {
        let member = enum_members(cx, this, "get")?.get_name(cx, name).or(default);
        member.ok_or_else(|| raise(cx, "ValueError", format!("Enum member '{name}' not found")))
    }

    fn keys<'v>(cx: &mut Context<'v>, this: Class<'v>) -> Result<List<'v>> {
        enum_members(cx, this, "keys").and_then(|members| hashmap::keys(cx, members))
    }

    fn values<'v>(cx: &mut Context<'v>, this: Class<'v>) -> Result<List<'v>> {
        let members = enum_members(cx, this, "values")?;
        Ok(List::from_vec(cx, members.entries(cx).map(|(_, member)| member).collect()))
    }

    fn size<'v>(cx: &mut Context<'v>, this: Class<'v>) -> Result<usize> {
        enum_members(cx, this, "size").map(|members| members.len(cx))
    }

    fn to_hashmap<'v>(cx: &mut Context<'v>, this: Class<'v>) -> Result<Dict<'v>> {
        enum_members(cx, this, "to_hashmap")?.copy(cx)
    }
}
