"""Records of calls, and the values that stand for others."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "unittest.mock"


def is_dunder(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def spell_call(name: str, args: Any, kwargs: Any) -> str:
    return f"{name}({', '.join([*map(repr, args), *(f'{key}={value!r}' for key, value in kwargs.items())])})"


def join_names(outer: str, inner: str) -> str:
    return f"{outer}.{inner}" if outer and inner and inner[0] != "(" else outer + inner


class _SentinelObject:
    def __init__(self, name: str) -> None:
        self.name = name

    def __repr__(self) -> str:
        return f"sentinel.{self.name}"

    __reduce__ = __repr__


class _Sentinel:
    """Has a unique object for each attribute."""

    def __getattr__(self, name: str) -> Any:
        if is_dunder(name):
            raise AttributeError(name)
        return vars(self).setdefault(name, _SentinelObject(name))


class _ANY:
    """Equals everything."""

    def __eq__(self, other: object) -> bool:
        return True

    def __repr__(self) -> str:
        return "<ANY>"


def _unpack(record: Any) -> tuple[Any, Any, Any]:
    """Gives the name, the arguments and the keywords of a tuple that may lack any of them."""
    parts = {type(part): part for part in record}
    return parts.get(str, ""), parts.get(tuple, ()), parts.get(dict, {})


class _Call(tuple[object, ...]):
    """`(args, kwargs)` or `(name, args, kwargs)`. Its attributes and calls describe calls on what it returned."""

    _earlier: Any = None

    @property
    def args(self) -> tuple[Any, ...]:
        return _unpack(self)[1]

    @property
    def kwargs(self) -> dict[str, Any]:
        return _unpack(self)[2]

    def __eq__(self, other: Any) -> bool:
        if not isinstance(other, (tuple, list)):
            return NotImplemented
        (name, *mine), (its_name, *theirs) = _unpack(self), _unpack(other)
        # The other side goes first, so that `ANY` in it decides.
        return (not name or name == its_name) and theirs == mine

    __ne__ = object.__ne__

    def __repr__(self) -> str:
        name, args, kwargs = _unpack(self)
        return spell_call(join_names("call", name), args, kwargs)

    def __getattr__(self, name: str) -> Any:
        return getattr(_CallMaker(_unpack(self)[0] + "()", self), name)

    def __call__(self, /, *args: Any, **kwargs: Any) -> _Call:
        return _CallMaker(_unpack(self)[0] + "()", self)(*args, **kwargs)

    def call_list(self) -> _CallList:
        """Gives each call of a chain, in order."""
        return _CallList([*(self._earlier.call_list() if self._earlier else ()), self])


class _CallMaker:
    """A dotted name, which gives the record of a call when it is called."""

    def __init__(self, name: str, earlier: _Call | None) -> None:
        self._name, self._earlier = name, earlier

    def __repr__(self) -> str:
        return join_names("call", self._name)

    def __getattr__(self, name: str) -> Any:
        if name in ("_fields", "__wrapped__", "__deepcopy__", "__setstate__"):
            raise AttributeError(name)
        return _CallMaker(join_names(self._name, name), self._earlier)

    def __call__(self, /, *args: Any, **kwargs: Any) -> _Call:
        record = _Call((self._name, args, kwargs))
        record._earlier = self._earlier
        return record


class _CallList(list[object]):
    """A list in which `in` also finds a run of calls."""

    def __contains__(self, value: object) -> bool:
        if not isinstance(value, list):
            return super().__contains__(value)
        return any(self[start : start + len(value)] == value for start in range(len(self) - len(value) + 1))

    def __repr__(self) -> str:
        from pprint import pformat

        return pformat(list(self))


sentinel, ANY, call = _Sentinel(), _ANY(), _CallMaker("", None)
DEFAULT = sentinel.DEFAULT
