"""What other thresholds would do, going by one reviewer's judgments."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clozework.database import reading
from clozework.errors import ClozeworkError
from clozework.generate.methods import method_named
from clozework.generate.test_types import type_named
from clozework.items import Answering, Item, Settings, Test
from clozework.progress import Progress, silent
from clozework.review import curve
from clozework.review.curve import Estimate
from clozework.review.storage import clean_name, loader
from clozework.workspace import Workspace

if TYPE_CHECKING:
    from clozework.generate import Generator

MIN_JUDGED = 20  # of the items that pass, for any recommendation
_FLIPS_LISTED = 30

Mask = NDArray[np.bool_]

# A study that the reviewer has not finished is left out, as its scores would unblind it.
_OPEN = "SELECT study FROM finishes WHERE reviewer = :reviewer"
_COLUMNS = "i.test, i.position, word, sentence, type, model, score, rank"
_OF_METHOD = "method = :method AND (model != '' OR score NOTNULL)"  # outside items have neither
# In a study an edit fails the item as it was offered. Elsewhere only the edited one is stored.
_ITEMS = f"""
SELECT {_COLUMNS}, NULL AS approved, 0 AS at FROM candidates CROSS JOIN items AS i USING (test)
WHERE {_OF_METHOD} AND study IN ({_OPEN})
UNION ALL
SELECT {_COLUMNS}, verdict IS 'approve' AND NOT edited, at FROM standing AS j
CROSS JOIN items AS i ON (i.test, i.position) = (j.offered, j.position)
WHERE study IN (SELECT '' UNION {_OPEN}) AND reviewer = :reviewer AND {_OF_METHOD}
    AND CASE WHEN edited THEN study != '' ELSE verdict IN ('approve', 'reject') END
