//! Runs that can pause. Each is one of the core's tasks.

use std::any::Any;
use std::fmt;
use std::future::poll_fn;
use std::marker::PhantomData;
use std::pin::pin;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::task::{self, Poll, Waker};

use super::handle::Identity;
use super::{Guest, IntoGuest, Result, Vm};
use crate::exec::task::{Pause, Signal, Task, Work};
use crate::object::{self, Context, Halt, Limits, Value, classes};

/// Work that pauses at a limit or at a host call, however deep in the guest or in a native such as a sort.
///
/// A VM can have many, and can be used while they are paused. They share its globals. Dropping one
/// cancels it: its memory is freed at the VM's next call, and no more of its guest code runs, not even a `finally`.
///
/// ```
/// # #[cfg(feature = "python")] {
/// use heddle::Limits;
/// use heddle::embed::{Ask, Progress};
///
/// # let mut vm = heddle::Vm::with(&heddle::lang::python::Python);
/// vm.set_limits(Limits { fuel: Some(1000), ..Limits::default() });
/// vm.register("rank", |word: String| Ask(word))?;
/// let mut run = vm.start(|guest| guest.eval::<Vec<String>>("sorted(['ccc', 'a', 'bb'], key=rank)"))?;
/// let sorted = loop {
///     match vm.resume(&mut run)? {
///         Progress::Done(sorted) => break sorted,
///         Progress::Asked(word) => run.answer(word.downcast::<String>().unwrap().len()),
///         Progress::Limit(_) => {}
///     }
/// };
/// assert_eq!(sorted, ["a", "bb", "ccc"]);
/// # }
/// # Ok::<(), heddle::embed::Error>(())
/// ```
///
/// A paused run moves between threads with its VM. So a host function that calls back into the guest
/// must not hold anything that is tied to its thread meanwhile, such as a lock's guard or a thread-local.
#[must_use = "a run does nothing until it is resumed"]
pub struct Run<T> {
    task: Task,
    vm: Identity,
    state: State,
    abandon: Sender<Task>,
    outcome: PhantomData<fn() -> T>,
}

type Answer = Box<dyn for<'v> FnOnce(&mut Context<'v>) -> object::Result<Value<'v>> + Send>;

enum State {
    Ready,
    Asking(Option<Answer>),
    Ended,
}

/// How far a [`Run`] has got.
#[derive(Debug)]
pub enum Progress<T> {
    /// It has ended with this value.
    Done(T),
    /// It has met a limit. Resuming it renews its time and fuel, but more memory takes [`Vm::set_limits`].
    Limit(Halt),
    /// A host function has returned an [`Ask`] of this. Give [`Run::answer`] the function's result.
    Asked(Box<dyn Any + Send>),
}

/// What a host function returns to pause the run, and hand this to whoever resumed it.
/// Outside a [`Run`] it raises `RuntimeError`.
#[derive(Clone, Copy, Debug)]
pub struct Ask<T>(pub T);

/// What a host function returns to give the output of a future. To the guest it is a plain call.
///
/// Unless the future is ready at once, the call needs [`Vm::resume_async`], and raises `RuntimeError` otherwise.
///
/// ```
/// # #[cfg(feature = "python")]
/// async fn serve() -> heddle::embed::Result<()> {
///     use heddle::embed::{Await, Progress};
///
///     let mut vm = heddle::Vm::with(&heddle::lang::python::Python);
///     vm.register("fetch", |key: String| Await(async move { key.to_uppercase() }))?;
///     let mut run = vm.start(|guest| guest.eval::<String>("fetch('a') + fetch('b')"))?;
///     assert!(matches!(vm.resume_async(&mut run).await?, Progress::Done(text) if text == "AB"));
///     Ok(())
/// }
/// # #[cfg(feature = "python")]
/// # assert!(matches!(
/// #     std::pin::pin!(serve()).poll(&mut std::task::Context::from_waker(std::task::Waker::noop())),
/// #     std::task::Poll::Ready(Ok(()))
/// # ));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Await<F>(pub F);

impl<T: Any + Send> IntoGuest for Ask<T> {
    fn into_guest<'v>(self, cx: &mut Context<'v>) -> object::Result<Value<'v>> {
        if !cx.can_pause() {
            return Err(cx.error(&classes::RUNTIME_ERROR, "this call can only be made in a run that can pause"));
        }
        cx.embedding.mail = Some(Box::new(self.0));
        cx.pause(Pause::Request)?;
        let answer = cx.embedding.mail.take().and_then(|mail| mail.downcast::<Answer>().ok());
        answer.map_or(Ok(Value::NONE), |answer| answer(cx))
    }
}

