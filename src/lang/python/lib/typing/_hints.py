"""Taking types apart, and resolving the forward references in them."""

import sys
from _typing import ForwardRef, Generic, ParamSpecArgs, ParamSpecKwargs, Union, _GenericAlias
from annotationlib import get_annotations
from types import GenericAlias, ModuleType, NoneType

from ._alias import Alias, is_open_signature
from ._collections import _SpecialGenericAlias
from ._forms import Annotated, AnnotatedAlias, LiteralAlias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "typing"

_VALUE, _STRING = 1, 4


def get_origin(tp: Any) -> Any:
    """Gives `X` for `X[Y]`, and None for what is not subscripted."""
    if isinstance(tp, AnnotatedAlias):
        return Annotated
    if isinstance(tp, (GenericAlias, _SpecialGenericAlias, Union, ParamSpecArgs, ParamSpecKwargs)):
        return tp.__origin__
    return Generic if tp is Generic else None


def _is_callable_alias(tp: Any) -> bool:
    return tp.__origin__ is getattr(sys.modules.get("collections.abc"), "Callable", None)


def get_args(tp: Any) -> tuple[Any, ...]:
    """Gives `(Y, Z)` for `X[Y, Z]`, and an empty tuple for what is not subscripted."""
    if isinstance(tp, AnnotatedAlias):
        return (tp.__origin__, *tp.__metadata__)
    if not isinstance(tp, (GenericAlias, Union)):
        return ()
    args = tp.__args__
    if _is_callable_alias(tp) and not (len(args) == 2 and (is_open_signature(args[0]) or type(args[0]) is list)):
        return list(args[:-1]), args[-1]
    return args


def _map_args(tp: Any, convert: Any) -> Any:
    """A type with each of its arguments converted."""
    if not isinstance(tp, (GenericAlias, Union)) or isinstance(tp, LiteralAlias):
        return tp
    args = tuple(map(convert, tp.__args__))
    if args == tp.__args__:
        return tp
    if isinstance(tp, Alias):
        return tp.copy_with(args)
    if isinstance(tp, Union):
        return Union[args]
    origin: Any = tp.__origin__
    if _is_callable_alias(tp):
        return origin[get_args(GenericAlias(origin, args))]
    rebuilt = (_GenericAlias if isinstance(tp, _GenericAlias) else GenericAlias)(origin, args)
    return next(iter(rebuilt)) if tp.__unpacked__ else rebuilt


def _resolve(tp: Any, scope: dict[str, Any], active: frozenset[str] = frozenset()) -> Any:
    """Evaluates the references in a type. One that is `active` is recursive, and stays."""
    if isinstance(tp, str):
        tp = ForwardRef(tp)
    if not isinstance(tp, ForwardRef):
        return _map_args(tp, lambda argument: _resolve(argument, scope, active))
    source = tp.__forward_arg__
    if source in active:
        return tp
    value = tp.evaluate(**(scope if tp.__forward_module__ is None else scope | {"globals": None}))
    return NoneType if value is None else _resolve(value, scope, active | {source})


def _without_extras(tp: Any) -> Any:
    if isinstance(tp, Alias) and tp._name in ("Annotated", "NotRequired", "ReadOnly", "Required"):
        return _without_extras(tp.__args__[0])
    return _map_args(tp, _without_extras)


def evaluate_forward_ref(
    forward_ref: Any,
    *,
    owner: Any = None,
    globals: Any = None,
    locals: Any = None,
    type_params: Any = None,
    format: int | None = None,
) -> Any:
    """Evaluates a forward reference, and the references in its value."""
    if format == _STRING:
        return forward_ref.__forward_arg__
    scope = {"owner": owner, "globals": globals, "locals": locals, "type_params": type_params}
    return _resolve(forward_ref, scope | {"format": format or _VALUE})


def _own_hints(obj: Any, globals: Any, locals: Any, format: Any) -> dict[str, Any]:
    hints = get_annotations(obj, format=format)
    if format == _STRING:
        return hints
    scope = {"globals": globals, "locals": locals, "type_params": getattr(obj, "__type_params__", ()), "format": format}
    return {name: NoneType if hint is None else _resolve(hint, scope) for name, hint in hints.items()}


def get_type_hints(
    obj: Any, globalns: Any = None, localns: Any = None, include_extras: bool = False, *, format: int | None = None
) -> dict[str, Any]:
    """Gives an object's annotations with text evaluated, and for a class those of its bases too."""
    if getattr(obj, "__no_type_check__", False):
        return {}
    format = format or _VALUE
    if isinstance(obj, type):
        hints: dict[str, Any] = {}
        for base in reversed(obj.__mro__):
            module = getattr(sys.modules.get(base.__module__), "__dict__", {}) if globalns is None else globalns
            # The module's names win, so that a field such as `date: "date" = None` does not hide its own type.
            members = {name: value for name, value in vars(base).items() if name not in module}
            hints |= _own_hints(base, module, members if localns is None else localns, format)
    else:
        if globalns is None:
            inner = obj
            while hasattr(inner, "__wrapped__"):
                inner = inner.__wrapped__
            globalns = vars(obj) if isinstance(obj, ModuleType) else getattr(inner, "__globals__", {})
        hints = _own_hints(obj, globalns, localns, format)
    return hints if include_extras else {name: _without_extras(hint) for name, hint in hints.items()}
