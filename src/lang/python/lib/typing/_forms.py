"""The special forms: names such as `Optional` and `Literal`, which are no classes."""

import sys
from _typing import ForwardRef, ParamSpec, Union, _idfunc

from ._alias import Alias, _ConcatenateGenericAlias, as_tuple, checked_type, spell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "typing"


class Joinable:
    """Something that `|` puts in a union, and that is pickled by name."""

    __qualname__: str

    def __or__(self, other: object) -> Any:
        return Union[self, other]

    def __ror__(self, other: object) -> Any:
        return Union[other, self]

    def __reduce__(self) -> str:
        return self.__qualname__


class _SpecialForm(Joinable):
    __iter__ = None

    def __init__(self, name: str, subscript: Any = None) -> None:
        self._name = self.__name__ = self.__qualname__ = name
        self._subscript = subscript

    def __getitem__(self, key: Any) -> Any:
        if self._subscript is None:
            raise TypeError(f"{self} is not subscriptable")
        return self._subscript(self, key)

    def __repr__(self) -> str:
        return f"typing.{self._name}"

    def __call__(self, *args: object, **kwargs: object) -> None:
        raise TypeError(f"Cannot instantiate {self!r}")

    def __mro_entries__(self, bases: object) -> None:
        raise TypeError(f"Cannot subclass {self!r}")

    def __instancecheck__(self, instance: object) -> bool:
        raise TypeError(f"{self} cannot be used with isinstance()")

    def __subclasscheck__(self, subclass: object) -> bool:
        raise TypeError(f"{self} cannot be used with issubclass()")


class LiteralAlias(Alias):
    def _key(self) -> object:
        return frozenset((value, type(value)) for value in self.__args__)


class AnnotatedAlias(Alias):
    __metadata__: tuple[Any, ...]

    def __new__(cls, origin: Any, metadata: tuple[Any, ...]) -> Any:
        if isinstance(origin, AnnotatedAlias):
            origin, metadata = origin.__origin__, origin.__metadata__ + metadata
        self = super().__new__(cls, origin, (origin,), "Annotated")
        self.__metadata__ = metadata
        return self

    def copy_with(self, args: tuple[Any, ...]) -> Any:
        return AnnotatedAlias(args[0], self.__metadata__)

    def _key(self) -> object:
        return self.__origin__, *self.__metadata__

    _subscript = _key

    def __repr__(self) -> str:
        return f"typing.Annotated[{spell(self.__origin__)}, {', '.join(map(repr, self.__metadata__))}]"

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.__origin__(*args, **kwargs)

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[type, ...]:
        return (self.__origin__,)


def _one_type(form: _SpecialForm, key: Any) -> Any:
    return Alias(form, (checked_type(key, f"{form} accepts only single type."),), form._name)


def _optional(form: _SpecialForm, key: Any) -> Any:
    return Union[checked_type(key, f"{form} requires a single type."), None]


def _literal(form: _SpecialForm, key: Any) -> Any:
    values = [value for item in as_tuple(key) for value in (item.__args__ if type(item) is LiteralAlias else (item,))]
    try:
        values = list({(value, type(value)): value for value in values}.values())
    except TypeError:
        pass
    return LiteralAlias(form, tuple(values), form._name)


def _annotated(form: _SpecialForm, key: Any) -> Any:
    if not isinstance(key, tuple) or len(key) < 2:
        raise TypeError("Annotated[...] should be used with at least two arguments (a type and an annotation).")
    return AnnotatedAlias(checked_type(key[0], "Annotated[t, ...]: t must be a type."), key[1:])


def _concatenate(form: _SpecialForm, key: Any) -> Any:
    if key == ():
        raise TypeError("Cannot take a Concatenate of no types.")
    *leading, last = as_tuple(key)
    if last is not ... and not isinstance(last, ParamSpec):
        raise TypeError("The last parameter to Concatenate should be a ParamSpec variable or ellipsis.")
    leading = [checked_type(item, "Concatenate[arg, ...]: each arg must be a type.") for item in leading]
    return _ConcatenateGenericAlias(form, (*leading, last), form._name)


Annotated = _SpecialForm("Annotated", _annotated)
ClassVar = _SpecialForm("ClassVar", _one_type)
Concatenate = _SpecialForm("Concatenate", _concatenate)
Final = _SpecialForm("Final", _one_type)
Literal = _SpecialForm("Literal", _literal)
LiteralString = _SpecialForm("LiteralString")
Never = _SpecialForm("Never")
NoReturn = _SpecialForm("NoReturn")
NotRequired = _SpecialForm("NotRequired", _one_type)
Optional = _SpecialForm("Optional", _optional)
ReadOnly = _SpecialForm("ReadOnly", _one_type)
Required = _SpecialForm("Required", _one_type)
Self = _SpecialForm("Self")
TypeAlias = _SpecialForm("TypeAlias")
TypeGuard = _SpecialForm("TypeGuard", _one_type)
TypeIs = _SpecialForm("TypeIs", _one_type)


def qualifiers(annotation: Any) -> set[str]:
    """The names of the forms around a type, as in `ReadOnly[Required[int]]`, even if the type is not yet defined."""
    names = set()
    while isinstance(annotation, Alias) and annotation._name in ("Annotated", "NotRequired", "ReadOnly", "Required"):
        names.add(annotation._name)
        annotation = annotation.__args__[0]
    if isinstance(annotation, ForwardRef):
        for opening in annotation.__forward_arg__.split("[")[:-1]:
            names.add(opening.rpartition(".")[2])
    return names


class NewType(Joinable):
    """A type that a checker keeps apart from its base. Calling it gives the argument."""

    __call__ = staticmethod(_idfunc)

    def __init__(self, name: str, tp: Any) -> None:
        self.__qualname__ = name
        self.__name__ = name.rpartition(".")[2]
        self.__supertype__ = tp
        self.__module__ = sys._getframemodulename(1) or "__main__"

    def __repr__(self) -> str:
        return f"{self.__module__}.{self.__qualname__}"

    def __mro_entries__(self, bases: object) -> None:
        raise TypeError(
            f"Cannot subclass an instance of NewType. Perhaps you were looking for: `NewType(name, {self})`"
        )
