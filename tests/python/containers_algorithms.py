# The modules heapq, bisect and operator.
import bisect
import heapq
import operator


def show(*thunks):
    for thunk in thunks:
        try:
            print(repr(thunk()))
        except Exception as error:
            print(type(error).__name__, error)


numbers = [n * 37 % 23 for n in range(30)]
for suffix in ("", "_max"):
    names = ("heapify", "heappush", "heappop", "heapreplace", "heappushpop")
    heapify, push, pop, replace, push_pop = (getattr(heapq, name + suffix) for name in names)
    for wrap in (int, lambda n: (n % 5, [n])):
        heap = list(map(wrap, numbers))
        heapify(heap), push(heap, wrap(4))
        print(pop(heap), replace(heap, wrap(9)), push_pop(heap, wrap(-1)), push_pop(heap, wrap(50)), heap)
    show(lambda: pop([]), lambda: replace([], 1), lambda: push((), 1), lambda: push([1], "a"), lambda: push_pop([], 1))
print(heapq.nsmallest(4, range(200), key=lambda n: -n % 7), heapq.nlargest(4, range(200), key=lambda n: n % 7))
print(heapq.nlargest(0, numbers), heapq.nsmallest(99, "cab"), heapq.nlargest(2, iter(numbers)), list(heapq.merge()))
print(list(heapq.merge([1, 3], [], [1.0, 2])), list(heapq.merge(["bb", "a"], ["cc", "d"], key=len, reverse=True)))


class Clears:
    def __lt__(self, other):
        heap.clear()
        return True


heap = [Clears(), Clears()]
show(lambda: heapq.heappush(heap, Clears()))

ordered = [1, 2, 2, 3]
print(bisect.bisect_left(ordered, 2), bisect.bisect(ordered, 2), bisect.bisect(ordered, 9, 0, 2), bisect.bisect("ace", "d"))
bisect.insort(ordered, 2.0), bisect.insort_left(ordered, -3, key=abs)
print(ordered, bisect.bisect_left(range(10**18), 10**20, key=lambda n: n * n))
show(lambda: bisect.bisect([], 1, -1), lambda: bisect.bisect([1], 1, hi=5), lambda: bisect.insort((), 1))

for name in "lt le eq ne ge gt add sub mul truediv floordiv mod pow lshift rshift and_ or_ xor iadd ipow is_".split():
    print(name, getattr(operator, name)(7, 2), end=" ")
print([getattr(operator, name)(-3) for name in "neg pos inv abs not_ truth index is_none __invert__".split()])
items = [1, 2, 1]
print(operator.iconcat(items, "a") is items, operator.countOf(items, 1), operator.indexOf(items, 2))
print(operator.setitem(items, 0, 5), operator.delitem(items, 1), items, operator.call(dict, a=1), len(operator.__all__))
print(operator.length_hint(iter(items)), operator.length_hint(1, 7), operator.__not__ is operator.not_)
getters = (operator.attrgetter("real.imag", "denominator"), operator.methodcaller("to_bytes", 2, byteorder="big"))
print(getters, [get(5) for get in getters], operator.itemgetter(1)("ab"), operator.itemgetter(1, slice(1))("ab"))
show(lambda: operator.concat(1, 2), lambda: operator.attrgetter(1), lambda: operator.indexOf([], 1), operator.methodcaller)
