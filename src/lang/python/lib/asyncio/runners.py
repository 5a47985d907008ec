"""Runs a coroutine from ordinary code."""

from contextvars import copy_context

from .events import _get_running_loop, new_event_loop, set_event_loop
from .tasks import _awaiting, gather, iscoroutine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Runner:
    """Runs coroutines one after another, on one loop and in one context."""

    def __init__(self, *, debug: bool | None = None, loop_factory: Any = None) -> None:
        self._debug, self._loop_factory = debug, loop_factory
        self._loop: Any = None

    def __enter__(self) -> Runner:
        self.get_loop()
        return self

    def __exit__(self, *exc_info: object) -> None:
        self.close()

    def get_loop(self) -> Any:
        """Gives the loop, which is made on first use."""
        if self._loop is None:
            self._loop, self._context = (self._loop_factory or new_event_loop)(), copy_context()
            self._loop.set_debug(self._loop.get_debug() if self._debug is None else self._debug)
            if self._loop_factory is None:
                set_event_loop(self._loop)
        elif self._loop.is_closed():
            raise RuntimeError("Runner is closed")
        return self._loop

    def run(self, coro: Any, *, context: Any = None) -> Any:
        """Runs an awaitable to its end, and gives its result."""
        if _get_running_loop() is not None:
            raise RuntimeError("Runner.run() cannot be called from a running event loop")
        if not iscoroutine(coro) and not hasattr(type(coro), "__await__"):
            raise TypeError("An asyncio.Future, a coroutine or an awaitable is required")
        loop = self.get_loop()
        coro = coro if iscoroutine(coro) else _awaiting(coro)
        return loop.run_until_complete(loop.create_task(coro, context=self._context if context is None else context))

    def close(self) -> None:
        """Cancels the tasks that are left, closes the suspended generators, and closes the loop."""
        loop = self._loop
        if loop is None or loop.is_closed():
            return
        try:
            _cancel_tasks(loop)
            loop.run_until_complete(loop.shutdown_asyncgens())
            loop.run_until_complete(loop.shutdown_default_executor())
        finally:
            if self._loop_factory is None:
                set_event_loop(None)
            loop.close()


def _cancel_tasks(loop: Any) -> None:
    tasks = [task for task in list(loop._tasks) if task.cancel()]
    if tasks:
        loop.run_until_complete(gather(*tasks, return_exceptions=True))
    for task in tasks:
        if not task.cancelled() and task.exception() is not None:
            message = "unhandled exception during asyncio.run() shutdown"
            loop.call_exception_handler({"message": message, "exception": task.exception(), "task": task})


def run(main: Any, *, debug: bool | None = None, loop_factory: Any = None) -> Any:
    """Runs a coroutine on a new loop, and gives its result."""
    if _get_running_loop() is not None:
        raise RuntimeError("asyncio.run() cannot be called from a running event loop")
    with Runner(debug=debug, loop_factory=loop_factory) as runner:
        return runner.run(main)
