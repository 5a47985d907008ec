//! The source lines of a frame, with the failing expression underlined.

use std::ops::Range;

use heddle::bytecode::{Source, Span};
use icu_properties::CodePointMapData;
use icu_properties::props::EastAsianWidth;
use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::Ranged;

/// Longer code is not parsed again, which bounds the depth of its tree.
const MAX_PARSED: usize = 2000;

/// How many columns a character takes on a terminal.
fn width(character: char) -> usize {
    let class = CodePointMapData::<EastAsianWidth>::new().get(character);
    if class == EastAsianWidth::Wide || class == EastAsianWidth::Fullwidth { 2 } else { 1 }
}

fn with_tree<T>(code: &str, inspect: impl FnOnce(&Stmt) -> Option<T>) -> Option<T> {
    if code.len() > MAX_PARSED {
        return None;
    }
    let stack = MAX_PARSED << 10;
    heddle::with_stack(stack, 2 * stack, || inspect(ruff_python_parser::parse_module(code).ok()?.suite().first()?))
}

/// The operator or the brackets of an expression, as offsets into it.
fn focus(expression: &str) -> Option<Range<usize>> {
    const OPENING: &str = "(\n";
    let code = format!("{OPENING}{expression}\n)");
    let next_token = |after: &Expr| {
        let mut in_comment = false;
        let found = code[after.end().to_usize()..].find(|character: char| {
            in_comment = character == '#' || (in_comment && character != '\n');
            !(in_comment || character.is_whitespace() || matches!(character, ')' | '\\'))
        });
        Some(after.end().to_usize() + found? - OPENING.len())
    };
    with_tree(&code, |statement| match &*statement.as_expr_stmt()?.value {
        Expr::BinOp(operation) => next_token(&operation.left).map(|start| start..start + operation.op.as_str().len()),
        Expr::Subscript(subscript) => Some(next_token(&subscript.value)?..expression.len()),
        Expr::Call(call) => Some(next_token(&call.func)?..expression.len()),
        _ => None,
    })
}

/// Whether a statement only returns or names the result of the call at `failing`, so that marks would add nothing.
fn is_plain_call(statement: &str, failing: Range<usize>) -> bool {
    let call = with_tree(statement, |statement| match statement {
        Stmt::Return(exit) => {
            exit.value.as_ref()?.as_call_expr().filter(|call| call.func.is_name_expr()).map(Ranged::range)
        }
        Stmt::Assign(store) if matches!(store.targets[..], [Expr::Name(_)]) => {
            store.value.as_call_expr().map(Ranged::range)
        }
        _ => None,
    });
    call.is_some_and(|call| Range::from(call) == failing)
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t', '\x0c']).len()
}

/// The whole lines that a span touches.
struct Excerpt<'a> {
    text: &'a str,
    failing: Range<usize>,
    focus: Option<Range<usize>>,
}

impl Excerpt<'_> {
    fn needs_marks(&self) -> bool {
        let (skipped, Range { start, end }) = (indentation(self.text).min(self.failing.start), self.failing.clone());
        let is_whole = self.text[..start].trim().is_empty() && self.text[end..].trim().is_empty();
        start < end
            && (self.focus.is_some() || !is_whole)
            && !is_plain_call(&self.text[skipped..], start - skipped..end - skipped)
    }

    /// What goes under the line that starts at an offset.
    fn marks(&self, start: usize, line: &str) -> String {
        let mark = |offset: usize| match &self.focus {
            _ if offset < self.failing.start.max(start + indentation(line)) => ' ',
            Some(focus) if !focus.contains(&offset) => '~',
            _ => '^',
        };
        let marked = line.char_indices().take_while(|(at, _)| start + at < self.failing.end);
        marked.flat_map(|(at, character)| std::iter::repeat_n(mark(start + at), width(character))).collect()
    }
}

/// The lines of a span, indented. Of many, only those at its ends and at the ends of its focus are shown.
pub(super) fn excerpt(source: &Source, span: Span) -> String {
    let whole = source.text();
    let [start, end] = [span.start, span.end.max(span.start)].map(|offset| whole.floor_char_boundary(offset as usize));
    let end = start + whole[start..end].trim_end().len();
    let first = whole[..start].rfind('\n').map_or(0, |at| at + 1);
    let text = &whole[first..whole[end..].find('\n').map_or(whole.len(), |at| end + at)];
    let failing = start - first..end - first;
    let focus = focus(&text[failing.clone()]).map(|focus| failing.start + focus.start..failing.start + focus.end);
    let excerpt = Excerpt { text, failing, focus };

    let lines: Vec<_> =
        text.split('\n').scan(0, |at, line| Some((std::mem::replace(at, *at + line.len() + 1), line))).collect();
    let filled = lines.iter().filter(|(_, line)| !line.trim().is_empty());
    let Some(margin) = filled.map(|(_, line)| indentation(line)).min() else { return String::new() };
    let needs_marks = excerpt.needs_marks();
    let mut shown = vec![0, lines.len() - 1];
    for offset in excerpt.focus.iter().filter(|_| needs_marks).flat_map(|focus| [focus.start, focus.end]) {
        let index = lines.partition_point(|&(start, _)| start <= offset) - 1;
        shown.extend(index.saturating_sub(1)..lines.len().min(index + 2));
    }
    shown.sort_unstable();
    shown.dedup();

    let (mut out, mut next) = (String::new(), 0);
    for index in shown {
        if index - next > 1 {
            out += &format!("    ...<{} lines>...\n", index - next);
            next = index;
        }
        for &(start, line) in &lines[next..=index] {
            let line = line.get(margin..).unwrap_or_default().trim_end();
            out += &format!("    {line}\n");
            if needs_marks {
                out += &format!("    {}\n", excerpt.marks(start + margin, line));
            }
        }
        next = index + 1;
    }
    out
}
