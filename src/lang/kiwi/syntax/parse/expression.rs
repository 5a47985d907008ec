//! Operators, calls and assignments.

use heddle::bytecode::{BinaryOp, CompareOp, Constant, Span};

use super::Parser;
use crate::lang::kiwi::syntax::token::Lexeme;
use crate::lang::kiwi::syntax::tree::{Argument, Kind, Node, Operator, Passing, Prefix, Update};
use crate::lang::kiwi::syntax::{Fault, Outcome};

#[derive(Clone, Copy)]
enum Infix {
    Strict(Operator),
    /// By the truth that ends it early.
    Lazy(bool),
}

/// An operator, and how tightly it binds.
fn infix(symbol: &str) -> Option<(Infix, u8)> {
    let arithmetic = |op| Infix::Strict(Operator::Arithmetic(op));
    let comparison = |op| Infix::Strict(Operator::Comparison(op));
    Some(match symbol {
        "||" => (Infix::Lazy(true), 1),
        "??" => (Infix::Strict(Operator::Coalesce), 1),
        "&&" => (Infix::Lazy(false), 2),
        "|" => (arithmetic(BinaryOp::Or), 3),
        "^" => (arithmetic(BinaryOp::Xor), 4),
        "&" => (arithmetic(BinaryOp::And), 5),
        "==" => (comparison(CompareOp::Eq), 6),
        "!=" => (comparison(CompareOp::Ne), 6),
        "<" => (comparison(CompareOp::Lt), 7),
        "<=" => (comparison(CompareOp::Le), 7),
        ">" => (comparison(CompareOp::Gt), 7),
        ">=" => (comparison(CompareOp::Ge), 7),
        "in" => (Infix::Strict(Operator::In), 7),
        "<<" => (arithmetic(BinaryOp::Shl), 8),
        ">>" => (arithmetic(BinaryOp::Shr), 8),
        ">>>" => (Infix::Strict(Operator::UnsignedShift), 8),
        "+" => (arithmetic(BinaryOp::Add), 9),
        "-" => (arithmetic(BinaryOp::Sub), 9),
        "*" => (arithmetic(BinaryOp::Mul), 10),
        "/" => (arithmetic(BinaryOp::Div), 10),
        "//" => (arithmetic(BinaryOp::FloorDiv), 10),
        "%" => (arithmetic(BinaryOp::Mod), 10),
        "**" => (arithmetic(BinaryOp::Pow), 10),
        _ => return None,
    })
}

pub(super) fn is_infix(symbol: &str) -> bool {
    infix(symbol).is_some()
}

fn update(symbol: &str) -> Option<Update> {
    match symbol.strip_suffix('=').filter(|_| !is_infix(symbol))? {
        "" | "~" => Some(Update::Replace),
        operator => infix(operator).map(|(operator, _)| match operator {
            Infix::Strict(operator) => Update::Combine(operator),
            Infix::Lazy(truth) => Update::KeepIf(truth),
        }),
    }
}

