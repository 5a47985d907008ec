//! Filling in the placeholders of a template.

use heddle::text::{Text, TextBuf};
use heddle::*;

use crate::lang::kiwi::methods::text_of;
use crate::lang::kiwi::value::{append, hashmap, printed};

#[natives]
impl Rendering {
    /// Replaces each `{{key}}` that the hashmap has. What is put in is not looked at again.
    fn render<'v>(cx: &mut Context<'v>, tmpl: &Text, vars: Dict) -> Result<Str<'v>> {
        let by_text = Dict::new(cx);
        for (key, value) in hashmap::entries(cx, vars) {
            cx.poll()?;
            printed(cx, key).and_then(|key| by_text.get_or_insert(cx, *key, value))?;
        }
        let (mut out, mut rest) = (TextBuf::new(), tmpl);
        while let Some(close) = rest.find(Text::new("}}")) {
            cx.poll()?;
            cx.scope(|cx| {
                let open = memchr::memmem::rfind(&rest.as_bytes()[..close], b"{{");
                let key = open.map(|open| cx.name(rest.slice(open + 2..close)));
                let Some((open, value)) = open.zip(key.and_then(|key| by_text.get_name(cx, key))) else {
                    return append(cx, &mut out, rest.slice(..close + 2));
                };
                append(cx, &mut out, rest.slice(..open))?;
                text_of(cx, value).and_then(|text| append(cx, &mut out, text))
            })?;
            rest = rest.slice(close + 2..);
        }
        append(cx, &mut out, rest)?;
        Ok(cx.string(out))
    }
}
