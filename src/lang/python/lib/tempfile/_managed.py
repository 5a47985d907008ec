"""Temporary files and folders that remove themselves."""

import io
import os
import weakref

from . import mkdtemp, mkstemp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, Self

__name__ = "tempfile"


def _remove(path: Any) -> None:
    try:
        os.unlink(path)
    except FileNotFoundError:
        pass


class _TemporaryFileWrapper:
    """An open file with a path, which is removed at the latest when the program ends."""

    def __init__(self, file: Any, name: Any, delete: bool = True, delete_on_close: bool = True) -> None:
        self.file, self.name = file, name
        self._deletes_on_close = delete_on_close
        self._remove = weakref.finalize(self, _remove, name) if delete else lambda: None

    def __getattr__(self, name: str) -> Any:
        value = getattr(vars(self).get("file"), name)
        if not callable(value):
            return value

        # A method that is kept must keep the path too.
        def forward(*args: Any, **kwargs: Any) -> Any:
            return getattr(self.file, name)(*args, **kwargs)

        setattr(self, name, forward)
        return forward

    def __repr__(self) -> str:
        return f"<{type(self).__name__} file={self.file!r}>"

    def __iter__(self) -> Iterator[Any]:
        # `yield from` would close the file along with an abandoned loop.
        while line := self.file.readline():
            yield line

    def __enter__(self) -> Self:
        self.file.__enter__()
        return self

    def __exit__(self, *details: object) -> None:
        try:
            self.file.close()
        finally:
            self._remove()

    def close(self) -> None:
        """Closes the file, and removes it unless it was made with `delete_on_close=False`."""
        self.__exit__() if self._deletes_on_close else self.file.close()


def NamedTemporaryFile(
    mode: str = "w+b",
    buffering: int = -1,
    encoding: Any = None,
    newline: Any = None,
    suffix: Any = None,
    prefix: Any = None,
    dir: Any = None,
    delete: bool = True,
    *,
    errors: Any = None,
    delete_on_close: bool = True,
) -> _TemporaryFileWrapper:
    """Opens a new file whose path is its `name`."""
    descriptor, path = mkstemp(suffix, prefix, dir)
    # Once `open` has the descriptor, closing it after a failure is up to `open`.
    unclaimed = [descriptor]
    try:
        file = open(path, mode, buffering, encoding, errors, newline, opener=lambda *_: unclaimed.pop())
    except BaseException:
        os.unlink(path)
        if unclaimed:
            os.close(descriptor)
        raise
    return _TemporaryFileWrapper(file, path, delete, delete_on_close)


def TemporaryFile(
    mode: str = "w+b",
    buffering: int = -1,
    encoding: Any = None,
    newline: Any = None,
    suffix: Any = None,
    prefix: Any = None,
    dir: Any = None,
    *,
    errors: Any = None,
) -> Any:
    """Opens a new file that has no path."""
    named = NamedTemporaryFile(mode, buffering, encoding, newline, suffix, prefix, dir, False, errors=errors)
    os.unlink(named.name)
    binary = getattr(named.file, "buffer", named.file)
    getattr(binary, "raw", binary).name = binary.fileno()
    return named.file


def _forwarded(name: str) -> Any:
    return lambda self, *args: getattr(self._file, name)(*args)


class SpooledTemporaryFile(io.IOBase):
    """A temporary file that stays in memory until it outgrows `max_size` or its descriptor is wanted."""

    __class_getitem__: Any = classmethod(type(list[int]))

    def __init__(
        self,
        max_size: int = 0,
        mode: str = "w+b",
        buffering: int = -1,
        encoding: Any = None,
        newline: Any = None,
        suffix: Any = None,
        prefix: Any = None,
        dir: Any = None,
        *,
        errors: Any = None,
    ) -> None:
        self._memory = io.BytesIO()
        self._file: Any = self._memory if "b" in mode else io.TextIOWrapper(self._memory, encoding, errors, newline)
        self._max_size, self._mode, self._rolled = max_size, mode, False
        self._open = lambda: TemporaryFile(mode, buffering, encoding, newline, suffix, prefix, dir, errors=errors)

    def rollover(self) -> None:
        """Moves the contents to a real file."""
        if not self._rolled:
            position, file = self._file.tell(), self._open()
            getattr(file, "buffer", file).write(self._memory.getvalue())
            file.seek(position)
            self._file.close()
            self._file, self._rolled = file, True

    def write(self, s: Any) -> int:
        count = self._file.write(s)
        if self._max_size and not self._rolled and self._file.tell() > self._max_size:
            self.rollover()
        return count

    def writelines(self, iterable: Any) -> None:
        for line in iterable:
            self.write(line)

    def truncate(self, size: int | None = None) -> int:
        if size is not None and size > self._max_size:
            self.rollover()
        return self._file.truncate(size)

    def fileno(self) -> int:
        self.rollover()
        return self._file.fileno()

    def __enter__(self) -> Self:
        if self.closed:
            raise ValueError("Cannot enter context with closed file")
        return self

    __iter__, close, detach, flush, isatty = map(_forwarded, "__iter__ close detach flush isatty".split())
    read, read1, readinto, readinto1 = map(_forwarded, "read read1 readinto readinto1".split())
    readline, readlines, seek, tell = map(_forwarded, "readline readlines seek tell".split())
    readable, seekable, writable = map(_forwarded, "readable seekable writable".split())
    closed: Any = property(lambda self: self._file.closed)
    encoding = property(lambda self: self._file.encoding)
    errors = property(lambda self: self._file.errors)
    newlines = property(lambda self: self._file.newlines)
    mode = property(lambda self: self._file.mode if self._rolled else self._mode)
    name = property(lambda self: self._file.name if self._rolled else None)


def _remove_tree(path: Any, ignore_errors: bool) -> None:
    """Removes a tree, even if parts of it have been made read-only."""
    import shutil

    shutil.rmtree(path, ignore_errors=True)
    pending = [path] if os.path.lexists(path) else []
    while pending:
        folder = pending.pop()
        try:
            if not os.path.islink(folder):
                os.chmod(folder, 0o700)
                pending += [entry.path for entry in os.scandir(folder) if entry.is_dir(follow_symlinks=False)]
        except OSError:
            pass
    if os.path.lexists(path):
        shutil.rmtree(path, ignore_errors)


class TemporaryDirectory:
    """A new folder, removed with its contents after a `with` block, and at the latest when the program ends."""

    __class_getitem__: Any = classmethod(type(list[int]))

    def __init__(
        self,
        suffix: Any = None,
        prefix: Any = None,
        dir: Any = None,
        ignore_cleanup_errors: bool = False,
        *,
        delete: bool = True,
    ) -> None:
        self.name = mkdtemp(suffix, prefix, dir)
        self._ignores_errors = ignore_cleanup_errors
        self._finalizer = weakref.finalize(self, _remove_tree, self.name, True) if delete else None

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r}>"

    def __enter__(self) -> Any:
        return self.name

    def __exit__(self, *details: object) -> None:
        if self._finalizer is not None:
            self.cleanup()

    def cleanup(self) -> None:
        """Removes the folder now."""
        if self._finalizer is not None:
            self._finalizer.detach()
        _remove_tree(self.name, self._ignores_errors)
