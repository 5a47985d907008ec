"""The capitalised aliases of the standard collections, such as `List` and `Callable`."""

from types import NoneType

from ._alias import Alias, as_tuple, checked_type, is_open_signature, refuse_builtin, spell, with_generic
from ._forms import Joinable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "typing"


class _SpecialGenericAlias(Joinable):
    """A class under another name. Its module is imported only when the class is needed."""

    __iter__ = None
    __origin__: Any

    def __init__(self, name: str, home: str, count: int, optional: tuple[Any, ...] = ()) -> None:
        self._name = self.__name__ = self.__qualname__ = name
        self._home = home
        self._count = count
        self._optional = optional

    def __getattr__(self, name: str) -> Any:
        if name == "__origin__":
            module, _, member = self._home.rpartition(".")
            self.__origin__ = getattr(__import__(module, fromlist=[member]), member)
            return self.__origin__
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self.__origin__, name)

    def __getitem__(self, key: Any) -> Any:
        args = tuple(checked_type(item, "Parameters to generic types must be types.") for item in as_tuple(key))
        if not self._count:
            raise TypeError(f"{self} is not a generic class")
        required = self._count - len(self._optional)
        if not required <= len(args) <= self._count:
            amount = "many" if len(args) > self._count else "few"
            expected = f"at least {required}" if self._optional else required
            raise TypeError(f"Too {amount} arguments for {self}; actual {len(args)}, expected {expected}")
        return self.copy_with(args + self._optional[len(args) - required :])

    def copy_with(self, args: tuple[Any, ...]) -> Any:
        return Alias(self.__origin__, args, self._name)

    def __repr__(self) -> str:
        return f"typing.{self._name}"

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        refuse_builtin(self._name, self.__origin__)
        return self.__origin__(*args, **kwargs)

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[type, ...]:
        return with_generic(self.__origin__, self, bases)

    def __instancecheck__(self, instance: object) -> bool:
        return isinstance(instance, self.__origin__)

    def __subclasscheck__(self, subclass: Any) -> bool:
        bare = subclass.__origin__ if isinstance(subclass, _SpecialGenericAlias) else subclass
        return issubclass(bare, self.__origin__)


class _TupleType(_SpecialGenericAlias):
    def __getitem__(self, key: Any) -> Any:
        complaint = "Tuple[t0, t1, ...]: each t must be a type."
        return self.copy_with(tuple(checked_type(item, complaint) for item in as_tuple(key)))


class CallableAlias(Alias):
    """Its `__args__` are flat: the parameters and then the result."""

    def copy_with(self, args: tuple[Any, ...]) -> Any:
        return super().copy_with((*args[0], *args[1:]) if isinstance(args[0], (list, tuple)) else args)

    def _subscript(self) -> tuple[Any, ...]:
        *parameters, result = self.__args__
        return self.__args__ if len(parameters) == 1 and is_open_signature(parameters[0]) else (parameters, result)

    def __repr__(self) -> str:
        parameters, result = self._subscript()
        return f"typing.Callable[{spell(tuple(parameters) if type(parameters) is list else parameters, result)}]"


class _CallableType(_SpecialGenericAlias):
    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, tuple) or len(key) != 2:
            raise TypeError("Callable must be used as Callable[[arg, ...], result].")
        parameters = key[0] if isinstance(key[0], (list, tuple)) else key[:1]
        args = [checked_type(item, "Callable[[arg, ...], result]: each arg must be a type.") for item in parameters]
        args.append(checked_type(key[1], "Callable[args, result]: result must be a type."))
        return CallableAlias(self.__origin__, tuple(args), self._name)


def _abstract(name: str, count: int, *optional: Any) -> _SpecialGenericAlias:
    return _SpecialGenericAlias(name, f"collections.abc.{name}", count, optional)


AsyncGenerator = _abstract("AsyncGenerator", 2, NoneType)
AsyncIterable = _abstract("AsyncIterable", 1)
AsyncIterator = _abstract("AsyncIterator", 1)
Awaitable = _abstract("Awaitable", 1)
ByteString = _abstract("ByteString", 0)
Collection = _abstract("Collection", 1)
Container = _abstract("Container", 1)
Coroutine = _abstract("Coroutine", 3)
Generator = _abstract("Generator", 3, NoneType, NoneType)
Hashable = _abstract("Hashable", 0)
ItemsView = _abstract("ItemsView", 2)
Iterable = _abstract("Iterable", 1)
Iterator = _abstract("Iterator", 1)
KeysView = _abstract("KeysView", 1)
Mapping = _abstract("Mapping", 2)
MappingView = _abstract("MappingView", 1)
MutableMapping = _abstract("MutableMapping", 2)
MutableSequence = _abstract("MutableSequence", 1)
MutableSet = _abstract("MutableSet", 1)
Reversible = _abstract("Reversible", 1)
Sequence = _abstract("Sequence", 1)
Sized = _abstract("Sized", 0)
ValuesView = _abstract("ValuesView", 1)

_SWALLOWS = (bool | None,)

AbstractSet = _SpecialGenericAlias("AbstractSet", "collections.abc.Set", 1)
AsyncContextManager = _SpecialGenericAlias(
    "AsyncContextManager", "contextlib.AbstractAsyncContextManager", 2, _SWALLOWS
)
Callable = _CallableType("Callable", "collections.abc.Callable", 2)
ChainMap = _SpecialGenericAlias("ChainMap", "collections.ChainMap", 2)
ContextManager = _SpecialGenericAlias("ContextManager", "contextlib.AbstractContextManager", 2, _SWALLOWS)
Counter = _SpecialGenericAlias("Counter", "collections.Counter", 1)
DefaultDict = _SpecialGenericAlias("DefaultDict", "collections.defaultdict", 2)
Deque = _SpecialGenericAlias("Deque", "collections.deque", 1)
Dict = _SpecialGenericAlias("Dict", "builtins.dict", 2)
FrozenSet = _SpecialGenericAlias("FrozenSet", "builtins.frozenset", 1)
List = _SpecialGenericAlias("List", "builtins.list", 1)
Match = _SpecialGenericAlias("Match", "re.Match", 1)
OrderedDict = _SpecialGenericAlias("OrderedDict", "collections.OrderedDict", 2)
Pattern = _SpecialGenericAlias("Pattern", "re.Pattern", 1)
Set = _SpecialGenericAlias("Set", "builtins.set", 1)
Tuple = _TupleType("Tuple", "builtins.tuple", -1)
Type = _SpecialGenericAlias("Type", "builtins.type", 1)
