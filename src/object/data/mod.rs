//! The kinds of object, each behind a typed handle.

mod bytes;
mod cursor;
mod dict;
mod integer;
mod kind;
mod list;
mod name;
mod opaque;
mod range;
mod reference;
mod set;
mod slice;
mod string;
mod table;
mod tuple;
mod weak;

pub use bytes::{ByteArray, Bytes, Loans, PackedArray};
pub(crate) use cursor::CursorBody;
pub use cursor::{Cursor, DictPart};
pub use dict::{CustomKey, Dict};
pub use integer::Int;
pub(crate) use kind::{Body, Kind, Object, handle};
pub use list::List;
pub(crate) use name::Strings;
pub use name::{Name, Special};
pub use opaque::{Data, Opaque};
pub use range::Range;
pub use reference::{ATTRIBUTE_REFERENCE, ITEM_REFERENCE, REFERENCE, Reference};
pub use set::Set;
pub use slice::{Selection, Slice, SliceBounds};
pub use string::Str;
pub(crate) use string::same_bytes;
pub(crate) use table::{Probe, Table};
pub use tuple::Tuple;
pub use weak::Weak;
