//! `re.Pattern`.

use std::sync::Arc;

use heddle::regex::parse::flag;
use heddle::regex::{Anchoring, Encoding, Matcher, Regex};
use heddle::text::TextBuf;
use heddle::*;

use super::flags::{FLAGS, spell};
use super::found::Match;
use super::scan::{Matches, Subject, Window};
use crate::lang::python::objects::{Subscriptable, mapping_proxy};
use crate::lang::python::system::import_module;
use crate::lang::python::text::repr;

/// How much of the source's `repr` a pattern's shows.
const SHOWN: usize = 200;

pub(super) struct Compiled {
    regex: Arc<Regex>,
    /// Absent while a search has it. Guest code that searches meanwhile makes another.
    spare: Option<Box<Matcher>>,
}

impl Compiled {
    pub fn new(regex: Arc<Regex>) -> Self {
        Self { regex, spare: None }
    }
}

impl Opaque for Compiled {
    fn heap_bytes(&self) -> usize {
        self.regex.heap_bytes()
    }
}

/// A compiled regular expression.
#[record(PATTERN)]
pub(super) struct Pattern<'v> {
    /// Its source.
    #[read_only]
    pattern: Value<'v>,
    /// The flags that are in force.
    #[read_only]
    flags: i64,
    /// How many groups it has.
    #[read_only]
    groups: usize,
    /// The number of each named group.
    numbers: Dict<'v>,
    compiled: Data<'v, Compiled>,
    given_flags: i64,
    /// The next in the cache with the same source.
    sibling: Option<Pattern<'v>>,
}

pub(super) static PATTERN: ClassDef = ClassDef::new("Pattern")
    .module("re")
    .fields(Pattern::FIELDS)
    .members(&[PatternMembers::ALL, PatternSearches::ALL, Immutable::ALL, Subscriptable::ALL])
    .sealed();

impl Pattern<'_> {
    #[inline]
    pub(super) fn encoding(self, cx: &Context) -> Encoding {
        if Str::of(self.pattern(cx)).is_some() { Encoding::Text } else { Encoding::Bytes }
    }

    /// Lends out a matcher.
    #[inline]
    pub(super) fn with_matcher<'w, T>(
        self,
        cx: &mut Context<'w>,
        action: impl FnOnce(&mut Context<'w>, &mut Matcher) -> Result<T>,
    ) -> Result<T> {
        let compiled = self.compiled(cx);
        let Compiled { regex, spare } = compiled.get_mut(cx);
        let mut matcher = spare.take().unwrap_or_else(|| Box::new(Matcher::new(regex.clone())));
        let outcome = action(cx, &mut matcher);
        matcher.release();
        compiled.get_mut(cx).spare = Some(matcher);
        outcome
    }
}

/// Methods that look within `pos` and `endpos`.
macro_rules! searches {
    ($(#[$doc:meta] $name:ident = $method:ident($($anchoring:expr)?) -> $result:ty;)*) => {
        #[natives]
        impl PatternSearches {$(
            #[$doc]
            fn $name<'v>(
                cx: &mut Context<'v>,
                this: Pattern<'v>,
                #[named] string: Value<'v>,
                #[named] pos: Option<Clamped>,
                #[named] endpos: Option<Clamped>,
            ) -> Result<$result> {
                this.$method(cx, string, Window(pos, endpos), $($anchoring)?)
            }
        )*}
    };
}

searches! {
    /// Gives the match that starts at `pos`, or `None`.
    r#match = find(Anchoring::Start) -> Option<Match<'v>>;
    /// Gives the match from `pos` to `endpos`, or `None`.
    fullmatch = find(Anchoring::Both) -> Option<Match<'v>>;
    /// Gives the first match, or `None`.
    search = find(Anchoring::Free) -> Option<Match<'v>>;
    /// Lists the text of every match, or of its groups if there are any.
    findall = find_all() -> List<'v>;
    /// Iterates over the matches.
    finditer = iterate() -> Matches<'v>;
}

