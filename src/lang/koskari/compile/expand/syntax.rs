//! What the head of a form means, and the forms that define macros.
//!
//! A module keeps the syntax `NAME` in its variable `compile/NAME`.

use heddle::bytecode::Source;
use heddle::*;

use super::super::tree::{Kind, Node, Operation};
use super::build::Held;
use super::form::{Form, Piece, round};
use super::table::{self, Handler, Special};
use super::{Expander, MAX_REWRITES};
use crate::lang::koskari::data::{Datum, Identifier, Mark, Pair, Place, errors, symbol};
use crate::lang::koskari::namespace::Namespace;
use crate::lang::koskari::{builtins, compile, macros};
use crate::lang::python::text::to_str;

const PREFIX: &str = "compile/";

/// The forms that also act as a lone name.
const CONTROL_WORDS: &[&str] = &["break", "continue", "pass", "raise", "return", "yield"];

static BUILT_IN: ClassDef = ClassDef::new("Syntax").module("koskari.syntax").fields(BuiltIn::FIELDS).sealed();
static EXTENDED: ClassDef = ClassDef::new("Syntax").module("koskari.syntax").fields(Extended::FIELDS).sealed();

/// A built-in form as a value.
#[record(BUILT_IN)]
struct BuiltIn<'v> {
    #[read_only]
    name: Str<'v>,
}

/// What `extend-syntax` makes.
#[record(EXTENDED)]
struct Extended<'v> {
    first: Value<'v>,
    rest: Value<'v>,
}

/// What one look at a form's head finds.
pub(super) enum Expansion<'a, 'v> {
    /// The result of a built-in macro.
    Builtin(Value<'v>),
    /// The result of one that the program has defined.
    Defined(Value<'v>),
    Special(Special<'a, 'v>, Vec<Form<'v>>),
    None,
}

/// What the macro at a form's head makes of it. If it `repeats`, it goes on until there is no macro there.
pub fn expand_at_most<'v>(
    cx: &mut Context<'v>,
    mut form: Value<'v>,
    namespace: Namespace<'v>,
    repeats: bool,
) -> Result<Value<'v>> {
    let mut expander =
        Expander::new(cx, namespace, Place { source: compile::no_source(), span: Default::default() }, true);
    for _ in 0..MAX_REWRITES {
        form = Datum::open(expander.cx, form);
        (expander.current, expander.shown_mark) = ((form, None), Some(Mark::fresh(expander.cx)));
        let expansion = expander.expand_head(form);
        match expander.cx.tolerate(expansion, &errors::SYNTAX_MATCH_ERROR)?.unwrap_or(Expansion::None) {
            Expansion::Builtin(next) | Expansion::Defined(next) if repeats => form = next,
            Expansion::Builtin(next) | Expansion::Defined(next) => return Ok(Datum::open(expander.cx, next)),
            Expansion::Special(..) | Expansion::None => return Ok(form),
        }
    }
    Err(expander.endless())
}

/// Takes from a module the later spellings that its source defines at the left margin. A function may call
/// one of those before the definition has been read.
pub fn cede_spellings(cx: &mut Context, source: &Source, globals: Dict) {
    let definitions =
        source.text().lines().filter_map(|line| line.strip_prefix('(').unwrap_or(line).strip_prefix("define "));
    let names = definitions.filter_map(|rest| rest.split([' ', ':']).next());
    for name in names.filter(|name| table::LATER_SPELLINGS.contains(name)) {
        globals.set_str(cx, [PREFIX, name].concat(), Value::NONE);
    }
}

impl<'a, 'v> Expander<'a, 'v> {
    pub(super) fn expand_head(&mut self, value: Value<'v>) -> Result<Expansion<'a, 'v>> {
        let list = Pair::of(self.cx, value);
        let head = list.map_or(self.form(value), |list| self.item(list));
        let Some(mut name) = self.word(head) else { return Ok(Expansion::None) };
        let (mut next, mut was_tried) = (self.defined_syntax(name), false);
        if next.is_none() && self.is_taken_spelling(head) {
            return Ok(Expansion::None);
        }
        while let Some(syntax) = next.take() {
            self.cx.poll()?;
            if let Some(built_in) = BuiltIn::of(self.cx, syntax) {
                name = built_in.name(self.cx).text().to_str().unwrap_or_default();
                break;
            }
            let extended = Extended::of(self.cx, syntax);
            let first = extended.map_or(syntax, |extended| extended.first(self.cx));
            if macros::is_transformer(self.cx, first) && macros::is_bare(self.cx, first) == list.is_none() {
                let expanded =
                    macros::expand(self.cx, first, value, self.globals()).map_err(|thrown| self.blame_macro(thrown))?;
                if let Some(expanded) = expanded {
                    return Ok(Expansion::Defined(expanded));
                }
                was_tried = true;
            }
            match (extended, was_tried) {
                (Some(extended), _) => next = Some(extended.rest(self.cx)),
                (None, true) => return Err(macros::no_match(self.cx, value)),
                (None, false) => return Ok(Expansion::None),
            }
        }
        match list {
            Some(list) => self.built_in(name, list),
            None if CONTROL_WORDS.contains(&name) => {
                self.forbidden_by(
                    "compiler/bare-control-words",
                    &format!("bare {name} (write ({name}); the compiler/bare-control-words pragma is error)"),
                )?;
                self.assemble(round![head]).map(|call| Expansion::Builtin(call.value))
            }
            None => Ok(Expansion::None),
        }
    }

