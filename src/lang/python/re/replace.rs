//! Replacing matches.

use heddle::regex::Encoding;
use heddle::regex::parse::Template;
use heddle::*;

use super::error::refuse;
use super::found::Match;
use super::pattern::Pattern;
use super::scan::{Subject, Window};
use crate::lang::python::text::output::{append, finish, prepare};

enum Replacement<'v> {
    Literal(Subject<'v>),
    Template(Subject<'v>, Template),
    Function,
}

impl Subject<'_> {
    /// Checks that a piece, which came from `given`, is a string just if this is one.
    #[inline]
    pub(super) fn check_joinable(self, cx: &Context, piece: Subject, given: Value, item: usize) -> Result<()> {
        if piece.encoding() == self.encoding() { Ok(()) } else { Err(self.unjoinable(cx, given, item)) }
    }

    #[cold]
    fn unjoinable(self, cx: &Context, given: Value, item: usize) -> Thrown {
        let wanted = if self.encoding() == Encoding::Text { "str instance" } else { "a bytes-like object" };
        cx.type_error(format!("sequence item {item}: expected {wanted}, {} found", cx.type_name(given)))
    }
}

impl<'v> Pattern<'v> {
    pub(super) fn template(self, cx: &mut Context<'v>, source: Subject) -> Result<Template> {
        prepare(cx, source.bytes.len().saturating_mul(16))?;
        let (numbers, groups) = (self.numbers(cx), self.groups(cx));
        let named = |name: &str| numbers.get_str(cx, name)?.as_small_int()?.try_into().ok().filter(|&it| it <= groups);
        Template::parse(source.as_source(), groups, named).map_err(|error| refuse(cx, error, source.frozen))
    }

    fn replacement(self, cx: &mut Context<'v>, given: Value<'v>) -> Result<Replacement<'v>> {
        if Str::exact(given).is_none() && cx.is_callable(given) {
            return Ok(Replacement::Function);
        }
        let source = Subject::decoded(cx, given)?;
        match source.bytes.contains(&b'\\') {
            true => Ok(Replacement::Template(source, self.template(cx, source)?)),
            false => Ok(Replacement::Literal(source)),
        }
    }

    /// The string with its matches replaced, and how many there were.
    pub(super) fn replace(
        self,
        cx: &mut Context<'v>,
        given: Value<'v>,
        string: Value<'v>,
        limit: Option<i64>,
    ) -> Result<(Value<'v>, usize)> {
        let replacement = self.replacement(cx, given)?;
        let subject = Subject::for_pattern(cx, self, string)?;
        // Messages number the pieces of the result as if they were to be joined.
        let (mut out, mut done, mut pieces) = (Vec::new(), 0, 0);
        let count = self.each_match(cx, subject, (Window::WHOLE, limit), |cx, span, matcher, progress| {
            pieces += usize::from(done < span.start);
            append(cx, &mut out, &subject.bytes[std::mem::replace(&mut done, span.end)..span.start])?;
            match &replacement {
                Replacement::Literal(literal) => {
                    subject.check_joinable(cx, *literal, given, pieces)?;
                    append(cx, &mut out, literal.bytes)?;
                }
                Replacement::Template(source, template) => {
                    subject.check_joinable(cx, *source, given, pieces)?;
                    let mut parts = template.parts(subject.bytes, |group| matcher.span(group));
                    parts.try_for_each(|part| append(cx, &mut out, part))?;
                }
                Replacement::Function => {
                    let found = Match::new(cx, self, string, subject.bytes, matcher, progress);
                    let Some(result) = cx.call(given, &[*found])?.some() else { return Ok(()) };
                    let piece = Subject::of(cx, result)?.filter(|piece| piece.encoding() == subject.encoding());
                    append(cx, &mut out, piece.ok_or_else(|| subject.unjoinable(cx, result, pieces))?.bytes)?;
                }
            }
            pieces += 1;
            Ok(())
        })?;
        if count == 0 {
            return Ok((subject.frozen, 0));
        }
        append(cx, &mut out, &subject.bytes[done..])?;
        Ok((if subject.encoding() == Encoding::Text { *finish(cx, out) } else { subject.like(cx, &out) }, count))
    }
}
