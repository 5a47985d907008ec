"""Conditions, semaphores, events and barriers."""

from . import RLock, _wait_in_vain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "threading"


class Condition:
    """A lock with a way to wait for a change."""

    def __init__(self, lock: Any = None) -> None:
        self._lock = RLock() if lock is None else lock
        self.acquire, self.release, self.locked = self._lock.acquire, self._lock.release, self._lock.locked

    def __enter__(self) -> bool:
        return self.acquire()

    def __exit__(self, *exc_info: object) -> None:
        self.release()

    def wait(self, timeout: float | None = None) -> bool:
        """Waits to be notified."""
        if not self.locked():
            raise RuntimeError("cannot wait on un-acquired lock")
        return _wait_in_vain(timeout)

    def wait_for(self, predicate: Any, timeout: float | None = None) -> Any:
        """Waits until a function gives something true, and gives its last result."""
        return predicate() or self.wait(timeout) or predicate()

    def notify(self, n: int = 1) -> None:
        """Wakes waiters, of which there are never any."""
        if not self.locked():
            raise RuntimeError("cannot notify on un-acquired lock")

    def notify_all(self) -> None:
        """Wakes all waiters."""
        self.notify()


class Semaphore:
    """A count of permits."""

    def __init__(self, value: int = 1) -> None:
        if value < 0:
            raise ValueError("semaphore initial value must be >= 0")
        self._value = self._initial_value = value

    def acquire(self, blocking: bool = True, timeout: float | None = None) -> bool:
        """Takes a permit, and tells whether it could."""
        if not blocking and timeout is not None:
            raise ValueError("can't specify timeout for non-blocking acquire")
        if not self._value:
            return bool(blocking) and _wait_in_vain(timeout)
        self._value -= 1
        return True

    __enter__ = acquire

    def release(self, n: int = 1) -> None:
        """Adds permits."""
        if n < 1:
            raise ValueError("n must be one or more")
        self._value += n

    def __exit__(self, *exc_info: object) -> None:
        self.release()


class BoundedSemaphore(Semaphore):
    """A semaphore that never has more permits than it began with."""

    def release(self, n: int = 1) -> None:
        if self._value + n > self._initial_value:
            raise ValueError("Semaphore released too many times")
        super().release(n)


class Event:
    """A flag that can be waited for."""

    def __init__(self) -> None:
        self._flag = False

    def is_set(self) -> bool:
        """Gives the flag."""
        return self._flag

    def set(self) -> None:
        """Raises the flag."""
        self._flag = True

    def clear(self) -> None:
        """Lowers the flag."""
        self._flag = False

    def wait(self, timeout: float | None = None) -> bool:
        """Waits for the flag, and gives it."""
        return self._flag or _wait_in_vain(timeout)


class BrokenBarrierError(RuntimeError):
    """A wait at a barrier that timed out or was aborted."""


class Barrier:
    """A point that a number of threads must all reach. Only one for a single thread can be passed."""

    n_waiting = 0

    def __init__(self, parties: int, action: Any = None, timeout: float | None = None) -> None:
        if parties < 1:
            raise ValueError("parties must be >= 1")
        self.parties, self.broken = parties, False
        self._action, self._timeout = action, timeout

    def wait(self, timeout: float | None = None) -> int:
        """Waits for the other parties, and gives this one's index."""
        if self.broken:
            raise BrokenBarrierError
        self.broken = True
        if self.parties > 1:
            _wait_in_vain(self._timeout if timeout is None else timeout)
            raise BrokenBarrierError
        if self._action is not None:
            self._action()
        self.broken = False
        return 0

    def reset(self) -> None:
        """Mends the barrier."""
        self.broken = False

    def abort(self) -> None:
        """Breaks the barrier."""
        self.broken = True
