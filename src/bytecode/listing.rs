//! The disassembler for stack bytecode.

use std::fmt;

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

impl Bytecode {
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
        write!(f, "{margin:>4}   {}", describe(function, statement.instruction))?;
        match statement.extent {
            Some(extent) => writeln!(f, "  [extent {}]", extent.0)?,
            None => writeln!(f)?,
        }
    }
    Ok(())
}

fn describe(function: &Bytecode, instruction: Instruction) -> String {
    use Instruction::*;
    let debug = format!("{instruction:?}");
    let operands = match instruction {
        Constant(id) => function.constants[id.index()].to_string(),
        LoadLocal(local) | StoreLocal(local) | DeleteLocal(local) | ClearLocal(local) => {
            function.locals[local.index()].clone()
        }
        LoadCell(cell) | StoreCell(cell) | DeleteCell(cell) | FreshCell(cell) | PushCell(cell) => {
            function.cells[cell.index()].name.clone()
        }
        LoadGlobal(name)
        | StoreGlobal(name)
        | DeleteGlobal(name)
        | GetAttr(name)
        | DeleteAttr(name)
        | LoadMethod(name)
        | LoadSuperMethod(name) => function.names[name.index()].clone(),
        SetAttr(name, order) => format!("{}, {order:?}", function.names[name.index()]),
        Jump(target) | ForNext(target) | Send(target) | Capture(target) => format!("L{}", target.0),
        Branch(when, target) | BranchKeep(when, target) => format!("{when}, L{}", target.0),
        MakeFunction(id) | MakeFunctionWithDefaults(id) => function.functions[id.index()].qualified_name.clone(),
        Call(arguments) | CallMethod(arguments) => match arguments.names {
            Some(names) => format!("{}, {}", arguments.count, function.constants[names.index()]),
            None => arguments.count.to_string(),
        },
        _ => return debug.replace('(', " ").replace(')', ""),
    };
    format!("{} {operands}", debug.split('(').next().unwrap_or_default())
}
