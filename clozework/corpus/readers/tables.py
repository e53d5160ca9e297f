"""Tables: separated text and spreadsheets."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

from clozework.corpus.readers import native
from clozework.corpus.readers.files import (
    LARGEST_MARKUP,
    check_size,
    kind_of,
    open_text,
    parsed,
    read_document,
    reading_errors,
)
from clozework.errors import ClozeworkError

SPREADSHEETS = ("xlsx", "xls", "ods")
HEADER_WITHIN = 20  # rows
MOST_ROWS = 1_000_000  # where a whole table is held in memory
_SAMPLE_LINES = 1000
_SEPARATORS = "\t;,|"
_SEPARATOR_NAMES = {"tab": "\t", "semicolon": ";", "comma": ",", "pipe": "|", "colon": ":"}
# Excel's first line, and Anki's, which also name the columns of decks, note types and tags.
_SETTING = re.compile(
    r"(?:(?:sep=|#separator:)(?P<separator>\w+|.)|#\w+ column:(?P<column>\d+)"
    r"|#(?:html|tags|columns|notetype|deck|if matches):.*)\s*",
    re.IGNORECASE,
)
_PROSE_LINE = re.compile(r"(?!.*[,;][^\s\d\"”’])(?!\".*\"[,;]).*[.!?][\"”’')]*\s*")

csv.field_size_limit(LARGEST_MARKUP)

Row = list[str]


def read_sheets(path: str | Path) -> list[list[Row]]:
    """Each sheet's rows as trimmed text, without the empty ones. A text file is one sheet."""
    path, found, room = Path(path), [], MOST_ROWS
    with reading_errors(path):
        for sheet in sheets(path):
            found.append(list(islice(sheet, room + 1)))
            if (room := room - len(found[-1])) < 0:
                raise ClozeworkError(f"{path.name} has more than {MOST_ROWS:,} rows. Split it up.")
    return found


def read_table(path: str | Path) -> list[Row]:
    """A workbook's sheets follow each other."""
    return list(chain.from_iterable(read_sheets(path)))


def read_columns(path: str | Path, names: Sequence[str]) -> list[dict[str, str]]:
    """The rows below each header that has all of `names`, with its other columns in lower case."""
    every, file = read_sheets(path), Path(path).name
    headed = [found for rows in every if (found := _records(file, rows, names)) is not None]
    if not headed:
        first = next(chain.from_iterable(every), None)
        seen = f'Its first row is "{", ".join(first)[:100]}".' if first else "It is empty."
        raise ClozeworkError(
            f"{file} needs a header row with the columns {', '.join(names)}. {seen}"
        )
    return list(chain.from_iterable(headed))


def _records(file: str, rows: list[Row], names: Sequence[str]) -> list[dict[str, str]] | None:
    """None for a sheet without the header, such as one of notes."""
    wanted = {heading(name): name for name in names}
    top = rows[:HEADER_WITHIN]
    headers = [[wanted.get(heading(cell), heading(cell)) for cell in row] for row in top]
    keys = next((header for header in headers if set(header) >= set(names)), None)
    if keys is None:
        return None
    for name in names:
        if keys.count(name) > 1:
            raise ClozeworkError(f'{file} has two columns "{name}". Rename one.')
    place = headers.index(keys)
    body = [row for row in rows[place + 1 :] if row != rows[place]]
    for row in body:
        if any(row[len(keys) :]):
            raise ClozeworkError(
                f'{file} has more cells than headings in the row "{",".join(row)[:100]}". '
                "Put quotation marks round any cell that has a comma in it."
            )
    return [dict(zip(keys, row + [""] * len(keys), strict=False)) for row in body]


def has_settings(line: str) -> bool:
    return bool(_SETTING.fullmatch(line))


def heading(cell: str) -> str:
    return " ".join(cell.lower().split()).rstrip(":")


def sheets(path: Path) -> Iterator[Iterator[Row]]:
    if kind_of(path) in SPREADSHEETS:
        yield from map(_filled, parsed(path, native.workbook, read_document(path)))
    else:
        with open_text(path) as file:
            yield _filled(_separated(path.name, lines(path, file)))


def separated_rows(name: str, text_lines: Iterable[str]) -> list[Row]:
    return list(_filled(_separated(name, (f"{line}\n" for line in text_lines))))


def lines(path: Path, file: IO[str]) -> Iterator[str]:
    while line := file.readline(LARGEST_MARKUP + 1):
        check_size(path, len(line), LARGEST_MARKUP)
        yield line


def _filled(rows: Iterable[Iterable[str]]) -> Iterator[Row]:
    trimmed = (
        [cell.replace("\xa0", " ").strip(" \t\n\0\x1a\ufeff") for cell in row] for row in rows
    )
    # A table copied from a chat comes between lines of backticks.
    return (row for row in trimmed if any(row) and not row[0].startswith("```"))


def _separated(name: str, source: Iterator[str]) -> Iterator[Row]:
    sample = list(islice(source, _SAMPLE_LINES))
    named, described = "", set()
    while sample and (setting := _SETTING.fullmatch(sample[0])):
        named = setting["separator"] or named
        described.add(int(setting["column"] or 0) - 1)
        del sample[0]
    separator = _SEPARATOR_NAMES.get(named.lower(), named[:1]) or _separator(sample)
    for row in _rows(name, sample, source, separator):
        yield ["" if at in described else cell for at, cell in enumerate(row)] if described else row


def _rows(name: str, sample: list[str], source: Iterator[str], separator: str) -> Iterator[Row]:
    if separator in ("", "\t") and not _is_quoted(sample, separator or "\0"):
        for line in chain(sample, source):
            yield line.split(separator) if separator else [line]
        return
    reader = _reader(chain(sample, source), separator or "\0", strict=True)
    last_good = 0
    try:
        for row in reader:
            last_good = reader.line_num
            yield row
    except csv.Error as error:
        raise ClozeworkError(
            f"{name} has a quotation mark that is not closed in line {last_good + 1}. "
            "Correct it, or save the file again from a spreadsheet."
        ) from error


def _reader(source: Iterable[str], separator: str, *, strict: bool = False) -> Any:
    return csv.reader(source, delimiter=separator, skipinitialspace=True, strict=strict)


def _separator(sample: list[str]) -> str:
    """The one that gives most lines the same number of cells; empty for a single column."""
    filled = [line for line in sample if line.strip()]
    if not any("\t" in line.strip() for line in filled) and _are_sentences(filled):
        return ""
    best, most = "", 0.0
    for separator in _SEPARATORS:
        plain = (line.split("\t") for line in filled)
        widths = [len(row) for row in (plain if separator == "\t" else _reader(filled, separator))]
        split = Counter(width for width in widths if width > 1)
        if split and split.total() >= len(widths) * 0.4 and max(split.values()) > most:
            best, most = separator, max(split.values())
    return best


def _are_sentences(filled: list[str]) -> bool:
    """Whether every comma and semicolon is just a sentence's punctuation."""
    return all(_PROSE_LINE.fullmatch(line[-2000:]) for line in filled if re.search("[,;|]", line))


def _is_quoted(sample: list[str], separator: str) -> bool:
    """Whether quotation marks wrap cells, as a spreadsheet writes them, or are part of the text."""
    try:
        cells = [cell for row in _reader(sample, separator, strict=True) for cell in row]
    except csv.Error:
        return False
    swallowed = any("\n" in cell and (separator == "\0" or separator in cell) for cell in cells)
    return any('"' in line for line in sample) and not swallowed
