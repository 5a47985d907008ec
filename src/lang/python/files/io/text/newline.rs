//! Universal newlines, and `io.IncrementalNewlineDecoder`.

use heddle::text::{Text, TextBuf};
use heddle::*;

/// The `newline` argument of a text stream.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Newline {
    /// Any newline ends a line, and is read as `\n`.
    #[default]
    Translated,
    /// Any newline ends a line, and is read as it is.
    Kept,
    Lf,
    Cr,
    CrLf,
}

/// The kinds of newline that a stream has met, as the bits of `IncrementalNewlineDecoder.newlines`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Seen(u8);

impl Seen {
    const KINDS: [&str; 3] = ["\r", "\n", "\r\n"];

    pub fn describe<'v>(self, cx: &Context<'v>) -> Value<'v> {
        let kinds = Self::KINDS.iter().enumerate().filter(|(bit, _)| self.0 >> bit & 1 == 1);
        match kinds.map(|(_, &kind)| *cx.str(kind)).collect::<Vec<_>>()[..] {
            [] => Value::NONE,
            [only] => only,
            ref several => *Tuple::new(cx, several),
        }
    }
}

impl Newline {
    pub fn spelling(self) -> Option<&'static str> {
        [None, Some(""), Some("\n"), Some("\r"), Some("\r\n")][self as usize]
    }

    /// How lines end in text that was translated as it was stored.
    pub fn as_stored(self) -> Self {
        if self == Self::Translated { Self::Lf } else { self }
    }

    /// Notes the newlines in text that is being read, and translates them if any needs it.
    #[inline]
    pub fn incoming(self, text: &Text, seen: &mut Seen) -> Option<TextBuf> {
        if !matches!(self, Self::Translated | Self::Kept) {
            return None;
        }
        let (bytes, mut translated, mut copied, mut passed) = (text.as_bytes(), TextBuf::new(), 0, 0);
        while let Some(at) = memchr::memchr2(b'\r', b'\n', &bytes[passed..]).map(|offset| passed + offset) {
            let kind = Seen::KINDS.iter().rposition(|kind| bytes[at..].starts_with(kind.as_bytes()))?;
            seen.0 |= 1 << kind;
            passed = at + Seen::KINDS[kind].len();
            if self == Self::Translated && bytes[at] == b'\r' {
                translated.push(text.slice(copied..at));
                translated.push("\n");
                copied = passed;
            }
        }
        (copied > 0).then(|| {
            translated.push(text.slice(copied..));
            translated
        })
    }

    /// Translates the newlines in text that is being written, if any needs it.
    #[inline]
    pub fn outgoing(self, text: &Text) -> Option<TextBuf> {
        let ending = self.spelling().filter(|_| matches!(self, Self::Cr | Self::CrLf))?;
        let (mut translated, mut copied) = (TextBuf::with_capacity(text.len()), 0);
        for at in memchr::memchr_iter(b'\n', text.as_bytes()) {
            translated.push(text.slice(copied..at));
            translated.push(ending);
            copied = at + 1;
        }
        translated.push(text.slice(copied..));
        Some(translated)
    }
}

impl<'v> FromValue<'v> for Newline {
    fn expected() -> &'static str {
        "str or None"
    }

    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        let Some(text) = Str::of(value).map(Str::text) else { return Ok(value.is_none().then_some(Self::Translated)) };
        let mut known = [Self::Kept, Self::Lf, Self::Cr, Self::CrLf].into_iter();
        let found = known.find(|newline| newline.spelling().is_some_and(|spelling| text == spelling));
        found.ok_or_else(|| cx.value_error(format!("illegal newline value: {text}"))).map(Some)
    }
}

#[record(NEWLINE_DECODER)]
struct Decoder<'v> {
    inner: Value<'v>,
    translates: bool,
    /// Whether it is holding back a `\r`, which a `\n` may follow.
    holds_return: bool,
    seen: Option<usize>,
}

