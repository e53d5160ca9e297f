"""A word list in any layout, typed, pasted or loaded, read as a table of entries."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from clozework.corpus.entries import (
    distinct_entries,
    entries_in,
    entry_from,
    is_marks,
    is_sentence,
    written,
)
from clozework.corpus.language import englishness
from clozework.corpus.readers import read_layout
from clozework.corpus.readers.files import kind_of
from clozework.corpus.readers.records import RECORD_KINDS, record_rows
from clozework.corpus.readers.tables import SPREADSHEETS, Row, heading, read_sheets, separated_rows
from clozework.corpus.scrubbing import scrub, unescaped
from clozework.corpus.word_lists.columns import ListColumn, Table, is_header
from clozework.corpus.word_lists.headings import is_title, unit_in
from clozework.corpus.word_lists.lines import HEADING, comma_parts, rows_from, typed_words
from clozework.english.text import normal, unique
from clozework.errors import ClozeworkError, unknown
from clozework.items import Entry

EVERY_COLUMN = "all"
MOST_LINES = 100_000
LONGEST_LINE = 150_000  # characters: room for 10,000 words
_LONGEST_HEADWORD = 8  # words
_SAMPLE = 200
_SHOWN = 6
_NUMBERED = re.compile(r"\d{1,3}[.)]\s*[^\W\d]")


@dataclass(frozen=True)
class WordList:
    entries: tuple[Entry, ...]
    column: str = ""  # the heading or number of the one taken; empty if there was no choice
    columns: tuple[str, ...] = ()  # what can be given as `column` instead
    is_doubtful: bool = False  # another column is about as likely
    skipped: tuple[str, ...] = ()  # sentences, and lines too long to be a headword

    @property
    def words(self) -> list[str]:
        return unique(entry.word for entry in self.entries)

    @property
    def typed(self) -> str:
        """For a box that the teacher can edit; `with_details` finds the rest of each entry."""
        uses = Counter(normal(entry.word) for entry in self.entries)
        shown = [written(e) if uses[normal(e.word)] > 1 else e.word for e in self.entries]
        return ", ".join(shown) + "," * (len(shown) == 1)  # a comma keeps a lone phrase whole

    @property
    def summary(self) -> str:
        """What was read, for the teacher to check."""
        count = len(self.entries)
        shown = ", ".join(self.words[:_SHOWN]) + ", …" * (len(self.words) > _SHOWN)
        place = "every column" if self.column == EVERY_COLUMN else f"column {self.column}"
        source = f" from {place}" if self.column else ""
        notes = [f"Read {count:,} {'entry' if count == 1 else 'entries'}{source} ({shown})."]
        if self.skipped:
            lines = "; ".join(f"“{line[:40]}…”" for line in self.skipped[:3])
            notes.append(f"Passed over {len(self.skipped):,} as no headword: {lines}.")
        if self.is_doubtful:
            notes.append("It is not clear which column holds the words.")
        return " ".join(notes)


def read_list(path: str | Path, column: str | None = None) -> WordList:
    """From any kind of file. `column` is a heading, a number from 1, or "all"."""
    path = Path(path)
    if kind_of(path) in RECORD_KINDS:
        sheets = [_tidied(record_rows(path, MOST_LINES))]
    elif kind_of(path) in SPREADSHEETS:
        sheets = list(map(_tidied, read_sheets(path)))
    else:
        sheets = [_rows(read_layout(path), path.name)]
    found = _word_list(sheets, column)
    if not found.entries:
        raise ClozeworkError(f"{path.name} has no words in it. Give one a line.")
    return found


def parse_list(typed: str, column: str | None = None) -> WordList:
    """From what was typed or pasted into a box."""
    return _word_list([_rows(typed, "The list")], column, may_have_header="\n" in typed.strip())


def with_details(typed: str, listed: Iterable[Entry]) -> list[Entry]:
    """The entries in a box, each with all that the list it was loaded from says of it."""
    known: dict[str, Entry] = {}
    for entry in listed:
        known.setdefault(normal(written(entry)), entry)
        known.setdefault(normal(entry.word), entry)
    return [known.get(normal(written(entry)), entry) for entry in parse_list(typed).entries]


def typed_entries(text: str) -> list[Entry]:
    """From one argument of a command, in which a space parts nothing."""
    if "\n" in text.strip():
        return list(parse_list(text).entries)
    return [entry for part in comma_parts(text) for entry in entries_in(part) or [entry_from(part)]]


def _rows(text: str, name: str) -> list[Row]:
    text = unescaped(text.encode(errors="replace").decode())  # a browser can send half an emoji
    lines = list(_headword_lines(text.strip("\r\n \0\x1a\ufeff").splitlines()))
    if len(lines) > MOST_LINES or max(map(len, lines), default=0) > LONGEST_LINE:
        raise ClozeworkError(
            f"{name} has more than {MOST_LINES:,} lines, or a line of more than "
            f"{LONGEST_LINE:,} characters. Use a part of it."
        )
    if len(lines) == 1 and "\t" not in lines[0]:
        return rows_from([_one_line(word) for word in typed_words(_one_line(lines[0]))])
    if len(lines) == 1:
        return _tidied([lines[0].split("\t")])
    rows = separated_rows(name, lines)
    if _is_table(rows, _are_cells(lines)):
        return _tidied(rows)
    if any(line.startswith('"') and line.endswith('"') for line in lines):
        lines = ["; ".join(filter(None, row)) for row in rows]
    return _with_titles(rows_from([_one_line(line) for line in lines]))


def _headword_lines(lines: Sequence[str]) -> Iterator[str]:
    """Less the members of a word's family that are indented below it, and a chat's backticks."""
    stem = "\0"
    for line in lines:
        if not line[:1].isspace():
            stem = line[:4] if line.strip().isalpha() and line.islower() else "\0"
        elif stem in line and line.strip().isalpha():
            continue
        if _NUMBERED.match(line):  # "1. spoon  4. cloud"
            yield from re.split(rf"(?<=[^\s,;])\s++(?={_NUMBERED.pattern})", line)
        elif not line.startswith("```"):
            yield line


def _one_line(text: str) -> str:
    return re.sub(r"[\0-\x08\n-\x1f]", " ", scrub(text)).strip(" ")


def _are_cells(lines: Sequence[str]) -> bool:
    """A program writes tabs, bars, or commas with no space after them."""
    sample = [line for line in lines[:_SAMPLE] if line.strip()]
    return sum(bool(re.search(r"\t|\||[,;]\S|\w[,;]$", line)) for line in sample) * 2 > len(sample)


def _is_table(rows: Sequence[Row], are_cells: bool) -> bool:
    """Commas may part a table's cells, or just the words of a line: "rice, tea, bread"."""
    wide = [row for row in rows[:_SAMPLE] if len(row) > 1]
    if not wide:
        return False
    if is_header(wide[0]) and wide[1:]:
        return True
    widths = [sum(map(bool, row)) for row in wide]
    if are_cells:
        return len(set(map(len, wide))) == 1 or not _are_words(wide)
    is_marked = any(re.search(r"[:=(]| [-–—] |\. |\.$", row[0]) for row in wide)
    is_even = (
        len(wide) > 1 and max(widths) - min(widths) <= 1 and len(wide) >= len(rows[:_SAMPLE]) * 0.7
    )
    return is_even and not is_marked and not _are_words(wide)


