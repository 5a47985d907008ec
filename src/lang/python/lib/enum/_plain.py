"""`Enum`, and its forms whose members are also ints or strings."""

from types import DynamicClassAttribute

from ._type import EnumType, add_value, find_by_value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "enum"


def _read_only(name: str, getter: Any) -> Any:
    """Like `enum.property`, but with the native `__get__`, since these are read in hot loops."""

    def refusal(verb: str) -> Any:
        def refuse(*args: object) -> None:
            raise AttributeError(f"<enum 'Enum'> cannot {verb} attribute {name!r}")

        return refuse

    return DynamicClassAttribute(getter, refusal("set"), refusal("delete"))


def _unchanged(self: object, *memo: object) -> object:
    return self


class Enum(metaclass=EnumType):
    """The base of enumerations. Each member is the only one with its value, so members hash by identity."""

    _name_: str
    _value_: Any

    name = _read_only("name", lambda self: self._name_)
    value = _read_only("value", lambda self: self._value_)
    __copy__ = __deepcopy__ = _unchanged

    def __init__(self, *args: Any, **kwds: Any) -> None:
        pass

    @staticmethod
    def _generate_next_value_(name: str, start: Any, count: int, last_values: list[Any]) -> Any:
        """Gives the value of an `auto()`."""
        try:
            highest = max(last_values, default=None)
        except TypeError:
            raise TypeError("unable to sort non-numeric values") from None
        try:
            return highest + 1 if last_values else start  # type: ignore[operator]
        except TypeError:
            raise TypeError(f"unable to increment {highest!r}") from None

    @classmethod
    def _missing_(cls, value: Any) -> Any:
        """Gives the member for a value that none has, or None."""
        return None

    def _add_alias_(self, name: str) -> None:
        """Gives the member another name."""
        type(self)._add_member_(name, self)

    def _add_value_alias_(self, value: Any) -> None:
        """Makes another value find the member."""
        holder = find_by_value(type(self), value)
        if holder is not None and holder is not self:
            raise ValueError(f"{value!r} is already bound: {holder!r}")
        add_value(type(self), value, self)

    def __repr__(self) -> str:
        cls = self.__class__
        name = cls.__name__ if self._name_ is None else f"{cls.__name__}.{self._name_}"
        return f"<{name}: {(cls._value_repr_ or repr)(self._value_)}>"

    def __str__(self) -> str:
        return f"{self.__class__.__name__}.{self._name_}"

    def __format__(self, format_spec: str) -> str:
        return format(str(self), format_spec)

    def __dir__(self) -> list[str]:
        cls = type(self)
        defined = {name for base in cls.__mro__ for name in vars(base)} | vars(self).keys()
        public = {name for name in defined if name[0] != "_"} - cls._member_map_.keys()
        inherited = () if cls._member_type_ is object else object.__dir__(self)
        return sorted(
            {"__class__", "__doc__", "__eq__", "__hash__", "__module__", "name", "value", *public, *inherited}
        )

    def __reduce_ex__(self, proto: Any) -> Any:
        return self.__class__, (self._value_,)


# The metaclass's hooks, which `Flag` replaces. A class body may not define names of this form.
setattr(Enum, "_is_canonical_", staticmethod(lambda value: True))
setattr(Enum, "_complete_", staticmethod(lambda: None))


class ReprEnum(Enum):
    """An enumeration whose members keep their data type's `str` and `format`."""


setattr(ReprEnum, "_shows_value", True)


class IntEnum(int, ReprEnum):
    """An enumeration whose members are ints."""


class StrEnum(str, ReprEnum):
    """An enumeration whose members are strings."""

    def __new__(cls, *values: Any) -> Any:
        if len(values) > 3:
            raise TypeError(f"too many arguments for str(): {values!r}")
        if len(values) == 1 and not isinstance(values[0], str):
            raise TypeError(f"{values[0]!r} is not a string")
        for role, value in zip(("encoding", "errors"), values[1:]):
            if not isinstance(value, str):
                raise TypeError(f"{role} must be a string, not {value!r}")
        made = str.__new__(cls, *values)
        made._value_ = str(*values)
        return made

    @staticmethod
    def _generate_next_value_(name: str, start: Any, count: int, last_values: list[Any]) -> str:
        return name.lower()
