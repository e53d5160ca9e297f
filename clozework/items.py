"""Items, tests and the settings that made them: the values that every layer passes around."""

import hashlib
import math
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, fields, replace
from enum import StrEnum
from functools import cache
from typing import TYPE_CHECKING, Any, Self, cast

from clozework import display
from clozework.cefr import parse_level
from clozework.errors import ClozeworkError, unknown

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame
    from pydantic import TypeAdapter

BLANK = "___"
NO_WORD = "–"  # what a gap holds when the answer is no word at all, as with "no article"
MAX_TOP_K = 20
VARIETIES = ("british", "american")
CLUES = ("meaning", "translation")


@cache
def validator(annotation: Any) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter  # too slow for `import clozework`

    return TypeAdapter(annotation)


class Stored:
    """A dataclass that is read back from JSON by its annotations. Other keys are passed over."""

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> Self:
        return validator(cast(type, cls)).validate_python(stored)


class Answering(StrEnum):
    """How a learner fills a gap. Each test type has one way, and exports know only these."""

    BANK = "bank"  # with a word of `Test.bank`
    OPTIONS = "options"  # with one of `Item.options`
    TYPING = "typing"  # after `Item.hint`, if there is one


@dataclass(frozen=True)
class Credit:
    """Where a sentence came from."""

    source: str
    author: str = ""
    licence: str = ""
    link: str = ""


@dataclass(frozen=True)
class Guess:
    """A word that the model would put in a gap."""

    word: str
    probability: float


@dataclass(frozen=True)
class Entry:
    """One line of a teacher's word list."""

    word: str  # the headword. It may hold slots, "take sb's advice", or a gap, "depend [on]".
    word_class: str = ""  # noun, verb, adjective or adverb
    meaning: str = ""  # in English; with the class, it picks the sense
    translation: str = ""
    level: str | None = None
    unit: str = ""


@dataclass(frozen=True, kw_only=True)
class Settings:
    """How to generate. A field left as None takes the method's own default."""

    method: str = "calibrated"
    type: str = "drag"
    level: str | None = None
    seed: int | None = None
    threshold: float | None = None
    top_k: int | None = None
    model: str | None = None
    inflect: bool = False
    same_class: bool = False
    variety: str | None = None  # one of VARIETIES; None keeps each word and sentence as written
    clue: str | None = None  # one of CLUES, to show beside each gap
    own_options: bool = False  # wrong options come from the teacher's own list where they can
    grammar: str | None = None  # a grammar point, to be tested in place of words
    source: str | None = None  # the one source of the library that sentences may come from

    def __post_init__(self) -> None:
        if self.variety not in (None, *VARIETIES):
            raise unknown("variety of English", self.variety, VARIETIES)
        if self.clue not in (None, *CLUES):
            raise unknown("kind of clue", self.clue, CLUES)
        if self.level is not None:
            object.__setattr__(self, "level", parse_level(self.level))
        if self.top_k is not None and not 1 <= self.top_k <= MAX_TOP_K:
            raise ClozeworkError(f"Top-k must be from 1 to {MAX_TOP_K}, not {self.top_k}.")
        if self.threshold is not None and not math.isfinite(self.threshold):
            raise ClozeworkError(f"The threshold must be a number, not {self.threshold}.")

    def with_method(self, method: str) -> Self:
        """A threshold means nothing on another method's scale, so it is left behind."""
        if method == self.method:
            return self
        return replace(self, method=method, threshold=None, top_k=None, model=None)


@dataclass(frozen=True)
class Placing:
    """Where things stand in a worksheet's version B, counted from 0."""

    test: int  # in its part of the sheet
    item: int  # in its test
    options: tuple[int, ...]
    bank: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class Item(Stored):
    """One sentence with a gap at `sentence[start:end]`, and all that is known about it."""

    word: str  # as asked for
    sentence: str
    start: int
    end: int
    id: str = ""  # made from the sentence and gap; `dataclasses.replace` keeps it through edits
    level: str | None = None  # of the sentence
    word_level: str | None = None
    word_class: str = "other"  # noun, verb, adjective, adverb or other
    credit: Credit = Credit("")
    settings: Settings = field(default_factory=Settings)
    model: str = ""  # name@revision
    score: float | None = None  # on the method's scale; higher is more solvable
    rank: int | None = None  # of the answer among the model's guesses, from 1
    guesses: tuple[Guess, ...] = ()
    rivals: tuple[str, ...] = ()  # other answers that the model finds plausible
    accepted: tuple[str, ...] = ()  # other answers that count as right
    hint: str = ""  # the first letters, which the learner is given
    options: tuple[str, ...] = ()  # in the order shown, the answer among them
    cue: str = ""  # the base word shown beside the gap, as in "She ___ (live) here."
    clue: str = ""  # a meaning or translation that the learner is shown with the question
    meaning: str = ""  # of the answer in this sentence, for feedback
    entry: Entry | None = None  # the line of the word list, if it said more than the word
    version_b: Placing | None = field(default=None, compare=False)  # as its set prints it

    def __post_init__(self) -> None:
        if not 0 <= self.start < self.end <= len(self.sentence):
            raise ClozeworkError(f'The gap lies outside the sentence "{self.sentence}".')
        if not self.id:
            identity = f"{self.start}:{self.end}:{self.sentence}".encode()
            object.__setattr__(self, "id", hashlib.sha256(identity).hexdigest()[:16])

    @property
    def before(self) -> str:
        return self.sentence[: self.start]

    @property
    def answer(self) -> str:
        return self.sentence[self.start : self.end]

    @property
    def after(self) -> str:
        return self.sentence[self.end :]

    @property
    def prompt(self) -> str:
        return f"{self.before}{self.hint}{BLANK}{self.after}"

    @property
    def right_answers(self) -> tuple[str, ...]:
        """Every whole word that is marked right, in each way that it can be typed."""
        words = (self.answer, *self.accepted)
        return tuple(dict.fromkeys(spelling for word in words for spelling in _as_typed(word)))

    def moved(self, sentence: str, shift: int) -> Self:
        """The same gap in a longer or shorter text, where it lies `shift` characters later."""
        return replace(self, sentence=sentence, start=self.start + shift, end=self.end + shift)

    def is_right(self, response: str) -> bool:
        return response.strip().casefold() in {word.casefold() for word in self.right_answers}

    def to_dict(self) -> dict[str, Any]:
        return {"word": self.word, "answer": self.answer, "prompt": self.prompt, **asdict(self)}


