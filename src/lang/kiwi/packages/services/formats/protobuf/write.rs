//! Encodes messages. Each item of a repeated field has a tag of its own.

use super::*;

fn varint(cx: &mut Context, out: &mut Vec<u8>, mut number: u64) -> Result<()> {
    while number >= 0x80 {
        extend(cx, out, &[number as u8 | 0x80])?;
        number >>= 7;
    }
    extend(cx, out, &[number as u8])
}

fn delimited(cx: &mut Context, out: &mut Vec<u8>, bytes: &[u8]) -> Result<()> {
    varint(cx, out, bytes.len() as u64)?;
    extend(cx, out, bytes)
}

pub(super) fn message(cx: &mut Context, schema: Dict, data: Dict, depth: usize) -> Result<Vec<u8>> {
    check_nesting(cx, depth)?;
    let mut out = Vec::new();
    for descriptor in descriptors(cx, schema)? {
        let Some(given) = data.get_name(cx, descriptor.name).and_then(Value::some) else { continue };
        let items = List::exact(given).filter(|_| descriptor.is_repeated);
        for item in items.map_or_else(|| vec![given], |items| cx.pin_all(items.items(cx))) {
            cx.poll()?;
            cx.scope(|cx| field(cx, &mut out, descriptor, cx.pin(item), depth))?;
        }
    }
    Ok(out)
}

fn field<'v>(
    cx: &mut Context<'v>,
    out: &mut Vec<u8>,
    descriptor: Descriptor,
    item: Value<'v>,
    depth: usize,
) -> Result<()> {
    let float = value::number_of(item);
    let integer = value::integer_of(item).or(item.as_bool().map(i64::from)).or(float.map(|float| float as i64));
    varint(cx, out, descriptor.number << 3 | descriptor.kind.wire() as u64)?;
    match descriptor.kind {
        Kind::Integer | Kind::Boolean if let Some(integer) = integer => varint(cx, out, integer as u64),
        Kind::ZigZag if let Some(integer) = integer => varint(cx, out, ((integer << 1) ^ (integer >> 63)) as u64),
        Kind::Fixed32 | Kind::SignedFixed32 if let Some(integer) = integer => {
            extend(cx, out, &(integer as u32).to_le_bytes())
        }
        Kind::Fixed64 if let Some(integer) = integer => extend(cx, out, &integer.to_le_bytes()),
        Kind::Float if let Some(float) = float => extend(cx, out, &(float as f32).to_le_bytes()),
        Kind::Double if let Some(float) = float => extend(cx, out, &float.to_le_bytes()),
        Kind::String | Kind::Bytes if let Some(bytes) = Binary::from_value(cx, item)? => delimited(cx, out, &bytes),
        Kind::Message(schema) if let Some(data) = Dict::exact(item) => {
            let nested = message(cx, schema, data, depth + 1)?;
            delimited(cx, out, &nested)
        }
        _ => {
            let found = value::type_name(cx, item);
            Err(cx.type_error(format!("The field `{}` cannot hold a value of type `{found}`.", descriptor.name)))
        }
    }
}
