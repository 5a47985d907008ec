"""Mappings that drop an entry when its key or its value dies.

A collection may come at any time, so each iteration runs over a copy.
"""

from _weakref import ref
from collections.abc import Mapping, MutableMapping

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__name__ = "weakref"


class _WeakMapping(MutableMapping):
    data: dict[Any, Any]

    def __len__(self) -> int:
        return len(self.data)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} at {id(self):#x}>"

    def keys(self) -> Any:
        return (key for key, _ in self.items())

    def values(self) -> Any:
        return (value for _, value in self.items())

    __iter__ = keys

    def clear(self) -> None:
        self.data.clear()

    def copy(self) -> Any:
        made = type(self)()
        made.update(self.items())
        return made

    __copy__ = copy

    def __ior__(self, other: Any) -> Any:
        self.update(other)
        return self

    def __or__(self, other: Any) -> Any:
        return self.copy().__ior__(other) if isinstance(other, Mapping) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return type(self)().__ior__(other).__ior__(self) if isinstance(other, Mapping) else NotImplemented


class KeyedRef(ref):
    """A reference that knows the key under which it is stored."""

    __slots__ = ("key",)
    key: Any


class WeakValueDictionary(_WeakMapping):
    """A mapping that does not keep its values alive."""

    def __init__(self, other: Any = (), /, **kwargs: Any) -> None:
        def remove(dead: KeyedRef, owner: Any = ref(self)) -> None:  # noqa: B008
            mapping = owner()
            if mapping is not None and mapping.data.get(dead.key) is dead:
                del mapping.data[dead.key]

        self.data, self._remove = {}, remove
        self.update(other or (), **kwargs)

    def __getitem__(self, key: Any) -> Any:
        value = self.data[key]()
        if value is None:
            raise KeyError(key)
        return value

    def __setitem__(self, key: Any, value: Any) -> None:
        reference = KeyedRef(value, self._remove)
        reference.key = key
        self.data[key] = reference

    def __delitem__(self, key: Any) -> None:
        del self.data[key]

    def get(self, key: Any, default: Any = None) -> Any:
        reference = self.data.get(key)
        value = None if reference is None else reference()
        return default if value is None else value

    def items(self) -> Any:
        for key, reference in list(self.data.items()):
            if (value := reference()) is not None:
                yield key, value

    def popitem(self) -> tuple[Any, Any]:
        while True:
            key, reference = self.data.popitem()
            if (value := reference()) is not None:
                return key, value

    def __deepcopy__(self, memo: Any) -> Any:
        from copy import deepcopy

        return type(self)((deepcopy(key, memo), value) for key, value in self.items())

    def valuerefs(self) -> list[KeyedRef]:
        """Lists the references to the values."""
        return list(self.data.values())

    def itervaluerefs(self) -> Iterator[KeyedRef]:
        """Iterates over the references to the values."""
        return iter(self.valuerefs())


class WeakKeyDictionary(_WeakMapping):
    """A mapping that does not keep its keys alive."""

    def __init__(self, dict: Any = None) -> None:
        self.data, self._remove = {}, remover(self)
        self.update(dict or ())

    def __getitem__(self, key: Any) -> Any:
        return self.data[ref(key)]

    def __setitem__(self, key: Any, value: Any) -> None:
        self.data[ref(key, self._remove)] = value

    def __delitem__(self, key: Any) -> None:
        del self.data[ref(key)]

    def __contains__(self, key: object) -> bool:
        return holds(self.data, key)

    def get(self, key: Any, default: Any = None) -> Any:
        return self.data.get(ref(key), default)

    def items(self) -> Any:
        for reference, value in list(self.data.items()):
            if (key := reference()) is not None:
                yield key, value

    def popitem(self) -> tuple[Any, Any]:
        while True:
            reference, value = self.data.popitem()
            if (key := reference()) is not None:
                return key, value

    def __deepcopy__(self, memo: Any) -> Any:
        from copy import deepcopy

        return type(self)([(key, deepcopy(value, memo)) for key, value in self.items()])

    def keyrefs(self) -> list[ref]:
        """Lists the references to the keys."""
        return list(self.data)


def remover(container: Any) -> Any:
    """The callback that takes a dead reference out of a container's `data`, without keeping the container alive."""
    owner = ref(container)

    def remove(dead: ref) -> None:
        if (living := owner()) is not None:
            living.data.pop(dead, None)

    return remove


def holds(references: dict[ref, Any], target: object) -> bool:
    try:
        reference = ref(target)
    except TypeError:
        return False
    return reference in references
