//! Whatever is in parentheses. Each `start` here is the position of the opening one.

use super::{Encoding, Node, Parser, Result, Width, error, flag};

fn flag_for(letter: char) -> Option<u32> {
    Some(match letter {
        'a' => flag::ASCII,
        'i' => flag::IGNORE_CASE,
        'L' => flag::LOCALE,
        'm' => flag::MULTILINE,
        's' => flag::DOT_ALL,
        'u' => flag::UNICODE,
        'x' => flag::VERBOSE,
        _ => return None,
    })
}

impl Parser<'_> {
    pub(super) fn parenthesis(&mut self, start: usize, opens_pattern: bool) -> Result<Option<Node>> {
        if !self.cursor.eat('?') {
            return self.group(start).map(Some);
        }
        if self.cursor.peek().is_some_and(|next| next == '-' || flag_for(next).is_some()) {
            return self.flagged(start, opens_pattern);
        }
        let first = self.extension_letter()?;
        let second = matches!(first, 'P' | '<').then(|| self.extension_letter()).transpose()?;
        let inside = self.cursor.at;
        Ok(Some(match (first, second) {
            (':', _) => self.body(start)?,
            ('>', _) => Node::Atomic(Box::new(self.body(start)?)),
            ('=' | '!', _) => Node::Look { body: Box::new(self.body(start)?), back: 0, negated: first == '!' },
            ('<', Some(sign @ ('=' | '!'))) => self.look_behind(start, sign == '!')?,
            ('(', _) => self.conditional(start)?,
            ('#', _) if self.cursor.skip_past(')')? => return Ok(None),
            ('#', _) => return error("missing ), unterminated comment", start),
            ('P', Some('<')) => {
                let (name, number) = (self.group_name('>')?, self.widths.len() + 1);
                if let Some(old) = self.names.insert(name.clone(), number) {
                    return error(
                        format!("redefinition of group name '{name}' as group {number}; was group {old}"),
                        inside,
                    );
                }
                self.group(start)?
            }
            ('P', Some('=')) => {
                let name = self.group_name(')')?;
                self.reference(self.named_group(&name, inside)?, inside)?
            }
            _ => return error(format!("unknown extension {}", self.cursor.since(start + 1)), start + 1),
        }))
    }

    fn extension_letter(&mut self) -> Result<char> {
        self.cursor.next().map_or_else(|| error("unexpected end of pattern", self.cursor.at), Ok)
    }

    fn group_name(&mut self, end: char) -> Result<String> {
        let position = self.cursor.at;
        let name = self.cursor.name(end, "group")?;
        self.cursor.check_group_name(&name, position).map(|()| name)
    }

    fn named_group(&self, name: &str, position: usize) -> Result<usize> {
        self.names.get(name).map_or_else(|| error(format!("unknown group name '{name}'"), position), |&group| Ok(group))
    }

    /// Reads what is inside, and the closing parenthesis.
    fn enclosed<T>(&mut self, start: usize, inside: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.depth += 1;
        let read = inside(self)?;
        self.depth -= 1;
        if self.cursor.eat(')') { Ok(read) } else { error("missing ), unterminated subpattern", start) }
    }

    fn body(&mut self, start: usize) -> Result<Node> {
        self.enclosed(start, Self::choice)
    }

    fn group(&mut self, start: usize) -> Result<Node> {
        self.widths.push(None);
        let number = self.widths.len();
        let body = Box::new(self.body(start)?);
        self.widths[number - 1] = Some(body.width());
        Ok(Node::Group { number, body })
    }

    /// The width of a group that is referred to at a position.
    fn closed_width(&self, group: usize, position: usize) -> Result<Width> {
        match self.widths.get(group - 1) {
            Some(Some(_)) if self.groups_before_look_behind.is_some_and(|outside| group > outside) => {
                error("cannot refer to group defined in the same lookbehind subpattern", self.cursor.at)
            }
            Some(&Some(width)) => Ok(width),
            _ => error("cannot refer to an open group", position),
        }
    }

    pub(super) fn reference(&self, group: usize, position: usize) -> Result<Node> {
        Ok(Node::Reference { group, folding: self.folding(), width: self.closed_width(group, position)? })
    }

    fn look_behind(&mut self, start: usize, negated: bool) -> Result<Node> {
        let outer = self.groups_before_look_behind;
        self.groups_before_look_behind.get_or_insert(self.widths.len());
        let body = Box::new(self.body(start)?);
        self.groups_before_look_behind = outer;
        let width = body.width();
        self.has_uneven_look_behind |= width.min != width.max;
        Ok(Node::Look { body, back: width.min, negated })
    }

    fn conditional(&mut self, start: usize) -> Result<Node> {
        let position = self.cursor.at;
        let name = self.cursor.name(')', "group")?;
        let group = match self.cursor.group_number(&name, position)? {
            Some(0) => return error("bad group number", position),
            Some(number) => number,
            None => self.named_group(&name, position)?,
        };
        self.conditions.push((group, position));
        if self.groups_before_look_behind.is_some() {
            self.closed_width(group, self.cursor.at)?;
        }
        self.enclosed(start, |this| {
            let yes = Box::new(this.sequence(false)?);
            let no = Box::new(if this.cursor.eat('|') { this.sequence(false)? } else { Node::Sequence(Vec::new()) });
            if this.cursor.peek() == Some('|') {
                return error("conditional backref with more than two branches", this.cursor.at);
            }
            Ok(Node::Conditional { group, yes, no })
        })
    }

    /// Reads `(?flags)`, which gives no node, or `(?on-off:…)`.
    fn flagged(&mut self, start: usize, opens_pattern: bool) -> Result<Option<Node>> {
        let on = self.flag_letters(true)?;
        let off = match self.flag_delimiter(")-:", "missing -, : or )")? {
            ')' if opens_pattern => {
                self.flags |= on;
                return Ok(None);
            }
            ')' => return error("global flags not at the start of the expression", start),
            '-' => {
                let off = self.flag_letters(false)?;
                if off == 0 { self.flag_delimiter("", "missing flag") } else { self.flag_delimiter(":", "missing :") }?;
                off
            }
            _ => 0,
        };
        if on & off != 0 {
            return error("bad inline flags: flag turned on and off", self.cursor.at - 1);
        }
        let (outer, replaced) = (self.flags, if on & flag::ALPHABETS == 0 { 0 } else { flag::ALPHABETS });
        self.flags = outer & !replaced & !off | on;
        let body = self.body(start)?;
        self.flags = outer;
        Ok(Some(body))
    }

    fn flag_letters(&mut self, turns_on: bool) -> Result<u32> {
        let mut flags = 0;
        while let Some(flag) = self.cursor.peek().and_then(flag_for) {
            self.cursor.at += 1;
            flags |= flag;
            let complaint = match (flag, self.cursor.encoding) {
                _ if !turns_on && flag & flag::ALPHABETS != 0 => "cannot turn off flags 'a', 'u' and 'L'",
                (flag::LOCALE, Encoding::Text) => "cannot use 'L' flag with a str pattern",
                (flag::UNICODE, Encoding::Bytes) => "cannot use 'u' flag with a bytes pattern",
                _ if (flags & flag::ALPHABETS).count_ones() > 1 => "flags 'a', 'u' and 'L' are incompatible",
                _ => continue,
            };
            return error(format!("bad inline flags: {complaint}"), self.cursor.at);
        }
        Ok(flags)
    }

    fn flag_delimiter(&mut self, allowed: &str, complaint: &str) -> Result<char> {
        let is_letter = self.cursor.peek().is_some_and(char::is_alphabetic);
        let found = self.cursor.next_if(|next| allowed.contains(next));
        found.map_or_else(|| error(if is_letter { "unknown flag" } else { complaint }, self.cursor.at), Ok)
    }
}
