//! The types to which a pipeline's schema converts fields.

use foldhash::HashMap;

use super::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FieldType {
    String,
    /// A string, or null in place of an empty one.
    NullableString,
    Integer,
    Float,
    Boolean,
    Date,
    Null,
    /// Any name that is not known. It converts nothing.
    Other,
}

impl FieldType {
    pub fn named(name: &str) -> Self {
        match name.to_ascii_lowercase().as_str() {
            "string" => Self::String,
            "string?" | "nullable_string" => Self::NullableString,
            "integer" | "int" => Self::Integer,
            "float" | "double" | "number" => Self::Float,
            "boolean" | "bool" => Self::Boolean,
            "date" => Self::Date,
            "null" | "none" => Self::Null,
            _ => Self::Other,
        }
    }

    /// Text that is not of the type gives null.
    pub fn parse<'v>(self, cx: &mut Context<'v>, text: &str) -> Result<Value<'v>> {
        Ok(match self {
            Self::Null => Value::NONE,
            Self::NullableString if text.is_empty() => Value::NONE,
            Self::String | Self::NullableString | Self::Other => *cx.str(text),
            Self::Integer => text.trim().parse::<i64>().ok().into_value(cx),
            Self::Float => text.trim().parse::<f64>().ok().into_value(cx),
            Self::Boolean => Value::bool(matches!(text, "true" | "1" | "yes")),
            Self::Date => calendar::parse(cx, text)?.into_value(cx),
        })
    }

    fn convert<'v>(self, cx: &mut Context<'v>, field: Value<'v>) -> Result<Value<'v>> {
        Ok(match (self, view(cx, field)) {
            (_, View::String(text)) => self.parse(cx, &value::lossy(text))?,
            (Self::Other, _) | (Self::NullableString, View::Null) => field,
            (Self::Integer, View::Integer(_)) | (Self::Float, View::Float(_)) | (Self::Boolean, View::Boolean(_)) => {
                field
            }
            (Self::String | Self::NullableString, _) => *value::printed(cx, field)?,
            (Self::Integer, View::Float(float)) => *cx.int(float as i64),
            (Self::Float, View::Integer(integer)) => Value::float(integer as f64),
            (Self::Boolean, _) => Value::FALSE,
            _ => Value::NONE,
        })
    }
}

fn folded_name(name: Value) -> Option<String> {
    Some(value::lossy(Str::exact(name)?).to_lowercase())
}

#[natives]
impl Schemas {
    /// Converts the fields of each hashmap in place. The schema's field names match in any case.
    fn apply_schema<'v>(cx: &mut Context<'v>, rows: List<'v>, schema: OrNone<Dict>) -> Result<List<'v>> {
        let Some(schema) = schema.0 else { return Ok(rows) };
        let typed = |(name, kind)| Some((folded_name(name)?, FieldType::named(&folded_name(kind)?)));
        let types: HashMap<String, FieldType> = schema.entries(cx).filter_map(typed).collect();
        for row in cx.pin_all(rows.items(cx)).into_iter().filter_map(Dict::exact) {
            cx.scope(|cx| {
                hashmap::entries(cx, row).into_iter().try_for_each(|(name, field)| {
                    if let Some(kind) = folded_name(name).and_then(|name| types.get(&name)) {
                        let converted = kind.convert(cx, field)?;
                        row.insert(cx, name, converted)?;
                    }
                    cx.poll()
                })
            })?;
        }
        Ok(rows)
    }
}
