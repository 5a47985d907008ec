//! Reading a pattern: sequences, repeats and escapes.

use heddle::regex::parse::MAX_NESTING;
use heddle::regex::{Anchor, Encoding, Folding, Greed, Node, Poll, Set, Stopped, Tree, UNBOUNDED};
use heddle::text::Text;

use super::class::is_word;
use super::group::Groups;

/// Why a pattern was refused, and after how many characters.
pub(super) struct Refusal {
    pub reason: String,
    pub offset: usize,
}

impl From<Stopped> for Refusal {
    fn from(_: Stopped) -> Self {
        Self { reason: "The work was stopped.".to_owned(), offset: 0 }
    }
}

pub(super) type Result<T> = std::result::Result<T, Refusal>;

/// The inline options.
#[derive(Clone, Copy, Default)]
pub(super) struct Options {
    pub ignores_case: bool,
    pub is_multiline: bool,
    pub dot_takes_newline: bool,
    pub captures_only_named: bool,
    pub ignores_space: bool,
}

pub(super) struct Parser<'a> {
    characters: Vec<char>,
    pub at: usize,
    pub options: Options,
    depth: usize,
    /// The groups so far.
    pub seen: Groups,
    /// All the groups, on the second pass.
    pub known: Option<Groups>,
    pub poll: Poll<'a>,
}

/// Reads a pattern twice, since named groups are numbered after all the others.
pub(super) fn parse(pattern: &Text, poll: Poll) -> Result<(Tree, Groups)> {
    let scalar = |point| char::from_u32(point).unwrap_or(char::REPLACEMENT_CHARACTER);
    let characters = pattern.code_points().map(scalar).collect();
    let (options, seen) = (Options::default(), Groups::default());
    let mut parser = Parser { characters, at: 0, options, depth: 0, seen, known: None, poll };
    parser.choice()?;
    if parser.peek().is_some() {
        return parser.refuse("Too many )'s.");
    }
    (parser.at, parser.options) = (0, options);
    parser.known = Some(std::mem::take(&mut parser.seen));
    let root = parser.choice()?;
    Ok((Tree { root, groups: parser.seen.count(), encoding: Encoding::Text }, parser.seen))
}

fn gather(mut nodes: Vec<Node>, wrap: fn(Vec<Node>) -> Node) -> Node {
    if nodes.len() == 1 { nodes.remove(0) } else { wrap(nodes) }
}

