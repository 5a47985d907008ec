//! The module `_os`: the calls under `os` that reach the host.

mod descriptor;
mod paths;
mod process;
mod status;

use heddle::*;

use super::flags;
use crate::lang::python::ModuleDef;
use crate::lang::python::errors::os_error;

pub(super) static MODULE: ModuleDef = ModuleDef {
    functions: &[descriptor::Descriptors::ALL, paths::Paths::ALL, process::Process::ALL, status::Queries::ALL],
    classes: &[&status::STAT_RESULT, &descriptor::TERMINAL_SIZE],
    finish: |cx, globals| {
        flags::NAMED.iter().for_each(|&(name, flag)| globals.set_str(cx, name, flag));
        Ok(())
    },
    ..ModuleDef::new("_os", "The calls under os that reach the host.")
};

/// Makes a request of the host that names no file.
pub(super) fn ask<T>(cx: &mut Context, request: impl FnOnce(&mut dyn Host) -> std::io::Result<T>) -> Result<T> {
    request(cx.host()).map_err(|error| os_error(cx, &error, None))
}

/// A `dir_fd` argument, which has to be none.
struct NoDirectory;

impl<'v> FromValue<'v> for NoDirectory {
    fn expected() -> &'static str {
        "None"
    }

    fn from_value(cx: &mut Context<'v>, _: Value<'v>) -> Result<Option<Self>> {
        Err(cx.error(&classes::NOT_IMPLEMENTED_ERROR, "dir_fd unavailable on this platform"))
    }
}
