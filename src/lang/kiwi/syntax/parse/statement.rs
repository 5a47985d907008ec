//! Blocks, guards, control flow and commands.

use heddle::bytecode::{Constant, Span};

use super::{Parser, Place};
use crate::lang::kiwi::syntax::token::Lexeme;
use crate::lang::kiwi::syntax::tree::{Block, Case, Function, Kind, Node, Passing, Pattern, Try};
use crate::lang::kiwi::syntax::{Fault, Outcome};

/// How many tokens the look ahead for `a, b = …` may pass, which keeps a long list of names linear.
const MAX_UNPACKED: usize = 512;

impl Parser<'_> {
    /// Statements up to one of some keywords, which is not read.
    fn block_until(&mut self, opener: Span, closers: &[&str], is_in_arm: bool) -> Outcome<Block> {
        self.within(Place { is_in_arm, ..self.place }, |parser| {
            let mut block = Block::new();
            while parser.is_open(opener, closers)? {
                block.extend(parser.statement_or_comma()?);
            }
            Ok(block)
        })
    }

    /// Statements and their `end`.
    pub(super) fn block(&mut self, opener: Span) -> Outcome<Block> {
        let block = self.block_until(opener, &["end"], false)?;
        self.advance();
        Ok(block)
    }

    pub(super) fn statement_or_comma(&mut self) -> Outcome<Option<Node>> {
        if self.eat(",") { Ok(None) } else { self.statement().map(Some) }
    }

    pub(super) fn statement(&mut self) -> Outcome<Node> {
        let start = self.span();
        let statement = self.nested(Self::bare_statement)?;
        if self.place.is_in_arm || !self.starts_guard() {
            return Ok(statement);
        }
        let condition = self.guard()?;
        let otherwise = if self.eat("else") { vec![self.nested(Self::bare_statement)?] } else { Vec::new() };
        self.node(Kind::If(vec![(condition, vec![statement])], otherwise), start)
    }

    pub(super) fn starts_guard(&self) -> bool {
        (if self.place.is_in_arm { self.symbol_on_line() } else { self.symbol() }) == "when"
    }

    pub(super) fn guard(&mut self) -> Outcome<Node> {
        self.advance();
        self.operand("a condition after `when`")
    }

    fn operand(&mut self, role: &str) -> Outcome<Node> {
        if self.starts_value() { self.expression() } else { Err(self.expected(role)) }
    }

    fn optional_operand(&mut self) -> Outcome<Node> {
        if self.starts_value() { self.expression() } else { Ok(Node::null(self.span())) }
    }

    fn bare_statement(&mut self) -> Outcome<Node> {
        let start = self.span();
        let kind = match self.symbol() {
            "" if self.starts_unpacking() => self.unpacking()?,
            "@" if self.starts_decorators(false) => Kind::Function(Box::new(self.decorated_function(false)?)),
            "" | "with" | "super" | "true" | "false" | "null" | "!" => return self.expression(),
            _ if self.is_word(0) => return self.keyword(),
            _ => return self.expression(),
        };
        self.node(kind, start)
    }

    /// What a keyword starts. All of these but `if` can also stand in an expression.
    pub(super) fn keyword(&mut self) -> Outcome<Node> {
        let (start, keyword) = (self.span(), self.symbol());
        let rule: fn(&mut Self, Span) -> Outcome<Kind> = match keyword {
            "if" => Self::conditional,
            "case" => Self::case,
            "do" => Self::plain_block,
            "while" => |parser, start| Ok(Kind::While(Box::new(parser.expression()?), parser.loop_body(start)?)),
            "for" => Self::for_loop,
            "repeat" => Self::repeat_loop,
            "try" => Self::attempt,
            "return" => |parser, _| Ok(Kind::Return(Box::new(parser.optional_operand()?))),
            "yield" => |parser, _| Ok(Kind::Yield(Box::new(parser.optional_operand()?))),
            "throw" => |parser, _| Ok(Kind::Throw(Box::new(parser.optional_operand()?))),
            "break" => |_, _| Ok(Kind::Break),
            "next" => |_, _| Ok(Kind::Next),
            "with" => |parser, start| parser.lambda(start, true),
            "fn" => |parser, start| Ok(Kind::Function(Box::new(parser.function(start, false)?))),
            "var" => Self::variables,
            "const" => Self::constant,
            "struct" => |parser, start| parser.structure(start, false),
            "abstract" => {
                |parser, start| parser.expect("struct", "after `abstract`").and_then(|()| parser.structure(start, true))
            }
            "enum" => Self::enumeration,
            "package" => Self::package,
            "interface" => |_, start| Err(Fault::malformed("Kiwi reserves `interface`, but does not have it.", start)),
            "print" | "println" | "eprint" | "eprintln" | "printxy" | "exit" | "eval" | "include" | "import"
            | "export" | "require" | "on" | "once" | "off" | "emit" => Self::command,
            _ => return Err(self.unexpected()),
        };
        self.advance();
        let kind = rule(self, start)?;
        let node = self.node(kind, start)?;
        // These take a guard themselves, and leave an `else` to the block around them.
        if matches!(keyword, "return" | "throw" | "break" | "next" | "exit") && self.starts_guard() {
            let condition = self.guard()?;
            return self.node(Kind::If(vec![(condition, vec![node])], Vec::new()), start);
        }
        Ok(node)
    }

    fn starts_unpacking(&self) -> bool {
        let is_listed = |&ahead: &usize| self.is_identifier(ahead) && self.symbol_at(ahead + 1) == ",";
        let last = (0..).step_by(2).find(|ahead| !is_listed(ahead) || *ahead > MAX_UNPACKED).unwrap_or(0);
        last > 0 && self.is_identifier(last) && matches!(self.symbol_at(last + 1), "=" | "=<")
    }

    fn unpacking(&mut self) -> Outcome<Kind> {
        let names = self.series(|parser| parser.identifier("a variable"))?;
        self.advance();
        let mut values = vec![self.expression()?];
        while values.len() < names.len() && self.eat(",") {
            values.push(self.expression()?);
        }
        Ok(Kind::Unpack(names, values))
    }

    fn conditional(&mut self, start: Span) -> Outcome<Kind> {
        if self.peek(0).starts_line && !self.is_at_end() {
            return Err(Fault::malformed("Expected a condition on the same line as `if`.", start));
        }
        let mut branches = Vec::new();
        while branches.is_empty() || self.eat("elsif") {
            let condition = self.operand("a condition")?;
            // It is no keyword, but some programs end the line of a condition with it.
            self.at += usize::from(self.spelling(0) == "then" && !self.peek(0).starts_line && self.peek(1).starts_line);
            branches.push((condition, self.block_until(start, &["elsif", "else", "end"], false)?));
        }
        self.eat("else");
        Ok(Kind::If(branches, self.block(start)?))
    }

    fn case(&mut self, start: Span) -> Outcome<Kind> {
        let place = Place { is_in_arm: true, ..self.place };
        let subject = self.starts_value().then(|| self.within(place, Self::expression)).transpose()?;
        let alias = if subject.is_some() { self.alias()? } else { None };
        let mut arms = Vec::new();
        while self.eat("when") {
            let patterns = self.series(|parser| parser.pattern(subject.is_some()))?;
            self.eat(":");
            arms.push((patterns, self.block_until(start, &["when", "else", "end"], true)?));
        }
        if self.eat("else") {
            self.eat(":");
        } else if arms.is_empty() {
            return Err(self.fault("Expected `when` or `else` in a `case`."));
        }
        Ok(Kind::Case(Box::new(Case { subject, alias, arms, otherwise: self.block(start)? })))
    }

    /// A range needs no brackets here, and with them it is still no list.
    fn pattern(&mut self, has_subject: bool) -> Outcome<Pattern> {
        let low = self.operand("a value after `when`")?;
        match low.kind {
            _ if self.eat("..") || self.eat("to") => Ok((low, Some(self.expression()?))),
            Kind::Range(ends) if has_subject => {
                let [low, high] = *ends;
                Ok((low, Some(high)))
            }
            _ => Ok((low, None)),
        }
    }

    fn alias(&mut self) -> Outcome<Option<String>> {
        self.eat("as").then(|| self.identifier("a variable after `as`")).transpose()
    }

    fn plain_block(&mut self, start: Span) -> Outcome<Kind> {
        if self.symbol() == "(" {
            return self.lambda(start, false);
        }
        let body = Kind::Do(self.block_until(start, &["when", "end"], false)?);
        if self.eat("end") {
            return Ok(body);
        }
        let branch = (self.guard()?, vec![self.node(body, start)?]);
        self.expect("end", "after the condition of a `do` block").map(|()| Kind::If(vec![branch], Vec::new()))
    }

    fn loop_body(&mut self, start: Span) -> Outcome<Block> {
        self.expect("do", "before the body of a loop")?;
        self.block(start)
    }

    fn one_or_two_variables(&mut self) -> Outcome<Vec<String>> {
        let mut names = vec![self.identifier("a variable")?];
        names.extend(self.eat(",").then(|| self.identifier("a variable")).transpose()?);
        Ok(names)
    }

    fn for_loop(&mut self, start: Span) -> Outcome<Kind> {
        let names = self.one_or_two_variables()?;
        self.expect("in", "in a `for` loop")?;
        Ok(Kind::For(names, Box::new(self.expression()?), self.loop_body(start)?))
    }

    fn repeat_loop(&mut self, start: Span) -> Outcome<Kind> {
        let count = Box::new(self.expression()?);
        Ok(Kind::Repeat(self.alias()?, count, self.loop_body(start)?))
    }

    fn attempt(&mut self, start: Span) -> Outcome<Kind> {
        let body = self.block_until(start, &["catch", "finally", "end"], false)?;
        let mut catch = None;
        if self.eat("catch") {
            let mut names = Vec::new();
            if self.eat("(") {
                names = self.one_or_two_variables()?;
                self.expect(")", "after the variables of `catch`")?;
            } else if self.is_identifier(0) && !self.peek(0).starts_line {
                names = self.one_or_two_variables()?;
            }
            catch = Some((names, self.block_until(start, &["finally", "end"], false)?));
        }
        // With neither clause, errors are ignored.
        if !self.eat("finally") {
            catch.get_or_insert_default();
        }
        Ok(Kind::Try(Box::new(Try { body, catch, finally: self.block(start)? })))
    }

    fn command(&mut self, start: Span) -> Outcome<Kind> {
        let Lexeme::Symbol(keyword) = self.tokens[self.at - 1].lexeme else { return Err(self.unexpected()) };
        let operands = match keyword {
            "exit" => vec![self.optional_operand()?],
            "require" if self.is_word(0) => vec![self.word_as_string()?],
            "printxy" => match self.plain_arguments()? {
                operands if operands.len() == 3 => operands,
                _ => return Err(Fault::malformed("`printxy` takes a value, a column and a row.", self.since(start))),
            },
            "on" | "once" => self.subscription(start)?,
            "off" | "emit" => {
                let mut operands = vec![self.event_name()?];
                if self.symbol_on_line() == "(" {
                    operands.append(&mut self.plain_arguments()?);
                }
                operands
            }
            _ => vec![self.expression()?],
        };
        Ok(Kind::Command(keyword, operands))
    }

    fn plain_arguments(&mut self) -> Outcome<Vec<Node>> {
        let plain = self.arguments()?.into_iter().map(|argument| match argument.passing {
            Passing::Positional => Ok(argument.value),
            _ => Err(Fault::malformed("Only a call takes splats and named arguments.", argument.value.span)),
        });
        plain.collect()
    }

    /// The event, the priority and the handler of `on` or `once`.
    fn subscription(&mut self, start: Span) -> Outcome<Vec<Node>> {
        let event = self.event_name()?;
        let mut priority = 0;
        if self.eat(",") {
            let is_negative = self.eat("-");
            let &Lexeme::Integer(magnitude) = self.lexeme() else { return Err(self.expected("an integer priority")) };
            priority = if is_negative { magnitude.wrapping_neg() } else { magnitude };
            self.advance();
        }
        let priority = self.node(Kind::Literal(Constant::int(priority)), start)?;
        let handler = match self.symbol() {
            "do" if self.symbol_at(1) != "(" => {
                self.advance();
                let function = Function { body: self.block(start)?, ..self.new_function("", start) };
                self.node(Kind::Lambda(Box::new(function)), start)?
            }
            "with" | "do" | "(" => self.primary()?,
            _ => return Err(self.expected("an event handler")),
        };
        Ok(vec![event, priority, handler])
    }
}
