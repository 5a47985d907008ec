"""Decorators that check an enumeration, or export its members."""

import sys

from ._flags import Flag, bin, single_bits  # noqa: F401
from ._plain import ReprEnum, StrEnum

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "enum"


class EnumCheck(StrEnum):
    """The conditions that `verify` can demand."""

    CONTINUOUS = "no skipped integer values"
    NAMED_FLAGS = "multi-flag aliases may not contain unnamed flags"
    UNIQUE = "one name per value"


CONTINUOUS, NAMED_FLAGS, UNIQUE = EnumCheck


def show_flag_values(value: Any) -> list[int]:
    """Lists the powers of two in a value."""
    return single_bits(getattr(value, "_value_", value))


def _refuse_aliases(enumeration: Any, complaint: str) -> None:
    aliases = [f"{name} -> {member.name}" for name, member in enumeration.__members__.items() if name != member.name]
    if aliases:
        raise ValueError(f"{complaint} found in {enumeration!r}: {', '.join(aliases)}")


def unique(enumeration: Any) -> Any:
    """Refuses an enumeration in which two names have one value."""
    _refuse_aliases(enumeration, "duplicate values")
    return enumeration


def _refuse_gaps(enumeration: Any) -> None:
    values = {member.value for member in enumeration}
    if len(values) < 2:
        return
    low, high, is_flag = min(values), max(values), issubclass(enumeration, Flag)
    expected = [1 << bit for bit in range(low.bit_length(), high.bit_length())] if is_flag else range(low, high)
    if missing := ", ".join(str(value) for value in expected if value not in values):
        kind = "flag" if is_flag else "enum"
        raise ValueError(f"invalid {kind} {enumeration.__name__!r}: missing values {missing}"[:256])


def _refuse_unnamed_bits(enumeration: Any) -> None:
    names, missing = [], 0
    for name, member in enumeration.__members__.items():
        if member.value > 0 and (unnamed := member.value & ~enumeration._singles_mask_):
            names.append(name)
            missing |= unnamed
    if names:
        who = f"alias {names[0]} is" if len(names) == 1 else f"aliases {', '.join(names[:-1])} and {names[-1]} are"
        what = "value" if missing.bit_count() == 1 else "combined values of"
        advice = "[use enum.show_flag_values(value) for details]"
        raise ValueError(f"invalid Flag {enumeration.__name__!r}: {who} missing {what} {missing:#x} {advice}")


class verify:
    """A decorator that refuses an enumeration unless it meets some conditions."""

    def __init__(self, *checks: Any) -> None:
        self.checks = checks

    def __call__(self, enumeration: Any) -> Any:
        for check in self.checks:
            if check is UNIQUE:
                _refuse_aliases(enumeration, "aliases")
            elif check is CONTINUOUS:
                _refuse_gaps(enumeration)
            elif check is NAMED_FLAGS:
                _refuse_unnamed_bits(enumeration)
        return enumeration


def _module_of(member: object) -> str:
    return type(member).__module__.rpartition(".")[2]


def global_enum_repr(self: Any) -> str:
    """Shows a member as an attribute of its module."""
    return f"{_module_of(self)}.{self._name_}"


def global_flag_repr(self: Any) -> str:
    """Shows a flag as a combination of attributes of its module."""
    if self._name_ is None:
        return f"{_module_of(self)}.{type(self).__name__}({self._value_!r})"
    return "|".join(name if name[0].isdigit() else f"{_module_of(self)}.{name}" for name in self._name_.split("|"))


def global_str(self: Any) -> str:
    """Shows a member by its bare name."""
    return f"{type(self).__name__}({self._value_!r})" if self._name_ is None else self._name_


def global_enum(cls: Any, update_str: bool = False) -> Any:
    """Puts the members in the enumeration's module, and shows them as belonging there."""
    cls.__repr__ = global_flag_repr if issubclass(cls, Flag) else global_enum_repr
    if update_str or not issubclass(cls, ReprEnum):
        cls.__str__ = global_str
    vars(sys.modules[cls.__module__]).update(cls.__members__)
    return cls


def pickle_by_global_name(self: Any, proto: int) -> str:
    """A `__reduce_ex__` for members that are attributes of their module."""
    return self.name


def pickle_by_enum_name(self: Any, proto: int) -> tuple[Any, ...]:
    """A `__reduce_ex__` that finds a member by its name, and not by its value."""
    return getattr, (self.__class__, self._name_)
