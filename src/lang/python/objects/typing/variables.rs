//! `TypeVar`, `TypeVarTuple` and `ParamSpec`.

use heddle::*;

use super::super::support::{caller_module, verdict};
use super::as_type;
use super::generic::unpacked;
use super::lazy::Lazy;
use super::union::TypeUnionable;
use crate::lang::python::area::Tables;
use crate::lang::python::text::repr;

static VARIABLE: ClassDef = ClassDef::new("_TypeVariable")
    .module("typing")
    .fields(Variable::FIELDS)
    .with_attributes()
    .members(&[VariableMembers::ALL])
    .sealed();
pub static TYPE_VAR: ClassDef = variable("TypeVar", &[TypeVarMembers::ALL, Variance::ALL, TypeUnionable::ALL]);
pub static PARAM_SPEC: ClassDef = variable("ParamSpec", &[ParamSpecMembers::ALL, Variance::ALL, TypeUnionable::ALL]);
pub static TYPE_VAR_TUPLE: ClassDef = variable("TypeVarTuple", &[TypeVarTupleMembers::ALL]);

static PART: ClassDef =
    ClassDef::new("_ParamSpecPart").module("typing").fields(Part::FIELDS).members(&[PartMembers::ALL]).sealed();
pub static PARAM_SPEC_ARGS: ClassDef = ClassDef::new("ParamSpecArgs").extends(&PART).module("typing").sealed();
pub static PARAM_SPEC_KWARGS: ClassDef = ClassDef::new("ParamSpecKwargs").extends(&PART).module("typing").sealed();

static NO_DEFAULT_TYPE: ClassDef = ClassDef::new("NoDefaultType").members(&[NoDefaultMembers::ALL]).sealed();

const fn variable(name: &'static str, members: Tables) -> ClassDef {
    ClassDef::new(name).extends(&VARIABLE).module("typing").members(members).sealed()
}

/// A type variable of any of the three kinds.
#[record(VARIABLE)]
pub struct Variable<'v> {
    name: Str<'v>,
    default: Option<Lazy<'v>>,
    infers_variance: bool,
    is_covariant: bool,
    is_contravariant: bool,
    bound: Option<Lazy<'v>>,
    constraints: Option<Lazy<'v>>,
}

/// `P.args` or `P.kwargs`.
#[record(PART)]
struct Part<'v> {
    origin: Value<'v>,
}

/// `typing.NoDefault`.
pub fn no_default<'v>(cx: &mut Context<'v>) -> Result<Value<'v>> {
    static INSTANCE: Key = Key::new();
    let instance =
        cx.stored(&INSTANCE).map_or_else(|| cx.new_object(cx.class(&NO_DEFAULT_TYPE)).map(|made| *made), Ok)?;
    cx.store(&INSTANCE, instance);
    Ok(instance)
}

impl<'v> Variable<'v> {
    fn new(
        cx: &mut Context<'v>,
        class: Class,
        name: Str,
        default: Option<Lazy>,
        module: Option<Value>,
    ) -> Result<Self> {
        let variable = Self::create_as(cx, class, &[*name, default.into_value(cx)])?;
        variable.instance().set(cx, cx.name("__module__"), module.into_value(cx)).map(|()| variable)
    }

    /// One that a list of type parameters declares.
    pub fn declared(cx: &mut Context<'v>, class: &'static ClassDef, name: Str, default: Option<Value>) -> Result<Self> {
        let default = default.map(|default| Lazy::deferred(cx, default));
        let variable = Self::new(cx, cx.class(class), name, default, Some(*cx.name("typing")))?;
        variable.set_infers_variance(cx, true);
        Ok(variable)
    }

    /// One that a call of its class makes.
    fn called(cx: &mut Context<'v>, class: Class, name: Str, default: Option<Value>) -> Result<Self> {
        let absent = no_default(cx)?;
        let default = default.filter(|default| !default.is(absent)).map(|default| Lazy::known(cx, default));
        Self::new(cx, class, name, default, caller_module(cx))
    }

