"""Tasks, which run coroutines, and the commonest ways to wait."""

import sys
from collections.abc import Awaitable, Coroutine
from contextvars import copy_context
from types import CoroutineType, coroutine

from . import events
from .events import get_event_loop, get_running_loop
from .exceptions import CancelledError
from .futures import CANCELLED, FINISHED, PENDING, Future, wake

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

_task_count = 0


def iscoroutine(obj: object) -> bool:
    """Tells whether something is a coroutine."""
    return type(obj) is CoroutineType or isinstance(obj, Coroutine)


def iscoroutinefunction(func: object) -> bool:
    """Tells whether calling something gives a coroutine."""
    import inspect

    return inspect.iscoroutinefunction(func)


class Task(Future):
    """A future whose outcome is that of a coroutine, which it runs."""

    _cancel_requests = 0
    # An exception to throw into the coroutine at its next step.
    _interruption: BaseException | None = None

    def __init__(
        self, coro: Any, *, loop: Any = None, name: Any = None, context: Any = None, eager_start: bool | None = False
    ) -> None:
        global _task_count
        if type(coro) is not CoroutineType and not iscoroutine(coro):
            raise TypeError(f"a coroutine was expected, got {coro!r}")
        self._loop = loop = get_event_loop() if loop is None else loop
        self._state = PENDING
        self._followers = []
        self._coro = coro
        self._context: Any = copy_context() if context is None else context
        self._awaited: Future | None = None
        self._result = None
        if name is None:
            _task_count += 1
        self._name: int | str = _task_count if name is None else str(name)
        loop._tasks[self] = None
        if eager_start and loop._is_running:
            self._run()
        else:
            loop._ready.append(self)

    def _run(self) -> None:
        """Runs the coroutine to its next wait."""
        loop, context, interruption = self._loop, self._context, self._interruption
        self._awaited = None
        context._enter()
        outer, loop._current_task = loop._current_task, self
        try:
            if interruption is None:
                awaited = self._coro.send(None)
            else:
                self._interruption = None
                awaited = self._coro.throw(interruption)
        except StopIteration as stop:
            del loop._tasks[self]
            self._result = stop.value
            self._settle(FINISHED if self._interruption is None else CANCELLED)
        except BaseException as error:
            self._fail(error)
        else:
            if awaited is None:
                loop._ready.append(self)
            else:
                self._wait_for(awaited)
        finally:
            loop._current_task = outer
            context._leave()

    def _fail(self, error: BaseException) -> None:
        del self._loop._tasks[self]
        # The first entry is `_run`'s own.
        error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
        if isinstance(error, CancelledError):
            self._cancelled_error = error
            self._settle(CANCELLED)
            return
        Future.set_exception(self, error)
        if isinstance(error, (KeyboardInterrupt, SystemExit)):
            raise self.exception()

    def _wait_for(self, awaited: Any) -> None:
        if not isinstance(awaited, Future):
            complaint = f"Task got bad yield: {awaited!r}"
        elif awaited._loop is not self._loop:
            complaint = f"Task {self!r} got Future {awaited!r} attached to a different loop"
        elif awaited is self:
            complaint = f"Task cannot await on itself: {self!r}"
        else:
            self._awaited = awaited
            awaited._follow(self)
            if self._interruption is not None and awaited.cancel(self._cancel_message):
                self._interruption = None
            return
        self._interruption = RuntimeError(complaint)
        self._loop._ready.append(self)

    def cancel(self, msg: Any = None) -> bool:
        """Has `CancelledError` raised in the coroutine, unless the task is done, and tells whether it did."""
        if self._state is not PENDING:
            return False
        self._cancel_requests += 1
        if self._awaited is None or not self._awaited.cancel(msg):
            self._cancel_message = msg
            self._interruption = self._make_cancelled_error()
        return True

    def cancelling(self) -> int:
        """Counts the calls of `cancel` that `uncancel` has not undone."""
        return self._cancel_requests

    def uncancel(self) -> int:
        """Undoes one call of `cancel`, and gives how many are left."""
        if self._cancel_requests:
            self._cancel_requests -= 1
            if not self._cancel_requests and isinstance(self._interruption, CancelledError):
                self._interruption = None
        return self._cancel_requests

    def set_result(self, result: Any, /) -> None:
        raise RuntimeError("Task does not support set_result operation")

    def set_exception(self, exception: Any, /) -> None:
        raise RuntimeError("Task does not support set_exception operation")

    def get_coro(self) -> Any:
        """Gives the coroutine."""
        return self._coro

    def get_context(self) -> Any:
        """Gives the context in which the coroutine runs."""
        return self._context

    def get_name(self) -> str:
        """Gives the name."""
        return self._name if isinstance(self._name, str) else f"Task-{self._name}"

    def set_name(self, value: object, /) -> None:
        """Sets the name."""
        self._name = str(value)

    def get_stack(self, *, limit: int | None = None) -> list[Any]:
        """Lists the frame in which the task waits, or else the frames of the exception that ended it."""
        import traceback

        if self._exception is not None:
            return [frame for frame, _ in traceback.walk_tb(self._traceback)][:limit]
        return [frame for frame in [getattr(self._coro, "cr_frame", None)] if frame is not None][:limit]

    def print_stack(self, *, limit: int | None = None, file: Any = None) -> None:
        """Prints what `get_stack` gives, by default on standard output."""
        import traceback

        stack = traceback.StackSummary.extract((frame, frame.f_lineno) for frame in self.get_stack(limit=limit))
        kind = "Stack" if self._exception is None else "Traceback"
        title = f"{kind} for {self!r} (most recent call last):\n" if stack else f"No stack for {self!r}\n"
        ending = [] if self._exception is None else traceback.format_exception_only(self._exception)
        print(title, *stack.format(), *ending, sep="", end="", file=file or sys.stdout)

    def _describe(self) -> list[str]:
        state, *outcome = super()._describe()
        where = f"{getattr(self._coro, '__qualname__', type(self._coro).__name__)}()"
        if (frame := getattr(self._coro, "cr_frame", None)) is not None:
            where += f" running at {frame.f_code.co_filename}:{frame.f_lineno}"
        elif (code := getattr(self._coro, "cr_code", None)) is not None:
            where += f" done, defined at {code.co_filename}:{code.co_firstlineno}"
        state = "cancelling" if self._cancel_requests and not self.done() else state
        return [state, f"name={self.get_name()!r}", f"coro=<{where}>", *outcome]


