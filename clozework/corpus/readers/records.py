"""Files with a text in each row: tables, JSON lines, Parquet and Tatoeba's exports."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import Any

from clozework.cefr import LEVELS
from clozework.corpus import credits
from clozework.corpus.excerpt import Excerpt
from clozework.corpus.language import englishness
from clozework.corpus.readers import native
from clozework.corpus.readers.documents import prose
from clozework.corpus.readers.files import kind_of, open_bytes, open_text, parsed, reading_errors
from clozework.corpus.readers.subtitles import are_subtitles, subtitles
from clozework.corpus.readers.tables import (
    HEADER_WITHIN,
    SPREADSHEETS,
    Row,
    has_settings,
    heading,
    lines,
    sheets,
)
from clozework.corpus.scrubbing import scrub
from clozework.errors import ClozeworkError
from clozework.items import Credit

RECORD_KINDS = ("jsonl", "ndjson", "parquet")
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
    "en",
    "eng",
)
_LEVEL_COLUMNS = ("level", "cefr", "cefr level")
_SAMPLE_ROWS = 200
_TATOEBA_LINK = "https://tatoeba.org/en/sentences/show/"
_TATOEBA_ROW = re.compile(r"(\d+)\t([a-z]{3,4}|\\N)\t([^\t\n]*)(?:\t([^\t\n]*))?(\t.*)?\n?")
_CREDIT_CELL = re.compile(r"CC[- ]?(?:BY|0)|Attribution:|©|https?://")
# As in the sentence pairs that manythings.org makes from Tatoeba.
_ATTRIBUTION = re.compile(r"CC-BY 2\.0 \(France\) Attribution: tatoeba\.org #(\d+)(?: \((.*?)\))?")
_WIKIPEDIA = re.compile(r"https?://\w+\.wikipedia\.org/")


def plain(path: Path) -> Iterator[Excerpt]:
    if _is_tatoeba(path):
        yield from _tatoeba(path)
        return
    with open_text(path) as file:
        sample = [line for line in file.read(10_000).splitlines() if line.strip()]
    # A spreadsheet's "Unicode text" is a table. A tab that indents a paragraph is not.
    tabbed = sum("\t" in line.strip() for line in sample)
    if are_subtitles("\n".join(sample)):
        yield from subtitles(path)
    elif tabbed > len(sample) * 0.8 or any(map(has_settings, sample[:1])):
        yield from table(path)
    else:
        with open_text(path) as file:
            yield from prose(file)


def table(path: Path) -> Iterator[Excerpt]:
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
                yield _excerpt(dict(zip(header, row, strict=False)))


def records(path: Path) -> Iterator[Excerpt]:
    return (_record(record, path) for record in _records(path))


def record_rows(path: Path, most: int) -> list[Row]:
    """As a table with a header."""
    with reading_errors(path):
        found = [_fields(record) for record in islice(_records(path), most)]
    names = list(dict.fromkeys(chain.from_iterable(found)))
    return [names, *([fields.get(name, "") for name in names] for fields in found)]


def _records(path: Path) -> Iterator[Mapping[str, Any]]:
    if kind_of(path) == "parquet":
        with open_bytes(path) as packed:
            yield from chain.from_iterable(parsed(path, native.parquet, packed))
        return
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
            yield record if isinstance(record, dict) else {"text": record}


def _fields(record: Mapping[str, Any]) -> dict[str, str]:
    if isinstance(pair := record.get("translation"), dict):
        record = {**record, **pair}
    # JSON can spell half a character, which nothing can store.
    return {
        heading(name): value.encode(errors="replace").decode() if isinstance(value, str) else ""
        for name, value in record.items()
    }


def _record(record: Mapping[str, Any], path: Path) -> Excerpt:
    fields = _fields(record)
    if not any(name in fields for name in _TEXT_COLUMNS):
        wordiest = max(fields.values(), key=lambda value: value.count(" "), default="")
        if " " not in wordiest:
            raise ClozeworkError(
                f"{path.name} has a record with no text, only: {', '.join(record)}. "
                'Name the field with the sentences "text".'
            )
        fields["text"] = wordiest
    return _excerpt(fields)


def _header(sample: list[Row]) -> tuple[list[str], int]:
    """The columns' names and the first row of data. Unless a column of English is headed as the
    text, the text is the wordiest column of English."""
    width = max(sum(map(bool, row)) for row in sample[:HEADER_WITHIN])
    names, start = [""] * max(map(len, sample)), 0
    for place, row in enumerate(sample[:HEADER_WITHIN]):
        is_title = sum(map(bool, row)) == 1 < width
        if not is_title and any(heading(cell) in _TEXT_COLUMNS for cell in row):
            names, start = [heading(cell) for cell in row], place + 1
            break
    columns = [
        [scrub(row[at][:300]) for row in sample[start:] if row[at:]] for at in range(len(names))
    ]
    texts = []
    for at, cells in enumerate(columns):
        if not names[at] and sum(bool(_CREDIT_CELL.match(cell)) for cell in cells) * 2 > len(cells):
            names[at] = "credit"
        elif any(" " in cell for cell in cells):
            texts.append(at)
    english = [at for at in texts if englishness(columns[at]) > 0] if texts[1:] else texts
    headed = [at for at, name in enumerate(names) if name in _TEXT_COLUMNS]
    if headed and not (english and set(headed) & set(texts) - set(english)):
        return names, start

    def wordiness(at: int) -> int:
        return sum(
            cell.count(" ") * (3 if cell.endswith((".", "?", "!")) else 1) for cell in columns[at]
        )

    text = max(set(english) & set(headed) or english or texts or [0], key=wordiness)
    return [
        "text" if at == text else "" if at in headed else name for at, name in enumerate(names)
    ], start


def _excerpt(fields: Mapping[str, str]) -> Excerpt:
    levels = (fields.get(name, "").strip().upper() for name in _LEVEL_COLUMNS)
    level = next((level for level in levels if level in LEVELS), None)
    return Excerpt(_first(fields, *_TEXT_COLUMNS), _credit(fields), level, is_article=True)


def _credit(fields: Mapping[str, str]) -> Credit:
    title, link = fields.get("title", ""), _first(fields, "url", "link")
    if _WIKIPEDIA.match(link):
        site = "Simple English Wikipedia" if "//simple." in link else "Wikipedia"
        return Credit(site, title and f"editors of “{title}”", "CC BY-SA 3.0", link)
    if pair := _ATTRIBUTION.match(_first(fields, "credit", "attribution")):
        return Credit("Tatoeba", pair[2] or "", "CC BY 2.0 FR", _TATOEBA_LINK + pair[1])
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


def _tatoeba(path: Path) -> Iterator[Excerpt]:
    """Tab-separated with no quoting: a backslash escapes, and \\N is null."""
    with open_text(path) as file:
        for line in lines(path, file):
            row = _TATOEBA_ROW.fullmatch(line.replace("\\\t", " "))
            if row is None:
                yield Excerpt(line, is_article=False)
                continue
            number, language, text, fourth, more = row.groups()
            # The detailed export has the owner there; the CC0 one ends with a date.
            author = fourth if more and fourth != "\\N" else ""
            is_free = not more and re.match(r"\d{4}-", fourth or "")
            licence = "CC0 1.0" if is_free else "CC BY 2.0 FR"
            credit = Credit("Tatoeba", author, licence, _TATOEBA_LINK + number)
            yield Excerpt(
                re.sub(r"\\(.)", r"\1", text), credit, is_article=False, foreign=language != "eng"
            )
