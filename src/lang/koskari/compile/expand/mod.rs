//! From a form to a tree.
//!
//! A name at the head of a list means a form before it means a variable. A *macro* gives another form,
//! and a *special form* gives a node. `table` lists the built-in ones of both kinds.

mod build;
mod calls;
mod classes;
mod declarations;
mod extents;
mod flow;
mod form;
mod functions;
mod imports;
mod names;
mod operators;
mod patterns;
mod places;
mod quote;
mod sequences;
mod shorthand;
mod suspend;
mod syntax;
mod table;

use std::sync::Arc;

use heddle::bytecode::{Constant, Parameters, Source, Span};
use heddle::*;

use self::form::Form;
use self::syntax::Expansion;
pub(crate) use self::syntax::{Helpers, cede_spellings, expand_at_most};
use self::table::Entry;
pub use self::table::{form_names, form_usage};
use super::scope::{Access, MentionId, ScopeKind, Scopes, Start, VariableId};
use super::tree::{Kind, Lambda, Let, Node, Target};
use crate::lang::koskari::data::pragma::{self, Pragma};
use crate::lang::koskari::data::{Datum, Identifier, Mark, Pair, Place, errors};
use crate::lang::koskari::namespace::Namespace;
use crate::lang::koskari::{builtins, library, read};

/// How deep forms may nest, once their macros have been expanded.
const MAX_NESTING: usize = 4096;
/// How often one form may be replaced by another.
const MAX_REWRITES: usize = 10_000;
/// How many forms a top-level form may expand to.
const MAX_FORMS: usize = 1 << 22;

const BRACKET_CALL: &str = "bracket-pair [ ] used in call position; use ( ) for calls and syntax forms";

/// What the forms in one function body can jump to.
struct Body {
    returns: Target,
    /// The targets of `break` and of `continue`, innermost last.
    loops: Vec<(Target, Option<Target>)>,
    escapes: Vec<extents::Escape>,
    is_function: bool,
    yields: bool,
    /// How many of its own `reset` forms are open.
    prompts: usize,
    /// Whether it yields inside one.
    relays: bool,
}

