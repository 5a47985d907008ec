//! `hashlib.blake2b` and `blake2s`, which take parameters.

use std::ops::RangeInclusive;

use heddle::*;

use super::{Algorithm, HASH, Hash, Message, State};

fn bounded(cx: &Context, name: &str, given: Option<i64>, default: i64, range: RangeInclusive<i64>) -> Result<usize> {
    match given.unwrap_or(default) {
        value if range.contains(&value) => Ok(value as usize),
        _ => Err(cx.value_error(format!("{name} must be between {} and {}", range.start(), range.end()))),
    }
}

fn unsigned(cx: &Context, name: &str, given: Option<Index>, bits: u32) -> Result<u64> {
    match given.map_or(Some(0), |given| given.0.to_i128()) {
        Some(..0) => Err(cx.value_error("Cannot convert negative int")),
        Some(value) if value >> bits == 0 => Ok(value as u64),
        _ => Err(cx.error(&classes::OVERFLOW_ERROR, format!("{name} is too large"))),
    }
}

fn short_bytes(cx: &Context, name: &str, given: Option<Message>, most: usize) -> Result<Vec<u8>> {
    match given.map(|given| given.0.bytes(cx)).unwrap_or_default() {
        bytes if bytes.len() <= most => Ok(bytes.into_owned()),
        _ => Err(cx.value_error(format!("maximum {name} length is {most} bytes"))),
    }
}

macro_rules! blake {
    ($($class:ident $members:ident $name:literal $title:literal $library:ident $offset_bits:literal;)*) => {
        $(pub(super) static $class: ClassDef =
            ClassDef::new($name).module("_blake2").extends(&HASH).members(&[$members::ALL]);

        #[natives]
        impl $members {
            fn __new__<'v>(
                cx: &Context<'v>,
                cls: Class<'v>,
                #[named] data: Option<Message<'v>>,
                #[named_only] digest_size: Option<i64>,
                #[named_only] key: Option<Message<'v>>,
                #[named_only] salt: Option<Message<'v>>,
                #[named_only] person: Option<Message<'v>>,
                #[named_only] fanout: Option<i64>,
                #[named_only] depth: Option<i64>,
                #[named_only] leaf_size: Option<Index<'v>>,
                #[named_only] node_offset: Option<Index<'v>>,
                #[named_only] node_depth: Option<i64>,
                #[named_only] inner_size: Option<i64>,
                #[named_only] last_node: Option<bool>,
                #[named_only] _usedforsecurity: Option<bool>,
                #[named_only] string: Option<Message<'v>>,
            ) -> Result<Hash<'v>> {
                const MOST: i64 = $library::OUTBYTES as i64;
                let digest_size = match digest_size.unwrap_or(MOST) {
                    size @ 1..=MOST => size as usize,
                    size => {
                        let range = format!("between 1 and {MOST} bytes, here it is {size}");
                        return Err(cx.value_error(format!("digest_size for {} must be {range}", $title)));
                    }
                };
                let hasher = $library::Params::new()
                    .hash_length(digest_size)
                    .key(&short_bytes(cx, "key", key, $library::KEYBYTES)?)
                    .salt(&short_bytes(cx, "salt", salt, $library::SALTBYTES)?)
                    .personal(&short_bytes(cx, "person", person, $library::PERSONALBYTES)?)
                    .fanout(bounded(cx, "fanout", fanout, 1, 0..=255)? as u8)
                    .max_depth(bounded(cx, "depth", depth, 1, 1..=255)? as u8)
                    .max_leaf_length(unsigned(cx, "leaf_size", leaf_size, 32)? as u32)
                    .node_offset(unsigned(cx, "node_offset", node_offset, $offset_bits)?)
                    .node_depth(bounded(cx, "node_depth", node_depth, 0, 0..=255)? as u8)
                    .inner_hash_length(bounded(cx, "inner_size", inner_size, 0, 0..=MOST)?)
                    .last_node(last_node == Some(true))
                    .to_state();
                let state = State { algorithm: Algorithm::find(cx, $name)?, digest_size, hasher: Box::new(hasher) };
                Hash::start(cx, cls, state, [data, string])
            }
        })*

        /// Gives the classes their constants.
        pub(super) fn define_limits(cx: &mut Context) {
            $(for (name, size) in [
                ("MAX_DIGEST_SIZE", $library::OUTBYTES),
                ("MAX_KEY_SIZE", $library::KEYBYTES),
                ("SALT_SIZE", $library::SALTBYTES),
                ("PERSON_SIZE", $library::PERSONALBYTES),
            ] {
                cx.class(&$class).set_member(cx, cx.name(name), size.into_value(cx));
            })*
        }
    };
}

blake! {
    BLAKE2B Blake2bMembers "blake2b" "Blake2b" blake2b_simd 64;
    BLAKE2S Blake2sMembers "blake2s" "Blake2s" blake2s_simd 48;
}
