"""Shows nested data over several lines, so that it fits a width."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["pprint", "pformat", "isreadable", "isrecursive", "saferepr", "PrettyPrinter", "pp"]

_SCALARS = frozenset({str, bytes, bytearray, float, complex, bool, type(None)})
_DICT_REPR, _LIST_REPR, _TUPLE_REPR, _INT_REPR = dict.__repr__, list.__repr__, tuple.__repr__, int.__repr__


class _AnyOrder:
    """A sort key that falls back on the class's name and the address for values that cannot be compared."""

    __slots__ = ("value",)

    def __init__(self, value: Any) -> None:
        self.value = value

    def __lt__(self, other: _AnyOrder) -> bool:
        try:
            return self.value < other.value
        except TypeError:
            return (str(type(self.value)), id(self.value)) < (str(type(other.value)), id(other.value))


def _in_order(values: Any) -> list[Any]:
    try:
        return sorted(values)
    except TypeError:
        return sorted(values, key=_AnyOrder)


def _recursion(value: object) -> str:
    return f"<Recursion on {type(value).__name__} with id={id(value)}>"


class PrettyPrinter:
    """Formats values with one set of options."""

    def __init__(
        self,
        indent: int = 1,
        width: int = 80,
        depth: int | None = None,
        stream: Any = None,
        *,
        compact: bool = False,
        sort_dicts: bool = True,
        underscore_numbers: bool = False,
    ) -> None:
        if int(indent) < 0:
            raise ValueError("indent must be >= 0")
        if depth is not None and depth <= 0:
            raise ValueError("depth must be > 0")
        if not int(width):
            raise ValueError("width must be != 0")
        self._indent_per_level, self._width, self._depth = int(indent), int(width), depth
        self._stream = sys.stdout if stream is None else stream
        self._compact, self._sort_dicts, self._underscore_numbers = compact, sort_dicts, underscore_numbers

    def pprint(self, object: Any) -> None:
        """Writes a value to the stream, and ends the line."""
        if self._stream is not None:
            self._stream.write(self.pformat(object) + "\n")

    def pformat(self, object: Any) -> str:
        """Gives the text of a value."""
        text = self.format(object, {}, self._depth, 0)[0]
        if len(text) <= self._width:
            return text
        from ._layout import Layout

        return Layout(self).spread(object, text, 0, 0)

    def isrecursive(self, object: Any) -> bool:
        """Tells whether a value contains itself."""
        return self.format(object, {}, 0, 0)[2]

    def isreadable(self, object: Any) -> bool:
        """Tells whether `eval` could make the value again from its text."""
        _, is_readable, is_recursive = self.format(object, {}, 0, 0)
        return is_readable and not is_recursive

    def _items(self, mapping: Any) -> Any:
        if not self._sort_dicts:
            return mapping.items()
        if type(mapping) is dict:
            return [(key, mapping[key]) for key in _in_order(mapping)]
        return sorted(mapping.items(), key=lambda item: _AnyOrder(item[0]))

    def format(self, object: Any, context: dict[int, int], maxlevels: int | None, level: int) -> tuple[str, bool, bool]:
        """Gives a value's text on one line, whether it is readable, and whether it is recursive.

        `context` has the ids of the containers around the value. A subclass may override this.
        """
        kind = type(object)
        if kind in _SCALARS:
            return repr(object), True, False
        method: Any = kind.__repr__
        if method is _INT_REPR:
            return f"{object:_d}" if self._underscore_numbers else repr(object), True, False
        if method is _TUPLE_REPR:
            opening, closing = "(", ",)" if len(object) == 1 else ")"
        elif method is _LIST_REPR:
            opening, closing = "[", "]"
        elif method is _DICT_REPR:
            opening, closing = "{", "}"
        else:
            text = repr(object)
            return text, text[:1] not in ("", "<"), False
        if not object:
            return opening + closing, True, False
        identity = id(object)
        if maxlevels and level >= maxlevels:
            return f"{opening}...{closing}", False, identity in context
        if identity in context:
            return _recursion(object), False, True

        context[identity] = 1
        texts, is_readable, is_recursive = [], True, False
        for part in [half for item in self._items(object) for half in item] if method is _DICT_REPR else object:
            text, readable, recursive = self.format(part, context, maxlevels, level + 1)
            texts.append(text)
            if not readable:
                is_readable = False
            if recursive:
                is_recursive = True
        del context[identity]
        if method is _DICT_REPR:
            texts = [f"{texts[at]}: {texts[at + 1]}" for at in range(0, len(texts), 2)]
        return f"{opening}{', '.join(texts)}{closing}", is_readable, is_recursive

    _safe_repr = format


def pformat(object: Any, indent: int = 1, width: int = 80, depth: int | None = None, **options: bool) -> str:
    """Gives the text of a value. The options are those of `PrettyPrinter`."""
    return PrettyPrinter(indent, width, depth, **options).pformat(object)


def pprint(
    object: Any, stream: Any = None, indent: int = 1, width: int = 80, depth: int | None = None, **options: bool
) -> None:
    """Prints a value. The options are those of `PrettyPrinter`."""
    PrettyPrinter(indent, width, depth, stream, **options).pprint(object)


def pp(object: Any, *args: Any, sort_dicts: bool = False, **kwargs: Any) -> None:
    """Like `pprint`, but keeps dicts in their own order."""
    pprint(object, *args, sort_dicts=sort_dicts, **kwargs)


def saferepr(object: Any) -> str:
    """Gives a value's text on one line, with recursion marked."""
    return PrettyPrinter().format(object, {}, None, 0)[0]


def isreadable(object: Any) -> bool:
    """Tells whether `eval` could make the value again from its text."""
    return PrettyPrinter().isreadable(object)


def isrecursive(object: Any) -> bool:
    """Tells whether a value contains itself."""
    return PrettyPrinter().isrecursive(object)
