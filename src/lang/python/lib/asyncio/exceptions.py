"""The exceptions of `asyncio`."""

import builtins

TimeoutError = builtins.TimeoutError


class CancelledError(BaseException):
    """A future or a task was cancelled."""


class InvalidStateError(Exception):
    """A future is not in the state that an operation needs."""


class BrokenBarrierError(RuntimeError):
    """A barrier was reset or aborted during a wait."""


class IncompleteReadError(EOFError):
    """A stream ended before enough had been read."""

    def __init__(self, partial: bytes, expected: int | None) -> None:
        wanted = "undefined" if expected is None else expected
        super().__init__(f"{len(partial)} bytes read on a total of {wanted} expected bytes")
        self.partial, self.expected = partial, expected


class LimitOverrunError(Exception):
    """A buffer filled before a separator was found."""

    def __init__(self, message: str, consumed: int) -> None:
        super().__init__(message)
        self.consumed = consumed
