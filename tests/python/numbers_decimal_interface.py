"""Making decimal numbers and contexts, converting them, and formatting."""

import decimal
import math
import numbers
from decimal import Context, Decimal, getcontext, localcontext


def show(action, *arguments, **named):
    try:
        print(repr(action(*arguments, **named)))
    except (ArithmeticError, AttributeError, LookupError, NotImplementedError, TypeError, ValueError) as error:
        print(type(error).__name__, error)


for value in [" 1_0.50 ", "-.5e-7", "١٢", "inf", "-nan007", 10**30, 0.1, (1, (1, 2), -1), (0, (), "F"), "1e", "1e" + "9" * 20]:
    show(Decimal, value)
for value in [{}, (0, (1,)), (2, (1,), 0), (0, (10,), 0), (0, (1,), "x")]:
    show(Decimal, value)
for numeral in ["-12.50", "1e3", "NaN", "Inf"]:
    for convert in [int, float, complex, round, math.floor, Decimal.as_tuple, Decimal.as_integer_ratio]:
        show(convert, Decimal(numeral))
price = Decimal("2.675")
print(round(price, 2), price.quantize(Decimal("0.1"), rounding=decimal.ROUND_DOWN), 1 - price, 7 // price, pow(2, 3, Decimal(5)))
print(hash(Decimal("-1.5")) == hash(-1.5), hash(Decimal("1e30")) == hash(10**30), price.__reduce__(), price.adjusted())
print(Decimal(price.as_tuple()._replace(sign=1)), decimal.DecimalTuple(0, (1,), exponent=2).exponent)


class Half:
    numerator, denominator = 1, 2


numbers.Rational.register(Half)
print(price > 2.675, Decimal(2) == 2 + 0j, Decimal("0.5") == Half(), Decimal("NaN") != 1, price == "2.675")
print([isinstance(value, numbers.Real) for value in [1, 1.5, 1j, price]], isinstance(price, numbers.Number))
print(sorted(numbers.Integral.__abstractmethods__))
show(lambda: Decimal("NaN") < 1)
for specification in ["", ".2f", "012,.1f", "*^+14.2e", ".3g", ".0%", "z.0f", "_.6_f", "d"]:
    for numeral in ["1234.5675", "-0.001", "0e3", "Inf"]:
        show(format, Decimal(numeral), specification)

getcontext().clear_flags()
with localcontext(prec=3, capitals=0) as context:
    print(Decimal(1) / 3, Decimal("1e9"), context, context is getcontext())
    context.traps[decimal.FloatOperation] = True
    show(Decimal, 1.5)
    show(lambda: price < 1.5)
    print(Decimal.from_float(1.5), context.create_decimal("1.2345"), context.create_decimal_from_float(0.1))
print(getcontext(), decimal.BasicContext, decimal.IEEEContext(64), context.traps, sep="\n")
decimal.setcontext(decimal.ExtendedContext)
print(Decimal(1) / 0, getcontext() is decimal.ExtendedContext, context.flags == context.flags.copy(), Context().Etiny())
for settings in [{"prec": 0}, {"prec": "1"}, {"Emin": 1}, {"clamp": 2}, {"rounding": "up"}, {"traps": [1]}, {"flags": {}}]:
    show(Context, **settings)
show(delattr, Context(), "prec")
show(Context().add, 1, 1.5)
show(price.sqrt, 1)
print([base.__name__ for base in decimal.Underflow.__bases__], issubclass(decimal.DivisionByZero, ZeroDivisionError))
