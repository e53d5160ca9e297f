"""What a printed worksheet says. `pdf.py` and `docx_file.py` only lay it out."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from clozework.export.presenting import (
    credits,
    given_letters,
    has_bank,
    has_options,
    instruction,
    right_choice,
    spoken_items,
    text_after,
    type_of,
)
from clozework.export.version_b import carried, drawn, placed, rearranged, sections
from clozework.items import NO_WORD, Item, Test

ADVICE = "Versions A and B, if the order can differ, then the answer key on its own page."
_KEY_ROWS = 32  # that a page holds
_KEY_COLUMNS = 4


@dataclass(frozen=True)
class Question:
    number: int  # 0 for an example, which is printed with its key
    before: str
    given: str
    after: str
    options: tuple[str, ...]  # each with its letter
    key: str


@dataclass(frozen=True)
class Block:
    bank: tuple[str, ...]
    passage: bool
    questions: tuple[Question, ...]
    gap_letters: int  # every gap is this long, so that none gives its word's length away


@dataclass(frozen=True)
class Section:
    heading: str
    instruction: str
    blocks: tuple[Block, ...]


@dataclass(frozen=True)
class Version:
    name: str  # "Version A", or nothing if there is only one
    sections: tuple[Section, ...]
    key: tuple[str, ...]  # the answer to question 1, 2 and so on


@dataclass(frozen=True)
class KeyColumn:
    heading: str
    first: int  # the number of its first answer
    answers: tuple[str, ...]


@dataclass(frozen=True)
class Worksheet:
    title: str
    versions: tuple[Version, ...]
    key: tuple[KeyColumn, ...]
    credit: str
    reading: tuple[str, ...]  # the words for the teacher to read aloud, in order
    links: tuple[str, ...]  # on the key, since an address may hold an answer


def worksheet(title: str, tests: Sequence[Test]) -> Worksheet:
    """Version A keeps the teacher's order."""
    items = [item for test in tests for item in test.items]
    first = sections(placed(tests, carried(tests) or drawn(tests)))
    second = list(map(rearranged, first))
    orders = {"": first} if first == second else {"Version A": first, "Version B": second}
    gap_letters = min(max(10, *(len(item.answer) + 2 for item in items)), 24)
    versions = tuple(_version(name, runs, gap_letters) for name, runs in orders.items())
    return Worksheet(
        title,
        versions,
        _key(versions),
        _credit(items),
        tuple(item.answer for item in spoken_items(tests)),
        tuple(dict.fromkeys(credit.link for credit in credits(items) if credit.link)),
    )


def _version(name: str, runs: list[list[Test]], gap_letters: int) -> Version:
    numbers = itertools.count(1)
    parts = tuple(
        Section(
            (f"Part {part}: " if len(runs) > 1 else "") + _heading(run[0]),
            instruction(*run, on_paper=True),
            tuple(_block(test, numbers, gap_letters) for test in run),
        )
        for part, run in enumerate(runs, 1)
    )
    questions = (q for section in parts for block in section.blocks for q in block.questions)
    return Version(name, parts, tuple(q.key for q in questions if q.number))


def _key(versions: tuple[Version, ...]) -> tuple[KeyColumn, ...]:
    if len(versions) > 1:
        return tuple(KeyColumn(version.name, 1, version.key) for version in versions)
    answers = versions[0].key
    rows = math.ceil(len(answers) / min(math.ceil(len(answers) / _KEY_ROWS), _KEY_COLUMNS))
    starts = range(0, len(answers), rows)
    return tuple(KeyColumn("", start + 1, answers[start : start + rows]) for start in starts)


def _heading(test: Test) -> str:
    return "Complete the text" if test.passage else type_of(test).heading


def _block(test: Test, numbers: Iterator[int], gap_letters: int) -> Block:
    questions = [_question(test, item, next(numbers)) for item in test.items]
    if test.example:
        questions.insert(0, _example(test, test.example))
    if test.passage and all(question.given for question in questions if question.number):
        # Half of each word is there, and a C-test would otherwise be more line than text.
        gap_letters = max(4, *(len(item.answer) - len(item.hint) for item in test.items))
    return Block(test.bank if has_bank(test) else (), test.passage, tuple(questions), gap_letters)


def _example(test: Test, item: Item) -> Question:
    return Question(0, item.before, "", text_after(test, item), (), item.answer)


def _question(test: Test, item: Item, number: int) -> Question:
    options: tuple[str, ...] = ()
    key = item.answer
    if has_options(test):
        options = tuple(f"{chr(ord('a') + n)})\u00a0{word}" for n, word in enumerate(item.options))
        key = options[item.options.index(right_choice(test, item))]
    if item.answer == NO_WORD:
        key += " (no word)"
    if item.accepted:
        key += f" (also: {', '.join(item.accepted)})"
    given = given_letters(test, item).replace(" ", "\u00a0")
    return Question(number, item.before, given, text_after(test, item), options, key)


def _credit(items: Sequence[Item]) -> str:
    authors: dict[str, dict[str, None]] = defaultdict(dict)
    for credit in credits(items):
        source = f"{credit.source} ({credit.licence})" if credit.licence else credit.source
        authors[source.strip()][credit.author] = None
    named = [
        ": ".join(filter(None, (source, ", ".join(filter(None, names)))))
        for source, names in authors.items()
    ]
    return f"Sentences from {'; '.join(filter(None, named))}" if any(named) else ""
