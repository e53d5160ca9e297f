"""Documents: Markdown, HTML, Word, PDF and EPUB.

Each is read as running text or, `laid_out`, with tabs between a table's cells and "# " before
a heading, for a word list or a test.
"""

import posixpath
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any
from urllib.parse import unquote

from clozework.corpus.excerpt import Excerpt
from clozework.corpus.readers import native, word_files
from clozework.corpus.readers.files import (
    LARGEST_MARKUP,
    check_size,
    parsed,
    read_document,
    read_markup,
)
from clozework.errors import ClozeworkError

_PIECE = 200_000  # characters: longer than any article, and little memory
_PLACES_TO_CUT = ("\n\n", ".\n", "\n", ". ", " ")
_NOT_PROSE = (
    "head, script, style, noscript, template, svg, nav, aside, footer, button, select, "
    "pre:has(code), figcaption, sup:has(a), a:has(sup), rt, [hidden], [role=doc-noteref], "
    r"[epub\:type~=noteref], [epub\:type~=footnote], [epub\:type~=pagebreak]"
)
_BLOCKS = re.compile(
    r"p|div|h\d|li|d[td]|t[dhr]|[ou]l|table|blockquote|section|article|header|caption|hr"
)
_NOTE_NUMBER = re.compile(r"^\W*(?:\d{1,3}(?:\W+\d{1,3})*|[a-z*†‡])\W*$")
_FRONT_MATTER = re.compile(r"\A---\n(?:\w[\w -]*:.*\n(?:[ -] .*\n)*)+---\n")
_PAGE_NUMBER = re.compile(r"\W*(?:page )?\d+(?: (?:of|/) \d+)?\W*", re.IGNORECASE)


