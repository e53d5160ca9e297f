"""Intervals and tests for approval rates. Every interval is 95% and every test two-sided.

statsmodels takes seconds to import, in every browser tab, so the short formulas are written out.
The tests hold each of them to its answers.
"""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

_Z = NormalDist().inv_cdf(0.975)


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
class Kappa:
    """Cohen's kappa, which is undefined when a reviewer gave only one kind of verdict."""

    estimate: float
    low: float
    high: float


def wilson(share: float, size: float) -> tuple[float, float]:
    extra = _Z**2 / size
    centre, margin = share + extra / 2, math.sqrt(extra * (share * (1 - share) + extra / 4))
    return max((centre - margin) / (1 + extra), 0.0), min((centre + margin) / (1 + extra), 1.0)


def rate(count: int, total: int) -> Rate:
    if not total:
        return Rate(0, 0, None, None, None)
    return Rate(count, total, count / total, *wilson(count / total, total))


def unpaired_difference(first: Rate, second: Rate) -> Difference:
    """For samples of different words, or totals alone, as in the thesis. Newcombe's interval."""
    from scipy.stats import fisher_exact

    a, b = first.count / first.total, second.count / second.total
    (a_low, a_high), (b_low, b_high) = wilson(a, first.total), wilson(b, second.total)
    below, above = math.hypot(b - b_low, a_high - a), math.hypot(b_high - b, a - a_low)
    p = fisher_exact([[each.count, each.total - each.count] for each in (first, second)]).pvalue
    return Difference(b - a, b - a - below, b - a + above, float(p), "Fisher's exact test")


def paired_difference(only_first: int, only_second: int, pairs: int) -> Difference:
    """From the words approved under just one of two arms. The interval is Bonett and Price's."""
    lost, won = (only_first + 1) / (pairs + 2), (only_second + 1) / (pairs + 2)
    margin = _Z * math.sqrt((won + lost - (won - lost) ** 2) / (pairs + 2))
    low, high = max(won - lost - margin, -1.0), min(won - lost + margin, 1.0)
    p = even_split([only_first, only_second])
    return Difference((only_second - only_first) / pairs, low, high, p, "McNemar's exact test")


def even_split(counts: list[int]) -> float:
    """The p-value against equal chances: the sign test for two counts, else chi-squared."""
    from scipy.special import bdtr, chdtrc

    if not (total := sum(counts)):
        return 1.0
    if len(counts) == 2:
        return min(2 * float(bdtr(min(counts), total, 0.5)), 1.0)
    expected = total / len(counts)
    return float(chdtrc(len(counts) - 1, sum((n - expected) ** 2 for n in counts) / expected))


def holm(ps: list[float]) -> list[float]:
    """The p-values, corrected for there being several."""
    scaled = [(p, p * (len(ps) - place)) for place, p in enumerate(sorted(ps))]
    return [min(max(high for other, high in scaled if other <= p), 1.0) for p in ps]


def kappa(table: list[list[int]]) -> Kappa | None:
    """With the large-sample interval of Fleiss, Cohen and Everitt."""
    size = int(np.sum(table))
    shares = np.array(table) / size
    rows, columns = shares.sum(1), shares.sum(0)
    if not (rows.all() and columns.all()):
        return None
    chance = rows @ columns
    estimate = float((shares.trace() - chance) / (1 - chance))
    influence = np.eye(len(table)) - np.add.outer(columns, rows) * (1 - estimate)
    variance = (shares * (influence - (shares * influence).sum()) ** 2).sum() / size
    margin = _Z * math.sqrt(variance) / float(1 - chance)
    return Kappa(estimate, max(estimate - margin, -1.0), min(estimate + margin, 1.0))
