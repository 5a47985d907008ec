"""Averages, spreads and relations of numeric data."""

import _lazy

_PARTS = {
    "_averages": "fmean geometric_mean harmonic_mean mean median median_grouped median_high median_low mode "
    "multimode quantiles",
    "_spreads": "correlation covariance linear_regression pstdev pvariance stdev variance LinearRegression",
    "_normal": "NormalDist",
    "_density": "kde kde_random",
}
__getattr__, __dir__ = _lazy.members(globals(), **_PARTS)
__all__ = ["StatisticsError", *" ".join(_PARTS.values()).replace("LinearRegression", "").split()]


class StatisticsError(ValueError):
    """Data that a statistic cannot be computed from."""
