//! The flame graph: a box for each function on each stack, as wide as its time, above its caller.

use std::collections::BTreeMap;
use std::time::Duration;

use super::traces::{Trace, short_place};
use crate::display::svg::{CHARACTER, Picture};
use crate::display::{duration, grouped, percentage, printable, shortened};

const WIDTH: f64 = 1200.0;
const MARGIN: f64 = 10.0;
const HEADING: f64 = 34.0;
const ROW: f64 = 18.0;
const NARROWEST: f64 = 0.3;

#[derive(Default)]
struct Node {
    time: Duration,
    /// By their labels.
    callees: BTreeMap<String, Node>,
}

impl Node {
    fn depth(&self, least: Duration) -> usize {
        1 + self.callees.values().filter(|node| node.time >= least).map(|node| node.depth(least)).max().unwrap_or(0)
    }
}

struct Painter {
    picture: Picture,
    total: Duration,
    /// The time of the narrowest box.
    least: Duration,
}

impl Painter {
    fn width(&self, time: Duration) -> f64 {
        (WIDTH - 2.0 * MARGIN) * if self.total.is_zero() { 1.0 } else { time.div_duration_f64(self.total) }
    }

    fn paint(&mut self, label: &str, node: &Node, mut x: f64, y: f64) {
        let (width, share) = (self.width(node.time), percentage(node.time.as_secs_f64(), self.total.as_secs_f64()));
        let tooltip = format!("{label}: {}, {share}", duration(node.time));
        self.picture.rectangle([x, y, (width - 0.5).max(NARROWEST), ROW - 1.0], &colour(label), &tooltip);
        let room = ((width - 6.0) / CHARACTER) as usize;
        if room >= 3 {
            self.picture.text([x + 3.0, y + 12.5], "start", &shortened(&printable(label), room));
        }
        for (label, callee) in &node.callees {
            if callee.time >= self.least {
                self.paint(label, callee, x, y - ROW);
            }
            x += self.width(callee.time);
        }
    }
}

/// A warm colour that is the same for a function in every graph, or a cool one for the VM's own work.
fn colour(label: &str) -> String {
    if label.starts_with('(') {
        return "#a9c7e8".into();
    }
    let [.., red, green] =
        label.bytes().fold(0_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x9e37_79b1)).to_le_bytes();
    format!("#{:02x}{:02x}{:02x}", 232 + red / 12, 130 + green / 3, 70 + red / 8)
}

pub fn graph(traces: &[Trace]) -> String {
    let mut root = Node::default();
    for trace in traces {
        let mut node = &mut root;
        node.time += trace.time;
        for call in &trace.calls {
            let label = match call.lines.first {
                0 => call.name.clone(),
                line => format!("{} ({})", call.name, short_place(&call.file, line)),
            };
            node = node.callees.entry(label).or_default();
            node.time += trace.time;
        }
    }
    let mut painter =
        Painter { picture: Picture::default(), total: root.time, least: root.time.mul_f64(NARROWEST / WIDTH) };
    let height = HEADING + root.depth(painter.least) as f64 * ROW + MARGIN;
    let samples = grouped(traces.iter().map(|trace| trace.samples).sum());
    let heading =
        format!("{} in {samples} samples. Width is time, and a callee is above its caller.", duration(root.time));
    painter.picture.text([WIDTH / 2.0, 20.0], "middle", &heading);
    painter.paint("(all)", &root, MARGIN, height - MARGIN - ROW);
    painter.picture.finish(WIDTH, height)
}
