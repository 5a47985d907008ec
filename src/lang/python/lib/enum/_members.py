"""Tells the members in an enumeration's body from its other attributes."""

from types import DynamicClassAttribute

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "enum"

_SETTINGS = frozenset(
    "_order_ _generate_next_value_ _numeric_repr_ _missing_ _ignore_ _iter_member_ _iter_member_by_value_ "
    "_iter_member_by_def_ _add_alias_ _add_value_alias_".split()
)


class _Unset:
    def __repr__(self) -> str:
        return "_auto_null"


UNSET: Any = _Unset()


class auto:
    """Stands for the next value that the enumeration generates."""

    def __init__(self, value: Any = UNSET) -> None:
        self.value = value

    def __repr__(self) -> str:
        return f"auto({self.value!r})"


class member:
    """Makes a value a member, even if it is a function or a class."""

    def __init__(self, value: Any) -> None:
        self.value = value


class nonmember:
    """Keeps a value from becoming a member."""

    def __init__(self, value: Any) -> None:
        self.value = value


class property(DynamicClassAttribute):
    """A property of members. On the class, its name gives the member of that name."""

    member: Any = None
    name = clsname = ""

    def __get__(self, instance: Any, ownerclass: Any = None) -> Any:
        if instance is not None and self.fget is not None:
            return self.fget(instance)
        if self.member is None:
            raise AttributeError(f"{ownerclass!r} has no attribute {self.name!r}")
        return self.member

    def __set__(self, instance: Any, value: Any) -> None:
        if self.fset is None:
            raise AttributeError(f"<enum {self.clsname!r}> cannot set attribute {self.name!r}")
        self.fset(instance, value)

    def __delete__(self, instance: Any) -> None:
        if self.fdel is None:
            raise AttributeError(f"<enum {self.clsname!r}> cannot delete attribute {self.name!r}")
        self.fdel(instance)

    def __set_name__(self, ownerclass: type, name: str) -> None:
        self.name, self.clsname = name, ownerclass.__name__


def is_descriptor(value: object) -> bool:
    return hasattr(value, "__get__") or hasattr(value, "__set__") or hasattr(value, "__delete__")


def _is_fenced(name: str, fence: str) -> bool:
    return len(name) > 2 * len(fence) and name == fence + name.strip("_") + fence


def split_names(names: str) -> list[str]:
    return names.replace(",", " ").split()


class EnumDict(dict):
    """The namespace of an enumeration's body."""

    def __init__(self, cls_name: str | None = None) -> None:
        super().__init__()
        self._cls_name = cls_name
        self._member_names: dict[str, None] = {}
        self._values: list[Any] = []
        self._ignored: list[str] = []
        self._generate_next_value: Any = None
        self._has_generated = False

    member_names = DynamicClassAttribute(lambda self: list(self._member_names))

    def __setitem__(self, key: str, value: Any) -> None:
        if _is_fenced(key, "__"):
            key = "_order_" if key == "__order__" else key
        elif _is_fenced(key, "_"):
            self._configure(key, value)
        elif key in self._member_names:
            raise TypeError(f"{key!r} already defined as {self[key]!r}")
        elif isinstance(value, nonmember):
            value = value.value
        elif self._is_member(key, value):
            if key in self:
                raise TypeError(f"{key!r} already defined as {self[key]!r}")
            value = self._filled(key, value.value if isinstance(value, member) else value)
            self._member_names[key] = None
        super().__setitem__(key, value)

    def update(self, members: Any = (), /, **more_members: Any) -> None:
        pairs = [(name, members[name]) for name in members.keys()] if hasattr(members, "keys") else members
        for name, value in (*pairs, *more_members.items()):
            self[name] = value

    def _is_member(self, key: str, value: Any) -> bool:
        if key in self._ignored or key.startswith(f"_{self._cls_name}__") or is_descriptor(value):
            return False
        return not (isinstance(value, type) and value.__qualname__.split(".")[-2:-1] == [self._cls_name])

    def _configure(self, key: str, value: Any) -> None:
        if key not in _SETTINGS and not key.startswith("_repr_"):
            raise ValueError(f"_sunder_ names, such as {key!r}, are reserved for future Enum use")
        if key == "_generate_next_value_":
            if self._has_generated:
                raise TypeError("_generate_next_value_ must be defined before members")
            self._generate_next_value = getattr(value, "__func__", value)
        elif key == "_ignore_":
            self._ignored = split_names(value) if isinstance(value, str) else list(value)
            if late := set(self._ignored) & set(self._member_names):
                raise ValueError(f"_ignore_ cannot specify already set names: {late!r}")

    def _generated(self, key: str, value: auto) -> Any:
        if value.value is UNSET:
            value.value = self._generate_next_value(key, 1, len(self._member_names), self._values[:])
            self._has_generated = True
        self._values.append(value.value)
        return value.value

    def _filled(self, key: str, value: Any) -> Any:
        """A member's value, with `auto()` replaced in it."""
        if isinstance(value, auto):
            return self._generated(key, value)
        if isinstance(value, tuple) and any(isinstance(item, auto) for item in value):
            items = [self._generated(key, item) if isinstance(item, auto) else item for item in value]
            return type(value)(*items) if hasattr(value, "_fields") else type(value)(items)
        self._values.append(value)
        return value
