//! Functions, variables, structs, enums and packages.

use heddle::bytecode::Span;

use super::expression::is_infix;
use super::{Parser, Place};
use crate::lang::kiwi::syntax::token::Lexeme;
use crate::lang::kiwi::syntax::tree::{Declaration, Function, Hint, Kind, Modifiers, Struct, descend};
use crate::lang::kiwi::syntax::{Fault, Outcome};

impl Parser<'_> {
    pub(super) fn new_function(&mut self, name: &str, start: Span) -> Function {
        self.functions += 1;
        Function { id: self.functions - 1, name: name.to_owned(), span: self.since(start), ..Function::default() }
    }

    /// What follows `fn`.
    pub(super) fn function(&mut self, start: Span, is_method: bool) -> Outcome<Function> {
        let is_operator = is_infix(self.symbol()) && !self.is_word(0);
        if is_operator && !is_method {
            return Err(self.fault("Only a struct can overload an operator."));
        } else if !(is_operator || self.is_word(0)) || self.peek(0).starts_line {
            return Err(self.fault("Expected a name on the same line as `fn`."));
        }
        let name = self.advance();
        let mut function = self.new_function(name, start);
        self.signature(&mut function)?;
        let place = Place { is_in_method: is_method || self.place.is_in_method, ..self.place };
        function.body = self.within(place, |parser| parser.block(start))?;
        Ok(function)
    }

    /// What follows `with`, which needs a `do`, or follows `do`.
    pub(super) fn lambda(&mut self, start: Span, needs_do: bool) -> Outcome<Kind> {
        let mut function = self.new_function("", start);
        self.signature(&mut function)?;
        if needs_do {
            self.expect("do", "before the body of a lambda")?;
        }
        if self.eat("=>") {
            function.body.push(self.within(Place { is_in_arm: false, ..self.place }, Self::statement)?);
            self.eat("end");
        } else {
            function.body = self.block(start)?;
        }
        Ok(Kind::Lambda(Box::new(function)))
    }

    fn signature(&mut self, function: &mut Function) -> Outcome<()> {
        if !self.eat("(") {
            return Ok(());
        }
        let parameters = self.separated(")", |parser| {
            if !parser.eat("*") {
                return parser.declaration("a parameter").map(Some);
            }
            function.rest = Some(parser.identifier("a parameter after `*`")?);
            if parser.symbol() == ")" { Ok(None) } else { Err(parser.fault("A `*` parameter must be the last.")) }
        });
        function.parameters = parameters?.into_iter().flatten().collect();
        check_distinct(&function.parameters, function.rest.as_deref())?;
        function.returns = self.hint()?;
        Ok(())
    }

    fn declaration(&mut self, role: &str) -> Outcome<Declaration> {
        let span = self.span();
        let name = self.identifier(role)?;
        self.rest_of_declaration(name, span)
    }

    fn rest_of_declaration(&mut self, name: String, span: Span) -> Outcome<Declaration> {
        let hint = self.hint()?;
        Ok(Declaration { name, hint, span, value: self.eat("=").then(|| self.expression()).transpose()? })
    }

    fn hint(&mut self) -> Outcome<Hint> {
        let mut names = Hint::new();
        while self.eat(if names.is_empty() { ":" } else { "|" }) {
            if !matches!(self.lexeme(), Lexeme::TypeName | Lexeme::Identifier | Lexeme::Symbol("null")) {
                return Err(self.expected("the name of a type"));
            }
            names.push(self.type_name());
            if self.symbol_on_line() == "?" {
                self.advance();
                names.push("null".to_owned());
            }
        }
        Ok(names)
    }

    pub(super) fn variables(&mut self, _: Span) -> Outcome<Kind> {
        let variable = |parser: &mut Self| parser.declaration("a variable");
        let variables = if self.eat("(") { self.separated(")", variable)? } else { vec![variable(self)?] };
        check_distinct(&variables, None).map(|()| Kind::Var(variables))
    }

    pub(super) fn constant(&mut self, _: Span) -> Outcome<Kind> {
        if self.is_identifier(0) && self.spelling(0).contains(char::is_lowercase) {
            return Err(self.fault("The name of a constant cannot have lower-case letters."));
        }
        let name = self.identifier("the name of a constant")?;
        self.expect("=", "after the name of a constant")?;
        Ok(Kind::Const(name, Box::new(self.expression()?)))
    }

    fn starts_method(&self, ahead: usize) -> bool {
        let is_modifier = matches!(self.symbol_at(ahead), "static" | "private" | "abstract" | "override");
        self.symbol_at(ahead) == "fn" || (is_modifier && self.static_variable(ahead).is_none())
    }

    /// How many tokens come before the name, if a static variable is declared this far ahead.
    fn static_variable(&self, ahead: usize) -> Option<usize> {
        let private = usize::from(self.symbol_at(ahead) == "private");
        let words = [self.symbol_at(ahead + private), self.symbol_at(ahead + private + 1)];
        matches!(words, ["static", "@" | "@@"]).then_some(private + 2)
    }

    /// Whether the `@` here is the first of some decorators that a `fn` follows.
    pub(super) fn starts_decorators(&mut self, is_method: bool) -> bool {
        if (self.place.is_in_method && !is_method) || self.at < self.undecorated_until {
            return false;
        }
        let mut ahead = 0;
        while self.symbol_at(ahead) == "@" && self.is_word(ahead + 1) && self.symbol_at(ahead + 1) != "fn" {
            ahead += 2;
            while matches!(self.symbol_at(ahead), "::" | ".") && self.is_word(ahead + 1) {
                ahead += 2;
            }
            let mut depth = 0_usize;
            while (depth > 0 || self.symbol_at(ahead) == "(") && self.peek(ahead).lexeme != Lexeme::End {
                depth = depth + usize::from(self.symbol_at(ahead) == "(") - usize::from(self.symbol_at(ahead) == ")");
                ahead += 1;
            }
        }
        let is_decorated = ahead > 0 && (self.symbol_at(ahead) == "fn" || (is_method && self.starts_method(ahead)));
        if !is_decorated {
            self.undecorated_until = self.at + ahead;
        }
        is_decorated
    }

    /// Any decorators, and a function. A method may have its modifiers before or after them.
    pub(super) fn decorated_function(&mut self, is_method: bool) -> Outcome<Function> {
        let (mut modifiers, mut decorators) = (Modifiers::default(), Vec::new());
        loop {
            match self.symbol() {
                "static" if is_method => modifiers.is_static = true,
                "private" if is_method => modifiers.is_private = true,
                "abstract" if is_method => modifiers.is_abstract = true,
                "override" if is_method => {}
                "@" => {
                    self.advance();
                    let start = self.span();
                    if !self.is_word(0) {
                        return Err(self.expected("a decorator after `@`"));
                    }
                    let name = self.qualified_name();
                    let mut decorator = self.node(Kind::Name(name), start)?;
                    while self.eat(".") {
                        let member = Kind::Field(Box::new(decorator), self.word("a name after `.`")?);
                        decorator = self.node(member, start)?;
                    }
                    decorators.push((decorator, if self.symbol() == "(" { self.arguments()? } else { Vec::new() }));
                    continue;
                }
                _ => break,
            }
            self.advance();
        }
        let start = self.span();
        self.expect("fn", "after decorators and modifiers")?;
        Ok(Function { modifiers, decorators, ..self.function(start, is_method)? })
    }

    pub(super) fn structure(&mut self, start: Span, is_abstract: bool) -> Outcome<Kind> {
        let name = self.identifier("the name of a struct")?;
        let base = self.eat("<").then(|| match self.is_identifier(0) {
            true => Ok(self.qualified_name()),
            false => Err(self.expected("the name of a base struct")),
        });
        let mut definition = Struct { name, base: base.transpose()?, is_abstract, methods: vec![], statics: vec![] };
        // Interfaces can be listed, and mean nothing.
        if self.eat(":") {
            self.series(|parser| parser.identifier("the name of an interface"))?;
        }
        while self.is_open(start, &["end"])? {
            if let Some(keywords) = self.static_variable(0) {
                self.at += keywords;
                let span = self.span();
                let name = self.word("the name of a static variable")?;
                definition.statics.push(self.rest_of_declaration(name, span)?);
            } else if self.starts_method(0) || self.starts_decorators(true) {
                definition.methods.push(self.nested(|parser| parser.decorated_function(true))?);
            } else {
                // Kiwi reads any other statement here, and never runs it.
                self.statement_or_comma()?;
            }
        }
        self.advance();
        drop_field_declarations(&mut definition.methods);
        Ok(Kind::Struct(Box::new(definition)))
    }

    pub(super) fn enumeration(&mut self, start: Span) -> Outcome<Kind> {
        let (name, mut members) = (self.identifier("the name of an enum")?, Vec::new());
        while self.is_open(start, &["end"])? {
            members.push(self.declaration("the name of a member")?);
            self.eat(",");
        }
        self.advance();
        Ok(Kind::Enum(name, members))
    }

    pub(super) fn package(&mut self, start: Span) -> Outcome<Kind> {
        if !matches!(self.lexeme(), Lexeme::Identifier | Lexeme::TypeName) {
            return Err(self.expected("the name of a package"));
        }
        let name = self.qualified_name();
        let header = self.new_function(&name, start);
        Ok(Kind::Package(Box::new(Function { body: self.block(start)?, ..header })))
    }
}

/// Programs list a struct's fields as `@name` before its methods, which reads as a decorator. It is
/// none if the methods use a field of that name.
fn drop_field_declarations(methods: &mut [Function]) {
    if methods.iter().all(|method| method.decorators.is_empty()) {
        return;
    }
    let mut fields = foldhash::HashSet::default();
    descend(methods.iter().flat_map(Function::inside), |node| {
        if let Kind::Field(object, name) = &node.kind {
            fields.extend(matches!(object.kind, Kind::This).then(|| name.clone()));
        }
        node.kind.children()
    });
    for method in methods {
        method.decorators.retain(|(decorator, arguments)| {
            !arguments.is_empty() || !matches!(&decorator.kind, Kind::Name(name) if fields.contains(name))
        });
    }
}

fn check_distinct(declarations: &[Declaration], also: Option<&str>) -> Outcome<()> {
    let mut names: foldhash::HashSet<_> = also.into_iter().collect();
    declarations.iter().find(|declaration| !names.insert(&declaration.name)).map_or(Ok(()), |repeated| {
        Err(Fault::malformed(format!("The name `{}` is already used.", repeated.name), repeated.span))
    })
}
