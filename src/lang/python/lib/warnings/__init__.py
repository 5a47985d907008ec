"""Issues warnings, and filters them."""

import sys

import _lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = "warn warn_explicit showwarning formatwarning filterwarnings simplefilter resetwarnings".split()
__all__ += ["catch_warnings", "deprecated"]
__getattr__, __dir__ = _lazy.members(globals(), _deprecated="deprecated")

# Each is `(action, message pattern, category, module pattern or name, line)`. The first that matches decides.
filters: list[Any] = [("default", None, DeprecationWarning, "__main__", 0)]
filters += [
    ("ignore", None, category, None, 0)
    for category in (DeprecationWarning, PendingDeprecationWarning, ImportWarning, ResourceWarning)
]
defaultaction = "default"
onceregistry: dict[Any, Any] = {}

_ACTIONS = ("error", "ignore", "always", "all", "default", "module", "once")
# Changes with the filters, which makes every module's record of shown warnings stale.
_version = 1
_log: list[WarningMessage] | None = None


class WarningMessage:
    """One warning, as `catch_warnings` records it."""

    def __init__(
        self,
        message: Any,
        category: Any,
        filename: str,
        lineno: int,
        file: Any = None,
        line: Any = None,
        source: Any = None,
    ) -> None:
        self.message, self.category = message, category
        self.filename, self.lineno = filename, lineno
        self.file, self.line, self.source = file, line, source

    def __str__(self) -> str:
        return (
            f"{{message : {self.message!r}, category : {self.category.__name__!r}, filename : {self.filename!r}, "
            f"lineno : {self.lineno}, line : {self.line!r}}}"
        )


def formatwarning(message: Any, category: type, filename: str, lineno: int, line: str | None = None) -> str:
    """Gives the text of a warning, with its line of source."""
    if line is None:
        import linecache

        line = linecache.getline(filename, lineno)
    return f"{filename}:{lineno}: {category.__name__}: {message}\n" + (f"  {line.strip()}\n" if line else "")


def showwarning(message: Any, category: type, filename: str, lineno: int, file: Any = None, line: Any = None) -> None:
    """Writes a warning to a file, or else to standard error. A program may replace this function."""
    file = sys.stderr if file is None else file
    try:
        if file is not None:
            file.write(formatwarning(message, category, filename, lineno, line))
    except OSError:
        pass


_showwarning_orig = showwarning


def _filters_mutated() -> None:
    global _version
    _version += 1


def _add_filter(action: str, message: Any, category: type, module: Any, lineno: int, append: bool) -> None:
    if action not in _ACTIONS:
        raise ValueError(f"invalid action: {action!r}")
    if not isinstance(lineno, int):
        raise TypeError("lineno must be an int")
    if lineno < 0:
        raise ValueError("lineno must be an int >= 0")
    entry = (action, message, category, module, lineno)
    if not append:
        filters[:] = [entry, *(other for other in filters if other != entry)]
    elif entry not in filters:
        filters.append(entry)
    _filters_mutated()


def filterwarnings(
    action: str, message: str = "", category: type = Warning, module: str = "", lineno: int = 0, append: bool = False
) -> None:
    """Adds a filter. `message` and `module` are regular expressions, matched at the start."""
    import re

    if not isinstance(message, str):
        raise TypeError("message must be a string")
    if not isinstance(category, type) or not issubclass(category, Warning):
        raise TypeError("category must be a Warning subclass")
    if not isinstance(module, str):
        raise TypeError("module must be a string")
    text = re.compile(message, re.IGNORECASE) if message else None
    _add_filter(action, text, category, re.compile(module) if module else None, lineno, append)


def simplefilter(action: str, category: type = Warning, lineno: int = 0, append: bool = False) -> None:
    """Adds a filter that matches any message in any module."""
    _add_filter(action, None, category, None, lineno, append)


def resetwarnings() -> None:
    """Removes all filters."""
    filters.clear()
    _filters_mutated()


