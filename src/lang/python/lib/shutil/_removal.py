"""Removing a tree."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "shutil"


def _refuse_link(path: Any) -> None:
    if os.path.islink(path):
        raise OSError("Cannot call rmtree on a symbolic link")


def rmtree(
    path: Any, ignore_errors: bool = False, onerror: Any = None, *, onexc: Any = None, dir_fd: int | None = None
) -> None:
    """Removes a folder and all that it holds. `onexc` gets the function, the path and the exception of each failure."""
    if dir_fd is not None:
        raise NotImplementedError("dir_fd unavailable on this platform")

    def attempt(function: Any, target: Any, blamed: Any = None) -> Any:
        try:
            return function(target) or True
        except OSError as error:
            if ignore_errors or (isinstance(error, FileNotFoundError) and target is not path):
                return None
            if onexc is not None:
                onexc(blamed or function, target, error)
            elif onerror is not None:
                onerror(blamed or function, target, (type(error), error, error.__traceback__))
            else:
                raise

    if not attempt(os.lstat, path) or not attempt(_refuse_link, path, os.path.islink):
        return
    pending = [(path, False)]
    while pending:
        folder, is_emptied = pending.pop()
        if is_emptied:
            attempt(os.rmdir, folder)
            continue
        pending.append((folder, True))
        for entry in attempt(os.scandir, folder) or ():
            if entry.is_dir(follow_symlinks=False):
                pending.append((entry.path, False))
            else:
                attempt(os.unlink, entry.path)


# The host has no calls relative to an open folder, so another process could swap a folder for a link meanwhile.
setattr(rmtree, "avoids_symlink_attacks", False)
