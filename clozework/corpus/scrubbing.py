"""Takes out of a text what its file or the clipboard left in it."""

import html
import re

# Not on first use: wordfreq imports a part of it, and two threads doing so see it half made.
from ftfy import fix_text

from clozework.corpus.language import common_words
from clozework.english.vocabulary import dictionary_entry, zipf

# Only tags that HTML has, so that "a<b and c>d" stays.
_ATTRIBUTES = r"(?:\s+[\w:-]+=(?:\"[^\"<>]*\"|'[^'<>]*'|[^\s<>]+))*\s*/?>"
_BREAK_TAG = re.compile(rf"</?(?:br|p|div|li|[ou]l|h[1-6r]|t[rdh]|table){_ATTRIBUTES}", re.I)
_INLINE_TAG = re.compile(
    r"<sup\b[^<>]{0,200}>\W?\d{1,3}\W?</sup>|</?(?:[abisu]|em|strong|span|font|mark|su[bp]|small"
    rf"|big|img|ins|del|code|cite|abbr|html|body|o:p|center|strike|q|wbr){_ATTRIBUTES}",
    re.I,
)
_OTHER_TAG = re.compile(r"</?(?:script|style|iframe|svg|form|input)\b", re.I)
_ENTITY = re.compile(r"&(?:amp;)*#?\w{2,8};")
_ANKI_CLOZE = re.compile(r"\{\{c\d+::([^{}]*?)(?:::[^{}]*)?\}\}")
_ANKI_SOUND = re.compile(r" ?\[sound:[^\[\]\n]*\]")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f]")
_BREAK = re.compile(r"(-(?: *\n *| ))")
_FIRST_HALF = re.compile(r"( ?)((?:[^\W\d_]+-)*[^\W\d_]+)\Z")
_SECOND_HALF = re.compile(r"[^\W\d_]+")
_AFTER_A_HANGING_HYPHEN = ("and", "or", "to")
_SURELY_A_WORD = 3.3  # in Zipf frequency; "longterm" is 3.0
_MAY_BE_A_NOTE = re.compile(r"[\d\[*⁰¹²³⁴-⁹†‡]")
_NOTE_MARK = re.compile(
    r" ?\[(?:\d{1,3}(?:[,–-] ?\d{1,3})*|citation needed|note \d+|edit)\]"
    r"|(?<=[\w.,;])\[[a-z]\](?!\w)"
    r"|(?:(?<=[^\W\d]{3})|(?<=[.,;:!?”’\")]))(?:[⁰¹²³⁴-⁹]+|[†‡])"
    r"|(?<=[a-z]{3}[.,;!?”])\d{1,2}(?= +[^\W\d]|$)",
    re.MULTILINE,
)
_NUMBERED_WORD = re.compile(r"\b([A-Za-z][a-z]{3,})\d{1,2}\b(?![@/:]|\.\w)")
_STAR_AFTER_A_WORD = re.compile(r"(?<=[a-z]{2}[a-z.,])\*(?!\w)")


def clean_text(text: str) -> str:
    """Running text as it was meant to be read: scrubbed, and without footnote marks."""
    lines = scrub(text).split("\n")
    return "\n".join(
        _without_notes(line) if _MAY_BE_A_NOTE.search(line) else line for line in lines
    )


def _without_notes(line: str) -> str:
    line = _NOTE_MARK.sub("", line)
    if line.count("*") == 1:
        line = _STAR_AFTER_A_WORD.sub("", line)
    return _NUMBERED_WORD.sub(lambda m: m[1] if m[1].lower() in common_words() else m[0], line)


def scrub(text: str) -> str:
    """Without tags, entities, ligatures, invisible characters and hyphens that end a line."""
    text = unescaped(text).replace("\r\n", "\n").replace("\r", "\n")
    if "<" in text:
        text = "\n".join(map(_without_tags, text.split("\n")))
    if "{{" in text or "[sound:" in text:
        text = _ANKI_SOUND.sub("", _ANKI_CLOZE.sub(r"\1", text))
    if not text.isascii():
        text = "\n".join(line if line.isascii() else _mended(line) for line in text.split("\n"))
    pieces = _BREAK.split(text)
    for at in range(1, len(pieces), 2):
        pieces[at - 1 : at + 1] = _rejoined(*pieces[at - 1 : at + 2])
    return "".join(pieces)


def unescaped(text: str) -> str:
    """Only entities that end in a semicolon, so that "R&D" stays."""
    return _ENTITY.sub(lambda entity: html.unescape(html.unescape(entity[0])), text)


def _without_tags(line: str) -> str:
    """A line that names a tag such as <script> is about HTML, and stays as it was written."""
    if "<" not in line or _OTHER_TAG.search(line):
        return line
    return _INLINE_TAG.sub("", _BREAK_TAG.sub("\n", line))


def _mended(line: str) -> str:
    # Control characters stay, as the sign that a sentence has lost its punctuation.
    line = fix_text(line, unescape_html=False, uncurl_quotes=False, remove_control_chars=False)
    line = re.sub("\u00ad *$", "-", line).replace("\u2010", "-").replace("\u2011", "-")
    return _ODD_SPACE.sub(" ", _INVISIBLE.sub("", line))


def _rejoined(before: str, hyphen: str, after: str) -> tuple[str, str]:
    """What stands in place of `before` and `hyphen`. The word moves down whole, so that the
    lines keep the width that tells of wrapping."""
    opening, ending = _FIRST_HALF.search(before[-60:]), _SECOND_HALF.match(after)
    if not opening or not ending:
        return before, hyphen
    (space, first), second = opening.groups(), ending[0]
    last = first.rpartition("-")[2].lower()
    whole = last + second.lower()
    is_word = bool(dictionary_entry(whole)) or zipf(whole) >= _SURELY_A_WORD
    are_words = min(zipf(last), zipf(second)) > 3.5 and len(last) > 2
    if "\n" not in hyphen:  # the line's end has become a space, or it is a dash
        is_dash = are_words and second in _AFTER_A_HANGING_HYPHEN
        return before, "" if is_word and second.islower() and not is_dash else hyphen
    is_compound = (are_words and not is_word) or (second[0].isupper() and not first.isupper())
    return before[: -len(opening[0])] + "\n" * bool(space), first + "-" * is_compound
