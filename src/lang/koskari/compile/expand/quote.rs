//! Making cells: `cons`, `quote` and `quasiquote`. Each evaluation makes new ones.

use heddle::*;

use super::super::tree::Node;
use super::Expander;
use super::build::Held;
use super::form::Form;
use crate::lang::koskari::data::{self, Datum, Pair, Spine, errors};

/// Up to this many cells are made one at a time, and more from a list of their cars.
const MAX_CHAINED: usize = 8;

#[derive(Clone, Copy)]
struct Quoting {
    has_holes: bool,
    keeps_marks: bool,
}

impl<'v> Expander<'_, 'v> {
    /// Cells for some values, and for the items of those that are marked, in front of a tail.
    fn cells(&mut self, mut cars: Vec<(Node, bool)>, tail: Node, is_bracketed: bool) -> Result<Node> {
        let (splices, mut held) = (cars.iter().any(|&(_, is_spliced)| is_spliced), Held::new());
        if splices {
            self.hold_operands(&mut held, cars.iter_mut().map(|(car, _)| car));
        }
        if splices || cars.len() > MAX_CHAINED {
            let unpack =
                |(car, is_spliced)| Ok((if is_spliced { self.apply("unpack", [car])? } else { car }, is_spliced));
            let cars = cars.into_iter().map(unpack).collect::<Result<_>>().map(|cars| self.spread_list(cars))?;
            return self.apply("link_cells", [self.holding(held, cars), tail, self.truth(is_bracketed)]);
        }
        let constructor = if is_bracketed { "new_bracket_pair" } else { "new_pair" };
        cars.into_iter().try_rfold(tail, |cdr, (car, _)| self.apply(constructor, [car, cdr]))
    }

    /// With `has_tail`, the last of several operands is the last cdr.
    pub(super) fn cons(&mut self, forms: &[Form<'v>], is_bracketed: bool, has_tail: bool) -> Result<Node> {
        if has_tail && forms.is_empty() {
            return Err(self.mismatch());
        } else if self.has_keywords(forms) && self.current.1.is_some() {
            return self.twin(forms);
        }
        let mut cars = self.expand_all(forms)?;
        let tail = cars.pop_if(|_| has_tail && forms.len() > 1).unwrap_or_else(|| self.nil(is_bracketed));
        self.cells(cars.into_iter().map(|car| (car, false)).collect(), tail, is_bracketed)
    }

    pub(super) fn quotation(&mut self, forms: &[Form<'v>], has_holes: bool, keeps_marks: bool) -> Result<Node> {
        let [form] = self.exactly(forms)?;
        self.template(form, Quoting { has_holes, keeps_marks })
    }

    pub(super) fn stray_unquote(&mut self, _: &[Form<'v>]) -> Result<Node> {
        Err(self.refuse(&errors::SPECIAL_ERROR, format!("{} is only valid inside quasiquote", self.head())))
    }

    /// The head and the operand of a list of two whose head is a symbol.
    fn prefixed(&self, list: Value<'v>) -> Option<(&'v str, Form<'v>)> {
        let first = Pair::of(self.cx, list)?;
        let second =
            Pair::of(self.cx, first.cdr(self.cx)).filter(|second| data::is_nil(self.cx, second.cdr(self.cx)))?;
        Some((self.word(self.item(first))?, self.item(second)))
    }

    fn template(&mut self, form: Form<'v>, quoting: Quoting) -> Result<Node> {
        self.nested(|this| match this.prefixed(form.value).filter(|_| quoting.has_holes) {
            Some(("unquote", hole)) => this.expand(hole),
            Some(("unquote-splicing", _)) => Err(this.refuse_part(form, "unquote-splicing not in list position")),
            Some(("quasiquote" | "quasiquote-syntax", _)) => this.copy(form, Quoting { has_holes: false, ..quoting }),
            _ => this.copy(form, quoting),
        })
    }

    fn copy(&mut self, form: Form<'v>, quoting: Quoting) -> Result<Node> {
        let spine = Spine::of(self.cx, form.value);
        if spine.cells.is_empty() || spine.loops_to(self.cx).is_some() {
            return Ok(self.object(if quoting.keeps_marks {
                form.value
            } else {
                data::strip_marks(self.cx, form.value)
            }));
        }
        let (mut cars, mut tail) = (Vec::new(), Datum::open(self.cx, spine.tail));
        for (index, &cell) in spine.cells.iter().enumerate() {
            let hole = |list| self.prefixed(list).filter(|_| quoting.has_holes);
            if index > 0 && matches!(hole(*cell), Some(("unquote" | "unquote-splicing", _))) {
                tail = *cell;
                break;
            }
            cars.push(match hole(self.item(cell).value) {
                Some(("unquote-splicing", items)) => (self.expand(items)?, true),
                _ => (self.template(self.item(cell), quoting)?, false),
            });
        }
        let tail = self.template(self.form(tail), quoting)?;
        self.cells(cars, tail, data::is_bracketed(self.cx, form.value))
    }
}
