import collections
import dataclasses
import pprint
import reprlib
import types


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


@dataclasses.dataclass
class Record:
    name: str
    values: list


numbers, words = list(range(0, 1500, 100)), "the quick brown fox jumps over\nthe lazy dog and runs far away"
table = {"b": numbers[:7], "a": (words[:20],), 3: {2.5, 1}}
for value in [
    numbers, table, words, [words], bytes(range(60, 90)), bytearray(b"abcdefgh" * 4), frozenset(numbers), Record("r", [table]),
    collections.OrderedDict(table), collections.defaultdict(list, table), collections.Counter("mississippi river"),
    collections.deque(numbers, 20), collections.ChainMap(table, {}), collections.UserList(numbers),
    types.SimpleNamespace(first=numbers[:8], second=2), types.MappingProxyType(table),
]:
    pprint.pprint(value, width=34, compact=True)
pprint.pprint([table, Record("r", numbers[:3])], indent=3, width=24)
pprint.pp(table, depth=1)
print(pprint.pformat(10**7, underscore_numbers=True), pprint.saferepr(table), pprint.isreadable(table), pprint.isreadable([len]))
numbers.append(numbers)
print(pprint.isrecursive(numbers), pprint.pformat(numbers).replace(str(id(numbers)), "ID"))
attempt(lambda: pprint.PrettyPrinter(depth=0))
print([reprlib.repr(value) for value in (numbers, table, words, 7**99, ((),), set(), collections.deque([1]), Record(words, []))])
print(reprlib.Repr(indent=2, maxlevel=2, maxlist=1).repr(table), reprlib.recursive_repr("?")(lambda _: "shown")(table))
