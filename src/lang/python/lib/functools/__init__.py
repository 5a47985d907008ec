"""Functions that make, wrap and adapt other functions."""

from _functools import Placeholder, _lru_cache_wrapper, cmp_to_key, partial, reduce
from types import GenericAlias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    from ._dispatch import singledispatch, singledispatchmethod
    from ._partial_method import partialmethod

__all__ = [
    "update_wrapper", "wraps", "WRAPPER_ASSIGNMENTS", "WRAPPER_UPDATES", "total_ordering", "cache", "cmp_to_key",
    "lru_cache", "reduce", "partial", "partialmethod", "singledispatch", "singledispatchmethod", "cached_property",
    "Placeholder",
]  # fmt: skip

WRAPPER_ASSIGNMENTS = ("__module__", "__name__", "__qualname__", "__doc__", "__annotate__", "__type_params__")
WRAPPER_UPDATES = ("__dict__",)

# The rarer parts are compiled when they are first used.
_HOMES = {"partialmethod": "_partial_method", "singledispatch": "_dispatch", "singledispatchmethod": "_dispatch"}
_MISSING = object()


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'functools' has no attribute {name!r}")
    return globals().setdefault(name, getattr(__import__(f"functools.{_HOMES[name]}", fromlist=[name]), name))


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES})


def update_wrapper(
    wrapper: Any,
    wrapped: Any,
    assigned: Iterable[str] = WRAPPER_ASSIGNMENTS,
    updated: Iterable[str] = WRAPPER_UPDATES,
) -> Any:
    """Gives a wrapper the name, documentation and attributes of what it wraps, and returns it."""
    for name in assigned:
        if (value := getattr(wrapped, name, _MISSING)) is not _MISSING:
            setattr(wrapper, name, value)
    for name in updated:
        getattr(wrapper, name).update(getattr(wrapped, name, {}))
    wrapper.__wrapped__ = wrapped
    return wrapper


def wraps(
    wrapped: Any, assigned: Iterable[str] = WRAPPER_ASSIGNMENTS, updated: Iterable[str] = WRAPPER_UPDATES
) -> Callable[[Any], Any]:
    """A decorator that applies `update_wrapper`."""
    return partial(update_wrapper, wrapped=wrapped, assigned=assigned, updated=updated)


def _derive_comparison(name: str, known: str) -> Callable[[Any, Any], Any]:
    """Makes one ordering method from another, and from equality where just one of the two allows it."""
    is_opposite, is_strict = name[2] != known[2], known[3] == "t"
    needs_equality = is_opposite == (name[3] == known[3])

    def comparison(self: Any, other: Any) -> Any:
        answer = getattr(type(self), known)(self, other)
        if answer is NotImplemented:
            return answer
        if not needs_equality:
            return not answer
        if is_opposite:
            return not answer and self != other if is_strict else not answer or self == other
        return answer or self == other if is_strict else answer and self != other

    comparison.__name__ = name
    return comparison


def total_ordering(cls: Any) -> Any:
    """A class decorator that derives the missing ordering methods from one that is there."""
    names = ("__lt__", "__le__", "__gt__", "__ge__")
    defined = [name for name in names if getattr(cls, name, None) is not getattr(object, name)]
    if not defined:
        raise ValueError("must define at least one ordering operation: < > <= >=")
    for name in names:
        if name not in defined:
            setattr(cls, name, _derive_comparison(name, defined[0]))
    return cls


_CacheInfo: Any = None


def _cache_info(*figures: int | None) -> Any:
    global _CacheInfo
    if _CacheInfo is None:
        import collections

        _CacheInfo = getattr(collections, "namedtuple")("CacheInfo", "hits misses maxsize currsize")
    return _CacheInfo(*figures)


def lru_cache(maxsize: Any = 128, typed: bool = False) -> Any:
    """A decorator that remembers the `maxsize` most recently used results of a function, or all for `None`."""

    def decorate(function: Any) -> Any:
        wrapper = _lru_cache_wrapper(function, maxsize, typed, _cache_info)
        wrapper.cache_parameters = lambda: {"maxsize": maxsize, "typed": typed}
        return update_wrapper(wrapper, function)

    if isinstance(maxsize, int):
        maxsize = max(maxsize, 0)
    elif callable(maxsize) and isinstance(typed, bool):
        return lru_cache(typed=typed)(maxsize)
    elif maxsize is not None:
        raise TypeError("Expected first argument to be an integer, a callable, or None")
    return decorate


def cache(user_function: Any, /) -> Any:
    """A decorator that remembers every result of a function."""
    return lru_cache(None)(user_function)


class cached_property:
    """A property that is computed once, and then kept as an attribute of the instance."""

    __class_getitem__: Any = classmethod(GenericAlias)

    def __init__(self, func: Callable[[Any], Any]) -> None:
        self.func = func
        self.attrname: str | None = None
        self.__doc__ = func.__doc__
        self.__module__ = func.__module__

    def __set_name__(self, owner: type, name: str) -> None:
        if self.attrname not in (None, name):
            names = f"{self.attrname!r} and {name!r}"
            raise TypeError(f"Cannot assign the same cached_property to two different names ({names}).")
        self.attrname = name

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        if instance is None:
            return self
        name, kind = self.attrname, type(instance).__name__
        if name is None:
            raise TypeError("Cannot use cached_property instance without calling __set_name__ on it.")
        attributes = getattr(instance, "__dict__", None)
        if attributes is None:
            raise TypeError(f"No '__dict__' attribute on {kind!r} instance to cache {name!r} property.")
        if name in attributes:
            return attributes[name]
        value = self.func(instance)
        try:
            attributes[name] = value
        except TypeError:
            problem = f"does not support item assignment for caching {name!r} property."
            raise TypeError(f"The '__dict__' attribute on {kind!r} instance {problem}") from None
        return value
