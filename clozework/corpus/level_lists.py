"""Reads a teacher's table of words with CEFR levels or GSE scores."""

import re
from bisect import bisect_left
from collections.abc import Callable
from pathlib import Path

from clozework.cefr import LEVELS
from clozework.corpus.readers.tables import HEADER_WITHIN, Row, read_table
from clozework.corpus.word_lists.headings import Role, role_of
from clozework.english.text import normal
from clozework.errors import ClozeworkError

MOST_LEVELLED_WORDS = 100_000
# The thesis's table 2.2: the highest score of each level.
_GSE_TOPS = (30, 36, 43, 51, 59, 67, 76, 85, 90)
_GSE_LOWEST = 10
_CEFR = re.compile(r"(?:pre[- ]?|below |<)?([abc][12]) ?(\+?)(?: ?\(.*\))?")
_GSE = re.compile(r"(\d\d(?:[.,]\d+)?)\*?")
_LEVEL_HEADING = re.compile(r"\b(?:gse|cefr|level|score)")


def gse_level(score: float) -> str | None:
    if not _GSE_LOWEST <= score <= _GSE_TOPS[-1]:
        return None
    return LEVELS[bisect_left(_GSE_TOPS, score)]


def _from_cefr(cell: str) -> str | None:
    if not (match := _CEFR.fullmatch(cell)):
        return None
    band = match[1].upper()
    return band + match[2] if band + match[2] in LEVELS else band


def _from_gse(cell: str) -> str | None:
    match = _GSE.fullmatch(cell)
    return gse_level(float(match[1].replace(",", "."))) if match else None


def _level(cell: str) -> str | None:
    return _from_cefr(cell) or _from_gse(cell)


def read_level_list(path: Path) -> dict[str, str]:
    """A word listed twice, as for two senses, takes the lower level."""
    rows = _rows(path)
    column = _level_column(rows)
    if column is None:
        raise ClozeworkError(
            f"{path.name} has no column of levels. Give each word a row with its CEFR level "
            '("ladder, B1") or its GSE score from 10 to 90 ("ladder, 52").'
        )
    start = _first_row_of_words([row[column] for row in rows])
    above, body = rows[:start], rows[start:]
    word_column = _word_column(above, body, column)
    found: dict[str, str] = {}
    for row in body:
        word, cell = row[word_column], row[column]
        if cell in ("", "-", "n/a") or row in above[-1:]:
            continue
        if not (level := _level(cell)) or not re.search(r"[^\W\d_]", word):
            raise ClozeworkError(
                f'{path.name} gives "{word[:60]}" the level "{cell[:60]}". Each row needs a word '
                f"and one of {', '.join(LEVELS)}, or a GSE score from 10 to 90."
            )
        for spelling in filter(None, map(str.strip, re.sub(r"\(.*?\)", "", word).split("/"))):
            found[spelling] = min(level, found.get(spelling, level), key=LEVELS.index)
    return found


def _rows(path: Path) -> list[Row]:
    table = read_table(path)
    if len(table) > MOST_LEVELLED_WORDS:
        raise ClozeworkError(
            f"{path.name} has more than {MOST_LEVELLED_WORDS:,} rows. Use a part of it."
        )
    if all(len(row) == 1 for row in table):  # "ice cream A1"
        table = [row[0].rsplit(maxsplit=1) for row in table]
    width = max([2, *map(len, table)])
    return [[*map(normal, row), *[""] * (width - len(row))] for row in table]


def _level_column(rows: list[Row]) -> int | None:
    """CEFR levels if there are any. Numbers may be pages or ranks, so there a heading decides."""

    def score(column: int, read: Callable[[str], str | None]) -> tuple[bool, int, int]:
        cells = [row[column] for row in rows]
        count = sum(read(cell) is not None for cell in cells)
        is_headed = any(
            _LEVEL_HEADING.search(cell) for cell in cells[:HEADER_WITHIN] if len(cell) < 20
        )
        return is_headed and count > 0, count, column

    for read in (_from_cefr, _from_gse):
        scores = (score(column, read) for column in range(len(rows[0]) if rows else 0))
        is_headed, count, column = max(scores, default=(False, 0, 0))
        if is_headed or count > len(rows) / 4:
            return column
    return None


def _first_row_of_words(cells: list[str]) -> int:
    """The row below the header, else the first that has a level or a slip for one."""
    first = next(n for n, cell in enumerate(cells) if _level(cell) or re.match(r"\w?\d", cell))
    headers = [n for n in range(first) if _LEVEL_HEADING.search(cells[n])]
    return headers[-1] + 1 if headers else first


def _word_column(above: list[Row], body: list[Row], level_column: int) -> int:
    others = [column for column in range(len(body[0])) if column != level_column]
    headed = (n for row in above[-1:] for n in others if role_of(row[n]) is Role.WORD)
    wordy = (
        n for n in others if sum(row[n].replace(" ", "").isalpha() for row in body) * 2 > len(body)
    )
    return next(headed, next(wordy, others[0]))
