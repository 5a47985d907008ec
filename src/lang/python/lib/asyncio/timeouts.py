"""Time limits on blocks of code."""

from .events import get_running_loop
from .exceptions import CancelledError
from .tasks import current_task

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Timeout:
    """Cancels its block at a deadline, and turns that cancellation into `TimeoutError`."""

    def __init__(self, when: float | None) -> None:
        self._when, self._state = when, "created"
        self._timer: Any = None

    def when(self) -> float | None:
        """Gives the deadline, on the loop's clock."""
        return self._when

    def expired(self) -> bool:
        """Tells whether the deadline cancelled the block."""
        return self._state in ("expiring", "expired")

    def reschedule(self, when: float | None) -> None:
        """Moves the deadline, or removes it for None."""
        if self._state == "created":
            raise RuntimeError("Timeout has not been entered")
        if self._state != "active":
            raise RuntimeError(f"Cannot change state of {self._state} Timeout")
        loop, self._when = get_running_loop(), when
        self._disarm()
        if when is not None:
            self._timer = loop.call_soon(self._expire) if when <= loop.time() else loop.call_at(when, self._expire)

    def _disarm(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None

    def _expire(self) -> None:
        self._state, self._timer = "expiring", None
        self._task.cancel()

    def __repr__(self) -> str:
        when = f" when={self._when and round(self._when, 3)}" if self._state == "active" else ""
        return f"<Timeout [{self._state}]{when}>"

    async def __aenter__(self) -> Timeout:
        if self._state != "created":
            raise RuntimeError("Timeout has already been entered")
        self._task = current_task()
        if self._task is None:
            raise RuntimeError("Timeout should be used inside a task")
        self._state, self._earlier_requests = "active", self._task.cancelling()
        self.reschedule(self._when)
        return self

    async def __aexit__(self, kind: Any, error: Any, traceback: Any) -> None:
        self._disarm()
        self._state = "expired" if self._state == "expiring" else "finished"
        # A cancellation that someone else also asked for must go on as it is.
        if self.expired() and self._task.uncancel() <= self._earlier_requests and isinstance(error, CancelledError):
            raise TimeoutError from error


def timeout(delay: float | None) -> Timeout:
    """Limits an `async with` block to some seconds."""
    now = get_running_loop().time()
    return Timeout(None if delay is None else now + delay)


def timeout_at(when: float | None) -> Timeout:
    """Limits an `async with` block to a time on the loop's clock."""
    return Timeout(when)
