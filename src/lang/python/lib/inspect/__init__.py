"""Looks into live objects. The predicates are here, and the rest loads on first use."""

import sys
import types

import _lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PARTS = {
    "_parameters": "BoundArguments Parameter Signature formatannotation _empty _ParameterKind",
    "_signatures": "FullArgSpec get_annotations getcallargs getfullargspec signature",
    "_members": "Attribute ClosureVars classify_class_attrs cleandoc getattr_static getclasstree getclosurevars getdoc "
    "getmembers getmembers_static",
    "_source": "findsource getabsfile getblock getcomments getfile getmodule getmodulename getsource getsourcefile "
    "getsourcelines",
    "_buffers": "BufferFlags",
    "_frames": "ArgInfo FrameInfo Traceback formatargvalues getargvalues getframeinfo getinnerframes getlineno "
    "getouterframes stack trace",
}
__getattr__, __dir__ = _lazy.members(globals(), **_PARTS)

CO_OPTIMIZED, CO_NEWLOCALS, CO_VARARGS, CO_VARKEYWORDS, CO_NESTED, CO_GENERATOR = 0x1, 0x2, 0x4, 0x8, 0x10, 0x20
CO_NOFREE, CO_COROUTINE, CO_ITERABLE_COROUTINE, CO_ASYNC_GENERATOR = 0x40, 0x80, 0x100, 0x200
CO_HAS_DOCSTRING, CO_METHOD = 0x4000000, 0x8000000
TPFLAGS_IS_ABSTRACT = 1 << 20

GEN_CREATED, GEN_RUNNING, GEN_SUSPENDED, GEN_CLOSED = "GEN_CREATED", "GEN_RUNNING", "GEN_SUSPENDED", "GEN_CLOSED"
CORO_CREATED, CORO_RUNNING, CORO_SUSPENDED, CORO_CLOSED = "CORO_CREATED CORO_RUNNING CORO_SUSPENDED CORO_CLOSED".split()
AGEN_CREATED, AGEN_RUNNING, AGEN_SUSPENDED, AGEN_CLOSED = "AGEN_CREATED AGEN_RUNNING AGEN_SUSPENDED AGEN_CLOSED".split()


def _predicate(name: str, kind: type) -> Any:
    def predicate(object: object) -> bool:
        return isinstance(object, kind)

    predicate.__name__ = predicate.__qualname__ = name
    predicate.__doc__ = f"Tells whether something is of the class `{kind.__name__}`."
    return predicate


isasyncgen = _predicate("isasyncgen", types.AsyncGeneratorType)
isclass = _predicate("isclass", type)
iscode = _predicate("iscode", types.CodeType)
iscoroutine = _predicate("iscoroutine", types.CoroutineType)
isframe = _predicate("isframe", types.FrameType)
isfunction = _predicate("isfunction", types.FunctionType)
isgenerator = _predicate("isgenerator", types.GeneratorType)
isgetsetdescriptor = _predicate("isgetsetdescriptor", types.GetSetDescriptorType)
ismemberdescriptor = _predicate("ismemberdescriptor", types.MemberDescriptorType)
ismethod = _predicate("ismethod", types.MethodType)
ismodule = _predicate("ismodule", types.ModuleType)
istraceback = _predicate("istraceback", types.TracebackType)


def ismethodwrapper(object: Any) -> bool:
    """Tells whether something is a bound special method of a built-in object."""
    is_native = isinstance(object, types.MethodWrapperType)
    return is_native and object.__name__.endswith("__") and not isinstance(object.__self__, (type, types.ModuleType))


def isbuiltin(object: Any) -> bool:
    """Tells whether something is a native function, or a bound native method."""
    return isinstance(object, types.BuiltinFunctionType) and not ismethodwrapper(object)


def ispackage(object: object) -> bool:
    """Tells whether something is a module that holds others."""
    return ismodule(object) and hasattr(object, "__path__")


def isdatadescriptor(object: object) -> bool:
    """Tells whether something has `__set__` or `__delete__`."""
    return not isclass(object) and (hasattr(type(object), "__set__") or hasattr(type(object), "__delete__"))


def ismethoddescriptor(object: object) -> bool:
    """Tells whether something has only `__get__`, without being a class, a function or a method."""
    is_plain = isinstance(object, (type, types.FunctionType, types.MethodType))
    return not is_plain and hasattr(type(object), "__get__") and not isdatadescriptor(object)


