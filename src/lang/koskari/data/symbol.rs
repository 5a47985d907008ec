//! Symbols, keywords, and the marks that keep a macro's names apart from its user's.
//!
//! Plain symbols and keywords are interned. A gensym is a symbol with one more mark than its parent.
//! It is interned only once a program could name it, by its spelling or its marks, so expansions leave none behind.

use std::sync::Arc;

use heddle::text::Text;
use heddle::*;

use super::Pair;
use crate::lang::koskari::control::call_demanded;
use crate::lang::python::text;

pub static SYMBOL: ClassDef = ClassDef::new("symbol")
    .fields(Symbol::FIELDS)
    .members(&[SymbolMembers::ALL, AtomMembers::ALL])
    .list_part(ListPart::Atom)
    .domestic()
    .sealed();
pub static GENSYM: ClassDef = ClassDef::new("gensym").extends(&SYMBOL).members(&[GensymMembers::ALL]).sealed();
pub static KEYWORD: ClassDef = ClassDef::new("keyword")
    .fields(Keyword::FIELDS)
    .members(&[KeywordMembers::ALL, AtomMembers::ALL])
    .list_part(ListPart::Atom)
    .domestic()
    .sealed();

#[record(SYMBOL)]
pub struct Symbol<'v> {
    /// Its text, without marks.
    name: Name<'v>,
    /// The symbol that it is with one mark less.
    parent: Option<Symbol<'v>>,
    last_mark: Option<i64>,
}

#[record(KEYWORD)]
pub struct Keyword<'v> {
    /// Its text, without colons.
    name: Name<'v>,
}

/// Tells one expansion of a macro, or one call of `gensym`, from all others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mark(i64);

#[derive(Default)]
struct MarksMade(i64);

impl Mark {
    pub fn fresh(cx: &mut Context) -> Self {
        let made = cx.state::<MarksMade>();
        made.0 += 1;
        Self(made.0)
    }
}

fn intern<'v, T: Record<'v> + IntoValue<'v>>(cx: &mut Context<'v>, table: &'static Key, text: &Text) -> Value<'v> {
    let table = cx.stored_dict(table);
    let name = cx.name(text);
    table.get_name(cx, name).unwrap_or_else(|| {
        let made = T::create(cx, &[*name]).into_value(cx);
        table.set_name(cx, name, made);
        made
    })
}

pub fn symbol<'v>(cx: &mut Context<'v>, name: impl AsRef<Text>) -> Value<'v> {
    static SYMBOLS: Key = Key::new();
    intern::<Symbol>(cx, &SYMBOLS, name.as_ref())
}

/// The gensyms that a program could name, by their spelling.
static GENSYMS: Key = Key::new();

/// The keyword with this name, which has no colon at either end.
pub fn keyword<'v>(cx: &mut Context<'v>, name: impl AsRef<Text>) -> Value<'v> {
    static KEYWORDS: Key = Key::new();
    intern::<Keyword>(cx, &KEYWORDS, name.as_ref())
}

/// A symbol that is unlike any other.
pub fn gensym<'v>(cx: &mut Context<'v>, name: impl AsRef<Text>) -> Value<'v> {
    let (base, mark) = (Symbol::from_slot(symbol(cx, name)), Mark::fresh(cx));
    *base.marked(cx, mark)
}

/// The plain symbol under a gensym. Any other value is itself.
pub fn strip_marks<'v>(cx: &Context<'v>, value: Value<'v>) -> Value<'v> {
    Symbol::of(cx, value).and_then(|symbol| symbol.lineage(cx).last()).map_or(value, |base| *base)
}

/// Whether a value is a symbol with this name, whatever its marks.
pub fn is_symbol(cx: &Context, value: Value, name: &str) -> bool {
    Symbol::of(cx, value).is_some_and(|symbol| symbol.name(cx).text() == name)
}

