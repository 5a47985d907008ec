//! Classes. A body runs in the frame around it, and its names are the entries of a dict.

use heddle::*;

use super::super::scope::ScopeKind;
use super::super::tree::{Kind, Node};
use super::Expander;
use super::build::Held;
use super::form::{Form, Piece, round, square};
use crate::lang::koskari::data::{Identifier, symbol};

impl<'v> Expander<'_, 'v> {
    pub(super) fn build_class(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let [name, supers, body @ ..] = forms else { return Err(self.mismatch()) };
        let (name, mut bases, mut held) = (self.required_word(*name)?, self.list(*supers)?, Held::new());
        let meta = match bases[..] {
            [.., key, meta] if self.key(key) == Some("meta") => Some(meta).inspect(|_| bases.truncate(bases.len() - 2)),
            _ => None,
        };
        if self.has_keywords(&bases) {
            return Err(self.refuse_part(*supers, "the only keyword among a class's bases is meta:, at their end"));
        }
        let bases = self.display(&bases, true).map(|bases| self.hold(&mut held, bases))?;
        let meta = self.expand_or(meta.as_ref(), bytecode::Constant::None).map(|meta| self.hold(&mut held, meta))?;
        let class = self.self_naming(&Identifier::new("__class__"), |this| {
            let members = this.members(body)?;
            this.run("make_class", [this.text(name), bases, meta, members])
        })?;
        Ok(self.holding(held, class))
    }

    fn members(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let (scope, mut steps) = (self.scopes.open(ScopeKind::Class), Vec::new());
        if let Some(doc) = self.docstring(forms) {
            let (target, doc) = (self.declare(&Identifier::new("__doc__"))?, self.object(*doc));
            steps.push(self.store(target, doc));
        }
        steps.push(self.begin(forms)?);
        self.scopes.close();
        Ok(self.node(Kind::Members(scope, self.sequence(steps).into())))
    }

    /// Defines the class's name, and gives the class.
    pub(super) fn class_form(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let mut held = Held::new();
        let class = self.build_class(forms).map(|class| self.hold(&mut held, class))?;
        let target = self.identifier(forms[0]).and_then(|name| self.declare(&name))?;
        Ok(self.holding(held, self.sequence([self.store(target, class.clone()), class])))
    }

    pub(super) fn instance_check(&mut self, forms: &[Form<'v>]) -> Result<Piece<'v>> {
        let ([class], value) = (self.exactly(forms)?, self.gensym("value"));
        let name = self.required_word(class).map(|name| symbol(self.cx, format!("{name}?")))?;
        Ok(round!["define", name, square![value], round!["instance?", value, class]])
    }

    pub(super) fn super_form(&mut self, forms: &[Form<'v>]) -> Result<Piece<'v>> {
        Ok(if forms.is_empty() { round!["call", "super", "__class__", "self"] } else { round!["call", "super", forms] })
    }
}
