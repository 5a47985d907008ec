"""Several mappings seen as one."""

from collections.abc import Mapping, MutableMapping

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, Self

__name__ = "collections"

# The ids of the chains whose `repr` is under way.
_being_shown: set[int] = set()


class ChainMap(MutableMapping):
    """Reads from the first of its `maps` that has a key, and writes to the first of all."""

    def __init__(self, *maps: Any) -> None:
        self.maps = list(maps) or [{}]

    @classmethod
    def fromkeys(cls, iterable: Iterable[Any], value: Any = None, /) -> Self:
        """A chain of one dict, in which each of some keys has the same value."""
        return cls(dict.fromkeys(iterable, value))

    def __missing__(self, key: object) -> Any:
        raise KeyError(key)

    def __getitem__(self, key: object) -> Any:
        for mapping in self.maps:
            try:
                return mapping[key]
            except KeyError:
                continue
        return self.__missing__(key)

    def __contains__(self, key: object) -> bool:
        for mapping in self.maps:
            if key in mapping:
                return True
        return False

    def get(self, key: object, default: Any = None) -> Any:
        return self[key] if key in self else default

    def __iter__(self) -> Iterator[Any]:
        return iter({key: None for mapping in reversed(self.maps) for key in mapping})

    def __len__(self) -> int:
        return len({key for mapping in self.maps for key in mapping})

    def __bool__(self) -> bool:
        return any(self.maps)

    def __repr__(self) -> str:
        if id(self) in _being_shown:
            return "..."
        _being_shown.add(id(self))
        try:
            return f"{self.__class__.__name__}({', '.join(map(repr, self.maps))})"
        finally:
            _being_shown.discard(id(self))

    def copy(self) -> Self:
        """A chain of a copy of the first mapping, and of the others themselves."""
        first, *others = self.maps
        return self.__class__(first.copy(), *others)

    __copy__ = copy

    def new_child(self, m: Any = None, **entries: Any) -> Self:
        """A chain with one more mapping in front, by default a new dict."""
        if m is None:
            m = entries
        elif entries:
            m.update(entries)
        return self.__class__(m, *self.maps)

    @property
    def parents(self) -> Self:
        """A chain of all the mappings but the first."""
        return self.__class__(*self.maps[1:])

    def __setitem__(self, key: object, value: Any) -> None:
        self.maps[0][key] = value

    def __delitem__(self, key: object) -> None:
        try:
            del self.maps[0][key]
        except KeyError:
            raise KeyError(f"Key not found in the first mapping: {key!r}")

    def pop(self, key: object, *default: Any) -> Any:
        """Takes a key out of the first mapping and returns its value, or else a default if there is one."""
        try:
            return self.maps[0].pop(key, *default)
        except KeyError:
            raise KeyError(f"Key not found in the first mapping: {key!r}")

    def popitem(self) -> tuple[Any, Any]:
        """Takes an entry out of the first mapping."""
        try:
            return self.maps[0].popitem()
        except KeyError:
            raise KeyError("No keys found in the first mapping.")

    def clear(self) -> None:
        """Empties the first mapping."""
        self.maps[0].clear()

    def __ior__(self, other: Any) -> Self:
        self.maps[0].update(other)
        return self

    def __or__(self, other: Any) -> Self:
        return self.copy().__ior__(other) if isinstance(other, Mapping) else NotImplemented

    def __ror__(self, other: Any) -> Self:
        if not isinstance(other, Mapping):
            return NotImplemented
        merged = dict(other)
        for mapping in reversed(self.maps):
            merged.update(mapping)
        return self.__class__(merged)
