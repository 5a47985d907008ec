//! Literals, names and whatever else needs no operator.

use heddle::bytecode::Constant;

use super::Parser;
use crate::lang::kiwi::syntax::Outcome;
use crate::lang::kiwi::syntax::token::Lexeme;
use crate::lang::kiwi::syntax::tree::{Kind, Node};

impl Parser<'_> {
    pub(super) fn primary(&mut self) -> Outcome<Node> {
        let start = self.span();
        let kind = match self.lexeme() {
            Lexeme::Identifier => Kind::Name(self.qualified_name()),
            Lexeme::TypeName if self.is_qualifier(1) || (self.symbol_at(1) == "(" && !self.peek(1).starts_line) => {
                Kind::Name(self.qualified_name())
            }
            Lexeme::TypeName if self.symbol_at(1) == "=" => return Err(self.expected("a variable")),
            Lexeme::TypeName => Kind::Literal(Constant::str(self.type_name())),
            Lexeme::Prefix(_) => self.text()?,
            // Programs can catch this, so it is no syntax error.
            Lexeme::Bytes(None) => {
                self.advance();
                let message = Constant::str("A bytes literal can hold only ASCII and `\\xHH`.");
                Kind::Throw(Box::new(self.node(Kind::Literal(message), start)?))
            }
            Lexeme::Symbol("(") => {
                self.advance();
                let inner = self.expression()?;
                return self.expect(")", "to close the parenthesis").map(|()| inner);
            }
            Lexeme::Symbol("[") => self.list()?,
            Lexeme::Symbol("{") => self.hashmap()?,
            Lexeme::Symbol("@" | "@@") => self.own_member()?,
            Lexeme::Symbol("super") => {
                self.advance();
                self.expect(".", "after `super`")?;
                Kind::SuperCall(self.word("a method name after `super.`")?, self.arguments()?)
            }
            Lexeme::Symbol("if") => return Err(self.fault("`if` gives no value here. Use `case` or `? :`.")),
            _ => match self.literal() {
                Some(literal) => Kind::Literal(literal),
                None => return self.keyword(),
            },
        };
        self.node(kind, start)
    }

    fn literal(&mut self) -> Option<Constant> {
        let literal = match self.lexeme() {
            Lexeme::Integer(int) => Constant::int(*int),
            Lexeme::Float(float) => Constant::float(*float),
            Lexeme::Bytes(Some(bytes)) => Constant::Bytes(bytes.clone()),
            Lexeme::String(text) | Lexeme::Prefix(text) => Constant::str(text.as_str()),
            Lexeme::Symbol(truth @ ("true" | "false")) => Constant::Bool(*truth == "true"),
            Lexeme::Symbol("null" | "...") => Constant::None,
            _ => return None,
        };
        self.advance();
        Some(literal)
    }

    pub(super) fn type_name(&mut self) -> String {
        let name = self.qualified_name();
        if name == "none" { "null".to_owned() } else { name }
    }

    /// Whether a `::` this far ahead joins two names, and is not part of a slice.
    pub(super) fn is_qualifier(&self, ahead: usize) -> bool {
        self.symbol_at(ahead) == "::" && self.is_word(ahead + 1)
    }

    pub(super) fn qualified_name(&mut self) -> String {
        let mut name = self.advance().to_owned();
        while self.is_qualifier(0) {
            name += self.advance();
            name += self.advance();
        }
        name
    }

    /// `@`, `@field` or `@@static`.
    fn own_member(&mut self) -> Outcome<Kind> {
        let start = self.span();
        let owner = if self.advance() == "@" { Kind::This } else { Kind::OwnStruct };
        if matches!(owner, Kind::This) && !(self.is_word(0) && self.span().start == start.end) {
            return Ok(owner);
        }
        Ok(Kind::Field(Box::new(self.node(owner, start)?), self.word("a name after `@@`")?))
    }

    /// A string that interpolates.
    fn text(&mut self) -> Outcome<Kind> {
        let mut parts = Vec::new();
        loop {
            let (start, is_last) = (self.span(), !matches!(self.lexeme(), Lexeme::Prefix(_)));
            if let Some(part) = self.literal().filter(Constant::is_true) {
                parts.push(self.node(Kind::Literal(part), start)?);
            }
            if is_last {
                return Ok(Kind::Text(parts));
            } else if !self.eat("}") {
                parts.push(self.expression()?);
                self.expect("}", "to close the interpolation")?;
            }
        }
    }

    fn list(&mut self) -> Outcome<Kind> {
        self.advance();
        if self.eat("]") {
            return Ok(Kind::List(Vec::new()));
        }
        let first = self.expression()?;
        if self.eat("to") || self.eat("..") {
            let last = self.expression()?;
            return self.expect("]", "after a range").map(|()| Kind::Range(Box::new([first, last])));
        } else if !self.eat(",") && self.symbol() != "]" {
            return Err(self.expected("`,` or `]`"));
        }
        let mut items = vec![first];
        items.append(&mut self.separated("]", Self::expression)?);
        Ok(Kind::List(items))
    }

    fn hashmap(&mut self) -> Outcome<Kind> {
        self.advance();
        let entries = self.separated("}", |parser| {
            let is_bare = parser.is_word(0) && !matches!(parser.symbol(), "true" | "false" | "null");
            let key =
                if is_bare && parser.symbol_at(1) == ":" { parser.word_as_string()? } else { parser.expression()? };
            parser.expect(":", "after a key")?;
            Ok([key, parser.expression()?])
        });
        entries.map(Kind::Hashmap)
    }

    pub(super) fn word_as_string(&mut self) -> Outcome<Node> {
        let start = self.span();
        let word = self.qualified_name();
        self.node(Kind::Literal(Constant::str(word.as_str())), start)
    }

    /// The name of an event. It takes no postfix, since a `(` after it starts the arguments.
    pub(super) fn event_name(&mut self) -> Outcome<Node> {
        match self.lexeme() {
            Lexeme::String(_) | Lexeme::Prefix(_) | Lexeme::Identifier => self.primary(),
            _ => Err(self.expected("the name of an event")),
        }
    }
}
