"""Where words and sentences begin and end."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

Span = tuple[int, int]

_APOSTROPHE = "['’]"
_LETTERS = r"[^\W_]+(?:[\u0300-\u036f]+[^\W_]*)*"  # accents may be characters of their own
_WORD = re.compile(rf"{_LETTERS}(?:['’-]{_LETTERS})*")

_OPENERS = "\"'“‘([«"
_CLOSERS = "\"'”’)]»"
_STOP = re.compile(rf"(?<![.!?…])([.!?…]++)([{re.escape(_CLOSERS)}]*+)\s+(?=\S)")
_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_BLANK_LINE = re.compile(r"\n\s*\n|\r[^\S\n]*\r")
_DOTTED = re.compile(r"(?:[a-z]{1,2}\.)+[a-z]{1,2}")
# "Are you ready?" Tom asked.
_SPEAKER = re.compile(
    r"(?:[A-Z][\w.]* ){1,3}(?:ask|shout|whisper|exclaim|answer|call|yell|add|wonder|demand|scream"
    r"|said|says|cried|replied|inquired)(?:ed|s)?\b(?:[.,]| [a-z]+[.,])"
)

_NEVER_LAST = re.compile(
    r"Mrs?|Ms|Mx|Dr|Prof|Rev|Gen|Col|Lt|Sgt|Capt|Sen|Rep|Gov|Pres|Mt|Messrs"
    r"|[eE]\.g|[iI]\.e|vs?|cf|viz|approx"
)
_BEFORE_A_NUMBER = re.compile(
    r"nos?|pp?|fig|vol|ch|art|ca|op|pop|est|tel|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec"
)
_SOMETIMES_LAST = re.compile(
    r"[a-z]|etc|inc|ltd|co|corp|bros|jr|sr|st|ave|rd|dept|al|ft|oz|lbs?|sq|min|hrs?|km|kg|cm"
)
# Capitalised only at the start of a sentence, which settles "at 9 a.m. The" against "U.S. Navy".
_OPENING_WORD = re.compile(
    r"(?:The|An?|This|That|These|Those|There|He|She|It|We|They|You|I|His|Her|Its|Our|Their|My|Your"
    r"|In|On|At|For|But|And|If|When|What|Why|How|Who|Where|Then|After|Before|However|Some|Many"
    r"|Most|Do|Does|Did|Is|Are|Can|Please|Let|As|So|Now|Today|Everyone)\b(?!\.)"
)
_UNFINISHED = re.compile(r"(?:,| (?:the|an?|of|and|that)|\w['’]s)$")
_WIDEST_WRAP = 200
_BREAK_INSIDE_A_SENTENCE = re.compile(
    r"[\r\n][ \t]*[a-z]|(?:,|\b(?:the|an?|of|to|in|and|with|Mrs?\.|Dr\.)) *[\r\n]+ *\S"
)


def normal(text: str) -> str:
    """In lower case, with straight apostrophes and single spaces."""
    return " ".join(text.lower().replace("’", "'").split())


def without_accents(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))


def unique(entries: Iterable[str]) -> list[str]:
    """The first of each that has the same `normal` form."""
    first: dict[str, str] = {}
    for entry in entries:
        first.setdefault(normal(entry), entry)
    return list(first.values())


def words(text: str) -> list[str]:
    """In their `normal` form. "can't" and "well-known" are one word each."""
    return _WORD.findall(normal(text))


def word_spans(text: str) -> list[Span]:
    return [match.span() for match in _WORD.finditer(text)]


def find_word(text: str, word_or_phrase: str) -> list[Span]:
    """Where it stands as whole words, in any letter case and with either apostrophe."""
    if not words(word_or_phrase):
        return []
    return [match.span() for match in _whole(word_or_phrase).finditer(text)]


@lru_cache(maxsize=1024)
def _whole(phrase: str) -> re.Pattern[str]:
    return as_whole_words(r"\s+".join(map(literally, phrase.split())))


def literally(word: str) -> str:
    """A pattern for it, with either apostrophe."""
    return re.sub(_APOSTROPHE, _APOSTROPHE, re.escape(word))


def as_whole_words(body: str) -> re.Pattern[str]:
    letter = r"(?:[^\W_]|[\u0300-\u036f])"
    return re.compile(rf"(?<!{letter})(?<!{letter}['’-]){body}(?!['’-]?{letter})", re.IGNORECASE)


def sentence_spans(text: str) -> list[Span]:
    """Works on paragraphs, on hard-wrapped prose and on one sentence a line."""
    return [span for paragraph in paragraph_spans(text) for span in sentences_in(text, paragraph)]


def paragraph_spans(text: str) -> Iterator[Span]:
    """Each line, or each run of lines that hard wrapping made of one."""
    if not _BREAK_INSIDE_A_SENTENCE.search(text):
        yield from (line.span() for line in _LINE.finditer(text))
        return
    block: list[Span] = []
    for line in _LINE.finditer(text):
        if block and _BLANK_LINE.search(text, block[-1][1], line.start()):
            yield from _unwrapped(text, block)
            block = []
        block.append(line.span())
    yield from _unwrapped(text, block)


def _unwrapped(text: str, block: list[Span]) -> Iterator[Span]:
    if len(block) < 2:
        yield from block
        return
    lines = [text[start:end] for start, end in block]
    width = min(sorted(map(len, lines))[len(lines) * 9 // 10], _WIDEST_WRAP)
    runs_on = [_runs_on(line, following, width) for line, following in pairwise(lines)]
    for at, line in enumerate(lines[:-1]):  # a sentence that has run on does so until it ends
        runs_on[at] |= (
            at > 0 and runs_on[at - 1] and line[-1].isalnum() and lines[at - 1][-1] != "."
        )
    # A list of sentences has the odd line with no full stop; wrapped prose has many.
    full = [_is_full(line, following, width) for line, following in pairwise(lines)]
    wrapped = sum(runs_on) >= len(runs_on) * (0.3 if sum(full) >= len(full) * 0.8 else 0.4)
    start = block[0][0]
    for at, (before, after) in enumerate(pairwise(block)):
        if not (wrapped and (runs_on[at] or full[at])):
            yield start, before[1]
            start = after[0]
    yield start, block[-1][1]


def _runs_on(line: str, following: str, width: int) -> bool:
    if line.rstrip(_CLOSERS).endswith((".", "!", "?", "…")):
        return bool(_NEVER_LAST.fullmatch(line.rsplit(maxsplit=1)[-1][:-1]))
    if following[0].islower() or _UNFINISHED.search(line[-6:]):
        return True
    opens = _OPENING_WORD.match(following) and not following.startswith(("I ", "I'", "I’"))
    return not opens and _is_full(line, following, width)


def _is_full(line: str, following: str, width: int) -> bool:
    """Whether the next line's first word had no room on this one."""
    return len(line) + len(following.split(maxsplit=1)[0]) >= width * 0.85


