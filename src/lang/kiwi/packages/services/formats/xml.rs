//! Reads XML into `XmlNode`s. Names lose their prefixes, and a document type is skipped, entities and all.

use std::fmt::Display;

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Error, Reader, XmlVersion};

use super::*;

struct Builder<'a, 'v> {
    document: &'a str,
    /// Where the current event starts.
    offset: usize,
    /// The struct `XmlNode`.
    node_struct: Value<'v>,
    /// The children of each element that is open, outermost first.
    open: Vec<List<'v>>,
    /// The text since the last markup.
    text: String,
    root: Option<Value<'v>>,
}

impl<'v> Builder<'_, 'v> {
    #[cold]
    fn fail(&self, cx: &Context, message: impl Display) -> Thrown {
        raise_at(cx, "XmlError", self.document, self.offset, format_args!("Invalid XML ({message})"))
    }

    /// Adds a node to the open element, if there is one, and gives it with its list of children.
    fn add(&self, cx: &mut Context<'v>, tag: &str, attributes: Dict, content: &str) -> Result<(Value<'v>, List<'v>)> {
        let children = List::new(cx, &[]);
        let node = cx.call(self.node_struct, &[*cx.name(tag), cx.pin(*attributes), *children, *cx.str(content)])?;
        self.open.last().map_or(Ok(()), |siblings| siblings.push(cx, node))?;
        Ok((node, children))
    }

    fn add_leaf(&self, cx: &mut Context<'v>, tag: &str, content: &str) -> Result<()> {
        self.add(cx, tag, Dict::new(cx), content).map(drop)
    }

    fn end_text(&mut self, cx: &mut Context<'v>) -> Result<()> {
        if !self.text.trim().is_empty() {
            if self.open.is_empty() {
                return Err(self.fail(cx, "text outside the root element"));
            }
            self.add_leaf(cx, "#text", &self.text)?;
        }
        self.text.clear();
        Ok(())
    }

    fn reference(&mut self, cx: &Context, reference: &BytesRef) -> Result<()> {
        match reference.resolve_char_ref().map_err(|error| self.fail(cx, error))? {
            Some(character) => self.text.push(character),
            None => {
                let unknown = || self.fail(cx, format_args!("unknown entity `{}`", &**reference));
                let replacement = resolve_predefined_entity(reference).ok_or_else(unknown)?;
                self.text.push_str(replacement);
            }
        }
        Ok(())
    }

    fn open_element(&mut self, cx: &mut Context<'v>, start: &BytesStart) -> Result<()> {
        if self.open.is_empty() && self.root.is_some() {
            return Err(self.fail(cx, "a second root element"));
        }
        let tag = start.local_name().into_inner();
        if !tag.starts_with(|first: char| first.is_alphabetic() || first == '_') {
            return Err(self.fail(cx, "a tag without a valid name"));
        }
        let attributes = Dict::new(cx);
        for attribute in start.attributes() {
            cx.poll()?;
            let attribute = attribute.map_err(|error| self.fail(cx, error))?;
            let text = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(|error| self.fail(cx, error))?;
            if attribute.key.as_namespace_binding().is_none() {
                attributes.set_str(cx, attribute.key.local_name().into_inner(), &*text);
            }
        }
        let (node, children) = self.add(cx, tag, attributes, "")?;
        self.root.get_or_insert(node);
        self.open.push(children);
        Ok(())
    }

    fn build(mut self, cx: &mut Context<'v>) -> Result<Value<'v>> {
        let mut reader = Reader::from_str(self.document);
        reader.config_mut().expand_empty_elements = true;
        loop {
            cx.poll()?;
            self.offset = reader.buffer_position() as usize;
            let event = reader.read_event().map_err(|error| match error {
                Error::IllFormed(reason) => self.fail(cx, reason),
                Error::Syntax(reason) => self.fail(cx, reason),
                other => self.fail(cx, other),
            })?;
            if !matches!(event, Event::Text(_) | Event::GeneralRef(_)) {
                self.end_text(cx)?;
            }
            match event {
                Event::Text(text) => self.text.push_str(&text.xml10_content()),
                Event::GeneralRef(reference) => self.reference(cx, &reference)?,
                Event::Start(start) => self.open_element(cx, &start)?,
                Event::End(_) => drop(self.open.pop()),
                Event::CData(data) => self.add_leaf(cx, "#cdata", &data.xml10_content())?,
                Event::Comment(comment) => self.add_leaf(cx, "#comment", &comment.xml10_content())?,
                Event::PI(instruction) => {
                    let attributes = hashmap::record(cx, &[("name", *cx.str(instruction.target()))]);
                    self.add(cx, "#pi", attributes, instruction.content().trim_start())?;
                }
                Event::Empty(_) | Event::Decl(_) | Event::DocType(_) => {}
                Event::Eof if self.open.is_empty() => return self.root.ok_or_else(|| self.fail(cx, "no root element")),
                Event::Eof => return Err(self.fail(cx, "an element that is not closed")),
            }
        }
    }
}

#[natives]
impl Xml {
    fn parse<'v>(cx: &mut Context<'v>, input: Utf8) -> Result<Value<'v>> {
        let node_struct = runtime::library(cx, "XmlNode")?;
        Builder { document: &input, offset: 0, node_struct, open: Vec::new(), text: String::new(), root: None }
            .build(cx)
    }

    fn parse_file<'v>(cx: &mut Context<'v>, file_path: FilePath) -> Result<Value<'v>> {
        let input = read_named_text(cx, &file_path)?;
        Self::parse(cx, Utf8(input.into()))
    }
}
