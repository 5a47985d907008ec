"""Extracts, formats and prints stacks and exceptions as the interpreter does."""

import sys

from ._exception import TracebackException
from ._stack import FrameSummary, StackSummary, summarize_traceback, walk_stack, walk_tb

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["FrameSummary", "StackSummary", "TracebackException", "walk_stack", "walk_tb", "clear_frames"]
__all__ += "extract_stack extract_tb format_exception format_exception_only format_list format_stack format_tb".split()
__all__ += "print_exc format_exc print_exception print_last print_stack print_tb print_list".split()

_ABSENT: Any = object()


def extract_tb(tb: Any, limit: int | None = None) -> StackSummary:
    """Summarises the frames of a traceback: the first `limit`, or the last if it is negative."""
    return summarize_traceback(tb, limit)


def extract_stack(f: Any = None, limit: int | None = None) -> StackSummary:
    """Summarises the calls that led to a frame, outermost first."""
    stack = StackSummary.extract(walk_stack(f or sys._getframe(1)), limit=limit)
    stack.reverse()
    return stack


def format_list(extracted_list: Any) -> list[str]:
    """Gives the text of each summarised frame."""
    return StackSummary.from_list(extracted_list).format()


def format_tb(tb: Any, limit: int | None = None) -> list[str]:
    """Gives the text of each frame of a traceback."""
    return extract_tb(tb, limit).format()


def format_stack(f: Any = None, limit: int | None = None) -> list[str]:
    """Gives the text of each call that led to a frame."""
    return extract_stack(f or sys._getframe(1), limit).format()


def print_list(extracted_list: Any, file: Any = None) -> None:
    """Prints summarised frames, by default on standard error."""
    print(*format_list(extracted_list), sep="", end="", file=sys.stderr if file is None else file)


def print_tb(tb: Any, limit: int | None = None, file: Any = None) -> None:
    """Prints the frames of a traceback."""
    print_list(extract_tb(tb, limit), file)


def print_stack(f: Any = None, limit: int | None = None, file: Any = None) -> None:
    """Prints the calls that led to a frame."""
    print_list(extract_stack(f or sys._getframe(1), limit), file)


def _capture(exc: Any, value: Any, tb: Any, limit: int | None) -> TracebackException:
    """Takes an exception alone, or the three values of `sys.exc_info()`."""
    if (value is _ABSENT) != (tb is _ABSENT):
        raise ValueError("Both or neither of value and tb must be given")
    if value is _ABSENT:
        if exc is not None and not isinstance(exc, BaseException):
            raise TypeError(f"Exception expected for value, {type(exc).__name__} found")
        value, tb = exc, getattr(exc, "__traceback__", None)
    return TracebackException(type(value), value, tb, limit=limit, compact=True)


def format_exception(
    exc: Any, /, value: Any = _ABSENT, tb: Any = _ABSENT, limit: int | None = None, chain: bool = True, **_: Any
) -> list[str]:
    """Gives the report of an exception, in pieces that end in newlines."""
    return list(_capture(exc, value, tb, limit).format(chain=chain))


def format_exception_only(exc: Any, /, value: Any = _ABSENT, *, show_group: bool = False, **_: Any) -> list[str]:
    """Gives the last part of an exception's report: its class, message and notes."""
    return list(
        _capture(None, exc if value is _ABSENT else value, None, None).format_exception_only(show_group=show_group)
    )


def format_exc(limit: int | None = None, chain: bool = True) -> str:
    """Gives the report of the exception that is being handled."""
    return "".join(format_exception(sys.exception(), limit=limit, chain=chain))


def print_exception(
    exc: Any,
    /,
    value: Any = _ABSENT,
    tb: Any = _ABSENT,
    limit: int | None = None,
    file: Any = None,
    chain: bool = True,
    **_: Any,
) -> None:
    """Prints the report of an exception, by default on standard error."""
    _capture(exc, value, tb, limit).print(file=file, chain=chain)


def print_exc(limit: int | None = None, file: Any = None, chain: bool = True) -> None:
    """Prints the report of the exception that is being handled."""
    print_exception(sys.exception(), limit=limit, file=file, chain=chain)


def print_last(limit: int | None = None, file: Any = None, chain: bool = True) -> None:
    """Prints the report of the last exception that reached the prompt."""
    if not hasattr(sys, "last_exc"):
        raise ValueError("no last exception")
    print_exception(sys.last_exc, limit=limit, file=file, chain=chain)


def clear_frames(tb: Any) -> None:
    """Drops the variables of the finished frames in a traceback."""
    for frame, _ in walk_tb(tb):
        try:
            frame.clear()
        except RuntimeError:
            pass
