"""Results that are not there yet."""

from contextvars import copy_context
from types import GenericAlias

from .events import Handle, get_event_loop
from .exceptions import CancelledError, InvalidStateError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

PENDING, CANCELLED, FINISHED = "PENDING", "CANCELLED", "FINISHED"


class _Unretrieved:
    """Reports a failed future that is dropped unread. Only these need a finalizer, and not every future."""

    def __init__(self, future: Future) -> None:
        self.future: Future | None = future

    def __del__(self) -> None:
        if (future := self.future) is not None:
            message = f"{type(future).__name__} exception was never retrieved"
            future._loop.call_exception_handler({"message": message, "exception": future._exception, "future": future})


class Future:
    """A result, an exception or a cancellation that is still to come. Awaiting it waits for that."""

    _result: Any = None
    _exception: Any = None
    _cancel_message: Any = None
    _cancelled_error: CancelledError | None = None
    _unretrieved: _Unretrieved | None = None
    _asyncio_future_blocking = False
    __class_getitem__: Any = classmethod(GenericAlias)

    def __init__(self, *, loop: Any = None) -> None:
        self._loop = get_event_loop() if loop is None else loop
        self._state = PENDING
        # What joins the loop's ready calls when this is done: handles, waiting tasks, and the like.
        self._followers: list[Any] = []

    def _describe(self) -> list[str]:
        if self._state is not FINISHED:
            return [self._state.lower()]
        import reprlib

        is_failure = self._exception is not None
        return ["finished", f"exception={self._exception!r}" if is_failure else f"result={reprlib.repr(self._result)}"]

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {' '.join(self._describe())}>"

    def get_loop(self) -> Any:
        """Gives the loop that the future belongs to."""
        return self._loop

    def done(self) -> bool:
        """Tells whether it has a result or an exception, or was cancelled."""
        return self._state is not PENDING

    def cancelled(self) -> bool:
        """Tells whether it was cancelled."""
        return self._state is CANCELLED

    def _make_cancelled_error(self) -> CancelledError:
        error, self._cancelled_error = self._cancelled_error, None
        if error is not None:
            return error
        return CancelledError() if self._cancel_message is None else CancelledError(self._cancel_message)

    def result(self) -> Any:
        """Gives the result, or raises the exception."""
        if self._state is FINISHED and self._exception is None:
            return self._result
        if self._state is PENDING:
            raise InvalidStateError("Result is not set.")
        raise self.exception().with_traceback(self._traceback)

    def exception(self) -> Any:
        """Gives the exception, or None."""
        if self._state is CANCELLED:
            raise self._make_cancelled_error()
        if self._state is PENDING:
            raise InvalidStateError("Exception is not set.")
        if self._unretrieved is not None:
            self._unretrieved.future = None
        return self._exception

    def _follow(self, follower: Any) -> None:
        (self._followers if self._state is PENDING else self._loop._ready).append(follower)

    def add_done_callback(self, fn: Any, /, *, context: Any = None) -> None:
        """Has the loop call a function with the future, once that is done."""
        self._follow(Handle(fn, (self,), self._loop, copy_context() if context is None else context))

    def remove_done_callback(self, fn: Any, /) -> int:
        """Removes a callback, and gives how many times it had been added."""
        before = len(self._followers)
        self._followers = [it for it in self._followers if type(it) is not Handle or it._callback != fn]
        return before - len(self._followers)

    def _settle(self, state: str) -> None:
        self._state = state
        followers = self._followers
        if followers:
            self._loop._ready.extend(followers)
            followers.clear()

    def cancel(self, msg: Any = None) -> bool:
        """Cancels the future, unless it is done, and tells whether it did."""
        if self._state is not PENDING:
            return False
        self._cancel_message = msg
        self._settle(CANCELLED)
        return True

    def set_result(self, result: Any, /) -> None:
        """Finishes the future with a result."""
        if self._state is not PENDING:
            raise InvalidStateError("invalid state")
        self._result = result
        self._settle(FINISHED)

    def set_exception(self, exception: Any, /) -> None:
        """Finishes the future with an exception."""
        if self._state is not PENDING:
            raise InvalidStateError("invalid state")
        error = exception() if isinstance(exception, type) else exception
        if not isinstance(error, BaseException):
            raise TypeError("invalid exception object")
        if isinstance(error, StopIteration):
            cause, error = (
                error,
                RuntimeError("StopIteration interacts badly with generators and cannot be raised into a Future"),
            )
            error.__cause__ = error.__context__ = cause
        self._exception, self._traceback = error, error.__traceback__
        self._unretrieved = _Unretrieved(self)
        self._settle(FINISHED)

    def __await__(self) -> Generator[Any, None, Any]:
        if self._state is PENDING:
            yield self
            if self._state is PENDING:
                raise RuntimeError("await wasn't used with future")
        return self.result()

    __iter__ = __await__


def isfuture(obj: object) -> bool:
    """Tells whether something is a future or a task."""
    return isinstance(obj, Future)


def wake(future: Future, result: Any = None) -> bool:
    """Gives a future its result, unless it is done, and tells whether it did."""
    if future._state is not PENDING:
        return False
    future.set_result(result)
    return True
