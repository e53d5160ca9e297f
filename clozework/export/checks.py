"""Reasons for refusing an item that several formats share."""

import re
from collections.abc import Iterable

from clozework.errors import ClozeworkError
from clozework.export.presenting import has_options, is_spoken, is_typed, offered
from clozework.export.pronunciation import Unspeakable, pronounce
from clozework.items import Item, Test

_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]")


def all_text(test: Test, item: Item) -> str:
    words = (item.word, item.hint, item.cue, item.clue, *item.accepted, *item.options, *test.bank)
    return " ".join((item.sentence, *words, *vars(item.credit).values()))


def first_match(pattern: str, texts: Iterable[str]) -> str | None:
    return next((match[0] for text in texts if (match := re.search(pattern, text))), None)


def printable(test: Test, item: Item) -> str | None:
    if match := _UNPRINTABLE.search(all_text(test, item) + item.meaning):
        return f"It holds the invisible control character U+{ord(match[0]):04X}. Edit that out."
    return None


def solvable(test: Test, item: Item) -> str | None:
    try:
        words = offered(test, item)
    except ClozeworkError as unknown_type:
        return str(unknown_type)
    if not item.answer.strip():
        return "Its gap holds no word. Edit the item."
    if not is_typed(test) and not any(map(item.is_right, words)):
        return f'"{item.answer}" is not among the words offered. Regroup the set.'
    if has_options(test) and len(words) < 2:
        return "It has no wrong options. Regroup the set."
    return None


def one_right_choice(test: Test, item: Item) -> str | None:
    right = {word.casefold(): word for word in offered(test, item) if item.is_right(word)}
    if len(right) > 1:
        both = " and ".join(f'"{word}"' for word in right.values())
        return f"{both} are both right, but this format marks only one. Regroup the set."
    return None


def speakable(test: Test, item: Item) -> str | None:
    try:
        if is_spoken(test):
            pronounce(item)
    except Unspeakable as refusal:
        return str(refusal)
    return None


# An example is only read, so these do not apply to it.
OF_ANSWERING = (solvable, one_right_choice, speakable)
