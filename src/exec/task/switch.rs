//! Moving between a task and its resumer.
//!
//! Both hold a `&mut Context`, and only one of them runs at a time. Each switch hands over the
//! pointer, so that the compiler takes the other side's writes into account.

use std::mem::swap;
use std::ops::Range;
use std::ptr::NonNull;

use corosensei::{Coroutine, CoroutineResult, Yielder};

use super::fibre::{self, Depth};
use super::{Task, Work};
use crate::exec::stack::Stack;
use crate::object::*;

const FIRST_CHUNK: usize = 16 << 10;

/// What a task is resumed with. Nothing is collected before it is delivered.
#[derive(Clone, Copy)]
pub(super) enum Message {
    Value(Raw),
    Raise(Raw),
    Cancel,
}

/// Why a task has given control back. Its value is not rooted.
#[derive(Clone, Copy)]
pub(crate) enum Signal {
    Suspended(Raw),
    Paused(Pause),
    Finished(Raw),
}

/// Why a run has stopped.
#[derive(Clone, Copy)]
pub(crate) enum Pause {
    Limit(Halt),
    /// The guest asks the host for something.
    Request,
    /// A future is not ready.
    Waiting,
}

type Handed<T> = (NonNull<Context<'static>>, T);
type Fibre = Coroutine<Handed<Message>, Handed<Signal>, Result<Raw>>;

/// The innermost task.
#[derive(Clone, Copy)]
pub(super) struct Running {
    pub task: Task,
    pub is_run: bool,
    /// Whether it is a run, or was resumed under one.
    pub can_pause: bool,
    /// Set as it starts.
    yielder: Option<NonNull<Yielder<Handed<Message>, Handed<Signal>>>>,
}

/// The part of a context that each task has for itself.
struct Strand {
    stack: Stack,
    outermost_handler: Option<u32>,
    marks: Vec<Raw>,
    roots: Vec<Raw>,
    staged: Staged,
    returned: Raw,
    pending: Pending,
    depth: Depth,
    running: Option<Running>,
}

enum State {
    Unstarted(Work, Raw),
    /// With the segment that it stopped on, which may lie beyond its fibre.
    Waiting(Fibre, Range<usize>),
    /// Its fibre is with its resumer.
    Running,
}

pub(super) struct Entry {
    state: State,
    strand: Option<Strand>,
    stack_bytes: usize,
    is_run: bool,
}

impl Message {
    pub fn deliver<'v>(self, cx: &Context<'v>) -> Result<Value<'v>> {
        match self {
            Self::Value(value) => Ok(cx.pin(value)),
            Self::Raise(exception) => Err(cx.raise(Exception::from_slot(exception))),
            Self::Cancel => Err(cx.halt(Halt::Cancelled)),
        }
    }
}

impl Strand {
    fn exchange(&mut self, cx: &mut Context) {
        swap(&mut self.stack, &mut cx.engine.stack);
        swap(&mut self.outermost_handler, &mut cx.engine.outermost_handler);
        swap(&mut self.marks, &mut cx.engine.marks);
        swap(&mut self.roots, cx.roots.get_mut());
        swap(&mut self.staged, &mut cx.staged);
        swap(&mut self.returned, &mut cx.returned);
        swap(&mut self.pending, cx.pending.get_mut());
        swap(&mut self.depth, &mut cx.budget.depth);
        swap(&mut self.running, &mut cx.engine.tasks.running);
    }

    fn trace(&mut self, cx: &Context, marker: &mut Marker) {
        self.stack.trace(self.stack.position.live_end(cx), marker);
        marker.mark_all(&self.marks);
        marker.mark_all(&self.roots);
        self.staged.trace(marker);
        marker.mark(self.returned);
        marker.mark_all(self.pending.exception().as_slice());
        marker.count(self.depth.counted_bytes() + size_of_val(&*self.marks));
    }
}

impl Entry {
    pub fn new(work: Work, operand: Value, stack_bytes: usize, is_run: bool) -> Self {
        Self { state: State::Unstarted(work, operand.raw()), strand: None, stack_bytes, is_run }
    }

    pub fn is_waiting(&self) -> bool {
        !matches!(self.state, State::Running)
    }

