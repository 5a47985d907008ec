"""Finds a class's fields, and decides which methods it gets."""

import abc
import sys
from _typing import ForwardRef
from types import FunctionType, MemberDescriptorType

from . import _FIELD, _FIELD_CLASSVAR, _FIELD_INITVAR, KW_ONLY, MISSING, Field, InitVar, _methods, field

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "dataclasses"

_FORWARDREF = 3


class _DataclassParams:
    __slots__ = "init repr eq order unsafe_hash frozen match_args kw_only slots weakref_slot".split()

    def __init__(self, *options: bool) -> None:
        for name, option in zip(self.__slots__, options):
            setattr(self, name, option)

    def __repr__(self) -> str:
        return f"_DataclassParams({','.join(f'{name}={getattr(self, name)!r}' for name in self.__slots__)})"


def _own_annotations(cls: Any) -> dict[str, Any]:
    try:
        return cls.__annotations__
    except NameError:
        return cls.__annotate__(_FORWARDREF)


def _outer_form(cls: type, annotation: Any) -> Any:
    """What an annotation has before its brackets. Text is looked up in the class's module, and never evaluated."""
    if isinstance(annotation, ForwardRef):
        annotation = annotation.__forward_arg__
    if not isinstance(annotation, str):
        return InitVar if type(annotation) is InitVar else getattr(annotation, "__origin__", annotation)
    found: Any = sys.modules.get(cls.__module__)
    for name in annotation.partition("[")[0].split("."):
        found = getattr(found, name.strip(), None)
    return found


def _make_field(cls: type, name: str, annotation: Any, form: Any, kw_only: bool) -> Field:
    default = getattr(cls, name, MISSING)
    if isinstance(default, MemberDescriptorType):
        default = MISSING
    made = default if isinstance(default, Field) else field(default=default)
    made.name, made.type = name, annotation
    is_class_variable = form is getattr(sys.modules.get("typing._forms"), "ClassVar", MISSING)
    made._field_type = _FIELD_CLASSVAR if is_class_variable else _FIELD_INITVAR if form is InitVar else _FIELD
    if made._field_type is not _FIELD and made.default_factory is not MISSING:
        raise TypeError(f"field {name} cannot have a default factory")
    if is_class_variable and made.kw_only is not MISSING:
        raise TypeError(f"field {name} is a ClassVar but specifies kw_only")
    if not is_class_variable and made.kw_only is MISSING:
        made.kw_only = kw_only
    if made._field_type is _FIELD and getattr(type(made.default), "__hash__") is None:
        raise ValueError(f"mutable default {type(made.default)} for field {name} is not allowed: use default_factory")
    return made


def _own_fields(cls: type, kw_only: bool) -> dict[str, Field]:
    found, has_marker = {}, False
    for name, annotation in _own_annotations(cls).items():
        form = _outer_form(cls, annotation)
        if form is not KW_ONLY:
            found[name] = _make_field(cls, name, annotation, form, kw_only or has_marker)
        elif has_marker:
            raise TypeError(f"{name!r} is KW_ONLY, but KW_ONLY has already been specified")
        else:
            has_marker = True
    for name, value in list(vars(cls).items()):
        if not isinstance(value, Field):
            continue
        if name not in found:
            raise TypeError(f"{name!r} is a field but has no type annotation")
        if value.default is MISSING:
            delattr(cls, name)
        else:
            setattr(cls, name, value.default)
    return found


def _all_fields(cls: type, options: Any) -> dict[str, Field]:
    parents: list[Any] = [base for base in cls.__mro__[:0:-1] if hasattr(base, "__dataclass_fields__")]
    fields = {name: inherited for parent in parents for name, inherited in parent.__dataclass_fields__.items()}
    fields |= _own_fields(cls, options.kw_only)
    for parent in parents:
        if parent.__dataclass_params__.frozen and not options.frozen:
            raise TypeError("cannot inherit non-frozen dataclass from a frozen one")
        if options.frozen and not parent.__dataclass_params__.frozen:
            raise TypeError("cannot inherit frozen dataclass from a non-frozen one")
    return fields


