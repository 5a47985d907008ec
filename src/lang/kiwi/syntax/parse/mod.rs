//! A recursive-descent parser. This file has the cursor, and the others have the grammar.

mod definition;
mod expression;
mod primary;
mod statement;

use heddle::bytecode::Span;

use super::token::{Lexeme, Token};
use super::tree::{Block, Kind, Node};
use super::{Cause, Fault, Outcome, Watch, tokenize};

/// The most that a tree may be deep. It bounds each recursion over one, the drop included.
const MAX_NESTING: usize = 256;

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    at: usize,
    watch: Watch<'a>,
    nesting: usize,
    functions: usize,
    place: Place,
    /// No `@` before this token starts a decorator. It keeps the look ahead linear.
    undecorated_until: usize,
}

/// What surrounds the statement that is being parsed.
#[derive(Clone, Copy, Default)]
struct Place {
    is_in_method: bool,
    /// Whether it stands directly in an arm of a `case`, where `when` may start the next arm.
    is_in_arm: bool,
}

/// The statements of a program.
pub(in crate::lang::kiwi) fn parse(text: &str, watch: Watch) -> Outcome<Block> {
    let mut parser = Parser::new(text, watch)?;
    let mut program = Block::new();
    while !parser.is_at_end() {
        program.extend(parser.statement_or_comma()?);
    }
    Ok(program)
}

