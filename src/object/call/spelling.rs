//! Guessing which name a misspelt one was meant to be.

/// With more candidates, or a longer name, a guess is not worth its cost.
pub const MAX_CANDIDATES: usize = 750;
const MAX_LENGTH: usize = 40;
/// The cost of any edit but a change of case, which costs 1.
const EDIT: usize = 2;

fn distance(from: &[u8], to: &[u8]) -> usize {
    let mut row: Vec<usize> = (0..=to.len()).map(|length| length * EDIT).collect();
    for old in from {
        let mut diagonal = row[0];
        row[0] += EDIT;
        for (index, new) in to.iter().enumerate() {
            let change = if old.eq_ignore_ascii_case(new) { usize::from(old != new) } else { EDIT };
            let best = (diagonal + change).min(row[index].min(row[index + 1]) + EDIT);
            diagonal = std::mem::replace(&mut row[index + 1], best);
        }
    }
    row[to.len()]
}

/// The first of the nearest candidates, if at most a third of the letters differ.
pub fn nearest(wrong: &str, candidates: Vec<String>) -> Option<String> {
    if candidates.len() > MAX_CANDIDATES || wrong.len() > MAX_LENGTH {
        return None;
    }
    let others = candidates.into_iter().filter(|name| name != wrong && name.len() <= MAX_LENGTH);
    let costs = others.map(|name| (distance(wrong.as_bytes(), name.as_bytes()), name));
    let close = costs.filter(|(cost, name)| *cost <= (wrong.len() + name.len() + 3) * EDIT / 6);
    close.min_by_key(|&(cost, _)| cost).map(|(_, name)| name)
}
