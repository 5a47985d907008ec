//! `io.FileIO`: a descriptor as an object.

use heddle::*;

use super::ahead::Ahead;
use super::base::{NoFinalizer, NoPickling, RAW_BASE};
use super::*;
use crate::lang::python::binary::{Buffer, Writable};
use crate::lang::python::files::descriptors::{Descriptor, Lease, MAX_CHUNK, numbered_error};
use crate::lang::python::files::flags;
use crate::lang::python::files::path::{FilePath, no_path};
use crate::lang::python::{objects, text};

#[record(FILE)]
pub(super) struct File<'v> {
    #[attribute]
    name: Value<'v>,
    /// None once it is closed.
    number: Option<i64>,
    /// Present if closing it closes the descriptor.
    lease: Option<Data<'v, Lease>>,
    is_readable: bool,
    is_writable: bool,
    label: Value<'v>,
}

pub(super) static FILE: ClassDef = ClassDef::new("FileIO")
    .module("_io")
    .extends(&RAW_BASE)
    .fields(File::FIELDS)
    .members(&[FileMembers::ALL, NoFinalizer::ALL, NoPickling::ALL]);

/// Reads the mode of a raw file.
pub(super) fn parse_mode(cx: &Context, mode: &str) -> Result<OpenOptions> {
    if !mode.chars().all(|letter| "rwxab+".contains(letter)) {
        return Err(cx.value_error(format!("invalid mode: {mode}")));
    } else if mode.matches(['r', 'w', 'x', 'a']).count() != 1 || mode.matches('+').count() > 1 {
        return Err(cx.value_error("Must have exactly one of create/read/write/append mode and at most one plus"));
    }
    Ok(OpenOptions {
        read: mode.contains(['r', '+']),
        write: mode.contains(['w', 'x', 'a', '+']),
        append: mode.contains('a'),
        truncate: mode.contains('w'),
        create: !mode.contains('r'),
        exclusive: mode.contains('x'),
        permissions: 0o666,
    })
}

fn call_opener(cx: &mut Context, opener: Value, path: Value, options: OpenOptions) -> Result<Descriptor> {
    let number = cx.call(opener, &[path, Value::int(flags::from_options(options))])?;
    match Int::of(number).ok_or_else(|| cx.type_error("expected integer from opener"))?.saturate() {
        number @ ..0 => Err(cx.value_error(format!("opener returned {number}"))),
        number => Ok(Descriptor(number)),
    }
}

impl<'v> File<'v> {
    /// Makes it stand for an open descriptor.
    pub fn attach(self, cx: &mut Context, descriptor: Descriptor, name: Value, options: OpenOptions, closes: bool) {
        let letter = if options.exclusive {
            "x"
        } else if options.append {
            "a"
        } else if options.read {
            "r"
        } else {
            "w"
        };
        let lease = closes.then(|| descriptor.lease(cx)).map(|lease| Data::new(cx, lease));
        self.set_name(cx, name);
        self.set_number(cx, descriptor.0);
        self.set_lease(cx, lease);
        self.set_is_readable(cx, options.read);
        self.set_is_writable(cx, options.write);
        self.set_label(cx, format!("{letter}b{}", if options.read && options.write { "+" } else { "" }));
    }

    /// Opens a path, or takes over a descriptor.
    pub fn open(
        self,
        cx: &mut Context<'v>,
        file: Value<'v>,
        options: OpenOptions,
        closes: bool,
        opener: Option<Value>,
    ) -> Result<()> {
        let (descriptor, name, is_new) = match cx.try_index(file)? {
            Some(number) if number.is_negative() => return Err(cx.value_error("negative file descriptor")),
            Some(number) => (Descriptor(number.saturate()), file, false),
            None => {
                let path = FilePath::from_value(cx, file)?.ok_or_else(|| no_path(cx, file))?;
                let descriptor = match opener {
                    _ if !closes => return Err(cx.value_error("Cannot use closefd=False with file name")),
                    Some(opener) => call_opener(cx, opener, path.object, options)?,
                    None => Descriptor::open(cx, &path, options)?,
                };
                (descriptor, path.object, true)
            }
        };
        if descriptor.metadata(cx)?.kind == FileKind::Directory {
            if is_new {
                descriptor.close(cx)?;
            }
            return Err(numbered_error(cx, libc::EISDIR, Some(name)));
        } else if options.append && descriptor.is_seekable(cx) {
            descriptor.seek(cx, 0, 2)?;
        }
        self.attach(cx, descriptor, name, options, closes);
        Ok(())
    }

    #[inline]
    pub fn descriptor(self, cx: &Context) -> Result<Descriptor> {
        self.number(cx).map(Descriptor).ok_or_else(|| cx.value_error("I/O operation on closed file"))
    }

    fn source(self, cx: &mut Context) -> Result<Descriptor> {
        let descriptor = self.descriptor(cx)?;
        require(cx, self.is_readable(cx), "File not open for reading").map(|()| descriptor)
    }

    fn sink(self, cx: &mut Context) -> Result<Descriptor> {
        let descriptor = self.descriptor(cx)?;
        require(cx, self.is_writable(cx), "File not open for writing").map(|()| descriptor)
    }

    /// Adds all that is left of the file to what has been fetched.
    pub fn fetch_all(self, cx: &mut Context, ahead: Data<Ahead>) -> Result<()> {
        loop {
            let size = ahead.get(cx).rest().len().clamp(16 << 10, MAX_CHUNK);
            let chunk = self.source(cx)?.read(cx, size)?;
            if !Ahead::append(ahead, cx, chunk)? {
                return Ok(());
            }
        }
    }
}

