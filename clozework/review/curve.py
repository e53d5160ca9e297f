"""Approval against threshold, from scored items of which some were judged."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from clozework.review.statistics import effective_size, wilson

# The first threshold that seems to reach a target has usually been lucky, so one is recommended
# only if this one-sided bound reaches it.
CONFIDENCE = 0.95
_BOUND_Z = NormalDist().inv_cdf(CONFIDENCE)
_STRATA = 4


@dataclass(frozen=True)
class Estimate:
    """The share of passing items that the reviewer would approve, with its 95% interval."""

    share: float
    low: float
    high: float
    judged: int
    at_least: float  # with CONFIDENCE


def approval(
    scores: NDArray, approved: NDArray, groups: NDArray, thresholds: Sequence[float]
) -> list[Estimate | None]:
    """One for each threshold that a judged item passes. `approved` is NaN for the others, and
    items that share a bank have one number in `groups`."""
    judged = ~np.isnan(approved)
    weights = _weights(scores[judged], scores)
    order = np.argsort(-scores[judged])
    falling, weights, yes = -scores[judged][order], weights[order], approved[judged][order]
    groups = np.unique(groups[judged], return_inverse=True)[1][order]

    def of_best(count: int) -> Estimate:
        own, members = weights[:count], groups[:count]
        for_it, total = np.bincount(members, own * yes[:count]), np.bincount(members, own)
        share = min(float(for_it.sum() / total.sum()), 1.0)
        size = effective_size(for_it, total, (own**2).sum())
        return Estimate(share, *wilson(share, size), count, wilson(share, size, _BOUND_Z)[0])

    counts = np.searchsorted(falling, -np.array(thresholds), "right").tolist()
    estimates = {count: of_best(count) for count in set(counts) if count}
    return [estimates.get(count) for count in counts]


def lowest_reaching(estimates: Sequence[Estimate | None], target: float) -> int | None:
    """The place of the threshold to recommend, among rising ones."""
    return next((at for at, each in enumerate(estimates) if each and each.at_least >= target), None)


def fewest_needed(target: float) -> int:
    """Independent judgments, all of them approvals."""
    return int(np.ceil(_BOUND_Z**2 * target / (1 - target)))


def _weights(judged: NDArray, pool: NDArray) -> NDArray:
    """How many items each judged one stands for: a round samples high scores more densely."""
    if not len(judged):
        return judged
    edges = np.quantile(judged, np.arange(_STRATA) / _STRATA)
    stratum = np.digitize(judged, edges)
    in_pool = np.bincount(np.digitize(pool, edges), minlength=_STRATA + 1)
    return in_pool[stratum] / np.bincount(stratum)[stratum]
