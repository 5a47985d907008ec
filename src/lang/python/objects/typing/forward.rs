//! `annotationlib.ForwardRef`: an annotation that is still text.

use heddle::*;

use super::super::class::module_name;
use super::super::support::{find, get, verdict};
use super::union::TypeUnionable;
use super::{FORWARD_FORMAT, STRING_FORMAT};
use crate::lang::python::builtins;
use crate::lang::python::containers::update_dict;
use crate::lang::python::system::import_module;
use crate::lang::python::text::repr;

pub static FORWARD_REF: ClassDef = ClassDef::new("ForwardRef")
    .module("annotationlib")
    .fields(ForwardRef::FIELDS)
    .members(&[ForwardMembers::ALL, TypeUnionable::ALL])
    .sealed();

#[record(FORWARD_REF)]
struct ForwardRef<'v> {
    source: Str<'v>,
    globals: Value<'v>,
    module: Option<Str<'v>>,
    owner: Value<'v>,
    is_class: bool,
}

pub fn forward_ref<'v>(cx: &Context<'v>, source: Str, globals: Option<Dict>) -> Value<'v> {
    *ForwardRef::create(cx, &[*source, globals.into_value(cx)])
}

impl<'v> ForwardRef<'v> {
    /// The globals that the text was written under, as far as it or its owner knows them.
    fn home(self, cx: &mut Context<'v>, owner: Value) -> Result<Value<'v>> {
        let owner_module = Class::exact(owner).and_then(|class| module_name(cx, class)).and_then(Str::of);
        match (self.globals(cx).some(), self.module(cx).or(owner_module)) {
            (Some(globals), _) => Ok(globals),
            (None, Some(module)) => {
                import_module(cx, &module.to_string()).and_then(|module| get(cx, module, "__dict__"))
            }
            (None, None) => Ok(find(cx, owner, "__globals__")?.unwrap_or_else(|| *Dict::new(cx))),
        }
    }
}

/// The type parameters, and then the local names or else those of the class that owns the text.
fn local_names<'v>(
    cx: &mut Context<'v>,
    locals: Option<Value<'v>>,
    parameters: Option<Value<'v>>,
    owner: Value,
) -> Result<Dict<'v>> {
    let names = Dict::new(cx);
    let parameters = if parameters.is_some() { parameters } else { find(cx, owner, "__type_params__")? };
    for &parameter in parameters.and_then(Tuple::of).map_or(&[][..], Tuple::items) {
        get(cx, parameter, "__name__").and_then(|name| names.insert(cx, name, parameter))?;
    }
    let members = Class::exact(owner).map(|class| class.copy_members(cx)).transpose()?;
    locals.or(members.map(|members| *members)).map_or(Ok(()), |locals| update_dict(cx, names, locals)).map(|()| names)
}

#[natives]
impl ForwardMembers {
    /// Wraps the text of an annotation.
    fn __new__<'v>(
        cx: &Context<'v>,
        _cls: Class<'v>,
        #[named] arg: Str<'v>,
        #[named_only] module: OrNone<Str<'v>>,
        #[named_only] owner: Option<Value<'v>>,
        #[named_only] is_class: Option<bool>,
    ) -> ForwardRef<'v> {
        ForwardRef::create(
            cx,
            &[*arg, Value::NONE, module.0.into_value(cx), owner.into_value(cx), is_class.into_value(cx)],
        )
    }

    /// Evaluates the text.
    fn evaluate<'v>(
        cx: &mut Context<'v>,
        this: ForwardRef<'v>,
        #[named_only] globals: OrNone<Value<'v>>,
        #[named_only] locals: OrNone<Value<'v>>,
        #[named_only] type_params: OrNone<Value<'v>>,
        #[named_only] owner: OrNone<Value<'v>>,
        #[named_only] format: Option<i64>,
    ) -> Result<Value<'v>> {
        if format == Some(STRING_FORMAT.into()) {
            return Ok(*this.source(cx));
        }
        let owner = owner.0.unwrap_or(this.owner(cx));
        let globals = globals.0.map_or_else(|| this.home(cx, owner), Ok)?;
        let (locals, eval) = (local_names(cx, locals.0, type_params.0, owner)?, builtins(cx).get_str(cx, "eval"));
        match cx.call(eval.into_value(cx), &[*this.source(cx), globals, *locals]) {
            outcome if format == Some(FORWARD_FORMAT.into()) => {
                Ok(cx.tolerate(outcome, &classes::NAME_ERROR)?.unwrap_or(*this))
            }
            outcome => outcome,
        }
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: ForwardRef<'v>) -> Result<String> {
        let mut shown = format!("ForwardRef({}", repr(cx, *this.source(cx))?);
        let is_class = this.is_class(cx).then_some(Value::TRUE);
        for (name, value) in [
            ("module", this.module(cx).map(|module| *module)),
            ("is_class", is_class),
            ("owner", this.owner(cx).some()),
        ] {
            if let Some(value) = value {
                shown += &format!(", {name}={}", repr(cx, value)?);
            }
        }
        Ok(shown + ")")
    }

    fn __eq__<'v>(cx: &Context<'v>, this: ForwardRef<'v>, other: Value<'v>) -> Value<'v> {
        let key = |it: ForwardRef<'v>| {
            (
                it.source(cx).text(),
                it.module(cx).map(Str::text),
                it.globals(cx).bits(),
                it.owner(cx).bits(),
                it.is_class(cx),
            )
        };
        verdict(ForwardRef::of(cx, other).map(|other| key(this) == key(other)))
    }

    fn __hash__<'v>(cx: &Context<'v>, this: ForwardRef<'v>) -> i64 {
        this.source(cx).hash()
    }

    #[getter]
    fn __forward_arg__<'v>(cx: &Context<'v>, this: ForwardRef<'v>) -> Str<'v> {
        this.source(cx)
    }

    #[getter]
    fn __forward_module__<'v>(cx: &Context<'v>, this: ForwardRef<'v>) -> Option<Str<'v>> {
        this.module(cx)
    }

    #[getter]
    fn __forward_is_class__<'v>(cx: &Context<'v>, this: ForwardRef<'v>) -> bool {
        this.is_class(cx)
    }
}
