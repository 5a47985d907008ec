"""The abstract sets."""

from abc import abstractmethod

from ._protocols import Collection, Iterable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "collections.abc"


class Set(Collection):
    """A collection of distinct items. Operators make their results with `_from_iterable`."""

    __slots__ = ()

    @classmethod
    def _from_iterable(cls: Any, it: Any) -> Any:
        return cls(it)

    def _hash(self) -> int:
        """The hash of a frozen set of the same items, for a subclass that cannot change."""
        return hash(frozenset(self))

    def __le__(self, other: Any) -> bool:
        if not isinstance(other, Set):
            return NotImplemented
        return len(self) <= len(other) and all(item in other for item in self)

    def __ge__(self, other: Any) -> bool:
        if not isinstance(other, Set):
            return NotImplemented
        return len(self) >= len(other) and all(item in self for item in other)

    def __lt__(self, other: Any) -> bool:
        return len(self) < len(other) and self.__le__(other) if isinstance(other, Set) else NotImplemented

    def __gt__(self, other: Any) -> bool:
        return len(self) > len(other) and self.__ge__(other) if isinstance(other, Set) else NotImplemented

    def __eq__(self, other: object) -> bool:
        return len(self) == len(other) and self.__le__(other) if isinstance(other, Set) else NotImplemented

    def isdisjoint(self, other: Any) -> bool:
        """Whether it has no item of an iterable."""
        return not any(item in self for item in other)

    def __and__(self, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        return self._from_iterable(item for item in other if item in self)

    def __or__(self, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        return self._from_iterable(item for operand in (self, other) for item in operand)

    def __sub__(self, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        other = _as_set(self, other)
        return self._from_iterable(item for item in self if item not in other)

    def __rsub__(self, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        return self._from_iterable(item for item in _as_set(self, other) if item not in self)

    def __xor__(self, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        other = _as_set(self, other)
        return (self - other) | (other - self)

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__


def _as_set(model: Set, items: Any) -> Any:
    return items if isinstance(items, Set) else model._from_iterable(items)


class MutableSet(Set):
    """A set that can change, given `add` and `discard`."""

    __slots__ = ()

    @abstractmethod
    def add(self, value: Any) -> None:
        """Adds an item, unless it is there."""
        raise NotImplementedError

    @abstractmethod
    def discard(self, value: Any) -> None:
        """Takes out an item, if it is there."""
        raise NotImplementedError

    def remove(self, value: Any) -> None:
        """Takes out an item, which has to be there."""
        if value not in self:
            raise KeyError(value)
        self.discard(value)

    def pop(self) -> Any:
        """Takes out some item, and returns it."""
        for item in self:
            self.discard(item)
            return item
        raise KeyError

    def clear(self) -> None:
        """Takes out every item."""
        drain(self.pop, KeyError)

    def __ior__(self, items: Any) -> Any:
        for item in items:
            self.add(item)
        return self

    def __iand__(self, items: Any) -> Any:
        for item in self - items:
            self.discard(item)
        return self

    def __isub__(self, items: Any) -> Any:
        for item in list(self) if items is self else items:
            self.discard(item)
        return self

    def __ixor__(self, items: Any) -> Any:
        for item in list(self) if items is self else _as_set(self, items):
            (self.discard if item in self else self.add)(item)
        return self


def drain(pop: Any, when_empty: type[Exception]) -> None:
    """Pops until there is nothing left."""
    try:
        while True:
            pop()
    except when_empty:
        pass


Set.register(frozenset)
MutableSet.register(set)
