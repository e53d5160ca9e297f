"""Reads a cloze test as teachers write them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase
from typing import TypeVar

from clozework.corpus.readers import read_columns, read_layout
from clozework.corpus.readers.files import kind_of
from clozework.corpus.readers.tables import SPREADSHEETS
from clozework.english.forms import family
from clozework.english.text import normal, paragraph_spans, words
from clozework.errors import ClozeworkError
from clozework.generate.answer_keys import are_letters, key_as_word, one_for_each_gap, take_keys
from clozework.generate.gapped import CUE, LINE_OF_GAP, gapped_item
from clozework.generate.sheets import questions_and_key

Found = TypeVar("Found")

MAX_GAPS = 200
MAX_CHARACTERS = 100_000
_MAX_ANSWER_WORDS = 6

_NUMBER = r"(?:\(\d{1,3}\)|\b\d{1,3}[.)]|\d{1,3}(?= [A-Z])|\(?[a-z]\))"
_GAP = re.compile(
    rf"(?:\((?P<early_cue>[a-z][a-z /]+|[A-Z]{{2,}})\) (?=[_.…]{{2}}))?"
    rf"(?:\[(?P<inside>(?!\d+\])[^\[\]\n]+)\]"
    rf"|(?:[(\[]\d{{1,3}}[)\]] ?|(?<=[a-z,] )\d{{1,2}}[.)]? ?(?=_))?"
    rf"{LINE_OF_GAP}(?: ?\(\d{{1,3}}\))?)"
    rf"(?:\s?(?!\([a-h]\)){CUE})?"
)
_SQUARE_CUE = re.compile(r"((?:[_…]|\.{4}) ?)\[([a-zA-Z /]+)\]")
_LAST_CUE = re.compile(
    r"(?:\s\(([A-Za-z][A-Za-z'’ /,+-]*)\)|(?:\t|(?<=[.?!]) )([A-Z]{2,}))(?=\.?$)"
)
_DOTS = re.compile(r"(?<!\S)(?:\.\.\.|…)")
_LETTERED = re.compile(r"(?:^|\s)\(?([A-La-l])[.)]\s*")
_BARE_LETTERS = re.compile(
    r"(?m)^(\d{1,3}\W+)?A\s(.{1,50})\sB\s(.{1,50})\sC\s(.{1,50}?)(?:\sD\s(.{1,50}))?$"
)
_BANK_LINE = re.compile(r"(?im)^(?P<label>(?:word bank|word box|bank|box|words) ?:\s*)?(.+)$")
_BETWEEN_BANK_WORDS = re.compile(r"[•·\t]| [/–—-] ")
_OPTIONS_HERE = "\ue000"
_HOW = 'Write each answer in [brackets], or mark gaps with ___ and end with "Answers: tea, milk".'


@dataclass(frozen=True)
class WrittenGap:
    """`before` and `after` are the rest of its paragraph, with the other gaps filled in."""

    before: str
    after: str
    answers: tuple[str, ...]  # the key, then any others that the teacher accepts
    options: tuple[str, ...] = ()  # or the word bank; empty where the learner thinks of the word
    is_bank: bool = False
    hint: str = ""  # the first letters, where they are given
    cue: str = ""  # the base word beside the gap: "live" in "She ___ (live) here."


def read_test(path: str | Path) -> list[WrittenGap]:
    """From a document, or from a table with the columns `sentence` and `answer`."""
    if kind_of(Path(path)) not in ("csv", "tsv", *SPREADSHEETS):
        return parse_test(read_layout(path))
    gaps = []
    for row in read_columns(path, ["sentence", "answer"]):
        item = gapped_item(row["sentence"], row["answer"])
        options = _listed(row.get("options", ""))
        key = key_as_word(row["answer"], dict(zip(ascii_uppercase, options, strict=False)), False)
        cue = row.get("cue") or item.cue
        gaps.append(replace(_gap(key, options, cue), before=item.before, after=item.after))
    return _within_limit(gaps)


def parse_test(text: str) -> list[WrittenGap]:
    if len(text) > MAX_CHARACTERS:
        raise ClozeworkError(
            f"The test is longer than {MAX_CHARACTERS:,} characters. Check it in parts."
        )
    text, keys = take_keys(questions_and_key(text))
    if not _GAP.search(text):
        text = _DOTS.sub("___", text)
    text, option_lists = _take_options(_SQUARE_CUE.sub(r"\1(\2)", text))
    text = "\n".join(map(_with_cues_at_gaps, text.split("\n")))
    marks = _within_limit(list(_GAP.finditer(text)))
    blanks = [mark for mark in marks if not mark["inside"]]
    keys = one_for_each_gap(keys, len(blanks))
    if len(keys) != len(blanks):
        raise ClozeworkError(
            f"The test has {len(blanks)} gaps marked with a line, and {len(keys)} answers. {_HOW}"
        )
    if all(map(str.isupper, keys)) and not are_letters(keys):  # as exam boards print them
        keys = [key if len(key) == 1 else key.lower() for key in keys]
    options = _options_by_gap(text, blanks, option_lists, keys)
    written = {
        blank: (key_as_word(key, lettered, are_letters(keys)), list(lettered.values()))
        for blank, key, lettered in zip(blanks, keys, options, strict=True)
    }
    gaps = [
        _gap(
            *(written.get(mark) or _inline(mark["inside"])), mark["cue"] or mark["early_cue"] or ""
        )
        for mark in marks
    ]
    if len(option_lists) == 1 < sum(map(bool, options)):
        gaps = [replace(gap, is_bank=bool(gap.options)) for gap in gaps]
    text, banks = _take_banks(text, gaps)
    return _in_paragraphs(text, marks, _with_banks(banks, marks, gaps))


def _within_limit(gaps: list[Found]) -> list[Found]:
    if not gaps:
        raise ClozeworkError(f"No gaps were found. {_HOW}")
    if len(gaps) > MAX_GAPS:
        raise ClozeworkError(
            f"The test has {len(gaps):,} gaps, and the limit is {MAX_GAPS}. Check it in parts."
        )
    return gaps


def _listed(text: str, otherwise: str = "/") -> list[str]:
    parts = re.split(r"[,;|\n]", text.strip())
    return [
        word.strip()
        for word in (parts if len(parts) > 1 else parts[0].split(otherwise))
        if word.strip()
    ]


def _with_cues_at_gaps(line: str) -> str:
    """A cue at the end of its line, "She ___ here. (live)", moves to its gap."""
    last = _LAST_CUE.search(line)
    if not last:
        return line
    rest = line[: last.start()] + line[last.end() :]
    marks, cues = list(_GAP.finditer(rest)), [last[1] or last[2]]
    if len(marks) > 1:
        cues = _listed(cues[0])
    is_placed = any(mark["cue"] or mark["early_cue"] for mark in _GAP.finditer(line))
    if (
        is_placed
        or len(marks) != len(cues)
        or any(len(cue.split()) > 3 and "/" not in cue for cue in cues)
    ):
        return line
    return _GAP.sub(lambda mark: f"{mark[0]} ({cues.pop(0)})", rest)


def _options_by_gap(
    text: str, blanks: Sequence[re.Match[str]], lists: list[dict[str, str]], keys: list[str]
) -> list[dict[str, str]]:
    """A list for each gap, one for them all, or lists under only some of the questions."""
    if not lists or len(lists) == len(blanks):
        return lists or [{}] * len(blanks)
    if len(lists) == 1 and len(lists[0]) >= len(blanks):
        offered = lists[0].values()
        if all(key_as_word(key, lists[0], are_letters(keys)) in offered for key in keys):
            return lists * len(blanks)
    found: list[dict[str, str]] = [{} for _ in blanks]
    for place, options in zip(re.finditer(_OPTIONS_HERE, text), lists, strict=True):
        question = text[: place.start()].rstrip().rpartition("\n")[2]
        if len(_GAP.findall(question)) != 1:
            raise ClozeworkError(
                f"The test has {len(blanks)} gaps marked with a line, and {len(lists)} lists of "
                'options. Give one for each gap, such as "1. A. tea B. bread C. rice".'
            )
        found[sum(blank.start() < place.start() for blank in blanks) - 1] = options
    return found


def _take_banks(text: str, gaps: Sequence[WrittenGap]) -> tuple[str, dict[int, list[str]]]:
    """A bank is a line so named, or one that lists the answers. Each goes by its place, and
    leaves blank lines, so that the gaps keep theirs."""
    keys, banks = {normal(gap.answers[0]) for gap in gaps}, {}
    for line in _BANK_LINE.finditer(text):
        listed = _listed(_BETWEEN_BANK_WORDS.sub(",", line[2].rstrip(".")), " ")
        known = len(keys.intersection(map(normal, listed)))
        is_plain_list = known > 1 and known * 2 >= len(listed) and not line[2].endswith(".")
        if not _GAP.search(line[2]) and (line["label"] or is_plain_list):
            banks[line.start()] = listed
            text = text[: line.start()] + "\n" * len(line[0]) + text[line.end() :]
    return text, banks


def _with_banks(
    banks: dict[int, list[str]], marks: Sequence[re.Match[str]], gaps: Sequence[WrittenGap]
) -> list[WrittenGap]:
    """A gap takes the nearest that has its answer. Another part of the test may have no bank, or
    want the word in another form."""
    placed = []
    for mark, gap in zip(marks, gaps, strict=True):
        above = [bank for start, bank in reversed(banks.items()) if start < mark.start()]
        fitting = (b for b in (*above, *banks.values()) if _is_among(gap, b))
        bank = () if gap.options or gap.cue else tuple(next(fitting, ()))
        placed.append(replace(gap, options=bank, is_bank=True) if bank else gap)
    strays = [gap for gap in placed if not (gap.options or gap.cue)]
    if len(banks) == len(strays) == 1:
        (listed,), key = banks.values(), strays[0].answers[0]
        if family(key) not in map(family, listed):
            raise _not_among(key, listed)
    return placed


def _take_options(text: str) -> tuple[str, list[dict[str, str]]]:
    """Options lettered from A, on one line or on a line each. Each list goes by letter."""
    kept: list[str] = []
    lists: list[dict[str, str]] = []
    so_far = 0  # options in the list that the next line could continue
    for line in _BARE_LETTERS.sub(_with_stops, text).split("\n"):
        lead, *rest = _LETTERED.split(line)
        letters = "".join(rest[::2]).lower()
        done = 0 if letters.startswith("a") else so_far
        is_options = (
            letters
            and ascii_lowercase[done:].startswith(letters)
            and not _GAP.search("".join(rest))
            and (not re.search(r"[^\W\d]", lead) or (len(letters) > 1 and _GAP.search(lead)))
        )
        if not is_options:
            kept.append(line)
            so_far = 0 if line else so_far
            continue
        if not done:
            lists.append({})
        lists[-1].update(
            zip(rest[::2], (option.strip(" ,;\t") for option in rest[1::2]), strict=True)
        )
        so_far = done + len(letters)
        kept.append(lead * bool(_GAP.search(lead)) + "\n" + _OPTIONS_HERE * (so_far > 1 >= done))
    # A letter on its own is a heading: "A. Fill in the gaps".
    return "\n".join(kept), [options for options in lists if len(options) > 1]


def _with_stops(bare: re.Match[str]) -> str:
    """Exam boards write "1 A tea B rice C milk"."""
    options = filter(None, bare.groups()[1:])
    lettered = (f"{letter}. {one}" for letter, one in zip("ABCD", options, strict=False))
    return bare[0] if _GAP.search(bare[0]) else " ".join(lettered)


def _inline(inside: str) -> tuple[str, Sequence[str]]:
    """[tea], [tea|bread|rice] with the key first, or [bread|*tea|rice]."""
    options = [option.strip() for option in inside.split("|")]
    key = next((option for option in options if option.startswith("*")), options[0])
    return key.strip("* "), [option.strip("* ") for option in options] if options[1:] else ()


def _gap(key: str, options: Sequence[str], cue: str) -> WrittenGap:
    """Not yet placed in its text. The key is a word, or words that are all right: "big/large".
    Brackets that hold it, "(go/goes)", are options and no cue."""
    listed = re.split(r"/|,| or | \((?:or |also |accept )?", key.rstrip(".)"))
    answers = tuple(answer.strip() for answer in ([key] if key in options else listed))
    gap = WrittenGap("", "", answers, tuple(options), cue=cue.strip())
    if not options and len(choices := _listed(cue)) > 1 and _is_among(gap, choices):
        gap = replace(gap, options=tuple(choices), cue="")
    if options and not _is_among(gap, options):
        raise _not_among(key, options)
    for word in (*answers, *options):
        if not 0 < len(words(word)) <= _MAX_ANSWER_WORDS:
            raise ClozeworkError(
                f'"{word[:60]}" cannot be checked. An answer or option is a word or a short phrase.'
            )
    return gap


def _is_among(gap: WrittenGap, options: Sequence[str]) -> bool:
    return normal(gap.answers[0]) in map(normal, options)


def _not_among(key: str, options: Sequence[str]) -> ClozeworkError:
    return ClozeworkError(
        f'The answer "{key[:60]}" is not among its options ({", ".join(options)[:200]}). '
        "Correct one or the other."
    )


def _in_paragraphs(
    text: str, marks: Sequence[re.Match[str]], gaps: Sequence[WrittenGap]
) -> list[WrittenGap]:
    filled, spans, hints, done = "", [], [], 0
    for mark, gap in zip(marks, gaps, strict=True):
        lead = text[done : mark.start()]
        hints.append(
            ""
            if mark["inside"]
            else _letters_given(lead.rstrip() if "_ _" in mark[0] else lead, gap.answers[0])
        )
        filled += lead.rstrip().removesuffix(hints[-1]) if hints[-1] else lead
        # "the___cat" still has three words.
        filled += " " * (not mark["inside"] and filled[-1:].isalpha())
        spans.append((len(filled), len(filled := filled + gap.answers[0])))
        filled += " " * (not mark["inside"] and text[mark.end() : mark.end() + 1].isalpha())
        done = mark.end()
    filled = (filled + text[done:]).replace("\t", " ").replace(_OPTIONS_HERE, " ")
    placed = []
    paragraphs = list(paragraph_spans(filled))
    for (start, end), hint, gap in zip(spans, hints, gaps, strict=True):
        first, last = next(span for span in paragraphs if span[1] >= end)
        # A number at the start of a line begins a new question, whatever the line's length.
        before = re.split(rf"(?m)^{_NUMBER} ", filled[first:start])[-1]
        after = re.split(rf"\n{_NUMBER} ", filled[end:last])[0]
        before, after = before.replace("\n", " "), after.replace("\n", " ")
        placed.append(replace(gap, before=before, after=after, hint=hint))
    return placed


def _letters_given(before: str, answer: str) -> str:
    """As in "ki___" for "kitchen"."""
    letters = "".join(takewhile(str.isalpha, reversed(before)))[::-1]
    return letters if answer.lower()[:-1].startswith(letters.lower()) else ""
