"""Questions about the system, and the registry of archive formats, which starts empty."""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

__name__ = "shutil"

_packers: dict[str, tuple[Any, Any, str]] = {}
_unpackers: dict[str, tuple[list[str], Any, Any, str]] = {}


class ReadError(OSError):
    """An archive cannot be read."""


def which(cmd: Any, mode: int = os.F_OK | os.X_OK, path: Any = None) -> Any:
    """Gives the file that a shell would run for a command, or None."""
    name = os.fsdecode(cmd)
    search = os.environ.get("PATH", os.defpath) if path is None else os.fsdecode(path)
    for folder in [""] if "/" in name else search.split(os.pathsep) if search else []:
        candidate = os.path.join(folder, name)
        if os.access(candidate, mode) and not os.path.isdir(candidate):
            return os.fsencode(candidate) if isinstance(cmd, bytes) else candidate
    return None


def get_terminal_size(fallback: tuple[int, int] = (80, 24)) -> os.terminal_size:
    """Gives the size that COLUMNS and LINES state, or else the terminal's, or else the fallback."""
    try:
        measured: Any = os.get_terminal_size(getattr(sys.__stdout__, "fileno")())
    except AttributeError, OSError, ValueError:
        measured = fallback

    def stated(variable: str) -> int:
        try:
            return max(int(os.environ[variable]), 0)
        except KeyError, OSError, ValueError:
            return 0

    columns, lines = stated("COLUMNS") or measured[0], stated("LINES") or measured[1]
    return os.terminal_size((columns or fallback[0], lines or fallback[1]))


def chown(path: Any, user: Any = None, group: Any = None, **options: Any) -> NoReturn:
    """Raises NotImplementedError, since the host interface cannot change owners."""
    raise NotImplementedError("chown unavailable on this platform")


def disk_usage(path: Any) -> NoReturn:
    """Raises NotImplementedError, since the host interface cannot measure disks."""
    raise NotImplementedError("disk_usage unavailable on this platform")


def register_archive_format(name: str, function: Any, extra_args: Any = None, description: str = "") -> None:
    """Lets `make_archive` write a format."""
    if not callable(function):
        raise TypeError(f"The {function} object is not callable")
    _packers[name] = function, extra_args or (), description


def unregister_archive_format(name: str) -> None:
    del _packers[name]


def get_archive_formats() -> list[tuple[str, str]]:
    """Gives the name and description of each format that `make_archive` writes."""
    return sorted((name, packer[-1]) for name, packer in _packers.items())


def make_archive(
    base_name: Any,
    format: str,
    root_dir: Any = None,
    base_dir: Any = None,
    verbose: int = 0,
    dry_run: int = 0,
    owner: Any = None,
    group: Any = None,
    logger: Any = None,
) -> Any:
    """Writes an archive in a registered format, and gives its path."""
    if format not in _packers:
        raise ValueError(f"unknown archive format '{format}'")
    function, extras, _ = _packers[format]
    options = {"dry_run": dry_run, "logger": logger, "owner": owner, "group": group, **dict(extras)}
    if root_dir is None:
        return function(base_name, base_dir or ".", **options)
    if getattr(function, "supports_root_dir", False):
        return function(os.fspath(base_name), base_dir or ".", root_dir=root_dir, **options)
    from contextlib import chdir

    base_name = os.path.abspath(base_name)
    with chdir(root_dir):
        return function(base_name, base_dir or ".", **options)


def register_unpack_format(
    name: str, extensions: list[str], function: Any, extra_args: Any = None, description: str = ""
) -> None:
    """Lets `unpack_archive` read a format."""
    if not callable(function):
        raise TypeError("The registered function must be a callable")
    _unpackers[name] = extensions, function, extra_args or (), description


def unregister_unpack_format(name: str) -> None:
    del _unpackers[name]


def get_unpack_formats() -> list[tuple[str, list[str], str]]:
    """Gives the name, extensions and description of each format that `unpack_archive` reads."""
    return sorted((name, unpacker[0], unpacker[-1]) for name, unpacker in _unpackers.items())


def unpack_archive(filename: Any, extract_dir: Any = None, format: str | None = None, *, filter: Any = None) -> None:
    """Unpacks an archive in a registered format, which by default its extension names."""
    filename = os.fspath(filename)
    if format is None:
        format = next((name for name, entry in _unpackers.items() if filename.endswith(tuple(entry[0]))), None)
        if format is None:
            raise ReadError(f"Unknown archive format '{filename}'")
    if format not in _unpackers:
        raise ValueError(f"Unknown unpack format '{format}'")
    _, function, extras, _ = _unpackers[format]
    options = dict(extras) | ({} if filter is None else {"filter": filter})
    function(filename, os.getcwd() if extract_dir is None else os.fspath(extract_dir), **options)
