"""The abstract sequences."""

from _collections import deque
from abc import abstractmethod
from array import array

from ._protocols import Collection, Reversible
from ._sets import drain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "collections.abc"


def _items_from(sequence: Sequence, index: int) -> Any:
    try:
        while True:
            yield sequence[index]
            index += 1
    except IndexError:
        pass


class Sequence(Reversible, Collection):
    """Items with indices, given `__getitem__` and `__len__`."""

    __slots__ = ()
    __abc_tpflags__ = 1 << 5  # Sequence patterns match it.

    @abstractmethod
    def __getitem__(self, index: Any) -> Any:
        raise IndexError

    def __iter__(self) -> Any:
        return _items_from(self, 0)

    def __reversed__(self) -> Any:
        for index in range(len(self) - 1, -1, -1):
            yield self[index]

    def __contains__(self, value: Any) -> bool:
        return any(item is value or item == value for item in self)

    def index(self, value: Any, start: int = 0, stop: int | None = None) -> int:
        """Where the first item that is equal to a value lies, between optional bounds."""
        if start < 0:
            start = max(start + len(self), 0)
        if stop is not None and stop < 0:
            stop += len(self)
        for index, item in enumerate(_items_from(self, start), start):
            if stop is not None and index >= stop:
                break
            if item is value or item == value:
                return index
        raise ValueError

    def count(self, value: Any) -> int:
        """How many items are equal to a value."""
        return len([item for item in self if item is value or item == value])


class ByteString(Sequence):
    """Bytes or a byte array. `Buffer` replaces it."""

    __slots__ = ()


class MutableSequence(Sequence):
    """A sequence that can change, given `__setitem__`, `__delitem__` and `insert`."""

    __slots__ = ()

    @abstractmethod
    def __setitem__(self, index: Any, value: Any) -> None:
        raise IndexError

    @abstractmethod
    def __delitem__(self, index: Any) -> None:
        raise IndexError

    @abstractmethod
    def insert(self, index: int, value: Any) -> None:
        """Adds an item before an index."""
        raise IndexError

    def append(self, value: Any) -> None:
        """Adds an item at the end."""
        self.insert(len(self), value)

    def extend(self, values: Any) -> None:
        """Adds the items of an iterable at the end."""
        for value in list(values) if values is self else values:
            self.append(value)

    def __iadd__(self, values: Any) -> Any:
        self.extend(values)
        return self

    def pop(self, index: int = -1) -> Any:
        """Takes out the item at an index, by default the last."""
        item = self[index]
        del self[index]
        return item

    def remove(self, value: Any) -> None:
        """Takes out the first item that is equal to a value."""
        del self[self.index(value)]

    def clear(self) -> None:
        """Takes out every item."""
        drain(self.pop, IndexError)

    def reverse(self) -> None:
        """Puts the items in the opposite order."""
        last = len(self) - 1
        for index in range(len(self) // 2):
            self[index], self[last - index] = self[last - index], self[index]


for _class in (tuple, str, bytes, range, memoryview):
    Sequence.register(_class)
for _mutable in (list, bytearray, deque, array):
    MutableSequence.register(_mutable)
ByteString.register(bytes)
ByteString.register(bytearray)