#[natives]
impl FileMembers {
    fn __new__<'v>(cx: &mut Context<'v>, cls: Class<'v>, _args: Args<'_, 'v>) -> Result<File<'v>> {
        File::create_as(cx, cls, &[])
    }

    fn __init__<'v>(
        cx: &mut Context<'v>,
        this: File<'v>,
        #[named] file: Value<'v>,
        #[named] mode: Option<Str<'v>>,
        #[named] closefd: Option<bool>,
        #[named] opener: OrNone<Value<'v>>,
    ) -> Result<()> {
        let options = parse_mode(cx, &mode.map_or("r".into(), |mode| mode.to_string()))?;
        Self::close(cx, this)?;
        this.open(cx, file, options, closefd != Some(false), opener.0)
    }

    /// Closes the file, unless it is closed already.
    fn close<'v>(cx: &mut Context<'v>, this: File<'v>) -> Result<()> {
        let Some(descriptor) = this.number(cx).map(Descriptor) else { return Ok(()) };
        this.set_number(cx, ());
        if this.lease(cx).is_some() { descriptor.close(cx) } else { descriptor.flush(cx) }
    }

    /// Does nothing, since a raw file has no buffer.
    fn flush<'v>(cx: &mut Context<'v>, this: File<'v>) -> Result<()> {
        this.descriptor(cx).map(drop)
    }

    /// Reads at most `size` bytes with one request, or else all that is left.
    fn read<'v>(cx: &mut Context<'v>, this: File<'v>, size: OrNone<Size>) -> Result<Bytes<'v>> {
        match Size::limit(size) {
            Size::ALL => Self::readall(cx, this),
            size => this.source(cx)?.read(cx, size).map(|bytes| Bytes::new(cx, &bytes)),
        }
    }

    /// Reads to the end.
    fn readall<'v>(cx: &mut Context<'v>, this: File<'v>) -> Result<Bytes<'v>> {
        let all = Data::new(cx, Ahead::default());
        this.fetch_all(cx, all).map(|()| Bytes::new(cx, all.get(cx).rest()))
    }

    /// Reads into a buffer, and returns the number of bytes.
    fn readinto<'v>(cx: &mut Context<'v>, this: File<'v>, buffer: Writable<'v>) -> Result<usize> {
        let bytes = this.source(cx)?.read(cx, buffer.len(cx))?;
        buffer.fill(cx, &bytes)
    }

    /// Writes the bytes, and returns how many they are.
    fn write<'v>(cx: &mut Context<'v>, this: File<'v>, data: Buffer<'v>) -> Result<usize> {
        let bytes = data.detached(cx);
        this.sink(cx)?.write(cx, &bytes, 0).map(|()| bytes.len())
    }

    /// Moves to an offset from the start (0), the position (1) or the end (2).
    fn seek<'v>(cx: &mut Context<'v>, this: File<'v>, pos: i64, whence: Option<i64>) -> Result<u64> {
        this.descriptor(cx)?.seek(cx, pos, whence.unwrap_or(0))
    }

    /// Cuts or extends the file to a size, by default the position.
    fn truncate<'v>(cx: &mut Context<'v>, this: File<'v>, size: OrNone<i64>) -> Result<i64> {
        let descriptor = this.sink(cx)?;
        let size = size.0.map_or_else(|| descriptor.seek(cx, 0, 1).map(|position| position as i64), Ok)?;
        descriptor.truncate(cx, size).map(|()| size)
    }

    /// Gives the descriptor.
    fn fileno<'v>(cx: &Context<'v>, this: File<'v>) -> Result<i64> {
        Ok(this.descriptor(cx)?.0)
    }

    /// Says whether the file is a terminal.
    fn isatty<'v>(cx: &mut Context<'v>, this: File<'v>) -> Result<bool> {
        Ok(this.descriptor(cx)?.is_terminal(cx))
    }

    /// Says whether the file was opened for reading.
    fn readable<'v>(cx: &Context<'v>, this: File<'v>) -> Result<bool> {
        this.descriptor(cx).map(|_| this.is_readable(cx))
    }

    /// Says whether the file was opened for writing.
    fn writable<'v>(cx: &Context<'v>, this: File<'v>) -> Result<bool> {
        this.descriptor(cx).map(|_| this.is_writable(cx))
    }

    /// Says whether the position can be moved.
    fn seekable<'v>(cx: &mut Context<'v>, this: File<'v>) -> Result<bool> {
        Ok(this.descriptor(cx)?.is_seekable(cx))
    }

    #[getter]
    fn closed<'v>(cx: &Context<'v>, this: File<'v>) -> bool {
        this.number(cx).is_none()
    }

    #[getter]
    fn closefd<'v>(cx: &Context<'v>, this: File<'v>) -> bool {
        this.lease(cx).is_some()
    }

    #[getter]
    fn mode<'v>(cx: &Context<'v>, this: File<'v>) -> Value<'v> {
        this.label(cx)
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: File<'v>) -> Result<String> {
        cx.check_depth()?;
        let class = objects::full_name(cx, cx.class_of(*this))?;
        if this.number(cx).is_none() {
            return Ok(format!("<{class} [closed]>"));
        }
        let (name, mode) = (text::repr(cx, this.name(cx))?, text::repr(cx, this.label(cx))?);
        Ok(format!(
            "<{class} name={name} mode={mode} closefd={}>",
            if this.lease(cx).is_some() { "True" } else { "False" }
        ))
    }
}
