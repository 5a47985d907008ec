//! Unions, such as `int | None`.

use heddle::text::TextBuf;
use heddle::*;

use super::super::support::{subscripts, verdict};
use super::alias::Alias;
use super::as_type;
use super::parameters::{collect, substitute};
use super::show::{write_type, write_types};
use super::type_alias::TYPE_ALIAS;

pub static UNION: ClassDef = ClassDef::new("Union")
    .module("typing")
    .fields(Union::FIELDS)
    .members(&[UnionMembers::ALL, TypeUnionable::ALL])
    .sealed();

#[record(UNION)]
struct Union<'v> {
    /// At least two, all different, and none of them a union.
    members: Tuple<'v>,
}

/// The alternatives of a union.
pub fn union_members<'v>(cx: &Context<'v>, value: Value) -> Option<Tuple<'v>> {
    Union::of(cx, value).map(|union| union.members(cx))
}

fn includes(cx: &mut Context, types: &[Value], wanted: Value) -> Result<bool> {
    cx.poll()?;
    cx.spend(types.len());
    types.iter().try_fold(false, |found, &member| Ok(found || cx.same_or_equal(member, wanted)?))
}

fn union_of<'v>(cx: &mut Context<'v>, types: &[Value<'v>]) -> Result<Value<'v>> {
    let mut members = Vec::new();
    for &given in types {
        let alone = [as_type(cx, given)];
        for &member in union_members(cx, given).map_or(&alone[..], |members| members.items()) {
            if !includes(cx, &members, member)? {
                members.push(member);
            }
        }
    }
    match members[..] {
        [] => Err(cx.type_error("Cannot take a Union of no types.")),
        [only] => Ok(only),
        _ => Ok(*Union::create(cx, &[*Tuple::new(cx, &members)])),
    }
}

fn is_type(cx: &Context, value: Value) -> bool {
    value.is_none() || Class::exact(value).is_some() || Alias::of(cx, value).is_some() || cx.is_a(value, &TYPE_ALIAS)
}

/// `|` for classes and aliases, which join only with their like.
#[natives]
impl Unionable {
    fn __or__<'v>(cx: &mut Context<'v>, this: Value<'v>, other: Value<'v>) -> Result<Value<'v>> {
        if is_type(cx, this) && is_type(cx, other) { union_of(cx, &[this, other]) } else { Ok(Value::NOT_IMPLEMENTED) }
    }

    fn __ror__<'v>(cx: &mut Context<'v>, this: Value<'v>, other: Value<'v>) -> Result<Value<'v>> {
        Self::__or__(cx, other, this)
    }
}

/// `|` for the objects of `typing`, which join with anything.
#[natives]
impl TypeUnionable {
    fn __or__<'v>(cx: &mut Context<'v>, this: Value<'v>, other: Value<'v>) -> Result<Value<'v>> {
        union_of(cx, &[this, other])
    }

    fn __ror__<'v>(cx: &mut Context<'v>, this: Value<'v>, other: Value<'v>) -> Result<Value<'v>> {
        union_of(cx, &[other, this])
    }
}

#[natives]
impl UnionMembers {
    /// Gives the union of some types.
    fn __class_getitem__<'v>(cx: &mut Context<'v>, _cls: Class<'v>, types: Value<'v>) -> Result<Value<'v>> {
        union_of(cx, subscripts(cx, types).items())
    }

    /// Fills in the type variables.
    fn __getitem__<'v>(cx: &mut Context<'v>, this: Union<'v>, key: Value<'v>) -> Result<Value<'v>> {
        let variables = collect(cx, this.members(cx))?;
        let members = substitute(cx, *this, this.members(cx), variables, key)?;
        union_of(cx, members.items())
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: Union<'v>) -> Result<TextBuf> {
        let mut out = TextBuf::new();
        write_types(cx, &mut out, this.members(cx), " | ", write_type).map(|()| out)
    }

    fn __eq__<'v>(cx: &mut Context<'v>, this: Union<'v>, other: Value<'v>) -> Result<Value<'v>> {
        let Some(other) = union_members(cx, other).map(Tuple::items) else { return Ok(verdict(None)) };
        let members = this.members(cx).items();
        members
            .iter()
            .try_fold(members.len() == other.len(), |same, &member| Ok(same && includes(cx, other, member)?))
            .map(Value::bool)
    }

    fn __hash__<'v>(cx: &mut Context<'v>, this: Union<'v>) -> Result<i64> {
        this.members(cx).items().iter().try_fold(0, |hash, &member| Ok(hash ^ cx.hash(member)?))
    }

    fn __mro_entries__<'v>(cx: &mut Context<'v>, this: Union<'v>, _bases: Value<'v>) -> Result<()> {
        let shown = Self::__repr__(cx, this)?;
        Err(cx.type_error(format!("Cannot subclass {shown}")))
    }

    #[getter]
    fn __args__<'v>(cx: &Context<'v>, this: Union<'v>) -> Tuple<'v> {
        this.members(cx)
    }

    #[getter]
    fn __parameters__<'v>(cx: &mut Context<'v>, this: Union<'v>) -> Result<Tuple<'v>> {
        collect(cx, this.members(cx))
    }

    #[getter]
    fn __origin__<'v>(cx: &Context<'v>, this: Union<'v>) -> Class<'v> {
        cx.class_of(*this)
    }

    #[getter]
    fn __name__(_this: Union) -> &'static str {
        UNION.name()
    }

    #[getter]
    fn __qualname__(_this: Union) -> &'static str {
        UNION.name()
    }
}
