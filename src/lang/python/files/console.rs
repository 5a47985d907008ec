//! The standard streams, `print` and `input`.

use heddle::text::{Text, TextBuf};
use heddle::*;

use super::io::{StringIo, TextWrapper, standard_stream};
use crate::lang::python::errors::EOF_ERROR;
use crate::lang::python::system::sys;
use crate::lang::python::text::to_str;

/// `print` gathers pieces up to this long into one write.
const SHORT_PIECE: usize = 256;

/// Makes `sys.stdin`, `sys.stdout` and `sys.stderr`, in that order.
pub(crate) fn standard_streams<'v>(cx: &mut Context<'v>) -> Result<[Value<'v>; 3]> {
    Ok([Stream::Input, Stream::Output, Stream::Error].map(|stream| *standard_stream(cx, stream)))
}

/// Writes to whatever `sys.stderr` is.
pub(crate) fn write_stderr(cx: &mut Context, text: &Text) -> Result<()> {
    cx.scope(|cx| match sys(cx)?.get_str(cx, "stderr").and_then(Value::some) {
        Some(file) => Printer::new(cx, file).write(cx, cx.str(text)),
        None => Ok(()),
    })
}

fn current_stream<'v>(cx: &mut Context<'v>, name: &str) -> Result<Value<'v>> {
    sys(cx)?.get_str(cx, name).ok_or_else(|| cx.error(&classes::RUNTIME_ERROR, format!("lost sys.{name}")))
}

/// Writes to a file: through its `write` method, or with no calls if it is a built-in one.
struct Printer<'v> {
    file: Value<'v>,
    built_in: Option<TextWrapper<'v>>,
    /// What is still to be written to a built-in file. It is ASCII, so encoding it cannot fail halfway.
    gathered: TextBuf,
}

impl<'v> Printer<'v> {
    fn new(cx: &Context<'v>, file: Value<'v>) -> Self {
        Self { file, built_in: TextWrapper::unaltered(cx, file), gathered: TextBuf::new() }
    }

    fn write(&mut self, cx: &mut Context, string: Str) -> Result<()> {
        self.finish(cx)?;
        match self.built_in {
            Some(file) => file.write_text(cx, string.text()),
            None if let Some(file) = StringIo::unaltered(cx, self.file) => file.write_string(cx, string),
            None => cx.call_method(self.file, "write", &[*string]).map(drop),
        }
    }

    fn gather(&mut self, text: impl AsRef<Text>) {
        if self.gathered.is_empty() {
            self.gathered = TextBuf::with_capacity(SHORT_PIECE);
        }
        self.gathered.push(text);
    }

    fn print(&mut self, cx: &mut Context, value: Value) -> Result<()> {
        let may_gather = self.built_in.is_some() && self.gathered.len() < 16 * SHORT_PIECE;
        match (Str::exact(value), value.as_small_int()) {
            (Some(string), _) if may_gather && string.is_ascii() && string.count() < SHORT_PIECE => {
                self.gather(string);
            }
            (_, Some(int)) if may_gather => self.gather(itoa::Buffer::new().format(int)),
            _ => cx.scope(|cx| {
                // Converting may raise, or print.
                self.finish(cx)?;
                cx.poll()?;
                let string = to_str(cx, value)?;
                self.write(cx, string)
            })?,
        }
        Ok(())
    }

    fn finish(&mut self, cx: &mut Context) -> Result<()> {
        let gathered = std::mem::take(&mut self.gathered);
        self.built_in.filter(|_| !gathered.is_empty()).map_or(Ok(()), |file| file.write_text(cx, &gathered))
    }
}

fn punctuation<'v>(cx: &Context<'v>, name: &str, given: OrNone<Value<'v>>, default: u8) -> Result<Value<'v>> {
    match given.0 {
        None => Ok(*cx.character(default.into())),
        Some(given) if Str::of(given).is_some() => Ok(given),
        Some(other) => Err(cx.type_error(format!("{name} must be None or a string, not {}", cx.type_name(other)))),
    }
}

#[natives]
impl Console {
    /// Writes values to a file, `sys.stdout` by default, with `sep` between them and `end` after.
    fn print<'v>(
        cx: &mut Context<'v>,
        values: &[Value<'v>],
        sep: OrNone<Value<'v>>,
        end: OrNone<Value<'v>>,
        file: OrNone<Value<'v>>,
        flush: Option<bool>,
    ) -> Result<()> {
        let Some(file) = file.0.map_or_else(|| current_stream(cx, "stdout"), Ok)?.some() else { return Ok(()) };
        let (sep, end) = (punctuation(cx, "sep", sep, b' ')?, punctuation(cx, "end", end, b'\n')?);
        let mut printer = Printer::new(cx, file);
        for (index, &value) in values.iter().enumerate() {
            if index > 0 {
                printer.print(cx, sep)?;
            }
            printer.print(cx, value)?;
        }
        printer.print(cx, end)?;
        printer.finish(cx)?;
        if flush == Some(true) {
            cx.call_method(file, "flush", &[])?;
        }
        Ok(())
    }

    /// Shows a prompt, and reads a line from `sys.stdin` without its newline.
    fn input<'v>(cx: &mut Context<'v>, prompt: Option<Value<'v>>) -> Result<Value<'v>> {
        let mut stream = |name| {
            let stream = current_stream(cx, name)?.some();
            stream.ok_or_else(|| cx.error(&classes::RUNTIME_ERROR, format!("lost sys.{name}")))
        };
        let (input, output, error) = (stream("stdin")?, stream("stdout")?, stream("stderr")?);
        if let Some(prompt) = prompt {
            let prompt = to_str(cx, prompt)?;
            Printer::new(cx, output).write(cx, prompt)?;
        }
        // A built-in stream is flushed only if the read has to wait, which keeps piped programs fast.
        let is_built_in = TextWrapper::unaltered(cx, input).is_some();
        for stream in [error, output] {
            if !is_built_in || !TextWrapper::unaltered(cx, stream).is_some_and(|stream| stream.is_output(cx)) {
                let flushed = cx.call_method(stream, "flush", &[]);
                cx.tolerate(flushed, &classes::EXCEPTION)?;
            }
        }
        let line = cx.call_method(input, "readline", &[])?;
        let text = Str::of(line).ok_or_else(|| cx.type_error("object.readline() returned non-string"))?.text();
        match text.as_bytes() {
            [] => Err(cx.error(&EOF_ERROR, "EOF when reading a line")),
            [kept @ .., b'\n'] => Ok(*cx.str(text.slice(..kept.len()))),
            _ => Ok(line),
        }
    }
}
