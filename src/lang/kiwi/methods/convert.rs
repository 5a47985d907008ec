//! The methods that turn a value into one of another type.

use heddle::text::TextBuf;
use heddle::*;

use super::bytes::{byte, list_of_bytes};
use super::string::characters;
use crate::lang::kiwi::calendar;
use crate::lang::kiwi::value::{
    Number, Ticks, View, append, float_text, integer_of, invalid_operation, lossy, number_of, printed, raise,
    repeat_text, type_name, view,
};

/// No float has more decimal places than this.
const MAX_DECIMALS: usize = 1100;

fn parse_integer(text: &str, base: u32) -> Option<i64> {
    i64::from_str_radix(text.trim(), base).ok()
}

fn parse_float(text: &str) -> Option<f64> {
    let text = text.trim();
    let (whole, rest) = text.split_at(text.find(['.', 'e', 'E']).unwrap_or(text.len()));
    let is_rust_only = text.trim_start_matches(['+', '-']).eq_ignore_ascii_case("inf") || text.starts_with(',');
    let parsed = if whole.contains(',') { (whole.replace(',', "") + rest).parse() } else { text.parse() };
    parsed.ok().filter(|_| !is_rust_only)
}

/// What `to_integer` gives.
pub(crate) fn integer_from(cx: &Context, value: Value, base: u32) -> Result<i64> {
    let complaint = match view(cx, value) {
        View::Integer(integer) => return Ok(integer),
        View::Float(float) => return Ok(float as i64),
        View::String(string) if let Some(integer) = parse_integer(&lossy(string), base) => return Ok(integer),
        View::String(string) => format!("Cannot convert non-numeric string to an integer: `{string}`"),
        _ => "Cannot convert non-numeric value to an integer.".to_owned(),
    };
    Err(raise(cx, "ConversionError", complaint))
}

/// What `to_float` gives.
pub(crate) fn float_of(cx: &Context, value: Value) -> Result<f64> {
    let string = Str::exact(value);
    number_of(value).or_else(|| parse_float(&lossy(string?))).ok_or_else(|| {
        let ending = string.map_or(".".to_owned(), |string| format!(": `{string}`"));
        raise(cx, "ConversionError", format!("Cannot convert non-numeric value to a float{ending}"))
    })
}

/// What `to_string` gives with no format.
pub(crate) fn text_of<'v>(cx: &mut Context<'v>, value: Value<'v>) -> Result<Str<'v>> {
    let Some(bytes) = ByteArray::exact(value) else { return printed(cx, value) };
    cx.reserve(bytes.bytes(cx).len(), char::REPLACEMENT_CHARACTER.len_utf8())?;
    cx.spend(bytes.bytes(cx).len());
    Ok(cx.str(&*String::from_utf8_lossy(bytes.bytes(cx))))
}

/// A number with so many decimal places.
pub(crate) fn fixed_point(cx: &mut Context, number: f64, decimals: usize) -> Result<String> {
    if !number.is_finite() {
        return Ok(float_text(number));
    }
    cx.reserve(decimals, 2)?;
    let exact = decimals.min(MAX_DECIMALS);
    Ok(format!("{number:.exact$}") + &"0".repeat(decimals - exact))
}

fn format_number(cx: &mut Context, value: Value, format: &str) -> Result<String> {
    let number = number_of(value).ok_or_else(|| invalid_operation(cx, "Expected an integer or float."))?;
    let bits = integer_of(value).unwrap_or(number as i64);
    match format {
        "b" | "B" => Ok(format!("{bits:016b}")),
        "o" | "O" => Ok(format!("{bits:o}")),
        "x" => Ok(format!("{bits:x}")),
        "X" => Ok(format!("{bits:X}")),
        "f" | "F" => fixed_point(cx, number, 0),
        _ if let Ok(decimals) = format[1..].parse() => fixed_point(cx, number, decimals),
        _ => Err(invalid_operation(cx, format!("Invalid fixed-point format `{format}`."))),
    }
}

