"""Weak references to bound methods, and calls that are made when an object dies."""

import atexit
import sys
from _weakref import ref

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "weakref"


class WeakMethod(ref):
    """Refers to a bound method for as long as its object and its function both live."""

    __slots__ = ("_function", "_bind", "_is_alive", "__weakref__")
    _function: ref
    _bind: Any
    _is_alive: bool

    def __new__(cls, meth: Any, callback: Any = None) -> Any:
        if not hasattr(meth, "__self__") or not hasattr(meth, "__func__"):
            raise TypeError(f"argument should be a bound method, not {type(meth)}")

        def died(_: ref) -> None:
            method = owner()
            if method is not None and method._is_alive:
                method._is_alive = False
                if callback is not None:
                    callback(method)

        self = super().__new__(cls, meth.__self__, died)
        self._function, self._bind, self._is_alive = ref(meth.__func__, died), type(meth), True
        owner = ref(self)
        return self

    def __call__(self) -> Any:
        receiver, function = super().__call__(), self._function()
        return None if receiver is None or function is None else self._bind(function, receiver)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, WeakMethod):
            return NotImplemented
        return self is other or (super().__eq__(other) and self._function == other._function)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = ref.__hash__


# The finalizers that have not run, oldest first. This keeps them and their references alive.
_pending: dict[finalize, tuple[ref, Any, tuple[Any, ...], dict[str, Any]]] = {}


class finalize:
    """Makes a call once: when an object dies, when this is called, or at exit."""

    def __init__(self, obj: Any, func: Any, /, *args: Any, **kwargs: Any) -> None:
        self._runs_at_exit = True
        _pending[self] = ref(obj, self), func, args, kwargs

    def __call__(self, _: object = None) -> Any:
        entry = _pending.pop(self, None)
        return None if entry is None else entry[1](*entry[2], **entry[3])

    def peek(self) -> tuple[Any, ...] | None:
        """Gives `(obj, func, args, kwargs)`, unless the call has been made."""
        entry = _pending.get(self)
        target = entry and entry[0]()
        return None if entry is None or target is None else (target, *entry[1:])

    def detach(self) -> tuple[Any, ...] | None:
        """Cancels the call, and gives what `peek` would have."""
        details = self.peek()
        if details is not None:
            del _pending[self]
        return details

    @property
    def alive(self) -> bool:
        """Whether the call is still to be made."""
        return self in _pending

    @property
    def atexit(self) -> bool:
        """Whether the call is made at exit if the object still lives."""
        return self._runs_at_exit and self.alive

    @atexit.setter
    def atexit(self, value: bool) -> None:
        self._runs_at_exit = bool(value)

    def __repr__(self) -> str:
        details = self.peek()
        state = "dead" if details is None else f"for {type(details[0]).__name__!r} at {id(details[0]):#x}"
        return f"<{type(self).__name__} object at {id(self):#x}; {state}>"


@atexit.register
def _finalize_at_exit() -> None:
    while due := [finalizer for finalizer in list(_pending) if finalizer.atexit]:
        for finalizer in reversed(due):
            try:
                finalizer()
            except Exception as error:
                sys.excepthook(type(error), error, error.__traceback__)
    _pending.clear()
