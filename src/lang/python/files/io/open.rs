//! `open`, which stacks the layers.

use heddle::*;

use super::buffered::Buffered;
use super::file::{File, parse_mode};
use super::text::{Newline, Settings, TextWrapper};
use super::*;
use crate::lang::python::files::descriptors::Descriptor;

/// Small enough that the reader of a pipe sees progress, and large enough that writing costs little.
const STANDARD_BUFFER_SIZE: usize = 32 << 10;

/// Makes `sys.stdin`, `sys.stdout` or `sys.stderr`.
pub(crate) fn standard_stream<'v>(cx: &mut Context<'v>, stream: Stream) -> TextWrapper<'v> {
    let (name, mode, errors) = match stream {
        Stream::Input => ("<stdin>", "r", "strict"),
        Stream::Output => ("<stdout>", "w", "strict"),
        Stream::Error => ("<stderr>", "w", "backslashreplace"),
    };
    let (file, read) = (File::create(cx, &[]), stream == Stream::Input);
    let options = OpenOptions { read, write: !read, ..OpenOptions::default() };
    file.attach(cx, Descriptor(stream as i64), *cx.str(name), options, false);
    let buffer = Buffered::over_file(cx, file, STANDARD_BUFFER_SIZE);
    let line_buffering = stream == Stream::Error || cx.host().is_terminal(stream);
    let settings = Settings { newline: Newline::Lf, line_buffering, errors: errors.into(), ..Settings::default() };
    let wrapper = TextWrapper::create(cx, &[]);
    wrapper.attach(cx, *buffer, settings, [read, !read, false]);
    wrapper.set_opening_mode(cx, mode);
    wrapper
}

pub(super) fn open_binary<'v>(cx: &mut Context<'v>, path: Value<'v>) -> Result<Value<'v>> {
    let file = File::create(cx, &[]);
    file.open(cx, path, parse_mode(cx, "r")?, true, None)?;
    Ok(*Buffered::over_file(cx, file, DEFAULT_BUFFER_SIZE))
}

fn check_mode(cx: &Context, mode: &str) -> Result<OpenOptions> {
    if !mode.chars().all(|letter| "rwxabt+".contains(letter) && mode.matches(letter).count() == 1) {
        Err(cx.value_error(format!("invalid mode: '{mode}'")))
    } else if mode.contains('b') && mode.contains('t') {
        Err(cx.value_error("can't have text and binary mode at once"))
    } else if mode.matches(['r', 'w', 'x', 'a']).count() > 1 {
        Err(cx.value_error("must have exactly one of create/read/write/append mode"))
    } else {
        parse_mode(cx, &mode.replace('t', ""))
    }
}

#[natives]
impl Open {
    /// Opens a file, given its path or its descriptor, and returns a stream.
    fn open<'v>(
        cx: &mut Context<'v>,
        #[named] file: Value<'v>,
        #[named] mode: Option<Str<'v>>,
        #[named] buffering: Option<i64>,
        #[named] encoding: OrNone<Str<'v>>,
        #[named] errors: OrNone<Str<'v>>,
        #[named] newline: OrNone<Newline>,
        #[named] closefd: Option<bool>,
        #[named] opener: OrNone<Value<'v>>,
    ) -> Result<Value<'v>> {
        let (mode, buffering) = (mode.map_or("r".into(), |mode| mode.to_string()), buffering.unwrap_or(-1));
        let (options, is_binary) = (check_mode(cx, &mode)?, mode.contains('b'));
        let given = [encoding.0.map(|_| "an encoding"), errors.0.map(|_| "an errors"), newline.0.map(|_| "a newline")];
        if let Some(argument) = given.into_iter().flatten().find(|_| is_binary) {
            return Err(cx.value_error(format!("binary mode doesn't take {argument} argument")));
        } else if buffering == 0 && !is_binary {
            return Err(cx.value_error("can't have unbuffered text I/O"));
        }
        let mut settings = Settings { newline: newline.0.unwrap_or_default(), ..Settings::default() };
        settings.choose_codec(cx, encoding.0, errors.0)?;

        let raw = File::create(cx, &[]);
        raw.open(cx, file, options, closefd != Some(false), opener.0)?;
        if buffering == 0 {
            return Ok(*raw);
        }
        let buffer = Buffered::over_file(cx, raw, if buffering > 1 { buffering as usize } else { DEFAULT_BUFFER_SIZE });
        if is_binary {
            return Ok(*buffer);
        }
        settings.line_buffering = buffering == 1 || buffering < 0 && raw.descriptor(cx)?.is_terminal(cx);
        let wrapper = TextWrapper::create(cx, &[]);
        wrapper.wrap(cx, *buffer, settings)?;
        wrapper.set_opening_mode(cx, mode);
        Ok(*wrapper)
    }
}
