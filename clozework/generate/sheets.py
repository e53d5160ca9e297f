"""What a test sheet has besides its questions: a name line, marks and a worked example."""

import re

from clozework.corpus.scrubbing import scrub
from clozework.generate.gapped import LINE_OF_GAP

_LINE = r"[_.…/ -]*(?:__|\.{3}|…|-{3})[_.…/ -]*"
_FIELD = (
    r"(?:(?:student|pupil|teacher|full|first|last|family|candidate|your|total|final)(?:['’]s)? )?"
    r"(?:name|surname|class|date|score|marks?|points?|total|grade|group|form|teacher|school|level"
    r"|student|period|result|signature|number|no\.?|id)(?: (?:and|&) \w+)?"
)
_OUT_OF = r"(?:/|out of) ?\d+(?: (?:marks?|points?|pts))?"
_FIELDS = re.compile(
    rf"(?i)(?:(?:^|(?<=\t)){_FIELD} ?|\b{_FIELD} ?:\s?)(?>{_LINE})(?:\d+|{_OUT_OF})?"
    rf"(?=\s*(?:$|[,|]?\s*\w[\w '’]{{0,20}}[:_.…]))|(?:__|\.{{3}}|…)[_.…]* ?{_OUT_OF}"
)
_FORM_LINE = re.compile(rf"(?i)(?:{_FIELD} ?:?\s?(?>{_LINE})(?:\d+|{_OUT_OF})?[\s,|]*)+")
_MARKS = re.compile(
    r"(?i) ?(?:[(\[][^()\[\]\n]{0,20}\d ?(?:marks?|points?|pts?|p)\b[^()\[\]\n]{0,20}[)\]]"
    r"|[(\[](?:one|two|half a) (?:mark|point)[^()\[\]\n]{0,20}[)\]]"
    r"|[(\[](?:total|max|marks?|points?|score)\W[^()\[\]\n]{0,20}\d[)\]]"
    r"|[(\[][_. …]*/ ?\d+ ?[)\]]|[(\[][\d.½]+ ?[x×] ?[\d.= ]+[)\]]|\[[\d.½]{1,3}\](?! ?[_.…]{2}))"
)
_EXAMPLE = re.compile(
    r"(?i)\W*(?:(?:for )?example\b ?[:.–-]|example$|e\.g\.|ex ?[:.] (?!\d)|0[.)]? )"
)
_EXAMPLE_KEY = re.compile(r"(?im)^example\W*0\W+(?:[A-D]\W+)?([a-z'’]+)$")
_EXAMPLE_GAP = re.compile(rf"\(0\) ?{LINE_OF_GAP}")
_EMPTY_LINE = re.compile(r"(?:\(?\d{1,3}[.)]?\s*[_.…]{3,}\s*){2,}|[_.…=*\s-]{3,}")


def questions_and_key(sheet: str) -> str:
    """The sheet with single spaces, and with a tab wherever it has a wider one."""
    text = scrub(sheet.encode(errors="replace").decode())  # a browser can send half an emoji
    example = _EXAMPLE_KEY.search(text)
    text = _EXAMPLE_GAP.sub(example[1].lower() if example else "", text)
    lines, is_example = [], False
    for line in text.splitlines():
        line = re.sub(r" *\t\s*| {3,}", "\t", line.strip().removeprefix("# ")).replace("  ", " ")
        line = _MARKS.sub("", line)
        line = (
            ""
            if _FORM_LINE.fullmatch(line)
            else _FIELDS.sub("", line)
            if ":" in line or "/" in line
            else line
        )
        if line and (is_example or _EXAMPLE.match(line)):
            is_example, line = line.lower().strip(":.") == "example", ""
        lines.append("" if _EMPTY_LINE.fullmatch(line) else line.strip())
    return "\n".join(lines)
