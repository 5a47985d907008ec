//! Asking what kind of characters a string holds.

use heddle::*;

use crate::lang::python::text::output::all_code_points;
use crate::lang::python::text::unicode::{self, Case};

/// Whether a string has characters, and they all pass a test.
#[inline]
fn consists_of(cx: &mut Context, string: Str, mut test: impl FnMut(u32) -> bool) -> Result<bool> {
    Ok(string.count() > 0 && all_code_points(cx, string.text(), |_, point, _| Ok(test(point)))?)
}

/// Whether a string has cased characters, and `fits` accepts each, knowing whether it follows another.
#[inline]
fn has_case(cx: &mut Context, string: Str, fits: impl Fn(Case, bool) -> bool) -> Result<bool> {
    let (mut any, mut in_word) = (false, false);
    let all = consists_of(cx, string, |point| {
        let case = unicode::case_of(point);
        any |= case.is_some();
        let follows = std::mem::replace(&mut in_word, case.is_some());
        case.is_none_or(|case| fits(case, follows))
    });
    Ok(all? && any)
}

#[natives]
impl StrClassification {
    /// Tells whether no character lies beyond ASCII.
    fn isascii(this: Str) -> bool {
        this.is_ascii()
    }

    /// Tells whether there are characters, and all are letters.
    fn isalpha(cx: &mut Context, this: Str) -> Result<bool> {
        consists_of(cx, this, unicode::is_letter)
    }

    /// Tells whether there are characters, and all are letters or numeric.
    fn isalnum(cx: &mut Context, this: Str) -> Result<bool> {
        consists_of(cx, this, unicode::is_alphanumeric)
    }

    /// Tells whether there are characters, and all are digits that can form a decimal number.
    fn isdecimal(cx: &mut Context, this: Str) -> Result<bool> {
        consists_of(cx, this, |point| unicode::decimal_value(point).is_some())
    }

    /// Tells whether there are characters, and all are digits, raised or circled ones included.
    fn isdigit(cx: &mut Context, this: Str) -> Result<bool> {
        consists_of(cx, this, |point| unicode::digit_value(point).is_some())
    }

    /// Tells whether there are characters, and all have a numeric value.
    fn isnumeric(cx: &mut Context, this: Str) -> Result<bool> {
        consists_of(cx, this, |point| unicode::numeric_value(point).is_some())
    }

    /// Tells whether there are characters, and all are white space.
    fn isspace(cx: &mut Context, this: Str) -> Result<bool> {
        consists_of(cx, this, unicode::is_space)
    }

    /// Tells whether no character is hidden or a separator, apart from the space.
    fn isprintable(cx: &mut Context, this: Str) -> Result<bool> {
        Ok(this.count() == 0 || consists_of(cx, this, unicode::is_printable)?)
    }

    /// Tells whether the string has the form of a name in source code.
    fn isidentifier(cx: &mut Context, this: Str) -> Result<bool> {
        let starts = this.code_point(0).is_some_and(unicode::starts_identifier);
        Ok(starts && consists_of(cx, this, unicode::continues_identifier)?)
    }

    /// Tells whether there are cased characters, and all are in lower case.
    fn islower(cx: &mut Context, this: Str) -> Result<bool> {
        has_case(cx, this, |case, _| case == Case::Lower)
    }

    /// Tells whether there are cased characters, and all are in upper case.
    fn isupper(cx: &mut Context, this: Str) -> Result<bool> {
        has_case(cx, this, |case, _| case == Case::Upper)
    }

    /// Tells whether there are cased characters, and just those that start a word are not in lower case.
    fn istitle(cx: &mut Context, this: Str) -> Result<bool> {
        has_case(cx, this, |case, follows| (case == Case::Lower) == follows)
    }
}
