//! JSON.

mod read;
mod write;

pub(crate) use self::write::{Layout, to_json};
use super::*;

#[natives]
impl Json {
    fn parse<'v>(cx: &mut Context<'v>, input: Utf8) -> Result<Value<'v>> {
        read::document(cx, &input)
    }

    fn stringify(cx: &mut Context, value: Value, pretty: OrNone<bool>) -> Result<TextBuf> {
        to_json(cx, value, if pretty.0 == Some(true) { Layout::Indented } else { Layout::Compact })
    }
}
