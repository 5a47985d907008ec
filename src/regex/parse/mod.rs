//! The dialect of Python's `re`: its patterns, its replacement templates, and its words for errors.

mod cursor;
mod escape;
mod group;
mod template;

use foldhash::HashMap;

use self::cursor::Cursor;
use self::escape::Member;
pub use self::template::Template;
use super::{Anchor, Encoding, Folding, Greed, Node, Poll, Property, Set, Stopped, Tree, UNBOUNDED, Width, descend};

/// How deep groups may nest.
pub const MAX_NESTING: usize = 250;

/// The bits that change a pattern's meaning.
pub mod flag {
    /// Letters match their other cases.
    pub const IGNORE_CASE: u32 = 2;
    /// Classes follow the locale, which is always ASCII.
    pub const LOCALE: u32 = 4;
    /// `^` and `$` match at each line.
    pub const MULTILINE: u32 = 8;
    /// `.` matches a newline.
    pub const DOT_ALL: u32 = 16;
    /// Classes and cases cover all of Unicode.
    pub const UNICODE: u32 = 32;
    /// White space and comments are ignored.
    pub const VERBOSE: u32 = 64;
    /// Classes and cases cover only ASCII.
    pub const ASCII: u32 = 256;
    /// Those that exclude each other.
    pub(super) const ALPHABETS: u32 = LOCALE | UNICODE | ASCII;
}

/// What the dialect needs to know about characters.
pub struct Unicode {
    /// What `\d` matches.
    pub is_digit: Property,
    /// What `\s` matches.
    pub is_space: Property,
    /// What `\w` matches.
    pub is_word: Property,
    /// Whether a group may have this name.
    pub is_identifier: fn(&str) -> bool,
    /// The character that `\N{…}` names.
    pub named: fn(&str) -> Option<char>,
}

/// A pattern or a template, as it was written.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    /// Its bytes.
    pub bytes: &'a [u8],
    /// Their encoding, which is also that of the subjects.
    pub encoding: Encoding,
    /// The properties of its characters.
    pub unicode: &'static Unicode,
}

/// Why a pattern or a template was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// It is malformed. The position counts characters.
    Syntax(String, Option<usize>),
    /// Its flags do not go together.
    Flags(&'static str),
    /// A template uses a name that no group has.
    UnknownGroup(String),
    /// A repeat's count does not fit in 32 bits.
    CountTooLarge,
    /// It nests deeper than [`MAX_NESTING`].
    TooDeep,
    /// The poll ended the work.
    Stopped,
}

