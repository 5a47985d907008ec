//! Macros: rules that match a form, and give a template or run a function.
//!
//! Hygiene is one-way. Each expansion has a fresh mark, which goes on every symbol that the macro
//! supplies and on none that its user did. The compiler binds marked names apart from plain ones,
//! and finds a free one by dropping its marks.

mod directives;
mod explicit;
mod hygiene;
mod matcher;
mod pattern;
mod template;
mod transformer;

use heddle::*;

pub use self::hygiene::mark_result;
use self::transformer::{Dialect, Output, define};
pub use self::transformer::{expand, is_bare, is_transformer, no_match, usages};
use super::data::{Datum, Pair, Spine, list, symbol};

/// Gives the form to compile in place of another, in the module with these globals.
pub type Rewrite = for<'v> fn(&mut Context<'v>, Pair<'v>, Dict<'v>) -> Result<Value<'v>>;

/// The built-in forms that are rewritten here.
pub const FORMS: &[(&str, Rewrite)] = &[
    ("syntax-rules", |cx, form, _| define(cx, form, Dialect::Rules, Output::Template)),
    ("syntax-match", |cx, form, _| define(cx, form, Dialect::Explicit, Output::Template)),
    ("macro-rules", |cx, form, _| define(cx, form, Dialect::Rules, Output::Function)),
    ("macro-match", |cx, form, _| define(cx, form, Dialect::Explicit, Output::Function)),
    ("bare-syntax", |cx, form, _| transformer::define_bare(cx, form)),
    ("pragma", |cx, form, globals| directives::pragma(cx, form, globals, false)),
    ("package-pragma", |cx, form, globals| directives::pragma(cx, form, globals, true)),
    ("active-pragma", |cx, form, _| directives::active_pragma(cx, form)),
    ("define-fence", |cx, form, _| directives::define_fence(cx, form)),
    ("apply-fence", directives::apply_fence),
    ("help", |cx, form, _| directives::help(cx, form)),
];

/// The builtins that belong to macros.
pub const FUNCTIONS: &[&[NativeDef]] = &[transformer::Builders::ALL, directives::Functions::ALL];

/// The items of a list, out of their datums.
fn opened_items<'v>(cx: &Context<'v>, list: Value) -> Vec<Value<'v>> {
    Spine::of(cx, list).items(cx).into_iter().map(|item| Datum::open(cx, item)).collect()
}

/// A list that starts with a symbol.
fn headed<'v>(cx: &mut Context<'v>, head: &str, rest: &[Value]) -> Value<'v> {
    let head = symbol(cx, head);
    list(cx, &[&[head], rest].concat())
}

/// A form that calls a native of a table.
fn call_of<'v>(cx: &mut Context<'v>, table: &'static [NativeDef], name: &str, arguments: &[Value]) -> Value<'v> {
    let native = table.iter().find(|native| native.signature.name == name).expect("the table has the native");
    let native = *Native::new(cx, native, Value::NONE);
    headed(cx, "call", &[&[native], arguments].concat())
}
