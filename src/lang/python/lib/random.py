"""Pseudo-random numbers. A seed gives the same sequences as it does on CPython."""

import _random
from math import acos, cos, e, exp, floor, isfinite, lgamma, log, log2, pi, sin, sqrt, tau

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any, NoReturn

    type _Seed = int | float | str | bytes | bytearray | None
    type _State = tuple[int, tuple[int, ...], float | None]

# The width of the rectangle that Kinderman and Monahan's ratio of uniforms is drawn from.
_NORMAL_SPREAD = 4 * exp(-0.5) / sqrt(2.0)


def _running_totals(amounts: Iterable[Any]) -> list[Any]:
    totals: list[Any] = []
    for amount in amounts:
        totals.append(totals[-1] + amount if totals else amount)
    return totals


def _first_above(totals: Sequence[Any], target: float, end: int) -> int:
    start = 0
    while start < end:
        middle = (start + end) // 2
        if target < totals[middle]:
            end = middle
        else:
            start = middle + 1
    return start


def _is_sequence(value: object) -> bool:
    if isinstance(value, (list, tuple, range, str, bytes)):
        return True
    if isinstance(value, (set, frozenset, dict)):
        return False
    from collections.abc import Sequence

    return isinstance(value, Sequence)


def _old_string_hash(seed: str | bytes) -> int:
    points = list(seed) if isinstance(seed, bytes) else [ord(character) for character in seed]
    mixed = points[0] << 7 if points else 0
    for point in points:
        mixed = (mixed * 1000003 ^ point) % 2**64
    return mixed ^ len(points)


