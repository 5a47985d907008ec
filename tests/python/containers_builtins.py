# The builtins that iterate.


def show(*thunks):
    for thunk in thunks:
        try:
            print(repr(thunk()))
        except Exception as error:
            print(type(error).__name__, error)


def count(limit):
    yield from range(limit)
    return "done"


class Exhausted(StopIteration):
    pass


class Empty:
    def __next__(self):
        raise Exhausted(1)


show(lambda: next(count(0)), lambda: next(iter([])), lambda: next(count(0), 5), lambda: next(Empty()), lambda: next([]))
show(lambda: next(Empty(), None), lambda: list(iter([1, 2, 3].pop, 1)), lambda: iter(1), lambda: iter(1, 2))
show(lambda: len(1), lambda: list(enumerate(count(2), start=2**47 - 1)), lambda: list(enumerate("ab", 10**20)))
print(list(zip()), list(zip(count(3), "ab")), list(zip("ab", count(3), count(2), "cd", count(4), "ef")))
for lengths in ((1, 1), (1, 2), (2, 1), (1, 1, 2), (2, 2, 1)):
    show(lambda: list(zip(*map(count, lengths), strict=True)), lambda: list(map(max, *map(range, lengths), strict=1)))
print(list(map(lambda a, b: a * b, count(3), "abc")), list(map(next, [iter([1]), iter([]), iter([2])])))
print(list(filter(None, [0, 1, "", "a"])), list(filter(lambda n: n % 1000 == 999, count(2500))))
print(list(filter(bool, count(3))), list(filter(lambda n: [n] * (n > 2998), range(3000))), list(reversed("abc")))
show(lambda: map(len), lambda: list(map(None, [1])), lambda: reversed({1}), lambda: filter(None, 1), lambda: zip(1))

print(sum([0.1] * 10), sum(0.1 for _ in range(10)), sum([1e100, 1, -1e100], 0.0), sum([1, 2.5, True]), sum([-0.0]))
print(sum([2**62] * 4), sum([[1], [2]], []), sum([], start=None), sum([float("inf"), 1.0]), sum(range(100), 10**20))
show(lambda: sum(["a"], ""), lambda: sum([b""], b""), lambda: sum(["a"]), lambda: sum([10**400, 1.0]))
print(min(3, 1, 2), max([1, 1.0, True]), min("bA", key=str.lower), max([], default=0), max(count(4), key=None))
print(max(float("nan"), 1.0), min(1.0, float("nan")), max((1, "a"), (1, "b")), min(0.0, -0.0))
show(min, lambda: max([]), lambda: min(1), lambda: min(1, 2, default=0), lambda: max(1, "a"))
print(any([]), all([]), any(count(2)), all(count(2)), any([[], ""]))


def depth(levels):
    return levels and next(map(depth, [levels - 1])) + 1


print(depth(300))
