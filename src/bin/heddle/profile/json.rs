//! The profile as JSON. `docs/profiling.md` gives its shape.

use heddle::profile::{Detail, Operands, Place, Profile, SiteProfile, TierCounts, Trouble};
use serde_json::{Value, json};

use super::traces::Trace;

/// It goes up when a field is removed or changes its meaning.
const VERSION: u32 = 1;

fn each<T>(items: impl IntoIterator<Item = T>, convert: impl FnMut(T) -> Value) -> Value {
    items.into_iter().map(convert).collect()
}

fn total(tiers: TierCounts) -> u64 {
    tiers.iter().sum()
}

pub fn document(profile: &Profile, native: Option<&[Trace]>) -> Value {
    let counted = |count: u64| (profile.detail == Detail::Counts).then_some(count);
    let place = |place: &Place| json!({ "function": place.function, "line": place.line });
    json!({
        "format": "heddle-profile",
        "version": VERSION,
        "detail": if profile.detail == Detail::Counts { "counts" } else { "samples" },
        "tier": profile.tier as u8,
        "seconds": profile.elapsed.as_secs_f64(),
        "functions": each(&profile.functions, |function| json!({
            "name": function.name,
            "file": function.source.name(),
            "line": function.line,
            "calls": counted(function.calls),
            "runs": counted(function.runs),
            "self_seconds": function.self_time.as_secs_f64(),
            "total_seconds": function.total_time.as_secs_f64(),
        })),
        "lines": each(&profile.lines, |line| json!({
            "function": line.place.function,
            "line": line.place.line,
            "runs": counted(line.runs),
            "self_seconds": line.self_time.as_secs_f64(),
        })),
        "opcodes": each(&profile.opcodes, |row| json!({ "opcode": row.opcode, "runs": total(row.tiers), "tiers": row.tiers })),
        "pairs": each(&profile.pairs, |row| json!({ "opcodes": row.opcodes, "runs": total(row.tiers), "tiers": row.tiers })),
        "sites": each(profile.sites.iter().filter(|site| site.runs() > 0), |each| site(profile, each)),
        "allocations": each(&profile.allocations, |row| json!({ "type": row.type_name, "objects": row.objects, "bytes": row.bytes })),
        "collector": {
            "runs": profile.collector.runs,
            "seconds": profile.collector.time.as_secs_f64(),
            "longest_seconds": profile.collector.longest.as_secs_f64(),
            "most_live_bytes": profile.collector.most_live_bytes,
        },
        "stacks": each(&profile.stacks, |stack| json!({
            "calls": each(&stack.places, place),
            "collecting": stack.is_collecting,
            "samples": stack.samples,
            "seconds": stack.time.as_secs_f64(),
        })),
        "native_stacks": native.map(|traces| each(traces, |trace| json!({
            "calls": each(&trace.calls, |call| json!(call.name)),
            "samples": trace.samples,
            "seconds": trace.time.as_secs_f64(),
        }))),
    })
}

fn site(profile: &Profile, site: &SiteProfile) -> Value {
    let operands = |all: &[Operands]| each(all, |kind| json!({ "types": kind.types, "count": kind.count }));
    json!({
        "function": site.function,
        "routine": site.routine,
        "offset": site.offset,
        "line": site.line,
        "span": [site.span.start, site.span.end],
        "opcode": site.opcode,
        "instruction": site.instruction,
        "runs": site.runs(),
        "tiers": site.tiers,
        "case": site.case,
        "cases": each(&site.cases, |case| json!({ "case": case.case, "hits": case.hits, "misses": case.misses })),
        "demotions": site.demotions,
        "resets": site.resets,
        "seen": operands(&site.seen),
        "missed_on": operands(&site.missed_on),
        "trouble": site.trouble(profile.tier).as_ref().map(Trouble::to_string),
    })
}
