"""Which column of a table holds the English headwords, and what the others say about them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import mean

from clozework.corpus.entries import (
    are_forms,
    entries_in,
    entry_from,
    is_label,
    is_marks,
    is_sentence,
    with_note,
)
from clozework.corpus.language import englishness
from clozework.corpus.readers.tables import HEADER_WITHIN, Row
from clozework.corpus.word_lists.headings import Role, role_of, unit_in
from clozework.corpus.word_lists.lines import HEADING, between_commas
from clozework.items import Entry

_SAMPLE = 200
_ENGLISH = 0.5
_CLEAR_LEAD = 1.0
_TOTAL = re.compile(r"(?:grand |sub-? ?)?totals?\b.*|sum|count|average|gesamt|summe", re.IGNORECASE)


@dataclass(frozen=True)
class ListColumn:
    place: int
    heading: str
    cells: Sequence[str]  # a sample of the filled ones

    @property
    def name(self) -> str:
        return self.heading or str(self.place + 1)

    @cached_property
    def headwords(self) -> list[str]:
        return [entry_from(cell).word for cell in self.cells]

    @cached_property
    def englishness(self) -> float:
        return englishness(self.headwords)

    @cached_property
    def length(self) -> float:
        return mean(len(word.split()) for word in self.headwords or [""])

    @cached_property
    def content(self) -> Role | None:
        """What its cells alone show it to be; None for words, in any language."""
        tests = {
            Role.MARKS: is_marks,
            Role.UNIT: unit_in,
            Role.OTHER: lambda cell: (
                is_label(cell)
                or not re.search(r"[^\W\d_]", cell)
                or is_sentence(cell)
                or re.fullmatch(r"\S+[.:/]\w\S+", cell[:300])
            ),
        }
        for role, test in tests.items():
            if sum(bool(test(cell)) for cell in self.cells) >= len(self.cells) * 0.7:
                return role
        return None

    @property
    def role(self) -> Role | None:
        return role_of(self.heading) or self.content

    @property
    def is_english_words(self) -> bool:
        return self.content is None and self.englishness > 0 and self.length <= 2


class Table:
    """Rows under one header, or under none."""

    def __init__(self, rows: Sequence[Row], may_have_header: bool) -> None:
        place = _header_place(rows) if may_have_header else None
        header = [] if place is None else rows[place]
        above = [row for row in rows[: place or 0] if row[0].startswith(HEADING)]
        below = rows if place is None else rows[place + 1 :]
        self.width = max(map(len, rows))
        self.has_header = place is not None
        self.rows = above + [row for row in below if row != header or self.width == 1]
        self.rows = list(_without_totals(self.rows))
        body = [row for row in self.rows if not row[0].startswith(HEADING)][:_SAMPLE]
        self.columns = [
            ListColumn(at, _cell(header, at), cells)
            for at in range(self.width)
            if (cells := [cell for row in body if (cell := _cell(row, at))])
        ]
        self._height = len(body)

    @cached_property
    def candidates(self) -> list[ListColumn]:
        """The columns that could hold the headwords, likeliest first."""
        wordy = [column for column in self.columns if column.content is None] or self.columns
        return sorted(wordy, key=lambda column: -self._merit(column)) if wordy[1:] else wordy

    @property
    def is_doubtful(self) -> bool:
        if len(self.candidates) < 2 or self._are_verb_forms:
            return False
        best, second = self.candidates[:2]
        is_close = self._merit(best) - self._merit(second) < _CLEAR_LEAD
        return is_close and second.length < best.length + 0.8

    def word_columns(self) -> list[ListColumn]:
        """One; or several, where a long list is set side by side or each topic has a column."""
        if len(self.candidates) < 2:
            return self.candidates
        if self._are_verb_forms:
            return [min(self.candidates, key=lambda column: column.place)]
        best = self.candidates[0]
        if best.role is Role.WORD:
            return [column for column in self.columns if column.heading == best.heading]
        english = [c for c in self.columns if c.is_english_words and self._variety(c) > 0.8]
        english = [column for column in english if role_of(column.heading) is None]
        are_units = all(unit_in(column.heading) or is_marks(column.heading) for column in english)
        is_grid = len(english) == len(self.columns) > 2 or (len(english) > 1 and are_units)
        is_doubled = len(self.columns) == 4 and english == self.columns[::2]
        return english if is_grid or is_doubled else [best]

    def entries(self, chosen: Sequence[ListColumn]) -> Iterator[Entry]:
        if len(chosen) == len(self.columns) > 1 and not self.has_header:  # read across
            for row in self.rows:
                if not row[0].startswith(HEADING):
                    yield from (entry for cell in row for entry in _entries_of(cell))
            return
        for column, following in zip(chosen, (*chosen[1:], None), strict=False):
            first = 0 if column is chosen[0] else column.place
            last = following.place if following else self.width
            beside = [c for c in self.columns if first <= c.place < last and c is not column]
            is_topic = len(chosen) > 1 and not role_of(column.heading)
            yield from self._column_entries(column, beside, column.heading if is_topic else "")

    def _column_entries(
        self, column: ListColumn, beside: list[ListColumn], heading: str
    ) -> Iterator[Entry]:
        roles = {other.place: self._role_beside(other) for other in beside}
        by_role = [at for role in (Role.UNIT, Role.TOPIC) for at in roles if roles[at] is role]
        unit, marks = _named_by(heading, "", "")
        for row in self.rows:
            if row[0].startswith(HEADING):
                unit, marks = _named_by(row[0].removeprefix(HEADING), unit, marks)
                continue
            if by_role:
                unit = _cell(row, by_role[0]) or unit  # a merged cell is filled only at its top
            for entry in _entries_of(_cell(row, column.place)):
                for place, role in roles.items():
                    entry = _with_cell(entry, role, _cell(row, place))
                yield replace(_with_cell(entry, Role.MARKS, marks), unit=unit)

    def _role_beside(self, column: ListColumn) -> Role | None:
        if not column.heading and all(map(is_sentence, column.cells)) and column.englishness > 0:
            return Role.MEANING
        if column.role in (Role.MARKS, Role.UNIT, Role.TOPIC, Role.OTHER, Role.TRANSLATION):
            return column.role
        if column.role is None and self._variety(column) < 0.5:
            return Role.OTHER
        return Role.TRANSLATION if column.englishness < 0 else Role.MEANING

    def _variety(self, column: ListColumn) -> float:
        """Low for a deck's name or a tag, and for a column that is mostly empty."""
        return len(set(column.cells)) / self._height

    def _merit(self, column: ListColumn) -> float:
        role = role_of(column.heading)
        shortest = min(other.length for other in self.columns if other.content is None)
        lag = max(other.englishness for other in self.columns) - column.englishness
        is_foreign = column.englishness < 0 or (column.englishness < _ENGLISH and lag > 1)
        return (
            (2 * max(-2, min(column.englishness, 0)) - 2 if is_foreign else 0)
            + (1.5 if role is Role.WORD else 0 if role in (None, Role.TRANSLATION) else -1)
            + 3 * self._variety(column)
            - (1.6 if column.length > max(3, 2.2 * shortest) else 0)
            + (1.2 if 2 < column.length == shortest or column.length <= 2 else 0.8)
            - 0.5
            * sum(other.content is None for other in self.columns if other.place < column.place)
            ** 0.5
        )

    @cached_property
    def _are_verb_forms(self) -> bool:
        first, second = sorted(self.candidates, key=lambda column: column.place)[:2]
        return sum(map(are_forms, first.headwords, second.cells)) * 2 > len(first.cells)


