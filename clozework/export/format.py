"""What every format provides, and how a format says what it cannot hold."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from clozework.items import Item, Test
from clozework.progress import Progress

PAPERS = ("a4", "letter")

# Gives the reason why an item cannot be held, if there is one.
Check = Callable[[Test, Item], str | None]


@dataclass(frozen=True)
class Quiz:
    """What a format is asked to write."""

    title: str
    tests: Sequence[Test]
    progress: Progress
    paper: str  # one of PAPERS


@dataclass(frozen=True, kw_only=True)
class Format:
    label: str
    suffix: str
    advice: str  # what to do with the file
    name_ending: str = ""  # tells its files from another format's with the same suffix
    on_paper: bool = False
    write: Callable[[Quiz], bytes]
    checks: tuple[Check, ...] = ()
    note: Callable[[Sequence[Test]], str] = lambda tests: ""  # what to know about these tests


@dataclass(frozen=True)
class Refusal:
    """An item that a format cannot hold."""

    item_id: str
    sentence: str
    reason: str


@dataclass(frozen=True)
class Plan:
    """What an export would hold, what it would leave out, and what else to know beforehand."""

    tests: tuple[Test, ...]
    refusals: tuple[Refusal, ...]
    note: str
    warnings: tuple[str, ...] = ()  # about items that it holds all the same


@dataclass(frozen=True)
class Export:
    """A finished file, with the name to suggest for it."""

    name: str
    data: bytes
    plan: Plan
