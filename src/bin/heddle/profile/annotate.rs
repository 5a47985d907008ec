//! One function's threaded code, under its source lines and beside its counts.

use std::fmt::Write;

use heddle::profile::{Profile, SiteProfile};

use super::report::{explanation, record};
use super::traces::short_place;
use crate::display::{duration, grouped, printable};
use crate::session::Failure;

/// Lists each function that has this qualified name, or whose qualified name ends in it.
pub fn listing(profile: &Profile, name: &str) -> Result<String, Failure> {
    let is_wanted = |site: &SiteProfile| {
        let before = profile.functions[site.function].name.strip_suffix(name);
        before.is_some_and(|before| before.is_empty() || before.ends_with('.'))
    };
    let routines = profile.sites.chunk_by(|_, next| next.offset > 0).filter(|sites| is_wanted(&sites[0]));
    let listings: Vec<_> = routines.map(|sites| routine(profile, sites)).collect();
    if listings.is_empty() {
        return Err(Failure::Usage(format!("no function named '{name}' ran")));
    }
    Ok(listings.join("\n"))
}

fn routine(profile: &Profile, sites: &[SiteProfile]) -> String {
    let function = &profile.functions[sites[0].function];
    let heading = format!(
        "{} ({}), its code for a {}. Calls: {}, self: {}, total: {}",
        function.name,
        short_place(function.source.name(), function.line),
        sites[0].routine.replace("initializer", "constructor"),
        grouped(function.calls),
        duration(function.self_time),
        duration(function.total_time)
    );
    let mut text = format!("{}\n{:>15} {:>4} {:>6}\n", printable(&heading), "runs", "tier", "offset");
    for same_line in sites.chunk_by(|a, b| a.line == b.line) {
        let line = same_line[0].line;
        _ = writeln!(text, "{line:>4} | {}", printable(function.source.line(line).unwrap_or_default().trim()));
        for site in same_line {
            let commonest = (0..3).filter(|&tier| site.tiers[tier] > 0).max_by_key(|&tier| site.tiers[tier]);
            let tier = commonest.map_or(String::new(), |tier| tier.to_string());
            let (runs, instruction) = (grouped(site.runs()), printable(&site.instruction));
            let record = if site.runs() > 2 { record(site) } else { String::new() };
            let row = format!("{runs:>15} {tier:>4} {:>6}  {instruction:<44} {record}", site.offset);
            _ = writeln!(text, "{}", row.trim_end());
            for note in explanation(profile, site).iter().filter(|_| site.runs() > 2) {
                _ = writeln!(text, "{:31}{note}", "");
            }
        }
    }
    text
}
