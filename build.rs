//! Generates the handlers, the electors and their tables from the opcode table.

#[path = "src/isa/generate/mod.rs"]
mod generate;
#[path = "src/isa/table/mod.rs"]
mod table;

use std::env;

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    // The compiler notices a change to an embedded module, but not a new one.
    println!("cargo::rerun-if-changed=src/lang/python/lib");
    println!("cargo::rustc-check-cfg=cfg(tail_calls, tier_2)");
    // Sibling calls are an optimisation, so they are relied on only where they are known to happen.
    let is = |name, values: &[&str]| env::var(name).is_ok_and(|value| values.contains(&&*value));
    if is("OPT_LEVEL", &["2", "3", "s", "z"]) && is("CARGO_CFG_TARGET_ARCH", &["x86_64", "aarch64"]) {
        println!("cargo::rustc-cfg=tail_calls");
    }
    // Relocating the natives' tables would copy every page of them, which is a third of a start.
    if is("TARGET", &["x86_64-unknown-linux-gnu", "aarch64-unknown-linux-gnu"])
        && !env::var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|features| features.contains("crt-static"))
    {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    // Tier 2 would only slow an unoptimised build down.
    let runs = (!is("OPT_LEVEL", &["0"])).then_some(table::RUNS);
    if runs.is_some() {
        println!("cargo::rustc-cfg=tier_2");
    }
    generate::write_all(&table::families(), runs, env::var_os("OUT_DIR").expect("cargo sets OUT_DIR").as_ref())
}
