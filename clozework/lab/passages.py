"""Texts with blanks and options: the one form that every task takes and every solver reads."""

import random
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import TypeVar

from clozework.english.text import sentence_spans

T = TypeVar("T")

_STAND_IN = "Blank"  # capitalised, so that a sentence may begin with it


@dataclass(frozen=True)
class Blank:
    options: tuple[str, ...]
    answer: int

    @property
    def key(self) -> str:
        return self.options[self.answer]


@dataclass(frozen=True)
class ChoicePassage:
    """A blank lies between each of `parts` and the next."""

    parts: tuple[str, ...]
    blanks: tuple[Blank, ...]
    source: str = ""

    def around(self, number: int, words: Sequence[str]) -> tuple[str, str]:
        """The text before and after one blank, with `words` in the other blanks."""
        pieces = [piece for pair in zip(self.parts, [*words, ""], strict=True) for piece in pair]
        return "".join(pieces[: 2 * number + 1]), "".join(pieces[2 * number + 2 :])

    def with_blanks(self, blanks: Sequence[Blank]) -> "ChoicePassage":
        return replace(self, blanks=tuple(blanks))

    @property
    def keys(self) -> list[str]:
        return [blank.key for blank in self.blanks]

    def sentences(self) -> list["ChoicePassage"]:
        """Each sentence that has a blank, as a passage of its own."""
        text = _STAND_IN.join(self.parts)
        ends = list(accumulate(len(part) + len(_STAND_IN) for part in self.parts[:-1]))
        found = []
        for start, end in sentence_spans(text):
            first, last = bisect_right(ends, start), bisect_right(ends, end)
            if first < last:
                starts = [start, *ends[first:last]]
                stops = [*(stop - len(_STAND_IN) for stop in ends[first:last]), end]
                parts = tuple(text[a:b] for a, b in zip(starts, stops, strict=True))
                found.append(ChoicePassage(parts, self.blanks[first:last], self.source))
        return found


def with_distractors(key: str, distractors: Sequence[str], place: int) -> Blank:
    return Blank((*distractors[:place], key, *distractors[place:]), min(place, len(distractors)))


def blanks_of(passages: Sequence[ChoicePassage]) -> list[Blank]:
    return [blank for passage in passages for blank in passage.blanks]


def sentences_of(passages: Sequence[ChoicePassage]) -> list[ChoicePassage]:
    return [sentence for passage in passages for sentence in passage.sentences()]


def sample(things: Sequence[T], count: int | None, seed: int) -> list[T]:
    """The first `count` of a seeded shuffle, so a smaller sample is part of a larger one."""
    return random.Random(seed).sample(list(things), len(things))[:count]
