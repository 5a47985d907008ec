"""The members of objects, and their documentation."""

import builtins
import sys
import types
from collections import namedtuple

from . import getmro, isdatadescriptor, isfunction, ismethod, isroutine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "inspect"

_ABSENT: Any = object()


def _in_class(cls: type, name: str) -> Any:
    return next((vars(base)[name] for base in cls.__mro__ if name in vars(base)), _ABSENT)


def getattr_static(obj: Any, attr: str, default: Any = _ABSENT) -> Any:
    """Reads an attribute without running descriptors or `__getattr__`."""
    inherited = _in_class(type(obj), attr)
    if issubclass(type(obj), type):
        own = _in_class(obj, attr)
    elif isinstance(_in_class(type(obj), "__dict__"), property) or isdatadescriptor(inherited):
        own = _ABSENT
    else:
        try:
            own = object.__getattribute__(obj, "__dict__").get(attr, _ABSENT)
        except AttributeError:
            own = _ABSENT
    for found in (own, inherited, default):
        if found is not _ABSENT:
            return found
    raise AttributeError(attr)


def _members(obj: Any, predicate: Any, read: Any) -> list[tuple[str, Any]]:
    found = []
    for name in sorted(set(dir(obj))):
        value = read(obj, name, _ABSENT)
        if value is _ABSENT and isinstance(obj, type):
            value = _in_class(obj, name)
        if value is not _ABSENT and (predicate is None or predicate(value)):
            found.append((name, value))
    return found


def getmembers(object: Any, predicate: Any = None) -> list[tuple[str, Any]]:
    """Lists an object's `(name, value)` pairs that a predicate accepts, by name."""
    return _members(object, predicate, getattr)


def getmembers_static(object: Any, predicate: Any = None) -> list[tuple[str, Any]]:
    """Like `getmembers`, without running descriptors or `__getattr__`."""
    return _members(object, predicate, getattr_static)


Attribute = namedtuple("Attribute", "name kind defining_class object")


def _kind(member: Any) -> str:
    if isinstance(member, (staticmethod, types.BuiltinFunctionType)):
        return "static method"
    if isinstance(member, (classmethod, types.ClassMethodDescriptorType)):
        return "class method"
    return "property" if isinstance(member, property) else "method" if isroutine(member) else "data"


def classify_class_attrs(cls: type) -> list[Attribute]:
    """Lists a class's attributes, each with its kind and the class that defines it."""
    homes = getmro(cls) + getmro(type(cls))
    found = ((name, next((base for base in homes if name in vars(base)), None)) for name in dir(cls))
    return [Attribute(name, _kind(vars(home)[name]), home, vars(home)[name]) for name, home in found if home]


def getclasstree(classes: list[type], unique: bool = False) -> list[Any]:
    """Nests `(class, bases)` pairs in lists, each list following the class that its entries extend."""
    children: dict[type, list[type]] = {}
    for cls in dict.fromkeys(classes):
        for base in cls.__bases__:
            children.setdefault(base, []).append(cls)
            if unique and base in classes:
                break

    def nest(level: list[type]) -> list[Any]:
        tree: list[Any] = []
        for cls in sorted(level, key=lambda it: (it.__module__, it.__name__)):
            tree += [(cls, cls.__bases__), nest(children[cls])] if cls in children else [(cls, cls.__bases__)]
        return tree

    return nest([cls for cls in classes if not cls.__bases__] + [base for base in children if base not in classes])


ClosureVars = namedtuple("ClosureVars", "nonlocals globals builtins unbound")


def getclosurevars(func: Any) -> ClosureVars:
    """Gives the outer names that a function uses, with their present values."""
    func = func.__func__ if ismethod(func) else func
    if not isfunction(func):
        raise TypeError(f"{func!r} is not a Python function")
    code = func.__code__
    found = ClosureVars(
        {name: cell.cell_contents for name, cell in zip(code.co_freevars, func.__closure__ or ())}, {}, {}, set()
    )
    for name in code.co_names:
        if name in func.__globals__:
            found.globals[name] = func.__globals__[name]
        elif hasattr(builtins, name):
            found.builtins[name] = getattr(builtins, name)
        else:
            found.unbound.add(name)
    return found


def cleandoc(doc: str) -> str:
    """Removes a docstring's indentation, and the blank lines at its ends."""
    first, *rest = doc.expandtabs().split("\n")
    margin = min((len(line) - len(line.lstrip(" ")) for line in rest if line.strip(" ")), default=0)
    return "\n".join([first.lstrip(" "), *(line[margin:] for line in rest)]).strip("\n")


def _inherited_doc(obj: Any) -> Any:
    if isinstance(obj, type):
        return next((base.__doc__ for base in obj.__mro__[:-1] if base.__doc__ is not None), None)
    function: Any = obj.fget if isinstance(obj, property) else obj
    owner: Any
    if ismethod(obj):
        owner = obj.__self__ if isinstance(obj.__self__, type) else type(obj.__self__)
    elif isfunction(function):
        owner = sys.modules.get(function.__module__)
        for name in function.__qualname__.split(".")[:-1]:
            owner = getattr(owner, name, None)
    else:
        return None
    versions = (getattr(base, function.__name__, None) for base in getattr(owner, "__mro__", ()))
    return next((version.__doc__ for version in versions if version is not None and version.__doc__ is not None), None)


def getdoc(object: Any) -> str | None:
    """Gives an object's docstring, or else the one that it inherits, cleaned."""
    doc = getattr(object, "__doc__", None)
    doc = _inherited_doc(object) if doc is None else doc
    return cleandoc(doc) if isinstance(doc, str) else None
