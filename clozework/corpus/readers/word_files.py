"""A Word document as simple HTML, so that it is read as a web page is."""

import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from html import escape
from itertools import islice
from string import ascii_lowercase
from typing import IO, Any

_TAGS = {"tbl": "table", "tr": "tr", "tc": "td"}
_CHARACTERS = {
    "tab": "\t",
    "ptab": "\t",
    "sym": "\t",  # an arrow or a box from a font of symbols
    "br": "<br>",
    "cr": "<br>",
    "noBreakHyphen": "-",
}
# Formatting, tracked deletions, furigana, and the second copy of a text box for old versions.
_NOT_TEXT = ("pPr", "rPr", "del", "moveFrom", "rt", "Fallback")
_GAP = " ____ "
_LEADERS = {"underscore": _GAP, "heavy": _GAP, "dot": " ...... "}
_RULED = "\0"  # stands for an underlined space until its paragraph is whole
_MOST_COLUMNS = 63  # Word's own limit


def as_html(content: IO[bytes], *, numbered: bool) -> str:
    """With `numbered`, the numbers and letters of Word's own lists are written out."""
    from docx.oxml import parse_xml

    with zipfile.ZipFile(content) as archive:
        names = archive.namelist()
        main = next(name for name in names if re.fullmatch(r"word/document\d*\.xml", name))
        body, styles, lists = (
            parse_xml(archive.read(name) if name in names else "<none/>")
            for name in (main, "word/styles.xml", "word/numbering.xml")
        )
    return "".join(_Converter(styles, _list_formats(lists) if numbered else {}).markup(body))


class _Converter:
    def __init__(self, styles: Any, list_formats: dict[tuple[str, str], str]) -> None:
        self._styles = {_attribute(each, "styleId"): each for each in styles.iterfind("{*}style")}
        self._list_formats = list_formats
        self._counts: dict[str, dict[str, int]] = defaultdict(dict)  # by list and level
        self._text_boxes: list[Any] = []

    def markup(self, parent: Any) -> Iterator[str]:
        for element in parent.iterchildren("{*}*"):
            name = element.tag.rpartition("}")[2]
            if name == "t":
                yield escape(element.text or "")
            elif name in _CHARACTERS:
                yield _CHARACTERS[name]
            elif name == "r":
                yield self._run(element)
            elif name == "p":
                yield self._paragraph(element)
            elif name == "txbxContent":
                self._text_boxes.append(element)
            elif name == "sdt" and _is_on(element, "sdtPr/showingPlcHdr"):
                yield _GAP  # a box to type in, which says "Click here"
            elif name in _TAGS:
                yield f"<{_TAGS[name]}>{''.join(self.markup(element))}</{_TAGS[name]}>"
                if element.getnext() is not None:  # the cells after a merged one keep their columns
                    span = int(_setting(element, "tcPr/gridSpan") or 1)
                    yield "<td></td>" * (min(span, _MOST_COLUMNS) - 1)
            elif name not in _NOT_TEXT:
                yield from self.markup(element)

    def _run(self, run: Any) -> str:
        text = "".join(self.markup(run))
        if _setting(run, "rPr/vertAlign") == "superscript":
            return f"<sup>{text}</sup>"
        is_ruled = _is_on(run, "rPr/u") and text.isspace()
        return _RULED * len(text.expandtabs()) if is_ruled else text

    def _paragraph(self, paragraph: Any) -> str:
        text = re.sub(f"{_RULED}{{2,}}", _GAP, "".join(self.markup(paragraph))).replace(_RULED, " ")
        leaders = {_attribute(tab, "leader") for tab in paragraph.iterfind("{*}pPr/{*}tabs/{*}tab")}
        if len(leaders) == 1:  # a tab draws a line, unless it only follows a number
            text = re.sub(r"(?<![.)])\t", _LEADERS.get(leaders.pop(), "\t"), text)
        # A style's id is in the language of the writer's Word, and its name in English.
        style_id = _setting(paragraph, "pPr/pStyle")
        style = self._styles.get(style_id, paragraph)
        if (_setting(style, "name") or style_id).lower().startswith(("heading", "title")):
            own = f"<h2>{text}</h2>"
        else:
            own = f"<p>{self._number(paragraph, style)}{text}</p>"
        boxes, self._text_boxes = self._text_boxes, []
        return own + "".join(part for box in boxes for part in self.markup(box))

    def _number(self, paragraph: Any, style: Any) -> str:
        name, level = (
            _setting(paragraph, path) or _setting(style, path) or "0"
            for path in ("pPr/numPr/numId", "pPr/numPr/ilvl")
        )
        count = self._counts[name].get(level, 0) + 1
        above = {other: n for other, n in self._counts[name].items() if other < level}
        self._counts[name] = above | {level: count}
        letter = ascii_lowercase[(count - 1) % 26]
        written = {
            "decimal": f"{count}. ",
            "lowerLetter": f"{letter}) ",
            "upperLetter": f"{letter.upper()}. ",
        }
        return written.get(self._list_formats.get((name, level), ""), "")


def _list_formats(lists: Any) -> dict[tuple[str, str], str]:
    """By list and level: "decimal", "bullet" and so on."""
    kinds = {_attribute(each, "abstractNumId"): each for each in lists.iterfind("{*}abstractNum")}
    return {
        (_attribute(each, "numId"), _attribute(level, "ilvl")): _setting(level, "numFmt")
        for each in lists.iterfind("{*}num")
        for level in islice(kinds.get(_setting(each, "abstractNumId"), each).iterfind("{*}lvl"), 9)
    }


def _setting(element: Any, path: str) -> str:
    found = element.find("{*}" + path.replace("/", "/{*}"))
    return "" if found is None else _attribute(found, "val") or "on"


def _is_on(element: Any, path: str) -> bool:
    return _setting(element, path) not in ("", "none", "0", "false")


def _attribute(element: Any, name: str) -> str:
    """In the element's own namespace, which differs in a Strict document."""
    return element.get(f"{element.tag.rpartition('}')[0]}}}{name}", "")
