//! The lines of one function.

use std::sync::Arc;

use foldhash::HashMap;

use super::literal::Symbol;
use super::scanner::{Mistake, Result, Scanner};
use super::spelling::{Selector, read_instruction};
use crate::bytecode::{
    Arguments, Builder, Cell, CellOrigin, Constant, ConstantId, ExtentId, ExtentKind, FunctionId, FunctionKind,
    Instruction, Label, Local, NameId, Parameters, Source, Span, Verified,
};

/// The things of one kind that have been defined so far.
pub(super) struct Table<T> {
    noun: &'static str,
    rows: HashMap<Symbol, T>,
}

impl<T: Clone> Table<T> {
    pub fn new(noun: &'static str) -> Self {
        Self { noun, rows: HashMap::default() }
    }

    pub fn define(&mut self, symbol: Symbol, at: u32, row: T) -> Result<()> {
        if self.rows.contains_key(&symbol) {
            return Err(Mistake::new(at, format!("the {} {symbol} is defined twice", self.noun)));
        }
        self.rows.insert(symbol, row);
        Ok(())
    }

    fn find(&self, symbol: &Symbol, at: u32) -> Result<T> {
        let missing = || Mistake::new(at, format!("no {} {symbol} is defined before here", self.noun));
        self.rows.get(symbol).cloned().ok_or_else(missing)
    }

    fn read(&self, scanner: &mut Scanner) -> Result<T> {
        let at = scanner.offset();
        self.find(&scanner.symbol()?, at)
    }
}

/// A label, which may be used before its place.
struct Target {
    label: Label,
    first_use: u32,
    is_placed: bool,
}

/// A function whose `end` has not been reached.
pub(super) struct Draft {
    pub symbol: Symbol,
    /// The offset of that symbol.
    pub start: u32,
    builder: Builder,
    /// What its positions refer to. If there is nothing, an instruction's position is its own in the file.
    source: Option<Arc<Source>>,
    span: Span,
    qualified_name: String,
    doc: Option<Constant>,
    locals: Table<Local>,
    cells: Table<Cell>,
    functions: Table<FunctionId>,
    extents: Table<Option<ExtentId>>,
    labels: HashMap<Symbol, Target>,
    /// The offset of each statement.
    offsets: Vec<u32>,
}

impl Draft {
    /// Reads what follows the word `function`.
    pub fn begin(
        scanner: &mut Scanner,
        sources: &Table<Arc<Source>>,
        file: &Arc<Source>,
        enclosing: Option<&Self>,
    ) -> Result<Self> {
        let (start, symbol) = (scanner.offset(), scanner.symbol()?);
        let (parameters, names) = parameters(scanner)?;
        let source = match scanner.eat_word("in") {
            true => Some(sources.read(scanner)?),
            false => enclosing.and_then(|outer| outer.source.clone()),
        };
        let mut draft = Self {
            builder: Builder::new(&symbol.name, source.as_ref().unwrap_or(file).clone()),
            qualified_name: symbol.name.clone(),
            symbol,
            start,
            source,
            span: Span::default(),
            doc: None,
            locals: Table::new("local"),
            cells: Table::new("cell"),
            functions: Table::new("function"),
            extents: Table::new("extent"),
            labels: HashMap::default(),
            offsets: Vec::new(),
        };
        draft.builder.set_parameters(parameters);
        names.into_iter().try_for_each(|(at, symbol)| draft.add_local(symbol, at))?;
        Reader { scanner, draft: &mut draft }.position(start)?;
        draft.span = draft.builder.span();
        Ok(draft)
    }

    fn add_local(&mut self, symbol: Symbol, at: u32) -> Result<()> {
        let local = self.builder.local(&symbol.name);
        self.locals.define(symbol, at, local)
    }

    fn target(&mut self, symbol: Symbol, at: u32) -> &mut Target {
        let new = || Target { label: self.builder.label(), first_use: at, is_placed: false };
        self.labels.entry(symbol).or_insert_with(new)
    }

    /// Finishes a function that is nested in this one.
    pub fn adopt(&mut self, nested: Self) -> Result<()> {
        let (symbol, at) = (nested.symbol.clone(), nested.start);
        let id = self.builder.function(nested.finish()?);
        self.functions.define(symbol, at, id)
    }

