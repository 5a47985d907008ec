# The module itertools.
import itertools as it
import operator


def show(*thunks):
    for thunk in thunks:
        try:
            print(repr(thunk()))
        except Exception as error:
            print(type(error).__name__, error)


def listed(*makers):
    show(*(lambda make=make: list(it.islice(make(), 30)) for make in makers))


counter = it.count(2**47 - 1)
print(next(counter), next(counter), counter, it.count(1, 0.5), it.count(1, 1.0), it.repeat("a"), it.repeat(1, -2))
listed(lambda: it.cycle("abc"), lambda: it.cycle(""), lambda: it.repeat(1, times=2), lambda: it.count("a"))
listed(lambda: it.accumulate([1, 2, 3]), lambda: it.accumulate([2, 3], operator.mul, initial=5), lambda: it.accumulate([]))
listed(lambda: it.chain("ab", [], [1]), lambda: it.chain.from_iterable(map(range, it.count())), lambda: it.chain(1))
listed(lambda: it.compress("abc", [1, 0]), lambda: it.filterfalse(None, [0, 1]), lambda: it.starmap(pow, [(2, 3), [3, 2]]))
listed(lambda: it.dropwhile(bool, [1, 0, 1]), lambda: it.takewhile(bool, [1, 0, 1]), lambda: it.pairwise("abc"))
listed(lambda: it.batched("abcde", 2), lambda: it.batched("abc", 2, strict=True), lambda: it.batched("a", 0))
listed(lambda: it.zip_longest("abc", [1], fillvalue=0), it.zip_longest, lambda: it.pairwise("a"))
for bounds in ((0,), (None,), (2, 7, 2), (5, 2), (3, None, 4), (-1,), (-1, 2), (0, 1, 0), ("a",)):
    source = iter(range(10))
    show(lambda: (list(it.islice(source, *bounds)), list(source)))

for size in range(4):
    for width in (-1, 0, 1, 2, 4):
        for choose in (it.permutations, it.combinations, it.combinations_with_replacement):
            show(lambda: " ".join(map("".join, choose("abc"[:size], width))))
listed(it.product, lambda: it.product("ab", range(2), repeat=2), lambda: it.product("a", ""), lambda: it.permutations("abcd"))
listed(lambda: it.product("a", repeat=-1), lambda: it.product(1, repeat=0), lambda: it.product("a", repeat=20))

print([(key, list(group)) for key, group in it.groupby("aabccca")], [key for key, _ in it.groupby([1, 3, 2], bool)])
groups = it.groupby("aabbc")
(_, first), (_, second) = next(groups), next(groups)
print(list(first), next(second), next(groups)[0], list(second))

ahead, behind = it.tee(range(200))
print(sum(it.islice(ahead, 130)), [sum(copy) for copy in it.tee(ahead, 3)], sum(behind), next(ahead), it.tee("a", 0))
looped, _ = it.tee(next(looped) for _ in "a")  # noqa: F821
show(lambda: next(looped), lambda: it.tee("a", -1), lambda: it.chain[int], lambda: it.cycle("", x=1))
