//! Functions and their formals.

use heddle::bytecode::{Constant, Instruction, Parameters};
use heddle::*;

use super::super::TAIL_CALLS;
use super::super::scope::{Access, ScopeKind, Start};
use super::super::tree::{Callee, Kind, Lambda, Let, Node, Operation};
use super::build::Held;
use super::form::Form;
use super::{Body, Expander, MAX_NESTING};
use crate::lang::koskari::data::{Identifier, is_nil, pragma};

/// In the order of a function's locals.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Positional,
    KeywordOnly,
    Rest,
    NamedRest,
}

struct Formal<'v> {
    name: Identifier,
    role: Role,
    default: Option<Form<'v>>,
    annotation: Option<Form<'v>>,
    is_ref: bool,
}

impl Formal<'_> {
    fn new(name: Identifier, role: Role) -> Self {
        Self { name, role, default: None, annotation: None, is_ref: false }
    }
}

impl<'v> Expander<'_, 'v> {
    /// `NAME`, `&NAME`, or either in a list: with `:: TYPE` and `[value:] DEFAULT`, or after `TYPE as:`.
    fn formal(&mut self, form: Form<'v>, role: Role) -> Result<Formal<'v>> {
        let (head, parts) = self.shape(form);
        if let ("ref", &[name]) = (head, &parts[..]) {
            return Ok(Formal { is_ref: true, ..Formal::new(self.identifier(name)?, role) });
        }
        let Some(parts) = self.items(form.value) else { return Ok(Formal::new(self.identifier(form)?, role)) };
        if let [class, key, name] = parts[..]
            && self.key(key) == Some("as")
        {
            return Ok(Formal { annotation: Some(class), ..self.nested(|this| this.formal(name, role))? });
        }
        let (&name, rest) = parts.split_first().ok_or_else(|| self.mismatch())?;
        let (annotation, default) = match self.annotation(rest) {
            (annotation, []) => (annotation, None),
            (annotation, &[default]) => (annotation, Some(default)),
            (annotation, &[key, default]) if self.key(key) == Some("value") => (annotation, Some(default)),
            _ => return Err(self.mismatch()),
        };
        Ok(Formal { default, annotation, ..self.nested(|this| this.formal(name, role))? })
    }

    /// After a rest, or one without a default that follows one with, they can be given only by name.
    fn formals(&mut self, list: Form<'v>) -> Result<Vec<Formal<'v>>> {
        let (mut forms, mut formals, mut role) = (self.list(list)?.into_iter(), Vec::<Formal>::new(), Role::Positional);
        while let Some(form) = forms.next() {
            let keyed = self.key(form).map(|key| forms.next().map(|value| (key, value)).ok_or_else(|| self.mismatch()));
            let mut formal = match keyed.transpose()? {
                Some(("*", name)) => {
                    role = Role::KeywordOnly;
                    if is_nil(self.cx, name.value) || name.value.is_none() {
                        continue;
                    }
                    Formal::new(self.identifier(name)?, Role::Rest)
                }
                Some(("", class)) => {
                    formals.last_mut().ok_or_else(|| self.mismatch())?.annotation = Some(class);
                    continue;
                }
                Some(("**", name)) => Formal::new(self.identifier(name)?, Role::NamedRest),
                Some((key, default)) => Formal { default: Some(default), ..Formal::new(Identifier::new(key), role) },
                None => self.formal(form, role)?,
            };
            if formal.role == Role::Positional
                && formal.default.is_none()
                && formals.last().is_some_and(|last| last.default.is_some())
            {
                (role, formal.role) = (Role::KeywordOnly, Role::KeywordOnly);
            }
            let is_second_rest = formal.role >= Role::Rest && formals.iter().any(|other| other.role == formal.role);
            if is_second_rest {
                return Err(self.mismatch());
            }
            formals.push(formal);
        }
        formals.sort_by_key(|formal| formal.role);
        Ok(formals)
    }

    /// Expands a body in a new function's scope. With `is_void`, its value is dropped.
    fn code(&mut self, name: &str, formals: &[Formal], forms: &[Form<'v>], is_void: bool) -> Result<Lambda> {
        let (scope, returns) = (self.scopes.open(ScopeKind::Function), self.target());
        let outer = std::mem::replace(&mut self.body, Body::new(returns, true));
        let (mut variables, mut steps) = (Vec::new(), Vec::new());
        for formal in formals {
            // Of formals with one name, the first is meant.
            let variable = match self.scopes.own(scope, &formal.name) {
                Some(_) => self.scopes.add(scope, formal.name.clone()),
                None => self.scopes.declare(scope, &formal.name),
            };
            self.scopes[variable].start = if formal.is_ref { Start::Ref } else { Start::Value };
            self.scopes[variable].holds_ref = formal.is_ref;
            if formal.is_ref {
                let mention = self.scopes.mention_variable(variable, Access::Read, self.span);
                let operands = [self.node(Kind::RefTo(mention)), self.text(name), self.text(formal.name.name())];
                steps.push(self.apply("require_ref", operands)?);
            }
            variables.push(variable);
        }
        steps.push(self.nonempty(forms)?);
        let mut body = self.node(Kind::Block(returns, self.sequence(steps).into()));
        if is_void {
            body = self.sequence([body, self.none()]);
        }
        self.scopes[scope].has_calls = body.effects.calls;
        self.scopes.close();
        let count = |role| formals.iter().filter(|formal| formal.role == role).count() as u32;
        let parameters = Parameters {
            keyword_only: count(Role::KeywordOnly),
            rest: count(Role::Rest) > 0,
            named_rest: count(Role::NamedRest) > 0,
            ..Parameters::positional(count(Role::Positional))
        };
        let Body { yields, relays, .. } = std::mem::replace(&mut self.body, outer);
        let (name, doc) = (name.to_owned(), self.docstring(forms).map(Constant::str));
        let body = if relays { self.relaying(body)? } else { body };
        Ok(Lambda { name, doc, scope, parameters, variables, defaults: Vec::new(), yields, relays, body })
    }

    /// The string that a body starts with, which may be inside `begin` forms.
    pub(super) fn docstring(&self, body: &[Form<'v>]) -> Option<Str<'v>> {
        let first_inside =
            |&form: &Form<'v>| Some(self.shape(form)).filter(|(head, _)| *head == "begin")?.1.first().copied();
        std::iter::successors(body.first().copied(), first_inside)
            .take(MAX_NESTING)
            .find_map(|form| Str::exact(form.value))
    }

    /// A function of no arguments.
    pub(super) fn delayed(&mut self, name: &str, body: &[Form<'v>]) -> Result<Node> {
        self.code(name, &[], body, false).map(|code| self.node(Kind::Lambda(code.into())))
    }

    /// Whatever an initializer's last form gives, the core wants none.
    pub(super) fn function(
        &mut self,
        name: &str,
        result: Option<Form<'v>>,
        formals: Form<'v>,
        body: &[Form<'v>],
        is_method: bool,
    ) -> Result<Node> {
        let formals = self.formals(formals)?;
        let annotations = formals.iter().filter_map(|formal| Some((formal.name.name(), formal.annotation?)));
        let annotations = self.dict_of(annotations.chain(result.map(|result| ("return", result))))?;
        let with_default = |role| {
            formals
                .iter()
                .filter(move |formal| formal.role == role)
                .filter_map(|formal| Some((formal.name.name(), formal.default?)))
        };
        let defaults =
            with_default(Role::Positional).map(|(_, default)| self.expand(default)).collect::<Result<_>>()?;
        let keyword_defaults = self.dict_of(with_default(Role::KeywordOnly))?;
        let code = Lambda { defaults, ..self.code(name, &formals, body, is_method && name == "__init__")? };
        let function = self.node(Kind::Lambda(code.into()));
        if annotations.is_none() && keyword_defaults.is_none() {
            return Ok(function);
        }
        let mut held = Held::new();
        let annotations = annotations.map(|annotations| self.hold(&mut held, annotations));
        let function = self.hold(&mut held, function);
        let extras = [("__kwdefaults__", keyword_defaults), ("__annotations__", annotations)].into_iter();
        let stores = extras
            .filter_map(|(name, dict)| Some(self.operate(Operation::SetAttr(name.into()), [function.clone(), dict?])));
        Ok(self.holding(held, self.sequence(stores.chain([function.clone()]).collect::<Vec<_>>())))
    }

    fn dict_of<'n>(&mut self, entries: impl Iterator<Item = (&'n str, Form<'v>)>) -> Result<Option<Node>> {
        let mut parts = Vec::new();
        for (key, value) in entries {
            parts.extend([self.text(key), self.expand(value)?]);
        }
        Ok((!parts.is_empty()).then(|| self.instruction(Instruction::BuildDict(parts.len() as u32 / 2), parts)))
    }

    /// `[:: TYPE] FORMALS BODY…`
    fn signature_and_body(&mut self, name: &str, forms: &[Form<'v>]) -> Result<Node> {
        let (result, [formals, body @ ..]) = self.annotation(forms) else { return Err(self.mismatch()) };
        let is_method = self.scopes[self.scopes.current].kind == ScopeKind::Class;
        self.function(name, result, *formals, body, is_method)
    }

    pub(super) fn named_function(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let (&name, rest) = forms.split_first().ok_or_else(|| self.mismatch())?;
        self.required_word(name).and_then(|name| self.signature_and_body(name, rest))
    }

    pub(super) fn lambda(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let Some(name) = forms.first().and_then(|name| Identifier::of(self.cx, name.value)) else {
            return self.signature_and_body("<lambda>", forms);
        };
        self.self_naming(&name, |this| this.signature_and_body(name.name(), &forms[1..]))
    }

    /// A value that is made in a scope where a name will stand for it.
    pub(super) fn self_naming(
        &mut self,
        name: &Identifier,
        make: impl FnOnce(&mut Self) -> Result<Node>,
    ) -> Result<Node> {
        let scope = self.scopes.open(ScopeKind::Block);
        let (target, mut held) = (self.declare(name)?, Held::new());
        let value = make(self).map(|value| self.hold(&mut held, value))?;
        let body = self.holding(held, self.sequence([self.store(target, value.clone()), value]));
        Ok(self.close_scope(Let { scope, variables: Vec::new(), values: Vec::new(), body }))
    }

    /// If its name is only ever called in tail position, it is a loop and needs no function.
    pub(super) fn named_let(
        &mut self,
        name: Identifier,
        names: &[Form<'v>],
        values: Vec<Node>,
        body: &[Form<'v>],
    ) -> Result<Node> {
        let formals = names.iter().map(|&name| Ok(Formal::new(self.identifier(name)?, Role::Positional)));
        let (formals, mut inlined) = (formals.collect::<Result<Vec<_>>>()?, None);
        let function = self.self_naming(&name, |this| {
            let (before, calls) = (this.scopes.tally(&name), this.calls);
            let mut code = this.code(name.name(), &formals, body, false)?;
            let after = this.scopes.tally(&name);
            let is_repeat = |node: &Node| {
                matches!(&node.kind, Kind::Call(call)
                    if matches!(call.callee, Callee::Value(Node { kind: Kind::Load(callee), .. }) if this.scopes[callee].name == name)
                        && (call.arguments.len(), call.names.len(), call.spreads) == (formals.len(), 0, false))
            };
            let mut repeats = 0;
            code.body.visit_tails(&mut |node| repeats += usize::from(is_repeat(node)));
            if code.yields || !pragma::is_on(this.cx, this.globals(), TAIL_CALLS) || after.declarations != before.declarations || after.mentions != before.mentions + repeats {
                return Ok(this.node(Kind::Lambda(code.into())));
            }
            code.body.visit_tails(&mut |node| {
                if is_repeat(node) && let Kind::Call(call) = &mut node.kind {
                    node.kind = Kind::Again(code.scope, std::mem::take(&mut call.arguments));
                }
            });
            this.calls -= repeats;
            this.scopes[code.scope].kind = ScopeKind::InlinedFunction;
            this.scopes[code.scope].has_calls = this.calls > calls;
            code.body.effects.calls = this.calls > calls;
            inlined = Some(code);
            Ok(this.none())
        })?;
        Ok(match inlined {
            Some(Lambda { scope, variables, body, .. }) => {
                self.node(Kind::Let(Let { scope, variables, values, body }.into()))
            }
            None => self.plain_call(function, values),
        })
    }

    pub(super) fn return_form(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        self.packed(forms).map(|value| self.node(Kind::Leave(self.body.returns, value.into())))
    }
}
