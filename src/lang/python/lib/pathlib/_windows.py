"""Paths as Windows spells them."""

import re

from ._concrete import Path, UnsupportedOperation
from ._pure import PurePath

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "pathlib"

_PIECES = re.compile(r"(\\\\(?i:\?\\UNC\\)?[^\\]*(?:\\[^\\]*)?|[^\\]:)?(\\?)(.*)", re.DOTALL)
_RESERVED = re.compile(r'(?i:(?:CON|PRN|AUX|NUL|CONIN\$|CONOUT\$|(?:COM|LPT)[1-9¹²³]) *(?:\..*)?)|.*[*?"<>:|\0-\x1f].*')


def _split(text: str) -> tuple[str, str, str]:
    """Gives the drive, the root and the rest. A complete network share always has a root."""
    drive, root, rest = _PIECES.findall(text.replace("/", "\\"))[0]
    names = drive.split("\\")
    is_share = len(names) == 6 or (len(names) == 4 and names[2] not in ("", "?", "."))
    return drive, "\\" if is_share and names[-1] else root, rest


class PureWindowsPath(PurePath):
    """A pure path with drives and backslashes, in which case does not matter."""

    __slots__ = ()
    parser = None
    _separator = "\\"

    @staticmethod
    def _fold(text: str) -> str:
        return text.lower()

    @staticmethod
    def _combine(parts: list[str]) -> str:
        drive = root = ""
        names: list[str] = []
        for new_drive, new_root, rest in map(_split, parts):
            if new_root or (new_drive and new_drive.lower() != drive.lower()):
                root, names = new_root, []
            drive = new_drive or drive
            names += [name for name in rest.split("\\") if name and name != "."]
        # A first name such as `c:` must not turn into a drive.
        guard = ".\\" if names and not drive and not root and _split(names[0])[0] else ""
        if names and not root and drive.startswith("\\") and len(parts) > 1:
            # The names complete a network share.
            return PureWindowsPath._combine(["\\".join([drive.removesuffix("\\"), *names])])
        return drive + root + guard + "\\".join(names)

    def _names(self) -> list[str]:
        return [name for name in super()._names() if name != "."]

    def _derive(self, text: str) -> Any:
        return self.with_segments(text)

    def _has_reserved_name(self) -> bool:
        return any(_RESERVED.fullmatch(name) or (name[-1] in ". " and name != "..") for name in self._names())

    @property
    def drive(self) -> str:
        return _split(self._text)[0]

    @property
    def anchor(self) -> str:
        return "".join(_split(self._text)[:2])

    def is_absolute(self) -> bool:
        return self._text.startswith("\\\\") or self._text.startswith(":\\", 1)


class WindowsPath(Path, PureWindowsPath):
    """A concrete Windows path, which cannot be made here."""

    __slots__ = ()

    def __new__(cls, *args: Any, **kwargs: Any) -> Any:
        raise UnsupportedOperation(f"cannot instantiate {cls.__name__!r} on your system")
