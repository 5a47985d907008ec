//! The constants of `sys`.

use std::env::consts::OS;

use heddle::*;

use crate::lang::python::ModuleDef;
use crate::lang::python::containers::{named_tuple, new_named_tuple};
use crate::lang::python::numbers::{self, DEFAULT_DIGIT_LIMIT};
use crate::lang::python::objects::SIMPLE_NAMESPACE;
use crate::lang::python::system::import::library_modules;

/// The version of the language.
const VERSION: [i32; 3] = [3, 14, 0];

named_tuple!(static VERSION_INFO = "sys"."version_info" { major, minor, micro, releaselevel, serial });
named_tuple!(static FLAGS = "sys"."flags" {
    debug, inspect, interactive, optimize, dont_write_bytecode, no_user_site, no_site, ignore_environment, verbose,
    bytes_warning, quiet, hash_randomization, isolated, dev_mode, utf8_mode, warn_default_encoding, safe_path,
    int_max_str_digits
});

macro_rules! values {
    ($cx:ident: $($value:expr),*) => { &[$($value.into_value($cx)),*] };
}

/// A version as a named tuple, and as one number.
fn version<'v>(cx: &mut Context<'v>, [major, minor, micro]: [i32; 3]) -> Result<(Value<'v>, i32)> {
    let info = new_named_tuple(cx, &VERSION_INFO, values!(cx: major, minor, micro, "final", 0))?;
    Ok((info, i32::from_be_bytes([major as u8, minor as u8, micro as u8, 0xf0])))
}

fn implementation<'v>(cx: &mut Context<'v>) -> Result<Value<'v>> {
    let numbers = [env!("CARGO_PKG_VERSION_MAJOR"), env!("CARGO_PKG_VERSION_MINOR"), env!("CARGO_PKG_VERSION_PATCH")];
    let (info, number) = version(cx, numbers.map(|number| number.parse().unwrap_or(0)))?;
    let names = ["name", "cache_tag", "version", "hexversion"].map(|name| cx.name(name));
    cx.call_with(*cx.class(&SIMPLE_NAMESPACE), Args::with_names(cx, values!(cx: "heddle", (), info, number), &names))
}

fn define_number_formats<'v>(cx: &mut Context<'v>, globals: Dict<'v>) -> Result<()> {
    numbers::describe(cx, globals)?;
    let flags = values!(cx: 0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0, 0, false, 1, 0, false, DEFAULT_DIGIT_LIMIT);
    let flags = new_named_tuple(cx, &FLAGS, flags)?;
    globals.set_str(cx, "flags", flags);
    globals.set_str(cx, "maxsize", i64::MAX);
    globals.set_str(cx, "maxunicode", heddle::text::MAX_CODE_POINT);
    globals.set_str(cx, "byteorder", if cfg!(target_endian = "little") { "little" } else { "big" });
    globals.set_str(cx, "float_repr_style", "short");
    Ok(())
}

fn define_module_names<'v>(cx: &mut Context<'v>, globals: Dict<'v>) -> Result<()> {
    let mut native: Vec<_> = ModuleDef::all().map(|module| module.name).filter(|name| !name.contains('.')).collect();
    native.sort_unstable();
    let native: Vec<_> = native.into_iter().map(|name| *cx.str(name)).collect();
    globals.set_str(cx, "builtin_module_names", Tuple::new(cx, &native));
    let all = Set::new(cx, true);
    library_modules().try_for_each(|name| all.insert(cx, *cx.str(name)).map(drop))?;
    globals.set_str(cx, "stdlib_module_names", all);
    Ok(())
}

pub(super) fn define<'v>(cx: &mut Context<'v>, globals: Dict<'v>) -> Result<()> {
    let ([major, minor, micro], (info, number)) = (VERSION, version(cx, VERSION)?);
    globals.set_str(cx, "version", format!("{major}.{minor}.{micro} (Heddle {})", env!("CARGO_PKG_VERSION")));
    globals.set_str(cx, "version_info", info);
    globals.set_str(cx, "hexversion", number);
    let implementation = implementation(cx)?;
    globals.set_str(cx, "implementation", implementation);
    let platform = match OS {
        "macos" => "darwin",
        "windows" => "win32",
        other => other,
    };
    globals.set_str(cx, "platform", platform);
    for name in ["prefix", "base_prefix", "exec_prefix", "base_exec_prefix", "abiflags"] {
        globals.set_str(cx, name, "");
    }
    globals.set_str(cx, "dont_write_bytecode", true);
    globals.set_str(cx, "pycache_prefix", ());
    globals.set_str(cx, "warnoptions", List::new(cx, &[]));
    globals.set_str(cx, "_xoptions", Dict::new(cx));
    define_number_formats(cx, globals)?;
    define_module_names(cx, globals)
}
