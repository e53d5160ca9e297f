"""Reads a cloze test as teachers write them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase
from typing import TypeVar

from clozework.corpus.readers import read_columns, read_text
from clozework.corpus.readers.files import kind_of
from clozework.corpus.readers.tables import SPREADSHEETS
from clozework.english.text import normal, paragraph_spans, words
from clozework.errors import ClozeworkError
from clozework.generate.gapped import gapped_item

Found = TypeVar("Found")

MAX_GAPS = 200
MAX_CHARACTERS = 100_000
_MAX_ANSWER_WORDS = 6

_NUMBER = r"(?:\(\d{1,3}\)|\b\d{1,3}[.)])"
_LINE_OF_GAP = r"(?:_{2,}(?:\(?\d{1,3}\)?_+)?|(?<!\S)_(?!\w)|\.{5,}|…{2,}\.*)"
_GAP = re.compile(
    rf"\[(?P<inside>(?!\d+\])[^\[\]\n]+)\]|(?:\(\d{{1,3}}\) ?)?{_LINE_OF_GAP}(?: ?\(\d{{1,3}}\))?"
)
_NUMBERED = re.compile(rf"{_NUMBER}\s*")
_LETTERED = re.compile(r"(?:^|\s)\(?([A-Ha-h])[.)]\s*")
_ANSWERS = re.compile(r"(?im)^[^\w\n]*(?:answer key|answers?|keys?|solutions?)[ \t]*(?::|$)")
_BANK = re.compile(r"(?im)^[ \t]*(?:word bank|word box|bank|words)[ \t]*:\s*(.+)$")
_BETWEEN_BANK_WORDS = re.compile(r"[•·]| [/–—-] ")
_LETTER_KEY = re.compile(r"\(?([a-h])(?:\)|[.)] .+)?", re.IGNORECASE)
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


def read_test(path: str | Path) -> list[WrittenGap]:
    """From a document, or from a table with the columns `sentence` and `answer`."""
    if kind_of(Path(path)) not in ("csv", "tsv", *SPREADSHEETS):
        return parse_test(read_text(path))
    gaps = []
    for row in read_columns(path, ["sentence", "answer"]):
        item = gapped_item(row["sentence"], row["answer"])
        options = _listed(row.get("options", ""))
        key = _key_as_word(row["answer"], dict(zip(ascii_uppercase, options, strict=False)), False)
        gaps.append(replace(_gap(key, options), before=item.before, after=item.after))
    return _within_limit(gaps)


def parse_test(text: str) -> list[WrittenGap]:
    if len(text) > MAX_CHARACTERS:
        raise ClozeworkError(
            f"The test is longer than {MAX_CHARACTERS:,} characters. Check it in parts."
        )
    text = "\n".join(" ".join(line.split()) for line in text.splitlines())
    text = text.encode(errors="replace").decode()  # a browser can send half an emoji
    bank_lines = (_BETWEEN_BANK_WORDS.sub(",", line.rstrip(".")) for line in _BANK.findall(text))
    bank = [word for line in bank_lines for word in _listed(line, " ")]
    text, keys = _take_answers(_BANK.sub("", text))
    text, option_lists = _take_options(text)
    marks = _within_limit(list(_GAP.finditer(text)))
    blanks = [mark for mark in marks if not mark["inside"]]
    if len(keys) != len(blanks):
        raise ClozeworkError(
            f"The test has {len(blanks)} gaps marked with a line, and {len(keys)} answers. {_HOW}"
        )
    if option_lists and len(option_lists) != len(blanks):
        raise ClozeworkError(
            f"The test has {len(blanks)} gaps marked with a line, and {len(option_lists)} lists of "
            'options. Give one for each gap, such as "1. A. tea B. bread C. rice".'
        )
    by_letter = all(_LETTER_KEY.fullmatch(key.rstrip(".")) for key in keys)
    written = {
        blank: (_key_as_word(key, options, by_letter), list(options.values()) or bank)
        for blank, key, options in zip(blanks, keys, option_lists or [{}] * len(keys), strict=True)
    }
    bare = [_gap(*(written.get(mark) or _inline(mark["inside"], bank))) for mark in marks]
    bare = [replace(gap, is_bank=gap.options == tuple(bank)) if bank else gap for gap in bare]
    return _in_paragraphs(text, marks, bare)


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


def _take_answers(text: str) -> tuple[str, list[str]]:
    """The key is one list at the end, or an "Answer:" line under each question."""
    text, *sections = _ANSWERS.split(text)
    keys = []
    for section in sections:
        lines = section.strip().split("\n")
        end = next((n for n, line in enumerate(lines) if _GAP.search(line)), len(lines))
        text += "\n\n" + "\n".join(lines[end:])
        listed = re.sub(r"\b\d+ ?[-–] ?\d+[.:]?(?= ?[A-H]{2})", "", "\n".join(lines[:end]))  # 1-5
        if re.fullmatch(r"[A-H\W\d]+", listed):
            keys += re.findall("[A-H]", listed)
        elif _NUMBERED.match(listed):
            keys += [key.strip(" ,;\n") for key in _NUMBERED.split(listed)[1:]]
        else:
            keys += _listed(
                listed, " " if len(sections) == 1 and len(_GAP.findall(text)) > 1 else "\n"
            )
    return text, keys


def _take_options(text: str) -> tuple[str, list[dict[str, str]]]:
    """Options lettered from A, on one line or on a line each. Each list goes by letter."""
    kept: list[str] = []
    lists: list[dict[str, str]] = []
    so_far = 0  # options in the list that the next line could continue
    for line in text.split("\n"):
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
            zip(rest[::2], (option.strip(" ,;") for option in rest[1::2]), strict=True)
        )
        so_far = done + len(letters)
        kept.append(lead if _GAP.search(lead) else "")
    # A letter on its own is a heading: "A. Fill in the gaps".
    return "\n".join(kept), [options for options in lists if len(options) > 1]


def _inline(inside: str, bank: Sequence[str]) -> tuple[str, Sequence[str]]:
    """[tea], [tea|bread|rice] with the key first, or [bread|*tea|rice]."""
    options = [option.strip() for option in inside.split("|")]
    key = next((option for option in options if option.startswith("*")), options[0])
    return key.strip("* "), [option.strip("* ") for option in options] if options[1:] else bank


def _key_as_word(key: str, lettered: Mapping[str, str], by_letter: bool) -> str:
    """The key "a" may be a letter or an article. Where it could be either, it is a letter only
    if all the keys are (`by_letter`) and the options' letters are in the same case."""
    key = key.strip().rstrip(".")
    letter = _LETTER_KEY.fullmatch(key)
    if not letter or (key in lettered.values() and not (by_letter and key in lettered)):
        return key
    return lettered.get(letter[1]) or lettered.get(letter[1].swapcase(), key)


