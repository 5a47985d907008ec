# Dicts and their views.


def show(*thunks):
    for thunk in thunks:
        try:
            print(repr(thunk()))
        except Exception as error:
            print(type(error).__name__, error)


class Keyed:
    def keys(self):
        return "ab"

    def __getitem__(self, key):
        return key * 2


class Lenient(dict):
    def __missing__(self, key):
        return [key]


print(dict(Keyed(), c=1), dict(["ab", (1, 2)]), dict.fromkeys("ab"), {**Keyed(), "a": 0}, dict(self=1))
print(Lenient(a=1)["b"], Lenient().get("b"), type(Lenient.fromkeys("a")).__name__, type(Lenient().copy()).__name__)
show(lambda: dict([1]), lambda: dict(["abc"]), lambda: dict(1), lambda: {**[]}, lambda: {[]: 1}, lambda: hash({}))
show(lambda: {}[1, 2], lambda: {}.pop(1), lambda: {}.pop(1, None), {}.popitem, lambda: {} < {}, lambda: {} | [])
stock = {"a": 1, "b": 2, "c": 3}
del stock["a"]
stock |= [("a", 4)]
print(stock.setdefault("b", 0), stock.setdefault("d"), stock.popitem(), stock | {"b": 0}, list(reversed(stock)))
print(stock == {"a": 4, "b": 2.0, "c": 3}, stock != {"a": 4}, {1: 2} == {1: 3}, Lenient(stock) == stock)
keys, values, items = stock.keys(), stock.values(), stock.items()
stock["e"] = []
print(keys, values, items, len(items), list(reversed(items)), keys.mapping["a"], [] in values, ("e", []) in items)
print(["e", []] in items, ("e",) in items, keys == {"a", "b", "c", "e"}, keys > {"a"}, {"a"} <= keys, values == values)
low, high = dict.fromkeys(range(4), 0), dict.fromkeys(range(2, 6), 0)
print(low.keys() & high.keys(), low.keys() | [9], [3, 8] - low.keys(), low.keys() ^ high, {1, 9} & low.keys())
print(sorted(low.items() - high.items()), low.keys().isdisjoint([7]), low.items().isdisjoint(high.items()))
show(lambda: hash(keys), lambda: type(keys)(), lambda: keys & 1, lambda: keys < [])
stock["e"] = stock
stock["f"] = values
print(stock)


def call(*positional, **named):
    return positional, named


show(lambda: call(*"ab", **Keyed()), lambda: call(*1), lambda: call(**1), lambda: call(a=1, **Keyed()))
show(lambda: [*1], lambda: {*1}, lambda: len(*1), lambda: call(**{1: 2}), lambda: (*"ab", *range(2)))
