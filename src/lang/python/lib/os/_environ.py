"""The environment variables."""

from collections.abc import MutableMapping

from _os import _environment, putenv, unsetenv

from ._names import fsdecode, fsencode
from .path import defpath

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping
    from typing import Any, Self

__name__ = "os"

_variables: dict[str, str] | None = None


def _loaded() -> dict[str, str]:
    """The variables are read on first use, so that a denial comes from that use and not from an import."""
    global _variables
    if _variables is None:
        _variables = dict(_environment())
    return _variables


def reload_environ() -> None:
    """Makes `environ` show what `putenv` and `unsetenv` have done."""
    global _variables
    _variables = None


class _Environ(MutableMapping):
    """A view of the variables, as strings or as bytes."""

    def __init__(self, kind: type) -> None:
        self._kind = kind
        self._show = fsencode if kind is bytes else str

    def _stored(self, text: Any) -> str:
        if not isinstance(text, self._kind):
            raise TypeError(f"{self._kind.__name__} expected, not {type(text).__name__}")
        return fsdecode(text)  # type: ignore[arg-type]

    def __getitem__(self, key: Any) -> Any:
        value = _loaded().get(self._stored(key))
        if value is None:
            raise KeyError(key)
        return self._show(value)

    def __setitem__(self, key: Any, value: Any) -> None:
        key, value = self._stored(key), self._stored(value)
        putenv(key, value)
        _loaded()[key] = value

    def __delitem__(self, key: Any) -> None:
        if _loaded().pop(self._stored(key), None) is None:
            raise KeyError(key)
        unsetenv(key)

    def __iter__(self) -> Iterator[Any]:
        return iter([self._show(key) for key in _loaded()])

    def __len__(self) -> int:
        return len(_loaded())

    def __repr__(self) -> str:
        return f"environ({self.copy()!r})"

    def copy(self) -> dict[Any, Any]:
        return dict(self.items())

    def __or__(self, other: Any) -> Any:
        return {**self, **other} if hasattr(other, "keys") else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return {**other, **self} if hasattr(other, "keys") else NotImplemented

    def __ior__(self, other: Any) -> Self:
        self.update(other)
        return self


environ = _Environ(str)
environb = _Environ(bytes)


def getenv(key: str, default: Any = None) -> Any:
    """Gives an environment variable, or the default if it is not set."""
    return environ.get(key, default)


def getenvb(key: bytes, default: Any = None) -> Any:
    """Does what `getenv` does, with bytes."""
    return environb.get(key, default)


def get_exec_path(env: Mapping[Any, Any] | None = None) -> list[str]:
    """Gives the directories in which a shell would look for a program."""
    folders = environ.get("PATH", defpath) if env is None else env.get("PATH", env.get(b"PATH", defpath))
    return fsdecode(folders).split(":")
