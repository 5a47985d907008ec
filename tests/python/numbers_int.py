"""Making integers, and their methods."""

import sys


def show(action, *arguments, **named):
    try:
        print(repr(action(*arguments, **named)))
    except (ArithmeticError, AttributeError, LookupError, NotImplementedError, TypeError, ValueError) as error:
        print(type(error).__name__, error)


for numeral in ["12", " -1_000\n", "+0", "١٢", "\u2003 7", b"42", bytearray(b"7"), "", "1__0", "_1", "1_", "1.0", b"\xff"]:
    show(int, numeral)
for numeral, base in [("0x_ff", 0), ("0B11", 0), ("0o17", 8), ("0b11", 16), ("zz", 36), ("00", 0), ("07", 0), ("2", 2)]:
    show(int, numeral, base)
for arguments in [(), (-2.9,), (1e30,), (True,), (float("nan"),), (float("inf"),), ([],), (1, 2), ("1", 1), ("9" * 50,)]:
    show(int, *arguments)
show(int, base=2)


class Converts:
    def __init__(self, result):
        self.result = result

    def __int__(self):
        return self.result


class Indexes:
    def __index__(self):
        return -255


class Subclass(int):
    pass


show(int, Converts(5))
show(int, Converts("5"))
print(int(Indexes()), bin(Indexes()), oct(Indexes()), hex(Indexes()), hex(-(2**200)), bin(0))
print(type(Subclass("3")), type(Subclass(3).real), type(Subclass.from_bytes(b"a")), bool.from_bytes(b"\2"))
print(bool(), bool([0]), True.real, f"{True} {True:d} {Subclass(5):03}", hash(2**61), hash(-1))

for value in [0, -1, 255, -(2**70), 3**100]:
    print(value.bit_length(), value.bit_count(), value.as_integer_ratio(), value.denominator, value.imag)
print(*[round(value, -1) for value in [5, 15, 25, 26, -15, -25]], round(10**50 // 3, -45), round(7, 2), round(7, -400))
for value, length, signed in [(0, 0, True), (-1, 0, True), (127, 1, True), (128, 1, True), (-128, 1, True), (-1, 1, False)]:
    show(value.to_bytes, length, signed=signed)
print((258).to_bytes(4, "little"), (-(2**130)).to_bytes(18, signed=True), int.from_bytes([255, 0], signed=True))
show((1).to_bytes, -1)
show((1).to_bytes, 1, "middle")
show(int.from_bytes, 3)
show(int.from_bytes, "a")

print(len(str(10**4299)), int("1" * 4300) % 97, len(hex(10**5000)), int("f" * 5000, 16).bit_length())
show(str, 10**4300)
show(int, "1" * 4301)
sys.set_int_max_str_digits(0)
print(int(str(7**9000)) == 7**9000, sys.int_info)
