//! Tasks, channels and mutexes.

mod channel;
mod scheduler;

use std::time::Duration;

use self::scheduler::{Event, Id, Scheduler, Woken};
use super::*;

pub(super) static TASK: Package = Package {
    natives: &[Starting::ALL, Tasks::ALL, channel::Channels::ALL],
    globals: &[Starting::ALL],
    source: include_str!("task.kiwi"),
    structs: &["Channel", "Mutex"],
    ..Package::new("task")
};

/// The waits between tries of what is not ready. They double, from the first to the last.
const RETRY_DELAYS: [Duration; 2] = [Duration::from_micros(50), Duration::from_millis(10)];

/// Repeats some input or output until it has an answer. Other tasks run meanwhile.
pub(super) fn wait_for<T>(cx: &mut Context, mut attempt: impl FnMut(&mut Context) -> io::Result<T>) -> Attempt<T> {
    let [mut delay, longest_delay] = RETRY_DELAYS;
    loop {
        match attempt(cx) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => scheduler::give_way(cx)?,
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                sleep(cx, delay)?;
                delay = longest_delay.min(2 * delay);
            }
            outcome => return Ok(outcome?),
        }
        cx.check_time_or_pause()?;
    }
}

pub(super) fn sleep(cx: &mut Context, duration: Duration) -> Result<()> {
    let deadline = scheduler::now(cx)?.saturating_add(duration);
    scheduler::wait(cx, None, Some(deadline)).map(drop)
}

pub(super) fn any_is_running(cx: &mut Context) -> bool {
    cx.state::<Scheduler>().running().next().is_some()
}

/// Runs the tasks that a program has left, until only daemons remain or none can go on.
pub(crate) fn finish_tasks(cx: &mut Context) -> Result<()> {
    while cx.state::<Scheduler>().keeps_program_alive() {
        if scheduler::wait(cx, Some(Event::AnyEnded), None)? == Woken::Never {
            break;
        }
    }
    Ok(())
}

/// Waits for an event, and raises an error if nothing is left that could cause it.
fn wait_on(cx: &mut Context, event: Event, deadline: Option<Duration>) -> Result<()> {
    match scheduler::wait(cx, Some(event), deadline)? {
        Woken::InTurn => Ok(()),
        Woken::Never => Err(invalid_operation(cx, "Deadlock: every task is waiting for another.")),
    }
}

fn milliseconds(Integer(count): Integer) -> Duration {
    Duration::from_millis(count.try_into().unwrap_or(0))
}

/// These have bare names too.
#[natives]
impl Starting {
    fn spawn(cx: &mut Context, callback: Callable, args: OrNone<List>) -> Id {
        let args = args.0.map(|args| cx.pin_all(args.items(cx))).unwrap_or_default();
        scheduler::start(cx, callback.0, &args, false)
    }

    /// Gives a task's result, and forgets the task.
    fn r#await<'v>(cx: &mut Context<'v>, task_id: Integer) -> Result<Value<'v>> {
        let Integer(id) = task_id;
        while cx.state::<Scheduler>().is_running(id) {
            wait_on(cx, Event::Ended(id), None)?;
        }
        match scheduler::take_outcome(cx, id)? {
            Some(Ok(result)) => Ok(result),
            Some(Err(error)) => {
                let (_, message) = runtime::describe(cx, error);
                Err(raise(cx, "SystemError", message))
            }
            None => Err(invalid_operation(cx, format!("Task {id} not found."))),
        }
    }
}

/// Those that programs call in a loop, to see whether a task has ended, give way.
#[natives]
impl Tasks {
    /// Starts a task that does not keep the program alive.
    fn _daemon(cx: &mut Context, callback: Callable) -> Id {
        scheduler::start(cx, callback.0, &[], true)
    }

    fn sleep(cx: &mut Context, ms: Value) -> Result<()> {
        let duration = milliseconds(Integer(value::rounded_integer(cx, ms)?));
        if duration.is_zero() { scheduler::give_way(cx) } else { sleep(cx, duration) }
    }

    /// Waits for every other task.
    fn wait(cx: &mut Context) -> Result<()> {
        while cx.state::<Scheduler>().has_others() {
            wait_on(cx, Event::AnyEnded, None)?;
        }
        Ok(())
    }

    fn busy(cx: &mut Context) -> Result<bool> {
        let is_busy = any_is_running(cx);
        scheduler::give_way(cx).map(|()| is_busy)
    }

    fn list(cx: &mut Context) -> Vec<Id> {
        let ids: Vec<Id> = cx.state::<Scheduler>().running().collect();
        cx.spend(ids.len());
        ids
    }

    fn status(cx: &mut Context, task_id: Integer) -> Result<&'static str> {
        scheduler::give_way(cx)?;
        Ok(match scheduler::outcome(cx, task_id.0)? {
            Some(Ok(_)) => "Completed",
            Some(Err(_)) => "Faulted",
            None if cx.state::<Scheduler>().is_running(task_id.0) => "Running",
            None => "Unknown",
        })
    }

    fn result<'v>(cx: &mut Context<'v>, task_id: Integer) -> Result<Option<Value<'v>>> {
        scheduler::give_way(cx)?;
        Ok(scheduler::outcome(cx, task_id.0)?.and_then(|outcome| outcome.ok()))
    }
}
