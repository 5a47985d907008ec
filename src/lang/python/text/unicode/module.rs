//! The module `unicodedata`.

use std::cell::Cell;

use heddle::text::{Text, TextBuf};
use heddle::*;
use icu_properties::PropertyNamesShort;
use icu_properties::props::{self, EnumeratedProperty, NamedEnumeratedProperty};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{canonical_combining_class, is_combining_mark};

use super::{assigned, has, property};
use crate::lang::python::ModuleDef;
use crate::lang::python::text::output::{all_code_points, make_room};

pub static MODULE: ModuleDef = ModuleDef {
    functions: &[UnicodeData::ALL],
    finish: |cx, globals| {
        globals.set_str(cx, "unidata_version", "16.0.0");
        Ok(())
    },
    ..ModuleDef::new("unicodedata", "The properties that Unicode gives each character.")
};

/// A line for each character that decomposes: its code point, a semicolon, and its parts.
const DECOMPOSITIONS: &str = include_str!("decompositions.txt");

/// A string of one character, as its code point.
#[derive(Clone, Copy)]
struct Character(u32);

impl<'v> FromValue<'v> for Character {
    fn expected() -> &'static str {
        "a unicode character"
    }

    fn from_value(_: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        Ok(Str::of(value).filter(|string| string.count() == 1).and_then(|string| string.code_point(0)).map(Self))
    }
}

fn abbreviation<P: EnumeratedProperty + NamedEnumeratedProperty>(point: u32) -> &'static str {
    PropertyNamesShort::<P>::new().get(property(point)).unwrap_or_default()
}

/// A property that a character may lack, in which case the caller may have given a default.
fn or_default<'v>(
    cx: &Context<'v>,
    found: Option<impl IntoValue<'v>>,
    default: Option<Value<'v>>,
    complaint: &str,
) -> Result<Value<'v>> {
    found.map(|found| found.into_value(cx)).or(default).ok_or_else(|| cx.value_error(complaint))
}

fn write_all(cx: &mut Context, out: &mut TextBuf, mut characters: impl Iterator<Item = char>) -> Result<()> {
    characters.try_for_each(|character| {
        cx.poll()?;
        make_room(cx, out.encoded_mut(), 0).map(|()| out.push_code_point(character.into()))
    })
}

/// The most combining marks in a row, counting each as the several that it may decompose to.
fn longest_marks(cx: &mut Context, text: &Text) -> Result<usize> {
    let (mut run, mut longest) = (0, 0);
    all_code_points(cx, text, |_, point, _| {
        run = if assigned(point).is_some_and(is_combining_mark) { run + 2 } else { 0 };
        longest = longest.max(run);
        Ok(true)
    })?;
    Ok(longest)
}

fn normalize<'v>(cx: &mut Context<'v>, form: &Text, string: Str<'v>) -> Result<Str<'v>> {
    if !matches!(form.as_bytes(), b"NFC" | b"NFD" | b"NFKC" | b"NFKD") {
        return Err(cx.value_error("invalid normalization form"));
    } else if string.is_ascii() {
        return Ok(string);
    }
    // The normalizer holds a whole run of marks while it sorts them.
    let marks = longest_marks(cx, string.text())?;
    cx.reserve(marks, 4 * size_of::<char>())?;
    let (mut out, mut points) = (TextBuf::new(), string.text().code_points());
    loop {
        // A code point that is no character ends a stretch: nothing combines with it, or moves past it.
        let barrier = Cell::new(None);
        let stretch =
            points.by_ref().map_while(|point| assigned(point).or_else(|| barrier.replace(Some(point)).and(None)));
        match form.as_bytes() {
            b"NFC" => write_all(cx, &mut out, stretch.fuse().nfc()),
            b"NFD" => write_all(cx, &mut out, stretch.fuse().nfd()),
            b"NFKC" => write_all(cx, &mut out, stretch.fuse().nfkc()),
            _ => write_all(cx, &mut out, stretch.fuse().nfkd()),
        }?;
        let Some(point) = barrier.get() else { return Ok(cx.string(out)) };
        cx.poll()?;
        make_room(cx, out.encoded_mut(), 0)?;
        out.push_code_point(point);
    }
}

