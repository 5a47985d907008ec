//! Just enough SVG for a flame graph and a bar chart. The pictures hold no script.

use std::fmt::Write;

use super::printable;

/// The width of one character of the monospaced text, in pixels.
pub const CHARACTER: f64 = 7.25;

#[derive(Default)]
pub struct Picture(String);

fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

impl Picture {
    /// A box, with a text that shows while the pointer is over it.
    pub fn rectangle(&mut self, [x, y, width, height]: [f64; 4], fill: &str, tooltip: &str) {
        _ = writeln!(
            self.0,
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill="{fill}"><title>{}</title></rect>"#,
            escaped(tooltip)
        );
    }

    pub fn line(&mut self, [x1, y1]: [f64; 2], [x2, y2]: [f64; 2], stroke: &str) {
        _ = writeln!(self.0, r#"<line x1="{x1:.1}" y1="{y1:.1}" x2="{x2:.1}" y2="{y2:.1}" stroke="{stroke}"/>"#);
    }

    /// `anchor` is `start`, `middle` or `end`.
    pub fn text(&mut self, [x, y]: [f64; 2], anchor: &str, text: &str) {
        _ = writeln!(self.0, r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{}</text>"#, escaped(text));
    }

    pub fn finish(self, width: f64, height: f64) -> String {
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="12" fill="#1a1a1a">
<style>text {{ pointer-events: none }}</style>
<rect width="100%" height="100%" fill="white"/>
{}</svg>
"##,
            self.0
        )
    }
}
