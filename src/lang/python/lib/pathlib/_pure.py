"""Paths as text.

Invariant: `_text` is tidy. It has no `.` segment, no doubled or trailing separator after its anchor, and is empty
for the current folder. So a derived path is a slice or a concatenation, and needs no parsing.
"""

import os
from collections.abc import Sequence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

__name__ = "pathlib"


class _PathParents(Sequence["PurePath"]):
    """The ancestors of a path, nearest first."""

    __slots__ = ("_path",)

    def __init__(self, path: PurePath) -> None:
        self._path = path

    def __len__(self) -> int:
        return len(self._path._names())

    def __getitem__(self, index: Any) -> Any:
        path, names = self._path, self._path._names()
        if isinstance(index, slice):
            return tuple(self[each] for each in range(len(names))[index])
        if not -len(names) <= index < len(names):
            raise IndexError(index)
        return path._derive(path.anchor + path._separator.join(names[: ~index % len(names)]))

    def __repr__(self) -> str:
        return f"<{type(self._path).__name__}.parents>"


class PurePath:
    """A path that is only computed with, and never reaches the file system."""

    __slots__ = ("_text",)
    _text: str
    parser: Any = os.path
    _separator = "/"
    # Whether instances may be made without running `with_segments` and `__init__`.
    _is_plain = False

    def __new__(cls, *args: Any, **kwargs: Any) -> Any:
        return object.__new__(PurePosixPath if cls is PurePath else cls)

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls._is_plain = cls.__module__ == "pathlib"

    def __init__(self, *args: Any) -> None:
        self._text = self._combine([part if type(part) is str else self._spell(part) for part in args])

    def _spell(self, part: Any) -> str:
        if isinstance(part, PurePath):
            return part._text if part._separator == self._separator else part.as_posix()
        text = os.fspath(part) if hasattr(type(part), "__fspath__") else part
        if not isinstance(text, str):
            raise TypeError(
                "argument should be a str or an os.PathLike object where __fspath__ returns a str, "
                f"not {type(text).__name__!r}"
            )
        return str.__str__(text)

    @staticmethod
    def _combine(parts: list[str]) -> str:
        """Joins and tidies segments."""
        text = ""
        for part in parts:
            text = part if not text or part.startswith("/") else text + part if text[-1] == "/" else f"{text}/{part}"
        if "//" in text or "./" in text or text.endswith(("/", ".")):
            slashes = len(text) - len(text.lstrip("/"))
            root = "//" if slashes == 2 else "/" if slashes else ""
            return root + "/".join([name for name in text.split("/") if name and name != "."])
        return text

    def _derive(self, text: str) -> Self:
        """Makes a path like this one from tidy text."""
        if not self._is_plain:
            return self.with_segments(text)
        path = object.__new__(type(self))
        path._text = text
        return path

    def _coerce(self, other: Any) -> PurePath:
        return other if isinstance(other, PurePath) else self.with_segments(other)

    def _names(self) -> list[str]:
        rest = self._text[len(self.anchor) :]
        return rest.split(self._separator) if rest else []

    @staticmethod
    def _fold(text: str) -> str:
        """Gives text as it is compared."""
        return text

    def with_segments(self, *pathsegments: Any) -> Self:
        """Makes a path like this one. A subclass may override it to pass on its own state."""
        return type(self)(*pathsegments)

    def joinpath(self, *pathsegments: Any) -> Self:
        """Appends segments. An absolute one replaces what comes before it."""
        return self.with_segments(self, *pathsegments)

    def __truediv__(self, key: Any) -> Self:
        if type(key) is str and self._is_plain:
            return self._derive(self._combine([self._text, key]))
        try:
            return self.with_segments(self, key)
        except TypeError:
            return NotImplemented

    def __rtruediv__(self, key: Any) -> Self:
        try:
            return self.with_segments(key, self)
        except TypeError:
            return NotImplemented

    def __reduce__(self) -> Any:
        return type(self), (self._text,)

    def __str__(self) -> str:
        return self._text or "."

    def __fspath__(self) -> str:
        return self._text or "."

    def __bytes__(self) -> bytes:
        return os.fsencode(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.as_posix()!r})"

    def __hash__(self) -> int:
        return hash(self._fold(self._text or "."))

    def _is_comparable(self, other: Any) -> bool:
        return isinstance(other, PurePath) and self._separator == other._separator

    def _rank(self) -> list[str]:
        return self._fold(self._text or ".").split(self._separator)

    def __eq__(self, other: Any) -> bool:
        if not isinstance(other, PurePath):
            return NotImplemented
        return self._separator == other._separator and self._fold(self._text) == self._fold(other._text)

    def __lt__(self, other: Any) -> bool:
        return self._rank() < other._rank() if self._is_comparable(other) else NotImplemented

    def __le__(self, other: Any) -> bool:
        return self._rank() <= other._rank() if self._is_comparable(other) else NotImplemented

    def __gt__(self, other: Any) -> bool:
        return self._rank() > other._rank() if self._is_comparable(other) else NotImplemented

    def __ge__(self, other: Any) -> bool:
        return self._rank() >= other._rank() if self._is_comparable(other) else NotImplemented

    @property
    def drive(self) -> str:
        """The drive's letter or the network share, on Windows."""
        return ""

    @property
    def anchor(self) -> str:
        """The drive and the root."""
        text = self._text
        return "" if not text.startswith("/") else "//" if text.startswith("//") else "/"

    @property
    def root(self) -> str:
        """The leading separator, if any."""
        return self.anchor[len(self.drive) :]

    @property
    def parts(self) -> tuple[str, ...]:
        """The anchor, if any, and each name."""
        anchor = self.anchor
        return (anchor, *self._names()) if anchor else tuple(self._names())

    @property
    def parent(self) -> Self:
        """The path without its last name."""
        text, start = self._text, len(self.anchor)
        return self if start == len(text) else self._derive(text[: max(start, text.rfind(self._separator))])

    @property
    def parents(self) -> Sequence[PurePath]:
        """The ancestors, nearest first."""
        return _PathParents(self)

    @property
    def name(self) -> str:
        """The last name, if any."""
        return self._text[max(len(self.anchor), self._text.rfind(self._separator) + 1) :]

    @property
    def suffix(self) -> str:
        """The last extension of the name, with its dot."""
        _, dot, extension = self.name.lstrip(".").rpartition(".")
        return dot + extension if dot else ""

    @property
    def suffixes(self) -> list[str]:
        """Each extension of the name, with its dot."""
        return ["." + extension for extension in self.name.lstrip(".").split(".")[1:]]

    @property
    def stem(self) -> str:
        """The name without its last extension."""
        return self.name.removesuffix(self.suffix)

    def as_posix(self) -> str:
        """Gives the path with forward slashes."""
        return str(self).replace(self._separator, "/")

    def as_uri(self) -> str:
        """Gives the path as a `file:` URL. Deprecated for pure paths."""
        import warnings

        message = "pathlib.PurePath.as_uri() is deprecated and scheduled for removal in Python 3.19."
        warnings.warn(f"{message} Use pathlib.Path.as_uri().", DeprecationWarning, 2)
        if not self.is_absolute():
            raise ValueError("relative path can't be expressed as a file URI")
        from urllib.parse import quote

        letter = self.drive if self.drive.endswith(":") else ""
        start = f"file:///{letter}" if letter else "file:" if self.drive else "file://"
        return start + quote(os.fsencode(self.as_posix()[len(letter) :]))

    def is_absolute(self) -> bool:
        """Tells whether the path means the same from any folder."""
        return self._text.startswith("/")

    def is_reserved(self) -> bool:
        """Tells whether Windows gives the name a special meaning. Deprecated."""
        import warnings

        message = "pathlib.PurePath.is_reserved() is deprecated and scheduled for removal in Python 3.15."
        advice = "Use os.path.isreserved() to detect reserved paths on Windows."
        warnings.warn(f"{message} {advice}", DeprecationWarning, 2)
        return self._has_reserved_name()

    def _has_reserved_name(self) -> bool:
        return False

    def with_name(self, name: str) -> Self:
        """Replaces the last name."""
        if not name or name == "." or "/" in name or self._separator in name:
            raise ValueError(f"Invalid name {name!r}")
        if not self.name:
            raise ValueError(f"{self!r} has an empty name")
        return self._derive(self._text.removesuffix(self.name) + name)

    def with_stem(self, stem: str) -> Self:
        """Replaces the last name, but keeps its extension."""
        if self.suffix and not stem:
            raise ValueError(f"{self!r} has a non-empty suffix")
        return self.with_name(stem + self.suffix)

    def with_suffix(self, suffix: str) -> Self:
        """Replaces, adds or removes the last extension."""
        if not self.name:
            raise ValueError(f"{self!r} has an empty name")
        if suffix and not suffix.startswith("."):
            raise ValueError(f"Invalid suffix {suffix!r}")
        return self.with_name(self.stem + suffix)

    def _shared_names(self, other: PurePath) -> int | None:
        """Counts the names that two paths start with alike, or gives None if their anchors differ."""
        if self._separator != other._separator or self._fold(self.anchor) != self._fold(other.anchor):
            return None
        count = 0
        for mine, theirs in zip(self._names(), other._names()):
            if self._fold(mine) != self._fold(theirs):
                break
            count += 1
        return count

    def is_relative_to(self, other: Any) -> bool:
        """Tells whether the path starts with another."""
        other = self._coerce(other)
        return self._shared_names(other) == len(other._names())

    def relative_to(self, other: Any, *, walk_up: bool = False) -> Self:
        """Gives the way from another path to this one. It may start with `..` only if `walk_up` is true."""
        other = self._coerce(other)
        shared = self._shared_names(other)
        climbed = other._names()[shared:]
        if not walk_up and (shared is None or climbed):
            raise ValueError(f"{str(self)!r} is not in the subpath of {str(other)!r}")
        if ".." in climbed:
            raise ValueError(f"'..' segment in {str(other)!r} cannot be walked")
        if shared is None:
            raise ValueError(f"{str(self)!r} and {str(other)!r} have different anchors")
        return self._derive(self._separator.join([".."] * len(climbed) + self._names()[shared:]))

    def _matches(self, text: str, pattern: str, case_sensitive: bool | None, recursive: bool) -> bool:
        import glob
        import re

        if case_sensitive is None:
            case_sensitive = self._separator == "/"
        source = glob.translate(pattern, recursive=recursive, include_hidden=True, seps=self._separator)
        return re.match(source, text, 0 if case_sensitive else re.IGNORECASE) is not None

    def full_match(self, pattern: Any, *, case_sensitive: bool | None = None) -> bool:
        """Tells whether the whole path matches a shell pattern, in which `**` stands for any number of names."""
        return self._matches(self._text, self._coerce(pattern)._text, case_sensitive, True)

    def match(self, path_pattern: Any, *, case_sensitive: bool | None = None) -> bool:
        """Tells whether the end of the path matches a relative shell pattern, or all of it an absolute one."""
        pattern = self._coerce(path_pattern)
        parts, wanted = self.parts, pattern.parts
        if not wanted:
            raise ValueError("empty pattern")
        if len(parts) < len(wanted) or (pattern.anchor and len(parts) > len(wanted)):
            return False
        return all(self._matches(*pair, case_sensitive, False) for pair in zip(parts[-len(wanted) :], wanted))


class PurePosixPath(PurePath):
    """A pure path with forward slashes, in which case matters."""

    __slots__ = ()
