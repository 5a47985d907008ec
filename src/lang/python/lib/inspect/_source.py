"""Finds the files and the text that objects came from."""

import linecache
import os
import re
import sys

from . import iscode, isframe, isfunction, ismethod, ismodule, istraceback, unwrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__name__ = "inspect"

_LEXEME = r"""(?s)\#[^\n]*|\\\n|[][(){}\n]|('''|\"\"\"|'|")(?:\\.|.)*?\1"""


def _code(object: Any) -> Any:
    object = object.__func__ if ismethod(object) else object.tb_frame if istraceback(object) else object
    return object.__code__ if isfunction(object) else object.f_code if isframe(object) else object


def getfile(object: Any) -> str:
    """Gives the name of the file in which something was defined."""
    if ismodule(object) or isinstance(object, type):
        module = object if ismodule(object) else sys.modules.get(object.__module__)
        if getattr(module, "__file__", None):
            return getattr(module, "__file__")
        if not ismodule(object) and object.__module__ == "__main__":
            raise OSError("source code not available")
        raise TypeError(f"{object!r} is a built-in {'module' if ismodule(object) else 'class'}")
    if not iscode(code := _code(object)):
        expected = "module, class, method, function, traceback, frame, or code object"
        raise TypeError(f"{expected} was expected, got {type(object).__name__}")
    return code.co_filename


def getmodulename(path: Any) -> str | None:
    """Gives the name of the module in a file, or None if the file is no module."""
    name, extension = os.path.splitext(os.path.basename(path))
    return name if extension in (".py", ".pyc") else None


def getabsfile(object: Any) -> str:
    """Gives the absolute path of the file in which something was defined."""
    return os.path.normcase(os.path.abspath(getfile(object)))


def getmodule(object: Any, _filename: str | None = None) -> Any:
    """Gives the module in which something was defined, or None."""
    if ismodule(object):
        return object
    if hasattr(object, "__module__"):
        return sys.modules.get(object.__module__)
    filename = getattr(_code(object), "co_filename", "")
    return next((it for it in list(sys.modules.values()) if getattr(it, "__file__", None) == filename), None)


def _lines(object: Any) -> list[str]:
    filename = getfile(object)
    linecache.checkcache(filename)
    return linecache.getlines(filename, getattr(getmodule(object), "__dict__", None))


def getsourcefile(object: Any) -> str | None:
    """Gives the name of the file in which something was defined, if its source can be read."""
    return getfile(object) if _lines(object) else None


def findsource(object: Any) -> tuple[list[str], int]:
    """Gives the lines of an object's file, and the index of the line at which it starts."""
    lines = _lines(object)
    if not lines:
        raise OSError("could not get source code")
    if ismodule(object):
        return lines, 0
    first = vars(object).get("__firstlineno__") if isinstance(object, type) else _code(object).co_firstlineno
    if first is None:
        raise OSError("source code not available")
    if first > len(lines):
        raise OSError("lineno is out of bounds")
    return lines, first - 1


def _statement_ends(text: str) -> Iterator[int]:
    """The number of lines up to each newline that lies outside brackets and strings."""
    depth = count = 0
    for lexeme in (match[0] for match in re.finditer(_LEXEME, text)):
        depth += (lexeme in "([{") - (lexeme in ")]}")
        count += lexeme.count("\n")
        if lexeme == "\n" and depth <= 0:
            yield count


def _indentation(line: str) -> int:
    return len(line) - len(line.lstrip())


def getblock(lines: list[str]) -> list[str]:
    """Gives the lines of the statement that the first line starts, with its decorators and its body."""
    start, end, is_decorator = 0, 0, True
    for stop in _statement_ends("".join(lines)):
        line, start = lines[start], stop
        is_inside = _indentation(line) > _indentation(lines[0])
        if not line.strip() or (line.lstrip().startswith("#") and not is_inside):
            continue
        if not is_inside and not is_decorator:
            break
        end, is_decorator = stop, not is_inside and line.lstrip().startswith("@")
    return lines[:end]


def getsourcelines(object: Any) -> tuple[list[str], int]:
    """Gives the lines that define something, and the number of the first."""
    object = unwrap(object)
    lines, index = findsource(object)
    if ismodule(object) or getattr(_code(object), "co_name", None) == "<module>":
        return lines, 0
    return getblock(lines[index:]), index + 1


def getsource(object: Any) -> str:
    """Gives the text that defines something."""
    return "".join(getsourcelines(object)[0])


def getcomments(object: Any) -> str | None:
    """Gives the comment lines just before a definition, or at the top of a module."""
    from itertools import dropwhile, takewhile

    try:
        lines, index = findsource(object)
    except OSError, TypeError:
        return None
    if ismodule(object):
        body = dropwhile(lambda line: line.startswith("#!") or line.strip() in ("", "#"), lines)
        return "".join(takewhile(lambda line: line.startswith("#"), body)) or None
    opening = lines[index][: _indentation(lines[index])] + "#"
    above = [line.lstrip() for line in takewhile(lambda line: line.startswith(opening), reversed(lines[:index]))]
    return "".join(reversed(above)) or None
