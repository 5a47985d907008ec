//! Reading and writing files.

use std::io::{Read, Seek, SeekFrom};
use std::time::SystemTime;

use super::*;

const READ: OpenOptions = OpenOptions {
    read: true,
    write: false,
    append: false,
    truncate: false,
    create: false,
    exclusive: false,
    permissions: 0o666,
};
const PATCH: OpenOptions = OpenOptions { read: false, write: true, create: true, ..READ };
const REPLACE: OpenOptions = OpenOptions { truncate: true, ..PATCH };
const APPEND: OpenOptions = OpenOptions { append: true, ..PATCH };

fn open_at(cx: &mut Context, path: &Path, options: OpenOptions, offset: u64) -> io::Result<Box<dyn HostFile>> {
    let mut file = cx.host().open(path, options)?;
    // A pipe cannot seek, even to its start.
    if offset > 0 {
        file.seek(SeekFrom::Start(offset))?;
    }
    Ok(file)
}

fn read_part(cx: &mut Context, path: &Path, offset: u64, most: u64) -> Result<Vec<u8>> {
    let attempt =
        open_at(cx, path, READ, offset).map_err(Into::into).and_then(|file| read_all(cx, &mut file.take(most)));
    attempt.or_unreadable(cx, path)
}

fn read_text(cx: &mut Context, path: &Path) -> Result<String> {
    read_part(cx, path, 0, u64::MAX).and_then(|bytes| decode_document(cx, bytes))
}

/// Reads the file behind a format's `parse_file`, for which a missing file has a message of its own.
pub(crate) fn read_named_bytes(cx: &mut Context, path: &FilePath) -> Result<Vec<u8>> {
    let found = cx.host().metadata(path, true);
    if found
        .map_or_else(|error| error.kind() != io::ErrorKind::PermissionDenied, |found| found.kind == FileKind::Directory)
    {
        return Err(raise(cx, "KiwiError", format!("File does not exist: {path}")));
    }
    read_part(cx, path, 0, u64::MAX)
}

pub(crate) fn read_named_text(cx: &mut Context, path: &FilePath) -> Result<String> {
    read_named_bytes(cx, path).and_then(|bytes| decode_document(cx, bytes))
}

fn write_part(cx: &mut Context, path: &Path, options: OpenOptions, offset: u64, bytes: &[u8]) -> Result<usize> {
    let attempt =
        open_at(cx, path, options, offset).map_err(Into::into).and_then(|mut file| write_all(cx, &mut file, bytes));
    attempt.or_could_not(cx, "write to file", path).map(|()| bytes.len())
}

pub(crate) fn write_bytes(cx: &mut Context, path: &FilePath, bytes: &[u8]) -> Result<usize> {
    write_part(cx, path, REPLACE, 0, bytes)
}

pub(super) fn copy_file(cx: &mut Context, source: &Path, target: &Path, overwrites: bool) -> Attempt<()> {
    let mut original = cx.host().open(source, READ)?;
    let about = original.metadata()?;
    let is_same = |other: Metadata| about.inode != 0 && (about.device, about.inode) == (other.device, other.inode);
    // Opening the target would empty the source.
    if about.kind == FileKind::Directory || cx.host().metadata(target, true).is_ok_and(is_same) {
        return Err(io::Error::from(io::ErrorKind::InvalidInput).into());
    }
    let permissions = if about.mode == 0 { REPLACE.permissions } else { about.mode & 0o777 };
    let mut copy = cx.host().open(target, OpenOptions { exclusive: !overwrites, permissions, ..REPLACE })?;
    read_pieces(cx, &mut original, |cx, piece| write_all(cx, &mut copy, piece))
}

#[natives]
impl Contents {
    fn read(cx: &mut Context, path: FilePath) -> Result<String> {
        read_text(cx, &path)
    }

    fn readbytes(cx: &mut Context, path: FilePath) -> Result<Binary<'static>> {
        read_part(cx, &path, 0, u64::MAX).map(Binary::from)
    }

    fn readlines<'v>(cx: &mut Context<'v>, path: FilePath) -> Result<List<'v>> {
        read_text(cx, &path).and_then(|text| lines_of(cx, &text))
    }

    fn readslice(cx: &mut Context, path: FilePath, offset: Integer, size: Integer) -> Result<Binary<'static>> {
        match (u64::try_from(offset.0), u64::try_from(size.0)) {
            (Ok(offset), Ok(size @ 1..)) => read_part(cx, &path, offset, size).map(Binary::from),
            _ => Err(raise(cx, "IndexError", "Start must be non-negative and length must be positive.")),
        }
    }

    fn write(cx: &mut Context, path: FilePath, text: OrNone<Utf8>) -> Result<bool> {
        write_bytes(cx, &path, text.0.as_deref().unwrap_or_default().as_bytes()).map(|_| true)
    }

    fn append(cx: &mut Context, path: FilePath, text: OrNone<Utf8>) -> Result<bool> {
        write_part(cx, &path, APPEND, 0, text.0.as_deref().unwrap_or_default().as_bytes()).map(|_| true)
    }

    /// Appends a line, or one for each item of a list.
    fn writeln<'v>(cx: &mut Context<'v>, path: FilePath, text: Value<'v>) -> Result<bool> {
        let mut lines = TextBuf::new();
        for line in List::exact(text).map_or_else(|| vec![text], |list| cx.pin_all(list.items(cx))) {
            cx.poll()?;
            value::write(cx, &mut lines, line)?;
            value::append(cx, &mut lines, "\n")?;
        }
        write_part(cx, &path, APPEND, 0, lines.to_string_lossy().as_bytes()).map(|_| true)
    }

    fn writebytes(cx: &mut Context, path: FilePath, data: Binary) -> Result<usize> {
        write_bytes(cx, &path, &data)
    }

    /// Makes the file and its folders, if they are missing.
    fn writeslice(cx: &mut Context, path: FilePath, offset: Integer, data: Binary) -> Result<usize> {
        let offset = offset.0.try_into().map_err(|_| raise(cx, "FileSystemError", "Offset must be non-negative."))?;
        if data.is_empty() {
            return Ok(0);
        }
        path.parent().map_or(Ok(()), |folder| tree::make_folders(cx, folder)).or_could_not(
            cx,
            "write to file",
            &path,
        )?;
        write_part(cx, &path, PATCH, offset, &data)
    }

    fn create(cx: &mut Context, path: FilePath) -> Result<bool> {
        cx.host().open(&path, REPLACE).or_could_not(cx, "create file", &path).map(|_| true)
    }

    fn touch(cx: &mut Context, path: FilePath) -> Result<bool> {
        write_part(cx, &path, APPEND, 0, &[])?;
        let now = SystemTime::UNIX_EPOCH + calendar::read_clock(cx, Clock::Wall)?;
        Ok(cx.host().change(&path, FileChange::SetTimes(now, now)).is_ok())
    }

    fn copy(cx: &mut Context, source: FilePath, dest: FilePath, overwrite: OrNone<bool>) -> Result<bool> {
        copy_file(cx, &source, &dest, overwrite.0.unwrap_or(true)).or_could_not(cx, "copy file", &source).map(|()| true)
    }
}
