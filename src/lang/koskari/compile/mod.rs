//! The compiler: one form at a time, since macros run between them.
//!
//! `expand` turns a form into a [`tree`] and records its names in a [`scope::Scopes`]. Once those are
//! resolved, `emit` turns the tree into bytecode.

pub mod embed;
mod emit;
mod expand;
mod scope;
mod tree;

use std::sync::Arc;

use foldhash::HashSet;
use heddle::bytecode::{Source, Span, Verified};
use heddle::*;

use self::expand::Expander;
pub(crate) use self::expand::{Helpers, cede_spellings, expand_at_most, form_names, form_usage};
use self::scope::{ModuleNames, Resolution};
use super::control;
use super::data::{Datum, Identifier, Pair, Place, errors, pragma, symbol};
use super::namespace::Namespace;

/// The name of the function that a top-level form is.
pub const TOP_LEVEL: &str = "<module>";

/// The pragma that turns proper tail calls off.
const TAIL_CALLS: &str = "compiler/tco-enable";

/// The names that any function has declared `global`, and that a call may therefore assign.
#[derive(Default)]
struct Rebound(HashSet<String>);

/// The module names that an inner scope has mentioned, or that have been emptied or referred to.
#[derive(Default)]
struct Claimed(HashSet<String>);

/// Raises the error for a name with no value in the running code.
pub fn empty_variable(cx: &mut Context, name: &str) -> Thrown {
    let is_local = cx.caller(0).is_some_and(|caller| {
        let bytecode = caller.function.code(cx).bytecode();
        bytecode.locals.iter().chain(bytecode.cells.iter().map(|cell| &cell.name)).any(|local| local == name)
    });
    let exists = is_local || cx.state::<Claimed>().0.contains(name);
    refuse_name(cx, name, exists)
}

/// Raises the error for a name with no value, whose variable may exist.
pub fn refuse_name(cx: &mut Context, name: &str, exists: bool) -> Thrown {
    let complaint = if exists { "Empty" } else { "No such" };
    cx.name_error(&classes::NAME_ERROR, name, format!("{complaint} reference: {name}"))
}

/// A compiled top-level form.
pub struct Unit<'v> {
    pub bytecode: Verified,
    /// The values of its parameters.
    inputs: Vec<Value<'v>>,
    /// Whether it defines something that a later form's macros could need.
    pub defines: bool,
    /// Whether later forms cannot be read or compiled until it has run.
    pub affects_syntax: bool,
}

impl<'v> Unit<'v> {
    /// A function that needs no arguments.
    pub fn link(&self, cx: &mut Context<'v>, globals: Dict) -> Result<Function<'v>> {
        let builtins = super::builtins(cx);
        let function = Function::new(cx, Code::new(cx, self.bytecode.clone(), globals, builtins), &[])?;
        function.set_defaults(cx, (!self.inputs.is_empty()).then(|| Tuple::new(cx, &self.inputs)));
        Ok(function)
    }
}

struct Module<'a, 'v>(&'a Context<'v>, Namespace<'v>);

impl ModuleNames for Module<'_, '_> {
    fn resolution(&self) -> Resolution {
        match pragma::choice(self.0, self.1.globals(self.0), "compiler/resolution") {
            "scheme" => Resolution::Scheme,
            "python" => Resolution::Python,
            _ => Resolution::Koskari,
        }
    }

    fn defines(&self, name: &Identifier) -> bool {
        self.1.globals(self.0).get_str(self.0, name.to_string()).is_some() || self.is_bound(name)
    }

    fn is_bound(&self, name: &Identifier) -> bool {
        self.1.bindings(self.0).is_some_and(|bindings| bindings.get_str(self.0, name.to_string()).is_some())
    }
}

fn compile<'v>(expander: Expander<'_, 'v>, form: Value<'v>) -> Result<Unit<'v>> {
    let (unit, Expander { cx, mut scopes, source, namespace, inputs, affects_syntax, claims, .. }) =
        expander.top_level(form)?;
    let top = &scopes[scope::Scopes::MODULE];
    let defines = top.variables.iter().any(|&variable| scopes[variable].is_global);
    if let Err(mention) = scopes.resolve(&Module(cx, namespace)) {
        let (name, place) = (scopes[mention].name.name(), Place { source, span: scopes[mention].span });
        let message = format!("cannot write to '{name}' here: declare it with `define`, or with `global`");
        let name = symbol(cx, name);
        return Err(errors::syntax_error(cx, &errors::COMPILER_ERROR, message, name, Some(place)));
    }
    let claimed =
        claims.into_iter().map(|mention| &scopes[scopes.variable(mention)]).filter(|variable| variable.is_global);
    cx.state::<Claimed>().0.extend(claimed.map(|variable| variable.name.to_string()));
    let makes_tail_calls = pragma::is_on(cx, namespace.globals(cx), TAIL_CALLS);
    let bytecode = emit::top_level(cx, &scopes, &source, &unit, makes_tail_calls)?;
    let inputs = inputs.into_iter().flatten().map(|(_, value)| value).collect();
    Ok(Unit { bytecode, inputs, defines, affects_syntax })
}

/// Compiles a form that has just been read from a module's source. The unit has no parameters.
pub fn top_level<'v>(cx: &mut Context<'v>, form: Value<'v>, place: Place, globals: Dict) -> Result<Unit<'v>> {
    let namespace = Namespace::of_module(cx, globals);
    compile(Expander::new(cx, namespace, place, false), form)
}

/// Compiles a form that a program has made, unless it is the result of that already.
pub fn at_run_time<'v>(cx: &mut Context<'v>, form: Value<'v>, namespace: Namespace<'v>) -> Result<Function<'v>> {
    if let Some(compiled) = Function::exact(form).filter(|function| function.code(cx).bytecode().name == TOP_LEVEL) {
        return Ok(compiled);
    }
    let own = Pair::of(cx, Datum::open(cx, form)).and_then(|list| list.place(cx));
    let place = own.unwrap_or_else(|| Place { source: no_source(), span: Span::default() });
    compile(Expander::new(cx, namespace, place, true), form)?.link(cx, namespace.globals(cx))
}

fn no_source() -> Arc<Source> {
    Source::new("<evaluate>", "")
}

/// Compiles a form, and runs it on the spot.
pub fn evaluate<'v>(cx: &mut Context<'v>, form: Value<'v>, globals: Dict) -> Result<Value<'v>> {
    let namespace = Namespace::of_module(cx, globals);
    let function = at_run_time(cx, form, namespace)?;
    control::call_demanded(cx, *function, &[])
}
