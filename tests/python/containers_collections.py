# The module collections.
from collections import ChainMap, Counter, OrderedDict, UserDict, UserList, UserString, defaultdict, deque, namedtuple


def show(*thunks):
    for thunk in thunks:
        try:
            print(repr(thunk()))
        except Exception as error:
            print(type(error).__name__, error)


queue, model = deque(), []
for n in range(600):
    position = n * 7 % (len(model) + 1)
    match n * n // 3 % 7 if n < 400 else n % 2 + 5:
        case 0 | 1:
            queue.appendleft(n), model.insert(0, n)
        case 2:
            queue.append(n), model.append(n)
        case 3 | 4:
            queue.insert(position, n), model.insert(position, n)
        case 5 if model:
            assert queue.popleft() == model.pop(0)
        case 6 if position < len(model):
            del queue[position], model[position]
            queue.rotate(n % 5 - 2), queue.rotate(2 - n % 5)
print(list(queue) == model, len(queue))
recent = deque("abc", maxlen=4)
recent.extend("de"), recent.extendleft("x"), recent.rotate(-5)
print(recent, recent[-1], recent * 3, recent + recent, list(reversed(recent)), recent.index("c"), recent.count("x"))
print(deque([1]) < deque([1, 0]), deque([1]) == [1], 2 * deque([1]), "b" in recent, recent.__reduce__()[1])
show(deque().pop, lambda: recent[4], lambda: recent[:1], lambda: recent.insert(0, 1), lambda: recent.remove(1))
show(lambda: deque(maxlen=-1), lambda: [recent.pop() for _ in recent], lambda: recent + [], lambda: recent.index(1))

groups = defaultdict(list, a=[1])
groups["b"].append(2)
print(groups, groups.get("c"), groups | {"c": 0}, {"c": 0} | groups, groups.copy(), defaultdict(lambda: 5)[0])
show(lambda: defaultdict()[1], lambda: defaultdict(1))

ordered = OrderedDict.fromkeys(range(20))
for n in range(200):
    ordered.move_to_end(n * 7 % 20, last=n % 5 == 0)
print(list(ordered), ordered.popitem(last=False), ordered.popitem(), all(key in ordered for key in list(ordered)))
ordered = OrderedDict(a=1, b=2)
print(ordered, OrderedDict(), ordered.items(), ordered == OrderedDict(b=2, a=1), ordered == {"b": 2, "a": 1})
print({"c": 3} | ordered, ordered.copy(), list(reversed(ordered.values())), ordered.keys() & "a", ordered.pop("c", 0))
show(lambda: [ordered.move_to_end(key) for key in ordered], OrderedDict().popitem, lambda: ordered.move_to_end(1))

Point = namedtuple("Point", "x, y", defaults=[0])
point = Point(1)
print(point, point.x, point._replace(y=2), point._asdict(), Point._make("ab"), Point._field_defaults, Point.__doc__)
print(namedtuple("Odd", ["a", "def", "a", "_b"], rename=True)._fields, Point.__module__, Point.y.__doc__, point == (1, 0))
show(Point, lambda: setattr(point, "x", 1), lambda: point._replace(z=1), lambda: Point._make([1]))
show(lambda: namedtuple("A", "a a"), lambda: namedtuple("A", "_a"), lambda: namedtuple("class", "a"))

letters, others = Counter("abracadabra"), Counter(a=6, b=1, z=-1)
print(letters, letters.most_common(2), letters["z"], letters.total(), "".join(others.elements()), Counter(), -others)
print(letters + others, letters - others, letters | others, letters & others, Counter(a=0) == Counter(), +others < letters)
letters.subtract("aaz"), letters.update({"b": 2})
letters &= others
print(letters, Counter.__module__)

scopes = ChainMap({"a": 1}, {"a": 0, "b": 2}).new_child()
scopes["c"] = 3
print(scopes, dict(scopes), len(scopes), scopes.parents, scopes | {"d": 4}, scopes.get("z"))
show(lambda: scopes.pop("a"), lambda: scopes["z"])
print(UserDict(a=1) | {"b": 2}, UserDict(a=1).copy().popitem(), UserList("ba")[1:] + "c", UserList([1]) < [2])
print(UserString("a b").title() * 2, UserString("a b").split(), "a" in UserString("a"), type(UserString("a")[0]).__name__)