    fn restrict(self, cx: &mut Context<'v>, bound: Option<Value<'v>>, variance: [Option<bool>; 3]) -> Result<Self> {
        let [covariant, contravariant, inferred] = variance.map(Option::unwrap_or_default);
        if covariant && contravariant {
            return Err(cx.value_error("Bivariant types are not supported."));
        } else if inferred && (covariant || contravariant) {
            return Err(cx.value_error("Variance cannot be specified with infer_variance."));
        }
        self.set_is_covariant(cx, covariant);
        self.set_is_contravariant(cx, contravariant);
        self.set_infers_variance(cx, inferred);
        self.set_bound(cx, bound.map(|bound| Lazy::known(cx, as_type(cx, bound))));
        Ok(self)
    }
}

#[natives]
impl VariableMembers {
    fn __repr__<'v>(cx: &Context<'v>, this: Variable<'v>) -> String {
        let sign = match (this.is_covariant(cx), this.is_contravariant(cx)) {
            _ if this.infers_variance(cx) || cx.is_a(*this, &TYPE_VAR_TUPLE) => "",
            (true, _) => "+",
            (_, true) => "-",
            _ => "~",
        };
        format!("{sign}{}", this.name(cx))
    }

    fn __reduce__<'v>(cx: &Context<'v>, this: Variable<'v>) -> Str<'v> {
        this.name(cx)
    }

    fn __mro_entries__(cx: &Context, this: Variable, _bases: Value) -> Result<()> {
        Err(cx.type_error(format!("Cannot subclass an instance of {}", cx.type_name(*this))))
    }

    /// Tells whether it has a default.
    fn has_default<'v>(cx: &Context<'v>, this: Variable<'v>) -> bool {
        this.default(cx).is_some()
    }

    #[getter]
    fn __name__<'v>(cx: &Context<'v>, this: Variable<'v>) -> Str<'v> {
        this.name(cx)
    }

    #[getter]
    fn __default__<'v>(cx: &mut Context<'v>, this: Variable<'v>) -> Result<Value<'v>> {
        if let Some(default) = this.default(cx) { default.force(cx) } else { no_default(cx) }
    }

    #[getter]
    fn evaluate_default<'v>(cx: &Context<'v>, this: Variable<'v>) -> Option<Value<'v>> {
        this.default(cx).map(|default| default.evaluator(cx))
    }
}

#[natives]
impl Variance {
    #[getter]
    fn __covariant__<'v>(cx: &Context<'v>, this: Variable<'v>) -> bool {
        this.is_covariant(cx)
    }

    #[getter]
    fn __contravariant__<'v>(cx: &Context<'v>, this: Variable<'v>) -> bool {
        this.is_contravariant(cx)
    }

    #[getter]
    fn __infer_variance__<'v>(cx: &Context<'v>, this: Variable<'v>) -> bool {
        this.infers_variance(cx)
    }

    #[getter]
    fn __bound__<'v>(cx: &mut Context<'v>, this: Variable<'v>) -> Result<Option<Value<'v>>> {
        this.bound(cx).map(|bound| bound.force(cx)).transpose()
    }
}

#[natives]
impl TypeVarMembers {
    /// Makes a variable that stands for one type.
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        #[named] name: Str<'v>,
        constraints: &[Value<'v>],
        bound: OrNone<Value<'v>>,
        default: Option<Value<'v>>,
        covariant: Option<bool>,
        contravariant: Option<bool>,
        infer_variance: Option<bool>,
    ) -> Result<Variable<'v>> {
        let variable = Variable::called(cx, cls, name, default)?;
        match (constraints, bound.0) {
            ([], _) => {}
            ([_], _) => return Err(cx.type_error("A single constraint is not allowed")),
            (_, Some(_)) => return Err(cx.type_error("Constraints cannot be combined with bound=...")),
            (_, None) => variable.set_constraints(cx, Lazy::known(cx, *Tuple::new(cx, constraints))),
        }
        variable.restrict(cx, bound.0, [covariant, contravariant, infer_variance])
    }

    #[getter]
    fn __constraints__<'v>(cx: &mut Context<'v>, this: Variable<'v>) -> Result<Value<'v>> {
        this.constraints(cx).map_or(Ok(*Tuple::new(cx, &[])), |constraints| constraints.force(cx))
    }

    #[getter]
    fn evaluate_bound<'v>(cx: &Context<'v>, this: Variable<'v>) -> Option<Value<'v>> {
        this.bound(cx).map(|bound| bound.evaluator(cx))
    }

    #[getter]
    fn evaluate_constraints<'v>(cx: &Context<'v>, this: Variable<'v>) -> Option<Value<'v>> {
        this.constraints(cx).map(|constraints| constraints.evaluator(cx))
    }
}

