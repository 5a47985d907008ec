"""`Callable`, and the alias that subscripting it makes."""

from abc import ABCMeta, abstractmethod
from types import GenericAlias

from ._protocols import recognize

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "collections.abc"


def _stands_for_parameters(value: object) -> bool:
    kind = type(value)
    is_from_typing = kind.__module__ == "typing" and kind.__name__ in ("ParamSpec", "_ConcatenateGenericAlias")
    return value is ... or is_from_typing


def _shown(argument: object) -> str:
    """A type argument as an alias shows it."""
    return repr(GenericAlias(list, (argument,)))[len("list[") : -1]


class _CallableGenericAlias(GenericAlias):
    """`Callable[[A, B], R]`, whose `__args__` are the flat `(A, B, R)`."""

    __slots__ = ()

    def __new__(cls, origin: Any, arguments: Any) -> Any:
        if not isinstance(arguments, tuple) or len(arguments) != 2:
            raise TypeError("Callable must be used as Callable[[arg, ...], result].")
        parameters, result = arguments
        if isinstance(parameters, (tuple, list)):
            arguments = (*parameters, result)
        elif not _stands_for_parameters(parameters):
            raise TypeError(f"Expected a list of types, an ellipsis, ParamSpec, or Concatenate. Got {parameters}")
        return super().__new__(cls, origin, arguments)

    def __repr__(self) -> str:
        return f"collections.abc.Callable[{', '.join(map(_shown, _as_written(self.__args__)))}]"

    def __reduce__(self) -> tuple[Any, ...]:
        return _CallableGenericAlias, (Callable, _as_written(self.__args__))

    def __getitem__(self, arguments: Any) -> Any:
        return _CallableGenericAlias(Callable, _as_written(super().__getitem__(arguments).__args__))


def _as_written(flat: tuple[Any, ...]) -> tuple[Any, Any]:
    *parameters, result = flat
    if len(parameters) == 1 and isinstance(parameters[0], (tuple, list)):
        return list(parameters[0]), result
    return (parameters[0] if len(parameters) == 1 and _stands_for_parameters(parameters[0]) else parameters), result


class Callable(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = recognize("__call__")
    __class_getitem__: Any = classmethod(_CallableGenericAlias)

    @abstractmethod
    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return False
