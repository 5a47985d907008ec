"""The normal distribution."""

from math import erf, erfc, exp, hypot, log, sqrt, tau

from . import StatisticsError
from ._spreads import exact_variance

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__name__ = "statistics"

# The rational approximations of Wichura's algorithm AS 241, as numerator and denominator, highest power first.
# fmt: off
_CENTRE = (
    (2509.0809287301226727, 33430.575583588128105, 67265.770927008700853, 45921.953931549871457,
     13731.693765509461125, 1971.5909503065514427, 133.14166789178437745, 3.3871328727963666080),
    (5226.4952788528545610, 28729.085735721942674, 39307.895800092710610, 21213.794301586595867,
     5394.1960214247511077, 687.18700749205790830, 42.313330701600911252, 1.0),
)
_NEAR_TAIL = (
    (7.7454501427834140764e-4, 2.2723844989269184583e-2, 0.24178072517745061177, 1.2704582524523683826,
     3.6478483247632046050, 5.7694972214606914055, 4.6303378461565452959, 1.4234371107496835773),
    (1.0507500716444168432e-9, 5.4759380849953449460e-4, 1.5198666563616457197e-2, 0.14810397642748007459,
     0.68976733498510000455, 1.6763848301838038494, 2.0531916266377588219, 1.0),
)
_FAR_TAIL = (
    (2.0103343992922881327e-7, 2.7115555687434875782e-5, 1.2426609473880784386e-3, 2.6532189526576123093e-2,
     0.29656057182850489123, 1.7848265399172913358, 5.4637849111641143699, 6.6579046435011037772),
    (2.0442631033899397856e-15, 1.4215117583164458887e-7, 1.8463183175100546818e-5, 7.8686913114561325910e-4,
     1.4875361290850614853e-2, 0.13692988092273580531, 0.59983220655588793769, 1.0),
)
# fmt: on


def _rational(polynomials: Any, x: float, factor: float) -> float:
    top = bottom = 0.0
    for upper, lower in zip(*polynomials):
        top, bottom = top * x + upper, bottom * x + lower
    return top * factor / bottom


def standard_quantile(p: float) -> float:
    offset = p - 0.5
    if abs(offset) <= 0.425:
        return _rational(_CENTRE, 0.180625 - offset * offset, offset)
    depth, sign = sqrt(-log(min(p, 1.0 - p))), -1.0 if offset < 0 else 1.0
    return _rational(_NEAR_TAIL, depth - 1.6, sign) if depth <= 5.0 else _rational(_FAR_TAIL, depth - 5.0, sign)


class NormalDist:
    """A normal distribution. Arithmetic with constants and independent distributions gives another."""

    __slots__ = ("_mu", "_sigma")

    def __init__(self, mu: float = 0.0, sigma: float = 1.0) -> None:
        if sigma < 0.0:
            raise StatisticsError("sigma must be non-negative")
        self._mu, self._sigma = float(mu), float(sigma)

    mean = median = mode = property(lambda self: self._mu)
    stdev = property(lambda self: self._sigma)
    variance = property(lambda self: self._sigma * self._sigma)

    @classmethod
    def from_samples(cls, data: Iterable[Any]) -> NormalDist:
        """Fits a distribution to a sample."""
        sums, variance = exact_variance(data, None, "stdev")
        return cls(float(sums.total / sums.count), sums.root(variance))

    def samples(self, n: int, *, seed: Any = None) -> list[float]:
        """Draws `n` values."""
        import random

        draw = random.random if seed is None else random.Random(seed).random
        return [self._mu + standard_quantile(draw()) * self._sigma for _ in range(n)]

    def _require_spread(self, method: str) -> None:
        if not self._sigma:
            raise StatisticsError(f"{method}() not defined when sigma is zero")

    def pdf(self, x: float) -> float:
        """Gives the density at `x`."""
        self._require_spread("pdf")
        return exp((x - self._mu) * (x - self._mu) / (-2.0 * self.variance)) / sqrt(tau * self.variance)

    def cdf(self, x: float) -> float:
        """Gives the probability of a value up to `x`."""
        self._require_spread("cdf")
        return 0.5 * erfc((self._mu - x) / (self._sigma * sqrt(2.0)))

    def inv_cdf(self, p: float) -> float:
        """Gives the value up to which the probability is `p`."""
        if p <= 0.0 or p >= 1.0:
            raise StatisticsError("p must be in the range 0.0 < p < 1.0")
        return self._mu + standard_quantile(p) * self._sigma

    def quantiles(self, n: int = 4) -> list[float]:
        """Lists the points that cut the distribution into `n` parts of equal probability."""
        return [self.inv_cdf(part / n) for part in range(1, n)]

    def zscore(self, x: float) -> float:
        """Gives how many standard deviations `x` lies above the mean."""
        self._require_spread("zscore")
        return (x - self._mu) / self._sigma

    def overlap(self, other: NormalDist) -> float:
        """Gives the area that lies under both densities."""
        if not isinstance(other, NormalDist):
            raise TypeError("Expected another NormalDist instance")
        narrow, wide = sorted((self, other), key=lambda it: (it._sigma, it._mu))
        narrow._require_spread("overlap")
        gap, excess = abs(wide._mu - narrow._mu), wide.variance - narrow.variance
        if not excess:
            return 1.0 - erf(gap / (2.0 * narrow._sigma * sqrt(2.0)))
        # The densities cross at two points.
        middle = narrow._mu * wide.variance - wide._mu * narrow.variance
        reach = narrow._sigma * wide._sigma * sqrt(gap * gap + excess * log(wide.variance / narrow.variance))
        high, low = (abs(wide.cdf(x) - narrow.cdf(x)) for x in ((middle + reach) / excess, (middle - reach) / excess))
        return 1.0 - (high + low)

    def __add__(self, other: Any) -> NormalDist:
        if isinstance(other, NormalDist):
            return NormalDist(self._mu + other._mu, hypot(self._sigma, other._sigma))
        return NormalDist(self._mu + other, self._sigma)

    def __sub__(self, other: Any) -> NormalDist:
        return self + -other

    def __rsub__(self, other: Any) -> NormalDist:
        return -(self - other)

    def __mul__(self, factor: float) -> NormalDist:
        return NormalDist(self._mu * factor, self._sigma * abs(factor))

    def __truediv__(self, divisor: float) -> NormalDist:
        return NormalDist(self._mu / divisor, self._sigma / abs(divisor))

    def __pos__(self) -> NormalDist:
        return NormalDist(self._mu, self._sigma)

    def __neg__(self) -> NormalDist:
        return NormalDist(-self._mu, self._sigma)

    __radd__, __rmul__ = __add__, __mul__

    def __getstate__(self) -> tuple[float, float]:
        return self._mu, self._sigma

    def __setstate__(self, state: tuple[float, float]) -> None:
        self._mu, self._sigma = state

    def __eq__(self, other: object) -> bool:
        return self.__getstate__() == other.__getstate__() if isinstance(other, NormalDist) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.__getstate__())

    def __repr__(self) -> str:
        return f"{type(self).__name__}(mu={self._mu!r}, sigma={self._sigma!r})"
