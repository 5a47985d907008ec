"""Arithmetic on integers of each size, booleans and floats."""

import operator


def show(action, *arguments, **named):
    try:
        print(repr(action(*arguments, **named)))
    except (ArithmeticError, AttributeError, LookupError, NotImplementedError, TypeError, ValueError) as error:
        print(type(error).__name__, error)


INF, NAN = float("inf"), float("nan")
edges = [0, -1, 7, 2**47, -(2**63), 2**127 - 1, -(2**127), 3**90]
for name in "add sub mul truediv floordiv mod and_ or_ xor".split():
    for left in edges:
        print(name, *[getattr(operator, name)(left, right) for right in edges[1:]])
for value in edges:
    print(-value, ~value, abs(value), value << 1, value << 70, value >> 1, value >> 10**30, value**3, divmod(value, -5))
print(True & False, True | 0, True ^ True, -True, True + True, True / 2, (-1) ** 10**30, 0**0, 0 << 10**30, 2**-2)

# Quotients are rounded once, subnormal ones too.
print((2**53 + 1) / 1, (2**54 + 3) / 2, (10**400 + 1) / 10**399, 1 / 2**1074, 1 / 2**1075, 3 / 2**1075, 0 / -(10**30))
print(2**53 + 1 > 2.0**53, 2**53 + 1 == 2.0**53, 10**400 < INF, -(10**400) > -INF, 10**400 >= NAN, 2**127 == 2.0**127)
for left in [7.5, -7.5, 0.0, -0.0, 1e308, INF]:
    print(*[divmod(left, right) for right in [2, -2.0, 0.1, INF, -INF]])
print(2.0**0.5, (-8.0) ** 3, (-INF) ** 0.5, 1.0**NAN, NAN**0, 0.0**-INF, (-8) ** 0.5)

for action in [operator.truediv, operator.floordiv, operator.mod, divmod]:
    for left, right in [(1, 0), (10**50, False), (1.5, 0), (1, -0.0)]:
        show(action, left, right)
for left, right in [(0, -1), (0.0, -2.5), (2.0, 5000), (2, -(10**400)), (10**400, 0.5)]:
    show(pow, left, right)
show(operator.truediv, 10**400, 3)
show(operator.lshift, 1, -1)
show(operator.rshift, 10**50, -1)
show(operator.lshift, 1, 10**30)
show(operator.and_, 1.0, 1)
show(operator.invert, 1.0)

for arguments in [(3, 200, 1000), (-3, 5, -7), (3, -1, 7), (5, 0, 1), (7, 10**40, 10**45 + 9), (2, -1, 4), (2, 3, 0)]:
    show(pow, *arguments)
for arguments in [(2.0, 3, 4), (2, 3, 4.0), (2, 3, "a"), (1j, 2, 3)]:
    show(pow, *arguments)


class Reflecting(int):
    def __rpow__(self, base, modulus=None):
        return "reflected", base, modulus


print(pow(2, Reflecting(3), 5), 2 ** Reflecting(3), pow(base=2, exp=3, mod=None))
print((1).__add__(1.0), (1.0).__radd__(1), (1).__lt__(2.0), (1.0).__lt__(2), True.__and__(3), type(+Reflecting(1)))
