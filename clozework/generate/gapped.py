"""Sentences that come with their gap already in them, as in a CSV file to score."""

import re
from pathlib import Path

from clozework.corpus.readers import read_columns
from clozework.corpus.scrubbing import scrub
from clozework.english.text import words
from clozework.errors import ClozeworkError
from clozework.items import BLANK, Item

LINE_OF_GAP = (
    r"(?:_(?: _)+(?!_)|_{2,}(?:\(?\d{1,3}\)?_+)?|(?<!\S)_(?!\w)|\.{5,}|(?<=\s)\.{4}|…[….]+|-{4,})"
)
CUE = r"\((?P<cue>[A-Za-z][A-Za-z'’ /,+-]{0,40})\)"
_BLANK_AND_CUE = re.compile(rf"{LINE_OF_GAP}(?: ?{CUE})?")


def gapped_item(sentence: str, answer: str) -> Item:
    """From a sentence that holds one blank, perhaps with a cue, and its answer."""
    sentence, answer = scrub(sentence), scrub(answer).strip()
    blanks = list(_BLANK_AND_CUE.finditer(sentence))
    if len(blanks) != 1:
        raise ClozeworkError(
            f'"{sentence[:80]}" has {len(blanks)} gaps. Mark exactly one, with {BLANK}.'
        )
    if not words(answer):
        raise ClozeworkError(f'"{sentence[:80]}" has no answer. Give the word for its gap.')
    start, end = blanks[0].span()
    whole, cue = sentence[:start] + answer + sentence[end:], blanks[0]["cue"] or ""
    return Item(word=answer, sentence=whole, start=start, end=start + len(answer), cue=cue)


def read_gapped(path: str | Path) -> list[Item]:
    """From a table with the columns `sentence` and `answer`."""
    rows = read_columns(path, ["sentence", "answer"])
    return [gapped_item(row["sentence"], row["answer"]) for row in rows]