def _gap(key: str, options: Sequence[str]) -> WrittenGap:
    """Not yet placed in its text. The key is a word, or words that are all right: "big/large"."""
    answers = tuple(answer.strip() for answer in key.rstrip(".").split("/"))
    if options and normal(answers[0]) not in map(normal, options):
        raise ClozeworkError(
            f'The answer "{key[:60]}" is not among its options ({", ".join(options)[:200]}). '
            "Correct one or the other."
        )
    for word in (*answers, *options):
        if not 0 < len(words(word)) <= _MAX_ANSWER_WORDS:
            raise ClozeworkError(
                f'"{word[:60]}" cannot be checked. An answer or option is a word or a short phrase.'
            )
    return WrittenGap("", "", answers, tuple(options))


def _in_paragraphs(
    text: str, marks: Sequence[re.Match[str]], gaps: Sequence[WrittenGap]
) -> list[WrittenGap]:
    filled, spans, hints, done = "", [], [], 0
    for mark, gap in zip(marks, gaps, strict=True):
        lead = text[done : mark.start()]
        hints.append("" if mark["inside"] else _letters_given(lead, gap.answers[0]))
        filled += lead.removesuffix(hints[-1])
        # "the___cat" still has three words.
        filled += " " * (not mark["inside"] and filled[-1:].isalpha())
        spans.append((len(filled), len(filled := filled + gap.answers[0])))
        filled += " " * (not mark["inside"] and text[mark.end() : mark.end() + 1].isalpha())
        done = mark.end()
    filled += text[done:]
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
