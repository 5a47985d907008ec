//! Bytes and buffers, and the modules that work on them: `array`, `struct`, `binascii` and `hashlib`.

mod array;
mod ascii;
mod buffer;
mod bytes;
mod element;
mod hashing;
mod hex;
mod packing;
mod view;

pub(super) use buffer::{Buffer, Writable, check_resizable};
use heddle::classes::{BYTE_ARRAY, BYTES};
pub(super) use view::memory_view;

use super::Area;

pub(super) static AREA: Area = Area {
    members: &[
        (&BYTES, bytes::BYTES_MEMBERS),
        (&BYTE_ARRAY, bytes::BYTE_ARRAY_MEMBERS),
        (&heddle::classes::PACKED_ARRAY, array::MEMBERS),
    ],
    classes: &[&BYTES, &BYTE_ARRAY, &view::MEMORY_VIEW],
    modules: &[&array::MODULE, &packing::MODULE, &ascii::MODULE, &hashing::MODULE],
    ..Area::EMPTY
};
