import struct
from struct import Struct, calcsize, iter_unpack, pack, pack_into, unpack, unpack_from  # noqa: F401


def show(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "!!", type(error).__name__, error)


for order in "@=<>!":
    packed = pack(order + "bHiLq?cefd3sx2p", -1, 2, -3, 4, -5, [0], b"c", 1.5, 0.1, -0.0, b"abcd", b"xyz")
    print(packed.hex(), unpack(order + "bHiLq?cefd3sx2p", packed))
show("calcsize('b0q')", "calcsize(' 2h 3B')", "calcsize(b'nNP')", "calcsize('<n')", "calcsize('2')", "calcsize('z')", "calcsize(1)")
show("calcsize('9' * 30 + 'b')", "calcsize('2 b')", "pack('2b', 1)", "pack('b', 'a')", "pack('f', 'a')", "pack('c', b'ab')", "pack('s', 'a')")
for code in "bBhHiIqQ":
    show(f"pack('{code}', 2**64)", f"pack('>{code}', -2**64)")
show("pack('>f', 1e300)", "pack('f', 1e300)", "pack('<e', 65520.0)", "pack('<e', 1 + 2**-11 + 2**-40)", "unpack('<e', b'\\1\\0')")
show("unpack('>D', pack('>D', 1 + 2j))", "pack('<F', 1)", "pack('F', 'a')", "pack('0s0p', b'a', b'a')", "unpack('i', b'')")

buffer = bytearray(6)
show("pack_into('>h', buffer, -3, 258), buffer", "pack_into('i', buffer, 4, 0)", "pack_into('i', buffer, -2, 0)", "pack_into('b', buffer, -7, 0)")
show("unpack_from('>h', buffer, offset=3)", "unpack_from('q', buffer)", "unpack_from('i', buffer, -2)", "unpack_from('b', buffer, -9)")
show("list(iter_unpack('<h', buffer))", "iter_unpack('<h', buffer).__length_hint__()", "iter_unpack('i', buffer)", "iter_unpack('', b'')")
pair = Struct(b"<hB")
show("pair", "pair.format, pair.size", "pair.unpack(pair.pack(-2, 3))", "pair.unpack_from(memoryview(buffer), 3)", "struct.error")
print(struct.error.__mro__[1])
