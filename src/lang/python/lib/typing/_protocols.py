"""Protocols: classes that are matched by their members, and not by inheritance."""

import sys
from _typing import Generic
from abc import ABCMeta

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "typing"

_MACHINERY = frozenset(
    "__abstractmethods__ __annotate__ __annotate_func__ __annotations__ __annotations_cache__ __class_getitem__ "
    "__dict__ __doc__ __final__ __firstlineno__ __init__ __match_args__ __module__ __new__ __orig_bases__ "
    "__non_callable_proto_members__ __orig_class__ __parameters__ __protocol_attrs__ __slots__ __static_attributes__ "
    "__subclasshook__ __type_params__ __weakref__ _is_protocol _is_runtime_protocol".split()
)
_STRUCTURAL_BASES = {
    "collections.abc": "AsyncIterable AsyncIterator Awaitable Buffer Callable Collection Container Hashable Iterable "
    "Iterator Reversible Sized",
    "contextlib": "AbstractAsyncContextManager AbstractContextManager",
    "io": "Reader Writer",
    "os": "PathLike",
}
_NOT_RUNTIME = "Instance and class checks can only be used with @runtime_checkable protocols"
_ABSENT = object()


def _annotated_names(cls: Any) -> Any:
    try:
        return cls.__annotations__
    except NameError:
        return cls.__annotate__(3)


def _members(cls: type) -> set[str]:
    bases = [base for base in cls.__mro__[:-1] if base.__name__ not in ("Protocol", "Generic")]
    names = {name for base in bases for name in (*vars(base), *_annotated_names(base))}
    return {name for name in names - _MACHINERY if not name.startswith("_abc_")}


def _may_be_base(base: type) -> bool:
    is_structural = base.__name__ in _STRUCTURAL_BASES.get(base.__module__, "").split()
    return base is object or base is Generic or is_structural or getattr(base, "_is_protocol", False)


def _asked_by_library() -> bool:
    """Whether a check comes from `singledispatch` or from `__instancecheck__` below, and so must not be refused."""
    return sys._getframemodulename(2) in ("functools", "typing")


def _has_members(instance: object, protocol: Any) -> bool:
    """Looks for a protocol's members without running descriptors or `__getattr__`."""
    try:
        own = object.__getattribute__(instance, "__dict__")
    except AttributeError:
        own = {}
    classes = type(instance).__mro__
    if isinstance(instance, type):
        classes = instance.__mro__ + classes
    for name in protocol.__protocol_attrs__:
        value = own.get(name, _ABSENT)
        if value is _ABSENT:
            for base in classes:
                value = base.__dict__.get(name, _ABSENT)
                if value is not _ABSENT:
                    break
            else:
                return False
        if value is None and name not in protocol.__non_callable_proto_members__:
            return False
    return True


class _ProtocolMeta(ABCMeta):
    _is_protocol: bool
    _is_runtime_protocol: bool
    __non_callable_proto_members__: set[str]

    def __init__(cls, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if cls._is_protocol:
            for base in cls.__bases__:
                if not _may_be_base(base):
                    raise TypeError(f"Protocols can only inherit from other protocols, got {base!r}")
            cls.__protocol_attrs__ = _members(cls)

    def __subclasscheck__(cls, other: Any) -> bool:
        if cls is Protocol:
            return type.__subclasscheck__(cls, other)
        if cls._is_protocol and not _asked_by_library():
            if not isinstance(other, type):
                raise TypeError("issubclass() arg 1 must be a class")
            if not cls._is_runtime_protocol:
                raise TypeError(_NOT_RUNTIME)
            data = getattr(cls, "__non_callable_proto_members__", None)
            if data and vars(cls).get("__subclasshook__") is _match_class:
                raise TypeError(
                    "Protocols with non-method members don't support issubclass(). "
                    f"Non-method members: {', '.join(map(repr, sorted(data)))}."
                )
        return ABCMeta.__subclasscheck__(cls, other)

    def __instancecheck__(cls, instance: object) -> bool:
        if cls is Protocol:
            return type.__instancecheck__(cls, instance)
        if not cls._is_protocol:
            return ABCMeta.__instancecheck__(cls, instance)
        if not cls._is_runtime_protocol and not _asked_by_library():
            raise TypeError(_NOT_RUNTIME)
        return ABCMeta.__instancecheck__(cls, instance) or _has_members(instance, cls)


def _class_has(other: type, name: str) -> bool:
    for base in other.__mro__:
        if name in base.__dict__:
            return base.__dict__[name] is not None
        if getattr(other, "_is_protocol", False) and name in _annotated_names(base):
            return True
    return False


def _hook(cls: Any, other: type) -> Any:
    if cls._is_protocol and all(_class_has(other, name) for name in cls.__protocol_attrs__):
        return True
    return NotImplemented


_match_class: Any = classmethod(_hook)


def _refuse_or_pass_on(self: Any, *args: Any, **kwargs: Any) -> None:
    """The `__init__` of a protocol. A concrete subclass takes the first real one in its hierarchy."""
    cls = type(self)
    if cls._is_protocol:
        raise TypeError("Protocols cannot be instantiated")
    if cls.__init__ is _refuse_or_pass_on:
        found = (vars(base).get("__init__", _refuse_or_pass_on) for base in cls.__mro__)
        cls.__init__ = next(init for init in found if init is not _refuse_or_pass_on)
        cls.__init__(self, *args, **kwargs)


class Protocol(Generic, metaclass=_ProtocolMeta):
    """The base of a class that lists the members which its instances must have."""

    __slots__ = ()
    _is_protocol = True
    _is_runtime_protocol = False

    def __init_subclass__(cls: Any, *args: Any, **kwargs: Any) -> None:
        super().__init_subclass__(*args, **kwargs)
        if not vars(cls).get("_is_protocol"):
            cls._is_protocol = Protocol in cls.__bases__
        if "__subclasshook__" not in vars(cls):
            cls.__subclasshook__ = _match_class
        if cls._is_protocol and cls.__init__ is object.__init__:
            cls.__init__ = _refuse_or_pass_on


def runtime_checkable(cls: Any) -> Any:
    """Lets a protocol be used with `isinstance` and `issubclass`."""
    if not issubclass(cls, Generic) or not getattr(cls, "_is_protocol", False):
        raise TypeError(f"@runtime_checkable can be only applied to protocol classes, got {cls!r}")
    cls._is_runtime_protocol = True
    cls.__non_callable_proto_members__ = {
        name for name in cls.__protocol_attrs__ if not callable(getattr(cls, name, 0))
    }
    return cls


def is_protocol(tp: object, /) -> bool:
    """Tells whether something is a protocol class."""
    return isinstance(tp, type) and getattr(tp, "_is_protocol", False) and tp is not Protocol


def get_protocol_members(tp: Any, /) -> frozenset[str]:
    """Gives the names that a protocol asks for."""
    if not is_protocol(tp):
        raise TypeError(f"{tp!r} is not a Protocol")
    return frozenset(tp.__protocol_attrs__)