impl<F: Future<Output: IntoGuest> + Send> IntoGuest for Await<F> {
    fn into_guest<'v>(self, cx: &mut Context<'v>) -> object::Result<Value<'v>> {
        let mut future = pin!(self.0);
        loop {
            let waker = cx.embedding.waker.as_ref().filter(|_| cx.can_pause());
            match future.as_mut().poll(&mut task::Context::from_waker(waker.unwrap_or(Waker::noop()))) {
                Poll::Ready(output) => return output.into_guest(cx),
                Poll::Pending if waker.is_some() => cx.pause(Pause::Waiting).and_then(|()| cx.check_time())?,
                Poll::Pending => {
                    return Err(cx.error(&classes::RUNTIME_ERROR, "this call can only be made in an async run"));
                }
            }
        }
    }
}

/// The tasks of runs that have been dropped.
pub(super) struct Abandoned(Sender<Task>, Receiver<Task>);

impl Abandoned {
    pub fn cancel(&self, cx: &mut Context) {
        self.1.try_iter().for_each(|task| _ = cx.cancel(task));
    }
}

impl<T> Drop for Run<T> {
    fn drop(&mut self) {
        if !matches!(self.state, State::Ended) {
            // If the VM has gone, so has the task.
            _ = self.abandon.send(self.task);
        }
    }
}

impl<T> fmt::Debug for Run<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Run").field(&self.task).finish()
    }
}

impl<T: Send + 'static> Run<T> {
    /// Sets the result of the call that has [asked](Progress::Asked), which is otherwise none. An `Err`
    /// is raised there. It does nothing if the run has paused for another reason.
    pub fn answer(&mut self, result: impl IntoGuest + 'static) {
        if let State::Asking(answer) = &mut self.state {
            *answer = Some(Box::new(|cx| result.into_guest(cx)));
        }
    }

    /// Goes on until it next stops, which gives `None` if it is waiting for a future.
    fn advance(&mut self, cx: &mut Context, waker: Option<&Waker>) -> object::Result<Option<Result<Progress<T>>>> {
        if self.vm != cx.embedding.handles.identity {
            return Err(cx.value_error("the run belongs to another VM"));
        }
        cx.embedding.mail = match std::mem::replace(&mut self.state, State::Ended) {
            State::Ended => return Err(cx.error(&classes::RUNTIME_ERROR, "the run has ended")),
            State::Asking(answer) => answer.map(|answer| Box::new(answer) as _),
            State::Ready => None,
        };
        cx.embedding.waker = waker.cloned();
        let signal = cx.resume_run(self.task);
        cx.embedding.waker = None;
        let mail = cx.embedding.mail.take();
        let (state, progress) = match signal? {
            Signal::Paused(Pause::Limit(limit)) => (State::Ready, Some(Ok(Progress::Limit(limit)))),
            Signal::Paused(Pause::Request) => (State::Asking(None), mail.map(|request| Ok(Progress::Asked(request)))),
            Signal::Paused(Pause::Waiting) => (State::Ready, None),
            Signal::Finished(_) | Signal::Suspended(_) => {
                let outcome =
                    mail.and_then(|mail| mail.downcast::<Result<T>>().ok()).expect("a run ends by mailing its outcome");
                (State::Ended, Some(outcome.map(Progress::Done)))
            }
        };
        self.state = state;
        Ok(progress)
    }
}

impl Vm {
    /// Makes a [`Run`] that will do some work. Nothing happens until it is resumed.
    pub fn start<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&mut Guest) -> Result<T> + Send + 'static,
    ) -> Result<Run<T>> {
        let work: Work = Box::new(|cx, _| {
            let outcome = work(&mut Guest::new(cx));
            cx.embedding.mail = Some(Box::new(outcome));
            Ok(Value::NONE)
        });
        let (task, vm) = self.enter(|cx| (cx.spawn_run(work), cx.embedding.handles.identity.clone()))?;
        let Abandoned(abandon, _) = self.abandoned.get_or_insert_with(|| {
            let (sender, receiver) = channel();
            Abandoned(sender, receiver)
        });
        Ok(Run { task, vm, state: State::Ready, abandon: abandon.clone(), outcome: PhantomData })
    }

    /// Goes on with a run until it ends or pauses. An error ends it.
    pub fn resume<T: Send + 'static>(&mut self, run: &mut Run<T>) -> Result<Progress<T>> {
        self.visit(|guest| guest.attempt(|cx| run.advance(cx, None))?.expect("a run waits only if it has a waker"))
    }

    /// Like [`Vm::resume`], but it also waits for each [`Await`], which uses up none of the time limit.
    /// It works with any executor. If it is dropped, the run stays paused.
    pub async fn resume_async<T: Send + 'static>(&mut self, run: &mut Run<T>) -> Result<Progress<T>> {
        let mut left: Option<Limits> = None;
        poll_fn(|poller| {
            let waker = poller.waker();
            let stretch = |cx: &mut Context| {
                left.iter().for_each(|&left| cx.set_limits(left));
                run.advance(cx, Some(waker)).inspect(|_| left = Some(cx.limits_left()))
            };
            match self.visit(|guest| guest.attempt(stretch)) {
                Ok(progress) => progress.map_or(Poll::Pending, Poll::Ready),
                Err(error) => Poll::Ready(Err(error)),
            }
        })
        .await
    }
}
