//! `io.TextIOWrapper`: text over a stream of bytes. What it writes goes to that stream at once.

mod members;
mod newline;
mod scan;

use std::borrow::Cow;

use heddle::text::Text;
use heddle::*;
pub(super) use newline::{NEWLINE_DECODER, Newline, Seen};
pub(super) use scan::{Encoding, Scan};

use super::ahead::Ahead;
use super::base::{NoFinalizer, NoPickling, TEXT_BASE, closed_error};
use super::buffered::Buffered;
use super::*;
use crate::lang::python::binary::Buffer;
use crate::lang::python::text::{decode, encode};

/// How many bytes it asks for at a time.
const CHUNK_SIZE: usize = 8192;

#[record(TEXT_WRAPPER)]
pub(crate) struct TextWrapper<'v> {
    #[read_only]
    buffer: Value<'v>,
    /// The buffer, if it is an unaltered built-in one.
    built_in: Option<Buffered<'v>>,
    /// None until it is initialized, and once it is detached.
    configuration: Option<Data<'v, Settings>>,
    fetched: Option<Data<'v, Ahead>>,
    /// What an error handler made beyond the characters that were asked for.
    surplus: Option<Str<'v>>,
    opening_mode: Value<'v>,
    is_readable: bool,
    is_writable: bool,
    is_seekable: bool,
}

pub(super) static TEXT_WRAPPER: ClassDef = ClassDef::new("TextIOWrapper")
    .module("_io")
    .extends(&TEXT_BASE)
    .fields(TextWrapper::FIELDS)
    .members(&[members::WrapperMembers::ALL, members::Forwarded::ALL, NoFinalizer::ALL, NoPickling::ALL]);

/// How a text stream turns text into bytes and back.
#[derive(Clone)]
pub(crate) struct Settings {
    /// The encoding, as it was given.
    pub name: Cow<'static, str>,
    pub errors: Cow<'static, str>,
    pub encoding: Encoding,
    pub newline: Newline,
    pub seen: Seen,
    pub line_buffering: bool,
    pub write_through: bool,
    /// Whether a byte order mark comes next.
    pub awaits_mark: bool,
}

impl Opaque for Settings {}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: "utf-8".into(),
            errors: "strict".into(),
            encoding: Encoding::UTF_8,
            newline: Newline::Translated,
            seen: Seen::default(),
            line_buffering: false,
            write_through: false,
            awaits_mark: false,
        }
    }
}

impl Settings {
    pub fn choose_codec(&mut self, cx: &mut Context, encoding: Option<Str>, errors: Option<Str>) -> Result<()> {
        if let Some(name) = encoding {
            let name = if name.text() == "locale" { "utf-8".into() } else { name.to_string() };
            encode(cx, cx.str(""), &name, "strict")?;
            (self.encoding, self.name, self.errors) = (Encoding::named(&name), name.into(), "strict".into());
            self.awaits_mark = self.encoding.is_marked;
        }
        if let Some(errors) = errors {
            self.errors = errors.to_string().into();
        }
        Ok(())
    }

    /// The names of the codec and of the error handler.
    fn codec(&self) -> (Cow<'static, str>, Cow<'static, str>) {
        (self.encoding.codec().map_or_else(|| self.name.clone(), Cow::Borrowed), self.errors.clone())
    }
}

impl<'v> TextWrapper<'v> {
    /// The stream, if calling its Rust methods does what calling its attributes would.
    #[inline]
    pub fn unaltered(cx: &Context, value: Value<'v>) -> Option<Self> {
        Self::of(cx, value).filter(|stream| is_unaltered(cx, stream.instance()))
    }

    /// Whether it writes to standard output or error.
    pub fn is_output(self, cx: &mut Context) -> bool {
        self.built_in(cx).and_then(|buffer| buffer.descriptor(cx)?.stream(cx)).is_some()
    }

    pub(super) fn attach(self, cx: &mut Context, buffer: Value, settings: Settings, abilities: [bool; 3]) {
        self.set_buffer(cx, buffer);
        self.set_built_in(cx, Buffered::of(cx, buffer).filter(|buffer| is_unaltered(cx, buffer.instance())));
        self.set_configuration(cx, Data::new(cx, settings));
        self.set_fetched(cx, Data::new(cx, Ahead::default()));
        self.set_surplus(cx, ());
        self.set_is_readable(cx, abilities[0]);
        self.set_is_writable(cx, abilities[1]);
        self.set_is_seekable(cx, abilities[2]);
    }

