//! Text to tokens.

use std::collections::HashSet;

use heddle::bytecode::Span;

pub type Token<'a> = (&'a str, Span);

/// The last token is empty.
pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let is_word = |character: char| character.is_alphanumeric() || "_.".contains(character);
    let (mut tokens, mut rest) = (Vec::<Token>::new(), text.trim_start());
    while tokens.last().is_none_or(|(last, _)| !last.is_empty()) {
        let length = match rest.chars().next() {
            Some('#') => rest.find('\n').unwrap_or(rest.len()),
            Some('"') => rest[1..].find('"').map_or(1, |inside| inside + 2),
            Some(first) if is_word(first) => rest.find(|next| !is_word(next)).unwrap_or(rest.len()),
            _ if rest.starts_with("==") || rest.starts_with("!=") => 2,
            first => first.map_or(0, char::len_utf8),
        };
        let start = (text.len() - rest.len()) as u32;
        if !rest.starts_with('#') {
            tokens.push((&rest[..length], Span { start, end: start + length as u32 }));
        }
        rest = rest[length..].trim_start();
    }
    tokens
}

/// The words inside the functions that are nested in a body, which starts at the first token.
pub fn in_nested_functions<'a>(body: &[Token<'a>]) -> HashSet<&'a str> {
    let (mut words, mut depth, mut nested_at) = (HashSet::new(), 0, None);
    for &(token, _) in body {
        match token {
            "fn" => nested_at = nested_at.or(Some(depth)),
            "{" => depth += 1,
            "}" if depth == 0 => break,
            "}" => (depth, nested_at) = (depth - 1, nested_at.filter(|&opened| opened < depth - 1)),
            _ => words.extend(nested_at.map(|_| token)),
        }
    }
    words
}
