//! The patterns of `syntax-match` and `macro-match`, which are written with heads in capitals.

use heddle::bytecode::Source;
use heddle::*;

use super::pattern::{Group, Parser, Pattern, Repeat};
use crate::lang::koskari::data::{Identifier, KEYWORD, Keyword, PAIR, Pair, SYMBOL, Symbol, is_symbol};
use crate::lang::koskari::read::Reader;
use crate::lang::python::text;

/// The heads that capture a dict of the parts of a common piece of syntax, and their patterns.
const SHAPES: &[(&str, &str)] = &[
    ("BINDING", "(LIST (SYMBOL name) expr)"),
    ("DECL", "(ONEOF (SYMBOL name) (LIST (SYMBOL name) (REST decl_tail)))"),
    ("USING", "(ONEOF (LIST expr) (LIST (SYMBOL name) expr) (LIST expr as: (SYMBOL name)))"),
    (
        "FORMALS",
        "(LIST (REPEAT positionals (ONEOF (SYMBOL name) (LIST (SYMBOL name) :: type) (LIST 'ref name)) min: 0)
               (REPEAT defaults (MATCH (CAPTURE kw (NOT (ONEOF *: **: (NOT (KEYWORD))))) default) min: 0)
               (OPTIONAL (MATCH *: star))
               (REPEAT kwonly (MATCH (CAPTURE kw (NOT (ONEOF **: (NOT (KEYWORD))))) default) min: 0)
               (OPTIONAL (MATCH **: starstar)))",
    ),
];

