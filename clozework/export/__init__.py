"""Turns tests into files. To add a format, write its module and give it a line in FORMATS."""

import re
from collections.abc import Sequence
from pathlib import Path

from clozework.errors import ClozeworkError, unknown
from clozework.export import (
    anki,
    csv_file,
    docx_file,
    h5p,
    html_quiz,
    json_file,
    moodle,
    pdf,
    qti,
    xlsx,
)
from clozework.export.format import PAPERS, Export, Format, Plan, Quiz, Refusal
from clozework.export.holding import what_is_held
from clozework.export.json_file import read_json
from clozework.export.warnings import Blocked, answers_shown, blocked_words
from clozework.items import Test
from clozework.progress import Progress, silent

__all__ = [
    "FORMATS",
    "PAPERS",
    "Export",
    "Plan",
    "Refusal",
    "export",
    "find_format",
    "format_of",
    "plan",
    "read_json",
]

FORMATS: dict[str, Format] = {
    "pdf": pdf.FORMAT,
    "docx": docx_file.FORMAT,
    "html": html_quiz.FORMAT,
    "moodle": moodle.FORMAT,
    "h5p": h5p.FORMAT,
    "h5p-dictation": h5p.DICTATION_FORMAT,
    "qti": qti.FORMAT,
    "anki": anki.FORMAT,
    "xlsx": xlsx.FORMAT,
    "csv": csv_file.FORMAT,
    "json": json_file.FORMAT,
}

MAX_TITLE = 200
_REFUSALS_SHOWN = 20


def plan(tests: Sequence[Test], format: str, *, blocked: Blocked | None = None) -> Plan:
    """Says, without writing anything, which items the format cannot hold and why.

    `blocked` says whether a text holds a word that the teacher keeps out of tests.
    """
    chosen = find_format(format)
    results = [what_is_held(test, chosen) for test in tests]
    held = [test for test, _ in results if test.items]
    refusals = tuple(refusal for _, refused in results for refusal in refused)
    warnings = blocked_words(held, blocked) if blocked else []
    if chosen.on_paper:
        warnings += answers_shown(held)
    return Plan(tuple(held), refusals, chosen.note(held) if held else "", tuple(warnings))


def export(
    title: str,
    tests: Sequence[Test],
    format: str,
    *,
    leave_out: bool = False,
    paper: str = PAPERS[0],
    blocked: Blocked | None = None,
    progress: Progress = silent,
) -> Export:
    """The tests as a file. An item that the format cannot hold is an error, unless `leave_out`."""
    if paper.lower() not in PAPERS:
        raise unknown("paper size", paper, PAPERS)
    chosen, planned = find_format(format), plan(tests, format, blocked=blocked)
    if planned.refusals and not (leave_out and planned.tests):
        raise ClozeworkError(_refusal_message(chosen, planned))
    if not planned.tests:
        raise ClozeworkError(f'"{title}" has no approved items to export. Approve some first.')
    title = " ".join("".join(c if c.isprintable() else " " for c in title).split()) or "Cloze test"
    if len(title) > MAX_TITLE:
        raise ClozeworkError(f"The title has {len(title)} characters. Shorten it to {MAX_TITLE}.")

    data = chosen.write(Quiz(title, planned.tests, progress, paper.lower()))
    stem = re.sub(r"[^\w-]+", "-", title).strip("-")[:60] or "tests"
    return Export(stem + chosen.name_ending + chosen.suffix, data, planned)


def find_format(format: str) -> Format:
    if format.lower() not in FORMATS:
        raise unknown("format", format, FORMATS)
    return FORMATS[format.lower()]


def format_of(path: str | Path) -> str:
    for name, entry in FORMATS.items():
        if entry.suffix == Path(path).suffix.lower():
            return name
    raise ClozeworkError(
        f'"{path}" does not show the format. '
        f"Add --format, or in Python `format`: {', '.join(FORMATS)}."
    )


def _refusal_message(chosen: Format, planned: Plan) -> str:
    refusals = planned.refusals
    listed = [f"  {refusal.sentence!r}: {refusal.reason}" for refusal in refusals[:_REFUSALS_SHOWN]]
    if len(refusals) > len(listed):
        listed.append(f"  and {len(refusals) - len(listed)} more")
    advice = "Choose another format" + (
        ", or export the rest with --leave-out" if planned.tests else ""
    )
    return "\n".join([f"{chosen.label} cannot hold these items:", *listed, f"{advice}."])