impl From<Stopped> for Error {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

type Result<T> = std::result::Result<T, Error>;

fn error<T>(message: impl Into<String>, position: usize) -> Result<T> {
    Err(Error::Syntax(message.into(), Some(position)))
}

/// A pattern that has been read.
#[derive(Debug)]
pub struct Parsed {
    /// What it matches.
    pub tree: Tree,
    /// The flags that it was given, that it sets, and that its encoding implies.
    pub flags: u32,
    /// The numbers of its named groups.
    pub names: HashMap<String, usize>,
}

/// Reads a pattern.
pub fn parse(source: Source, flags: u32, poll: Poll) -> Result<Parsed> {
    let mut parser = Parser {
        cursor: Cursor::new(source),
        flags,
        depth: 0,
        widths: Vec::new(),
        names: HashMap::default(),
        groups_before_look_behind: None,
        conditions: Vec::new(),
        has_uneven_look_behind: false,
        poll,
    };
    let root = parser.choice()?;
    let (flags, groups) = (settle_flags(parser.flags, source.encoding)?, parser.widths.len());
    if parser.cursor.peek().is_some() {
        return error("unbalanced parenthesis", parser.cursor.at);
    }
    if let Some(&(group, position)) = parser.conditions.iter().find(|condition| condition.0 > groups) {
        return error(format!("invalid group reference {group}"), position);
    }
    if parser.has_uneven_look_behind {
        return Err(Error::Syntax("look-behind requires fixed-width pattern".into(), None));
    }
    Ok(Parsed { tree: Tree { root, groups, encoding: source.encoding }, flags, names: parser.names })
}

fn settle_flags(flags: u32, encoding: Encoding) -> Result<u32> {
    let has = |wanted: u32| flags & wanted == wanted;
    Err(Error::Flags(match encoding {
        Encoding::Text if has(flag::LOCALE) => "cannot use LOCALE flag with a str pattern",
        Encoding::Text if has(flag::ASCII | flag::UNICODE) => "ASCII and UNICODE flags are incompatible",
        Encoding::Text if !has(flag::ASCII) => return Ok(flags | flag::UNICODE),
        Encoding::Bytes if has(flag::UNICODE) => "cannot use UNICODE flag with a bytes pattern",
        Encoding::Bytes if has(flag::ASCII | flag::LOCALE) => "ASCII and LOCALE flags are incompatible",
        _ => return Ok(flags),
    }))
}

struct Parser<'a> {
    cursor: Cursor,
    /// Those in force at the cursor.
    flags: u32,
    depth: usize,
    /// Of each group so far, once it has closed.
    widths: Vec<Option<Width>>,
    names: HashMap<String, usize>,
    /// How many groups came before the outermost look behind that the cursor is in.
    groups_before_look_behind: Option<usize>,
    /// The groups that conditions test, which may come later, and where they do so.
    conditions: Vec<(usize, usize)>,
    /// Reported last, since any fault of syntax goes first.
    has_uneven_look_behind: bool,
    poll: Poll<'a>,
}

/// One node, or a wrapper of any other number.
fn gather(mut nodes: Vec<Node>, wrap: fn(Vec<Node>) -> Node) -> Node {
    if nodes.len() == 1 { nodes.remove(0) } else { wrap(nodes) }
}

