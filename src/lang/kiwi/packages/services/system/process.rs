//! Other processes. No shell is involved, so an argument is only ever an argument.

use std::ffi::OsString;

use foldhash::HashMap;

use super::*;

/// The programs that were started and not yet waited for.
#[derive(Default)]
struct Children(HashMap<u32, Box<dyn HostProcess>>);

/// An id that a program has given. Safe mode lets none be made. One that no process can have becomes 0.
struct ProcessId(u32);

impl<'v> FromValue<'v> for ProcessId {
    fn expected() -> &'static str {
        "integer"
    }

    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        permit(cx, "sys").map(|()| value::integer_of(value).map(|id| Self(id.try_into().unwrap_or(0))))
    }
}

fn start(cx: &mut Context, program: &str, args: OrNone<List>, captures: bool) -> Attempt<Box<dyn HostProcess>> {
    permit(cx, "sys")?;
    let arguments: Vec<OsString> = strings_of(cx, args.0)?.iter().map(|argument| (**argument).into()).collect();
    runtime::flush(cx)?;
    Ok(cx.host().spawn(program.as_ref(), &arguments, captures)?)
}

fn start_kept(cx: &mut Context, program: &str, args: OrNone<List>) -> Attempt<u32> {
    let child = start(cx, program, args, false)?;
    let id = child.id();
    cx.state::<Children>().0.insert(id, child);
    Ok(id)
}

fn ended(child: &mut dyn HostProcess) -> io::Result<i32> {
    child.status()?.ok_or_else(|| io::ErrorKind::WouldBlock.into())
}

/// Takes from whichever stream has something, since a child stops when either of its pipes is full.
fn collect_output(cx: &mut Context, child: &mut dyn HostProcess) -> Attempt<[Vec<u8>; 2]> {
    let (mut open, mut outputs) = (vec![Stream::Output, Stream::Error], [Vec::new(), Vec::new()]);
    while !open.is_empty() {
        let (stream, piece) = tasks::wait_for(cx, |_| {
            let mut pieces = open.iter().map(|&stream| child.take_output(stream).map(|piece| (stream, piece)));
            let answer = pieces.find(|piece| !matches!(piece, Err(error) if error.kind() == io::ErrorKind::WouldBlock));
            answer.unwrap_or(Err(io::ErrorKind::WouldBlock.into()))
        })?;
        open.retain(|&other| other != stream || !piece.is_empty());
        extend(cx, &mut outputs[usize::from(stream == Stream::Error)], &piece)?;
        cx.poll()?;
    }
    Ok(outputs)
}

/// Runs a program to its end, and gives its status, output and errors. A limit that stops the wait stops the program.
fn run(cx: &mut Context, program: &str, args: OrNone<List>, captures: bool) -> Result<(i32, [Vec<u8>; 2])> {
    let attempt = start(cx, program, args, captures).and_then(|mut child| {
        let outputs = collect_output(cx, &mut *child);
        let outcome = outputs.and_then(|outputs| Ok((tasks::wait_for(cx, |_| ended(&mut *child))?, outputs)));
        outcome.inspect_err(|_| _ = child.kill())
    });
    attempt.or_fail_to(cx, format_args!("execute '{program}'"))
}

/// Waits for a child and forgets it. Only its parent can learn a process's status.
fn reap(cx: &mut Context, id: u32) -> Attempt<i32> {
    let status = tasks::wait_for(cx, |cx| match cx.state::<Children>().0.get_mut(&id) {
        Some(child) => ended(&mut **child),
        None => Err(io::Error::other("it was not started by sys::spawn, or has been waited for")),
    })?;
    cx.state::<Children>().0.remove(&id);
    Ok(status)
}

fn named(cx: &mut Context, name: OrNone<Utf8>) -> Result<Vec<RunningProcess>> {
    permit(cx, "sys")?;
    let name = name.0.as_deref().unwrap_or_default();
    let mut processes = cx.host().running_processes().or_fail_to(cx, "list processes")?;
    processes.retain(|process| name.is_empty() || process.name.eq_ignore_ascii_case(name));
    cx.check_time().map(|()| processes)
}

fn describe<'v>(cx: &mut Context<'v>, process: RunningProcess) -> Dict<'v> {
    let started = process.started.and_then(|since_1970| calendar::local_date(cx, since_1970));
    let fields = [
        ("pid", process.id.into_value(cx)),
        ("name", process.name.into_value(cx)),
        ("path", *cx.str(&*process.executable.to_string_lossy())),
        ("memory", process.memory.into_value(cx)),
        ("threads", process.threads.into_value(cx)),
        ("started", started.map(|date| date.civil().to_string()).unwrap_or_default().into_value(cx)),
    ];
    hashmap::record(cx, &fields)
}

#[natives]
impl Processes {
    fn exec(cx: &mut Context, program: Utf8, args: OrNone<List>) -> Result<i32> {
        run(cx, &program, args, false).map(|(status, _)| status)
    }

    fn execout<'v>(cx: &mut Context<'v>, program: Utf8, args: OrNone<List>) -> Result<Dict<'v>> {
        let (status, [output, errors]) = run(cx, &program, args, true)?;
        let (output, errors) = (decode_text(cx, output)?.into_value(cx), decode_text(cx, errors)?.into_value(cx));
        Ok(hashmap::record(cx, &[("stdout", output), ("stderr", errors), ("exit_code", Value::int(status))]))
    }

    fn spawn(cx: &mut Context, program: Utf8, args: OrNone<List>) -> Result<u32> {
        start_kept(cx, &program, args).or_fail_to(cx, format_args!("spawn '{}'", program.0))
    }

    fn open(cx: &mut Context, program: Utf8, args: OrNone<List>) -> Result<bool> {
        match start_kept(cx, &program, args) {
            Err(Failure::Thrown(thrown)) => Err(thrown),
            started => Ok(started.is_ok()),
        }
    }

    fn wait(cx: &mut Context, pid: ProcessId) -> Result<i32> {
        reap(cx, pid.0).or_fail_to(cx, format_args!("wait for process {}", pid.0))
    }

    fn running(cx: &mut Context, pid: ProcessId) -> bool {
        let status = cx.state::<Children>().0.get_mut(&pid.0).map(|child| child.status());
        status.map_or_else(|| cx.host().process_exists(pid.0).unwrap_or(false), |status| matches!(status, Ok(None)))
    }

    fn kill(cx: &mut Context, pid: ProcessId) -> Result<bool> {
        match cx.state::<Children>().0.get_mut(&pid.0).map(|child| child.kill()) {
            Some(Ok(())) => Self::wait(cx, pid).map(|_| true),
            Some(Err(_)) => Ok(false),
            None => Ok(cx.host().kill_process(pid.0).is_ok()),
        }
    }

    fn pid(cx: &mut Context) -> Result<u32> {
        permit(cx, "sys")?;
        cx.host().process().or_fail_to(cx, "get the process id").map(|process| process.id)
    }

    fn pids(cx: &mut Context, name: OrNone<Utf8>) -> Result<Vec<u32>> {
        Ok(named(cx, name)?.iter().map(|process| process.id).collect())
    }

    fn processes<'v>(cx: &mut Context<'v>, name: OrNone<Utf8>) -> Result<Vec<Dict<'v>>> {
        Ok(named(cx, name)?.into_iter().map(|process| describe(cx, process)).collect())
    }
}
