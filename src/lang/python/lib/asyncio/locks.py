"""Locks, events, conditions, semaphores and barriers for tasks."""

from collections import deque

from .events import get_running_loop
from .exceptions import BrokenBarrierError, CancelledError
from .futures import Future, wake

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Waiters:
    """Tasks that wait their turn, oldest first."""

    def __init__(self) -> None:
        self._futures: deque[Future] = deque()

    def __len__(self) -> int:
        return sum(not future.done() for future in self._futures)

    async def wait(self, pass_on: Any = None) -> Any:
        """Waits to be woken. A task that is cancelled just after that calls `pass_on`, so the turn is not lost."""
        future = get_running_loop().create_future()
        self._futures.append(future)
        try:
            return await future
        except CancelledError:
            if not future.cancelled() and pass_on is not None:
                pass_on()
            raise
        finally:
            while self._futures and self._futures[0].done():
                self._futures.popleft()

    def wake_one(self, result: Any = True) -> bool:
        while self._futures:
            if wake(self._futures.popleft(), result):
                return True
        return False

    def wake_all(self, result: Any = True) -> None:
        while self.wake_one(result):
            pass


class _Primitive:
    def __init__(self) -> None:
        self._waiters = Waiters()

    def _show(self, state: str) -> str:
        waiting = f", waiters:{len(self._waiters)}" if self._waiters else ""
        return f"{object.__repr__(self)[:-1]} [{state}{waiting}]>"


class _Exclusive(_Primitive):
    acquire: Any
    release: Any
    locked: Any

    async def __aenter__(self) -> None:
        await self.acquire()

    async def __aexit__(self, *exc_info: object) -> None:
        self.release()

    def __repr__(self) -> str:
        return self._show("locked" if self.locked() else "unlocked")


class Lock(_Exclusive):
    """A lock that one task holds at a time. Tasks get it in the order in which they asked."""

    _is_locked = False
    # Whether the lock is held, or promised to a task that has not run yet.
    _is_claimed = False

    def locked(self) -> bool:
        """Tells whether a task holds the lock."""
        return self._is_locked

    async def acquire(self) -> bool:
        """Waits for the lock, and takes it."""
        if self._is_claimed:
            await self._waiters.wait(self._hand_over)
        self._is_locked = self._is_claimed = True
        return True

    def release(self) -> None:
        """Frees the lock."""
        if not self._is_locked:
            raise RuntimeError("Lock is not acquired.")
        self._is_locked = False
        self._hand_over()

    def _hand_over(self) -> None:
        self._is_claimed = self._waiters.wake_one()


class Event(_Primitive):
    """A flag that tasks can wait for."""

    _value = False

    def __repr__(self) -> str:
        return self._show("set" if self._value else "unset")

    def is_set(self) -> bool:
        """Gives the flag."""
        return self._value

    def set(self) -> None:
        """Raises the flag, and wakes all who wait."""
        self._value = True
        self._waiters.wake_all()

    def clear(self) -> None:
        """Lowers the flag."""
        self._value = False

    async def wait(self) -> bool:
        """Waits until the flag is raised."""
        return self._value or await self._waiters.wait()


class Condition(_Exclusive):
    """A lock with a way to wait for a change."""

    def __init__(self, lock: Lock | None = None) -> None:
        super().__init__()
        self._lock = lock = Lock() if lock is None else lock
        self.locked, self.acquire, self.release = lock.locked, lock.acquire, lock.release

    async def wait(self) -> bool:
        """Frees the lock, waits to be notified, and takes the lock again, even if it is cancelled."""
        if not self.locked():
            raise RuntimeError("cannot wait on un-acquired lock")
        self.release()
        try:
            return await self._waiters.wait(self._waiters.wake_one)
        finally:
            await self._acquire_at_all_costs()

    async def _acquire_at_all_costs(self) -> None:
        try:
            await self.acquire()
        except CancelledError:
            self._waiters.wake_one()
            await self._acquire_at_all_costs()
            raise

    async def wait_for(self, predicate: Any) -> Any:
        """Waits until a function gives something true, and gives that."""
        while not (result := predicate()):
            await self.wait()
        return result

    def notify(self, n: int = 1) -> None:
        """Wakes up to `n` of the tasks that wait."""
        if not self.locked():
            raise RuntimeError("cannot notify on un-acquired lock")
        while n > 0 and self._waiters.wake_one():
            n -= 1

    def notify_all(self) -> None:
        """Wakes all the tasks that wait."""
        self.notify(len(self._waiters))


class Semaphore(_Exclusive):
    """A count of permits. Tasks get them in the order in which they asked."""

    def __init__(self, value: int = 1) -> None:
        if value < 0:
            raise ValueError("Semaphore initial value must be >= 0")
        super().__init__()
        self._value = self._initial_value = value
        # Permits that have been handed to tasks which have not run yet.
        self._promised = 0

    def __repr__(self) -> str:
        return self._show("locked" if self.locked() else f"unlocked, value:{self._value}")

    def locked(self) -> bool:
        """Tells whether `acquire` would have to wait."""
        return not self._value or self._promised > 0

    async def acquire(self) -> bool:
        """Waits for a permit, and takes it."""
        if self.locked():
            await self._waiters.wait(self._give_back)
            self._promised -= 1
            self._hand_out()
        else:
            self._value -= 1
        return True

    def release(self) -> None:
        """Adds a permit."""
        self._value += 1
        self._hand_out()

    def _give_back(self) -> None:
        self._promised -= 1
        Semaphore.release(self)

    def _hand_out(self) -> None:
        while self._value and self._waiters.wake_one():
            self._value -= 1
            self._promised += 1


class BoundedSemaphore(Semaphore):
    """A semaphore that never has more permits than it began with."""

    def release(self) -> None:
        if self._value >= self._initial_value:
            raise ValueError("BoundedSemaphore released too many times")
        super().release()


class Barrier(_Primitive):
    """A point at which tasks wait until a number of them have reached it."""

    broken = False

    def __init__(self, parties: int) -> None:
        if parties < 1:
            raise ValueError("parties must be >= 1")
        super().__init__()
        self.parties = parties

    def __repr__(self) -> str:
        return self._show("broken" if self.broken else "filling")

    @property
    def n_waiting(self) -> int:
        """How many tasks are waiting."""
        return len(self._waiters)

    async def wait(self) -> int:
        """Waits for the other parties, and gives this one's index."""
        if self.broken:
            raise BrokenBarrierError("Barrier aborted")
        if self.n_waiting + 1 == self.parties:
            for index in range(self.parties - 1):
                self._waiters.wake_one(index)
            return self.parties - 1
        if (given := await self._waiters.wait()) is None:
            raise BrokenBarrierError("Abort or reset of barrier")
        return given

    __aenter__: Any = wait

    async def __aexit__(self, *exc_info: object) -> None:
        pass

    async def reset(self) -> None:
        """Mends the barrier. The tasks that wait get `BrokenBarrierError`."""
        self.broken = False
        self._waiters.wake_all(None)

    async def abort(self) -> None:
        """Breaks the barrier."""
        self.broken = True
        self._waiters.wake_all(None)
