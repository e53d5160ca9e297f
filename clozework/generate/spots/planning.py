"""Which spots to try next: appealing ones, of varied kinds, spread over the text."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from clozework.english.forms import FUNCTION_WORDS, family
from clozework.english.text import normal, word_spans
from clozework.generate.spots.base import PassageText, Spot, Way

_CROWDING = 2.0  # the appeal lost by a gap right beside another
_SAME_KIND = 3.2  # and by one whose kind all the other gaps have


class Planner:
    def __init__(self, source: PassageText, way: Way, count: int) -> None:
        self._source, self._way, self._count = source, way, count
        self._starts = [start for start, _ in word_spans(source.text)]
        self._ends = [end for _, end in source.sentences]

    def plan(
        self, spots: Iterable[Spot], taken: Sequence[Spot], wanted: int, spacing: int
    ) -> list[Spot]:
        planned, left = list(taken), list(spots)
        for other in taken:
            left = [spot for spot in left if self._go_together(spot, other, spacing)]
        while left and len(planned) < len(taken) + wanted:
            best = max(left, key=lambda spot: self._value(spot, planned))
            left = [spot for spot in left if self._go_together(spot, best, spacing)]
            planned.append(best)
        return planned[len(taken) :]

    def _value(self, spot: Spot, planned: Sequence[Spot]) -> float:
        even = len(self._starts) / self._count
        nearest = min((self._distance(spot, other) for other in planned), default=even)
        alike = sum(other.kind == spot.kind for other in planned) / self._count
        return spot.appeal - _CROWDING * max(0, 1 - nearest / even) - _SAME_KIND * alike

    def _go_together(self, spot: Spot, other: Spot, spacing: int) -> bool:
        first, second = sorted((spot, other), key=lambda each: each.start)
        answers = [normal(self._source.text[each.start : each.end]) for each in (first, second)]
        kin = normal if answers[0] in FUNCTION_WORDS else family
        is_near = bisect_left(self._ends, first.end) == bisect_left(self._ends, second.end)
        return (
            self._distance(spot, other) >= spacing
            and kin(answers[0]) != kin(answers[1])
            and not (is_near and self._way.depend(*answers))
        )

    def _distance(self, spot: Spot, other: Spot) -> int:
        """In words: 1 for neighbours."""
        first, second = sorted((spot, other), key=lambda each: each.start)
        return bisect_left(self._starts, second.start) - bisect_left(self._starts, first.end) + 1
