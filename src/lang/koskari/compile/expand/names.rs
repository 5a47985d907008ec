//! The special forms that define, assign and refer to names.

use heddle::bytecode::{Instruction, Order};
use heddle::*;

use super::super::scope::{Access, MentionId, ScopeKind, Scopes, Start};
use super::super::tree::{Kind, Let, Node, Operation, Pattern};
use super::super::{Claimed, Rebound};
use super::Expander;
use super::build::Held;
use super::form::Form;
use crate::lang::koskari::data::{Identifier, errors};

const ANNOTATIONS: &str = "__annotations__";

impl<'v> Expander<'_, 'v> {
    fn both_local_and_global(&mut self, name: &Identifier) -> Thrown {
        self.refuse(&errors::COMPILER_ERROR, format!("'{}' cannot be both local and global", name.name()))
    }

    /// Declares a name in the current scope, to be written here.
    pub(super) fn declare(&mut self, name: &Identifier) -> Result<MentionId> {
        let scope = self.scopes.current;
        let variable = self.scopes.declare(scope, name);
        if scope == Scopes::MODULE {
            self.affects_syntax |= name.name().contains('/');
        } else if self.scopes[variable].is_global {
            return Err(self.both_local_and_global(name));
        }
        Ok(self.scopes.mention_variable(variable, Access::Write, self.span))
    }

    /// Declares a name in the module, to be written here.
    pub(super) fn global_target(&mut self, name: &Identifier) -> Pattern {
        let variable = self.scopes.declare(Scopes::MODULE, name);
        Pattern::Name(self.scopes.mention_variable(variable, Access::Write, self.span))
    }

    /// Lets the current scope write a name of the module.
    fn declare_global(&mut self, name: &Identifier) -> Result<()> {
        let scope = self.scopes.current;
        if self.scopes.own(scope, name).is_some_and(|variable| !self.scopes[variable].is_global) {
            return Err(self.both_local_and_global(name));
        }
        let variable = self.scopes.declare(scope, name);
        self.scopes[variable].is_global = true;
        self.cx.state::<Rebound>().0.insert(name.name().to_owned());
        if scope != Scopes::MODULE {
            self.cx.state::<Claimed>().0.insert(name.to_string());
        }
        Ok(())
    }

    pub(super) fn store(&self, target: MentionId, value: Node) -> Node {
        self.node(Kind::Store(Pattern::Name(target), value.into()))
    }

    pub(super) fn load(&mut self, name: Identifier) -> Node {
        let mention = self.scopes.mention(name, Access::Read, self.span);
        self.node(Kind::Load(mention))
    }

    pub(super) fn mention(&mut self, name: Form<'v>, access: Access) -> Result<MentionId> {
        self.identifier(name).map(|identifier| self.scopes.mention(identifier, access, name.span))
    }

    /// Splits `:: TYPE` or `type: TYPE` off the front of some forms.
    pub(super) fn annotation<'f>(&self, forms: &'f [Form<'v>]) -> (Option<Form<'v>>, &'f [Form<'v>]) {
        match forms {
            [key, class, rest @ ..] if matches!(self.key(*key), Some("" | "type")) => (Some(*class), rest),
            _ => (None, forms),
        }
    }

    pub(super) fn define(&mut self, forms: &[Form<'v>], is_global: bool) -> Result<Node> {
        let (&first, rest) = forms.split_first().ok_or_else(|| self.mismatch())?;
        let spelled_out = match self.items(first.value).as_deref() {
            Some(typed @ [_, _, _]) if self.annotation(&typed[1..]).0.is_some() => [typed, rest].concat(),
            Some(&[class, key, name]) if self.key(key) == Some("as") => {
                [&[name, self.assemble(":".into())?, class], rest].concat()
            }
            Some([name, formals @ ..]) => [&[*name, self.assemble(formals.into())?], rest].concat(),
            _ => forms.to_vec(),
        };
        let (name, (annotation, rest)) = (self.identifier(spelled_out[0])?, self.annotation(&spelled_out[1..]));
        let is_member = self.scopes[self.scopes.current].kind == ScopeKind::Class;
        let target = if is_global {
            self.declare_global(&name)?;
            (!rest.is_empty()).then(|| self.global_target(&name))
        } else {
            Some(Pattern::Name(self.declare(&name)?))
        };
        let mut steps = Vec::new();
        match (target, rest) {
            (Some(target), [formals, body @ ..]) if !body.is_empty() => {
                let function = self.function(name.name(), annotation, *formals, body, is_member)?;
                return Ok(self.node(Kind::Store(target, function.into())));
            }
            (Some(target), &[value]) => {
                steps.push(self.expand(value).map(|value| self.node(Kind::Store(target, value.into())))?)
            }
            _ => {}
        }
        if let Some(annotation) = annotation.filter(|_| is_member) {
            let operands = [self.annotations()?, self.text(name.name()), self.expand(annotation)?];
            steps.push(self.instruction(Instruction::SetItem(Order::ValueLast), operands));
        }
        Ok(self.sequence(steps))
    }

    /// The dict of a class's annotations, which the first of them makes.
    fn annotations(&mut self) -> Result<Node> {
        let target = self.declare(&Identifier::new(ANNOTATIONS))?;
        let reference = self.node(Kind::RefTo(target));
        let create = self.store(target, self.instruction(Instruction::BuildDict(0), []));
        Ok(self.sequence([self.until(true, [reference, create]), self.node(Kind::Load(target))]))
    }

    /// A name, or a list of patterns of which one may follow `*:`.
    pub(super) fn unpacking(&mut self, form: Form<'v>, declares: bool) -> Result<Pattern> {
        if let Some(name) = Identifier::of(self.cx, form.value) {
            let target =
                if declares { self.declare(&name)? } else { self.scopes.mention(name, Access::Write, form.span) };
            return Ok(Pattern::Name(target));
        }
        let refusal = "a pattern to unpack into is a name, or a list of patterns with at most one `*:`";
        let items = self.items(form.value).ok_or_else(|| self.refuse_part(form, refusal))?;
        let (mut parts, mut collector) = (Vec::new(), None);
        for &item in &items {
            if self.key(item) != Some("*") {
                parts.push(self.nested(|this| this.unpacking(item, declares))?);
            } else if collector.replace(parts.len()).is_some() {
                return Err(self.refuse_part(form, refusal));
            }
        }
        match (collector, parts.len()) {
            (Some(0), 1) => Ok(parts.remove(0)),
            (Some(at), count) if at == count => Err(self.refuse_part(form, refusal)),
            _ => Ok(Pattern::Items(parts, collector)),
        }
    }

    pub(super) fn store_values(&mut self, forms: &[Form<'v>], declares: bool) -> Result<Node> {
        let [pattern, value] = self.exactly(forms)?;
        let (pattern, value) = (self.unpacking(pattern, declares)?, self.expand(value)?);
        Ok(match (pattern, value.kind) {
            // A swap needs no tuple.
            (Pattern::Items(parts, None), Kind::Operate(Operation::Instruction(Instruction::BuildTuple(_)), items))
                if parts.len() == items.len() =>
            {
                let mut held = Held::new();
                let items: Vec<_> = items.into_iter().map(|item| self.hold(&mut held, item)).collect();
                let stores = parts.into_iter().zip(items).map(|(part, item)| self.node(Kind::Store(part, item.into())));
                self.holding(held, self.sequence(stores.collect::<Vec<_>>()))
            }
            (pattern, kind) => self.node(Kind::Store(pattern, Node { kind, ..value }.into())),
        })
    }

    pub(super) fn setq(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let [name, value] = self.exactly(forms)?;
        let target = self.mention(name, Access::Write)?;
        self.expand(value).map(|value| self.store(target, value))
    }

    pub(super) fn empty_name(&mut self, forms: &[Form<'v>], takes: bool) -> Result<Node> {
        let [name] = self.exactly(forms)?;
        let (target, mut held) = (self.mention(name, Access::Write)?, Held::new());
        self.claims.push(target);
        let taken = if takes { self.hold(&mut held, self.node(Kind::Load(target))) } else { self.none() };
        Ok(self.holding(held, self.sequence([self.node(Kind::Clear(target)), taken])))
    }

    pub(super) fn refq(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let [name] = self.exactly(forms)?;
        let mention = self.mention(name, Access::Reference)?;
        self.claims.push(mention);
        Ok(self.node(Kind::RefTo(mention)))
    }

    pub(super) fn bindq(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let [name, reference] = self.exactly(forms)?;
        let (name, scope) = (self.identifier(name)?, self.scopes.current);
        let target = self.declare(&name)?;
        let variable = self.scopes.declare(scope, &name);
        self.scopes[variable].holds_ref = true;
        self.affects_syntax |= scope == Scopes::MODULE;
        self.expand(reference).map(|reference| self.node(Kind::Bind(target, reference.into())))
    }

    /// `[TARGET VALUE]`, or `[VALUE as: TARGET]`.
    pub(super) fn binding(&mut self, form: Form<'v>) -> Result<(Form<'v>, Form<'v>)> {
        match self.list(form)?[..] {
            [target, value] => Ok((target, value)),
            [value, key, target] if self.key(key) == Some("as") => Ok((target, value)),
            _ => Err(self.mismatch()),
        }
    }

    /// The names and the values of `[[NAME VALUE]…]`.
    pub(super) fn bindings(&mut self, form: Form<'v>) -> Result<(Vec<Form<'v>>, Vec<Form<'v>>)> {
        self.list(form)?.into_iter().map(|binding| self.binding(binding)).collect()
    }

    pub(super) fn let_form(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let name = forms.first().and_then(|name| Identifier::of(self.cx, name.value));
        let [bindings, body @ ..] = &forms[usize::from(name.is_some())..] else { return Err(self.mismatch()) };
        let (names, values) = self.bindings(*bindings)?;
        let values = self.expand_all(&values)?;
        if let Some(name) = name {
            return self.named_let(name, &names, values, body);
        }
        let (scope, mut variables) = (self.scopes.open(ScopeKind::Block), Vec::new());
        for name in names {
            let name = self.identifier(name)?;
            let variable = self.scopes.shadow(name);
            self.scopes[variable].start = Start::Value;
            variables.push(variable);
        }
        let body = self.nonempty(body)?;
        Ok(self.close_scope(Let { scope, variables, values, body }))
    }

    pub(super) fn namespace_of(&mut self, forms: &[Form<'v>], is_local: bool) -> Result<Node> {
        let [] = self.exactly(forms)?;
        let scope = Some(self.scopes.current).filter(|&scope| is_local && scope != Scopes::MODULE);
        scope.inspect(|_| self.scopes.expose());
        self.apply("namespace", scope.map(|scope| self.node(Kind::Variables(scope))))
    }
}
