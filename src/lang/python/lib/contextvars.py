"""Variables whose values belong to the current context, such as that of an `asyncio` task."""

from collections.abc import Mapping
from types import GenericAlias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__all__ = ["Context", "ContextVar", "Token", "copy_context"]

_NO_VALUES: dict[ContextVar, Any] = {}


class _Missing:
    def __repr__(self) -> str:
        return "<Token.MISSING>"


_MISSING: Any = _Missing()


class Context(Mapping):
    """The values of the variables. Its dict is replaced and never changed, so copies share it."""

    __slots__ = ("_values", "_outer", "__weakref__")

    def __init__(self) -> None:
        self._values = _NO_VALUES
        # The context to go back to, while this one is entered.
        self._outer: Any = None

    def run(self, callable: Any, /, *args: Any, **kwargs: Any) -> Any:
        """Calls a function with this as the current context."""
        self._enter()
        try:
            return callable(*args, **kwargs)
        finally:
            self._leave()

    def _enter(self) -> None:
        global _current
        if self._outer is not None:
            raise RuntimeError(f"cannot enter context: {self!r} is already entered")
        self._outer = _current
        _current = self

    def _leave(self) -> None:
        global _current
        _current = self._outer
        self._outer = None

    def copy(self) -> Context:
        """Gives a new context with the same values."""
        made = Context()
        made._values = self._values
        return made

    def __getitem__(self, variable: ContextVar) -> Any:
        if not isinstance(variable, ContextVar):
            raise TypeError(f"a ContextVar key was expected, got {variable!r}")
        return self._values[variable]

    def __iter__(self) -> Iterator[ContextVar]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)


_current = Context()


def copy_context() -> Context:
    """Gives a copy of the current context."""
    return _current.copy()


class Token:
    """Undoes one `set`, when given to `reset` or at the end of a `with` block."""

    MISSING = _MISSING
    __class_getitem__: Any = classmethod(GenericAlias)

    def __init__(self, var: ContextVar, old_value: Any) -> None:
        self.var, self.old_value = var, old_value
        self._context, self._is_used = _current, False

    def __enter__(self) -> Token:
        return self

    def __exit__(self, *exc_info: object) -> None:
        self.var.reset(self)

    def __repr__(self) -> str:
        return f"<Token{' used' if self._is_used else ''} var={self.var!r} at {id(self):#x}>"


class ContextVar:
    """A variable with a value in each context."""

    __slots__ = ("_name", "_default")
    __class_getitem__: Any = classmethod(GenericAlias)

    def __init__(self, name: str, /, *, default: Any = _MISSING) -> None:
        if not isinstance(name, str):
            raise TypeError("context variable name must be a str")
        self._name, self._default = name, default

    @property
    def name(self) -> str:
        """The name that it was given."""
        return self._name

    def get(self, default: Any = _MISSING, /) -> Any:
        """Gives the value in the current context, or else a default."""
        value = _current._values.get(self, self._default if default is _MISSING else default)
        if value is _MISSING:
            raise LookupError(self)
        return value

    def set(self, value: Any, /) -> Token:
        """Sets the value in the current context."""
        token = Token(self, _current._values.get(self, _MISSING))
        _current._values = _current._values | {self: value}
        return token

    def reset(self, token: Token, /) -> None:
        """Restores the value from before the `set` that gave a token."""
        if not isinstance(token, Token):
            raise TypeError(f"expected an instance of Token, got {token!r}")
        if token._is_used:
            raise RuntimeError(f"{token!r} has already been used once")
        if token.var is not self:
            raise ValueError(f"{token!r} was created by a different ContextVar")
        if token._context is not _current:
            raise ValueError(f"{token!r} was created in a different Context")
        token._is_used = True
        _current._values = _current._values | {self: token.old_value}
        if token.old_value is _MISSING:
            del _current._values[self]

    def __repr__(self) -> str:
        default = "" if self._default is _MISSING else f" default={self._default!r}"
        return f"<ContextVar name={self._name!r}{default} at {id(self):#x}>"
