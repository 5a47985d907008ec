//! The module `array`. An array keeps its items' bytes in a [`ByteArray`] of its own.

mod methods;
mod operators;

use std::ops::Range;

use heddle::classes::PACKED_ARRAY as ARRAY;
use heddle::*;

use super::buffer::{is_pinned, position, splice};
use super::element::{Element, Encoded, Kind, Misfit};
use super::view::Exporter;
use crate::lang::python::ModuleDef;
use crate::lang::python::objects::Subscriptable;

const TYPE_CODES: &str = "bBuwhHiIlLqQfd";

pub(super) static MODULE: ModuleDef = ModuleDef {
    classes: &[&ARRAY],
    finish: |cx, globals| {
        globals.set_str(cx, "ArrayType", cx.class(&ARRAY));
        globals.set_str(cx, "typecodes", TYPE_CODES);
        Ok(())
    },
    ..ModuleDef::new("array", "Compact sequences of machine numbers.")
};

/// A handle with the fields of [`PackedArray`], which this module can give methods.
#[record(ARRAY)]
pub(super) struct Array<'v> {
    storage: ByteArray<'v>,
    code: usize,
}

pub(super) const MEMBERS: &[&[NativeDef]] =
    &[methods::Methods::ALL, operators::Operators::ALL, operators::Comparisons::ALL, Exporter::ALL, Subscriptable::ALL];

/// What CPython says of an integer that an array of this type cannot hold.
fn overflow_message(code: u8, misfit: Misfit) -> String {
    let is_low = misfit == Misfit::TooLow;
    let class = match code {
        b'b' => "signed char",
        b'B' => "unsigned byte integer",
        b'h' => "signed short integer",
        b'H' => "unsigned short",
        b'i' => "signed integer",
        b'I' if !is_low => "unsigned int",
        b'I' | b'L' if is_low => return "can't convert negative value to unsigned int".into(),
        b'Q' if is_low => return "can't convert negative int to unsigned".into(),
        b'l' => return "Python int too large to convert to C long".into(),
        b'L' => return "Python int too large to convert to C unsigned long".into(),
        _ => return "int too big to convert".into(),
    };
    format!("{class} is {}", if is_low { "less than minimum" } else { "greater than maximum" })
}

impl<'v> Array<'v> {
    #[inline]
    pub fn element(self, cx: &Context) -> Element {
        Element::native(self.code(cx) as u8).unwrap_or(Element::BYTE)
    }

    #[inline]
    fn bytes<'a>(self, cx: &'a Context) -> &'a [u8] {
        self.storage(cx).bytes(cx)
    }

    /// A copy of the bytes, which leaves the context free.
    fn snapshot(self, cx: &Context) -> Vec<u8> {
        self.bytes(cx).to_vec()
    }

    #[inline]
    fn len(self, cx: &Context) -> usize {
        self.bytes(cx).len() >> self.element(cx).size.trailing_zeros()
    }

    /// A plain array of the same type with these bytes.
    fn like(self, cx: &Context<'v>, bytes: Vec<u8>) -> Self {
        cx.spend(bytes.len());
        Self::create(cx, &[*ByteArray::new(cx, bytes), self.code(cx).into_value(cx)])
    }

    /// The item at an index, which may count from the end.
    #[inline]
    fn get<'w>(self, cx: &Context<'w>, index: i64) -> Result<Option<Value<'w>>> {
        let (element, bytes) = (self.element(cx), self.bytes(cx));
        let found = position(index, bytes.len() >> element.size.trailing_zeros());
        found.map(|position| element.read(cx, &bytes[position * element.size..])).transpose()
    }

    /// Whether there is an item at an index that equals a value.
    fn holds_at(self, cx: &mut Context, index: usize, value: Value) -> Result<bool> {
        let item = self.get(cx, index as i64)?;
        item.map_or(Ok(false), |item| cx.compare(heddle::bytecode::CompareOp::Eq, item, value))
    }

    #[inline]
    fn encode(self, cx: &mut Context, value: Value) -> Result<Encoded> {
        let element = self.element(cx);
        element.encode(cx, value)?.map_err(|misfit| {
            let found = cx.type_name(value);
            match (misfit, element.kind) {
                (Misfit::Type, Kind::Float) => cx.type_error(format!("must be real number, not {found}")),
                (_, Kind::CodePoint) => {
                    let found =
                        Str::of(value).map_or(found.to_string(), |text| format!("a string of length {}", text.count()));
                    cx.type_error(format!("array item must be a unicode character, not {found}"))
                }
                (Misfit::Type, _) => cx.type_error(format!("'{found}' object cannot be interpreted as an integer")),
                _ => cx.error(&classes::OVERFLOW_ERROR, overflow_message(element.code, misfit)),
            }
        })
    }

    #[inline]
    fn check_resizable(self, cx: &mut Context) -> Result<()> {
        if is_pinned(cx, self.storage(cx)) {
            return Err(cx.error(&classes::BUFFER_ERROR, "cannot resize an array that is exporting buffers"));
        }
        Ok(())
    }

    /// Replaces a range of items.
    fn replace(self, cx: &mut Context, items: Range<usize>, bytes: &[u8]) -> Result<()> {
        let size = self.element(cx).size;
        if items.len() * size != bytes.len() {
            self.check_resizable(cx)?;
        }
        splice(cx, self.storage(cx), items.start * size..items.end * size, bytes)
    }

    /// Appends the bytes of whole items.
    fn push_bytes(self, cx: &mut Context, bytes: &[u8]) -> Result<()> {
        if !bytes.is_empty() {
            self.check_resizable(cx)?;
        }
        self.storage(cx).extend(cx, bytes)
    }

    fn push(self, cx: &mut Context, value: Value) -> Result<()> {
        let encoded = self.encode(cx, value)?;
        self.push_bytes(cx, &encoded[..self.element(cx).size])
    }
}
