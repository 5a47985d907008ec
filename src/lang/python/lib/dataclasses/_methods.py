"""Writes the methods of a dataclass. Those that run often are compiled for the class, and the rest are closures."""

from _typing import ForwardRef

from . import _FIELD, MISSING, Field, FrozenInstanceError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "dataclasses"

ORDERINGS = {"__lt__": "<", "__le__": "<=", "__gt__": ">", "__ge__": ">="}
_STRING = 4


class _HAS_DEFAULT_FACTORY_CLASS:
    def __repr__(self) -> str:
        return "<factory>"


_HAS_DEFAULT_FACTORY = _HAS_DEFAULT_FACTORY_CLASS()


def _default(field: Field) -> Any:
    return field.default if field.default_factory is MISSING else _HAS_DEFAULT_FACTORY


def _parameter_list(accepted: list[Field], spell: Any) -> list[str]:
    positional = [spell(field) for field in accepted if field.init and not field.kw_only]
    named = [spell(field) for field in accepted if field.init and field.kw_only]
    return [*positional, "*", *named] if named else positional


def _check_order(accepted: list[Field]) -> None:
    optional = None
    for field in accepted:
        if not field.init or field.kw_only:
            continue
        if _default(field) is not MISSING:
            optional = field
        elif optional is not None:
            raise TypeError(f"non-default argument {field.name!r} follows default argument {optional.name!r}")


def _initial_value(field: Field, slots: bool) -> str | None:
    """The expression for a field's first value, unless the class attribute serves."""
    name = field.name
    if field.default_factory is not MISSING:
        return f"__factory_{name}__()" + (f" if {name} is __unset__ else {name}" if field.init else "")
    if field.init:
        return name
    return f"__default_{name}__" if slots and field.default is not MISSING else None


def _init_source(cls: type, options: Any, accepted: list[Field], scope: dict[str, Any]) -> str:
    _check_order(accepted)
    this = "__dataclass_self__" if any(field.name == "self" for field in accepted) else "self"
    body = []
    for field in accepted:
        scope[f"__default_{field.name}__"], scope[f"__factory_{field.name}__"] = _default(field), field.default_factory
        if field._field_type is _FIELD and (value := _initial_value(field, options.slots)):
            store = f"__store__({this}, {field.name!r}, {value})"
            body.append(store if options.frozen else f"{this}.{field.name} = {value}")
    if hasattr(cls, "__post_init__"):
        body.append(f"{this}.__post_init__({', '.join(each.name for each in accepted if each._field_type != _FIELD)})")
    parameters = _parameter_list(
        accepted, lambda field: field.name if _default(field) is MISSING else f"{field.name}=__default_{field.name}__"
    )
    return f"def __init__({', '.join([this, *parameters])}):\n " + "\n ".join(body or ["pass"])


def _init_annotator(cls: type, accepted: list[Field]) -> Any:
    def __annotate__(format: int) -> dict[str, Any]:
        from annotationlib import get_annotations

        known: dict[str, Any] = {}
        for base in reversed(cls.__mro__):
            known |= get_annotations(base, format=format)  # type: ignore[call-overload]
        own = {field.name: known.get(field.name, field.type) for field in accepted if field.init}
        return own | {"return": "None" if format == _STRING else None}

    return __annotate__


def _tuple(owner: str, fields: list[Field]) -> str:
    return f"({''.join(f'{owner}.{field.name},' for field in fields)})"


def _comparison(name: str, test: str, shortcut: str = "") -> str:
    return (
        f"def {name}(self, other):\n{shortcut}"
        f" if other.__class__ is self.__class__:\n  return {test}\n return NotImplemented"
    )


def _repr(names: list[str]) -> Any:
    active: set[int] = set()

    def __repr__(self: object) -> str:
        if id(self) in active:
            return "..."
        active.add(id(self))
        try:
            return f"{self.__class__.__qualname__}({', '.join([f'{name}={getattr(self, name)!r}' for name in names])})"
        finally:
            active.discard(id(self))

    return __repr__


def _guards(frozen_class: Any, names: set[str]) -> dict[str, Any]:
    def __setattr__(self: Any, name: str, value: object) -> None:
        if type(self) is frozen_class or name in names:
            raise FrozenInstanceError(f"cannot assign to field {name!r}")
        super(frozen_class, self).__setattr__(name, value)

    def __delattr__(self: Any, name: str) -> None:
        if type(self) is frozen_class or name in names:
            raise FrozenInstanceError(f"cannot delete field {name!r}")
        super(frozen_class, self).__delattr__(name)

    return {"__setattr__": __setattr__, "__delattr__": __delattr__}


def frozen_state(names: list[str]) -> dict[str, Any]:
    """Pickling for a frozen class with slots, whose state cannot be restored by assignment."""

    def __getstate__(self: object) -> list[Any]:
        return [getattr(self, name) for name in names]

    def __setstate__(self: object, state: list[Any]) -> None:
        for name, value in zip(names, state):
            object.__setattr__(self, name, value)

    return {"__getstate__": __getstate__, "__setstate__": __setstate__}


def generate(cls: type, options: Any, accepted: list[Field], stored: list[Field], hashes: bool) -> dict[str, Any]:
    scope: dict[str, Any] = {"__unset__": _HAS_DEFAULT_FACTORY, "__store__": object.__setattr__}
    compared = [field for field in stored if field.compare]
    sources = {}
    if options.init:
        sources["__init__"] = _init_source(cls, options, accepted, scope)
    if options.eq:
        test = " and ".join(f"self.{field.name} == other.{field.name}" for field in compared) or "True"
        sources["__eq__"] = _comparison("__eq__", test, " if self is other:\n  return True\n")
    if options.order:
        for name, operator in ORDERINGS.items():
            sources[name] = _comparison(name, f"{_tuple('self', compared)} {operator} {_tuple('other', compared)}")
    if hashes:
        hashed = [field for field in stored if (field.compare if field.hash is None else field.hash)]
        sources["__hash__"] = f"def __hash__(self):\n return hash({_tuple('self', hashed)})"
    exec("\n".join(sources.values()), scope)
    methods = {name: scope[name] for name in sources}
    if options.init:
        methods["__init__"].__annotate__ = _init_annotator(cls, accepted)
    if options.repr:
        methods["__repr__"] = _repr([field.name for field in stored if field.repr])
    return methods | _guards(cls, {field.name for field in stored}) if options.frozen else methods


def _spell_parameter(field: Field) -> str:
    annotation = field.type
    if isinstance(annotation, ForwardRef):
        shown = annotation.__forward_arg__
    elif isinstance(annotation, type) and annotation.__module__ != "typing":
        shown = f"{annotation.__module__}.{annotation.__qualname__}".removeprefix("builtins.")
    else:
        shown = repr(annotation)
        shown = shown.replace("typing.", "") if getattr(annotation, "__module__", None) == "typing" else shown
    return f"{field.name}: {shown}" + ("" if _default(field) is MISSING else f" = {_default(field)!r}")


def signature(accepted: list[Field]) -> str:
    """The generated `__init__` as `inspect` would show it, without the cost of importing that."""
    return f"({', '.join(_parameter_list(accepted, _spell_parameter))})"
