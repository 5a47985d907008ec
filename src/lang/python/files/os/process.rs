//! The functions of `os` that concern the process and its environment.

use std::io;

use heddle::*;

use super::ask;
use crate::lang::python::files::{FilePath, os_str_value};

fn set_variable(cx: &mut Context, name: &FilePath, value: Option<&FilePath>) -> Result<()> {
    let name = name.path.as_os_str();
    if name.is_empty() || name.as_encoded_bytes().contains(&b'=') {
        return Err(cx.value_error("illegal environment variable name"));
    }
    ask(cx, |host| host.set_variable(name, value.map(|value| value.path.as_os_str())))
}

#[natives]
impl Process {
    /// Gives the current directory.
    fn getcwd<'v>(cx: &mut Context<'v>) -> Result<Str<'v>> {
        ask(cx, |host| host.current_directory()).map(|directory| os_str_value(cx, directory.as_os_str()))
    }

    /// Gives the id of the process.
    fn getpid(cx: &mut Context) -> Result<u32> {
        ask(cx, |host| Ok(host.process()?.id))
    }

    /// Gives the id of the parent process.
    fn getppid(cx: &mut Context) -> Result<u32> {
        ask(cx, |host| Ok(host.process()?.parent_id))
    }

    /// Gives the id of the user.
    fn getuid(cx: &mut Context) -> Result<u32> {
        ask(cx, |host| Ok(host.process()?.user_id))
    }

    /// Gives the id of the group.
    fn getgid(cx: &mut Context) -> Result<u32> {
        ask(cx, |host| Ok(host.process()?.group_id))
    }

    /// Gives the number of processors, or None if that is unknown.
    fn cpu_count(cx: &mut Context) -> Option<usize> {
        cx.host().process().ok().map(|process| process.processors)
    }

    /// Sets the permission bits that new files do not get, and returns the old ones.
    fn umask(cx: &mut Context, mask: i64) -> Result<u32> {
        ask(cx, |host| host.replace_creation_mask(mask as u32 & 0o777))
    }

    /// Gives bytes that nobody can predict.
    fn urandom<'v>(cx: &mut Context<'v>, size: i64) -> Result<Bytes<'v>> {
        let size = usize::try_from(size).map_err(|_| cx.value_error("negative argument not allowed"))?;
        cx.reserve(size, 1)?;
        let mut bytes = vec![0; size];
        for piece in bytes.chunks_mut(1 << 20) {
            cx.check_time().and_then(|()| ask(cx, |host| host.fill_random(piece)))?;
        }
        Ok(Bytes::new(cx, &bytes))
    }

    /// Gives the message for an error number.
    fn strerror(code: i64) -> String {
        let message = io::Error::from_raw_os_error(code as i32).to_string();
        message.split(" (os error ").next().unwrap_or_default().to_owned()
    }

    /// Ends the program at once, with no clean-up by guest code.
    fn _exit(cx: &Context, #[named] status: i64) -> Result<()> {
        Err(cx.halt(Halt::Exit(status as i32)))
    }

    /// Sets an environment variable.
    fn putenv(cx: &mut Context, name: FilePath, value: FilePath) -> Result<()> {
        set_variable(cx, &name, Some(&value))
    }

    /// Removes an environment variable.
    fn unsetenv(cx: &mut Context, name: FilePath) -> Result<()> {
        set_variable(cx, &name, None)
    }

    /// Gives a list of the names and values of the environment variables.
    fn _environment<'v>(cx: &mut Context<'v>) -> Result<Vec<(Str<'v>, Str<'v>)>> {
        let variables = ask(cx, |host| host.environment())?;
        Ok(variables.iter().map(|(name, value)| (os_str_value(cx, name), os_str_value(cx, value))).collect())
    }
}
