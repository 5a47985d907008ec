"""The abstract mappings, and their views."""

from abc import abstractmethod
from types import MappingProxyType

from ._protocols import Collection, Sized, generic
from ._sets import Set, drain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "collections.abc"

_NO_DEFAULT = object()


class Mapping(Collection):
    """Keys with values, given `__getitem__`, `__iter__` and `__len__`."""

    __slots__ = ()
    __abc_tpflags__ = 1 << 6  # Mapping patterns match it.
    __reversed__ = None

    @abstractmethod
    def __getitem__(self, key: Any) -> Any:
        raise KeyError

    def __contains__(self, key: Any) -> bool:
        try:
            self[key]
        except KeyError:
            return False
        return True

    def __eq__(self, other: object) -> bool:
        return dict(self.items()) == dict(other.items()) if isinstance(other, Mapping) else NotImplemented

    def get(self, key: Any, default: Any = None) -> Any:
        """The value of a key, or else a default."""
        try:
            return self[key]
        except KeyError:
            return default

    def keys(self) -> KeysView:
        """A live view of the keys."""
        return KeysView(self)

    def values(self) -> ValuesView:
        """A live view of the values."""
        return ValuesView(self)

    def items(self) -> ItemsView:
        """A live view of the pairs of keys and values."""
        return ItemsView(self)


class MutableMapping(Mapping):
    """A mapping that can change, given `__setitem__` and `__delitem__`."""

    __slots__ = ()

    @abstractmethod
    def __setitem__(self, key: Any, value: Any) -> None:
        raise KeyError

    @abstractmethod
    def __delitem__(self, key: Any) -> None:
        raise KeyError

    def pop(self, key: Any, default: Any = _NO_DEFAULT) -> Any:
        """Takes out a key and returns its value, or else a default if there is one."""
        try:
            value = self[key]
        except KeyError:
            if default is _NO_DEFAULT:
                raise
            return default
        del self[key]
        return value

    def popitem(self) -> tuple[Any, Any]:
        """Takes out the first key, and returns it with its value."""
        for key in self:
            entry = key, self[key]
            del self[key]
            return entry
        raise KeyError

    def clear(self) -> None:
        """Takes out every entry."""
        drain(self.popitem, KeyError)

    def update(self, other: Any = (), /, **entries: Any) -> None:
        """Adds the entries of a mapping or of an iterable of pairs, and then the named arguments."""
        if isinstance(other, Mapping) or hasattr(other, "keys"):
            for key in other if isinstance(other, Mapping) else other.keys():
                self[key] = other[key]
        else:
            for key, value in other:
                self[key] = value
        for key, value in entries.items():
            self[key] = value

    def setdefault(self, key: Any, default: Any = None) -> Any:
        """The value of a key, which is first given a default if it has none."""
        try:
            return self[key]
        except KeyError:
            self[key] = default
        return default


class MappingView(Sized):
    __slots__ = ("_mapping",)
    __class_getitem__ = generic

    def __init__(self, mapping: Any) -> None:
        self._mapping = mapping

    def __len__(self) -> int:
        return len(self._mapping)

    def __repr__(self) -> str:
        return f"{self.__class__.__name__}({self._mapping!r})"


class KeysView(MappingView, Set):
    __slots__ = ()

    @classmethod
    def _from_iterable(cls, it: Any) -> set[Any]:
        return set(it)

    def __contains__(self, key: Any) -> bool:
        return key in self._mapping

    def __iter__(self) -> Any:
        yield from self._mapping


class ItemsView(MappingView, Set):
    __slots__ = ()
    _from_iterable = KeysView.__dict__["_from_iterable"]

    def __contains__(self, item: Any) -> bool:
        key, value = item
        try:
            found = self._mapping[key]
        except KeyError:
            return False
        return found is value or found == value

    def __iter__(self) -> Any:
        for key in self._mapping:
            yield key, self._mapping[key]


class ValuesView(MappingView, Collection):
    __slots__ = ()

    def __contains__(self, value: Any) -> bool:
        return value in ValuesView.__iter__(self)

    def __iter__(self) -> Any:
        for key in self._mapping:
            yield self._mapping[key]


Mapping.register(MappingProxyType)
MutableMapping.register(dict)
KeysView.register(type({}.keys()))
ValuesView.register(type({}.values()))
ItemsView.register(type({}.items()))
