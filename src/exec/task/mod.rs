//! Tasks: threads of guest code that share a heap and take turns.
//!
//! A task has its own frames, roots and native stack, so it can stop under any native. The context
//! always holds the *strand* of what is running, and a switch swaps it with the one in the task's
//! entry. So an entry holds its task's strand while that waits, and its resumer's while it runs.
//!
//! A *run* is a task that the host made. Natives cannot see or suspend it. It *pauses* instead, along
//! with the tasks that it is resuming.

mod fibre;
mod switch;

use foldhash::HashMap;

pub(crate) use self::fibre::Depth;
use self::fibre::Pool;
pub use self::fibre::with_stack;
use self::switch::{Entry, Message, Running};
pub(crate) use self::switch::{Pause, Signal};
use crate::object::*;

/// Unoptimised code has far larger native frames.
const SCALE: usize = if cfg!(tail_calls) { 1 } else { 2 };
/// Small enough for ten thousand tasks in a few gigabytes of address space.
const TASK_STACK: usize = SCALE * (512 << 10);
/// As much as a Rust thread has.
const RUN_STACK: usize = SCALE * (2 << 20);

/// Names a task of one VM. The task lives until it ends or is [cancelled](Context::cancel).
///
/// ```
/// use heddle::{Context, Native, Result, Resumed, Value, natives};
///
/// #[natives]
/// impl Doubler {
///     fn double<'v>(cx: &mut Context<'v>, number: i64) -> Result<Value<'v>> {
///         cx.suspend(*cx.int(2 * number))
///     }
/// }
///
/// fn take_turns(cx: &mut Context) -> Result<()> {
///     let task = cx.spawn(*Native::new(cx, &Doubler::ALL[0], Value::NONE), &[Value::int(21)]);
///     assert!(matches!(cx.resume(task, Value::NONE)?, Resumed::Suspended(value) if value.is(Value::int(42))));
///     assert!(matches!(cx.resume(task, Value::TRUE)?, Resumed::Finished(value) if value.is(Value::TRUE)));
///     Ok(())
/// }
/// # #[cfg(feature = "python")]
/// # heddle::Vm::new(&heddle::lang::python::LANGUAGE).enter(take_turns).unwrap().unwrap();
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Task(u64);

