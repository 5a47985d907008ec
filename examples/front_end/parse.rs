//! Text to a tree, by recursive descent.

use std::collections::HashSet;

use heddle::bytecode::Instruction::{self, Binary, Compare};
use heddle::bytecode::{BinaryOp, CompareOp, Constant, Source, SourceError, Span};

pub type Result<T> = std::result::Result<T, SourceError>;

/// Parsing, emitting and dropping a tree all recurse, so its depth is bounded.
const MAX_DEPTH: usize = 200;

/// Each operator's spelling, precedence and instruction.
const OPERATORS: &[(&str, u8, Instruction)] = &[
    ("==", 1, Compare(CompareOp::Eq)),
    ("!=", 1, Compare(CompareOp::Ne)),
    ("<", 1, Compare(CompareOp::Lt)),
    (">", 1, Compare(CompareOp::Gt)),
    ("+", 2, Binary(BinaryOp::Add)),
    ("-", 2, Binary(BinaryOp::Sub)),
    ("*", 3, Binary(BinaryOp::Mul)),
    ("/", 3, Binary(BinaryOp::Div)),
    ("%", 3, Binary(BinaryOp::Mod)),
];

pub enum Expression<'a> {
    Literal(Constant),
    Variable(&'a str, Span),
    Operation(Instruction, Box<[Self; 2]>, Span),
    Call(Box<Self>, Vec<Self>, Span),
    Function(Function<'a>),
}

pub enum Statement<'a> {
    Let(&'a str, Expression<'a>),
    Assign(&'a str, Expression<'a>),
    Evaluate(Expression<'a>),
    Return(Expression<'a>),
    If(Expression<'a>, Vec<Self>, Vec<Self>),
    While(Expression<'a>, Vec<Self>),
    Try(Vec<Self>, &'a str, Vec<Self>),
}

pub struct Function<'a> {
    pub name: &'a str,
    pub parameters: Vec<&'a str>,
    pub body: Vec<Statement<'a>>,
    /// The names that functions inside it mention. A variable with such a name needs a cell.
    pub shared: HashSet<&'a str>,
}

struct Parser<'a> {
    source: &'a Source,
    /// The next token, which is empty at the end, and the offset just past it.
    token: &'a str,
    end: usize,
    depth: usize,
    /// For each function that is open, the names that functions inside it have mentioned.
    shared: Vec<HashSet<&'a str>>,
}

pub fn program(source: &Source) -> Result<Function<'_>> {
    let mut parser = Parser { source, token: "", end: 0, depth: 0, shared: Vec::new() };
    parser.advance();
    parser.body("<program>", Vec::new(), "")
}

fn is_word(character: char) -> bool {
    character.is_alphanumeric() || "_.".contains(character)
}

impl<'a> Parser<'a> {
    fn advance(&mut self) -> &'a str {
        let mut rest = self.source.text()[self.end..].trim_start();
        while rest.starts_with('#') {
            rest = rest.split_once('\n').map_or("", |(_, after)| after.trim_start());
        }
        let length = match rest.chars().next() {
            Some('"') => rest[1..].find('"').map_or(1, |inside| inside + 2),
            Some(first) if is_word(first) => rest.find(|next| !is_word(next)).unwrap_or(rest.len()),
            _ if rest.starts_with("==") || rest.starts_with("!=") => 2,
            first => first.map_or(0, char::len_utf8),
        };
        self.end = self.source.text().len() - rest.len() + length;
        std::mem::replace(&mut self.token, &rest[..length])
    }

    fn span(&self) -> Span {
        Span { start: (self.end - self.token.len()) as u32, end: self.end as u32 }
    }

    fn require(&self, holds: bool, wanted: &str) -> Result<()> {
        if holds { Ok(()) } else { Err(self.source.error(self.span().start, format!("expected {wanted}"))) }
    }

    fn eat(&mut self, token: &str) -> bool {
        (self.token == token).then(|| self.advance()).is_some()
    }

    fn expect(&mut self, token: &str) -> Result<&mut Self> {
        self.require(self.token == token, token)?;
        self.advance();
        Ok(self)
    }

    fn name(&mut self) -> Result<&'a str> {
        self.require(self.token.starts_with(char::is_alphabetic), "a name").map(|()| self.advance())
    }

    fn descend(&mut self) -> Result<()> {
        self.depth += 1;
        self.require(self.depth <= MAX_DEPTH, "less nesting")
    }

    fn list<T>(&mut self, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        self.expect("(")?;
        while !self.eat(")") {
            items.push(if items.is_empty() { item(self)? } else { item(self.expect(",")?)? });
        }
        Ok(items)
    }

    fn statements(&mut self, close: &str) -> Result<Vec<Statement<'a>>> {
        self.descend()?;
        let statements = std::iter::from_fn(|| (!self.eat(close)).then(|| self.statement())).collect();
        self.depth -= 1;
        statements
    }

    fn block(&mut self) -> Result<Vec<Statement<'a>>> {
        self.expect("{")?.statements("}")
    }

    fn body(&mut self, name: &'a str, parameters: Vec<&'a str>, close: &str) -> Result<Function<'a>> {
        self.shared.push(HashSet::new());
        Ok(Function { name, parameters, body: self.statements(close)?, shared: self.shared.pop().unwrap_or_default() })
    }

    fn statement(&mut self) -> Result<Statement<'a>> {
        Ok(if self.eat("let") {
            let (name, mut value) = (self.name()?, self.expect("=")?.expression()?);
            if let Expression::Function(function) = &mut value {
                function.name = name;
            }
            Statement::Let(name, value)
        } else if self.eat("return") {
            Statement::Return(self.expression()?)
        } else if self.eat("if") {
            Statement::If(self.expression()?, self.block()?, if self.eat("else") { self.block()? } else { Vec::new() })
        } else if self.eat("while") {
            Statement::While(self.expression()?, self.block()?)
        } else if self.eat("try") {
            Statement::Try(self.block()?, self.expect("catch")?.name()?, self.block()?)
        } else {
            match self.expression()? {
                Expression::Variable(name, _) if self.eat("=") => Statement::Assign(name, self.expression()?),
                value => Statement::Evaluate(value),
            }
        })
    }

    fn expression(&mut self) -> Result<Expression<'a>> {
        self.tighter_than(0)
    }

    fn tighter_than(&mut self, floor: u8) -> Result<Expression<'a>> {
        let outer_depth = self.depth;
        let mut left = self.descend().and_then(|()| self.primary())?;
        loop {
            let (span, operator) = (self.span(), OPERATORS.iter().find(|row| row.0 == self.token && row.1 > floor));
            left = if let Some(&(spelling, precedence, instruction)) = operator {
                Expression::Operation(
                    instruction,
                    Box::new([left, self.expect(spelling)?.tighter_than(precedence)?]),
                    span,
                )
            } else if self.token == "(" {
                Expression::Call(Box::new(left), self.list(Self::expression)?, span)
            } else {
                self.depth = outer_depth;
                return Ok(left);
            };
            self.descend()?;
        }
    }

    fn primary(&mut self) -> Result<Expression<'a>> {
        let (span, token) = (self.span(), self.advance());
        Ok(if token == "(" {
            (self.expression()?, self.expect(")")?).0
        } else if token == "fn" {
            let parameters = self.list(Self::name)?;
            Expression::Function(self.expect("{")?.body("<function>", parameters, "}")?)
        } else if token.starts_with(char::is_alphabetic) {
            self.shared.iter_mut().rev().skip(1).for_each(|shared| _ = shared.insert(token));
            Expression::Variable(token, span)
        } else {
            let string = token.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map(Constant::str);
            let number = || token.parse().map(Constant::Int).or(token.parse().map(Constant::float)).ok();
            Expression::Literal(
                string.or_else(number).ok_or_else(|| self.source.error(span.start, "expected a value"))?,
            )
        })
    }
}
