# Sorting: each quick path, stability, failure and mutation.


def show(*thunks):
    for thunk in thunks:
        try:
            print(repr(thunk()))
        except Exception as error:
            print(type(error).__name__, error)


def noise(count, spread, state=1):
    return [(state := (state * 1103515245 + 12345) % 2**31) // 64 % spread for _ in range(count)]


class Ranked:
    def __init__(self, rank):
        self.rank = rank

    def __lt__(self, other):
        return self.rank < other.rank


for ranks in (noise(300, 10), noise(300, 1000), sorted(noise(150, 40)) + sorted(noise(150, 40, 2), reverse=True)):
    for reverse in (False, True):
        keys = (int, float, "{:04}".format, lambda n: (0, n), lambda n: n * 10**20, lambda n: [n], Ranked)
        orders = {tuple(sorted(range(300), key=lambda i: key(ranks[i]), reverse=reverse)) for key in keys}
        print(len(orders), hash(orders.pop()), sorted(ranks, reverse=reverse)[::60])

print(sorted([3, float("nan"), 1, 2.5, True]), sorted([0.0, -0.0, 0]), sorted([{1, 2}, {1}, {3}, set()]))
print(sorted([(1, "b"), (1, "a"), (0.5,), (1,)]), sorted("héllo"), sorted([]))
show(lambda: sorted([1, "a"]), lambda: sorted([(1, None), (1, 2)]), lambda: sorted([None]), lambda: sorted(1))
items = noise(100, 50) + ["a"]
show(items.sort, lambda: sorted(items, key=str) == sorted(noise(100, 50) + ["a"], key=str))
items = [3, 1, 2]
show(lambda: items.sort(key=lambda n: (items.append(n), items.clear(), n)[2]), lambda: items)
show(lambda: items.sort(key=lambda n: -n - len(items)), lambda: items)
