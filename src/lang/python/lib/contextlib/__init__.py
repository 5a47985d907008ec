"""Tools for `with` statements."""

import sys
from abc import ABC, abstractmethod
from functools import wraps
from types import GenericAlias

import _lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PARTS = {
    "_asynchronous": "AsyncContextDecorator aclosing asynccontextmanager",
    "_stacks": "AsyncExitStack ExitStack",
}
__getattr__, __dir__ = _lazy.members(globals(), **_PARTS)

__all__ = ["AbstractAsyncContextManager", "AbstractContextManager", "ContextDecorator", "chdir", "closing"]
__all__ += ["contextmanager", "nullcontext", "redirect_stderr", "redirect_stdout", "suppress"]
__all__ += " ".join(_PARTS.values()).split()


def _defines(cls: type, *names: str) -> Any:
    for name in names:
        if next((vars(base)[name] for base in cls.__mro__ if name in vars(base)), None) is None:
            return NotImplemented
    return True


class AbstractContextManager(ABC):
    """A class with `__enter__` and `__exit__`."""

    __slots__ = ()
    __class_getitem__: Any = classmethod(GenericAlias)

    def __enter__(self) -> Any:
        return self

    @abstractmethod
    def __exit__(self, exc_type: Any, exc_value: Any, traceback: Any) -> Any:
        return None

    @classmethod
    def __subclasshook__(cls, other: type) -> Any:
        return _defines(other, "__enter__", "__exit__") if cls is AbstractContextManager else NotImplemented


class AbstractAsyncContextManager(ABC):
    """A class with `__aenter__` and `__aexit__`."""

    __slots__ = ()
    __class_getitem__: Any = classmethod(GenericAlias)

    async def __aenter__(self) -> Any:
        return self

    @abstractmethod
    async def __aexit__(self, exc_type: Any, exc_value: Any, traceback: Any) -> Any:
        return None

    @classmethod
    def __subclasshook__(cls, other: type) -> Any:
        return _defines(other, "__aenter__", "__aexit__") if cls is AbstractAsyncContextManager else NotImplemented


class ContextDecorator:
    """Lets a context manager decorate a function, and be entered around each call."""

    def _recreate_cm(self) -> Any:
        return self

    def __call__(self, func: Any) -> Any:
        @wraps(func)
        def inner(*args: Any, **kwds: Any) -> Any:
            with self._recreate_cm():
                return func(*args, **kwds)

        return inner


class _GeneratorContextManagerBase:
    def __init__(self, func: Any, args: tuple[Any, ...], kwds: dict[str, Any]) -> None:
        self.gen = func(*args, **kwds)
        self.func, self.args, self.kwds = func, args, kwds

    def _recreate_cm(self) -> Any:
        return self.__class__(self.func, self.args, self.kwds)


def _came_back(raised: BaseException, thrown: BaseException, traceback: Any) -> bool:
    """Whether a generator let through what was thrown into it, which then loses the frames that it gained."""
    is_stop = isinstance(thrown, (StopIteration, StopAsyncIteration))
    if raised is thrown or (is_stop and isinstance(raised, RuntimeError) and raised.__cause__ is thrown):
        thrown.__traceback__ = traceback
        return True
    return False


class _GeneratorContextManager(_GeneratorContextManagerBase, AbstractContextManager, ContextDecorator):
    def __enter__(self) -> Any:
        try:
            return next(self.gen)
        except StopIteration:
            raise RuntimeError("generator didn't yield") from None

    def __exit__(self, typ: Any, value: Any, traceback: Any) -> bool:
        if typ is None:
            for _ in self.gen:
                self._abandon("generator didn't stop")
            return False
        value = typ() if value is None else value
        try:
            self.gen.throw(value)
        except StopIteration as stop:
            return stop is not value
        except BaseException as raised:
            if _came_back(raised, value, traceback):
                return False
            raise
        return self._abandon("generator didn't stop after throw()")

    def _abandon(self, complaint: str) -> bool:
        try:
            raise RuntimeError(complaint)
        finally:
            self.gen.close()


def contextmanager(func: Any) -> Any:
    """Makes context managers from a generator function that yields once."""

    @wraps(func)
    def helper(*args: Any, **kwds: Any) -> Any:
        return _GeneratorContextManager(func, args, kwds)

    return helper


class closing(AbstractContextManager):
    """Calls a thing's `close` at the end of the block."""

    def __init__(self, thing: Any) -> None:
        self.thing = thing

    def __enter__(self) -> Any:
        return self.thing

    def __exit__(self, *exc_info: Any) -> None:
        self.thing.close()


class nullcontext(AbstractContextManager, AbstractAsyncContextManager):
    """Does nothing but give a value."""

    def __init__(self, enter_result: Any = None) -> None:
        self.enter_result = enter_result

    def __enter__(self) -> Any:
        return self.enter_result

    def __exit__(self, *exc_info: Any) -> None:
        pass

    async def __aenter__(self) -> Any:
        return self.enter_result

    async def __aexit__(self, *exc_info: Any) -> None:
        pass


class suppress(AbstractContextManager):
    """Ends the block quietly at certain exceptions, and takes them out of exception groups."""

    def __init__(self, *exceptions: type[BaseException]) -> None:
        self._exceptions = exceptions

    def __enter__(self) -> None:
        pass

    def __exit__(self, exctype: Any, excinst: Any, exctb: Any) -> bool | None:
        if exctype is None:
            return None
        if issubclass(exctype, self._exceptions):
            return True
        if not issubclass(exctype, BaseExceptionGroup):
            return False
        _, rest = excinst.split(self._exceptions)
        if rest is not None:
            raise rest
        return True


class _RedirectStream(AbstractContextManager):
    _stream: str

    def __init__(self, new_target: Any) -> None:
        self._target = new_target
        self._earlier: list[Any] = []

    def __enter__(self) -> Any:
        self._earlier.append(getattr(sys, self._stream))
        setattr(sys, self._stream, self._target)
        return self._target

    def __exit__(self, *exc_info: Any) -> None:
        setattr(sys, self._stream, self._earlier.pop())


class redirect_stdout(_RedirectStream):
    """Replaces `sys.stdout` within the block."""

    _stream = "stdout"


class redirect_stderr(_RedirectStream):
    """Replaces `sys.stderr` within the block."""

    _stream = "stderr"


class chdir(AbstractContextManager):
    """Changes the working directory within the block."""

    def __init__(self, path: Any) -> None:
        self.path = path
        self._earlier: list[str] = []

    def __enter__(self) -> None:
        import os

        self._earlier.append(os.getcwd())
        os.chdir(self.path)

    def __exit__(self, *exc_info: Any) -> None:
        import os

        os.chdir(self._earlier.pop())
