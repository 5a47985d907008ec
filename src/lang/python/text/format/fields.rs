//! The replacement fields of `str.format`: `{name.attribute[key]!conversion:specification}`.

use heddle::text::Text;
use heddle::*;

use super::specification::{read_number, show_character};
use super::write_value;
use crate::lang::python::text::convert::start_conversion;
use crate::lang::python::text::output::{append, finish};

/// A specification may hold fields, but theirs may not.
const MAX_NESTING: u8 = 1;
const FEW_KEYWORDS: usize = 32;

/// Where fields get their values.
#[derive(Clone, Copy)]
pub enum Arguments<'a, 'v> {
    /// The arguments of a call of `format`.
    Call(Args<'a, 'v>),
    /// The argument of `format_map`.
    Mapping(Value<'v>),
}

/// How positional fields have been numbered so far.
#[derive(Clone, Copy)]
enum Numbering {
    Undecided,
    Automatic { next: usize },
    Manual,
}

/// The parts of a field, unevaluated.
struct Field<'t> {
    name: &'t Text,
    conversion: Option<u32>,
    specification: &'t Text,
}

impl<'t> Field<'t> {
    /// Reads a field from just after its opening brace. Returns it, and the text that follows it.
    fn parse(text: &'t Text) -> std::result::Result<(Self, &'t Text), &'static str> {
        let mut in_key = false;
        let end = text.as_bytes().iter().position(|&byte| {
            in_key = if in_key { byte != b']' } else { byte == b'[' };
            !in_key && matches!(byte, b'{' | b'}' | b':' | b'!')
        });
        let end = end.ok_or("expected '}' before end of string")?;
        let mut field = Self { name: text.slice(..end), conversion: None, specification: Text::new("") };
        let mut points = text.slice(end + 1..).code_points();
        let mut delimiter = Some(text.as_bytes()[end].into());
        if delimiter == Some(b'{'.into()) {
            return Err("unexpected '{' in field name");
        } else if delimiter == Some(b'!'.into()) {
            field.conversion = Some(points.next().ok_or("end of string while looking for conversion specifier")?);
            delimiter = points.next();
        }
        let rest = points.rest();
        match delimiter.map(u8::try_from) {
            Some(Ok(b'}')) => return Ok((field, rest)),
            Some(Ok(b':')) | None => {}
            _ => return Err("expected ':' after conversion specifier"),
        }
        let mut depth = 1_usize;
        let end = rest.as_bytes().iter().position(|&byte| {
            depth = depth + usize::from(byte == b'{') - usize::from(byte == b'}');
            depth == 0
        });
        let end = end.ok_or("unmatched '{' in format spec")?;
        field.specification = rest.slice(..end);
        Ok((field, rest.slice(end + 1..)))
    }
}

/// Splits a field's name where its next attribute or key starts.
fn split_name(name: &Text) -> (&Text, &Text) {
    let end = name.as_bytes().iter().position(|byte| matches!(byte, b'.' | b'[')).unwrap_or(name.len());
    (name.slice(..end), name.slice(end..))
}

/// The number that some text spells, if it is all digits.
fn as_index(cx: &Context, text: &Text) -> Result<Option<usize>> {
    let mut points = text.code_points();
    Ok(read_number(cx, &mut points)?.filter(|_| points.next().is_none()))
}

struct Formatter<'a, 'v> {
    arguments: Arguments<'a, 'v>,
    /// The named arguments, if there are too many to search for each field.
    many_keywords: Option<Dict<'v>>,
    numbering: Numbering,
}

impl Formatter<'_, '_> {
    fn write(&mut self, cx: &mut Context, out: &mut Vec<u8>, mut text: &Text, nesting: u8) -> Result<()> {
        while let Some(at) = text.as_bytes().iter().position(|byte| matches!(byte, b'{' | b'}')) {
            cx.poll()?;
            let bytes = text.as_bytes();
            append(cx, out, &bytes[..at])?;
            text = match bytes[at..] {
                [brace, next, ..] if brace == next => {
                    out.push(brace);
                    text.slice(at + 2..)
                }
                [b'{', _, ..] => {
                    let (field, rest) = Field::parse(text.slice(at + 1..)).map_err(|fault| cx.value_error(fault))?;
                    cx.scope(|cx| self.write_field(cx, out, &field, nesting))?;
                    rest
                }
                _ => {
                    let brace = char::from(bytes[at]);
                    return Err(cx.value_error(format!("Single '{brace}' encountered in format string")));
                }
            };
        }
        append(cx, out, text.as_bytes())
    }

