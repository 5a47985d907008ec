# The samples that need more than one instruction. The program's value is how far the native stack moved.
import array
import collections
import functools
import math


def exercise(f, rows, first):
    """Has a looping function elect for one row, miss, see the other rows, and elect after demotions."""
    row, strangers = rows[first], [Stranger()] * len(rows[0])
    turns = [(5, row), (3, strangers), *[(3, other) for other in rows], (300, row), (12, strangers), (300, row), (3, strangers)]
    return sum(abs(f(passes, *operands)) for passes, operands in turns)


class Stranger:
    __slots__ = ()

    def __len__(self):
        return 0


def holder(x):
    class Holder:
        def __init__(self):
            self.x = x

    return Holder()


def having(x):
    return type("Having", (), {"x": x})()


def with_dict(instance):
    vars(instance)
    return instance


def spilled(x):
    instance = type("Bare", (), {})()
    instance.x = x
    return instance


def endless():
    while True:
        yield 1, 2


def one(_=None):
    return 1


operators = "add sub mul truediv floordiv mod pow matmul lshift rshift and or xor divmod lt le eq ne gt ge getitem".split()
guest = type("Guest", (), {"__setitem__": lambda self, key, value: 0, **{f"__{name}__": lambda self, x: x for name in operators}})()
pairs = [(guest, 3), (7, 3), (7.5, 2.5), (7.5, 2), (7, 2.5), (2**60, 3), (3, 2**60), (7, -3)]
# These keep the attribute in a different place each.
slotted = [type("Slotted", (), {"__slots__": [*"abcde"[:n], "x"]})() for n in range(6)]
for instance in slotted:
    instance.x = one
holders = [holder(one) for _ in range(6)] + slotted + [spilled(one), with_dict(holder(one)), having(1), having(one), type(having(one))]


class Trivial:
    def __init__(self):
        self.y = 1

    x = property(lambda self: self.y)


holders += [having(property(one)), Trivial(), collections.namedtuple("Named", "x")(1)]
Pair = collections.namedtuple("Pair", "a b")
packed, extended = array.array("d", [1]), collections.Counter([0])
Listed = type("Listed", (list,), {"size": size, "push": push})
methods = [having(one) for _ in range(6)] + [holder(one), with_dict(holder(one)), with_dict(having(one)), type(having(one))]
methods += [having(staticmethod(one))]


def looping(statement, parameters, setup="pass"):
    scope = dict(globals())
    exec(
        f"""
def f(passes, {parameters}):
    {setup}
    start = probe()
    for _ in range(passes):
        try:
            {statement}
        except (TypeError, AttributeError, NameError):
            pass
    return probe() - start
""",
        scope,
    )
    return scope["f"]


class Exact:
    def __init__(self, x):
        return one(x) and None

    def method(self, x):
        return x


class Adapted:
    def __init__(self, x, y=1):
        pass


class Derived(Exact):
    def method(self, x):
        return super(x, self).method(x)


def ending(n):
    yield from range(n)


def delegating(source):
    result = yield from source
    try:
        raise KeyError(result)
    except KeyError:
        yield result
    return result


async def nothing():
    pass


async def awaiting(f):
    await f()


def variables(x):
    global g
    g = x
    g = 1
    del g
    kept = 1
    kept = x

    def inner(y=x):
        nonlocal kept
        kept = 1
        kept = y
        return lambda: kept

    return inner()() + kept


callees = [one, lambda x: x, lambda x, y=1: x, Exact(1).method, Exact, Adapted, KeyError, abs, math.sqrt, range, type, hex, boxed, int, str, lambda *rest: 1]
callees += [functools.partial(hex), is_int]
calls = [("1", callees), ("", [Stranger]), ("'a'", [len, ord]), ("1, 2", [min, max]), ("1, int", [isinstance])]
iterables = [{1}, reversed([1] * 9999), range(3), [1, 2], (1, 2), "ab", {1: 2}, {1: 2}.values(), {1: 2}.items(), enumerate(range(9999)), zip(range(9999), range(9999))]
programs = [
    ("o.x()", "o", [(o,) for o in methods]),
    ("o.x(1)", "o", [(having(lambda self, x: x),), (having(lambda self, x: 0),), (having(lambda self, x, y=1: x),)]),
    ("o.append(1)", "o", [([],), (bytearray(),)]),
    ("o.size(); o.push(1)", "o", [(Listed(),), (type("Other", (), {"size": one, "push": min})(),)]),
    ("o.conjugate()", "o", [(1,), (1.5,)]),
    ("o.append(1); o.pop()", "o", [([],), (collections.deque(),)]),
    ("o.get(1)", "o", [({},), (type({}.keys().mapping)({}),)]),
    ("o.method(c)", "o, c", [(Derived(1), Derived), (Derived(1), Exact)]),
    ("for x in o: pass", "o", [(o,) for o in iterables]),
    ("for x in o: break", "o", [(o,) for o in [*iterables, endless()]]),
    ("for x in delegating(o(2)): pass", "o", [(ending,), (range,)]),
    ("a, b, c = o", "o", [((1, 2, 3),), ([1, 2, 3],), (type("Triple", (tuple,), {})((1, 2, 3)),)]),
    ("list(awaiting(o).__await__())", "o", [(nothing,)]),
    ("variables(x)", "x", [(1,)]),
    ("; ".join(["x = -x"] * 200), "x", [(1,)]),
    ("x = x; del x", "x", [(1,)]),
]
programs += [(f"c({arguments})", "c", [(c,) for c in group]) for arguments, group in calls]
programs += [(f"o.x({arguments})", "o", [(holder(c),) for c in [*group, print.__call__.__class__]]) for arguments, group in calls]

sum(exercise(looping(statement, names), rows, first) for statement, names, rows in programs for first in range(len(rows)))
