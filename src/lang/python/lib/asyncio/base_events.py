"""The event loop."""

import sys
import time
from _weakref import ref
from heapq import heapify, heappop, heappush

from . import events
from .events import AbstractEventLoop, Handle, TimerHandle
from .futures import Future
from .tasks import Task, ensure_future, gather

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Fewer cancelled timers than this are not worth a sweep.
_SWEEP_THRESHOLD = 100
_LONGEST_SLEEP = 86400


class BaseEventLoop(AbstractEventLoop):
    """Runs calls in the order in which they became due."""

    slow_callback_duration = 0.1

    def __init__(self) -> None:
        # Handles, and tasks that stand for their own next step. Each has a `_run`.
        self._ready: list[Any] = []
        self._timers: list[tuple[float, int, TimerHandle]] = []
        self._timer_count = self._cancelled_timers = 0
        self._tasks: dict[Task, None] = {}
        self._current_task: Task | None = None
        self._generators: set[ref] = set()
        self._task_factory: Any = None
        self._exception_handler: Any = None
        self._is_running = self._is_stopping = self._is_closed = self._debug = False

    def __repr__(self) -> str:
        return f"<{type(self).__name__} running={self._is_running} closed={self._is_closed} debug={self._debug}>"

    def time(self) -> float:
        """Reads the loop's clock, in seconds."""
        return time.monotonic()

    def _check_open(self) -> None:
        if self._is_closed:
            raise RuntimeError("Event loop is closed")

    def call_soon(self, callback: Any, *args: Any, context: Any = None) -> Handle:
        """Schedules a call for the next round."""
        self._check_open()
        handle = Handle(callback, args, self, context)
        self._ready.append(handle)
        return handle

    call_soon_threadsafe = call_soon

    def call_later(self, delay: float, callback: Any, *args: Any, context: Any = None) -> TimerHandle:
        """Schedules a call for some seconds from now."""
        if delay is None:
            raise TypeError("delay must not be None")
        return self.call_at(self.time() + delay, callback, *args, context=context)

    def call_at(self, when: float, callback: Any, *args: Any, context: Any = None) -> TimerHandle:
        """Schedules a call for a time on the loop's clock."""
        if when is None:
            raise TypeError("when cannot be None")
        self._check_open()
        timer = TimerHandle(when, callback, args, self, context)
        self._timer_count += 1
        heappush(self._timers, (when, self._timer_count, timer))
        return timer

    def create_future(self) -> Future:
        """Makes a future that belongs to this loop."""
        return Future(loop=self)

    def create_task(self, coro: Any, **options: Any) -> Task:
        """Schedules a coroutine."""
        self._check_open()
        if self._task_factory is not None:
            return self._task_factory(self, coro, **options)
        return Task(coro, loop=self, **options)

    def set_task_factory(self, factory: Any) -> None:
        """Sets the function that makes tasks, or None for the usual one."""
        if factory is not None and not callable(factory):
            raise TypeError("task factory must be a callable or None")
        self._task_factory = factory

    def get_task_factory(self) -> Any:
        """Gives the function that makes tasks, or None."""
        return self._task_factory

    def run_in_executor(self, executor: Any, func: Any, *args: Any) -> Future:
        """Fails, as a program has one thread."""
        raise RuntimeError("can't start new thread: Heddle runs a program on one thread")

    def _check_idle(self) -> None:
        self._check_open()
        if self._is_running:
            raise RuntimeError("This event loop is already running")
        if events._running_loop is not None:
            raise RuntimeError("Cannot run the event loop while another loop is running")

    def run_forever(self) -> None:
        """Runs until `stop` is called."""
        self._check_idle()
        hooks = sys.get_asyncgen_hooks()
        sys.set_asyncgen_hooks(self._track_generator, self._close_generator)
        self._is_running, events._running_loop = True, self
        try:
            self._run_once()
            while not self._is_stopping:
                self._run_once()
        finally:
            self._is_running, self._is_stopping, events._running_loop = False, False, None
            sys.set_asyncgen_hooks(*hooks)

    def run_until_complete(self, future: Any) -> Any:
        """Runs until a future or a coroutine is done, and gives its result."""
        self._check_idle()
        future = ensure_future(future, loop=self)
        is_waiting = True
        future.add_done_callback(lambda _: self.stop() if is_waiting else None)
        try:
            self.run_forever()
        finally:
            is_waiting = False
        if not future.done():
            raise RuntimeError("Event loop stopped before Future completed.")
        return future.result()

    def _run_once(self) -> None:
        if not self._ready and not self._is_stopping:
            self._sleep()
        if self._timers:
            self._collect_timers()
        batch = iter(self._ready)
        self._ready = []
        try:
            for call in batch:
                call._run()
        except BaseException:
            self._ready[:0] = batch
            raise

    def _sleep(self) -> None:
        timers = self._timers
        while timers and timers[0][2].cancelled():
            heappop(timers)
        if not timers:
            raise RuntimeError("deadlock: every task is waiting, and no timer is left to wake one")
        time.sleep(min(max(timers[0][0] - self.time(), 0), _LONGEST_SLEEP))

    def _collect_timers(self) -> None:
        timers, now = self._timers, self.time()
        if self._cancelled_timers > max(_SWEEP_THRESHOLD, len(timers) // 2):
            timers[:] = [entry for entry in timers if not entry[2].cancelled()]
            heapify(timers)
            self._cancelled_timers = 0
        while timers and timers[0][0] <= now:
            self._ready.append(heappop(timers)[2])

    def stop(self) -> None:
        """Makes the loop stop after this round."""
        self._is_stopping = True

    def close(self) -> None:
        """Drops all scheduled calls, and refuses more."""
        if self._is_running:
            raise RuntimeError("Cannot close a running event loop")
        self._is_closed = True
        self._ready.clear()
        self._timers.clear()

    def is_running(self) -> bool:
        """Tells whether the loop is running."""
        return self._is_running

    def is_closed(self) -> bool:
        """Tells whether the loop has been closed."""
        return self._is_closed

    def get_debug(self) -> bool:
        """Gives the debug flag, which changes nothing."""
        return self._debug

    def set_debug(self, enabled: bool) -> None:
        """Sets the debug flag."""
        self._debug = enabled

    def _track_generator(self, generator: Any) -> None:
        self._generators.add(ref(generator, self._generators.discard))

    def _close_generator(self, generator: Any) -> None:
        if not self._is_closed:
            self.call_soon(self.create_task, generator.aclose())

    async def shutdown_asyncgens(self) -> None:
        """Closes the asynchronous generators that are still suspended."""
        living = [generator for reference in list(self._generators) if (generator := reference()) is not None]
        self._generators.clear()
        for generator, outcome in zip(living, await gather(*[it.aclose() for it in living], return_exceptions=True)):
            if isinstance(outcome, Exception):
                message = f"an error occurred during closing of asynchronous generator {generator!r}"
                self.call_exception_handler({"message": message, "exception": outcome, "asyncgen": generator})

    async def shutdown_default_executor(self, timeout: float | None = None) -> None:
        """Does nothing, as there is never an executor."""

    def get_exception_handler(self) -> Any:
        """Gives the function that hears of exceptions which nothing else handles, or None."""
        return self._exception_handler

    def set_exception_handler(self, handler: Any) -> None:
        """Sets the function that hears of exceptions which nothing else handles."""
        if handler is not None and not callable(handler):
            raise TypeError(f"A callable object or None is expected, got {handler!r}")
        self._exception_handler = handler

    def default_exception_handler(self, context: dict[str, Any]) -> None:
        """Logs an exception, with what else is known of it."""
        import logging

        details = [f"{key}: {context[key]!r}" for key in sorted(context.keys() - {"message", "exception"})]
        text = "\n".join([context.get("message") or "Unhandled exception in event loop", *details])
        logging.getLogger("asyncio").error(text, exc_info=context.get("exception"))

    def call_exception_handler(self, context: dict[str, Any]) -> None:
        """Passes an exception to the handler."""
        if self._exception_handler is None:
            return self.default_exception_handler(context)
        try:
            self._exception_handler(self, context)
        except Exception as error:
            message = "Unhandled error in exception handler"
            self.default_exception_handler({"message": message, "exception": error, "context": context})


EventLoop = SelectorEventLoop = BaseEventLoop
