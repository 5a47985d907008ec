"""Finds the paths that match a shell pattern."""

import fnmatch
import os
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

__all__ = ["escape", "glob", "iglob", "translate"]


def has_magic(s: Any) -> bool:
    """Tells whether a pattern has a wildcard."""
    text = os.fsdecode(s)
    return "*" in text or "?" in text or "[" in text


def escape(pathname: Any) -> Any:
    """Gives the pattern that matches only this path."""
    path = os.fspath(pathname)
    return re.sub(rb"[*?[]", rb"[\g<0>]", path) if isinstance(path, bytes) else re.sub(r"[*?[]", r"[\g<0>]", path)


class _Search:
    """Follows a pattern a segment at a time. Paths are relative to `root`; a folder's is empty or ends in a slash."""

    def __init__(self, root: str, recursive: bool, include_hidden: bool) -> None:
        self.root, self.recursive, self.include_hidden = root, recursive, include_hidden

    def names(self, folder: str, only_folders: bool, include_hidden: bool) -> list[str]:
        try:
            place = os.path.join(self.root, folder) or "."
            names = [entry.name for entry in os.scandir(place) if entry.is_dir()] if only_folders else os.listdir(place)
        except OSError:
            return []
        return names if include_hidden else [name for name in names if name[0] != "."]

    def descendants(self, folder: str, only_folders: bool) -> Iterator[str]:
        pending = [folder]
        while pending:
            path = pending.pop()
            if path is not folder:
                yield path
                path += "/"
            pending += [path + name for name in reversed(self.names(path, only_folders, self.include_hidden))]

    def step(self, folders: Iterable[str], segment: str, slashes: str) -> Iterator[str]:
        for folder in folders:
            if segment == "**" and self.recursive:
                if os.path.isdir(os.path.join(self.root, folder) or "."):
                    yield folder
                    yield from (path + slashes for path in self.descendants(folder, bool(slashes)))
            elif has_magic(segment):
                names = self.names(folder, bool(slashes), self.include_hidden or segment[0] == ".")
                yield from (folder + name + slashes for name in fnmatch.filter(names, segment))
            elif os.path.lexists(os.path.join(self.root, folder + segment + slashes)):
                yield folder + segment + slashes

    def run(self, pattern: str) -> Iterator[str]:
        paths: Iterable[str] = [""]
        is_literal = True
        for segment, slashes in re.findall(r"(?=.)([^/]*)(/*)", pattern, re.DOTALL):
            is_literal = is_literal and not has_magic(segment)
            paths = self.step(paths, segment, slashes if is_literal else slashes[:1])
        return filter(None, paths)


def iglob(
    pathname: Any,
    *,
    root_dir: Any = None,
    dir_fd: int | None = None,
    recursive: bool = False,
    include_hidden: bool = False,
) -> Iterator[Any]:
    """Yields the paths that match a pattern. If `recursive` is true, `**` matches any number of folders."""
    if dir_fd is not None:
        raise NotImplementedError("dir_fd unavailable on this platform")
    root = "" if root_dir is None else os.fsdecode(root_dir)
    paths = _Search(root, recursive, include_hidden).run(os.fsdecode(pathname))
    yield from map(os.fsencode, paths) if isinstance(pathname, bytes) else paths


def glob(
    pathname: Any,
    *,
    root_dir: Any = None,
    dir_fd: int | None = None,
    recursive: bool = False,
    include_hidden: bool = False,
) -> list[Any]:
    """Gives what `iglob` yields, as a list."""
    return list(iglob(pathname, root_dir=root_dir, dir_fd=dir_fd, recursive=recursive, include_hidden=include_hidden))


def translate(pat: str, *, recursive: bool = False, include_hidden: bool = False, seps: Any = None) -> str:
    """Gives the regular expression for a pattern of paths, whose wildcards do not match a separator."""
    separators = "".join(map(re.escape, seps or "/"))
    slash, other = f"[{separators}]" if seps and len(seps) > 1 else separators, f"[^{separators}]"
    name = f"{other}+" if include_hidden else f"[^{separators}.]{other}*"
    folders = f"(?:.+{slash})?" if include_hidden else f"(?:{name}{slash})*"
    segments = re.split(slash, pat)
    source = ""
    for segment, following in zip(segments, [*segments[1:], None]):
        if segment == "**" and recursive:
            if following is None:
                source += ".*" if include_hidden else f"{folders}(?:{name})?"
            elif following != "**":
                source += folders
            continue
        if segment == "*":
            source += name
        else:
            guard = r"(?!\.)" if not include_hidden and segment.startswith(("*", "?")) else ""
            source += guard + f"{other}*".join(fnmatch._between_stars(segment, other))  # type: ignore[attr-defined]
        if following is not None:
            source += slash
    return rf"(?s:{source})\z"