/// How a task gave control back.
#[derive(Clone, Copy, Debug)]
pub enum Resumed<'v> {
    /// It passed this value to [`Context::suspend`].
    Suspended(Value<'v>),
    /// It returned this value.
    Finished(Value<'v>),
}

/// What a task does with its operand.
pub(crate) type Work = Box<dyn for<'v> FnOnce(&mut Context<'v>, Value<'v>) -> Result<Value<'v>> + Send>;

/// The engine's tasks.
#[derive(Default)]
pub(crate) struct Tasks {
    entries: HashMap<Task, Box<Entry>>,
    made: u64,
    pool: Pool,
    running: Option<Running>,
}

impl<'v> Context<'v> {
    /// Makes a task that will call a value. It starts, and takes a native stack, when it is first resumed.
    pub fn spawn(&mut self, callee: Value, args: &[Value]) -> Task {
        let call = Tuple::new(self, &[callee, *Tuple::new(self, args)]);
        let work: Work = Box::new(|cx, call| {
            let call = Tuple::from_slot(call).items();
            cx.call(call[0], Tuple::from_slot(call[1]).items())
        });
        self.add_task(Entry::new(work, *call, TASK_STACK, false))
    }

    /// Makes a run.
    pub(crate) fn spawn_run(&mut self, work: Work) -> Task {
        self.add_task(Entry::new(work, Value::NONE, RUN_STACK, true))
    }

    fn add_task(&mut self, entry: Entry) -> Task {
        self.heap.charge(size_of::<Entry>());
        let tasks = &mut self.engine.tasks;
        tasks.made += 1;
        tasks.entries.insert(Task(tasks.made), Box::new(entry));
        Task(tasks.made)
    }

    /// Runs a task until it suspends or ends. Its [`Context::suspend`] gives `value`, which a task
    /// that has not started ignores. An exception or a halt that ends the task is raised here, and
    /// so is a `RuntimeError` if the task is running or has ended.
    pub fn resume(&mut self, task: Task, value: Value) -> Result<Resumed<'v>> {
        self.resume_with(task, Message::Value(value.raw()))
    }

    /// Like [`Context::resume`], but the task's [`Context::suspend`] raises an exception.
    pub fn resume_raising(&mut self, task: Task, exception: Exception) -> Result<Resumed<'v>> {
        self.resume_with(task, Message::Raise(exception.raw()))
    }

    fn resume_with(&mut self, task: Task, mut message: Message) -> Result<Resumed<'v>> {
        loop {
            match self.switch_to(task, message)? {
                Signal::Suspended(value) => return Ok(Resumed::Suspended(self.pin(value))),
                Signal::Finished(value) => return Ok(Resumed::Finished(self.pin(value))),
                Signal::Paused(pause) => message = self.switch_back(Signal::Paused(pause)),
            }
            if let Message::Cancel = message {
                self.cancel(task);
                return Err(self.halt(Halt::Cancelled));
            }
        }
    }

    /// Goes on with a run.
    pub(crate) fn resume_run(&mut self, run: Task) -> Result<Signal> {
        self.switch_to(run, Message::Value(Value::NONE))
    }

    /// Stops the running task, and hands `value` to whoever resumed it. Gives what it is next resumed
    /// with. Like a call of guest code, it may collect. Raises `RuntimeError` outside a task.
    pub fn suspend(&mut self, value: Value) -> Result<Value<'v>> {
        if self.current_task().is_none() {
            return Err(self.error(&classes::RUNTIME_ERROR, "no task is running"));
        }
        self.wait(Signal::Suspended(value.raw()))
    }

    /// Whether a run is under way.
    pub(crate) fn can_pause(&self) -> bool {
        self.engine.tasks.running.is_some_and(|running| running.can_pause)
    }

    /// Stops the run that is under way, until the host resumes it.
    pub(crate) fn pause(&mut self, pause: Pause) -> Result<()> {
        assert!(self.can_pause(), "only a run can pause");
        self.wait(Signal::Paused(pause)).map(drop)
    }

    fn wait(&mut self, signal: Signal) -> Result<Value<'v>> {
        // A task that is being cancelled has to end.
        self.check_halt()?;
        self.switch_back(signal).deliver(self)
    }

    /// The innermost task that is running.
    pub fn current_task(&self) -> Option<Task> {
        self.engine.tasks.running.filter(|running| !running.is_run).map(|running| running.task)
    }

    /// Ends a task that is not running, and returns whether there was one. Its natives see
    /// [`Halt::Cancelled`] and return, and no guest code runs.
    pub fn cancel(&mut self, task: Task) -> bool {
        if !self.engine.tasks.entries.get(&task).is_some_and(|entry| entry.is_waiting()) {
            return false;
        }
        let pending = self.pending.replace(Pending::Nothing);
        self.pin_all(pending.exception().as_slice());
        while let Ok(Signal::Suspended(_) | Signal::Paused(_)) = self.switch_to(task, Message::Cancel) {}
        self.pending.set(pending);
        true
    }

    /// Cancels every task that is not running, oldest first.
    pub fn cancel_tasks(&mut self) {
        let mut tasks: Vec<Task> = self.engine.tasks.entries.keys().copied().collect();
        tasks.sort_unstable();
        for task in tasks {
            self.scope(|cx| cx.cancel(task));
        }
    }

    /// Unwinds the native stacks of the tasks that a panic has left, while the heap is still there.
    pub(crate) fn abandon_tasks(&mut self) {
        self.engine.tasks.entries.clear();
    }

    /// Marks what the tasks hold, and those that wait for them.
    pub(super) fn trace_tasks(&mut self, marker: &mut Marker) {
        marker.count(self.budget.depth.counted_bytes());
        let mut entries = std::mem::take(&mut self.engine.tasks.entries);
        entries.values_mut().for_each(|entry| entry.trace(self, marker));
        self.engine.tasks.entries = entries;
    }
}
