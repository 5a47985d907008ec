//! Writes a program so that reading it back gives the same code.

use std::fmt::{self, Formatter, Write};
use std::sync::Arc;

use foldhash::HashMap;

use super::literal::{Quoted, Spelled, Symbol};
use super::spelling::{Operand, Selector};
use super::{Assembly, VERSION};
use crate::bytecode::{Bytecode, CellOrigin, ExtentKind, FunctionKind, Instruction, Label, Source, Span};
use crate::text::Text;

/// Deeper functions are indented no further, which would make the text quadratic.
const MAX_INDENTS: usize = 16;
/// How far from an instruction's start its position is put.
const POSITION_COLUMN: usize = 32;

impl fmt::Display for Assembly {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "hasm {VERSION}\nlanguage {}", self.language)?;
        let sources = write_sources(f, &self.main)?;
        let main = Symbol { name: self.main.name.clone(), number: 1 };
        let mut open = vec![Printer::new(&self.main, 0)];
        open[0].write_opening(f, &main, &sources, None)?;
        while let Some(depth) = open.len().checked_sub(1) {
            let outer = &mut open[depth];
            if let Some(function) = outer.function.functions.get(outer.printed) {
                let nested = Printer::new(function, depth + 1);
                nested.write_opening(f, &outer.functions[outer.printed], &sources, Some(outer))?;
                outer.printed += 1;
                open.push(nested);
            } else {
                outer.write_body(f)?;
                open.pop();
            }
        }
        Ok(())
    }
}

/// A distinct symbol for each of some names.
fn symbols<'a>(names: impl Iterator<Item = &'a str>) -> Vec<Symbol> {
    let mut counts = HashMap::<&str, u32>::default();
    let mut count = |name| *counts.entry(name).and_modify(|count| *count += 1).or_insert(1);
    names.map(|name| Symbol { name: name.to_owned(), number: count(name) }).collect()
}

type SourceSymbols = HashMap<*const Source, Symbol>;

fn write_sources(f: &mut Formatter, main: &Bytecode) -> Result<SourceSymbols, fmt::Error> {
    let mut seen = foldhash::HashSet::default();
    let sources: Vec<_> =
        main.with_nested().map(|function| &function.source).filter(|source| seen.insert(Arc::as_ptr(source))).collect();
    let symbols = symbols(sources.iter().map(|source| source.name()));
    for (source, symbol) in sources.iter().zip(&symbols) {
        writeln!(f, "\nsource {symbol}")?;
        source.text().split_inclusive('\n').try_for_each(|line| writeln!(f, "    text {}", Quoted(Text::new(line))))?;
    }
    Ok(sources.into_iter().map(Arc::as_ptr).zip(symbols).collect())
}

/// A function whose `end` has not been written.
struct Printer<'a> {
    function: &'a Bytecode,
    indent: String,
    locals: Vec<Symbol>,
    cells: Vec<Symbol>,
    functions: Vec<Symbol>,
    /// Labels are numbered by their places, so that the text does not depend on how it was built.
    labels: HashMap<Label, usize>,
    /// How many of its nested functions have been written.
    printed: usize,
}

impl<'a> Printer<'a> {
    fn new(function: &'a Bytecode, depth: usize) -> Self {
        let labels = function.statements.iter().filter_map(|statement| match statement.instruction {
            Instruction::Label(label) => Some(label),
            _ => None,
        });
        Self {
            function,
            indent: "    ".repeat(depth.min(MAX_INDENTS)),
            locals: symbols(function.locals.iter().map(String::as_str)),
            cells: symbols(function.cells.iter().map(|cell| cell.name.as_str())),
            functions: symbols(function.functions.iter().map(|nested| nested.name.as_str())),
            labels: labels.zip(0..).collect(),
            printed: 0,
        }
    }

    fn line(&self, f: &mut Formatter, text: impl fmt::Display) -> fmt::Result {
        writeln!(f, "{}    {text}", self.indent)
    }

    fn position(&self, span: Span) -> String {
        let [(line, column), (end_line, end_column)] =
            [span.start, span.end].map(|offset| self.function.source.line_and_byte(offset));
        format!("at {line}:{column}-{end_line}:{end_column}")
    }

    fn parameters(&self) -> String {
        let parameters = self.function.parameters;
        let mut words: Vec<_> = self.locals[..parameters.declared()].iter().map(Symbol::to_string).collect();
        if parameters.rest {
            words.insert(parameters.positional as usize, format!("*{}", self.locals[parameters.declared()]));
        } else if parameters.keyword_only > 0 {
            words.insert(parameters.positional as usize, "*".to_owned());
        }
        if parameters.positional_only > 0 {
            words.insert(parameters.positional_only as usize, "/".to_owned());
        }
        words.extend(parameters.named_rest.then(|| format!("**{}", self.locals[parameters.count() - 1])));
        words.join(", ")
    }