impl<'v> Symbol<'v> {
    /// A new gensym with this symbol's marks and one more.
    pub fn marked(self, cx: &Context<'v>, mark: Mark) -> Self {
        let slots = [*self.name(cx), *self, mark.0.into_value(cx)];
        Self::create_as(cx, cx.class(&GENSYM), &slots).expect("a gensym is a symbol")
    }

    fn lineage(self, cx: &Context<'v>) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), move |symbol| symbol.parent(cx))
    }

    /// Its name and its marks.
    fn spelling(self, cx: &mut Context<'v>) -> Name<'v> {
        if self.parent(cx).is_none() {
            return self.name(cx);
        }
        let spelling = cx.name(Identifier::of(cx, *self).map(|marked| marked.to_string()).unwrap_or_default());
        let named = cx.stored_dict(&GENSYMS);
        if named.get_name(cx, spelling).is_none() {
            named.set_name(cx, spelling, *self);
        }
        spelling
    }

    /// The gensym that was first given its spelling.
    fn interned(self, cx: &mut Context<'v>) -> Self {
        let spelling = self.spelling(cx);
        cx.stored_dict(&GENSYMS).get_name(cx, spelling).map_or(self, Self::from_slot)
    }

    /// Oldest first.
    fn marks(self, cx: &Context<'v>) -> Vec<i64> {
        let mut marks: Vec<_> = self.lineage(cx).filter_map(|symbol| symbol.last_mark(cx)).collect();
        marks.reverse();
        marks
    }
}

/// A symbol and its marks, off the heap: what a variable is known by.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Identifier {
    name: Arc<str>,
    marks: Vec<i64>,
}

impl Identifier {
    /// One with no marks.
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), marks: Vec::new() }
    }

    pub fn of(cx: &Context, value: Value) -> Option<Self> {
        let symbol = Symbol::of(cx, cx.pin(value))?;
        Some(Self { name: symbol.name(cx).text().to_string_lossy().into(), marks: symbol.marks(cx) })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn is_marked(&self) -> bool {
        !self.marks.is_empty()
    }

    /// The same with one mark less.
    pub fn unmarked(&self) -> Option<Self> {
        self.marks.split_last().map(|(_, marks)| Self { name: self.name.clone(), marks: marks.to_vec() })
    }
}

/// The name with its marks, as `str` gives it.
impl std::fmt::Display for Identifier {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.name)?;
        self.marks.iter().try_for_each(|mark| write!(f, "#{mark:x}"))
    }
}

fn atom_text<'v>(cx: &mut Context<'v>, atom: Value<'v>) -> Str<'v> {
    match Symbol::of(cx, atom) {
        Some(symbol) => symbol.spelling(cx).as_str(),
        None => Keyword::from_slot(atom).name(cx).as_str(),
    }
}

/// Splits an atom with a method of strings, into atoms of its own kind.
fn split_atom<'v>(cx: &mut Context<'v>, atom: Value<'v>, method: &str, args: Args<'_, 'v>) -> Result<List<'v>> {
    let text = atom_text(cx, atom);
    let method = cx.get_attr(*text, cx.name(method))?;
    let (pieces, atoms) = (cx.call_with(method, args)?, List::new(cx, &[]));
    cx.for_each(pieces, |cx, piece| {
        let piece = Str::from_slot(piece);
        let piece = if Keyword::of(cx, atom).is_some() { keyword(cx, piece) } else { symbol(cx, piece) };
        atoms.push(cx, piece)
    })?;
    Ok(atoms)
}

/// A symbol or a keyword.
#[derive(Clone, Copy)]
struct Atom<'v>(Value<'v>);

impl<'v> FromValue<'v> for Atom<'v> {
    fn expected() -> &'static str {
        "symbol"
    }

    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        Ok((Symbol::of(cx, value).is_some() || Keyword::of(cx, value).is_some()).then_some(Self(value)))
    }
}

#[natives]
impl AtomMembers {
    fn __str__<'v>(cx: &mut Context<'v>, this: Atom<'v>) -> Str<'v> {
        atom_text(cx, this.0)
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: Atom<'v>) -> Result<String> {
        let spelling = atom_text(cx, this.0);
        let quoted = text::repr(cx, *spelling)?;
        Ok(format!("<{} {quoted}>", cx.type_name(this.0)))
    }

