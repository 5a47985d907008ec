"""Enumerations whose members combine as sets of bits."""

from ._plain import Enum, ReprEnum, StrEnum

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "enum"


class FlagBoundary(StrEnum):
    """What a flag does with bits that no member has: fail, drop them, become an int, or keep them."""

    STRICT = "strict"
    CONFORM = "conform"
    EJECT = "eject"
    KEEP = "keep"


STRICT, CONFORM, EJECT, KEEP = FlagBoundary


def single_bits(number: int) -> list[int]:
    if number < 0:
        raise ValueError(f"{number!r} is not a positive integer")
    return [1 << position for position in range(number.bit_length()) if number >> position & 1]


def bin(num: Any, max_bits: int | None = None) -> str:
    """Shows a number in two's complement, with its sign bit set apart."""
    number = num.__index__()
    width = max(number.bit_length(), max_bits or 0)
    return f"0b{int(number < 0)} " + (f"{number % (1 << width):0{width}b}" if width else "")


def _is_single_bit(value: Any) -> bool:
    return isinstance(value, int) and value > 0 and value & (value - 1) == 0


def _complete(cls: Any) -> None:
    values = [member._value_ for member in cls._member_map_.values() if isinstance(member._value_, int)]
    cls._flag_mask_ = cls._singles_mask_ = 0
    for value in values:
        cls._flag_mask_ |= value
        cls._singles_mask_ |= value if _is_single_bit(value) else 0
    cls._all_bits_ = (1 << cls._flag_mask_.bit_length()) - 1
    if cls._member_type_ is not object:
        # The data type comes first among the bases, so its operators would win.
        for name in ("__or__", "__and__", "__xor__", "__ror__", "__rand__", "__rxor__", "__invert__"):
            if getattr(cls, name) is getattr(cls._member_type_, name, None):
                setattr(cls, name, getattr(Flag, name))


def _combination(cls: Any, value: int) -> Any:
    """Makes the member for several bits, or for none."""
    made = object.__new__(cls) if cls._member_type_ is object else cls._member_type_.__new__(cls, value)
    if not hasattr(made, "_value_"):
        made._value_ = value
    parts = list(cls._iter_member_(value))
    if value & ~cls._singles_mask_:
        wide = (member for member in cls._member_map_.values() if member._value_ and member not in parts)
        parts += dict.fromkeys(member for member in wide if member._value_ & value == member._value_)
    unnamed = value
    for part in parts:
        unnamed &= ~part._value_
    if parts and unnamed and cls._boundary_ is STRICT:
        raise ValueError(f"{cls!r}: no members with value {unnamed!r}")
    names = [part._name_ for part in parts] + ([cls._numeric_repr_(unnamed)] if parts and unnamed else [])
    made._name_ = "|".join(names) or None
    return made


def _bits(flag: Any, other: Any) -> Any:
    """The value of an operand that may be combined with a flag, or None."""
    if isinstance(other, flag.__class__):
        return other._value_
    return other if flag._member_type_ is not object and isinstance(other, flag._member_type_) else None


class Flag(Enum, boundary=STRICT):
    """An enumeration whose members combine with `|`, `&`, `^` and `~`."""

    _numeric_repr_ = repr
    _singles_mask_: int

    @staticmethod
    def _generate_next_value_(name: str, start: Any, count: int, last_values: list[Any]) -> Any:
        if not count:
            return 1 if start is None else start
        highest = max(last_values)
        if not isinstance(highest, int):
            raise TypeError(f"invalid flag value {highest!r}")
        return 1 << highest.bit_length()

    @classmethod
    def _iter_member_(cls: Any, value: int) -> Any:
        return iter([member for member in cls if member._value_ & value])

    @classmethod
    def _missing_(cls: Any, value: Any) -> Any:
        if not isinstance(value, int):
            raise ValueError(f"{value!r} is not a valid {cls.__qualname__}")
        given, known, every = value, cls._flag_mask_, cls._all_bits_
        if not ~every <= value <= every or value & (every ^ known):
            if cls._boundary_ is STRICT:
                width = max(value.bit_length(), known.bit_length())
                shown = f"\n    given {bin(value, width)}\n  allowed {bin(known, width)}"
                raise ValueError(f"{cls!r} invalid value {value!r}{shown}")
            if cls._boundary_ is EJECT:
                return value
            if cls._boundary_ is CONFORM:
                value &= known
            elif value < 0:
                value += max(every + 1, 1 << value.bit_length())
        if value < 0:
            value += every + 1
        found = cls._value2member_map_.get(value)
        if found is None:
            found = cls._value2member_map_[value] = _combination(cls, value)
        if given < 0:
            cls._value2member_map_[given] = found
        return found

    def __contains__(self, other: Any) -> bool:
        if not isinstance(other, self.__class__):
            kinds = f"{type(other).__qualname__!r} and {self.__class__.__qualname__!r}"
            raise TypeError(f"unsupported operand type(s) for 'in': {kinds}")
        return other._value_ & self._value_ == other._value_

    def __iter__(self) -> Any:
        return self._iter_member_(self._value_)

    def __len__(self) -> int:
        return self._value_.bit_count()

    def __bool__(self) -> bool:
        return bool(self._value_)

    def __str__(self) -> str:
        name = self.__class__.__name__
        return f"{name}({self._value_!r})" if self._name_ is None else f"{name}.{self._name_}"

    def __or__(self, other: Any) -> Any:
        bits = _bits(self, other)
        return NotImplemented if bits is None else self.__class__(self._value_ | bits)

    def __and__(self, other: Any) -> Any:
        bits = _bits(self, other)
        return NotImplemented if bits is None else self.__class__(self._value_ & bits)

    def __xor__(self, other: Any) -> Any:
        bits = _bits(self, other)
        return NotImplemented if bits is None else self.__class__(self._value_ ^ bits)

    def __invert__(self: Any) -> Any:
        return self.__class__(
            ~self._value_ if self._boundary_ in (EJECT, KEEP) else self._singles_mask_ & ~self._value_
        )

    __ror__, __rand__, __rxor__ = __or__, __and__, __xor__


setattr(Flag, "_is_canonical_", staticmethod(_is_single_bit))
setattr(Flag, "_complete_", classmethod(_complete))
_complete(Flag)


class IntFlag(int, ReprEnum, Flag, boundary=KEEP):
    """A flag whose members are ints."""
