//! Changing the case of strings.

use heddle::text::{Text, TextBuf};
use heddle::*;

use crate::lang::python::text::output::{finish, map_code_points, prepare};
use crate::lang::python::text::unicode::{self, Case};

/// The string with each character put in the case that `choose` names for it, if any.
#[inline]
fn recase<'v>(cx: &mut Context<'v>, string: Str, mut choose: impl FnMut(u32) -> Option<Case>) -> Result<Str<'v>> {
    let text = string.text();
    if string.is_ascii() {
        prepare(cx, text.len())?;
        let bytes = text.as_bytes().iter().map(|&byte| match choose(byte.into()) {
            Some(Case::Lower | Case::Folded) => byte.to_ascii_lowercase(),
            Some(Case::Upper | Case::Title) => byte.to_ascii_uppercase(),
            None => byte,
        });
        return Ok(finish(cx, bytes.collect()));
    }
    let mut out = TextBuf::new();
    map_code_points(cx, text, &mut out, |out, point, offset| match choose(point) {
        Some(Case::Lower) if point == 'Σ'.into() && ends_word(text, offset) => out.push("ς"),
        Some(case) => unicode::push_in_case(out, point, case),
        None => out.push_code_point(point),
    })?;
    Ok(cx.string(out))
}

/// Whether the sigma at an offset takes its final form: cased text comes before it, and none after.
fn ends_word(text: &Text, offset: usize) -> bool {
    fn reaches_cased(mut points: impl Iterator<Item = u32>) -> bool {
        points.find(|&point| !unicode::is_case_ignorable(point)).is_some_and(unicode::is_cased)
    }
    reaches_cased(text.slice(..offset).code_points().rev())
        && !reaches_cased(text.slice(offset..).code_points().skip(1))
}

#[natives]
impl StrCase {
    /// Returns the string in lower case.
    fn lower<'v>(cx: &mut Context<'v>, this: Str<'v>) -> Result<Str<'v>> {
        recase(cx, this, |_| Some(Case::Lower))
    }

    /// Returns the string in upper case.
    fn upper<'v>(cx: &mut Context<'v>, this: Str<'v>) -> Result<Str<'v>> {
        recase(cx, this, |_| Some(Case::Upper))
    }

    /// Returns the string with all distinctions of case removed, for comparing.
    fn casefold<'v>(cx: &mut Context<'v>, this: Str<'v>) -> Result<Str<'v>> {
        recase(cx, this, |_| Some(Case::Folded))
    }

    /// Returns the string with its first character in title case, and the rest in lower case.
    fn capitalize<'v>(cx: &mut Context<'v>, this: Str<'v>) -> Result<Str<'v>> {
        let mut next = Case::Title;
        recase(cx, this, |_| Some(std::mem::replace(&mut next, Case::Lower)))
    }

    /// Returns the string with each word starting in title case and going on in lower case.
    fn title<'v>(cx: &mut Context<'v>, this: Str<'v>) -> Result<Str<'v>> {
        let mut next = Case::Title;
        recase(cx, this, |point| {
            Some(std::mem::replace(&mut next, if unicode::is_cased(point) { Case::Lower } else { Case::Title }))
        })
    }

    /// Returns the string with upper and lower case exchanged.
    fn swapcase<'v>(cx: &mut Context<'v>, this: Str<'v>) -> Result<Str<'v>> {
        recase(cx, this, |point| match unicode::case_of(point)? {
            Case::Upper => Some(Case::Lower),
            Case::Lower => Some(Case::Upper),
            Case::Title | Case::Folded => None,
        })
    }
}
