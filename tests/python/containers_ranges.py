# Ranges, slices, and the iterators over the primitive containers.


def show(*thunks):
    for thunk in thunks:
        try:
            print(repr(thunk()))
        except Exception as error:
            print(type(error).__name__, error)


big = 10**20
for span in (range(0), range(5), range(9, -4, -3), range(big, big + 9, 4), range(2**47 - 2, 2**47 + 1), range(3, 1)):
    print(span, len(span), bool(span), list(span), list(reversed(span)), span[1:], span[::-1], hash(span))
    print([(n in span, span.count(n)) for n in (0, 3, 3.0, big + 4, "a")], span.__reduce__()[1])
huge = range(-big, big, 3)
print(huge[-1], huge[big // 2], huge.index(2), next(reversed(huge)), huge[5:big:big // 7], bool(huge), huge.step)
print(range(0) == range(4, 2), range(1, 2, 5) == range(1, 3, 9), range(3) != range(4), range(3) == [0, 1, 2])
show(lambda: len(huge), lambda: huge[big], lambda: range(1, 2, 0), lambda: range(1.0), lambda: range(3).index(4))
show(lambda: range(3).index(2.0), lambda: range(3).index("a"), lambda: range(2) < range(3), lambda: range(True))

print(slice(1), slice(1, 2, "a"), slice(1, 2) == slice(1, 2), slice(1, 2) < slice(1, 3), {slice(1): 2}[slice(1)])
print(slice(None).indices(4), slice(None, None, -1).indices(0), slice(-big, big, 2).indices(big // 2), slice(3).stop)
show(lambda: slice(1).indices(-1), lambda: slice(1, 2, 0).indices(1), lambda: setattr(slice(1), "stop", 2))


class Squares:
    def __getitem__(self, index):
        return range(3)[index] ** 2

    def __len__(self):
        return 3


table = dict.fromkeys([1, 2, 3])
sources = ([1, 2, 3], (1, 2, 3), "aéc", b"abc", bytearray(b"abc"), range(3), range(big, big + 3), table, Squares())
for iterator in (*map(iter, (*sources, table.items(), {1, 2, 3})), *map(reversed, sources)):
    before, first = iterator.__length_hint__(), next(iterator)
    maker, arguments, *position = iterator.__reduce__()
    copy = maker(*arguments)
    if position and position[0] is not None:
        copy.__setstate__(*position)
    print(before, first, iterator.__length_hint__(), list(copy), list(iterator), iterator.__length_hint__())
    show(iterator.__next__)
