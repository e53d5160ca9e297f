"""Drag words: up to three gaps share a bank of five words."""

import random
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice

import numpy as np

from clozework.english import forms
from clozework.english.sounds import agrees_with_article
from clozework.english.text import normal, words
from clozework.generate import options
from clozework.generate.options import also_fitting
from clozework.generate.test_types.base import TestType, may_also_fit
from clozework.generate.tools import Tools, like_answer
from clozework.items import Answering, Item

_MOST_TRIED = 30  # spare words for one gap
BANK_SIZE = 5
SPARE_WORDS = 2
_MODIFIERS = ("JJ", "JJR", "JJS", "NN", "RB", "VBG")
_DETERMINER = re.compile(
    r"an?|one|the|this|that|these|those|each|every|another|which|no|my|your|his|her|its|our|their|\w+'s"
)


class Drag(TestType):
    label = "Drag words"
    heading = "Word bank"
    instruction = "Fill each gap with a word from the bank."
    answered_by = Answering.BANK
    reach = (10, 5)  # every word of the bank is tried in every gap

    def read_ahead(self, tools: Tools, items: Sequence[Item]) -> None:
        """Most spare words that are wrong in their own gap prove wrong in the others too."""
        offers = {item: _tempting(tools, [item], item) for item in _loneliest_first(tools, items)}
        tools.read_together(items, _filled(items, offers))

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
        offers = {
            item: _tempting(tools, items, item) if checked else _any(tools, items, item, chance)
            for item in (_loneliest_first(tools, items) if checked else items)
        }
        bank = _filled(items, offers)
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


def _filled(items: Sequence[Item], offers: dict[Item, Iterator[str]]) -> list[str]:
    """The answers, then spare words from those that each item offers."""
    bank = [(item.answer, item) for item in items]  # each word, and the gap that it is there for
    size = max(BANK_SIZE, len(items) + SPARE_WORDS)
    while offers and len(bank) < size:
        # A spare word goes to the gap that grammar alone comes nearest to solving.
        neediest = min(offers, key=lambda item: _decoys(item, bank))
        taken = {normal(word) for word, _ in bank}
        if spare := next((word for word in offers[neediest] if normal(word) not in taken), None):
            bank.append((like_answer(neediest, spare), neediest))
        else:
            del offers[neediest]
    return [word for word, _ in bank]


def _decoys(item: Item, bank: Sequence[tuple[str, Item]]) -> tuple[bool, int, int]:
    """Whether another bank word suits the gap's article, or lack of one, and its capital letter;
    how many of the words are there for this gap; and how many suit its class too."""
    others = [
        word
        for word, gap in bank
        if word != item.answer
        and agrees_with_article(item.before, word)
        and word[0].isupper() == item.answer[0].isupper()
        and _is_bare_noun(gap) >= _is_bare_noun(item)
    ]
    alike = (item.word_class in map(forms.word_class, forms.forms_of(word)) for word in others)
    return bool(others), sum(gap is item for _, gap in bank), sum(alike)


def _is_bare_noun(item: Item) -> bool:
    """As in "at ___", where a countable noun is wrong whatever it means."""
    leading = (w for w in words(item.before)[::-1] if forms.usual_form(w) not in _MODIFIERS)
    return item.word_class == "noun" and not _DETERMINER.fullmatch(next(leading, ""))


def _loneliest_first(tools: Tools, items: Sequence[Item]) -> list[Item]:
    """By how like its nearest fellow each answer is."""
    vectors = tools.meanings([f"{item.answer}: {item.meaning}" for item in items])
    nearest = (vectors @ vectors.T - 2 * np.eye(len(items))).max(1)
    return [items[at] for at in nearest.argsort()]


def _tempting(tools: Tools, items: Sequence[Item], like: Item) -> Iterator[str]:
    pool = chain(options.close_to(tools, like), options.of_its_kind(tools, like))
    if tools.in_passage:  # the other answers already tempt, and ranking by meaning takes seconds
        distant = options.at_random(tools, like, random.Random(like.answer))
        pool = chain(options.close_to(tools, like), distant)
    in_turn = [like, *(item for item in items if item != like)]
    return options.ruled_out(tools, in_turn, islice(pool, _MOST_TRIED), 1)


def _any(tools: Tools, items: Sequence[Item], like: Item, chance: random.Random) -> Iterator[str]:
    """The thesis never checks a bank, but a known rival is still not offered as wrong."""
    rivals = {rival.lower() for item in items for rival in item.rivals}
    pool = options.fit_to_offer(tools, items, options.at_random(tools, like, chance))
    return (word for word in pool if word not in rivals)
