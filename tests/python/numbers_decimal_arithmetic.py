"""Each decimal operation, with the flags that it raises."""

import decimal
from decimal import Context, Decimal


def show(action, *arguments, **named):
    try:
        print(repr(action(*arguments, **named)))
    except (ArithmeticError, AttributeError, LookupError, NotImplementedError, TypeError, ValueError) as error:
        print(type(error).__name__, error)


def run(context, name, *numerals):
    context.clear_flags()
    result = getattr(context, name)(*map(Decimal, numerals))
    print(name, *numerals, "=", result, *[signal.__name__ for signal in context.flags if context.flags[signal]])


narrow = Context(prec=6, Emin=-20, Emax=20, traps=[])
for name in """abs minus exp ln log10 logb sqrt normalize next_minus next_plus number_class to_integral_exact
to_eng_string logical_invert""".split():
    for numeral in ["1.500", "-0.00", "1010", "123456789e-29", "9.999999e20", "-Inf", "sNaN12"]:
        run(narrow, name, numeral)
pairs = [("7.50", "2"), ("-1", "3"), ("1e19", "1e-19"), ("0", "0"), ("110", "-0"), ("Inf", "Inf"), ("NaN3", "11")]
for name in """add subtract multiply divide divide_int divmod remainder remainder_near power quantize compare
compare_total max min_mag next_toward rotate shift scaleb logical_xor same_quantum""".split():
    for pair in pairs:
        run(narrow, name, *pair)
for pair in [("4", "0.5"), ("2", "-3"), ("1.00", "40"), ("-2", "0.5"), ("1.0001", "1e5"), ("10", "1e30"), ("0.10", "-2")]:
    run(narrow, "power", *pair)
run(narrow, "power", "-3", "1e30", "101")
run(narrow, "fma", "1.00001", "1.00001", "-1")
run(Context(prec=3, Emax=9, clamp=1), "plus", "1e9")

for mode in sorted(name for name in dir(decimal) if name.startswith("ROUND_")):
    context = Context(prec=2, rounding=mode, Emax=9, traps=[])
    print(mode, *[context.plus(Decimal(numeral)) for numeral in ["1.05", "-1.15", "1.051", "9.99", "1e10"]], end=" ")
    print(context.add(1, Decimal("1e-500")), context.subtract(1, Decimal("1e-500")))

wide = Context(prec=120)
print(wide.sqrt(2), wide.exp(1), wide.ln(10), wide.power(2, Decimal("0.1")), wide.divide(1, 7), sep="\n")
unbounded = Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN)
print(unbounded.divide(1, 4), unbounded.multiply(10**40 - 1, 10**40 + 1), unbounded.power(2, 200))
show(Context().divide, 1, 0)
show(Context().divide, 0, 0)
show(Context(traps=[decimal.Inexact, decimal.Rounded]).divide, 1, 3)
