//! The wire format of Protocol Buffers. A schema is a hashmap from field numbers to descriptors.

mod read;
mod write;

use super::*;

const MAX_FIELD_NUMBER: i64 = (1 << 29) - 1;

/// How a field's length is known. The value is the low three bits of its tag.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wire {
    Varint = 0,
    Fixed64 = 1,
    Delimited = 2,
    Fixed32 = 5,
}

#[derive(Clone, Copy)]
enum Kind<'v> {
    Integer,
    ZigZag,
    Boolean,
    Fixed32,
    SignedFixed32,
    Float,
    Fixed64,
    Double,
    String,
    Bytes,
    Message(Dict<'v>),
}

impl<'v> Kind<'v> {
    fn named(name: &str, schema: Option<Dict<'v>>) -> Option<Self> {
        Some(match name {
            "int32" | "int64" | "uint32" | "uint64" | "enum" => Self::Integer,
            "sint32" | "sint64" => Self::ZigZag,
            "bool" => Self::Boolean,
            "fixed32" => Self::Fixed32,
            "sfixed32" => Self::SignedFixed32,
            "float" => Self::Float,
            "fixed64" | "sfixed64" => Self::Fixed64,
            "double" => Self::Double,
            "string" => Self::String,
            "bytes" => Self::Bytes,
            "message" => schema.map_or(Self::Bytes, Self::Message),
            _ => return None,
        })
    }

    fn wire(self) -> Wire {
        match self {
            Self::Integer | Self::ZigZag | Self::Boolean => Wire::Varint,
            Self::Fixed32 | Self::SignedFixed32 | Self::Float => Wire::Fixed32,
            Self::Fixed64 | Self::Double => Wire::Fixed64,
            Self::String | Self::Bytes | Self::Message(_) => Wire::Delimited,
        }
    }
}

#[derive(Clone, Copy)]
struct Descriptor<'v> {
    number: u64,
    name: Name<'v>,
    kind: Kind<'v>,
    is_repeated: bool,
}

impl<'v> Descriptor<'v> {
    fn of(cx: &Context<'v>, number: Value, entry: Value) -> Option<Self> {
        let entry = Dict::exact(entry)?;
        let text = |key| Str::exact(entry.get_str(cx, key)?);
        Some(Self {
            number: number.as_small_int().filter(|number| (1..=MAX_FIELD_NUMBER).contains(number))? as u64,
            name: cx.intern(text("name")?),
            kind: Kind::named(text("type")?.text().to_str()?, entry.get_str(cx, "schema").and_then(Dict::exact))?,
            is_repeated: entry.get_str(cx, "repeated").is_some_and(|flag| flag.is(Value::TRUE)),
        })
    }
}

fn descriptors<'v>(cx: &mut Context<'v>, schema: Dict) -> Result<Vec<Descriptor<'v>>> {
    let entries = hashmap::entries(cx, schema);
    cx.spend(entries.len());
    let describe = |(number, entry)| match Descriptor::of(cx, number, entry) {
        Some(descriptor) => Ok(descriptor),
        None => {
            let number = value::printed(cx, number)?;
            Err(invalid_operation(cx, format!("Field {number} of the schema needs a number, a name and a known type.")))
        }
    };
    entries.into_iter().map(describe).collect()
}

#[natives]
impl Protobuf {
    fn encode(cx: &mut Context, schema: Dict, data: Dict) -> Result<Binary<'static>> {
        write::message(cx, schema, data, 0).map(Binary::from)
    }

    fn decode<'v>(cx: &mut Context<'v>, schema: Dict, data: Binary) -> Result<Value<'v>> {
        read::message(cx, schema, &data, 0)
    }

    fn encode_file(cx: &mut Context, schema: Dict, data: Dict, file_path: FilePath) -> Result<usize> {
        let encoded = write::message(cx, schema, data, 0)?;
        write_bytes(cx, &file_path, &encoded)
    }

    fn decode_file<'v>(cx: &mut Context<'v>, schema: Dict, file_path: FilePath) -> Result<Value<'v>> {
        let encoded = read_named_bytes(cx, &file_path)?;
        read::message(cx, schema, &encoded, 0)
    }

    fn field<'v>(
        cx: &mut Context<'v>,
        name: Str<'v>,
        r#type: Str<'v>,
        repeated: OrNone<bool>,
        schema: OrNone<Dict<'v>>,
    ) -> Dict<'v> {
        let repeated = Value::bool(repeated.0.unwrap_or(false));
        let descriptor = hashmap::record(cx, &[("name", *name), ("type", *r#type), ("repeated", repeated)]);
        if let Some(schema) = schema.0.filter(|schema| schema.len(cx) > 0) {
            descriptor.set_str(cx, "schema", schema);
        }
        descriptor
    }
}
