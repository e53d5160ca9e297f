"""Sentences that come with their gap already in them, as in a CSV file to score."""

import re
from pathlib import Path

from clozework.corpus.readers import read_columns
from clozework.english.text import words
from clozework.errors import ClozeworkError
from clozework.items import BLANK, Item


def gapped_item(sentence: str, answer: str) -> Item:
    """From a sentence that holds one blank, and its answer."""
    parts, answer = re.split(r"_{3,}", sentence), answer.strip()
    if len(parts) != 2:
        raise ClozeworkError(
            f'"{sentence[:80]}" has {len(parts) - 1} gaps. Mark exactly one, with {BLANK}.'
        )
    if not words(answer):
        raise ClozeworkError(f'"{sentence[:80]}" has no answer. Give the word for its gap.')
    start = len(parts[0])
    return Item(word=answer, sentence=answer.join(parts), start=start, end=start + len(answer))


def read_gapped(path: str | Path) -> list[Item]:
    """From a table with the columns `sentence` and `answer`."""
    rows = read_columns(path, ["sentence", "answer"])
    return [gapped_item(row["sentence"], row["answer"]) for row in rows]
