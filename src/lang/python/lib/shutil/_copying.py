"""Copying and moving."""

import errno
import os
import stat

from . import COPY_BUFSIZE
from ._removal import rmtree

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__name__ = "shutil"


class Error(OSError):
    """An operation failed, perhaps for several files."""


class SameFileError(Error):
    """A file was to be copied onto itself."""


class SpecialFileError(OSError):
    """A named pipe was to be copied."""


def _is_same(first: Any, second: Any) -> bool:
    return os.path.exists(first) and os.path.exists(second) and os.path.samefile(first, second)


def copyfileobj(fsrc: Any, fdst: Any, length: int = 0) -> None:
    """Copies the rest of one open file to another."""
    while block := fsrc.read(length or COPY_BUFSIZE):
        fdst.write(block)


def copyfile(src: Any, dst: Any, *, follow_symlinks: bool = True) -> Any:
    """Copies the contents of a file, and gives `dst`."""
    if _is_same(src, dst):
        raise SameFileError(f"{src!r} and {dst!r} are the same file")
    for path in src, dst:
        if os.path.exists(path) and stat.S_ISFIFO(os.stat(path).st_mode):
            raise SpecialFileError(f"`{os.fspath(path)}` is a named pipe")
    if not follow_symlinks and os.path.islink(src):
        os.symlink(os.readlink(src), dst)
    else:
        with open(src, "rb") as source, open(dst, "wb") as target:
            copyfileobj(source, target)
    return dst


def copymode(src: Any, dst: Any, *, follow_symlinks: bool = True) -> None:
    """Copies the permissions of a file."""
    if follow_symlinks or not (os.path.islink(src) and os.path.islink(dst)):
        os.chmod(dst, stat.S_IMODE(os.stat(src).st_mode))


def copystat(src: Any, dst: Any, *, follow_symlinks: bool = True) -> None:
    """Copies the permissions and the times of a file."""
    if follow_symlinks or not (os.path.islink(src) and os.path.islink(dst)):
        status = os.stat(src)
        os.utime(dst, ns=(status.st_atime_ns, status.st_mtime_ns))
        copymode(src, dst)


def _copy_with(copy_details: Any, src: Any, dst: Any, follow_symlinks: bool) -> Any:
    if os.path.isdir(dst):
        dst = os.path.join(dst, os.path.basename(src))
    copyfile(src, dst, follow_symlinks=follow_symlinks)
    copy_details(src, dst, follow_symlinks=follow_symlinks)
    return dst


def copy(src: Any, dst: Any, *, follow_symlinks: bool = True) -> Any:
    """Copies a file with its permissions, to a path or into a folder, and gives the path of the copy."""
    return _copy_with(copymode, src, dst, follow_symlinks)


def copy2(src: Any, dst: Any, *, follow_symlinks: bool = True) -> Any:
    """Does what `copy` does, and keeps the file's times too."""
    return _copy_with(copystat, src, dst, follow_symlinks)


def ignore_patterns(*patterns: Any) -> Callable[[Any, list[Any]], set[Any]]:
    """Gives an `ignore` function for `copytree` that picks the names matching any shell pattern."""
    import fnmatch

    return lambda path, names: {name for pattern in patterns for name in fnmatch.filter(names, pattern)}


def copytree(
    src: Any,
    dst: Any,
    symlinks: bool = False,
    ignore: Any = None,
    copy_function: Any = copy2,
    ignore_dangling_symlinks: bool = False,
    dirs_exist_ok: bool = False,
) -> Any:
    """Copies a tree. It goes on after a failure, and at the end raises Error with a list of them."""
    names = os.listdir(src)
    ignored = () if ignore is None else ignore(os.fspath(src), names[:])
    os.makedirs(dst, exist_ok=dirs_exist_ok)
    failures: list[Any] = []
    for name in names:
        source, target = os.path.join(src, name), os.path.join(dst, name)
        if name in ignored:
            continue
        try:
            if symlinks and os.path.islink(source):
                os.symlink(os.readlink(source), target)
            elif os.path.isdir(source):
                copytree(source, target, symlinks, ignore, copy_function, ignore_dangling_symlinks, dirs_exist_ok)
            elif not ignore_dangling_symlinks or os.path.exists(source):
                copy_function(source, target)
        except OSError as error:
            failures += error.args[0] if type(error) is Error else [(source, target, str(error))]
    try:
        copystat(src, dst)
    except OSError as error:
        failures.append((src, dst, str(error)))
    if failures:
        raise Error(failures)
    return dst


def move(src: Any, dst: Any, copy_function: Any = copy2) -> Any:
    """Moves a file or a tree to a path or into a folder, by copying if need be, and gives its new path."""
    target = dst
    if os.path.isdir(dst):
        if _is_same(src, dst) and not os.path.islink(src):
            return os.rename(src, dst)
        target = os.path.join(dst, os.path.basename(os.path.normpath(src)))
        if os.path.exists(target):
            raise Error(f"Destination path '{target}' already exists")
    try:
        os.rename(src, target)
    except OSError as error:
        is_tree = os.path.isdir(src) and not os.path.islink(src)
        if is_tree and os.path.commonpath(map(os.path.abspath, (src, dst))) == os.path.abspath(src):
            raise Error(f"Cannot move a directory '{src}' into itself '{dst}'.")
        if error.errno == errno.ENOENT and not os.path.lexists(src):
            raise FileNotFoundError(error.errno, error.strerror, os.fspath(src))
        if is_tree:
            copytree(src, target, symlinks=True, copy_function=copy_function)
            rmtree(src)
        else:
            os.symlink(os.readlink(src), target) if os.path.islink(src) else copy_function(src, target)
            os.unlink(src)
    return target
