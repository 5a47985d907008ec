//! The macros that abbreviate branches, scopes, comprehensions and functions.

use std::ops::RangeInclusive;

use heddle::*;

use super::Expander;
use super::form::{Form, Piece, round, square};
use crate::lang::koskari::data::{self, Spine, pragma};

/// What the placeholders in a thunk have turned out to be.
#[derive(Default)]
struct Placeholders<'v> {
    numbered: Vec<(usize, Value<'v>)>,
    rest: Option<Value<'v>>,
}

impl<'v> Expander<'_, 'v> {
    pub(super) fn renamed(
        &mut self,
        head: &'v str,
        counts: RangeInclusive<usize>,
        forms: &[Form<'v>],
    ) -> Result<Piece<'v>> {
        if counts.contains(&forms.len()) { Ok(round![head, forms]) } else { Err(self.mismatch()) }
    }

    pub(super) fn chained(&mut self, head: &'v str, forms: &[Form<'v>]) -> Result<Piece<'v>> {
        match forms {
            [_, _] => Ok(round![head, forms]),
            [earlier @ .., last] if earlier.len() > 1 => Ok(round![head, round![self.head(), earlier], last]),
            _ => Err(self.mismatch()),
        }
    }

    pub(super) fn if_form(&mut self, forms: &[Form<'v>]) -> Result<Piece<'v>> {
        let (test, then, otherwise) = match *forms {
            [test, then] => (test, then, Value::NONE.into()),
            [test, then, otherwise] => (test, then, otherwise.into()),
            [test, first, then, second, otherwise]
                if [self.key(first), self.key(second)] == [Some("then"), Some("else")] =>
            {
                (test, then, Piece::from(otherwise))
            }
            _ => return Err(self.mismatch()),
        };
        Ok(round!["cond", square![test, then], square!["else:", otherwise]])
    }

    pub(super) fn ternary(&mut self, forms: &[Form<'v>]) -> Result<Piece<'v>> {
        match forms {
            [test] => Ok(round!["truth", test]),
            [_, _] => Ok(round!["cond", square![forms], square!["else:", Value::FALSE]]),
            _ => self.exactly::<3>(forms).and_then(|forms| self.if_form(&forms)),
        }
    }

    pub(super) fn assert(&mut self, forms: &[Form<'v>]) -> Result<Piece<'v>> {
        let ([test] | [test, _]) = *forms else { return Err(self.mismatch()) };
        if !pragma::is_on(self.cx, self.globals(), "compiler/enable-asserts") {
            return Ok(Value::NONE.into());
        }
        Ok(round!["unless", test, round!["raise", round!["AssertionError", &forms[1..]]]])
    }

    /// `when` or `unless`.
    pub(super) fn guarded(&mut self, truth: bool, forms: &[Form<'v>]) -> Result<Piece<'v>> {
        match forms {
            [] | [_] => Err(self.mismatch()),
            _ if truth => Ok(round!["cond", square![forms], square!["else:", Value::NONE]]),
            [test, body @ ..] => Ok(round!["cond", square![test, Value::NONE], square!["else:", body]]),
        }
    }

    /// The items of the list that comes first, and the body after it.
    fn header<'f>(&mut self, forms: &'f [Form<'v>]) -> Result<(Vec<Form<'v>>, &'f [Form<'v>])> {
        match forms {
            [header, body @ ..] if !body.is_empty() => Ok((self.list(*header)?, body)),
            _ => Err(self.mismatch()),
        }
    }

    pub(super) fn let_star(&mut self, forms: &[Form<'v>]) -> Result<Piece<'v>> {
        let (bindings, body) = self.header(forms)?;
        Ok(match &bindings[..] {
            [] | [_] => round!["let", forms],
            [first, rest @ ..] => round!["let", square![first], round!["let*", square![rest], body]],
        })
    }

    pub(super) fn letrec(&mut self, forms: &[Form<'v>]) -> Result<Piece<'v>> {
        let ((_, body), (names, values)) = (self.header(forms)?, self.bindings(forms[0])?);
        let definitions: Vec<_> = names.iter().zip(values).map(|(name, value)| round!["define", name, value]).collect();
        Ok(round!["let", square![], definitions, body])
    }

    pub(super) fn let_values(&mut self, forms: &[Form<'v>]) -> Result<Piece<'v>> {
        let ((header, body), whole) = (self.header(forms)?, self.gensym("values"));
        let [pattern, value] = self.exactly(&header)?;
        Ok(round!["let", square![square![whole, value]], round!["define-values", pattern, whole], body])
    }

    pub(super) fn local_functions(&mut self, scope: &'v str, forms: &[Form<'v>]) -> Result<Piece<'v>> {
        let ((functions, body), mut bindings) = (self.header(forms)?, Vec::new());
        for function in functions {
            let parts = self.list(function)?;
            bindings.push(square![parts.first().ok_or_else(|| self.mismatch())?, round!["function", &parts[..]]]);
        }
        Ok(round![scope, square![bindings], body])
    }

    /// A loop over `items` that does what `collect` makes of a comprehension's body, if its filter allows.
    /// Gives the form of the items too, which is evaluated outside the comprehension's scope.
    fn comprehension(
        &mut self,
        forms: &[Form<'v>],
        items: Value<'v>,
        collect: impl FnOnce(&mut Self, &[Form<'v>]) -> Piece<'v>,
    ) -> Result<(Form<'v>, Piece<'v>)> {
        let ((_, body), (pattern, source)) = (self.header(forms)?, self.binding(forms[0])?);
        let (filter, filtered) = match body {
            [only] => self.shape(*only),
            _ => (self.key(body[0]).unwrap_or_default(), body[1..].to_vec()),
        };
        let pass = match (filter, &filtered[..]) {
            ("when" | "unless", [test, body @ ..]) if !body.is_empty() => round![filter, test, collect(self, body)],
            _ => collect(self, body),
        };
        Ok((source, round!["for-each", square![pattern, items], pass]))
    }

    pub(super) fn each(&mut self, forms: &[Form<'v>]) -> Result<Piece<'v>> {
        let items = self.gensym("items");
        let (source, repeat) = self.comprehension(forms, items, |_, body| round!["yield", round!["begin", body]])?;
        Ok(round![round!["function", "each", square![items], repeat, Value::NONE], source])
    }

    /// A comprehension that fills a new container.
    fn collecting(
        &mut self,
        forms: &[Form<'v>],
        container: &'v str,
        collect: impl FnOnce(&mut Self, Value<'v>, &[Form<'v>]) -> Piece<'v>,
    ) -> Result<Piece<'v>> {
        let (items, result) = (self.gensym("items"), self.gensym("result"));
        let (source, repeat) = self.comprehension(forms, items, |this, body| collect(this, result, body))?;
        Ok(round!["let", square![square![items, source], square![result, round![container]]], repeat, result])
    }

    pub(super) fn list_each(&mut self, forms: &[Form<'v>]) -> Result<Piece<'v>> {
        self.collecting(forms, "#list", |_, list, body| round!["#list-append", list, round!["begin", body]])
    }

    pub(super) fn dict_each(&mut self, forms: &[Form<'v>]) -> Result<Piece<'v>> {
        self.collecting(forms, "#dict", |this, dict, body| match *body {
            [first, key, second, value] if [this.key(first), this.key(second)] == [Some("key"), Some("value")] => {
                round!["set-item", dict, key, value]
            }
            _ => {
                let (key, value) = (this.gensym("key"), this.gensym("value"));
                let entry = round!["define-values", square![key, value], round!["begin", body]];
                round!["begin", entry, round!["set-item", dict, key, value]]
            }
        })
    }

    pub(super) fn compose(&mut self, forms: &[Form<'v>]) -> Result<Piece<'v>> {
        let (&innermost, outer) = forms.split_last().ok_or_else(|| self.mismatch())?;
        if outer.is_empty() {
            return Ok(innermost.into());
        }
        let (formals, arguments) = self.forwarding();
        let mut call = self.assemble(round![innermost, arguments])?;
        for function in outer.iter().rev() {
            call = self.assemble(round![function, call])?;
        }
        Ok(round!["lambda", formals, call])
    }

    /// Notes the placeholders in a form, outside any inner thunk, and replaces `...` with a spread of the rest.
    fn fill_placeholders(&mut self, form: Form<'v>, found: &mut Placeholders<'v>) -> Result<Vec<Value<'v>>> {
        if let Some(number) = self.word(form).and_then(|word| word.strip_prefix('%')?.parse().ok()) {
            found.numbered.push((number, form.value));
        } else if form.value.is(Value::ELLIPSIS) {
            let rest = *found.rest.get_or_insert_with(|| self.gensym("rest"));
            return Ok(vec![data::keyword(self.cx, "*"), rest]);
        }
        let spine = Spine::of(self.cx, form.value);
        if spine.loops_to(self.cx).is_some() || self.shape(form).0 == "gensym-thunk" {
            return Ok(vec![form.value]);
        }
        let mut list = spine.tail;
        for &cell in spine.cells.iter().rev() {
            for item in self.nested(|this| this.fill_placeholders(this.item(cell), found))?.into_iter().rev() {
                list = *cell.with_halves(self.cx, item, list);
            }
        }
        Ok(vec![list])
    }

    pub(super) fn thunk(&mut self, forms: &[Form<'v>]) -> Result<Piece<'v>> {
        let (mut found, mut body) = (Placeholders::default(), Vec::new());
        for &form in forms {
            body.extend(self.fill_placeholders(form, &mut found)?.into_iter().map(Piece::from));
        }
        found.numbered.sort_by_key(|&(number, _)| number);
        found.numbered.dedup_by_key(|&mut (number, _)| number);
        if found.numbered.iter().zip(1..).any(|(&(number, _), expected)| number != expected) {
            return Err(self.refuse_part(self.form(self.current.0), "a thunk's placeholders must count up from %1"));
        }
        let numbered = found.numbered.into_iter().map(|(_, name)| name.into());
        let formals: Vec<Piece> =
            numbered.chain(found.rest.into_iter().flat_map(|rest| ["*:".into(), rest.into()])).collect();
        Ok(round!["lambda", square![formals], body])
    }

    pub(super) fn datum(&mut self, forms: &[Form<'v>], quotes: bool) -> Result<Piece<'v>> {
        let ([form] | [form, _]) = *forms else { return Err(self.mismatch()) };
        let position = self.place(form.span).map(|place| place.position(self.cx));
        let position = forms.get(1).map_or(position.unwrap_or(Value::NONE).into(), Piece::from);
        Ok(round!["call", "datum", if quotes { round!["quote", form] } else { form.into() }, position])
    }
}
