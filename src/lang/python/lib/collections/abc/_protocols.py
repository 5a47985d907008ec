"""The abstract classes that any class with the right methods belongs to."""

from abc import ABCMeta, abstractmethod
from types import GenericAlias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "collections.abc"


def recognize(*names: str) -> Any:
    """A `__subclasshook__` that accepts a class with these methods. It holds for no subclass of its owner."""

    def __subclasshook__(cls: type, candidate: type) -> Any:
        if cls.__dict__.get("__subclasshook__") is hook and all(_provides(candidate, name) for name in names):
            return True
        return NotImplemented

    hook: Any = classmethod(__subclasshook__)
    return hook


def _provides(cls: type, name: str) -> bool:
    """A class disowns a method by setting it to `None`."""
    for base in cls.__mro__:
        if name in (members := base.__dict__):
            return members[name] is not None
    return False


generic: Any = classmethod(GenericAlias)


def _exception(kind: Any, value: Any, traceback: Any) -> Any:
    """What the arguments of `throw` stand for."""
    if value is None and traceback is None:
        return kind
    exception = kind() if value is None else value
    return exception if traceback is None else exception.with_traceback(traceback)


def _resuming_methods(noun: str) -> tuple[Any, Any, Any]:
    """The `send`, `throw` and `close` of a generator or a coroutine."""

    def send(self: Any, value: Any) -> Any:
        """Resumes it with a value, and returns what it yields next."""
        raise StopIteration

    def throw(self: Any, typ: Any, val: Any = None, tb: Any = None) -> Any:
        """Resumes it with an exception, and returns what it yields next."""
        raise _exception(typ, val, tb)

    def close(self: Any) -> None:
        """Makes it finish."""
        try:
            self.throw(GeneratorExit)
        except GeneratorExit, StopIteration:
            return
        raise RuntimeError(f"{noun} ignored GeneratorExit")

    return abstractmethod(send), abstractmethod(throw), close


class Hashable(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = recognize("__hash__")

    @abstractmethod
    def __hash__(self) -> int:
        return 0


class Sized(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = recognize("__len__")

    @abstractmethod
    def __len__(self) -> int:
        return 0


class Container(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = recognize("__contains__")
    __class_getitem__ = generic

    @abstractmethod
    def __contains__(self, item: Any) -> bool:
        return False


class Buffer(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = recognize("__buffer__")

    @abstractmethod
    def __buffer__(self, flags: int, /) -> memoryview:
        raise NotImplementedError


class Iterable(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = recognize("__iter__")
    __class_getitem__ = generic

    @abstractmethod
    def __iter__(self) -> Any:
        yield from ()


class Reversible(Iterable):
    __slots__ = ()
    __subclasshook__ = recognize("__reversed__", "__iter__")

    @abstractmethod
    def __reversed__(self) -> Any:
        yield from ()


class Collection(Sized, Iterable, Container):
    __slots__ = ()
    __subclasshook__ = recognize("__len__", "__iter__", "__contains__")


class Iterator(Iterable):
    __slots__ = ()
    __subclasshook__ = recognize("__iter__", "__next__")

    @abstractmethod
    def __next__(self) -> Any:
        raise StopIteration

    def __iter__(self) -> Any:
        return self


class Generator(Iterator):
    __slots__ = ()
    __subclasshook__ = recognize("__iter__", "__next__", "send", "throw", "close")
    send, throw, close = _resuming_methods("generator")

    def __next__(self) -> Any:
        return self.send(None)


class Awaitable(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = recognize("__await__")
    __class_getitem__ = generic

    @abstractmethod
    def __await__(self) -> Any:
        yield


class Coroutine(Awaitable):
    __slots__ = ()
    __subclasshook__ = recognize("__await__", "send", "throw", "close")
    send, throw, close = _resuming_methods("coroutine")


class AsyncIterable(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = recognize("__aiter__")
    __class_getitem__ = generic

    @abstractmethod
    def __aiter__(self) -> Any:
        raise NotImplementedError


class AsyncIterator(AsyncIterable):
    __slots__ = ()
    __subclasshook__ = recognize("__anext__", "__aiter__")

    @abstractmethod
    async def __anext__(self) -> Any:
        raise StopAsyncIteration

    def __aiter__(self) -> Any:
        return self


class AsyncGenerator(AsyncIterator):
    __slots__ = ()
    __subclasshook__ = recognize("__aiter__", "__anext__", "asend", "athrow", "aclose")

    async def __anext__(self) -> Any:
        return await self.asend(None)

    @abstractmethod
    async def asend(self, value: Any) -> Any:
        """Resumes it with a value, and returns what it yields next."""
        raise StopAsyncIteration

    @abstractmethod
    async def athrow(self, typ: Any, val: Any = None, tb: Any = None) -> Any:
        """Resumes it with an exception, and returns what it yields next."""
        raise _exception(typ, val, tb)

    async def aclose(self) -> None:
        """Makes it finish."""
        try:
            await self.athrow(GeneratorExit)
        except GeneratorExit, StopAsyncIteration:
            return
        raise RuntimeError("asynchronous generator ignored GeneratorExit")
