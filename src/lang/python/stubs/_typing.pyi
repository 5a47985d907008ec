"""The native classes under `typing`. A checker would take their real types for its own special forms."""

from typing import Any

ForwardRef: Any
Generic: Any
NoDefault: Any
ParamSpec: Any
ParamSpecArgs: Any
ParamSpecKwargs: Any
TypeAliasType: Any
TypeVar: Any
TypeVarTuple: Any
Union: Any
Unpack: Any
_GenericAlias: Any

def _idfunc[T](value: T, /) -> T: ...