def _as_typed(word: str) -> tuple[str, ...]:
    if word == NO_WORD:
        return (word, "-")
    return (word, word.replace("’", "'"), word.replace("'", "’"))


@dataclass(frozen=True)
class Test(Stored):
    """Items shown together."""

    __test__ = False  # pytest would take the name for a test suite

    type: str  # a name in TEST_TYPES
    items: tuple[Item, ...]
    bank: tuple[str, ...] = ()  # the answers and spare words, in the order shown
    passage: bool = False  # the items' sentences, in this order, join into one running text
    example: Item | None = None  # shown solved, as (0); in a passage its text comes first

    def __post_init__(self) -> None:
        lead = self._text_of_the_example
        if lead and self.items and self.items[0].before.startswith(lead):  # as published
            first = self.items[0]
            own = first.moved(first.sentence.removeprefix(lead), -len(lead))
            object.__setattr__(self, "items", (own, *self.items[1:]))

    @property
    def _text_of_the_example(self) -> str:
        return self.example.sentence if self.passage and self.example else ""

    def published(self) -> dict[str, Any]:
        """For other programs: a passage's items hold its whole text, with the example's too."""
        stored, lead = self.to_dict(), self._text_of_the_example
        for first in self.items[:1]:
            stored["items"][0] = first.moved(lead + first.sentence, len(lead)).to_dict()
        return stored

    def to_dict(self) -> dict[str, Any]:
        return {
            "type": self.type,
            "bank": self.bank,
            "items": [item.to_dict() for item in self.items],
            "passage": self.passage,
            "example": self.example and self.example.to_dict(),
        }


@dataclass(frozen=True)
class Missing:
    """A word that got no test, and why."""

    word: str
    reason: str


@dataclass(frozen=True)
class Batch(Stored):
    """The outcome of one request: each word asked for is in a test or is missing."""

    tests: tuple[Test, ...]
    missing: tuple[Missing, ...] = ()

    @classmethod
    def of(cls, tests: "Batch | Iterable[Test]") -> "Batch":
        """For whatever takes either a batch or some tests."""
        if isinstance(tests, Batch):
            return tests
        found = tuple(tests) if isinstance(tests, Iterable) else (tests,)
        for each in found:
            if not isinstance(each, Test):
                raise ClozeworkError(
                    f"Give tests, as make_tests returns them, not {type(each).__name__} values."
                )
        return cls(found)

    @property
    def items(self) -> list[Item]:
        return [item for test in self.tests for item in test.items]

    def to_dict(self) -> dict[str, Any]:
        return {
            "tests": [test.published() for test in self.tests],
            "missing": [asdict(missing) for missing in self.missing],
        }

    def to_frame(self) -> "DataFrame":
        """A row for each item: the keys of its JSON, and its test's number, type and bank."""
        rows = (
            {"test": number, "type": test.type, "bank": test.bank, **item.to_dict()}
            for number, test in enumerate(self.tests, 1)
            for item in test.items
        )
        first = ("test", "type", "word", "prompt", "answer", "score", "bank")
        columns = list(dict.fromkeys([*first, *(each.name for each in fields(Item))]))
        return display.frame(rows, columns).astype({"score": float, "rank": "Int64"})

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Each item's score."""
        scores = [math.nan if item.score is None else item.score for item in self.items]
        return display.bars([item.answer for item in self.items], scores, "Score", ax)

    def _repr_html_(self) -> str:
        shown = ["test", "prompt", "cue", "answer", "bank", "options", "clue", "score", "level"]
        items, tests = len(self.items), len(self.tests)
        return display.html(
            self.to_frame()[shown],
            f"{display.counted(items, 'item')} in {display.counted(tests, 'test')}.",
            *(f'No test for "{each.word}". {each.reason}' for each in self.missing),
        )