pub(crate) static NEWLINE_DECODER: ClassDef =
    ClassDef::new("IncrementalNewlineDecoder").module("_io").fields(Decoder::FIELDS).members(&[DecoderMembers::ALL]);

#[natives]
impl DecoderMembers {
    fn __new__<'v>(cx: &mut Context<'v>, cls: Class<'v>, _args: Args<'_, 'v>) -> Result<Decoder<'v>> {
        Decoder::create_as(cx, cls, &[])
    }

    fn __init__<'v>(
        cx: &mut Context<'v>,
        this: Decoder<'v>,
        #[named] decoder: Value<'v>,
        #[named] translate: bool,
        #[named] _errors: Option<Value<'v>>,
    ) {
        this.set_inner(cx, decoder);
        this.set_translates(cx, translate);
    }

    /// Decodes the next piece of input.
    fn decode<'v>(
        cx: &mut Context<'v>,
        this: Decoder<'v>,
        #[named] input: Value<'v>,
        #[named] r#final: Option<bool>,
    ) -> Result<TextBuf> {
        let is_final = r#final == Some(true);
        let decoded = match this.inner(cx).some() {
            Some(inner) => cx.call_method(inner, "decode", &[input, Value::bool(is_final)])?,
            None => input,
        };
        let refusal = || format!("decoder should return a string result, not '{}'", cx.type_name(decoded));
        let mut whole = TextBuf::from(String::from(if this.holds_return(cx) { "\r" } else { "" }));
        whole.push(Str::of(decoded).ok_or_else(|| cx.type_error(refusal()))?);
        let holds_return = !is_final && whole.as_bytes().ends_with(b"\r");
        let text = whole.slice(..whole.len() - usize::from(holds_return));
        let mut seen = Seen(this.seen(cx).unwrap_or(0) as u8);
        let translated =
            if this.translates(cx) { Newline::Translated } else { Newline::Kept }.incoming(text, &mut seen);
        this.set_holds_return(cx, holds_return);
        this.set_seen(cx, seen.0);
        Ok(translated.unwrap_or_else(|| text.to_owned()))
    }

    /// Gives the bytes that are held back, and a number for the rest of the state.
    fn getstate<'v>(cx: &mut Context<'v>, this: Decoder<'v>) -> Result<(Value<'v>, i128)> {
        let (bytes, flags) = match this.inner(cx).some() {
            Some(inner) => cx.call_method(inner, "getstate", &[]).and_then(|state| split_state(cx, state))?,
            None => (*Bytes::new(cx, &[]), 0),
        };
        Ok((bytes, i128::from(flags) << 1 | i128::from(this.holds_return(cx))))
    }

    /// Returns to what `getstate` gave.
    fn setstate<'v>(cx: &mut Context<'v>, this: Decoder<'v>, state: Value<'v>) -> Result<()> {
        let (bytes, flags) = split_state(cx, state)?;
        this.set_holds_return(cx, flags & 1 == 1);
        let state = (bytes, flags >> 1).into_value(cx);
        this.inner(cx).some().map_or(Ok(()), |inner| cx.call_method(inner, "setstate", &[state]).map(drop))
    }

    /// Returns to the first state.
    fn reset<'v>(cx: &mut Context<'v>, this: Decoder<'v>) -> Result<()> {
        this.set_holds_return(cx, false);
        this.set_seen(cx, ());
        this.inner(cx).some().map_or(Ok(()), |inner| cx.call_method(inner, "reset", &[]).map(drop))
    }

    #[getter]
    fn newlines<'v>(cx: &Context<'v>, this: Decoder<'v>) -> Value<'v> {
        Seen(this.seen(cx).unwrap_or(0) as u8).describe(cx)
    }
}

fn split_state<'v>(cx: &mut Context<'v>, state: Value<'v>) -> Result<(Value<'v>, i64)> {
    match Tuple::of(state).map(Tuple::items) {
        Some(&[bytes, flags]) => Ok((bytes, cx.index_i64(flags)?)),
        _ => Err(cx.type_error("illegal decoder state")),
    }
}