impl Parser<'_> {
    pub fn refuse<T>(&self, reason: impl Into<String>) -> Result<T> {
        Err(Refusal { reason: reason.into(), offset: self.at })
    }

    pub fn peek(&self) -> Option<char> {
        self.characters.get(self.at).copied()
    }

    pub fn take_if(&mut self, test: impl FnOnce(char) -> bool) -> Option<char> {
        self.peek().filter(|&next| test(next)).inspect(|_| self.at += 1)
    }

    pub fn take_while(&mut self, most: usize, test: impl Fn(char) -> bool) -> String {
        std::iter::from_fn(|| self.take_if(&test)).take(most).collect()
    }

    pub fn sees(&self, wanted: &str) -> bool {
        wanted.chars().zip(self.at..).all(|(character, index)| self.characters.get(index) == Some(&character))
    }

    pub fn eat(&mut self, wanted: &str) -> bool {
        let is_next = self.sees(wanted);
        self.at += if is_next { wanted.len() } else { 0 };
        is_next
    }

    pub fn folding(&self) -> Folding {
        if self.options.ignores_case { Folding::Unicode } else { Folding::Exact }
    }

    /// Reads something that is inside brackets.
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_NESTING {
            return self.refuse("The pattern is nested too deeply.");
        }
        self.depth += 1;
        let outcome = heddle::with_stack(256 << 10, 2 << 20, || read(self));
        self.depth -= 1;
        outcome
    }

    pub fn choice(&mut self) -> Result<Node> {
        let mut options = vec![self.sequence()?];
        while self.eat("|") {
            options.push(self.sequence()?);
        }
        Ok(gather(options, Node::Choice))
    }

    pub fn sequence(&mut self) -> Result<Node> {
        let mut parts = Vec::new();
        loop {
            (self.poll)(0)?;
            self.skip_comments()?;
            if self.counts()?.is_some() {
                return self.refuse("A quantifier follows nothing that can be repeated.");
            }
            let Some(first) = self.take_if(|next| !matches!(next, '|' | ')')) else {
                return Ok(gather(parts, Node::Sequence));
            };
            let Some(atom) = self.atom(first)? else { continue };
            self.skip_comments()?;
            parts.push(match self.counts()? {
                None => atom,
                Some((min, max)) => {
                    let greed = if self.eat("?") { Greed::Lazy } else { Greed::Greedy };
                    Node::Repeat { body: Box::new(atom), min, max, greed }
                }
            });
        }
    }

    fn skip_comments(&mut self) -> Result<()> {
        loop {
            if self.eat("(?#") {
                self.take_while(usize::MAX, |next| next != ')');
                if !self.eat(")") {
                    return self.refuse("Unterminated (?#...) comment.");
                }
            } else if self.options.ignores_space && self.eat("#") {
                self.take_while(usize::MAX, |next| next != '\n');
            } else if !self.options.ignores_space || self.take_if(|next| next.is_ascii_whitespace()).is_none() {
                return Ok(());
            }
        }
    }

    /// Reads a quantifier, if one is next.
    fn counts(&mut self) -> Result<Option<(usize, usize)>> {
        let start = self.at;
        match self.take_if(|next| "?*+{".contains(next)) {
            None => return Ok(None),
            Some('?') => return Ok(Some((0, 1))),
            Some('*') => return Ok(Some((0, UNBOUNDED))),
            Some('+') => return Ok(Some((1, UNBOUNDED))),
            Some(_) => {}
        }
        let least = self.digits();
        let most = if self.eat(",") { self.digits() } else { least.clone() };
        if least.is_empty() || !self.eat("}") {
            self.at = start;
            return Ok(None);
        }
        let count = |digits: String| match digits.parse::<i32>() {
            Ok(count) => Ok(count as usize),
            Err(_) if digits.is_empty() => Ok(UNBOUNDED),
            Err(_) => self.refuse("The quantifier is too large."),
        };
        let (min, max) = (count(least)?, count(most)?);
        if min > max { self.refuse("Illegal {x,y} with x > y.") } else { Ok(Some((min, max))) }
    }

    fn digits(&mut self) -> String {
        self.take_while(usize::MAX, |next| next.is_ascii_digit())
    }

    /// The part that starts with the character just read. A change of options gives none.
    fn atom(&mut self, first: char) -> Result<Option<Node>> {
        let Options { is_multiline, dot_takes_newline, .. } = self.options;
        Ok(Some(match first {
            '(' => return self.nested(Self::parenthesis),
            '[' => self.class()?,
            '.' if dot_takes_newline => Node::Set(Set::default().negated()),
            '.' => Node::Set(Set::of_ranges(vec![('\n'.into(), '\n'.into())]).negated()),
            '^' => Node::Anchor(if is_multiline { Anchor::LineStart } else { Anchor::Start }),
            '$' => Node::Anchor(if is_multiline { Anchor::LineEnd } else { Anchor::LastLineEnd }),
            '\\' => self.escape()?,
            _ => self.literal(first.into()),
        }))
    }

    fn literal(&self, point: u32) -> Node {
        if self.options.ignores_case {
            Node::Set(self.folding().widen(vec![(point, point)]))
        } else {
            Node::Char(point)
        }
    }

    fn escape(&mut self) -> Result<Node> {
        if self.peek().is_some_and(|next| matches!(next, '1'..='9')) {
            let (start, digits) = (self.at, self.digits());
            // A number of several digits that no group has is octal.
            if digits.len() == 1 || self.known.as_ref().is_none_or(|known| known.number(&digits).is_some()) {
                return self.reference(&digits);
            }
            self.at = start;
        }
        Ok(match self.take_if(|next| "AZzbBk".contains(next)) {
            Some('A') => Node::Anchor(Anchor::Start),
            Some('Z') => Node::Anchor(Anchor::LastLineEnd),
            Some('z') => Node::Anchor(Anchor::End),
            Some('k') => {
                let name = self.bracketed_name()?;
                self.reference(&name)?
            }
            Some(letter) => {
                Node::Boundary { word: Set::default().with_property(is_word, true), negated: letter == 'B' }
            }
            None => match self.class_escape()? {
                Some(class) => Node::Set(class.into_set(self.folding())),
                None => {
                    let point = self.character_escape()?;
                    self.literal(point)
                }
            },
        })
    }

    /// Reads what follows a backslash, where that stands for one character.
    pub fn character_escape(&mut self) -> Result<u32> {
        if let Ok(octal) = u32::from_str_radix(&self.take_while(3, |next| next.is_digit(8)), 8) {
            return Ok(octal & 0xff);
        }
        match self.take_if(|_| true) {
            None => self.refuse("Illegal \\ at end of pattern."),
            Some(letter) if let Some(index) = "abtnvfr".find(letter) => Ok(7 + index as u32),
            Some('e') => Ok(0x1b),
            Some('x') => self.hexadecimal(2),
            Some('u') => self.hexadecimal(4),
            Some('c') => match self.take_if(|next| matches!(next, '@'..='_' | 'a'..='z')) {
                Some(letter) => Ok(u32::from(letter) & 0x1f),
                None => self.refuse("Unrecognized control character."),
            },
            Some(other) if is_word(other.into()) => self.refuse(format!("Unrecognized escape sequence \\{other}.")),
            Some(other) => Ok(other.into()),
        }
    }

    fn hexadecimal(&mut self, count: usize) -> Result<u32> {
        let digits = self.take_while(count, |next| next.is_ascii_hexdigit());
        match u32::from_str_radix(&digits, 16) {
            Ok(point) if digits.len() == count => Ok(point),
            _ => self.refuse("Insufficient or invalid hexadecimal digits."),
        }
    }
}
