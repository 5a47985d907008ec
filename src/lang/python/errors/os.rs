//! `OSError`, and the subclass that each error number stands for.

use std::io::{self, ErrorKind};

use heddle::text::TextBuf;
use heddle::*;

use super::base::{keep_arguments, plain_message, reduce, refuse_keywords};
use super::hierarchy::*;
use super::raise_new;
use crate::lang::python::text::{to_str, write_repr};

/// A failed request to the operating system.
#[record(OS_ERROR)]
pub(super) struct OsError<'v> {
    #[attribute]
    errno: Value<'v>,
    #[attribute]
    strerror: Value<'v>,
    #[attribute]
    filename: Value<'v>,
    #[attribute]
    filename2: Value<'v>,
    /// What a `BlockingIOError` wrote before it stopped.
    written: Option<Int<'v>>,
}

static SUBCLASSES: &[(&ClassDef, &[i32])] = &[
    (&BLOCKING_IO_ERROR, &[libc::EAGAIN, libc::EWOULDBLOCK, libc::EALREADY, libc::EINPROGRESS]),
    (&BROKEN_PIPE_ERROR, &[libc::EPIPE]),
    #[cfg(unix)]
    (&BROKEN_PIPE_ERROR, &[libc::ESHUTDOWN]),
    (&CHILD_PROCESS_ERROR, &[libc::ECHILD]),
    (&CONNECTION_ABORTED_ERROR, &[libc::ECONNABORTED]),
    (&CONNECTION_REFUSED_ERROR, &[libc::ECONNREFUSED]),
    (&CONNECTION_RESET_ERROR, &[libc::ECONNRESET]),
    (&FILE_EXISTS_ERROR, &[libc::EEXIST]),
    (&FILE_NOT_FOUND_ERROR, &[libc::ENOENT]),
    (&INTERRUPTED_ERROR, &[libc::EINTR]),
    (&IS_A_DIRECTORY_ERROR, &[libc::EISDIR]),
    (&NOT_A_DIRECTORY_ERROR, &[libc::ENOTDIR]),
    (&PERMISSION_ERROR, &[libc::EACCES, libc::EPERM]),
    (&PROCESS_LOOKUP_ERROR, &[libc::ESRCH]),
    (&TIMEOUT_ERROR, &[libc::ETIMEDOUT]),
];

fn subclass_for(number: Value) -> Option<&'static ClassDef> {
    let number = i32::try_from(Int::of(number)?.to_i64()?).ok()?;
    SUBCLASSES.iter().find(|(_, numbers)| numbers.contains(&number)).map(|&(class, _)| class)
}

/// The number for an error that a host made up, or that a system reports with numbers of its own.
fn number_for(kind: ErrorKind) -> i32 {
    match kind {
        ErrorKind::NotFound => libc::ENOENT,
        ErrorKind::PermissionDenied => libc::EACCES,
        ErrorKind::AlreadyExists => libc::EEXIST,
        ErrorKind::IsADirectory => libc::EISDIR,
        ErrorKind::NotADirectory => libc::ENOTDIR,
        ErrorKind::DirectoryNotEmpty => libc::ENOTEMPTY,
        ErrorKind::BrokenPipe => libc::EPIPE,
        ErrorKind::WouldBlock => libc::EAGAIN,
        ErrorKind::Interrupted => libc::EINTR,
        ErrorKind::TimedOut => libc::ETIMEDOUT,
        ErrorKind::NotSeekable => libc::ESPIPE,
        ErrorKind::StorageFull => libc::ENOSPC,
        ErrorKind::InvalidInput => libc::EINVAL,
        ErrorKind::Unsupported => libc::ENOSYS,
        _ => libc::EIO,
    }
}

/// Raises the subclass of `OSError` that fits.
pub(crate) fn os_error(cx: &mut Context, error: &io::Error, filename: Option<Value>) -> Thrown {
    let number = error.raw_os_error().filter(|_| cfg!(unix)).unwrap_or_else(|| number_for(error.kind()));
    let message = error.to_string();
    let message = cx.str(message.split_once(" (os error ").map_or(&*message, |(words, _)| words));
    raise_new(
        cx,
        &OS_ERROR,
        &[Value::int(number), *message, filename.unwrap_or(Value::NONE)][..2 + filename.iter().len()],
    )
}