impl Parser<'_> {
    /// Whether the operand that `return` and the like may leave out is there.
    pub(super) fn starts_value(&self) -> bool {
        match self.lexeme() {
            Lexeme::Symbol("eval" | "import" | "include" | "super") => !self.peek(0).starts_line,
            Lexeme::Symbol(symbol) => matches!(
                *symbol,
                "(" | "["
                    | "{"
                    | "@"
                    | "@@"
                    | "!"
                    | "-"
                    | "~"
                    | "true"
                    | "false"
                    | "null"
                    | "with"
                    | "do"
                    | "case"
                    | "emit"
            ),
            other => *other != Lexeme::End,
        }
    }

    pub(super) fn expression(&mut self) -> Outcome<Node> {
        self.nested(|parser| {
            let start = parser.span();
            let condition = parser.operation(0)?;
            if !parser.eat("?") {
                return Ok(condition);
            }
            let chosen = parser.expression()?;
            parser.expect(":", "in a ternary operation")?;
            let otherwise = parser.expression()?;
            parser.node(Kind::If(vec![(condition, vec![chosen])], vec![otherwise]), start)
        })
    }

    /// Operands joined by operators that bind tighter than a level.
    fn operation(&mut self, level: u8) -> Outcome<Node> {
        let start = self.span();
        let mut left = self.unary()?;
        let next = |parser: &Self| infix(parser.symbol_on_line()).filter(|&(_, tightness)| tightness > level);
        while let Some((first, _)) = next(self) {
            let kind = if let Infix::Lazy(truth) = first {
                let mut operands = vec![left];
                while let Some((Infix::Lazy(same), tightness)) = next(self)
                    && same == truth
                {
                    self.advance();
                    operands.push(self.operation(tightness)?);
                }
                Kind::Logical(truth, operands)
            } else {
                let mut rest = Vec::new();
                while let Some((Infix::Strict(operator), tightness)) = next(self) {
                    self.advance();
                    rest.push((operator, self.operation(tightness)?));
                }
                Kind::Chain(Box::new(left), rest)
            };
            left = self.node(kind, start)?;
        }
        Ok(left)
    }

    fn unary(&mut self) -> Outcome<Node> {
        let start = self.span();
        let prefix = match self.symbol() {
            "-" => Prefix::Negate,
            "~" => Prefix::Invert,
            "!" => Prefix::Not,
            _ => return self.postfix(),
        };
        self.advance();
        let operand = self.nested(Self::unary)?;
        let negated = match &operand.kind {
            Kind::Literal(Constant::Int(int)) => i64::try_from(int).ok().map(|int| Constant::int(int.wrapping_neg())),
            Kind::Literal(Constant::Float(bits)) => Some(Constant::float(-f64::from_bits(*bits))),
            _ => None,
        };
        let folded = negated.filter(|_| prefix == Prefix::Negate).map(Kind::Literal);
        self.node(folded.unwrap_or_else(|| Kind::Unary(prefix, Box::new(operand))), start)
    }

    fn postfix(&mut self) -> Outcome<Node> {
        let start = self.span();
        let mut node = self.primary()?;
        loop {
            let kind = if self.eat(".") {
                let name = self.word("a name after `.`")?;
                match self.symbol_on_line() {
                    "(" => Kind::MethodCall(Box::new(node), name, self.arguments()?),
                    _ => Kind::Field(Box::new(node), name),
                }
            } else {
                match (self.symbol_on_line(), update(self.symbol())) {
                    ("(", _) => Kind::Call(Box::new(node), self.arguments()?),
                    ("[", _) => self.subscript(node)?,
                    (_, Some(update)) => return self.assignment(node, update, start),
                    _ => return Ok(node),
                }
            };
            node = self.node(kind, start)?;
        }
    }

    fn subscript(&mut self, container: Node) -> Outcome<Kind> {
        self.advance();
        let start = self.bound()?;
        let null = Node::null(self.span());
        let (stop, step) = if self.eat("::") {
            (null, self.bound()?)
        } else if self.eat(":") {
            (self.bound()?, if self.eat(":") { self.bound()? } else { null })
        } else if self.symbol_at(0) == "]" && self.tokens[self.at - 1].lexeme == Lexeme::Symbol("[") {
            return Err(self.expected("an index"));
        } else {
            self.expect("]", "after an index")?;
            return Ok(Kind::Index(Box::new([container, start])));
        };
        self.expect("]", "after a slice")?;
        Ok(Kind::Slice(Box::new([container, start, stop, step])))
    }

    fn bound(&mut self) -> Outcome<Node> {
        if matches!(self.symbol(), ":" | "::" | "]") { Ok(Node::null(self.span())) } else { self.expression() }
    }

    pub(super) fn arguments(&mut self) -> Outcome<Vec<Argument>> {
        let start = self.span();
        self.expect("(", "before the arguments")?;
        let arguments = self.separated(")", |parser| {
            let passing = if parser.eat("*") {
                Passing::Splat
            } else if parser.is_word(0) && matches!(parser.symbol_at(1), ":" | "=") {
                let name = parser.advance().to_owned();
                parser.advance();
                Passing::Named(name)
            } else {
                Passing::Positional
            };
            Ok(Argument { passing, value: parser.expression()? })
        })?;
        let mut names = foldhash::HashSet::default();
        for argument in &arguments {
            if let Passing::Named(name) = &argument.passing
                && !names.insert(name)
            {
                return Err(Fault::malformed(format!("The argument `{name}` is given twice."), argument.value.span));
            }
        }
        if !names.is_empty() && arguments.iter().any(|argument| argument.passing == Passing::Splat) {
            return Err(Fault::malformed("One call cannot have both splats and named arguments.", self.since(start)));
        }
        Ok(arguments)
    }

    fn assignment(&mut self, target: Node, update: Update, start: Span) -> Outcome<Node> {
        let takes_guard = match &target.kind {
            Kind::Name(_) => true,
            Kind::Field(object, _) => matches!(object.kind, Kind::This | Kind::OwnStruct),
            Kind::Index(_) => false,
            Kind::Slice(_) if update == Update::Replace => false,
            _ => return Err(Fault::malformed(format!("`{}` cannot assign to this.", self.symbol()), target.span)),
        };
        let inverts = self.advance() == "~=";
        let assign = |parser: &mut Self, target| {
            let mut value = parser.expression()?;
            if inverts {
                value = parser.node(Kind::Unary(Prefix::Invert, Box::new(value)), start)?;
            }
            parser.node(Kind::Assign(update, Box::new([target, value])), start)
        };
        let twin = takes_guard.then(|| target.clone());
        let assignment = assign(self, target)?;
        let Some(target) = twin.filter(|_| self.starts_guard()) else { return Ok(assignment) };
        let condition = self.guard()?;
        let otherwise = if self.eat("else") { vec![assign(self, target)?, Node::null(start)] } else { Vec::new() };
        self.node(Kind::If(vec![(condition, vec![assignment, Node::null(start)])], otherwise), start)
    }
}
