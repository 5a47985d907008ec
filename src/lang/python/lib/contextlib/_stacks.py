"""Stacks of context managers and callbacks, which unwind like nested `with` statements."""

import sys
from types import MethodType

from . import AbstractAsyncContextManager, AbstractContextManager

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "contextlib"


class _Unwinding:
    """The exception in flight while a stack's exits run."""

    def __init__(self, details: tuple[Any, ...]) -> None:
        self.details = details
        self._original = details[1]
        self._ambient = sys.exception()

    def swallow(self) -> None:
        self.details = (None, None, None)

    def replace(self, error: BaseException) -> None:
        """Takes what an exit raised, chained as if it had been raised while handling the one before."""
        link, earlier = error, self.details[1]
        while link is not earlier and link.__context__ is not None and link.__context__ is not earlier:
            if link.__context__ is self._ambient:
                link.__context__ = earlier
                break
            link = link.__context__
        self.details = (type(error), error, error.__traceback__)

    def finish(self) -> bool:
        error = self.details[1]
        if error is None or error is self._original:
            return error is not self._original
        context = error.__context__
        try:
            raise error
        finally:
            error.__context__ = context


def _methods(manager: object, enter: str, exit: str, kind: str) -> tuple[Any, Any]:
    cls = type(manager)
    if not hasattr(cls, enter) or not hasattr(cls, exit):
        raise TypeError(f"'{cls.__module__}.{cls.__qualname__}' object does not support the {kind} protocol")
    return MethodType(getattr(cls, enter), manager), MethodType(getattr(cls, exit), manager)


class _BaseExitStack:
    def __init__(self) -> None:
        # Each exit, with whether its result must be awaited.
        self._exits: list[tuple[Any, bool]] = []

    def _push(self, exit: Any, method: str) -> Any:
        function = MethodType(getattr(type(exit), method), exit) if hasattr(type(exit), method) else exit
        self._exits.append((function, method == "__aexit__"))
        return exit

    def pop_all(self) -> Any:
        """Moves all the exits to a new stack."""
        other = type(self)()
        other._exits, self._exits = self._exits, []
        return other

    def push(self, exit: Any) -> Any:
        """Adds a manager's `__exit__`, or a function that is called like one."""
        return self._push(exit, "__exit__")

    def enter_context(self, cm: Any) -> Any:
        """Enters a manager, and adds its exit."""
        enter, exit = _methods(cm, "__enter__", "__exit__", "context manager")
        result = enter()
        self._exits.append((exit, False))
        return result

    def callback(self, callback: Any, /, *args: Any, **kwds: Any) -> Any:
        """Adds a call, which cannot swallow an exception."""

        def exit(*details: object) -> None:
            callback(*args, **kwds)

        self._exits.append((exit, False))
        return callback


class ExitStack(_BaseExitStack, AbstractContextManager):
    """A context manager that holds any number of others."""

    def __exit__(self, *details: Any) -> bool:
        unwinding = _Unwinding(details)
        while self._exits:
            exit, _ = self._exits.pop()
            try:
                if exit(*unwinding.details):
                    unwinding.swallow()
            except BaseException as error:
                unwinding.replace(error)
        return unwinding.finish()

    def close(self) -> None:
        """Runs the exits now."""
        self.__exit__(None, None, None)


class AsyncExitStack(_BaseExitStack, AbstractAsyncContextManager):
    """An asynchronous context manager that holds any number of others, of either kind."""

    async def enter_async_context(self, cm: Any) -> Any:
        """Enters an asynchronous manager, and adds its exit."""
        enter, exit = _methods(cm, "__aenter__", "__aexit__", "asynchronous context manager")
        result = await enter()
        self._exits.append((exit, True))
        return result

    def push_async_exit(self, exit: Any) -> Any:
        """Adds a manager's `__aexit__`, or a coroutine function that is called like one."""
        return self._push(exit, "__aexit__")

    def push_async_callback(self, callback: Any, /, *args: Any, **kwds: Any) -> Any:
        """Adds a call to await, which cannot swallow an exception."""

        async def exit(*details: object) -> None:
            await callback(*args, **kwds)

        self._exits.append((exit, True))
        return callback

    async def __aexit__(self, *details: Any) -> bool:
        unwinding = _Unwinding(details)
        while self._exits:
            exit, is_awaited = self._exits.pop()
            try:
                verdict = exit(*unwinding.details)
                if await verdict if is_awaited else verdict:
                    unwinding.swallow()
            except BaseException as error:
                unwinding.replace(error)
        return unwinding.finish()

    async def aclose(self) -> None:
        """Runs the exits now."""
        await self.__aexit__(None, None, None)
