//! The values of literals, where the parser's are not enough.

use dashu_int::IBig;
use heddle::text::TextBuf;
use ruff_python_ast::{Expr, ExprStringLiteral, Int, Stmt, StringLiteral};

/// The most digits in a decimal literal. Converting them takes more than linear time.
pub(super) const MAX_DECIMAL_DIGITS: usize = 4300;

const REPLACEMENT: u32 = char::REPLACEMENT_CHARACTER as u32;

/// An integer literal's value, unless it has too many decimal digits.
pub(super) fn integer(literal: &Int) -> Option<IBig> {
    if let Some(small) = literal.as_u64() {
        return Some(small.into());
    }
    let digits = literal.to_string().replace('_', "").to_ascii_lowercase();
    let too_long = digits.len() > MAX_DECIMAL_DIGITS && digits.bytes().all(|byte| byte.is_ascii_digit());
    if too_long { None } else { IBig::from_str_with_radix_prefix(&digits).ok().map(|(value, _)| value) }
}

/// The text of adjacent string literals.
pub(super) fn string(literal: &ExprStringLiteral, source: &str) -> TextBuf {
    let mut text = TextBuf::new();
    literal.value.iter().for_each(|part| push_string(&mut text, part, source));
    text
}

pub(super) fn push_string(text: &mut TextBuf, part: &StringLiteral, source: &str) {
    push_parsed(text, &part.value, &source[part.range], part.flags.prefix().is_raw());
}

/// Appends what the parser made of `written`, with the surrogates that it turned into U+FFFD.
pub(super) fn push_parsed(text: &mut TextBuf, parsed: &str, written: &str, raw: bool) {
    if raw || !parsed.contains(char::REPLACEMENT_CHARACTER) {
        return text.push(parsed);
    }
    let mut originals = replaced_code_points(written).into_iter();
    for point in parsed.chars().map(u32::from) {
        text.push_code_point(if point == REPLACEMENT { originals.next().unwrap_or(point) } else { point });
    }
}

/// The true code point for each spelling that the parser reads as U+FFFD.
fn replaced_code_points(written: &str) -> Vec<u32> {
    let (mut points, mut chars) = (Vec::new(), written.chars());
    while let Some(char) = chars.next() {
        let rest = chars.as_str();
        let hex = |digits: usize| u32::from_str_radix(rest.get(1..=digits)?, 16).ok();
        let names_replacement =
            |name: &str| rest.get(..name.len()).is_some_and(|written| written.eq_ignore_ascii_case(name));
        let point = match (char == '\\').then(|| chars.next()).flatten() {
            Some('u') => hex(4),
            Some('U') => hex(8),
            Some('N') if names_replacement("N{REPLACEMENT CHARACTER}") => Some(REPLACEMENT),
            escaped => Some(escaped.unwrap_or(char).into()),
        };
        points.extend(point.filter(|point| matches!(*point, REPLACEMENT | 0xd800..=0xdfff)));
    }
    points
}

/// Splits a body into its docstring, if it has one, and the other statements.
pub(super) fn split_docstring(body: &[Stmt]) -> (Option<&ExprStringLiteral>, &[Stmt]) {
    match body {
        [Stmt::Expr(first), rest @ ..] if let Expr::StringLiteral(doc) = &*first.value => (Some(doc), rest),
        _ => (None, body),
    }
}

/// A docstring's text, with tabs expanded and the common indentation removed.
pub(super) fn docstring(literal: &ExprStringLiteral, source: &str) -> TextBuf {
    let written = string(literal, source);
    let Some(text) = written.to_str() else { return written };
    let lines: Vec<String> = text.split('\n').map(expand_tabs).collect();
    let indentation = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let filled = lines[1..].iter().filter(|line| indentation(line) < line.len());
    let margin = filled.map(|line| indentation(line)).min().unwrap_or(0);
    let mut cleaned = lines[0].trim_start_matches(' ').to_owned();
    for line in &lines[1..] {
        cleaned.extend(["\n", &line[margin.min(line.len())..]]);
    }
    cleaned.into()
}

fn expand_tabs(line: &str) -> String {
    let mut pieces = line.split('\t');
    let mut last = pieces.next().unwrap_or_default();
    let mut expanded = last.to_owned();
    for piece in pieces {
        expanded.extend([&"        "[last.chars().count() % 8..], piece]);
        last = piece;
    }
    expanded
}
