# The module collections.abc.
from collections import abc, deque


def show(*thunks):
    for thunk in thunks:
        try:
            print(repr(thunk()))
        except Exception as error:
            print(type(error).__name__, error)


names = sorted(set(abc.__all__) - {"ByteString"})
for value in ([], (), "", b"", {}, set(), frozenset(), range(1), deque(), {}.keys(), {}.values(), iter([]), len, 1):
    print(type(value).__name__, *(name for name in names if isinstance(value, getattr(abc, name))))
print(isinstance((n for n in ""), abc.Generator), abc.Mapping, abc.Mapping[str, int], abc.Callable[[int], str])
print(abc.Callable[..., int], abc.Callable[[int, str], None].__args__, issubclass(list, type("A", (abc.Sized,), {})))
show(abc.Sequence, lambda: abc.Callable[int])


class Stored:
    def __init__(self, items):
        self.items_ = self.kind(items)

    def __len__(self):
        return len(self.items_)

    def __repr__(self):
        return f"<{self.items_}>"


class Subscripted(Stored):
    def __getitem__(self, key):
        return self.items_[key]

    def __setitem__(self, key, value):
        self.items_[key] = value

    def __delitem__(self, key):
        del self.items_[key]


class Row(Subscripted, abc.MutableSequence):
    kind = list

    def insert(self, index, value):
        self.items_.insert(index, value)


class Table(Subscripted, abc.MutableMapping):
    kind = dict

    def __iter__(self):
        return iter(self.items_)


class Bag(Stored, abc.MutableSet):
    kind = set

    def __contains__(self, item):
        return item in self.items_

    def __iter__(self):
        return iter(self.items_)

    def add(self, item):
        self.items_.add(item)

    def discard(self, item):
        self.items_.discard(item)


row = Row("abc")
row += row
row.reverse(), row.remove("b")
print(row, row.pop(), row.index("c", 1), row.count("a"), list(reversed(row)), "z" in row)
table = Table({"a": 1})
table.update([("b", 2)], c=3)
print(table.pop("a"), table.setdefault("d"), table.popitem(), table.items(), list(table.values()), table == Table(table))
print(sorted(table.keys() | "z"), ("c", 3) in table.items(), 3 in table.values())
bag = Bag([1, 2, 3])
bag ^= [3, 4]
print(bag & [1], bag | [5], bag - [1], [1, 9] - bag, bag ^ {1, 9}, bag > {1}, {1, 2, 4} == bag, bag.isdisjoint([0]))
for subject in (row, table, bag):
    match subject:
        case [first, *_]:
            print("sequence", first)
        case {"c": value}:
            print("mapping", value)
    subject.clear()
show(row.pop, table.popitem, bag.pop, lambda: hash(table), lambda: reversed(table), lambda: row.index(1))
