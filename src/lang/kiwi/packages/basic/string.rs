//! The `string` package, whose functions are also methods of strings. They take any value as it prints.

use heddle::text::{Text, TextBuf};
use heddle::*;

use super::random::up_to;
use crate::lang::kiwi::methods::{characters, is_space, lowercase, skip_while, uppercase};
use crate::lang::kiwi::value::{Integer, append, printed, raise, repeat_text, rounded_integer};

/// The words that `smart_titleize` keeps small, unless it is told others.
const MINOR_WORDS: [&str; 14] =
    ["a", "an", "and", "but", "by", "for", "in", "nor", "of", "on", "or", "the", "to", "with"];

/// An argument in its printed form, with room reserved for a result of about its size.
#[derive(Clone, Copy)]
struct Printed<'v>(Str<'v>);

impl<'v> FromValue<'v> for Printed<'v> {
    fn expected() -> &'static str {
        "string"
    }

    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        let string = printed(cx, value)?;
        cx.reserve(string.text().len(), 2)?;
        cx.spend(string.text().len());
        Ok(Some(Self(string)))
    }
}

impl<'v> Printed<'v> {
    fn points(self) -> text::CodePoints<'v> {
        self.0.text().code_points()
    }

    fn is_all(self, test: fn(&u8) -> bool) -> bool {
        self.0.text().as_bytes().iter().all(test)
    }

    /// The stretches between white space.
    fn words(self) -> impl Iterator<Item = &'v Text> {
        let mut rest = self.0.text();
        std::iter::from_fn(move || {
            let start = skip_while(rest, is_space);
            rest = skip_while(start, |point| !is_space(point));
            Some(start.slice(..start.len() - rest.len())).filter(|word| !word.is_empty())
        })
    }

    /// Pads to a width, of which `share` gives the part that goes in front.
    fn pad(self, cx: &mut Context, width: Value, padding: OrNone<Str>, share: fn(i64) -> i64) -> Result<TextBuf> {
        let missing = rounded_integer(cx, width)?.saturating_sub(self.0.count() as i64);
        let filler = padding.0.filter(|padding| padding.count() == 1).map_or(Text::new(" "), Str::text);
        let mut out = repeat_text(cx, filler, share(missing))?.text().to_owned();
        append(cx, &mut out, self.0)?;
        repeat_text(cx, filler, missing - share(missing)).and_then(|after| append(cx, &mut out, after))?;
        Ok(out)
    }
}

fn capitalized(word: &Text) -> TextBuf {
    let mut points = word.code_points();
    points.next().map(uppercase).into_iter().chain(points.map(lowercase)).collect()
}

fn spaced(cx: &mut Context, words: impl Iterator<Item = impl AsRef<Text>>) -> Result<TextBuf> {
    let mut out = TextBuf::new();
    for word in words {
        cx.poll()?;
        out.push(if out.is_empty() { "" } else { " " });
        out.push(word);
    }
    Ok(out)
}

#[natives]
impl Layout {
    fn padstart(cx: &mut Context, this: Printed, size: Value, padding: OrNone<Str>) -> Result<TextBuf> {
        this.pad(cx, size, padding, |missing| missing)
    }

    fn padend(cx: &mut Context, this: Printed, size: Value, padding: OrNone<Str>) -> Result<TextBuf> {
        this.pad(cx, size, padding, |_| 0)
    }

    fn center(cx: &mut Context, this: Printed, width: Value, padding: OrNone<Str>) -> Result<TextBuf> {
        this.pad(cx, width, padding, |missing| missing / 2)
    }

    /// Repeats each character.
    fn echo(cx: &mut Context, this: Printed, count: Integer) -> Result<TextBuf> {
        let count = count.0.max(0) as usize;
        cx.reserve(count, 2 * this.0.text().len())?;
        Ok(this.points().flat_map(|point| std::iter::repeat_n(point, count)).collect())
    }

