//! Decodes messages. Unknown fields are skipped, and repeated numbers may be packed.

use super::*;

/// What lies on the wire for one field.
enum Payload<'a> {
    Number(u64),
    Bytes(&'a [u8]),
}

fn varint(input: &mut &[u8]) -> Option<u64> {
    let length = input.iter().take(10).position(|byte| byte & 0x80 == 0)? + 1;
    Some(input.split_off(..length)?.iter().rfold(0, |number, byte| number << 7 | u64::from(byte & 0x7f)))
}

fn payload<'a>(input: &mut &'a [u8], wire: Wire) -> Option<Payload<'a>> {
    let little_endian = |bytes: &[u8]| bytes.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte));
    Some(match wire {
        Wire::Varint => Payload::Number(varint(input)?),
        Wire::Fixed32 => Payload::Number(little_endian(input.split_off(..4)?)),
        Wire::Fixed64 => Payload::Number(little_endian(input.split_off(..8)?)),
        Wire::Delimited => {
            let length = usize::try_from(varint(input)?).ok()?;
            Payload::Bytes(input.split_off(..length)?)
        }
    })
}

fn tagged<'a>(input: &mut &'a [u8]) -> Option<(u64, Wire, Payload<'a>)> {
    let tag = varint(input)?;
    let wires = [Wire::Varint, Wire::Fixed64, Wire::Delimited, Wire::Fixed32];
    let wire = wires.into_iter().find(|&wire| wire as u64 == tag & 7)?;
    Some((tag >> 3, wire, payload(input, wire)?))
}

#[cold]
fn malformed(cx: &Context) -> Thrown {
    invalid_operation(cx, "Invalid protobuf data: a field is cut short, or has no valid wire type.")
}

pub(super) fn message<'v>(cx: &mut Context<'v>, schema: Dict, mut input: &[u8], depth: usize) -> Result<Value<'v>> {
    check_nesting(cx, depth)?;
    let (mut descriptors, data) = (descriptors(cx, schema)?, Dict::new(cx));
    for descriptor in descriptors.iter().filter(|descriptor| descriptor.is_repeated) {
        data.set_name(cx, descriptor.name, *List::new(cx, &[]));
    }
    descriptors.sort_unstable_by_key(|descriptor| descriptor.number);
    while !input.is_empty() {
        cx.poll()?;
        let (number, wire, found) = tagged(&mut input).ok_or_else(|| malformed(cx))?;
        let Ok(index) = descriptors.binary_search_by_key(&number, |descriptor| descriptor.number) else { continue };
        let descriptor = descriptors[index];
        match found {
            _ if wire == descriptor.kind.wire() => cx.scope(|cx| store(cx, data, descriptor, found, depth))?,
            Payload::Bytes(mut packed) if descriptor.is_repeated => {
                while !packed.is_empty() {
                    cx.poll()?;
                    let item = payload(&mut packed, descriptor.kind.wire()).ok_or_else(|| malformed(cx))?;
                    cx.scope(|cx| store(cx, data, descriptor, item, depth))?;
                }
            }
            _ => {
                let name = descriptor.name;
                return Err(invalid_operation(cx, format!("Invalid protobuf data: `{name}` is of another type.")));
            }
        }
    }
    Ok(*data)
}

fn store(cx: &mut Context, data: Dict, descriptor: Descriptor, found: Payload, depth: usize) -> Result<()> {
    let item = match (found, descriptor.kind) {
        (Payload::Number(bits), Kind::ZigZag) => *cx.int((bits >> 1) as i64 ^ -((bits & 1) as i64)),
        (Payload::Number(bits), Kind::Boolean) => Value::bool(bits != 0),
        (Payload::Number(bits), Kind::SignedFixed32) => Value::int(bits as i32),
        (Payload::Number(bits), Kind::Float) => Value::float(f32::from_bits(bits as u32).into()),
        (Payload::Number(bits), Kind::Double) => Value::float(f64::from_bits(bits)),
        (Payload::Number(bits), _) => *cx.int(bits as i64),
        (Payload::Bytes(bytes), Kind::String) => decode_text(cx, bytes.to_vec())?.into_value(cx),
        (Payload::Bytes(bytes), Kind::Message(schema)) => message(cx, schema, bytes, depth + 1)?,
        (Payload::Bytes(bytes), _) => *ByteArray::new(cx, bytes.to_vec()),
    };
    match data.get_name(cx, descriptor.name).and_then(List::exact) {
        Some(items) if descriptor.is_repeated => items.push(cx, item)?,
        _ => data.set_name(cx, descriptor.name, item),
    }
    Ok(())
}
