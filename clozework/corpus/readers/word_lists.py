"""Words and phrases, as typed into a box or listed in a syllabus."""

import re
from collections.abc import Iterable

from clozework.corpus.readers.tables import HEADER_WITHIN, Row, heading
from clozework.english.text import unique

_SEPARATOR = re.compile(r"[,;\t\r\n，、]")
_WORD = r"(?:word|lemma|term|vocab(?:ulary)?|phrase|expression)(?:s|\(s\))?"
_WORD_HEADING = re.compile(
    rf"(?:english |head|base |target |new |key ?)?{_WORD}"
    rf"(?: items?| ?(?:/|&|or|and) ?{_WORD}| \(.*\))?"
)
_UNIT = r"(?:unit|week|lesson|chapter|module|part|level)\s*\w?\d+"
# A bullet, a number, or a label such as "Unit 3:" or "Food:".
_LEAD = re.compile(
    rf"[-–•*▪●]\s+|\d+[.)]\s+|[^:]*[^\W\d]:(?:\s+|$)|{_UNIT}(?::\s*|$| [-–].*)", re.IGNORECASE
)
_NOTE = re.compile(r"\s*\([^()]*\)$|\s+[-–—=]\s.*")
_NOT_A_WORD = re.compile(rf"[\d.,\s]*|[ABC][12]\+?|{_UNIT}", re.IGNORECASE)


def split_words(typed: str) -> list[str]:
    """By commas and lines if there are any, so that phrases survive; else by spaces."""
    typed = typed.strip()
    return _entries(_SEPARATOR.split(typed) if _SEPARATOR.search(typed) else typed.split())


def words_in_sheets(sheets: list[list[Row]]) -> list[str]:
    """Each sheet has its own header or none. Beside a sheet with one, notes are passed over."""
    sheets = list(filter(None, sheets))
    if len(sheets) == 1 and len(sheets[0]) == _width(sheets[0]) == 1:
        return split_words("".join(sheets[0][0]))
    columns = list(map(_headed_column, sheets))
    found = []
    for rows, column in zip(sheets, columns, strict=True):
        entries = column or _every_cell(rows)
        is_list = sum(len(entry.split()) < 3 for entry in entries) * 2 >= len(entries)
        if column or is_list or not any(columns):
            found += entries
    return unique(found)


def _headed_column(rows: list[Row]) -> list[str]:
    """The column headed "word" or the like."""
    width = _width(rows)
    for place, row in enumerate(rows[:HEADER_WITHIN]):
        columns = [at for at, cell in enumerate(row) if heads_words(cell)]
        if columns and _is_header(rows, place, width):
            body = (below for below in rows[place + 1 :] if width == 1 or below != row)
            cells = (below[columns[0]] for below in body if below[columns[0] :])
            return _entries(part for cell in cells for part in _SEPARATOR.split(cell))
    return []


def _width(rows: list[Row]) -> int:
    return max((sum(map(bool, row)) for row in rows), default=0)


def _every_cell(rows: list[Row]) -> list[str]:
    """Less levels and definitions."""
    cells = (
        cell
        for row in rows
        for place, cell in enumerate(row)
        if not (place and len(cell.split()) > 4) and not row[0].startswith("#")
    )
    parts = (part for cell in cells for part in _SEPARATOR.split(_NOTE.sub("", cell)))
    return _entries(part for part in parts if not _NOT_A_WORD.fullmatch(part.strip()))


def heads_words(cell: str) -> bool:
    return bool(_WORD_HEADING.fullmatch(heading(cell)))


def _is_header(rows: list[Row], place: int, width: int) -> bool:
    """Further down, "word" or "term" is a word of the list, unless only titles come before it."""
    above = [[cell for cell in row if cell] for row in rows[:place]]
    if width == 1:
        return len(rows) > 1 and all(len(title[0].split()) > 2 for title in above)
    is_full = len(rows[place]) >= width and all(len(row) >= width for row in rows[place:][:3])
    return is_full and all(len(title) < width for title in above) and len(rows) > place + 1


def _entries(parts: Iterable[str]) -> list[str]:
    found = []
    for part in parts:
        entry = " ".join(part.split())
        if lead := _LEAD.match(entry):
            entry = entry[lead.end() :]
        entry = _NOTE.sub("", entry).strip('"“”')
        if entry and not entry.startswith("#"):
            found.append(entry)
    return unique(found)
