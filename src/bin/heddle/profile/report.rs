//! The report that people read.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::time::Duration;

use heddle::profile::{Detail, FunctionProfile, Operands, Profile, SiteProfile, TierCounts, Trouble};

use super::traces::{Trace, short_place};
use crate::display::{Table, duration, grouped, percentage, printable, shortened, size};

/// A site is hot if it makes one run in this many, and has run often enough to have settled down.
const HOT: u64 = 1000;
const SETTLED: u64 = 32;
const KINDS_SHOWN: usize = 8;
const LONGEST_NAME: usize = 60;

struct Report<'a> {
    profile: &'a Profile,
    top: usize,
    /// Of all sites.
    runs: u64,
}

pub fn text(profile: &Profile, native: Option<&[Trace]>, top: usize) -> String {
    let report = Report { profile, top, runs: profile.sites.iter().map(SiteProfile::runs).sum() };
    let opcodes = profile.opcodes.iter().map(|row| (row.opcode.to_owned(), row.tiers));
    let pairs = profile.pairs.iter().map(|row| (row.opcodes.join(" "), row.tiers));
    let shown = |table: Table| if table.is_empty() { String::new() } else { table.to_string() };
    let sections = [
        ("Functions", shown(report.functions())),
        ("Lines", shown(report.lines())),
        ("Native functions", shown(report.native(native.unwrap_or_default()))),
        ("Opcodes", shown(report.by_tier("<opcode", opcodes))),
        ("Opcode pairs", shown(report.by_tier("<pair", pairs))),
        ("Sites", report.sites()),
        ("Allocations", shown(report.allocations())),
    ];
    let mut text = report.heading();
    for (title, body) in sections.iter().filter(|(_, body)| !body.is_empty()) {
        _ = write!(text, "\n{title}\n{body}");
    }
    text + &report.collector()
}

fn source_line(function: &FunctionProfile, line: usize) -> String {
    shortened(function.source.line(line).unwrap_or_default().trim(), 72)
}

/// What a site elected, and how that went.
pub fn record(site: &SiteProfile) -> String {
    if site.cases.is_empty() {
        return if site.never_specialised() { "never specialised" } else { "" }.into();
    }
    let cases: Vec<_> = site.cases.iter().map(|case| case.case).collect();
    let counts = [
        (site.hits(), "hit", "s"),
        (site.misses(), "miss", "es"),
        (site.demotions, "demotion", "s"),
        (site.resets, "reset", "s"),
    ];
    let counts = counts.iter().enumerate().filter(|&(index, &(count, ..))| index == 0 || count > 0);
    let counts = counts.map(|(_, &(count, noun, plural))| {
        format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { plural })
    });
    format!("{}: {}", cases.join(" → "), counts.collect::<Vec<_>>().join(", "))
}

/// Why a site is slow, and the types to blame, a line for each.
pub fn explanation(profile: &Profile, site: &SiteProfile) -> Vec<String> {
    let list = |verb: &str, kinds: &[Operands]| {
        let total: u64 = kinds.iter().map(|kind| kind.count).sum();
        let share = |kind: &Operands| {
            format!("{} ({}%)", shortened(&kind.types, LONGEST_NAME), (200 * kind.count / total).div_ceil(2))
        };
        let mut parts: Vec<_> = kinds.iter().take(KINDS_SHOWN).map(share).collect();
        parts.extend((kinds.len() > KINDS_SHOWN).then(|| format!("{} more", kinds.len() - KINDS_SHOWN)));
        (total > 0).then(|| format!("{verb} {}", parts.join("; ")))
    };
    let trouble = site.trouble(profile.tier);
    let reason = trouble.map(|trouble| match (trouble, site.choices) {
        (Trouble::NoCaseFits, Some(cases)) if cases.len() <= KINDS_SHOWN => {
            format!("why: {trouble} (it has {})", cases.join(", "))
        }
        _ => format!("why: {trouble}"),
    });
    let seen = list("saw:", &site.seen).filter(|_| trouble.is_some() || site.misses() > 0);
    [reason, seen, list("missed on:", &site.missed_on)].iter().flatten().map(|line| printable(line)).collect()
}

