"""Files as people save them, read as passages, text, tables or word lists."""

from collections.abc import Callable, Iterator
from pathlib import Path

from clozework.corpus.passage import Passage
from clozework.corpus.readers import documents, records
from clozework.corpus.readers.documents import prose
from clozework.corpus.readers.files import kind_of, reading_errors
from clozework.corpus.readers.tables import SPREADSHEETS, read_columns, read_sheets, read_table
from clozework.corpus.readers.word_lists import split_words, words_in_sheets
from clozework.errors import ClozeworkError

__all__ = [
    "KINDS",
    "is_supported",
    "prose",
    "read_columns",
    "read_passages",
    "read_table",
    "read_text",
    "read_words",
    "split_words",
]

LONGEST_TEXT = 20_000_000  # characters, where a whole text is held in memory

KINDS: dict[str, Callable[[Path], Iterator[Passage]]] = {
    "txt": records.plain,
    **dict.fromkeys(("md", "markdown"), documents.markdown),
    **dict.fromkeys(("html", "htm", "xhtml"), documents.html),
    "docx": documents.docx,
    "pdf": documents.pdf,
    "epub": documents.epub,
    **dict.fromkeys(("csv", "tsv", *SPREADSHEETS), records.table),
    **dict.fromkeys(("jsonl", "ndjson"), records.jsonl),
    "parquet": records.parquet,
}


def is_supported(path: Path) -> bool:
    return bool(path.suffix) and kind_of(path) in KINDS


def read_passages(path: str | Path) -> Iterator[Passage]:
    """A file of any supported kind, a piece at a time."""
    path = Path(path)
    if kind_of(path) not in KINDS:
        raise ClozeworkError(
            f"{path.name} is not a kind of file that clozework reads. "
            f"Save it as one of: {', '.join(KINDS)}."
        )
    with reading_errors(path):
        yield from KINDS[kind_of(path)](path)


def read_text(path: str | Path) -> str:
    parts, length = [], 0
    for passage in read_passages(path):
        parts.append(passage.text.strip())
        length += len(passage.text)
        if length > LONGEST_TEXT:
            raise ClozeworkError(
                f"{Path(path).name} is longer than {LONGEST_TEXT:,} characters. Use a part of it."
            )
    if not any(parts):
        raise ClozeworkError(
            f"{Path(path).name} has no text in it. Check that it is the right file."
        )
    return "\n\n".join(parts)


def read_words(path: str | Path) -> list[str]:
    """The words and phrases of a word list or syllabus, once each and in order."""
    if kind_of(Path(path)) in ("txt", "csv", "tsv", *SPREADSHEETS):
        found = words_in_sheets(read_sheets(path))
    else:
        found = split_words(read_text(path))
    if not found:
        raise ClozeworkError(f"{Path(path).name} has no words in it. Give one a line.")
    return found
