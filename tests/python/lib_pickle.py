import collections
import enum
import io
import pickle


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Plain:
    class Inner:
        pass

    def __init__(self):
        self.values = [1]

    def __repr__(self):
        return f"Plain{vars(self)}"


class Keyed(int):
    def __new__(cls, *, number):
        return super().__new__(cls, number)

    def __getnewargs_ex__(self):
        return (), {"number": int(self)}


class Items(list):
    pass


Color = enum.Enum("Color", "RED")
shared = ["shared"]
values = [
    [None, True, 255, 256, 65536, -1, 2**31, -(2**63), 1.5, "é\n\\\ud800", b"", b"\xff", bytearray(b"ab")],
    ((), (1,), (1, 2, 3, 4), {"key": shared}, {1: 2, 3: shared}, {1}, frozenset([2])),
    Plain(), Items([1, 2]), Color.RED, len, range(3), 2j, type(None), KeyError(1), collections.OrderedDict(one=1),
]
for protocol in range(6):
    for value in values:
        data = pickle.dumps(value, protocol)
        print(data, ascii(pickle.loads(data)))
    looped = ([],)
    looped[0].append(looped)
    large = [list(range(2001)), dict.fromkeys(range(1001)), "x" * 70000, 2**3000]
    again, data = pickle.loads(pickle.dumps(looped, protocol)), pickle.dumps(large, protocol)
    print(again[0][0] is again, len(data), pickle.loads(data) == large, pickle.loads(pickle.dumps([Keyed(number=3), Plain.Inner], protocol)))


class Writer(pickle.Pickler):
    def persistent_id(self, value):
        return "outside" if value is shared else None


class Reader(pickle.Unpickler):
    def persistent_load(self, key):
        return key.upper()

    def find_class(self, module, name):
        raise pickle.UnpicklingError(f"{module}.{name} is forbidden")


file = io.BytesIO()
for value in ([shared], len):
    Writer(file).dump(value)
file.seek(0)
for _ in range(2):
    attempt(Reader(file).load)
buffers = []
data = pickle.dumps(pickle.PickleBuffer(b"abc"), 5, buffer_callback=buffers.append)
print(data, bytes(pickle.loads(data, buffers=buffers)), pickle.loads(b"(S'a\\n'\np0\nU\x01bI01\nt."))
for data in (b"", b"\x80\x09", b"\xff", b"K", b"a.", b"t.", b"h\x01.", b"\x80\x04\x95\xff\xff\x00\x00\x00\x00\x00\x00", "text"):
    attempt(lambda: pickle.loads(data))
attempt(lambda: pickle.dumps(x for x in ()))
attempt(lambda: pickle.dumps(type("Lost", (), {})))
attempt(lambda: pickle.dumps(1, 6))
deep = pickle.loads(b"]" * 3000 + b"a" * 2999 + b".")
print(len(deep))
