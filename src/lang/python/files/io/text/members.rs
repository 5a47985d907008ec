//! The methods of `io.TextIOWrapper`.

use heddle::*;

use super::super::base::{forwarding, next_line};
use super::super::buffered::describe;
use super::*;

forwarding!(Forwarded: TextWrapper.below { fileno, isatty, readable, writable, seekable } { closed, name });

impl TextWrapper<'_> {
    fn check_seekable(self, cx: &mut Context) -> Result<()> {
        self.open_settings(cx)?;
        require(cx, self.is_seekable(cx), "underlying stream is not seekable")
    }
}

#[natives]
impl WrapperMembers {
    fn __new__<'v>(cx: &mut Context<'v>, cls: Class<'v>, _args: Args<'_, 'v>) -> Result<TextWrapper<'v>> {
        TextWrapper::create_as(cx, cls, &[])
    }

    fn __init__<'v>(
        cx: &mut Context<'v>,
        this: TextWrapper<'v>,
        #[named] buffer: Value<'v>,
        #[named] encoding: OrNone<Str<'v>>,
        #[named] errors: OrNone<Str<'v>>,
        #[named] newline: Option<Newline>,
        #[named] line_buffering: Option<bool>,
        #[named] write_through: Option<bool>,
    ) -> Result<()> {
        let (line_buffering, write_through) = (line_buffering == Some(true), write_through == Some(true));
        let mut settings =
            Settings { newline: newline.unwrap_or_default(), line_buffering, write_through, ..Settings::default() };
        settings.choose_codec(cx, encoding.0, errors.0)?;
        this.wrap(cx, buffer, settings)
    }

    /// Changes the settings that are given.
    fn reconfigure<'v>(
        cx: &mut Context<'v>,
        this: TextWrapper<'v>,
        #[named_only] encoding: OrNone<Str<'v>>,
        #[named_only] errors: OrNone<Str<'v>>,
        #[named_only] newline: Option<Newline>,
        #[named_only] line_buffering: OrNone<bool>,
        #[named_only] write_through: OrNone<bool>,
    ) -> Result<()> {
        let old = this.settings(cx)?;
        let mut settings = old.get(cx).clone();
        settings.choose_codec(cx, encoding.0, errors.0)?;
        settings.newline = newline.unwrap_or(settings.newline);
        settings.line_buffering = line_buffering.0.unwrap_or(settings.line_buffering);
        settings.write_through = write_through.0.unwrap_or(settings.write_through);
        cx.call_method(*this, "flush", &[])?;
        if settings.awaits_mark && this.is_seekable(cx) {
            settings.awaits_mark = Self::tell(cx, this)? == 0;
        }
        *old.get_mut(cx) = settings;
        Ok(())
    }

    /// Reads `size` characters, or else all that is left.
    fn read<'v>(cx: &mut Context<'v>, this: TextWrapper<'v>, size: OrNone<Size>) -> Result<Str<'v>> {
        this.read_text(cx, Size::limit(size), false)
    }

    /// Reads up to and including the next newline, or at most `size` characters.
    fn readline<'v>(cx: &mut Context<'v>, this: TextWrapper<'v>, size: OrNone<Size>) -> Result<Str<'v>> {
        this.read_text(cx, Size::limit(size), true)
    }

    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: TextWrapper<'v>) -> Result<Value<'v>> {
        next_line(cx, this.instance(), |cx| Ok(*this.read_text(cx, Size::ALL, true)?))
    }

    /// Writes a string, and returns its length.
    fn write<'v>(cx: &mut Context<'v>, this: TextWrapper<'v>, text: Str<'v>) -> Result<usize> {
        this.write_text(cx, text.text()).map(|()| text.count())
    }

    /// Writes out what is buffered.
    fn flush<'v>(cx: &mut Context<'v>, this: TextWrapper<'v>) -> Result<()> {
        this.open_settings(cx).and_then(|_| this.flush_bytes(cx))
    }

    /// Gives the position, for `seek`.
    fn tell<'v>(cx: &mut Context<'v>, this: TextWrapper<'v>) -> Result<i64> {
        this.check_seekable(cx)?;
        let position = cx.call_method(this.buffer(cx), "tell", &[])?;
        let position = cx.index_i64(position)?;
        Ok(position.saturating_sub(this.fetched(cx).map_or(0, |ahead| ahead.get(cx).rest().len() as i64)))
    }

    /// Moves to a position that `tell` gave, or with `whence` 2 to the end.
    fn seek<'v>(cx: &mut Context<'v>, this: TextWrapper<'v>, cookie: i64, whence: Option<i64>) -> Result<Value<'v>> {
        this.check_seekable(cx)?;
        let (offset, whence) = match (whence.unwrap_or(0), cookie) {
            (0, ..0) => return Err(cx.value_error(format!("negative seek position {cookie}"))),
            (0, _) => (cookie, 0),
            (1, 0) => (Self::tell(cx, this)?, 0),
            (2, 0) => (0, 2),
            (1, _) => return Err(unsupported(cx, "can't do nonzero cur-relative seeks")),
            (2, _) => return Err(unsupported(cx, "can't do nonzero end-relative seeks")),
            (other, _) => return Err(cx.value_error(format!("invalid whence ({other}, should be 0, 1 or 2)"))),
        };
        cx.call_method(*this, "flush", &[])?;
        let position = cx.call_method(this.buffer(cx), "seek", &[*cx.int(offset), Value::int(whence)])?;
        this.forget_input(cx);
        let settings = this.settings(cx)?.get_mut(cx);
        settings.awaits_mark = settings.encoding.is_marked && position.is(Value::int(0));
        Ok(position)
    }

    /// Cuts or extends the stream to a size in bytes, by default the position of its buffer.
    fn truncate<'v>(cx: &mut Context<'v>, this: TextWrapper<'v>, pos: Option<Value<'v>>) -> Result<Value<'v>> {
        cx.call_method(*this, "flush", &[])?;
        cx.call_method(this.below(cx)?, "truncate", &[pos.unwrap_or(Value::NONE)])
    }

    /// Flushes the stream and closes its buffer.
    fn close<'v>(cx: &mut Context<'v>, this: TextWrapper<'v>) -> Result<()> {
        flush_and_close(cx, *this, this.below(cx)?)
    }

    /// Flushes the stream, and gives up its buffer.
    fn detach<'v>(cx: &mut Context<'v>, this: TextWrapper<'v>) -> Result<Value<'v>> {
        let buffer = this.below(cx)?;
        cx.call_method(*this, "flush", &[])?;
        this.set_buffer(cx, ());
        this.set_built_in(cx, ());
        this.set_configuration(cx, ());
        Ok(buffer)
    }

    #[getter]
    fn encoding<'v>(cx: &Context<'v>, this: TextWrapper<'v>) -> Result<Str<'v>> {
        Ok(cx.str(&*this.settings(cx)?.get(cx).name))
    }

    #[getter]
    fn errors<'v>(cx: &Context<'v>, this: TextWrapper<'v>) -> Result<Str<'v>> {
        Ok(cx.str(&*this.settings(cx)?.get(cx).errors))
    }

    #[getter]
    fn newlines<'v>(cx: &Context<'v>, this: TextWrapper<'v>) -> Result<Value<'v>> {
        Ok(this.settings(cx)?.get(cx).seen.describe(cx))
    }

    #[getter]
    fn line_buffering<'v>(cx: &Context<'v>, this: TextWrapper<'v>) -> Result<bool> {
        Ok(this.settings(cx)?.get(cx).line_buffering)
    }

    #[getter]
    fn write_through<'v>(cx: &Context<'v>, this: TextWrapper<'v>) -> Result<bool> {
        Ok(this.settings(cx)?.get(cx).write_through)
    }

    #[getter]
    fn mode<'v>(cx: &mut Context<'v>, this: TextWrapper<'v>) -> Result<Value<'v>> {
        this.opening_mode(cx).some().ok_or_else(|| cx.missing_attribute(*this, cx.name("mode")))
    }

    #[setter]
    fn set_mode<'v>(cx: &mut Context<'v>, this: TextWrapper<'v>, mode: Option<Value<'v>>) {
        this.set_opening_mode(cx, mode);
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: TextWrapper<'v>) -> Result<Str<'v>> {
        describe(cx, *this, &["name", "mode", "encoding"])
    }
}
