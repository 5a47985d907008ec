//! Transformers: the values that `syntax-rules` and its kin give.
//!
//! The patterns are read when the defining form is compiled. That form becomes a call that joins
//! them to their operands: the templates, the functions, and the values that patterns name.

use std::sync::Arc;

use heddle::*;

use super::hygiene::mark_result;
use super::matcher::{Capture, Matcher, find};
use super::pattern::{Operand, Parser, Pattern, Slot};
use super::template::Filler;
use super::{call_of, directives, headed, opened_items};
use crate::lang::koskari::control::call_demanded;
use crate::lang::koskari::data::errors::{NOT_YET_IMPLEMENTED, SPECIAL_ERROR, SYNTAX_MATCH_ERROR, syntax_error};
use crate::lang::koskari::data::{Identifier, PAIR, Pair, Symbol, bracket_nil, list_with_tail, repr, symbol};
use crate::lang::python::objects::AttributeDict;
use crate::lang::python::text;

/// How patterns are written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialect {
    /// With ellipses, after a list of literals.
    Rules,
    Explicit,
}

/// What follows the pattern of a rule.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Output {
    Template,
    Function,
}

struct Rule {
    pattern: Pattern,
    /// The pattern as it was written.
    usage: String,
    variables: Vec<Identifier>,
    /// The variables that the function takes.
    parameters: Vec<Slot>,
    /// The function, or the [sealed] template.
    body: Operand,
}

struct Rules {
    name: String,
    rules: Vec<Rule>,
    output: Output,
    /// Whether it expands a name that stands alone.
    is_bare: bool,
}

struct SharedRules(Arc<Rules>);

impl Opaque for SharedRules {}

static TRANSFORMER: ClassDef = ClassDef::new("Syntax")
    .module("koskari.syntax")
    .fields(Transformer::FIELDS)
    .members(&[TransformerMembers::ALL, AttributeDict::ALL])
    .with_attributes()
    .sealed();

#[record(TRANSFORMER)]
struct Transformer<'v> {
    rules: Data<'v, SharedRules>,
    operands: Tuple<'v>,
}

#[natives]
impl TransformerMembers {
    /// The name that it was defined under.
    #[getter]
    fn name(cx: &Context, this: Transformer) -> String {
        this.rules(cx).get(cx).0.name.clone()
    }

    #[getter]
    fn __name__(cx: &Context, this: Transformer) -> String {
        Self::name(cx, this)
    }
}

fn malformed(cx: &mut Context, form: Pair, expected: &str) -> Thrown {
    let head = Identifier::of(cx, form.car(cx));
    let message = format!("{} requires {expected}", head.as_ref().map_or("the form", Identifier::name));
    syntax_error(cx, &SYNTAX_MATCH_ERROR, message, *form, None)
}

/// Keeps the compiler from looking into a template.
fn sealed<'v>(cx: &Context<'v>, template: Value) -> Value<'v> {
    *Tuple::new(cx, &[template])
}

/// Rewrites `(HEAD name [literals] rule…)`, where only [`Dialect::Rules`] has literals.
pub(super) fn define<'v>(cx: &mut Context<'v>, form: Pair<'v>, dialect: Dialect, output: Output) -> Result<Value<'v>> {
    let parts = opened_items(cx, form.cdr(cx));
    let (name, literals, written) = match (&parts[..], dialect) {
        (&[name, literals, ref rules @ ..], Dialect::Rules) if cx.is_a(literals, &PAIR) => {
            (name, opened_items(cx, literals), rules)
        }
        (&[name, ref rules @ ..], Dialect::Explicit) => (name, Vec::new(), rules),
        _ => return Err(malformed(cx, form, "a name, a list of literals and rules")),
    };
    let Some(identifier) = Identifier::of(cx, name).filter(|_| !written.is_empty()) else {
        return Err(malformed(cx, form, "a name and at least one rule"));
    };
    let literals: Vec<_> = literals.into_iter().filter_map(|literal| Identifier::of(cx, literal)).collect();
    let (mut operands, mut rules) = (Vec::new(), Vec::new());
    for &rule in written {
        let parts = opened_items(cx, rule);
        let [pattern, ref body @ ..] = parts[..] else { return Err(malformed(cx, form, "each rule to be a list")) };
        let usage = repr(cx, pattern)?.to_string();
        let mut parser = Parser::new(&mut operands, pattern);
        let pattern = match dialect {
            Dialect::Rules => parser.rule(cx, identifier.name(), &literals)?,
            Dialect::Explicit => parser.explicit_rule(cx)?,
        };
        let (parameters, symbols): (Vec<_>, Vec<_>) = parser.parameters.iter().copied().unzip();
        let body = match (output, body) {
            (_, []) => return Err(syntax_error(cx, &SPECIAL_ERROR, "a rule needs a pattern and a body", rule, None)),
            (Output::Template, &[template]) => sealed(cx, template),
            (Output::Template, forms) => {
                let template = headed(cx, "begin", forms);
                sealed(cx, template)
            }
            (Output::Function, forms) => {
                let formals = list_with_tail(cx, &symbols, bracket_nil(cx), true);
                headed(cx, "function", &[&[name, formals], forms].concat())
            }
        };
        let body = parser.operand(body);
        rules.push(Rule { pattern, usage, variables: parser.variables, parameters, body });
    }
    let rules = Rules { name: identifier.name().into(), rules, output, is_bare: false };
    operands.insert(0, *Data::new(cx, SharedRules(Arc::new(rules))));
    Ok(call_of(cx, Builders::ALL, if output == Output::Template { "build-syntax" } else { "build-macro" }, &operands))
}

