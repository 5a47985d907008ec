//! `run-process`, its result, and the `bash` fence.

use std::ffi::OsString;
use std::io;
use std::time::Duration;

use heddle::*;

use crate::lang::koskari::data::{errors, keyword, list, symbol};
use crate::lang::python::errors::os_error;
use crate::lang::python::system;
use crate::lang::python::text::{self, output};

pub(super) static PROCESS_RESULT: ClassDef = ClassDef::new("ProcessResult")
    .module("koskari.asyncio")
    .fields(ProcessResult::FIELDS)
    .members(&[ResultMembers::ALL]);

static CALLED_PROCESS_ERROR: ClassDef =
    ClassDef::new("CalledProcessError").module("subprocess").extends(&classes::EXCEPTION);

#[record(PROCESS_RESULT)]
struct ProcessResult<'v> {
    #[attribute]
    args: Value<'v>,
    #[attribute]
    returncode: Value<'v>,
    #[attribute]
    stdout: Value<'v>,
    #[attribute]
    stderr: Value<'v>,
}

/// Adds what a process has written to a buffer, and says whether the stream has ended.
fn drain(cx: &mut Context, process: &mut dyn HostProcess, stream: Stream, into: &mut Vec<u8>) -> Result<bool> {
    loop {
        cx.poll()?;
        match process.take_output(stream) {
            Ok(piece) if piece.is_empty() => return Ok(true),
            Ok(piece) => output::append(cx, into, &piece)?,
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => return Ok(false),
            Err(error) => return Err(os_error(cx, &error, None)),
        }
    }
}

/// A process's exit status, output and errors.
fn wait_for(cx: &mut Context, process: &mut dyn HostProcess) -> Result<(i32, [Vec<u8>; 2])> {
    let [mut out, mut errors] = [Vec::new(), Vec::new()];
    loop {
        let has_ended = drain(cx, process, Stream::Output, &mut out)? & drain(cx, process, Stream::Error, &mut errors)?;
        if let Some(status) = process.status().map_err(|error| os_error(cx, &error, None))?.filter(|_| has_ended) {
            return Ok((status, [out, errors]));
        }
        cx.check_time()?;
        cx.host().sleep(Duration::from_millis(1)).map_err(|error| os_error(cx, &error, None))?;
    }
}

fn parse<'v>(cx: &mut Context<'v>, module: &str, function: &str, text: Value) -> Result<Value<'v>> {
    let module = system::import_module(cx, module)?;
    cx.call_method(module, function, &[text])
}

#[natives]
impl Processes {
    /// Runs a program to its end, with no shell between, and returns its status and output.
    #[name("run-process")]
    fn run_process<'v>(cx: &mut Context<'v>, program: Value<'v>, arguments: &[Value<'v>]) -> Result<ProcessResult<'v>> {
        let command = Tuple::joined(cx, &[program], arguments);
        let mut words = Vec::new();
        for &word in command.items() {
            let word = parse(cx, "os", "fsdecode", word)?;
            words.push(OsString::from(text::to_str(cx, word)?.to_string()));
        }
        let started = cx.host().spawn(&words[0], &words[1..], true);
        let mut process = started.map_err(|error| os_error(cx, &error, Some(program)))?;
        let (status, streams) = wait_for(cx, &mut *process).inspect_err(|_| drop(process.kill()))?;
        let [out, errors] = streams.map(|bytes| *Bytes::new(cx, &bytes));
        Ok(ProcessResult::create(cx, &[*command, Value::int(status), out, errors]))
    }

    /// The handler of the bash fence. Its form is a function that runs the script with some arguments,
    /// or with the option `immediate`, a call of that.
    #[name("fence/bash")]
    fn bash_fence<'v>(cx: &mut Context<'v>, script: Str<'v>, facts: Dict<'v>) -> Result<Value<'v>> {
        let options = facts.get_str(cx, "options").and_then(Dict::of).unwrap_or_else(|| Dict::new(cx));
        let immediate = options.remove_name(cx, cx.name("immediate"));
        if let Some((unknown, _)) = options.next_entry(cx, &mut 0) {
            let message = format!("fence/bash got unknown options: {}", text::to_str(cx, unknown)?);
            return Err(errors::syntax_error(cx, &errors::FENCE_ERROR, message, Value::NONE, None));
        }
        let run = Native::new(cx, &ScriptRunner::ALL[0], Value::NONE).bind(cx, *script);
        let [function, name, arguments] = ["function", "<fence/bash>", "arguments"].map(|name| symbol(cx, name));
        let rest = keyword(cx, "*");
        let parts = [function, name, list(cx, &[rest, arguments]), list(cx, &[*run, rest, arguments])];
        let function = list(cx, &parts);
        Ok(if immediate.map_or(Ok(false), |choice| cx.is_true(choice))? { list(cx, &[function]) } else { function })
    }
}

