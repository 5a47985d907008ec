//! Taking forms apart, putting them together, and refusing them.

use heddle::bytecode::Span;
use heddle::*;

use super::Expander;
use crate::lang::koskari::data::{self, Datum, Identifier, Keyword, Pair, Place, Spine, Symbol, errors};

/// How many of the expansions that led to an error are noted in it.
const MAX_NOTES: usize = 5;

/// A form, outside any datum, and the source that it answers for.
#[derive(Clone, Copy)]
pub(super) struct Form<'v> {
    pub value: Value<'v>,
    pub span: Span,
}

/// A form that a built-in macro is putting together.
#[derive(Clone)]
pub(super) enum Piece<'v> {
    Form(Form<'v>),
    Value(Value<'v>),
    /// A symbol, or with a colon at its end, a keyword.
    Word(&'v str),
    /// Items of the list around it.
    Several(Vec<Piece<'v>>),
    List {
        items: Vec<Piece<'v>>,
        is_bracketed: bool,
    },
}

macro_rules! round {
    ($($item:expr),* $(,)?) => { Piece::List { items: vec![$($item.into()),*], is_bracketed: false } };
}

macro_rules! square {
    ($($item:expr),* $(,)?) => { Piece::List { items: vec![$($item.into()),*], is_bracketed: true } };
}

pub(super) use {round, square};

macro_rules! pieces {
    ($($type:ty => |$from:ident| $piece:expr;)*) => {$(
        impl<'v> From<$type> for Piece<'v> {
            fn from($from: $type) -> Self {
                $piece
            }
        }
    )*};
}

pieces! {
    Form<'v> => |form| Self::Form(form);
    &Form<'v> => |form| Self::Form(*form);
    Value<'v> => |value| Self::Value(value);
    &'v str => |word| Self::Word(word);
    &[Form<'v>] => |forms| Self::Several(forms.iter().map(Self::from).collect());
    Vec<Piece<'v>> => |items| Self::Several(items);
}

impl<'v> Expander<'_, 'v> {
    fn own_span(&self, place: Option<Place>) -> Option<Span> {
        let Place { source, span } = place?;
        let is_within = self.bounds.start <= span.start && span.end <= self.bounds.end;
        (is_within && std::sync::Arc::ptr_eq(&source, &self.source)).then_some(span)
    }

    pub(super) fn span_of(&self, value: Value<'v>, otherwise: Span) -> Span {
        self.own_span(Pair::of(self.cx, value).and_then(|list| list.place(self.cx))).unwrap_or(otherwise)
    }

    pub(super) fn form(&self, value: Value<'v>) -> Form<'v> {
        Form { value, span: self.span }
    }

    pub(super) fn item(&self, cell: Pair<'v>) -> Form<'v> {
        let value = Datum::open(self.cx, cell.car(self.cx));
        Form { value, span: self.span_of(value, self.own_span(cell.item_place(self.cx)).unwrap_or(self.span)) }
    }

    /// The items of a proper list.
    pub(super) fn items(&self, list: Value<'v>) -> Option<Vec<Form<'v>>> {
        let spine = Spine::of(self.cx, list);
        spine.is_proper(self.cx).then(|| spine.cells.into_iter().map(|cell| self.item(cell)).collect())
    }

    /// The items of a part of the current form, which has to be a list.
    pub(super) fn list(&mut self, form: Form<'v>) -> Result<Vec<Form<'v>>> {
        self.items(form.value).ok_or_else(|| self.mismatch())
    }

    /// The same, when there must be just so many.
    pub(super) fn exactly<const N: usize>(&mut self, forms: &[Form<'v>]) -> Result<[Form<'v>; N]> {
        forms.try_into().map_err(|_| self.mismatch())
    }

    /// A symbol's text, whatever its marks.
    pub(super) fn word(&self, form: Form<'v>) -> Option<&'v str> {
        Symbol::of(self.cx, form.value)?.name(self.cx).text().to_str()
    }

    /// A keyword's text, without colons.
    pub(super) fn key(&self, form: Form<'v>) -> Option<&'v str> {
        Keyword::of(self.cx, form.value)?.name(self.cx).text().to_str()
    }

    pub(super) fn required_word(&mut self, form: Form<'v>) -> Result<&'v str> {
        self.word(form).ok_or_else(|| self.mismatch())
    }

    pub(super) fn identifier(&mut self, form: Form<'v>) -> Result<Identifier> {
        Identifier::of(self.cx, form.value).ok_or_else(|| self.mismatch())
    }

    /// The symbol at the head of a list, and the rest. Any other form has an empty head.
    pub(super) fn shape(&self, form: Form<'v>) -> (&'v str, Vec<Form<'v>>) {
        let split = |items: Vec<Form<'v>>| Some((self.word(*items.first()?)?, items[1..].to_vec()));
        self.items(form.value).and_then(split).unwrap_or_default()
    }

    /// The rest of a list that starts with this keyword.
    pub(super) fn clause(&self, form: Form<'v>, key: &str) -> Option<Vec<Form<'v>>> {
        let head = self.item(Pair::of(self.cx, form.value)?);
        (self.key(head) == Some(key)).then(|| Some(self.items(form.value)?[1..].to_vec()))?
    }

    /// A name that no program has for a variable, or for a form either.
    pub(super) fn gensym(&mut self, name: &str) -> Value<'v> {
        data::gensym(self.cx, format!("({name})"))
    }

    /// Makes a piece into a form. Its lists get the current span.
    pub(super) fn assemble(&mut self, piece: Piece<'v>) -> Result<Form<'v>> {
        self.cx.check_depth()?;
        let (items, is_bracketed) = match piece {
            Piece::Form(form) => return Ok(form),
            Piece::Value(value) => return Ok(self.form(value)),
            Piece::Word(word) => {
                let value = match word.strip_suffix(':') {
                    Some(key) => data::keyword(self.cx, key),
                    None => data::symbol(self.cx, word),
                };
                return Ok(self.form(value));
            }
            Piece::Several(items) => (items, false),
            Piece::List { items, is_bracketed } => (items, is_bracketed),
        };
        let (mut list, mut pending) = (data::nil_of(self.cx, is_bracketed), items);
        if let (Some(mark), Some(&Piece::Word(head))) = (self.shown_mark, pending.first())
            && !is_bracketed
            && head != self.head()
        {
            pending[0] = Piece::Value(*Symbol::from_slot(data::symbol(self.cx, head)).marked(self.cx, mark));
        }
        while let Some(piece) = pending.pop() {
            if let Piece::Several(items) = piece {
                pending.extend(items);
                continue;
            }
            let item = self.assemble(piece)?;
            let cell = Pair::new(self.cx, item.value, list, is_bracketed);
            cell.set_place(self.cx, &self.source, self.span, item.span);
            list = *cell;
        }
        Ok(self.form(list))
    }

    pub(super) fn place(&self, span: Span) -> Option<Place> {
        (!self.source.text().is_empty()).then(|| Place { source: self.source.clone(), span })
    }

    /// Refuses the current form.
    pub(super) fn refuse(&mut self, class: &'static ClassDef, message: impl AsRef<str>) -> Thrown {
        let place = self.place(self.span);
        errors::syntax_error(self.cx, class, message, self.current.0, place)
    }

    /// Refuses a part of the current form.
    pub(super) fn refuse_part(&mut self, part: Form<'v>, message: impl AsRef<str>) -> Thrown {
        let place = self.place(part.span);
        errors::syntax_error(self.cx, &errors::SPECIAL_ERROR, message, part.value, place)
    }

    /// Refuses the current form for not having the shape that its head asks for.
    pub(super) fn mismatch(&mut self) -> Thrown {
        let expected = self.current.1.map(|entry| format!(": expected {}", entry.usage()));
        self.refuse(&errors::SYNTAX_MATCH_ERROR, format!("no matching syntax rule{}", expected.unwrap_or_default()))
    }

    /// Gives an error a place if it has none, and notes the use of a macro that it arose in.
    pub(super) fn explain(&mut self, thrown: Thrown, macro_use: Option<Value<'v>>, span: Span) -> Thrown {
        let place = self.place(span);
        let thrown = errors::locate(self.cx, thrown, place.clone());
        let (Some(form), Some(place)) = (macro_use, place) else { return thrown };
        let name = Pair::of(self.cx, form).map_or(self.form(form), |list| self.item(list));
        let (name, at, cx) = (self.word(name).unwrap_or_default(), place.location(), &mut *self.cx);
        let noted = cx.catch(thrown, &errors::COMPILER_ERROR).and_then(|error| {
            let note = format!("in the expansion of '{name}' at {}:{}:{}", place.source.name(), at.line, at.column + 1);
            let notes = cx.find_attr(*error, cx.name("__notes__"))?.and_then(List::of);
            if notes.is_none_or(|notes| notes.len(cx) < MAX_NOTES) {
                cx.call_method(*error, "add_note", &[*cx.str(note)])?;
            }
            Ok(cx.reraise(error))
        });
        noted.unwrap_or_else(|other| other)
    }
}
