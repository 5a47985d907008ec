"""Complex numbers and cmath."""

import cmath
import operator


def show(action, *arguments, **named):
    try:
        print(repr(action(*arguments, **named)))
    except (ArithmeticError, AttributeError, LookupError, NotImplementedError, TypeError, ValueError) as error:
        print(type(error).__name__, error)


INF, NAN = float("inf"), float("nan")
print(1j, -1j, 1 - 0j, complex(-0.0, 0), complex(1e16, NAN), complex(), complex(imag=2), f"{1 + 2j:.1f}")
for numeral in ["1", "j", "-J", " ( 1.5e1-2j ) ", "inf+nanj", "1+j", "1_0j", "1+", "1 + 2j", "(1", "1_+j", b"1"]:
    show(complex, numeral)
show(complex, "1", 1)
show(complex, 1, None)
for action in [operator.add, operator.sub, operator.mul, operator.truediv, pow]:
    for left, right in [(1 + 2j, 3 - 4j), (2, 1j), (1j, -2.0), (complex(INF, NAN), 1 + 1j), (1, complex(INF, INF)), (0j, -1)]:
        show(action, left, right)
show(operator.truediv, 1j, 0)
show(operator.lt, 1j, 2j)
show(pow, 1e200j, 2)
show(abs, complex(1.7e308, 1.7e308))
print(abs(3 + 4j), (1 + 2j).conjugate(), bool(0j), 2 + 0j == 2, complex(2**53) == 2**53 + 1, hash(2 + 0j), hash(1.5 + 2j))


class Converts:
    def __complex__(self):
        return -4 + 0j


print(complex(Converts()), complex.from_number(Converts()), cmath.sqrt(Converts()), cmath.sqrt(complex(-4, -0.0)))
points = [0.5 - 2j, complex(-2, 0.0), complex(-2, -0.0), complex(INF, 1), complex(1, INF), complex(NAN, 0), 800, 1e308j]
for name in "sqrt exp log log10 sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh".split():
    for point in points:
        show(lambda function, z: f"{function(z):.10g}", getattr(cmath, name), point)
show(cmath.log, 0)
show(cmath.log, 8, 2)
show(cmath.atanh, 1)
show(cmath.rect, 1, INF)
print(cmath.polar(1j), cmath.rect(2, 0), cmath.isclose(1j, 1e-10 + 1j), cmath.isinf(cmath.infj), cmath.isnan(cmath.nanj))
