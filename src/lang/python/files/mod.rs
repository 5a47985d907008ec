//! Files and streams, `print` and `input`, and the modules that reach the host: `io`, `os`, `time` and `errno`.

mod console;
mod descriptors;
mod errno;
mod flags;
mod io;
mod os;
mod path;
pub(super) mod time;

pub(crate) use console::{standard_streams, write_stderr};
pub(super) use descriptors::{flush_all, settle};
pub(super) use path::{FilePath, os_str_value};

use super::Area;

pub(super) static AREA: Area = Area {
    functions: &[console::Console::ALL, io::Open::ALL],
    modules: &[&io::MODULE, &io::PRIVATE_MODULE, &os::MODULE, &time::MODULE, &errno::MODULE],
    ..Area::EMPTY
};
