"""An Excel workbook whose text stays text: no formulas, dates or TRUE."""

import io
from collections.abc import Iterable

from clozework.export import checks
from clozework.export.format import Format
from clozework.export.table import Cells, rows
from clozework.items import Item, Test

_LONGEST_CELL = 32_767
_WIDEST_COLUMN = 60


def xlsx_bytes(table: Iterable[Cells]) -> bytes:
    """The first row is the header."""
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book = Workbook()
    (sheet,) = book.worksheets
    for row in table:
        sheet.append(row)
    for column in sheet.columns:
        column[0].font = Font(bold=True)
        width = max(len(str(cell.value or "")) for cell in column) + 4
        sheet.column_dimensions[column[0].column_letter].width = min(width, _WIDEST_COLUMN)
        for cell in column:
            if isinstance(cell.value, str):
                cell.data_type, cell.number_format = "s", "@"
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = sheet.dimensions
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def _suits_a_cell(test: Test, item: Item) -> str | None:
    if len(checks.all_text(test, item)) > _LONGEST_CELL:
        return f"An Excel cell holds at most {_LONGEST_CELL:,} characters. Shorten the sentence."
    return None


FORMAT = Format(
    label="Excel workbook",
    suffix=".xlsx",
    advice="One row an item, for Excel, LibreOffice or Google Sheets. It holds no audio.",
    write=lambda quiz: xlsx_bytes(rows(quiz.tests)),
    checks=(checks.printable, _suits_a_cell),
)
