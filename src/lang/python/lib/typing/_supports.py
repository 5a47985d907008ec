"""The protocols of one conversion each."""

from abc import abstractmethod
from typing import Protocol, runtime_checkable

__name__ = "typing"


@runtime_checkable
class SupportsAbs[T](Protocol):
    """What `abs` accepts."""

    __slots__ = ()

    @abstractmethod
    def __abs__(self) -> T: ...


@runtime_checkable
class SupportsBytes(Protocol):
    """What `bytes` accepts."""

    __slots__ = ()

    @abstractmethod
    def __bytes__(self) -> bytes: ...


@runtime_checkable
class SupportsComplex(Protocol):
    """What `complex` accepts."""

    __slots__ = ()

    @abstractmethod
    def __complex__(self) -> complex: ...


@runtime_checkable
class SupportsFloat(Protocol):
    """What `float` accepts."""

    __slots__ = ()

    @abstractmethod
    def __float__(self) -> float: ...


@runtime_checkable
class SupportsIndex(Protocol):
    """What `operator.index` accepts."""

    __slots__ = ()

    @abstractmethod
    def __index__(self) -> int: ...


@runtime_checkable
class SupportsInt(Protocol):
    """What `int` accepts."""

    __slots__ = ()

    @abstractmethod
    def __int__(self) -> int: ...


@runtime_checkable
class SupportsRound[T](Protocol):
    """What `round` accepts."""

    __slots__ = ()

    @abstractmethod
    def __round__(self, ndigits: int = 0) -> T: ...
