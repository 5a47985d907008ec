//! Fences: raw lines between two runs of three backquotes, for a handler to make a form of.

use heddle::*;

use super::Item;
use super::scanner::{Colon, Scanner};
use crate::lang::koskari::data::{Keyword, keyword, symbol};

impl Scanner<'_> {
    /// Reads what follows the opening backquotes.
    pub(super) fn fence<'v>(&mut self, cx: &mut Context<'v>, start: usize) -> Result<Item<'v>> {
        self.eat_while(|next| next == ' ' || next == '\t');
        let name = self.eat_while(|next| !next.is_whitespace() && next != ';');
        if name.is_empty() {
            return Err(self.refuse(cx, start, "fence requires a format name"));
        }
        let options = self.fence_options(cx)?;
        let first_line = self.source.line_number(self.span_from(start).end) + 1;
        let mut lines = Vec::new();
        let indentation = loop {
            if !self.eat("\n") {
                return Err(self.unfinished(cx, start, "fence"));
            }
            cx.poll()?;
            let line = self.eat_while(|next| next != '\n');
            if line.trim() == "```" {
                break line.chars().take_while(|next| next.is_whitespace()).count();
            }
            lines.push(line);
        };
        let mut text = String::new();
        for line in lines {
            let margin = line.chars().take(indentation).take_while(|next| next.is_whitespace());
            text.extend([&line[margin.map(char::len_utf8).sum()..], "\n"]);
        }

        let span = self.span_from(start);
        let item = |value| Item { value, span };
        let facts = [
            ("filename", *cx.str(self.source.name())),
            ("line", first_line.into_value(cx)),
            ("col", indentation.into_value(cx)),
            ("options", self.cells().list(cx, &options, span).value),
        ];
        let facts: Vec<_> = facts.into_iter().flat_map(|(key, value)| [keyword(cx, key), value]).map(item).collect();
        let operands = [item(symbol(cx, name)), item(*cx.str(text)), self.cells().list(cx, &facts, span)];
        Ok(self.cells().headed(cx, "apply-fence", &operands, span))
    }

    fn fence_options<'v>(&mut self, cx: &mut Context<'v>) -> Result<Vec<Item<'v>>> {
        self.colon = Colon::Keyword;
        let mut options = Vec::new();
        while !self.ends_line(self.at) {
            self.skip_spaces();
            let (start, key) = (self.at, self.form(cx)?);
            if Keyword::of(cx, key.value).is_none() || self.ends_line(self.at) {
                return Err(self.refuse(cx, start, "fence option must be a keyword: value pair"));
            }
            self.skip_spaces();
            options.extend([key, self.form(cx)?]);
        }
        self.skip_spaces();
        Ok(options)
    }
}
