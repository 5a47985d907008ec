"""Walking and making trees of directories."""

from _os import _entries, fspath, lstat, mkdir, rename, rmdir, stat

from .path import dirname, exists, isdir, isfile, join, split

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, Self

__name__ = "os"


class DirEntry:
    """A name in a directory, with what listing the directory told of it."""

    __slots__ = ("_kind", "_statuses", "name", "path")
    __class_getitem__: Any = classmethod(type(list[int]))

    def __init__(self, prefix: Any, name: Any, kind: str) -> None:
        self.name = name
        self.path = prefix + name
        self._kind = kind
        self._statuses: dict[bool, Any] = {}

    def __fspath__(self) -> Any:
        return self.path

    def __repr__(self) -> str:
        return f"<DirEntry {self.name!r}>"

    def stat(self, *, follow_symlinks: bool = True) -> Any:
        """Describes the file. The answer is kept."""
        follows = bool(follow_symlinks) and self._kind == "link"
        if follows not in self._statuses:
            self._statuses[follows] = stat(self.path) if follows else lstat(self.path)
        return self._statuses[follows]

    def inode(self) -> int:
        return self.stat(follow_symlinks=False).st_ino

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return isdir(self.path) if follow_symlinks and self._kind == "link" else self._kind == "directory"

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return isfile(self.path) if follow_symlinks and self._kind == "link" else self._kind == "file"

    def is_symlink(self) -> bool:
        return self._kind == "link"

    def is_junction(self) -> bool:
        return False


class ScandirIterator:
    """The entries of a directory, which has been read in full and closed already."""

    def __init__(self, path: Any) -> None:
        self._entries = iter(_entries(path))
        self._prefix = join(path, path[:0])

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> DirEntry:
        return DirEntry(self._prefix, *next(self._entries))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def close(self) -> None:
        self._entries = iter(())


def scandir(path: Any = None) -> ScandirIterator:
    """Gives an iterator of `DirEntry` over a directory, by default the current one."""
    return ScandirIterator("." if path is None else fspath(path))


def walk(
    top: Any, topdown: bool = True, onerror: Callable[[OSError], object] | None = None, followlinks: bool = False
) -> Iterator[tuple[Any, list[Any], list[Any]]]:
    """Yields the path, the subdirectories and the files of each directory in a tree.

    From the top down, a caller may prune the walk by changing the list of subdirectories.
    """
    # A tuple is a directory that waits for those below it.
    pending = [fspath(top)]
    while pending:
        folder = pending.pop()
        if isinstance(folder, tuple):
            yield folder
            continue
        try:
            entries = list(scandir(folder))
        except OSError as error:
            if onerror is not None:
                onerror(error)
            continue
        folders: list[Any] = []
        files: list[Any] = []
        for entry in entries:
            (folders if entry.is_dir() else files).append(entry.name)
        if topdown:
            yield folder, folders, files
        else:
            pending.append((folder, folders, files))
        links = () if followlinks else {entry.name for entry in entries if entry.is_symlink()}
        pending += [join(folder, name) for name in reversed(folders) if name not in links]


def _parent(path: Any) -> Any:
    head, tail = split(path)
    return head if tail else dirname(head)


def makedirs(name: Any, mode: int = 0o777, exist_ok: bool = False) -> None:
    """Makes a directory, and those above it that are missing."""
    missing = []
    parent = _parent(name)
    while parent and not exists(parent) and parent != _parent(parent):
        missing.append(parent)
        parent = _parent(parent)
    for parent in reversed(missing):
        try:
            mkdir(parent)
        except FileExistsError:
            pass
    try:
        mkdir(name, mode)
    except OSError:
        is_just_made = bool(missing) and split(name)[1] in (".", b".")
        if not ((exist_ok or is_just_made) and isdir(name)):
            raise


def _prune(folder: Any) -> None:
    try:
        while folder:
            rmdir(folder)
            folder = _parent(folder)
    except OSError:
        pass


def removedirs(name: Any) -> None:
    """Removes an empty directory, and those above it that this leaves empty."""
    rmdir(name)
    _prune(_parent(name))


def renames(old: Any, new: Any) -> None:
    """Moves a file, making the directories that it needs and removing those that it leaves empty."""
    if dirname(new):
        makedirs(dirname(new), exist_ok=True)
    rename(old, new)
    _prune(dirname(old))
