"""The native calls under `os`."""

from os import close as close
from os import cpu_count as cpu_count
from os import fstat as fstat
from os import fsync as fsync
from os import getcwd as getcwd
from os import getgid as getgid
from os import getuid as getuid
from os import isatty as isatty
from os import lstat as lstat
from os import mkdir as mkdir
from os import putenv as putenv
from os import readlink as readlink
from os import rename as rename
from os import rmdir as rmdir
from os import stat as stat
from os import strerror as strerror
from os import unlink as unlink
from os import unsetenv as unsetenv
from typing import Any, NoReturn

def fspath(path: Any) -> Any: ...
def _entries(path: Any, /) -> list[tuple[Any, str]]: ...
def _environment() -> list[tuple[str, str]]: ...
def _exit(status: int) -> NoReturn: ...
def _set_times(path: Any, accessed: int, modified: int, /) -> None: ...
