"""Files, directories and the environment. The VM's host may deny any of them, with PermissionError."""

import _lazy
from _os import *  # noqa: F403
from _os import _exit as _exit
from _os import fsync, getgid, getuid, rename, stat, unlink

from . import path as path
from ._names import fsdecode as fsdecode
from ._names import fsencode as fsencode
from .path import altsep, curdir, defpath, devnull, extsep, pardir, pathsep, sep  # noqa: F401

name = "posix"
linesep = "\n"
error = OSError
F_OK, X_OK, W_OK, R_OK = 0, 1, 2, 4
SEEK_SET, SEEK_CUR, SEEK_END = 0, 1, 2
EX_OK = 0
EX_USAGE, EX_DATAERR, EX_NOINPUT, EX_NOUSER, EX_NOHOST, EX_UNAVAILABLE, EX_SOFTWARE, EX_OSERR = range(64, 72)
EX_OSFILE, EX_CANTCREAT, EX_IOERR, EX_TEMPFAIL, EX_PROTOCOL, EX_NOPERM, EX_CONFIG = range(72, 79)

remove, replace, fdatasync, geteuid, getegid = unlink, rename, fsync, getuid, getgid

supports_bytes_environ = True
supports_dir_fd: set[object] = set()
supports_effective_ids: set[object] = set()
supports_fd = {stat}
supports_follow_symlinks = {stat}

__getattr__, __dir__ = _lazy.members(
    globals(),
    _environ="environ environb get_exec_path getenv getenvb reload_environ",
    _extras="PathLike closerange device_encoding fdopen getcwdb process_cpu_count utime",
    _processes="execl execle execlp execlpe execv execve execvp execvpe kill popen posix_spawn posix_spawnp"
    " spawnl spawnle spawnlp spawnlpe spawnv spawnve spawnvp spawnvpe system wait waitpid",
    _tree="DirEntry makedirs removedirs renames scandir walk",
)
__all__ = ["_exit", *(member for member in __dir__() if not member.startswith("_"))]