def prose(file: IO[str]) -> Iterator[Excerpt]:
    """Long text comes in pieces, cut between paragraphs where it has any."""
    text = file.read(_PIECE)
    while more := file.read(_PIECE):
        cuts = (text.rfind(mark, len(text) // 2) + 1 for mark in _PLACES_TO_CUT)
        cut = next(filter(None, cuts), len(text))
        yield Excerpt(text[:cut])
        text = text[cut:] + more
    yield Excerpt(text)


def markdown(path: Path, laid_out: bool) -> Iterator[str]:
    from markdown_it import MarkdownIt

    source = _FRONT_MATTER.sub("", read_markup(path))
    source = re.sub(r"\[\^\w+\](?::.*)?", "", source)  # footnotes
    if laid_out:  # a line of underscores is a gap, and a question keeps its number
        source = re.sub(r"_{2,}", lambda gap: r"\_" * len(gap[0]), source)
        source = re.sub(r"(?m)^( *\d+)([.)])", r"\1\\\2", source)
    # A line break may be wrapping or the end of a line in a list; the splitter tells which.
    parser = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
    yield _visible_text(parser.render(source), laid_out)


def html(path: Path, laid_out: bool) -> Iterator[str]:
    yield _visible_text(read_markup(path), laid_out)


def docx(path: Path, laid_out: bool) -> Iterator[str]:
    markup = word_files.as_html(read_document(path, LARGEST_MARKUP), numbered=laid_out)
    yield _visible_text(markup, laid_out)


def epub(path: Path, laid_out: bool) -> Iterator[str]:
    from docx.oxml import parse_xml  # it expands no entities

    with zipfile.ZipFile(read_document(path, LARGEST_MARKUP)) as book:

        def part(name: str) -> bytes:
            check_size(path, book.getinfo(name).file_size, LARGEST_MARKUP)
            return book.read(name)

        index = parse_xml(part("META-INF/container.xml")).find(".//{*}rootfile").get("full-path")
        package = parse_xml(part(index))
        files = {item.get("id"): item.get("href") for item in package.iterfind(".//{*}item")}
        chapters = (files[chapter.get("idref")] for chapter in package.iterfind(".//{*}itemref"))
        for chapter in dict.fromkeys(chapters):
            name = posixpath.join(posixpath.dirname(index), unquote(chapter))
            yield _visible_text(part(posixpath.normpath(name)), laid_out)


def pdf(path: Path, laid_out: bool) -> Iterator[str]:
    parser = native.pdf_with_tabs if laid_out else native.pdf
    pages = list(parsed(path, parser, read_document(path)))
    if not any(line.strip() for page in pages for line in page):
        raise ClozeworkError(
            f"{path.name} has no text in it, only pictures of pages. "
            "Run text recognition (OCR) on it first."
        )
    text = "\n".join(line.rstrip() for line in _without_margins(pages))
    # PDFium marks a hyphen that it found at the end of a line.
    yield re.sub(r"[\x02\ufffe]\n?", "-\n", text)


DOCUMENTS: dict[str, Callable[[Path, bool], Iterator[str]]] = {
    **dict.fromkeys(("md", "markdown"), markdown),
    **dict.fromkeys(("html", "htm", "xhtml"), html),
    "docx": docx,
    "pdf": pdf,
    "epub": epub,
}


def _without_margins(pages: list[list[str]]) -> Iterator[str]:
    """Page numbers and running heads would land in the middle of sentences."""

    def shape(line: str) -> str:
        return re.sub(r"\d+", "0", line.strip())

    margins = Counter(edge for page in pages for edge in {*map(shape, page[:2] + page[-2:])})
    for page in pages:
        for number, line in enumerate(page):
            at_edge = number < 2 or number >= len(page) - 2
            repeats = margins[shape(line)] >= max(2, len(pages) / 3) and not line.endswith(".")
            if not (at_edge and (repeats or _PAGE_NUMBER.fullmatch(line))):
                yield line


def _visible_text(markup: str | bytes, laid_out: bool) -> str:
    from bs4 import BeautifulSoup, UnusualUsageWarning

    with warnings.catch_warnings(action="ignore", category=UnusualUsageWarning):
        page = BeautifulSoup(markup, "html.parser")
    for element in page.select(_NOT_PROSE):
        element.decompose()
    for raised in page.find_all("sup", string=_NOTE_NUMBER):
        if not re.search(r"\d ?(?:[kc]?m)?$", str(raised.previous_element)[-9:]):  # as in 5 km²
            raised.decompose()
    text = re.sub(r" *\n *", "\n", re.sub(r" {2,}", " ", _text_of(page, laid_out)))
    return re.sub(r"\n{3,}", "\n\n", text).strip("\n ")


def _text_of(root: Any, laid_out: bool) -> str:
    parts = []
    # Walked with a stack, since unclosed tags nest deeper than Python may recurse.
    pending: list = [root]
    while pending:
        node = pending.pop()
        if node is None:
            parts.append("\n\n")
        elif node.name is None:
            spaces = r"\s*\n\s*" if laid_out else r"\s+"
            parts.append(re.sub(spaces, " ", node.get_text()))
        elif node.name == "pre":
            parts.append(f"\n\n{node.get_text()}\n\n")
        elif node.name == "br":
            parts.append("\n")
        elif laid_out and node.name == "tr" and not node.find("tr"):
            parts.append(f"\n{_row(node)}\n")
        elif laid_out and re.fullmatch(r"h\d", node.name):
            parts.append(f"\n\n# {' '.join(node.get_text().split())}\n\n")
        else:
            edge = [None] if _BLOCKS.fullmatch(node.name) else []
            pending += [*edge, *reversed(node.contents), *edge]
    return "".join(parts)


def _row(row: Any) -> str:
    """A row of one cell is only a frame round its lines."""
    cells = [_text_of(cell, False).strip() for cell in row.find_all(["td", "th"], recursive=False)]
    return cells[0] if len(cells) == 1 else "\t".join(re.sub(r"\s*\n\s*", "; ", c) for c in cells)