#[natives]
impl ParamSpecMembers {
    /// Makes a variable that stands for a callable's parameters.
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        #[named] name: Str<'v>,
        #[named_only] bound: OrNone<Value<'v>>,
        #[named_only] default: Option<Value<'v>>,
        #[named_only] covariant: Option<bool>,
        #[named_only] contravariant: Option<bool>,
        #[named_only] infer_variance: Option<bool>,
    ) -> Result<Variable<'v>> {
        Variable::called(cx, cls, name, default)?.restrict(cx, bound.0, [covariant, contravariant, infer_variance])
    }

    /// The type of `*args`.
    #[getter]
    fn args<'v>(cx: &Context<'v>, this: Variable<'v>) -> Result<Part<'v>> {
        Part::create_as(cx, cx.class(&PARAM_SPEC_ARGS), &[*this])
    }

    /// The type of `**kwargs`.
    #[getter]
    fn kwargs<'v>(cx: &Context<'v>, this: Variable<'v>) -> Result<Part<'v>> {
        Part::create_as(cx, cx.class(&PARAM_SPEC_KWARGS), &[*this])
    }
}

#[natives]
impl TypeVarTupleMembers {
    /// Makes a variable that stands for any number of types.
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        #[named] name: Str<'v>,
        #[named_only] default: Option<Value<'v>>,
    ) -> Result<Variable<'v>> {
        Variable::called(cx, cls, name, default)
    }

    /// Gives the variable unpacked, once.
    fn __iter__<'v>(cx: &mut Context<'v>, this: Variable<'v>) -> Result<Step<'v>> {
        cx.start_iter((unpacked(cx, *this)?,).into_value(cx))
    }
}

#[natives]
impl PartMembers {
    fn __new__<'v>(cx: &Context<'v>, cls: Class<'v>, #[named] origin: Value<'v>) -> Result<Part<'v>> {
        Part::create_as(cx, cls, &[origin])
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: Part<'v>) -> Result<String> {
        let origin = this.origin(cx);
        let origin = Variable::of(cx, origin).map(|variable| variable.name(cx)).map_or_else(|| repr(cx, origin), Ok)?;
        Ok(format!("{origin}.{}", if cx.is_a(*this, &PARAM_SPEC_ARGS) { "args" } else { "kwargs" }))
    }

    fn __eq__<'v>(cx: &Context<'v>, this: Part<'v>, other: Value<'v>) -> Value<'v> {
        let other = Part::of(cx, other).filter(|other| cx.class_of(**other).is(*cx.class_of(*this)));
        verdict(other.map(|other| this.origin(cx).is(other.origin(cx))))
    }

    fn __hash__<'v>(cx: &Context<'v>, this: Part<'v>) -> i64 {
        Context::identity_hash(this.origin(cx))
    }

    #[getter]
    fn __origin__<'v>(cx: &Context<'v>, this: Part<'v>) -> Value<'v> {
        this.origin(cx)
    }
}

#[natives]
impl NoDefaultMembers {
    fn __new__<'v>(cx: &mut Context<'v>, _cls: Class<'v>) -> Result<Value<'v>> {
        no_default(cx)
    }

    fn __repr__(_this: Value) -> &'static str {
        "typing.NoDefault"
    }

    fn __reduce__(_this: Value) -> &'static str {
        "NoDefault"
    }
}
