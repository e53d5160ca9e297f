"""The first stage: what a method may look at, and the candidates that it makes of it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from clozework.corpus import fitness
from clozework.corpus.library import Sentence
from clozework.english.spelling import (
    AMERICAN,
    BRITISH,
    american,
    has_two_british_spellings,
    spelled_in,
)
from clozework.english.text import find_word
from clozework.generate.concurrency import stop_if_abandoned
from clozework.generate.senses import sense_of
from clozework.generate.target import Target, targets
from clozework.generate.test_types import TestType, type_named
from clozework.generate.tools import Tools
from clozework.items import Entry, Item, Settings
from clozework.model.interface import Gap


class NoItem(Exception):
    """Its message tells the teacher why a word got no test."""


@dataclass
class Candidate:
    """A sentence for a word. The models read it only when its verdict is asked for."""

    item: Item
    judge: Callable[[Item], tuple[Item, str]]
    _verdict: tuple[Item, str] | None = None

    @property
    def verdict(self) -> tuple[Item, str]:
        """The item, scored and posed, and its fault if it cannot be used at any threshold."""
        # Python 3.11's cached_property would make the words of a request wait for each other.
        if self._verdict is None:
            stop_if_abandoned()
            self._verdict = self.judge(self.item)
        return self._verdict


# Each round holds candidates of like standing, and is worked out only when it is reached.
Rounds = Iterable[Sequence[Candidate]]


@dataclass
class Search:
    tools: Tools
    entry: Entry
    settings: Settings
    seed: int = 0  # of the library's samples
    use: Gap | None = None  # of the word in an article, whose sense the sentence must share
    asked: Entry | None = None  # the list's own line, if `entry` is a word formed from it

    def __post_init__(self) -> None:
        self.word = spelled_in(self.settings.variety, self.entry.word, self.entry.word_class)
        self.targets = targets(self.word, inflect=self.settings.inflect)
        if not self.targets:
            raise NoItem("It is not a word or a short phrase.")
        if self.tools.library.block_lists.matcher()(self.word):
            raise NoItem("You have blocked it. Unblock it on Library, or with `clozework unblock`.")
        self.test_type: TestType = type_named(self.settings.type)
        levels = self.tools.library.word_levels
        self.word_level = self.entry.level or levels.of_headword(self.targets[0].phrase)
        self.level = self.settings.level or self.word_level

    def sample(self, limit: int, level: str | None = None) -> list[Item]:
        """Items, not yet scored or screened, in an order that the seed decides."""
        find, each = self.tools.library.find, -(-limit // len(self.targets))
        return self._found(lambda phrase: find(phrase, level=level, limit=each, seed=self.seed))

    def easiest(self, limit: int, level: str) -> list[Item]:
        easiest = self.tools.library.easiest
        return self._found(lambda phrase: easiest(phrase, level=level, limit=limit))

    def gapped(self, sentences: Iterable[Sentence], target: Target) -> Iterable[Item]:
        asked = self.asked or self.entry
        for sentence in sentences:
            text = self._respelled(sentence.text, target.gapped)
            if span := target.locate(text):
                yield Item(
                    word=asked.word,
                    sentence=text,
                    start=span[0],
                    end=span[1],
                    level=sentence.level,
                    word_level=self.word_level,
                    credit=sentence.credit,
                    settings=self.settings,
                    entry=None if asked == Entry(asked.word) else asked,
                )

    def fit(self, items: Sequence[Item]) -> list[Item]:
        """Those that are fit for class."""
        stop_if_abandoned()  # every method comes here for each batch
        verdicts = self.tools.library.fit([item.sentence for item in items])
        return [item for item, is_fit in zip(items, verdicts, strict=True) if is_fit]

    def no_sentence(self) -> NoItem:
        """Why there was nothing to score."""
        if fitness.is_blocked(self.word):
            return NoItem(
                "Sentences with it are left out as unfit for class. Type one of your own."
            )
        source = self.settings.source
        where = f'"{source}"' if source else "the library"
        if not self.sample(20):
            forms = "" if self.settings.inflect else ", allow other forms of the word,"
            return NoItem(
                f"No sentence in {where} has it. Check the spelling{forms} or add more sentences."
            )
        return NoItem(
            f"No sentence with it in {where} suits a class at level {self.level}. "
            "Choose another level, or add more sentences."
        )

    def _found(self, find: Callable[[str], list[Sentence]]) -> list[Item]:
        found: dict[str, Item] = {}
        for target in self.targets:
            varieties = (AMERICAN, BRITISH) if self.settings.variety else ()
            spellings = (target.phrase, *(spelled_in(each, target.phrase) for each in varieties))
            for phrase in dict.fromkeys(spellings):
                found |= {item.id: item for item in self.gapped(find(phrase), target)}
        return list(found.values())

    def _respelled(self, text: str, answer: str) -> str:
        """In the variety chosen. Where it allows two spellings, the answer keeps the teacher's."""
        text = spelled_in(self.settings.variety, text)
        if self.settings.variety == BRITISH and has_two_british_spellings(answer):
            for start, end in find_word(text, american(answer))[:1]:
                text = text[:start] + text[start] + answer[1:] + text[end:]
        return text


def usable(search: Search, items: Sequence[Item]) -> Rounds:
    """Scored items as one round, for a method that does not check for a second answer."""

    def pose(item: Item) -> tuple[Item, str]:
        test_type = search.test_type
        if search.settings.clue == "meaning" and (sense := sense_of(search.tools, item)):
            item = replace(item, meaning=sense.meaning)
        posed = test_type.pose(search.tools, replace(item, settings=search.settings))
        return posed, "" if test_type.is_usable(search.tools, posed) else test_type.no_item

    return [[Candidate(item, pose) for item in items]]
