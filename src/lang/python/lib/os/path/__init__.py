"""POSIX paths. Each function takes strings, bytes or path-like objects, and gives what it was given."""

import _lazy
from _os import fspath, getcwd, lstat, stat

from .._names import fsdecode, fsencode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# Programs know the module by this name. Relative imports go by `__package__`.
__name__ = "posixpath"

curdir, pardir, extsep, sep, pathsep = ".", "..", ".", "/", ":"
altsep = None
defpath = "/bin:/usr/bin"
devnull = "/dev/null"
supports_unicode_filenames = False

_KIND_BITS, _DIRECTORY, _FILE, _LINK = 0o170000, 0o040000, 0o100000, 0o120000


def _slash(path: Any) -> Any:
    return "/" if isinstance(path, str) else b"/"


def _check_kinds(function: str, *paths: Any) -> None:
    for path in paths:
        if not isinstance(path, (str, bytes)) and not hasattr(path, "__fspath__"):
            found = type(path).__name__
            raise TypeError(f"{function}() argument must be str, bytes, or os.PathLike object, not {found!r}") from None
    if len({isinstance(fspath(path), str) for path in paths}) > 1:
        raise TypeError("Can't mix strings and bytes in path components") from None


def normcase(s: Any) -> Any:
    """Gives the path as it is, since case matters."""
    return fspath(s)


def isabs(s: Any) -> bool:
    """Says whether a path starts at the root."""
    s = fspath(s)
    return s.startswith(_slash(s))


def join(a: Any, *p: Any) -> Any:
    """Joins paths with slashes. An absolute one discards what came before it."""
    path = fspath(a)
    slash = _slash(path)
    try:
        for part in p:
            part = fspath(part)
            if part.startswith(slash) or not path:
                path = part
            else:
                path += part if path.endswith(slash) else slash + part
    except TypeError:
        _check_kinds("join", a, *p)
        raise
    return path


def split(p: Any) -> tuple[Any, Any]:
    """Gives what comes before the last slash, and what comes after."""
    path = fspath(p)
    head, slash, tail = path.rpartition(_slash(path))
    return head.rstrip(slash) or head + slash, tail


def basename(p: Any) -> Any:
    """Gives what comes after the last slash."""
    return split(p)[1]


def dirname(p: Any) -> Any:
    """Gives what comes before the last slash."""
    return split(p)[0]


def splitext(p: Any) -> tuple[Any, Any]:
    """Splits off the extension. The dots that start a name begin none."""
    path = fspath(p)
    dot = "." if isinstance(path, str) else b"."
    _, found, extension = basename(path).lstrip(dot).rpartition(dot)
    return (path[: -len(extension) - 1], dot + extension) if found else (path, path[:0])


def splitdrive(p: Any) -> tuple[Any, Any]:
    """Gives an empty drive, and the path."""
    path = fspath(p)
    return path[:0], path


def splitroot(p: Any) -> tuple[Any, Any, Any]:
    """Gives an empty drive, the root and the rest. POSIX lets exactly two slashes be a root of their own."""
    path = fspath(p)
    slashes = len(path) - len(path.lstrip(_slash(path)))
    length = slashes if slashes <= 2 else 1
    return path[:0], path[:length], path[length:]


def normpath(path: Any) -> Any:
    """Removes repeated slashes, `.`, and each name that `..` undoes."""
    path = fspath(path)
    if isinstance(path, bytes):
        return fsencode(normpath(fsdecode(path)))
    _, root, rest = splitroot(path)
    names: list[str] = []
    for name in rest.split("/"):
        if name == ".." and names and names[-1] != "..":
            names.pop()
        elif name not in ("", ".") and not (name == ".." and root):
            names.append(name)
    return root + "/".join(names) or "."


def abspath(path: Any) -> Any:
    """Gives a normal path that starts at the root."""
    path = fspath(path)
    if isabs(path):
        return normpath(path)
    return normpath(join(getcwd() if isinstance(path, str) else fsencode(getcwd()), path))


def _kind(describe: Callable[[Any], Any], path: Any) -> int | None:
    try:
        return describe(path).st_mode & _KIND_BITS
    except OSError, ValueError:
        return None


def exists(path: Any) -> bool:
    """Says whether a path leads to anything."""
    return _kind(stat, path) is not None


def lexists(path: Any) -> bool:
    """Says whether a path names anything, even a broken link."""
    return _kind(lstat, path) is not None


def isdir(s: Any) -> bool:
    """Says whether a path leads to a directory."""
    return _kind(stat, s) == _DIRECTORY


def isfile(path: Any) -> bool:
    """Says whether a path leads to an ordinary file."""
    return _kind(stat, path) == _FILE


def islink(path: Any) -> bool:
    """Says whether a path names a symbolic link."""
    return _kind(lstat, path) == _LINK


__getattr__, __dir__ = _lazy.members(
    globals(),
    _files="ALLOW_MISSING getatime getctime getmtime getsize isdevdrive isjunction ismount realpath samefile"
    " sameopenfile samestat",
    _spelling="commonpath commonprefix expanduser expandvars relpath",
)
_IMPORTED = ("TYPE_CHECKING", "fsdecode", "fsencode", "fspath", "getcwd", "lstat", "stat")
__all__ = [name for name in __dir__() if not name.startswith("_") and name not in _IMPORTED]
