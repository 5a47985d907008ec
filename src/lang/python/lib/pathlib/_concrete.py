"""Paths that reach the file system."""

import errno
import os

from ._pure import PurePath, PurePosixPath

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, Self

__name__ = "pathlib"

_FIFO, _CHARACTER_DEVICE, _FOLDER, _BLOCK_DEVICE, _FILE, _LINK, _SOCKET = 1, 2, 4, 6, 8, 10, 12


class UnsupportedOperation(NotImplementedError):
    """The platform cannot do what was asked of a path."""


def _kind(path: Any, follow_symlinks: bool = True) -> int:
    """Gives the bits of a mode that say what kind of file it is, or 0 if there is no file."""
    try:
        return os.stat(path, follow_symlinks=follow_symlinks).st_mode >> 12
    except OSError, ValueError:
        return 0


class _Info:
    """The kind of a file, which is looked up once."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._kinds: dict[bool, int] = {}

    def __repr__(self) -> str:
        return "<PosixPath.info>"

    def _kind(self, follow_symlinks: bool) -> int:
        if follow_symlinks not in self._kinds:
            self._kinds[follow_symlinks] = _kind(self._path, follow_symlinks)
        return self._kinds[follow_symlinks]

    def exists(self, *, follow_symlinks: bool = True) -> bool:
        return self._kind(follow_symlinks) != 0

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return self._kind(follow_symlinks) == _FOLDER

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return self._kind(follow_symlinks) == _FILE

    def is_symlink(self) -> bool:
        return self._kind(False) == _LINK


class Path(PurePath):
    """A path on this system."""

    __slots__ = ("_info",)
    _info: _Info

    def __new__(cls, *args: Any, **kwargs: Any) -> Any:
        return object.__new__(PosixPath if cls is Path else cls)

    @classmethod
    def cwd(cls) -> Self:
        """Gives the current folder."""
        return cls(os.getcwd())

    @classmethod
    def home(cls) -> Self:
        """Gives the user's home folder."""
        return cls("~").expanduser()

    @classmethod
    def from_uri(cls, uri: str) -> Self:
        """Gives the path of a `file:` URL."""
        from urllib.parse import unquote, urlsplit

        url = urlsplit(uri)
        if url.scheme != "file":
            raise ValueError("URL is missing a 'file:' scheme")
        if url.netloc not in ("", "localhost"):
            raise ValueError("file:// scheme is supported only on localhost")
        path = cls(unquote(url.path, errors="surrogateescape"))
        if not path.is_absolute():
            raise ValueError(f"URI is not absolute: {uri!r}")
        return path

    def as_uri(self) -> str:
        """Gives the path as a `file:` URL."""
        from urllib.parse import quote

        if not self.is_absolute():
            raise ValueError("relative paths can't be expressed as file URIs")
        return "file://" + quote(bytes(self))

    def absolute(self) -> Self:
        """Puts the current folder before a relative path."""
        return self if self.is_absolute() else self.with_segments(os.getcwd(), self)

    def resolve(self, strict: bool = False) -> Self:
        """Gives the absolute path that has no link and no `..` in it."""
        return self.with_segments(os.path.realpath(self, strict=strict))

    def expanduser(self) -> Self:
        """Replaces a leading `~` or `~user` with that home folder."""
        text = os.path.expanduser(self._text)
        if text.startswith("~"):
            raise RuntimeError("Could not determine home directory.")
        return self.with_segments(text)

    def readlink(self) -> Self:
        """Gives the path that a symbolic link holds."""
        return self.with_segments(os.readlink(self))

    @property
    def info(self) -> _Info:
        """The kind of the file, as it was when first asked."""
        if not hasattr(self, "_info"):
            self._info = _Info(str(self))
        return self._info

    def stat(self, *, follow_symlinks: bool = True) -> os.stat_result:
        """Describes the file."""
        return os.stat(self._text or ".") if follow_symlinks else os.lstat(self)

    def lstat(self) -> os.stat_result:
        """Describes the file, or the link itself."""
        return os.lstat(self)

    def exists(self, *, follow_symlinks: bool = True) -> bool:
        return _kind(self, follow_symlinks) != 0

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return _kind(self, follow_symlinks) == _FOLDER

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return _kind(self, follow_symlinks) == _FILE

    def is_symlink(self) -> bool:
        return _kind(self, False) == _LINK

    def is_block_device(self) -> bool:
        return _kind(self) == _BLOCK_DEVICE

    def is_char_device(self) -> bool:
        return _kind(self) == _CHARACTER_DEVICE

    def is_fifo(self) -> bool:
        return _kind(self) == _FIFO

    def is_socket(self) -> bool:
        return _kind(self) == _SOCKET

    def is_mount(self) -> bool:
        return os.path.ismount(self)

    def is_junction(self) -> bool:
        return os.path.isjunction(self)

    def samefile(self, other_path: Any) -> bool:
        """Tells whether two paths lead to one file."""
        return os.path.samefile(self, other_path)

    def owner(self, *, follow_symlinks: bool = True) -> str:
        """Raises UnsupportedOperation, since there is no database of users."""
        raise UnsupportedOperation(f"{type(self).__name__}.owner() is unsupported on this system")

    def group(self, *, follow_symlinks: bool = True) -> str:
        """Raises UnsupportedOperation, since there is no database of groups."""
        raise UnsupportedOperation(f"{type(self).__name__}.group() is unsupported on this system")

    def open(
        self, mode: str = "r", buffering: int = -1, encoding: Any = None, errors: Any = None, newline: Any = None
    ) -> Any:
        """Opens the file, as the built-in `open` does."""
        return open(self, mode, buffering, encoding, errors, newline)

    def read_bytes(self) -> bytes:
        with self.open("rb", 0) as file:
            return file.read()

    def read_text(self, encoding: Any = None, errors: Any = None, newline: Any = None) -> str:
        with self.open("r", -1, encoding, errors, newline) as file:
            return file.read()

    def write_bytes(self, data: Any) -> int:
        # Checking first keeps a wrong argument from emptying the file.
        view = memoryview(data)
        with self.open("wb") as file:
            return file.write(view)

    def write_text(self, data: str, encoding: Any = None, errors: Any = None, newline: Any = None) -> int:
        if not isinstance(data, str):
            raise TypeError(f"data must be str, not {type(data).__name__}")
        with self.open("w", -1, encoding, errors, newline) as file:
            return file.write(data)

    def _prefix(self) -> str:
        """Gives what comes before the name of a child."""
        text = self._text
        return text + "/" if text and text[-1] != "/" else text

    def iterdir(self) -> Iterator[Self]:
        """Gives the paths in a folder, in no set order."""
        prefix = self._prefix()
        return (self._derive(prefix + name) for name in os.listdir(str(self)))

    def glob(self, pattern: Any, *, case_sensitive: Any = None, recurse_symlinks: bool = False) -> Iterator[Self]:
        """Gives the paths below this one that match a relative shell pattern."""
        from ._search import search

        parsed = self._coerce(pattern)
        if parsed.anchor:
            raise NotImplementedError("Non-relative patterns are unsupported")
        if not parsed._text:
            raise ValueError(f"Unacceptable pattern: {pattern!r}")
        only_folders = os.fspath(pattern).endswith("/")
        found = search(self._prefix(), parsed._names(), only_folders, case_sensitive, recurse_symlinks)
        return (self._derive(text[:-1] if text.endswith("/") and text.strip("/") else text) for text in found)

    def rglob(self, pattern: Any, *, case_sensitive: Any = None, recurse_symlinks: bool = False) -> Iterator[Self]:
        """Does what `glob` does, at any depth."""
        return self.glob(os.path.join("**", pattern), case_sensitive=case_sensitive, recurse_symlinks=recurse_symlinks)

    def walk(
        self, top_down: bool = True, on_error: Callable[[OSError], object] | None = None, follow_symlinks: bool = False
    ) -> Iterator[tuple[Self, list[str], list[str]]]:
        """Yields the path, the subfolders and the files of each folder in a tree."""
        for text, folders, files in os.walk(str(self), top_down, on_error, follow_symlinks):
            if not follow_symlinks:
                for name in [name for name in folders if os.path.islink(f"{text}/{name}")]:
                    folders.remove(name)
                    files.append(name)
            yield self.with_segments(text), folders, files

    def touch(self, mode: int = 0o666, exist_ok: bool = True) -> None:
        """Makes an empty file, or marks one that exists as changed now."""
        if exist_ok and self.exists():
            os.utime(self)
        else:
            os.close(os.open(self, os.O_CREAT | os.O_WRONLY | (0 if exist_ok else os.O_EXCL), mode))

    def mkdir(self, mode: int = 0o777, parents: bool = False, exist_ok: bool = False) -> None:
        """Makes a folder, and with `parents` those above it that are missing."""
        try:
            (os.makedirs if parents else os.mkdir)(str(self), mode)
        except OSError:
            if not (exist_ok and self.is_dir()):
                raise

    def chmod(self, mode: int, *, follow_symlinks: bool = True) -> None:
        os.chmod(self, mode, follow_symlinks=follow_symlinks or not self.is_symlink())

    def lchmod(self, mode: int) -> None:
        self.chmod(mode, follow_symlinks=False)

    def unlink(self, missing_ok: bool = False) -> None:
        """Removes a file or a link."""
        try:
            os.unlink(self)
        except FileNotFoundError:
            if not missing_ok:
                raise

    def rmdir(self) -> None:
        """Removes an empty folder."""
        os.rmdir(self)

    def rename(self, target: Any) -> Any:
        """Renames the file, and gives its new path."""
        os.rename(self, target)
        return self._coerce(target)

    def replace(self, target: Any) -> Any:
        """Renames the file over any other, and gives its new path."""
        os.replace(self, target)
        return self._coerce(target)

    def symlink_to(self, target: Any, target_is_directory: bool = False) -> None:
        """Makes this path a symbolic link."""
        os.symlink(target, self, target_is_directory)

    def hardlink_to(self, target: Any) -> None:
        """Makes this path another name of a file."""
        os.link(target, self)

    def _inside(self, folder: Any) -> PurePath:
        if not self.name:
            raise ValueError(f"{self!r} has an empty name")
        return self._coerce(folder) / self.name

    def _check_distinct(self, target: Any) -> None:
        if self == target:
            raise OSError(errno.EINVAL, "Source and target are the same path", str(self), None, str(target))
        if self in target.parents:
            raise OSError(errno.EINVAL, "Source path is a parent of target path", str(self), None, str(target))
        if self.exists() and os.path.exists(target) and self.samefile(target):
            raise OSError(errno.EINVAL, "Source and target are the same file", str(self), None, str(target))

    def copy(self, target: Any, *, follow_symlinks: bool = True, preserve_metadata: bool = False) -> Any:
        """Copies a file or a tree, and gives the path of the copy."""
        import shutil

        target = self._coerce(target)
        self._check_distinct(target)
        if self.is_dir(follow_symlinks=follow_symlinks):
            children = list(self.iterdir())
            os.mkdir(target)
            for child in children:
                child.copy_into(target, follow_symlinks=follow_symlinks, preserve_metadata=preserve_metadata)
        else:
            shutil.copyfile(self, target, follow_symlinks=follow_symlinks)
        if preserve_metadata:
            shutil.copystat(self, target, follow_symlinks=follow_symlinks)
        return target

    def copy_into(self, target_dir: Any, **options: bool) -> Any:
        """Copies a file or a tree into a folder."""
        return self.copy(self._inside(target_dir), **options)

    def move(self, target: Any) -> Any:
        """Moves a file or a tree, even to another file system, and gives its new path."""
        import shutil

        target = self._coerce(target)
        self._check_distinct(target)
        try:
            return self.replace(target)
        except OSError as error:
            if error.errno != errno.EXDEV:
                raise
        self.copy(target, follow_symlinks=False, preserve_metadata=True)
        if self.is_dir(follow_symlinks=False):
            shutil.rmtree(self)
        else:
            self.unlink()
        return target

    def move_into(self, target_dir: Any) -> Any:
        """Moves a file or a tree into a folder."""
        return self.move(self._inside(target_dir))


class PosixPath(Path, PurePosixPath):
    """A path on a POSIX system."""

    __slots__ = ()
