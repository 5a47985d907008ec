"""Wrappers that keep a dict, a list or a string in the attribute `data`, for subclassing."""

import operator
from collections.abc import MutableMapping, MutableSequence, Sequence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, Self

__name__ = "collections"


def _shallow_copy(wrapper: Any, data: object) -> Any:
    """An object with the same class and attributes and other data, made without calling `__init__`."""
    copy = wrapper.__class__.__new__(wrapper.__class__)
    copy.__dict__.update(wrapper.__dict__, data=data)
    return copy


def _define(cls: type, name: str, method: Callable[..., Any]) -> None:
    method.__name__, method.__qualname__ = name, f"{cls.__name__}.{name}"
    setattr(cls, name, method)


def _compare_by_data(cls: Any) -> None:
    """Gives a class the comparisons of its data, which unwrap an operand of the same class."""

    def comparison(compare: Callable[[Any, Any], Any]) -> Callable[..., Any]:
        return lambda self, other: compare(self.data, other.data if isinstance(other, cls) else other)

    for name in ("__lt__", "__le__", "__eq__", "__gt__", "__ge__"):
        _define(cls, name, comparison(getattr(operator, name)))


class UserDict(MutableMapping):
    """A mapping that keeps its entries in the dict `data`."""

    def __init__(self, dict: Any = None, /, **entries: Any) -> None:
        self.data: Any = {}
        if dict is not None:
            self.update(dict)
        if entries:
            self.update(entries)

    @classmethod
    def fromkeys(cls, iterable: Iterable[Any], value: Any = None) -> Self:
        mapping = cls()
        for key in iterable:
            mapping[key] = value
        return mapping

    def __repr__(self) -> str:
        return repr(self.data)

    def __len__(self) -> int:
        return len(self.data)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.data)

    def __contains__(self, key: object) -> bool:
        return key in self.data

    def __getitem__(self, key: object) -> Any:
        if key in self.data:
            return self.data[key]
        if missing := getattr(self.__class__, "__missing__", None):
            return missing(self, key)
        raise KeyError(key)

    def get(self, key: object, default: Any = None) -> Any:
        return self[key] if key in self else default

    def __setitem__(self, key: object, item: Any) -> None:
        self.data[key] = item

    def __delitem__(self, key: object) -> None:
        del self.data[key]

    def __or__(self, other: Any) -> Self:
        other = other.data if isinstance(other, UserDict) else other
        return self.__class__(self.data | other) if isinstance(other, dict) else NotImplemented

    def __ror__(self, other: Any) -> Self:
        other = other.data if isinstance(other, UserDict) else other
        return self.__class__(other | self.data) if isinstance(other, dict) else NotImplemented

    def __ior__(self, other: Any) -> Self:
        self.data |= other.data if isinstance(other, UserDict) else other
        return self

    def __copy__(self) -> Self:
        return _shallow_copy(self, self.data.copy())

    def copy(self) -> Self:
        copy = _shallow_copy(self, {})
        copy.update(self)
        return copy


def _as_list(items: Any) -> list[Any]:
    return items.data if isinstance(items, UserList) else items if isinstance(items, list) else list(items)


