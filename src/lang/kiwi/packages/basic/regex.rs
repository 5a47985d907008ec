//! The `regex` package: the methods of strings, with the pattern first.

use heddle::text::{Text, TextBuf};
use heddle::*;

use crate::lang::kiwi::methods::Patterns;
use crate::lang::kiwi::value::Integer;

#[natives]
impl PatternFirst {
    /// Whether the first match is of at least one character.
    fn test<'v>(cx: &mut Context<'v>, pattern: Str, str: Str<'v>) -> Result<bool> {
        Ok(!Patterns::find(cx, str, pattern)?.is_empty())
    }

    fn find<'v>(cx: &mut Context<'v>, pattern: Str, str: Str<'v>) -> Result<&'v Text> {
        Patterns::find(cx, str, pattern)
    }

    fn r#match<'v>(cx: &mut Context<'v>, pattern: Str, str: Str) -> Result<List<'v>> {
        Patterns::r#match(cx, str, pattern)
    }

    fn named_captures<'v>(cx: &mut Context<'v>, pattern: Str, str: Str) -> Result<Dict<'v>> {
        Patterns::named_captures(cx, str, pattern)
    }

    fn scan<'v>(cx: &mut Context<'v>, pattern: Str, str: Str) -> Result<List<'v>> {
        Patterns::scan(cx, str, pattern)
    }

    fn scan_groups<'v>(cx: &mut Context<'v>, pattern: Str, str: Str) -> Result<List<'v>> {
        Patterns::scan_groups(cx, str, pattern)
    }

    fn replace<'v>(cx: &mut Context<'v>, pattern: Str, str: Str<'v>, replacement: Str) -> Result<Str<'v>> {
        Patterns::rreplace(cx, str, pattern, replacement)
    }

    fn split<'v>(cx: &mut Context<'v>, pattern: Str, str: Str, limit: OrNone<Integer>) -> Result<List<'v>> {
        Patterns::rsplit(cx, str, pattern, limit)
    }

    fn escape(cx: &mut Context, str: &Text) -> Result<TextBuf> {
        Patterns::regex_escape(cx, str)
    }
}
