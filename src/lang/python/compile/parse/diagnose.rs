//! The parser's errors, in CPython's words.

use heddle::bytecode::Source;
use ruff_python_ast::token::{Token, TokenKind};
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Expr, Mod};
use ruff_python_parser::{InterpolatedStringErrorType, LexicalErrorType, ParseError, ParseErrorType, Parsed};
use ruff_text_size::{Ranged, TextRange, TextSize};

use super::point;
use crate::lang::python::compile::unparse::describe;
use crate::lang::python::compile::{SyntaxError, SyntaxErrorKind, descend};

const INVALID: &str = "invalid syntax";
const MEANT_EQUALITY: &str = "here. Maybe you meant '==' instead of '='?";

/// Messages that the parser has only as text, by how they start.
const REWORDINGS: &[(&str, &str)] = &[
    ("Expected `except` or `finally`", "expected 'except' or 'finally' block"),
    ("Cannot have both", "cannot have both 'except' and 'except*' on the same 'try'"),
    ("Expected one or more exception types", "expected one or more exception types"),
    ("Multiple exception types", "multiple exception types must be parenthesized when using 'as'"),
    ("Only one '*'", "* argument may appear only once"),
    ("Only one '/'", "/ may appear only once"),
    ("Only single target (not list)", "only single target (not list) can be annotated"),
    ("Only single target (not tuple)", "only single target (not tuple) can be annotated"),
    ("Position-only parameter separator", "at least one argument must precede /"),
    ("`/` parameter must appear before", "/ must be ahead of *"),
    ("Positional patterns cannot", "positional patterns follow keyword patterns"),
    ("Trailing comma not allowed", "trailing comma not allowed without surrounding parentheses"),
    ("Expected a parameter name", "expression cannot contain assignment, perhaps you meant \"==\"?"),
    ("Bytes literal cannot be mixed", "cannot mix bytes and nonbytes literals"),
    ("Cannot mix t-string", "cannot mix t-string literals with string or bytes literals"),
    (
        "Invalid decimal integer literal",
        "leading zeros in decimal integer literals are not permitted; use an 0o prefix for octal integers",
    ),
];

/// The error that CPython would report, if there is any.
pub(super) fn first_error(source: &Source, parsed: &Parsed<Mod>) -> Option<SyntaxError> {
    let Some(error) = parsed.errors().first() else {
        return parsed.unsupported_syntax_errors().first().map(|error| SyntaxError::new(error.range, INVALID));
    };
    // The lexer's account of a token says more than the parser's surprise at it.
    let mut here = parsed.errors().iter().take_while(|other| other.start() <= error.end());
    let error = here.find(|other| is_lexical(other)).unwrap_or(error);
    let diagnosis = Diagnosis { source, parsed, at: error.location };
    let brackets = if is_lexical(error) { None } else { diagnosis.unbalanced_bracket() };
    Some(brackets.unwrap_or_else(|| diagnosis.explain(&error.error)))
}

fn is_lexical(error: &ParseError) -> bool {
    matches!(&error.error, ParseErrorType::Lexical(error) if *error != LexicalErrorType::Eof)
}

fn is_layout(token: &Token) -> bool {
    use TokenKind::*;
    matches!(token.kind(), Newline | NonLogicalNewline | Comment | Indent | Dedent) || token.range().is_empty()
}

struct Diagnosis<'a> {
    source: &'a Source,
    parsed: &'a Parsed<Mod>,
    at: TextRange,
}

impl<'a> Diagnosis<'a> {
    fn error(&self, message: impl Into<String>) -> SyntaxError {
        SyntaxError::new(self.at, message)
    }

