//! Marking the symbols that a macro supplies.

use foldhash::HashMap;
use heddle::*;

use crate::lang::koskari::data::errors::{COMPILER_ERROR, syntax_error};
use crate::lang::koskari::data::{Datum, Mark, Pair, Spine, Symbol, is_symbol};
use crate::lang::koskari::read::{apply_layouts, is_quoted_block};

/// The mark of one expansion.
pub(super) struct Marker<'v> {
    /// Without one, symbols stay as they are.
    mark: Option<Mark>,
    /// By the identity of the symbol that each was made from.
    marked: HashMap<u64, Value<'v>>,
}

/// The cells of a list that a macro gives, which may not be circular.
pub(super) fn finite_spine<'v>(cx: &mut Context<'v>, list: Value) -> Result<Spine<'v>> {
    let spine = Spine::of(cx, list);
    if spine.loops_to(cx).is_some() {
        return Err(syntax_error(cx, &COMPILER_ERROR, "a macro cannot give a circular list", Value::NONE, None));
    }
    cx.reserve(spine.cells.len(), Pair::BYTES).map(|()| spine)
}

/// An item for a new list.
pub(super) struct Entry<'v> {
    pub form: Value<'v>,
    /// The cell that the macro has for it.
    pub own: Pair<'v>,
    /// The cell that the macro's user had it in.
    pub original: Option<Pair<'v>>,
}

/// Builds a list like `model`. Each item keeps the place where it was written, but for the first,
/// whose cell stands for the whole list.
pub(super) fn rebuild<'v>(cx: &mut Context<'v>, model: Pair<'v>, entries: &[Entry<'v>], tail: Value<'v>) -> Value<'v> {
    entries.iter().enumerate().rfold(tail, |rest, (index, entry)| {
        let cell = entry.own.with_halves(cx, entry.form, rest);
        if let Some(source) = if index == 0 { Some(model) } else { entry.original } {
            cell.set_origin(cx, source.origin(cx));
        }
        *cell
    })
}

impl<'v> Marker<'v> {
    pub fn new(cx: &mut Context<'v>) -> Self {
        Self { mark: Some(Mark::fresh(cx)), marked: HashMap::default() }
    }

    /// A symbol with the mark. Any other atom is itself.
    pub fn atom(&mut self, cx: &Context<'v>, atom: Value<'v>) -> Value<'v> {
        let (Some(symbol), Some(mark)) = (Symbol::of(cx, atom), self.mark) else { return atom };
        *self.marked.entry(atom.bits()).or_insert_with(|| *symbol.marked(cx, mark))
    }

    /// `layouts` is none under a quote, where a quoted block stays as it is.
    fn form(&mut self, cx: &mut Context<'v>, form: Value<'v>, layouts: Option<Dict<'v>>) -> Result<Value<'v>> {
        let Some(list) = Pair::of(cx, form) else {
            return Ok(Datum::of(cx, form).map_or_else(|| self.atom(cx, form), |_| Datum::open(cx, form)));
        };
        cx.check_depth()?;
        cx.poll()?;
        if let Some(globals) = layouts.filter(|_| is_quoted_block(cx, form))
            && let Some(folded) = apply_layouts(cx, &[form], globals)?.pop().filter(|folded| !folded.is(form))
        {
            return self.form(cx, folded, layouts);
        }
        const QUOTES: [&str; 4] = ["quote", "quasiquote", "quote-syntax", "quasiquote-syntax"];
        let layouts = layouts.filter(|_| !QUOTES.iter().any(|quote| is_symbol(cx, list.car(cx), quote)));
        let (spine, mut entries) = (finite_spine(cx, form)?, Vec::new());
        for own in spine.cells {
            let original = Datum::of(cx, own.car(cx)).and_then(|boxed| Pair::of(cx, boxed.origin(cx)));
            entries.push(Entry { form: self.form(cx, own.car(cx), layouts)?, own, original });
        }
        let tail = self.form(cx, spine.tail, layouts)?;
        Ok(rebuild(cx, list, &entries, tail))
    }
}

/// Turns what a macro's function has returned into a form: it opens the datums, marks the symbols
/// outside them, and applies a module's layouts to quoted blocks.
pub fn mark_result<'v>(cx: &mut Context<'v>, form: Value<'v>, globals: Dict<'v>) -> Result<Value<'v>> {
    Marker::new(cx).form(cx, form, Some(globals))
}

/// The same for what a fence's handler has returned, which gets no marks.
pub(super) fn lay_out_result<'v>(cx: &mut Context<'v>, form: Value<'v>, globals: Dict<'v>) -> Result<Value<'v>> {
    Marker { mark: None, marked: HashMap::default() }.form(cx, form, Some(globals))
}
