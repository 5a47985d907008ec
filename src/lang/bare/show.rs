//! Plain text for the core's values.

use std::fmt::Write;

use heddle::bytecode::Constant;
use heddle::text::TextBuf;
use heddle::*;

/// A string as it is, and any other value much as assembly writes it: `none`, `[1, "two"]`, `{3: (4.0)}`.
///
/// It runs no guest code. A container that holds itself raises `RecursionError`.
pub fn show(cx: &mut Context, value: Value) -> Result<TextBuf> {
    if let Some(string) = Str::of(value) {
        return Ok(string.text().to_owned());
    }
    let mut text = TextBuf::new();
    cx.scope(|cx| write(cx, &mut text, cx.pin(value)))?;
    Ok(text)
}

fn write<'v>(cx: &mut Context<'v>, text: &mut TextBuf, value: Value<'v>) -> Result<()> {
    cx.check_depth()?;
    let start = text.len();
    if let Some(tuple) = Tuple::of(value) {
        return write_items(cx, text, ["(", ", ", ")"], tuple.items());
    } else if let Some(list) = List::of(value) {
        let items = cx.pin_all(list.items(cx));
        return write_items(cx, text, ["[", ", ", "]"], &items);
    } else if let Some(set) = Set::of(value) {
        let keys: Vec<_> = set.keys(cx).map(|key| cx.pin(key)).collect();
        return write_items(cx, text, ["{", ", ", "}"], &keys);
    } else if let Some(dict) = Dict::of(value) {
        let entries: Vec<_> = dict.entries(cx).flat_map(|(key, value)| [cx.pin(key), cx.pin(value)]).collect();
        return write_items(cx, text, ["{", ": ", "}"], &entries);
    } else if let Some(exception) = Exception::of(cx, value) {
        text.push(cx.type_name(value).text());
        return write_items(cx, text, ["(", ", ", ")"], exception.arguments(cx).items());
    }
    _ = if !value.is_object() {
        write!(text, "{value:?}")
    } else if let Some(constant) = as_constant(value) {
        write!(text, "{constant}")
    } else if let Some(function) = Function::exact(value) {
        write!(text, "<function {}>", function.qualified_name(cx))
    } else {
        write!(text, "<{}>", cx.type_name(value))
    };
    cx.spend(text.len() - start);
    // Room is checked only as the length passes a power of two, which is when the buffer grows.
    if start.leading_zeros() == text.len().leading_zeros() { Ok(()) } else { cx.reserve(text.len(), 2) }
}

fn as_constant(value: Value) -> Option<Constant> {
    let int = || Int::of(value).map(|int| Constant::Int(int.to_big().into_owned()));
    let bytes = || Bytes::of(value).map(|bytes| Constant::Bytes(bytes.bytes().to_vec()));
    Str::of(value).map(|string| Constant::str(string.text())).or_else(int).or_else(bytes)
}

/// `pair` follows the first item and every second one after it.
fn write_items(cx: &mut Context, text: &mut TextBuf, [open, pair, close]: [&str; 3], items: &[Value]) -> Result<()> {
    text.push(open);
    for (index, &item) in items.iter().enumerate() {
        cx.poll()?;
        if index > 0 {
            text.push(if index % 2 == 1 { pair } else { ", " });
        }
        cx.scope(|cx| write(cx, text, cx.pin(item)))?;
    }
    text.push(close);
    Ok(())
}