#[natives]
impl PatternMembers {
    /// Replaces matches with a template, or with what a function gives for each.
    pub(super) fn sub<'v>(
        cx: &mut Context<'v>,
        this: Pattern<'v>,
        #[named] repl: Value<'v>,
        #[named] string: Value<'v>,
        #[named] count: Option<i64>,
    ) -> Result<Value<'v>> {
        Ok(this.replace(cx, repl, string, count)?.0)
    }

    /// Gives what `sub` does, and the number of replacements.
    pub(super) fn subn<'v>(
        cx: &mut Context<'v>,
        this: Pattern<'v>,
        #[named] repl: Value<'v>,
        #[named] string: Value<'v>,
        #[named] count: Option<i64>,
    ) -> Result<(Value<'v>, usize)> {
        this.replace(cx, repl, string, count)
    }

    /// Splits a string at each match, and keeps what the groups matched.
    pub(super) fn split<'v>(
        cx: &mut Context<'v>,
        this: Pattern<'v>,
        #[named] string: Value<'v>,
        #[named] maxsplit: Option<i64>,
    ) -> Result<List<'v>> {
        let subject = Subject::for_pattern(cx, this, string)?;
        let (parts, groups, mut done) = (List::new(cx, &[]), this.groups(cx), 0);
        let keep = |cx: &mut Context, span| {
            let part = subject.slice_or(cx, span, Value::NONE)?;
            parts.push(cx, part)
        };
        this.each_match(cx, subject, (Window::WHOLE, maxsplit), |cx, span, matcher, _| {
            keep(cx, Some(std::mem::replace(&mut done, span.end)..span.start))?;
            (1..=groups).try_for_each(|group| keep(cx, matcher.span(group)))
        })?;
        keep(cx, Some(done..subject.bytes.len())).map(|()| parts)
    }

    /// The number of each named group.
    #[getter]
    fn groupindex<'v>(cx: &mut Context<'v>, this: Pattern<'v>) -> Value<'v> {
        let numbers = this.numbers(cx);
        if numbers.len(cx) == 0 { *Dict::new(cx) } else { mapping_proxy(cx, *numbers) }
    }

    /// The call that would compile it.
    fn __repr__<'v>(cx: &mut Context<'v>, this: Pattern<'v>) -> Result<TextBuf> {
        let (flags, mut by_value) = (this.flags(cx) & !i64::from(flag::UNICODE), FLAGS);
        by_value.sort_unstable_by_key(|flag| flag.2);
        let mut text = TextBuf::from(String::from("re.compile("));
        text.push(repr(cx, this.pattern(cx))?.part(0, SHOWN));
        text.push(if flags == 0 { ")".into() } else { format!(", {})", spell(flags, &by_value, "re.")) });
        Ok(text)
    }

    /// Whether another pattern has the same source and flags.
    fn __eq__<'v>(cx: &mut Context<'v>, this: Pattern<'v>, other: Value<'v>) -> Result<Value<'v>> {
        let Some(other) = Pattern::of(cx, other) else { return Ok(Value::NOT_IMPLEMENTED) };
        Ok(Value::bool(this.flags(cx) == other.flags(cx) && cx.same_or_equal(this.pattern(cx), other.pattern(cx))?))
    }

    /// A hash of the source and the flags.
    fn __hash__<'v>(cx: &mut Context<'v>, this: Pattern<'v>) -> Result<i64> {
        cx.hash((this.pattern(cx), this.flags(cx)).into_value(cx))
    }

    /// Describes how to compile it again.
    fn __reduce__<'v>(cx: &mut Context<'v>, this: Pattern<'v>) -> Result<(Value<'v>, (Value<'v>, i64))> {
        let module = import_module(cx, "re")?;
        Ok((cx.get_attr(module, cx.name("_compile"))?, (this.pattern(cx), this.flags(cx))))
    }
}

/// For objects that never change.
#[natives]
impl Immutable {
    /// The object itself.
    fn __copy__<'v>(this: Value<'v>) -> Value<'v> {
        this
    }

    /// The object itself.
    fn __deepcopy__<'v>(this: Value<'v>, _memo: Value<'v>) -> Value<'v> {
        this
    }
}
