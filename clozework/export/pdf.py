"""The worksheet as PDF, set by Typst from `templates/worksheet.typ`."""

import json
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from clozework.errors import ClozeworkError
from clozework.export import checks
from clozework.export.format import Format, Quiz
from clozework.export.worksheet import ADVICE, worksheet
from clozework.items import Item, Test

if TYPE_CHECKING:
    from typst import Fonts

_TEMPLATE = Path(__file__).parent / "templates" / "worksheet.typ"
_PROBE = b"#json(bytes(sys.inputs.data))"


def _write(quiz: Quiz) -> bytes:
    if missing := _without_a_font(quiz.title):
        raise ClozeworkError(f"The title cannot be printed. {missing}")
    sheet = asdict(worksheet(quiz.title, quiz.tests))
    return _compile(_TEMPLATE.read_bytes(), sheet | {"paper": quiz.paper})


@cache
def _fonts() -> "Fonts":
    """Typst's own, for Latin, Greek and Cyrillic, and this computer's for other scripts."""
    from typst import Fonts

    return Fonts()


def _compile(template: bytes, data: object) -> bytes:
    import typst

    # Text arrives as data, never as markup. PDF/A makes a missing glyph an error, not a box.
    return typst.compile(
        template,
        font_paths=_fonts(),
        sys_inputs={"data": json.dumps(data)},
        pdf_standards="a-2b",
    )


@cache
def _has_a_font(character: str) -> bool:
    from typst import TypstError

    try:
        _compile(_PROBE, f"a{character}a")
    except TypstError:
        return False
    return True


def _without_a_font(text: str) -> str | None:
    for character in text:
        if not character.isascii() and not _has_a_font(character):
            return (
                f"No font on this computer has {character!r} (U+{ord(character):04X}). "
                "Install one that has, or export as DOCX."
            )
    return None


def _can_be_set(test: Test, item: Item) -> str | None:
    return _without_a_font(checks.all_text(test, item))


FORMAT = Format(
    label="Worksheet (PDF)",
    suffix=".pdf",
    advice=f"Ready to print. {ADVICE}",
    on_paper=True,
    write=_write,
    checks=(checks.printable, checks.solvable, _can_be_set),
)
