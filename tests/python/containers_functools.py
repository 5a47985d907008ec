# The module functools.
import functools
from collections import abc
from functools import Placeholder, partial


def show(*thunks):
    for thunk in thunks:
        try:
            print(repr(thunk()))
        except Exception as error:
            print(type(error).__name__, error)


def echo(*positional, **named):
    "Gives its arguments."
    return positional, named


print(functools.reduce(max, "abc"), functools.reduce(pow, [2, 3], initial=2), partial(echo, 1, a=2)(3, a=4, b=5))
gapped = partial(partial(echo, Placeholder, Placeholder, 3), Placeholder, 2)
print(gapped(1, 4), gapped.args, gapped.func is echo, partial(max, 1, key=abs), gapped.__reduce__()[2][1:])
show(gapped, lambda: partial(1), lambda: partial(echo, Placeholder), lambda: functools.reduce(max, []))
print(sorted([1, 3, 2], key=functools.cmp_to_key(lambda a, b: b - a)), functools.wraps(echo)(lambda: 0).__doc__)


@functools.cache
def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


print(fibonacci(200), fibonacci.cache_info(), fibonacci.__name__, fibonacci.cache_parameters())
for options in ({"maxsize": 2}, {"maxsize": 0}, {"typed": True}):
    cached = functools.lru_cache(**options)(echo)
    for key in (1, 2, 1, 3, 2, 1.0):
        cached(key, 0)
    print(cached(a=1), cached("a", 1), cached.cache_info(), cached.cache_clear(), cached.cache_info())
show(lambda: cached([]), lambda: functools.lru_cache("a"))

for name in ("__lt__", "__le__", "__gt__", "__ge__"):
    members = {name: lambda a, b: getattr(a.n, name)(b.n), "__eq__": lambda a, b: a.n == b.n}
    Ordered = functools.total_ordering(type("Ordered", (), members))
    low, high = Ordered(), Ordered()
    low.n, high.n = 1, 2
    print([(a < b, a <= b, a > b, a >= b) for a, b in ((low, high), (high, low), (low, low))])


class Cell:
    @functools.cached_property
    def value(self):
        print("computed")
        return 1

    def describe(self, *positional, **named):
        return positional, named

    tagged = functools.partialmethod(functools.partialmethod(describe, 1, a=1), 2)
    cached = functools.lru_cache(describe)

    @functools.singledispatchmethod
    def kind(self, value):
        return "other"

    @kind.register(int)
    def _(self, value):
        return "int"


cell = Cell()
print(cell.value, cell.value, cell.tagged(3), Cell.tagged(cell), cell.cached(1), cell.kind(True), cell.kind(""))


@functools.singledispatch
def kind(value):
    return "object"


kind.register(abc.Sized, lambda value: "sized")
kind.register(abc.Sequence)(lambda value: "sequence")
kind.register(str | bytes, lambda value: "text")
print([kind(value) for value in (1, {}, [], "", b"")], len(kind.registry))
show(kind, lambda: kind.register(1, echo))
