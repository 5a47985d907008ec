"""Locks and thread-local data for the one thread that a program has.

No other thread can end a wait. So a wait with a timeout sleeps and then fails, and one without raises RuntimeError.
"""

import _lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PARTS = {
    "_signals": "Barrier BoundedSemaphore BrokenBarrierError Condition Event Semaphore",
    "_threads": "Thread Timer active_count current_thread enumerate main_thread ExceptHookArgs excepthook "
    "getprofile gettrace setprofile setprofile_all_threads settrace settrace_all_threads stack_size",
}
__getattr__, __dir__ = _lazy.members(globals(), **_PARTS)

__all__ = ["Lock", "RLock", "TIMEOUT_MAX", "ThreadError", "get_ident", "get_native_id", "local"]
__all__ += " ".join(_PARTS.values()).split()

TIMEOUT_MAX = 9223372036.0
ThreadError = RuntimeError


def get_ident() -> int:
    """Gives the number of the only thread."""
    return 1


get_native_id = get_ident


def _wait_in_vain(timeout: float | None) -> bool:
    if timeout is None:
        raise RuntimeError("deadlock: no other thread can end this wait")
    import time

    time.sleep(max(timeout, 0))
    return False


def _check_timeout(blocking: bool, timeout: float) -> None:
    if not blocking:
        raise ValueError("can't specify a timeout for a non-blocking call")
    if timeout < 0:
        raise ValueError("timeout value must be a non-negative number")
    if timeout > TIMEOUT_MAX:
        raise OverflowError("timeout value is too large")


class _BaseLock:
    __slots__ = ("_count", "__weakref__")

    def __init__(self) -> None:
        self._count = 0

    def locked(self) -> bool:
        """Tells whether the lock is held."""
        return self._count > 0

    _is_owned = locked

    def __reduce__(self) -> Any:
        raise TypeError(f"cannot pickle '{type(self).__name__}' object")

    def __repr__(self) -> str:
        return f"<{'locked' if self._count else 'unlocked'} threading.{type(self).__name__} object at {id(self):#x}>"


class Lock(_BaseLock):
    """A lock that can be held once."""

    __slots__ = ()

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        """Takes the lock, and tells whether it could."""
        if timeout != -1:
            _check_timeout(blocking, timeout)
        if self._count:
            return bool(blocking) and _wait_in_vain(None if timeout == -1 else timeout)
        self._count = 1
        return True

    __enter__ = acquire

    def release(self, _kind: object = None, _error: object = None, _traceback: object = None, /) -> None:
        """Frees the lock."""
        if not self._count:
            raise RuntimeError("release unlocked lock")
        self._count = 0

    __exit__ = release


class RLock(_BaseLock):
    """A lock that its holder can take again."""

    __slots__ = ()

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        """Takes the lock once more."""
        if timeout != -1:
            _check_timeout(blocking, timeout)
        self._count += 1
        return True

    __enter__ = acquire

    def release(self, _kind: object = None, _error: object = None, _traceback: object = None, /) -> None:
        """Undoes one `acquire`."""
        if not self._count:
            raise RuntimeError("cannot release un-acquired lock")
        self._count -= 1

    __exit__ = release


class local:
    """Holds attributes for the only thread."""
