"""Paths as objects: pure ones, which only compute, and concrete ones, which reach the file system."""

import _lazy

from ._concrete import Path, PosixPath, UnsupportedOperation
from ._pure import PurePath, PurePosixPath

__getattr__, __dir__ = _lazy.members(globals(), _windows="PureWindowsPath WindowsPath")
__all__ = ["UnsupportedOperation", "PurePath", "PurePosixPath", "Path", "PosixPath"]
__all__ += ["PureWindowsPath", "WindowsPath"]
