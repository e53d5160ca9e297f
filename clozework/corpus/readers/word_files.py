"""A Word document as simple HTML, so that it is read as a web page is."""

import re
import zipfile
from collections.abc import Iterator
from html import escape
from typing import IO, Any

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_TAGS = {"tbl": "table", "tr": "tr", "tc": "td"}
_CHARACTERS = {"tab": "\t", "br": "<br>", "cr": "<br>", "noBreakHyphen": "-"}
# Formatting, tracked deletions, and the second copy of a text box that old versions show.
_NOT_TEXT = ("pPr", "rPr", "del", "moveFrom", "Fallback")


def as_html(content: IO[bytes]) -> str:
    from docx.oxml import parse_xml

    with zipfile.ZipFile(content) as archive:
        name = next(n for n in archive.namelist() if re.fullmatch(r"word/document\d*\.xml", n))
        return "".join(_markup(parse_xml(archive.read(name))))


def _markup(parent: Any) -> Iterator[str]:
    for element in parent.iterchildren("{*}*"):
        name = element.tag.rpartition("}")[2]
        if name == "t":
            yield escape(element.text or "")
        elif name in _CHARACTERS:
            yield _CHARACTERS[name]
        elif name == "r":
            yield _run(element)
        elif name == "p":
            is_heading = _setting(element, "pPr", "pStyle").startswith(("Heading", "Title"))
            tag = "h2" if is_heading else "p"
            yield f"<{tag}>{''.join(_markup(element))}</{tag}>"
        elif name in _TAGS:
            yield f"<{_TAGS[name]}>{''.join(_markup(element))}</{_TAGS[name]}>"
        elif name not in _NOT_TEXT:
            yield from _markup(element)


def _run(run: Any) -> str:
    text = "".join(_markup(run))
    if _setting(run, "rPr", "vertAlign") == "superscript":
        return f"<sup>{text}</sup>"
    is_underlined = _setting(run, "rPr", "u") not in ("", "none")
    return " ____ " if is_underlined and text.isspace() and text != " " else text  # a gap


def _setting(element: Any, group: str, name: str) -> str:
    found = element.find(f"{_W}{group}/{_W}{name}")
    return "" if found is None else found.get(f"{_W}val", "on")
