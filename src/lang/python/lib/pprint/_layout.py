"""Spreads a value that is too wide over several lines.

Each method takes the column at which its text starts, and how many columns the brackets after it need.
"""

import collections
import types

from . import _in_order, _recursion

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _fill(pieces: list[Any], room: int, last_room: int) -> list[str]:
    """Joins pieces of a string or of bytes into literals that fit, where they can."""
    literals, current = [], pieces[0][:0]
    for index, piece in enumerate(pieces, 1):
        if current and len(repr(current + piece)) > (last_room if index == len(pieces) else room):
            literals.append(repr(current))
            current = piece
        else:
            current += piece
    return [*literals, repr(current)]


def _words(line: str) -> list[str]:
    """Splits a line before each word that follows whitespace."""
    cuts = [0, *(at for at in range(1, len(line)) if line[at - 1].isspace() and not line[at].isspace()), len(line)]
    return [line[start:end] for start, end in zip(cuts, cuts[1:])]


def _has_generated_repr(value: Any) -> bool:
    code = getattr(type(value).__repr__, "__code__", None)
    return code is not None and hasattr(type(value), "__dataclass_fields__") and "dataclasses" in code.co_filename


class Layout:
    def __init__(self, printer: Any) -> None:
        self._printer = printer
        self._width, self._step = printer._width, printer._indent_per_level
        # The ids of the containers around the present value, and how deep it lies.
        self._context: dict[int, int] = {}
        self._level = 0

    def _one_line(self, value: Any) -> str:
        return self._printer.format(value, self._context, self._printer._depth, self._level)[0]

    def _show(self, value: Any, column: int, after: int) -> str:
        if id(value) in self._context:
            return _recursion(value)
        text = self._one_line(value)
        return text if len(text) <= self._width - column - after else self.spread(value, text, column, after)

    def spread(self, value: Any, one_line: str, column: int, after: int) -> str:
        method = _METHODS.get(type(value).__repr__) or (Layout._dataclass if _has_generated_repr(value) else None)
        if method is None:
            return one_line
        self._context[id(value)] = 1
        self._level += 1
        text = method(self, value, column, after)
        self._level -= 1
        del self._context[id(value)]
        return text or one_line

    def _sequence(self, opening: str, items: Any, closing: str, column: int, after: int) -> str:
        column += len(opening) - 1 + self._step
        items, separator = list(items), ",\n" + " " * column
        if self._printer._compact:
            lines = self._pack(items, column, after + len(closing))
        else:
            lines = [self._show(item, column, 1) for item in items[:-1]]
            lines += [self._show(item, column, after + len(closing)) for item in items[-1:]]
        return opening + " " * (self._step - 1) + separator.join(lines) + closing

    def _pack(self, items: list[Any], column: int, after: int) -> list[str]:
        """Puts as many items on each line as fit."""
        lines: list[str] = []
        is_open = False
        for index, item in enumerate(items, 1):
            text, is_last = self._one_line(item), index == len(items)
            room = self._width - column - 1 - (after if is_last else 0)
            if is_open and len(lines[-1]) + 2 + len(text) <= room:
                lines[-1] += ", " + text
            else:
                is_open = len(text) <= room
                lines.append(text if is_open else self._show(item, column, after if is_last else 1))
        return lines

    def _labelled(self, pairs: list[tuple[str, Any]], column: int, after: int) -> str:
        lines = [
            label + self._show(value, column + len(label), after if index == len(pairs) else 1)
            for index, (label, value) in enumerate(pairs, 1)
        ]
        return (",\n" + " " * column).join(lines)

    def _dict(self, value: Any, column: int, after: int) -> str:
        pairs = [(self._one_line(key) + ": ", item) for key, item in self._printer._items(value)]
        return "{" + " " * (self._step - 1) + self._labelled(pairs, column + self._step, after + 1) + "}"

    def _list(self, value: Any, column: int, after: int) -> str:
        return self._sequence("[", value, "]", column, after)

    def _tuple(self, value: Any, column: int, after: int) -> str:
        return self._sequence("(", value, ",)" if len(value) == 1 else ")", column, after)

    def _set(self, value: Any, column: int, after: int) -> str:
        opening, closing = ("{", "}") if type(value) is set else (type(value).__name__ + "({", "})")
        return self._sequence(opening, _in_order(value), closing, column, after) if value else ""

    def _literals(self, literals: list[str], column: int, is_bracketed: bool) -> str:
        text = ("\n" + " " * column).join(literals)
        return f"({text})" if is_bracketed else text

    def _str(self, value: str, column: int, after: int) -> str:
        is_alone = self._level == 1
        room, lines = self._width - column - is_alone, value.splitlines(keepends=True)
        literals = []
        for index, line in enumerate(lines, 1):
            literals += _fill(_words(line), room, room - after - is_alone if index == len(lines) else room)
        return self._literals(literals, column + is_alone, is_alone) if len(literals) > 1 else ""

    def _bytes(self, value: bytes, column: int, after: int, may_bracket: bool = True) -> str:
        if len(value) <= 4:
            return repr(value)
        is_alone = may_bracket and self._level == 1
        room = self._width - column - is_alone
        pieces = [value[at : at + 4] for at in range(0, len(value), 4)]
        literals = _fill(pieces, room, room - after - is_alone if len(value) % 4 else room)
        return self._literals(literals, column + is_alone, is_alone)

    def _bytearray(self, value: bytearray, column: int, after: int) -> str:
        return f"bytearray({self._bytes(bytes(value), column + 10, after + 1, False)})"

    def _call(self, name: str, argument: Any, column: int, after: int) -> str:
        return f"{name}({self._show(argument, column + len(name) + 1, after + 1)})"

    def _mapping_proxy(self, value: Any, column: int, after: int) -> str:
        return self._call("mappingproxy", value.copy(), column, after)

    def _ordered_dict(self, value: Any, column: int, after: int) -> str:
        return self._call(type(value).__name__, list(value.items()), column, after) if value else ""

    def _record(self, name: str, fields: Any, column: int, after: int) -> str:
        pairs = [(f"{key}=", _ELLIPSIS if id(item) in self._context else item) for key, item in fields]
        return f"{name}({self._labelled(pairs, column + len(name) + 1, after)})"

    def _namespace(self, value: Any, column: int, after: int) -> str:
        name = "namespace" if type(value) is types.SimpleNamespace else type(value).__name__
        return self._record(name, vars(value).items(), column, after)

    def _dataclass(self, value: Any, column: int, after: int) -> str:
        from dataclasses import fields

        shown = [(field.name, getattr(value, field.name)) for field in fields(value) if field.repr]
        return self._record(type(value).__name__, shown, column, after)

    def _default_dict(self, value: Any, column: int, after: int) -> str:
        name, factory = type(value).__name__, self._one_line(value.default_factory)
        column += len(name) + 1
        return f"{name}({factory},\n{' ' * column}{self._dict(value, column, after + 1)})" if value else ""

    def _counter(self, value: Any, column: int, after: int) -> str:
        name, pairs = type(value).__name__, [(self._one_line(key) + ": ", count) for key, count in value.most_common()]
        body = self._labelled(pairs, column + len(name) + 1 + self._step, after + 2)
        return f"{name}({{{' ' * (self._step - 1)}{body}}})" if value else ""

    def _chain_map(self, value: Any, column: int, after: int) -> str:
        name = type(value).__name__
        return f"{name}({self._labelled([('', part) for part in value.maps], column + len(name) + 1, after + 1)})"

    def _deque(self, value: Any, column: int, after: int) -> str:
        name = type(value).__name__
        if not value:
            return ""
        if value.maxlen is None:
            return self._sequence(f"{name}([", value, "])", column, after)
        items = self._sequence(f"{name}([", value, "],", column, 0)
        return f"{items}\n{' ' * (column + len(name) + 1)}maxlen={value.maxlen})"

    def _wrapper(self, value: Any, column: int, after: int) -> str:
        self._level -= 1
        text = self._show(value.data, column, after)
        self._level += 1
        return text


class _Ellipsis:
    def __repr__(self) -> str:
        return "..."


_ELLIPSIS = _Ellipsis()

# A subclass is laid out like its base unless it has a `__repr__` of its own.
_METHODS: dict[Any, Any] = {
    kind.__repr__: method
    for kind, method in [
        (dict, Layout._dict),
        (list, Layout._list),
        (tuple, Layout._tuple),
        (set, Layout._set),
        (frozenset, Layout._set),
        (str, Layout._str),
        (bytes, Layout._bytes),
        (bytearray, Layout._bytearray),
        (types.MappingProxyType, Layout._mapping_proxy),
        (types.SimpleNamespace, Layout._namespace),
        (collections.OrderedDict, Layout._ordered_dict),
        (collections.defaultdict, Layout._default_dict),
        (collections.Counter, Layout._counter),
        (collections.ChainMap, Layout._chain_map),
        (collections.deque, Layout._deque),
        (collections.UserDict, Layout._wrapper),
        (collections.UserList, Layout._wrapper),
        (collections.UserString, Layout._wrapper),
    ]
}
