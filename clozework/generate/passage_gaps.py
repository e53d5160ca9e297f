"""Turns places in a passage into posed items. The judge reads only those about to be used."""

import random
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from clozework.english.text import normal
from clozework.generate import senses
from clozework.generate.choose import with_clue
from clozework.generate.concurrency import in_order
from clozework.generate.generator import Generator
from clozework.generate.marks import MarkedGap
from clozework.generate.methods import method_named
from clozework.generate.passage_items import near, placed_as
from clozework.generate.spots import PassageText, Spot, Standard, Way
from clozework.generate.spots.planning import Planner
from clozework.generate.test_types import type_named
from clozework.items import Credit, Item, Missing, Settings
from clozework.progress import Progress

_CREDIT = Credit("Your own passage")
_TRIED_A_GAP, _TRIED_BESIDES = 5, 10
_LEAST_SPACING = 3  # words, when the number asked for cannot be had otherwise
_SHUFFLE = 0.7  # how far a seed moves a spot's appeal


class Gapper:
    """`items` are the gaps so far, each with the whole text as its sentence."""

    def __init__(
        self, generator: Generator, source: PassageText, settings: Settings, progress: Progress
    ) -> None:
        self.source, self.settings, self._progress = source, settings, progress
        self.tools = replace(generator.tools, in_passage=True)
        self._type, self._method = type_named(settings.type), method_named(settings.method)
        self._method.threshold(settings)  # refuses a bad one at once
        self._taken: dict[Spot, Item] = {}

    @property
    def items(self) -> list[Item]:
        return [placed_as(item, self._whole(spot)) for spot, item in self._taken.items()]

    def has_gap_at(self, start: int, end: int) -> bool:
        return any(spot.start < end and spot.end > start for spot in self._taken)

    def take(self, marks: Sequence[MarkedGap], count: int) -> list[Missing]:
        """Gaps each, with whatever faults it has. Returns those that the type cannot pose."""

        def pose(mark: MarkedGap) -> Item | None:
            item = replace(
                self._near(Spot(mark.start, mark.end, 0, cue=mark.cue)), accepted=mark.accepted
            )
            item = self._type.pose(self.tools, item)
            return self._scored(item) if self._type.is_usable(self.tools, item) else None

        refused = []
        for mark, item in zip(
            marks, in_order(pose, marks, lambda: self._report(count)), strict=True
        ):
            if item:
                self._taken[Spot(mark.start, mark.end, 0)] = item
            else:
                refused.append(Missing(self.source.text[mark.start : mark.end], self._type.no_item))
        return refused

    def fill(self, way: Way, count: int) -> Item | None:
        """Adds fair gaps until there are `count`. Returns a worked example, if the type has one."""
        is_blocked = self.tools.library.block_lists.matcher()
        spots = [
            self._shuffled(spot)
            for spot in way.spots(self.source)
            if not is_blocked(self.source.text[spot.start : spot.end])
        ]
        opening = self.source.prose[0][1] if self.source.prose else 0
        planner, own = Planner(self.source, way, count), set(self._taken)
        first_own = min((spot.start for spot in own), default=opening)
        example: list[Spot] = []
        if way.has_example:
            early = [spot for spot in spots if spot.end <= min(opening, first_own)]
            example = self._add(way, planner, early, len(own) + 1, _TRIED_A_GAP)
        # With nothing fair in the first sentence, the first of the gaps serves as the example.
        wanted = count + (bool(example) or (way.has_example and not own))
        later = [spot for spot in spots if spot.start >= opening]
        self._add(way, planner, later, wanted, _TRIED_A_GAP * count + _TRIED_BESIDES)
        if not example and len(self._taken) <= count:
            return None
        first = min(self._taken, key=lambda spot: spot.start)
        if len(self._taken) == 1:  # a gap is of more use than an example
            return None
        return placed_as(self._taken.pop(first), self._whole(first))

    def _add(
        self, way: Way, planner: Planner, spots: Sequence[Spot], wanted: int, tries: int
    ) -> list[Spot]:
        """Plans all the gaps that are lacking, reads them together, and plans again."""
        added = []
        for standard in way.standards:
            left = list(spots)
            for spacing in (way.spacing, _LEAST_SPACING):
                while len(spots) - len(left) < tries:
                    lacking = wanted - len(self._taken)
                    if not (plan := planner.plan(left, list(self._taken), lacking, spacing)):
                        break
                    left = [spot for spot in left if spot not in plan]
                    added += self._take_fair(standard, plan, wanted)
        return added

    def _take_fair(self, standard: Standard, plan: Sequence[Spot], wanted: int) -> list[Spot]:
        read = in_order(partial(self._fair, standard), plan, lambda: self._report(wanted))
        for spot, item in zip(plan, read, strict=True):
            if item and not self._clashes(item):
                self._taken[spot] = item
        return [spot for spot in plan if spot in self._taken]

    def _fair(self, standard: Standard, spot: Spot) -> Item | None:
        """The quickest checks come first."""
        item = self._near(spot)
        if not standard(self.tools, item):
            return None
        item = self._type.pose(self.tools, item)
        if not self._type.is_usable(self.tools, item) or self._type.faults(self.tools, item):
            return None
        item = self._scored(item)
        return (
            None if self._type.is_scored and not self._method.passes(item, self.settings) else item
        )

    def _clashes(self, item: Item) -> bool:
        return any(self._type.clash(self.tools, item, other) for other in self._taken.values())

    def _scored(self, item: Item) -> Item:
        if self.settings.clue and (sense := senses.sense_of(self.tools, item)):
            item = with_clue(replace(item, meaning=sense.meaning))
        if not self._type.is_scored:
            return item
        (item,) = self._method.score(self.tools, [item], self.settings)
        return self._method.as_posed(self.tools, item)

    def _near(self, spot: Spot) -> Item:
        return near(self._whole(spot), self.source.sentences)

    def _whole(self, spot: Spot) -> Item:
        word = normal(self.source.text[spot.start : spot.end])
        return Item(
            word=word,
            sentence=self.source.text,
            start=spot.start,
            end=spot.end,
            level=self.source.level,
            word_level=self.source.word_levels.level(word),
            credit=_CREDIT,
            settings=self.settings,
            cue=spot.cue,
        )

    def _shuffled(self, spot: Spot) -> Spot:
        if not self.settings.seed:
            return spot
        shift = random.Random(f"{self.settings.seed} {spot.start}").gauss(0, _SHUFFLE)
        return replace(spot, appeal=spot.appeal + shift)

    def _report(self, count: int) -> None:
        self._progress("Choosing gaps", min(count, len(self._taken)), count)
