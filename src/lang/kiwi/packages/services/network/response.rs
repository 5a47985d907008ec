//! Formats HTTP/1.1 responses.

use super::formats::{Layout, to_json};
use super::*;

fn reason(status: i64) -> &'static str {
    match status {
        200 => "OK",
        201 => "Created",
        202 => "Accepted",
        204 => "No Content",
        301 => "Moved Permanently",
        302 => "Found",
        303 => "See Other",
        304 => "Not Modified",
        307 => "Temporary Redirect",
        308 => "Permanent Redirect",
        400 => "Bad Request",
        401 => "Unauthorized",
        403 => "Forbidden",
        404 => "Not Found",
        405 => "Method Not Allowed",
        409 => "Conflict",
        422 => "Unprocessable Content",
        429 => "Too Many Requests",
        500 => "Internal Server Error",
        501 => "Not Implemented",
        502 => "Bad Gateway",
        503 => "Service Unavailable",
        _ => "Unknown",
    }
}

/// Each word gets a capital and no more, so two names of one header come out equal.
fn header_name(name: &str) -> Option<String> {
    let is_token = |byte: u8| byte.is_ascii_alphanumeric() || b"!#$%&'*+-.^_`|~".contains(&byte);
    let capitalized = |word: &str| word[..1].to_ascii_uppercase() + &word[1..].to_ascii_lowercase();
    (!name.is_empty() && name.bytes().all(is_token)).then(|| name.split_inclusive('-').map(capitalized).collect())
}

fn set_header<'v>(cx: &mut Context<'v>, headers: Dict, name: Value<'v>, text: Value<'v>) -> Result<()> {
    let (name, text) = (value::printed(cx, name)?, value::printed(cx, text)?);
    match header_name(&value::lossy(name)) {
        Some(name) if !value::lossy(text).contains(['\r', '\n', '\0']) => headers.set_str(cx, name, text),
        _ => return Err(cx.value_error(format!("The header '{name}' has a character that HTTP does not allow."))),
    }
    cx.poll()
}

fn respond(cx: &mut Context, status: i64, kind: &str, body: &[u8], given: OrNone<Dict>) -> Result<Binary<'static>> {
    let headers = Dict::new(cx);
    let now = cx.host().time(Clock::Wall).ok().and_then(|now| jiff::Timestamp::UNIX_EPOCH.checked_add(now).ok());
    if let Some(now) = now {
        headers.set_str(cx, "Date", now.strftime("%a, %d %b %Y %H:%M:%S GMT").to_string());
    }
    for (name, text) in [("Server", "Kiwi/1.0"), ("Connection", "close"), ("Content-Type", kind)] {
        headers.set_str(cx, name, text);
    }
    headers.set_str(cx, "Content-Length", body.len());
    for (name, text) in given.0.map(|given| hashmap::entries(cx, given)).unwrap_or_default() {
        set_header(cx, headers, name, text)?;
    }
    let mut response = format!("HTTP/1.1 {status} {}\r\n", reason(status)).into_bytes();
    for (name, text) in hashmap::entries(cx, headers) {
        let line = format!("{}: {}\r\n", value::printed(cx, name)?, value::printed(cx, text)?);
        extend(cx, &mut response, line.as_bytes())?;
    }
    extend(cx, &mut response, b"\r\n")?;
    extend(cx, &mut response, body)?;
    Ok(response.into())
}

const HTML_TYPE: &str = "text/html; charset=utf-8";

fn status_or_ok(status: OrNone<Integer>) -> i64 {
    status.0.map_or(200, |status| status.0)
}

#[natives]
impl Responses {
    fn response_bytes<'v>(
        cx: &mut Context<'v>,
        status: Integer,
        body: OrNone<Original<'v, Binary<'v>>>,
        headers: OrNone<Dict>,
    ) -> Result<Binary<'static>> {
        let is_text = body.0.as_ref().is_none_or(|body| Str::exact(body.1).is_some());
        let kind = if is_text { HTML_TYPE } else { "application/octet-stream" };
        respond(cx, status.0, kind, &body.0.map(|body| body.0).unwrap_or_default(), headers)
    }

    fn html_response(
        cx: &mut Context,
        status: OrNone<Integer>,
        body: Utf8,
        headers: OrNone<Dict>,
    ) -> Result<Binary<'static>> {
        respond(cx, status_or_ok(status), HTML_TYPE, body.as_bytes(), headers)
    }

    fn json_response(
        cx: &mut Context,
        status: OrNone<Integer>,
        data: Value,
        headers: OrNone<Dict>,
    ) -> Result<Binary<'static>> {
        let body = to_json(cx, data, Layout::Printed)?;
        respond(cx, status_or_ok(status), "application/json; charset=utf-8", body.as_bytes(), headers)
    }
}
