def show(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "!!", type(error).__name__, error)


def change(*statements):
    for statement in statements:
        scope = {"b": bytearray(b"abcdef")}
        try:
            exec(statement, scope)
        except Exception as error:
            print(statement, "!!", type(error).__name__, error)
        else:
            print(statement, "->", scope["b"])


change("b[0] = 65", "b[6] = 0", "b[0] = 256", "b[0] = b'a'", "b['a'] = 1", "del b[-1]", "del b[9]", "del b[::2]", "del b[4:1]")
change("b[1:3] = b'XYZ'", "b[1:3] = []", "b[4:1] = b'.'", "b[::-2] = b'123'", "b[::2] = b'1'", "b[::2] = b''", "b[1:] = b")
change("b[:] = 3", "b[:] = 'a'", "b[:] = None", "b += b[:2]", "b += [1]", "b *= 2", "b *= -1", "b *= 'a'", "b.append(33)")
change("b.extend(range(2))", "b.extend(b)", "b.extend(1)", "b.extend('a')", "b.extend([1, 300])", "b.insert(-99, 0)")
change("b.pop(1)", "b.pop(9)", "b.clear(); b.pop()", "b.remove(99)", "b.remove(0)", "b.reverse()", "b.resize(8)", "b.resize(-1)")
change("b.__init__(2)", "b = b.copy()", "hash(b)", "b *= 2**62")
change("m = memoryview(b); b.append(1)", "m = memoryview(b); del b[0]", "m = memoryview(b); b[:2] = b'AB'")
change("m = memoryview(b); m.release(); b.append(1)", "with memoryview(b) as m: m[0] = 48\nb.clear()")
change("memoryview(b)[0] = 48; b.append(49)", "m = memoryview(b); n = m[1:]; m.release(); b.clear()")
change("x = [1, 2, 3, bytes(memoryview(b)[1:])]; b.append(49)", "x = [1, 2, 3, bytes(memoryview(b)[1:])]; del b[0]")


class Sub(bytearray):
    pass


class Shrinker:
    def __index__(self):
        target.clear()
        return 0


target = bytearray(b"abc")
show("target.__setitem__(1, Shrinker())", "Sub(b'a')", "type(Sub(b'a').upper())", "Sub(b'\\xff').__reduce__()[1:]")
show("bytearray(b'a').__reduce_ex__(3)")

buffer = bytearray(b"x")
for _ in range(20):
    assert bytes(memoryview(buffer)[:1]) == b"x"
    buffer += b"y"
print(buffer)
