"""Making floats, printing them, and their methods."""

import sys


def show(action, *arguments, **named):
    try:
        print(repr(action(*arguments, **named)))
    except (ArithmeticError, AttributeError, LookupError, NotImplementedError, TypeError, ValueError) as error:
        print(type(error).__name__, error)


print(0.1, -0.0, 1e15, 1e16, 1.5e300, 0.0001, 0.00001, -0.000012345, 1e-7, 5e-324, 2**50 + 0.25, float("-nan"))
for numeral in [" 1_0.5e-1 ", ".5", "5.", "-Infinity", "1e999", "١.٥", b"2", "", ".", "1e", "1_.5", "0x1", None]:
    show(float, numeral)
show(float, 2**1024 - 2**970)
show(float, 2**1024 - 2**970 - 1)
for value in [0.0, -1.5, 0.1, 5e-324, 1e308, float("inf")]:
    print(value.hex(), float.fromhex(value.hex()), value.is_integer())
    show(value.as_integer_ratio)
for numeral in ["1.00000000000008", "1.000000000000080001", ".8p-1074", "3p-1075", " -0X1P+4 ", "1p1024", "0x", "1p"]:
    show(float.fromhex, numeral)
print(*[round(value) for value in [0.5, 1.5, -2.5, 1e20]])
for value, places in [(2.675, 2), (0.125, 2), (0.375, 2), (-0.04, 1), (25.0, -1), (25.1, -1), (-1.0, -400), (1e-320, 322)]:
    show(round, value, places)
show(round, 1.7e308, -308)
show(round, float("nan"))
show(round, 1.5, 1.0)
show(round, "1")


class Subclass(float):
    def __float__(self):
        return 7.0


print(float(Subclass(1)), type(Subclass.fromhex("1")), type(Subclass.from_number(1)), Subclass(1.5) * 2, f"{Subclass(2)}")
show(float.from_number, "1")
print(hash(1.5), hash(2.0**70) == hash(2**70), sys.float_info, sys.hash_info.modulus)
