//! Tokens, and the words and signs that make them.

use heddle::bytecode::Span;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::lang::kiwi) enum Lexeme {
    /// A keyword or a sign, in its main spelling.
    Symbol(&'static str),
    Identifier,
    TypeName,
    Integer(i64),
    Float(f64),
    /// The bytes of a literal, unless it has a character or an escape that is no byte.
    Bytes(Option<Vec<u8>>),
    /// A whole string, or the last part of one that interpolates.
    String(String),
    /// The part of a string up to a `${`. The expression's tokens follow, then `}`, then the next part.
    Prefix(String),
    End,
}

#[derive(Clone, Debug)]
pub(in crate::lang::kiwi) struct Token {
    pub lexeme: Lexeme,
    pub span: Span,
    /// Whether a line break lies between it and the token before.
    pub starts_line: bool,
}

pub(in crate::lang::kiwi) const TYPE_NAMES: &[&str] = &[
    "any",
    "boolean",
    "bytes",
    "date",
    "float",
    "generator",
    "hashmap",
    "integer",
    "lambda",
    "list",
    "none",
    "object",
    "pointer",
    "string",
];

/// In order, for a binary search.
const KEYWORDS: &[&str] = &[
    "abstract",
    "as",
    "break",
    "case",
    "catch",
    "const",
    "do",
    "else",
    "elsif",
    "emit",
    "end",
    "enum",
    "eprint",
    "eprintln",
    "eval",
    "exit",
    "export",
    "false",
    "finally",
    "fn",
    "for",
    "if",
    "import",
    "in",
    "include",
    "interface",
    "next",
    "null",
    "off",
    "on",
    "once",
    "override",
    "package",
    "print",
    "println",
    "printxy",
    "private",
    "repeat",
    "require",
    "return",
    "static",
    "struct",
    "super",
    "throw",
    "to",
    "true",
    "try",
    "var",
    "when",
    "while",
    "with",
    "yield",
];

/// Longest first, so that the first to match is the one meant.
pub(super) const SIGNS: &[&str] = &[
    ">>>=", ">>>", "**=", "//=", "||=", "&&=", "<<=", ">>=", "...", "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=",
    "%=", "|=", "&=", "^=", "~=", "=>", "=<", "<<", ">>", "||", "&&", "??", "**", "//", "::", "..", "@@", "(", ")",
    ",", ".", "=", "[", "]", "{", "}", "@", ":", "+", "-", "*", "/", "%", "<", ">", "!", "?", "|", "&", "^", "~",
];

impl Lexeme {
    pub(super) fn of_word(word: &str) -> Self {
        match word {
            "and" => Self::Symbol("&&"),
            "or" => Self::Symbol("||"),
            "not" => Self::Symbol("!"),
            "def" => Self::Symbol("fn"),
            _ if TYPE_NAMES.contains(&word) => Self::TypeName,
            _ => KEYWORDS.binary_search(&word).map_or(Self::Identifier, |index| Self::Symbol(KEYWORDS[index])),
        }
    }
}
