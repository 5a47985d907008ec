//! The case and the classes of ASCII characters.

use heddle::*;

use super::Sequence;

/// The bytes with each run of letters capitalized.
fn title_case(bytes: &[u8]) -> impl Iterator<Item = u8> {
    let previous = std::iter::once(&b' ').chain(bytes);
    bytes.iter().zip(previous).map(|(byte, previous)| {
        if previous.is_ascii_alphabetic() { byte.to_ascii_lowercase() } else { byte.to_ascii_uppercase() }
    })
}

#[natives]
impl Letters {
    /// Gives a copy in lower case.
    fn lower<'v>(cx: &Context<'v>, this: Sequence<'v>) -> Value<'v> {
        this.like(cx, this.bytes(cx).to_ascii_lowercase())
    }

    /// Gives a copy in upper case.
    fn upper<'v>(cx: &Context<'v>, this: Sequence<'v>) -> Value<'v> {
        this.like(cx, this.bytes(cx).to_ascii_uppercase())
    }

    /// Gives a copy in lower case, except for the first byte.
    fn capitalize<'v>(cx: &Context<'v>, this: Sequence<'v>) -> Value<'v> {
        let mut bytes = this.bytes(cx).to_ascii_lowercase();
        bytes.first_mut().map(u8::make_ascii_uppercase);
        this.like(cx, bytes)
    }

    /// Gives a copy in which each word is capitalized.
    fn title<'v>(cx: &Context<'v>, this: Sequence<'v>) -> Value<'v> {
        this.like(cx, title_case(this.bytes(cx)).collect::<Vec<_>>())
    }

    /// Gives a copy with each letter in its other case.
    fn swapcase<'v>(cx: &Context<'v>, this: Sequence<'v>) -> Value<'v> {
        let swap = |&byte: &u8| if byte.is_ascii_alphabetic() { byte ^ (b'a' - b'A') } else { byte };
        this.like(cx, this.bytes(cx).iter().map(swap).collect::<Vec<_>>())
    }
}

fn all(cx: &Context, this: Sequence, test: impl Fn(&u8) -> bool) -> bool {
    !this.bytes(cx).is_empty() && this.scanned(cx).iter().all(test)
}

fn has_letter(cx: &Context, this: Sequence) -> bool {
    this.bytes(cx).iter().any(u8::is_ascii_alphabetic)
}

#[natives]
impl Tests {
    /// Says whether there are bytes, and all are letters or digits.
    fn isalnum(cx: &Context, this: Sequence) -> bool {
        all(cx, this, u8::is_ascii_alphanumeric)
    }

    /// Says whether there are bytes, and all are letters.
    fn isalpha(cx: &Context, this: Sequence) -> bool {
        all(cx, this, u8::is_ascii_alphabetic)
    }

    /// Says whether there are bytes, and all are digits.
    fn isdigit(cx: &Context, this: Sequence) -> bool {
        all(cx, this, u8::is_ascii_digit)
    }

    /// Says whether there are bytes, and all are white space.
    fn isspace(cx: &Context, this: Sequence) -> bool {
        all(cx, this, |byte| matches!(byte, b'\t'..=b'\r' | b' '))
    }

    /// Says whether every byte is below 128.
    fn isascii(cx: &Context, this: Sequence) -> bool {
        this.scanned(cx).is_ascii()
    }

    /// Says whether there are letters, and all are in lower case.
    fn islower(cx: &Context, this: Sequence) -> bool {
        all(cx, this, |byte| !byte.is_ascii_uppercase()) && has_letter(cx, this)
    }

    /// Says whether there are letters, and all are in upper case.
    fn isupper(cx: &Context, this: Sequence) -> bool {
        all(cx, this, |byte| !byte.is_ascii_lowercase()) && has_letter(cx, this)
    }

    /// Says whether there are letters, and each word is capitalized.
    fn istitle(cx: &Context, this: Sequence) -> bool {
        title_case(this.scanned(cx)).eq(this.bytes(cx).iter().copied()) && has_letter(cx, this)
    }
}
