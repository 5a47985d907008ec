"""A dict that counts."""

import operator
from _collections import _count_elements
from heapq import nlargest
from itertools import chain, repeat, starmap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, Self

__name__ = "collections"

_count_of = operator.itemgetter(1)


def _is_mapping(source: object) -> bool:
    """Settles the usual sources without loading the abstract classes."""
    if isinstance(source, dict) or not hasattr(source, "items"):
        return isinstance(source, dict)
    from collections.abc import Mapping

    return isinstance(source, Mapping)


class Counter(dict):
    """A dict from elements to their counts, in which a missing element counts as zero."""

    def __init__(self, iterable: Any = None, /, **counts: int) -> None:
        super().__init__()
        self.update(iterable, **counts)

    def __missing__(self, element: object) -> int:
        return 0

    def __delitem__(self, element: object) -> None:
        if element in self:
            super().__delitem__(element)

    def __repr__(self) -> str:
        if not self:
            return f"{self.__class__.__name__}()"
        try:
            entries = dict(self.most_common())
        except TypeError:  # The counts have no order.
            entries = dict(self)
        return f"{self.__class__.__name__}({entries!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return self.__class__, (dict(self),)

    @classmethod
    def fromkeys(cls, iterable: Any, v: Any = None) -> Any:
        raise NotImplementedError("Counter.fromkeys() is undefined.  Use Counter(iterable) instead.")

    def copy(self) -> Self:
        """A new counter of the same class and counts."""
        return self.__class__(self)

    def total(self) -> int:
        """The sum of the counts."""
        return sum(self.values())

    def most_common(self, n: int | None = None) -> list[tuple[Any, int]]:
        """All the elements, or the first `n`, with their counts, from the highest count down."""
        return sorted(self.items(), key=_count_of, reverse=True) if n is None else nlargest(n, self.items(), _count_of)

    def elements(self) -> Iterator[Any]:
        """An iterator that gives each element as many times as its count."""
        return chain.from_iterable(starmap(repeat, self.items()))

    def update(self, iterable: Any = None, /, **counts: int) -> None:
        """Adds the counts of a mapping, or one for each item of an iterable."""
        if iterable is None:
            pass
        elif not _is_mapping(iterable):
            _count_elements(self, iterable)
        elif self:
            for element, count in iterable.items():
                self[element] = count + self.get(element, 0)
        else:
            super().update(iterable)
        if counts:
            self.update(counts)

    def subtract(self, iterable: Any = None, /, **counts: int) -> None:
        """The opposite of `update`. A count may go below zero."""
        if iterable is not None:
            for element, count in iterable.items() if _is_mapping(iterable) else zip(iterable, repeat(1)):
                self[element] = self.get(element, 0) - count
        if counts:
            self.subtract(counts)

    def _all_counts(self, holds: Callable[[int, int], bool], other: Any) -> Any:
        if not isinstance(other, Counter):
            return NotImplemented
        return all(holds(self[element], other[element]) for element in chain(self, other))

    def __eq__(self, other: object) -> bool:
        return self._all_counts(operator.eq, other)

    def __ne__(self, other: object) -> bool:
        return not self == other if isinstance(other, Counter) else NotImplemented

    def __le__(self, other: Counter) -> bool:
        return self._all_counts(operator.le, other)

    def __ge__(self, other: Counter) -> bool:
        return self._all_counts(operator.ge, other)

    def __lt__(self, other: Counter) -> bool:
        return self <= other and self != other if isinstance(other, Counter) else NotImplemented

    def __gt__(self, other: Counter) -> bool:
        return self >= other and self != other if isinstance(other, Counter) else NotImplemented

    def _combined(self, combine: Callable[[int, int], int], other: Any) -> Any:
        """A new counter of the combined counts that are positive."""
        if not isinstance(other, Counter):
            return NotImplemented
        result = Counter()
        for element in chain(self, [element for element in other if element not in self]):
            if (count := combine(self[element], other[element])) > 0:
                result[element] = count
        return result

    def __add__(self, other: Counter) -> Counter:
        return self._combined(operator.add, other)

    def __sub__(self, other: Counter) -> Counter:
        return self._combined(operator.sub, other)

    def __or__(self, other: Counter) -> Counter:  # type: ignore[override]
        return self._combined(max, other)

    def __and__(self, other: Counter) -> Counter:
        return self._combined(lambda own, theirs: min(theirs, own), other)

    def __pos__(self) -> Counter:
        return Counter({element: count for element, count in self.items() if count > 0})

    def __neg__(self) -> Counter:
        return Counter({element: 0 - count for element, count in self.items() if count < 0})

    def _absorb(self, combine: Callable[[int, int], int], entries: Any) -> Self:
        """Combines some counts with its own, and then keeps only the positive ones."""
        for element, count in entries:
            self[element] = combine(self[element], count)
        for element in [element for element, count in self.items() if not count > 0]:
            del self[element]
        return self

    def __iadd__(self, other: Counter) -> Self:
        return self._absorb(operator.add, other.items())

    def __isub__(self, other: Counter) -> Self:
        return self._absorb(operator.sub, other.items())

    def __ior__(self, other: Counter) -> Self:  # type: ignore[override]
        return self._absorb(max, other.items())

    def __iand__(self, other: Counter) -> Self:
        return self._absorb(min, [(element, other[element]) for element in self])
