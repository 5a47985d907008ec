//! The layouts: how the blocks of particular heads become forms.
//!
//! A module gives a head a layout, or takes one away, by binding `layout/HEAD`.

use heddle::*;

use super::Item;
use super::fold::{Block, Folder, name_of};
use super::line::Line;
use super::quoted::as_data;
use crate::lang::koskari::data::{Keyword, PAIR, Spine, Symbol, keyword, nil, repr, symbol};
use crate::lang::python::text;

type Items<'v> = Result<Vec<Item<'v>>>;

pub(super) struct Layout {
    heads: &'static [&'static str],
    /// The heads of the blocks that may follow and belong to it.
    pub peers: &'static [&'static str],
    /// Gives the items of the form, from the block and its peers.
    pub fold: for<'v> fn(Folder<'_, 'v>, &mut Context<'v>, Block<'_, 'v>, &[Block<'_, 'v>]) -> Items<'v>,
}

macro_rules! layouts {
    ($($($head:literal)|+, [$($peer:literal),*] => $fold:expr;)*) => {
        static LAYOUTS: &[Layout] = &[$(Layout { heads: &[$($head),+], peers: &[$($peer),*], fold: $fold }),*];
    };
}

layouts! {
    "if", ["elif", "else"] => |f, cx, block, peers| f.conditional(cx, block, peers);
    "try", ["except", "else", "finally"] => |f, cx, block, peers| f.attempt(cx, block, peers);
    "while" | "for-each", ["else"] => |f, cx, block, peers| f.repetition(cx, block, peers);
    "dyn-wind", ["before", "after"] => |f, cx, block, peers| f.wind(cx, block, peers);
    "match", [] => |f, cx, block, _| f.cases(cx, block, Folder::pattern_case);
    "switch", [] => |f, cx, block, _| f.cases(cx, block, Folder::value_case);
    "syntax-rules" | "macro-rules" | "special-rules", [] => |f, cx, block, _| f.rules_with_literals(cx, block);
    "syntax-match" | "macro-match" | "special-match", [] => |f, cx, block, _| f.rules(cx, block);
    "bare-syntax", [] => |f, cx, block, _| f.bare_syntax(cx, block);
    "class" | "build-class" | "define-class" | "define-dataclass", [] => |f, cx, block, _| f.class(cx, block);
    "import-from" | "inline-block", [] => |f, cx, block, _| f.inline(cx, block);
    "quote" | "quasiquote" | "quote-syntax" | "quasiquote-syntax", [] => |f, cx, block, _| f.quotation(cx, block);
    "block", [] => |f, cx, block, _| Ok(block.followed_by(f.arguments(cx, block.body)?));
    "block-begin", [] => |f, cx, block, _| Ok(block.followed_by([f.sequence(cx, block.body, block.span)?]));
}

static HANDLER: ClassDef = ClassDef::new("LayoutHandler").fields(Handler::FIELDS).sealed();

#[record(HANDLER)]
struct Handler<'v> {
    /// Its place in [`LAYOUTS`].
    index: usize,
}

/// Binds `layout/HEAD` for each head that has a layout from the start.
pub fn define_layouts(cx: &mut Context, builtins: Dict) {
    for (index, layout) in LAYOUTS.iter().enumerate() {
        let handler = Handler::create(cx, &[index.into_value(cx)]);
        layout.heads.iter().for_each(|head| builtins.set_str(cx, format!("layout/{head}"), handler));
    }
}

impl Layout {
    pub fn find<'v>(cx: &Context<'v>, globals: Dict, block: Block<'_, 'v>) -> Option<&'static Self> {
        let head = block.name(cx);
        match globals.get_str(cx, format!("layout/{head}")) {
            Some(bound) => Handler::of(cx, bound).map(|handler| &LAYOUTS[handler.index(cx)]),
            None => LAYOUTS.iter().find(|layout| layout.heads.contains(&head)),
        }
    }
}

