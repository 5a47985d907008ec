"""Finds the docstrings of an object, and of those that are defined in it."""

import inspect
import linecache
import re

from ._examples import DocTest, DocTestParser

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__name__ = "doctest"

_QUOTED_LINE = re.compile(r"(?:.*:)?\s*\w*[\"']")


def _is_routine(value: Any) -> bool:
    try:
        return inspect.isroutine(inspect.unwrap(value))
    except ValueError:
        return False


def _belongs(value: Any, module: Any) -> bool:
    if module is None or isinstance(value, property):
        return True
    owner = getattr(value, "__module__", None) or getattr(getattr(value, "__objclass__", None), "__module__", None)
    return owner is None or owner == module.__name__


def _docstring_line(obj: Any, lines: list[str]) -> int | None:
    """Gives the index of the line where an object's docstring seems to start."""
    start = None
    if getattr(obj, "__doc__", None) is None:
        return None
    if inspect.ismodule(obj):
        start = 0
    elif inspect.isclass(obj):
        heading = re.compile(rf"\s*class\s*{re.escape(obj.__name__)}\b")
        start = next((index for index, line in enumerate(lines) if heading.match(line)), None)
    elif not isinstance(obj, str):
        function = getattr(obj, "fget", None) or getattr(obj, "__func__", obj)
        code = getattr(inspect.unwrap(function), "__code__", None)
        start = code and code.co_firstlineno - 1
    if start is None:
        return None
    return next((index for index in range(start, len(lines)) if _QUOTED_LINE.match(lines[index])), None)


class DocTestFinder:
    """Makes a `DocTest` of each docstring."""

    def __init__(
        self, verbose: bool = False, parser: Any = None, recurse: bool = True, exclude_empty: bool = True
    ) -> None:
        self._verbose, self._parser = verbose, parser or DocTestParser()
        self._recurse, self._exclude_empty = recurse, exclude_empty

    def _members(self, obj: Any, name: str, module: Any) -> Iterator[tuple[Any, str]]:
        is_class = inspect.isclass(obj)
        if not (is_class or inspect.ismodule(obj)):
            return
        for key, value in list(vars(obj).items()):
            if is_class and isinstance(value, (staticmethod, classmethod)):
                value = value.__func__
            if inspect.isclass(value) or (is_class and isinstance(value, property)) or _is_routine(value):
                if _belongs(value, module):
                    yield value, f"{name}.{key}"
        for key, value in ({} if is_class else getattr(obj, "__test__", {})).items():
            if not isinstance(key, str):
                raise ValueError(f"DocTestFinder.find: __test__ keys must be strings: {type(key)!r}")
            if not (isinstance(value, (str, type)) or inspect.ismodule(value) or _is_routine(value)):
                kinds = "strings, functions, methods, classes, or modules"
                raise ValueError(f"DocTestFinder.find: __test__ values must be {kinds}: {type(value)!r}")
            yield value, f"{name}.__test__.{key}"

    def find(self, obj: Any, name: Any = None, module: Any = None, globs: Any = None, extraglobs: Any = None) -> Any:
        """Gives the tests of an object and of its members, sorted by name."""
        name = getattr(obj, "__name__", None) if name is None else name
        if name is None:
            raise ValueError(f"DocTestFinder.find: name must be given when obj.__name__ doesn't exist: {type(obj)!r}")
        module = inspect.getmodule(obj) if module is None else module or None
        filename = getattr(module, "__file__", None) or getattr(module, "__name__", None)
        lines = linecache.getlines(filename, vars(module)) if filename else []
        shared = {
            "__name__": "__main__",
            **(getattr(module, "__dict__", {}) if globs is None else globs),
            **(extraglobs or {}),
        }
        tests: list[DocTest] = []
        seen = set()

        def visit(obj: Any, name: str) -> None:
            if self._verbose:
                print("Finding tests in", name)
            if id(obj) in seen:
                return
            seen.add(id(obj))
            text = obj if isinstance(obj, str) else str(getattr(obj, "__doc__", None) or "")
            if text or not self._exclude_empty:
                tests.append(self._parser.get_doctest(text, shared, name, filename, _docstring_line(obj, lines)))
            for member in self._members(obj, name, module) if self._recurse else ():
                visit(*member)

        visit(obj, name)
        return sorted(tests)
