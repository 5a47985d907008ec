//! The pprof format: a protocol buffer in gzip. The numbers are those of the fields in its `profile.proto`.

use std::collections::HashMap;
use std::hash::Hash;
use std::io::{self, Write};
use std::time::Duration;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::traces::{Call, Trace};

#[derive(Default)]
struct Message(Vec<u8>);

impl Message {
    fn of_numbers(fields: &[(u64, u64)]) -> Self {
        let mut message = Self::default();
        fields.iter().for_each(|&(field, value)| message.number(field, value));
        message
    }

    fn varint(&mut self, mut value: u64) {
        while value >= 0x80 {
            self.0.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.0.push(value as u8);
    }

    fn number(&mut self, field: u64, value: u64) {
        self.varint(field << 3);
        self.varint(value);
    }

    fn bytes(&mut self, field: u64, bytes: &[u8]) {
        self.varint(field << 3 | 2);
        self.varint(bytes.len() as u64);
        self.0.extend(bytes);
    }
}

/// Each string, function and location is written to the profile when it is first named.
#[derive(Default)]
struct Encoder<'a> {
    profile: Message,
    strings: HashMap<&'a str, u64>,
    functions: HashMap<[u64; 3], u64>,
    locations: HashMap<[u64; 2], u64>,
}

/// A key's number, from zero, and whether it is new.
fn intern<K: Hash + Eq>(table: &mut HashMap<K, u64>, key: K) -> (u64, bool) {
    let next = table.len() as u64;
    let number = *table.entry(key).or_insert(next);
    (number, number == next)
}

impl<'a> Encoder<'a> {
    fn string(&mut self, text: &'a str) -> u64 {
        let (index, is_new) = intern(&mut self.strings, text);
        if is_new {
            self.profile.bytes(6, text.as_bytes());
        }
        index
    }

    fn function(&mut self, call: &'a Call) -> u64 {
        let key @ [name, file, line] = [self.string(&call.name), self.string(&call.file), call.lines.first as u64];
        let (index, is_new) = intern(&mut self.functions, key);
        if is_new {
            self.profile.bytes(5, &Message::of_numbers(&[(1, index + 1), (2, name), (4, file), (5, line)]).0);
        }
        index + 1
    }

    fn location(&mut self, call: &'a Call) -> u64 {
        let key @ [function, line] = [self.function(call), call.lines.current as u64];
        let (index, is_new) = intern(&mut self.locations, key);
        if is_new {
            let mut location = Message::of_numbers(&[(1, index + 1)]);
            location.bytes(4, &Message::of_numbers(&[(1, function), (2, line)]).0);
            self.profile.bytes(4, &location.0);
        }
        index + 1
    }
}

pub fn export(traces: &[Trace], elapsed: Duration) -> io::Result<Vec<u8>> {
    let mut encoder = Encoder::default();
    // The format reserves the first string.
    encoder.string("");
    for (kind, unit) in [("samples", "count"), ("time", "nanoseconds")] {
        let sample_type = Message::of_numbers(&[(1, encoder.string(kind)), (2, encoder.string(unit))]);
        encoder.profile.bytes(1, &sample_type.0);
    }
    for trace in traces {
        let mut fields: Vec<_> = trace.calls.iter().rev().map(|call| (1, encoder.location(call))).collect();
        fields.extend([(2, trace.samples), (2, trace.time.as_nanos() as u64)]);
        encoder.profile.bytes(2, &Message::of_numbers(&fields).0);
    }
    encoder.profile.number(10, elapsed.as_nanos() as u64);
    let mut file = GzEncoder::new(Vec::new(), Compression::default());
    file.write_all(&encoder.profile.0)?;
    file.finish()
}
