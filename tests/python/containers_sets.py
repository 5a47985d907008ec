# Sets, and the order in which small integers come out of them.


def show(*thunks):
    for thunk in thunks:
        try:
            print(repr(thunk()))
        except Exception as error:
            print(type(error).__name__, error)


state = 7


def draw(limit):
    global state
    state = (state * 1103515245 + 12345) % 2**31
    return state // 64 % limit


def sample():
    return [draw(150) - 20 for _ in range(draw(draw(45) + 1))]


for name in ("union", "intersection", "difference", "symmetric_difference"):
    for operand in (set, list, dict.fromkeys):
        orders = []
        for _ in range(12):
            left, right = set(sample()), operand(sample())
            left.difference_update(sample()[:4])
            orders.append(tuple(getattr(left, name)(right)))
            getattr(left, "update" if name == "union" else name + "_update")(right)
            orders += [tuple(left), tuple(left.copy()), tuple(frozenset(left)), left.pop() if left else 0]
        print(name, hash(tuple(orders)))

print(set([8, 1, 16, 3]), {8, 1, 16, 3, 24, 32}, [n for n in {8, 1, 16, 3, 24, 32}], {1.0, 2, 3}, {1, 2, 3})
print(hash(frozenset()), hash(frozenset([1, 2])), {frozenset([1]), frozenset([2]), frozenset()}, {(1, 2), (2, 1)})
print({1} < {1, 2}, {1} <= {1}, {1} > {2}, {1} != {2}, {1} == frozenset([1]), frozenset([1]) | {2}, {1} ^ frozenset())
print({1}.issubset([1, 2]), {1}.issuperset([1, 1]), {1}.isdisjoint("a"), {1, 2, 3}.intersection([1, 2], [2]))
nested = {frozenset([1])}
print({1} in nested, nested.remove({1}), nested, frozenset())
show(set().pop, lambda: {1}.remove(2), lambda: {[]}, lambda: [] in set(), lambda: {1} | [2], lambda: hash(set()))
show(lambda: set.add(frozenset(), 1), lambda: {1} < [1], lambda: {1}.__reduce__())
same = alias = {1, 2}
same |= {3}
same &= {2, 3}
same ^= {3, 4}
print(alias)
same -= same
print(alias)


class Bag(set):
    pass


class Frozen(frozenset):
    pass


print(Bag([1]), Bag(), Frozen([1]), Bag([1]) | Bag([2]), Frozen([1]).copy(), {Frozen([1]): 1}[frozenset([1])])
work = set(range(3000))
while len(work) > 1:
    work.pop()
for n in range(3000):
    work.add(n % 7)
    work.pop()
print(len(work) <= 1)
print([n for n in range(12) if n in {0, 2, 3, 5, 6, 7, 8, 9, 11.0}], {None, 1, 2, 40})
