//! Imports and exports. A *feature* is a name together with its `compile/` and `layout/` twins.

use std::collections::BTreeSet;

use heddle::*;

use super::caller_code;
use crate::lang::koskari::control::event_loop;
use crate::lang::koskari::namespace::Namespace;
use crate::lang::python::errors::{IMPORT_ERROR, raise_new};
use crate::lang::python::{self, text};

const FACETS: [&str; 3] = ["", "compile/", "layout/"];

/// What may go in front of a feature's name. One that has a facet already stands only for itself.
fn facets(feature: &str) -> &'static [&'static str] {
    if FACETS[1..].iter().any(|facet| feature.starts_with(facet)) { &FACETS[..1] } else { &FACETS }
}

/// Makes a module's `__all__` from the features that it has declared.
pub fn export_features(cx: &mut Context, globals: Dict) -> Result<()> {
    let Some(features) = globals.get_str(cx, "__features__") else { return Ok(()) };
    let (mut names, namespace) = (BTreeSet::new(), Namespace::of_module(cx, globals));
    cx.for_each(features, |cx, feature| {
        let feature = text::to_str(cx, feature)?.to_string();
        for name in facets(&feature).iter().map(|facet| format!("{facet}{feature}")) {
            if [Some(globals), namespace.bindings(cx)]
                .into_iter()
                .flatten()
                .any(|dict| dict.get_str(cx, &name).is_some())
            {
                names.insert(name);
            }
        }
        Ok(())
    })?;
    let names: Vec<_> = names.into_iter().map(|name| *cx.name(name)).collect();
    globals.set_str(cx, "__all__", Tuple::new(cx, &names));
    Ok(())
}

#[natives]
impl Helpers {
    /// As `__import__`. If that has brought in `asyncio`, the program goes on in an event loop.
    fn import<'v>(cx: &mut Context<'v>, name: Value<'v>, members: Value<'v>, level: Value<'v>) -> Result<Step<'v>> {
        let (globals, builtins) = (caller_code(cx)?.globals(), python::builtins(cx));
        let import =
            builtins.get_str(cx, "__import__").ok_or_else(|| cx.error(&IMPORT_ERROR, "__import__ not found"))?;
        let module = cx.call(import, &[name, *globals, Value::NONE, members, level])?;
        event_loop::start_join(cx).then(cx, &[module], |_, joined, [module, ..]| joined.map(|_| Step::done(module)))
    }

    fn use_feature<'v>(cx: &mut Context<'v>, module: Value<'v>, feature: Str<'v>, alias: Str<'v>) -> Result<()> {
        let (globals, mut is_found) = (caller_code(cx)?.globals(), false);
        for facet in facets(&feature.to_string()) {
            if let Some(value) = cx.find_attr(module, cx.name(format!("{facet}{feature}")))? {
                globals.set_str(cx, format!("{facet}{alias}"), value);
                is_found = true;
            }
        }
        if is_found {
            return Ok(());
        }
        let tried: Vec<_> = facets(&feature.to_string()).iter().map(|facet| format!("{facet}{feature}")).collect();
        let message =
            format!("module {} has no feature {feature} (tried {})", text::repr(cx, module)?, tried.join(", "));
        Err(raise_new(cx, &IMPORT_ERROR, &[*cx.str(message)]))
    }
}
