"""What other thresholds would do, going by one reviewer's judgments."""

import math
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clozework.database import reading
from clozework.errors import ClozeworkError
from clozework.generate.methods import method_named
from clozework.items import Item, Settings
from clozework.review.statistics import wilson
from clozework.review.storage import clean_name, loader
from clozework.workspace import Workspace

MIN_JUDGED = 20  # of the items that pass, for any recommendation
_STRATA = 4
_FLIPS_LISTED = 30

Mask = NDArray[np.bool_]

# A study that the reviewer has not finished is left out, as its scores would unblind it.
_OPEN = "SELECT study FROM finishes WHERE reviewer = :reviewer"
_COLUMNS = "i.test, i.position, word, sentence, model, score, rank"
_ITEMS = f"""
SELECT {_COLUMNS}, NULL AS approved, 0 AS at FROM candidates CROSS JOIN items AS i USING (test)
WHERE method = :method AND study IN ({_OPEN})
UNION ALL
SELECT {_COLUMNS}, verdict = 'approve' AND NOT edited, at FROM standing AS j
CROSS JOIN items AS i ON (i.test, i.position) = (j.offered, j.position)
WHERE study IN (SELECT '' UNION {_OPEN}) AND reviewer = :reviewer AND method = :method
    AND verdict IN ('approve', 'reject') AND NOT (study = '' AND edited)
ORDER BY at
"""


class _Row(NamedTuple):
    test: int
    position: int
    word: str
    sentence: str
    model: str
    score: float | None
    rank: int | None
    approved: bool | None
    at: int


@dataclass(frozen=True)
class Estimate:
    """The share of passing items that the reviewer would approve, with its 95% interval."""

    share: float
    low: float
    high: float
    judged: int


@dataclass(frozen=True)
class Point:
    threshold: float
    approval: Estimate | None  # None if nothing that passes was judged, or nothing this low
    coverage: float  # the share of words that keep at least one sentence


@dataclass(frozen=True)
class Flip:
    item: Item
    passes: bool  # now; before, it was the other way
    approved: bool | None


@dataclass(frozen=True)
class Outlook:
    point: Point
    curve: list[Point]
    gained: int
    lost: int
    flips: list[Flip]  # those nearest the threshold


@dataclass(frozen=True)
class Recommendation:
    point: Point | None
    sure: Point | None  # where the whole interval is at or above the target
    message: str