impl<'v> Parser<'_, 'v> {
    /// Reads a whole pattern. A name that stands alone at this level is a literal.
    pub fn explicit_rule(&mut self, cx: &mut Context<'v>) -> Result<Pattern> {
        let items = self.proper(cx, self.form)?;
        let Some((_, arguments)) = items.split_first() else {
            return Err(self.refuse(cx, "it must be a list that starts with the macro's name"));
        };
        let mut patterns = vec![Pattern::Any];
        for &argument in arguments {
            patterns.push(match Identifier::of(cx, argument) {
                Some(word) => Pattern::Word(word.name().into()),
                None => self.explicit(cx, argument)?,
            });
        }
        Ok(Pattern::List(patterns))
    }

    fn proper(&self, cx: &mut Context<'v>, list: Value) -> Result<Vec<Value<'v>>> {
        match self.parts(cx, list)? {
            (items, None) => Ok(items),
            _ => Err(self.refuse(cx, "MATCH pattern must be a proper list")),
        }
    }

    fn all(&mut self, cx: &mut Context<'v>, forms: &[Value<'v>]) -> Result<Vec<Pattern>> {
        forms.iter().map(|&form| self.explicit(cx, form)).collect()
    }

    fn explicit(&mut self, cx: &mut Context<'v>, form: Value<'v>) -> Result<Pattern> {
        self.nested(cx, |this, cx| {
            if form.is(Value::ELLIPSIS) {
                return Err(this.refuse(cx, "invalid ellipsis in MATCH pattern"));
            } else if Symbol::of(cx, form).is_some() {
                return this.capture(cx, form, Pattern::Any);
            } else if !cx.is_a(form, &PAIR) {
                return Ok(this.constant(cx, form));
            }
            let items = this.proper(cx, form)?;
            let Some(head) = items.first().and_then(|&head| Identifier::of(cx, head)) else {
                return this.all(cx, &items).map(Pattern::List);
            };
            match this.headed(cx, head.name(), &items[1..])? {
                Some(pattern) => Ok(pattern),
                None => this.named(cx, items[0], &items[1..]),
            }
        })
    }

    /// `(name)`, `(name pattern)` or `(name :: class)`.
    fn named(&mut self, cx: &mut Context<'v>, name: Value<'v>, rest: &[Value<'v>]) -> Result<Pattern> {
        let pattern = match *rest {
            [] => Pattern::Any,
            [pattern] => self.explicit(cx, pattern)?,
            [colons, class] if Keyword::of(cx, colons).is_some_and(|colons| colons.name(cx).text().is_empty()) => {
                Pattern::Instance(self.operand(class))
            }
            _ => {
                let name = Symbol::from_slot(name).name(cx);
                return Err(self.refuse(cx, format!("({name} ...) is no pattern with {} argument(s)", rest.len())));
            }
        };
        self.capture(cx, name, pattern)
    }

    /// The pattern that a head stands for, if it is a head and has such arguments.
    fn headed(&mut self, cx: &mut Context<'v>, head: &str, arguments: &[Value<'v>]) -> Result<Option<Pattern>> {
        let plain = match head {
            "VALUE" | "BIND" | "CAPTURE" | "CALLEDBY" | "TEST_ANY" => Some(Pattern::Any),
            "SYMBOL" | "DEFINE" => Some(Pattern::Kind(&SYMBOL)),
            "KEYWORD" => Some(Pattern::Kind(&KEYWORD)),
            "PAIR" => Some(Pattern::Kind(&PAIR)),
            "REST" => Some(Pattern::Rest(0)),
            "BODY" | "TAIL" => Some(Pattern::Rest(1)),
            _ => None,
        };
        let optional = |pattern| Pattern::OneOf(vec![pattern, Pattern::Sequence(Vec::new())]);
        let is_name = |cx: &Context, form| Symbol::of(cx, form).is_some();
        let shape = SHAPES.iter().find(|(known, _)| *known == if head == "BINDINGS" { "BINDING" } else { head });
        Ok(Some(match (head, arguments, plain) {
            ("TAIL", &[name], Some(plain)) => optional(self.capture(cx, name, plain)?),
            ("REST", &[name, ref options @ ..], _) if !options.is_empty() => {
                self.least(cx, options).and_then(|least| self.capture(cx, name, Pattern::Rest(least)))?
            }
            (_, [], Some(plain)) => plain,
            (_, &[name], Some(plain)) => self.capture(cx, name, plain)?,
            ("CAPTURE", &[name, pattern], _) => {
                self.explicit(cx, pattern).and_then(|inner| self.capture(cx, name, inner))?
            }
            ("FORM", &[only], _) if self.is_headed(cx, only, "MATCH") => Pattern::List(vec![self.explicit(cx, only)?]),
            ("LIST" | "FORM", ..) => Pattern::List(self.all(cx, arguments)?),
            ("MATCH", ..) => Pattern::Sequence(self.all(cx, arguments)?),
            ("GROUP", &[name, ref parts @ ..], _) => {
                self.group(cx, name, |this, cx| this.all(cx, parts).map(Pattern::Sequence))?
            }
            ("ONEOF", ..) => Pattern::OneOf(self.all(cx, arguments)?),
            ("OPTIONAL", &[pattern], _) => optional(self.explicit(cx, pattern)?),
            ("NOT", &[pattern], _) => Pattern::Not(Box::new(self.explicit(cx, pattern)?)),
            ("REPEAT", &[name], _) => Pattern::Repeat(self.repeat(cx, 0, |this, cx| this.explicit(cx, name))?),
            ("REPEAT", &[name, pattern, ref options @ ..], _) => {
                let least = self.least(cx, options)?;
                self.passes(cx, name, least, |this, cx| this.explicit(cx, pattern))?
            }
            ("LITERAL" | "quote", &[constant], _) if !is_name(cx, constant) => self.constant(cx, constant),
            ("LITERAL" | "LITERAL_SYM" | "quote", &[word], _) => Pattern::Word(spelling(cx, word)?),
            ("LITERAL_KW", &[word], _) => Pattern::Keyword(spelling(cx, word)?),
            ("TYPE", &[class], _) => Pattern::Instance(self.operand(class)),
            ("PREDICATE", &[test], _) => Pattern::Predicate(self.operand(test)),
            ("APP", &[function, pattern], _) => {
                Pattern::Apply(self.operand(function), Box::new(self.explicit(cx, pattern)?))
            }
            ("SAME", &[name], _) => Pattern::Same(self.variable(cx, name)?),
            ("FIELD", ..) => return Err(self.refuse(cx, "FIELD must be a child of CLASS")),
            (_, &[name], _) if let Some(&(shape, text)) = shape => {
                let form =
                    Reader::new(Source::new(shape, text)).next(cx, Dict::new(cx))?.map(|(form, _)| form).into_value(cx);
                let read = |this: &mut Self, cx: &mut Context<'v>| this.explicit(cx, form);
                if shape == head {
                    self.group(cx, name, read)?
                } else {
                    Pattern::List(vec![self.passes(cx, name, 0, read)?])
                }
            }
            _ => return Ok(None),
        }))
    }

    fn is_headed(&self, cx: &mut Context<'v>, form: Value<'v>, head: &str) -> bool {
        Pair::of(cx, form).is_some_and(|form| is_symbol(cx, form.car(cx), head))
    }

    /// The fewest passes or items that some options allow.
    fn least(&self, cx: &mut Context<'v>, options: &[Value<'v>]) -> Result<usize> {
        let least = match *options {
            [] => Some(1),
            [key, count] if Keyword::of(cx, key).is_some_and(|key| key.name(cx).text() == "min") => {
                count.as_small_int().and_then(|count| count.try_into().ok())
            }
            _ => None,
        };
        least.ok_or_else(|| self.refuse(cx, "the only option of REPEAT and REST is min: with a count"))
    }

    /// A repetition that captures a dict for each pass. A macro's function gets only that.
    fn passes(
        &mut self,
        cx: &mut Context<'v>,
        name: Value<'v>,
        least: usize,
        read: impl FnOnce(&mut Self, &mut Context<'v>) -> Result<Pattern>,
    ) -> Result<Pattern> {
        let (group, repeat) = self.enclosed(cx, name, |this, cx| this.repeat(cx, least, read))?;
        Ok(Pattern::Repeat(Box::new(Repeat { passes: Some(group), ..*repeat })))
    }

    fn group(
        &mut self,
        cx: &mut Context<'v>,
        name: Value<'v>,
        read: impl FnOnce(&mut Self, &mut Context<'v>) -> Result<Pattern>,
    ) -> Result<Pattern> {
        self.enclosed(cx, name, read).map(|(group, pattern)| Pattern::Group(group, Box::new(pattern)))
    }

    /// Reads a pattern whose variables are the members of a group, apart from those around it.
    fn enclosed<T>(
        &mut self,
        cx: &mut Context<'v>,
        name: Value<'v>,
        read: impl FnOnce(&mut Self, &mut Context<'v>) -> Result<T>,
    ) -> Result<(Group, T)> {
        let slot = self.variable(cx, name)?;
        let outer = std::mem::take(&mut self.parameters);
        let pattern = read(self, cx)?;
        let members = std::mem::replace(&mut self.parameters, outer).into_iter().map(|(slot, _)| slot).collect();
        Ok((Group { slot, members }, pattern))
    }
}

fn spelling(cx: &mut Context, word: Value) -> Result<String> {
    match Identifier::of(cx, word) {
        Some(symbol) => Ok(symbol.name().into()),
        None => text::to_str(cx, word).map(|text| text.to_string()),
    }
}
