"""The less common functions of `os`."""

import time
from abc import ABC, abstractmethod

from _os import _set_times, close, cpu_count, getcwd, isatty

from ._names import fsencode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from _typeshed import StrOrBytesPath

__name__ = "os"

process_cpu_count = cpu_count


class PathLike(ABC):
    """The base of objects that stand for a path."""

    __slots__ = ()

    @abstractmethod
    def __fspath__(self) -> Any:
        """Gives the path as a string or as bytes."""
        raise NotImplementedError

    @classmethod
    def __subclasshook__(cls, subclass: type) -> Any:
        return True if cls is PathLike and getattr(subclass, "__fspath__", None) is not None else NotImplemented

    __class_getitem__: Any = classmethod(type(list[int]))


def fdopen(
    fd: int, mode: str = "r", buffering: int = -1, encoding: str | None = None, *args: Any, **kwargs: Any
) -> Any:
    """Does what `open` does, for a descriptor."""
    if not isinstance(fd, int):
        raise TypeError(f"invalid fd type ({type(fd)}, expected integer)")
    return open(fd, mode, buffering, encoding, *args, **kwargs)


def closerange(fd_low: int, fd_high: int, /) -> None:
    """Closes those of a range of descriptors that are open."""
    for fd in range(fd_low, min(fd_high, 1 << 20)):
        try:
            close(fd)
        except OSError:
            pass


def device_encoding(fd: int) -> str | None:
    """Gives the encoding of a terminal, or None for any other file."""
    return "utf-8" if isatty(fd) else None


def getcwdb() -> bytes:
    """Gives the current directory as bytes."""
    return fsencode(getcwd())


def utime(
    path: StrOrBytesPath,
    times: tuple[float, float] | None = None,
    *,
    ns: tuple[int, int] | None = None,
    dir_fd: int | None = None,
    follow_symlinks: bool = True,
) -> None:
    """Sets when a file was last read and last written: in seconds, in nanoseconds, or to the present."""
    if dir_fd is not None or not follow_symlinks:
        raise NotImplementedError("utime: dir_fd and follow_symlinks unavailable on this platform")
    if times is not None and ns is not None:
        raise ValueError("utime: you may specify either 'times' or 'ns' but not both")
    if times is not None:
        if not isinstance(times, tuple) or len(times) != 2:
            raise TypeError("utime: 'times' must be either a tuple of two ints or None")
        accessed, modified = (int(seconds // 1) * 10**9 + int(seconds % 1 * 1e9) for seconds in times)
    elif ns is None:
        accessed = modified = time.time_ns()
    elif isinstance(ns, tuple) and len(ns) == 2:
        accessed, modified = ns
    else:
        raise TypeError("utime: 'ns' must be a tuple of two ints")
    _set_times(path, accessed, modified)
