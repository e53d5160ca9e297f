"""What every method provides."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace

from clozework.cefr import LEVELS
from clozework.english import forms as lexicon
from clozework.errors import ClozeworkError
from clozework.generate import wrongness
from clozework.generate.search import Candidate, Search
from clozework.generate.tools import Tools
from clozework.items import Item, Settings
from clozework.model.interface import Gap, GapScore
from clozework.model.names import MEANING


@dataclass(frozen=True)
class Scale:
    """The range of a method's threshold."""

    label: str
    low: float
    high: float
    step: float
    default: float


class Method(ABC):
    label: str
    summary: str
    default_model: str
    scale: Scale | None = None
    top_k: int | None = None
    checks_answers = False  # whether it makes sure of one defensible answer
    shuffles = False  # whether the seed decides which sentences it looks at

    @abstractmethod
    def search(self, search: Search) -> list[Candidate]:
        """Posed items that pass, best first. Raises NoItem if there are none."""

    @abstractmethod
    def score(self, tools: Tools, items: Sequence[Item], settings: Settings) -> list[Item]:
        """The items with this method's score, and with what its model sees in their gaps."""

    def as_posed(self, tools: Tools, item: Item) -> Item:
        """A scored item, with its score allowing for the help that its test type gives."""
        return item

    def passes(self, item: Item, settings: Settings) -> bool:
        """Decided from the stored score and rank alone."""
        return item.score is not None

    def model(self, settings: Settings) -> str:
        return settings.model or self.default_model

    def warm_up(self, tools: Tools, settings: Settings) -> None:
        """Loads the models that a search uses."""
        tools.models.load(self.model(settings))
        tools.models.sentence_vectors(MEANING, [])

    def threshold(self, settings: Settings) -> float:
        if self.scale is None or settings.threshold is None:
            return self.scale.default if self.scale else 0.0
        if not self.scale.low <= settings.threshold <= self.scale.high:
            raise ClozeworkError(
                f"This method's threshold goes from {self.scale.low:g} to {self.scale.high:g}, "
                f"not {settings.threshold:g}."
            )
        return settings.threshold

    def annotate(
        self,
        tools: Tools,
        items: Sequence[Item],
        seen: Sequence[GapScore],
        scores: Sequence[float | None],
        settings: Settings,
    ) -> list[Item]:
        name = self.model(settings)
        model = f"{name}@{tools.models.load(name)}"
        is_listed = tools.library.block_lists.matcher()
        annotated = []
        for item, gap, score in zip(items, seen, scores, strict=True):
            guesses = wrongness.shown_guesses(gap, is_listed)
            annotated.append(
                replace(
                    item,
                    settings=settings,
                    model=model,
                    score=score,
                    rank=gap.fills[0].rank,
                    guesses=guesses,
                    rivals=wrongness.rivals(gap.fills[0], guesses),
                    word_class=lexicon.word_class(lexicon.form_in_gap(item.answer, guesses)),
                )
            )
        return annotated


def gaps_of(items: Sequence[Item]) -> list[Gap]:
    return [Gap(item.before, item.after, (item.answer,)) for item in items]


def corpus_order(level: str) -> list[str]:
    """The thesis's section 2.1.2: the word's level, two below, then one above. A1 and A2 have
    little below them, so they go on upward."""
    at = LEVELS.index(level)
    highest = max(at + 1, LEVELS.index("B1"))
    return [*reversed(LEVELS[max(0, at - 2) : at + 1]), *LEVELS[at + 1 : highest + 1]]


def usable(search: Search, items: Sequence[Item], most: int = 2) -> list[Candidate]:
    """The first few that can be posed: one to use and one in case another word takes it."""
    posed = (search.test_type.pose(search.tools, item) for item in items)
    found: list[Candidate] = []
    for item in posed:
        if search.test_type.is_usable(search.tools, item):
            found.append(Candidate(item, -len(found)))
            if len(found) == most:
                break
    return found
