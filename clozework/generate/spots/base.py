"""A passage as the ways of choosing gaps see it, and what they make of it."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from clozework.cefr import band
from clozework.corpus.word_levels import WordLevels
from clozework.english.forms import family
from clozework.english.text import Span, sentence_spans, words
from clozework.generate.tools import Tools, gap_of
from clozework.items import Item

# By how many bands a word lies above the class.
_APPEAL_OF_LEVEL = {-4: -6.0, -3: -4.5, -2: -1.5, -1: 1.0, 0: 2.0, 1: 2.0, 2: 0.0, 3: -2.0, 4: -3.0}
Standard = Callable[[Tools, Item], bool]  # whether a gap is worth posing


@dataclass(frozen=True)
class PassageText:
    text: str
    level: str  # of the class, or else of the text
    word_levels: WordLevels

    @cached_property
    def sentences(self) -> list[Span]:
        return sentence_spans(self.text)

    @cached_property
    def prose(self) -> list[Span]:
        """The sentences less the headings, which have no full stop."""
        return [span for span in self.sentences if is_prose(self.text[slice(*span)])]

    @cached_property
    def _uses(self) -> Counter[str]:
        return Counter(family(part) for word in words(self.text) for part in re.split("['-]", word))

    def uses(self, word: str) -> int:
        """In any form."""
        return self._uses[family(word)]

    def above_the_class(self, word: str) -> int:
        """In bands. Nobody is tested on C2 words alone, so the top two count as one."""
        return min(4, band(self.word_levels.estimate(word.lower()))) - min(4, band(self.level))

    def suits_the_level(self, word: str) -> float:
        return _APPEAL_OF_LEVEL[self.above_the_class(word)]


@dataclass(frozen=True)
class Spot:
    """A place that could be gapped, found with no model."""

    start: int
    end: int
    appeal: float  # on the scale of log-odds
    kind: str = ""  # a test has a mix of kinds
    cue: str = ""


@dataclass(frozen=True)
class Way:
    """How the gaps of one test type are chosen."""

    spots: Callable[[PassageText], Iterable[Spot]]
    wants: str  # what a gap must be, to explain why there are too few
    words_a_gap: int = 25  # when no number is asked for
    spacing: int = 7  # words from one gap to the next
    standards: tuple[Standard, ...] = (lambda tools, item: True,)  # the strictest first
    has_example: bool = False
    depend: Callable[[str, str], bool] = lambda first, second: False  # answers in one sentence


def is_guessed(least: float, tools: Tools, item: Item) -> bool:
    """Whether the masked model gives the answer that probability."""
    (proposal,) = tools.judge(item).proposals([gap_of(item)])
    return proposal.log_probability >= math.log(least)


def is_prose(sentence: str) -> bool:
    return sentence.rstrip("\"'”’)").endswith((".", "!", "?", "…")) or len(words(sentence)) > 12
