"""`partial` for the members of a class."""

from _functools import partial
from types import GenericAlias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "functools"


class partialmethod:
    """A method with some of its arguments given in advance. They follow the instance."""

    __class_getitem__: Any = classmethod(GenericAlias)

    def __init__(self, func: Any, /, *args: Any, **keywords: Any) -> None:
        if not callable(func) and not hasattr(func, "__get__"):
            raise TypeError(f"the first argument {func!r} must be a callable or a descriptor")
        # A partial knows how to check and merge arguments, whatever its function is.
        given = partial(print)
        if isinstance(func, partialmethod):
            func, given = func.func, partial(given, *func.args, **func.keywords)
        given = partial(given, *args, **keywords)
        self.func: Any = func
        self.args: tuple[Any, ...] = given.args
        self.keywords: dict[str, Any] = given.keywords

    def __repr__(self) -> str:
        shown = [*map(repr, (self.func, *self.args)), *(f"{name}={value!r}" for name, value in self.keywords.items())]
        return f"{type(self).__module__}.{type(self).__qualname__}({', '.join(shown)})"

    @property
    def __isabstractmethod__(self) -> bool:
        return getattr(self.func, "__isabstractmethod__", False)

    def _as_function(self) -> Any:
        def method(receiver: Any, /, *args: Any, **keywords: Any) -> Any:
            return partial(self.func, receiver, *self.args, **self.keywords)(*args, **keywords)

        vars(method).update(__isabstractmethod__=self.__isabstractmethod__, __partialmethod__=self)
        return method

    def __get__(self, obj: Any, cls: type | None = None) -> Any:
        bound = self.func.__get__(obj, cls) if hasattr(self.func, "__get__") else self.func
        if bound is self.func:
            return self._as_function().__get__(obj, cls)
        method = partial(bound, *self.args, **self.keywords)
        if hasattr(bound, "__self__"):
            method.__self__ = bound.__self__
        return method
