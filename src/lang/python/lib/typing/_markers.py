"""Functions and decorators that speak to a type checker, and do next to nothing at run time."""

import sys
from types import FunctionType, MethodType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "typing"

_overloads: dict[tuple[str, str], dict[int, Any]] = {}


def _overload_dummy(*args: object, **kwds: object) -> None:
    raise NotImplementedError(
        "You should not call an overloaded function. A series of @overload-decorated functions outside a stub module "
        "should always be followed by an implementation that is not @overload-ed."
    )


def overload(func: Any) -> Any:
    """Declares one signature of the function that follows."""
    plain = getattr(func, "__func__", func)
    if isinstance(plain, FunctionType):
        _overloads.setdefault((plain.__module__, plain.__qualname__), {})[plain.__code__.co_firstlineno] = func
    return _overload_dummy


def get_overloads(func: Any) -> list[Any]:
    """Lists the signatures that were declared for a function."""
    plain = getattr(func, "__func__", func)
    return list(_overloads.get((plain.__module__, plain.__qualname__), {}).values())


def clear_overloads() -> None:
    """Forgets all declared signatures."""
    _overloads.clear()


def _marked(target: Any, name: str) -> Any:
    try:
        setattr(target, name, True)
    except AttributeError, TypeError:
        pass
    return target


def final(f: Any) -> Any:
    """Marks a method or class as not to be overridden."""
    return _marked(f, "__final__")


def override(method: Any, /) -> Any:
    """Marks a method as replacing one of a base class."""
    return _marked(method, "__override__")


def no_type_check(arg: Any) -> Any:
    """Marks the annotations of a function, or of all that a class defines, as not being types."""
    if isinstance(arg, type):
        for name in vars(arg):
            member = getattr(arg, name, None)
            if getattr(member, "__qualname__", None) == f"{arg.__qualname__}.{name}":
                no_type_check(member.__func__ if isinstance(member, MethodType) else member)
    return _marked(arg, "__no_type_check__")


def no_type_check_decorator(decorator: Any) -> Any:
    """Makes a decorator apply `no_type_check` too."""
    import functools
    import warnings

    message = "'typing.no_type_check_decorator' is deprecated and slated for removal in Python 3.15"
    warnings.warn(message, DeprecationWarning, stacklevel=2)
    return functools.wraps(decorator)(lambda *args, **kwds: no_type_check(decorator(*args, **kwds)))


def dataclass_transform(
    *,
    eq_default: bool = True,
    order_default: bool = False,
    kw_only_default: bool = False,
    frozen_default: bool = False,
    field_specifiers: tuple[Any, ...] = (),
    **kwargs: Any,
) -> Any:
    """Marks something as making classes that act like dataclasses."""

    def decorator(target: Any) -> Any:
        target.__dataclass_transform__ = {
            "eq_default": eq_default,
            "order_default": order_default,
            "kw_only_default": kw_only_default,
            "frozen_default": frozen_default,
            "field_specifiers": field_specifiers,
            "kwargs": kwargs,
        }
        return target

    return decorator


def assert_type(val: object, typ: object, /) -> object:
    """Gives `val`, whose type a checker compares with `typ`."""
    return val


def assert_never(arg: object, /) -> None:
    """Fails. A checker proves that it is never reached."""
    shown = repr(arg)
    raise AssertionError(f"Expected code to be unreachable, but got: {shown[:100]}{'...' if len(shown) > 100 else ''}")


def reveal_type(obj: object, /) -> object:
    """Prints the class of a value on standard error, and gives the value."""
    print(f"Runtime type is {type(obj).__name__!r}", file=sys.stderr)
    return obj