    pub fn finish(mut self) -> Result<Verified> {
        let unplaced = self.labels.iter().filter(|(_, target)| !target.is_placed);
        if let Some((symbol, target)) = unplaced.min_by_key(|(_, target)| target.first_use) {
            let message = format!("in {}: the label {symbol} has no place", self.qualified_name);
            return Err(Mistake::new(target.first_use, message));
        }
        self.builder.describe(self.qualified_name, self.span, self.doc);
        self.builder.finish().map_err(|error| {
            let at = error.instruction.and_then(|index| self.offsets.get(index));
            Mistake::new(at.copied().unwrap_or(self.start), error)
        })
    }
}

/// Reads a parameter list as Python writes one. The names come in the order of the locals.
fn parameters(scanner: &mut Scanner) -> Result<(Parameters, Vec<(u32, Symbol)>)> {
    let (mut parameters, mut declared, mut collecting) = (Parameters::default(), Vec::new(), Vec::new());
    let mut is_past_star = false;
    scanner.expect('(')?;
    scanner.list(')', |scanner| {
        let named = |scanner: &mut Scanner| Ok((scanner.offset(), scanner.symbol()?));
        if parameters.named_rest {
            return Err(scanner.expected("')'"));
        } else if scanner.rest().starts_with("**") {
            scanner.advance(2);
            parameters.named_rest = true;
            collecting.push(named(scanner)?);
        } else if !is_past_star && scanner.eat('*') {
            (is_past_star, parameters.rest) = (true, !scanner.rest().starts_with(','));
            collecting.extend(parameters.rest.then(|| named(scanner)).transpose()?);
        } else if !is_past_star && parameters.positional_only == 0 && scanner.eat('/') {
            parameters.positional_only = parameters.positional;
        } else {
            declared.push(named(scanner)?);
            *(if is_past_star { &mut parameters.keyword_only } else { &mut parameters.positional }) += 1;
        }
        Ok(())
    })?;
    declared.append(&mut collecting);
    Ok((parameters, declared))
}

/// Reads a line into a function.
pub(super) struct Reader<'a, 's> {
    pub scanner: &'a mut Scanner<'s>,
    pub draft: &'a mut Draft,
}

impl Reader<'_, '_> {
    /// Reads a declaration or an instruction.
    pub fn line(&mut self, enclosing: Option<&Draft>) -> Result<()> {
        let (at, word) = (self.scanner.offset(), self.scanner.word("an instruction")?);
        match word {
            "qualified" => self.draft.qualified_name = self.scanner.name()?,
            "doc" => self.draft.doc = Some(self.scanner.constant()?),
            "kind" => self.draft.builder.set_kind(self.scanner.choice(FunctionKind::WORDS)?),
            "resumable" => self.draft.builder.set_resumable(),
            "exposes_locals" => self.draft.builder.expose_locals(),
            "local" => self.each(|draft, symbol, at| draft.add_local(symbol, at))?,
            "share" => {
                self.each(|draft, symbol, at| draft.locals.find(&symbol, at).map(|id| draft.builder.share(id)))?
            }
            "cell" => self.declare_cell(None)?,
            "capture" => {
                let outer = enclosing.ok_or_else(|| Mistake::new(at, "the top level has no cell to capture"))?;
                self.declare_cell(Some(outer))?;
            }
            "extent" => self.declare_extent()?,
            "within" => self.draft.builder.set_extent(self.draft.extents.read(self.scanner)?),
            "outside" => self.draft.builder.set_extent(None),
            _ => self.instruction(word, at)?,
        }
        Ok(())
    }

    fn each(&mut self, action: impl Fn(&mut Draft, Symbol, u32) -> Result<()>) -> Result<()> {
        loop {
            let at = self.scanner.offset();
            action(self.draft, self.scanner.symbol()?, at)?;
            if !self.scanner.eat(',') {
                return Ok(());
            }
        }
    }

    fn declare_cell(&mut self, captured_from: Option<&Draft>) -> Result<()> {
        let (at, symbol) = (self.scanner.offset(), self.scanner.symbol()?);
        let origin = match (captured_from, self.scanner.eat('=')) {
            (None, false) => CellOrigin::Empty,
            (None, true) => CellOrigin::Parameter(self.local()?),
            (Some(outer), false) => CellOrigin::Captured(outer.cells.find(&symbol, at)?),
            (Some(outer), true) => CellOrigin::Captured(outer.cells.read(self.scanner)?),
        };
        let cell = self.draft.builder.cell(&symbol.name, origin);
        self.draft.cells.define(symbol, at, cell)
    }

