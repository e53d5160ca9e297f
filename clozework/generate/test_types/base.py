"""What every test type provides."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import replace

from clozework.english.forms import FUNCTION_WORDS, family
from clozework.english.spelling import other_spellings
from clozework.english.text import find_word, words
from clozework.generate.tools import Tools, like_answer
from clozework.items import BLANK, Answering, Item

MOST_HELP, _A_LETTER = 12.0, 3.0


class TestType:
    __test__ = False  # pytest would take the name for a test suite

    label: str  # for the teacher
    heading: str  # for the learner
    instruction: str
    instruction_on_paper = ""  # if it differs
    answered_by: Answering
    spoken = False  # the learner hears the answer
    is_scored = True  # by a method, in a passage
    # The words of a passage that the judge reads before and after a gap; its time goes by the word.
    # None is the whole sentence and the one before.
    reach: tuple[int, int] | None = (18, 12)
    no_item = "No sentence makes a fair item of this type."

    @property
    def offers_answer(self) -> bool:
        """Whether the learner sees or hears the answer, and need not recall it."""
        return self.spoken or self.answered_by is not Answering.TYPING

    def words_for(self, word: str) -> list[str]:
        """What to gap, best first, when a word list has this word."""
        return [word]

    def help_given(self, item: Item) -> float:
        """By how much a posed item's letters or words multiply the odds of finding the answer."""
        return MOST_HELP if self.offers_answer else min(MOST_HELP, _A_LETTER ** len(item.hint))

    def keeps_one_answer(self, item: Item) -> bool:
        """As far as the lexicon can tell, before any model reads it."""
        return True

    def pose(self, tools: Tools, item: Item) -> Item:
        """The item with what this type adds to it, such as letters or options."""
        return item

    def narrowed(self, item: Item) -> Item:
        """The item less the rivals that its letters, or its sound, rule out."""
        hint = item.hint.lower()
        return replace(item, rivals=tuple(w for w in item.rivals if w.lower().startswith(hint)))

    def faults(self, tools: Tools, item: Item) -> list[str]:
        """Why a posed item does not have exactly one defensible answer."""
        return []

    def is_usable(self, tools: Tools, item: Item) -> bool:
        """The least that a posed item must meet, even for a method that checks nothing."""
        return True

    def read_ahead(self, tools: Tools, items: Sequence[Item]) -> None:
        """Has the judge read, in one pass, what `clash` and `bank` are about to ask."""

    def clash(self, tools: Tools, item: Item, other: Item) -> str | None:
        """Why two items must not share a test."""
        for one, another in () if tools.in_passage else ((item, other), (other, item)):
            answer, text = one.answer.lower(), f"{another.before}{BLANK}{another.after}"
            is_shown = family(answer) in map(family, words(text)) or find_word(text, answer)
            if is_shown and answer not in FUNCTION_WORDS:
                return f'"{one.answer}" is given away by "{another.prompt}"'
        return None

    def bank(
        self, tools: Tools, items: Sequence[Item], chance: random.Random, *, checked: bool
    ) -> tuple[str, ...]:
        return ()

    def bank_faults(self, tools: Tools, items: Sequence[Item], bank: Sequence[str]) -> list[str]:
        return []


def may_also_fit(word: str, item: Item) -> str:
    return f'"{word}" may also fit "{item.prompt}"'


def accepting(item: Item, others: Iterable[str] = ()) -> Item:
    """For typing: the item with `others`, and the answer's other spellings, marked right."""
    spellings = [
        like_answer(item, word)
        for word in other_spellings(item.answer, item.word_class)
        if word.startswith(item.hint.lower())
    ]
    return replace(item, accepted=tuple(dict.fromkeys((*item.accepted, *others, *spellings))))
