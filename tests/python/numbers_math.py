"""The module math, at the edges of each domain too."""

import math
from math import inf, nan


def show(action, *arguments, **named):
    try:
        print(repr(action(*arguments, **named)))
    except (ArithmeticError, AttributeError, LookupError, NotImplementedError, TypeError, ValueError) as error:
        print(type(error).__name__, error)


names = """sqrt cbrt exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh
erf erfc gamma lgamma degrees radians fabs ulp""".split()
for name in names:
    for x in [0.0, 0.75, -1.0, 2000.0, -inf, nan]:
        show(lambda function, x: f"{function(x):.11g}", getattr(math, name), x)
for name in "pow fmod remainder atan2 copysign nextafter hypot log".split():
    for x, y in [(7, 2), (-7.5, 0.5), (0.0, -1), (inf, 1), (5e-324, -0.0), (1e308, 1e308)]:
        show(getattr(math, name), x, y)
print(math.log(10**400), math.log2(2**2000), math.log10(10**1000), math.frexp(48), math.modf(-1.5), math.ldexp(1, -(10**30)))
show(math.log, 0)
show(math.ldexp, 1, 1024)
show(math.ldexp, 1, 1.0)
show(math.fma, inf, 0, 1)
show(math.nextafter, 1, 2, steps=-1)
show(math.isclose, 1, 1, rel_tol=-1)
print(math.fma(0.1, 10, -1), math.nextafter(5e-324, -1, steps=3), math.isclose(1, 1 + 1e-10), math.isclose(inf, 1e308))


class Rounds:
    def __floor__(self):
        return "floor"

    def __float__(self):
        return 1.5


print(math.floor(Rounds()), math.ceil(Rounds()), math.floor(-0.5), math.ceil(10**30), math.trunc(-1e20), math.floor(True))
show(math.trunc, Rounds())
show(math.floor, inf)

print(math.gcd(), math.gcd(0, 0), math.gcd(-12, 18), math.gcd(6**90, 15**50, 9), math.lcm(), math.lcm(4, -6), math.lcm(0, 3))
print(math.isqrt(99), math.isqrt(10**80 - 1), [math.factorial(n) for n in [0, 1, 20, 35]], math.factorial(500) % 503)
print(math.comb(5, 7), math.comb(200, 100), math.comb(10**30, 2), math.perm(5), math.perm(5, 0), math.perm(10**30, 2))
for action, *arguments in [(math.isqrt, -1), (math.factorial, -1), (math.factorial, 2**70), (math.comb, 1, -1), (math.gcd, 1.0)]:
    show(action, *arguments)

for terms in [[], [0.1] * 10, [1e100, 1, -1e100], [1e16, 1, 1e-16], [inf, 1], [inf, -inf], [1e308, 1e308], [nan, inf]]:
    show(math.fsum, terms)
print(math.prod([]), math.prod(range(1, 30)), math.prod([0.5, 3], start=2), math.dist((1, 2), [4, 6]), math.hypot(*range(9)))
print(math.sumprod([1, 2], [3, 4]), math.sumprod([0.1] * 10, [1] * 10), math.sumprod([1.5, 1j], [2, 2]))
show(math.sumprod, [1], [])
show(math.dist, [1], [])
