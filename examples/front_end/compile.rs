//! Tokens to stack bytecode, by recursive descent.

use std::collections::HashSet;
use std::sync::Arc;

use heddle::bytecode::Instruction::{self, *};
use heddle::bytecode::{self, Arguments, BinaryOp::*, Builder, CellOrigin, CompareOp::*, ExtentKind, Parameters};
use heddle::bytecode::{Source, SourceError, Verified};

use crate::lex::{self, Token};

type Result<T> = std::result::Result<T, SourceError>;

const MAX_NESTING: usize = 200;
/// From the loosest to the tightest.
const OPERATORS: [&[(&str, Instruction)]; 3] = [
    &[("==", Compare(Eq)), ("!=", Compare(Ne)), ("<", Compare(Lt)), (">", Compare(Gt))],
    &[("+", Binary(Add)), ("-", Binary(Sub))],
    &[("*", Binary(Mul)), ("/", Binary(Div)), ("%", Binary(Mod))],
];

/// The instructions that load and store a variable.
type Access = (Instruction, Instruction);

/// A function that is being built.
struct Scope<'a> {
    code: Builder,
    /// The names that nested functions may refer to. A variable with such a name needs a cell.
    shared: HashSet<&'a str>,
    /// The variables in sight, innermost last.
    variables: Vec<(&'a str, Access)>,
}

struct Compiler<'a> {
    source: &'a Arc<Source>,
    rest: &'a [Token<'a>],
    /// Outermost first.
    scopes: Vec<Scope<'a>>,
    nesting: usize,
}

pub fn program(source: &Arc<Source>) -> Result<Verified> {
    let tokens = lex::tokens(source.text());
    Compiler { source, rest: &tokens, scopes: Vec::new(), nesting: 0 }.function("<program>", &[], "")
}

