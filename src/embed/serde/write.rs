//! Rust data to guest values.

use serde::ser::{self, Serialize};

use super::Fault;
use crate::embed::{Blob, IntoGuest, convert};
use crate::object::{Context, Dict, List, Tuple, Value};

type Result<T> = std::result::Result<T, Fault>;

pub(super) fn write<'v>(cx: &mut Context<'v>, data: &(impl Serialize + ?Sized)) -> Result<Value<'v>> {
    cx.check_depth()?;
    data.serialize(Writer(cx))
}

struct Writer<'a, 'v>(&'a mut Context<'v>);

#[derive(Clone, Copy)]
enum Shape {
    List,
    Tuple,
    /// Keys and values take turns.
    Dict,
}

/// A collection that is being written.
struct Parts<'a, 'v> {
    cx: &'a mut Context<'v>,
    shape: Shape,
    variant: Option<&'static str>,
    parts: Vec<Value<'v>>,
}

impl<'a, 'v> Writer<'a, 'v> {
    fn begin(self, shape: Shape, variant: Option<&'static str>) -> Result<Parts<'a, 'v>> {
        Ok(Parts { cx: self.0, shape, variant, parts: Vec::new() })
    }
}

fn tagged<'v>(cx: &mut Context<'v>, variant: &str, contents: Value<'v>) -> Value<'v> {
    let dict = Dict::new(cx);
    dict.set_str(cx, variant, contents);
    *dict
}

impl<'v> Parts<'_, 'v> {
    fn push(&mut self, part: &(impl Serialize + ?Sized)) -> Result<()> {
        write(self.cx, part).map(|part| self.parts.push(part))
    }

    fn finish(self) -> Result<Value<'v>> {
        let Self { cx, shape, variant, parts } = self;
        let whole = match shape {
            Shape::List => *List::from_vec(cx, parts),
            Shape::Tuple => convert::adopt(cx, *Tuple::new(cx, &parts))?,
            Shape::Dict => {
                let dict = Dict::new(cx);
                parts.as_chunks().0.iter().try_for_each(|&[key, value]| dict.insert(cx, key, value))?;
                *dict
            }
        };
        Ok(variant.map_or(whole, |variant| tagged(cx, variant, whole)))
    }
}

macro_rules! scalars {
    ($($method:ident $type:ty)*) => {$(
        fn $method(self, scalar: $type) -> Result<Value<'v>> {
            Ok(scalar.into_guest(self.0)?)
        }
    )*};
}

impl<'a, 'v> ser::Serializer for Writer<'a, 'v> {
    type Ok = Value<'v>;
    type Error = Fault;
    type SerializeSeq = Parts<'a, 'v>;
    type SerializeTuple = Parts<'a, 'v>;
    type SerializeTupleStruct = Parts<'a, 'v>;
    type SerializeTupleVariant = Parts<'a, 'v>;
    type SerializeMap = Parts<'a, 'v>;
    type SerializeStruct = Parts<'a, 'v>;
    type SerializeStructVariant = Parts<'a, 'v>;

    scalars! {
        serialize_bool bool serialize_char char serialize_str &str serialize_f32 f32 serialize_f64 f64
        serialize_i8 i8 serialize_i16 i16 serialize_i32 i32 serialize_i64 i64 serialize_i128 i128
        serialize_u8 u8 serialize_u16 u16 serialize_u32 u32 serialize_u64 u64
    }

    fn serialize_u128(self, int: u128) -> Result<Value<'v>> {
        Ok(convert::adopt(self.0, *self.0.big_int(int.into()))?)
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result<Value<'v>> {
        Ok(Blob(bytes.to_vec()).into_guest(self.0)?)
    }

    fn serialize_none(self) -> Result<Value<'v>> {
        Ok(Value::NONE)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, data: &T) -> Result<Value<'v>> {
        write(self.0, data)
    }

    fn serialize_unit(self) -> Result<Value<'v>> {
        Ok(Value::NONE)
    }

    fn serialize_unit_struct(self, _: &'static str) -> Result<Value<'v>> {
        Ok(Value::NONE)
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Result<Value<'v>> {
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, data: &T) -> Result<Value<'v>> {
        write(self.0, data)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        data: &T,
    ) -> Result<Value<'v>> {
        write(self.0, data).map(|contents| tagged(self.0, variant, contents))
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Parts<'a, 'v>> {
        self.begin(Shape::List, None)
    }

    fn serialize_tuple(self, _: usize) -> Result<Parts<'a, 'v>> {
        self.begin(Shape::Tuple, None)
    }

    fn serialize_tuple_struct(self, _: &'static str, _: usize) -> Result<Parts<'a, 'v>> {
        self.begin(Shape::Tuple, None)
    }

    fn serialize_tuple_variant(self, _: &'static str, _: u32, name: &'static str, _: usize) -> Result<Parts<'a, 'v>> {
        self.begin(Shape::Tuple, Some(name))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Parts<'a, 'v>> {
        self.begin(Shape::Dict, None)
    }

    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Parts<'a, 'v>> {
        self.begin(Shape::Dict, None)
    }

    fn serialize_struct_variant(self, _: &'static str, _: u32, name: &'static str, _: usize) -> Result<Parts<'a, 'v>> {
        self.begin(Shape::Dict, Some(name))
    }
}

/// Each method pushes its field's name, if it has one, and then its part.
macro_rules! collections {
    ($($trait:ident { $($method:ident($($name:ident)?))* })*) => {$(
        impl<'v> ser::$trait for Parts<'_, 'v> {
            type Ok = Value<'v>;
            type Error = Fault;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($name: &'static str,)? part: &T) -> Result<()> {
                $(self.push($name)?;)?
                self.push(part)
            })*

            fn end(self) -> Result<Value<'v>> {
                self.finish()
            }
        }
    )*};
}

collections! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key() serialize_value() }
    SerializeStruct { serialize_field(name) }
    SerializeStructVariant { serialize_field(name) }
}
