"""What a study is."""

from dataclasses import dataclass
from typing import NamedTuple

from clozework.errors import ClozeworkError, unknown
from clozework.items import Item, Missing, Settings, Stored, Test
from clozework.review.approvals import RULES

MAX_STUDY_WORDS = 5000
SINGLE, SIDE_BY_SIDE, TUNING = "single", "side", "tuning"
MODES = {SINGLE: "One test at a time", SIDE_BY_SIDE: "Side by side", TUNING: "Tuning round"}


@dataclass(frozen=True)
class Arm:
    """One of the methods, settings or tables of outside items that a study compares."""

    label: str
    settings: Settings
    source: str = ""  # the table's name, if the items come from outside
    items: tuple[Item, ...] = ()  # those items, until the study is made and its tests hold them


@dataclass(frozen=True, kw_only=True)
class Design(Stored):
    arms: tuple[Arm, ...]
    seed: int
    mode: str = SINGLE
    blind: bool = True
    solve_first: bool = False
    rule: str = "majority"
    missing: tuple[Missing, ...] = ()  # words left out because some arm had nothing for them

    def __post_init__(self) -> None:
        if self.mode not in MODES:
            raise unknown("mode", self.mode, MODES)
        if self.rule not in RULES:
            raise unknown("rule", self.rule, RULES)
        if len(self.arms) not in ((1,) if self.mode == TUNING else (2, 3)):
            raise ClozeworkError(
                f"A study compares two or three methods or settings, not {len(self.arms)}."
            )
        methods = [arm.settings for arm in self.arms if not arm.source]
        if len(set(methods)) < len(methods):
            raise ClozeworkError("Two of the methods are the same. Change one, or its threshold.")
        if len({arm.label for arm in self.arms}) < len(self.arms):
            raise ClozeworkError("Two of the methods or tables have the same name. Rename one.")
        if len({arm.settings.type for arm in self.arms}) > 1:
            raise ClozeworkError("The test type would give the method away. Use one type for all.")
        if self.solve_first and self.arms[0].settings.type == "dictation":
            raise ClozeworkError("Studies have no sound. Turn off solving first for dictation.")


@dataclass(frozen=True)
class Offer:
    """A test in a study, and the index of the arm that made it."""

    arm: int
    test: Test


Steps = list[list[Offer]]  # the screens in order, each with its tests from left to right


@dataclass(frozen=True)
class Study:
    id: str
    name: str
    created: int
    design: Design


class Slot(NamedTuple):
    """Something to judge: an item, or with no side a step's preference."""

    step: int
    side: int | None = None
    position: int | None = None

    @property
    def name(self) -> str:
        return ".".join(str(part) for part in self if part is not None)


def slots_of(sizes: list[list[int]]) -> list[Slot]:
    """In the order of judging, given how many items each side of each step has."""
    slots = []
    for step, sides in enumerate(sizes):
        slots += [Slot(step, side, at) for side, size in enumerate(sides) for at in range(size)]
        if len(sides) > 1:
            slots.append(Slot(step))
    return slots
