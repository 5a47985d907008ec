//! Bounds the depth of the tree from the tokens alone.
//!
//! The parser has no limit of its own, and dropping a tree recurses, so this has to come first.

use ruff_python_ast::token::TokenKind;
use ruff_python_parser::Mode;
use ruff_python_parser::lexer::lex;

use super::point;
use crate::lang::python::compile::{SyntaxError, SyntaxErrorKind};

const MAX_BRACKETS: usize = 200;
const MAX_INDENTS: usize = 100;
const MAX_DEPTH: usize = 6000;

#[derive(Clone, Copy)]
enum Excess {
    Brackets,
    Indents,
    Depth,
}

/// The inside of a pair of brackets, or of a logical line.
#[derive(Default)]
struct Group {
    /// The operators in the current item. Each may add a level.
    operators: usize,
    /// The depth of the deepest brackets in the current item.
    inner: usize,
    /// The depth of the deepest finished item.
    finished: usize,
    /// The lambdas whose parameters are being read. A comma among those ends no item.
    open_lambdas: usize,
}

impl Group {
    fn depth(&self) -> usize {
        self.finished.max(self.operators + self.inner)
    }

    fn end_item(&mut self) {
        *self = Self { finished: self.depth(), ..Self::default() };
    }
}

/// An upper bound on the depth of the text's tree.
pub(super) fn depth(text: &str, mode: Mode) -> Result<usize, SyntaxError> {
    scan(text, mode).map_err(|excess| {
        let at = point(first_excess(text, mode));
        match excess {
            Excess::Brackets => SyntaxError::new(at, "too many nested parentheses"),
            Excess::Indents => {
                SyntaxError::new(at, "too many levels of indentation").of_kind(SyntaxErrorKind::Indentation)
            }
            Excess::Depth => SyntaxError::new(at, "expression is nested too deeply"),
        }
    })
}

/// The lexer does not give out positions, so this bisects for the longest prefix within the limits.
fn first_excess(text: &str, mode: Mode) -> usize {
    let (mut within, mut beyond) = (0, text.len());
    while beyond - within > 1 {
        let middle = within.midpoint(beyond);
        if scan(&text[..text.floor_char_boundary(middle)], mode).is_ok() {
            within = middle;
        } else {
            beyond = middle;
        }
    }
    text.floor_char_boundary(within)
}

fn scan(text: &str, mode: Mode) -> Result<usize, Excess> {
    use TokenKind::*;
    let mut lexer = lex(text, mode);
    let (mut group, mut enclosing) = (Group::default(), Vec::new());
    let (mut indents, mut most_indents) = (0, 0);
    loop {
        match lexer.next_token() {
            EndOfFile => return Ok(enclosing.iter().map(Group::depth).sum::<usize>() + group.depth() + most_indents),
            Indent if indents + 1 == MAX_INDENTS => return Err(Excess::Indents),
            Indent => {
                indents += 1;
                most_indents = most_indents.max(indents);
            }
            Dedent => indents = indents.saturating_sub(1),
            Lpar | Lsqb | Lbrace if enclosing.len() == MAX_BRACKETS => return Err(Excess::Brackets),
            opener @ (Lpar | Lsqb | Lbrace) => {
                group.operators += usize::from(opener != Lbrace);
                enclosing.push(std::mem::take(&mut group));
            }
            Rpar | Rsqb | Rbrace => {
                if let Some(outer) = enclosing.pop() {
                    group = Group { inner: outer.inner.max(group.depth() + 1), ..outer };
                }
            }
            Newline | Semi => group.end_item(),
            Comma if group.open_lambdas == 0 => group.end_item(),
            Colon => group.open_lambdas = group.open_lambdas.saturating_sub(1),
            Lambda => {
                group.open_lambdas += 1;
                group.operators += 1;
            }
            Plus | Minus | Star | Slash | DoubleSlash | Percent | DoubleStar | At | LeftShift | RightShift | Amper
            | Vbar | CircumFlex | Tilde | Dot | Not | If | Await | Yield | Async | ColonEqual | As => {
                group.operators += 1
            }
            _ => {}
        }
        if group.depth() > MAX_DEPTH {
            return Err(Excess::Depth);
        }
    }
}
