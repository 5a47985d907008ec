"""Thread objects. Only the main one ever runs."""

import itertools
import sys
from collections import namedtuple

from . import get_ident
from ._signals import Event

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "threading"

_numbers = itertools.count(1)
# What a new thread would begin with.
_settings: dict[str, Any] = {"trace": None, "profile": None, "stack_size": 0}


class Thread:
    """A description of work for another thread, which cannot be started."""

    ident: int | None = None
    native_id: int | None = None

    def __init__(
        self,
        group: None = None,
        target: Any = None,
        name: str | None = None,
        args: Any = (),
        kwargs: Any = None,
        *,
        daemon: bool | None = None,
        context: Any = None,
    ) -> None:
        purpose = f" ({target.__name__})" if hasattr(target, "__name__") else ""
        self.name = str(name) if name else f"Thread-{next(_numbers)}{purpose}"
        self.daemon = bool(daemon)
        self._target, self._args, self._kwargs = target, args, kwargs or {}

    def __repr__(self) -> str:
        state = f"started {self.ident}" if self.is_alive() else "initial"
        return f"<{type(self).__name__}({self.name}, {state}{' daemon' if self.daemon else ''})>"

    def start(self) -> None:
        """Fails, as a program has one thread."""
        raise RuntimeError("can't start new thread: Heddle runs a program on one thread")

    def run(self) -> None:
        """Does the work, in the calling thread."""
        if self._target is not None:
            self._target(*self._args, **self._kwargs)

    def join(self, timeout: float | None = None) -> None:
        """Fails, as there is never another thread to wait for."""
        raise RuntimeError("cannot join " + ("current thread" if self.is_alive() else "thread before it is started"))

    def is_alive(self) -> bool:
        """Tells whether this is the main thread."""
        return self.ident is not None


class Timer(Thread):
    """A thread that would call a function after a delay."""

    def __init__(self, interval: float, function: Any, args: Any = None, kwargs: Any = None) -> None:
        super().__init__()
        self.interval, self.function, self.args, self.kwargs = interval, function, args or [], kwargs or {}
        self.finished = Event()

    def cancel(self) -> None:
        """Keeps the call from being made."""
        self.finished.set()

    def run(self) -> None:
        if not self.finished.wait(self.interval):
            self.function(*self.args, **self.kwargs)
        self.finished.set()


class _MainThread(Thread):
    ident = native_id = get_ident()


_main_thread = _MainThread(name="MainThread")


def main_thread() -> Thread:
    """Gives the only thread."""
    return _main_thread


current_thread = main_thread


def enumerate() -> list[Thread]:
    """Lists the running threads."""
    return [_main_thread]


def active_count() -> int:
    """Counts the running threads."""
    return len(enumerate())


ExceptHookArgs = namedtuple("ExceptHookArgs", "exc_type exc_value exc_traceback thread")


def excepthook(args: Any, /) -> None:
    """Reports an exception that ended a thread."""
    if args.exc_type is not SystemExit:
        print(f"Exception in thread {args.thread.name if args.thread else get_ident()}:", file=sys.stderr)
        sys.__excepthook__(args.exc_type, args.exc_value, args.exc_traceback)


def settrace(func: Any) -> None:
    """Sets the trace function of new threads."""
    _settings["trace"] = func


def setprofile(func: Any) -> None:
    """Sets the profile function of new threads."""
    _settings["profile"] = func


def settrace_all_threads(func: Any) -> None:
    """Sets the trace function of new threads and of this one."""
    settrace(func)
    sys.settrace(func)


def setprofile_all_threads(func: Any) -> None:
    """Sets the profile function of new threads and of this one."""
    setprofile(func)
    sys.setprofile(func)


def gettrace() -> Any:
    """Gives the trace function of new threads."""
    return _settings["trace"]


def getprofile() -> Any:
    """Gives the profile function of new threads."""
    return _settings["profile"]


def stack_size(size: int = 0, /) -> int:
    """Sets the stack size of new threads, and gives the one before."""
    if size and size < 32768:
        raise ValueError(f"size not valid: {size} bytes")
    earlier, _settings["stack_size"] = _settings["stack_size"], size
    return earlier
