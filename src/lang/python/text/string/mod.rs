//! The methods of `str`. This file has the special ones.

mod case;
mod classify;
mod search;
mod split;
mod transform;

use heddle::bytecode::{BinaryOp, CompareOp};
use heddle::*;

use super::algorithms::{Side, find};
use super::codecs::{CodecName, decode, encode};
use super::convert::{quoted, start_str};
use super::format::{Arguments, format_fields, format_str, percent_format};
use super::output::{copy_of, prepare};
use crate::lang::python::area::Tables;
use crate::lang::python::binary::Buffer;

pub(super) const MEMBERS: Tables = &[
    StrProtocol::ALL,
    StrComparisons::ALL,
    case::StrCase::ALL,
    classify::StrClassification::ALL,
    search::StrSearch::ALL,
    split::StrSplitting::ALL,
    transform::StrTransforms::ALL,
];

/// `str(object, encoding, errors)`, when at least one of the last two is given.
fn decode_object<'v>(cx: &mut Context<'v>, object: Value<'v>, codec: CodecName) -> Result<Str<'v>> {
    if let Some(bytes) = Bytes::of(object) {
        return decode(cx, bytes.bytes(), &codec.encoding, &codec.errors);
    } else if Str::of(object).is_some() {
        return Err(cx.type_error("decoding str is not supported"));
    }
    let buffer = Buffer::of(cx, object)?.ok_or_else(|| {
        cx.type_error(format!("decoding to str: need a bytes-like object, {} found", cx.type_name(object)))
    })?;
    let bytes = copy_of(cx, buffer)?;
    decode(cx, &bytes, &codec.encoding, &codec.errors)
}

fn repeat<'v>(cx: &mut Context<'v>, string: Str, count: Value) -> Result<Value<'v>> {
    let Some(count) = cx.try_index(count)? else { return Ok(Value::NOT_IMPLEMENTED) };
    Ok(cx.primitive_sequence_binary(BinaryOp::Mul, *string, *count)?.unwrap_or(Value::NOT_IMPLEMENTED))
}

#[natives]
impl StrProtocol {
    /// Returns the text of an object, or decodes one that holds bytes.
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        #[named] object: Option<Value<'v>>,
        #[named] encoding: Option<Str<'v>>,
        #[named] errors: Option<Str<'v>>,
    ) -> Result<Step<'v>> {
        let string = match object {
            None => cx.str("").into_step(cx),
            Some(object) if encoding.is_none() && errors.is_none() => start_str(cx, object),
            Some(object) => decode_object(cx, object, CodecName::new(encoding, errors)).into_step(cx),
        };
        if cls.definition(cx) == Some(&classes::STR) {
            return string;
        }
        string.then(cx, &[*cls], |cx, string, [class, ..]| {
            Instance::wrapping(cx, Class::from_slot(class), string?.payload()).map(Step::done)
        })
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: Str<'v>) -> Result<Str<'v>> {
        quoted(cx, this)
    }

    fn __str__<'v>(this: Str<'v>) -> Str<'v> {
        this
    }

    fn __hash__(this: Str) -> i64 {
        this.hash()
    }

    fn __len__(this: Str) -> usize {
        this.count()
    }

    fn __iter__<'v>(cx: &mut Context<'v>, this: Str<'v>) -> Result<Step<'v>> {
        cx.start_iter(*this)
    }

    fn __getitem__<'v>(cx: &mut Context<'v>, this: Str<'v>, key: Value<'v>) -> Result<Option<Value<'v>>> {
        cx.primitive_get_item(*this, key)
    }

    fn __contains__<'v>(cx: &mut Context<'v>, this: Str<'v>, part: Value<'v>) -> Result<bool> {
        let part = Str::of(part).ok_or_else(|| {
            cx.type_error(format!("'in <string>' requires string as left operand, not {}", cx.type_name(part)))
        })?;
        cx.spend(this.text().len());
        Ok(find(this.text().as_bytes(), part.text().as_bytes(), Side::Left).is_some())
    }

    fn __add__<'v>(cx: &mut Context<'v>, this: Str<'v>, other: Value<'v>) -> Result<Value<'v>> {
        Str::of(other).map_or(Ok(Value::NOT_IMPLEMENTED), |other| this.concat(cx, other).map(|sum| *sum))
    }

    fn __mul__<'v>(cx: &mut Context<'v>, this: Str<'v>, count: Value<'v>) -> Result<Value<'v>> {
        repeat(cx, this, count)
    }

    fn __rmul__<'v>(cx: &mut Context<'v>, this: Str<'v>, count: Value<'v>) -> Result<Value<'v>> {
        repeat(cx, this, count)
    }

    fn __mod__<'v>(cx: &mut Context<'v>, this: Str<'v>, arguments: Value<'v>) -> Result<Str<'v>> {
        percent_format(cx, this, arguments)
    }

    fn __rmod__<'v>(cx: &mut Context<'v>, this: Original<'v, Str<'v>>, template: Value<'v>) -> Result<Value<'v>> {
        let Some(template) = Str::of(template) else { return Ok(Value::NOT_IMPLEMENTED) };
        percent_format(cx, template, this.1).map(|string| *string)
    }

    /// Returns the string laid out as a format specification says.
    fn __format__<'v>(cx: &mut Context<'v>, this: Original<'v, Str<'v>>, specification: Str<'v>) -> Result<Step<'v>> {
        match specification.count() {
            0 => start_str(cx, this.1),
            _ => format_str(cx, this.0, specification).into_step(cx),
        }
    }

    fn __getnewargs__<'v>(this: Str<'v>) -> (Str<'v>,) {
        (this,)
    }

    /// Returns the string with each field in braces replaced by an argument.
    fn format<'v>(cx: &mut Context<'v>, this: Str<'v>, args: Args<'_, 'v>) -> Result<Str<'v>> {
        format_fields(cx, this, Arguments::Call(args))
    }

    /// Returns the string with each field in braces replaced by an item of a mapping.
    fn format_map<'v>(cx: &mut Context<'v>, this: Str<'v>, mapping: Value<'v>) -> Result<Str<'v>> {
        format_fields(cx, this, Arguments::Mapping(mapping))
    }

    /// Returns the bytes of the string in an encoding, UTF-8 by default.
    fn encode<'v>(
        cx: &mut Context<'v>,
        this: Str<'v>,
        #[named] encoding: Option<Str<'v>>,
        #[named] errors: Option<Str<'v>>,
    ) -> Result<Bytes<'v>> {
        prepare(cx, this.text().len())?;
        if this.is_ascii() && encoding.is_none_or(|name| name.text() == "utf-8" || name.text() == "ascii") {
            return Ok(Bytes::new(cx, this.text().as_bytes()));
        }
        let codec = CodecName::new(encoding, errors);
        let bytes = encode(cx, this, &codec.encoding, &codec.errors)?;
        Ok(Bytes::new(cx, &bytes))
    }
}

macro_rules! comparisons {
    ($($name:ident $op:ident)*) => {
        #[natives]
        impl StrComparisons {$(
            fn $name<'v>(cx: &mut Context<'v>, this: Str<'v>, other: Value<'v>) -> Value<'v> {
                cx.spend(this.text().len());
                let holds = |other: Str| Value::bool(CompareOp::$op.holds(this.text(), other.text()));
                Str::of(other).map_or(Value::NOT_IMPLEMENTED, holds)
            }
        )*}
    };
}

comparisons!(__lt__ Lt __le__ Le __eq__ Eq __ne__ Ne __gt__ Gt __ge__ Ge);
