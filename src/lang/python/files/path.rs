//! Paths and other strings of the operating system. Bytes that are not UTF-8 become lone surrogates.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};

use heddle::text::TextBuf;
use heddle::*;

use super::descriptors;
use crate::lang::python::errors::os_error;
use crate::lang::python::text::encode;

/// An argument that is a string, bytes, or an object with `__fspath__`.
pub(crate) struct FilePath<'v> {
    pub path: PathBuf,
    /// The string or bytes that it came from.
    pub object: Value<'v>,
}

/// `os.fspath(value)`, unless the value is no path.
pub(super) fn path_object<'v>(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Value<'v>>> {
    let is_plain = |value| Str::of(value).is_some() || Bytes::of(value).is_some();
    if is_plain(value) {
        return Ok(Some(value));
    }
    let Some(method) = cx.class_of(value).lookup(cx, cx.name("__fspath__")).and_then(Value::some) else {
        return Ok(None);
    };
    let step = cx.start_member(method, value, Args::new(&[]))?;
    let path = cx.finish(step)?;
    if is_plain(path) {
        return Ok(Some(path));
    }
    let (class, found) = (cx.type_name(value), cx.type_name(path));
    Err(cx.type_error(format!("expected {class}.__fspath__() to return str or bytes, not {found}")))
}

pub(super) fn no_path(cx: &Context, value: Value) -> Thrown {
    cx.type_error(format!("expected str, bytes or os.PathLike object, not {}", cx.type_name(value)))
}

fn os_string(bytes: Vec<u8>) -> OsString {
    #[cfg(unix)]
    return std::os::unix::ffi::OsStringExt::from_vec(bytes);
    #[cfg(not(unix))]
    return String::from_utf8_lossy(&bytes).into_owned().into();
}

/// `os.fsdecode` of a string from the operating system.
pub(crate) fn os_str_value<'v>(cx: &Context<'v>, name: &OsStr) -> Str<'v> {
    let mut text = TextBuf::with_capacity(name.len());
    for chunk in name.as_encoded_bytes().utf8_chunks() {
        text.push(chunk.valid());
        chunk.invalid().iter().for_each(|&byte| text.push_code_point(0xdc00 + u32::from(byte)));
    }
    cx.string(text)
}

impl FilePath<'_> {
    /// A name from the operating system, as bytes if this path was given so.
    pub(super) fn spell<'w>(&self, cx: &Context<'w>, name: &OsStr) -> Value<'w> {
        match Bytes::of(self.object) {
            Some(_) => *Bytes::new(cx, name.as_encoded_bytes()),
            None => *os_str_value(cx, name),
        }
    }

    /// Asks the host about the path, once what is waiting to be written has been. A failure names the path.
    pub(super) fn ask<T>(
        &self,
        cx: &mut Context,
        request: impl FnOnce(&mut dyn Host, &Path) -> io::Result<T>,
    ) -> Result<T> {
        descriptors::settle(cx);
        request(cx.host(), &self.path).map_err(|error| os_error(cx, &error, Some(self.object)))
    }
}

impl<'v> FromValue<'v> for FilePath<'v> {
    fn expected() -> &'static str {
        "str, bytes or os.PathLike"
    }

    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        let Some(object) = path_object(cx, value)? else { return Ok(None) };
        let bytes = match Str::of(object) {
            Some(string) => encode(cx, string, "utf-8", "surrogateescape")?,
            None => Bytes::from_slot(object).bytes().to_vec(),
        };
        if bytes.contains(&0) {
            return Err(cx.value_error("embedded null byte"));
        }
        Ok(Some(Self { path: os_string(bytes).into(), object }))
    }
}
