"""Sums without rounding, and the conversion of their results back to the type of the data."""

import math
import sys
from fractions import Fraction

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _common_type(first: type, second: type) -> type:
    if second is int or second is bool or issubclass(first, second) and first is not int:
        return first
    if first is int or issubclass(second, first) or (issubclass(first, Fraction) and issubclass(second, float)):
        return second
    if issubclass(first, float) and issubclass(second, Fraction):
        return first
    raise TypeError(f"don't know how to coerce {first.__name__} and {second.__name__}")


class Sums:
    """The count and the common type of some numbers, with the exact sums of them and of their squares."""

    def __init__(self, data: Any, wants_squares: bool = False) -> None:
        self.kind: Any = int
        self.count = 0
        # The sum of the infinities and NaNs, which decides the result if there are any.
        self.special: Any = None
        totals: dict[int, int] = {}
        squares: dict[int, int] = {}
        for value in data:
            self.count += 1
            if type(value) is not self.kind:
                self.kind = _common_type(self.kind, type(value))
            try:
                top, bottom = value.as_integer_ratio()
            except OverflowError, ValueError:
                self.special = value if self.special is None else self.special + value
                continue
            except AttributeError:
                if not hasattr(value, "denominator"):
                    raise TypeError(f"can't convert type '{type(value).__name__}' to numerator/denominator") from None
                top, bottom = value.numerator, value.denominator
            totals[bottom] = totals.get(bottom, 0) + top
            if wants_squares:
                squares[bottom] = squares.get(bottom, 0) + top * top
        self.total = sum((Fraction(top, bottom) for bottom, top in totals.items()), Fraction())
        self.squares = sum((Fraction(top, bottom * bottom) for bottom, top in squares.items()), Fraction())

    def convert(self, value: Fraction) -> Any:
        if self.special is not None:
            return self.special
        if issubclass(self.kind, int):
            return self.kind(value) if value.denominator == 1 else float(value)
        return self.kind(value.numerator) / value.denominator if self._is_decimal() else self.kind(value)

    def _is_decimal(self) -> bool:
        return issubclass(self.kind, getattr(sys.modules.get("decimal"), "Decimal", ()))

    def root(self, value: Fraction) -> Any:
        """The square root, rounded once."""
        if self.special is not None:
            raise ValueError("inf or nan encountered in data")
        top, bottom = value.as_integer_ratio()
        if not self._is_decimal():
            shift = max(0, _WORKING_BITS - (top.bit_length() - bottom.bit_length()) // 2)
            return _root_to_odd(top << 2 * shift, bottom) / (1 << shift)
        if not top:
            return self.kind("0.0")
        from decimal import getcontext, localcontext

        with localcontext() as working:
            working.prec = 2 * working.prec + 10
            precise = (self.kind(top) / bottom).sqrt()
        return getcontext().plus(precise)


# More than a float has, so that rounding to odd and then to nearest is the same as rounding once.
_WORKING_BITS = 64


def _root_to_odd(top: int, bottom: int) -> int:
    root = math.isqrt(top // bottom)
    return root | (root * root * bottom != top)
