"""A `repr` that limits the size of its result, and a guard against recursion."""

import builtins
from itertools import islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["Repr", "repr", "recursive_repr"]

# A class from elsewhere that only shares its name with one of these is shown as any instance is.
_HOMES = dict.fromkeys("tuple list set frozenset dict str int".split(), "builtins")
_HOMES |= {"array": "array", "deque": "collections"}


def recursive_repr(fillvalue: str = "...") -> Any:
    """Makes a `__repr__` give `fillvalue` when it is reached again for the same object."""
    from functools import wraps

    def decorate(method: Any) -> Any:
        active: set[int] = set()

        @wraps(method)
        def wrapper(self: object) -> str:
            if id(self) in active:
                return fillvalue
            active.add(id(self))
            try:
                return method(self)
            finally:
                active.discard(id(self))

        return wrapper

    return decorate


def _sorted_if_possible(items: Any) -> list[Any]:
    try:
        return sorted(items)
    except Exception:
        return list(items)


class Repr:
    """Shows values within limits. A subclass handles a class `C` by defining `repr_C(self, x, level)`."""

    def __init__(
        self,
        *,
        maxlevel: int = 6,
        maxtuple: int = 6,
        maxlist: int = 6,
        maxarray: int = 5,
        maxdict: int = 4,
        maxset: int = 6,
        maxfrozenset: int = 6,
        maxdeque: int = 6,
        maxstring: int = 30,
        maxlong: int = 40,
        maxother: int = 30,
        fillvalue: str = "...",
        indent: int | str | None = None,
    ) -> None:
        self.maxlevel, self.maxtuple, self.maxlist, self.maxarray = maxlevel, maxtuple, maxlist, maxarray
        self.maxdict, self.maxset, self.maxfrozenset, self.maxdeque = maxdict, maxset, maxfrozenset, maxdeque
        self.maxstring, self.maxlong, self.maxother = maxstring, maxlong, maxother
        self.fillvalue, self.indent = fillvalue, indent

    def repr(self, x: Any) -> str:
        """Shows a value."""
        return self.repr1(x, self.maxlevel)

    def repr1(self, x: Any, level: int) -> str:
        """Shows a value, with `level` more levels of nesting allowed."""
        name, module = type(x).__name__.replace(" ", "_"), type(x).__module__
        method = getattr(self, f"repr_{name}", None) if _HOMES.get(name, module) == module else None
        return (method or self.repr_instance)(x, level)

    def _join(self, pieces: list[str], level: int) -> str:
        if self.indent is None or not pieces:
            return ", ".join(pieces)
        if isinstance(self.indent, int) and self.indent < 0:
            raise ValueError(f"Repr.indent cannot be negative int (was {self.indent!r})")
        step = " " * self.indent if isinstance(self.indent, int) else self.indent
        margin = "\n" + step * (self.maxlevel - level)
        return "".join(f"{margin}{step}{piece}," for piece in pieces) + margin

    def _items(self, items: Any, level: int, limit: int, show: Any = None) -> str:
        if level <= 0 and items:
            return self.fillvalue
        pieces = [(show or self.repr1)(item, level - 1) for item in islice(items, limit)]
        return self._join([*pieces, self.fillvalue] if len(items) > limit else pieces, level)

    def _shorten(self, text: str, limit: int) -> str:
        room = max(0, limit - 3)
        return (
            text[: room // 2] + self.fillvalue + text[len(text) - (room - room // 2) :] if len(text) > limit else text
        )

    def repr_tuple(self, x: Any, level: int) -> str:
        needs_comma = len(x) == 1 and level > 0 and self.indent is None
        return f"({self._items(x, level, self.maxtuple)}{',' * needs_comma})"

    def repr_list(self, x: Any, level: int) -> str:
        return f"[{self._items(x, level, self.maxlist)}]"

    def repr_array(self, x: Any, level: int) -> str:
        return f"array('{x.typecode}', [{self._items(x, level, self.maxarray)}])" if x else f"array('{x.typecode}')"

    def repr_set(self, x: Any, level: int) -> str:
        return f"{{{self._items(_sorted_if_possible(x), level, self.maxset)}}}" if x else "set()"

    def repr_frozenset(self, x: Any, level: int) -> str:
        return f"frozenset({{{self._items(_sorted_if_possible(x), level, self.maxfrozenset)}}})" if x else "frozenset()"

    def repr_deque(self, x: Any, level: int) -> str:
        return f"deque([{self._items(x, level, self.maxdeque)}])"

    def repr_dict(self, x: Any, level: int) -> str:
        def show(key: Any, inner: int) -> str:
            return f"{self.repr1(key, inner)}: {self.repr1(x[key], inner)}"

        return f"{{{self._items(_sorted_if_possible(x), level, self.maxdict, show)}}}"

    def repr_str(self, x: str, level: int) -> str:
        ends = x if len(x) <= 2 * self.maxstring else x[: self.maxstring] + x[len(x) - self.maxstring :]
        return self._shorten(builtins.repr(ends), self.maxstring)

    def repr_int(self, x: int, level: int) -> str:
        return self._show(x, self.maxlong)

    def repr_instance(self, x: Any, level: int) -> str:
        return self._show(x, self.maxother)

    def _show(self, x: Any, limit: int) -> str:
        try:
            return self._shorten(builtins.repr(x), limit)
        except Exception:
            return f"<{type(x).__name__} instance at {id(x):#x}>"


aRepr = Repr()
repr = aRepr.repr
