//! `ModuleSpec`: what a finder knows of a module.

use heddle::text::TextBuf;
use heddle::*;

use crate::lang::python::objects::AttributeDict;
use crate::lang::python::text::write_repr;

/// The attribute of a spec that is true while its module runs.
pub(super) const INITIALIZING: &str = "_initializing";

#[record(MODULE_SPEC)]
pub(super) struct Spec<'v> {
    #[attribute]
    name: Value<'v>,
    #[attribute]
    loader: Value<'v>,
    #[attribute]
    origin: Value<'v>,
    /// The `__path__` of a package.
    #[attribute]
    submodule_search_locations: Value<'v>,
    /// Whether the origin is a file.
    #[attribute]
    has_location: Value<'v>,
    #[attribute]
    loader_state: Value<'v>,
    #[attribute]
    cached: Value<'v>,
}

static MODULE_SPEC: ClassDef = ClassDef::new("ModuleSpec")
    .module("_frozen_importlib")
    .with_attributes()
    .fields(Spec::FIELDS)
    .members(&[SpecMembers::ALL, AttributeDict::ALL]);

#[natives]
impl SpecMembers {
    fn __new__<'v>(cx: &mut Context<'v>, cls: Class<'v>, _args: Args<'_, 'v>) -> Result<Spec<'v>> {
        Spec::create_as(cx, cls, &[])
    }

    fn __init__<'v>(
        cx: &mut Context<'v>,
        this: Spec<'v>,
        #[named] name: Value<'v>,
        #[named] loader: Value<'v>,
        #[named_only] origin: Option<Value<'v>>,
        #[named_only] loader_state: Option<Value<'v>>,
        #[named_only] is_package: Option<bool>,
    ) {
        this.set_name(cx, name);
        this.set_loader(cx, loader);
        this.set_origin(cx, origin);
        this.set_loader_state(cx, loader_state);
        this.set_has_location(cx, false);
        this.set_submodule_search_locations(cx, (is_package == Some(true)).then(|| List::new(cx, &[])));
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: Spec<'v>) -> Result<TextBuf> {
        let mut out = cx.short_type_name(*this).text().to_owned();
        let fields = [
            ("(name=", Some(this.name(cx))),
            (", loader=", Some(this.loader(cx))),
            (", origin=", this.origin(cx).some()),
            (", submodule_search_locations=", this.submodule_search_locations(cx).some()),
        ];
        for (label, value) in fields.into_iter().filter_map(|(label, value)| Some((label, value?))) {
            out.push(label);
            write_repr(cx, &mut out, value)?;
        }
        out.push(")");
        Ok(out)
    }

    #[getter]
    fn parent<'v>(cx: &Context<'v>, this: Spec<'v>) -> Value<'v> {
        match Str::of(this.name(cx)).filter(|_| this.submodule_search_locations(cx).is_none()) {
            Some(name) => *cx.str(name.to_string().rsplit_once('.').map_or("", |(parent, _)| parent)),
            None => this.name(cx),
        }
    }
}
