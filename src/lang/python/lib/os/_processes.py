"""The functions that would start, signal or wait for another process. Heddle's host interface has no such calls."""

import errno

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn


def _refuse(*args: object, **kwargs: object) -> NoReturn:
    """Raises PermissionError."""
    raise PermissionError(errno.EPERM, "Heddle does not start or signal other processes")


execl = execle = execlp = execlpe = execv = execve = execvp = execvpe = _refuse
spawnl = spawnle = spawnlp = spawnlpe = spawnv = spawnve = spawnvp = spawnvpe = posix_spawn = posix_spawnp = _refuse
kill = popen = system = wait = waitpid = _refuse
