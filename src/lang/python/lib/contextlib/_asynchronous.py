"""Tools for `async with` statements."""

from functools import wraps

from . import AbstractAsyncContextManager, _came_back, _GeneratorContextManagerBase

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "contextlib"


class AsyncContextDecorator:
    """Lets an asynchronous context manager decorate a coroutine function."""

    def _recreate_cm(self) -> Any:
        return self

    def __call__(self, func: Any) -> Any:
        @wraps(func)
        async def inner(*args: Any, **kwds: Any) -> Any:
            async with self._recreate_cm():
                return await func(*args, **kwds)

        return inner


class _AsyncGeneratorContextManager(_GeneratorContextManagerBase, AbstractAsyncContextManager, AsyncContextDecorator):
    async def __aenter__(self) -> Any:
        try:
            return await anext(self.gen)
        except StopAsyncIteration:
            raise RuntimeError("generator didn't yield") from None

    async def __aexit__(self, typ: Any, value: Any, traceback: Any) -> bool:
        value = typ() if value is None and typ is not None else value
        try:
            await (anext(self.gen) if typ is None else self.gen.athrow(value))
        except StopAsyncIteration as stop:
            return typ is not None and stop is not value
        except BaseException as raised:
            if _came_back(raised, value, traceback):
                return False
            raise
        try:
            raise RuntimeError("generator didn't stop" + ("" if typ is None else " after athrow()"))
        finally:
            await self.gen.aclose()


def asynccontextmanager(func: Any) -> Any:
    """Makes asynchronous context managers from an asynchronous generator function that yields once."""

    @wraps(func)
    def helper(*args: Any, **kwds: Any) -> Any:
        return _AsyncGeneratorContextManager(func, args, kwds)

    return helper


class aclosing(AbstractAsyncContextManager):
    """Awaits a thing's `aclose` at the end of the block."""

    def __init__(self, thing: Any) -> None:
        self.thing = thing

    async def __aenter__(self) -> Any:
        return self.thing

    async def __aexit__(self, *exc_info: Any) -> None:
        await self.thing.aclose()
