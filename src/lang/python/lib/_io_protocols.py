"""`io.Reader` and `io.Writer`."""

from abc import ABC, abstractmethod

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "io"


class _Protocol(ABC):  # noqa: B024
    __slots__ = ()
    __class_getitem__: Any = classmethod(type(list[int]))

    @classmethod
    def __subclasshook__(cls, subclass: type) -> Any:
        is_met = cls in (Reader, Writer) and all(getattr(subclass, name, None) for name in cls.__abstractmethods__)
        return is_met or NotImplemented


class Reader(_Protocol):
    """Whatever can be read."""

    __slots__ = ()

    @abstractmethod
    def read(self, size: int = -1, /) -> Any:
        """Reads at most `size` items."""


class Writer(_Protocol):
    """Whatever can be written."""

    __slots__ = ()

    @abstractmethod
    def write(self, data: Any, /) -> int:
        """Writes the data, and returns how many items it had."""
