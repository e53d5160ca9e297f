"""A reviewer's changes to one item of a test. Each gives a new test."""

from collections.abc import Sequence
from dataclasses import replace

from clozework.english.text import find_word
from clozework.errors import ClozeworkError
from clozework.items import BLANK, Item, Test
from clozework.review.storage import fold

MAX_SENTENCE = 500
MAX_CHOICES = 12
MAX_WORD = 60


def is_edited(before: Item, after: Item) -> bool:
    """Accepting another answer is no edit: the learner still sees what the method made."""
    return any(
        getattr(before, name) != getattr(after, name) for name in ("prompt", "answer", "options")
    )


def with_item(test: Test, position: int, item: Item) -> Test:
    """The bank follows if the answer has another form."""
    old = test.items[position].answer
    changed = fold(old) != fold(item.answer)
    bank = tuple(item.answer if changed and fold(w) == fold(old) else w for w in test.bank)
    items = (*test.items[:position], item, *test.items[position + 1 :])
    return replace(test, items=items, bank=bank)


def with_sentence(test: Test, position: int, sentence: str) -> Test:
    """The sentence holds the answer once, or a blank in its place."""
    item = test.items[position]
    if sentence == item.sentence:
        return test
    sentence = " ".join(sentence.replace(item.hint + BLANK, item.answer).split())
    if len(sentence) > MAX_SENTENCE:
        raise ClozeworkError(f"Shorten the sentence to {MAX_SENTENCE} characters.")
    places = find_word(sentence, item.answer)
    if len(places) != 1:
        raise ClozeworkError(
            f'The sentence must have "{item.answer}" exactly once, but has it {len(places)} times.'
        )
    start, end = places[0]
    hint = sentence[start : start + len(item.hint)]
    return with_item(
        test, position, replace(item, sentence=sentence, start=start, end=end, hint=hint)
    )


def with_choices(test: Test, position: int, choices: Sequence[str]) -> Test:
    """Replaces the test's word bank, or else the item's options."""
    item = test.items[position]
    if not (test.bank or item.options):
        return test
    words = {fold(word): _word(word) for word in choices if word.strip()}
    for each in test.items if test.bank else [item]:
        if fold(each.answer) not in words:
            raise ClozeworkError(f'Keep the answer "{each.answer}" among the choices.')
    if not 2 <= len(words) <= MAX_CHOICES:
        raise ClozeworkError(f"Give from 2 to {MAX_CHOICES} different words, not {len(words)}.")
    if test.bank:
        return replace(test, bank=tuple(words.values()))
    return with_item(test, position, replace(item, options=tuple(words.values())))


def with_accepted(test: Test, position: int, words: Sequence[str]) -> Test:
    """Sets the other answers that are marked right."""
    item = test.items[position]
    accepted = {fold(word): _word(word) for word in words if word.strip()}
    accepted.pop(fold(item.answer), None)
    for key, word in accepted.items():
        if not key.startswith(fold(item.hint)):
            raise ClozeworkError(f'"{word}" does not begin with the letters given, "{item.hint}".')
    return with_item(test, position, replace(item, accepted=tuple(accepted.values())))


def _word(typed: str) -> str:
    word = " ".join(typed.split())
    if len(word) > MAX_WORD:
        raise ClozeworkError(f'"{word[:MAX_WORD]}…" is too long. Put commas between the words.')
    return word
