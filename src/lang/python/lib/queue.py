"""Queues for the one thread that a program has. A wait that only another thread could end raises RuntimeError."""

import threading
from collections import deque
from heapq import heappop, heappush
from types import GenericAlias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["Empty", "Full", "ShutDown", "Queue", "PriorityQueue", "LifoQueue", "SimpleQueue"]


class Empty(Exception):
    """There is no item to get."""


class Full(Exception):
    """There is no room for an item."""


class ShutDown(Exception):
    """The queue has been shut down."""


def _give_up(failure: type[Exception], block: bool, timeout: float | None) -> None:
    if block:
        threading.Event().wait(timeout)
    raise failure


def _check_timeout(block: bool, timeout: float) -> None:
    if block and timeout < 0:
        raise ValueError("'timeout' must be a non-negative number")


class Queue:
    """A first-in, first-out queue, which holds at most `maxsize` items if that is positive."""

    __class_getitem__: Any = classmethod(GenericAlias)

    def __init__(self, maxsize: int = 0) -> None:
        self.maxsize = maxsize
        self.unfinished_tasks = 0
        self.is_shutdown = False
        self.mutex = threading.Lock()
        self._init(maxsize)

    def qsize(self) -> int:
        """Counts the items."""
        return self._qsize()

    def empty(self) -> bool:
        """Tells whether there are no items."""
        return not self._qsize()

    def full(self) -> bool:
        """Tells whether there is no room."""
        return 0 < self.maxsize <= self._qsize()

    def put(self, item: Any, block: bool = True, timeout: float | None = None) -> None:
        """Adds an item."""
        if self.is_shutdown:
            raise ShutDown
        if self.maxsize > 0:
            _check_timeout(block, timeout or 0)
            if self._qsize() >= self.maxsize:
                _give_up(Full, block, timeout)
        self._put(item)
        self.unfinished_tasks += 1

    def get(self, block: bool = True, timeout: float | None = None) -> Any:
        """Takes out the next item."""
        if timeout is not None:
            _check_timeout(block, timeout)
        if not self._qsize():
            if self.is_shutdown:
                raise ShutDown
            _give_up(Empty, block, timeout)
        return self._get()

    def put_nowait(self, item: Any) -> None:
        """Adds an item, or raises `Full`."""
        self.put(item, block=False)

    def get_nowait(self) -> Any:
        """Takes out the next item, or raises `Empty`."""
        return self.get(block=False)

    def task_done(self) -> None:
        """Notes that an item has been dealt with."""
        if self.unfinished_tasks <= 0:
            raise ValueError("task_done() called too many times")
        self.unfinished_tasks -= 1

    def join(self) -> None:
        """Returns if every item has been dealt with."""
        if self.unfinished_tasks:
            threading.Event().wait()

    def shutdown(self, immediate: bool = False) -> None:
        """Refuses more items. If `immediate`, drops those that are there."""
        self.is_shutdown = True
        while immediate and self._qsize():
            self._get()
            self.unfinished_tasks = max(self.unfinished_tasks - 1, 0)

    def _init(self, maxsize: int) -> None:
        self.queue: Any = deque()

    def _qsize(self) -> int:
        return len(self.queue)

    def _put(self, item: Any) -> None:
        self.queue.append(item)

    def _get(self) -> Any:
        return self.queue.popleft()


class LifoQueue(Queue):
    """A queue that gives its newest item first."""

    def _init(self, maxsize: int) -> None:
        self.queue = []

    def _get(self) -> Any:
        return self.queue.pop()


class PriorityQueue(Queue):
    """A queue that gives its least item first."""

    def _init(self, maxsize: int) -> None:
        self.queue = []

    def _put(self, item: Any) -> None:
        heappush(self.queue, item)

    def _get(self) -> Any:
        return heappop(self.queue)


class SimpleQueue:
    """A first-in, first-out queue with no bound and no count of tasks."""

    __class_getitem__: Any = classmethod(GenericAlias)

    def __init__(self) -> None:
        self._inner = Queue()

    def put(self, item: Any, block: bool = True, timeout: float | None = None) -> None:
        """Adds an item."""
        self._inner.put(item)

    def get(self, block: bool = True, timeout: float | None = None) -> Any:
        """Takes out the oldest item."""
        return self._inner.get(block, timeout)

    def qsize(self) -> int:
        """Counts the items."""
        return self._inner.qsize()

    def empty(self) -> bool:
        """Tells whether there are no items."""
        return self._inner.empty()

    put_nowait, get_nowait = Queue.put_nowait, Queue.get_nowait
