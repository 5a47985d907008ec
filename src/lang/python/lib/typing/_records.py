"""`NamedTuple` and `TypedDict`: classes that are declared by their annotations."""

import sys
from _typing import ForwardRef, Generic
from annotationlib import annotations_to_string, call_annotate_function, get_annotate_from_class_namespace

from ._alias import as_type
from ._forms import qualifiers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "typing"

_FORWARDREF, _STRING = 3, 4
_FIXED = frozenset("__new__ __init__ __slots__ __getnewargs__ _fields _field_defaults _make _replace _asdict".split())
_NOT_COPIED = frozenset("__module__ __name__ __annotations__ __annotate__ __annotate_func__ __classdictcell__".split())


def _annotator(namespace: dict[str, Any], convert: Any = as_type) -> Any:
    """The `__annotate__` function for a class body, with each value converted to a type."""
    written, compiled = namespace.get("__annotations__"), get_annotate_from_class_namespace(namespace)

    def __annotate__(format: Any) -> dict[str, Any]:
        found = call_annotate_function(compiled, format) if written is None and compiled else written or {}
        if format == _STRING:
            return annotations_to_string(found)
        return {name: convert(value) for name, value in found.items()}

    return __annotate__


def _make_tuple(name: str, annotate: Any, defaults: list[Any], module: str | None) -> Any:
    import collections

    make: Any = collections.namedtuple
    cls = make(name, list(annotate(_FORWARDREF)), defaults=defaults, module=module)
    cls.__annotate__ = annotate
    if hasattr(cls.__new__, "__annotate__"):
        cls.__new__.__annotate__ = annotate
    return cls


def _defaults(fields: Any, namespace: dict[str, Any]) -> list[Any]:
    optional: list[str] = []
    for field in fields:
        if field in namespace:
            optional.append(field)
        elif optional:
            raise TypeError(
                f"Non-default namedtuple field {field} cannot follow default field{'s' * (len(optional) > 1)} "
                + ", ".join(optional)
            )
    return [namespace[field] for field in optional]


class NamedTupleMeta(type):
    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> Any:
        if any(base is not _TUPLE_MARKER and base is not Generic for base in bases):
            raise TypeError("can only inherit from a NamedTuple type and Generic")
        if "__classcell__" in namespace:
            raise TypeError("uses of super() and __class__ are unsupported in methods of NamedTuple subclasses")
        annotate = _annotator(namespace)
        made = _make_tuple(name, annotate, _defaults(annotate(_FORWARDREF), namespace), namespace["__module__"])
        for key, value in namespace.items():
            if key in _FIXED:
                raise AttributeError(f"Cannot overwrite NamedTuple attribute {key}")
            if key not in _NOT_COPIED and key not in made._fields:
                setattr(made, key, value)
                if hasattr(type(value), "__set_name__"):
                    value.__set_name__(made, key)
        if Generic in bases:
            made.__bases__ = (*made.__bases__, Generic)
            made.__class_getitem__ = vars(Generic)["__class_getitem__"]
            made.__init_subclass__()
        return made


def NamedTuple(typename: str, fields: Any = None, /, **kwargs: Any) -> Any:
    """Makes a named tuple class from pairs of name and type. It also serves as a base class."""
    if fields is not None and kwargs:
        raise TypeError("Either list of fields or keywords can be provided to NamedTuple, not both")
    annotate = _annotator({"__annotations__": dict(fields or kwargs)})
    made = _make_tuple(typename, annotate, [], sys._getframemodulename(1))
    made.__orig_bases__ = (NamedTuple,)
    return made


class _TypedDictMeta(type):
    def __new__(cls, name: str, bases: tuple[Any, ...], namespace: dict[str, Any], total: bool = True) -> Any:
        if any(type(base) is not _TypedDictMeta and base is not Generic for base in bases):
            raise TypeError("cannot inherit from both a TypedDict type and a non-TypedDict base class")
        parents = [base for base in bases if base is not Generic and base is not _DICT_MARKER]
        module = namespace.get("__module__")
        own = _annotator(namespace, lambda tp: ForwardRef(tp, module=module) if isinstance(tp, str) else as_type(tp))
        is_generic = any(Generic in base.__mro__ for base in bases)
        members = {key: value for key, value in namespace.items() if key != "__annotations__"}
        made: Any = super().__new__(cls, name, (Generic, dict) if is_generic else (dict,), members)

        def __annotate__(format: int) -> dict[str, Any]:
            inherited = {key: tp for parent in parents for key, tp in parent.__annotate__(format).items()}
            return inherited | own(format)

        made.__annotate__ = __annotate__
        made.__orig_bases__ = namespace.get("__orig_bases__", bases)
        made.__total__ = total
        _classify_keys(made, parents, own(_FORWARDREF), namespace.get("__annotations__", {}))
        return made

    def __init__(cls, *args: Any, total: bool = True) -> None:
        super().__init__(*args)

    def __call__(cls, /, *args: Any, **kwargs: Any) -> dict[Any, Any]:
        return dict(*args, **kwargs)

    def __subclasscheck__(cls, other: object) -> bool:
        raise TypeError("TypedDict does not support instance and class checks")

    __instancecheck__ = __subclasscheck__


def _classify_keys(cls: Any, parents: list[Any], own: dict[str, Any], written: dict[str, Any]) -> None:
    is_required: dict[str, bool] = {}
    is_read_only: dict[str, bool] = {}
    for parent in parents:
        for key in parent.__required_keys__ | parent.__optional_keys__:
            is_required[key], is_read_only[key] = key in parent.__required_keys__, key in parent.__readonly_keys__
    for key, annotation in own.items():
        forms = set() if isinstance(written.get(key), str) else qualifiers(annotation)
        is_required[key] = "Required" in forms or (cls.__total__ and "NotRequired" not in forms)
        if "ReadOnly" in forms and is_read_only.get(key) is False:
            raise TypeError(f"Cannot override mutable key {key!r} with read-only key")
        is_read_only[key] = "ReadOnly" in forms
    cls.__required_keys__ = frozenset(key for key in is_required if is_required[key])
    cls.__optional_keys__ = frozenset(is_required) - cls.__required_keys__
    cls.__readonly_keys__ = frozenset(key for key in is_read_only if is_read_only[key])
    cls.__mutable_keys__ = frozenset(is_read_only) - cls.__readonly_keys__


def TypedDict(typename: str, fields: Any = None, /, *, total: bool = True) -> Any:
    """Makes the type of dicts with certain keys. It also serves as a base class."""
    namespace = {"__annotations__": dict(fields or {}), "__module__": sys._getframemodulename(1)}
    return _TypedDictMeta(typename, (), namespace | {"__orig_bases__": (TypedDict,)}, total=total)


def is_typeddict(tp: object) -> bool:
    """Tells whether something is a `TypedDict` class."""
    return isinstance(tp, _TypedDictMeta)


# Among a class's bases each function stands for a marker, which brings in the metaclass.
_TUPLE_MARKER = type.__new__(NamedTupleMeta, "NamedTuple", (), {})
_DICT_MARKER = type.__new__(_TypedDictMeta, "TypedDict", (), {})
setattr(NamedTuple, "__mro_entries__", lambda bases: (_TUPLE_MARKER,))
setattr(TypedDict, "__mro_entries__", lambda bases: (_DICT_MARKER,))
