"""Measures of how data varies, alone and with other data."""

from collections import namedtuple
from fractions import Fraction
from itertools import groupby
from math import fsum, sumprod

from . import StatisticsError
from ._exact import Sums

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any

__name__ = "statistics"


def exact_variance(data: Iterable[Any], centre: Any, name: str) -> tuple[Sums, Fraction]:
    """The variance of a population if the function's name starts with `p`, and otherwise of a sample."""
    sums = Sums(data, True) if centre is None else Sums((value - centre) * (value - centre) for value in data)
    freedom = sums.count if name.startswith("p") else sums.count - 1
    if freedom < 1:
        raise StatisticsError(f"{name} requires at least {'one data point' if name[0] == 'p' else 'two data points'}")
    return sums, (sums.squares - sums.total**2 / sums.count if centre is None else sums.total) / freedom


def variance(data: Iterable[Any], xbar: Any = None) -> Any:
    """Gives the variance of a sample, about `xbar` if that is given."""
    return Sums.convert(*exact_variance(data, xbar, "variance"))


def pvariance(data: Iterable[Any], mu: Any = None) -> Any:
    """Gives the variance of a population, about `mu` if that is given."""
    return Sums.convert(*exact_variance(data, mu, "pvariance"))


def stdev(data: Iterable[Any], xbar: Any = None) -> Any:
    """Gives the standard deviation of a sample."""
    return Sums.root(*exact_variance(data, xbar, "stdev"))


def pstdev(data: Iterable[Any], mu: Any = None) -> Any:
    """Gives the standard deviation of a population."""
    return Sums.root(*exact_variance(data, mu, "pstdev"))


def _check_pairs(x: Sequence[Any], y: Sequence[Any], name: str) -> None:
    if len(x) != len(y):
        raise StatisticsError(f"{name} requires that both inputs have same number of data points")
    if len(x) < 2:
        raise StatisticsError(f"{name} requires at least two data points")


def _centred(values: Sequence[Any]) -> list[float]:
    centre = fsum(values) / len(values)
    return [value - centre for value in values]


def _ranks(values: Sequence[Any]) -> list[float]:
    """Each value's place in sorted order. Equal values share the mean of their places."""
    ranks, place = [0.0] * len(values), 0
    for _, run in groupby(sorted(range(len(values)), key=values.__getitem__), values.__getitem__):
        tied = list(run)
        for index in tied:
            ranks[index] = place + (len(tied) + 1) / 2
        place += len(tied)
    return ranks


def covariance(x: Sequence[Any], y: Sequence[Any], /) -> float:
    """Gives the covariance of two samples."""
    _check_pairs(x, y, "covariance")
    return sumprod(_centred(x), _centred(y)) / (len(x) - 1)


def correlation(x: Sequence[Any], y: Sequence[Any], /, *, method: str = "linear") -> float:
    """Gives Pearson's coefficient, or Spearman's for the method `ranked`."""
    _check_pairs(x, y, "correlation")
    if method not in ("linear", "ranked"):
        raise ValueError(f"Unknown method: {method!r}")
    x, y = (_centred(_ranks(values) if method == "ranked" else values) for values in (x, y))
    spreads = sumprod(x, x), sumprod(y, y)
    if not all(spreads):
        raise StatisticsError("at least one of the inputs is constant")
    if Sums(spreads).special is not None:
        return sumprod(x, y) / (spreads[0] * spreads[1])
    return sumprod(x, y) / Sums(()).root(Fraction(spreads[0]) * Fraction(spreads[1]))


LinearRegression = namedtuple("LinearRegression", ("slope", "intercept"))


def linear_regression(x: Sequence[Any], y: Sequence[Any], /, *, proportional: bool = False) -> LinearRegression:
    """Fits a line by least squares, through the origin if `proportional`."""
    _check_pairs(x, y, "linear regression")
    across, up = (x, y) if proportional else (_centred(x), _centred(y))
    if not (spread := sumprod(across, across)):
        raise StatisticsError("x is constant")
    slope = float(sumprod(across, up)) / spread
    return LinearRegression(slope, 0.0 if proportional else fsum(y) / len(y) - slope * (fsum(x) / len(x)))