def is_header(row: Row) -> bool:
    roles = [role_of(cell) for cell in row if cell]
    known = [role for role in roles if role]
    if len(roles) > 1 and all(unit_in(c) or (c.isalpha() and is_marks(c)) for c in row if c):
        return True
    # "word, term" is a line of a glossary, and so is "lesson, class".
    names_words = {Role.WORD, Role.TRANSLATION, Role.MEANING} & set(known)
    return (
        len(roles) > 1
        and len(known) * 2 >= len(roles)
        and bool(names_words)
        and (len(set(known)) > 1 or (row[0][:1].isupper() and len(known) < len(roles)))
    )


def _header_place(rows: Sequence[Row]) -> int | None:
    """Only titles come before a header."""
    width = max(sum(map(bool, row)) for row in rows[:_SAMPLE])
    for place, row in enumerate(rows[: min(HEADER_WITHIN, len(rows) - 1)]):
        filled = [cell for cell in row if cell]
        if row[0].startswith(HEADING):
            continue
        if width == 1:
            name = filled[0]
            is_heading = role_of(name) is Role.WORD and (name[0].isupper() or "word" in name)
            if is_heading or len(name.split()) < 3:
                return place if is_heading else None
        elif any(cell == below for cell, below in zip(filled, rows[place + 1], strict=False)):
            break  # a language's name on every row
        elif is_header(row) or (len(filled) == width and _stands_out(row, rows[place + 1 :][:20])):
            return place
        elif len(filled) == width:
            break
    return None