    pub fn trace(&mut self, cx: &Context, marker: &mut Marker) {
        marker.count(size_of::<Self>());
        if let State::Unstarted(_, operand) = self.state {
            marker.mark(operand);
        }
        self.strand.iter_mut().for_each(|strand| strand.trace(cx, marker));
    }

    /// Gives a task that has not started its fibre and its strand.
    fn start(&mut self, cx: &mut Context, task: Task, work: Work, operand: Raw) -> Result<(Fibre, Range<usize>)> {
        let stack = cx.engine.tasks.pool.take(self.stack_bytes).map_err(|_| cx.out_of_memory())?;
        let segment = fibre::segment_of(&stack, self.stack_bytes);
        let depth = Depth::of_fibre(&segment);
        cx.heap.charge(FIRST_CHUNK + depth.counted_bytes());
        self.strand = Some(Strand {
            stack: Stack::with_room(FIRST_CHUNK, cx.engine.stack.call_limit),
            outermost_handler: None,
            marks: Vec::new(),
            roots: vec![operand],
            staged: Staged::default(),
            returned: Value::NONE,
            pending: Pending::Nothing,
            depth,
            running: Some(Running { task, is_run: self.is_run, can_pause: false, yielder: None }),
        });
        let fibre = Fibre::with_stack(stack, move |yielder, (mut cx, message): Handed<Message>| {
            // SAFETY: the resumer has lent the context, which is boxed and outlives its tasks.
            let cx = unsafe { cx.as_mut() };
            cx.engine.tasks.running.as_mut().expect("the strand is in place").yielder = Some(yielder.into());
            message.deliver(cx).and_then(|_| work(cx, operand))
        });
        Ok((fibre, segment))
    }
}

impl Context<'_> {
    /// Runs a task until it gives control back.
    pub(super) fn switch_to(&mut self, task: Task, message: Message) -> Result<Signal> {
        self.check_halt()?;
        let mut entry = match self.engine.tasks.entries.remove(&task) {
            Some(entry) if entry.is_waiting() => entry,
            entry => {
                let complaint = if entry.is_some() { "the task is running" } else { "the task has ended" };
                self.engine.tasks.entries.extend(entry.map(|entry| (task, entry)));
                return Err(self.error(&classes::RUNTIME_ERROR, complaint));
            }
        };
        let (mut fibre, segment) = match (std::mem::replace(&mut entry.state, State::Running), message) {
            (State::Unstarted(..), Message::Cancel) => return Err(self.halt(Halt::Cancelled)),
            (State::Unstarted(work, operand), _) => entry.start(self, task, work, operand)?,
            (State::Waiting(fibre, segment), _) => (fibre, segment),
            (State::Running, _) => unreachable!("the task was waiting"),
        };
        let can_pause = entry.is_run || self.can_pause();
        entry.strand.as_mut().expect("the task has started").exchange(self);
        self.engine.tasks.running.iter_mut().for_each(|running| running.can_pause = can_pause);
        self.engine.tasks.entries.insert(task, entry);

        let outer_segment = fibre::replace_segment(segment);
        let outcome = fibre.resume((self.unscoped().into(), message));
        let segment = fibre::replace_segment(outer_segment);

        let mut entry = self.engine.tasks.entries.remove(&task).expect("a running task keeps its entry");
        let strand = entry.strand.as_mut().expect("the task has started");
        strand.exchange(self);
        match outcome {
            CoroutineResult::Yield((_, signal)) => {
                entry.state = State::Waiting(fibre, segment);
                self.engine.tasks.entries.insert(task, entry);
                Ok(signal)
            }
            CoroutineResult::Return(result) => {
                self.engine.tasks.pool.give_back(fibre.into_stack(), entry.stack_bytes, &strand.depth);
                if result.is_err() || matches!(strand.pending, Pending::Halted(_)) {
                    self.pending.set(strand.pending);
                    return Err(Thrown(()));
                }
                result.map(Signal::Finished)
            }
        }
    }

    /// Gives control back to the running task's resumer, until the task is resumed again.
    pub(super) fn switch_back(&mut self, signal: Signal) -> Message {
        let yielder = self.engine.tasks.running.and_then(|running| running.yielder).expect("a task is running");
        // SAFETY: the yielder lies at the base of the fibre that this is running on.
        unsafe { yielder.as_ref() }.suspend((self.unscoped().into(), signal)).1
    }
}