    fn write_opening(
        &self,
        f: &mut Formatter,
        symbol: &Symbol,
        sources: &SourceSymbols,
        outer: Option<&Self>,
    ) -> fmt::Result {
        let function = self.function;
        write!(f, "\n{}function {symbol}({})", self.indent, self.parameters())?;
        if outer.is_none_or(|outer| !Arc::ptr_eq(&outer.function.source, &function.source)) {
            write!(f, " in {}", sources[&Arc::as_ptr(&function.source)])?;
        }
        writeln!(f, " {}", self.position(function.span))?;
        let properties = [
            (function.qualified_name != function.name)
                .then(|| format!("qualified {}", Spelled(&function.qualified_name))),
            function.doc.as_ref().map(|doc| format!("doc {doc}")),
            (function.kind != FunctionKind::Plain).then(|| format!("kind {}", function.kind.word())),
            function.is_resumable.then(|| "resumable".to_owned()),
            function.exposes_locals.then(|| "exposes_locals".to_owned()),
            declaration("local", self.locals[function.parameters.count()..].iter()),
            declaration("share", function.shared.iter().map(|local| &self.locals[local.index()])),
        ];
        properties.iter().flatten().try_for_each(|property| self.line(f, property))?;
        self.write_cells(f, outer)?;
        self.write_extents(f)
    }

    fn write_cells(&self, f: &mut Formatter, outer: Option<&Self>) -> fmt::Result {
        self.function.cells.iter().zip(&self.cells).try_for_each(|(cell, symbol)| match cell.origin {
            CellOrigin::Empty => self.line(f, format_args!("cell {symbol}")),
            CellOrigin::Parameter(local) => {
                self.line(f, format_args!("cell {symbol} = {}", self.locals[local.index()]))
            }
            CellOrigin::Captured(captured) => match outer.map(|outer| &outer.cells[captured.index()]) {
                Some(other) if other != symbol => self.line(f, format_args!("capture {symbol} = {other}")),
                _ => self.line(f, format_args!("capture {symbol}")),
            },
        })
    }

    fn write_extents(&self, f: &mut Formatter) -> fmt::Result {
        for (id, extent) in self.function.extents.iter().enumerate() {
            let kind = match extent.kind {
                ExtentKind::Catch(label) => format!("catch L{}", self.labels[&label]),
                ExtentKind::Handling => "handling".to_owned(),
                ExtentKind::Prompt(label) => format!("prompt L{}", self.labels[&label]),
                ExtentKind::Mark => "mark".to_owned(),
            };
            let parent = extent.parent.map(|parent| format!(" inside E{}", parent.0)).unwrap_or_default();
            self.line(f, format_args!("extent E{id} {kind} depth {}{parent}", extent.depth))?;
        }
        Ok(())
    }

    fn write_body(&self, f: &mut Formatter) -> fmt::Result {
        if self.printed > 0 {
            f.write_char('\n')?;
        }
        let (mut position, mut extent) = (self.position(self.function.span), None);
        for statement in &self.function.statements {
            match statement.extent {
                same if same == extent => {}
                Some(id) => writeln!(f, "{}  within E{}", self.indent, id.0)?,
                None => writeln!(f, "{}  outside", self.indent)?,
            }
            extent = statement.extent;
            let text = match statement.instruction {
                Instruction::Label(label) => format!("L{}:", self.labels[&label]),
                instruction => format!("    {}", instruction.spell(|operand| self.operand(operand))),
            };
            match std::mem::replace(&mut position, self.position(statement.span)) == position {
                true => writeln!(f, "{}{text}", self.indent)?,
                false => writeln!(f, "{}{text:POSITION_COLUMN$} {position}", self.indent)?,
            }
        }
        writeln!(f, "{}end", self.indent)
    }

    fn operand(&self, operand: Operand) -> String {
        match operand {
            Operand::Local(local) => self.locals[local.index()].to_string(),
            Operand::Cell(cell) => self.cells[cell.index()].to_string(),
            Operand::Name(name) => Spelled(&self.function.names[name.index()]).to_string(),
            Operand::Function(id) => self.functions[id.index()].to_string(),
            Operand::Label(label) => format!("L{}", self.labels[&label]),
            _ => self.function.describe(operand),
        }
    }
}

fn declaration<'a>(word: &str, symbols: impl Iterator<Item = &'a Symbol>) -> Option<String> {
    let symbols: Vec<_> = symbols.map(Symbol::to_string).collect();
    (!symbols.is_empty()).then(|| format!("{word} {}", symbols.join(", ")))
}