    fn declare_extent(&mut self) -> Result<()> {
        type Read = fn(&mut Reader) -> Result<ExtentKind>;
        const KINDS: [(&str, Read); 4] = [
            ("catch", |reader| reader.label().map(ExtentKind::Catch)),
            ("handling", |_| Ok(ExtentKind::Handling)),
            ("prompt", |reader| reader.label().map(ExtentKind::Prompt)),
            ("mark", |_| Ok(ExtentKind::Mark)),
        ];
        let (at, symbol) = (self.scanner.offset(), self.scanner.symbol()?);
        let kind = self.scanner.choice(&KINDS)?(self)?;
        self.scanner.expect_word("depth")?;
        let depth = self.scanner.number()?;
        let parent = if self.scanner.eat_word("inside") { self.draft.extents.read(self.scanner)? } else { None };
        let builder = &mut self.draft.builder;
        let current = builder.extent();
        builder.set_extent(parent);
        builder.enter(kind, depth);
        self.draft.extents.define(symbol, at, builder.extent())?;
        builder.set_extent(current);
        Ok(())
    }

    pub fn place_label(&mut self) -> Result<()> {
        let (at, symbol) = (self.scanner.offset(), self.scanner.symbol()?);
        self.scanner.expect(':')?;
        let target = self.draft.target(symbol.clone(), at);
        if std::mem::replace(&mut target.is_placed, true) {
            return Err(Mistake::new(at, format!("the label {symbol} is defined twice")));
        }
        let label = target.label;
        self.emit(Instruction::Label(label), at)
    }

    fn instruction(&mut self, mnemonic: &str, at: u32) -> Result<()> {
        let instruction = read_instruction(mnemonic, self).map_err(|Mistake { at, message }| {
            let (function, index) = (&self.draft.qualified_name, self.draft.offsets.len());
            Mistake::new(at, format!("in {function}, instruction {index} ({mnemonic}): {message}"))
        })?;
        self.emit(instruction.ok_or_else(|| Mistake::new(at, format!("there is no instruction {mnemonic}")))?, at)
    }

    fn emit(&mut self, instruction: Instruction, at: u32) -> Result<()> {
        self.position(at)?;
        self.draft.builder.emit(instruction);
        self.draft.offsets.push(at);
        Ok(())
    }

    /// Sets the span for what has been read since `start`, and for what follows it.
    fn position(&mut self, start: u32) -> Result<()> {
        let at = self.scanner.offset();
        let span = match (&self.draft.source, self.scanner.eat_word("at")) {
            (None, false) => Span { start, end: self.scanner.last_end() },
            (None, true) => return Err(Mistake::new(at, "a position needs a function that is 'in' a source")),
            (Some(_), false) => return Ok(()),
            (Some(source), true) => {
                let start = place(self.scanner, source)?;
                Span { start, end: if self.scanner.eat('-') { place(self.scanner, source)? } else { start } }
            }
        };
        self.draft.builder.set_span(span);
        Ok(())
    }

    pub fn constant(&mut self) -> Result<ConstantId> {
        Ok(self.draft.builder.constant(self.scanner.constant()?))
    }

    pub fn local(&mut self) -> Result<Local> {
        self.draft.locals.read(self.scanner)
    }

    pub fn cell(&mut self) -> Result<Cell> {
        self.draft.cells.read(self.scanner)
    }

    pub fn name(&mut self) -> Result<NameId> {
        Ok(self.draft.builder.name(&self.scanner.name()?))
    }

    pub fn function(&mut self) -> Result<FunctionId> {
        self.draft.functions.read(self.scanner)
    }

    pub fn label(&mut self) -> Result<Label> {
        let at = self.scanner.offset();
        Ok(self.draft.target(self.scanner.symbol()?, at).label)
    }

    pub fn arguments(&mut self) -> Result<Arguments> {
        Ok(Arguments { count: self.number()?, names: self.scanner.eat(',').then(|| self.constant()).transpose()? })
    }

    pub fn number(&mut self) -> Result<u32> {
        self.scanner.number()
    }
}

/// Reads `LINE:COLUMN`, as an offset in a source.
fn place(scanner: &mut Scanner, source: &Source) -> Result<u32> {
    let (at, line) = (scanner.offset(), scanner.number()?);
    scanner.expect(':')?;
    let column = scanner.number()?;
    source.offset_at(line, column).ok_or_else(|| Mistake::new(at, format!("{} has no {line}:{column}", source.name())))
}
