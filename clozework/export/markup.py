"""HTML, XML and zip, as the learning platforms' formats need them."""

import html
import io
import re
import zipfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from xml.etree import ElementTree as ET

from clozework.export.presenting import audio_name, credit_text, credits, is_spoken
from clozework.items import Credit, Item, Test


def escape(text: str, special: str = "") -> str:
    """Text as HTML. Characters that are `special` to a format become entities too."""
    entities = {ord(character): f"&#{ord(character)};" for character in special}
    return re.sub(r"\r\n?|\n", "<br>", html.escape(text, quote=False).translate(entities))


def paragraphs(lines: Iterable[str]) -> str:
    return "".join(f"<p>{line}</p>" for line in lines if line)


def with_players(test: Test, lines: list[str], player: Callable[[str], str]) -> list[str]:
    """Platforms draw a player as a wide block, so it follows its sentence or the whole passage."""
    if not is_spoken(test):
        return lines
    players = [player(audio_name(item)) for item in test.items]
    if test.passage:
        return [*lines, *(f"Gap {number}: {each}" for number, each in enumerate(players, 1))]
    example, sentences = lines[: -len(players)], lines[-len(players) :]
    return [*example, *(part for pair in zip(sentences, players, strict=True) for part in pair)]


def credit_html(items: Sequence[Item], special: str = "") -> str:
    def linked(credit: Credit) -> str:
        text = escape(credit_text(credit), special)
        if not credit.link.startswith(("https://", "http://")):
            return text
        address = escape(credit.link, special + '"')
        return f'<a href="{address}" target="_blank">{text}</a>'

    named = "; ".join(map(linked, credits(items)))
    return named and f"Source: {named}"


def element(tag: str, /, *content: ET.Element | str, **attributes: str) -> ET.Element:
    node = ET.Element(tag, attributes)
    node.text = "".join(part for part in content if isinstance(part, str))
    node.extend([part for part in content if not isinstance(part, str)])
    return node


def xml_bytes(root: ET.Element) -> bytes:
    ET.indent(root)
    return ET.tostring(root, encoding="UTF-8", xml_declaration=True)


def zip_bytes(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()
