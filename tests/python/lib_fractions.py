import math
import operator
from decimal import Decimal
from fractions import Fraction


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


for args in [(), (6, -4), ("3/7",), (" -1_0.5e-2 ",), (".5",), (0.75,), (Decimal("1.1"),), (Fraction(1, 2), 3), (1, 0), ("1/0",), ("1/ x",), (1.5, 2), ([],), (math.inf,)]:
    attempt(lambda: Fraction(*args))
value = Fraction(-7, 3)
for name in "add sub mul truediv floordiv mod pow lt ge eq".split():
    print(name, [repr(getattr(operator, name)(*pair)) for other in (Fraction(5, 1), -2, 2.0) for pair in ((value, other), (-other, -value))])
print(divmod(value, 2), abs(value), int(value), math.floor(value), math.ceil(value), round(value, 2), round(value * 100, -1), float(value), value + 1j)
print([round(Fraction(n, 2)) for n in range(-3, 4)], hash(value), hash(Fraction(1, 2)) == hash(0.5), hash(Fraction(-1)), value < math.inf)
print([Fraction(math.pi).limit_denominator(limit) for limit in (1, 10, 100, 1000)], Fraction.from_float(0.5), value.is_integer())
for specification in ["", ">8", "+#", "=9,", ".3f", "012,.2f", "e", ".0e", "#.0f", "g", ".2g", ".1%", "*^12.2E", "z.0f", "x", ".2"]:
    attempt(lambda: [format(each, specification) for each in (value, Fraction(1234567), Fraction(-1, 99999))])
attempt(lambda: value / 0)
attempt(lambda: Fraction(0) ** -1)
attempt(lambda: value + "a")
