"""What every method provides."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from clozework.cefr import LEVELS
from clozework.corpus import fitness
from clozework.english import forms
from clozework.errors import ClozeworkError
from clozework.generate.search import Rounds, Search, usable
from clozework.generate.test_types import type_named
from clozework.generate.tools import Tools
from clozework.items import Guess, Item, Settings
from clozework.judge.judge import RIVAL_LEAD
from clozework.model.interface import GapScore
from clozework.model.names import MEANING

__all__ = ["Method", "Scale", "corpus_order", "shown", "usable"]

_SHOWN_GUESSES = 10
_MOST_RIVALS = 5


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
    def search(self, search: Search) -> Rounds:
        """The word's candidates, best first. It raises NoItem to say why there are no more."""

    @abstractmethod
    def score(self, tools: Tools, items: Sequence[Item], settings: Settings) -> list[Item]:
        """The items with this method's score, and with what its model sees in their gaps."""

    def as_posed(self, tools: Tools, item: Item) -> Item:
        """A scored item, allowing for the help that its test type gives."""
        return type_named(item.settings.type).narrowed(item)

    def passes(self, item: Item, settings: Settings) -> bool:
        """Decided from the stored score and rank alone."""
        return item.score is not None

    def caveat(self, settings: Settings) -> str:
        """What to tell whoever reads the scores, if they lack their usual meaning."""
        return ""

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
        """For a method that has the masked model's view alone."""
        name = self.model(settings)
        model = f"{name}@{tools.models.load(name)}"
        annotated = []
        for item, gap, score in zip(items, seen, scores, strict=True):
            answer = gap.fills[0]
            whole = (g for g in gap.guesses if forms.is_word(g.word) or g.word == answer.word)
            guesses = shown(tools, whole)
            least = math.exp(answer.log_probability - RIVAL_LEAD)
            rivals = {g.word.lower(): g.word for g in guesses if g.probability >= least}
            rivals.pop(answer.word.lower(), None)
            annotated.append(
                replace(
                    item,
                    settings=settings,
                    model=model,
                    score=score,
                    rank=answer.rank,
                    guesses=guesses,
                    rivals=tuple(rivals.values())[:_MOST_RIVALS],
                    word_class=forms.word_class(forms.form_at(item.sentence, item.start, item.end)),
                )
            )
        return annotated


def shown(tools: Tools, guesses: Iterable[Guess]) -> tuple[Guess, ...]:
    """The best guesses, less words unfit for class."""
    is_listed = tools.library.block_lists.matcher()
    fit = (g for g in guesses if not (fitness.is_blocked(g.word) or is_listed(g.word)))
    return tuple(islice(fit, _SHOWN_GUESSES))


def corpus_order(level: str) -> list[str]:
    """The thesis's section 2.1.2: the word's level, two below, then one above. A1 and A2 have
    little below them, so they go on upward."""
    at = LEVELS.index(level)
    highest = max(at + 1, LEVELS.index("B1"))
    return [*reversed(LEVELS[max(0, at - 2) : at + 1]), *LEVELS[at + 1 : highest + 1]]
