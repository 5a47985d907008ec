"""Containers beyond the built-in ones."""

from _collections import OrderedDict, defaultdict, deque

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._chain_map import ChainMap
    from ._counter import Counter
    from ._named_tuple import namedtuple
    from ._user import UserDict, UserList, UserString

__all__ = [
    "ChainMap",
    "Counter",
    "OrderedDict",
    "UserDict",
    "UserList",
    "UserString",
    "defaultdict",
    "deque",
    "namedtuple",
]

# Whatever is written in Python is compiled when it is first used.
_HOMES = {
    "ChainMap": "_chain_map",
    "Counter": "_counter",
    "UserDict": "_user",
    "UserList": "_user",
    "UserString": "_user",
    "namedtuple": "_named_tuple",
}


def __getattr__(name: str) -> object:
    if name == "abc":
        return __import__("collections.abc", fromlist=["Sized"])
    if name not in _HOMES:
        raise AttributeError(f"module 'collections' has no attribute {name!r}")
    value = globals()[name] = getattr(__import__(f"collections.{_HOMES[name]}", fromlist=[name]), name)
    return value


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES})
