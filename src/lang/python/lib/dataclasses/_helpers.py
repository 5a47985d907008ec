"""The functions that read, convert and copy dataclasses."""

import sys
import types

from . import _FIELD, _FIELD_CLASSVAR, _FIELD_INITVAR, MISSING, Field, dataclass

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "dataclasses"

_IMMUTABLE = frozenset({types.NoneType, bool, int, float, complex, str, bytes})


def fields(class_or_instance: Any) -> tuple[Field, ...]:
    """Gives the fields of a dataclass, without its `ClassVar`s and `InitVar`s."""
    known = getattr(class_or_instance, "__dataclass_fields__", None)
    if known is None:
        raise TypeError("must be called with a dataclass type or instance")
    return tuple([field for field in known.values() if field._field_type is _FIELD])


def is_dataclass(obj: object) -> bool:
    """Tells whether something is a dataclass or an instance of one."""
    return hasattr(obj if isinstance(obj, type) else type(obj), "__dataclass_fields__")


def _require_instance(obj: object, function: str) -> None:
    if not hasattr(type(obj), "__dataclass_fields__"):
        raise TypeError(f"{function}() should be called on dataclass instances")


def _convert(value: Any, build: Any) -> Any:
    """Copies a value deeply, with `build` making what stands for each dataclass from its names and values."""
    kind = type(value)
    if kind in _IMMUTABLE:
        return value
    if hasattr(kind, "__dataclass_fields__"):
        return build([(field.name, _convert(getattr(value, field.name), build)) for field in fields(value)])
    if isinstance(value, (list, tuple)):
        items = [_convert(item, build) for item in value]
        return kind(*items) if hasattr(value, "_fields") else kind(items)
    if isinstance(value, dict):
        entries = {_convert(key, build): _convert(item, build) for key, item in value.items()}
        return kind(getattr(value, "default_factory"), entries) if hasattr(kind, "default_factory") else kind(entries)
    import copy

    return copy.deepcopy(value)


def asdict(obj: object, *, dict_factory: Any = dict) -> Any:
    """Converts an instance, and those inside it, to dicts."""
    _require_instance(obj, "asdict")
    return _convert(obj, dict_factory)


def astuple(obj: object, *, tuple_factory: Any = tuple) -> Any:
    """Converts an instance, and those inside it, to tuples."""
    _require_instance(obj, "astuple")
    return _convert(obj, lambda pairs: tuple_factory([value for _, value in pairs]))


def replace(obj: Any, /, **changes: Any) -> Any:
    """Makes a new instance in which some fields differ."""
    _require_instance(obj, "replace")
    for name, field in obj.__dataclass_fields__.items():
        if field._field_type is _FIELD_CLASSVAR:
            continue
        if not field.init:
            if name in changes:
                raise TypeError(f"field {name} is declared with init=False, it cannot be specified with replace()")
        elif name not in changes:
            if field._field_type is _FIELD_INITVAR and field.default is MISSING:
                raise TypeError(f"InitVar {name!r} must be specified with replace()")
            changes[name] = getattr(obj, name)
    return obj.__class__(**changes)


def make_dataclass(
    cls_name: str,
    fields: Any,
    *,
    bases: tuple[type, ...] = (),
    namespace: dict[str, Any] | None = None,
    module: str | None = None,
    decorator: Any = dataclass,
    **options: bool,
) -> Any:
    """Makes a dataclass from names, `(name, type)` pairs or `(name, type, field)` triples."""
    import keyword
    import typing

    annotations: dict[str, Any] = {}
    members = {**(namespace or {}), "__annotations__": annotations}
    for item in fields:
        if not isinstance(item, str) and len(item) not in (2, 3):
            raise TypeError(f"Invalid field: {item!r}")
        name, annotation, *default = (item, typing.Any) if isinstance(item, str) else item
        if not isinstance(name, str) or not name.isidentifier():
            raise TypeError(f"Field names must be valid identifiers: {name!r}")
        if keyword.iskeyword(name):
            raise TypeError(f"Field names must not be keywords: {name!r}")
        if name in annotations:
            raise TypeError(f"Field name duplicated: {name!r}")
        annotations[name] = annotation
        if default:
            members[name] = default[0]
    cls = types.new_class(cls_name, bases, {}, lambda body: body.update(members))
    cls.__module__ = module or sys._getframemodulename(1) or "__main__"
    return decorator(cls, **(dataclass.__kwdefaults__ or {}) | options)
