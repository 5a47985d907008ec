"""`Path.glob`, as a chain of generators with one for each segment. A folder's path is empty or ends in a slash."""

import fnmatch
import glob
import os
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any


def _list(lister: Any, folder: str) -> Any:
    try:
        return lister(folder or ".")
    except OSError:
        return ()


def _literal(folders: Iterable[str], name: str, only_folders: bool) -> Iterator[str]:
    for folder in folders:
        path = f"{folder}{name}/" if only_folders else folder + name
        if os.path.lexists(path):
            yield path


def _wildcard(folders: Iterable[str], match: Any, only_folders: bool) -> Iterator[str]:
    for folder in folders:
        if only_folders:
            for entry in _list(os.scandir, folder):
                if match(entry.name) and entry.is_dir():
                    yield f"{folder}{entry.name}/"
        else:
            for name in _list(os.listdir, folder):
                if match(name):
                    yield folder + name


def _descend(folders: Iterable[str], only_folders: bool, follow_links: bool) -> Iterator[str]:
    # An earlier `**` yields nested folders, whose trees overlap.
    visited = set()
    for top in folders:
        if top in visited or not os.path.isdir(top or "."):
            continue
        yield top
        pending = [top]
        while pending:
            folder = pending.pop()
            visited.add(folder)
            for entry in _list(os.scandir, folder):
                if entry.is_dir(follow_symlinks=follow_links):
                    pending.append(f"{folder}{entry.name}/")
                    yield pending[-1]
                elif not only_folders:
                    yield folder + entry.name


def search(start: str, segments: list[str], only_folders: bool, case_sensitive: Any, follow: bool) -> Iterable[str]:
    """Gives the paths below `start` that match the segments of a pattern."""
    paths: Iterable[str] = [start]
    flags = re.IGNORECASE if case_sensitive is not None and not case_sensitive else 0
    for count, segment in enumerate(segments, 1):
        wants_folders = only_folders or count < len(segments)
        if segment == "**":
            paths = _descend(paths, wants_folders, follow)
        elif segment == ".." or (case_sensitive is None and not glob.has_magic(segment)):
            paths = _literal(paths, segment, wants_folders)
        else:
            paths = _wildcard(paths, re.compile(fnmatch.translate(segment), flags).match, wants_folders)
    return paths
