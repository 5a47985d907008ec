"""Exact rational numbers."""

import numbers
import operator
import sys
from math import gcd, isfinite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["Fraction"]

_MODULUS = sys.hash_info.modulus
_allocate = object.__new__


def _make(numerator: int, denominator: int, cls: Any = None) -> Fraction:
    """A fraction from integers that are in lowest terms, with a positive denominator."""
    made = _allocate(cls or Fraction)
    made._numerator = numerator
    made._denominator = denominator
    return made


# Each operation takes two fractions as four integers. Common factors go before multiplying, to keep products small.


def _add(a: int, b: int, c: int, d: int) -> Fraction:
    common = gcd(b, d)
    if common == 1:
        return _make(a * d + c * b, b * d)
    b //= common
    total = a * (d // common) + c * b
    common = gcd(total, common)
    return _make(total // common, b * (d // common))


def _subtract(a: int, b: int, c: int, d: int) -> Fraction:
    return _add(a, b, -c, d)


def _multiply(a: int, b: int, c: int, d: int) -> Fraction:
    left, right = gcd(a, d), gcd(c, b)
    if left == 1 and right == 1:
        return _make(a * c, b * d)
    return _make((a // left) * (c // right), (b // right) * (d // left))


def _divide(a: int, b: int, c: int, d: int) -> Fraction:
    if not c:
        raise ZeroDivisionError(f"Fraction({d}, 0)")
    return _multiply(a, b, d, c) if c > 0 else _multiply(a, b, -d, -c)


def _floor_divide(a: int, b: int, c: int, d: int) -> int:
    return a * d // (c * b)


def _remainder(a: int, b: int, c: int, d: int) -> Fraction:
    return Fraction(a * d % (c * b), b * d)


def _divmod(a: int, b: int, c: int, d: int) -> tuple[int, Fraction]:
    return _floor_divide(a, b, c, d), _remainder(a, b, c, d)


def _operators(exact: Any, inexact: Any, takes_complex: bool = True) -> tuple[Any, Any]:
    """A method and its reflection, which are exact for rationals and otherwise work as floats do."""

    def forward(self: Any, other: Any) -> Any:
        if type(other) is Fraction:
            return exact(self._numerator, self._denominator, other._numerator, other._denominator)
        if isinstance(other, (int, Fraction)):
            return exact(self._numerator, self._denominator, other.numerator, other.denominator)
        if isinstance(other, float) or (takes_complex and isinstance(other, complex)):
            return inexact(float(self), other)
        return NotImplemented

    def reflected(self: Any, other: Any) -> Any:
        if type(other) is int:
            return exact(other, 1, self._numerator, self._denominator)
        if isinstance(other, numbers.Rational):
            return exact(int(other.numerator), int(other.denominator), self._numerator, self._denominator)
        if isinstance(other, numbers.Real):
            return inexact(float(other), float(self))
        if takes_complex and isinstance(other, numbers.Complex):
            return inexact(complex(other), float(self))
        return NotImplemented

    forward.__name__, reflected.__name__ = f"__{inexact.__name__}__", f"__r{inexact.__name__}__"
    return forward, reflected


def _ordering(compare: Any) -> Any:
    def method(self: Any, other: Any) -> Any:
        if type(other) is Fraction or type(other) is int or isinstance(other, numbers.Rational):
            return compare(self._numerator * other.denominator, other.numerator * self._denominator)
        if isinstance(other, float):
            return method(self, Fraction(other)) if isfinite(other) else compare(0.0, other)
        return NotImplemented

    method.__name__ = f"__{compare.__name__}__"
    return method


def _ratio(number: Any) -> tuple[int, int] | None:
    if isinstance(number, numbers.Rational):
        return number.numerator, number.denominator  # type: ignore[return-value]
    return number.as_integer_ratio() if hasattr(type(number), "as_integer_ratio") else None


class Fraction(numbers.Rational):
    """A ratio of two integers, made from those, from a number, or from text such as `3/7` or `1.5e3`."""

    __slots__ = ("_numerator", "_denominator")
    _numerator: int
    _denominator: int

    def __new__(cls, numerator: Any = 0, denominator: Any = None) -> Any:
        if denominator is None:
            if type(numerator) is int:
                return _make(numerator, 1, cls)
            if isinstance(numerator, str):
                from ._text import parse

                numerator, denominator = parse(numerator)
            elif ratio := _ratio(numerator):
                return _make(*ratio, cls)
            else:
                raise TypeError(
                    "argument should be a string or a Rational instance or have the as_integer_ratio() method"
                )
        elif type(numerator) is not int or type(denominator) is not int:
            top, bottom = numerator, denominator
            if not all(isinstance(part, numbers.Rational) for part in (top, bottom)):
                raise TypeError("both arguments should be Rational instances")
            numerator, denominator = top.numerator * bottom.denominator, bottom.numerator * top.denominator
        if not denominator:
            raise ZeroDivisionError(f"Fraction({numerator}, 0)")
        common = gcd(numerator, denominator) if denominator > 0 else -gcd(numerator, denominator)
        return _make(numerator // common, denominator // common, cls)

    @classmethod
    def from_number(cls, number: Any) -> Fraction:
        """Converts a finite real number exactly."""
        if (ratio := _ratio(number)) is None:
            raise TypeError("argument should be a Rational instance or have the as_integer_ratio() method")
        return _make(*ratio, cls)

    @classmethod
    def _from_kind(cls, number: Any, kind: type, method: str, plural: str) -> Fraction:
        if not isinstance(number, (kind, numbers.Integral)):
            raise TypeError(f"{cls.__name__}.{method}() only takes {plural}, not {number!r} ({type(number).__name__})")
        return cls.from_number(number)

    @classmethod
    def from_float(cls, f: float) -> Fraction:
        """Converts a float exactly."""
        return cls._from_kind(f, float, "from_float", "floats")

    @classmethod
    def from_decimal(cls, dec: Any) -> Fraction:
        """Converts a `Decimal` exactly."""
        from decimal import Decimal

        return cls._from_kind(dec, Decimal, "from_decimal", "Decimals")

    @property
    def numerator(self) -> int:
        return self._numerator

    @property
    def denominator(self) -> int:
        return self._denominator

    def as_integer_ratio(self) -> tuple[int, int]:
        """Gives the numerator and the denominator."""
        return self._numerator, self._denominator

    def is_integer(self) -> bool:
        """Tells whether it is a whole number."""
        return self._denominator == 1

    def limit_denominator(self, max_denominator: int = 1000000) -> Fraction:
        """Gives the nearest fraction whose denominator is at most `max_denominator`."""
        if max_denominator < 1:
            raise ValueError("max_denominator should be at least 1")
        if self._denominator <= max_denominator:
            return Fraction(self)
        # The answer is the last convergent of the continued fraction that fits, or the best semiconvergent after it.
        (top, bottom), earlier, latest = self.as_integer_ratio(), (0, 1), (1, 0)
        while earlier[1] + (term := top // bottom) * latest[1] <= max_denominator:
            earlier, latest = latest, (earlier[0] + term * latest[0], earlier[1] + term * latest[1])
            top, bottom = bottom, top % bottom
        term = (max_denominator - earlier[1]) // latest[1]
        between = _make(earlier[0] + term * latest[0], earlier[1] + term * latest[1])
        return min(_make(*latest), between, key=lambda candidate: abs(candidate - self))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._numerator}, {self._denominator})"

    def __str__(self) -> str:
        return str(self._numerator) if self._denominator == 1 else f"{self._numerator}/{self._denominator}"

    def __format__(self, format_spec: str, /) -> str:
        if not format_spec:
            return str(self)
        from ._text import format_fraction

        return format_fraction(self, format_spec)

    __add__, __radd__ = _operators(_add, operator.add)
    __sub__, __rsub__ = _operators(_subtract, operator.sub)
    __mul__, __rmul__ = _operators(_multiply, operator.mul)
    __truediv__, __rtruediv__ = _operators(_divide, operator.truediv)
    __floordiv__, __rfloordiv__ = _operators(_floor_divide, operator.floordiv, False)
    __mod__, __rmod__ = _operators(_remainder, operator.mod, False)
    __divmod__, __rdivmod__ = _operators(_divmod, divmod, False)
    __lt__, __le__ = _ordering(operator.lt), _ordering(operator.le)
    __gt__, __ge__ = _ordering(operator.gt), _ordering(operator.ge)

    def __pow__(self, exponent: Any, modulo: None = None) -> Any:
        if modulo is not None or not isinstance(exponent, (numbers.Rational, float, complex)):
            return NotImplemented
        if not isinstance(exponent, numbers.Rational):
            return float(self) ** exponent
        if exponent.denominator != 1:
            return float(self) ** float(exponent)
        power = int(exponent.numerator)
        top, bottom = self._numerator ** abs(power), self._denominator ** abs(power)
        return _make(top, bottom) if power >= 0 else _divide(1, 1, top, bottom)

    def __rpow__(self, base: Any, modulo: None = None) -> Any:
        if modulo is not None:
            return NotImplemented
        if self._denominator == 1 and self._numerator >= 0:
            return base**self._numerator
        if isinstance(base, numbers.Rational):
            return Fraction(base) ** self
        return base ** (self._numerator if self._denominator == 1 else float(self))

    def __pos__(self) -> Fraction:
        return _make(self._numerator, self._denominator)

    def __neg__(self) -> Fraction:
        return _make(-self._numerator, self._denominator)

    def __abs__(self) -> Fraction:
        return _make(abs(self._numerator), self._denominator)

    def __bool__(self) -> bool:
        return self._numerator != 0

    def __float__(self) -> float:
        return self._numerator / self._denominator

    def __floor__(self) -> int:
        return self._numerator // self._denominator

    def __ceil__(self) -> int:
        return -(-self._numerator // self._denominator)

    def __trunc__(self) -> int:
        return self.__ceil__() if self._numerator < 0 else self.__floor__()

    __int__ = __trunc__

    def __round__(self, ndigits: int | None = None) -> Any:
        if ndigits is not None:
            scale = Fraction(10) ** ndigits
            return round(self * scale) / scale
        whole, rest = divmod(self._numerator, self._denominator)
        return whole + (2 * rest + whole % 2 > self._denominator)

    def __eq__(self, other: Any) -> bool:
        if type(other) is Fraction or type(other) is int or isinstance(other, numbers.Rational):
            return self._numerator == other.numerator and self._denominator == other.denominator
        if isinstance(other, numbers.Complex) and other.imag == 0:
            other = other.real
        if isinstance(other, float):
            return isfinite(other) and self.as_integer_ratio() == other.as_integer_ratio()
        return NotImplemented

    def __hash__(self) -> int:  # type: ignore[override]
        if self._denominator % _MODULUS:
            size = abs(self._numerator) * pow(self._denominator, -1, _MODULUS) % _MODULUS
        else:
            size = sys.hash_info.inf
        return hash(size if self._numerator >= 0 else -size)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._numerator, self._denominator)

    def __copy__(self) -> Fraction:
        return self if type(self) is Fraction else type(self)(self._numerator, self._denominator)

    def __deepcopy__(self, memo: object) -> Fraction:
        return self.__copy__()