    fn write_field(&mut self, cx: &mut Context, out: &mut Vec<u8>, field: &Field, nesting: u8) -> Result<()> {
        let (first, path) = split_name(field.name);
        let argument = self.argument(cx, first)?;
        let mut value = follow(cx, argument, path)?;
        if let Some(letter) = field.conversion.filter(|&letter| letter != 0) {
            let step = start_conversion(cx, value, letter).unwrap_or_else(|| {
                Err(cx.value_error(format!("Unknown conversion specifier {}", show_character(letter))))
            })?;
            value = cx.finish(step)?;
        }
        if !field.specification.as_bytes().contains(&b'{') {
            return write_value(cx, out, value, field.specification);
        } else if nesting == MAX_NESTING {
            return Err(cx.value_error("Max string recursion exceeded"));
        }
        let mut specification = Vec::new();
        self.write(cx, &mut specification, field.specification, nesting + 1)?;
        write_value(cx, out, value, Text::from_encoded(&specification))
    }

    /// The position that the start of a field's name stands for, unless it is a keyword.
    fn position(&mut self, cx: &Context, name: &Text) -> Result<Option<usize>> {
        const AUTOMATIC: &str = "automatic field numbering";
        const MANUAL: &str = "manual field specification";
        let switch = |from, to| Err(cx.value_error(format!("cannot switch from {from} to {to}")));
        let position;
        (position, self.numbering) = match (name.is_empty(), self.numbering) {
            (true, Numbering::Undecided) => (0, Numbering::Automatic { next: 1 }),
            (true, Numbering::Automatic { next }) => (next, Numbering::Automatic { next: next + 1 }),
            (true, Numbering::Manual) => return switch(MANUAL, AUTOMATIC),
            (false, numbering) => match (as_index(cx, name)?, numbering) {
                (None, _) => return Ok(None),
                (Some(_), Numbering::Automatic { .. }) => return switch(AUTOMATIC, MANUAL),
                (Some(index), _) => (index, Numbering::Manual),
            },
        };
        Ok(Some(position))
    }

    fn argument<'w>(&mut self, cx: &mut Context<'w>, name: &Text) -> Result<Value<'w>> {
        match (self.arguments, self.position(cx, name)?) {
            (Arguments::Call(args), Some(index)) => {
                args.positional().get(index).map(|&value| cx.pin(value)).ok_or_else(|| {
                    let message = format!("Replacement index {index} out of range for positional args tuple");
                    cx.error(&classes::INDEX_ERROR, message)
                })
            }
            (_, None) if let Some(keywords) = self.many_keywords => cx.get_item(*keywords, *cx.str(name)),
            (Arguments::Call(args), None) => {
                let found = args.keywords().iter().find(|(keyword, _)| keyword.text() == name);
                found.map(|(_, value)| cx.pin(value)).ok_or_else(|| cx.key_error(*cx.str(name)))
            }
            (Arguments::Mapping(_), Some(_)) => Err(cx.value_error("Format string contains positional fields")),
            (Arguments::Mapping(mapping), None) => cx.get_item(mapping, *cx.str(name)),
        }
    }
}

/// What a chain of attributes and keys leads to.
fn follow<'v>(cx: &mut Context<'v>, mut value: Value<'v>, mut path: &Text) -> Result<Value<'v>> {
    while let Some(&marker) = path.as_bytes().first() {
        cx.poll()?;
        let name;
        (name, path) = match marker {
            b'.' => split_name(path.slice(1..)),
            b'[' => {
                let end = path.find(Text::new("]")).ok_or_else(|| cx.value_error("Missing ']' in format string"))?;
                (path.slice(1..end), path.slice(end + 1..))
            }
            _ => return Err(cx.value_error("Only '.' or '[' may follow ']' in format field specifier")),
        };
        value = if name.is_empty() {
            return Err(cx.value_error("Empty attribute in format string"));
        } else if marker == b'.' {
            cx.get_attr(value, cx.name(name))?
        } else {
            let key = as_index(cx, name)?.map_or_else(|| *cx.str(name), |index| index.into_value(cx));
            cx.get_item(value, key)?
        };
    }
    Ok(value)
}

/// `template.format(…)` or `template.format_map(…)`.
pub fn format_fields<'v>(cx: &mut Context<'v>, template: Str, arguments: Arguments<'_, 'v>) -> Result<Str<'v>> {
    let many_keywords = match arguments {
        Arguments::Call(args) if args.keywords().iter().nth(FEW_KEYWORDS).is_some() => {
            Some(args.keywords().to_dict(cx))
        }
        _ => None,
    };
    let mut out = Vec::new();
    Formatter { arguments, many_keywords, numbering: Numbering::Undecided }.write(cx, &mut out, template.text(), 0)?;
    Ok(finish(cx, out))
}