/// What the layouts share.
impl<'v> Folder<'_, 'v> {
    /// A list of some items and then the forms of a block's body.
    fn clause(self, cx: &mut Context<'v>, front: &[Item<'v>], block: Block<'_, 'v>) -> Result<Item<'v>> {
        let items = [front, &self.forms(cx, block.body)?].concat();
        Ok(self.list(cx, &items, block.span))
    }

    /// The clause of a block that has only a head, such as `else`, with that as a keyword.
    fn keyword_clause(self, cx: &mut Context<'v>, block: Block<'_, 'v>) -> Result<Item<'v>> {
        self.expect_no_arguments(cx, block)?;
        let value = keyword(cx, block.name(cx));
        self.clause(cx, &[Item { value, ..block.head }], block)
    }

    fn expect_no_arguments(self, cx: &mut Context<'v>, block: Block<'_, 'v>) -> Result<()> {
        let Some(first) = block.arguments.first() else { return Ok(()) };
        Err(self.refuse(cx, first.span, format!("{} block does not take arguments", block.name(cx))))
    }

    fn sole_argument(self, cx: &mut Context<'v>, block: Block<'_, 'v>, what: &str) -> Result<Item<'v>> {
        if let [only] = block.arguments {
            return Ok(*only);
        }
        Err(self.refuse(cx, block.head.span, format!("{} block requires exactly one {what}", block.name(cx))))
    }

    /// The peer with this head, of which there may be one.
    fn sole_peer<'a>(self, cx: &mut Context<'v>, peers: &[Block<'a, 'v>], head: &str) -> Result<Option<Block<'a, 'v>>> {
        let found: Vec<_> = peers.iter().filter(|peer| peer.name(cx) == head).take(2).collect();
        match found[..] {
            [_, second] => Err(self.refuse(cx, second.head.span, format!("multiple {head} peers are not allowed"))),
            _ => Ok(found.first().map(|&&peer| peer)),
        }
    }

    /// The one form of a body, or else a `begin` of its forms.
    fn expression(self, cx: &mut Context<'v>, block: Block<'_, 'v>, if_empty: &str) -> Result<Item<'v>> {
        match &self.forms(cx, block.body)?[..] {
            [] => Err(self.refuse(cx, block.head.span, if_empty)),
            [only] => Ok(*only),
            forms => Ok(self.headed(cx, "begin", forms, block.span)),
        }
    }
}

/// The layouts.
impl<'v> Folder<'_, 'v> {
    fn conditional(self, cx: &mut Context<'v>, block: Block<'_, 'v>, peers: &[Block<'_, 'v>]) -> Items<'v> {
        self.sole_peer(cx, peers, "else")?;
        let mut items = vec![Item { value: symbol(cx, "cond"), ..block.head }];
        for (index, &arm) in [block].iter().chain(peers).enumerate() {
            items.push(if index == 0 || arm.name(cx) != "else" {
                let test = self.sole_argument(cx, arm, "condition")?;
                self.clause(cx, &[test], arm)?
            } else if let Some(late) = peers.get(index) {
                return Err(self.refuse(cx, late.head.span, "elif cannot follow else"));
            } else {
                self.keyword_clause(cx, arm)?
            });
        }
        Ok(items)
    }

    fn handler(self, cx: &mut Context<'v>, block: Block<'_, 'v>) -> Result<Item<'v>> {
        const EXAMPLES: &str = "USE form, e.g. [Exception] or [Exception as: e]";
        let refusal = match *block.arguments {
            [] => return self.keyword_clause(cx, block),
            [using] if cx.is_a(using.value, &PAIR) => {
                let is_name = |name| Symbol::of(cx, name).is_some();
                let is_valid = match Spine::of(cx, using.value).items(cx)[..] {
                    [_] => true,
                    [name, _] => is_name(name),
                    [_, key, name] => {
                        Keyword::of(cx, key).is_some_and(|key| key.name(cx).text() == "as") && is_name(name)
                    }
                    _ => false,
                };
                if is_valid {
                    return self.clause(cx, &[using], block);
                }
                let shapes = "a using must be in the form of (EXPR), (SYM EXPR), or (EXPR as: SYM)";
                format!("invalid except USE form: {shapes}, not {}", repr(cx, using.value)?)
            }
            [other] => format!("except requires a bracketed {EXAMPLES}, not {}", text::repr(cx, other.value)?),
            _ => format!("except requires exactly one bracketed {EXAMPLES}"),
        };
        Err(self.refuse(cx, block.arguments[0].span, refusal))
    }

    fn attempt(self, cx: &mut Context<'v>, block: Block<'_, 'v>, peers: &[Block<'_, 'v>]) -> Items<'v> {
        if peers.iter().all(|peer| peer.name(cx) == "else") {
            return Err(self.refuse(cx, block.head.span, "try block requires at least one except or one finally"));
        }
        let mut items = vec![block.head, self.sequence(cx, block.body, block.span)?];
        for &peer in peers {
            if peer.name(cx) == "except" {
                items.push(self.handler(cx, peer)?);
            }
        }
        for head in ["else", "finally"] {
            if let Some(peer) = self.sole_peer(cx, peers, head)? {
                items.push(self.keyword_clause(cx, peer)?);
            }
        }
        Ok(items)
    }

    fn repetition(self, cx: &mut Context<'v>, block: Block<'_, 'v>, peers: &[Block<'_, 'v>]) -> Items<'v> {
        let mut items = block.followed_by(self.forms(cx, block.body)?);
        if let Some(peer) = self.sole_peer(cx, peers, "else")? {
            items.push(self.keyword_clause(cx, peer)?);
        }
        Ok(items)
    }

    fn wind(self, cx: &mut Context<'v>, block: Block<'_, 'v>, peers: &[Block<'_, 'v>]) -> Items<'v> {
        let mut items = vec![block.head];
        for part in [self.sole_peer(cx, peers, "before")?, Some(block), self.sole_peer(cx, peers, "after")?] {
            items.push(match part {
                Some(part) => {
                    self.expect_no_arguments(cx, part).and_then(|()| self.sequence(cx, part.body, part.span))?
                }
                None => Item { value: nil(cx), ..block.head },
            });
        }
        Ok(items)
    }

    /// A `match` or a `switch`. `front` gives what goes before the body in the clause of a `case`.
    fn cases(
        self,
        cx: &mut Context<'v>,
        block: Block<'_, 'v>,
        front: fn(Self, &mut Context<'v>, Block<'_, 'v>) -> Items<'v>,
    ) -> Items<'v> {
        let mut items = vec![block.head, self.sole_argument(cx, block, "value expression")?];
        for (index, line) in block.body.iter().enumerate() {
            let arm = Block::of(line).filter(|_| line.decorators.is_empty());
            items.push(match arm.map(|arm| (arm, arm.name(cx), block.body.get(index + 1))) {
                Some((arm, "case", _)) => front(self, cx, arm).and_then(|front| self.clause(cx, &front, arm))?,
                Some((arm, "else", None)) => self.keyword_clause(cx, arm)?,
                Some((_, "else", Some(late))) => return Err(self.refuse(cx, late.span, "case cannot follow else")),
                _ => {
                    let message = format!("{} body may only contain case or else blocks", block.name(cx));
                    return Err(self.refuse(cx, line.span, message));
                }
            });
        }
        Ok(items)
    }

    fn pattern_case(self, cx: &mut Context<'v>, arm: Block<'_, 'v>) -> Items<'v> {
        let guard_at = arm.arguments.iter().position(|&item| matches!(name_of(cx, item), "when" | "unless"));
        let (pattern, guard) = arm.arguments.split_at(guard_at.unwrap_or(arm.arguments.len()));
        let word = guard.first().map(|&word| name_of(cx, word));
        let refusal = match (pattern, word, guard) {
            ([], None, _) => "case requires a pattern".into(),
            ([], Some(word), _) => format!("case requires a pattern before {word}"),
            (_, None, _) => return Ok(vec![self.list(cx, pattern, arm.span)]),
            (_, Some(word), &[written, test]) => {
                return Ok(vec![self.list(cx, pattern, arm.span), Item { value: keyword(cx, word), ..written }, test]);
            }
            (_, Some(word), _) => format!("{word} guard requires exactly one expression"),
        };
        Err(self.refuse(cx, arm.head.span, refusal))
    }

    fn value_case(self, cx: &mut Context<'v>, arm: Block<'_, 'v>) -> Items<'v> {
        match *arm.arguments {
            [keys] if cx.is_a(keys.value, &PAIR) => Ok(vec![keys]),
            [other] => Err(self.refuse(cx, other.span, "case condition must be a bracketed list of values")),
            _ => Err(self.refuse(cx, arm.head.span, "case requires exactly one condition list")),
        }
    }

    fn rule(self, cx: &mut Context<'v>, line: &Line<'v>) -> Result<Item<'v>> {
        let Some(block) = Block::of(line) else {
            let items = match line.items[..] {
                [only] => Spine::of(cx, only.value).items(cx).into_iter().map(|value| Item { value, ..only }).collect(),
                _ => line.items.clone(),
            };
            return match items[..] {
                [pattern, _] if cx.is_a(pattern.value, &PAIR) => Ok(self.list(cx, &items, line.span)),
                _ => Err(self.refuse(cx, line.span, "rule must be a block")),
            };
        };
        let pattern = match *block.arguments {
            [pattern] if block.name(cx) == "case" => pattern,
            [] if cx.is_a(block.head.value, &PAIR) => block.head,
            _ => self.list(cx, &line.items, block.span),
        };
        let template = self.expression(cx, block, "rule block must have pattern and template")?;
        Ok(self.list(cx, &[pattern, template], block.span))
    }

    fn rules(self, cx: &mut Context<'v>, block: Block<'_, 'v>) -> Items<'v> {
        if block.body.is_empty() {
            return Err(self.refuse(cx, block.head.span, format!("{} requires at least one rule", block.name(cx))));
        }
        Ok(block.followed_by(block.body.iter().map(|line| self.rule(cx, line)).collect::<Items>()?))
    }

    fn rules_with_literals(self, cx: &mut Context<'v>, block: Block<'_, 'v>) -> Items<'v> {
        if block.arguments.is_empty() {
            let message = format!("{} requires literals list and at least one rule", block.name(cx));
            return Err(self.refuse(cx, block.head.span, message));
        }
        self.rules(cx, block)
    }

    fn bare_syntax(self, cx: &mut Context<'v>, block: Block<'_, 'v>) -> Items<'v> {
        if block.arguments.is_empty() {
            return Err(self.refuse(cx, block.head.span, "bare-syntax requires a called-by symbol"));
        }
        Ok(block.followed_by([self.expression(cx, block, "bare-syntax requires a template")?]))
    }

    fn class(self, cx: &mut Context<'v>, block: Block<'_, 'v>) -> Items<'v> {
        let complaint = match block.arguments.len() {
            0 => "requires a name",
            count @ (1 | 2) => {
                let bases = (count == 1).then(|| Item { value: nil(cx), ..block.head });
                return Ok(block.followed_by(bases.into_iter().chain([self.sequence(cx, block.body, block.span)?])));
            }
            _ => "takes at most name and supers",
        };
        Err(self.refuse(cx, block.head.span, format!("{} block {complaint}", block.name(cx))))
    }

    /// The forms of the body's lines join the header's.
    fn inline(self, cx: &mut Context<'v>, block: Block<'_, 'v>) -> Items<'v> {
        let (mut items, mut lines) = (block.followed_by([]), block.body);
        while let [line, rest @ ..] = lines {
            if line.body.is_none() && line.decorators.is_empty() {
                items.extend(&line.items);
                lines = rest;
            } else if line.items.first().is_some_and(|first| Keyword::of(cx, first.value).is_some()) {
                items.extend(self.arguments(cx, &lines[..1])?);
                lines = rest;
            } else {
                items.push(self.take_form(cx, &mut lines)?);
            }
        }
        Ok(items)
    }

    fn quotation(self, cx: &mut Context<'v>, block: Block<'_, 'v>) -> Items<'v> {
        match block.body {
            [inner] if inner.body.is_some() => Ok(vec![block.head, as_data(self, cx, inner)?]),
            _ => Err(self.refuse(cx, block.head.span, format!("{} layout requires one inner block", block.name(cx)))),
        }
    }
}
