"""Handlers that rotate files, buffer records or queue them. None uses the network."""

import copy
import os
import time

from ._output import FileHandler, Handler
from ._records import ERROR

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_DAY = 86400
_PERIODS = {"S": (1, "_%H-%M-%S"), "M": (60, "_%H-%M"), "H": (3600, "_%H"), "D": (_DAY, ""), "MIDNIGHT": (_DAY, "")}
_PERIODS |= {f"W{day}": (7 * _DAY, "") for day in range(7)}


class BaseRotatingHandler(FileHandler):
    """A file that is set aside from time to time. A subclass defines `shouldRollover` and `doRollover`."""

    namer: Any = None
    rotator: Any = None
    shouldRollover: Any
    doRollover: Any

    def emit(self, record: Any) -> None:
        try:
            if self.shouldRollover(record):
                self.doRollover()
            super().emit(record)
        except Exception:
            self.handleError(record)

    def rotation_filename(self, default_name: str) -> str:
        return self.namer(default_name) if callable(self.namer) else default_name

    def rotate(self, source: str, dest: str) -> None:
        if callable(self.rotator):
            self.rotator(source, dest)
        elif os.path.exists(source):
            os.replace(source, dest)

    def _is_special(self) -> bool:
        return os.path.exists(self.baseFilename) and not os.path.isfile(self.baseFilename)


class RotatingFileHandler(BaseRotatingHandler):
    """Starts a new file before one would reach `maxBytes`, and keeps the old ones as `.1`, `.2` and so on."""

    def __init__(
        self,
        filename: Any,
        mode: str = "a",
        maxBytes: int = 0,
        backupCount: int = 0,
        encoding: Any = None,
        delay: bool = False,
        errors: Any = None,
    ) -> None:
        super().__init__(filename, "a" if maxBytes > 0 else mode, encoding, delay, errors)
        self.maxBytes, self.backupCount = maxBytes, backupCount

    def shouldRollover(self, record: Any) -> bool:
        if self.stream is None:
            self.stream = self._open()
        size = self.stream.tell() if self.maxBytes > 0 else 0
        return size > 0 and size + len(self.format(record)) + 1 >= self.maxBytes and not self._is_special()

    def doRollover(self) -> None:
        self._close_stream()
        backups = [self.rotation_filename(f"{self.baseFilename}.{age + 1}") for age in range(self.backupCount)]
        for newer, older in reversed(list(zip(backups, backups[1:]))):
            if os.path.exists(newer):
                os.replace(newer, older)
        if backups:
            self.rotate(self.baseFilename, backups[0])
        self.stream = None if self.delay else self._open()


