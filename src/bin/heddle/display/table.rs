//! A table that lines up on a terminal, or is written as Markdown.

use std::fmt;

use super::printable;

pub struct Table {
    /// For each column, whether it holds figures, which line up on the right.
    is_figure: Vec<bool>,
    /// The headings, and then the rows.
    rows: Vec<Vec<String>>,
}

impl Table {
    /// A heading starts with `>` over figures, and with `<` over words.
    pub fn new(headings: &[impl AsRef<str>]) -> Self {
        let is_figure = headings.iter().map(|heading| heading.as_ref().starts_with('>')).collect();
        Self { is_figure, rows: vec![headings.iter().map(|heading| printable(&heading.as_ref()[1..])).collect()] }
    }

    pub fn push(&mut self, cells: impl IntoIterator<Item = String>) {
        let mut row: Vec<_> = cells.into_iter().map(|cell| printable(&cell)).collect();
        row.resize(self.is_figure.len(), String::new());
        self.rows.push(row);
    }

    pub fn is_empty(&self) -> bool {
        self.rows.len() == 1
    }

    pub fn markdown(&self) -> String {
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let escaped = |cell: &String| {
            let marked = |character| "\\`*_[]<>|&~".contains(character).then_some('\\').into_iter().chain([character]);
            cell.chars().flat_map(marked).collect()
        };
        let mut lines: Vec<_> = self.rows.iter().map(|row| line(row.iter().map(escaped).collect())).collect();
        lines.insert(1, line(self.is_figure.iter().map(|&right| if right { "--:" } else { "---" }.into()).collect()));
        lines.concat()
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = |column: usize| self.rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let widths: Vec<_> = (0..self.is_figure.len()).map(width).collect();
        for row in &self.rows {
            let mut line = String::new();
            for ((cell, width), &is_figure) in row.iter().zip(&widths).zip(&self.is_figure) {
                let padding = " ".repeat(width - cell.chars().count());
                line.extend(if is_figure { ["  ", &padding, cell] } else { ["  ", cell, &padding] });
            }
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }
}