def current_task(loop: Any = None) -> Any:
    """Gives the task that is running the caller, or None."""
    return (loop or get_running_loop())._current_task


def all_tasks(loop: Any = None) -> set[Task]:
    """Gives the tasks that are not done."""
    return set((loop or get_running_loop())._tasks)


def create_task(coro: Any, **options: Any) -> Task:
    """Schedules a coroutine on the running loop."""
    return get_running_loop().create_task(coro, **options)


def create_eager_task_factory(custom_task_constructor: Any) -> Any:
    """Makes a task factory whose tasks run at once, up to their first wait."""

    def factory(loop: Any, coro: Any, *, eager_start: bool | None = None, **options: Any) -> Task:
        return custom_task_constructor(coro, loop=loop, eager_start=eager_start is not False, **options)

    return factory


eager_task_factory = create_eager_task_factory(Task)


async def _awaiting(awaitable: Any) -> Any:
    return await awaitable


def ensure_future(coro_or_future: Any, *, loop: Any = None) -> Any:
    """Gives a future as it is, and makes a task of any other awaitable."""
    if isinstance(coro_or_future, Future):
        if loop is not None and loop is not coro_or_future._loop:
            raise ValueError("The future belongs to a different loop than the one specified as the loop argument")
        return coro_or_future
    if not iscoroutine(coro_or_future):
        if not isinstance(coro_or_future, Awaitable):
            raise TypeError("An asyncio.Future, a coroutine or an awaitable is required")
        coro_or_future = _awaiting(coro_or_future)
    return (loop or get_event_loop()).create_task(coro_or_future)


@coroutine
def _pass_turn() -> Generator[None]:
    yield


async def sleep(delay: float, result: Any = None) -> Any:
    """Waits for some seconds, or for one round if that is zero, and then gives `result`."""
    if delay <= 0:
        await _pass_turn()
        return result
    if delay != delay:
        raise ValueError("Invalid delay: NaN (not a number)")
    loop = get_running_loop()
    alarm = Future(loop=loop)
    timer = loop.call_later(delay, wake, alarm, result)
    try:
        return await alarm
    finally:
        timer.cancel()


async def to_thread(func: Any, /, *args: Any, **kwargs: Any) -> Any:
    """Fails, as a program has one thread."""
    return await get_running_loop().run_in_executor(None, func)


def _failure(future: Future) -> Any:
    return future._make_cancelled_error() if future._state is CANCELLED else future.exception()


class _Arrival:
    """Tells a gathering that one of its children is done, at less cost than a callback with a context."""

    __slots__ = ("gathering", "child")

    def __init__(self, gathering: _GatheringFuture, child: Future) -> None:
        self.gathering = gathering
        self.child = child

    def _run(self) -> None:
        self.gathering._arrive(self.child)


class _GatheringFuture(Future):
    _was_cancelled = False

    def __init__(self, loop: Any, children: list[Future], count: int, keeps_exceptions: bool) -> None:
        self._loop = loop
        self._state = PENDING
        self._followers = []
        self._children = children
        self._awaited_count = count
        self._keeps_exceptions = keeps_exceptions

    def cancel(self, msg: Any = None) -> bool:
        if self._state is not PENDING or not any([child.cancel(msg) for child in self._children]):  # noqa: C419
            return False
        self._was_cancelled, self._cancel_message = True, msg
        return True

    def _arrive(self, child: Future) -> None:
        self._awaited_count -= 1
        error = None if child._state is FINISHED and child._exception is None else _failure(child)
        if self._state is not PENDING:
            return
        if error is not None and not self._keeps_exceptions:
            self.set_exception(error)
        elif self._awaited_count:
            return
        elif self._was_cancelled:
            self.set_exception(self._make_cancelled_error())
        elif self._keeps_exceptions:
            self.set_result([it._result if (error := _failure(it)) is None else error for it in self._children])
        else:
            self.set_result([it._result for it in self._children])


def gather(*coros_or_futures: Any, return_exceptions: bool = False) -> Future:
    """Runs awaitables side by side, and gives a future of the list of their results."""
    loop, children = events._running_loop, []
    distinct: dict[Any, Future] = {}
    for given in coros_or_futures:
        child = distinct.get(given)
        if child is None:
            is_usual = type(given) is CoroutineType and loop is not None and loop._task_factory is None
            child = distinct[given] = Task(given, loop=loop) if is_usual else ensure_future(given, loop=loop)
            loop = child._loop
        children.append(child)
    gathering = _GatheringFuture(loop or get_event_loop(), children, len(distinct), return_exceptions)
    if not children:
        gathering.set_result([])
    for child in distinct.values():
        if child._state is PENDING:
            child._followers.append(_Arrival(gathering, child))
        else:
            gathering._arrive(child)
    return gathering