/// The bytes of the strings in a list, and its integers. Anything else is passed over.
fn bytes_of_list<'v>(cx: &mut Context<'v>, list: List) -> Result<ByteArray<'v>> {
    let bytes = ByteArray::new(cx, Vec::new());
    for item in cx.pin_all(list.items(cx)) {
        cx.poll()?;
        match view(cx, item) {
            View::String(string) => bytes.extend(cx, lossy(string).as_bytes())?,
            View::Integer(integer) => bytes.extend(cx, &[byte(cx, integer)?])?,
            _ => {}
        }
    }
    Ok(bytes)
}

#[natives]
impl Conversions {
    fn to_string<'v>(cx: &mut Context<'v>, this: Value<'v>, format: Option<Str>) -> Result<Str<'v>> {
        let Some(format) = format.map(lossy) else { return text_of(cx, this) };
        let text = match (format.trim(), view(cx, this)) {
            ("", _) => return text_of(cx, this),
            (format, View::Date(date)) => calendar::format(cx, date, format)?,
            (format @ ("b" | "B" | "o" | "O" | "x" | "X"), _) => format_number(cx, this, format)?,
            (format, _) if format.starts_with(['f', 'F']) => format_number(cx, this, format)?,
            _ => return Err(invalid_operation(cx, format!("Unable to format type: {}", type_name(cx, this)))),
        };
        Ok(cx.string(text.into()))
    }

    fn to_integer(cx: &Context, this: Value, base: Option<Number>) -> Result<i64> {
        match base.map_or(10, |base| base.0 as u32) {
            base @ 2..=36 => integer_from(cx, this, base),
            _ => Err(invalid_operation(cx, "Base must be between 2 and 36, inclusive.")),
        }
    }

    fn to_float(cx: &Context, this: Value) -> Result<f64> {
        float_of(cx, this)
    }

    fn to_date(cx: &mut Context, this: Value, format: Option<Value>) -> Result<Ticks> {
        super::to_date(cx, this, format)
    }

    fn to_list<'v>(cx: &mut Context<'v>, this: Value<'v>) -> Result<List<'v>> {
        match view(cx, this) {
            View::List(list) => Ok(list),
            View::String(string) => characters(cx, string.text()),
            View::Bytes(bytes) => list_of_bytes(cx, bytes, 0..bytes.bytes(cx).len()),
            _ => Err(invalid_operation(cx, "Expected a string, list, or bytes.")),
        }
    }

    fn to_bytes<'v>(cx: &mut Context<'v>, this: Value<'v>) -> Result<ByteArray<'v>> {
        match view(cx, this) {
            View::Bytes(bytes) => Ok(bytes),
            View::String(_) => bytes_of_list(cx, List::new(cx, &[this])),
            View::List(list) => bytes_of_list(cx, list),
            _ => Err(invalid_operation(cx, "Expected a string or list of strings to convert to bytes.")),
        }
    }

    /// Each byte in hexadecimal, padded to a width. Of an integer, only the lowest byte counts.
    fn to_hex<'v>(cx: &mut Context<'v>, this: Value<'v>, width: Option<Number>) -> Result<Str<'v>> {
        let bytes = match view(cx, this) {
            View::Integer(integer) => ByteArray::new(cx, vec![integer as u8]),
            View::Bytes(bytes) => bytes,
            View::List(list) if list.items(cx).iter().all(|&item| integer_of(item).is_some()) => {
                bytes_of_list(cx, list)?
            }
            View::List(_) => return Err(invalid_operation(cx, "Expected a list of integers.")),
            _ => return Err(invalid_operation(cx, "Expected a list or bytes.")),
        };
        let width = width.map_or(2, |width| width.0 as i64);
        if bytes.bytes(cx).is_empty() {
            return Err(invalid_operation(cx, "Cannot convert empty bytes to hex."));
        } else if width < 2 {
            return Err(invalid_operation(cx, "Width must be >= 2."));
        }
        let (padding, mut out) = (repeat_text(cx, text::Text::new("0"), width - 2)?, TextBuf::new());
        for index in 0..bytes.bytes(cx).len() {
            let digits = [4, 0].map(|shift| b"0123456789abcdef"[usize::from(bytes.bytes(cx)[index] >> shift & 15)]);
            append(cx, &mut out, padding)?;
            append(cx, &mut out, text::Text::from_encoded(&digits))?;
        }
        Ok(cx.string(out))
    }
}
