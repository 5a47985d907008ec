"""Tests that are coroutines."""

import asyncio
import contextvars
import inspect

from .case import TestCase
from .util import strclass

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__unittest = True


class IsolatedAsyncioTestCase(TestCase):
    """Each test gets an event loop of its own. Its method, fixtures and cleanups may be coroutine functions."""

    loop_factory: Any = None

    async def asyncSetUp(self) -> None:
        """Runs after `setUp`."""

    async def asyncTearDown(self) -> None:
        """Runs before `tearDown`."""

    def addAsyncCleanup(self, func: Any, /, *args: Any, **kwargs: Any) -> None:
        self.addCleanup(func, *args, **kwargs)

    async def enterAsyncContext(self, cm: Any) -> Any:
        kind = type(cm)
        if not (hasattr(kind, "__aenter__") and hasattr(kind, "__aexit__")):
            raise TypeError(f"'{strclass(kind)}' object does not support the asynchronous context manager protocol")
        value = await kind.__aenter__(cm)
        self.addAsyncCleanup(kind.__aexit__, cm, None, None, None)
        return value

    def _call(self, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        if inspect.iscoroutinefunction(function):
            return self._runner.run(function(*args, **kwargs), context=self._context)
        return self._context.run(function, *args, **kwargs)

    _callCleanup = _call

    def _callSetUp(self) -> None:
        self._runner.get_loop()
        self._call(self.setUp)
        self._call(self.asyncSetUp)

    def _callTestMethod(self, method: Any) -> None:
        self._check_returned(method, self._call(method))

    def _callTearDown(self) -> None:
        self._call(self.asyncTearDown)
        self._call(self.tearDown)

    def _open_runner(self) -> asyncio.Runner:
        self._context = contextvars.copy_context()
        self._runner = asyncio.Runner(loop_factory=type(self).loop_factory)
        return self._runner

    def run(self, result: Any = None) -> Any:
        with self._open_runner():
            return super().run(result)

    def debug(self) -> None:
        with self._open_runner():
            super().debug()
