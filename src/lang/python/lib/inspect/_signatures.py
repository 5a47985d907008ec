"""Finds the signature of a callable."""

import types
from annotationlib import get_annotations
from collections import namedtuple

from . import CO_VARARGS, CO_VARKEYWORDS, _is_partial, iscode, ismethod, unwrap
from ._parameters import (
    KEYWORD_ONLY,
    POSITIONAL_ONLY,
    POSITIONAL_OR_KEYWORD,
    VAR_KEYWORD,
    VAR_POSITIONAL,
    Parameter,
    Signature,
    _empty,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "inspect"

_NATIVE = (types.BuiltinFunctionType, types.MethodDescriptorType, types.ClassMethodDescriptorType)
_NATIVE_SPECIAL = (types.WrapperDescriptorType, types.MethodWrapperType)


def _of_function(function: Any, options: dict[str, Any]) -> Signature:
    code, annotations = function.__code__, get_annotations(function, **options)
    names, count = code.co_varnames, code.co_argcount
    end = count + code.co_kwonlyargcount
    defaults = dict(zip(reversed(names[:count]), reversed(function.__defaults__ or ()))) | (
        function.__kwdefaults__ or {}
    )
    kinds = dict.fromkeys(names[:count], POSITIONAL_OR_KEYWORD)
    kinds |= dict.fromkeys(names[: code.co_posonlyargcount], POSITIONAL_ONLY)
    collectors = iter(names[end:])
    if code.co_flags & CO_VARARGS:
        kinds[next(collectors)] = VAR_POSITIONAL
    kinds |= dict.fromkeys(names[count:end], KEYWORD_ONLY)
    if code.co_flags & CO_VARKEYWORDS:
        kinds[next(collectors)] = VAR_KEYWORD
    parameters = [
        Parameter(name, kind, default=defaults.get(name, _empty), annotation=annotations.get(name, _empty))
        for name, kind in kinds.items()
    ]
    return Signature(parameters, return_annotation=annotations.get("return", _empty))


def _without_receiver(whole: Signature) -> Signature:
    parameters = list(whole.parameters.values())
    if not parameters or parameters[0].kind >= KEYWORD_ONLY:
        raise ValueError("invalid method signature")
    return whole if parameters[0].kind is VAR_POSITIONAL else whole.replace(parameters=parameters[1:])


def _of_partial(partial: Any, whole: Signature) -> Signature:
    import functools

    try:
        given = whole.bind_partial(*partial.args, **partial.keywords).arguments
    except TypeError as error:
        raise ValueError(f"partial object {partial!r} has incorrect arguments") from error
    parameters, are_named = [], False
    for name, parameter in whole.parameters.items():
        kind = parameter.kind
        if name in partial.keywords and kind in (POSITIONAL_OR_KEYWORD, KEYWORD_ONLY):
            # Once a keyword fills a parameter, none after it can be reached by position.
            parameters.append(parameter.replace(kind=KEYWORD_ONLY, default=given[name]))
            are_named = True
        elif name in given and kind <= POSITIONAL_OR_KEYWORD:
            if given[name] is getattr(functools, "Placeholder"):
                parameters.append(parameter.replace(kind=POSITIONAL_ONLY, default=_empty))
        elif not are_named or kind is not VAR_POSITIONAL:
            parameters.append(parameter.replace(kind=KEYWORD_ONLY) if are_named and kind < KEYWORD_ONLY else parameter)
    return whole.replace(parameters=parameters)


def _written_method(cls: type, name: str) -> Any:
    method = getattr(cls, name, None)
    return None if isinstance(method, _NATIVE + _NATIVE_SPECIAL) else method


def _constructor(cls: Any) -> Any:
    """The method that takes a class's arguments, if one is written in Python."""
    if call := _written_method(type(cls), "__call__"):
        return call
    candidates = (name for base in cls.__mro__ for name in ("__new__", "__init__") if name in vars(base))
    return next(filter(None, (_written_method(cls, name) for name in candidates)), None)


def _find(obj: Any, follows: bool, options: dict[str, Any]) -> Signature:
    if not callable(obj):
        raise TypeError(f"{obj!r} is not a callable object")
    if follows and not ismethod(obj):
        obj = unwrap(obj, stop=lambda inner: hasattr(inner, "__signature__") or ismethod(inner))
    if ismethod(obj):
        return _without_receiver(_find(obj.__func__, follows, options))
    declared = getattr(obj, "__signature__", None)
    if declared is not None:
        if not isinstance(declared, Signature):
            raise TypeError(f"unexpected object {declared!r} in __signature__ attribute")
        return declared
    if _is_partial(obj):
        return _of_partial(obj, _find(obj.func, follows, options))
    if not isinstance(obj, type) and iscode(getattr(obj, "__code__", None)):
        return _of_function(obj, options)
    method = _constructor(obj) if isinstance(obj, type) else _written_method(type(obj), "__call__")
    if method is not None:
        return _without_receiver(_find(method, follows, options))
    if not isinstance(obj, type):
        raise ValueError(f"no signature found for builtin {obj!r}")
    if all(getattr(obj, name) is getattr(object, name) for name in ("__new__", "__init__")):
        return Signature()
    raise ValueError(f"no signature found for builtin type {obj!r}")


def signature(
    obj: Any,
    *,
    follow_wrapped: bool = True,
    globals: Any = None,
    locals: Any = None,
    eval_str: bool = False,
    annotation_format: int = 1,
) -> Signature:
    """Gives the signature of a callable that is written in Python."""
    options = {"globals": globals, "locals": locals, "eval_str": eval_str, "format": annotation_format}
    return _find(obj, follow_wrapped, options)


FullArgSpec = namedtuple("FullArgSpec", "args varargs varkw defaults kwonlyargs kwonlydefaults annotations")


def getfullargspec(func: Any) -> FullArgSpec:
    """Describes a callable's parameters, with that for the receiver of a method."""
    try:
        inner = _constructor(func) if isinstance(func, type) else func.__func__ if ismethod(func) else None
        found = signature(inner or func, follow_wrapped=False)
    except Exception as error:
        raise TypeError("unsupported callable") from error

    def names(*kinds: int) -> list[str]:
        return [name for name, parameter in found.parameters.items() if parameter.kind in kinds]

    def known(attribute: str, among: Any) -> dict[str, Any]:
        return {name: value for name in among if (value := getattr(found.parameters[name], attribute)) is not _empty}

    positional, named = names(POSITIONAL_ONLY, POSITIONAL_OR_KEYWORD), names(KEYWORD_ONLY)
    result = {} if found.return_annotation is _empty else {"return": found.return_annotation}
    return FullArgSpec(
        positional,
        "".join(names(VAR_POSITIONAL)) or None,
        "".join(names(VAR_KEYWORD)) or None,
        tuple(known("default", positional).values()) or None,
        named,
        known("default", named) or None,
        result | known("annotation", found.parameters),
    )


def getcallargs(func: Any, /, *positional: Any, **named: Any) -> dict[str, Any]:
    """Gives the value that each parameter would have in a call."""
    if ismethod(func):
        func, positional = func.__func__, (func.__self__, *positional)
    bound = signature(func, follow_wrapped=False).bind(*positional, **named)
    bound.apply_defaults()
    return bound.arguments