    /// Asks a stream of bytes what it can do, and attaches to it.
    pub(super) fn wrap(self, cx: &mut Context, buffer: Value, mut settings: Settings) -> Result<()> {
        let abilities = [ask(cx, buffer, "readable")?, ask(cx, buffer, "writable")?, ask(cx, buffer, "seekable")?];
        if settings.awaits_mark && abilities[2] {
            settings.awaits_mark = !ask(cx, buffer, "tell")?;
        }
        self.attach(cx, buffer, settings, abilities);
        Ok(())
    }

    #[inline]
    fn settings<'w>(self, cx: &Context<'w>) -> Result<Data<'w, Settings>> {
        self.configuration(cx).ok_or_else(|| match self.fetched(cx) {
            Some(_) => cx.value_error("underlying buffer has been detached"),
            None => cx.value_error("I/O operation on uninitialized object"),
        })
    }

    fn below<'w>(self, cx: &Context<'w>) -> Result<Value<'w>> {
        cx.check_depth()?;
        self.settings(cx).map(|_| self.buffer(cx))
    }

    /// The settings, if the stream is open.
    #[inline]
    fn open_settings<'w>(self, cx: &mut Context<'w>) -> Result<Data<'w, Settings>> {
        let settings = self.settings(cx)?;
        let is_open = self.built_in(cx).is_some_and(|buffer| buffer.descriptor(cx).is_some());
        if is_open || !is_closed(cx, self.buffer(cx))? { Ok(settings) } else { Err(closed_error(cx)) }
    }

    fn forget_input(self, cx: &mut Context) {
        self.fetched(cx).inspect(|ahead| ahead.get_mut(cx).skip(Size::ALL));
        self.set_surplus(cx, ());
    }

    fn write_bytes(self, cx: &mut Context, bytes: &[u8]) -> Result<()> {
        match self.built_in(cx) {
            Some(buffer) => buffer.write_bytes(cx, bytes),
            None => cx.call_method(self.buffer(cx), "write", &[*Bytes::new(cx, bytes)]).map(drop),
        }
    }

    fn flush_bytes(self, cx: &mut Context) -> Result<()> {
        match self.built_in(cx) {
            Some(buffer) => buffer.flush_bytes(cx),
            None => cx.call_method(self.buffer(cx), "flush", &[]).map(drop),
        }
    }

    /// `write(text)`.
    pub fn write_text(self, cx: &mut Context, text: &Text) -> Result<()> {
        /// Every encoded surrogate starts with this byte.
        const SURROGATE_LEAD: u8 = 0xed;

        let settings = self.open_settings(cx)?;
        require(cx, self.is_writable(cx), "not writable")?;
        let &Settings { encoding, newline, line_buffering, awaits_mark, .. } = settings.get(cx);
        let translated = newline.outgoing(text);
        let text = translated.as_deref().unwrap_or(text);
        let bytes = if encoding.is_utf8 && !text.as_bytes().contains(&SURROGATE_LEAD) {
            Cow::Borrowed(text.as_bytes())
        } else {
            let (codec, errors) = settings.get(cx).codec();
            Cow::Owned(encode(cx, cx.str(text), &codec, &errors)?)
        };
        if awaits_mark {
            settings.get_mut(cx).awaits_mark = false;
            self.write_bytes(cx, encoding.mark())?;
        }
        if self.is_readable(cx) {
            self.forget_input(cx);
        }
        self.write_bytes(cx, &bytes)?;
        let ends_line = || memchr::memchr2(b'\n', b'\r', text.as_bytes()).is_some();
        if line_buffering && ends_line() { self.flush_bytes(cx) } else { Ok(()) }
    }

    /// Fetches a chunk, or all that is left, and says whether any came.
    fn fetch(self, cx: &mut Context, ahead: Data<Ahead>, wants_all: bool) -> Result<bool> {
        let chunk = cx.scope(|cx| match self.built_in(cx) {
            Some(buffer) if wants_all => buffer.read_bytes(cx, Size::ALL),
            Some(buffer) => buffer.read_once(cx, CHUNK_SIZE),
            None => {
                let (buffer, size) = (self.buffer(cx), [CHUNK_SIZE.into_value(cx)]);
                let method =
                    if !wants_all && cx.find_attr(buffer, cx.name("read1"))?.is_some() { "read1" } else { "read" };
                let chunk = cx.call_method(buffer, method, if wants_all { &[] } else { &size })?;
                Buffer::of(cx, chunk)?.map(|chunk| chunk.bytes(cx).into_owned()).ok_or_else(|| {
                    let found = cx.type_name(chunk);
                    cx.type_error(format!(
                        "underlying {method}() should have returned a bytes-like object, not '{found}'"
                    ))
                })
            }
        })?;
        Ahead::append(ahead, cx, chunk)
    }

    /// Passes over a byte order mark, and takes the order from it.
    #[cold]
    fn read_mark(self, cx: &mut Context, settings: Data<Settings>, ahead: Data<Ahead>) -> Result<()> {
        let encoding = settings.get(cx).encoding;
        while ahead.get(cx).rest().len() < encoding.mark().len() && self.fetch(cx, ahead, false)? {}
        let orders = [false, true].map(|is_big_endian| Encoding { is_big_endian, ..encoding });
        settings.get_mut(cx).awaits_mark = ahead.get(cx).rest().is_empty();
        if let Some(found) = orders.into_iter().find(|order| ahead.get(cx).rest().starts_with(order.mark())) {
            settings.get_mut(cx).encoding = found;
            ahead.get_mut(cx).skip(found.mark().len());
        }
        Ok(())
    }

    /// Decodes the bytes of about `wanted` characters. An error handler may make more of them, or fewer.
    fn decode_next<'w>(self, cx: &mut Context<'w>, wanted: usize, stops_at_newline: bool) -> Result<Option<Str<'w>>> {
        let settings = self.open_settings(cx)?;
        require(cx, self.is_readable(cx), "not readable")?;
        let Some(ahead) = self.fetched(cx) else { return Ok(None) };
        if settings.get(cx).awaits_mark {
            self.read_mark(cx, settings, ahead)?;
        }
        let &Settings { encoding, newline, .. } = settings.get(cx);
        let mut scan = Scan::new(encoding, newline, wanted, stops_at_newline);
        let mut is_final = wanted == Size::ALL && !stops_at_newline;
        if is_final {
            self.fetch(cx, ahead, true)?;
        }
        while !scan.advance(ahead.get(cx).rest(), is_final) {
            is_final = !self.fetch(cx, ahead, false)?;
        }
        let string = match &ahead.get(cx).rest()[..scan.offset] {
            [] => return Ok(None),
            bytes
                if encoding.is_utf8
                    && let Ok(valid) = str::from_utf8(bytes) =>
            {
                let string = cx.str(valid);
                ahead.get_mut(cx).skip(scan.offset);
                string
            }
            _ => {
                let ((codec, errors), bytes) = (settings.get(cx).codec(), ahead.get_mut(cx).take(scan.offset));
                decode(cx, &bytes, &codec, &errors)?
            }
        };
        let translated = newline.incoming(string.text(), &mut settings.get_mut(cx).seen);
        Ok(Some(translated.map_or(string, |translated| cx.string(translated))))
    }

    /// `read(limit)` or `readline(limit)`.
    fn read_text(self, cx: &mut Context<'v>, limit: usize, stops_at_newline: bool) -> Result<Str<'v>> {
        let mut text = match self.surplus(cx) {
            Some(surplus) => surplus,
            None if limit == Size::ALL => {
                return Ok(self.decode_next(cx, limit, stops_at_newline)?.unwrap_or_else(|| cx.str("")));
            }
            None => self.open_settings(cx).map(|_| cx.str(""))?,
        };
        let ends_line = |text: Str| stops_at_newline && matches!(text.text().as_bytes(), [.., b'\n' | b'\r']);
        while text.count() < limit && !ends_line(text) {
            cx.poll()?;
            let wanted = if limit == Size::ALL { limit } else { limit - text.count() };
            let Some(more) = self.decode_next(cx, wanted, stops_at_newline)? else { break };
            text = if text.count() == 0 { more } else { text.concat(cx, more)? };
        }
        let is_too_long = text.count() > limit;
        self.set_surplus(cx, is_too_long.then(|| cx.str(text.part(limit, text.count()))));
        Ok(if is_too_long { cx.str(text.part(0, limit)) } else { text })
    }
}
