"""What subscripting a name of `typing` gives. The native base finds and fills in the type variables."""

from _typing import ForwardRef, Generic, ParamSpec, Unpack, _GenericAlias
from types import NoneType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "typing"


def as_type(value: Any) -> Any:
    """The type that an argument stands for."""
    if value is None:
        return NoneType
    return ForwardRef(value) if isinstance(value, str) else value


def checked_type(value: Any, complaint: str) -> Any:
    if type(value) is tuple:
        raise TypeError(f"{complaint} Got {value!r:.100}.")
    return as_type(value)


def as_tuple(key: Any) -> tuple[Any, ...]:
    return key if isinstance(key, tuple) else (key,)


def spell(*values: Any) -> str:
    from annotationlib import type_repr

    return ", ".join(f"[{spell(*value)}]" if type(value) is tuple else type_repr(value) for value in values)


def is_open_signature(value: Any) -> bool:
    """Whether a value stands for a whole parameter list, and not for one type in it."""
    return value is ... or isinstance(value, (ParamSpec, _ConcatenateGenericAlias))


def with_generic(origin: type, entry: object, bases: tuple[Any, ...]) -> tuple[type, ...]:
    """The bases that an alias of a collection stands for. `Generic` comes last, unless a later base brings it."""
    own = () if origin in bases else (origin,)
    for base in bases[bases.index(entry) + 1 :]:
        if type(base).__module__ == "typing" and not isinstance(base, type) and hasattr(base, "__origin__"):
            return own
        if isinstance(base, type) and issubclass(base, Generic):
            return own
    return (*own, Generic)


class Alias(_GenericAlias):
    """A subscripted name, such as `List[int]` or `Final[str]`."""

    _name: str

    def __new__(cls, origin: Any, args: tuple[Any, ...], name: str) -> Any:
        self = super().__new__(cls, origin, args)
        self._name = self.__name__ = self.__qualname__ = name
        return self

    def copy_with(self, args: tuple[Any, ...]) -> Any:
        return type(self)(self.__origin__, tuple(args), self._name)

    def _key(self) -> object:
        return self.__origin__, self.__args__

    def _subscript(self) -> object:
        """What goes in the brackets to make this alias again."""
        return self.__args__[0] if len(self.__args__) == 1 else self.__args__

    def __getitem__(self, key: Any) -> Any:
        return self.copy_with(super().__getitem__(key).__args__)

    def __iter__(self) -> Any:
        yield Unpack[self]

    def __eq__(self, other: object) -> bool:
        if type(other) is type(self):
            return self._key() == other._key()
        return False if hasattr(other, "__origin__") else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        return f"typing.{self._name}[{spell(*self.__args__) or '()'}]"

    def __reduce__(self) -> tuple[Any, ...]:
        import operator
        import typing

        return operator.getitem, (getattr(typing, self._name), self._subscript())

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        refuse_builtin(self._name, self.__origin__)
        return super().__call__(*args, **kwargs)

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[type, ...]:
        if not isinstance(self.__origin__, type):
            raise TypeError(f"Cannot subclass {self!r}")
        return with_generic(self.__origin__, self, bases)


def refuse_builtin(name: str, origin: Any) -> None:
    if origin in (list, dict, set, frozenset, tuple, type):
        raise TypeError(f"Type {name} cannot be instantiated; use {origin.__name__}() instead")


class _ConcatenateGenericAlias(Alias):
    def copy_with(self, args: tuple[Any, ...]) -> Any:
        *leading, last = args
        if isinstance(last, (list, tuple)):
            return (*leading, *last)
        return super().copy_with((*leading, *last.__args__) if isinstance(last, _ConcatenateGenericAlias) else args)
