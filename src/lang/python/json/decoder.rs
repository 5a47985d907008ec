//! `json.decoder`.

use heddle::text::TextBuf;
use heddle::*;

use super::read::{Hooks, Reader};
use crate::lang::python::ModuleDef;
use crate::lang::python::errors::raise_new;
use crate::lang::python::objects::AttributeDict;
use crate::lang::python::text::{line_and_column, to_str};

pub(super) static MODULE: ModuleDef = ModuleDef {
    functions: &[Functions::ALL],
    classes: &[&DECODER, &DECODE_ERROR],
    ..ModuleDef::new("json.decoder", "Reading JSON.")
};

pub(super) static DECODER: ClassDef = ClassDef::new("JSONDecoder")
    .module("json.decoder")
    .with_attributes()
    .members(&[DecoderMembers::ALL, AttributeDict::ALL]);

pub(super) static DECODE_ERROR: ClassDef = ClassDef::new("JSONDecodeError")
    .module("json.decoder")
    .extends(&classes::VALUE_ERROR)
    .members(&[ErrorMembers::ALL]);

/// Raises a `JSONDecodeError` about an index in a document.
#[cold]
pub(super) fn fault(cx: &mut Context, message: &str, document: Str, index: usize) -> Thrown {
    raise_new(cx, &DECODE_ERROR, &[*cx.str(message), *document, index.into_value(cx)])
}

/// Reads from an index on, and gives what was read and the index after it.
fn read_from<'v>(
    cx: &mut Context<'v>,
    (document, index): (Str<'v>, usize),
    hooks: Hooks<'v>,
    read: impl FnOnce(&mut Reader<'v>, &mut Context<'v>) -> Result<Value<'v>>,
) -> Result<(Value<'v>, usize)> {
    let start = document.offset_of(index);
    let mut reader = Reader::new(document, start, hooks);
    let value = read(&mut reader, cx)?;
    cx.spend(reader.at - start);
    Ok((value, index + document.text().slice(start..reader.at).count()))
}

#[natives]
impl Functions {
    /// Reads the string whose opening quote comes just before `end`, and gives it and the index after it.
    fn scanstring<'v>(cx: &mut Context<'v>, s: Str<'v>, end: i64, strict: Option<bool>) -> Result<(Value<'v>, usize)> {
        let index = usize::try_from(end).ok().filter(|&index| index <= s.count());
        let index = index.ok_or_else(|| cx.value_error("end is out of bounds"))?;
        let hooks = Hooks { allows_controls: strict == Some(false), ..Hooks::default() };
        read_from(cx, (s, index), hooks, |reader, cx| reader.string(cx).map(|text| *cx.str(text)))
    }
}

fn hooks_of<'v>(cx: &mut Context<'v>, decoder: Value) -> Result<Hooks<'v>> {
    let mut hooks = [None; 5];
    for (hook, name) in hooks.iter_mut().zip(Hooks::NAMES) {
        *hook = cx.get_attr(decoder, cx.name(name))?.some();
    }
    let [object, float, int, constant, pairs] = hooks;
    let unusual = |hook: Option<Value<'v>>, usual| hook.filter(|hook| !hook.is(*cx.class(usual)));
    let (float, int) = (unusual(float, &classes::FLOAT), unusual(int, &classes::INT));
    let strict = cx.get_attr(decoder, cx.name("strict"))?;
    Ok(Hooks { object, float, int, constant, pairs, allows_controls: !cx.is_true(strict)? })
}

#[natives]
impl DecoderMembers {
    /// Keeps the hooks, and whether to refuse control characters in strings.
    fn __init__<'v>(
        cx: &mut Context<'v>,
        this: Value<'v>,
        #[named_only] object_hook: OrNone<Value<'v>>,
        #[named_only] parse_float: OrNone<Value<'v>>,
        #[named_only] parse_int: OrNone<Value<'v>>,
        #[named_only] parse_constant: OrNone<Value<'v>>,
        #[named_only] strict: Option<Value<'v>>,
        #[named_only] object_pairs_hook: OrNone<Value<'v>>,
    ) -> Result<()> {
        let (float, int) = (Some(*cx.class(&classes::FLOAT)), Some(*cx.class(&classes::INT)));
        let hooks =
            [object_hook.0, parse_float.0.or(float), parse_int.0.or(int), parse_constant.0, object_pairs_hook.0];
        for (name, hook) in Hooks::NAMES.into_iter().zip(hooks) {
            cx.set_attr(this, cx.name(name), hook.unwrap_or(Value::NONE))?;
        }
        cx.set_attr(this, cx.name("strict"), strict.unwrap_or(Value::TRUE))
    }

    /// Gives the object in a string that holds nothing else.
    fn decode<'v>(cx: &mut Context<'v>, this: Value<'v>, #[named] s: Str<'v>) -> Result<Value<'v>> {
        let mut reader = Reader::new(s, 0, Hooks::default());
        reader.skip_space();
        let (method, arguments) = (cx.get_attr(this, cx.name("raw_decode"))?, [*s, reader.at.into_value(cx)]);
        let outcome = cx.call_with(method, Args::with_names(cx, &arguments, &[cx.name("idx")]))?;
        let pair = cx.tuple_of(outcome)?;
        let &[value, end] = pair.items() else { return Err(cx.value_error("raw_decode() must return a pair")) };
        reader.at = s.offset_of(cx.index_i64(end)?.try_into().unwrap_or(0));
        reader.expect_end(cx).map(|()| value)
    }

    /// Gives the object that starts at an index in a string, and the index after it.
    fn raw_decode<'v>(
        cx: &mut Context<'v>,
        this: Value<'v>,
        #[named] s: Str<'v>,
        #[named] idx: Option<i64>,
    ) -> Result<(Value<'v>, usize)> {
        let index = usize::try_from(idx.unwrap_or(0)).map_err(|_| cx.value_error("idx cannot be negative"))?;
        if index > s.count() {
            return Err(fault(cx, "Expecting value", s, index));
        }
        let hooks = hooks_of(cx, this)?;
        read_from(cx, (s, index), hooks, Reader::value)
    }
}

#[natives]
impl ErrorMembers {
    /// Keeps the message, and adds where in the document the fault is.
    fn __init__<'v>(
        cx: &mut Context<'v>,
        this: Exception<'v>,
        #[named] msg: Value<'v>,
        #[named] doc: Original<'v, Str<'v>>,
        #[named] pos: i64,
    ) -> Result<()> {
        let ((line, column), mut message) = (line_and_column(doc.0, pos), TextBuf::new());
        message.push(to_str(cx, msg)?);
        message.push(format!(": line {line} column {column} (char {pos})"));
        this.set_arguments(cx, (message,));
        let values = [msg, doc.1, pos.into_value(cx), line.into_value(cx), column.into_value(cx)];
        let mut attributes = ["msg", "doc", "pos", "lineno", "colno"].into_iter().zip(values);
        attributes.try_for_each(|(name, value)| cx.set_attr(*this, cx.name(name), value))
    }

    /// Describes how to rebuild the error.
    fn __reduce__<'v>(cx: &mut Context<'v>, this: Exception<'v>) -> Result<(Class<'v>, Tuple<'v>)> {
        let arguments = ["msg", "doc", "pos"].into_iter().map(|name| cx.get_attr(*this, cx.name(name)));
        let arguments = arguments.collect::<Result<Vec<_>>>()?;
        Ok((cx.class_of(*this), Tuple::new(cx, &arguments)))
    }
}