    /// The syntax that the program has given a name.
    fn defined_syntax(&self, name: &str) -> Option<Value<'v>> {
        let local = self.local_syntax.iter().rev().find(|(own, _)| *own == name).map(|&(_, syntax)| syntax);
        local.or_else(|| self.globals().get_str(self.cx, [PREFIX, name].concat()))
    }

    /// A list with the program's macros expanded at its head, if any is there. What comes out may name a form.
    pub(super) fn with_expanded_head(&mut self, value: Value<'v>) -> Result<Option<Value<'v>>> {
        let Some(list) = Pair::of(self.cx, value) else { return Ok(None) };
        let expanded = self.expand_defined(self.item(list))?;
        Ok(expanded.map(|head| *list.with_halves(self.cx, head, list.cdr(self.cx))))
    }

    /// What the program's macros make of a head, if they change it.
    fn expand_defined(&mut self, head: Form<'v>) -> Result<Option<Value<'v>>> {
        let name = self.word(Pair::of(self.cx, head.value).map_or(head, |list| self.item(list)));
        if name.is_some_and(|name| self.defined_syntax(name).is_none()) {
            return Ok(None);
        }
        self.nested(|this| {
            let once = match this.expand_head(head.value)? {
                Expansion::Defined(next) => Some(Datum::open(this.cx, next)),
                _ => this.with_expanded_head(head.value)?,
            };
            once.map(|once| Ok(this.expand_defined(this.form(once))?.unwrap_or(once))).transpose()
        })
    }

    /// A spelling that the release lacks gives way to a variable of that name.
    fn is_taken_spelling(&self, head: Form<'v>) -> bool {
        self.word(head).is_some_and(|word| {
            table::LATER_SPELLINGS.contains(&word)
                && (self.globals().get_str(self.cx, word).is_some()
                    || Identifier::of(self.cx, head.value).is_some_and(|name| self.scopes.has_declared(&name)))
        })
    }

    fn built_in(&mut self, name: &str, list: Pair<'v>) -> Result<Expansion<'a, 'v>> {
        let Some((entry, handler)) = table::find(name) else {
            let Some((_, rewrite)) = macros::FORMS.iter().find(|(own, _)| *own == name) else {
                return Ok(Expansion::None);
            };
            self.affects_syntax = true;
            return rewrite(self.cx, list, self.globals()).map(Expansion::Builtin);
        };
        self.current.1 = Some(entry);
        let arguments = self.list(self.form(list.cdr(self.cx)))?;
        Ok(match handler {
            Handler::Special(special) => Expansion::Special(special, arguments),
            Handler::Macro(rewrite) => {
                let form = rewrite(self, &arguments).and_then(|piece| self.assemble(piece))?;
                Expansion::Builtin(form.value)
            }
        })
    }

    /// Makes an exception from a macro's own code the cause of a compiler error, which has a place.
    fn blame_macro(&mut self, thrown: Thrown) -> Thrown {
        let blamed = self.cx.catch(thrown, &classes::EXCEPTION).and_then(|cause| {
            if self.cx.is_a(*cause, &errors::COMPILER_ERROR) {
                return Ok(cause);
            }
            let message = format!("{}: {}", self.cx.short_type_name(*cause), to_str(self.cx, *cause)?);
            let thrown = self.refuse(&errors::UNCAUGHT_COMPILER_ERROR, message);
            self.cx.catch_any(thrown).inspect(|error| error.set_cause(self.cx, cause))
        });
        blamed.map_or_else(|other| other, |error| self.cx.reraise(error))
    }

    /// Gives the variable of a built-in form its value, the first time that a program names it.
    pub(super) fn reveal_form(&mut self, variable: &str) {
        let Some(name) = variable.strip_prefix(PREFIX) else { return };
        let builtins = builtins(self.cx);
        if builtins.get_str(self.cx, variable).is_none() && table::form_names().any(|own| own == name) {
            builtins.set_str(self.cx, variable, BuiltIn::create(self.cx, &[*self.cx.str(name)]));
        }
    }

    /// The name of a macro, and the form that makes its transformer, which is told that name.
    fn transformer(&mut self, forms: &[Form<'v>]) -> Result<(&'v str, Form<'v>)> {
        let (name, rules) = match *forms {
            [name, rules] => (name, rules),
            [name, doc, rules] if Str::exact(doc.value).is_some() => (name, rules),
            _ => return Err(self.mismatch()),
        };
        let word = self.required_word(name).map(|word| word.strip_prefix(PREFIX).unwrap_or(word))?;
        let name = if self.word(name) == Some(word) { Piece::from(name) } else { symbol(self.cx, word).into() };
        match self.shape(rules) {
            (head @ ("syntax-rules" | "syntax-match" | "macro-rules" | "macro-match" | "bare-syntax"), rest) => {
                let outer = std::mem::replace(&mut self.span, rules.span);
                let named = self.assemble(round![head, name, &rest[..]]);
                self.span = outer;
                Ok((word, named?))
            }
            ("special-rules" | "special-match", _) => Err(self.refuse_part(rules, "special forms cannot be defined")),
            _ => Err(self.mismatch()),
        }
    }

    fn store_syntax(&mut self, name: &str, transformer: Node) -> Result<Node> {
        self.affects_syntax = true;
        let target = self.global_target(&Identifier::new(&[PREFIX, name].concat()));
        Ok(self.node(Kind::Store(target, transformer.into())))
    }

    pub(super) fn define_syntax(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let (name, rules) = self.transformer(forms)?;
        let mut held = Held::new();
        let transformer = self.expand(rules).map(|transformer| self.hold(&mut held, transformer))?;
        let mut steps = self.expand_all(&forms[1..forms.len() - 1])?;
        if let Some(doc) = steps.pop() {
            steps.push(self.operate(Operation::SetAttr("__doc__".into()), [transformer.clone(), doc]));
        }
        steps.push(self.store_syntax(name, transformer)?);
        Ok(self.holding(held, self.sequence(steps)))
    }

    pub(super) fn extend_syntax(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let (name, rules) = self.transformer(forms)?;
        let variable = symbol(self.cx, [PREFIX, name].concat());
        let parts = self.expand_all(&[rules, self.form(variable)])?;
        self.apply("extend_syntax", parts).and_then(|extended| self.store_syntax(name, extended))
    }

    pub(super) fn let_syntax(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let (definition, body) = forms.split_at_checked(2).ok_or_else(|| self.mismatch())?;
        let ((name, rules), globals) = (self.transformer(definition)?, self.globals());
        let transformer = compile::evaluate(self.cx, rules.value, globals)?;
        self.local_syntax.push((name, transformer));
        self.begin(body).inspect(|_| _ = self.local_syntax.pop())
    }

    pub(super) fn inline_macro(&mut self, forms: &[Form<'v>]) -> Result<Piece<'v>> {
        let (body, globals) = (self.assemble(round!["let", round![], Value::NONE, forms])?, self.globals());
        let result = compile::evaluate(self.cx, body.value, globals).map_err(|thrown| self.blame_macro(thrown))?;
        macros::mark_result(self.cx, result, globals).map(Piece::Value)
    }

    /// Calls the function of the same name with a form and a namespace, which `default` stands in for.
    pub(super) fn in_namespace(
        &mut self,
        function: &'v str,
        default: &'v str,
        quotes: bool,
        forms: &[Form<'v>],
    ) -> Result<Piece<'v>> {
        let (form, namespace) = match *forms {
            [form] => (form, round![default]),
            [form, namespace] => (form, namespace.into()),
            _ => return Err(self.mismatch()),
        };
        let form = if quotes { round!["quote", form] } else { form.into() };
        Ok(round!["call", function, form, namespace])
    }
}

#[natives]
impl Helpers {
    fn extend_syntax<'v>(cx: &Context<'v>, first: Value<'v>, rest: Value<'v>) -> Value<'v> {
        *Extended::create(cx, &[first, rest])
    }
}
