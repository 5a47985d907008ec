"""Tuple classes whose items have names."""

import sys
from _collections import _tuplegetter
from keyword import iskeyword

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__name__ = "collections"


def _rename_invalid(fields: list[str]) -> list[str]:
    def is_valid(index: int, name: str) -> bool:
        return name.isidentifier() and not iskeyword(name) and name[0] != "_" and first[name] == index

    first = {name: index for index, name in reversed(list(enumerate(fields)))}
    return [name if is_valid(index, name) else f"_{index}" for index, name in enumerate(fields)]


def _check_names(typename: str, fields: list[str], rename: bool) -> None:
    for name in (typename, *fields):
        if not name.isidentifier():
            raise ValueError(f"Type names and field names must be valid identifiers: {name!r}")
        if iskeyword(name):
            raise ValueError(f"Type names and field names cannot be a keyword: {name!r}")
    seen = set()
    for name in fields:
        if name[0] == "_" and not rename:
            raise ValueError(f"Field names cannot start with an underscore: {name!r}")
        if name in seen:
            raise ValueError(f"Encountered duplicate field name: {name!r}")
        seen.add(name)


def _methods(typename: str, fields: tuple[str, ...], defaults: tuple[Any, ...]) -> dict[str, Any]:
    """The methods of one class. `__new__` is compiled, so that it has a real signature."""
    new_tuple = tuple.__new__
    parameters = "".join(f"{name}, " for name in fields)
    scope = {"_new_tuple": new_tuple, "__name__": f"namedtuple_{typename}"}
    __new__ = eval(f"lambda _cls, {parameters}: _new_tuple(_cls, ({parameters}))", scope)
    __new__.__name__ = "__new__"
    __new__.__defaults__ = defaults or None
    __new__.__doc__ = f"Makes a {typename} from a value for each field."

    def _make(cls: Any, iterable: Iterable[Any]) -> Any:
        """Makes an instance from the items of an iterable."""
        made = new_tuple(cls, iterable)
        if len(made) != len(fields):
            raise TypeError(f"Expected {len(fields)} arguments, got {len(made)}")
        return made

    def _replace(self: Any, /, **changes: Any) -> Any:
        """A copy with new values for some fields."""
        made = self._make(map(changes.pop, fields, self, strict=False))
        if changes:
            raise TypeError(f"Got unexpected field names: {list(changes)!r}")
        return made

    def _asdict(self: Any) -> dict[str, Any]:
        """A new dict from the fields' names to their values."""
        return dict(zip(self._fields, self))

    def __repr__(self: Any) -> str:
        shown = ", ".join([f"{name}={value!r}" for name, value in zip(fields, self)])
        return f"{self.__class__.__name__}({shown})"

    def __getnewargs__(self: Any) -> tuple[Any, ...]:
        return tuple(self)

    methods = {method.__name__: method for method in (__new__, _make, _replace, _asdict, __repr__, __getnewargs__)}
    for name, method in methods.items():
        method.__qualname__ = f"{typename}.{name}"
    return methods | {"_make": classmethod(_make), "__replace__": _replace}


def namedtuple(
    typename: str,
    field_names: str | Iterable[str],
    *,
    rename: bool = False,
    defaults: Iterable[Any] | None = None,
    module: str | None = None,
) -> type:
    """Makes a subclass of `tuple` whose items can be read by name. The defaults are for the last fields."""
    if isinstance(field_names, str):
        field_names = field_names.replace(",", " ").split()
    typename, names = str(typename), [str(name) for name in field_names]
    if rename:
        names = _rename_invalid(names)
    _check_names(typename, names, rename)
    fields, defaults = tuple(names), () if defaults is None else tuple(defaults)
    if len(defaults) > len(fields):
        raise TypeError("Got more default values than field names")

    members = {
        "__doc__": f"{typename}({', '.join(fields)}{',' if len(fields) == 1 else ''})",
        "__module__": sys._getframe(1).f_globals.get("__name__", "__main__") if module is None else module,
        "__slots__": (),
        "__match_args__": fields,
        "_fields": fields,
        "_field_defaults": dict(zip(fields[len(fields) - len(defaults) :], defaults)),
        **_methods(typename, fields, defaults),
    }
    for index, name in enumerate(fields):
        members[name] = _tuplegetter(index, f"Alias for field number {index}")
    return type(typename, (tuple,), members)
