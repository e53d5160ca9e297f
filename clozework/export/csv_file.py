"""CSV that Excel opens as it is."""

import csv
import io
from collections.abc import Iterable

from clozework.export.format import Format
from clozework.export.table import Cells, rows

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\0")


def csv_bytes(table: Iterable[Cells]) -> bytes:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    file = io.StringIO()
    csv.writer(file).writerows(map(_inert, row) for row in table)
    return file.getvalue().encode("utf-8-sig")


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell


FORMAT = Format(
    label="CSV",
    suffix=".csv",
    advice="One row an item, for any spreadsheet or for pandas. It holds no audio.",
    write=lambda quiz: csv_bytes(rows(quiz.tests)),
)
