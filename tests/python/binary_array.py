import io
from array import array, typecodes


def show(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "!!", type(error).__name__, error)


for code in typecodes.replace("u", "").replace("w", ""):
    a = array(code, [1, 2, 127])
    print(a, a.itemsize, a.tobytes().hex())
    show("a.append(-129)", "a.append(300)", "a.append('a')")
show("array('H', [2**16])", "array('i', [2**31])", "array('I', [2**32])", "array('q', [2**63])", "array('L', [2**64])", "array('f', [1e300, 0.1])")
show("array('x')", "array(1)", "array('ii')", "array('i', 'a')", "array('i', b'abc')", "array('h', b'ab')", "array('i', 1)")
show("array('w', 'hé😀')", "array('w', ['ab'])", "array('w', 'ab').tounicode()", "array('b').tounicode()", "array('d', array('b', [1]))")

a = array("h", range(6))
show("a[-1]", "a[6]", "a['a']", "a[::-2]", "a[1:3] + a[:1]", "a + [1]", "a + array('b')", "a[:2] * 2", "-1 * a", "a.__hash__")
show("a.index(3)", "a.index(3, 4)", "a.count(2.0)", "5 in a", "a.pop(), a.pop(0)", "a.pop(9)", "a.remove(9)", "array('b').pop()")
show("a == array('d', a)", "a < a + a", "a > a[1:]", "a == list(a)", "a.extend(array('b'))", "a.fromlist([7, 'a'])", "a")
a[1:2] = array("h", [8, 9])
a[::2] = array("h", [-1, -2, -3])
a.insert(-1, 300)
a += a[:1]
del a[1::3]
a.reverse()
print(a)
a.byteswap()
a *= 2
show("a", "a.__setitem__(slice(1), [1])", "a.__setitem__(slice(0, 9, 2), a[:1])", "a.__setitem__(99, 1)", "a.__iadd__([1])")

file = io.BytesIO()
a.tofile(file)
file.seek(0)
b = array("h")
show("b.fromfile(file, 2)", "b.fromfile(file, 99)", "b == a", "b.__copy__() is b", "b.clear(), b")


class Vector(array):
    def __new__(cls, *items):
        return super().__new__(cls, "d", items)


show("Vector(1, 2)", "Vector(1, 2)[:1]", "sum(Vector(1, 2))")
