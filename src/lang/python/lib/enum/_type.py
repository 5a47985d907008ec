"""The metaclass, which makes the members and looks them up."""

import sys
from types import MappingProxyType

from . import _members
from ._members import UNSET, EnumDict, is_descriptor, split_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "enum"


def _data_type(name: str, bases: tuple[type, ...]) -> Any:
    """The class that the members are also instances of, such as `int`."""
    found = set()
    for base in bases:
        outermost = None
        for ancestor in base.__mro__[:-1]:
            if isinstance(ancestor, EnumType):
                if ancestor._member_type_ is not object:
                    found.add(ancestor._member_type_)
                    break
            elif "__new__" in vars(ancestor) or "__dataclass_fields__" in vars(ancestor):
                found.add(outermost or ancestor)
                break
            else:
                outermost = outermost or ancestor
    if len(found) > 1:
        raise TypeError(f"too many data types for {name!r}: {found!r}")
    return found.pop() if found else object


def _dataclass_repr(self: Any) -> str:
    return ", ".join(f"{name}={getattr(self, name)!r}" for name, it in self.__dataclass_fields__.items() if it.repr)


def _value_repr(bases: tuple[type, ...]) -> Any:
    for ancestor in (ancestor for base in bases for ancestor in base.__mro__[:-1]):
        if isinstance(ancestor, EnumType):
            return ancestor._value_repr_
        if "__repr__" in vars(ancestor):
            is_generated = getattr(vars(ancestor).get("__dataclass_params__"), "repr", False)
            return _dataclass_repr if is_generated else vars(ancestor)["__repr__"]
    return None


def _constructor(own: Any, data_type: type, parent: Any) -> Any:
    """The `__new__` that makes members. Once they exist, the class's `__new__` only looks them up."""
    inherited = [getattr(base, name, None) for name in ("__new_member__", "__new__") for base in (data_type, parent)]
    useful = (new for new in (own, *inherited) if new not in (None, object.__new__, _look_up))
    return next((getattr(new, "__func__", new) for new in useful), None)


def _make_member(cls: Any, name: str, value: Any, new: Any) -> Any:
    args = value if isinstance(value, tuple) else (value,)
    if cls._member_type_ is tuple:
        args = (args,)
    made = object.__new__(cls) if new is None else new(cls, *args)
    if not hasattr(made, "_value_"):
        made._value_ = value if cls._member_type_ is object else cls._member_type_(*args)
    made._name_ = name
    made.__objclass__ = cls
    made.__init__(*args)
    made._sort_order_ = len(cls._member_names_)
    return made


def find_by_value(cls: Any, value: Any) -> Any:
    try:
        return cls._value2member_map_.get(value)
    except TypeError:
        return next((found for known, found in cls._unhashable_values_ if known == value), None)


def add_value(cls: Any, value: Any, found: Any) -> None:
    try:
        cls._value2member_map_.setdefault(value, found)
    except TypeError:
        cls._unhashable_values_.append((value, found))


def _look_up(cls: Any, value: Any) -> Any:
    if type(value) is cls:
        return value
    found = find_by_value(cls, value)
    if found is not None:
        return found
    if not cls._member_map_:
        raise TypeError(f"{cls!r} has no members; specify `names=()` if you meant to create a new, empty, enum")
    try:
        found = cls._missing_(value)
    except Exception as error:
        if not isinstance(error, ValueError):
            error.__context__ = ValueError(f"{value!r} is not a valid {cls.__qualname__}")
        raise
    if found is None:
        raise ValueError(f"{value!r} is not a valid {cls.__qualname__}")
    if isinstance(found, cls) or (getattr(cls, "_boundary_", None) == "eject" and isinstance(found, int)):
        return found
    raise TypeError(f"error in {cls.__name__}._missing_: returned {found!r} instead of None or a valid member")


def _check_bases(name: str, bases: tuple[type, ...]) -> None:
    for base in bases:
        if isinstance(base, EnumType) and base._member_names_:
            raise TypeError(f"<enum {name!r}> cannot extend {base!r}")
    if bases and not isinstance(bases[-1], EnumType):
        raise TypeError("new enumerations should be created as `EnumName([mixin_type, ...] [data_type,] enum_type)`")


def _prefer_enum_methods(cls: Any, namespace: dict[str, Any]) -> None:
    """Shows and pickles members as members, and not as their data type does."""
    data_type, parent = cls._member_type_, cls.__bases__[-1]
    if any(vars(base).get("_shows_value") for base in cls.__bases__):
        if data_type is object:
            raise TypeError("ReprEnum subclasses must be mixed with a data type (i.e. int, str, float, etc.)")
        plain_str = data_type.__repr__ if data_type.__str__ is object.__str__ else data_type.__str__
        for name, method in (("__format__", data_type.__format__), ("__str__", plain_str)):
            setattr(cls, name, namespace.setdefault(name, method))
    for name in ("__repr__", "__str__", "__format__", "__reduce_ex__"):
        if name not in namespace and getattr(cls, name) in (getattr(data_type, name), getattr(object, name)):
            setattr(cls, name, getattr(parent, name))


def _check_order(cls: Any, order: Any) -> None:
    names = split_names(order) if isinstance(order, str) else order
    expected = [name for name in names if name in cls._member_names_ or name not in cls._member_map_]
    if expected != cls._member_names_:
        raise TypeError(f"member order does not match _order_:\n  {cls._member_names_!r}\n  {expected!r}")