impl<'a> Compiler<'a> {
    fn scope(&mut self) -> &mut Scope<'a> {
        self.scopes.last_mut().expect("a function is open")
    }

    fn code(&mut self) -> &mut Builder {
        &mut self.scope().code
    }

    /// Takes the next token if it passes a test. The one at the end is never used up.
    fn take(&mut self, wanted: &str, test: impl Fn(&str) -> bool) -> Result<Token<'a>> {
        let token = self.rest[0];
        self.rest = &self.rest[usize::from(test(token.0) && self.rest.len() > 1)..];
        if test(token.0) { Ok(token) } else { Err(self.source.error(token.1.start, format!("expected {wanted}"))) }
    }

    fn expect(&mut self, token: &str) -> Result<&mut Self> {
        self.take(token, |next| next == token).map(|_| self)
    }

    fn eat(&mut self, token: &str) -> bool {
        self.rest[0].0 == token && self.expect(token).is_ok()
    }

    fn name(&mut self) -> Result<&'a str> {
        Ok(self.take("a name", |next| next.starts_with(char::is_alphabetic))?.0)
    }

    /// The items before a closing parenthesis.
    fn list<T>(&mut self, item: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(")") {
            items.push(item(if items.is_empty() { self } else { self.expect(",")? })?);
        }
        Ok(items)
    }

    /// Every recursion passes through here, so that no source can overflow the native stack.
    fn nested(&mut self, inside: impl FnOnce(&mut Self) -> Result<()>) -> Result<&mut Builder> {
        self.nesting += 1;
        if self.nesting > MAX_NESTING {
            return Err(self.source.error(self.rest[0].1.start, "too much nesting"));
        }
        inside(self)?;
        self.nesting -= 1;
        Ok(self.code())
    }

    fn function(&mut self, name: &str, parameters: &[&'a str], close: &str) -> Result<Verified> {
        let (mut code, shared) = (Builder::new(name, self.source.clone()), lex::in_nested_functions(self.rest));
        code.set_parameters(Parameters::positional(parameters.len() as u32));
        let variables = Vec::from_iter(parameters.iter().map(|&name| match code.local(name) {
            local if shared.contains(name) => (name, in_cell(code.cell(name, CellOrigin::Parameter(local)))),
            local => (name, (LoadLocal(local), StoreLocal(local))),
        }));
        self.scopes.push(Scope { code, shared, variables });
        self.statements(close)?.emit(ReturnSaved);
        let code = self.scopes.pop().expect("a function is open").code;
        code.finish().map_err(|error| self.source.error(self.rest[0].1.start, error.to_string()))
    }

    /// Adds a variable, unless it is to be a global, and gives the instruction that stores it.
    fn declare(&mut self, name: &'a str) -> Instruction {
        let is_global = self.nesting == 1;
        let Scope { code, shared, variables } = self.scope();
        if shared.contains(name) && !is_global {
            let cell = code.cell(name, CellOrigin::Empty);
            code.emit(FreshCell(cell));
            variables.push((name, in_cell(cell)));
        } else if !is_global {
            let local = code.local(name);
            variables.push((name, (LoadLocal(local), StoreLocal(local))));
        }
        self.access(name).1
    }

    /// Finds a variable of the function at `level`, capturing it from those around if need be.
    fn find(&mut self, level: usize, name: &str) -> Option<Access> {
        let own = self.scopes[level].variables.iter().rev().find(|(known, _)| *known == name);
        own.map(|&(_, access)| access).or_else(|| {
            let (LoadCell(outer), _) = self.find(level.checked_sub(1)?, name)? else { unreachable!("it is shared") };
            Some(in_cell(self.scopes[level].code.cell(name, CellOrigin::Captured(outer))))
        })
    }

    fn access(&mut self, name: &str) -> Access {
        let variable = self.find(self.scopes.len() - 1, name);
        variable.unwrap_or_else(|| (LoadGlobal(self.code().name(name)), StoreGlobal(self.code().name(name))))
    }

    fn statements(&mut self, close: &str) -> Result<&mut Builder> {
        self.nested(|this| {
            let outer = this.scope().variables.len();
            while !this.eat(close) {
                this.statement()?;
            }
            this.scope().variables.truncate(outer);
            Ok(())
        })
    }

    fn block(&mut self) -> Result<&mut Builder> {
        self.expect("{")?.statements("}")
    }

    fn statement(&mut self) -> Result<()> {
        let (other, end) = (self.code().label(), self.code().label());
        if let [("let", _), ..] | [_, ("=", _), ..] = self.rest {
            let (is_new, name) = (self.eat("let"), self.name()?);
            let store = if is_new { self.declare(name) } else { self.access(name).1 };
            self.expect("=")?.expression(name)?.emit(store);
        } else if self.eat("return") {
            self.expression("")?.emit(Return);
        } else if self.eat("if") {
            self.expression("")?.emit(Branch(false, other));
            self.block()?.emit(Jump(end));
            self.code().bind(other);
            if self.eat("else") { self.block()? } else { self.code() }.bind(end);
        } else if self.eat("while") {
            self.code().bind(other);
            self.expression("")?.emit(Branch(false, end));
            self.block()?.emit(Jump(other));
            self.code().bind(end);
        } else if self.eat("try") {
            let outside = self.code().enter(ExtentKind::Catch(other), 0);
            self.block()?.emit(Jump(end));
            self.code().set_extent(outside);
            self.code().bind(other);
            let store = self.expect("catch")?.name().map(|name| self.declare(name))?;
            self.code().emit(store);
            self.block()?.bind(end);
        } else {
            self.expression("")?.emit(Save);
        }
        Ok(())
    }

    /// Leaves a value on the stack. If that is a new function, it is called `name`.
    fn expression(&mut self, name: &str) -> Result<&mut Builder> {
        self.nested(|this| this.operation(name, 0))
    }

    fn operation(&mut self, name: &str, level: usize) -> Result<()> {
        let Some(operators) = OPERATORS.get(level) else { return self.operand(name) };
        self.operation(name, level + 1)?;
        while let (span, Some(&(_, instruction))) = (self.rest[0].1, operators.iter().find(|row| self.eat(row.0))) {
            self.operation("", level + 1)?;
            self.code().set_span(span);
            self.code().emit(instruction);
        }
        Ok(())
    }

    fn operand(&mut self, name: &str) -> Result<()> {
        let (token, span) = self.take("a value", |next| !next.is_empty())?;
        self.code().set_span(span);
        if token == "(" {
            self.expression(name).map(drop).and_then(|()| self.expect(")"))?;
        } else if token == "fn" {
            let parameters = self.expect("(")?.list(Self::name)?;
            let nested = self.expect("{")?.function(if name.is_empty() { "<fn>" } else { name }, &parameters, "}")?;
            let function = self.code().function(nested);
            self.code().emit(MakeFunction(function));
        } else if token.starts_with(char::is_alphabetic) {
            let (load, _) = self.access(token);
            self.code().emit(load);
        } else {
            let constant = literal(token).ok_or_else(|| self.source.error(span.start, "expected a value"))?;
            self.code().push_constant(constant);
        }
        while self.eat("(") {
            let count = self.list(|this| this.expression("").map(drop))?.len();
            self.code().set_span(span);
            self.code().emit(Call(Arguments::positional(count as u32)));
        }
        Ok(())
    }
}

fn in_cell(cell: bytecode::Cell) -> Access {
    (LoadCell(cell), StoreCell(cell))
}

fn literal(token: &str) -> Option<bytecode::Constant> {
    let string = token.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map(bytecode::Constant::str);
    string.or_else(|| token.parse().map(bytecode::Constant::Int).or(token.parse().map(bytecode::Constant::float)).ok())
}
