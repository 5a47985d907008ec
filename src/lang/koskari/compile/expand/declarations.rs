//! The macros that define things, and decorators.

use std::collections::BTreeSet;

use heddle::*;

use super::Expander;
use super::form::{Form, Piece, round, square};

/// A definition, taken apart so that decorators can go around its value.
struct Definition<'v> {
    definer: &'v str,
    name: Form<'v>,
    value: Piece<'v>,
    is_class: bool,
}

impl<'v> Definition<'v> {
    fn into_form(self) -> Piece<'v> {
        let definition = round![self.definer, self.name, self.value];
        if self.is_class { round!["begin", definition, round!["create-instance-check", self.name]] } else { definition }
    }
}

impl<'v> Expander<'_, 'v> {
    pub(super) fn var(&mut self, forms: &[Form<'v>]) -> Result<Piece<'v>> {
        let pattern = forms.first().and_then(|first| self.items(first.value));
        let unpacks = pattern.is_some_and(|items| items.is_empty() || self.annotation(&items[1..]).0.is_none());
        if let (true, &[pattern]) = (unpacks, forms) {
            return Ok(round!["begin", self.declarations("define", pattern)?]);
        }
        Ok(round![if unpacks { "define-values" } else { "define" }, forms])
    }

    /// A declaration of each name in a pattern.
    fn declarations(&mut self, definer: &'v str, pattern: Form<'v>) -> Result<Vec<Piece<'v>>> {
        let Some(parts) = self.items(pattern.value) else {
            return Ok(self.word(pattern).map(|_| round![definer, pattern]).into_iter().collect());
        };
        parts.into_iter().map(|part| self.nested(|this| this.declarations(definer, part)).map(Piece::from)).collect()
    }

    pub(super) fn global(&mut self, forms: &[Form<'v>]) -> Result<Piece<'v>> {
        let (&first, rest) = forms.split_first().ok_or_else(|| self.mismatch())?;
        Ok(match (self.word(first), rest) {
            (Some("var"), &[pattern, value]) if self.items(pattern.value).is_some() => {
                round!["begin", self.declarations("define-global", pattern)?, round!["setq-values", pattern, value]]
            }
            (Some("var"), &[name]) if self.word(name).is_some() => round!["define-global", name],
            (Some("var" | "def"), [_, _, ..]) => round!["define-global", rest],
            (Some("class"), [name, _, ..]) => round!["define-global", name, round!["build-class", rest]],
            _ => self.renamed("define-global", 1..=2, forms)?,
        })
    }

    /// The definition of a function or a class that a form with this head is.
    fn definition(&mut self, head: &'v str, forms: &[Form<'v>]) -> Result<Option<Definition<'v>>> {
        let [name, _, ..] = *forms else { return Ok(None) };
        let (function, class) = (round!["function", forms], round!["build-class", forms]);
        let (definer, value) = match head {
            "define" | "def"
                if let Some(header) = self.items(name.value)
                    && let [own, formals @ ..] = &header[..] =>
            {
                let value = round!["function", own, square![formals], &forms[1..]];
                return Ok(Some(Definition { definer: "define", name: *own, value, is_class: false }));
            }
            "define" | "def" => ("define", function),
            "define-global" => (head, function),
            "define-demanding" => ("define", round!["demand", function]),
            "define-coroutine" => ("define", round!["coroutine-fn", function]),
            "define-class" | "class" => ("define", class),
            "define-dataclass" => ("define", round![self.builtin("dataclass")?, class]),
            _ => return Ok(None),
        };
        Ok(Some(Definition { definer, name, value, is_class: matches!(head, "define-class" | "define-dataclass") }))
    }

    pub(super) fn define_wrapped(&mut self, forms: &[Form<'v>]) -> Result<Piece<'v>> {
        self.definition(self.head(), forms)?.map(Definition::into_form).ok_or_else(|| self.mismatch())
    }

    pub(super) fn decorate(&mut self, forms: &[Form<'v>]) -> Result<Piece<'v>> {
        let [decorators, subject] = self.exactly(forms)?;
        let list = self.list(decorators)?;
        let Some((outermost, inner)) = list.split_first() else { return Ok(subject.into()) };
        let (head, parts) = self.shape(subject);
        let Some(definition) = self.definition(head, &parts)? else {
            return Ok(round!["decorate-subject", outermost, round!["decorate", square![inner], subject]]);
        };
        let mut form =
            Definition { value: round!["decorate", square![&list[..]], definition.value], ..definition }.into_form();
        if head == "class" {
            form = round!["begin", form, parts[0]];
        }
        Ok(form)
    }

    pub(super) fn decorate_subject(&mut self, forms: &[Form<'v>]) -> Result<Piece<'v>> {
        let [decorator, subject] = self.exactly(forms)?;
        let (head, parts) = self.shape(decorator);
        Ok(match (head, &parts[..]) {
            ("let" | "with" | "parameterize", &[bindings]) => round![head, bindings, subject],
            ("call-with" | "call-parameterize", &[bindings]) => {
                let (inner, (formals, arguments)) = (self.gensym("inner"), self.forwarding());
                let extent = round![&head["call-".len()..], bindings, round![inner, arguments]];
                let wrapper = round!["decorate-wraps", inner, round!["lambda", formals, extent]];
                round!["let", square![square![inner, subject]], wrapper]
            }
            _ if self.word(decorator) == Some("entry-point") => {
                round!["begin", round!["define-global", "__entry__", subject], "__entry__"]
            }
            _ => round![decorator, subject],
        })
    }

    /// Formals that take any arguments, and what passes those on.
    pub(super) fn forwarding(&mut self) -> (Piece<'v>, Piece<'v>) {
        let all = Piece::from(vec!["*:".into(), self.gensym("args").into(), "**:".into(), self.gensym("named").into()]);
        (square![all.clone()], all)
    }

    pub(super) fn declare_exports(&mut self, forms: &[Form<'v>]) -> Result<Piece<'v>> {
        let names = if let [list] = forms { self.items(list.value) } else { None }.unwrap_or_else(|| forms.to_vec());
        let names = names.into_iter().map(|name| self.required_word(name)).collect::<Result<BTreeSet<_>>>()?;
        let names: Vec<Piece> = names.into_iter().map(|name| (*self.cx.str(name)).into()).collect();
        Ok(round!["define-global", "__features__", round!["#tuple", names]])
    }
}
