//! Parses HTTP/1.1 requests.

use memchr::memmem;

use super::codecs::percent_decode;
use super::*;

const FORM_TYPE: &str = "application/x-www-form-urlencoded";

fn split_at_first<'a>(bytes: &'a [u8], separator: &[u8]) -> Option<(&'a [u8], &'a [u8])> {
    memmem::find(bytes, separator).map(|index| (&bytes[..index], &bytes[index + separator.len()..]))
}

fn take_line<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let line;
    (line, *rest) = split_at_first(rest, b"\r\n")?;
    Some(line.trim_ascii())
}

/// Joins the chunks of a body, if it is complete.
fn dechunk(mut rest: &[u8]) -> Option<Vec<u8>> {
    let mut body = Vec::new();
    loop {
        let size = str::from_utf8(take_line(&mut rest)?).ok()?.split(';').next()?.trim();
        match usize::from_str_radix(size, 16).ok()? {
            0 => break,
            size => body.extend_from_slice(rest.split_off(..size)?),
        }
        rest = rest.strip_prefix(b"\r\n")?;
    }
    while !take_line(&mut rest)?.is_empty() {}
    Some(body)
}

/// The fields of a query or a form.
fn fields<'v>(cx: &mut Context<'v>, text: &str) -> Result<Dict<'v>> {
    let fields = Dict::new(cx);
    for field in text.split('&').filter(|field| !field.is_empty()) {
        cx.poll()?;
        let (name, text) = field.split_once('=').unwrap_or((field, ""));
        fields.set_str(cx, percent_decode(name, true), percent_decode(text, true));
    }
    Ok(fields)
}

/// By their names in lower case. An indented line goes on with the header before.
fn headers<'v>(cx: &mut Context<'v>, text: &str) -> Result<Dict<'v>> {
    let (headers, mut lines) = (Dict::new(cx), text.split("\r\n").peekable());
    while let Some(line) = lines.next() {
        cx.poll()?;
        let Some((name, text)) = line.split_once(':') else { continue };
        let mut text = text.trim().to_owned();
        while let Some(more) = lines.next_if(|line| line.starts_with([' ', '\t'])) {
            text.extend([" ", more.trim()]);
        }
        headers.set_str(cx, name.trim().to_lowercase(), text);
    }
    Ok(headers)
}

#[natives]
impl Requests {
    /// Gives null for a request that is malformed or incomplete.
    fn parse<'v>(cx: &mut Context<'v>, raw: Original<'v, Binary<'v>>) -> Result<Option<Dict<'v>>> {
        let Original(bytes, raw) = raw;
        cx.reserve(bytes.len(), 4)?;
        let Some((head, rest)) = split_at_first(&bytes, b"\r\n\r\n") else { return Ok(None) };
        let head = String::from_utf8_lossy(head);
        let (first_line, header_lines) = head.split_once("\r\n").unwrap_or((&head, ""));
        let [method, target, version] = first_line.splitn(4, ' ').collect::<Vec<_>>()[..] else { return Ok(None) };
        let (method, (path, query)) = (method.to_uppercase(), target.split_once('?').unwrap_or((target, "")));

        let headers = headers(cx, header_lines)?;
        let header = |name| Some(value::lossy(Str::exact(headers.get_str(cx, name)?)?).to_lowercase());
        let is_form = method == "POST" && header("content-type").is_some_and(|kind| kind.starts_with(FORM_TYPE));
        let body = if header("transfer-encoding").is_some_and(|encoding| encoding.contains("chunked")) {
            dechunk(rest)
        } else {
            header("content-length").is_none_or(|length| length.parse() == Ok(rest.len())).then(|| rest.to_vec())
        };
        let Some(body) = body else { return Ok(None) };
        let body = decode_text(cx, body)?;
        let form = fields(cx, if is_form { &body } else { "" })?;
        let request = [
            ("method", *cx.str(method)),
            ("path", *cx.str(path)),
            ("query", *fields(cx, query)?),
            ("version", *cx.str(version)),
            ("headers", *headers),
            ("body", if is_form { *form } else { body.into_value(cx) }),
            ("form", *form),
            ("raw", raw),
        ];
        Ok(Some(hashmap::record(cx, &request)))
    }

    fn dechunk(cx: &mut Context, data: Binary) -> Result<Binary<'static>> {
        dechunk(&data).map(Binary::from).ok_or_else(|| raise(cx, "KiwiError", "Incomplete chunk data"))
    }

    fn parse_hex(cx: &mut Context, s: Utf8) -> Result<i64> {
        s.chars().try_fold(0_i64, |number, digit| match digit.to_digit(16) {
            Some(digit) => Ok(number << 4 | i64::from(digit)),
            None => Err(raise(cx, "KiwiError", format!("Invalid hex digit: {digit}"))),
        })
    }

    fn url_decode(cx: &mut Context, s: Utf8, decode_plus: OrNone<bool>) -> Result<String> {
        cx.reserve(s.len(), 2).map(|()| percent_decode(&s, decode_plus.0.unwrap_or(true)))
    }
}
