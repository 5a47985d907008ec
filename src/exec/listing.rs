//! The disassembler for threaded code.

use std::fmt::Write;

use super::bridge::Engine;
use super::prelude::*;
use super::routine::Routine;
use super::site::State;
use super::typed;
use crate::bytecode::Bytecode;
use crate::isa::{self, Encoding, Opcode};
use crate::lower::{Literal, Purpose, Row};

impl Context<'_> {
    /// Lists the threaded code of a function and of those nested in it, with what each site has elected.
    pub fn disassemble(&mut self, code: Code) -> Result<String> {
        let (mut listing, mut unlisted) = (String::new(), vec![code.erase()]);
        while let Some(code) = unlisted.pop() {
            let (function, routine) = (code.bytecode(), code.routine(self, Purpose::Call)?);
            list(&mut listing, &self.engine, function, routine, "");
            for (purpose, role) in &Purpose::ALL[1..] {
                let remark = &format!(", as {} {role}", if role.starts_with('i') { "an" } else { "a" });
                code.fixed()
                    .routines
                    .get(*purpose)
                    .inspect(|other| list(&mut listing, &self.engine, function, other, remark));
            }
            let mut seen = foldhash::HashSet::default();
            let nested = routine
                .literals
                .iter()
                .filter(|(_, literal)| matches!(literal, Literal::Code(_)) && seen.insert(*literal));
            // SAFETY: that is where the literal's value was put.
            let nested: Vec<_> =
                nested.map(|&(offset, _)| unsafe { routine.site(0).read::<Code>(offset as usize) }).collect();
            unlisted.extend(nested.into_iter().rev());
        }
        Ok(listing)
    }
}

fn list(listing: &mut String, engine: &Engine, function: &Bytecode, routine: &Routine, remark: &str) {
    _ = writeln!(listing, "{}{}{remark}", if listing.is_empty() { "" } else { "\n" }, function.heading());
    let mut last_line = 0;
    for row in &routine.rows {
        let line = function.source.line_number(row.span.start);
        let margin = if std::mem::replace(&mut last_line, line) == line { String::new() } else { line.to_string() };
        let text = format!(
            "{margin:>4} {:>5}  {:<52} {}",
            row.offset,
            describe(function, routine, row),
            election(engine, routine.site(row.offset))
        );
        _ = writeln!(listing, "{}", text.trim_end());
    }
    for (extent, handler) in
        routine.regions.iter().enumerate().filter_map(|(extent, region)| Some((extent, region.handler?)))
    {
        _ = writeln!(listing, "  extent {extent}: catch at {handler}");
    }
}

pub(super) fn describe(function: &Bytecode, routine: &Routine, row: &Row) -> String {
    let site = routine.site(row.offset);
    let (form, end) = (site.form(), site.plus(site.form().size as isize));
    let slot = |offset| routine.layout.describe(function, routine.layout.slot_at(offset));
    let operands = form.operands.iter().filter_map(|&(encoding, offset)| {
        let word = || site.word_at(offset);
        Some(match encoding {
            Encoding::Slot => slot(word()),
            Encoding::Number => word().to_string(),
            Encoding::Constant => routine
                .literals
                .iter()
                .skip(routine.literals.partition_point(|&(at, _)| at < row.offset))
                .find(|&&(at, _)| at == row.offset + offset as u32)?
                .1
                .describe(function),
            Encoding::Flag if site.flag() && Opcode::BINARY.contains(&form.opcode) => "in place".to_owned(),
            Encoding::Flag | Encoding::Absent | Encoding::Reach => return None,
        })
    });
    let operation = format!("{} {}", form.opcode.family().name, operands.collect::<Vec<_>>().join(", "));
    let (operation, result) = (operation.trim_end(), || slot(end.word_before(isa::OUTCOME_BEFORE)));
    let target = |word| routine.offset_of(end.plus(end.word_before(word) as isize));
    let text = match form.conclusion {
        Conclusion::Discard => operation.to_owned(),
        Conclusion::Store => format!("{} = {operation}", result()),
        Conclusion::StoreNegation => format!("{} = not {operation}", result()),
        Conclusion::JumpIfTrue => format!("{operation} -> {}", target(isa::OUTCOME_BEFORE)),
        Conclusion::JumpIfFalse => format!("not {operation} -> {}", target(isa::OUTCOME_BEFORE)),
        Conclusion::Next => format!("{} = {operation} -> {}", result(), target(isa::TARGET_BEFORE)),
    };
    row.extent.map_or(text.clone(), |extent| format!("{text} [extent {}]", extent.0))
}

/// What a site has elected, its demotions, and its tier 2 handler or its count.
fn election(engine: &Engine, site: Site) -> String {
    let (state, family) = (site.state(), site.form().opcode.family());
    let case =
        family.cases.get(usize::from(state.case())).filter(|_| !family.is_direct && state.case() < State::GENERIC);
    let notes = [
        case.map(|&case| case.to_owned()),
        (state.demotions() > 0).then(|| format!("demotions: {}", state.demotions())),
        typed::choose(site).filter(|_| engine.is_typed()).map(|typed| format!("tier 2: {}", typed.name)),
        engine.counters.as_ref().map(|counters| format!("runs: {}", counters.runs(site))),
    ];
    let notes = notes.into_iter().flatten().collect::<Vec<_>>().join(", ");
    if notes.is_empty() { notes } else { format!("; {notes}") }
}
