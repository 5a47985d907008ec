//! Builds values from a YAML parser's events. An alias shares its anchor's value, so nothing is expanded.

use std::str::Chars;

use foldhash::HashMap;
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::scanner::{Marker, TScalarStyle};

use super::*;

/// The most that the parser may keep for a byte of input, as it looks ahead for the end of a key.
const LOOKAHEAD_BYTES: usize = 16;

/// What a scalar without quotes stands for, unless that is a string.
pub(super) fn resolve<'v>(cx: &Context<'v>, text: &str) -> Option<Value<'v>> {
    let prefixed = |prefix, radix| i64::from_str_radix(text.strip_prefix(prefix)?, radix).ok();
    Some(match text {
        "" | "~" | "null" | "Null" | "NULL" => Value::NONE,
        "true" | "True" | "TRUE" => Value::TRUE,
        "false" | "False" | "FALSE" => Value::FALSE,
        ".inf" | ".Inf" | ".INF" | "+.inf" | "+.Inf" | "+.INF" => Value::float(f64::INFINITY),
        "-.inf" | "-.Inf" | "-.INF" => Value::float(f64::NEG_INFINITY),
        ".nan" | ".NaN" | ".NAN" => Value::float(f64::NAN),
        _ => match text.parse().ok().or_else(|| prefixed("0x", 16)).or_else(|| prefixed("0o", 8)) {
            Some(integer) => *cx.int(integer),
            // Rust would also read words, such as `inf`.
            None => Value::float(text.parse().ok().filter(|_| text.bytes().any(|byte| byte.is_ascii_digit()))?),
        },
    })
}

#[cold]
fn fail(cx: &Context, place: &Marker, message: &str) -> Thrown {
    raise(cx, "YamlError", format!("Invalid YAML at line {}, column {}: {message}.", place.line(), place.col() + 1))
}

struct Reader<'a, 'v> {
    parser: Parser<Chars<'a>>,
    /// The finished nodes that have anchors.
    anchors: HashMap<usize, Value<'v>>,
}

pub(super) fn documents<'v>(cx: &mut Context<'v>, input: &str, most: usize) -> Result<List<'v>> {
    cx.reserve(input.len(), LOOKAHEAD_BYTES)?;
    let mut reader = Reader { parser: Parser::new_from_str(input), anchors: HashMap::default() };
    let documents = List::new(cx, &[]);
    while documents.len(cx) < most {
        match reader.next(cx)? {
            (Event::StreamEnd, _) => break,
            (Event::StreamStart | Event::DocumentStart | Event::DocumentEnd, _) => {}
            start => reader.node(cx, start).and_then(|document| documents.push(cx, document))?,
        }
    }
    Ok(documents)
}

impl<'v> Reader<'_, 'v> {
    fn next(&mut self, cx: &mut Context) -> Result<(Event, Marker)> {
        cx.poll()?;
        self.parser.next_token().map_err(|error| fail(cx, error.marker(), error.info()))
    }

    fn node(&mut self, cx: &mut Context<'v>, (start, place): (Event, Marker)) -> Result<Value<'v>> {
        cx.check_depth()?;
        let (node, anchor) = match start {
            Event::Scalar(text, style, anchor, tag) => {
                let is_string = style != TScalarStyle::Plain || tag.is_some_and(|tag| tag.suffix == "str");
                let resolved = if is_string { None } else { resolve(cx, &text) };
                (resolved.unwrap_or_else(|| text.into_value(cx)), anchor)
            }
            Event::SequenceStart(anchor, _) => (*self.sequence(cx)?, anchor),
            Event::MappingStart(anchor, _) => (*self.mapping(cx)?, anchor),
            Event::Alias(anchor) => {
                return self.anchors.get(&anchor).copied().ok_or_else(|| fail(cx, &place, "a node contains itself"));
            }
            _ => return Err(fail(cx, &place, "expected a node")),
        };
        if anchor != 0 {
            self.anchors.insert(anchor, node);
        }
        Ok(node)
    }

    fn sequence(&mut self, cx: &mut Context<'v>) -> Result<List<'v>> {
        let items = List::new(cx, &[]);
        loop {
            match self.next(cx)? {
                (Event::SequenceEnd, _) => return Ok(items),
                start => self.node(cx, start).and_then(|item| items.push(cx, item))?,
            }
        }
    }

    /// A scalar key is always a string.
    fn mapping(&mut self, cx: &mut Context<'v>) -> Result<Dict<'v>> {
        let mapping = Dict::new(cx);
        loop {
            let (key, merges) = match self.next(cx)? {
                (Event::MappingEnd, _) => return Ok(mapping),
                (Event::Scalar(text, style, 0, _), _) => {
                    (*cx.name(&text), text == "<<" && style == TScalarStyle::Plain)
                }
                start => (self.node(cx, start)?, false),
            };
            let start = self.next(cx)?;
            let place = start.1;
            let item = self.node(cx, start)?;
            if merges {
                cx.scope(|cx| merge(cx, mapping, item, &place))?;
            } else {
                hashmap::insert(cx, mapping, key, item)?;
            }
        }
    }
}

/// Adds the entries that a mapping lacks, from another or from a list of others.
fn merge(cx: &mut Context, mapping: Dict, from: Value, place: &Marker) -> Result<()> {
    for source in List::exact(from).map_or_else(|| vec![cx.pin(from)], |list| cx.pin_all(list.items(cx))) {
        let source = Dict::exact(source).ok_or_else(|| fail(cx, place, "only mappings can be merged"))?;
        cx.scope(|cx| {
            for (key, item) in hashmap::entries(cx, source) {
                cx.poll()?;
                if hashmap::get(cx, mapping, key)?.is_none() {
                    hashmap::insert(cx, mapping, key, item)?;
                }
            }
            cx.poll()
        })?;
    }
    Ok(())
}
