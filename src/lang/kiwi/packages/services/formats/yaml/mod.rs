//! YAML 1.2, with the core schema.

mod read;
mod write;

use super::*;

fn first_document<'v>(cx: &mut Context<'v>, input: &str) -> Result<Option<Value<'v>>> {
    read::documents(cx, input, 1).map(|documents| documents.get(cx, 0))
}

#[natives]
impl Yaml {
    fn parse<'v>(cx: &mut Context<'v>, input: Utf8) -> Result<Option<Value<'v>>> {
        first_document(cx, &input)
    }

    fn parse_file<'v>(cx: &mut Context<'v>, file_path: FilePath) -> Result<Option<Value<'v>>> {
        let input = read_named_text(cx, &file_path)?;
        first_document(cx, &input)
    }

    /// Empty documents are left out.
    fn parse_all<'v>(cx: &mut Context<'v>, input: Utf8) -> Result<List<'v>> {
        let documents = read::documents(cx, &input, usize::MAX)?;
        documents.items_mut(cx).retain(|document| !document.is_none());
        Ok(documents)
    }

    fn stringify<'v>(cx: &mut Context<'v>, value: Value<'v>) -> Result<TextBuf> {
        let mut out = TextBuf::new();
        write::node(cx, &mut out, value, 0)?;
        Ok(out)
    }
}
