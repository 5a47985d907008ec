"""Support for type hints. This file holds what nearly every user imports, and the rest loads on first use."""

from _typing import (
    ForwardRef,
    Generic,
    NoDefault,
    ParamSpec,
    ParamSpecArgs,
    ParamSpecKwargs,
    TypeAliasType,
    TypeVar,
    TypeVarTuple,
    Union,
    Unpack,
    _GenericAlias,  # noqa: F401
)

import _lazy

_PARTS = {
    "_forms": "Annotated ClassVar Concatenate Final Literal LiteralString Never NewType NoReturn NotRequired Optional "
    "ReadOnly Required Self TypeAlias TypeGuard TypeIs _SpecialForm",
    "_collections": "AbstractSet AsyncContextManager AsyncGenerator AsyncIterable AsyncIterator Awaitable ByteString "
    "Callable ChainMap Collection Container ContextManager Coroutine Counter DefaultDict Deque Dict FrozenSet "
    "Generator Hashable ItemsView Iterable Iterator KeysView List Mapping MappingView Match MutableMapping "
    "MutableSequence MutableSet OrderedDict Pattern Reversible Sequence Set Sized Tuple Type ValuesView",
    "_hints": "evaluate_forward_ref get_args get_origin get_type_hints",
    "_protocols": "Protocol get_protocol_members is_protocol runtime_checkable _ProtocolMeta",
    "_records": "NamedTuple TypedDict is_typeddict",
    "_supports": "SupportsAbs SupportsBytes SupportsComplex SupportsFloat SupportsIndex SupportsInt SupportsRound",
    "_streams": "BinaryIO IO TextIO",
    "_markers": "assert_never assert_type clear_overloads dataclass_transform final get_overloads no_type_check "
    "no_type_check_decorator overload override reveal_type",
}
__getattr__, __dir__ = _lazy.members(globals(), **_PARTS)

__all__ = [
    "Any",
    "AnyStr",
    "ForwardRef",
    "Generic",
    "NoDefault",
    "ParamSpec",
    "ParamSpecArgs",
    "ParamSpecKwargs",
    "TYPE_CHECKING",
    "Text",
    "TypeAliasType",
    "TypeVar",
    "TypeVarTuple",
    "Union",
    "Unpack",
    "cast",
]
__all__ += [name for name in " ".join(_PARTS.values()).split() if name[0] != "_"]

TYPE_CHECKING = False
Text = str
AnyStr = TypeVar("AnyStr", bytes, str)


class _AnyMeta(type):
    def __instancecheck__(cls, instance: object) -> bool:
        if cls is Any:
            raise TypeError("typing.Any cannot be used with isinstance()")
        return super().__instancecheck__(instance)

    def __repr__(cls) -> str:
        return "typing.Any" if cls is Any else super().__repr__()


class Any(metaclass=_AnyMeta):
    """The type that is compatible with every other."""

    def __new__(cls, *args: object, **kwargs: object) -> Any:
        if cls is Any:
            raise TypeError("Any cannot be instantiated")
        return super().__new__(cls)


def cast(typ: object, val: object) -> object:
    """Gives `val`, which a type checker takes to be a `typ`."""
    return val