#[natives]
impl UnicodeData {
    /// Returns a character's name. Without a default, raises ValueError if it has none.
    fn name<'v>(cx: &Context<'v>, character: Character, default: Option<Value<'v>>) -> Result<Value<'v>> {
        or_default(cx, super::name_of(character.0), default, "no such name")
    }

    /// Returns the character with a name, or raises KeyError.
    fn lookup<'v>(cx: &Context<'v>, name: &'v Text) -> Result<Str<'v>> {
        let found = super::named(name.as_bytes()).map(|character| cx.character(character.into()));
        found.ok_or_else(|| cx.error(&classes::KEY_ERROR, format!("undefined character name '{name}'")))
    }

    /// Returns a character's general category, such as 'Lu'.
    fn category(character: Character) -> &'static str {
        abbreviation::<props::GeneralCategory>(character.0)
    }

    /// Returns a character's bidirectional class, such as 'AL'. It is empty for an unassigned one.
    fn bidirectional(character: Character) -> &'static str {
        match property(character.0) {
            props::GeneralCategory::Unassigned => "",
            _ => abbreviation::<props::BidiClass>(character.0),
        }
    }

    /// Returns a character's canonical combining class, which is 0 for most.
    fn combining(character: Character) -> u8 {
        assigned(character.0).map_or(0, canonical_combining_class)
    }

    /// Returns a character's width in East Asian typography, such as 'W'.
    fn east_asian_width(character: Character) -> &'static str {
        abbreviation::<props::EastAsianWidth>(character.0)
    }

    /// Returns 1 if a character is mirrored in right-to-left text, and otherwise 0.
    fn mirrored(character: Character) -> u8 {
        has::<props::BidiMirrored>(character.0).into()
    }

    /// Returns the value of a decimal digit. Without a default, raises ValueError for anything else.
    fn decimal<'v>(cx: &Context<'v>, character: Character, default: Option<Value<'v>>) -> Result<Value<'v>> {
        or_default(cx, super::decimal_value(character.0), default, "not a decimal")
    }

    /// Returns the value of a digit. Without a default, raises ValueError for anything else.
    fn digit<'v>(cx: &Context<'v>, character: Character, default: Option<Value<'v>>) -> Result<Value<'v>> {
        or_default(cx, super::digit_value(character.0), default, "not a digit")
    }

    /// Returns a character's value as a float. Without a default, raises ValueError if it has none.
    fn numeric<'v>(cx: &Context<'v>, character: Character, default: Option<Value<'v>>) -> Result<Value<'v>> {
        or_default(cx, super::numeric_value(character.0), default, "not a numeric character")
    }

    /// Returns the code points that a character decomposes to in one step, in hexadecimal, after any tag.
    fn decomposition(character: Character) -> String {
        if let Some(syllable @ '가'..='힣') = char::from_u32(character.0) {
            return syllable.nfd().map(|jamo| format!("{:04X}", u32::from(jamo))).collect::<Vec<_>>().join(" ");
        }
        let key = format!("\n{:04X};", character.0);
        let start = memchr::memmem::find(DECOMPOSITIONS.as_bytes(), key.as_bytes()).map(|at| at + key.len());
        start.and_then(|start| DECOMPOSITIONS[start..].lines().next()).unwrap_or_default().to_owned()
    }

    /// Returns a string in the normal form 'NFC', 'NFD', 'NFKC' or 'NFKD'.
    fn normalize<'v>(cx: &mut Context<'v>, form: &'v Text, string: Str<'v>) -> Result<Str<'v>> {
        normalize(cx, form, string)
    }

    /// Tells whether a string is in the normal form 'NFC', 'NFD', 'NFKC' or 'NFKD'.
    fn is_normalized<'v>(cx: &mut Context<'v>, form: &'v Text, string: Str<'v>) -> Result<bool> {
        Ok(normalize(cx, form, string)?.text() == string.text())
    }
}