def isroutine(object: object) -> bool:
    """Tells whether something is any kind of function or method."""
    kinds = (types.FunctionType, types.MethodType, types.BuiltinFunctionType, types.MethodWrapperType)
    return isinstance(object, kinds) or ismethoddescriptor(object)


def isabstract(object: object) -> bool:
    """Tells whether something is a class with abstract methods."""
    return isclass(object) and bool(getattr(object, "__abstractmethods__", None))


def _is_partial(object: object) -> bool:
    return isinstance(object, getattr(sys.modules.get("functools"), "partial", ()))


def _underlying(function: Any) -> Any:
    while ismethod(function) or _is_partial(function):
        function = function.__func__ if ismethod(function) else function.func
    return function


def _has_flag(function: Any, flag: int) -> bool:
    code: Any = None if isclass(function) else getattr(_underlying(function), "__code__", None)
    return iscode(code) and bool(code.co_flags & flag)


def isgeneratorfunction(obj: object) -> bool:
    """Tells whether calling something gives a generator."""
    return _has_flag(obj, CO_GENERATOR)


def isasyncgenfunction(obj: object) -> bool:
    """Tells whether calling something gives an asynchronous generator."""
    return _has_flag(obj, CO_ASYNC_GENERATOR)


def iscoroutinefunction(obj: object) -> bool:
    """Tells whether calling something gives a coroutine."""
    return _has_flag(obj, CO_COROUTINE) or getattr(_underlying(obj), "_is_coroutine_mark", None) is _underlying


def markcoroutinefunction(func: Any) -> Any:
    """Makes `iscoroutinefunction` accept a plain function that gives an awaitable."""
    getattr(func, "__func__", func)._is_coroutine_mark = _underlying
    return func


def isawaitable(object: Any) -> bool:
    """Tells whether `await` accepts something."""
    if isgenerator(object):
        return bool(object.gi_code.co_flags & CO_ITERABLE_COROUTINE)
    return getattr(type(object), "__await__", None) is not None


def getmro(cls: type) -> tuple[type, ...]:
    """Gives a class and its bases, in the order in which they are searched."""
    return cls.__mro__


def unwrap(func: Any, *, stop: Any = None) -> Any:
    """Follows `__wrapped__` to its end, or until `stop` accepts a function."""
    first, seen = func, {id(func): func}
    while not isclass(func) and hasattr(func, "__wrapped__") and not (stop is not None and stop(func)):
        func = func.__wrapped__
        if id(func) in seen or len(seen) >= sys.getrecursionlimit():
            raise ValueError(f"wrapper loop when unwrapping {first!r}")
        seen[id(func)] = func
    return func


def currentframe() -> types.FrameType:
    """Gives the caller's frame."""
    return sys._getframe(1)


def _state(resumable: object, prefix: str) -> str:
    if getattr(resumable, f"{prefix}_running"):
        return "RUNNING"
    if getattr(resumable, f"{prefix}_suspended"):
        return "SUSPENDED"
    return "CLOSED" if getattr(resumable, f"{prefix}_frame") is None else "CREATED"


def getgeneratorstate(generator: object) -> str:
    """Gives one of the `GEN_` constants."""
    return "GEN_" + _state(generator, "gi")


def getcoroutinestate(coroutine: object) -> str:
    """Gives one of the `CORO_` constants."""
    return "CORO_" + _state(coroutine, "cr")


def getasyncgenstate(agen: object) -> str:
    """Gives one of the `AGEN_` constants."""
    return "AGEN_" + _state(agen, "ag")


def getgeneratorlocals(generator: Any) -> Any:
    """Gives a generator's variables."""
    if not isgenerator(generator):
        raise TypeError(f"{generator!r} is not a Python generator")
    return getattr(generator.gi_frame, "f_locals", {})


def getcoroutinelocals(coroutine: Any) -> Any:
    """Gives a coroutine's variables."""
    return getattr(getattr(coroutine, "cr_frame", None), "f_locals", {})


def getasyncgenlocals(agen: Any) -> Any:
    """Gives an asynchronous generator's variables."""
    if not isasyncgen(agen):
        raise TypeError(f"{agen!r} is not a Python async generator")
    return getattr(agen.ag_frame, "f_locals", {})


__all__ = [name for name in __dir__() if name[0] != "_" and name not in ("sys", "types", "TYPE_CHECKING")]
