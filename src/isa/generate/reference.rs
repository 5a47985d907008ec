//! The opcode reference.

use super::model::{Case, Family, Operand, Product};

const INTRODUCTION: &str = "\
# Opcodes

The instructions of threaded code, as `heddle dis --lowered` shows them. The build generates this page
from `src/isa/table`; `HEDDLE_BLESS=1 cargo test` refreshes it.

An operand with two origins gives the opcode a form for each. Cases are listed in election order,
with the types that they guard. A *wide* case is preferred once a site has been demoted. An opcode with no cases runs
the same body at every tier.

| Opcode | What it does | Operands | Outcome | Cases |
|---|---|---|---|---|
";

pub fn generate(families: &[Family]) -> String {
    let rows = families.iter().map(|family| {
        let operands: Vec<_> = family.operands.iter().map(operand).collect();
        let cases: Vec<_> = family.cases.iter().filter(|_| !family.is_direct).map(case).collect();
        let outcome = match family.product {
            Product::Nothing => "",
            Product::Value => "a value",
            Product::Truth => "a boolean or a jump",
            Product::Item => "an item and a jump",
            Product::Jump => "a jump",
        };
        let doc = family.doc.replace('|', "\\|");
        format!("| `{}` | {doc} | {} | {outcome} | {} |\n", family.name, operands.join(", "), cases.join(", "))
    });
    std::iter::once(INTRODUCTION.to_owned()).chain(rows).collect()
}

fn operand(operand: &Operand) -> String {
    let origins: Vec<_> = operand.origins.iter().map(|origin| format!("{origin:?}").to_lowercase()).collect();
    format!("`{}` ({})", operand.name, origins.join(" or "))
}

fn case(case: &Case) -> String {
    let guards: Vec<_> = case.guards.iter().map(|(_, guard)| guard.to_string()).collect();
    let guards = if guards.is_empty() { String::new() } else { format!("({})", guards.join(", ")) };
    format!("`{}{guards}`{}", case.name, if case.is_wide { " *wide*" } else { "" })
}