class Tuner:
    """Reads the judgments once, so that moving a slider costs no query."""

    def __init__(self, workspace: Workspace, method: str, reviewer: str) -> None:
        self._method, self._path = method_named(method), workspace.work
        if (scale := self._method.scale) is None:
            raise ClozeworkError(f"{self._method.label} has no threshold. Choose another method.")
        self._scale = scale
        steps = round((scale.high - scale.low) / scale.step)
        self._grid: list[float] = np.linspace(scale.low, scale.high, steps + 1).round(6).tolist()
        self.base = Settings(method=method)
        with reading(self._path) as db:
            names = {"method": method, "reviewer": clean_name("reviewer", reviewer)}
            rows = list(map(_Row._make, db.execute(_ITEMS, names)))
            if rows:
                # Scores of different models are not on one scale: the latest model's are used.
                latest = rows[-1]
                model = loader(db)(latest.test).items[latest.position].settings.model
                self.base = replace(self.base, model=model)
                rows = [row for row in rows if row.model == latest.model or row.score is None]
        self._rows = rows = list({(row.word, row.sentence): row for row in rows}.values())
        self._scores = np.array([-np.inf if row.score is None else row.score for row in rows])
        self._ranks = np.array([row.rank or np.inf for row in rows])
        self._approved = np.array([row.approved for row in rows], float)  # None becomes NaN
        self._is_judged = ~np.isnan(self._approved) & np.isfinite(self._scores)
        words, self._word_of = np.unique([row.word for row in rows], return_inverse=True)
        self.words, self.judged = len(words), int(self._is_judged.sum())
        self._floor = self._scores[self._is_judged].min(initial=np.inf)

    def outlook(self, settings: Settings, since: Settings | None = None) -> Outlook:
        """The figures at `settings`, and the items that flip on the way from `since`."""
        now, before = self._passing(settings), self._passing(since or self.base)
        threshold, flips = self._method.threshold(settings), []
        flipped = np.flatnonzero(now != before)
        nearest = flipped[np.argsort(abs(self._scores[flipped] - threshold), kind="stable")]
        with reading(self._path) as db:
            tests = loader(db)
            for at in nearest[:_FLIPS_LISTED]:
                row = self._rows[at]
                approved = bool(row.approved) if self._is_judged[at] else None
                flips.append(Flip(tests(row.test).items[row.position], bool(now[at]), approved))
        *curve, point = self._points([*self._grid, threshold], settings.top_k)
        return Outlook(point, curve, int((now & ~before).sum()), int((before & ~now).sum()), flips)

    def recommend(self, target: float, top_k: int | None = None) -> Recommendation:
        """The lowest threshold, which keeps most words, whose approval reaches the target."""
        if not 0 < target < 1:
            raise ClozeworkError(f"Aim for more than 0% and less than 100%, not {100 * target:g}%.")
        needed = max(MIN_JUDGED, math.ceil(round(1 / (1 - target), 6)))
        points = [(p, p.approval) for p in self._points(self._grid, top_k) if p.approval]
        backed = [(point, rate) for point, rate in points if rate.judged >= needed]
        reaching = [(point, rate) for point, rate in backed if rate.share >= target]
        sure = next((point for point, rate in backed if rate.low >= target), None)
        if not backed:
            have = max((rate.judged for _, rate in points), default=0)
            message = (
                f"Too few judgments: {target:.0%} needs at least {needed} of items that pass, "
                f"and you have {have}. Judge a tuning round."
            )
            return Recommendation(None, None, message)
        if not reaching:
            point, rate = max(backed, key=lambda pair: pair[1].share)
            message = (
                f"No threshold reaches {target:.0%} on {needed} or more judgments. The best is "
                f"{self._describe(point, rate)} Aim lower, or judge a round at a higher threshold."
            )
            return Recommendation(None, None, message)
        point, rate = reaching[0]
        message = f"The lowest threshold that will do is {self._describe(point, rate)}"
        if sure is None:
            message += f" More judgments are needed to be sure of {target:.0%}."
        elif sure != point:
            message += f" To be sure of {target:.0%}, use {self._show(sure.threshold)}."
        if point == points[0][0] and point.threshold > self._scale.low:
            message += " You have judged nothing lower."
        return Recommendation(point, sure, message)

    def _describe(self, point: Point, rate: Estimate) -> str:
        return (
            f"{self._show(point.threshold)}: about {rate.share:.0%} approved (95% interval "
            f"{rate.low:.0%} to {rate.high:.0%}, from {rate.judged:,} judgments), with "
            f"{point.coverage:.0%} of words covered."
        )

    def _show(self, threshold: float) -> str:
        return f"{threshold:.0%}" if self._scale.high <= 1 else f"{threshold:g}"

    def _in_top(self, top_k: int | None) -> Mask:
        top_k = top_k or self._method.top_k
        return self._ranks <= top_k if top_k else np.isfinite(self._scores)

    def _passing(self, settings: Settings) -> Mask:
        return self._in_top(settings.top_k) & (self._scores >= self._method.threshold(settings))

    def _points(self, thresholds: list[float], top_k: int | None) -> list[Point]:
        in_top = self._in_top(top_k)
        best = np.full(self.words, -np.inf)
        np.maximum.at(best, self._word_of[in_top], self._scores[in_top])
        judged = in_top & self._is_judged
        weights = _weights(self._scores[judged], self._scores[in_top])
        order = np.argsort(-self._scores[judged])
        scores = self._scores[judged][order]
        parts: list[Any] = [weights, weights * self._approved[judged], weights**2]
        total, approved, squares = (np.cumsum(part[order]) for part in parts)
        points = []
        for threshold in thresholds:
            count, rate = int(np.searchsorted(-scores, -threshold, "right")), None
            # Judgments of items that passed say nothing of those that would pass lower down.
            if count and threshold > self._floor - self._scale.step:
                share = float(approved[count - 1] / total[count - 1])
                effective = float(total[count - 1] ** 2 / squares[count - 1])  # Kish's sample size
                rate = Estimate(share, *wilson(share, effective), count)
            coverage = float((best >= threshold).sum() / max(self.words, 1))
            points.append(Point(threshold, rate, coverage))
        return points


def _weights(judged: NDArray[np.float64], pool: NDArray[np.float64]) -> NDArray[np.float64]:
    """How many items each judged one stands for: a round samples high scores more densely."""
    if not len(judged):
        return judged
    edges = np.quantile(judged, np.arange(_STRATA) / _STRATA)
    stratum = np.digitize(judged, edges)
    in_pool = np.bincount(np.digitize(pool, edges), minlength=_STRATA + 1)
    return in_pool[stratum] / np.bincount(stratum)[stratum]
