import collections
import copy
import copyreg


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Node:
    def __init__(self, *children):
        self.children = list(children)


class Slotted:
    __slots__ = ("value",)


class Custom(list):
    def __deepcopy__(self, memo):
        return "deep"

    def __copy__(self):
        return "shallow"


shared = [1]
tree = Node(shared, shared, (shared,), {"k": shared}, {2}, (1, "a"))
tree.children.append(tree)
deep, shallow = copy.deepcopy(tree).children, copy.copy(tree).children
print(deep[:6], deep[0] is deep[1] is deep[2][0] is deep[3]["k"], deep[0] is shared, deep[5] is tree.children[5], deep[6].children is deep)
print(shallow is tree.children, copy.copy(Custom()), copy.deepcopy([Custom()]), copy.deepcopy(len) is len, copy.copy(Node) is Node)
slotted, looped = Slotted(), ([],)
slotted.value = shared
looped[0].append(looped)
again = copy.deepcopy(looped)
print(copy.copy(slotted).value is shared, copy.deepcopy(slotted).value is shared, again[0][0] is again, again is looped)
for value in (collections.OrderedDict(a=shared), collections.defaultdict(list, a=shared), collections.deque([1], 3), bytearray(b"a"), frozenset([1]), slice(1, 2), KeyError(1)):
    print(repr(copy.deepcopy(value)), repr(copy.copy(value)))
copyreg.pickle(Slotted, lambda _: (str, ("registered",)))
print(copy.copy(slotted), copy.replace(collections.namedtuple("P", "x y")(1, 2), y=3))
attempt(lambda: copy.replace(1))
attempt(lambda: copy.deepcopy(x for x in ()))
