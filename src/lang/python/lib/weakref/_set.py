"""A set that drops an item when it dies."""

from _weakref import ref
from collections.abc import MutableSet

from ._mappings import holds, remover

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

__name__ = "weakref"


class WeakSet(MutableSet):
    """A set that does not keep its items alive."""

    def __init__(self, data: Iterable[Any] | None = None) -> None:
        self.data: dict[ref, None] = {}
        self._remove = remover(self)
        self.update(data or ())

    def __iter__(self) -> Iterator[Any]:
        return (item for reference in list(self.data) if (item := reference()) is not None)

    def __len__(self) -> int:
        return len(self.data)

    def __contains__(self, item: object) -> bool:
        return holds(self.data, item)

    def __repr__(self) -> str:
        return repr(set(self.data))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (list(self),)

    def add(self, item: Any) -> None:
        self.data[ref(item, self._remove)] = None

    def discard(self, item: Any) -> None:
        self.data.pop(ref(item), None)

    def clear(self) -> None:
        self.data.clear()

    def pop(self) -> Any:
        while self.data:
            if (item := self.data.popitem()[0]()) is not None:
                return item
        raise KeyError("pop from empty WeakSet")

    def copy(self) -> WeakSet:
        return type(self)(self)

    def update(self, other: Iterable[Any]) -> None:
        for item in other:
            self.add(item)

    def difference_update(self, other: Any) -> None:
        self.__isub__(other)

    def intersection_update(self, other: Any) -> None:
        self.__iand__(other)

    def symmetric_difference_update(self, other: Any) -> None:
        self.__ixor__(other)

    def issubset(self, other: Iterable[Any]) -> bool:
        return set(self).issubset(other)

    def issuperset(self, other: Iterable[Any]) -> bool:
        return all(item in self for item in other)

    union, intersection = MutableSet.__or__, MutableSet.__and__
    difference, symmetric_difference = MutableSet.__sub__, MutableSet.__xor__
