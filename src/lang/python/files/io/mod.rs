//! The module `io`.
//!
//! The layers are CPython's: text over buffered over raw. Each calls the methods of the one below,
//! unless that is of the plain built-in class: then it calls Rust.

mod ahead;
mod base;
mod buffered;
mod bytes;
mod file;
mod open;
mod pair;
mod string;
mod text;

use heddle::*;
pub(super) use open::{Open, standard_stream};
pub(super) use string::StringIo;
pub(super) use text::TextWrapper;

use crate::lang::python::errors::{BLOCKING_IO_ERROR, OS_ERROR};
use crate::lang::python::{ModuleDef, builtins};

const DEFAULT_BUFFER_SIZE: usize = 128 << 10;

pub(super) static MODULE: ModuleDef = ModuleDef {
    functions: &[Open::ALL, Functions::ALL],
    classes: &[
        &base::IO_BASE,
        &base::RAW_BASE,
        &base::BUFFERED_BASE,
        &base::TEXT_BASE,
        &file::FILE,
        &buffered::READER,
        &buffered::WRITER,
        &buffered::RANDOM,
        &pair::PAIR,
        &bytes::BYTES_IO,
        &string::STRING_IO,
        &text::TEXT_WRAPPER,
        &text::NEWLINE_DECODER,
    ],
    finish: |cx, globals| {
        for (name, number) in [("SEEK_SET", 0), ("SEEK_CUR", 1), ("SEEK_END", 2)] {
            globals.set_str(cx, name, number);
        }
        globals.set_str(cx, "DEFAULT_BUFFER_SIZE", DEFAULT_BUFFER_SIZE);
        globals.set_str(cx, "BlockingIOError", cx.class(&BLOCKING_IO_ERROR));
        let open = builtins(cx).get_str(cx, "open");
        globals.set_str(cx, "open", open);
        unsupported_operation(cx).map(|class| globals.set_str(cx, "UnsupportedOperation", class))
    },
    ..ModuleDef::new("io", "Streams of bytes and of text.")
};

/// The module that the concrete classes name as theirs, where `pickle` looks for them.
pub(super) static PRIVATE_MODULE: ModuleDef = ModuleDef { name: "_io", ..MODULE };

#[natives]
impl Functions {
    /// Opens a file of code for reading bytes.
    fn open_code<'v>(cx: &mut Context<'v>, #[named] path: Str<'v>) -> Result<Value<'v>> {
        open::open_binary(cx, *path)
    }

    /// Gives the encoding, or the default one in place of None.
    fn text_encoding<'v>(cx: &Context<'v>, encoding: Value<'v>, _stacklevel: Option<i64>) -> Value<'v> {
        encoding.some().unwrap_or_else(|| *cx.str("locale"))
    }

    /// Loads the protocols `Reader` and `Writer`, which need `abc`.
    fn __getattr__<'v>(cx: &mut Context<'v>, name: Name<'v>) -> Result<Value<'v>> {
        if name.text() != "Reader" && name.text() != "Writer" {
            return Err(cx.error(&classes::ATTRIBUTE_ERROR, format!("module 'io' has no attribute '{name}'")));
        }
        let protocols = crate::lang::python::system::import_module(cx, "_io_protocols")?;
        cx.get_attr(protocols, name)
    }
}

/// `io.UnsupportedOperation`. Having two bases, it cannot be a [`ClassDef`].
fn unsupported_operation<'v>(cx: &mut Context<'v>) -> Result<Value<'v>> {
    static CLASS: Key = Key::new();
    if let Some(class) = cx.stored(&CLASS) {
        return Ok(class);
    }
    let (bases, members) = ((cx.class(&OS_ERROR), cx.class(&classes::VALUE_ERROR)).into_value(cx), Dict::new(cx));
    members.set_str(cx, "__module__", "io");
    let class = cx.call(*cx.class(&classes::TYPE), &[*cx.str("UnsupportedOperation"), bases, *members])?;
    cx.store(&CLASS, class);
    Ok(class)
}

#[cold]
fn unsupported(cx: &mut Context, message: &str) -> Thrown {
    let made = unsupported_operation(cx).and_then(|class| cx.call(class, &[*cx.str(message)]));
    made.and_then(|made| cx.instantiate_exception(made)).map_or_else(|thrown| thrown, |error| cx.raise(error))
}

/// Raises `UnsupportedOperation` unless a stream can do what is asked of it.
#[inline]
fn require(cx: &mut Context, is_able: bool, refusal: &str) -> Result<()> {
    if is_able { Ok(()) } else { Err(unsupported(cx, refusal)) }
}

/// The truth of what a method such as `readable` returns.
fn ask(cx: &mut Context, stream: Value, method: &str) -> Result<bool> {
    let answer = cx.call_method(stream, method, &[])?;
    cx.is_true(answer)
}

fn attribute<'v>(cx: &mut Context<'v>, object: Value, name: &str) -> Result<Value<'v>> {
    cx.get_attr(object, cx.name(name))
}

fn is_closed(cx: &mut Context, stream: Value) -> Result<bool> {
    cx.check_depth()?;
    let closed = attribute(cx, stream, "closed")?;
    cx.is_true(closed)
}

/// Whether no subclass and no attribute can have replaced a stream's methods.
#[inline]
fn is_unaltered(cx: &Context, stream: Instance) -> bool {
    cx.class_of(*stream).definition(cx).is_some() && stream.attributes(cx).is_empty()
}

/// Flushes a stream, and closes the one below it even if that fails.
fn flush_and_close(cx: &mut Context, stream: Value, below: Value) -> Result<()> {
    if is_closed(cx, below)? {
        return Ok(());
    }
    let failure = cx.call_method(stream, "flush", &[]).err().map(|thrown| cx.catch_any(thrown)).transpose()?;
    cx.call_method(below, "close", &[])?;
    failure.map_or(Ok(()), |failure| Err(cx.reraise(failure)))
}

/// The argument that bounds a read. A negative one is no bound.
#[derive(Clone, Copy)]
struct Size(usize);

impl Size {
    const ALL: usize = usize::MAX;

    fn limit(size: OrNone<Self>) -> usize {
        size.0.map_or(Self::ALL, |size| size.0)
    }
}

impl<'v> FromValue<'v> for Size {
    fn expected() -> &'static str {
        "integer or None"
    }

    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        let refusal = |cx: &Context| format!("argument should be integer or None, not '{}'", cx.type_name(value));
        let size = cx.try_index(value)?.ok_or_else(|| cx.type_error(refusal(cx)))?;
        Ok(Some(Self(cx.index_i64(*size)?.try_into().unwrap_or(Self::ALL))))
    }
}
