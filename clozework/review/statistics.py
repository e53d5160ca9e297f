"""Intervals and tests for approval rates. Every interval is 95% and every test two-sided.

A *group* is items whose verdicts hang together, as when one bad bank sinks a whole test.
`benchmarks/figures.py` measures how often the intervals hold the truth.

statsmodels, scipy and nltk take seconds to import, in every browser tab, so the short formulas are
written out. The tests hold each of them to those libraries' answers.
"""

import math
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

SIGNIFICANT = 0.05
_Z = NormalDist().inv_cdf(1 - SIGNIFICANT / 2)
# A few rejections cannot show how verdicts hang together, so this many groups that stood or fell
# whole are assumed beside those seen.
_ASSUMED_GROUPS = 0.3
_RESAMPLES = 1000

Outcomes = Mapping[Hashable, Sequence[bool]]  # by group


@dataclass(frozen=True)
class Rate:
    """A share with Wilson's interval. With nothing to count, all three are None."""

    count: int
    total: int
    share: float | None
    low: float | None
    high: float | None


@dataclass(frozen=True)
class Difference:
    """The second rate less the first."""

    estimate: float
    low: float
    high: float
    p: float
    test: str


@dataclass(frozen=True)
class Coefficient:
    """Of agreement: 1 if it is full, and 0 if it is no more than chance would give."""

    estimate: float
    low: float
    high: float


def wilson(share: float, size: float, z: float = _Z) -> tuple[float, float]:
    extra = z**2 / size
    centre, margin = share + extra / 2, math.sqrt(extra * (share * (1 - share) + extra / 4))
    return max((centre - margin) / (1 + extra), 0.0), min((centre + margin) / (1 + extra), 1.0)


def rate(count: int, total: int, size: float | None = None) -> Rate:
    """`size` is how many independent items the total is worth, if fewer."""
    if not total:
        return Rate(0, 0, None, None, None)
    return Rate(count, total, count / total, *wilson(count / total, size or total))


def effective_size(yes: NDArray, total: NDArray, squares: float) -> float:
    """How many independent items the groups are worth, from each one's weight of approved and of
    all items, and the sum of the items' squared weights. Equal groups count at least once each."""
    share, groups = yes.sum() / total.sum(), int(np.count_nonzero(total))
    assumed = _ASSUMED_GROUPS / groups
    seen = ((yes - share * total) ** 2).sum() * _doubt(groups) + assumed * (total**2).sum()
    spread = max(seen / (share * (1 - share) + assumed), squares)
    return float(max(total.sum() ** 2 / spread, total.sum() / total.max()))


def _doubt(groups: int) -> float:
    """Few groups understate a variance: about Bessel's correction times (Student's t / z)²."""
    return 1 + 3.4 / max(groups - 1, 1)


def grouped_rate(outcomes: Outcomes) -> Rate:
    count, total = sum(map(sum, outcomes.values())), sum(map(len, outcomes.values()))
    return rate(count, total, _size(outcomes) if total else None)


def _size(outcomes: Outcomes) -> float:
    yes, total = np.array([(sum(group), len(group)) for group in outcomes.values()]).T
    return effective_size(yes, total, total.sum())


def difference(first: Outcomes, second: Outcomes, comparisons: int = 1) -> Difference:
    """Between the whole of both rates. Groups of one name, where there are any, are paired.

    With several `comparisons`, the interval and p allow for them all, by Bonferroni's rule.
    """
    shares = [
        sum(map(sum, each.values())) / sum(map(len, each.values())) for each in (first, second)
    ]
    a, b = (
        {name: sum(group) - share * len(group) for name, group in each.items()}
        for each, share in zip((first, second), shares, strict=True)
    )
    together = sum(a[name] * b[name] for name in a if name in b)
    together = max(together - 0.5, 0) if together > 0 else together  # Newcombe's correction
    correlation = together and together / (math.hypot(*a.values()) * math.hypot(*b.values()))
    return _newcombe(shares, (_size(first), _size(second)), correlation, comparisons)


def unpaired_difference(first: Rate, second: Rate) -> Difference:
    """For totals alone, as in the thesis: Newcombe's interval, and Fisher's exact test."""
    rates = (first, second)
    found = _newcombe([r.count / r.total for r in rates], [r.total for r in rates], 0, 1)
    return replace(found, p=_fisher(first, second), test="Fisher's exact test")