def _install(cls: type, methods: dict[str, Any]) -> None:
    """Adds the methods that the class lacks. For most, having one already is a mistake."""
    for name, method in methods.items():
        method.__module__, method.__name__, method.__qualname__ = cls.__module__, name, f"{cls.__qualname__}.{name}"
        if name not in vars(cls) or name == "__hash__":
            setattr(cls, name, method)
        elif name not in ("__init__", "__repr__", "__eq__"):
            advice = " Consider using functools.total_ordering" if name in _methods.ORDERINGS else ""
            raise TypeError(f"Cannot overwrite attribute {name} in class {cls.__name__}{advice}")


def _replace(self: object, /, **changes: Any) -> Any:
    from ._helpers import replace

    return replace(self, **changes)


def process(cls: Any, options: Any) -> type:
    if options.order and not options.eq:
        raise ValueError("eq must be true if order is true")
    if options.weakref_slot and not options.slots:
        raise TypeError("weakref_slot is True but slots is False")
    fields = cls.__dataclass_fields__ = _all_fields(cls, options)
    cls.__dataclass_params__ = options
    accepted = [each for each in fields.values() if each._field_type is not _FIELD_CLASSVAR]
    stored = [each for each in accepted if each._field_type is _FIELD]

    # Defining `__eq__` sets `__hash__` to None, which is no choice of the class's author.
    own_hash = vars(cls).get("__hash__", MISSING)
    has_hash = own_hash is not MISSING and not (own_hash is None and "__eq__" in vars(cls))
    if options.unsafe_hash and has_hash:
        raise TypeError(f"Cannot overwrite attribute __hash__ in class {cls.__name__}")
    wants_hash = options.unsafe_hash or (options.eq and options.frozen and not has_hash)
    if options.eq and not has_hash and not wants_hash:
        cls.__hash__ = None

    has_own_init = not options.init or "__init__" in vars(cls)
    _install(cls, _methods.generate(cls, options, accepted, stored, wants_hash))
    if "__replace__" not in vars(cls):
        cls.__replace__ = _replace
    if options.match_args and "__match_args__" not in vars(cls):
        setattr(cls, "__match_args__", tuple(each.name for each in accepted if each.init and not each.kw_only))
    if not cls.__doc__:
        cls.__doc__ = cls.__name__ + (_written_signature(cls) if has_own_init else _methods.signature(accepted))
    if options.slots:
        cls = _with_slots(cls, options, stored)
    return abc.update_abstractmethods(cls)


def _written_signature(cls: type) -> str:
    import inspect

    try:
        return str(inspect.signature(cls, annotation_format=_FORWARDREF)).replace(" -> None", "")  # type: ignore[arg-type]
    except TypeError, ValueError:
        return ""


def _slots_of(base: type) -> list[str]:
    slots = vars(base).get("__slots__")
    if slots is None:
        return ["__weakref__"] if "__weakref__" in vars(base) else []
    return [slots] if isinstance(slots, str) else list(slots)


def _with_slots(cls: Any, options: Any, stored: list[Field]) -> type:
    """Makes the class again, since slots cannot be added to one that exists."""
    if "__slots__" in vars(cls):
        raise TypeError(f"{cls.__name__} already specifies __slots__")
    docs = {each.name: each.doc for each in stored}
    namespace = {name: value for name, value in vars(cls).items() if name not in (*docs, "__dict__", "__weakref__")}
    inherited = {name for base in cls.__mro__[1:-1] for name in _slots_of(base)}
    wanted = docs | {"__weakref__": None} if options.weakref_slot else docs
    slots = {name: doc for name, doc in wanted.items() if name not in inherited}
    namespace |= {"__slots__": slots if any(slots.values()) else tuple(slots), "__qualname__": cls.__qualname__}
    if options.frozen:
        namespace = _methods.frozen_state(list(docs)) | namespace
    made = type(cls)(cls.__name__, cls.__bases__, namespace)
    for member in namespace.values():
        _repoint(member, cls, made)
    return made


def _repoint(member: Any, old: type, new: type) -> None:
    """Makes `super()` in a method, and any other closure over the old class, mean the new one."""
    if isinstance(member, property):
        for accessor in (member.fget, member.fset, member.fdel):
            _repoint(accessor, old, new)
    elif isinstance(member, (classmethod, staticmethod)):
        _repoint(member.__func__, old, new)
    elif isinstance(member, FunctionType):
        for name, cell in zip(member.__code__.co_freevars, member.__closure__ or ()):
            if name in ("__class__", "frozen_class") and cell.cell_contents is old:
                cell.cell_contents = new
        _repoint(getattr(member, "__wrapped__", None), old, new)
