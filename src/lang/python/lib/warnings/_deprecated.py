"""The decorator that makes a function or class warn when it is used."""

from functools import wraps
from types import MethodType

from . import warn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "warnings"


class deprecated:
    """Makes calling a function, or instantiating or extending a class, issue a warning."""

    def __init__(self, message: str, /, *, category: Any = DeprecationWarning, stacklevel: int = 1) -> None:
        if not isinstance(message, str):
            raise TypeError(f"Expected an object of type str for 'message', not {type(message).__name__!r}")
        self.message, self.category, self.stacklevel = message, category, stacklevel

    def __call__(self, arg: Any, /) -> Any:
        if self.category is not None and not callable(arg):
            raise TypeError(
                f"@deprecated decorator with non-None category must be applied to a class or callable, not {arg!r}"
            )
        arg.__deprecated__ = self.message
        if self.category is None:
            return arg
        return self._on_class(arg) if isinstance(arg, type) else self._on_function(arg)

    def _warn(self) -> None:
        warn(self.message, self.category, self.stacklevel + 2)

    def _on_function(self, function: Any) -> Any:
        import inspect

        @wraps(function)
        def wrapper(*args: Any, **kwargs: Any) -> Any:
            self._warn()
            return function(*args, **kwargs)

        return inspect.markcoroutinefunction(wrapper) if inspect.iscoroutinefunction(function) else wrapper

    def _on_class(self, target: Any) -> Any:
        new, hook = target.__new__, target.__init_subclass__

        @wraps(new)
        def __new__(cls: Any, /, *args: Any, **kwargs: Any) -> Any:
            if cls is target:
                self._warn()
            if new is not object.__new__:
                return new(cls, *args, **kwargs)
            if cls.__init__ is object.__init__ and (args or kwargs):
                raise TypeError(f"{cls.__name__}() takes no arguments")
            return new(cls)

        def __init_subclass__(cls: Any, /, **kwargs: Any) -> None:
            self._warn()
            if isinstance(hook, MethodType) and "__init_subclass__" in own:
                hook.__func__(cls, **kwargs)
            else:
                super(target, cls).__init_subclass__(**kwargs)

        own = set(vars(target))
        target.__new__, target.__init_subclass__ = staticmethod(__new__), classmethod(__init_subclass__)
        return target