/// A subclass with its own `__init__` but not its own `__new__` may take other arguments, so its
/// fields wait for the ones that it passes on.
fn fills_in_late(cx: &Context, class: Class) -> bool {
    let is_inherited =
        |special| class.lookup(cx, cx.special(special)).is_some_and(|member| Native::exact(member).is_some());
    !is_inherited(Special::Init) && is_inherited(Special::New)
}

impl<'v> OsError<'v> {
    fn fill_in(self, cx: &mut Context<'v>, args: Args<'_, 'v>) -> Result<()> {
        refuse_keywords(cx, *self, args)?;
        let mut arguments = args.positional();
        if let [number, message, rest @ ..] = arguments
            && rest.len() <= 3
        {
            self.set_errno(cx, *number);
            self.set_strerror(cx, *message);
            match rest.first().and_then(|third| third.some()) {
                Some(count) if Int::of(count).is_some() && cx.class_of(*self).is(*cx.class(&BLOCKING_IO_ERROR)) => {
                    self.set_written(cx, count);
                }
                Some(filename) => {
                    self.set_filename(cx, filename);
                    self.set_filename2(cx, rest.get(2).copied());
                    arguments = &arguments[..2];
                }
                None => {}
            }
        }
        keep_arguments(cx, Exception::from_slot(*self), arguments);
        Ok(())
    }
}

#[natives]
impl OsErrorMembers {
    fn __new__<'v>(cx: &mut Context<'v>, cls: Class<'v>, args: Args<'_, 'v>) -> Result<OsError<'v>> {
        let subclass = match *args.positional() {
            [number, _, ref rest @ ..] if rest.len() <= 3 && cls.is(*cx.class(&OS_ERROR)) => subclass_for(number),
            _ => None,
        };
        let error = OsError::create_as(cx, subclass.map_or(cls, |class| cx.class(class)), &[*Tuple::new(cx, &[])])?;
        if !fills_in_late(cx, cls) {
            error.fill_in(cx, args)?;
        }
        Ok(error)
    }

    fn __init__<'v>(cx: &mut Context<'v>, this: OsError<'v>, args: Args<'_, 'v>) -> Result<()> {
        if fills_in_late(cx, cx.class_of(*this)) { this.fill_in(cx, args) } else { Ok(()) }
    }

    fn __str__<'v>(cx: &mut Context<'v>, this: OsError<'v>) -> Result<Str<'v>> {
        cx.check_depth()?;
        let (number, message, filename) = (this.errno(cx), this.strerror(cx), this.filename(cx));
        let was_numbered = matches!(Exception::from_slot(*this).arguments(cx).items().len(), 2..=5);
        if filename.is_none() && !was_numbered && (number.is_none() || message.is_none()) {
            return plain_message(cx, *this);
        }
        let mut out = TextBuf::from(format!("[Errno {}] ", to_str(cx, number)?));
        out.push(to_str(cx, message)?);
        for (separator, name) in [(": ", filename), (" -> ", this.filename2(cx))] {
            let Some(name) = name.some() else { break };
            out.push(separator);
            write_repr(cx, &mut out, name)?;
        }
        Ok(cx.string(out))
    }

    fn __reduce__<'v>(cx: &mut Context<'v>, this: OsError<'v>) -> Result<Tuple<'v>> {
        let arguments = Exception::from_slot(*this).arguments(cx);
        let arguments = match (arguments.items(), this.filename(cx).some(), this.filename2(cx).some()) {
            (&[number, message], Some(name), None) => Tuple::new(cx, &[number, message, name]),
            (&[number, message], Some(name), Some(other)) => {
                Tuple::new(cx, &[number, message, name, Value::NONE, other])
            }
            _ => arguments,
        };
        reduce(cx, *this, arguments, &[])
    }

    #[getter]
    fn characters_written<'v>(cx: &Context<'v>, this: OsError<'v>) -> Result<Int<'v>> {
        this.written(cx).ok_or_else(|| cx.error(&classes::ATTRIBUTE_ERROR, "characters_written"))
    }

    #[setter]
    fn set_characters_written<'v>(cx: &mut Context<'v>, this: OsError<'v>, count: Option<Index<'v>>) {
        this.set_written(cx, count.map(|count| count.0));
    }
}