def _are_words(rows: Sequence[Row]) -> bool:
    """Whether the cells after the first are more English headwords."""
    cells = [cell for row in rows for cell in row[1:] if cell]
    is_other = [len(cell.split()) > 3 or is_marks(cell) or cell.isdigit() for cell in cells]
    firsts = [row[0] for row in rows]
    return sum(is_other) * 3 < len(cells) and min(englishness(cells), englishness(firsts)) > 0


def _tidied(rows: Sequence[Row]) -> list[Row]:
    """The rows of a sheet. One with a single column is read as lines are."""
    rows = [row for raw in rows if any(row := [_one_line(c.replace("\n", "; ")) for c in raw])]
    if all(sum(map(bool, row)) == 1 for row in rows) and len({_first(row) for row in rows}) < 2:
        return _with_titles(rows_from(["".join(row) for row in rows]))
    if len(rows) == 1 and _are_words(rows) and sum(map(bool, rows[0])) > 2:
        return [[cell] for cell in rows[0] if cell]
    return _with_titles(rows)


def _first(row: Row) -> int:
    return next(at for at, cell in enumerate(row) if cell)


def _with_titles(rows: Sequence[Row]) -> list[Row]:
    """In a table, a row of one cell is a heading unless it looks like the other headwords."""
    widths = [sum(map(bool, row)) for row in rows]
    start = next((at for at, width in enumerate(widths) if width > 1), 0)
    is_table = sum(width > 1 for width in widths) * 2 > len(rows)
    is_lower = sum(row[0][:1].islower() for row in rows) * 2 > len(rows)
    marked = []
    for at, (row, width) in enumerate(zip(rows, widths, strict=True)):
        text = "".join(row)
        is_heading = (
            width == 1
            and not text.startswith(HEADING)
            and (
                text.startswith("#")
                or unit_in(text)
                or (
                    is_table
                    and text[0].isupper()
                    and (at < start or is_title(text) or (is_lower and text.isupper()))
                )
            )
        )
        marked.append([HEADING + text.strip("#: ")] if is_heading else row)
    return marked


