//! Matching without regard to case. Sets are widened once, so the matcher folds only for references.

use super::Set;

/// Which letters match their other cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Folding {
    /// None do.
    Exact,
    /// Those of ASCII.
    Ascii,
    /// All that have a case of one character.
    Unicode,
}

/// Stretches that hold every letter with another case.
#[rustfmt::skip]
const CASED: &[(u32, u32)] = &[
    (0x41, 0x5a), (0x61, 0x7a), (0xb5, 0x2af), (0x345, 0x587), (0x10a0, 0x10ff), (0x13a0, 0x13fd), (0x1c80, 0x1cbf),
    (0x1d79, 0x1ffc), (0x2126, 0x2184), (0x24b6, 0x24e9), (0x2c00, 0x2d2d), (0xa640, 0xa7ff), (0xab53, 0xabbf),
    (0xff21, 0xff5a), (0x10400, 0x105bc), (0x10c80, 0x10d85), (0x118a0, 0x118df), (0x16e40, 0x16e7f), (0x1e900, 0x1e943),
];

/// Letters that are all cases of one another, though upper and lower case alone do not link each pair.
#[rustfmt::skip]
const FAMILIES: &[&str] = &[
    "iIıİ", "kK\u{212a}", "sSſ", "åÅ\u{212b}", "ßẞ", "Ǆǅǆ", "Ǉǈǉ", "Ǌǋǌ", "Ǳǲǳ", "ṡṠẛ", "ﬅﬆ",
    "βΒϐ", "εΕϵ", "θΘϑϴ", "ιΙ\u{345}\u{1fbe}", "κΚϰ", "μΜ\u{b5}", "πΠϖ", "ρΡϱ", "σΣς", "φΦϕ", "ωΩ\u{2126}",
    "\u{390}\u{1fd3}", "\u{3b0}\u{1fe3}", "вВᲀ", "дДᲁ", "оОᲂ", "сСᲃ", "тТᲄᲅ", "ъЪᲆ", "ѣѢᲇ", "ꙋꙊᲈ",
];

fn lower(letter: char) -> char {
    letter.to_lowercase().next().unwrap_or(letter)
}

fn upper(letter: char) -> u32 {
    match (u32::from(letter), letter.to_uppercase()) {
        // With an iota beneath it, a Greek letter's full upper case is two letters.
        (point @ 0x1f80..=0x1faf, _) => point | 8,
        (point @ (0x1fb3 | 0x1fc3 | 0x1ff3), _) => point + 9,
        (point, mut capitals) => {
            if capitals.len() == 1 {
                capitals.next().map_or(point, u32::from)
            } else {
                point
            }
        }
    }
}

impl Folding {
    /// A form of a character that its other cases share.
    pub(super) fn fold(self, point: u32) -> u32 {
        match (self, char::from_u32(point)) {
            (Self::Ascii, Some(letter)) => letter.to_ascii_lowercase().into(),
            (Self::Unicode, Some(letter)) => lower(letter).into(),
            _ => point,
        }
    }

    /// The set of the characters in some ranges, and of their other cases.
    pub fn widen(self, ranges: Vec<(u32, u32)>) -> Set {
        let given = Set::of_ranges(ranges);
        let (cased, families) = match self {
            Self::Exact => return given,
            Self::Ascii => (&CASED[..2], &[][..]),
            Self::Unicode => (CASED, FAMILIES),
        };
        let mut others = Vec::new();
        for &(first, last) in &given.ranges {
            let letters = cased.iter().flat_map(|&(low, high)| first.max(low)..=last.min(high));
            others.extend(letters.filter_map(char::from_u32).flat_map(|it| [lower(it).into(), upper(it)]));
        }
        for family in families.iter().map(|family| family.chars().map(u32::from)) {
            if family.clone().any(|member| given.in_ranges(member)) {
                others.extend(family);
            }
        }
        Set::of_ranges(given.ranges.into_iter().chain(others.into_iter().map(|point| (point, point))).collect())
    }
}