def _stands_out(row: Row, below: Sequence[Row]) -> bool:
    """Headings in any language: words above numbers or levels, or capitals above small letters."""
    below = [other for other in below if len(other) == len(row)]
    columns = [
        ListColumn(at, "", [other[at] for other in below if other[at]]) for at in range(len(row))
    ]
    if len(below) < 2 or not all(cell[:1].isalpha() and not is_marks(cell) for cell in row):
        return False
    return any(
        c.cells and all(is_marks(one) or one.isdigit() for one in c.cells) for c in columns
    ) or (
        all(cell[0].isupper() for cell in row)
        and any(c.cells and all(one[0].islower() for one in c.cells) for c in columns)
    )


def _without_totals(rows: Sequence[Row]) -> Iterator[Row]:
    """The word "total" can also be one to learn, and its row is then like the others."""
    usual: Row = []
    for row in rows:
        label = "".join(_texts(row)[:1])
        if usual and _TOTAL.fullmatch(label):
            stands_out = label[0].isupper() and not any(cell[:1].isupper() for cell in usual[:1])
            has_number = bool(re.search(r"\d", "".join(row)))
            is_bare = len(_texts(row)) < len(_texts(usual)) or label.istitle() or label.isupper()
            if (stands_out and row is rows[-1]) or (has_number and is_bare):
                continue
        usual = row
        yield row


def _texts(row: Row) -> Row:
    return [cell for cell in row if re.search(r"[^\W\d]{2}", cell)]


def _cell(row: Row, place: int) -> str:
    return row[place] if place < len(row) else ""


def _entries_of(cell: str) -> list[Entry]:
    return [entry for part in between_commas(cell) for entry in entries_in(part)]


def _named_by(heading: str, unit: str, marks: str) -> tuple[str, str]:
    """The unit, and the class or level, of the words below it. "Nouns" and "B" start no unit."""
    if is_marks(heading) and len(heading) > 1:
        return unit, heading
    is_unit = unit_in(heading) or not (len(heading) < 3 or unit_in(unit) or role_of(heading))
    return " ".join(heading.split()) if is_unit else unit, marks if len(heading) == 1 else ""


def _with_cell(entry: Entry, role: Role | None, cell: str) -> Entry:
    if not cell:
        return entry
    if role is Role.MARKS:
        level = cell.upper()
        return with_note(entry, level) if is_marks(level) else entry
    if role is Role.TRANSLATION and not is_marks(cell):
        return replace(entry, translation=entry.translation or cell)
    is_example = is_sentence(cell) and entry.word[:4].lower() in cell.lower()
    return with_note(entry, cell) if role is Role.MEANING and not is_example else entry
