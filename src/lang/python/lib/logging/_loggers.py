"""The tree of loggers."""

import sys

from ._output import Filterer, Handler
from ._records import (
    CRITICAL,
    DEBUG,
    ERROR,
    INFO,
    NOTSET,
    WARNING,
    LogRecord,
    _checkLevel,
    getLevelName,
    getLogRecordFactory,
    settings,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "logging"

_FOLDER = __file__.rpartition("/")[0] + "/"


class PlaceHolder:
    """A name that is no logger's yet, but has loggers below it."""

    def __init__(self) -> None:
        self.descendants: list[Logger] = []


class Logger(Filterer):
    """A named channel. A record that it accepts goes to its handlers, and to those of its ancestors."""

    root: Logger
    manager: Manager

    def __init__(self, name: str, level: Any = NOTSET) -> None:
        Filterer.__init__(self)
        self.name, self.level = name, _checkLevel(level)
        self.parent: Logger | None = None
        self.propagate, self.disabled = True, False
        self.handlers: list[Handler] = []
        self._forget_threshold()

    def _forget_threshold(self) -> None:
        self._threshold: int | None = None
        # Every level below this is known to be off, so a silent call need not ask `isEnabledFor`.
        self._floor = 0

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name} ({getLevelName(self.getEffectiveLevel())})>"

    def __reduce__(self) -> Any:
        if settings.getLogger(self.name) is not self:
            import pickle

            raise pickle.PicklingError("logger cannot be pickled")
        return settings.getLogger, (self.name,)

    def setLevel(self, level: Any) -> None:
        self.level = _checkLevel(level)
        self._forget_threshold()
        self.manager._clear_cache()

    def getEffectiveLevel(self) -> int:
        """Gives its own level, or else that of the nearest ancestor that has one."""
        logger = self
        while not logger.level and logger.parent:
            logger = logger.parent
        return logger.level

    def isEnabledFor(self, level: int) -> bool:
        threshold = self._threshold
        if threshold is None:
            threshold = self._threshold = max(self.getEffectiveLevel(), self.manager.disable + 1)
            if type(self).isEnabledFor is Logger.isEnabledFor:
                self._floor = threshold
        return level >= threshold and not self.disabled

    def debug(self, msg: Any, *args: Any, **kwargs: Any) -> None:
        if self._floor <= DEBUG and self.isEnabledFor(DEBUG):
            self._log(DEBUG, msg, args, **kwargs)

    def info(self, msg: Any, *args: Any, **kwargs: Any) -> None:
        if self._floor <= INFO and self.isEnabledFor(INFO):
            self._log(INFO, msg, args, **kwargs)

    def warning(self, msg: Any, *args: Any, **kwargs: Any) -> None:
        if self.isEnabledFor(WARNING):
            self._log(WARNING, msg, args, **kwargs)

    def warn(self, msg: Any, *args: Any, **kwargs: Any) -> None:
        import warnings

        warnings.warn("The 'warn' method is deprecated, use 'warning' instead", DeprecationWarning, 2)
        self.warning(msg, *args, **kwargs)

    def error(self, msg: Any, *args: Any, **kwargs: Any) -> None:
        if self.isEnabledFor(ERROR):
            self._log(ERROR, msg, args, **kwargs)

    def exception(self, msg: Any, *args: Any, exc_info: Any = True, **kwargs: Any) -> None:
        """Logs an error with the traceback of the exception that is being handled."""
        self.error(msg, *args, exc_info=exc_info, **kwargs)

    def critical(self, msg: Any, *args: Any, **kwargs: Any) -> None:
        if self.isEnabledFor(CRITICAL):
            self._log(CRITICAL, msg, args, **kwargs)

    def fatal(self, msg: Any, *args: Any, **kwargs: Any) -> None:
        self.critical(msg, *args, **kwargs)

    def log(self, level: int, msg: Any, *args: Any, **kwargs: Any) -> None:
        """Logs `msg % args` at a level."""
        if not isinstance(level, int):
            if settings.raiseExceptions:
                raise TypeError("level must be an integer")
        elif self.isEnabledFor(level):
            self._log(level, msg, args, **kwargs)

    def findCaller(self, stack_info: bool = False, stacklevel: int = 1) -> tuple[str, int, str, str | None]:
        """Gives the file, the line, the function and perhaps the stack of a caller outside this package."""
        frame = sys._getframe(1)
        while True:
            code = frame.f_code
            if not code.co_filename.startswith(_FOLDER):
                stacklevel -= 1
            if stacklevel <= 0 or (caller := frame.f_back) is None:
                break
            frame = caller
        stack = None
        if stack_info:
            import traceback

            stack = "Stack (most recent call last):\n" + "".join(traceback.format_stack(frame)).removesuffix("\n")
        return code.co_filename, frame.f_lineno, code.co_name, stack

    def makeRecord(
        self,
        name: str,
        level: int,
        fn: str,
        lno: int,
        msg: Any,
        args: Any,
        exc_info: Any,
        func: str | None = None,
        extra: Any = None,
        sinfo: str | None = None,
    ) -> LogRecord:
        record = getLogRecordFactory()(name, level, fn, lno, msg, args, exc_info, func, sinfo)
        if extra is not None:
            for key in extra:
                if key in ("message", "asctime") or key in record.__dict__:
                    raise KeyError(f"Attempt to overwrite {key!r} in LogRecord")
                record.__dict__[key] = extra[key]
        return record

    def _log(
        self,
        level: int,
        msg: Any,
        args: Any,
        exc_info: Any = None,
        extra: Any = None,
        stack_info: bool = False,
        stacklevel: int = 1,
    ) -> None:
        file, line, function, stack = self.findCaller(stack_info, stacklevel)
        if exc_info and not isinstance(exc_info, tuple):
            is_given = isinstance(exc_info, BaseException)
            exc_info = (type(exc_info), exc_info, exc_info.__traceback__) if is_given else sys.exc_info()
        self.handle(self.makeRecord(self.name, level, file, line, msg, args, exc_info, function, extra, stack))

    def handle(self, record: Any) -> None:
        """Gives a record to the handlers, if the filters pass it."""
        if not self.disabled and (verdict := self.filter(record)):
            self.callHandlers(verdict if isinstance(verdict, LogRecord) else record)

    def callHandlers(self, record: Any) -> None:
        logger: Logger | None = self
        is_heard = False
        while logger is not None:
            for handler in logger.handlers:
                is_heard = True
                if record.levelno >= handler.level:
                    handler.handle(record)
            logger = logger.parent if logger.propagate else None
        if is_heard:
            return
        if settings.lastResort:
            if record.levelno >= settings.lastResort.level:
                settings.lastResort.handle(record)
        elif settings.raiseExceptions and not self.manager.emittedNoHandlerWarning:
            self.manager.emittedNoHandlerWarning = True
            sys.stderr.write(f'No handlers could be found for logger "{self.name}"\n')

    def addHandler(self, hdlr: Handler) -> None:
        if hdlr not in self.handlers:
            self.handlers.append(hdlr)

    def removeHandler(self, hdlr: Handler) -> None:
        # A new list, since a handler may be removed while a record goes down the old one.
        self.handlers = [handler for handler in self.handlers if handler != hdlr]

    def hasHandlers(self) -> bool:
        return bool(self.handlers or (self.propagate and self.parent and self.parent.hasHandlers()))

    def getChild(self, suffix: str) -> Logger:
        return self.manager.getLogger(suffix if self is self.root else f"{self.name}.{suffix}")

    def getChildren(self) -> set[Logger]:
        """Gives the loggers whose names are one step below its own."""
        name = "" if self is self.root else self.name
        return {each for each in self.manager._loggers() if each.name.rpartition(".")[0] == name}


