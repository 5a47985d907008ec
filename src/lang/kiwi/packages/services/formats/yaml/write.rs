//! Writes YAML in block style. As in Kiwi 1.4.3, an empty line follows each nested collection.

use super::read::resolve;
use super::*;

fn is_block(cx: &Context, item: Value) -> bool {
    List::exact(item).is_some_and(|list| list.len(cx) > 0) || Dict::exact(item).is_some_and(|map| map.len(cx) > 0)
}

pub(super) fn node<'v>(cx: &mut Context<'v>, out: &mut TextBuf, item: Value<'v>, depth: usize) -> Result<()> {
    if !is_block(cx, item) {
        return scalar(cx, out, item);
    }
    check_nesting(cx, depth)?;
    let entries: Vec<_> = match view(cx, item) {
        View::List(list) => list.items(cx).iter().map(|&item| (None, cx.pin(item))).collect(),
        View::Hashmap(map) => hashmap::entries(cx, map).into_iter().map(|(key, item)| (Some(key), item)).collect(),
        _ => Vec::new(),
    };
    // Each level of a cyclic value holds such a copy.
    cx.reserve(entries.len().saturating_mul(depth + 1), size_of::<Value>())?;
    for (key, item) in entries {
        cx.poll()?;
        indent(cx, out, depth)?;
        match key {
            Some(key) => cx.scope(|cx| scalar(cx, out, cx.pin(key))).and_then(|()| value::append(cx, out, ":"))?,
            None => value::append(cx, out, "-")?,
        }
        value::append(cx, out, if is_block(cx, item) { "\n" } else { " " })?;
        cx.scope(|cx| node(cx, out, cx.pin(item), depth + 1))?;
        value::append(cx, out, "\n")?;
    }
    Ok(())
}

fn scalar<'v>(cx: &mut Context<'v>, out: &mut TextBuf, item: Value<'v>) -> Result<()> {
    match view(cx, item) {
        View::Float(float) if float.is_nan() => value::append(cx, out, ".nan"),
        View::Float(float) if float.is_infinite() => value::append(cx, out, if float > 0.0 { ".inf" } else { "-.inf" }),
        View::Null | View::Boolean(_) | View::Integer(_) | View::Float(_) => value::write(cx, out, item),
        View::List(_) | View::Hashmap(_) if !is_block(cx, item) => value::write(cx, out, item),
        _ => {
            let text = value::lossy(value::printed(cx, item)?);
            if needs_quotes(cx, &text) { quoted(cx, out, &text) } else { value::append(cx, out, &*text) }
        }
    }
}

/// Whether the text would read back as something else.
fn needs_quotes(cx: &Context, text: &str) -> bool {
    resolve(cx, text).is_some()
        || text.starts_with(|first| " ,[]{}#&*!|>'\"%@`".contains(first))
        || text.ends_with([' ', ':'])
        || matches!(text, "-" | "?" | "<<")
        || ["- ", "? ", "---", "..."].iter().any(|start| text.starts_with(start))
        || text.contains(": ")
        || text.contains(" #")
        || text.contains(char::is_control)
}

fn quoted(cx: &mut Context, out: &mut TextBuf, text: &str) -> Result<()> {
    value::append(cx, out, "\"")?;
    for character in text.chars() {
        match character {
            '"' => value::append(cx, out, "\\\""),
            '\\' => value::append(cx, out, "\\\\"),
            '\n' => value::append(cx, out, "\\n"),
            '\t' => value::append(cx, out, "\\t"),
            _ if character.is_control() => value::append(cx, out, format!("\\x{:02X}", u32::from(character))),
            _ => value::append(cx, out, &*character.encode_utf8(&mut [0; 4])),
        }?;
        cx.poll()?;
    }
    value::append(cx, out, "\"")
}
