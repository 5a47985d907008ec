//! `try`, `with`, winds, parameters and continuations.
//!
//! Clean-up that a continuation could pass asks its guard whether it is due: see `control::guard`.

use heddle::bytecode::{Constant, Instruction};
use heddle::*;

use super::super::scope::{MentionId, ScopeKind, Start, Tally};
use super::super::tree::{Kind, Let, Node, Protect, Target, Temp, Try};
use super::Expander;
use super::build::Held;
use super::form::Form;
use super::table::Special;
use crate::lang::koskari::data::Identifier;
use crate::lang::python::compile::Helper;

/// A `let/cc` of the current function. While its name has been put to no other use, calling it is a plain jump.
pub(super) struct Escape {
    name: Identifier,
    tally: Tally,
    target: Target,
    /// How many `reset` forms are open around it. A jump cannot leave another, as that may have been resumed.
    prompts: usize,
}

impl<'a, 'v> Expander<'a, 'v> {
    pub(super) fn raise_form(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        match forms {
            [] => Ok(self.instruction(Instruction::Reraise, [self.apply_python(Helper::CurrentException, [])])),
            _ => self.primitive(Instruction::Raise, forms),
        }
    }

    /// `[VALUE]`, `[NAME VALUE]` or `[VALUE as: NAME]`.
    fn using(&mut self, form: Form<'v>) -> Result<(Node, Option<MentionId>)> {
        let (value, name) = match self.list(form)?[..] {
            [value] => (value, None),
            _ => self.binding(form).map(|(name, value)| (value, Some(name)))?,
        };
        let name = name.map(|name| self.identifier(name).and_then(|name| self.declare(&name))).transpose()?;
        Ok((self.expand(value)?, name))
    }

    fn handler(&mut self, clause: Form<'v>, raised: Temp) -> Result<(Option<Node>, Node)> {
        if let Some(body) = self.clause(clause, "except") {
            return Ok((None, self.begin(&body)?));
        }
        let items = self.list(clause)?;
        let (&using, body) = items.split_first().ok_or_else(|| self.mismatch())?;
        let (classes, name) = self.using(using)?;
        let store = name.map(|name| self.store(name, self.load_temp(raised)));
        let steps: Vec<_> = store.into_iter().chain([self.begin(body)?]).collect();
        Ok((Some(classes), self.sequence(steps)))
    }

    pub(super) fn try_form(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let (&body, mut clauses) = forms.split_first().ok_or_else(|| self.mismatch())?;
        let [cleanup, otherwise] = ["finally", "else"].map(|key| {
            let (&last, earlier) = clauses.split_last()?;
            self.clause(last, key).inspect(|_| clauses = earlier)
        });
        let (mut body, raised) = (self.expand(body)?, self.temp());
        let handlers = clauses.iter().map(|&clause| self.handler(clause, raised)).collect::<Result<Vec<_>>>()?;
        if let Some(early) =
            handlers.iter().position(|(classes, _)| classes.is_none()).filter(|at| at + 1 < handlers.len())
        {
            return Err(self.refuse_part(clauses[early], "a bare except: must be the last handler"));
        }
        let otherwise = otherwise.map(|forms| self.begin(&forms)).transpose()?;
        body = match handlers.is_empty() {
            true => self.sequence([body].into_iter().chain(otherwise).collect::<Vec<_>>()),
            false => self.node(Kind::Try(Try { body, raised, handlers, otherwise }.into())),
        };
        let Some(cleanup) = cleanup.map(|forms| self.begin(&forms)).transpose()? else { return Ok(body) };
        if !body.effects.calls {
            return Ok(self.node(Kind::Protect(Protect { body, raised: None, cleanup, may_swallow: false }.into())));
        }
        let mut held = Held::new();
        let guard = self.apply("guard_finally", []).map(|guard| self.hold(&mut held, guard))?;
        self.guarded_body(held, guard, body, Some(cleanup))
    }

    /// A body with a guard on the dynamic chain. With no `cleanup`, the guard has its own.
    fn guarded_body(&mut self, mut held: Held, guard: Node, body: Node, cleanup: Option<Node>) -> Result<Node> {
        let (raised, may_swallow) = (self.temp(), cleanup.is_none());
        held.push((raised, self.none()));
        let leave = self.run("guard_leave", [guard.clone(), self.load_temp(raised)])?;
        let cleanup = self.until(false, [leave].into_iter().chain(cleanup).collect::<Vec<_>>());
        let body = self.node(Kind::Marked([guard, body].into()));
        Ok(self.holding(
            held,
            self.node(Kind::Protect(Protect { body, raised: Some(raised), cleanup, may_swallow }.into())),
        ))
    }

