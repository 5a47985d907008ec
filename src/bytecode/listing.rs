//! The disassembler for stack bytecode.

use std::fmt;

use super::assembly::Operand;
use super::{Bytecode, ExtentKind, Instruction, Statement};

impl fmt::Display for Bytecode {
    /// Lists this function, but not those nested in it.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.heading())?;
        write_statements(f, self, &self.statements)?;
        for (id, extent) in self.extents.iter().enumerate() {
            match extent.kind {
                ExtentKind::Catch(handler) => write!(f, "  extent {id}: catch at L{}", handler.0)?,
                ExtentKind::Handling => write!(f, "  extent {id}: handling")?,
                ExtentKind::Prompt(label) => write!(f, "  extent {id}: prompt at L{}", label.0)?,
                ExtentKind::Mark => write!(f, "  extent {id}: mark")?,
            }
            write!(f, ", depth {}", extent.depth)?;
            match extent.parent {
                Some(parent) => writeln!(f, ", inside extent {}", parent.0)?,
                None => writeln!(f)?,
            }
        }
        Ok(())
    }
}

impl Instruction {
    /// Its mnemonic and then its operands, each as `show` writes it.
    pub(super) fn spell(self, show: impl Fn(Operand) -> String) -> String {
        let operands: Vec<_> = self.operands().into_iter().map(show).collect();
        if operands.is_empty() {
            self.mnemonic().to_owned()
        } else {
            format!("{} {}", self.mnemonic(), operands.join(", "))
        }
    }
}

impl Bytecode {
    /// This function and then all those nested in it, in the order of the source.
    pub fn with_nested(&self) -> impl Iterator<Item = &Self> {
        let mut unvisited = vec![self];
        std::iter::from_fn(move || {
            let function = unvisited.pop()?;
            unvisited.extend(function.functions.iter().rev().map(|nested| &**nested));
            Some(function)
        })
    }

    /// An operand as a listing shows it, where names need not differ.
    pub(super) fn describe(&self, operand: Operand) -> String {
        match operand {
            Operand::Constant(id) => self.constants[id.index()].to_string(),
            Operand::Local(local) => self.locals[local.index()].clone(),
            Operand::Cell(cell) => self.cells[cell.index()].name.clone(),
            Operand::Name(name) => self.names[name.index()].clone(),
            Operand::Function(id) => self.functions[id.index()].qualified_name.clone(),
            Operand::Label(label) => format!("L{}", label.0),
            Operand::Arguments(arguments) => match arguments.names {
                Some(names) => format!("{}, {}", arguments.count, self.constants[names.index()]),
                None => arguments.count.to_string(),
            },
            Operand::Number(number) => number.to_string(),
            Operand::Word(word) => word.to_owned(),
        }
    }

    /// The first line of any listing of this function.
    pub(crate) fn heading(&self) -> String {
        format!("function {}({})", self.qualified_name, self.locals[..self.parameters.count()].join(", "))
    }
}

/// Lists `statements`, which are the function's own or a rewriting of them.
pub(crate) fn write_statements(f: &mut dyn fmt::Write, function: &Bytecode, statements: &[Statement]) -> fmt::Result {
    let mut last_line = 0;
    for statement in statements {
        if let Instruction::Label(label) = statement.instruction {
            writeln!(f, "     L{}:", label.0)?;
            continue;
        }
        let line = function.source.line_number(statement.span.start);
        let margin = if std::mem::replace(&mut last_line, line) == line { String::new() } else { line.to_string() };
        write!(f, "{margin:>4}   {}", statement.instruction.spell(|operand| function.describe(operand)))?;
        match statement.extent {
            Some(extent) => writeln!(f, "  [extent {}]", extent.0)?,
            None => writeln!(f)?,
        }
    }
    Ok(())
}
