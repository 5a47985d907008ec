"""Levels, and the record of an event."""

import os
import sys
import threading
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = "CRITICAL DEBUG ERROR FATAL INFO NOTSET WARN WARNING LogRecord addLevelName getLevelName".split()
__all__ += "getLevelNamesMapping getLogRecordFactory makeLogRecord setLogRecordFactory".split()
__all__ += ["_checkLevel", "_levelToName", "_nameToLevel"]
__name__ = "logging"

# The package, whose variables a program may assign.
settings: Any = sys.modules[__package__ or __name__]

NOTSET, DEBUG, INFO, WARNING, ERROR, CRITICAL = range(0, 60, 10)
WARN, FATAL = WARNING, CRITICAL
_nameToLevel = {"CRITICAL": 50, "FATAL": 50, "ERROR": 40, "WARN": 30, "WARNING": 30, "INFO": 20, "DEBUG": 10}
_nameToLevel["NOTSET"] = 0
_levelToName = {50: "CRITICAL", 40: "ERROR", 30: "WARNING", 20: "INFO", 10: "DEBUG", 0: "NOTSET"}


def _unless_denied(ask: Any) -> Any:
    try:
        return ask()
    except PermissionError:
        return None


_START, _PROCESS = _unless_denied(time.time_ns) or 0, _unless_denied(os.getpid)
_file_names: dict[str, tuple[str, str]] = {}


def getLevelName(level: Any) -> Any:
    """Gives the name of a level, or the level of a name."""
    return _levelToName.get(level) or _nameToLevel.get(level, f"Level {level}")


def getLevelNamesMapping() -> dict[str, int]:
    return dict(_nameToLevel)


def addLevelName(level: int, levelName: str) -> None:
    _levelToName[level], _nameToLevel[levelName] = levelName, level


def _checkLevel(level: Any) -> int:
    if isinstance(level, int):
        return level
    if not isinstance(level, str):
        raise TypeError(f"Level not an integer or a valid string: {level!r}")
    if level not in _nameToLevel:
        raise ValueError(f"Unknown level: {level!r}")
    return _nameToLevel[level]


def _split_path(path: Any) -> tuple[Any, str]:
    """Gives the file's name and the module's."""
    try:
        name = os.path.basename(path)
    except TypeError:
        return path, "Unknown module"
    names = _file_names[path] = name, os.path.splitext(name)[0]
    return names


def _is_mapping(value: object) -> bool:
    # Until that module is loaded, no class can have been declared a mapping.
    protocols = sys.modules.get("collections.abc")
    return isinstance(value, dict if protocols is None else protocols.Mapping)


def _task_name() -> str | None:
    try:
        return sys.modules["asyncio"].current_task().get_name()
    except AttributeError, RuntimeError:
        return None


class LogRecord:
    """An event, with where and when it happened."""

    message: str
    asctime: str
    filename: str

    def __init__(
        self,
        name: Any,
        level: Any,
        pathname: Any,
        lineno: int,
        msg: Any,
        args: Any,
        exc_info: Any,
        func: str | None = None,
        sinfo: str | None = None,
        **kwargs: Any,
    ) -> None:
        now = time.time_ns()
        if args and len(args) == 1 and type(args) is tuple and type(args[0]) is not str:
            if _is_mapping(args[0]) and args[0]:
                args = args[0]
        self.name = name
        self.msg = msg
        self.args = args
        self.levelname = _levelToName.get(level) or getLevelName(level)
        self.levelno = level
        self.pathname = pathname
        self.filename, self.module = _file_names.get(pathname) or _split_path(pathname)
        self.exc_info = exc_info
        self.exc_text: str | None = None
        self.stack_info = sinfo
        self.lineno = lineno
        self.funcName = func
        self.created = created = now / 1e9
        self.msecs = float(int(created % 1.0 * 1000.0))
        self.relativeCreated = (now - _START) / 1e6
        self.thread = threading.get_ident() if settings.logThreads else None
        self.threadName = "MainThread" if settings.logThreads else None
        self.processName = "MainProcess" if settings.logMultiprocessing else None
        self.process = _PROCESS if settings.logProcesses else None
        self.taskName = _task_name() if "asyncio" in sys.modules and settings.logAsyncioTasks else None

    def __repr__(self) -> str:
        return f'<LogRecord: {self.name}, {self.levelno}, {self.pathname}, {self.lineno}, "{self.msg}">'

    def getMessage(self) -> str:
        """Gives the message with its arguments filled in."""
        text = self.msg if type(self.msg) is str else str(self.msg)
        return text % self.args if self.args else text


_factory: Any = LogRecord


def getLogRecordFactory() -> Any:
    return _factory


def setLogRecordFactory(factory: Any) -> None:
    """Sets what loggers call, with the arguments of `LogRecord`, to make a record."""
    global _factory
    _factory = factory


def makeLogRecord(dict: Any) -> LogRecord:
    """Makes a record with these attributes."""
    record = _factory(None, None, "", 0, "", (), None, None)
    vars(record).update(dict)
    return record
