//! Guest values to Rust data.

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, DeserializeSeed, Error, IntoDeserializer, Visitor};

use super::Fault;
use crate::embed::{Blob, FromGuest, convert};
use crate::object::{ByteArray, Bytes, Context, Instance, Int, Str, Value};

type Result<T> = std::result::Result<T, Fault>;

/// The host has to be able to drop what it gets, which recurses. It also ends a cycle.
const MAX_DEPTH: usize = 128;
/// About what a value takes in a type that can hold anything.
const NODE_BYTES: usize = 32;

pub(super) struct Reader<'a, 'v> {
    cx: &'a mut Context<'v>,
    value: Value<'v>,
    depth: usize,
}

/// The items of a sequence, or the keys and values of a map in turn.
struct Parts<'a, 'v> {
    cx: &'a mut Context<'v>,
    parts: std::vec::IntoIter<Value<'v>>,
    depth: usize,
}

impl<'a, 'v> Reader<'a, 'v> {
    pub fn new(cx: &'a mut Context<'v>, value: Value<'v>) -> Self {
        Self { cx, value, depth: 0 }
    }

    /// The entries of a dict, or the attributes of an object that can have any.
    fn entries(&self) -> Option<Vec<Value<'v>>> {
        let instance = Instance::exact(self.value).filter(|_| self.cx.class_of(self.value).has_attributes(self.cx));
        let entries = convert::entries(self.cx, self.value).or_else(|| Some(instance?.attributes(self.cx)))?;
        Some(entries.into_iter().flat_map(<[Value; 2]>::from).collect())
    }

    /// Lets a visitor read some parts, all of which it has to take.
    fn visit<T>(self, parts: Vec<Value<'v>>, visit: impl FnOnce(&mut Parts<'a, 'v>) -> Result<T>) -> Result<T> {
        if self.depth == MAX_DEPTH {
            return Err(self.cx.value_error("the value is nested too deeply, or contains itself").into());
        }
        self.cx.check_depth()?;
        convert::count(self.cx, parts.len() * NODE_BYTES)?;
        let mut parts = Parts { cx: self.cx, parts: parts.into_iter(), depth: self.depth + 1 };
        let read = visit(&mut parts)?;
        if parts.parts.len() == 0 { Ok(read) } else { Err(Fault::custom("the value has too many items")) }
    }
}

impl Parts<'_, '_> {
    fn next<'de, S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let depth = self.depth;
        let read = |part| self.cx.scope(|cx| seed.deserialize(Reader { value: cx.pin(part), cx, depth }));
        self.parts.next().map(read).transpose()
    }
}

impl<'de> de::SeqAccess<'de> for Parts<'_, '_> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.next(seed)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.parts.len())
    }
}

impl<'de> de::MapAccess<'de> for Parts<'_, '_> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.next(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        self.next(seed)?.ok_or_else(|| Fault::custom("a value was read without its key"))
    }
}

impl<'de> de::Deserializer<'de> for Reader<'_, '_> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let value = self.value;
        if value.is_none() {
            visitor.visit_unit()
        } else if let Some(truth) = value.as_bool() {
            visitor.visit_bool(truth)
        } else if let Some(float) = value.payload().as_float() {
            visitor.visit_f64(float)
        } else if let Some(int) = Int::of(value) {
            match (int.to_i64(), int.to_i128(), u128::try_from(int.to_big().into_owned())) {
                (Some(int), ..) => visitor.visit_i64(int),
                (_, _, Ok(int)) if let Ok(int) = u64::try_from(int) => visitor.visit_u64(int),
                (_, _, Ok(int)) => visitor.visit_u128(int),
                (_, Some(int), _) => visitor.visit_i128(int),
                _ => Err(Fault::custom("the integer does not fit 128 bits")),
            }
        } else if Str::of(value).is_some() {
            visitor.visit_str(convert::text(self.cx, value)?)
        } else if Bytes::of(value).is_some() || ByteArray::of(value).is_some() {
            visitor.visit_byte_buf(Blob::from_guest(self.cx, value)?.0)
        } else if let Some(items) = convert::items(self.cx, value) {
            self.visit(items, |items| visitor.visit_seq(items))
        } else if let Some(entries) = self.entries() {
            self.visit(entries, |entries| visitor.visit_map(entries))
        } else {
            Err(Fault::invalid_type(de::Unexpected::Other(&self.cx.type_name(value).to_string()), &visitor))
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.value.is_none() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value> {
        self.cx.check_depth()?;
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &'static [&'static str], visitor: V) -> Result<V::Value> {
        match self.entries() {
            Some(entry) => self.visit(entry, |entry| visitor.visit_enum(MapAccessDeserializer::new(entry))),
            None => visitor.visit_enum(convert::text(self.cx, self.value)?.into_deserializer()),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit unit_struct seq tuple
        tuple_struct map struct identifier
    }
}