impl Report<'_> {
    fn has_counts(&self) -> bool {
        self.profile.detail == Detail::Counts
    }

    /// A table whose first column, of counts, is left out if there are none.
    fn table<const N: usize>(&self, headings: [&str; N], rows: impl Iterator<Item = [String; N]>) -> Table {
        let first = usize::from(!self.has_counts());
        let mut table = Table::new(&headings[first..]);
        rows.take(self.top).for_each(|row| table.push(row.into_iter().skip(first)));
        table
    }

    fn time_share(&self, time: Duration) -> String {
        percentage(time.as_secs_f64(), self.profile.elapsed.as_secs_f64())
    }

    fn heading(&self) -> String {
        let samples = grouped(self.profile.stacks.iter().map(|stack| stack.samples).sum());
        let runs = if self.has_counts() { format!(", {} opcodes run", grouped(self.runs)) } else { String::new() };
        format!("Profile: {}, {samples} samples{runs}\n", duration(self.profile.elapsed))
    }

    fn functions(&self) -> Table {
        let mut functions: Vec<_> = self.profile.functions.iter().collect();
        functions.sort_by_key(|function| Reverse((function.self_time, function.runs)));
        let rows = functions.iter().map(|function| {
            let [own, total] = [function.self_time, function.total_time];
            let (name, place) =
                (shortened(&function.name, LONGEST_NAME), short_place(function.source.name(), function.line));
            [
                grouped(function.calls),
                duration(own),
                self.time_share(own),
                duration(total),
                self.time_share(total),
                name,
                place,
            ]
        });
        self.table([">calls", ">self", ">", ">total", ">", "<function", "<"], rows)
    }

    fn lines(&self) -> Table {
        let rows = self.profile.lines.iter().map(|line| {
            let (function, number) = (&self.profile.functions[line.place.function], line.place.line);
            let (place, text) = (short_place(function.source.name(), number), source_line(function, number));
            [grouped(line.runs), duration(line.self_time), self.time_share(line.self_time), place, text]
        });
        self.table([">opcodes", ">self", ">", "<line", "<"], rows)
    }

    fn native(&self, traces: &[Trace]) -> Table {
        let mut samples = BTreeMap::<&str, u64>::new();
        for (call, trace) in traces.iter().filter_map(|trace| Some((trace.calls.last()?, trace))) {
            *samples.entry(&call.name).or_default() += trace.samples;
        }
        let (total, mut samples) = (samples.values().sum::<u64>(), Vec::from_iter(samples));
        samples.sort_by_key(|&(_, count)| Reverse(count));
        let mut table = Table::new(&[">samples", ">", "<handler or function"]);
        for (name, count) in samples.into_iter().take(self.top) {
            table.push([grouped(count), percentage(count as f64, total as f64), shortened(name, 100)]);
        }
        table
    }

    fn by_tier(&self, heading: &str, rows: impl Iterator<Item = (String, TierCounts)>) -> Table {
        let rows = rows.map(|(name, tiers)| {
            let (runs, [generic, elected, typed]) = (tiers.iter().sum(), tiers.map(grouped));
            [grouped(runs), percentage(runs as f64, self.runs as f64), generic, elected, typed, name]
        });
        self.table([">runs", ">", ">tier 0", ">tier 1", ">tier 2", heading], rows)
    }

    /// The hot sites that hold elections: those that never specialised, those in other trouble, and the rest.
    fn sites(&self) -> String {
        let is_hot = |site: &&SiteProfile| site.choices.is_some() && site.runs() >= (self.runs / HOT).max(SETTLED);
        let mut sites: Vec<_> = self.profile.sites.iter().filter(is_hot).collect();
        let is_sound = |site: &SiteProfile| site.trouble(self.profile.tier).is_none();
        // Of those that never specialised, a change to the program can help the ones whose opcode has cases.
        let rank = |site: &SiteProfile| match site.never_specialised() {
            true => u8::from(site.choices.is_some_and(<[_]>::is_empty)),
            false => 2 + u8::from(is_sound(site)),
        };
        sites.sort_by_key(|site| (rank(site), Reverse(site.runs())));
        // Each rank has its own rows, so that one cannot crowd out the next. Sound sites only fill the table up.
        let troubled = sites.chunk_by(|a, b| rank(a) == rank(b)).filter(|rank| !is_sound(rank[0]));
        let mut shown: Vec<_> = troubled.flat_map(|rank| rank.iter().take(self.top)).collect();
        shown.extend(sites.iter().filter(|site| is_sound(site)).take(self.top.saturating_sub(shown.len())));

        let mut table = Table::new(&[">runs", "<line", "<opcode", "<expression", "<elected"]);
        for site in &shown {
            let source = &self.profile.functions[site.function].source;
            let expression = source.text().get(site.span.start as usize..site.span.end as usize).unwrap_or_default();
            let expression = shortened(expression.lines().next().unwrap_or_default(), 32);
            table.push([
                grouped(site.runs()),
                short_place(source.name(), site.line),
                site.opcode.into(),
                expression,
                record(site),
            ]);
        }
        let (table, mut text) = (if table.is_empty() { String::new() } else { table.to_string() }, String::new());
        let indent = table.find("line").unwrap_or(0);
        for (row, site) in table.lines().zip([None].into_iter().chain(shown.into_iter().map(Some))) {
            _ = writeln!(text, "{row}");
            let Some(site) = site else { continue };
            let mut notes = explanation(self.profile, site);
            if !notes.is_empty() {
                notes.insert(
                    0,
                    format!("| {}", printable(&source_line(&self.profile.functions[site.function], site.line))),
                );
            }
            notes.iter().for_each(|note| _ = writeln!(text, "{:indent$}  {note}", ""));
        }
        text
    }

    fn allocations(&self) -> Table {
        let total: u64 = self.profile.allocations.iter().map(|row| row.objects).sum();
        let rows = self.profile.allocations.iter().map(|row| {
            [
                grouped(row.objects),
                percentage(row.objects as f64, total as f64),
                size(row.bytes),
                shortened(&row.type_name, LONGEST_NAME),
            ]
        });
        self.table([">objects", ">", ">size", "<type"], rows)
    }

    fn collector(&self) -> String {
        let collector = &self.profile.collector;
        if collector.runs == 0 {
            return "\nCollector: no runs\n".into();
        }
        format!(
            "\nCollector: {} in {} ({}), the longest {}, with at most {} alive\n",
            if collector.runs == 1 { "1 run".into() } else { format!("{} runs", grouped(collector.runs)) },
            duration(collector.time),
            self.time_share(collector.time),
            duration(collector.longest),
            size(collector.most_live_bytes as u64)
        )
    }
}
