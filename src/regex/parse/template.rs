//! Replacement templates, such as `\2 and \g<name>`.

use std::ops::Range;

use super::cursor::Cursor;
use super::escape::{Numeric, control};
use super::{Encoding, Error, Result, Source, error};
use crate::text::TextBuf;

/// Literal bytes, with places for what groups matched.
#[derive(Debug, Default)]
pub struct Template {
    literal: Vec<u8>,
    /// An offset in the literal bytes, and the group that goes there.
    references: Vec<(usize, usize)>,
}

impl Template {
    /// Reads a template for an expression with this many groups, and this way to find one by name.
    pub fn parse(source: Source, groups: usize, named: impl Fn(&str) -> Option<usize>) -> Result<Self> {
        let (mut cursor, mut template) = (Cursor::new(source), Self::default());
        while let (start, Some(next)) = (cursor.at, cursor.next()) {
            let item = match if next == '\\' { Some(cursor.escaped()?) } else { None } {
                None | Some('\\') => Numeric::Char(cursor.last_point()),
                Some('g') => Numeric::Group(read_reference(&mut cursor, groups, &named)?),
                Some('0'..='9') => cursor.numeric(start, groups)?,
                Some(letter) if let Some(point) = control(letter) => Numeric::Char(point),
                Some(letter) if letter.is_ascii_alphabetic() => return cursor.bad_escape(start),
                Some(_) => {
                    template.literal.push(b'\\');
                    Numeric::Char(cursor.last_point())
                }
            };
            match (item, source.encoding) {
                (Numeric::Char(point @ 0x80..), Encoding::Text) => {
                    template.literal.extend_from_slice(TextBuf::from_iter([point]).as_bytes());
                }
                (Numeric::Char(point), _) => template.literal.push(point as u8),
                (Numeric::Group(group), _) => template.references.push((template.literal.len(), group)),
            }
        }
        Ok(template)
    }

    /// The parts of the replacement for one match, given the span of each of its groups in the subject.
    pub fn parts<'a>(
        &'a self,
        subject: &'a [u8],
        span: impl Fn(usize) -> Option<Range<usize>>,
    ) -> impl Iterator<Item = &'a [u8]> {
        let (literal, mut done) = (&*self.literal, 0);
        let tail = &literal[self.references.last().map_or(0, |last| last.0)..];
        let pairs = self.references.iter().flat_map(move |&(offset, group)| {
            let before = &literal[std::mem::replace(&mut done, offset)..offset];
            [before, span(group).and_then(|span| subject.get(span)).unwrap_or_default()]
        });
        pairs.chain([tail])
    }
}

/// Reads the `<…>` after `\g`.
fn read_reference(cursor: &mut Cursor, groups: usize, named: impl Fn(&str) -> Option<usize>) -> Result<usize> {
    if !cursor.eat('<') {
        return error("missing <", cursor.at);
    }
    let position = cursor.at;
    let name = cursor.name('>', "group")?;
    match cursor.group_number(&name, position)? {
        Some(group) if group > groups => error(format!("invalid group reference {group}"), position),
        Some(group) => Ok(group),
        None => named(&name).ok_or(Error::UnknownGroup(name)),
    }
}
