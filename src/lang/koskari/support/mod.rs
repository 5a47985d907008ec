//! The natives that compiled code calls for whatever has no instruction, by their names.

mod classes;
mod imports;
mod lists;

use heddle::*;

pub use self::imports::export_features;
use super::data::{self, BRACKET_PAIR, DATUM, PAIR};
use super::{compile, control, namespace};

const TABLES: &[&[NativeDef]] = &[
    classes::Helpers::ALL,
    compile::Helpers::ALL,
    imports::Helpers::ALL,
    lists::Helpers::ALL,
    namespace::Helpers::ALL,
    Helpers::ALL,
];

/// The helper with a name.
pub fn helper<'v>(cx: &Context<'v>, name: &str) -> Option<Value<'v>> {
    let constructors = [("new_pair", &PAIR), ("new_bracket_pair", &BRACKET_PAIR), ("new_datum", &DATUM)];
    if let Some((_, class)) = constructors.into_iter().find(|(own, _)| *own == name) {
        return Some(data::constructor(cx, class));
    }
    let nameless = [&heddle::classes::ESCAPE, &control::FAILURE, &control::JUMP, &BRACKET_PAIR, &DATUM];
    if let Some(class) = nameless.into_iter().find(|class| class.name() == name) {
        return Some(*cx.class(class));
    }
    let found = TABLES.iter().chain(control::HELPERS).copied().flatten().find(|native| native.signature.name == name);
    found.or_else(|| Reference::helper(name)).map(|native| *Native::new(cx, native, Value::NONE))
}

/// The code that has called the running helper.
pub fn caller_code<'v>(cx: &Context<'v>) -> Result<Code<'v>> {
    let caller = cx.caller(0).ok_or_else(|| cx.error(&heddle::classes::RUNTIME_ERROR, "no function is running"))?;
    Ok(caller.function.code(cx))
}

#[natives]
impl Helpers {
    fn handled_exception<'v>(cx: &mut Context<'v>) -> Option<Exception<'v>> {
        cx.handled_exception()
    }

    /// Whether the exception being handled is of any of some classes.
    fn is_handling<'v>(cx: &mut Context<'v>, classes: &[Value<'v>]) -> Result<bool> {
        let Some(exception) = cx.handled_exception() else { return Ok(false) };
        classes.iter().try_fold(false, |matches, &class| Ok(matches || cx.matches_exception(*exception, class)?))
    }
}