def sentences_in(text: str, paragraph: Span) -> Iterator[Span]:
    start, end = paragraph
    for stop in _STOP.finditer(text, start, end):
        if _ends_sentence(text, start, stop):
            yield start, stop.end(2)
            start = stop.end()
    yield start, end


def _ends_sentence(text: str, start: int, stop: re.Match[str]) -> bool:
    marks, closers = stop.groups()
    following = text[stop.end() : stop.end() + 80].lstrip(_OPENERS)
    if marks != ".":
        return following[:1].isupper() and not (
            closers and _SPEAKER.match(" ".join(following.split()))
        )
    if closers:
        return not following[:1].islower()
    before = text[max(start, stop.start() - 20) : stop.start()].split()
    last = before[-1].lstrip(_OPENERS) if before else ""
    if _NEVER_LAST.fullmatch(last):
        return False
    if last[:1].isupper() and following[:1].islower():  # an abbreviation that is not listed
        return False
    last = last.lower()
    if following[:1].isdigit() and _BEFORE_A_NUMBER.fullmatch(last):
        return False
    if _SOMETIMES_LAST.fullmatch(last) or _DOTTED.fullmatch(last):
        if last in ("a.m", "p.m", "etc"):
            return following[:1].isupper() and not re.match(r"[A-Z]{2}|[A-Z]\w+day\b", following)
        return bool(_OPENING_WORD.match(following))
    return not (last.isdigit() and len(before) == 1)  # "3. " numbers a list
