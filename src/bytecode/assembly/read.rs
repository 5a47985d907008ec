//! The outline of a file: its header, its sources, and how its functions nest.

use std::sync::Arc;

use super::function::{Draft, Reader, Table};
use super::scanner::{Mistake, Result, Scanner};
use super::{MAX_NESTING, VERSION};
use crate::bytecode::{Source, Verified};

/// Gives the name of the language, and its offset.
pub(super) fn header<'a>(scanner: &mut Scanner<'a>) -> Result<(&'a str, u32)> {
    if u32::try_from(scanner.rest().len() + scanner.offset() as usize).is_err() {
        return Err(Mistake::new(0, "the file is over 4 GB"));
    }
    while scanner.eat('\n') {}
    if !scanner.eat_word("hasm") {
        return Err(scanner.expected(format!("'hasm {VERSION}'")));
    }
    let (at, version) = (scanner.offset(), scanner.number::<u32>()?);
    if version != VERSION {
        return Err(Mistake::new(at, format!("this is version {version} of the format, and Heddle reads {VERSION}")));
    }
    scanner.end_line()?;
    scanner.expect_word("language")?;
    let (at, language) = (scanner.offset(), scanner.word("a language")?);
    scanner.end_line()?;
    Ok((language, at))
}

/// Reads all that follows the header. Functions nest on a list, and not on the native stack.
pub(super) fn program(scanner: &mut Scanner, file: &Arc<Source>) -> Result<Verified> {
    let sources = sources(scanner)?;
    scanner.expect_word("function")?;
    let (mut draft, mut enclosing) = (Draft::begin(scanner, &sources, file, None)?, Vec::new());
    loop {
        scanner.end_line()?;
        let at = scanner.offset();
        if scanner.rest().is_empty() {
            return Err(Mistake::new(draft.start, format!("the function {} has no 'end'", draft.symbol)));
        } else if is_label(scanner) {
            Reader { scanner, draft: &mut draft }.place_label()?;
        } else if scanner.eat_word("function") {
            if enclosing.len() + 1 == MAX_NESTING {
                return Err(Mistake::new(at, "too many nested functions"));
            }
            let nested = Draft::begin(scanner, &sources, file, Some(&draft))?;
            enclosing.push(std::mem::replace(&mut draft, nested));
        } else if !scanner.eat_word("end") {
            Reader { scanner, draft: &mut draft }.line(enclosing.last())?;
        } else if let Some(outer) = enclosing.pop() {
            let nested = std::mem::replace(&mut draft, outer);
            draft.adopt(nested)?;
        } else {
            let main = draft.finish()?;
            scanner.end_line()?;
            return if scanner.rest().is_empty() { Ok(main) } else { Err(scanner.expected("the end of the file")) };
        }
    }
}

/// A label may have any name, even `end`, so this has to look past it.
fn is_label(scanner: &Scanner) -> bool {
    let mut ahead = scanner.clone();
    ahead.symbol().is_ok() && ahead.eat(':')
}

fn sources(scanner: &mut Scanner) -> Result<Table<Arc<Source>>> {
    let mut sources = Table::new("source");
    while scanner.eat_word("source") {
        let (at, symbol, mut text) = (scanner.offset(), scanner.symbol()?, String::new());
        scanner.end_line()?;
        while scanner.eat_word("text") {
            text += &scanner.string()?;
            scanner.end_line()?;
        }
        let source = Source::new(&symbol.name, text);
        sources.define(symbol, at, source)?;
    }
    Ok(sources)
}
