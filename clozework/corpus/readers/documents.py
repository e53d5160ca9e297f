"""Running text: plain, Markdown, HTML, Word, PDF and EPUB."""

import posixpath
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator
from io import StringIO
from pathlib import Path
from typing import IO
from urllib.parse import unquote

from clozework.corpus.passage import Passage
from clozework.corpus.readers import native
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
    "pre:has(code), figcaption, sup:has(a), [hidden]"
)
_BLOCKS = re.compile(
    r"p|div|h\d|li|d[td]|t[dhr]|[ou]l|table|blockquote|section|article|header|caption|hr"
)
_FRONT_MATTER = re.compile(r"\A---\n(?:\w[\w -]*:.*\n(?:[ -] .*\n)*)+---\n")
_PAGE_NUMBER = re.compile(r"\W*(?:page )?\d+(?: (?:of|/) \d+)?\W*", re.IGNORECASE)


def prose(file: IO[str]) -> Iterator[Passage]:
    """Long text comes in pieces, cut between paragraphs where it has any."""
    text = file.read(_PIECE)
    while more := file.read(_PIECE):
        cuts = (text.rfind(mark, len(text) // 2) + 1 for mark in _PLACES_TO_CUT)
        cut = next(filter(None, cuts), len(text))
        yield Passage(text[:cut])
        text = text[cut:] + more
    yield Passage(text)


def markdown(path: Path) -> Iterator[Passage]:
    from markdown_it import MarkdownIt

    source = _FRONT_MATTER.sub("", read_markup(path))
    # A line break may be wrapping or the end of a line in a list; the splitter tells which.
    parser = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
    return prose(StringIO(_visible_text(parser.render(source))))


def html(path: Path) -> Iterator[Passage]:
    return prose(StringIO(_visible_text(read_markup(path))))


def docx(path: Path) -> Iterator[Passage]:
    import mammoth

    content = read_document(path, LARGEST_MARKUP)
    page = mammoth.convert_to_html(content, convert_image=lambda image: [])
    return prose(StringIO(_visible_text(page.value)))


def epub(path: Path) -> Iterator[Passage]:
    from defusedxml.ElementTree import fromstring

    with zipfile.ZipFile(read_document(path, LARGEST_MARKUP)) as book:

        def part(name: str) -> bytes:
            check_size(path, book.getinfo(name).file_size, LARGEST_MARKUP)
            return book.read(name)

        index = fromstring(part("META-INF/container.xml")).find(".//{*}rootfile").get("full-path")
        package = fromstring(part(index))
        files = {item.get("id"): item.get("href") for item in package.iterfind(".//{*}item")}
        chapters = (files[chapter.get("idref")] for chapter in package.iterfind(".//{*}itemref"))
        for chapter in dict.fromkeys(chapters):
            name = posixpath.join(posixpath.dirname(index), unquote(chapter))
            yield from prose(StringIO(_visible_text(part(posixpath.normpath(name)))))


def pdf(path: Path) -> Iterator[Passage]:
    pages = list(parsed(path, native.pdf, read_document(path)))
    if not any(line.strip() for page in pages for line in page):
        raise ClozeworkError(
            f"{path.name} has no text in it, only pictures of pages. "
            "Run text recognition (OCR) on it first."
        )
    text = "\n".join(_without_margins(pages))
    # PDFium marks a hyphen that it found at the end of a line.
    return prose(StringIO(re.sub(r"(\w+)[\x02\ufffe]\n?(\w+)", _rejoined, text)))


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


def _rejoined(halves: re.Match[str]) -> str:
    from wordfreq import zipf_frequency

    whole = "".join(halves.groups())
    is_compound = zipf_frequency(whole, "en") < 2.5 and all(
        zipf_frequency(half, "en") > 3.5 for half in halves.groups()
    )
    return "-".join(halves.groups()) if is_compound else whole


def _visible_text(markup: str | bytes) -> str:
    from bs4 import BeautifulSoup, UnusualUsageWarning

    with warnings.catch_warnings(action="ignore", category=UnusualUsageWarning):
        page = BeautifulSoup(markup, "html.parser")
    for element in page.select(_NOT_PROSE):
        element.decompose()
    parts = []
    # Walked with a stack, since unclosed tags nest deeper than Python may recurse.
    pending: list = [page]
    while pending:
        node = pending.pop()
        if node is None:
            parts.append("\n\n")
        elif node.name is None:
            parts.append(re.sub(r"\s+", " ", node.get_text()))
        elif node.name == "pre":
            parts.append(f"\n\n{node.get_text()}\n\n")
        elif node.name == "br":
            parts.append("\n")
        else:
            edge = [None] if _BLOCKS.fullmatch(node.name) else []
            pending += [*edge, *reversed(node.contents), *edge]
    text = re.sub(r" *\n *", "\n", re.sub(r" {2,}", " ", "".join(parts)))
    return re.sub(r"\n{3,}", "\n\n", text).strip()
