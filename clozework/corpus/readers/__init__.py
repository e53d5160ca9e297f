"""Files as people save them, read as excerpts, text or tables."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

from clozework.corpus.excerpt import Excerpt
from clozework.corpus.readers import records
from clozework.corpus.readers.documents import DOCUMENTS, prose
from clozework.corpus.readers.files import kind_of, read_markup, reading_errors
from clozework.corpus.readers.subtitles import subtitles
from clozework.corpus.readers.tables import SPREADSHEETS, read_columns, read_table
from clozework.corpus.scrubbing import clean_text
from clozework.errors import ClozeworkError

__all__ = [
    "KINDS",
    "is_supported",
    "pasted_excerpts",
    "read_columns",
    "read_excerpts",
    "read_layout",
    "read_table",
    "read_text",
]

LONGEST_TEXT = 20_000_000  # characters, where a whole text is held in memory


def _document(path: Path) -> Iterator[Excerpt]:
    for part in DOCUMENTS[kind_of(path)](path, False):
        yield from prose(StringIO(part))


KINDS: dict[str, Callable[[Path], Iterator[Excerpt]]] = {
    "txt": records.plain,
    **dict.fromkeys(DOCUMENTS, _document),
    **dict.fromkeys(("srt", "vtt", "ass", "ssa"), subtitles),
    **dict.fromkeys(("csv", "tsv", *SPREADSHEETS), records.table),
    **dict.fromkeys(records.RECORD_KINDS, records.records),
}


def is_supported(path: Path) -> bool:
    return bool(path.suffix) and kind_of(path) in KINDS


def read_excerpts(path: str | Path, clean: Callable[[str], str] = clean_text) -> Iterator[Excerpt]:
    """A file of any supported kind as clean text, a piece at a time."""
    path = _of_a_known_kind(path)
    with reading_errors(path):
        for excerpt in KINDS[kind_of(path)](path):
            text = clean(excerpt.text)
            yield excerpt if text == excerpt.text else replace(excerpt, text=text)


def pasted_excerpts(text: str) -> Iterator[Excerpt]:
    """The same as from a text file that holds it."""
    with TemporaryDirectory() as scratch:
        path = Path(scratch, "Pasted text")
        # A browser can send half an emoji.
        path.write_text(text, encoding="utf-8-sig", errors="replace", newline="")
        yield from read_excerpts(path)


def read_layout(path: str | Path) -> str:
    """A document's lines as they stand, with tabs between cells and "# " before headings."""
    path = _of_a_known_kind(path)
    with reading_errors(path):
        if kind_of(path) in DOCUMENTS:
            return "\n\n".join(DOCUMENTS[kind_of(path)](path, True))
        return read_markup(path)


def read_text(path: str | Path, clean: Callable[[str], str] = clean_text) -> str:
    parts, length = [], 0
    for excerpt in read_excerpts(path, clean):
        parts.append(excerpt.text.strip())
        length += len(excerpt.text)
        if length > LONGEST_TEXT:
            raise ClozeworkError(
                f"{Path(path).name} is longer than {LONGEST_TEXT:,} characters. Use a part of it."
            )
    if not any(parts):
        raise ClozeworkError(
            f"{Path(path).name} has no text in it. Check that it is the right file."
        )
    return "\n\n".join(parts)


def _of_a_known_kind(path: str | Path) -> Path:
    path = Path(path)
    if kind_of(path) not in KINDS:
        raise ClozeworkError(
            f"{path.name} is not a kind of file that clozework reads. "
            f"Save it as one of: {', '.join(KINDS)}."
        )
    return path
