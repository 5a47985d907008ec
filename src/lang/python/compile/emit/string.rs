//! F-strings and t-strings.

use heddle::bytecode::Constant;
use heddle::bytecode::Instruction::*;
use heddle::text::TextBuf;
use ruff_python_ast::{
    self as ast, ConversionFlag, FStringPart, InterpolatedElement as Field, InterpolatedStringElement as Element,
};
use ruff_text_size::{Ranged, TextRange};

use super::Emitter;
use crate::lang::python::compile::{Helper, descend, literal};

/// An interpolated string, with adjacent text joined.
#[derive(Default)]
struct Pieces<'a> {
    /// Each field, after the text that leads up to it.
    fields: Vec<(TextBuf, &'a Field)>,
    tail: TextBuf,
}

impl<'a> Pieces<'a> {
    fn extend(&mut self, elements: &'a [Element], raw: bool, source: &str) {
        for element in elements {
            match element {
                Element::Literal(text) => literal::push_parsed(&mut self.tail, &text.value, &source[text.range], raw),
                Element::Interpolation(field) => {
                    field.debug_text.iter().for_each(|text| self.tail.push(text.as_str()));
                    self.fields.push((std::mem::take(&mut self.tail), field));
                }
            }
        }
    }
}

/// A field's conversion. `{value=}` has `!r` unless it asks for anything else.
fn conversion(field: &Field) -> Option<(&'static str, Helper)> {
    match field.conversion {
        ConversionFlag::Str => Some(("s", Helper::Str)),
        ConversionFlag::Ascii => Some(("a", Helper::Ascii)),
        ConversionFlag::None if field.debug_text.is_none() || field.format_spec.is_some() => None,
        ConversionFlag::Repr | ConversionFlag::None => Some(("r", Helper::Repr)),
    }
}

impl<'a> Emitter<'_, 'a> {
    pub(super) fn formatted_string(&mut self, string: &'a ast::ExprFString) {
        let mut pieces = Pieces::default();
        for part in &string.value {
            match part {
                FStringPart::Literal(text) => literal::push_string(&mut pieces.tail, text, self.text()),
                FStringPart::FString(part) => pieces.extend(&part.elements, part.flags.prefix().is_raw(), self.text()),
            }
        }
        self.join(pieces);
    }

    fn join(&mut self, pieces: Pieces<'a>) {
        let (depth, span) = (self.code.depth(), self.code.span());
        let only_text = pieces.fields.is_empty();
        for (text, field) in pieces.fields {
            if !text.is_empty() {
                self.push(Constant::Str(text));
            }
            self.format_field(field);
        }
        self.code.set_span(span);
        if only_text || !pieces.tail.is_empty() {
            self.push(Constant::Str(pieces.tail));
        }
        let count = self.code.depth().saturating_sub(depth);
        if count > 1 {
            self.emit(BuildString(count));
        }
    }

    fn format_field(&mut self, field: &'a Field) {
        self.at(field);
        match conversion(field) {
            Some((_, helper)) => self.call_helper(helper, |this| this.expr(&field.expression)),
            None => self.operand(&field.expression),
        }
        if field.format_spec.is_none() {
            return self.emit(Format);
        }
        self.specification(field);
        self.emit(FormatWith);
    }

    fn specification(&mut self, field: &'a Field) {
        let mut pieces = Pieces::default();
        field.format_spec.iter().for_each(|specification| pieces.extend(&specification.elements, false, self.text()));
        descend(|| self.join(pieces));
    }

    pub(super) fn template(&mut self, template: &'a ast::ExprTString) {
        let mut pieces = Pieces::default();
        for part in &template.value {
            pieces.extend(&part.elements, part.flags.prefix().is_raw(), self.text());
        }
        let (strings, fields): (Vec<_>, Vec<_>) = pieces.fields.into_iter().unzip();
        self.call_helper(Helper::MakeTemplate, |this| {
            this.push(Constant::Tuple(strings.into_iter().chain([pieces.tail]).map(Constant::Str).collect()));
            fields.iter().for_each(|field| this.interpolation(field));
            this.emit(BuildTuple(fields.len() as u32));
        });
    }

    fn interpolation(&mut self, field: &'a Field) {
        self.at(field);
        self.call_helper(Helper::MakeInterpolation, |this| {
            this.operand(&field.expression);
            this.push_str(this.field_source(field));
            this.push(conversion(field).map_or(Constant::None, |(letter, _)| Constant::str(letter)));
            this.specification(field);
        });
    }

    /// A field's expression as it was written, with any parentheses around it.
    fn field_source(&self, field: &Field) -> &'a str {
        let after = &self.text()[TextRange::new(field.expression.end(), field.end())];
        let end = usize::from(field.expression.end()) + after.find(['=', '!', ':', '}']).unwrap_or(0);
        self.text()[usize::from(field.start()) + 1..end].trim_end()
    }
}
