"""The functions of `os.path` that compare and expand paths."""

from _os import _environment, fspath, getuid

from .._names import fsdecode, fsencode
from . import _check_kinds, abspath

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any

_WORD = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"


def _like(model: Any, path: str) -> Any:
    return path if isinstance(fspath(model), str) else fsencode(path)


def _names(path: Any) -> list[str]:
    return [name for name in fsdecode(path).split("/") if name not in ("", ".")]


def commonprefix(m: Sequence[Any]) -> Any:
    """Gives the longest start that all the paths share, which need not end at a slash."""
    if not m:
        return ""
    items = m if isinstance(m[0], (list, tuple)) else [fspath(path) for path in m]
    least, greatest = min(items), max(items)
    differences = (index for index, (left, right) in enumerate(zip(least, greatest)) if left != right)
    return least[: next(differences, None)]


def commonpath(paths: Iterable[Any]) -> Any:
    """Gives the longest path that all the paths lie in."""
    paths = [fspath(path) for path in paths]
    if not paths:
        raise ValueError("commonpath() arg is an empty sequence")
    _check_kinds("commonpath", *paths)
    roots = {"/" if fsdecode(path).startswith("/") else "" for path in paths}
    if len(roots) > 1:
        raise ValueError("Can't mix absolute and relative paths")
    return _like(paths[0], roots.pop() + "/".join(commonprefix([_names(path) for path in paths])))


def relpath(path: Any, start: Any = None) -> Any:
    """Gives the way to a path from a directory, by default the current one."""
    if not fspath(path):
        raise ValueError("no path specified")
    if start is not None:
        _check_kinds("relpath", path, start)
    origin, goal = _names(abspath("." if start is None else start)), _names(abspath(path))
    shared = len(commonprefix([origin, goal]))
    return _like(path, "/".join([".."] * (len(origin) - shared) + goal[shared:]) or ".")


def _home(user: str) -> str | None:
    if not user and (home := dict(_environment()).get("HOME")) is not None:
        return home
    column, wanted = (0, user) if user else (2, str(getuid()))
    try:
        with open("/etc/passwd", errors="surrogateescape") as accounts:
            rows = [line.split(":") for line in accounts]
    except OSError:
        return None
    return next((row[5] for row in rows if len(row) > 5 and row[column] == wanted), None)


def expanduser(path: Any) -> Any:
    """Puts a home directory in the place of a leading `~` or `~user`, if it is known."""
    first, slash, rest = fsdecode(path).partition("/")
    home = _home(first[1:]) if first.startswith("~") else None
    return fspath(path) if home is None else _like(path, home.rstrip("/") + slash + rest or "/")


def expandvars(path: Any) -> Any:
    """Puts environment variables in the place of `$name` and `${name}`, if they are set."""
    first, *pieces = fsdecode(path).split("$")
    variables = dict(_environment()) if pieces else {}
    expanded = [first]
    for piece in pieces:
        if piece.startswith("{") and "}" in piece:
            name, _, rest = piece[1:].partition("}")
        else:
            rest = piece.lstrip(_WORD)
            name = piece.removesuffix(rest)
        expanded.append(variables[name] + rest if name in variables else "$" + piece)
    return _like(path, "".join(expanded))
