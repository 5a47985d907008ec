//! Replacements, such as `$2, ${name}`. A `$` that stands for nothing is itself.

use std::ops::Range;

use heddle::text::Text;

use super::{Groups, Scanner};

#[derive(Clone, Copy)]
enum Part<'a> {
    Literal(&'a Text),
    Group(usize),
    Before,
    After,
    Subject,
}

pub(super) struct Replacement<'a>(Vec<Part<'a>>);

/// What the bytes after a `$` stand for, and how many of them that takes.
fn substitution(rest: &[u8], groups: &Groups) -> Option<(Part<'static>, usize)> {
    let group = |name: &[u8]| groups.number(str::from_utf8(name).ok()?).map(Part::Group);
    Some(match rest.first()? {
        b'$' => (Part::Literal(Text::new("$")), 1),
        b'&' => (Part::Group(0), 1),
        b'+' => (Part::Group(groups.count()), 1),
        b'`' => (Part::Before, 1),
        b'\'' => (Part::After, 1),
        b'_' => (Part::Subject, 1),
        b'{' => {
            let end = rest.iter().position(|byte| b"}$".contains(byte)).filter(|&end| rest[end] == b'}')?;
            (group(&rest[1..end])?, end + 1)
        }
        _ => {
            let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
            (group(&rest[..digits])?, digits)
        }
    })
}

impl<'a> Replacement<'a> {
    pub fn parse(mut text: &'a Text, groups: &Groups) -> Self {
        let mut parts = Vec::new();
        while let Some(dollar) = text.find(Text::new("$")) {
            let (part, length) =
                substitution(&text.as_bytes()[dollar + 1..], groups).unwrap_or((Part::Literal(Text::new("$")), 0));
            parts.extend([Part::Literal(text.slice(..dollar)), part]);
            text = text.slice(dollar + 1 + length..);
        }
        parts.push(Part::Literal(text));
        Self(parts)
    }

    /// The pieces that take the place of the scanner's current match.
    pub fn parts<'b>(&'b self, scanner: &'b Scanner, span: &'b Range<usize>) -> impl Iterator<Item = &'b Text> {
        let subject = scanner.subject.text();
        self.0.iter().filter_map(move |&part| match part {
            Part::Literal(text) => Some(text),
            Part::Group(number) => scanner.group(number),
            Part::Before => Some(subject.slice(..span.start)),
            Part::After => Some(subject.slice(span.end..)),
            Part::Subject => Some(subject),
        })
    }
}
