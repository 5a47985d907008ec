import statistics
from decimal import Decimal
from fractions import Fraction


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


names = "mean fmean harmonic_mean median median_low median_high median_grouped mode multimode quantiles variance pvariance stdev pstdev"
for data in ([1, 2, 2, 7], [0.1, 2.5, 1e9], [Fraction(1, 3), 2], [Decimal("1.5"), Decimal("2.25"), 4], [5], []):
    for name in names.split():
        attempt(lambda: getattr(statistics, name)(data))
x, y = [1, 2, 3, 4.5, 4.5], [2, 1, 7, 9, 12]
print(statistics.covariance(x, y), statistics.correlation(x, y), statistics.correlation(x, y, method="ranked"), statistics.linear_regression(x, y))
print(statistics.fmean(x, y), statistics.harmonic_mean(x, y), statistics.variance(x, 3), statistics.quantiles(y, n=3, method="inclusive"))
normal = statistics.NormalDist.from_samples(y)
print(normal, normal * 2 - normal + 1, normal.zscore(3), [statistics.NormalDist().inv_cdf(p) for p in (1e-20, 0.01, 0.3, 0.5, 0.99)])
estimates = [normal.pdf(1), normal.cdf(1), normal.overlap(statistics.NormalDist()), statistics.geometric_mean(x), *normal.samples(2, seed=1)]
for kernel in "normal logistic sigmoid uniform triangular parabolic quartic triweight cosine".split():
    estimates += statistics.kde(x, 1.5, kernel)(2.2), statistics.kde(x, 1.5, kernel, cumulative=True)(2.2), statistics.kde_random(x, 1.5, kernel, seed=2)()
print([round(estimate, 9) for estimate in estimates])
attempt(lambda: statistics.mean(["a"]))
attempt(lambda: statistics.correlation([1, 1], [1, 2]))
