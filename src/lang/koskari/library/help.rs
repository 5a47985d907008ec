//! `help`, for values, macros, built-in forms and pragmas.

use heddle::*;

use super::operators::start_builtin;
use crate::lang::koskari::data::Identifier;
use crate::lang::koskari::data::pragma::Pragma;
use crate::lang::koskari::{compile, macros};
use crate::lang::python::{system, text};

const INDENT: &str = "    ";

/// A heading, and some text under it.
fn section(heading: &str, body: &str) -> String {
    let indented = body.lines().map(|line| if line.is_empty() { "\n".to_owned() } else { format!("\n{INDENT}{line}") });
    std::iter::once(heading.to_owned()).chain(indented).collect()
}

/// A value's docstring, without its margin.
fn documentation<'v>(cx: &mut Context<'v>, value: Value<'v>) -> Result<String> {
    let Some(doc) = cx.find_attr(value, cx.name("__doc__"))?.and_then(Str::of) else { return Ok(String::new()) };
    let inspect = system::import_module(cx, "inspect")?;
    let cleaned = cx.call_method(inspect, "cleandoc", &[*doc])?;
    Ok(text::to_str(cx, cleaned)?.to_string().trim_end().to_owned())
}

fn accepted(usages: &[String]) -> String {
    section("Accepts", &usages.join("\n"))
}

fn describe<'v>(cx: &mut Context<'v>, value: Value<'v>) -> Result<String> {
    if let Some(usages) = macros::usages(cx, value) {
        let doc = documentation(cx, value)?;
        return Ok(format!("{doc}\n\n{}", accepted(&usages)).trim_start().to_owned());
    } else if let Some(pragma) = Pragma::of(cx, value) {
        let mut lines = Vec::new();
        pragma.settings(cx)?.all(cx, |cx, key, _, setting| {
            lines.push(format!("{} = {}", Str::from_slot(key), text::repr(cx, setting)?));
            Ok(true)
        })?;
        lines.sort();
        return Ok(section("Settings", &lines.join("\n")));
    }
    let Some(name) = cx.find_attr(value, cx.name("__name__"))?.and_then(Str::of) else {
        return text::repr(cx, value).map(|shown| shown.to_string());
    };
    let signature =
        system::import_module(cx, "inspect").and_then(|inspect| cx.call_method(inspect, "signature", &[value]));
    let signature =
        cx.tolerate(signature, &classes::EXCEPTION)?.map(|signature| text::to_str(cx, signature)).transpose()?;
    let heading = signature.map_or_else(|| name.to_string(), |signature| format!("{name}{signature}"));
    Ok(section(&heading, &documentation(cx, value)?))
}

/// A section for the variable that has a name, and one for the syntax.
fn describe_name<'v>(cx: &mut Context<'v>, name: &str, namespace: Value<'v>) -> Result<Vec<String>> {
    let form = name.strip_prefix("compile/").unwrap_or(name);
    let (syntax, mut sections) = (format!("compile/{form}"), Vec::new());
    for variable in [name, &syntax].into_iter().skip(usize::from(name == syntax)) {
        let found = cx.call_method(namespace, "resolve", &[*cx.str(variable)]);
        let found = cx.tolerate(found, &classes::NAME_ERROR)?;
        let is_macro = found.is_some_and(|value| macros::is_transformer(cx, value));
        let body = match compile::form_usage(form).filter(|_| variable == syntax && !is_macro) {
            Some(usage) => Some(accepted(&[usage])),
            None => found.map(|value| describe(cx, value)).transpose()?,
        };
        sections.extend(body.map(|body| section(variable, &body)));
    }
    Ok(sections)
}

#[natives]
impl Help {
    /// Prints what is known of a value, or of what a symbol means in a namespace.
    fn help<'v>(cx: &mut Context<'v>, element: Value<'v>, namespace: OrNone<Value<'v>>) -> Result<Step<'v>> {
        let page = match (Identifier::of(cx, element), namespace.0) {
            (Some(name), Some(namespace)) => match describe_name(cx, name.name(), namespace)? {
                sections if sections.is_empty() => format!("No help found for {}", name.name()),
                sections => sections.join("\n\n"),
            },
            _ if Pragma::of(cx, element).is_some() => section("__pragma__", &describe(cx, element)?),
            _ => section(&text::repr(cx, element)?.to_string(), &describe(cx, element)?),
        };
        start_builtin(cx, "print", &[*cx.str(page)])
    }

    /// Prints the default of a pragma setting.
    #[name("help-pragma-key")]
    fn help_pragma_key<'v>(cx: &mut Context<'v>, key: Value<'v>) -> Result<Step<'v>> {
        let default = cx.get_item(*Pragma::of_module(cx, Dict::new(cx)), key)?;
        let default = format!("Default: {}", text::repr(cx, default)?);
        let page = section(&format!("Pragma key {}", text::to_str(cx, key)?), &default);
        start_builtin(cx, "print", &[*cx.str(page)])
    }
}
