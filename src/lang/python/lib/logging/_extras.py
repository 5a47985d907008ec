"""Quick set-up, adapters, and warnings as records."""

from ._formatting import Formatter, style_class
from ._loggers import root
from ._output import FileHandler, NullHandler, StreamHandler
from ._records import CRITICAL, DEBUG, ERROR, INFO, WARNING, getLevelName

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "logging"


def _requested_handlers(options: dict[str, Any]) -> Any:
    handlers, encoding = options.pop("handlers", None), options.pop("encoding", None)
    errors = options.pop("errors", "backslashreplace")
    if handlers is not None:
        if "stream" in options or "filename" in options:
            raise ValueError("'stream' or 'filename' should not be specified together with 'handlers'")
        return handlers
    if "stream" in options and "filename" in options:
        raise ValueError("'stream' and 'filename' should not be specified together")
    filename, mode = options.pop("filename", None), options.pop("filemode", "a")
    if filename:
        return [FileHandler(filename, mode, encoding, errors=None if "b" in mode else errors)]
    return [StreamHandler(options.pop("stream", None))]


def basicConfig(*, force: bool = False, **kwargs: Any) -> None:
    """Gives the root logger handlers, a format and a level, unless it has handlers and `force` is false."""
    for handler in root.handlers if force else ():
        root.removeHandler(handler)
        handler.close()
    if root.handlers:
        return
    handlers, style, level = _requested_handlers(kwargs), kwargs.pop("style", "%"), kwargs.pop("level", None)
    formatter = Formatter(kwargs.pop("format", style_class(style)._basic_format), kwargs.pop("datefmt", None), style)
    for handler in handlers:
        if handler.formatter is None:
            handler.setFormatter(formatter)
        root.addHandler(handler)
    if level is not None:
        root.setLevel(level)
    if kwargs:
        raise ValueError(f"Unrecognised argument(s): {', '.join(kwargs)}")


def _at(level: int) -> Any:
    return lambda self, msg, *args, **kwargs: self.log(level, msg, *args, **kwargs)


class LoggerAdapter:
    """A logger's interface that adds context to each call."""

    __class_getitem__: Any = classmethod(type(list[int]))

    def __init__(self, logger: Any, extra: Any = None, merge_extra: bool = False) -> None:
        self.logger, self.extra, self.merge_extra = logger, extra, merge_extra

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name} ({getLevelName(self.getEffectiveLevel())})>"

    def process(self, msg: Any, kwargs: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
        """Gives the message and the keywords to log with."""
        is_merged = self.merge_extra and kwargs.get("extra") is not None
        kwargs["extra"] = {**(self.extra or {}), **kwargs["extra"]} if is_merged else self.extra
        return msg, kwargs

    def log(self, level: int, msg: Any, *args: Any, **kwargs: Any) -> None:
        if self.isEnabledFor(level):
            msg, kwargs = self.process(msg, kwargs)
            self.logger.log(level, msg, *args, **kwargs)

    debug, info, warning, warn, error, critical = map(_at, (DEBUG, INFO, WARNING, WARNING, ERROR, CRITICAL))

    def exception(self, msg: Any, *args: Any, exc_info: Any = True, **kwargs: Any) -> None:
        self.log(ERROR, msg, *args, exc_info=exc_info, **kwargs)

    def _log(self, level: int, msg: Any, args: Any, **kwargs: Any) -> None:
        self.logger._log(level, msg, args, **kwargs)

    def isEnabledFor(self, level: int) -> bool:
        return self.logger.isEnabledFor(level)

    def setLevel(self, level: Any) -> None:
        self.logger.setLevel(level)

    def getEffectiveLevel(self) -> int:
        return self.logger.getEffectiveLevel()

    def hasHandlers(self) -> bool:
        return self.logger.hasHandlers()

    name = property(lambda self: self.logger.name)
    manager = property(lambda self: self.logger.manager, lambda self, value: setattr(self.logger, "manager", value))


_original_display: Any = None


def _log_warning(message: Any, category: Any, filename: str, lineno: int, file: Any = None, line: Any = None) -> None:
    import warnings

    if file is not None:
        return _original_display(message, category, filename, lineno, file, line)
    logger = root.getChild("py.warnings")
    if not logger.handlers:
        logger.addHandler(NullHandler())
    logger.warning(warnings.formatwarning(message, category, filename, lineno, line))


def captureWarnings(capture: bool) -> None:
    """Sends warnings to the logger `py.warnings`, or stops doing so."""
    global _original_display
    import warnings

    if capture and _original_display is None:
        _original_display, warnings.showwarning = warnings.showwarning, _log_warning
    elif not capture and _original_display is not None:
        _original_display, warnings.showwarning = None, _original_display
