//! `from __future__ import …`

use ruff_python_ast::{Stmt, StmtImportFrom};
use ruff_text_size::{Ranged, TextSize};

use crate::lang::python::compile::SyntaxError;
use crate::lang::python::compile::literal::split_docstring;

/// The features that change nothing any more.
const SETTLED: &[&str] = &[
    "nested_scopes",
    "generators",
    "division",
    "absolute_import",
    "with_statement",
    "print_function",
    "unicode_literals",
    "generator_stop",
];

/// The future imports at the top of a module.
#[derive(Default)]
pub(super) struct Futures {
    pub annotations: bool,
    end: TextSize,
}

fn is_future(import: &StmtImportFrom) -> bool {
    import.level == 0 && import.module.as_ref().is_some_and(|module| module == "__future__")
}

impl Futures {
    pub fn read(body: &[Stmt]) -> Result<Self, SyntaxError> {
        let mut futures = Self::default();
        let imports = split_docstring(body).1.iter().map_while(Stmt::as_import_from_stmt);
        for import in imports.take_while(|import| is_future(import)) {
            futures.end = import.end();
            for alias in &import.names {
                match alias.name.as_str() {
                    "annotations" => futures.annotations = true,
                    "braces" => return Err(SyntaxError::new(alias, "not a chance")),
                    name if SETTLED.contains(&name) => {}
                    name => return Err(SyntaxError::new(alias, format!("future feature {name} is not defined"))),
                }
            }
        }
        Ok(futures)
    }

    pub fn comes_too_late(&self, import: &StmtImportFrom) -> bool {
        is_future(import) && import.end() > self.end
    }
}
