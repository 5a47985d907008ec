"""The types of what `open` gives. A subclass supplies the methods, which do nothing here."""

from abc import abstractmethod
from typing import Any, AnyStr, Generic

__name__ = "typing"


def _declare(cls: type, methods: str, properties: str) -> None:
    for name in methods.split() + properties.split():

        def declared(self: object, *args: Any) -> None:
            pass

        declared.__name__, declared.__qualname__ = name, f"{cls.__name__}.{name}"
        abstractmethod(declared)
        setattr(cls, name, property(declared) if name in properties.split() else declared)


class IO(Generic[AnyStr]):  # noqa: UP046
    """A file of text or of bytes."""

    __slots__ = ()


class BinaryIO(IO[bytes]):
    """A file of bytes."""

    __slots__ = ()


class TextIO(IO[str]):
    """A file of text."""

    __slots__ = ()


_declare(
    IO,
    "close fileno flush isatty read readable readline readlines seek seekable tell truncate writable write writelines "
    "__enter__ __exit__",
    "closed mode name",
)
_declare(TextIO, "", "buffer encoding errors line_buffering newlines")