class Random(_random.Random):
    """A generator with a state of its own.

    To use another algorithm, override `random`, `seed`, `getstate`, `setstate` and perhaps `getrandbits`.
    """

    VERSION = 3

    def __init__(self, x: _Seed = None) -> None:
        self.seed(x)
        self.gauss_next: float | None = None

    def seed(self, a: _Seed = None, version: int = 2) -> None:
        """Start afresh from a seed, or from the host's entropy. Version 1 hashes strings as Python 2 did."""
        if version == 1 and isinstance(a, (str, bytes)):
            a = _old_string_hash(a)
        elif version == 2 and isinstance(a, (str, bytes, bytearray)):
            a = _random.stretch(a.encode() if isinstance(a, str) else a)
        elif a is not None and not isinstance(a, (int, float, str, bytes, bytearray)):
            raise TypeError("The only supported seed types are:\nNone, int, float, str, bytes, and bytearray.")
        super().seed(a)
        self.gauss_next = None

    def getstate(self) -> _State:
        """All that `setstate` needs to repeat what comes next."""
        return self.VERSION, super().getstate(), self.gauss_next

    def setstate(self, state: _State) -> None:
        """Go back to a state that `getstate` gave."""
        if state[0] not in (2, 3):
            raise ValueError(f"state with version {state[0]} passed to Random.setstate() of version {self.VERSION}")
        version, words, self.gauss_next = state
        # Version 2 kept the words as signed integers.
        super().setstate(words if version == 3 else tuple(word % 2**32 for word in words))

    def __getstate__(self) -> _State:
        return self.getstate()

    def __setstate__(self, state: _State) -> None:
        self.setstate(state)

    def __reduce__(self) -> tuple[type, tuple[()], _State]:
        return type(self), (), self.getstate()

    def randbytes(self, n: int) -> bytes:
        """`n` random bytes."""
        return self.getrandbits(n * 8).to_bytes(n, "little")

    def sample[T](self, population: Sequence[T], k: int, *, counts: Iterable[int] | None = None) -> list[T]:
        """`k` items from distinct places in a sequence. `counts` says how often each item is there."""
        if not _is_sequence(population):
            raise TypeError("Population must be a sequence.  For dicts or sets, use sorted(d).")
        size = len(population)
        if counts is not None:
            totals = _running_totals(counts)
            if len(totals) != size:
                raise ValueError("The number of counts does not match the population")
            total = totals[-1] if totals else 0
            if not isinstance(total, int):
                raise TypeError("Counts must be integers")
            if total < 0:
                raise ValueError("Counts must be non-negative")
            return [population[_first_above(totals, place, size - 1)] for place in self.sample(range(total), k=k)]
        if not 0 <= k <= size:
            raise ValueError("Sample larger than population or is negative")

        # The two ways draw differently, so the size at which they change over is part of the sequence.
        below = self._randbelow
        if size > 21 + (4 ** -floor(-log(k * 3, 4)) if k > 5 else 0):
            places: dict[int, None] = {}
            for taken in range(k):
                while len(places) == taken:
                    places[below(size)] = None
            return [population[place] for place in places]
        pool, chosen = list(population), []
        for left in range(size, size - k, -1):
            place = below(left)
            chosen.append(pool[place])
            pool[place] = pool[left - 1]
        return chosen

    def choices[T](
        self,
        population: Sequence[T],
        weights: Iterable[float] | None = None,
        *,
        cum_weights: Sequence[float] | None = None,
        k: int = 1,
    ) -> list[T]:
        """`k` items of a sequence, with repeats, each as likely as its weight says."""
        random, size = self.random, len(population)
        if cum_weights is None:
            if weights is None:
                return [population[floor(random() * size)] for _ in range(k)]
            if isinstance(weights, int):
                raise TypeError(f"The number of choices must be a keyword argument: k={weights}")
            cum_weights = _running_totals(weights)
        elif weights is not None:
            raise TypeError("Cannot specify both weights and cumulative weights")
        if len(cum_weights) != size:
            raise ValueError("The number of weights does not match the population")
        total = cum_weights[-1] + 0.0
        if total <= 0.0:
            raise ValueError("Total of weights must be greater than zero")
        if not isfinite(total):
            raise ValueError("Total of weights must be finite")
        return [population[_first_above(cum_weights, random() * total, size - 1)] for _ in range(k)]

    def uniform(self, a: float, b: float) -> float:
        """A float between `a` and `b`."""
        return a + (b - a) * self.random()

    def triangular(self, low: float = 0.0, high: float = 1.0, mode: float | None = None) -> float:
        """A float between `low` and `high` that is likeliest at `mode`, which is midway by default."""
        area = self.random()
        if mode is not None and high == low:
            return low
        peak = 0.5 if mode is None else (mode - low) / (high - low)
        if area > peak:
            return high + (low - high) * sqrt((1.0 - area) * (1.0 - peak))
        return low + (high - low) * sqrt(area * peak)

    def normalvariate(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """A normal variate with mean `mu` and standard deviation `sigma`."""
        while True:
            across, height = self.random(), 1.0 - self.random()
            ratio = _NORMAL_SPREAD * (across - 0.5) / height
            if ratio * ratio / 4.0 <= -log(height):
                return mu + ratio * sigma

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """Like `normalvariate`, but quicker: it makes two variates at once and keeps one."""
        standard, self.gauss_next = self.gauss_next, None
        if standard is None:
            angle = self.random() * tau
            radius = sqrt(-2.0 * log(1.0 - self.random()))
            standard, self.gauss_next = cos(angle) * radius, sin(angle) * radius
        return mu + standard * sigma

    def lognormvariate(self, mu: float, sigma: float) -> float:
        """A variate whose logarithm is normal, with mean `mu` and standard deviation `sigma`."""
        return exp(self.normalvariate(mu, sigma))

    def expovariate(self, lambd: float = 1.0) -> float:
        """An exponential variate with mean `1 / lambd`."""
        return -log(1.0 - self.random()) / lambd

    def vonmisesvariate(self, mu: float, kappa: float) -> float:
        """An angle in radians around `mu`. The larger `kappa` is, the nearer it lies."""
        if kappa <= 1e-6:
            return tau * self.random()
        # Best and Fisher's method, with a wrapped Cauchy envelope.
        half_inverse = 0.5 / kappa
        envelope = half_inverse + sqrt(1.0 + half_inverse * half_inverse)
        while True:
            cosine = cos(pi * self.random())
            excess = cosine / (envelope + cosine)
            trial = self.random()
            if trial < 1.0 - excess * excess or trial <= (1.0 - excess) * exp(excess):
                break
        inverse = 1.0 / envelope
        offset = acos((inverse + cosine) / (1.0 + inverse * cosine))
        return (mu + offset if self.random() > 0.5 else mu - offset) % tau

    def gammavariate(self, alpha: float, beta: float) -> float:
        """A gamma variate with shape `alpha` and scale `beta`, both positive."""
        if alpha <= 0.0 or beta <= 0.0:
            raise ValueError("gammavariate: alpha and beta must be > 0.0")
        if alpha == 1.0:
            return -log(1.0 - self.random()) * beta
        return (self._humped_gamma(alpha) if alpha > 1.0 else self._steep_gamma(alpha)) * beta

    def _humped_gamma(self, shape: float) -> float:
        """Cheng's method GB, for a shape above one."""
        spread = sqrt(2.0 * shape - 1.0)
        while True:
            first = self.random()
            if not 1e-7 < first < 0.9999999:
                continue
            bound = first * first * (1.0 - self.random())
            logistic = log(first / (1.0 - first)) / spread
            variate = shape * exp(logistic)
            density = shape - log(4.0) + (shape + spread) * logistic - variate
            if density + (1.0 + log(4.5)) - 4.5 * bound >= 0.0 or density >= log(bound):
                return variate

    def _steep_gamma(self, shape: float) -> float:
        """Ahrens and Dieter's method GS, for a shape below one."""
        total = (e + shape) / e
        while True:
            area = total * self.random()
            if area <= 1.0:
                variate = area ** (1.0 / shape)
                chance = exp(-variate)
            else:
                variate = -log((total - area) / shape)
                chance = variate ** (shape - 1.0)
            if self.random() <= chance:
                return variate

    def betavariate(self, alpha: float, beta: float) -> float:
        """A beta variate, from 0 to 1. Both parameters are positive."""
        share = self.gammavariate(alpha, 1.0)
        return share / (share + self.gammavariate(beta, 1.0)) if share else 0.0

    def paretovariate(self, alpha: float) -> float:
        """A Pareto variate with shape `alpha`."""
        return (1.0 - self.random()) ** (-1.0 / alpha)

    def weibullvariate(self, alpha: float, beta: float) -> float:
        """A Weibull variate with scale `alpha` and shape `beta`."""
        return alpha * (-log(1.0 - self.random())) ** (1.0 / beta)

    def binomialvariate(self, n: int = 1, p: float = 0.5) -> int:
        """How many of `n` trials succeed, if each does with probability `p`."""
        if n < 0:
            raise ValueError("n must be non-negative")
        if p < 0.0 or p > 1.0:
            raise ValueError("p must be in the range 0.0 <= p <= 1.0")
        if p in (0.0, 1.0):
            return n if p else 0
        if n == 1:
            return int(self.random() < p)
        if p > 0.5:
            return n - self.binomialvariate(n, 1.0 - p)
        return self._sparse_binomial(n, p) if n * p < 10.0 else self._dense_binomial(n, p)

    def _sparse_binomial(self, trials: int, chance: float) -> int:
        """Skips from each success to the next, by geometric gaps."""
        per_failure = log2(1.0 - chance)
        successes = passed = 0
        while per_failure:
            if draw := self.random():
                passed += floor(log2(draw) / per_failure) + 1
                if passed > trials:
                    break
                successes += 1
        return successes

    def _dense_binomial(self, trials: int, chance: float) -> int:
        """Hörmann's transformed rejection with squeeze, BTRS."""
        deviation = sqrt(trials * chance * (1.0 - chance))
        slope = 1.15 + 2.53 * deviation
        bend = -0.0873 + 0.0248 * slope + 0.01 * chance
        mode = floor((trials + 1) * chance)
        while True:
            offset = self.random() - 0.5
            margin = 0.5 - abs(offset)
            successes = floor((2.0 * bend / margin + slope) * offset + (trials * chance + 0.5)) if margin else -1
            if not 0 <= successes <= trials:
                continue
            height = self.random()
            if margin >= 0.07 and height <= 0.92 - 4.2 / slope:
                return successes
            height *= (2.83 + 5.1 / slope) * deviation / (bend / (margin * margin) + slope)
            ways = lgamma(mode + 1) + lgamma(trials - mode + 1) - lgamma(successes + 1) - lgamma(trials - successes + 1)
            if not height or log(height) <= ways + (successes - mode) * log(chance / (1.0 - chance)):
                return successes


class SystemRandom(Random):
    """A generator that draws on the host's entropy, and so has no seed and no state."""

    def random(self) -> float:
        """A float from 0 up to, but not including, 1."""
        return (int.from_bytes(_random.entropy(7)) >> 3) / 2**53

    def getrandbits(self, k: int) -> int:
        """An integer of `k` random bits."""
        if k < 0:
            raise ValueError("number of bits must be non-negative")
        return int.from_bytes(_random.entropy((k + 7) // 8)) >> -k % 8

    def randbytes(self, n: int) -> bytes:
        """`n` random bytes."""
        return _random.entropy(n)

    def seed(self, *args: object, **kwargs: object) -> None:
        """Do nothing."""

    def getstate(self, *args: object, **kwargs: object) -> NoReturn:
        """Raise `NotImplementedError`."""
        raise NotImplementedError("System entropy source does not have state.")

    setstate = getstate


_inst = Random()
_FUNCTIONS = """
    betavariate binomialvariate choice choices expovariate gammavariate gauss getrandbits getstate lognormvariate
    normalvariate paretovariate randbytes randint random randrange sample seed setstate shuffle triangular uniform
    vonmisesvariate weibullvariate
""".split()
globals().update({name: getattr(_inst, name) for name in _FUNCTIONS})
__all__ = ["Random", "SystemRandom"]
__all__ += _FUNCTIONS


def main(arg_list: list[str] | None = None) -> int | float | str:
    """What `python -m random` prints for some arguments."""
    import argparse

    parser = argparse.ArgumentParser()
    ways = parser.add_mutually_exclusive_group()
    ways.add_argument("-c", "--choice", nargs="+", help="pick one of some words")
    ways.add_argument("-i", "--integer", type=int, metavar="N", help="pick an integer from 1 to N")
    ways.add_argument("-f", "--float", type=float, metavar="N", help="pick a float from 0 to N")
    parser.add_argument("input", nargs="*", help="words, an integer or a float, to use as the options above do")
    options = parser.parse_args(arg_list)
    if options.choice:
        return _inst.choice(options.choice)
    bound = options.float if options.integer is None else options.integer
    if bound is None and len(options.input) == 1:
        bound = _number_in(options.input[0])
    if bound is not None:
        return _inst.randint(1, bound) if isinstance(bound, int) else _inst.uniform(0, bound)
    words = options.input[0].split() if len(options.input) == 1 else options.input
    return _inst.choice(words) if words else parser.format_help()


def _number_in(word: str) -> int | float | None:
    for convert in (int, float):
        try:
            return convert(word)
        except ValueError:
            continue
    return None


if __name__ == "__main__":
    print(main())