def warn(
    message: Any,
    category: Any = None,
    stacklevel: int = 1,
    source: Any = None,
    *,
    skip_file_prefixes: tuple[str, ...] = (),
) -> None:
    """Issues a warning, blamed on the caller `stacklevel` frames up."""
    category = type(message) if isinstance(message, Warning) else UserWarning if category is None else category
    if not isinstance(category, type) or not issubclass(category, Warning):
        raise TypeError(f"category must be a Warning subclass, not '{type(category).__name__}'")
    if not isinstance(skip_file_prefixes, tuple):
        raise TypeError(f"warn() argument 'skip_file_prefixes' must be tuple, not {type(skip_file_prefixes).__name__}")
    frame = sys._getframe().f_back
    for _ in range(max(stacklevel, 2 if skip_file_prefixes else 1) - 1):
        frame = frame and frame.f_back
        while frame and frame.f_code.co_filename.startswith(skip_file_prefixes):
            frame = frame.f_back
    names, filename, lineno = (
        (frame.f_globals, frame.f_code.co_filename, frame.f_lineno) if frame else (vars(sys), "<sys>", 0)
    )
    registry = names.setdefault("__warningregistry__", {})
    warn_explicit(message, category, filename, lineno, names.get("__name__", "<string>"), registry, None, source)


def _matches(pattern: Any, text: str) -> bool:
    return pattern is None or bool(pattern == text if isinstance(pattern, str) else pattern.match(text))


def _action(text: str, category: type, module: str, lineno: int) -> str:
    for action, messages, base, modules, line in filters:
        if (
            issubclass(category, base)
            and line in (0, lineno)
            and _matches(messages, text)
            and _matches(modules, module)
        ):
            return action
    return defaultaction


def warn_explicit(
    message: Any,
    category: Any,
    filename: str,
    lineno: int,
    module: str | None = None,
    registry: Any = None,
    module_globals: Any = None,
    source: Any = None,
) -> None:
    """Issues a warning for a given place. `registry` records which warnings its module has shown."""
    registry = {} if registry is None else registry
    if registry.get("version") != _version:
        registry.clear()
        registry["version"] = _version
    warning = message if isinstance(message, Warning) else category(message)
    text, category = str(message), type(warning)
    if registry.get((text, category, lineno)):
        return
    action = _action(
        text, category, (filename or "<unknown>").removesuffix(".py") if module is None else module, lineno
    )
    if action == "error":
        raise warning
    if action == "ignore":
        return
    if action in ("once", "module"):
        record, key = (onceregistry, (text, category)) if action == "once" else (registry, (text, category, 0))
        if record.get(key):
            return
        record[key] = True
    if action not in ("always", "all"):
        registry[text, category, lineno] = True
    if _log is not None and showwarning is _showwarning_orig:
        _log.append(WarningMessage(warning, category, filename, lineno, source=source))
    else:
        showwarning(warning, category, filename, lineno, None, None)


class catch_warnings:
    """Restores the filters and `showwarning` after the block. With `record`, it gives a list that collects warnings."""

    def __init__(
        self,
        *,
        record: bool = False,
        module: Any = None,
        action: str | None = None,
        category: type = Warning,
        lineno: int = 0,
        append: bool = False,
    ) -> None:
        self._record = record
        self._module: Any = sys.modules[__name__] if module is None else module
        self._filter = None if action is None else (action, category, lineno, append)
        self._saved: Any = None

    def __repr__(self) -> str:
        return f"{type(self).__name__}({'record=True' if self._record else ''})"

    def __enter__(self) -> list[WarningMessage] | None:
        if self._saved is not None:
            raise RuntimeError(f"Cannot enter {self!r} twice")
        module = self._module
        self._saved = module.filters, module.showwarning, module._log
        module.filters = module.filters[:]
        module._filters_mutated()
        if self._filter is not None:
            module.simplefilter(*self._filter)
        if self._record:
            module.showwarning, module._log = module._showwarning_orig, []
        return module._log if self._record else None

    def __exit__(self, *exc_info: object) -> None:
        if self._saved is None:
            raise RuntimeError(f"Cannot exit {self!r} without entering first")
        self._module.filters, self._module.showwarning, self._module._log = self._saved
        self._module._filters_mutated()