    pub(super) fn with(&mut self, forms: &[Form<'v>], reenters: bool) -> Result<Node> {
        let ((&using, body), mut held) = (forms.split_first().ok_or_else(|| self.mismatch())?, Held::new());
        let (manager, name) = self.using(using)?;
        let guard =
            self.apply("guard_with", [manager, self.truth(reenters)]).map(|guard| self.hold(&mut held, guard))?;
        let entered = self.run("guard_enter", [guard.clone()]).map(|value| self.hold(&mut held, value))?;
        let steps: Vec<_> =
            name.map(|name| self.store(name, entered)).into_iter().chain([self.nonempty(body)?]).collect();
        self.guarded_body(held, guard, self.sequence(steps), None)
    }

    pub(super) fn wind(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let labelled = ["before", "body", "after"].map(|key| forms.iter().find_map(|&form| self.clause(form, key)));
        let [before, body, after] = match *forms {
            [_, _, ..] if labelled[1].is_some() && labelled.iter().flatten().count() == forms.len() => {
                labelled.map(Option::unwrap_or_default)
            }
            [before, body, after] => [vec![before], vec![body], vec![after]],
            [body, after] => [Vec::new(), vec![body], vec![after]],
            _ => return Err(self.mismatch()),
        };
        let mut thunk =
            |name, forms: Vec<_>| if forms.is_empty() { Ok(self.none()) } else { self.delayed(name, &forms) };
        let (thunks, mut held) = ([thunk("<before>", before)?, thunk("<after>", after)?], Held::new());
        let guard = self.apply("guard_wind", thunks).map(|guard| self.hold(&mut held, guard))?;
        self.run("guard_enter", [guard.clone()]).map(|entered| self.hold(&mut held, entered))?;
        self.begin(&body).and_then(|body| self.guarded_body(held, guard, body, None))
    }

    pub(super) fn parameterize(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let (&bindings, body) = forms.split_first().ok_or_else(|| self.mismatch())?;
        let (names, values) = self.bindings(bindings)?;
        if names.is_empty() {
            return Err(self.refuse_part(bindings, "parameterize requires at least one binding"));
        }
        let names = names.into_iter().map(|name| self.required_word(name).map(Constant::str)).collect::<Result<_>>()?;
        let (names, values) = (self.constant(Constant::Tuple(names)), self.expand_all(&values)?);
        let parts = [self.apply("bind_parameters", [names].into_iter().chain(values))?, self.nonempty(body)?];
        Ok(self.node(Kind::Marked(parts.into())))
    }

    pub(super) fn parameter(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let ([name] | [name, _]) = *forms else { return Err(self.mismatch()) };
        let (name, default) = (self.required_word(name)?, self.expand_all(&forms[1..])?);
        self.apply("parameter", [self.text(name)].into_iter().chain(default))
    }

    /// The default tag is none.
    pub(super) fn untagged(&mut self, tagged: Special<'a, 'v>, forms: &[Form<'v>]) -> Result<Node> {
        tagged(self, &[&[self.form(Value::NONE)], forms].concat())
    }

    pub(super) fn reset(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let (&tag, body) = forms.split_first().ok_or_else(|| self.mismatch())?;
        let tag = self.expand(tag)?;
        self.body.prompts += 1;
        let parts = [tag, self.nonempty(body)?];
        self.body.prompts -= 1;
        Ok(self.node(Kind::Prompt(parts.into())))
    }

    /// The handler runs where the capture was, and only then is the prompt's body abandoned.
    pub(super) fn shift(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let [tag, name, body @ ..] = forms else { return Err(self.mismatch()) };
        let (mut held, frames, name) = (Held::new(), self.temp(), self.identifier(*name)?);
        let (tag, target) = (self.expand(*tag).map(|tag| self.hold(&mut held, tag))?, self.declare(&name)?);
        let (mut continuation, mut kept) =
            (self.apply("delimited", [self.load_temp(frames), tag.clone()])?, Held::new());
        let (before, mut handler) = (self.scopes.tally(&name), self.nonempty(body)?);
        let (after, variable) = (self.scopes.tally(&name), self.scopes.variable(target));
        if handler.effects.calls {
            continuation = self.hold(&mut kept, continuation);
            handler = self.failing_at_prompt(handler, continuation.clone())?;
        } else if after.declarations == before.declarations {
            self.scopes[variable].brief_mentions += 1 + after.mentions - before.mentions;
        }
        let steps = [self.store(target, continuation), self.instruction(Instruction::Abort, [tag.clone(), handler])];
        let capture = self.calling(Kind::Capture(frames, [tag, self.holding(kept, self.sequence(steps))].into()));
        Ok(self.holding(held, capture))
    }

    /// A handler that has called its continuation has given each `try` around it away. So its value is then
    /// a failure for the prompt to raise, in place of any exception.
    fn failing_at_prompt(&mut self, body: Node, continuation: Node) -> Result<Node> {
        let raised = self.temp();
        let failure = self.apply("handler_failure", [continuation, self.load_temp(raised)])?;
        let failure = self.until(true, [failure, self.instruction(Instruction::Reraise, [self.load_temp(raised)])]);
        Ok(self.node(Kind::Try(Try { body, raised, handlers: vec![(None, failure)], otherwise: None }.into())))
    }

    pub(super) fn abort(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let (&tag, values) = forms.split_first().ok_or_else(|| self.mismatch())?;
        let arguments = [self.expand(tag)?, self.packed(values)?];
        self.run("abort", arguments)
    }

    /// Captures the whole continuation for a body. That is also the tag of a prompt around the body,
    /// so that while the body runs, calling it need only escape.
    fn with_continuation(&mut self, body: impl FnOnce(&mut Self, Node) -> Result<Node>) -> Result<Node> {
        let (frames, mut held) = (self.temp(), Held::new());
        let continuation =
            self.apply("undelimited", [self.load_temp(frames)]).map(|made| self.hold(&mut held, made))?;
        let parts = [continuation.clone(), body(self, continuation)?];
        let parts = [self.apply("current_root", [])?, self.holding(held, self.node(Kind::Prompt(parts.into())))];
        Ok(self.calling(Kind::Capture(frames, parts.into())))
    }

    pub(super) fn call_cc(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let ([function], mut held) = (self.exactly(forms)?, Held::new());
        let function = self.expand(function).map(|function| self.hold(&mut held, function))?;
        let call = self.with_continuation(|this, continuation| Ok(this.plain_call(function, vec![continuation])))?;
        Ok(self.holding(held, call))
    }

    pub(super) fn capture_cc(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let (&name, body) = forms.split_first().ok_or_else(|| self.mismatch())?;
        let target = self.identifier(name).and_then(|name| self.declare(&name))?;
        self.with_continuation(|this, continuation| {
            this.nonempty(body).map(|body| this.sequence([this.store(target, continuation), body]))
        })
    }

    pub(super) fn let_cc(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let (&name, body) = forms.split_first().ok_or_else(|| self.mismatch())?;
        let (name, target, scope) = (self.identifier(name)?, self.target(), self.scopes.open(ScopeKind::Block));
        let variable = self.scopes.shadow(name.clone());
        let tally = self.scopes.tally(&name);
        self.body.escapes.push(Escape { name: name.clone(), tally, target, prompts: self.body.prompts });
        let body = self.nonempty(body).map(|body| self.node(Kind::Block(target, body.into())))?;
        self.body.escapes.pop();
        if self.scopes.tally(&name) == tally && !self.body.yields {
            return Ok(self.close_scope(Let { scope, variables: Vec::new(), values: Vec::new(), body }));
        }
        self.scopes[variable].start = Start::Value;
        self.with_continuation(|this, continuation| {
            Ok(this.close_scope(Let { scope, variables: vec![variable], values: vec![continuation], body }))
        })
    }

    /// The jump that a call is, if its callee is an [`Escape`].
    pub(super) fn static_escape(&mut self, callee: Form<'v>, arguments: &[Form<'v>]) -> Option<Result<Node>> {
        let name = self.body.escapes.last().and_then(|_| Identifier::of(self.cx, callee.value))?;
        let is_meant = |escape: &&Escape| escape.name == name && escape.tally == self.scopes.tally(&name);
        let is_plain = |escape: &&Escape| escape.prompts == self.body.prompts && !self.has_keywords(arguments);
        let target = self.body.escapes.iter().rev().find(is_meant).filter(is_plain)?.target;
        Some(self.packed(arguments).map(|value| self.node(Kind::Leave(target, value.into()))))
    }
}
