import io
import json


class Text(str):
    pass


class Number(int):
    def __repr__(self):
        return "hidden"


class Reversed(dict):
    def items(self):
        return reversed(list(super().items()))


DATA = {"b": [1, -2.5, 1e16, 10**30, None, True], "a": ("é😀\ud800", '"\\/\b\f\n\r\t\x00\x7f'), "e": [[], {}]}
print(json.dumps(DATA), ascii(json.dumps(DATA, ensure_ascii=False, separators=(",", ":"))))
print(json.dumps(DATA, indent=2, sort_keys=True), json.dumps([[1], {"a": 2}], indent="\t"), json.dumps([1], indent=0))
print(json.dumps({1.5: 1, None: 2, True: 3, -7: 4, float("inf"): 5}), json.dumps([float("nan"), float("-inf")]))
print(json.dumps([Text("t"), Number(3), Reversed(a=1, b=2)]), json.dumps({(1,): 1, "k": 2}, skipkeys=True, indent=1))
print([json.dumps("abcdefghijklmnopq"[:length] + mark + "z" * 9) for length in (0, 7, 8, 15) for mark in '"\x1f\x7fÿ'])


class Sets(json.JSONEncoder):
    def __init__(self, *, indent=8, **options):
        super().__init__(indent=indent, **options)

    def default(self, o):
        return sorted(o) if isinstance(o, set) else super().default(o)


class Wrapping(json.JSONEncoder):
    item_separator = " , "

    def iterencode(self, o, _one_shot=False):
        return super().iterencode([o, o], _one_shot)


file = io.StringIO()
json.dump({"s": {2, 1}}, file, cls=Sets)
print(file.getvalue(), json.dumps(1j, default=str), Wrapping().encode(1), vars(json.JSONEncoder(indent=1)))
print("".join(json.JSONEncoder().iterencode({"a": [1]})), json.encoder.encode_basestring_ascii("é"))

shared = [1]
print(json.dumps([shared, {"again": shared}]))

cycle = []
cycle.append({"again": cycle})
for action in [
    lambda: json.dumps({"a": [1, {2}]}), lambda: json.dumps({(1,): 2}), lambda: json.dumps(cycle),
    lambda: json.dumps((1j,), cls=Sets), lambda: json.dumps([float("nan")], allow_nan=False),
    lambda: json.dumps({1}, default=lambda o: [o]), lambda: json.dumps({1: 1, "a": 2}, sort_keys=True),
]:
    try:
        action()
    except (TypeError, ValueError) as error:
        print(type(error).__name__, error, getattr(error, "__notes__", None))
