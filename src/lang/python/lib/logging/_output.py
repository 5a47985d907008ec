"""Filters and handlers. A program has one thread, so handling takes no lock."""

import os
import sys
import threading
from _weakref import ref

from ._formatting import PLAIN
from ._records import NOTSET, LogRecord, _checkLevel, getLevelName, settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "logging"

# Each live handler, oldest first.
_handlers: dict[Any, None] = {}


def _live_handlers() -> list[Handler]:
    return [handler for reference in list(_handlers) if (handler := reference()) is not None]


def getHandlerByName(name: str) -> Handler | None:
    """Gives the open handler with this name."""
    return next((each for each in reversed(_live_handlers()) if each.name == name and not each._closed), None)


def getHandlerNames() -> frozenset[str]:
    return frozenset(handler.name for handler in _live_handlers() if handler.name and not handler._closed)


def shutdown() -> None:
    """Flushes and closes each handler, newest first."""
    for handler in reversed(_live_handlers()):
        try:
            if getattr(handler, "flushOnClose", True):
                handler.flush()
            handler.close()
        except OSError, ValueError:
            pass


class Filter:
    """Passes the records of one logger and of those below it."""

    def __init__(self, name: str = "") -> None:
        self.name = name

    def filter(self, record: Any) -> Any:
        return not self.name or record.name == self.name or record.name.startswith(self.name + ".")


class Filterer:
    """What has filters: objects with a `filter` method, or functions."""

    def __init__(self) -> None:
        self.filters: list[Any] = []

    def addFilter(self, filter: Any) -> None:
        if filter not in self.filters:
            self.filters.append(filter)

    def removeFilter(self, filter: Any) -> None:
        if filter in self.filters:
            self.filters.remove(filter)

    def filter(self, record: Any) -> Any:
        """Gives the record, or what a filter put in its place, or False if one refused it."""
        for each in self.filters:
            verdict = getattr(each, "filter", each)(record)
            if not verdict:
                return False
            if isinstance(verdict, LogRecord):
                record = verdict
        return record


class Handler(Filterer):
    """A destination for records. A subclass defines `emit`."""

    name: str | None = None
    _closed = False

    def __init__(self, level: Any = NOTSET) -> None:
        Filterer.__init__(self)
        self.level = _checkLevel(level)
        self.formatter: Any = None
        _handlers[ref(self, lambda reference: _handlers.pop(reference, None))] = None
        self.createLock()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} ({getLevelName(self.level)})>"

    def get_name(self) -> str | None:
        return self.name

    def set_name(self, name: str) -> None:
        self.name = name

    def createLock(self) -> None:
        self.lock: Any = threading.RLock()

    def acquire(self) -> None:
        if self.lock:
            self.lock.acquire()

    def release(self) -> None:
        if self.lock:
            self.lock.release()

    def setLevel(self, level: Any) -> None:
        self.level = _checkLevel(level)

    def setFormatter(self, fmt: Any) -> None:
        self.formatter = fmt

    def format(self, record: Any) -> str:
        return (self.formatter or PLAIN).format(record)

    def emit(self, record: Any) -> None:
        raise NotImplementedError("emit must be implemented by Handler subclasses")

    def handle(self, record: Any) -> Any:
        """Emits a record if the filters pass it."""
        verdict = self.filter(record)
        if verdict is record or verdict:
            self.emit(verdict if isinstance(verdict, LogRecord) else record)
        return verdict

    def flush(self) -> None:
        """Writes out whatever is held back."""

    def close(self) -> None:
        self._closed = True

    def handleError(self, record: Any) -> None:
        """Reports, on standard error, the exception that `emit` is handling."""
        if not (settings.raiseExceptions and sys.stderr):
            return
        import traceback

        frame: Any = sys._getframe(1)
        while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] == "logging":
            frame = frame.f_back
        report = f"--- Logging error ---\n{traceback.format_exc()}Call stack:\n{''.join(traceback.format_stack(frame))}"
        try:
            report += f"Message: {record.msg!r}\nArguments: {record.args}\n"
        except Exception:
            report += "Unable to print the message and arguments - possible formatting error.\n"
        try:
            sys.stderr.write(report)
        except OSError:
            pass


class NullHandler(Handler):
    """Drops every record."""

    def handle(self, record: Any) -> None:
        pass

    def emit(self, record: Any) -> None:
        pass

    def createLock(self) -> None:
        self.lock = None


class StreamHandler(Handler):
    """Writes records to a stream, by default standard error."""

    terminator = "\n"
    __class_getitem__: Any = classmethod(type(list[int]))

    def __init__(self, stream: Any = None) -> None:
        Handler.__init__(self)
        self.stream = sys.stderr if stream is None else stream

    def __repr__(self) -> str:
        name = str(getattr(self.stream, "name", ""))
        return f"<{type(self).__name__} {name and name + ' '}({getLevelName(self.level)})>"

    def flush(self) -> None:
        if self.stream and hasattr(self.stream, "flush"):
            self.stream.flush()

    def emit(self, record: Any) -> None:
        try:
            self.stream.write(self.format(record) + self.terminator)
            self.flush()
        except RecursionError:
            raise
        except Exception:
            self.handleError(record)

    def setStream(self, stream: Any) -> Any:
        """Changes the stream, and gives the old one unless it is the same."""
        if stream is self.stream:
            return None
        self.flush()
        previous, self.stream = self.stream, stream
        return previous


class _StderrHandler(StreamHandler):
    """Writes to whatever `sys.stderr` is at the time."""

    __init__: Any = Handler.__init__
    stream: Any = property(lambda self: sys.stderr)


class FileHandler(StreamHandler):
    """Writes records to a file, which `delay` leaves unopened until the first."""

    def __init__(
        self, filename: Any, mode: str = "a", encoding: Any = None, delay: bool = False, errors: Any = None
    ) -> None:
        self.baseFilename = os.path.abspath(filename)
        self.mode, self.encoding, self.errors, self.delay = mode, encoding, errors, delay
        self.stream = None if delay else self._open()
        Handler.__init__(self)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.baseFilename} ({getLevelName(self.level)})>"

    def _open(self) -> Any:
        return open(self.baseFilename, self.mode, encoding=self.encoding, errors=self.errors)

    def _close_stream(self) -> None:
        stream, self.stream = self.stream, None
        if stream is not None:
            stream.close()

    def emit(self, record: Any) -> None:
        # Opening a closed file again for writing would empty it.
        if self.stream is None and not (self._closed and self.mode == "w"):
            self.stream = self._open()
        if self.stream is not None:
            StreamHandler.emit(self, record)

    def close(self) -> None:
        Handler.close(self)
        self._close_stream()
