//! The forms that import.

use heddle::bytecode::Constant;
use heddle::*;

use super::super::scope::Scopes;
use super::super::tree::Node;
use super::Expander;
use super::build::Held;
use super::form::Form;
use crate::lang::koskari::data::Identifier;
use crate::lang::python::compile::Helper;

impl<'v> Expander<'_, 'v> {
    /// A module's name, with any dots in front. The reader has taken its other dots for attributes.
    fn module_name(&mut self, mut form: Form<'v>) -> Result<String> {
        let mut names = Vec::new();
        while let ("attr", parts) = self.shape(form) {
            self.count_form()?;
            let [package, name] = self.exactly(&parts)?;
            names.push(self.required_word(name)?);
            form = package;
        }
        let spelled = Str::exact(form.value).and_then(|name| name.text().to_str());
        let first = spelled.or(form.value.is(Value::ELLIPSIS).then_some("..."));
        names.push(first.map_or_else(|| self.required_word(form), Ok)?);
        names.reverse();
        Ok(names.join("."))
    }

    /// Imports a module and any of some members that are its submodules. With no members, it gives the top package.
    fn module(&mut self, name: &str, members: &[&str]) -> Result<Node> {
        let absolute = name.trim_start_matches('.');
        let members = self.constant(Constant::Tuple(members.iter().map(Constant::str).collect()));
        self.run("import", [self.text(absolute), members, self.number(name.len() - absolute.len())])
    }

    /// `NAME` or `[NAME as: OTHER]`: what is imported, and what it is to be called if that differs.
    fn renaming(&mut self, form: Form<'v>) -> Result<(Form<'v>, Option<Form<'v>>)> {
        match self.items(form.value).as_deref() {
            Some(&[name, key, alias]) if self.key(key) == Some("as") => Ok((name, Some(alias))),
            Some(_) if self.shape(form).0 != "attr" => {
                Err(self.refuse_part(form, "expected a name, or [NAME as: OTHER]"))
            }
            _ => Ok((form, None)),
        }
    }

    pub(super) fn import(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let [form] = self.exactly(forms)?;
        let (module, alias) = self.renaming(form)?;
        let name = self.module_name(module)?;
        let is_leaf = alias.is_some() || name.starts_with('.');
        let own = if is_leaf { name.rsplit('.').next() } else { name.split('.').next() };
        let alias =
            alias.map_or_else(|| Ok(Identifier::new(own.unwrap_or_default())), |alias| self.identifier(alias))?;
        let (target, module) = (self.declare(&alias)?, self.module(&name, if is_leaf { &["__name__"] } else { &[] })?);
        Ok(self.store(target, module))
    }

    /// Imports a module, and does something with it for each of some members.
    fn members_of(
        &mut self,
        forms: &[Form<'v>],
        take: fn(&mut Self, Node, &str, Form<'v>) -> Result<Node>,
    ) -> Result<Node> {
        let [module, _, ..] = *forms else { return Err(self.mismatch()) };
        let (mut names, mut aliases, mut held) = (Vec::new(), Vec::new(), Held::new());
        for &member in &forms[1..] {
            let (name, alias) = self.renaming(member)?;
            names.push(self.required_word(name)?);
            aliases.push(alias.unwrap_or(name));
        }
        let module = self.module_name(module).and_then(|name| self.module(&name, &names))?;
        let module = self.hold(&mut held, module);
        let steps = names.into_iter().zip(aliases).map(|(name, alias)| take(self, module.clone(), name, alias));
        steps.collect::<Result<Vec<_>>>().map(|steps| self.holding(held, self.sequence(steps)))
    }

    pub(super) fn import_from(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        self.members_of(forms, |this, module, name, alias| {
            let target = this.identifier(alias).and_then(|alias| this.declare(&alias))?;
            Ok(this.store(target, this.apply_python(Helper::ImportFrom, [module, this.text(name)])))
        })
    }

    fn require_top_level(&mut self) -> Result<()> {
        self.affects_syntax = true;
        if self.scopes.current == Scopes::MODULE {
            return Ok(());
        }
        Err(self.refuse_part(self.form(self.current.0), format!("{} is only allowed at module level", self.head())))
    }

    pub(super) fn import_all(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let [module] = self.exactly(forms)?;
        self.require_top_level()?;
        let module = self.module_name(module).and_then(|name| self.module(&name, &["*"]))?;
        Ok(self.apply_python(Helper::ImportStar, [module, self.none()]))
    }

    pub(super) fn use_features(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        if forms.len() < 2 {
            return self.import_all(forms);
        }
        self.require_top_level()?;
        self.members_of(forms, |this, module, name, alias| {
            let alias = this.required_word(alias)?;
            this.apply("use_feature", [module, this.text(name), this.text(alias)])
        })
    }
}
