"""Groups of tasks that end together."""

from .exceptions import CancelledError
from .futures import Future, wake
from .tasks import Task, current_task

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class TaskGroup:
    """Waits for its tasks at the end of an `async with` block. If one fails, it cancels the others and the block."""

    def __init__(self) -> None:
        self._parent: Any = None
        self._tasks: dict[Task, None] = {}
        self._errors: list[BaseException] = []
        self._emptied: Future | None = None
        self._is_exiting = self._is_aborting = self._cancelled_parent = False

    def __repr__(self) -> str:
        counts = [
            f" {name}={len(items)}" for name, items in (("tasks", self._tasks), ("errors", self._errors)) if items
        ]
        state = " cancelling" if self._is_aborting else "" if self._parent is None else " entered"
        return f"<TaskGroup{''.join(counts)}{state}>"

    async def __aenter__(self) -> TaskGroup:
        if self._parent is not None:
            raise RuntimeError(f"TaskGroup {self!r} has already been entered")
        self._parent = current_task()
        if self._parent is None:
            raise RuntimeError(f"TaskGroup {self!r} cannot determine the parent task")
        return self

    def create_task(self, coro: Any, **options: Any) -> Task:
        """Schedules a coroutine as a task of the group."""
        if self._parent is None or self._is_aborting or (self._is_exiting and not self._tasks):
            coro.close()
            state = "is finished" if self._is_exiting and not self._tasks else "is shutting down"
            raise RuntimeError(f"TaskGroup {self!r} {'has not been entered' if self._parent is None else state}")
        task = self._parent.get_loop().create_task(coro, **options)
        self._tasks[task] = None
        task.add_done_callback(self._arrive)
        return task

    def _abort(self) -> None:
        self._is_aborting = True
        for task in self._tasks:
            task.cancel()

    def _arrive(self, task: Task) -> None:
        del self._tasks[task]
        if self._emptied is not None and not self._tasks:
            wake(self._emptied)
        if task.cancelled() or task.exception() is None:
            return
        self._errors.append(task.exception())
        if not self._is_aborting:
            self._abort()
            self._cancelled_parent = self._parent.cancel()

    async def __aexit__(self, kind: Any, error: Any, traceback: Any) -> None:
        self._is_exiting = True
        cancellation = error if isinstance(error, CancelledError) else None
        if error is not None and not self._is_aborting:
            self._abort()
        while self._tasks:
            self._emptied = Future()
            try:
                await self._emptied
            except CancelledError as interruption:
                if not self._is_aborting:
                    cancellation = interruption
                    self._abort()
        errors = self._errors if error is None or error is cancellation else [*self._errors, error]
        for fatal in errors:
            if isinstance(fatal, (KeyboardInterrupt, SystemExit)):
                raise fatal
        if self._cancelled_parent and not self._parent.uncancel():
            cancellation = None
        if errors:
            if self._parent.cancelling():
                # The group takes the place of a cancellation from outside, so that one is delivered again.
                self._parent.uncancel()
                self._parent.cancel()
            raise BaseExceptionGroup("unhandled errors in a TaskGroup", errors) from None
        if cancellation is not None:
            raise cancellation
