"""Classes whose `__init__`, `__repr__` and comparisons are generated from their annotations."""

import _lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["dataclass", "field", "Field", "FrozenInstanceError", "InitVar", "KW_ONLY", "MISSING"]
_HELPERS = "fields asdict astuple make_dataclass replace is_dataclass"
__all__ += _HELPERS.split()
__getattr__, __dir__ = _lazy.members(globals(), _helpers=_HELPERS)


class FrozenInstanceError(AttributeError):
    """An attempt to change an instance of a frozen dataclass."""


class _MISSING_TYPE:
    pass


class _KW_ONLY_TYPE:
    pass


MISSING: Any = _MISSING_TYPE()
KW_ONLY = _KW_ONLY_TYPE()

# The kinds of field.
_FIELD, _FIELD_CLASSVAR, _FIELD_INITVAR = "_FIELD", "_FIELD_CLASSVAR", "_FIELD_INITVAR"
_MappingProxy: Any = type(type.__dict__)
_NO_METADATA = _MappingProxy({})


class InitVar:
    """Marks an argument of `__init__` that is passed on to `__post_init__` and not stored."""

    __slots__ = ("type",)

    def __init__(self, type: Any) -> None:
        self.type = type

    def __repr__(self) -> str:
        return f"dataclasses.InitVar[{self.type.__name__ if isinstance(self.type, type) else repr(self.type)}]"

    def __class_getitem__(cls, type: Any) -> InitVar:
        return InitVar(type)


class Field:
    """The description of one field."""

    __slots__ = "name type default default_factory init repr hash compare metadata kw_only doc _field_type".split()

    name: str
    type: Any
    default: Any
    default_factory: Any
    init: bool
    repr: bool
    hash: bool | None
    compare: bool
    metadata: Any
    kw_only: bool
    doc: str | None
    _field_type: str

    def __init__(
        self,
        default: Any,
        default_factory: Any,
        init: bool,
        repr: bool,
        hash: bool | None,
        compare: bool,
        metadata: Any,
        kw_only: bool,
        doc: str | None,
    ) -> None:
        unknown: Any = None
        self.name = self.type = self._field_type = unknown
        self.default, self.default_factory = default, default_factory
        self.init, self.repr, self.hash, self.compare = init, repr, hash, compare
        self.metadata = _NO_METADATA if metadata is None else _MappingProxy(metadata)
        self.kw_only, self.doc = kw_only, doc

    def __repr__(self) -> str:
        shown = ",".join(f"{name}={getattr(self, name)!r}" for name in Field.__slots__[:-1])
        return f"Field({shown},_field_type={self._field_type})"

    def __set_name__(self, owner: Any, name: str) -> None:
        if hasattr(type(self.default), "__set_name__"):
            self.default.__set_name__(owner, name)

    __class_getitem__: Any = classmethod(type(list[int]))


def field(
    *,
    default: Any = MISSING,
    default_factory: Any = MISSING,
    init: bool = True,
    repr: bool = True,
    hash: bool | None = None,
    compare: bool = True,
    metadata: Any = None,
    kw_only: bool = MISSING,
    doc: str | None = None,
) -> Field:
    """Describes a field in more detail than a default value can."""
    if default is not MISSING and default_factory is not MISSING:
        raise ValueError("cannot specify both default and default_factory")
    return Field(default, default_factory, init, repr, hash, compare, metadata, kw_only, doc)


def dataclass(
    cls: Any = None,
    /,
    *,
    init: bool = True,
    repr: bool = True,
    eq: bool = True,
    order: bool = False,
    unsafe_hash: bool = False,
    frozen: bool = False,
    match_args: bool = True,
    kw_only: bool = False,
    slots: bool = False,
    weakref_slot: bool = False,
) -> Any:
    """Adds generated methods to a class. It may be called with options first."""
    from ._process import _DataclassParams, process

    options = _DataclassParams(init, repr, eq, order, unsafe_hash, frozen, match_args, kw_only, slots, weakref_slot)
    return (lambda cls: process(cls, options)) if cls is None else process(cls, options)
