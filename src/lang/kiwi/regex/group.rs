//! Whatever is in parentheses, and references to groups.

use foldhash::HashMap;
use heddle::regex::{Node, UNBOUNDED, Width};

use super::class::is_word;
use super::parse::{Parser, Result};

/// The groups of a pattern. Those with no name are numbered first, and one name is one group.
#[derive(Default)]
pub(super) struct Groups {
    unnamed: usize,
    /// For each name, how many others first appeared before it.
    ranks: HashMap<String, usize>,
}

impl Groups {
    pub fn count(&self) -> usize {
        self.unnamed + self.ranks.len()
    }

    /// The group that a name or some digits stand for.
    pub fn number(&self, name: &str) -> Option<usize> {
        match name.parse() {
            Ok(number) => (number <= self.count()).then_some(number),
            Err(_) => self.ranks.get(name).map(|rank| self.unnamed + rank + 1),
        }
    }

    /// The names and their numbers, in order.
    pub fn named(&self) -> impl Iterator<Item = (&str, usize)> {
        let mut named: Vec<_> = self.ranks.iter().map(|(name, rank)| (&**name, self.unnamed + rank + 1)).collect();
        named.sort_unstable_by_key(|&(_, number)| number);
        named.into_iter()
    }
}

/// What matches the same text from its end to its start. It records no groups, and cannot refer to any.
fn backwards(node: &Node) -> Option<Node> {
    let inner = |node: &Node| heddle::with_stack(256 << 10, 2 << 20, || backwards(node));
    Some(match *node {
        Node::Char(_) | Node::Set(_) => Node::Sequence(vec![Node::Back, node.clone(), Node::Back]),
        Node::Sequence(ref parts) => Node::Sequence(parts.iter().rev().map(inner).collect::<Option<_>>()?),
        Node::Choice(ref options) => Node::Choice(options.iter().map(inner).collect::<Option<_>>()?),
        Node::Group { ref body, .. } => inner(body)?,
        Node::Atomic(ref body) => Node::Atomic(Box::new(inner(body)?)),
        Node::Repeat { ref body, min, max, greed } => Node::Repeat { body: Box::new(inner(body)?), min, max, greed },
        Node::Look { .. } | Node::Anchor(_) | Node::Boundary { .. } => node.clone(),
        Node::Back | Node::Reference { .. } | Node::Conditional { .. } => return None,
    })
}

fn look(body: Node, back: usize, negated: bool) -> Node {
    Node::Look { body: Box::new(body), back, negated }
}

impl Parser<'_> {
    /// Reads what follows a `(`.
    pub fn parenthesis(&mut self) -> Result<Option<Node>> {
        Ok(Some(match () {
            () if !self.eat("?") => self.unnamed_group()?,
            () if let Some(negated) = self.look_sign("") => look(self.body()?, 0, negated),
            () if let Some(negated) = self.look_sign("<") => self.look_behind(negated)?,
            () if self.eat(">") => Node::Atomic(Box::new(self.body()?)),
            () if self.eat("(") => self.conditional()?,
            () if self.sees("<") || self.sees("'") => self.named_group()?,
            () => return self.with_options(),
        }))
    }

    /// Reads a prefix and then `=` or `!`, and tells whether it was the latter.
    fn look_sign(&mut self, prefix: &str) -> Option<bool> {
        [false, true].into_iter().find(|&negated| self.eat(&[prefix, if negated { "!" } else { "=" }].concat()))
    }

    /// Reads up to and including the `)`, where options that were set inside end.
    fn enclosed<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let options = self.options;
        let inside = read(self)?;
        self.options = options;
        if self.eat(")") { Ok(inside) } else { self.refuse("Not enough )'s.") }
    }

    fn body(&mut self) -> Result<Node> {
        self.enclosed(Self::choice)
    }

    fn unnamed_group(&mut self) -> Result<Node> {
        if self.options.captures_only_named {
            return self.body();
        }
        self.seen.unnamed += 1;
        Ok(Node::Group { number: self.seen.unnamed, body: Box::new(self.body()?) })
    }

    fn named_group(&mut self) -> Result<Node> {
        let name = self.bracketed_name()?;
        if name.starts_with(|first: char| first.is_ascii_digit()) {
            return self.refuse("A group cannot be given a number.");
        }
        let (number, rank) = (self.group_number(&name)?, self.seen.ranks.len());
        self.seen.ranks.entry(name).or_insert(rank);
        Ok(Node::Group { number, body: Box::new(self.body()?) })
    }

    fn name(&mut self) -> String {
        self.take_while(usize::MAX, |next| is_word(next.into()))
    }

    /// Reads `<name>` or `'name'`.
    pub fn bracketed_name(&mut self) -> Result<String> {
        let (open, name) = (self.take_if(|next| "<'".contains(next)), self.name());
        if open.is_none() || name.is_empty() || !self.eat(if open == Some('<') { ">" } else { "'" }) {
            return self.refuse("Invalid group name.");
        }
        Ok(name)
    }

    fn group_number(&self, name: &str) -> Result<usize> {
        let number = self.known.as_ref().map_or(Some(1), |known| known.number(name).filter(|&number| number > 0));
        number.map_or_else(|| self.refuse(format!("Reference to undefined group {name}.")), Ok)
    }

    pub fn reference(&self, name: &str) -> Result<Node> {
        let width = Width { min: 0, max: UNBOUNDED };
        Ok(Node::Reference { group: self.group_number(name)?, folding: self.folding(), width })
    }

    fn look_behind(&mut self, negated: bool) -> Result<Node> {
        let (groups_before, body) = (self.seen.count(), self.body()?);
        let Width { min, max } = body.width();
        if min == max {
            return Ok(look(body, min, negated));
        }
        let Some(reversed) = backwards(&body) else {
            return self.refuse("A look behind of varying length cannot refer to a group.");
        };
        // Once the start is found, a pass forwards records the groups.
        let has_groups = self.seen.count() > groups_before;
        Ok(look(if has_groups { Node::Sequence(vec![reversed, body]) } else { reversed }, 0, negated))
    }

    /// Reads what follows `(?(`.
    fn conditional(&mut self) -> Result<Node> {
        let name = self.name();
        if name.is_empty() || !self.eat(")") {
            return self.refuse("A condition must be the name or the number of a group.");
        }
        let group = self.group_number(&name)?;
        self.enclosed(|this| {
            let yes = Box::new(this.sequence()?);
            let no = Box::new(if this.eat("|") { this.sequence()? } else { Node::Sequence(Vec::new()) });
            Ok(Node::Conditional { group, yes, no })
        })
    }

    /// Reads `on-off)`, which holds to the end of the enclosing group, or `on-off:…)`.
    fn with_options(&mut self) -> Result<Option<Node>> {
        let (outer, mut turns_on) = (self.options, true);
        while let Some(letter) = self.take_if(|next| "imnsxIMNSX+-".contains(next)) {
            match letter.to_ascii_lowercase() {
                'i' => self.options.ignores_case = turns_on,
                'm' => self.options.is_multiline = turns_on,
                'n' => self.options.captures_only_named = turns_on,
                's' => self.options.dot_takes_newline = turns_on,
                'x' => self.options.ignores_space = turns_on,
                sign => turns_on = sign == '+',
            }
        }
        if self.eat(")") {
            return Ok(None);
        } else if !self.eat(":") {
            return self.refuse("Unrecognized grouping construct.");
        }
        let body = self.body()?;
        self.options = outer;
        Ok(Some(body))
    }
}