def _tables(sheets: Sequence[Sequence[Row]], may_have_header: bool) -> Iterator[Table]:
    """Beside a sheet with a header, a sheet of notes is passed over."""
    tables = [Table(rows, may_have_header) for rows in sheets if rows]
    for table in tables:
        is_notes = all(column.length >= 3 for column in table.columns) and not table.has_header
        if table.columns and not (is_notes and any(other.has_header for other in tables)):
            yield table


def _word_list(
    sheets: Sequence[Sequence[Row]], wanted: str | None, *, may_have_header: bool = True
) -> WordList:
    tables = list(_tables(sheets, may_have_header))
    names = unique(
        column.name for table in tables for column in sorted(table.candidates, key=_place)
    )
    choices = [_named(table, wanted) if wanted else table.word_columns() for table in tables]
    if wanted and tables and not any(choices):
        raise unknown("column", wanted, [*names, EVERY_COLUMN])
    found = [e for table, some in zip(tables, choices, strict=True) for e in table.entries(some)]
    has_examples = sum(is_sentence(one.word) for one in found) < len(found) * 0.6

    def is_headword(word: str) -> bool:
        return len(word.split()) <= _LONGEST_HEADWORD and not (has_examples and is_sentence(word))

    entries = distinct_entries(one for one in found if is_headword(one.word))
    skipped = tuple(one.word for one in found if not is_headword(one.word))
    chosen = [
        some for table, some in zip(tables, choices, strict=True) if some and table.candidates[1:]
    ]
    if not chosen:
        return WordList(tuple(entries), skipped=skipped)
    taken = chosen[0][0].name if len({c.name for c in chosen[0]}) == 1 else EVERY_COLUMN
    is_doubtful = not wanted and any(table.is_doubtful for table in tables)
    return WordList(tuple(entries), taken, (*names, EVERY_COLUMN), is_doubtful, skipped)


def _place(column: ListColumn) -> int:
    return column.place


def _named(table: Table, name: str) -> list[ListColumn]:
    if heading(name) == EVERY_COLUMN:
        return sorted(table.candidates, key=_place)
    return [c for c in table.columns if heading(name) in (heading(c.heading), str(c.place + 1))]