class RootLogger(Logger):
    """The ancestor of all loggers."""

    def __init__(self, level: int) -> None:
        super().__init__("root", level)


_logger_class: type[Logger] = Logger


def _check_class(klass: type) -> None:
    if not issubclass(klass, Logger):
        raise TypeError(f"logger not derived from logging.Logger: {klass.__name__}")


def setLoggerClass(klass: type[Logger]) -> None:
    """Sets the class of the loggers that are made from now on."""
    global _logger_class
    _check_class(klass)
    _logger_class = klass


def getLoggerClass() -> type[Logger]:
    return _logger_class


class Manager:
    """Keeps the loggers by name, and each linked to its nearest ancestor."""

    def __init__(self, rootnode: Logger) -> None:
        self.root, self._disable, self.emittedNoHandlerWarning = rootnode, NOTSET, False
        self.loggerDict: dict[str, Any] = {}
        self.loggerClass: type[Logger] | None = None

    @property
    def disable(self) -> int:
        """The highest level that is off for every logger."""
        return self._disable

    @disable.setter
    def disable(self, level: Any) -> None:
        self._disable = _checkLevel(level)
        self._clear_cache()

    def _loggers(self) -> list[Logger]:
        return [node for node in self.loggerDict.values() if isinstance(node, Logger)]

    def _clear_cache(self) -> None:
        for logger in self.root, *self._loggers():
            logger._forget_threshold()

    def setLoggerClass(self, klass: type[Logger]) -> None:
        _check_class(klass)
        self.loggerClass = klass

    def getLogger(self, name: str) -> Logger:
        if not isinstance(name, str):
            raise TypeError("A logger name must be a string")
        known = self.loggerDict.get(name)
        if isinstance(known, Logger):
            return known
        logger = self.loggerDict[name] = (self.loggerClass or _logger_class)(name)
        logger.manager, logger.parent = self, self.root
        above = name
        while above := above.rpartition(".")[0]:
            node = self.loggerDict.setdefault(above, PlaceHolder())
            if isinstance(node, Logger):
                logger.parent = node
                break
            node.descendants.append(logger)
        for descendant in known.descendants if known else ():
            if descendant.parent is logger.parent:
                descendant.parent = logger
        return logger


root = Logger.root = RootLogger(WARNING)
Logger.manager = Manager(root)
