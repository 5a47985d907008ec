"""Reports events through a tree of named loggers, to handlers that filter, format and write them."""

import atexit

import _lazy

from ._formatting import BASIC_FORMAT, BufferingFormatter, Formatter, PercentStyle, StrFormatStyle  # noqa: F401
from ._formatting import StringTemplateStyle as StringTemplateStyle
from ._loggers import Logger, Manager, RootLogger, getLoggerClass, root, setLoggerClass  # noqa: F401
from ._output import FileHandler, Filter, Filterer, Handler, NullHandler, StreamHandler, _StderrHandler  # noqa: F401
from ._output import getHandlerByName as getHandlerByName
from ._output import getHandlerNames as getHandlerNames
from ._output import shutdown as shutdown
from ._records import *  # noqa: F403
from ._records import CRITICAL, ERROR, WARNING
from ._records import __all__ as _RECORDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__getattr__, __dir__ = _lazy.members(globals(), _extras="LoggerAdapter basicConfig captureWarnings")
__all__ = "BASIC_FORMAT BufferingFormatter FileHandler Filter Formatter Handler Logger LoggerAdapter".split()
__all__ += "NullHandler StreamHandler basicConfig captureWarnings critical debug disable error exception".split()
__all__ += "fatal getHandlerByName getHandlerNames getLogger getLoggerClass info lastResort log raiseExceptions".split()
__all__ += ["setLoggerClass", "shutdown", "warn", "warning", *(name for name in _RECORDS if name[0] != "_")]

raiseExceptions = logThreads = logMultiprocessing = logProcesses = logAsyncioTasks = True
lastResort: Handler | None = _StderrHandler(WARNING)
atexit.register(shutdown)


def getLogger(name: str | None = None) -> Logger:
    """Gives the one logger with a dotted name, or the root."""
    return root if not name or name == root.name else Logger.manager.getLogger(name)


def disable(level: Any = CRITICAL) -> None:
    """Silences every logger at this level and below."""
    root.manager.disable = level


def _configured_root() -> Logger:
    if not root.handlers:
        from ._extras import basicConfig

        basicConfig()
    return root


def log(level: int, msg: Any, *args: Any, **kwargs: Any) -> None:
    """Logs on the root logger, which first gets a handler for standard error if it has none."""
    _configured_root().log(level, msg, *args, **kwargs)


def debug(msg: Any, *args: Any, **kwargs: Any) -> None:
    _configured_root().debug(msg, *args, **kwargs)


def info(msg: Any, *args: Any, **kwargs: Any) -> None:
    _configured_root().info(msg, *args, **kwargs)


def warning(msg: Any, *args: Any, **kwargs: Any) -> None:
    _configured_root().warning(msg, *args, **kwargs)


def warn(msg: Any, *args: Any, **kwargs: Any) -> None:
    import warnings

    warnings.warn("The 'warn' function is deprecated, use 'warning' instead", DeprecationWarning, 2)
    warning(msg, *args, **kwargs)


def error(msg: Any, *args: Any, **kwargs: Any) -> None:
    _configured_root().error(msg, *args, **kwargs)


def exception(msg: Any, *args: Any, exc_info: Any = True, **kwargs: Any) -> None:
    log(ERROR, msg, *args, exc_info=exc_info, **kwargs)


def critical(msg: Any, *args: Any, **kwargs: Any) -> None:
    _configured_root().critical(msg, *args, **kwargs)


fatal = critical
