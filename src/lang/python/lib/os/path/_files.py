"""The functions of `os.path` that ask about files."""

import errno

from _os import fspath, fstat, getcwd, lstat, readlink, stat, strerror

from .._names import fsdecode, fsencode
from . import _DIRECTORY, _KIND_BITS, _LINK, dirname, join

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _AllowMissing:
    def __repr__(self) -> str:
        return "os.path.ALLOW_MISSING"

    def __reduce__(self) -> str:
        return "ALLOW_MISSING"


ALLOW_MISSING = _AllowMissing()


def getsize(filename: Any) -> int:
    """Gives a file's length in bytes."""
    return stat(filename).st_size


def getatime(filename: Any) -> float:
    """Gives when a file was last read."""
    return stat(filename).st_atime


def getmtime(filename: Any) -> float:
    """Gives when a file was last written."""
    return stat(filename).st_mtime


def getctime(filename: Any) -> float:
    """Gives when a file's metadata last changed."""
    return stat(filename).st_ctime


def samestat(s1: Any, s2: Any) -> bool:
    """Says whether two results of `stat` describe one file."""
    return (s1.st_dev, s1.st_ino) == (s2.st_dev, s2.st_ino)


def samefile(f1: Any, f2: Any) -> bool:
    """Says whether two paths lead to one file."""
    return samestat(stat(f1), stat(f2))


def sameopenfile(fp1: int, fp2: int) -> bool:
    """Says whether two descriptors stand for one file."""
    return samestat(fstat(fp1), fstat(fp2))


def isjunction(path: Any) -> bool:
    """Gives False, since only Windows has such things."""
    fspath(path)
    return False


isdevdrive = isjunction


def ismount(path: Any) -> bool:
    """Says whether a file system is mounted at a path."""
    try:
        own, parent = lstat(path), stat(join(fsdecode(path), ".."))
    except OSError, ValueError:
        return False
    return own.st_mode & _KIND_BITS != _LINK and (own.st_dev != parent.st_dev or own.st_ino == parent.st_ino)


def realpath(filename: Any, *, strict: object = False) -> Any:
    """Gives a normal path from the root with no symbolic link in it.

    If `strict` is true, what cannot be followed raises OSError. ALLOW_MISSING excuses a missing file.
    """
    filename = fspath(filename)
    if isinstance(filename, bytes):
        return fsencode(realpath(fsdecode(filename), strict=strict))
    excused: Any = FileNotFoundError if strict is ALLOW_MISSING else () if strict else OSError
    path = "/" if filename.startswith("/") else getcwd()
    # The names to follow, last first. A tuple marks where the target of the link in it ends.
    pending: list[Any] = filename.split("/")[::-1]
    # None stands for a link that is still being followed.
    targets: dict[str, str | None] = {}
    while pending:
        name = pending.pop()
        if isinstance(name, tuple):
            targets[name[0]] = path
        elif name == "..":
            path = dirname(path)
        elif name not in ("", "."):
            folder, path = path, join(path, name)
            try:
                kind = lstat(path).st_mode & _KIND_BITS
                if kind != _LINK:
                    if kind != _DIRECTORY and any(isinstance(later, str) for later in pending):
                        raise OSError(errno.ENOTDIR, strerror(errno.ENOTDIR), path)
                elif path not in targets:
                    target = readlink(path)
                    targets[path] = None
                    pending += [(path,), *target.split("/")[::-1]]
                    path = "/" if target.startswith("/") else folder
                elif known := targets[path]:
                    path = known
                else:
                    raise OSError(errno.ELOOP, strerror(errno.ELOOP), path)
            except excused:
                pass
    return path
