"""Queues that pass items between tasks."""

from collections import deque
from heapq import heappop, heappush
from types import GenericAlias

from .locks import Event, Waiters

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class QueueEmpty(Exception):
    """There is no item to get."""


class QueueFull(Exception):
    """There is no room for an item."""


class QueueShutDown(Exception):
    """The queue has been shut down."""


class Queue:
    """A first-in, first-out queue, which holds at most `maxsize` items if that is positive."""

    __class_getitem__: Any = classmethod(GenericAlias)

    def __init__(self, maxsize: int = 0) -> None:
        self._maxsize, self._unfinished_tasks, self._is_shutdown = maxsize, 0, False
        self._getters, self._putters, self._finished = Waiters(), Waiters(), Event()
        self._init(maxsize)

    def _init(self, maxsize: int) -> None:
        self._queue: Any = deque()

    def _put(self, item: Any) -> None:
        self._queue.append(item)

    def _get(self) -> Any:
        return self._queue.popleft()

    def __str__(self) -> str:
        items = f" _queue={list(self._queue)!r}" if self._queue else ""
        tasks = f" tasks={self._unfinished_tasks}" if self._unfinished_tasks else ""
        return f"<{type(self).__name__} maxsize={self._maxsize}{items}{tasks}{' shutdown' * self._is_shutdown}>"

    def __repr__(self) -> str:
        return str(self).replace(" ", f" at {id(self):#x} ", 1)

    @property
    def maxsize(self) -> int:
        """The most items that it holds."""
        return self._maxsize

    def qsize(self) -> int:
        """Counts the items."""
        return len(self._queue)

    def empty(self) -> bool:
        """Tells whether there are no items."""
        return not self._queue

    def full(self) -> bool:
        """Tells whether there is no room."""
        return 0 < self._maxsize <= self.qsize()

    async def put(self, item: Any) -> None:
        """Waits for room, and adds an item."""
        while self.full() and not self._is_shutdown:
            await self._putters.wait(self._putters.wake_one)
        self.put_nowait(item)

    def put_nowait(self, item: Any) -> None:
        """Adds an item, or raises `QueueFull`."""
        if self._is_shutdown or self.full():
            raise QueueShutDown if self._is_shutdown else QueueFull
        self._put(item)
        self._unfinished_tasks += 1
        self._finished.clear()
        self._getters.wake_one()

    async def get(self) -> Any:
        """Waits for an item, and takes it out."""
        while self.empty() and not self._is_shutdown:
            await self._getters.wait(self._getters.wake_one)
        return self.get_nowait()

    def get_nowait(self) -> Any:
        """Takes out the next item, or raises `QueueEmpty`."""
        if self.empty():
            raise QueueShutDown if self._is_shutdown else QueueEmpty
        item = self._get()
        self._putters.wake_one()
        return item

    def task_done(self) -> None:
        """Notes that an item has been dealt with."""
        if self._unfinished_tasks <= 0:
            raise ValueError("task_done() called too many times")
        self._unfinished_tasks -= 1
        if not self._unfinished_tasks:
            self._finished.set()

    async def join(self) -> None:
        """Waits until every item has been dealt with."""
        if self._unfinished_tasks:
            await self._finished.wait()

    def shutdown(self, immediate: bool = False) -> None:
        """Refuses more items, and wakes all who wait. If `immediate`, drops the items that are there."""
        self._is_shutdown = True
        while immediate and not self.empty():
            self._get()
            if self._unfinished_tasks:
                self.task_done()
        self._getters.wake_all()
        self._putters.wake_all()


class LifoQueue(Queue):
    """A queue that gives its newest item first."""

    def _get(self) -> Any:
        return self._queue.pop()


class PriorityQueue(Queue):
    """A queue that gives its least item first."""

    def _init(self, maxsize: int) -> None:
        self._queue = []

    def _put(self, item: Any) -> None:
        heappush(self._queue, item)

    def _get(self) -> Any:
        return heappop(self._queue)
