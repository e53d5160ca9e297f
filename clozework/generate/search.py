"""One word's search for a sentence: what a method may look at, and what it has looked at."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from clozework.corpus.library import Sentence
from clozework.generate.ahead import stop_if_abandoned
from clozework.generate.target import Target, targets
from clozework.generate.test_types import TestType, type_named
from clozework.generate.tools import Tools
from clozework.items import Item, Settings
from clozework.model.interface import Gap


class NoItem(Exception):
    """Its message tells the teacher why a word got no test."""


@dataclass(frozen=True)
class Candidate:
    item: Item
    merit: float = 0.0  # comparable between the candidates of one method


@dataclass
class Search:
    tools: Tools
    word: str
    settings: Settings
    seed: int
    avoid: Collection[str] = ()
    only: Collection[str] | None = None  # the sentences to choose among; None for all
    sense: Gap | None = None  # a use of the word whose sense the sentence must share
    seen: set[str] = field(default_factory=set)  # the sentences scored so far

    def __post_init__(self) -> None:
        self.targets = targets(self.word, inflect=self.settings.inflect)
        if not self.targets:
            raise NoItem("It is not a word or a short phrase.")
        self.test_type: TestType = type_named(self.settings.type)
        self.word_level = self.tools.library.word_levels.estimate(self.targets[0].phrase)
        self.level = self.settings.level or self.word_level

    def sample(self, limit: int, level: str | None = None) -> list[Item]:
        """Items, not yet scored or screened, in an order that the seed decides."""
        find = self.tools.library.find
        each = -(-limit // len(self.targets))
        return [
            item
            for target in self.targets
            for item in self._gap(
                target, find(target.phrase, level=level, limit=each, seed=self.seed)
            )
        ]

    def easiest(self, limit: int, level: str) -> list[Item]:
        easiest = self.tools.library.easiest
        return [
            item
            for target in self.targets
            for item in self._gap(target, easiest(target.phrase, level=level, limit=limit))
        ]

    def fit(self, items: Sequence[Item]) -> list[Item]:
        """Those that are fit for class."""
        stop_if_abandoned()  # every method comes here for each batch
        verdicts = self.tools.library.fit([item.sentence for item in items])
        return [item for item, is_fit in zip(items, verdicts, strict=True) if is_fit]

    def no_sentence(self) -> NoItem:
        """Why there was nothing to score."""
        if not any(self.tools.library.find(target.phrase, limit=1) for target in self.targets):
            forms = "" if self.settings.inflect else ", allow other forms of the word,"
            return NoItem(
                f"No sentence in the library has it. Check the spelling{forms} or add more "
                "sentences."
            )
        return NoItem(
            f"The library has no other sentence with it that suits a class at level {self.level}. "
            "Choose another level, or add more sentences."
        )

    def _gap(self, target: Target, sentences: Iterable[Sentence]) -> Iterable[Item]:
        for sentence in sentences:
            text = sentence.text
            is_open = text not in self.avoid and (self.only is None or text in self.only)
            if is_open and (span := target.locate(text)):
                yield Item(
                    word=self.word,
                    sentence=text,
                    start=span[0],
                    end=span[1],
                    level=sentence.level,
                    word_level=self.word_level,
                    credit=sentence.credit,
                    settings=self.settings,
                )
