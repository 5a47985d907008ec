"""Kernel density estimates."""

import random
from bisect import bisect_left, bisect_right
from math import atan, cos, cosh, erfc, exp, inf, log, pi, sin, sqrt, tan, tau

from . import StatisticsError
from ._normal import standard_quantile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

__name__ = "statistics"

# Each kernel's density and distribution function, and its quantile function if it is unbounded. The rest span -1 to 1.
_KERNELS: dict[str, tuple[Any, Any, Any]] = {
    "normal": (lambda t: exp(-t * t / 2) / sqrt(tau), lambda t: erfc(-t / sqrt(2)) / 2, standard_quantile),
    "logistic": (lambda t: 0.5 / (1 + cosh(t)), lambda t: 1 - 1 / (exp(t) + 1), lambda p: log(p / (1 - p))),
    "sigmoid": (lambda t: 1 / pi / cosh(t), lambda t: 2 / pi * atan(exp(t)), lambda p: log(tan(p * pi / 2))),
    "rectangular": (lambda t: 0.5, lambda t: t / 2 + 0.5, None),
    "triangular": (lambda t: 1 - abs(t), lambda t: t - t * abs(t) / 2 + 0.5, None),
    "parabolic": (lambda t: 3 / 4 * (1 - t * t), lambda t: (3 * t - t**3) / 4 + 0.5, None),
    "quartic": (lambda t: 15 / 16 * (1 - t * t) ** 2, lambda t: (3 * t**5 - 10 * t**3 + 15 * t) / 16 + 0.5, None),
    "triweight": (
        lambda t: 35 / 32 * (1 - t * t) ** 3,
        lambda t: (35 * t - 35 * t**3 + 21 * t**5 - 5 * t**7) / 32 + 0.5,
        None,
    ),
    "cosine": (lambda t: pi / 4 * cos(pi / 2 * t), lambda t: sin(pi / 2 * t) / 2 + 0.5, None),
}
_ALIASES = {"gauss": "normal", "uniform": "rectangular", "epanechnikov": "parabolic", "biweight": "quartic"}


def _kernel(data: Sequence[float], h: float, name: str) -> tuple[Any, Any, Any]:
    if not len(data):
        raise StatisticsError("Empty data sequence")
    if not isinstance(data[0], (int, float)):
        raise TypeError("Data sequence must contain ints or floats")
    if h <= 0.0:
        raise StatisticsError(f"Bandwidth h must be positive, not {h=!r}")
    if _ALIASES.get(name, name) not in _KERNELS:
        raise StatisticsError(f"Unknown kernel name: {name!r}")
    return _KERNELS[_ALIASES.get(name, name)]


def kde(data: Sequence[float], h: float, kernel: str = "normal", *, cumulative: bool = False) -> Any:
    """Gives a smooth density for a sample, or its distribution function. `h` is the bandwidth."""
    density, distribution, quantile = _kernel(data, h, kernel)
    reach = h if quantile is None else inf
    ordered: list[float] = []

    def estimate(x: float) -> float:
        if len(ordered) != len(data):
            ordered[:] = sorted(data)
        below, through = bisect_left(ordered, x - reach), bisect_right(ordered, x + reach)
        offsets = [(x - point) / h for point in ordered[below:through]]
        if cumulative:
            return sum(map(distribution, offsets), below) / len(ordered)
        return sum(map(density, offsets)) / (len(ordered) * h)

    return estimate


def _invert(distribution: Any, p: float) -> float:
    low, high = -1.0, 1.0
    for _ in range(54):
        middle = (low + high) / 2
        low, high = (middle, high) if distribution(middle) < p else (low, middle)
    return high


def kde_random(data: Sequence[float], h: float, kernel: str = "normal", *, seed: Any = None) -> Any:
    """Gives a function that draws from the density that `kde` estimates."""
    _, distribution, quantile = _kernel(data, h, kernel)
    source = random.Random(seed)

    def rand() -> float:
        centre, p = source.choice(data), source.random()
        return centre + h * (_invert(distribution, p) if quantile is None else quantile(p))

    return rand
