"""Waiting with a limit, for some of several futures, or out of the reach of cancellation."""

from collections import deque

from .events import get_event_loop, get_running_loop
from .futures import Future, wake
from .tasks import ensure_future, iscoroutine
from .timeouts import timeout as time_limit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

FIRST_COMPLETED, FIRST_EXCEPTION, ALL_COMPLETED = "FIRST_COMPLETED", "FIRST_EXCEPTION", "ALL_COMPLETED"


def _refuse_single(fs: Any, expected: str) -> None:
    if isinstance(fs, Future) or iscoroutine(fs):
        raise TypeError(f"{expected} of futures, not {type(fs).__name__}")


async def wait(fs: Any, *, timeout: float | None = None, return_when: str = ALL_COMPLETED) -> tuple[Any, Any]:
    """Waits for futures, and gives the set of those that are done and the set of the rest."""
    _refuse_single(fs, "expect a list")
    futures, loop = dict.fromkeys(fs), get_running_loop()
    if not futures:
        raise ValueError("Set of Tasks/Futures is empty.")
    if return_when not in (FIRST_COMPLETED, FIRST_EXCEPTION, ALL_COMPLETED):
        raise ValueError(f"Invalid return_when value: {return_when}")
    if any(map(iscoroutine, futures)):
        raise TypeError("Passing coroutines is forbidden, use tasks explicitly.")
    enough, left = loop.create_future(), len(futures)

    def arrive(future: Future) -> None:
        nonlocal left
        left -= 1
        has_failed = return_when == FIRST_EXCEPTION and not future.cancelled() and future.exception() is not None
        if not left or has_failed or return_when == FIRST_COMPLETED:
            wake(enough)

    timer = None if timeout is None else loop.call_later(timeout, wake, enough)
    for future in futures:
        future.add_done_callback(arrive)
    try:
        await enough
    finally:
        if timer is not None:
            timer.cancel()
        for future in futures:
            future.remove_done_callback(arrive)
    done = {future for future in futures if future.done()}
    return done, futures.keys() - done


async def wait_for(fut: Any, timeout: float | None) -> Any:
    """Awaits something. If that takes too long, cancels it and raises `TimeoutError`."""
    if timeout is None or timeout > 0:
        async with time_limit(timeout):
            return await fut
    future = ensure_future(fut)
    if future.cancel():
        await wait([future])
        if future.cancelled():
            raise TimeoutError from future._make_cancelled_error()
    return future.result()


def shield(arg: Any) -> Future:
    """Gives a future with the outcome of an awaitable. Cancelling it leaves the awaitable running."""
    inner = ensure_future(arg)
    if inner.done():
        return inner
    outer = inner.get_loop().create_future()

    def pass_on(_: Future) -> None:
        if outer.done():
            return
        if inner.cancelled():
            outer.cancel()
        elif inner.exception() is not None:
            outer.set_exception(inner.exception())
        else:
            outer.set_result(inner.result())

    inner.add_done_callback(pass_on)
    return outer


class _AsCompleted:
    def __init__(self, awaitables: Any, timeout: float | None) -> None:
        loop = get_event_loop()
        self._pending = {ensure_future(awaitable, loop=loop): None for awaitable in dict.fromkeys(awaitables)}
        self._left = len(self._pending)
        # Futures as they finish, with None for each that the timeout cut off.
        self._finished: deque[Future | None] = deque()
        self._waiters: list[Future] = []
        self._timer = loop.call_later(timeout, self._expire) if timeout is not None and self._pending else None
        for future in self._pending:
            future.add_done_callback(self._arrive)

    def _deliver(self, future: Future | None) -> None:
        self._finished.append(future)
        while self._waiters:
            wake(self._waiters.pop(0))

    def _arrive(self, future: Future) -> None:
        if future in self._pending:
            del self._pending[future]
            self._deliver(future)
            if not self._pending and self._timer is not None:
                self._timer.cancel()

    def _expire(self) -> None:
        while self._pending:
            self._pending.popitem()
            self._deliver(None)

    async def _next_future(self) -> Future:
        while not self._finished:
            self._waiters.append(Future())
            await self._waiters[-1]
        future = self._finished.popleft()
        if future is None:
            raise TimeoutError
        return future

    async def _next_result(self) -> Any:
        return (await self._next_future()).result()

    def __iter__(self) -> Iterator[Any]:
        return self

    def __next__(self) -> Any:
        if not self._left:
            raise StopIteration
        self._left -= 1
        return self._next_result()

    def __aiter__(self) -> _AsCompleted:
        return self

    async def __anext__(self) -> Future:
        if not self._left:
            raise StopAsyncIteration
        self._left -= 1
        return await self._next_future()


def as_completed(fs: Any, *, timeout: float | None = None) -> _AsCompleted:
    """Runs awaitables side by side. `async for` gives each as it ends, and `for` gives an awaitable of its result."""
    _refuse_single(fs, "expected an iterable")
    return _AsCompleted(fs, timeout)
