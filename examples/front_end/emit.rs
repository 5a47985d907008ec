//! A tree to stack bytecode.

use std::collections::HashSet;
use std::sync::Arc;

use heddle::bytecode::Instruction::{self, *};
use heddle::bytecode::{self, Arguments, Builder, CellOrigin, ExtentKind, Parameters, Source, Verified};

use crate::parse::{Expression, Function, Result, Statement};

#[derive(Clone, Copy)]
enum Place {
    Local(bytecode::Local),
    Cell(bytecode::Cell),
}

/// A function that is being built.
struct Scope<'a> {
    code: Builder,
    shared: &'a HashSet<&'a str>,
    /// The variables in sight, innermost last.
    variables: Vec<(&'a str, Place)>,
}

struct Emitter<'a> {
    source: &'a Arc<Source>,
    /// Outermost first.
    scopes: Vec<Scope<'a>>,
}

pub fn program(source: &Arc<Source>, program: &Function) -> Result<Verified> {
    Emitter { source, scopes: Vec::new() }.function(program)
}

impl<'a> Emitter<'a> {
    fn scope(&mut self) -> &mut Scope<'a> {
        self.scopes.last_mut().expect("a function is open")
    }

    fn code(&mut self) -> &mut Builder {
        &mut self.scope().code
    }

    fn function(&mut self, Function { name, parameters, body, shared }: &'a Function) -> Result<Verified> {
        let mut code = Builder::new(*name, self.source.clone());
        code.set_parameters(Parameters::positional(parameters.len() as u32));
        let variables = Vec::from_iter(parameters.iter().map(|&name| match code.local(name) {
            local if shared.contains(name) => (name, Place::Cell(code.cell(name, CellOrigin::Parameter(local)))),
            local => (name, Place::Local(local)),
        }));
        self.scopes.push(Scope { code, shared, variables });
        for statement in body {
            match statement {
                Statement::Let(name, value) if self.scopes.len() == 1 => self.assign(name, value)?,
                _ => self.statement(statement)?,
            }
        }
        let mut code = self.scopes.pop().expect("a function is open").code;
        if self.scopes.is_empty() {
            code.emit(ReturnSaved);
        } else {
            code.push_constant(bytecode::Constant::None);
            code.emit(Return);
        }
        code.finish().map_err(|error| self.source.error(0, error.to_string()))
    }

    /// Each pass of a loop gets a new cell, so that the closures of earlier passes keep theirs.
    fn declare(&mut self, name: &'a str) {
        let Scope { code, shared, variables } = self.scope();
        if shared.contains(name) {
            let cell = code.cell(name, CellOrigin::Empty);
            code.emit(FreshCell(cell));
            variables.push((name, Place::Cell(cell)));
        } else {
            variables.push((name, Place::Local(code.local(name))));
        }
    }

    /// Finds a variable of the function at `level`, capturing it from those around if need be.
    fn find(&mut self, level: usize, name: &'a str) -> Option<Place> {
        let own = self.scopes[level].variables.iter().rev().find(|(known, _)| *known == name);
        own.map(|&(_, place)| place).or_else(|| {
            let Place::Cell(outer) = self.find(level.checked_sub(1)?, name)? else { unreachable!("it is shared") };
            Some(Place::Cell(self.scopes[level].code.cell(name, CellOrigin::Captured(outer))))
        })
    }

    /// The instructions that load and store a variable. One that is not declared is a global.
    fn access(&mut self, name: &'a str) -> (Instruction, Instruction) {
        match self.find(self.scopes.len() - 1, name) {
            Some(Place::Local(local)) => (LoadLocal(local), StoreLocal(local)),
            Some(Place::Cell(cell)) => (LoadCell(cell), StoreCell(cell)),
            None => (LoadGlobal(self.code().name(name)), StoreGlobal(self.code().name(name))),
        }
    }

    fn assign(&mut self, name: &'a str, value: &'a Expression) -> Result<()> {
        let (_, store) = self.access(name);
        self.expression(value).map(|code| code.emit(store))
    }

    fn block(&mut self, statements: &'a [Statement]) -> Result<&mut Builder> {
        let outer = self.scope().variables.len();
        statements.iter().try_for_each(|statement| self.statement(statement))?;
        self.scope().variables.truncate(outer);
        Ok(self.code())
    }

    fn statement(&mut self, statement: &'a Statement) -> Result<()> {
        let (other, end) = (self.code().label(), self.code().label());
        match statement {
            Statement::Let(name, value) => {
                self.declare(name);
                self.assign(name, value)?;
            }
            Statement::Assign(name, value) => self.assign(name, value)?,
            Statement::Evaluate(value) if self.scopes.len() == 1 => self.expression(value)?.emit(Save),
            Statement::Evaluate(value) => self.expression(value)?.emit(Pop),
            Statement::Return(value) => self.expression(value)?.emit(Return),
            Statement::If(condition, then, otherwise) => {
                self.expression(condition)?.emit(Branch(false, other));
                self.block(then)?.emit(Jump(end));
                self.code().bind(other);
                self.block(otherwise)?.bind(end);
            }
            Statement::While(condition, body) => {
                self.code().bind(other);
                self.expression(condition)?.emit(Branch(false, end));
                self.block(body)?.emit(Jump(other));
                self.code().bind(end);
            }
            Statement::Try(body, name, handler) => {
                let outside = self.code().enter(ExtentKind::Catch(other), 0);
                self.block(body)?.emit(Jump(end));
                self.code().set_extent(outside);
                self.code().bind(other);
                self.declare(name);
                let (_, store) = self.access(name);
                self.code().emit(store);
                self.block(handler)?.bind(end);
                self.scope().variables.pop();
            }
        }
        Ok(())
    }

    /// Leaves the expression's value on the stack.
    fn expression(&mut self, expression: &'a Expression) -> Result<&mut Builder> {
        let (instruction, span) = match expression {
            Expression::Literal(constant) => (Constant(self.code().constant(constant.clone())), self.code().span()),
            Expression::Variable(name, span) => (self.access(name).0, *span),
            Expression::Operation(instruction, operands, span) => {
                operands.iter().try_for_each(|operand| self.expression(operand).map(drop))?;
                (*instruction, *span)
            }
            Expression::Call(callee, arguments, span) => {
                [&**callee].into_iter().chain(arguments).try_for_each(|part| self.expression(part).map(drop))?;
                (Call(Arguments::positional(arguments.len() as u32)), *span)
            }
            Expression::Function(function) => {
                let nested = self.function(function)?;
                (MakeFunction(self.code().function(nested)), self.code().span())
            }
        };
        self.code().set_span(span);
        self.code().emit(instruction);
        Ok(self.code())
    }
}