class TimedRotatingFileHandler(BaseRotatingHandler):
    """Starts a new file at intervals, and keeps the old ones under their dates."""

    def __init__(
        self,
        filename: Any,
        when: str = "h",
        interval: int = 1,
        backupCount: int = 0,
        encoding: Any = None,
        delay: bool = False,
        utc: bool = False,
        atTime: Any = None,
        errors: Any = None,
    ) -> None:
        self.when, self.backupCount, self.utc, self.atTime = when.upper(), backupCount, utc, atTime
        if self.when not in _PERIODS:
            raise ValueError(f"Invalid rollover interval specified: {self.when}")
        super().__init__(filename, "a", encoding, delay, errors)
        seconds, clock = _PERIODS[self.when]
        self.interval, self.suffix = seconds * interval, "%Y-%m-%d" + clock
        start = os.path.getmtime(self.baseFilename) if os.path.exists(self.baseFilename) else time.time()
        self.rolloverAt = self.computeRollover(int(start))

    def _calendar(self, seconds: int) -> time.struct_time:
        return time.gmtime(seconds) if self.utc else time.localtime(seconds)

    def computeRollover(self, currentTime: int) -> int:
        """Gives the time of the first rollover after this one."""
        if self.when in "SMHD":
            return currentTime + self.interval
        now, at = self._calendar(currentTime), self.atTime
        target = _DAY if at is None else at.hour * 3600 + at.minute * 60 + at.second
        wait = target - (now.tm_hour * 3600 + now.tm_min * 60 + now.tm_sec)
        period = _PERIODS[self.when][0]
        if self.when != "MIDNIGHT":
            wait += (int(self.when[1]) - now.tm_wday) % 7 * _DAY
        due = currentTime + wait + self.interval - (period if wait > 0 else 0)
        return due + now.tm_gmtoff - self._calendar(due).tm_gmtoff

    def shouldRollover(self, record: Any) -> bool:
        return time.time() >= self.rolloverAt and not self._is_special()

    def getFilesToDelete(self) -> list[str]:
        """Gives the old files beyond the newest `backupCount`."""
        import re

        folder = os.path.dirname(self.baseFilename)
        stamp = re.compile(re.sub("%.", r"\\d+", re.escape(self.suffix)))
        backups = sorted(
            path
            for name in os.listdir(folder)
            for found in stamp.findall(name)
            if (path := os.path.join(folder, name)) == self.rotation_filename(f"{self.baseFilename}.{found}")
        )
        return backups[: max(len(backups) - self.backupCount, 0)]

    def doRollover(self) -> None:
        stamp = time.strftime(self.suffix, self._calendar(self.rolloverAt - self.interval))
        backup = self.rotation_filename(f"{self.baseFilename}.{stamp}")
        if not os.path.exists(backup):
            self._close_stream()
            self.rotate(self.baseFilename, backup)
            for path in self.getFilesToDelete() if self.backupCount > 0 else ():
                os.remove(path)
            self.stream = None if self.delay else self._open()
        self.rolloverAt = self.computeRollover(int(time.time()))


class WatchedFileHandler(FileHandler):
    """Opens its file again when another program has moved or removed it."""

    def reopenIfNeeded(self) -> None:
        path = self.baseFilename
        if self.stream and not (
            os.path.exists(path) and os.path.samestat(os.stat(path), os.fstat(self.stream.fileno()))
        ):
            self._close_stream()
            self.stream = self._open()

    def emit(self, record: Any) -> None:
        self.reopenIfNeeded()
        super().emit(record)


class BufferingHandler(Handler):
    """Keeps records in `buffer`, and flushes when it is full."""

    def __init__(self, capacity: int) -> None:
        super().__init__()
        self.capacity = capacity
        self.buffer: list[Any] = []

    def shouldFlush(self, record: Any) -> bool:
        return len(self.buffer) >= self.capacity

    def emit(self, record: Any) -> None:
        self.buffer.append(record)
        if self.shouldFlush(record):
            self.flush()

    def flush(self) -> None:
        self.buffer.clear()

    def close(self) -> None:
        super().close()
        self.flush()


class MemoryHandler(BufferingHandler):
    """Passes its records to another handler when it is full, or when a severe one comes."""

    def __init__(self, capacity: int, flushLevel: int = ERROR, target: Any = None, flushOnClose: bool = True) -> None:
        super().__init__(capacity)
        self.flushLevel, self.target, self.flushOnClose = flushLevel, target, flushOnClose

    def shouldFlush(self, record: Any) -> bool:
        return super().shouldFlush(record) or record.levelno >= self.flushLevel

    def setTarget(self, target: Any) -> None:
        self.target = target

    def flush(self) -> None:
        if self.target:
            for record in self.buffer:
                self.target.handle(record)
            self.buffer.clear()

    def close(self) -> None:
        if self.flushOnClose:
            self.flush()
        self.target = None
        super().close()


class QueueHandler(Handler):
    """Puts records on a queue."""

    listener = None

    def __init__(self, queue: Any) -> None:
        super().__init__()
        self.queue = queue

    def enqueue(self, record: Any) -> None:
        self.queue.put_nowait(record)

    def prepare(self, record: Any) -> Any:
        """Gives a copy that has been formatted, and so can be pickled."""
        text, record = self.format(record), copy.copy(record)
        record.message = record.msg = text
        record.args = record.exc_info = record.exc_text = record.stack_info = None
        return record

    def emit(self, record: Any) -> None:
        try:
            self.enqueue(self.prepare(record))
        except Exception:
            self.handleError(record)
