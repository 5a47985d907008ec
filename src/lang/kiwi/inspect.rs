//! Looking at a source without running it.

use std::fmt::Write;
use std::sync::Arc;

use heddle::bytecode::Source;
use heddle::lang::FrontEnd;
use heddle::*;

use super::syntax::tree::{Kind, Node};
use super::syntax::{self, Fault, Lexeme};
use super::value::hashmap::record;
use super::{Kiwi, runtime};

/// Reports each syntax error on standard error, and tells whether there was none.
pub fn check(cx: &mut Context, source: &Arc<Source>) -> Result<bool> {
    let faults = runtime::with_watch(cx, source.text(), |_, watch| syntax::find_faults(source.text(), watch))?;
    for fault in &faults {
        cx.scope(|cx| {
            let thrown = runtime::raise_fault(cx, source, fault);
            cx.catch_any(thrown).and_then(|error| runtime::report(cx, error))
        })?;
    }
    if faults.is_empty() { Kiwi.compile(cx, source).map(|_| true) } else { Ok(false) }
}

/// What Kiwi calls the kind of a token.
fn kind_of(lexeme: &Lexeme) -> &'static str {
    match lexeme {
        Lexeme::Identifier => "Identifier",
        Lexeme::TypeName => "Typename",
        Lexeme::Integer(_) | Lexeme::Float(_) | Lexeme::Symbol("true" | "false" | "null") => "Literal",
        Lexeme::Bytes(_) => "Bytes",
        Lexeme::String(_) => "String",
        Lexeme::Prefix(_) => "Interpolation",
        Lexeme::End => "Eof",
        Lexeme::Symbol(symbol) => match *symbol {
            "if" | "elsif" | "else" | "end" | "case" => "Conditional",
            "with" => "Lambda",
            "(" => "LParen",
            ")" => "RParen",
            "[" => "LBracket",
            "]" => "RBracket",
            "{" => "LBrace",
            "}" => "RBrace",
            "," => "Comma",
            ":" => "Colon",
            "::" => "Qualifier",
            "." => "Dot",
            ".." => "Range",
            "?" => "Question",
            "=>" => "Arrow",
            _ if symbol.starts_with(|first: char| first.is_alphabetic() || first == '@' || first == '.') => "Keyword",
            _ => "Operator",
        },
    }
}

/// Visits the line, column, kind and text of each token, unless the text has a fault.
fn each_token<'v>(
    cx: &mut Context<'v>,
    text: &str,
    mut visit: impl FnMut(&mut Context<'v>, [usize; 2], &str, &str) -> Result<()>,
) -> Result<Option<Box<Fault>>> {
    let tokens = match runtime::with_watch(cx, text, |_, watch| syntax::tokenize(text, watch))? {
        Ok(tokens) => tokens,
        Err(fault) => return Ok(Some(fault)),
    };
    let (mut place, mut offset) = ([1, 1], 0);
    for token in tokens {
        cx.poll()?;
        let (start, end) = (token.span.start as usize, token.span.end as usize);
        let passed = text[std::mem::replace(&mut offset, start)..start].chars();
        place =
            passed.fold(place, |[line, column], next| if next == '\n' { [line + 1, 1] } else { [line, column + 1] });
        let spelling = if let Lexeme::String(contents) = &token.lexeme { contents } else { &text[start..end] };
        visit(cx, place, kind_of(&token.lexeme), spelling)?;
    }
    Ok(None)
}

/// The tokens, one to a line, each with its position and its kind.
pub fn list_tokens(cx: &mut Context, source: &Source) -> Result<String> {
    let mut listing = String::new();
    let fault = each_token(cx, source.text(), |_, [line, column], kind, text| {
        listing += format!("{line:>4}:{column:<4} {kind:<14} {}", text.replace('\n', "\\n")).trim_end();
        listing.push('\n');
        Ok(())
    })?;
    fault.map_or(Ok(listing), |fault| Err(runtime::raise_fault(cx, source, &fault)))
}