class UserList(MutableSequence):
    """A sequence that keeps its items in the list `data`."""

    __hash__ = None  # type: ignore[assignment]

    def __init__(self, initlist: Iterable[Any] | None = None) -> None:
        self.data = [] if initlist is None else _as_list(initlist)[:]

    def __repr__(self) -> str:
        return repr(self.data)

    def __contains__(self, item: object) -> bool:
        return item in self.data

    def __len__(self) -> int:
        return len(self.data)

    def __getitem__(self, i: Any) -> Any:
        return self.__class__(self.data[i]) if isinstance(i, slice) else self.data[i]

    def __setitem__(self, i: Any, item: Any) -> None:
        self.data[i] = item

    def __delitem__(self, i: Any) -> None:
        del self.data[i]

    def __add__(self, other: Iterable[Any]) -> Self:
        return self.__class__(self.data + _as_list(other))

    def __radd__(self, other: Iterable[Any]) -> Self:
        return self.__class__(_as_list(other) + self.data)

    def __iadd__(self, other: Iterable[Any]) -> Self:
        self.data += _as_list(other)
        return self

    def __mul__(self, n: int) -> Self:
        return self.__class__(self.data * n)

    __rmul__ = __mul__

    def __imul__(self, n: int) -> Self:
        self.data *= n
        return self

    def __copy__(self) -> Self:
        return _shallow_copy(self, self.data[:])

    def copy(self) -> Self:
        return self.__class__(self)

    def append(self, item: Any) -> None:
        self.data.append(item)

    def extend(self, other: Iterable[Any]) -> None:
        self.data.extend(other.data if isinstance(other, UserList) else other)

    def insert(self, i: int, item: Any) -> None:
        self.data.insert(i, item)

    def pop(self, i: int = -1) -> Any:
        return self.data.pop(i)

    def remove(self, item: Any) -> None:
        self.data.remove(item)

    def clear(self) -> None:
        self.data.clear()

    def count(self, item: Any) -> int:
        return self.data.count(item)

    def index(self, item: Any, *bounds: int) -> int:
        return self.data.index(item, *bounds)

    def reverse(self) -> None:
        self.data.reverse()

    def sort(self, /, **options: Any) -> None:
        self.data.sort(**options)


def _unwrapped(value: Any) -> Any:
    return value.data if isinstance(value, UserString) else value


class UserString(Sequence):
    """A sequence that keeps its text in the string `data`, and has the methods of one."""

    maketrans = str.maketrans

    def __init__(self, seq: object) -> None:
        self.data: str = seq if isinstance(seq, str) else str(_unwrapped(seq))

    def __repr__(self) -> str:
        return repr(self.data)

    def __str__(self) -> str:
        return str(self.data)

    def __int__(self) -> int:
        return int(self.data)

    def __float__(self) -> float:
        return float(self.data)

    def __complex__(self) -> complex:
        return complex(self.data)

    def __hash__(self) -> int:
        return hash(self.data)

    def __getnewargs__(self) -> tuple[str]:
        return (self.data,)

    def __len__(self) -> int:
        return len(self.data)

    def __contains__(self, part: object) -> bool:
        return _unwrapped(part) in self.data

    def __getitem__(self, index: Any) -> Self:
        return self.__class__(self.data[index])

    def __add__(self, other: object) -> Self:
        return self.__class__(self.data + str(_unwrapped(other)))

    def __radd__(self, other: object) -> Self:
        return self.__class__(str(other) + self.data)

    def __mul__(self, n: int) -> Self:
        return self.__class__(self.data * n)

    __rmul__ = __mul__

    def __mod__(self, arguments: object) -> Self:
        return self.__class__(self.data % arguments)

    def __rmod__(self, template: object) -> Self:
        return self.__class__(str(template) % self)

    def encode(self, encoding: str | None = "utf-8", errors: str | None = "strict") -> bytes:
        return self.data.encode("utf-8" if encoding is None else encoding, "strict" if errors is None else errors)

    def format(self, /, *arguments: object, **named: object) -> str:
        return self.data.format(*arguments, **named)


def _forward_to_string(name: str, wraps_result: bool) -> None:
    def method(self: UserString, /, *arguments: Any, **named: Any) -> Any:
        result = getattr(self.data, name)(*map(_unwrapped, arguments), **named)
        return self.__class__(result) if wraps_result else result

    _define(UserString, name, method)


_compare_by_data(UserList)
_compare_by_data(UserString)
for _name in (
    "capitalize casefold center expandtabs ljust lower lstrip removeprefix removesuffix replace rjust rstrip strip "
    "swapcase title translate upper zfill"
).split():
    _forward_to_string(_name, wraps_result=True)
for _name in (
    "count endswith find format_map index isalnum isalpha isascii isdecimal isdigit isidentifier islower isnumeric "
    "isprintable isspace istitle isupper join partition rfind rindex rpartition rsplit split splitlines startswith"
).split():
    _forward_to_string(_name, wraps_result=False)
