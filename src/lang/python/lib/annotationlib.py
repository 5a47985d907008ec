"""Reads annotations as values, as forward references or as text.

A compiled `__annotate__` answers in every format itself, so nothing here runs one under fake globals.
"""

import sys
from _typing import ForwardRef
from types import BuiltinFunctionType, FunctionType, ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "Format",
    "ForwardRef",
    "call_annotate_function",
    "call_evaluate_function",
    "get_annotate_from_class_namespace",
    "get_annotations",
    "annotations_to_string",
    "type_repr",
]

# Plain numbers, so that `dataclasses` and `typing` need not load `enum`.
_VALUE, _FAKE_GLOBALS, _FORWARDREF, _STRING = 1, 2, 3, 4
Format: Any


def __getattr__(name: str) -> Any:
    if name != "Format":
        raise AttributeError(f"module 'annotationlib' has no attribute {name!r}")
    import enum

    make: Any = enum.IntEnum
    globals()[name] = made = make(name, "VALUE VALUE_WITH_FAKE_GLOBALS FORWARDREF STRING", module=__name__)
    return made


def type_repr(value: Any) -> str:
    """Spells a value as an annotation would."""
    if isinstance(value, (type, FunctionType, BuiltinFunctionType)):
        return value.__qualname__ if value.__module__ == "builtins" else f"{value.__module__}.{value.__qualname__}"
    return "..." if value is ... else repr(value)


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else type_repr(value)


def annotations_to_string(annotations: dict[str, Any]) -> dict[str, str]:
    """Turns evaluated annotations into text."""
    return {name: _as_text(value) for name, value in annotations.items()}


def _check_format(format: int) -> None:
    if format == _FAKE_GLOBALS:
        raise ValueError("The VALUE_WITH_FAKE_GLOBALS format is for internal use only")
    if format not in (_VALUE, _FORWARDREF, _STRING):
        raise ValueError(f"Unsupported format {format!r}")


def _call(function: Any, format: int, to_text: Any) -> Any:
    _check_format(format)
    try:
        return function(format)
    except NotImplementedError:
        if format == _VALUE:
            raise
    value = function(_VALUE)
    return to_text(value) if format == _STRING else value


def call_annotate_function(annotate: Any, format: int, *, owner: object = None) -> dict[str, Any]:
    """Gets the annotations from an `__annotate__` function, in a format."""
    return _call(annotate, format, annotations_to_string)


def call_evaluate_function(evaluate: Any, format: int, *, owner: object = None) -> Any:
    """Gets a lazy bound, default or alias value, in a format."""
    return None if evaluate is None else _call(evaluate, format, _as_text)


def get_annotate_from_class_namespace(obj: Any) -> Any:
    """Finds the `__annotate__` function of a class that is still being made."""
    return obj["__annotate__"] if "__annotate__" in obj else obj.get("__annotate_func__")


def _stored(obj: Any) -> dict[str, Any] | None:
    annotations = getattr(obj, "__annotations__", None)
    if annotations is not None and not isinstance(annotations, dict):
        raise ValueError(f"{obj!r}.__annotations__ is neither a dict nor None")
    return annotations


def _computed(obj: Any, format: int) -> dict[str, Any] | None:
    annotate = getattr(obj, "__annotate__", None)
    if annotate is None:
        return None
    annotations = call_annotate_function(annotate, format, owner=obj)
    if not isinstance(annotations, dict):
        raise ValueError(f"{obj!r}.__annotate__ returned a non-dict")
    return annotations


def _find(obj: Any, format: int) -> dict[str, Any] | None:
    if format == _STRING:
        if (found := _computed(obj, format)) is not None:
            return found
        return None if (found := _stored(obj)) is None else annotations_to_string(found)
    try:
        found = _stored(obj)
    except Exception:
        if format == _VALUE or getattr(obj, "__annotate__", None) is None:
            raise
        found = None
    return _computed(obj, format) if found is None else found


def _scopes(obj: Any) -> tuple[Any, Any]:
    """The globals and locals under which an object's annotations were written."""
    if isinstance(obj, type):
        return getattr(sys.modules.get(obj.__module__), "__dict__", None), dict(vars(obj))
    if isinstance(obj, ModuleType):
        return vars(obj), None
    seen = set()
    while id(obj) not in seen:
        seen.add(id(obj))
        is_partial = isinstance(obj, getattr(sys.modules.get("functools"), "partial", ()))
        obj = getattr(obj, "__wrapped__", obj.func if is_partial else obj)
    return getattr(obj, "__globals__", None), None


def get_annotations(
    obj: Any, *, globals: Any = None, locals: Any = None, eval_str: bool = False, format: int = _VALUE
) -> dict[str, Any]:
    """Gives a new dict of the annotations of a class, a module or a callable."""
    if eval_str and format != _VALUE:
        raise ValueError("eval_str=True is only supported with format=Format.VALUE")
    _check_format(format)
    annotations = _find(obj, format)
    if annotations is None:
        if callable(obj):
            return {}
        raise TypeError(f"{obj!r} does not have annotations")
    if not eval_str:
        return dict(annotations)
    own_globals, own_locals = _scopes(obj)
    globals = (own_globals or {}) if globals is None else globals
    names = {parameter.__name__: parameter for parameter in getattr(obj, "__type_params__", ())}
    names.update((own_locals if locals is None else locals) or {})
    return {
        name: eval(f"({value},)[0]" if value.startswith("*") else value, globals, names)
        if isinstance(value, str)
        else value
        for name, value in annotations.items()
    }
