"""The parsers written in C and Rust, run as a program by `files.parsed`.

A damaged or hugely expanding file can make them crash or take all the memory, which here ends
only this process. It reads the file on standard input and prints one JSON value a line.
"""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

MOST_MEMORY = 2_000_000_000
_COLUMN_GAP = 0.75  # of a line's height; a space is about a quarter
_WORD = re.compile(r"[a-z](?![.)])")  # in the middle of a phrase, and no option's letter


def pdf() -> Iterator[list[str]]:
    """Each page's lines."""
    from pypdfium2 import PdfDocument

    for page in PdfDocument(sys.stdin.buffer.read()):
        yield page.get_textpage().get_text_range().splitlines()


def pdf_with_tabs() -> Iterator[list[str]]:
    """Each page's lines, with a tab for each space as wide as those between a table's columns.
    A cell that wraps stays in its row."""
    from pypdfium2 import PdfDocument

    for page in PdfDocument(sys.stdin.buffer.read()):
        rows: list[_Line] = []
        has_wrapped = False
        for line in _lines(page.get_textpage()):
            row = rows[-1] if rows else _Line()
            if "\t" in row.text and abs(line.left - row.last_cell) < 1 and _WORD.match(line.text):
                row.text, has_wrapped = f"{row.text.rstrip()} {line.text}", True
            elif has_wrapped and abs(line.top - row.top) < 1:  # back up, to the next cell
                row.text, row.last_cell = f"{row.text}\t{line.text}", line.last_cell
            else:
                rows.append(line)
                has_wrapped = False
        yield [row.text for row in rows]


@dataclass
class _Line:
    text: str = ""
    top: float = 0
    left: float = 0
    last_cell: float = 0  # its left edge


def _lines(content: Any) -> Iterator[_Line]:
    line, last_edge = _Line(), None
    for place in range(content.count_chars()):
        character = content.get_text_range(place, 1) or "\ufffe"
        if character == "\n":
            yield line
            line, last_edge = _Line(), None
            continue
        if character in "\x02\ufffe":
            last_edge = None
        elif not character.isspace():
            left, bottom, right, top = content.get_charbox(place, loose=True)
            if not line.text.strip():
                line.top, line.left, line.last_cell = top, left, left
            elif last_edge is not None and left - last_edge > _COLUMN_GAP * (top - bottom):
                line.text, line.last_cell = line.text.removesuffix(" ") + "\t", left
            last_edge = right
        line.text += character.strip("\r")
    yield line


def workbook() -> Iterator[list[list[str]]]:
    """Each sheet's rows, without the empty ones."""
    from python_calamine import CalamineWorkbook

    book = CalamineWorkbook.from_filelike(sys.stdin.buffer)
    for name in book.sheet_names:
        rows = book.get_sheet_by_name(name, load_merged_cells=False).to_python()
        yield [list(map(_cell, row)) for row in rows if row.count("") < len(row)]


def _cell(value: object) -> str:
    if isinstance(value, bool):  # a spreadsheet makes the word "true" a value
        return str(value).lower()
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def parquet() -> Iterator[list[dict[str, str | None]]]:
    """Batches of records, with their text fields alone."""
    from arro3.core import DataType
    from arro3.io import read_parquet

    kinds = (DataType.string(), DataType.large_string(), DataType.string_view())
    for batch in read_parquet(sys.stdin.buffer):
        names = [name for name in batch.column_names if batch.field(name).type in kinds]
        columns = (batch.column(name).to_pylist() for name in names)
        yield [dict(zip(names, values, strict=True)) for values in zip(*columns, strict=True)]


if __name__ == "__main__":
    with suppress(ImportError, ValueError):  # not every system has such a limit
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    parsers = {parser.__name__: parser for parser in (pdf, pdf_with_tabs, workbook, parquet)}
    for value in parsers[sys.argv[1]]():
        print(json.dumps(value))
