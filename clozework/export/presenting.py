"""How tests are put to a learner, whatever the format."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING

from clozework.items import NO_WORD, Answering, Credit, Item, Test

if TYPE_CHECKING:
    from clozework.generate.test_types import TestType

EXAMPLE = "(0)"
# What a text is filed under when the teacher named no source. It means nothing to a learner.
_FILING_NAME = re.compile(
    r"(Your own \w+|Pasted text|.*\.(txt|md|docx?|odt|rtf|pdf|epub|html?|srt|vtt|[ct]sv|xlsx?))"
    r"( \(\d+\))?",
    re.IGNORECASE,
)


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
    has_no_word = any(
        NO_WORD in (*item.right_answers, *offered(test, item))
        for test in tests
        for item in test.items
    )
    verb = "Write" if is_typed(tests[0]) else "Choose"
    return (
        wording
        + " A word may be needed more than once." * repeats
        + f" {verb} {NO_WORD} if no word is needed." * has_no_word
        + f" {EXAMPLE} is an example." * any(test.example for test in tests)
    )


def one_a_question(tests: Iterable[Test]) -> Iterator[Test]:
    """A platform's multiple-choice question holds a single item."""
    for test in tests:
        if is_plain_choice(test):
            yield from parts(test, 1)
        else:
            yield test


def parts(test: Test, size: int) -> Iterator[Test]:
    """The first of them keeps the example."""
    for start in range(0, len(test.items), size):
        example = None if start else test.example
        yield replace(test, items=test.items[start : start + size], example=example)


def merged(tests: Iterable[Test]) -> list[Test]:
    """Neighbours of one type become one test, unless a bank or a passage keeps them apart."""
    result = []
    for (_, apart), run in groupby(
        tests, lambda test: (test.type, test.passage or bool(test.bank))
    ):
        neighbours = list(run)
        items = tuple(item for test in neighbours for item in test.items)
        example = next((test.example for test in neighbours if test.example), None)
        result += neighbours if apart else [replace(neighbours[0], items=items, example=example)]
    return result


def cue_text(item: Item) -> str:
    return f" ({item.cue})" if item.cue else ""


def text_after(test: Test, item: Item) -> str:
    """All that the learner reads after the gap, with the cue and the clue."""
    if not test.passage:
        return cue_text(item) + item.after.rstrip() + (item.clue and f" (Clue: {item.clue})")
    return cue_text(item) + (item.clue and f" (clue: {item.clue})") + rest_of_stretch(test, item)


def rest_of_stretch(test: Test, item: Item) -> str:
    """In a passage it ends with the space or paragraph break that leads to the next item."""
    if item is test.items[-1]:
        return item.after.rstrip()
    return item.after if item.after[-1:].isspace() else f"{item.after} "


def lines(
    test: Test,
    gap: Callable[[Item], str],
    escape: Callable[[str], str],
    stress: str = "<u><strong>{}</strong></u>",
) -> list[str]:
    """Each sentence with its gap in a format's own markup. A passage is one line.

    The example comes first, with `stress` around its answer.
    """

    def line(item: Item, middle: str) -> str:
        return escape(item.before) + middle + escape(text_after(test, item))

    written = [line(item, gap(item)) for item in test.items]
    if test.example:
        answer = stress.format(escape(test.example.answer))
        written.insert(0, line(test.example, f"{EXAMPLE} {answer}"))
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
    """Letters that make a whole word of a phrase come with their space."""
    if not is_typed(test):
        return ""
    return item.hint + " " * bool(item.hint and item.answer.startswith(f"{item.hint} "))


def typed_answers(test: Test, item: Item) -> list[str]:
    """What is right in the box after the given letters: all of the word, or the rest of it.

    Whole words come first, since a platform reveals the first as the solution.
    """
    given = given_letters(test, item)
    rests = [
        word[len(given) :] for word in item.right_answers if word.lower().startswith(given.lower())
    ]
    return list(dict.fromkeys(filter(str.strip, [*item.right_answers, *rests])))


def meanings(items: Iterable[Item]) -> list[str]:
    """Feedback for when the answers are shown."""
    return list(dict.fromkeys(f"{item.answer}: {item.meaning}" for item in items if item.meaning))


def audio_name(item: Item) -> str:
    """The same for the same sound in any export, and no clue to the word."""
    identity = f"{item.settings.variety}:{item.start}:{item.end}:{item.sentence}".encode()
    return f"clozework-{hashlib.sha256(identity).hexdigest()[:16]}.mp3"


def credits(items: Sequence[Item]) -> list[Credit]:
    return list(dict.fromkeys(item.credit for item in items if _names_someone(item.credit)))


def _names_someone(credit: Credit) -> bool:
    if credit.author or credit.licence or credit.link:
        return True
    return bool(credit.source) and not _FILING_NAME.fullmatch(credit.source)


def credit_text(credit: Credit) -> str:
    """Without the link, whose address may give an answer away."""
    return ", ".join(filter(None, (credit.source, credit.author, credit.licence))) or credit.link
