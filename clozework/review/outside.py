"""Items that a teacher or a chatbot wrote, read from a table, as an arm of a study."""

import random
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from clozework.corpus.readers.tables import read_columns
from clozework.corpus.text_levels import sentence_levels
from clozework.english.forms import word_class
from clozework.english.tagger import tag_at
from clozework.english.text import find_word
from clozework.errors import ClozeworkError
from clozework.generate import Generator
from clozework.generate.test_types import type_named
from clozework.items import Answering, Credit, Entry, Item, Missing, Settings
from clozework.progress import Progress
from clozework.review.design import MAX_STUDY_WORDS, Arm
from clozework.review.storage import clean_name, fold

LONGEST_SENTENCE = 1000
_MARKED = re.compile(r"\[([^\[\]]*[^\W_][^\[\]]*)\]|\*\*([^*]*[^\W_][^*]*)\*\*")
_BLANK = re.compile(r"\[ ?\]|(?:\\?_){2,}|\.{4,}|…{2,}")
_OPTION_COLUMN = re.compile(r"(?:option |choice )?([a-f])|(?:option|choice|distractor) ?\d")
_LIST_COLUMNS = ("options", "choices", "distractors")
_LETTER = re.compile(r"(?:^|\s)\(?([a-fA-F])[).]\s+")
# The starter library is typed with straight marks, so curly ones would betray the arm.
_STRAIGHT = str.maketrans("’‘“”", "''\"\"")


def outside_arm(path: str | Path, settings: Settings, label: str | None = None) -> Arm:
    """`settings` gives the test type. The label is the file's name unless one is given."""
    path, items = Path(path), dict[str, Item]()
    # A table copied from a chat has a row of dashes under its headings.
    rows = [row for row in read_columns(path, ["sentence"]) if "".join(row.values()).strip("-: ")]
    if not 1 <= len(rows) <= MAX_STUDY_WORDS:
        raise ClozeworkError(f"{path.name} has {len(rows):,} items. Give 1 to {MAX_STUDY_WORDS:,}.")
    label = clean_name("arm", label or path.stem)
    for number, row in enumerate(rows, 1):
        try:
            item = _item({name: _plain(cell) for name, cell in row.items()})
            if fold(item.word) in items:
                raise ClozeworkError(f'"{item.word}" has an item already. Keep one for each word.')
        except ClozeworkError as fault:
            place = f'{path.name}, item {number} ("{row["sentence"][:80]}")'
            raise ClozeworkError(f"{place}: {fault}") from fault
        items[fold(item.word)] = replace(item, credit=Credit(label))
    own = Settings(type=settings.type, level=settings.level)
    return Arm(label, own, source=path.name, items=tuple(items.values()))


def posed_items(
    generator: Generator, arm: Arm, words: Sequence[Entry], progress: Progress
) -> tuple[list[Item], list[Missing]]:
    """The arm's items for these words. Letters, and options that the table lacks, are the
    product's, as for any other arm."""
    given = {fold(item.word): item for item in arm.items}
    written, missing = list[Item](), []
    for entry in words:
        if item := given.pop(fold(entry.word), None):
            written.append(replace(item, entry=entry))
        else:
            missing.append(Missing(entry.word, f"{arm.source} has no item for it."))
    levels = sentence_levels([item.sentence for item in written])
    of_word = generator.library.word_levels.of_headword
    written = [
        replace(item, level=level, word_level=of_word(item.word), word_class=_word_class(item))
        for item, level in zip(written, levels, strict=True)
    ]
    has_options = type_named(arm.settings.type).answered_by is Answering.OPTIONS
    chance, items = random.Random(arm.settings.seed), []
    for done, own in enumerate(written):
        progress("Reading the items", done, len(written))
        if has_options and own.options:
            options = tuple(chance.sample(own.options, len(own.options)))  # a key is often first
            # With a model named, nothing later poses it again.
            items.append(replace(own, options=options, settings=arm.settings, model=arm.source))
            continue
        (posed,) = generator.pose([own], arm.settings)
        if has_options and len(posed.options) < 2:
            missing.append(Missing(own.word, "No wrong options were found. Give it some."))
            continue
        accepted = tuple(dict.fromkeys((*own.accepted, *posed.accepted)))
        items.append(replace(posed, accepted=accepted, cue=own.cue or posed.cue))
    return items, missing


def _word_class(item: Item) -> str:
    return word_class(tag_at(item.sentence, item.start))


def _plain(cell: str) -> str:
    return " ".join(cell.translate(_STRAIGHT).split())


def _item(row: dict[str, str]) -> Item:
    if len(row["sentence"]) > LONGEST_SENTENCE:
        raise ClozeworkError(f"Shorten it to {LONGEST_SENTENCE:,} characters.")
    options, lettered = _options(row)
    key = row.get("answer") or row.get("key", "")
    if fold(key) not in map(fold, options):
        key = lettered.get(key.lower().strip("()."), _LETTER.sub("", key, count=1))
    before, answer, after = _gap(row["sentence"], key, row.get("word", ""))
    if options and fold(answer) not in map(fold, options):
        if not any(name.startswith("distractor") and cell for name, cell in row.items()):
            raise ClozeworkError(f'Its answer "{answer}" is not among its options.')
        options = [answer, *options]
    return Item(
        word=row.get("word") or answer,
        sentence=before + answer + after,
        start=len(before),
        end=len(before + answer),
        options=tuple(options),
        accepted=tuple(_listed(row.get("accepted", ""))),
        cue=row.get("cue", ""),
    )


def _gap(sentence: str, key: str, word: str) -> tuple[str, str, str]:
    marked, blanks = list(_MARKED.finditer(sentence)), list(_BLANK.finditer(sentence))
    spans = [found.span() for found in blanks or marked]
    answer = key or word
    if marked and not blanks:
        answer = (marked[0][1] or marked[0][2]).strip()
    elif answer and not blanks and (spans := find_word(sentence, answer)):
        answer = sentence[slice(*spans[0])]
    if len(spans) != 1 or not answer:
        raise ClozeworkError(
            "Mark one gap, as in I [borrow] books; or write ___ and fill a column named answer."
        )
    ((start, end),) = spans
    if not start and sentence[0] not in "[*":
        answer = answer[0].upper() + answer[1:]
    return sentence[:start], answer, sentence[end:]


def _options(row: dict[str, str]) -> tuple[list[str], dict[str, str]]:
    """All of them, and by its letter each that has one."""
    options, lettered = list[str](), dict[str, str]()
    for name, cell in row.items():
        if name in _LIST_COLUMNS and _LETTER.match(cell):
            _, *parts = _LETTER.split(cell)
            pairs = zip(parts[::2], parts[1::2], strict=True)
            lettered |= {letter.lower(): text.strip(" ,;|/") for letter, text in pairs}
            options += lettered.values()
        elif name in _LIST_COLUMNS:
            options += _listed(cell)
        elif cell and (column := _OPTION_COLUMN.fullmatch(name)):
            options.append(cell)
            lettered |= {column[1]: cell} if column[1] else {}
    return list(dict.fromkeys(options)), lettered


def _listed(cell: str) -> list[str]:
    return list(filter(None, map(str.strip, re.split(r"[|;,/]", cell))))
