//! `re`, on the core's matcher.

mod compile;
mod error;
mod flags;
mod found;
mod pattern;
mod replace;
mod scan;

use heddle::regex::Anchoring;
use heddle::text::Text;
use heddle::*;

use self::compile::compile;
use self::found::Match;
use self::pattern::{Pattern, PatternMembers};
use self::scan::{Matches, Subject, Window};
use super::text::output::make_room;
use super::{Area, ModuleDef};

pub(super) static AREA: Area = Area { modules: &[&MODULE], ..Area::EMPTY };

const PUBLIC: &str = "match fullmatch search sub subn split findall finditer compile purge escape error Pattern Match \
    A I L M S X U ASCII IGNORECASE LOCALE MULTILINE DOTALL VERBOSE UNICODE NOFLAG RegexFlag PatternError";

static MODULE: ModuleDef = ModuleDef {
    functions: &[Functions::ALL, Searches::ALL, Replacements::ALL],
    classes: &[&pattern::PATTERN, &found::MATCH, &error::PATTERN_ERROR, &flags::REGEX_FLAG],
    finish: |cx, globals| {
        globals.set_str(cx, "error", cx.class(&error::PATTERN_ERROR));
        globals.set_str(cx, "__all__", PUBLIC.split(' ').collect::<Vec<_>>());
        flags::define(cx, globals)
    },
    ..ModuleDef::new("re", "Regular expressions, for strings and for bytes.")
};

/// The text of each group, from 0 on, if a pattern matches at the start of a string.
pub(super) fn match_groups<'v>(
    cx: &mut Context<'v>,
    pattern: Str<'v>,
    string: Str<'v>,
) -> Result<Option<Vec<&'v Text>>> {
    let found = compile(cx, *pattern, None)?.find(cx, *string, Window::WHOLE, Anchoring::Start)?;
    Ok(found.map(|found| found.byte_spans(cx).map(|span| string.text().slice(span.unwrap_or_default())).collect()))
}

/// Functions that differ only in which ends of the match are fixed.
macro_rules! searches {
    ($(#[$doc:meta] $name:ident $anchoring:ident)*) => {
        #[natives]
        impl Searches {$(
            #[$doc]
            fn $name<'v>(
                cx: &mut Context<'v>,
                #[named] pattern: Value<'v>,
                #[named] string: Value<'v>,
                #[named] flags: Option<i64>,
            ) -> Result<Option<Match<'v>>> {
                compile(cx, pattern, flags)?.find(cx, string, Window::WHOLE, Anchoring::$anchoring)
            }
        )*}
    };
}

searches! {
    /// Gives the match at the start of the string, or `None`.
    r#match Start
    /// Gives the match of the whole string, or `None`.
    fullmatch Both
    /// Gives the first match anywhere in the string, or `None`.
    search Free
}

/// Functions that compile a pattern and call its method of the same name.
macro_rules! replacements {
    ($(#[$doc:meta] $name:ident -> $result:ty;)*) => {
        #[natives]
        impl Replacements {$(
            #[$doc]
            fn $name<'v>(
                cx: &mut Context<'v>,
                #[named] pattern: Value<'v>,
                #[named] repl: Value<'v>,
                #[named] string: Value<'v>,
                #[named] count: Option<i64>,
                #[named] flags: Option<i64>,
            ) -> Result<$result> {
                let pattern = compile(cx, pattern, flags)?;
                PatternMembers::$name(cx, pattern, repl, string, count)
            }
        )*}
    };
}

replacements! {
    /// Replaces matches with a template, or with what a function gives for each.
    sub -> Value<'v>;
    /// Gives what `sub` does, and the number of replacements.
    subn -> (Value<'v>, usize);
}

#[natives]
impl Functions {
    /// Gives the `Pattern` for a regular expression.
    fn compile<'v>(
        cx: &mut Context<'v>,
        #[named] pattern: Value<'v>,
        #[named] flags: Option<i64>,
    ) -> Result<Pattern<'v>> {
        compile(cx, pattern, flags)
    }

    /// Rebuilds a pickled pattern.
    fn _compile<'v>(cx: &mut Context<'v>, pattern: Value<'v>, flags: i64) -> Result<Pattern<'v>> {
        compile(cx, pattern, Some(flags))
    }

    /// Empties the cache of compiled patterns.
    fn purge(cx: &mut Context) {
        compile::purge(cx);
    }

    /// Splits a string at each match, and keeps what the groups matched.
    fn split<'v>(
        cx: &mut Context<'v>,
        #[named] pattern: Value<'v>,
        #[named] string: Value<'v>,
        #[named] maxsplit: Option<i64>,
        #[named] flags: Option<i64>,
    ) -> Result<List<'v>> {
        let pattern = compile(cx, pattern, flags)?;
        PatternMembers::split(cx, pattern, string, maxsplit)
    }

    /// Lists the text of every match, or of its groups if there are any.
    fn findall<'v>(
        cx: &mut Context<'v>,
        #[named] pattern: Value<'v>,
        #[named] string: Value<'v>,
        #[named] flags: Option<i64>,
    ) -> Result<List<'v>> {
        compile(cx, pattern, flags)?.find_all(cx, string, Window::WHOLE)
    }

    /// Iterates over the matches.
    fn finditer<'v>(
        cx: &mut Context<'v>,
        #[named] pattern: Value<'v>,
        #[named] string: Value<'v>,
        #[named] flags: Option<i64>,
    ) -> Result<Matches<'v>> {
        compile(cx, pattern, flags)?.iterate(cx, string, Window::WHOLE)
    }

    /// Puts a backslash before each character that could have a meaning in a pattern.
    fn escape<'v>(cx: &mut Context<'v>, #[named] pattern: Value<'v>) -> Result<Value<'v>> {
        let source = Subject::decoded(cx, pattern)?;
        let mut escaped = Vec::new();
        make_room(cx, &mut escaped, 2 * source.bytes.len())?;
        for &byte in source.bytes {
            if matches!(byte, b'\t'..=b'\r' | b' ' | b'#' | b'$' | b'&' | b'('..=b'+' | b'-' | b'.' | b'?' | b'['..=b'^' | b'{'..=b'~')
            {
                escaped.push(b'\\');
            }
            escaped.push(byte);
        }
        Ok(source.like(cx, &escaped))
    }
}