ORDER BY at
"""


class _Row(NamedTuple):
    test: int
    position: int
    word: str
    sentence: str
    type: str
    model: str
    score: float | None
    rank: int | None
    approved: bool | None
    at: int


@dataclass(frozen=True)
class CurvePoint:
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
    point: CurvePoint
    curve: list[CurvePoint]
    gained: int
    lost: int
    flips: list[Flip]  # those nearest the threshold


@dataclass(frozen=True)
class Recommendation:
    point: CurvePoint | None
    message: str


class Tuner:
    """Reads the judgments once, so that moving a slider costs no query."""

    def __init__(
        self,
        workspace: Workspace,
        method: str,
        reviewer: str,
        *,
        type: str | None = None,
        model: str | None = None,
        generator: "Callable[[], Generator] | None" = None,
        progress: Progress = silent,
    ) -> None:
        """Test types score differently, so one is tuned: by default the one judged last.

        Items that another model or revision scored are scored again with `model`, by default the
        one with most judgments. `generator` is called for that only if there are judgments.
        """
        self._method, self._path = method_named(method), workspace.work
        if (scale := self._method.scale) is None:
            raise ClozeworkError(f"{self._method.label} has no threshold. Choose another method.")
        self._scale = scale
        steps = round((scale.high - scale.low) / scale.step)
        self._grid: list[float] = np.linspace(scale.low, scale.high, steps + 1).round(6).tolist()
        self._rescored: dict[int, Test] = {}
        with reading(self._path) as db:
            names = {"method": method, "reviewer": clean_name("reviewer", reviewer)}
            found = list(map(_Row._make, db.execute(_ITEMS, names)))
            type = type or (found[-1].type if found else Settings().type)
            has_banks = type_named(type).answered_by is Answering.BANK
            latest = {(row.type, row.word, row.sentence): row for row in found}.values()
            self.types = dict(Counter(row.type for row in latest if row.approved is not None))
            rows = [row for row in latest if row.type == type]
            self.base = Settings(method=method, type=type, model=model)
            if type in self.types:
                tests = loader(db)
                self.base = replace(self.base, model=model or _usual_model(rows, tests))
                rescore = (generator or (lambda: _generator_of(workspace)))().rescore
                rows = self._on_one_scale(rows, tests, rescore, progress)
        self._rows = rows
        self._scores = np.array([-np.inf if row.score is None else row.score for row in rows])
        self._ranks = np.array([row.rank or np.inf for row in rows])
        self._approved = np.array([row.approved for row in rows], float)  # None becomes NaN
        self._is_judged = ~np.isnan(self._approved) & np.isfinite(self._scores)
        self._groups = np.array([row.test for row in rows]) if has_banks else np.arange(len(rows))
        words, self._word_of = np.unique([row.word for row in rows], return_inverse=True)
        self.words, self.judged = len(words), int(self._is_judged.sum())
        self._floor = self._scores[self._is_judged].min(initial=np.inf)

    def _on_one_scale(
        self,
        rows: list[_Row],
        tests: Callable[[int], Test],
        rescore: Callable[[Test], Test],
        progress: Progress,
    ) -> list[_Row]:
        def afresh(test: Test) -> Test:
            items = (replace(item, settings=self.base) for item in test.items)
            return rescore(replace(test, items=tuple(items)))

        progress("Checking your judgments' scores", 0, None)
        probe = Test(self.base.type, (tests(rows[-1].test).items[rows[-1].position],))
        current = afresh(probe).items[0].model
        stale = list(dict.fromkeys(row.test for row in rows if row.model != current))
        for done, test in enumerate(stale):
            progress("Scoring earlier items again", done, len(stale))
            self._rescored[test] = afresh(tests(test))

        def updated(row: _Row) -> _Row:
            item = self._rescored[row.test].items[row.position]
            return row._replace(score=item.score, rank=item.rank)

        return [updated(row) if row.test in self._rescored else row for row in rows]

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
                test = self._rescored.get(row.test) or tests(row.test)
                flips.append(Flip(test.items[row.position], bool(now[at]), approved))
        *line, point = self._points([*self._grid, threshold], settings.top_k)
        return Outlook(point, line, int((now & ~before).sum()), int((before & ~now).sum()), flips)

    def recommend(self, target: float, top_k: int | None = None) -> Recommendation:
        """The lowest threshold, which keeps most words, that can be trusted to reach the target."""
        if not 0 < target < 1:
            raise ClozeworkError(f"Aim for more than 0% and less than 100%, not {100 * target:g}%.")
        points = [(p, p.approval) for p in self._points(self._grid, top_k) if p.approval]
        backed = [(point, rate) for point, rate in points if rate.judged >= MIN_JUDGED]
        needs = f"{target:.0%} needs at least {max(MIN_JUDGED, curve.fewest_needed(target))}"
        if not backed:
            have = max((rate.judged for _, rate in points), default=0)
            kind = type_named(self.base.type).label
            return Recommendation(
                None,
                f"Too few judgments: {needs} of items that pass, and you have {have} of the type "
                f'"{kind}". Judge a tuning round.',
            )
        if (place := curve.lowest_reaching([rate for _, rate in backed], target)) is not None:
            point, rate = backed[place]
            message = f"The lowest threshold that will do is {self._describe(point, rate)}"
            is_lowest = point == points[0][0] and point.threshold > self._scale.low
            return Recommendation(point, message + " You have judged nothing lower." * is_lowest)
        point, rate = max(backed, key=lambda pair: pair[1].at_least)
        if any(each.share >= target for _, each in backed):
            verdict = (
                f"Too few judgments to be sure: {needs} approvals, and more if they share banks."
            )
        else:
            verdict = f"No threshold reaches {target:.0%}."
        return Recommendation(
            None,
            f"{verdict} The surest so far is {self._describe(point, rate)} Aim for "
            f"{int(100 * rate.at_least)}%, or judge another round.",
        )

    def _describe(self, point: CurvePoint, rate: Estimate) -> str:
        return (
            f"{self._show(point.threshold)}: about {rate.share:.0%} approved (95% interval "
            f"{rate.low:.0%} to {rate.high:.0%}, from {rate.judged:,} judgments), with "
            f"{point.coverage:.0%} of words covered."
        )

    def _show(self, threshold: float) -> str:
        return f"{threshold:.0%}" if self._scale.high <= 1 else f"{threshold:g}"

    def _in_top(self, top_k: int | None) -> Mask:
        top_k = top_k or self._method.top_k
        return np.isfinite(self._scores) & (self._ranks <= (top_k or np.inf))

    def _passing(self, settings: Settings) -> Mask:
        return self._in_top(settings.top_k) & (self._scores >= self._method.threshold(settings))

    def _points(self, thresholds: list[float], top_k: int | None) -> list[CurvePoint]:
        in_top = self._in_top(top_k)
        best = np.full(self.words, -np.inf)
        np.maximum.at(best, self._word_of[in_top], self._scores[in_top])
        scores, approved, groups = (
            each[in_top] for each in (self._scores, self._approved, self._groups)
        )
        return [
            CurvePoint(
                threshold,
                # Judgments of items that passed say nothing of those that would pass lower down.
                rate if threshold > self._floor - self._scale.step else None,
                float((best >= threshold).sum() / max(self.words, 1)),
            )
            for threshold, rate in zip(
                thresholds, curve.approval(scores, approved, groups, thresholds), strict=True
            )
        ]


def _usual_model(rows: list[_Row], tests: Callable[[int], Test]) -> str | None:
    """As the settings named it: None is the method's own, whichever that now is."""
    judged = [row for row in rows if row.approved is not None]
    samples = {row.model: row for row in judged}
    names: Counter[str | None] = Counter()
    for model, count in Counter(row.model for row in judged).items():
        names[tests(samples[model].test).items[samples[model].position].settings.model] += count
    return names.most_common(1)[0][0]


def _generator_of(workspace: Workspace) -> "Generator":
    from clozework.corpus.library import Library
    from clozework.generate import Generator
    from clozework.model import connect

    models = connect(workspace)
    return Generator(Library(workspace, models), models)
