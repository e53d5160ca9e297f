"""How tests are put to a learner, whatever the format."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING

from clozework.items import Answering, Credit, Item, Test

if TYPE_CHECKING:
    from clozework.generate.test_types import TestType


def type_of(test: Test) -> "TestType":
    """Formats act on what the type says of itself, never on its name."""
    from clozework.generate.test_types import type_named  # too slow to import for --help

    return type_named(test.type)


def has_bank(test: Test) -> bool:
    return type_of(test).answered_by is Answering.BANK


def has_options(test: Test) -> bool:
    return type_of(test).answered_by is Answering.OPTIONS


def is_typed(test: Test) -> bool:
    return type_of(test).answered_by is Answering.TYPING


def is_spoken(test: Test) -> bool:
    return type_of(test).spoken


def is_plain_choice(test: Test) -> bool:
    return has_options(test) and not test.passage


def spoken_items(tests: Iterable[Test]) -> list[Item]:
    return [item for test in tests if is_spoken(test) for item in test.items]


def instruction(*tests: Test, on_paper: bool = False) -> str:
    """For tests of one type."""
    test_type = type_of(tests[0])
    repeats = any(
        len({right_choice(test, item) for item in test.items}) < len(test.items)
        for test in filter(has_bank, tests)
    )
    wording = (on_paper and test_type.instruction_on_paper) or test_type.instruction
    return wording + " A word may be needed more than once." * repeats


def one_a_question(tests: Iterable[Test]) -> Iterator[Test]:
    """A platform's multiple-choice question holds a single item."""
    for test in tests:
        if is_plain_choice(test):
            yield from (replace(test, items=(item,)) for item in test.items)
        else:
            yield test


def merged(tests: Iterable[Test]) -> list[Test]:
    """Neighbours of one type become one test, unless a bank or a passage keeps them apart."""
    result = []
    for (_, apart), run in groupby(
        tests, lambda test: (test.type, test.passage or bool(test.bank))
    ):
        neighbours = list(run)
        items = tuple(item for test in neighbours for item in test.items)
        result += neighbours if apart else [replace(neighbours[0], items=items)]
    return result


def text_after(test: Test, item: Item) -> str:
    """In a passage it ends with the space or paragraph break that leads to the next item."""
    if not test.passage or item is test.items[-1]:
        return item.after.rstrip()
    return item.after if item.after[-1:].isspace() else f"{item.after} "


def lines(test: Test, gap: Callable[[Item], str], escape: Callable[[str], str]) -> list[str]:
    """Each sentence with its gap in a format's own markup. A passage is one line."""
    written = [
        escape(item.before) + gap(item) + escape(text_after(test, item)) for item in test.items
    ]
    return ["".join(written)] if test.passage else written


def offered(test: Test, item: Item) -> tuple[str, ...]:
    """The words that the learner chooses from; none where they type."""
    return test.bank if has_bank(test) else item.options if has_options(test) else ()


def right_choice(test: Test, item: Item) -> str:
    """The answer as it is offered: a bank has "the" where the sentence has "The"."""
    words = offered(test, item)
    itself = replace(item, accepted=()).is_right
    return next(filter(itself, words), None) or next(filter(item.is_right, words))


def given_letters(test: Test, item: Item) -> str:
    return item.hint if is_typed(test) else ""


def typed_answers(test: Test, item: Item) -> list[str]:
    """What is right in the box after the given letters: the rest of the word, or all of it."""
    given = given_letters(test, item)
    rests = [
        word[len(given) :] for word in item.right_answers if word.lower().startswith(given.lower())
    ]
    return list(dict.fromkeys(filter(str.strip, [*rests, *item.right_answers])))


def audio_name(item: Item) -> str:
    """The same for the same sound in any export, and no clue to the word."""
    identity = f"{item.word_class}:{item.start}:{item.end}:{item.sentence}".encode()
    return f"clozework-{hashlib.sha256(identity).hexdigest()[:16]}.mp3"


def credits(items: Sequence[Item]) -> list[Credit]:
    return list(dict.fromkeys(item.credit for item in items if credit_text(item.credit)))


def credit_text(credit: Credit) -> str:
    """Without the link, whose address may give an answer away."""
    return ", ".join(filter(None, (credit.source, credit.author, credit.licence))) or credit.link