class EnumType(type):
    """The class of enumerations."""

    _member_map_: dict[str, Any]
    _member_names_: list[str]
    _member_type_: type
    _value_repr_: Any
    _value2member_map_: dict[Any, Any]

    @classmethod
    def __prepare__(metacls, cls: str, bases: tuple[Any, ...], /, **kwds: Any) -> EnumDict:
        _check_bases(cls, bases)
        namespace = EnumDict(cls)
        if bases:
            namespace._generate_next_value = bases[-1]._generate_next_value_
        return namespace

    def __new__(
        metacls, name: str, bases: tuple[Any, ...], classdict: EnumDict, *, boundary: Any = None, **kwds: Any
    ) -> Any:
        values = {key: classdict[key] for key in classdict._member_names}
        if reserved := values.keys() & {"mro", ""}:
            raise ValueError(f"invalid enum member name(s) {','.join(map(repr, reserved))}")
        dropped = {*values, *classdict._ignored, "_ignore_", "_order_"}
        namespace = {key: value for key, value in classdict.items() if key not in dropped}
        data_type = _data_type(name, bases)
        namespace |= {"_member_names_": [], "_member_map_": {}, "_value2member_map_": {}, "_unhashable_values_": []}
        namespace |= {"_member_type_": data_type, "_value_repr_": _value_repr(bases)}
        if boundary is not None:
            namespace["_boundary_"] = boundary
        cls: Any = super().__new__(metacls, name, bases, namespace, **kwds)
        if bases:
            new = _constructor(namespace.get("__new__"), data_type, bases[-1])
            for key, value in values.items():
                cls._define(key, _make_member(cls, key, value, new))
            _prefer_enum_methods(cls, namespace)
            cls._complete_()
        if "__new__" in namespace:
            cls.__new_member__ = namespace["__new__"]
        cls.__new__ = staticmethod(_look_up)
        if order := classdict.get("_order_"):
            _check_order(cls, order)
        return cls

    def _define(cls: Any, name: str, made: Any) -> None:
        earlier = find_by_value(cls, made._value_)
        if earlier is None or earlier is made:
            add_value(cls, made._value_, made)
            if cls._is_canonical_(made._value_):
                cls._member_names_.append(name)
        cls._add_member_(name, made if earlier is None else earlier)

    def _add_member_(cls, name: str, member: Any) -> None:
        if cls._member_map_.get(name, member) is not member:
            raise NameError(f"{name!r} is already bound: {cls._member_map_[name]!r}")
        hidden: Any = next((vars(base)[name] for base in cls.__mro__[1:] if name in vars(base)), None)
        entry = member
        if is_descriptor(hidden):
            # Members keep the inherited attribute, while the class gives the member.
            entry = _members.property(lambda self: hidden.__get__(self, cls), getattr(hidden, "__set__", None))
            entry.member = member
            entry.__set_name__(cls, name)
        type.__setattr__(cls, name, entry)
        cls._member_map_[name] = member

    def __call__(cls, value: Any, names: Any = UNSET, *values: Any, **options: Any) -> Any:
        """Gives the member with a value. A class without members makes a new enumeration instead."""
        if names is UNSET and "type" not in options:
            return _look_up(cls, value)
        if cls._member_map_:
            return _look_up(cls, (value, names, *values))
        options["module"] = options.get("module") or sys._getframemodulename(1)
        return cls._create_(value, () if names is UNSET or names is None else names, **options)

    def _create_(
        cls: Any,
        title: str,
        names: Any,
        *,
        module: str,
        qualname: Any = None,
        type: Any = None,
        start: int = 1,
        **kwds: Any,
    ) -> Any:
        bases = (cls,) if type is None else (type, cls)
        namespace = cls.__class__.__prepare__(title, bases)
        names = split_names(names) if isinstance(names, str) else names
        if isinstance(names, (list, tuple)) and names and isinstance(names[0], str):
            values: list[Any] = []
            for count, name in enumerate(names):
                values.append(cls._generate_next_value_(name, start, count, values[:]))
            names = zip(names, values)
        namespace.update(names, __module__=module, __qualname__=qualname or title)
        return cls.__class__.__new__(cls.__class__, title, bases, namespace, **kwds)

    @property
    def __members__(cls) -> Any:
        """The members by name, with their aliases."""
        return MappingProxyType(cls._member_map_)

    def __bool__(cls) -> bool:
        return True

    def __contains__(cls: Any, value: object) -> bool:
        if isinstance(value, cls) or find_by_value(cls, value) is not None:
            return True
        try:
            return hasattr(cls, "_boundary_") and isinstance(cls._missing_(value), cls)
        except ValueError:
            return False

    def __getitem__(cls, name: str) -> Any:
        return cls._member_map_[name]

    def __iter__(cls) -> Any:
        return iter([cls._member_map_[name] for name in cls._member_names_])

    def __reversed__(cls) -> Any:
        return reversed(list(cls))

    def __len__(cls) -> int:
        return len(cls._member_names_)

    def __repr__(cls) -> str:
        return f"<{'flag' if hasattr(cls, '_flag_mask_') else 'enum'} {cls.__name__!r}>"

    def __dir__(cls) -> list[str]:
        names = "__class__ __contains__ __doc__ __getitem__ __iter__ __len__ __members__ __module__ __name__"
        names += " __qualname__  __init_subclass__"
        inherited = () if cls._member_type_ is object else dir(cls._member_type_)
        return sorted({*names.split(), *cls._member_names_, *inherited})

    def __setattr__(cls, name: str, value: Any) -> None:
        if name in vars(cls).get("_member_map_", ()):
            raise AttributeError(f"cannot reassign member {name!r}")
        super().__setattr__(name, value)

    def __delattr__(cls, name: str) -> None:
        if name in cls._member_map_:
            raise AttributeError(f"{cls.__name__!r} cannot delete member {name!r}.")
        super().__delattr__(name)
