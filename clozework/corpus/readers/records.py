"""Files with a text in each row: tables, JSON lines, Parquet and Tatoeba's exports."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import Any

from clozework.cefr import LEVELS
from clozework.corpus import credits
from clozework.corpus.passage import Passage
from clozework.corpus.readers import native
from clozework.corpus.readers.documents import prose
from clozework.corpus.readers.files import kind_of, open_bytes, open_text, parsed
from clozework.corpus.readers.tables import HEADER_WITHIN, SPREADSHEETS, Row, heading, lines, sheets
from clozework.errors import ClozeworkError
from clozework.items import Credit

_TEXT_COLUMNS = (
    "sentence",
    "sentences",
    "text",
    "example",
    "example sentence",
    "examples",
    "content",
    "body",
    "article",
    "english",
)
_LEVEL_COLUMNS = ("level", "cefr", "cefr level")
_SAMPLE_ROWS = 200
_TATOEBA_ROW = re.compile(r"(\d+)\t([a-z]{3,4}|\\N)\t([^\t\n]*)(?:\t([^\t\n]*))?(\t.*)?\n?")
_WIKIPEDIA = re.compile(r"https?://\w+\.wikipedia\.org/")


def plain(path: Path) -> Iterator[Passage]:
    if _is_tatoeba(path):
        yield from _tatoeba(path)
        return
    with open_text(path) as file:
        sample = [line for line in file.read(10_000).splitlines() if line.strip()]
    # A spreadsheet's "Unicode text" is a table. A tab that indents a paragraph is not.
    if sum("\t" in line.strip() for line in sample) > max(1, len(sample) * 0.8):
        yield from table(path)
        return
    with open_text(path) as file:
        yield from prose(file)


def table(path: Path) -> Iterator[Passage]:
    if kind_of(path) not in SPREADSHEETS and _is_tatoeba(path):
        yield from _tatoeba(path)
        return
    for rows in sheets(path):
        sample = list(islice(rows, _SAMPLE_ROWS))
        if sample:
            header, start = _header(sample)
            for row in chain(sample[start:], rows):
                if len(row) > len(header) and header[-1] in _TEXT_COLUMNS:  # unquoted commas
                    row = [*row[: len(header) - 1], ", ".join(filter(None, row[len(header) - 1 :]))]
                yield _passage(dict(zip(header, row, strict=False)))


def jsonl(path: Path) -> Iterator[Passage]:
    with open_text(path) as file:
        for number, line in enumerate(lines(path, file), 1):
            if not line.strip():
                continue
            try:
                record = json.loads(line)
            except ValueError as error:
                raise ClozeworkError(
                    f"Line {number} of {path.name} is not JSON. Each line must be one whole "
                    'record, such as {"text": "..."}.'
                ) from error
            yield _record(record if isinstance(record, dict) else {"text": record}, path)


def parquet(path: Path) -> Iterator[Passage]:
    with open_bytes(path) as file:
        for batch in parsed(path, native.parquet, file):
            yield from (_record(record, path) for record in batch)


def _record(record: Mapping[str, Any], path: Path) -> Passage:
    # JSON can spell half a character, which nothing can store.
    fields = {
        heading(name): value.encode(errors="replace").decode() if isinstance(value, str) else ""
        for name, value in record.items()
    }
    if not any(name in fields for name in _TEXT_COLUMNS):
        wordiest = max(fields.values(), key=lambda value: value.count(" "), default="")
        if " " not in wordiest:
            raise ClozeworkError(
                f"{path.name} has a record with no text, only: {', '.join(record)}. "
                'Name the field with the sentences "text".'
            )
        fields["text"] = wordiest
    return _passage(fields)


def _header(sample: list[Row]) -> tuple[list[str], int]:
    """The columns' names and the first row of data. With no header, the wordiest is the text."""
    width = max(sum(map(bool, row)) for row in sample[:HEADER_WITHIN])
    for place, row in enumerate(sample[:HEADER_WITHIN]):
        names = [heading(cell) for cell in row]
        is_title = sum(map(bool, row)) == 1 < width
        if not is_title and any(name in _TEXT_COLUMNS for name in names):
            return names, place + 1
    columns = range(max(map(len, sample)))
    wordiest = max(columns, key=lambda at: sum(row[at].count(" ") for row in sample if row[at:]))
    return ["text" if column == wordiest else "" for column in columns], 0


def _passage(fields: Mapping[str, str]) -> Passage:
    levels = (fields.get(name, "").strip().upper() for name in _LEVEL_COLUMNS)
    level = next((level for level in levels if level in LEVELS), None)
    return Passage(_first(fields, *_TEXT_COLUMNS), _credit(fields), level, is_article=True)


def _credit(fields: Mapping[str, str]) -> Credit:
    title, link = fields.get("title", ""), _first(fields, "url", "link")
    if _WIKIPEDIA.match(link):
        site = "Simple English Wikipedia" if "//simple." in link else "Wikipedia"
        return Credit(site, title and f"editors of “{title}”", "CC BY-SA 3.0", link)
    source, licence = fields.get("source", ""), _first(fields, "licence", "license")
    author = ", ".join(filter(None, map(fields.get, ("author", "credit"))))
    if not (source or author or licence or link):
        return credits.NO_CREDIT  # a title alone credits nobody
    return credits.written(", ".join(filter(None, (title, source))), author, licence, link)


def _first(fields: Mapping[str, str], *names: str) -> str:
    return next(filter(None, map(fields.get, names)), "")


def _is_tatoeba(path: Path) -> bool:
    with open_text(path) as file:
        sample = [line for line in file.read(10_000).split("\n") if line.strip()][:20]
    rows = [row for line in sample if (row := _TATOEBA_ROW.fullmatch(line))]
    return len(rows) > len(sample) / 2 and any(row[2] in ("eng", "cmn") for row in rows)


def _tatoeba(path: Path) -> Iterator[Passage]:
    """Tab-separated with no quoting: a backslash escapes, and \\N is null."""
    with open_text(path) as file:
        for line in lines(path, file):
            row = _TATOEBA_ROW.fullmatch(line.replace("\\\t", " "))
            if row is None:
                yield Passage(line, is_article=False)
                continue
            number, language, text, fourth, more = row.groups()
            # The detailed export has the owner there; the CC0 one ends with a date.
            author = fourth if more and fourth != "\\N" else ""
            is_free = not more and re.match(r"\d{4}-", fourth or "")
            licence = "CC0 1.0" if is_free else "CC BY 2.0 FR"
            link = f"https://tatoeba.org/en/sentences/show/{number}"
            credit = Credit("Tatoeba", author, licence, link)
            yield Passage(
                re.sub(r"\\(.)", r"\1", text), credit, is_article=False, foreign=language != "eng"
            )
