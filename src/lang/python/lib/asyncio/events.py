"""Scheduled calls, and which loop is current."""

from contextvars import copy_context

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_running_loop: Any = None
_default_loop: Any = None


class AbstractEventLoop:
    """The base of event loops."""


class Handle:
    """A call that a loop will make."""

    __slots__ = ("_callback", "_args", "_loop", "_context", "__weakref__")

    def __init__(self, callback: Any, args: tuple[Any, ...], loop: Any, context: Any = None) -> None:
        self._callback = callback
        self._args = args
        self._loop = loop
        self._context = copy_context() if context is None else context

    def cancel(self) -> None:
        """Keeps the call from being made."""
        self._callback, self._args = None, ()

    def cancelled(self) -> bool:
        """Tells whether the call was cancelled."""
        return self._callback is None

    def get_context(self) -> Any:
        """Gives the context in which the call is made."""
        return self._context

    def _describe(self) -> str:
        if self.cancelled():
            return "cancelled"
        return f"{getattr(self._callback, '__qualname__', self._callback)}({', '.join(map(repr, self._args))})"

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._describe()}>"

    def _run(self) -> None:
        if self._callback is None:
            return
        try:
            self._context.run(self._callback, *self._args)
        except SystemExit, KeyboardInterrupt:
            raise
        except BaseException as error:
            message = f"Exception in callback {self._describe()}"
            self._loop.call_exception_handler({"message": message, "exception": error, "handle": self})


class TimerHandle(Handle):
    """A call that a loop will make at a certain time."""

    __slots__ = ("_when",)

    def __init__(self, when: float, callback: Any, args: tuple[Any, ...], loop: Any, context: Any = None) -> None:
        super().__init__(callback, args, loop, context)
        self._when = when

    def when(self) -> float:
        """Gives the time of the call, on the loop's clock."""
        return self._when

    def cancel(self) -> None:
        self._loop._cancelled_timers += 1
        super().cancel()


def get_running_loop() -> Any:
    """Gives the loop that is running the caller."""
    if _running_loop is None:
        raise RuntimeError("no running event loop")
    return _running_loop


def _get_running_loop() -> Any:
    return _running_loop


def _set_running_loop(loop: Any) -> None:
    global _running_loop
    _running_loop = loop


def get_event_loop() -> Any:
    """Gives the running loop, or else the one that was set."""
    if _running_loop is None and _default_loop is None:
        raise RuntimeError("There is no current event loop in thread 'MainThread'.")
    return _default_loop if _running_loop is None else _running_loop


def set_event_loop(loop: Any) -> None:
    """Sets the loop that is used while none is running."""
    global _default_loop
    if loop is not None and not isinstance(loop, AbstractEventLoop):
        raise TypeError(f"loop must be an instance of AbstractEventLoop or None, not '{type(loop).__name__}'")
    _default_loop = loop


def new_event_loop() -> Any:
    """Makes a loop."""
    from .base_events import BaseEventLoop

    return BaseEventLoop()