    /// Takes a character from each in turn, and then the rest of the longer.
    fn interweave(this: Printed, input2: Printed) -> TextBuf {
        let (mut first, mut second) = (this.points(), input2.points());
        (0..this.0.count().max(input2.0.count())).flat_map(|_| [first.next(), second.next()]).flatten().collect()
    }

    fn mirror(this: Printed, delimiter: OrNone<Printed>) -> TextBuf {
        this.points().chain(delimiter.0.into_iter().flat_map(Printed::points)).chain(this.points().rev()).collect()
    }

    fn shuffle(cx: &mut Context, this: Printed) -> Result<TextBuf> {
        cx.reserve(this.0.count(), 2 * size_of::<u32>())?;
        let mut points: Vec<_> = this.points().collect();
        for last in 1..points.len() {
            cx.poll()?;
            points.swap(last, up_to(cx, last as u64) as usize);
        }
        Ok(points.into_iter().collect())
    }

    /// Keeps the ASCII letters, digits and hyphens, in lower case, and makes each space a hyphen.
    fn slug(this: Printed) -> String {
        let kept = this.0.text().as_bytes().iter().filter(|byte| byte.is_ascii_alphanumeric() || b" -".contains(byte));
        kept.map(|&byte| if byte == b' ' { '-' } else { byte.to_ascii_lowercase().into() }).collect()
    }

    fn squish(cx: &mut Context, this: Printed) -> Result<TextBuf> {
        spaced(cx, this.words())
    }

    fn capitalize(this: Printed) -> TextBuf {
        capitalized(this.0.text())
    }

    fn titleize(cx: &mut Context, this: Printed) -> Result<TextBuf> {
        spaced(cx, this.words().map(capitalized))
    }

    /// Capitalizes the first word, and every other that is not a minor one.
    fn smart_titleize(cx: &mut Context, this: Printed, keep_lowercase: OrNone<List>) -> Result<TextBuf> {
        let given = keep_lowercase.0.map(|words| cx.pin_all(words.items(cx)));
        let minor: foldhash::HashSet<_> = match &given {
            Some(words) => words.iter().filter_map(|&word| Str::exact(word)).map(Str::text).collect(),
            None => MINOR_WORDS.into_iter().map(Text::new).collect(),
        };
        let words = this.words().enumerate().map(|(index, word)| {
            let small: TextBuf = word.code_points().map(lowercase).collect();
            if index > 0 && minor.contains(&*small) { small } else { capitalized(word) }
        });
        spaced(cx, words)
    }

    fn to_upper(this: Printed) -> TextBuf {
        this.points().map(uppercase).collect()
    }

    fn to_lower(this: Printed) -> TextBuf {
        this.points().map(lowercase).collect()
    }
}

#[natives]
impl Tests {
    fn is_numeric(this: Printed) -> bool {
        this.is_all(u8::is_ascii_digit)
    }

    fn is_alpha(this: Printed) -> bool {
        this.is_all(u8::is_ascii_alphabetic)
    }

    fn is_alphanumeric(this: Printed) -> bool {
        this.is_all(u8::is_ascii_alphanumeric)
    }

    fn is_upper(this: Printed) -> bool {
        this.points().all(|point| uppercase(point) == point)
    }

    fn is_lower(this: Printed) -> bool {
        this.points().all(|point| lowercase(point) == point)
    }

    /// Whether it holds any string of a list, or any character of a string.
    fn contains_any<'v>(cx: &mut Context<'v>, this: Printed, matches: OrNone<Value<'v>>) -> Result<bool> {
        let Some(matches) = matches.0 else { return Ok(false) };
        let wanted = match Str::exact(matches) {
            Some(string) => characters(cx, string.text())?,
            None => List::exact(matches).ok_or_else(|| raise(cx, "KiwiError", "matches must be a list"))?,
        };
        for part in cx.pin_all(wanted.items(cx)) {
            cx.spend(this.0.text().len());
            cx.poll()?;
            if this.0.text().find(printed(cx, part)?.text()).is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