/// Every fault that can be told apart. After each, parsing goes on at the next statement in column one.
pub(in crate::lang::kiwi) fn find_faults(text: &str, watch: Watch) -> Vec<Fault> {
    let mut parser = match Parser::new(text, watch) {
        Ok(parser) => parser,
        Err(fault) => return vec![*fault],
    };
    let mut faults: Vec<Fault> = Vec::new();
    while !parser.is_at_end() && faults.last().is_none_or(|fault| fault.cause == Cause::Malformed) {
        let start = parser.at;
        if let Err(fault) = parser.statement_or_comma() {
            faults.push(*fault);
            parser.recover(start);
        }
    }
    faults
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, watch: Watch<'a>) -> Outcome<Self> {
        let tokens = tokenize(text, watch)?;
        Ok(Self { text, tokens, at: 0, watch, nesting: 0, functions: 0, place: Place::default(), undecorated_until: 0 })
    }

    fn recover(&mut self, statement: usize) {
        let continues = |symbol| matches!(symbol, "end" | "else" | "elsif" | "catch" | "finally" | ")" | "]" | "}");
        let is_in_column_one = |parser: &Self| parser.text[..parser.span().start as usize].ends_with('\n');
        while !self.is_at_end() && (self.at == statement || !is_in_column_one(self) || continues(self.symbol())) {
            self.advance();
        }
    }

    fn peek(&self, ahead: usize) -> &Token {
        &self.tokens[(self.at + ahead).min(self.tokens.len() - 1)]
    }

    fn lexeme(&self) -> &Lexeme {
        &self.peek(0).lexeme
    }

    fn span(&self) -> Span {
        self.peek(0).span
    }

    fn spelling(&self, ahead: usize) -> &'a str {
        let Span { start, end } = self.peek(ahead).span;
        &self.text[start as usize..end as usize]
    }

    /// The keyword or sign that lies this far ahead, or else an empty string.
    fn symbol_at(&self, ahead: usize) -> &'static str {
        if let Lexeme::Symbol(symbol) = self.peek(ahead).lexeme { symbol } else { "" }
    }

    fn symbol(&self) -> &'static str {
        self.symbol_at(0)
    }

    /// The same, unless it starts a line.
    fn symbol_on_line(&self) -> &'static str {
        if self.peek(0).starts_line { "" } else { self.symbol() }
    }

    /// Whether the token this far ahead is an identifier, a type name or a keyword.
    fn is_word(&self, ahead: usize) -> bool {
        matches!(self.peek(ahead).lexeme, Lexeme::Identifier | Lexeme::TypeName | Lexeme::Symbol(_))
            && self.spelling(ahead).starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
    }

    fn is_identifier(&self, ahead: usize) -> bool {
        self.peek(ahead).lexeme == Lexeme::Identifier
    }

    fn is_at_end(&self) -> bool {
        *self.lexeme() == Lexeme::End
    }

    /// Moves past a token, and gives its spelling.
    fn advance(&mut self) -> &'a str {
        let spelling = self.spelling(0);
        self.at += usize::from(!self.is_at_end());
        spelling
    }

    fn eat(&mut self, symbol: &str) -> bool {
        let is_there = self.symbol() == symbol;
        self.at += usize::from(is_there);
        is_there
    }

    fn expect(&mut self, symbol: &str, context: &str) -> Outcome<()> {
        if self.eat(symbol) { Ok(()) } else { Err(self.fault(format!("Expected `{symbol}` {context}."))) }
    }

    fn identifier(&mut self, role: &str) -> Outcome<String> {
        if self.is_identifier(0) { Ok(self.advance().to_owned()) } else { Err(self.expected(role)) }
    }

    fn word(&mut self, role: &str) -> Outcome<String> {
        if self.is_word(0) { Ok(self.advance().to_owned()) } else { Err(self.expected(role)) }
    }

    fn expected(&self, what: &str) -> Box<Fault> {
        match self.is_word(0) && !self.is_identifier(0) {
            true => self.fault(format!("Expected {what}, but `{}` is a reserved word.", self.spelling(0))),
            false => self.fault(format!("Expected {what}.")),
        }
    }

    fn unexpected(&self) -> Box<Fault> {
        match self.is_at_end() {
            true => self.fault("Unexpected end of file."),
            false => self.fault(format!("Unexpected token `{}`.", self.spelling(0))),
        }
    }

    /// A fault at the current token. At the end of the text it points at the last one.
    fn fault(&self, message: impl Into<String>) -> Box<Fault> {
        match self.is_at_end() {
            true => Fault::new(Cause::Unfinished, message, self.tokens[self.at.saturating_sub(1)].span),
            false => Fault::malformed(message, self.span()),
        }
    }

    /// The span from a start to the end of the last token that was read.
    fn since(&self, start: Span) -> Span {
        Span { start: start.start, end: self.tokens[self.at.saturating_sub(1)].span.end.max(start.start) }
    }

    fn node(&self, kind: Kind, start: Span) -> Outcome<Node> {
        let height = kind.children().iter().map(|child| child.height + 1).max().unwrap_or(0);
        if height > MAX_NESTING { Err(too_deep(start)) } else { Ok(Node { kind, span: self.since(start), height }) }
    }

    /// Every cycle of the grammar passes through here.
    fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        // A statement and its expression count as a level each.
        if self.nesting >= 2 * MAX_NESTING {
            return Err(too_deep(self.span()));
        }
        Fault::unless_allowed(self.watch, self.span())?;
        self.nesting += 1;
        let outcome = rule(self);
        self.nesting -= 1;
        outcome
    }

    fn within<T>(&mut self, place: Place, rule: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        let outer = std::mem::replace(&mut self.place, place);
        let outcome = rule(self);
        self.place = outer;
        outcome
    }

    /// Items with commas between them, and then the closing sign. A comma may follow the last.
    fn separated<T>(&mut self, closer: &str, mut item: impl FnMut(&mut Self) -> Outcome<T>) -> Outcome<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(closer) {
            items.push(item(self)?);
            if !self.eat(",") && self.symbol() != closer {
                return Err(self.fault(format!("Expected `,` or `{closer}`.")));
            }
        }
        Ok(items)
    }

    /// One or more items with commas between them.
    fn series<T>(&mut self, mut item: impl FnMut(&mut Self) -> Outcome<T>) -> Outcome<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Whether the block that a keyword opened goes on, and does not meet one of these closers.
    fn is_open(&self, opener: Span, closers: &[&str]) -> Outcome<bool> {
        if self.is_at_end() {
            let keyword = &self.text[opener.start as usize..opener.end as usize];
            return Err(Fault::new(Cause::Unclosed, format!("This `{keyword}` block has no `end`."), opener));
        }
        Ok(!closers.contains(&self.symbol()))
    }
}

fn too_deep(span: Span) -> Box<Fault> {
    Fault::malformed(format!("The code nests more than {MAX_NESTING} levels deep."), span)
}
