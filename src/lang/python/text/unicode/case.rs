//! Case. The standard library maps to upper and lower case, and the other two mappings follow from those.

use heddle::text::TextBuf;
use icu_properties::props::{self, GeneralCategory};

use super::{as_ascii, assigned, has, property};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Case {
    Lower,
    Upper,
    Title,
    /// The form that is the same for all cases of a character.
    Folded,
}

/// The case that a character is in, which is never `Folded`.
#[inline]
pub fn case_of(point: u32) -> Option<Case> {
    match as_ascii(point) {
        Some(b'a'..=b'z') => Some(Case::Lower),
        Some(b'A'..=b'Z') => Some(Case::Upper),
        Some(_) => None,
        None if has::<props::Lowercase>(point) => Some(Case::Lower),
        None if has::<props::Uppercase>(point) => Some(Case::Upper),
        None => (property::<GeneralCategory>(point) == GeneralCategory::TitlecaseLetter).then_some(Case::Title),
    }
}

#[inline]
pub fn is_cased(point: u32) -> bool {
    case_of(point).is_some()
}

pub fn is_case_ignorable(point: u32) -> bool {
    has::<props::CaseIgnorable>(point)
}

/// Appends a character in another case, which may take several.
pub fn push_in_case(out: &mut TextBuf, point: u32, case: Case) {
    let start = out.len();
    if let Some(character) = assigned(point) {
        let push = |mapped: char| assigned(mapped.into()).into_iter().for_each(|it| out.push_code_point(it.into()));
        match case {
            Case::Lower => character.to_lowercase().for_each(push),
            Case::Upper => character.to_uppercase().for_each(push),
            Case::Title => map_to_title(character, push),
            Case::Folded => fold(character, push),
        }
    }
    // Either the character or its counterpart belongs to a later version of Unicode.
    if out.len() == start {
        out.push_code_point(point);
    }
}

fn map_to_title(character: char, mut push: impl FnMut(char)) {
    const IOTA_SUBSCRIPT: char = '\u{345}';
    let offset = |by: u32| char::from_u32(u32::from(character) + by).unwrap_or(character);
    match character {
        'Ǆ' | 'Ǉ' | 'Ǌ' | 'Ǳ' => push(offset(1)),
        'ǆ' => push('ǅ'),
        'ǉ' => push('ǈ'),
        'ǌ' => push('ǋ'),
        'ǳ' => push('ǲ'),
        _ if !has::<props::ChangesWhenTitlecased>(character.into()) => push(character),
        // Greek keeps an iota beneath its letter, where upper case would set it beside.
        'ᾀ'..='ᾯ' => push(offset(8)),
        'ᾳ' | 'ῃ' | 'ῳ' => push(offset(9)),
        'ᾲ' | 'ᾴ' | 'ᾷ' | 'ῂ' | 'ῄ' | 'ῇ' | 'ῲ' | 'ῴ' | 'ῷ' => {
            character.to_uppercase().for_each(|part| push(if part == 'Ι' { IOTA_SUBSCRIPT } else { part }));
        }
        // Of a ligature's letters, only the first stays a capital.
        _ => {
            let mut has_capital = false;
            for part in character.to_uppercase() {
                if has_capital {
                    part.to_lowercase().for_each(&mut push)
                } else {
                    push(part)
                }
                has_capital |= is_cased(part.into());
            }
        }
    }
}

fn fold(character: char, mut push: impl FnMut(char)) {
    match character {
        'ı' => push(character),
        'ẞ' => "ss".chars().for_each(push),
        // Cherokee had only capitals when its folding was fixed.
        '\u{13a0}'..='\u{13fd}' | '\u{ab70}'..='\u{abbf}' => character.to_uppercase().for_each(push),
        _ => character.to_uppercase().flat_map(char::to_lowercase).for_each(push),
    }
}
