"""Enumerations: classes whose instances are a fixed set of named constants."""

import _lazy

from ._members import EnumDict, auto, member, nonmember, property
from ._plain import Enum, IntEnum, ReprEnum, StrEnum
from ._type import EnumType

EnumMeta = EnumType

_PARTS = {
    "_flags": "Flag IntFlag FlagBoundary STRICT CONFORM EJECT KEEP",
    "_tools": "unique verify EnumCheck CONTINUOUS NAMED_FLAGS UNIQUE global_enum global_enum_repr global_flag_repr "
    "global_str pickle_by_global_name pickle_by_enum_name show_flag_values bin",
}
__getattr__, __dir__ = _lazy.members(globals(), **_PARTS)

__all__ = ["EnumType", "EnumMeta", "EnumDict", "Enum", "IntEnum", "StrEnum", "ReprEnum"]
__all__ += ["auto", "member", "nonmember", "property"]
__all__ += [name for name in " ".join(_PARTS.values()).split() if name not in ("bin", "show_flag_values")]