/// The same as a hashmap, for programs.
pub(super) fn describe_tokens<'v>(cx: &mut Context<'v>, text: &str) -> Result<Dict<'v>> {
    if text.trim().is_empty() {
        return Ok(Dict::new(cx));
    }
    let tokens = List::new(cx, &[]);
    let fault = each_token(cx, text, |cx, place, kind, text| {
        let [line, column, number] = [place[0], place[1], tokens.len(cx) + 1].map(|count| count.into_value(cx));
        let span = record(cx, &[("line", line), ("pos", column)]);
        let token =
            record(cx, &[("token", number), ("text", *cx.str(text)), ("span", *span), ("type", *cx.name(kind))]);
        tokens.push(cx, *token)
    })?;
    Ok(record(cx, &[fault.map_or(("tokens", *tokens), |fault| ("error", *cx.str(&fault.message)))]))
}

/// The syntax tree, a node to a line.
pub fn list_tree(cx: &mut Context, source: &Source) -> Result<String> {
    let program = runtime::with_watch(cx, source.text(), |_, watch| syntax::parse(source.text(), watch))?;
    let program = program.map_err(|fault| runtime::raise_fault(cx, source, &fault))?;
    let mut unlisted: Vec<_> = program.iter().rev().map(|node| (node, 0)).collect();
    let mut listing = String::new();
    while let Some((node, indent)) = unlisted.pop() {
        cx.poll()?;
        _ = writeln!(listing, "{:indent$}{}", "", label(node).trim_end());
        unlisted.extend(node.kind.children().into_iter().rev().map(|child| (child, indent + 2)));
    }
    Ok(listing)
}

fn label(node: &Node) -> String {
    let joined = |words: Vec<String>| words.join(", ");
    match &node.kind {
        Kind::Literal(literal) => format!("literal {literal}"),
        Kind::Name(name) => format!("name {name}"),
        Kind::Field(_, name) => format!("field {name}"),
        Kind::MethodCall(_, name, _) => format!("method {name}"),
        Kind::SuperCall(name, _) => format!("super {name}"),
        Kind::Const(name, _) => format!("const {name}"),
        Kind::Enum(name, _) => format!("enum {name}"),
        Kind::Struct(definition) => format!("struct {}", definition.name),
        Kind::Package(body) => format!("package {}", body.name),
        Kind::Lambda(function) | Kind::Function(function) => {
            format!(
                "fn {}({})",
                function.name,
                joined(function.parameters.iter().map(|one| one.name.clone()).collect())
            )
        }
        Kind::Var(variables) => format!("var {}", joined(variables.iter().map(|one| one.name.clone()).collect())),
        Kind::Unpack(names, _) => format!("unpack {}", names.join(", ")),
        Kind::For(names, ..) => format!("for {}", names.join(", ")),
        Kind::Repeat(alias, ..) => format!("repeat {}", alias.as_deref().unwrap_or_default()),
        Kind::Unary(prefix, _) => format!("unary {prefix:?}"),
        Kind::Chain(_, rest) => {
            format!("operators {}", joined(rest.iter().map(|(one, _)| format!("{one:?}")).collect()))
        }
        Kind::Assign(update, _) => format!("assign {update:?}"),
        Kind::Logical(truth, _) => (if *truth { "or" } else { "and" }).into(),
        Kind::Command(keyword, _) => (*keyword).into(),
        Kind::Text(_) => "interpolation".into(),
        Kind::List(_) => "list".into(),
        Kind::Range(_) => "range".into(),
        Kind::Hashmap(_) => "hashmap".into(),
        Kind::This => "@".into(),
        Kind::OwnStruct => "@@".into(),
        Kind::Index(_) => "index".into(),
        Kind::Slice(_) => "slice".into(),
        Kind::Call(..) => "call".into(),
        Kind::If(..) => "if".into(),
        Kind::Case(_) => "case".into(),
        Kind::Do(_) => "do".into(),
        Kind::While(..) => "while".into(),
        Kind::Try(_) => "try".into(),
        Kind::Return(_) => "return".into(),
        Kind::Yield(_) => "yield".into(),
        Kind::Throw(_) => "throw".into(),
        Kind::Break => "break".into(),
        Kind::Next => "next".into(),
    }
}