def _fisher(first: Rate, second: Rate) -> float:
    """The chance of a table with the same totals that is no likelier than this one."""
    yes, total = first.count + second.count, first.total + second.total

    def log_ways(n: int, k: int) -> float:
        return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)

    def chance(count: int) -> float:
        ways = log_ways(first.total, count) + log_ways(second.total, yes - count)
        return math.exp(ways - log_ways(total, yes))

    seen = chance(first.count) * (1 + 1e-7)  # a tie must outlast rounding
    chances = map(chance, range(max(0, yes - second.total), min(yes, first.total) + 1))
    return min(sum(each for each in chances if each <= seen), 1.0)


def _newcombe(
    shares: Sequence[float], sizes: Sequence[float], correlation: float, comparisons: int
) -> Difference:
    """The p-value is that of the interval which just reaches zero, so the two always agree."""
    a, b = shares

    def joined(one: float, other: float) -> float:
        return math.sqrt(max(one**2 - 2 * correlation * one * other + other**2, 0))

    def interval(z: float) -> tuple[float, float]:
        (a_low, a_high), (b_low, b_high) = wilson(a, sizes[0], z), wilson(b, sizes[1], z)
        return b - a - joined(b - b_low, a_high - a), b - a + joined(b_high - b, a - a_low)

    low, high = interval(NormalDist().inv_cdf(1 - SIGNIFICANT / 2 / comparisons))
    z = _lowest(lambda z: math.prod(interval(z)) <= 0)
    p = min(comparisons * math.erfc(z / math.sqrt(2)), 1.0)
    return Difference(b - a, max(low, -1.0), min(high, 1.0), p, "Newcombe's score method")


def _lowest(holds: Callable[[float], bool]) -> float:
    low, high = 0.0, 32.0
    for _ in range(35):
        middle = (low + high) / 2
        low, high = (low, middle) if holds(middle) else (middle, high)
    return low


def even_split(counts: list[int]) -> float:
    """The p-value against equal chances: the sign test for two counts, chi-squared for three."""
    if not (total := sum(counts)):
        return 1.0
    if len(counts) == 2:
        return min(2 * sum(math.comb(total, n) for n in range(min(counts) + 1)) / 2**total, 1.0)
    expected = total / 3
    return math.exp(-sum((n - expected) ** 2 for n in counts) / expected / 2)


def kappa(groups: Sequence[Sequence[Sequence[int]]]) -> Coefficient | None:
    """Cohen's, from each group's table of two reviewers' verdicts. It is undefined when a
    reviewer gave only one kind."""

    def of(tables: NDArray) -> NDArray:
        shares = tables / tables.sum((-2, -1), keepdims=True)
        chance = (shares.sum(-1) * shares.sum(-2)).sum(-1)
        return (shares.trace(axis1=-2, axis2=-1) - chance) / (1 - chance)

    tables = np.array(groups, float)
    if not (tables.sum((0, 1)).all() and tables.sum((0, 2)).all()):
        return None
    items = np.repeat(np.eye(4).reshape(4, 2, 2), tables.sum(0).ravel().astype(int), 0)
    return _resampled(of, tables, items, np.full((2, 2), 0.25))


def alpha(groups: Sequence[Sequence[tuple[int, int]]]) -> Coefficient | None:
    """Krippendorff's, from each item's votes for and against. Reviewers may leave items out."""

    def of(sums: NDArray) -> NDArray:
        yes, no, clashes = np.moveaxis(sums, -1, 0)
        return 1 - (yes + no - 1) * clashes / (yes * no)

    paired = [[(y, n, y * n / (y + n - 1)) for y, n in group if y + n > 1] for group in groups]
    sums = np.array([np.sum(group, 0) for group in paired if group], float)
    if not (len(sums) and sums[:, :2].sum(0).all()):
        return None
    items = np.array([item for group in paired for item in group])
    return _resampled(of, sums, items, np.array([1, 1, 0.5]))


def _resampled(
    of: Callable[[NDArray], NDArray], groups: NDArray, items: NDArray, by_chance: NDArray
) -> Coefficient:
    """The Bayesian bootstrap of whole groups, or of items if that is wider, as a few groups may be
    alike by luck. One more item is judged `by_chance`, so that full agreement is no certainty."""
    chance, estimate = np.random.default_rng(0), float(of(groups.sum(0)))
    ends = [estimate]
    for units in (groups, items):
        kinds, counts = np.unique(units, axis=0, return_counts=True)
        weights = chance.gamma([*counts, 1], size=(_RESAMPLES, len(kinds) + 1))
        drawn = of(np.tensordot(weights, np.array([*kinds, by_chance]), 1))
        reach = np.quantile(drawn, [SIGNIFICANT / 2, 1 - SIGNIFICANT / 2]) - estimate
        ends += np.clip(estimate + reach * math.sqrt(_doubt(len(units))), -1, 1).tolist()
    return Coefficient(estimate, min(ends), max(ends))