/// Rewrites `(bare-syntax name slot template)`.
pub(super) fn define_bare<'v>(cx: &mut Context<'v>, form: Pair<'v>) -> Result<Value<'v>> {
    match opened_items(cx, form.cdr(cx))[..] {
        [name, slot, template] if [name, slot].iter().all(|&name| Symbol::of(cx, name).is_some()) => {
            Builders::build_bare_syntax(cx, name, slot, template).map(|transformer| *transformer)
        }
        _ => Err(malformed(cx, form, "a name, a called-by symbol and a template")),
    }
}

#[natives]
impl Builders {
    /// What syntax-rules and syntax-match compile to. Only they can make its first argument.
    #[name("build-syntax")]
    fn build_syntax<'v>(cx: &Context<'v>, rules: Value<'v>, operands: &[Value<'v>]) -> Result<Transformer<'v>> {
        let is_complete =
            |rules: &Data<SharedRules>| rules.get(cx).0.rules.iter().all(|rule| rule.body < operands.len());
        let rules = Data::of(rules).filter(is_complete);
        let rules =
            rules.ok_or_else(|| cx.type_error("a transformer is made by syntax-rules, macro-rules or their kin"))?;
        Ok(Transformer::create(cx, &[*rules, *Tuple::new(cx, operands)]))
    }

    /// What macro-rules and macro-match compile to. Only they can make its first argument.
    #[name("build-macro")]
    fn build_macro<'v>(cx: &Context<'v>, rules: Value<'v>, operands: &[Value<'v>]) -> Result<Transformer<'v>> {
        Self::build_syntax(cx, rules, operands)
    }

    /// Returns a transformer for a name that stands alone. In the template, the slot stands for that name.
    #[name("build-bare-syntax")]
    fn build_bare_syntax<'v>(
        cx: &mut Context<'v>,
        name: Value<'v>,
        slot: Value<'v>,
        template: Value<'v>,
    ) -> Result<Transformer<'v>> {
        let [name, slot] = [name, slot].map(|name| match Symbol::of(cx, name) {
            Some(_) => Ok(name),
            None => text::to_str(cx, name).map(|name| symbol(cx, name)),
        });
        let (name, slot, mut operands) = (Symbol::from_slot(name?).name(cx).to_string(), slot?, Vec::new());
        let mut parser = Parser::new(&mut operands, slot);
        let pattern = parser.capture(cx, slot, Pattern::Any)?;
        let rules =
            vec![Rule { pattern, usage: name.clone(), variables: parser.variables, parameters: Vec::new(), body: 0 }];
        let rules =
            Data::new(cx, SharedRules(Arc::new(Rules { name, rules, output: Output::Template, is_bare: true })));
        Self::build_syntax(cx, *rules, &[sealed(cx, template)])
    }

    /// Refuses: a special form would emit the bytecode of Koskari's own evaluator.
    #[name("build-special")]
    fn build_special(cx: &Context, _args: Args) -> Result<()> {
        Err(cx.error(&NOT_YET_IMPLEMENTED, "Heddle has no user-defined special forms; write a macro"))
    }
}

pub fn is_transformer(cx: &Context, value: Value) -> bool {
    Transformer::of(cx, value).is_some()
}

/// Whether a value is a transformer for a name that stands alone.
pub fn is_bare(cx: &Context, value: Value) -> bool {
    Transformer::of(cx, value).is_some_and(|transformer| transformer.rules(cx).get(cx).0.is_bare)
}

/// The patterns of a transformer's rules, as they were written.
pub fn usages(cx: &Context, value: Value) -> Option<Vec<String>> {
    Some(Transformer::of(cx, value)?.rules(cx).get(cx).0.rules.iter().map(|rule| rule.usage.clone()).collect())
}

/// The error for a form that no rule matches.
pub fn no_match(cx: &mut Context, form: Value) -> Thrown {
    syntax_error(cx, &SYNTAX_MATCH_ERROR, "no matching syntax rule", form, None)
}

/// Expands a form, in the module with these globals, by the first rule that matches it. The form
/// is a symbol for a [bare](is_bare) transformer, and a list for any other.
pub fn expand<'v>(
    cx: &mut Context<'v>,
    transformer: Value<'v>,
    form: Value<'v>,
    globals: Dict<'v>,
) -> Result<Option<Value<'v>>> {
    let Some(transformer) = Transformer::of(cx, transformer) else { return Ok(None) };
    let (rules, operands) = (transformer.rules(cx).get(cx).0.clone(), transformer.operands(cx).items());
    if rules.is_bare != Symbol::of(cx, form).is_some() {
        return Ok(None);
    }
    for rule in &rules.rules {
        let mut matcher = Matcher { operands, captures: Vec::new() };
        if !matcher.matches(cx, &rule.pattern, form)? {
            continue;
        }
        let body = operands[rule.body];
        if rules.output == Output::Template {
            let template = Tuple::of(body).and_then(|sealed| sealed.items().first().copied()).unwrap_or(body);
            return Filler::new(cx, &rule.variables, matcher.captures, form).fill(cx, template, false).map(Some);
        }
        let mut arguments = Vec::new();
        for &slot in &rule.parameters {
            arguments.push(find(&matcher.captures, slot).unwrap_or(&Capture::Absent).to_value(
                cx,
                &rule.variables,
                slot,
            )?);
        }
        let result = directives::while_compiling(cx, globals, |cx| call_demanded(cx, body, &arguments))?;
        return mark_result(cx, result, globals).map(Some);
    }
    Ok(None)
}
