"""Measures of where data lies."""

import math
from bisect import bisect_left, bisect_right
from collections import Counter

from . import StatisticsError
from ._exact import Sums

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__name__ = "statistics"


def mean(data: Iterable[Any]) -> Any:
    """Gives the arithmetic mean, computed exactly, in the type of the data."""
    sums = Sums(data)
    if not sums.count:
        raise StatisticsError("mean requires at least one data point")
    return sums.convert(sums.total / sums.count)


def fmean(data: Iterable[Any], weights: Iterable[Any] | None = None) -> float:
    """Gives the arithmetic mean as a float."""
    values = list(data)
    if weights is None:
        if not values:
            raise StatisticsError("fmean requires at least one data point")
        return math.fsum(values) / len(values)
    weights = list(weights)
    if len(weights) != len(values):
        raise StatisticsError("data and weights must be the same length")
    if not (total := math.fsum(weights)):
        raise StatisticsError("sum of weights must be non-zero")
    return math.sumprod(values, weights) / total


def geometric_mean(data: Iterable[Any]) -> float:
    """Gives the geometric mean as a float."""
    values = list(data)
    if not values:
        raise StatisticsError("Must have a non-empty dataset")
    for value in values:
        if value < 0:
            raise StatisticsError("No negative inputs allowed", value)
    total = math.fsum(math.log(value) for value in values if value)
    if not all(values):
        return 0.0 if math.isfinite(total) else math.nan
    return math.exp(total / len(values))


def harmonic_mean(data: Iterable[Any], weights: Iterable[Any] | None = None) -> Any:
    """Gives the reciprocal of the mean of the reciprocals."""
    values = list(data)
    if not values:
        raise StatisticsError("harmonic_mean requires at least one data point")
    shares = [1] * len(values) if weights is None else list(weights)
    if len(shares) != len(values):
        raise StatisticsError("Number of weights does not match data size")
    if any(value < 0 for value in values + shares):
        raise StatisticsError("harmonic mean does not support negative values")
    if len(values) == 1 and weights is None:
        return values[0]
    if any(share and not value for share, value in zip(shares, values)):
        return 0
    sums = Sums(share / value if share else 0 for share, value in zip(shares, values))
    if sums.special is None and sums.total <= 0:
        raise StatisticsError("Weighted sum must be positive")
    return sums.convert(Sums(shares).total / (sums.total or 1))


def _sorted(data: Iterable[Any]) -> list[Any]:
    values = sorted(data)
    if not values:
        raise StatisticsError("no median for empty data")
    return values


def median(data: Iterable[Any]) -> Any:
    """Gives the middle value, or the mean of the two in the middle."""
    values = _sorted(data)
    half, is_odd = divmod(len(values), 2)
    return values[half] if is_odd else (values[half - 1] + values[half]) / 2


def median_low(data: Iterable[Any]) -> Any:
    """Gives the middle value, or the lesser of the two in the middle."""
    values = _sorted(data)
    return values[(len(values) - 1) // 2]


def median_high(data: Iterable[Any]) -> Any:
    """Gives the middle value, or the greater of the two in the middle."""
    values = _sorted(data)
    return values[len(values) // 2]


def median_grouped(data: Iterable[Any], interval: float = 1.0) -> float:
    """Estimates the median of data that was rounded to the midpoints of bins of some width."""
    values = _sorted(data)
    middle = values[len(values) // 2]
    below, through = bisect_left(values, middle), bisect_right(values, middle)
    try:
        interval, middle = float(interval), float(middle)
    except ValueError:
        raise TypeError("Value cannot be converted to a float") from None
    return middle - interval / 2.0 + interval * (len(values) / 2 - below) / (through - below)


def multimode(data: Iterable[Any]) -> list[Any]:
    """Lists the commonest values, in the order in which they first appear."""
    counts = Counter(iter(data))
    most = max(counts.values(), default=0)
    return [value for value, count in counts.items() if count == most]


def mode(data: Iterable[Any]) -> Any:
    """Gives the commonest value, or the first of several."""
    commonest = multimode(data)
    if not commonest:
        raise StatisticsError("no mode for empty data")
    return commonest[0]


def quantiles(data: Iterable[Any], *, n: int = 4, method: str = "exclusive") -> list[Any]:
    """Lists the points that cut the data into `n` parts of equal probability."""
    if n < 1:
        raise StatisticsError("n must be at least 1")
    values = sorted(data)
    if not values:
        raise StatisticsError("must have at least one data point")
    if len(values) == 1:
        return values * (n - 1)
    if method not in ("exclusive", "inclusive"):
        raise ValueError(f"Unknown method: {method!r}")
    cuts = []
    for part in range(1, n):
        # The cut's index among the values, times `n`.
        position = part * (len(values) - 1) if method == "inclusive" else part * (len(values) + 1) - n
        index = min(max(position // n, 0), len(values) - 2)
        excess = position - index * n
        cuts.append((values[index] * (n - excess) + values[index + 1] * excess) / n)
    return cuts
