"""The primitives of `threading`, under the names that packages import from here."""

from threading import TIMEOUT_MAX, Lock, RLock, get_ident, get_native_id
from threading import local as _local  # noqa: F401

__all__ = ["LockType", "RLock", "TIMEOUT_MAX", "allocate_lock", "error", "exit", "get_ident", "get_native_id"]
__all__ += ["start_new_thread"]

LockType = allocate_lock = Lock
error = RuntimeError


def start_new_thread(function: object, args: object, kwargs: object = None, /) -> int:
    """Fails, since a program has one thread."""
    raise RuntimeError("can't start new thread")


def exit() -> None:
    """Ends the only thread."""
    raise SystemExit