impl Parser<'_> {
    fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    fn is_unicode(&self) -> bool {
        self.cursor.encoding == Encoding::Text && !self.has(flag::ASCII)
    }

    fn folding(&self) -> Folding {
        match (self.has(flag::IGNORE_CASE), self.is_unicode()) {
            (false, _) => Folding::Exact,
            (true, false) => Folding::Ascii,
            (true, true) => Folding::Unicode,
        }
    }

    fn choice(&mut self) -> Result<Node> {
        let mut options = vec![self.sequence(self.depth == 0)?];
        while self.cursor.eat('|') {
            options.push(self.sequence(false)?);
        }
        Ok(gather(options, Node::Choice))
    }

    fn sequence(&mut self, opens_pattern: bool) -> Result<Node> {
        const NOTHING: Option<&str> = Some("nothing to repeat");
        let mut parts = Vec::new();
        // Why a repeat cannot come next, if it cannot.
        let mut objection = NOTHING;
        (self.poll)(0)?;
        while let (start, Some(next)) = (self.cursor.at, self.cursor.next_if(|next| !matches!(next, '|' | ')'))) {
            (self.poll)(0)?;
            if let Some((min, max)) = self.counts(next)? {
                let body = match (objection.replace("multiple repeat"), parts.pop()) {
                    (None, Some(body)) => Box::new(body),
                    (objection, _) => return error(objection.unwrap_or_default(), start),
                };
                let greed = match self.cursor.next_if(|mark| matches!(mark, '?' | '+')) {
                    None => Greed::Greedy,
                    Some('?') => Greed::Lazy,
                    Some(_) => Greed::Possessive,
                };
                parts.push(Node::Repeat { body, min, max, greed });
            } else if let Some(part) = self.atom(next, start, opens_pattern && parts.is_empty())? {
                let is_place = next != '(' && matches!(part, Node::Anchor(_) | Node::Boundary { .. });
                objection = NOTHING.filter(|_| is_place);
                parts.push(part);
            }
        }
        Ok(gather(parts, Node::Sequence))
    }

    /// The least and the most of the repeat that starts with the character just read, if one does.
    fn counts(&mut self, first: char) -> Result<Option<(usize, usize)>> {
        match first {
            '?' => return Ok(Some((0, 1))),
            '*' => return Ok(Some((0, UNBOUNDED))),
            '+' => return Ok(Some((1, UNBOUNDED))),
            '{' if self.cursor.peek() != Some('}') => {}
            _ => return Ok(None),
        }
        let inside = self.cursor.at;
        let least = self.cursor.digits(10, usize::MAX);
        let most = if self.cursor.eat(',') { self.cursor.digits(10, usize::MAX) } else { least.clone() };
        if !self.cursor.eat('}') {
            self.cursor.at = inside;
            return Ok(None);
        }
        let count = |digits: String, default| match digits.parse::<u32>() {
            Ok(count) if count < u32::MAX => Ok(count as usize),
            _ if digits.is_empty() => Ok(default),
            _ => Err(Error::CountTooLarge),
        };
        let (min, max) = (count(least, 0)?, count(most, UNBOUNDED)?);
        if min > max { error("min repeat greater than max repeat", inside) } else { Ok(Some((min, max))) }
    }

    /// The part that starts with the character just read. A comment or a flag gives none.
    fn atom(&mut self, first: char, start: usize, opens_pattern: bool) -> Result<Option<Node>> {
        let by_line = self.has(flag::MULTILINE);
        Ok(Some(match first {
            ' ' | '\t'..='\r' if self.has(flag::VERBOSE) => return Ok(None),
            '#' if self.has(flag::VERBOSE) => return self.cursor.skip_past('\n').map(|_| None),
            '(' if self.depth == MAX_NESTING => return Err(Error::TooDeep),
            '(' => return descend(|| self.parenthesis(start, opens_pattern)),
            '[' => Node::Set(self.set(start)?),
            '.' if self.has(flag::DOT_ALL) => Node::Set(Set::default().negated()),
            '.' => Node::Set(Set::of_ranges(vec![('\n'.into(), '\n'.into())]).negated()),
            '^' => Node::Anchor(if by_line { Anchor::LineStart } else { Anchor::Start }),
            '$' => Node::Anchor(if by_line { Anchor::LineEnd } else { Anchor::LastLineEnd }),
            '\\' => self.escape(start)?,
            _ => self.literal(self.cursor.last_point()),
        }))
    }

    fn literal(&self, point: u32) -> Node {
        if self.folding() == Folding::Exact {
            return Node::Char(point);
        }
        let cases = self.folding().widen(vec![(point, point)]);
        if cases.ranges == [(point, point)] { Node::Char(point) } else { Node::Set(cases) }
    }

    /// Reads a set, after its `[`.
    fn set(&mut self, start: usize) -> Result<Set> {
        let is_negated = self.cursor.eat('^');
        let (first, mut ranges, mut properties) = (self.cursor.at, Vec::new(), Vec::new());
        while self.cursor.at == first || !self.cursor.eat(']') {
            (self.poll)(0)?;
            let from = self.cursor.at;
            let low = self.member(start)?;
            let is_range = self.cursor.peek_at(1) != Some(']') && self.cursor.eat('-');
            match (low, is_range.then(|| self.member(start)).transpose()?) {
                (Member::Char(point), None) => ranges.push((point, point)),
                (Member::Class(property, answer), None) => properties.push((property, answer)),
                (Member::Char(low), Some(Member::Char(high))) if low <= high => ranges.push((low, high)),
                _ => return error(format!("bad character range {}", self.cursor.since(from)), from),
            }
        }
        let add = |set: Set, (property, answer)| set.with_property(property, answer);
        let set = properties.into_iter().fold(self.folding().widen(ranges), add);
        Ok(if is_negated { set.negated() } else { set })
    }

    fn member(&mut self, set_start: usize) -> Result<Member> {
        match self.cursor.next() {
            None => error("unterminated character set", set_start),
            Some('\\') => self.escaped_member(self.cursor.at - 1),
            Some(_) => Ok(Member::Char(self.cursor.last_point())),
        }
    }
}