pub(super) struct Expander<'a, 'v> {
    pub cx: &'a mut Context<'v>,
    pub scopes: Scopes,
    pub namespace: Namespace<'v>,
    pub source: Arc<Source>,
    /// Values that the code gets as arguments, if it may be short-lived and so must not put them in the builtins.
    pub inputs: Option<Vec<(VariableId, Value<'v>)>>,
    pub affects_syntax: bool,
    /// The mentions that give the module an empty variable, if they turn out to mean one that it lacks.
    pub claims: Vec<MentionId>,
    /// That of the top-level form. What a macro brings in from elsewhere takes the span of its use.
    bounds: Span,
    span: Span,
    /// The form that is being expanded, and the built-in one at its head.
    current: (Value<'v>, Option<Entry>),
    body: Body,
    local_syntax: Vec<(&'v str, Value<'v>)>,
    /// What goes on the heads that a built-in macro supplies, where a program will see them.
    shown_mark: Option<Mark>,
    nesting: usize,
    forms: usize,
    /// How many nodes that run other code have been made.
    calls: usize,
    /// How many temporaries and targets have been made.
    labels: u32,
}

impl Body {
    fn new(returns: Target, is_function: bool) -> Self {
        Self { returns, loops: Vec::new(), escapes: Vec::new(), is_function, yields: false, prompts: 0, relays: false }
    }
}

impl<'a, 'v> Expander<'a, 'v> {
    pub fn new(cx: &'a mut Context<'v>, namespace: Namespace<'v>, place: Place, takes_inputs: bool) -> Self {
        Self {
            cx,
            scopes: Scopes::new(),
            namespace,
            source: place.source,
            inputs: takes_inputs.then(Vec::new),
            affects_syntax: false,
            bounds: place.span,
            span: place.span,
            current: (Value::NONE, None),
            body: Body::new(Target(0), false),
            local_syntax: Vec::new(),
            shown_mark: None,
            claims: Vec::new(),
            nesting: 0,
            forms: 0,
            calls: 0,
            labels: 0,
        }
    }

    /// The function that evaluates a form in the namespace.
    pub fn top_level(mut self, value: Value<'v>) -> Result<(Lambda, Self)> {
        let form = Form { value, span: self.span };
        let body = match self.namespace.variables(self.cx) {
            Some(variables) => self.among(variables, form)?,
            None => self.expand(form)?,
        };
        self.scopes[Scopes::MODULE].has_calls = body.effects.calls;
        let variables: Vec<_> = self.inputs.iter().flatten().map(|&(variable, _)| variable).collect();
        let unit = Lambda {
            name: super::TOP_LEVEL.into(),
            doc: None,
            scope: Scopes::MODULE,
            parameters: Parameters::positional(variables.len() as u32),
            variables,
            defaults: Vec::new(),
            yields: false,
            relays: false,
            body: self.node(Kind::Block(self.body.returns, body.into())),
        };
        Ok((unit, self))
    }

    /// Expands a form in a scope whose names stand for some refs.
    fn among(&mut self, refs: Dict<'v>, form: Form<'v>) -> Result<Node> {
        let (scope, mut variables, mut values) = (self.scopes.open(ScopeKind::Block), Vec::new(), Vec::new());
        let mut position = 0;
        while let Some((name, reference)) = refs.next_entry(self.cx, &mut position) {
            let variable = self.scopes.declare(scope, &Identifier::new(&Str::from_slot(name).to_string()));
            (self.scopes[variable].holds_ref, self.scopes[variable].start) = (true, Start::Ref);
            variables.push(variable);
            values.push(self.object(reference));
        }
        let body = self.expand(form)?;
        Ok(self.close_scope(Let { scope, variables, values, body }))
    }

    fn globals(&self) -> Dict<'v> {
        self.namespace.globals(self.cx)
    }

    fn expand(&mut self, form: Form<'v>) -> Result<Node> {
        let outer = (self.span, self.current);
        (self.span, self.nesting) = (form.span, self.nesting + 1);
        let mut first_macro = None;
        let node = self.expand_fully(form.value, &mut first_macro);
        let node = node.map_err(|thrown| self.explain(thrown, first_macro, form.span));
        ((self.span, self.current), self.nesting) = (outer, self.nesting - 1);
        node
    }

    fn expand_fully(&mut self, mut value: Value<'v>, first_macro: &mut Option<Value<'v>>) -> Result<Node> {
        self.cx.check_depth()?;
        for _ in 0..MAX_REWRITES {
            value = Datum::open(self.cx, value);
            self.span = self.span_of(value, self.span);
            self.current = (value, None);
            self.count_form()?;
            if Pair::of(self.cx, value).is_some_and(|list| list.is_bracketed(self.cx)) {
                self.forbidden_by("compiler/call-brackets", BRACKET_CALL)?;
            }
            match self.expand_head(value)? {
                Expansion::Builtin(next) => value = next,
                Expansion::Defined(next) => _ = first_macro.get_or_insert(std::mem::replace(&mut value, next)),
                Expansion::Special(special, arguments) => return special(self, &arguments),
                Expansion::None if let Some(next) = self.with_expanded_head(value)? => value = next,
                Expansion::None => return self.plain(value),
            }
        }
        Err(self.endless())
    }

    fn endless(&mut self) -> Thrown {
        self.refuse(&errors::COMPILER_ERROR, "macro expansion does not end")
    }

    /// Goes one level into a part of a form, within the limits.
    fn nested<T>(&mut self, action: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.cx.check_depth()?;
        self.nesting += 1;
        let outcome = self.count_form().and_then(|()| action(self));
        self.nesting -= 1;
        outcome
    }

    fn count_form(&mut self) -> Result<()> {
        self.forms += 1;
        self.cx.poll()?;
        if self.forms.is_power_of_two() {
            self.cx.reserve(self.forms, 4 * size_of::<Node>())?;
        }
        let complaint = match (self.nesting > MAX_NESTING, self.forms > MAX_FORMS) {
            (true, _) => "forms are nested too deeply, or a macro expansion does not end",
            (_, true) => "the form is too large, or a macro expansion does not end",
            _ => return Ok(()),
        };
        Err(self.refuse(&errors::COMPILER_ERROR, complaint))
    }

    /// Refuses the current form if the module has set a pragma to `error`.
    fn forbidden_by(&mut self, setting: &str, complaint: &str) -> Result<()> {
        if pragma::choice(self.cx, self.globals(), setting) == "error" {
            return Err(self.refuse(&errors::COMPILER_ERROR, complaint));
        }
        Ok(())
    }

    /// A call, a name or a constant.
    fn plain(&mut self, value: Value<'v>) -> Result<Node> {
        if Pair::of(self.cx, value).is_some() {
            return self.application(value);
        } else if let Some(key) = self.key(self.form(value)) {
            let complaint = format!("keyword {key}: used as a literal value; quote it ('{key}:) if that is intended");
            self.forbidden_by("compiler/keyword-literals", &complaint)?;
        }
        let Some(name) = Identifier::of(self.cx, value) else { return Ok(self.object(value)) };
        let globals = self.globals();
        match name.name() {
            ":" => self.forbidden_by("compiler/stray-colon", "stray ':' symbol compiled as a name")?,
            "#" => self.forbidden_by("compiler/stray-hash", "stray '#' symbol compiled as a name")?,
            pragma::GLOBAL => globals.set_str(self.cx, pragma::GLOBAL, Pragma::of_module(self.cx, globals)),
            read::READER_GLOBAL => {
                self.affects_syntax = true;
                read::provide_reader(self.cx, globals);
            }
            other => self.reveal_form(other),
        }
        library::provide(self.cx, builtins(self.cx), name.name())?;
        let mention = self.scopes.mention(name, Access::Read, self.span);
        self.claims.extend((self.scopes.current != Scopes::MODULE).then_some(mention));
        Ok(self.node(Kind::Load(mention)))
    }

    fn expand_all(&mut self, forms: &[Form<'v>]) -> Result<Vec<Node>> {
        forms.iter().map(|&form| self.expand(form)).collect()
    }

    fn expand_or(&mut self, form: Option<&Form<'v>>, otherwise: Constant) -> Result<Node> {
        match form {
            Some(&form) => self.expand(form),
            None => Ok(self.constant(otherwise)),
        }
    }

    fn begin(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        self.expand_all(forms).map(|nodes| self.sequence(nodes))
    }

    /// Forms of which there must be at least one.
    fn nonempty(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        if forms.is_empty() { Err(self.mismatch()) } else { self.begin(forms) }
    }

    /// Ends the current scope, which is the block's.
    fn close_scope(&mut self, block: Let) -> Node {
        self.scopes[block.scope].has_calls = block.body.effects.calls;
        self.scopes.close();
        self.node(Kind::Let(block.into()))
    }
}