    fn text(&self, node: impl Ranged) -> &'a str {
        &self.source.text()[node.range()]
    }

    fn line(&self, offset: TextSize) -> usize {
        self.source.line_number(offset.into())
    }

    fn tokens_before(&self) -> impl DoubleEndedIterator<Item = &'a Token> {
        let tokens = self.parsed.tokens();
        tokens[..tokens.partition_point(|token| token.start() < self.at.start())].iter()
    }

    fn next_token(&self) -> Option<&'a Token> {
        self.parsed.tokens().iter().find(|token| token.start() >= self.at.start() && !is_layout(token))
    }

    /// The first token of the last logical line that starts before the error.
    fn statement_start(&self) -> Option<&'a Token> {
        let line = self.tokens_before().rev().skip_while(|token| is_layout(token));
        line.take_while(|token| token.kind() != TokenKind::Newline).filter(|token| !is_layout(token)).last()
    }

    fn unbalanced_bracket(&self) -> Option<SyntaxError> {
        let mut open = Vec::new();
        for token in self.parsed.tokens() {
            let opener = match token.kind() {
                TokenKind::Lpar | TokenKind::Lsqb | TokenKind::Lbrace => {
                    open.push(token);
                    continue;
                }
                TokenKind::Rpar => TokenKind::Lpar,
                TokenKind::Rsqb => TokenKind::Lsqb,
                TokenKind::Rbrace => TokenKind::Lbrace,
                _ => continue,
            };
            let closer = self.text(token);
            let message = match open.pop() {
                Some(last) if last.kind() == opener => continue,
                Some(last) => {
                    let (line, opener) = (self.line(last.start()), self.text(last));
                    let place =
                        if line == self.line(token.start()) { String::new() } else { format!(" on line {line}") };
                    format!("closing parenthesis '{closer}' does not match opening parenthesis '{opener}'{place}")
                }
                None => format!("unmatched '{closer}'"),
            };
            return Some(SyntaxError::new(token, message));
        }
        let last = open.into_iter().rfind(|token| token.start() <= self.at.start())?;
        let error = SyntaxError::new(last, format!("'{}' was never closed", self.text(last)));
        Some(error.incomplete_if(self.next_token().is_none()))
    }

    fn explain(&self, error: &ParseErrorType) -> SyntaxError {
        use ParseErrorType::*;
        self.error(match error {
            Lexical(error) => return self.explain_lexical(error),
            FStringError(error) => return self.explain_interpolation("f-string", error),
            TStringError(error) => return self.explain_interpolation("t-string", error),
            OtherError(message) => return self.reword(message),
            ExpectedToken { expected, found } => return self.explain_token(*expected, *found),
            UnexpectedIndentation => return self.indentation("unexpected indent"),
            SimpleStatementsOnSameLine => return self.explain_run_on(),
            InvalidAssignmentTarget
            | InvalidAugmentedAssignmentTarget
            | InvalidNamedAssignmentTarget
            | InvalidDeleteTarget => return self.explain_target(error),
            InvalidAnnotatedAssignmentTarget => "illegal target for annotation",
            EmptyImportNames => "Expected one or more names after 'import'",
            EmptyTypeParams => "Type parameter list cannot be empty",
            UnparenthesizedGeneratorExpression => "Generator expression must be parenthesized",
            InvalidStarredExpressionUsage => "cannot use starred expression here",
            InvalidMatchPatternTarget => "cannot use '_' as a target",
            ParamAfterVarKeywordParam => "arguments cannot follow var-keyword argument",
            NonDefaultParamAfterDefaultParam => "parameter without a default follows parameter with a default",
            VarParameterWithDefault => "var-positional argument cannot have default value",
            PositionalAfterKeywordArgument => "positional argument follows keyword argument",
            PositionalAfterKeywordUnpacking => "positional argument follows keyword argument unpacking",
            InvalidArgumentUnpackingOrder => "iterable argument unpacking follows keyword argument unpacking",
            IterableUnpackingInComprehension => "iterable unpacking cannot be used in comprehension",
            ExpectedKeywordParam => "named arguments must follow bare *",
            ExpectedRealNumber => "real number required in complex literal",
            ExpectedImaginaryNumber => "imaginary number required in complex literal",
            _ => INVALID,
        })
    }

    fn reword(&self, message: &str) -> SyntaxError {
        if let Some(clause) = message.strip_prefix("Expected an indented block after ") {
            let line = self.statement_start().map_or(1, |token| self.line(token.start()));
            let clause = match clause {
                "`class` definition" => "class definition".into(),
                _ => clause.replace('`', "'").replace("clause", "statement"),
            };
            let message = format!("expected an indented block after {clause} on line {line}");
            let error = SyntaxError::new(self.next_token().map_or(self.at, Ranged::range), message);
            return error.of_kind(SyntaxErrorKind::Indentation).incomplete_if(self.next_token().is_none());
        }
        let known = REWORDINGS.iter().find(|(start, _)| message.starts_with(start));
        let wants_clause = message.starts_with("Expected `except`") || message.ends_with("after decorator");
        self.error(known.map_or(INVALID, |(_, words)| words)).incomplete_if(wants_clause && self.next_token().is_none())
    }

    fn explain_token(&self, expected: TokenKind, found: TokenKind) -> SyntaxError {
        use TokenKind::*;
        let previous = self.tokens_before().rfind(|token| !is_layout(token));
        match (expected, found) {
            (Colon, Newline) => self.error("expected ':'"),
            (Colon, Equal) => self.error("invalid syntax. Maybe you meant '==' or ':=' instead of '='?"),
            (Lpar, _) => self.error("expected '('"),
            (Else, _) => self.error("expected 'else' after 'if' expression"),
            (Comma, Name | Int | Float | String | FStringStart | Lbrace) => {
                let operand = previous.map_or(self.at, |token| token.range().cover(self.at));
                SyntaxError::new(operand, "invalid syntax. Perhaps you forgot a comma?")
            }
            _ => self.error(INVALID),
        }
    }

    fn explain_run_on(&self) -> SyntaxError {
        let Some(previous) = self.tokens_before().next_back() else { return self.error(INVALID) };
        match self.text(previous) {
            name @ ("print" | "exec") => {
                let message = format!("Missing parentheses in call to '{name}'. Did you mean {name}(...)?");
                SyntaxError::new(previous.range().cover(self.at), message)
            }
            _ if matches!(previous.kind(), TokenKind::Int | TokenKind::Float) && previous.end() == self.at.start() => {
                SyntaxError::new(previous, "invalid decimal literal")
            }
            _ => self.error(INVALID),
        }
    }

    fn explain_target(&self, error: &ParseErrorType) -> SyntaxError {
        let mut finder = Finder { range: self.at, found: None };
        match self.parsed.syntax() {
            Mod::Module(module) => finder.visit_body(&module.body),
            Mod::Expression(expression) => finder.visit_expr(&expression.body),
        }
        let what = finder.found.map_or("expression", describe);
        let mut after = self.parsed.tokens().iter().skip_while(|token| token.start() < self.at.end());
        let could_compare = after.next().is_some_and(|token| token.kind() == TokenKind::Equal)
            && !matches!(what, "None" | "True" | "False" | "comparison" | "generator expression");
        self.error(match error {
            ParseErrorType::InvalidDeleteTarget => format!("cannot delete {what}"),
            ParseErrorType::InvalidNamedAssignmentTarget => format!("cannot use assignment expressions with {what}"),
            ParseErrorType::InvalidAugmentedAssignmentTarget => {
                format!("'{what}' is an illegal expression for augmented assignment")
            }
            _ if could_compare => format!("cannot assign to {what} {MEANT_EQUALITY}"),
            _ => format!("cannot assign to {what}"),
        })
    }

    fn explain_lexical(&self, error: &LexicalErrorType) -> SyntaxError {
        use LexicalErrorType::*;
        match error {
            IndentationError => self.indentation("unindent does not match any outer indentation level"),
            UnclosedStringError | StringError => {
                let quotes = self.text(self.at).trim_start_matches(char::is_alphabetic);
                self.unterminated("string", quotes.starts_with("'''") || quotes.starts_with("\"\"\""))
            }
            FStringError(error) => self.explain_interpolation("f-string", error),
            TStringError(error) => self.explain_interpolation("t-string", error),
            UnrecognizedToken { tok } if tok.is_ascii_graphic() => self.error(INVALID),
            UnrecognizedToken { tok } if tok.is_control() || tok.is_whitespace() => {
                self.error(format!("invalid non-printable character U+{:04X}", u32::from(*tok)))
            }
            UnrecognizedToken { tok } => self.error(format!("invalid character '{tok}' (U+{:04X})", u32::from(*tok))),
            UnicodeError | MissingUnicodeLbrace | MissingUnicodeRbrace => {
                self.error("(unicode error) 'unicodeescape' codec can't decode bytes: malformed escape sequence")
            }
            InvalidByteLiteral => self.error("bytes can only contain ASCII literal characters"),
            LineContinuationError if !self.source.text()[self.at.end().into()..].is_empty() => {
                self.error("unexpected character after line continuation character")
            }
            LineContinuationError | Eof => self.error("unexpected EOF while parsing").incomplete_if(true),
            OtherError(message) => self.reword(message),
        }
    }

    fn explain_interpolation(&self, kind: &str, error: &InterpolatedStringErrorType) -> SyntaxError {
        match error {
            InterpolatedStringErrorType::UnterminatedString => self.unterminated(kind, false),
            InterpolatedStringErrorType::UnterminatedTripleQuotedString => self.unterminated(kind, true),
            _ => self.error(format!("{kind}: {error}").replace('`', "'")),
        }
    }

    fn unterminated(&self, kind: &str, triple: bool) -> SyntaxError {
        let last = self.at.end().checked_sub(1.into()).unwrap_or_default().max(self.at.start());
        let quoted = if triple { "triple-quoted " } else { "" };
        let message = format!("unterminated {quoted}{kind} literal (detected at line {})", self.line(last));
        let continued = self.text(self.at).ends_with("\\\n");
        SyntaxError::new(point(self.at.start().into()), message).incomplete_if(triple || continued)
    }

    fn indentation(&self, message: &str) -> SyntaxError {
        let at = point(self.at.end().into());
        if self.mixes_tabs_and_spaces() {
            return SyntaxError::new(at, "inconsistent use of tabs and spaces in indentation")
                .of_kind(SyntaxErrorKind::Tab);
        }
        SyntaxError::new(at, message).of_kind(SyntaxErrorKind::Indentation)
    }

    /// Whether neither of this line's and the last statement's indentations starts with the other.
    fn mixes_tabs_and_spaces(&self) -> bool {
        let indentation = |offset| {
            let line = self.source.line(self.line(offset)).unwrap_or_default();
            &line[..line.len() - line.trim_start().len()]
        };
        let this = indentation(self.at.end());
        let last = self.statement_start().map_or("", |token| indentation(token.start()));
        !this.starts_with(last) && !last.starts_with(this)
    }
}

/// Finds the outermost expression with a given range.
struct Finder<'a> {
    range: TextRange,
    found: Option<&'a Expr>,
}

impl<'a> Visitor<'a> for Finder<'a> {
    fn visit_expr(&mut self, expr: &'a Expr) {
        if expr.range() == self.range {
            self.found = Some(expr);
        } else if expr.range().contains_range(self.range) {
            descend(|| visitor::walk_expr(self, expr));
        }
    }
}
