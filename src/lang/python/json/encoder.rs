//! `json.encoder`.

use heddle::bytecode::BinaryOp;
use heddle::*;

use super::strings::write_quoted;
use super::write::{Style, not_serializable, to_string};
use crate::lang::python::ModuleDef;
use crate::lang::python::objects::AttributeDict;
use crate::lang::python::text::output::finish;

pub(super) static MODULE: ModuleDef = ModuleDef {
    functions: &[Functions::ALL],
    classes: &[&ENCODER],
    finish: |cx, globals| {
        let (class, style) = (cx.class(&ENCODER), Style::DEFAULT);
        class.set_member(cx, cx.name("item_separator"), *cx.str(style.item_separator));
        class.set_member(cx, cx.name("key_separator"), *cx.str(style.key_separator));
        globals.set_str(cx, "INFINITY", f64::INFINITY);
        Ok(())
    },
    ..ModuleDef::new("json.encoder", "Writing JSON.")
};

pub(super) static ENCODER: ClassDef = ClassDef::new("JSONEncoder")
    .module("json.encoder")
    .with_attributes()
    .members(&[EncoderMembers::ALL, AttributeDict::ALL]);

/// An encoder's options. The first six become attributes as they are.
pub(super) const DEFAULTS: [(&str, Value); 8] = [
    ("skipkeys", Value::FALSE),
    ("ensure_ascii", Value::TRUE),
    ("check_circular", Value::TRUE),
    ("allow_nan", Value::TRUE),
    ("sort_keys", Value::FALSE),
    ("indent", Value::NONE),
    ("separators", Value::NONE),
    ("default", Value::NONE),
];

fn quoted<'v>(cx: &mut Context<'v>, string: Str, ascii_only: bool) -> Result<Str<'v>> {
    let mut out = Vec::new();
    write_quoted(cx, &mut out, string.text(), ascii_only).map(|()| finish(cx, out))
}

#[natives]
impl Functions {
    /// Gives a string as JSON.
    fn encode_basestring<'v>(cx: &mut Context<'v>, s: Str<'v>) -> Result<Str<'v>> {
        quoted(cx, s, false)
    }

    /// Gives a string as JSON that is all ASCII.
    fn encode_basestring_ascii<'v>(cx: &mut Context<'v>, s: Str<'v>) -> Result<Str<'v>> {
        quoted(cx, s, true)
    }
}

fn style_of<'v>(cx: &mut Context<'v>, encoder: Value) -> Result<Style<'v>> {
    let get = |cx: &mut Context<'v>, name: &str| cx.get_attr(encoder, cx.name(name));
    let is_set = |cx: &mut Context<'v>, name: &str| get(cx, name).and_then(|value| cx.is_true(value));
    let text = |cx: &Context, name: &str, value: Value<'v>| {
        let refuse = || cx.type_error(format!("{name} must be str, not {}", cx.type_name(value)));
        Str::of(value).map(Str::text).ok_or_else(refuse)
    };
    let separator = |cx: &mut Context<'v>, name: &str| get(cx, name).and_then(|value| text(cx, name, value));
    let indent = match get(cx, "indent")?.some() {
        Some(width) if Str::of(width).is_none() => Some(cx.binary(BinaryOp::Mul, *cx.str(" "), width)?),
        indent => indent,
    };
    Ok(Style {
        skips_keys: is_set(cx, "skipkeys")?,
        ascii_only: is_set(cx, "ensure_ascii")?,
        checks_cycles: is_set(cx, "check_circular")?,
        allows_nan: is_set(cx, "allow_nan")?,
        sorts_keys: is_set(cx, "sort_keys")?,
        indent: indent.map(|indent| text(cx, "indent", indent)).transpose()?,
        item_separator: separator(cx, "item_separator")?,
        key_separator: separator(cx, "key_separator")?,
        default: Some(get(cx, "default")?),
    })
}

#[natives]
impl EncoderMembers {
    /// Keeps the options as attributes.
    fn __init__<'v>(
        cx: &mut Context<'v>,
        this: Value<'v>,
        #[named_only] skipkeys: Option<Value<'v>>,
        #[named_only] ensure_ascii: Option<Value<'v>>,
        #[named_only] check_circular: Option<Value<'v>>,
        #[named_only] allow_nan: Option<Value<'v>>,
        #[named_only] sort_keys: Option<Value<'v>>,
        #[named_only] indent: OrNone<Value<'v>>,
        #[named_only] separators: OrNone<Value<'v>>,
        #[named_only] default: OrNone<Value<'v>>,
    ) -> Result<()> {
        let given = [skipkeys, ensure_ascii, check_circular, allow_nan, sort_keys, indent.0];
        for (given, (name, usual)) in given.into_iter().zip(DEFAULTS) {
            cx.set_attr(this, cx.name(name), given.unwrap_or(usual))?;
        }
        let [item, key] = match separators.0 {
            Some(pair) => {
                let pair = cx.tuple_of(pair)?;
                let &[item, key] = pair.items() else { return Err(cx.value_error("separators must be a pair")) };
                [Some(item), Some(key)]
            }
            // A space would be left at the end of each line.
            None => [indent.0.map(|_| *cx.str(",")), None],
        };
        for (name, value) in [("item_separator", item), ("key_separator", key), ("default", default.0)] {
            value.map_or(Ok(()), |value| cx.set_attr(this, cx.name(name), value))?;
        }
        Ok(())
    }

    /// Gives something that can be written in place of an object that cannot. This one raises `TypeError`.
    fn default(cx: &mut Context, _this: Value, #[named] o: Value) -> Result<()> {
        Err(not_serializable(cx, o))
    }

    /// Gives an object as JSON.
    fn encode<'v>(cx: &mut Context<'v>, this: Value<'v>, #[named] o: Value<'v>) -> Result<Value<'v>> {
        let method = cx.get_attr(this, cx.name("iterencode"))?;
        let chunks = cx.call_with(method, Args::with_names(cx, &[o, Value::TRUE], &[cx.name("_one_shot")]))?;
        cx.call_method(*cx.str(""), "join", &[chunks])
    }

    /// Iterates over the pieces of an object's JSON, of which there is one.
    fn iterencode<'v>(
        cx: &mut Context<'v>,
        this: Value<'v>,
        #[named] o: Value<'v>,
        _one_shot: Option<Value<'v>>,
        _hints: Keywords<'_, 'v>,
    ) -> Result<Value<'v>> {
        let style = style_of(cx, this)?;
        let text = to_string(cx, &style, o)?;
        cx.iter(*Tuple::new(cx, &[*text]))
    }
}
