"""Shallow and deep copies of any object."""

import types
from _weakref import ref
from copyreg import dispatch_table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["Error", "copy", "deepcopy", "replace"]


class Error(Exception):
    """An object that cannot be copied."""


error = Error

_ATOMS = {types.NoneType, types.EllipsisType, types.NotImplementedType, bool, int, float, complex, str, bytes, range}
_ATOMS |= {type, property, ref, types.FunctionType, types.BuiltinFunctionType, types.CodeType}
_IMMUTABLE = _ATOMS | {tuple, frozenset, slice, super}
_ABSENT = object()


def copy(x: Any) -> Any:
    """Makes a new object that holds the same objects as `x`."""
    cls = type(x)
    if cls in _IMMUTABLE or issubclass(cls, type):
        return x
    if cls is list or cls is dict or cls is set or cls is bytearray:
        return x.copy()
    copier = getattr(cls, "__copy__", None)
    return _rebuild(x, None) if copier is None else copier(x)


def deepcopy(x: Any, memo: dict[int, Any] | None = None) -> Any:
    """Makes a new object that holds copies of all that `x` holds. `memo` has the copies so far, by `id`."""
    cls = type(x)
    if cls in _ATOMS:
        return x
    if memo is None:
        memo = {}
    identity = id(x)
    made: Any = memo.get(identity, _ABSENT)
    if made is not _ABSENT:
        return made
    if cls is list:
        made = memo[identity] = []
        for item in x:
            made.append(item if type(item) in _ATOMS else deepcopy(item, memo))
    elif cls is dict:
        made = memo[identity] = {}
        for key, item in x.items():
            made[key if type(key) is str else deepcopy(key, memo)] = deepcopy(item, memo)
    else:
        made = _copy_tuple(x, memo) if cls is tuple else _copy_object(x, memo)
        if made is x:
            return x
        memo[identity] = made
    # The memo holds each original, under its own id, so that no id in it can be used again.
    originals = memo.get(id(memo))
    if originals is None:
        memo[id(memo)] = [x]
    else:
        originals.append(x)
    return made


def _copy_tuple(x: tuple[Any, ...], memo: dict[int, Any]) -> tuple[Any, ...]:
    items, is_changed = [], False
    for item in x:
        made = deepcopy(item, memo)
        items.append(made)
        if made is not item:
            is_changed = True
    # A tuple that contains itself was already copied on the way.
    return memo.get(id(x)) or tuple(items) if is_changed else x


def _copy_object(x: Any, memo: dict[int, Any]) -> Any:
    if isinstance(x, type):
        return x
    if type(x) is types.MethodType:
        return types.MethodType(x.__func__, deepcopy(x.__self__, memo))
    copier = getattr(x, "__deepcopy__", None)
    return _rebuild(x, memo) if copier is None else copier(memo)


def _reduce(x: Any) -> Any:
    reducer = dispatch_table.get(type(x))
    if reducer is not None:
        return reducer(x)
    if (reducer := getattr(x, "__reduce_ex__", None)) is not None:
        return reducer(4)
    if (reducer := getattr(x, "__reduce__", None)) is not None:
        return reducer()
    raise Error(f"un(deep)copyable object of type {type(x)}")


def _rebuild(x: Any, memo: dict[int, Any] | None) -> Any:
    """Follows an object's recipe for pickling. With a memo, every part is copied first."""
    recipe = _reduce(x)
    if isinstance(recipe, str):
        return x
    make, args, state, items, entries = recipe if len(recipe) == 5 else (*recipe, *(None,) * (5 - len(recipe)))
    if memo is None:
        made = make(*args)
    else:
        made = memo[id(x)] = make(*[deepcopy(argument, memo) for argument in args])
        state = deepcopy(state, memo)
        items = items and (deepcopy(item, memo) for item in items)
        entries = entries and ((deepcopy(key, memo), deepcopy(item, memo)) for key, item in entries)
    if state is not None:
        _set_state(made, state)
    if items is not None:
        for item in items:
            made.append(item)
    if entries is not None:
        for key, item in entries:
            made[key] = item
    return made


def _set_state(made: Any, state: Any) -> None:
    if hasattr(made, "__setstate__"):
        made.__setstate__(state)
        return
    if isinstance(state, tuple) and len(state) == 2:
        state, slots = state
        for name, value in (slots or {}).items():
            setattr(made, name, value)
    if state is not None:
        made.__dict__.update(state)


def replace(obj: Any, /, **changes: Any) -> Any:
    """Makes an object like `obj` in which some fields differ."""
    replacer = getattr(obj.__class__, "__replace__", None)
    if replacer is None:
        raise TypeError(f"replace() does not support {obj.__class__.__name__} objects")
    return replacer(obj, **changes)
