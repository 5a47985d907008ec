//! The packages for the terminal, the environment and other processes.

mod console;
mod env;
mod ipc;
mod keys;
mod process;
mod signal;
mod stdin;

pub(super) use self::env::{set_variable, variable};
use super::*;

pub(super) static CONSOLE: Package = Package {
    natives: &[console::Console::ALL, keys::Keys::ALL],
    globals: &[console::Prompting::ALL],
    ..Package::new("console")
};

pub(super) static ENV: Package = Package { natives: &[env::Env::ALL], ..Package::new("env") };

pub(super) static IPC: Package = Package { natives: &[ipc::Ipc::ALL], ..Package::new("ipc") };

pub(super) static SIGNAL: Package =
    Package { natives: &[signal::Signals::ALL], source: include_str!("signal.kiwi"), ..Package::new("signal") };

pub(super) static STDIN: Package = Package { natives: &[stdin::Stdin::ALL], ..Package::new("stdin") };

pub(super) static SYS: Package = Package { natives: &[process::Processes::ALL], ..Package::new("sys") };