    fn __len__<'v>(cx: &mut Context<'v>, this: Atom<'v>) -> usize {
        atom_text(cx, this.0).count()
    }

    /// Itself, without marks.
    #[getter]
    fn base<'v>(cx: &Context<'v>, this: Atom<'v>) -> Value<'v> {
        strip_marks(cx, this.0)
    }

    /// Splits it from the left, as a string would be split.
    fn split<'v>(cx: &mut Context<'v>, this: Atom<'v>, args: Args<'_, 'v>) -> Result<List<'v>> {
        split_atom(cx, this.0, "split", args)
    }

    /// Splits it from the right, as a string would be split.
    fn rsplit<'v>(cx: &mut Context<'v>, this: Atom<'v>, args: Args<'_, 'v>) -> Result<List<'v>> {
        split_atom(cx, this.0, "rsplit", args)
    }
}

#[natives]
impl SymbolMembers {
    fn __new__<'v>(cx: &mut Context<'v>, _cls: Class<'v>, name: Value<'v>) -> Result<Value<'v>> {
        if Symbol::of(cx, name).is_some() {
            return Ok(name);
        }
        let name = text::to_str(cx, name)?;
        Ok(cx.stored_dict(&GENSYMS).get_str(cx, name).unwrap_or_else(|| symbol(cx, name)))
    }

    fn __kos_repr__<'v>(cx: &Context<'v>, this: Symbol<'v>) -> Name<'v> {
        this.name(cx)
    }
}

#[natives]
impl GensymMembers {
    fn __new__<'v>(
        cx: &mut Context<'v>,
        _cls: Class<'v>,
        #[named] name: OrNone<Value<'v>>,
        #[named] predicate: OrNone<Value<'v>>,
        #[named_only] marks: OrNone<Value<'v>>,
    ) -> Result<Symbol<'v>> {
        let name = name.0.unwrap_or_else(|| *cx.name("<gensym>"));
        let base = Symbol::from_slot(SymbolMembers::__new__(cx, cx.class(&SYMBOL), name)?);
        if let Some(marks) = marks.0 {
            let marks = cx.tuple_of(marks)?.items();
            cx.reserve(marks.len(), Pair::BYTES)?;
            let add = |base: Symbol<'v>, &mark| cx.index_i64(mark).map(|mark| base.marked(cx, Mark(mark)));
            return marks.iter().try_fold(base, add).map(|made| made.interned(cx));
        }
        loop {
            let mark = Mark::fresh(cx);
            let made = base.marked(cx, mark);
            let verdict = predicate.0.map_or(Ok(Value::TRUE), |accepts| call_demanded(cx, accepts, &[*made]))?;
            if cx.is_true(verdict)? {
                return Ok(made);
            }
            cx.poll()?;
        }
    }

    /// Returns a mark that nothing has yet.
    fn next_mark(cx: &mut Context) -> i64 {
        Mark::fresh(cx).0
    }

    /// Its marks, oldest first.
    #[getter]
    fn marks<'v>(cx: &mut Context<'v>, this: Symbol<'v>) -> Tuple<'v> {
        this.interned(cx);
        Tuple::new(cx, &this.marks(cx).into_iter().map(|mark| mark.into_value(cx)).collect::<Vec<_>>())
    }
}

#[natives]
impl KeywordMembers {
    fn __new__<'v>(cx: &mut Context<'v>, _cls: Class<'v>, name: Value<'v>) -> Result<Value<'v>> {
        let name = text::to_str(cx, name)?.text().to_string_lossy();
        Ok(keyword(cx, name.trim_matches(':')))
    }

    fn __kos_repr__<'v>(cx: &Context<'v>, this: Keyword<'v>) -> String {
        let name = this.name(cx);
        if name.text().is_empty() { "::".into() } else { format!("{name}:") }
    }
}
