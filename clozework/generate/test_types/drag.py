"""Drag words: up to three gaps share a bank of five words."""

import random
from collections.abc import Iterator, Sequence

from clozework.english import forms as lexicon
from clozework.english.text import normal
from clozework.generate import options
from clozework.generate.test_types.base import TestType, may_also_fit
from clozework.generate.tools import Tools, like_answer
from clozework.generate.wrongness import also_fitting, unlike
from clozework.items import Answering, Item

BANK_SIZE = 5
SPARE_WORDS = 2


class Drag(TestType):
    label = "Drag words"
    heading = "Word bank"
    instruction = "Fill each gap with a word from the bank."
    answered_by = Answering.BANK

    def clash(self, tools: Tools, item: Item, other: Item) -> str | None:
        """Each answer is tried in the other's gap: the thesis's McBERT."""
        if normal(item.answer) == normal(other.answer):
            return f'"{item.answer}" is the answer twice.'
        return super().clash(tools, item, other) or next(
            (
                may_also_fit(word, one)
                for one, another in ((item, other), (other, item))
                for word in also_fitting(tools, one, [another.answer])
            ),
            None,
        )

    def bank(
        self, tools: Tools, items: Sequence[Item], chance: random.Random, *, checked: bool
    ) -> tuple[str, ...]:
        bank = [item.answer for item in items]
        size = max(BANK_SIZE, len(items) + SPARE_WORDS)
        offers = {
            item: options.wrong_everywhere(tools, items, like=item)
            if checked
            else _at_random(tools, items, item, chance)
            for item in items
        }
        while offers and len(bank) < size:
            # A spare word goes to the gap that grammar alone comes nearest to solving.
            neediest = min(offers, key=lambda item: _decoys(tools, item, bank))
            if spare := _next_spare(tools, offers[neediest], items, bank, checked):
                bank.append(like_answer(neediest, spare))
            else:
                del offers[neediest]
        chance.shuffle(bank)
        return tuple(bank)

    def bank_faults(self, tools: Tools, items: Sequence[Item], bank: Sequence[str]) -> list[str]:
        faults = []
        answers = {normal(item.answer) for item in items}
        spares = [word for word in bank if normal(word) not in answers]
        for item in items:
            if normal(item.answer) not in map(normal, bank):
                faults.append(f'The bank lacks the answer "{item.answer}".')
            faults += [may_also_fit(word, item) for word in also_fitting(tools, item, spares)]
        return faults


def _decoys(tools: Tools, item: Item, bank: Sequence[str]) -> tuple[bool, int]:
    """Whether another bank word suits the gap's article and capital letter, and how many of those
    suit its form too."""
    form = tools.form_of(item)
    others = [
        word
        for word in bank
        if word != item.answer
        and lexicon.agrees_with_article(item.before, word)
        and word[0].isupper() == item.answer[0].isupper()
    ]
    return bool(others), sum(form in (lexicon.forms_of(word) or [lexicon.OTHER]) for word in others)


def _next_spare(
    tools: Tools, offer: Iterator[str], items: Sequence[Item], bank: list[str], checked: bool
) -> str | None:
    """The first word on offer that is new to the bank, and unlike its other spare words."""
    spares = bank[len(items) :]
    for word in offer:
        if word not in map(str.lower, bank) and (not checked or unlike(tools, word, spares)):
            return word
    return None


def _at_random(
    tools: Tools, items: Sequence[Item], like: Item, chance: random.Random
) -> Iterator[str]:
    """The thesis never checks a bank, but a known rival is still not offered as wrong."""
    rivals = {rival.lower() for item in items for rival in item.rivals}
    pool = [word for word in options.lookalikes(tools, items, like) if word not in rivals]
    chance.shuffle(pool)
    yield from (word for word in pool if options.is_decent(items, word))
