"""Temporary files and folders, with names that cannot be guessed and that only their owner can open."""

import errno
import os

import _lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_MANAGED = "NamedTemporaryFile SpooledTemporaryFile TemporaryDirectory TemporaryFile"
__getattr__, __dir__ = _lazy.members(globals(), _managed=_MANAGED)
__all__ = "mkstemp mkdtemp mktemp TMP_MAX gettempprefix tempdir gettempdir gettempprefixb gettempdirb".split()
__all__ += _MANAGED.split()

TMP_MAX = 10000
template = "tmp"
tempdir: Any = None
_LETTERS = (b"abcdefghijklmnopqrstuvwxyz0123456789_" * 7)[:256]


def gettempprefix() -> str:
    """Gives what temporary names start with."""
    return os.fsdecode(template)


def gettempprefixb() -> bytes:
    return os.fsencode(template)


def gettempdir() -> str:
    """Gives the folder for temporary files: `tempdir`, which starts as the first usable one of the usual places."""
    global tempdir
    if tempdir is None:
        places = [*filter(None, map(os.getenv, ("TMPDIR", "TEMP", "TMP"))), "/tmp", "/var/tmp", "/usr/tmp", os.getcwd()]
        usable = [place for place in places if os.path.isdir(place) and os.access(place, os.W_OK | os.X_OK)]
        if not usable:
            raise FileNotFoundError(errno.ENOENT, f"No usable temporary directory found in {places}")
        tempdir = os.path.abspath(usable[0])
    return os.fsdecode(tempdir)


def gettempdirb() -> bytes:
    return os.fsencode(gettempdir())


def _claim(make: Callable[[Any], Any], suffix: Any, prefix: Any, folder: Any) -> tuple[Any, Any]:
    """Calls `make` on fresh paths until one does not exist, and gives its result and that path."""
    kinds = {isinstance(os.fspath(part), bytes) for part in (suffix, prefix, folder) if part is not None}
    if len(kinds) > 1:
        raise TypeError("Can't mix bytes and non-bytes in path components.")
    is_bytes = kinds.pop() if kinds else isinstance(tempdir, bytes)
    place = os.path.abspath(gettempdir() if folder is None else os.fsdecode(folder))
    start, end = os.path.join(place, os.fsdecode(template if prefix is None else prefix)), os.fsdecode(suffix or "")
    for _ in range(TMP_MAX):
        name = start + os.urandom(8).translate(_LETTERS).decode() + end
        path = os.fsencode(name) if is_bytes else name
        try:
            return make(path), path
        except FileExistsError:
            pass
    raise FileExistsError(errno.EEXIST, "No usable temporary file name found")


def mkstemp(suffix: Any = None, prefix: Any = None, dir: Any = None, text: bool = False) -> tuple[int, Any]:
    """Makes a file that the caller must remove, and gives its descriptor and its absolute path."""
    return _claim(lambda path: os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o600), suffix, prefix, dir)


def mkdtemp(suffix: Any = None, prefix: Any = None, dir: Any = None) -> Any:
    """Makes a folder that the caller must remove, and gives its absolute path."""
    return _claim(lambda path: os.mkdir(path, 0o700), suffix, prefix, dir)[1]


def _check_absent(path: Any) -> None:
    if os.path.lexists(path):
        raise FileExistsError(path)


def mktemp(suffix: str = "", prefix: str = template, dir: Any = None) -> str:
    """Gives a path that is free now. It is unsafe, since another process may take it first."""
    return _claim(_check_absent, suffix, prefix, dir)[1]
