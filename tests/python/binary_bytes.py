import array  # noqa: F401


def show(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "!!", type(error).__name__, error)


class Sub(bytes):
    pass


class Convertible:
    def __bytes__(self):
        return Sub(b"own")


class Seven:
    def __index__(self):
        return 7

    def __radd__(self, other):
        return "reflected"


show("bytes()", "bytes(3)", "bytes(Seven())", "bytes([1, 255])", "bytes(range(3))", "bytes('é', 'utf-8')")
show("bytes(-1)", "bytes([256])", "bytearray([256])", "bytes('a')", "bytes(1.5)", "bytearray(None)", "bytes(['a'])")
show("bytes(b'a', 'ascii')", "bytes(errors='x')", "bytes(2**70)", "type(bytes(Convertible()))", "Sub(Convertible())")
show("bytes(array.array('h', [1]))", "type(Sub.fromhex('61'))", "bytes.fromhex(' 61 6A\\n')", "bytearray.fromhex(b'00')")
show("bytes.fromhex('6')", "bytes.fromhex('6 1')", "bytes.fromhex('zz')", "bytes.fromhex(1)", "hash(Sub(b'a')) == hash(b'a')")
show("bytes(range(0, 256, 9))", "b'\\''", "b'\\'\"'", "bytearray(b'\\'')", "str(b'\\t\\n\\r\\\\')", "Sub(b'a').__getnewargs__()")
for kind in bytes, bytearray:
    b = kind(b" Hello, wOrld\t1\r\nab  ")
    show("b.find(b'l')", "b.rfind(108)", "b.find(b'', 99)", "b.index(b'l', 4, None)", "b.rindex(b'z')", "b.count(b'l', -18)")
    show("b.find('l')", "b.find(256)", "b.find(b'l', 'a')", "b.count(b'')", "108 in b", "b'll' in b", "'l' in b", "300 in b")
    show("b.startswith((b'x', b' H'))", "b.endswith(b'b', 0, -2)", "b.startswith('a')", "b.endswith(('a',))")
    show("b.split()", "b.rsplit(None, 1)", "b.split(b'l', maxsplit=2)", "b.rsplit(b'l', 1)", "b.split(b'')", "b.split('a')")
    show("b.splitlines()", "b.splitlines(True)", "b.partition(b', ')", "b.rpartition(b'?')", "b.partition(b'')")
    show("b.strip()", "b.lstrip(b' H')", "b.rstrip(None)", "b.removeprefix(b' H')", "b.removesuffix(b'x')")
    show("b.upper()", "b.lower()", "b.title()", "b.swapcase()", "b[1:].capitalize()", "b.expandtabs(3)")
    show("b[:2].center(7, b'*')", "b[:2].ljust(4)", "b[:2].rjust(4, b'ab')", "b.center(4, 'a')", "kind(b'-1').zfill(4)")
    show("b.replace(b'l', b'LL', 2)", "b[:2].replace(b'', b'.')", "b.translate(b.maketrans(b'lo', b'01'), b' ')")
    show("b.translate(None, delete=b'l')", "b.translate(b'a')", "b.maketrans(b'a', b'')")
    show("b[:1].join([b'a', bytearray(b'b'), memoryview(b'c')])", "b.join([b'', 'a'])", "b.join(1)")
    show("b[:5].hex()", "b[:5].hex(':', 2)", "b[:5].hex(b'-', -2)", "b.hex('ab')", "b[:3].decode('latin-1')")
    show("b[:2] + memoryview(b'x')", "b + 'a'", "b + Seven()", "b[:1] * Seven()", "b * 1.5", "2 * b[:2]", "b[99]", "b['a']")
    show("b == bytes(b)", "b < memoryview(b'z')", "b == 'a'", "b < 'a'", "kind(b'%d %s') % (1, b'a')", "list(reversed(b[:2]))")
    for sample in b"", b"a1", b"AB", b"Ab Cd", b"12", b" \x0b", b"\xe9":
        tests = "alnum alpha ascii digit lower space title upper".split()
        print([test for test in tests if getattr(kind(sample), "is" + test)()])