#[natives]
impl ScriptRunner {
    #[name("<fence/bash>")]
    fn run<'v>(cx: &mut Context<'v>, script: Value<'v>, arguments: &[Value<'v>]) -> Result<ProcessResult<'v>> {
        let mut words = vec![*cx.str("-c"), script, *cx.str("bash-fence")];
        for &argument in arguments {
            words.push(*text::to_str(cx, argument)?);
        }
        Processes::run_process(cx, *cx.str("bash"), &words)
    }
}

#[natives]
impl ResultMembers {
    fn __new__<'v>(
        cx: &Context<'v>,
        cls: Class<'v>,
        #[named] args: Value<'v>,
        #[named] returncode: Value<'v>,
        #[named] stdout: Value<'v>,
        #[named] stderr: Value<'v>,
    ) -> Result<ProcessResult<'v>> {
        ProcessResult::create_as(cx, cls, &[args, returncode, stdout, stderr])
    }

    /// The output, decoded.
    #[getter]
    fn text<'v>(cx: &mut Context<'v>, this: ProcessResult<'v>) -> Result<Value<'v>> {
        cx.call_method(this.stdout(cx), "decode", &[])
    }

    /// The errors, decoded.
    #[getter]
    fn stderr_text<'v>(cx: &mut Context<'v>, this: ProcessResult<'v>) -> Result<Value<'v>> {
        cx.call_method(this.stderr(cx), "decode", &[])
    }

    /// Reads the output as JSON.
    fn json<'v>(cx: &mut Context<'v>, this: ProcessResult<'v>) -> Result<Value<'v>> {
        Self::text(cx, this).and_then(|text| parse(cx, "json", "loads", text))
    }

    /// Reads each line of the output that is not blank as JSON.
    fn jsonl<'v>(cx: &mut Context<'v>, this: ProcessResult<'v>) -> Result<Vec<Value<'v>>> {
        let text = Self::text(cx, this).and_then(|text| text::to_str(cx, text))?.to_string();
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        lines.map(|line| cx.poll().and_then(|()| parse(cx, "json", "loads", *cx.str(line)))).collect()
    }

    /// Reads the output as YAML, with the package PyYAML.
    fn yaml<'v>(cx: &mut Context<'v>, this: ProcessResult<'v>) -> Result<Value<'v>> {
        Self::text(cx, this).and_then(|text| parse(cx, "yaml", "safe_load", text))
    }

    /// Raises an exception if the status is not 0, and otherwise returns the result itself.
    fn raise_for_status<'v>(cx: &mut Context<'v>, this: ProcessResult<'v>) -> Result<ProcessResult<'v>> {
        if !cx.is_true(this.returncode(cx))? {
            return Ok(this);
        }
        let (command, status) = (text::to_str(cx, this.args(cx))?, text::to_str(cx, this.returncode(cx))?);
        let message = cx.str(format!("Command '{command}' returned non-zero exit status {status}."));
        let error = Exception::new(cx, &CALLED_PROCESS_ERROR, &[*message]);
        let details = [this.args(cx), this.returncode(cx), this.stdout(cx), this.stdout(cx), this.stderr(cx)];
        for (name, value) in ["cmd", "returncode", "output", "stdout", "stderr"].into_iter().zip(details) {
            error.instance().set(cx, cx.name(name), value)?;
        }
        Err(cx.raise(error))
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: ProcessResult<'v>) -> Result<String> {
        cx.check_depth()?;
        let program = cx.get_item(this.args(cx), Value::int(0)).and_then(|program| text::repr(cx, program))?;
        Ok(format!("<ProcessResult {program} returncode={}>", text::to_str(cx, this.returncode(cx))?))
    }
}
