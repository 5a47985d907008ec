# Lists and tuples, and the subscripts and operators of every primitive sequence.


def show(*thunks):
    for thunk in thunks:
        try:
            print(repr(thunk()))
        except Exception as error:
            print(type(error).__name__, error)


class Index:
    def __init__(self, value, effect=lambda: None):
        self.value, self.effect = value, effect

    def __index__(self):
        self.effect()
        return self.value


bounds = (None, -(10**30), -7, -2, 0, 1, 5, 10**30)
for items in ([0, 1, 2, 3, 4], (0, 1, 2, 3, 4), "abcde", "aé€𝄞z", b"abcde", bytearray(b"abcde"), range(5)):
    for step in (None, 2, -1, -3, 10**30, -(10**30)):
        print({repr(items[start:stop:step]): 0 for start in bounds for stop in bounds}.keys())
    show(lambda: items[Index(-1)], lambda: items[True], lambda: items[5], lambda: items[-6], lambda: items[10**30])
    show(lambda: items[None], lambda: items[::0], lambda: items["a":], lambda: items[slice(Index(1), 3)])
    show(lambda: items + items, lambda: items + 1, lambda: items * 2, lambda: Index(2) * items, lambda: items * -1)
    show(lambda: items * 1.0, lambda: items * 10**30, lambda: items[1] in items, lambda: items[1:3] in items)

for step in (None, 2, -1, -2, 4):
    outcomes = set()
    for start in bounds:
        for stop in bounds:
            deleted, replaced = list(range(7)), list(range(7))
            del deleted[start:stop:step]
            replaced[start:stop:step] = "x" * (len(replaced[start:stop:step]) if step else 2)
            outcomes.add("".join(map(str, deleted + ["/"] + replaced)))
    print(sorted(outcomes))

items = [1, 2, 3]
show(lambda: items.__setitem__(slice(None, None, 2), [0]), lambda: items.__setitem__(slice(1), 1))
show(lambda: items.__setitem__(3, 0), lambda: items.__delitem__(-4), lambda: items.__setitem__("a", 0))
show(lambda: items[Index(2, items.clear)], lambda: items.pop(), lambda: [1].pop(1), lambda: [1].remove(2))
show(lambda: [1, 2, 1].index(1, 1), lambda: [1, 2].index(2, 0, -1), lambda: (1,).index(2), lambda: [1].index(1, None))
show(lambda: [1, 1.0, True, "1"].count(1), lambda: list(1), lambda: tuple(iterable=()), lambda: hash([]))
items = [1, 2]
items.insert(-9, 0), items.insert(9, 3), items.insert(-1, 2.5), items.extend(items), items.reverse()
print(items, items.pop(1), items.copy() is items)
items *= 2
items += "ab"
print(items)
items *= 0
items.append((items,))
print(items, items[0], (), (1,), list[int], tuple[int, ...])

nan = float("nan")
print([nan] == [nan], nan in [nan], [1, 2] < [1, 2, 0], (1, "b") > (1, "a"), [1] == (1,), b"a" < bytearray(b"b"))
show(lambda: [1] < ["a"], lambda: [] < (), lambda: [].__eq__(()), lambda: (None,) <= (None,))


class Stack(list):
    def __init__(self, items, name):
        super().__init__(items)
        self.name = name


class Pair(tuple):
    def __new__(cls, a, b):
        return super().__new__(cls, (a, b))


stack = Stack("ab", name="s")
stack += stack
print(stack, type(stack).__name__, type(stack + []).__name__, [0] + stack, stack == list("abab"), stack[1:])
print(Pair(1, 2), hash(Pair(1, 2)) == hash((1, 2)), Pair(1, 2) * 2, type(Pair(1, 2)[:]).__name__)
