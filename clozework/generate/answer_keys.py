"""The key of a written test: "Answers: 1 tea, 2 milk", "1-a", "1a 2b" and the like."""

import re
from collections.abc import Mapping
from string import ascii_lowercase

from clozework.generate.gapped import LINE_OF_GAP

_HEADING = re.compile(
    r"(?im)^[^\w\n]*(?:(?:teacher['’]?s?|correct|suggested|model|test) )?"
    r"(?:answer keys?|answers?|ans\.?|keys?|solutions?|mark scheme|lösungen)"
    r"(?: (?:to|for|[-–—]) [^\n:,]{1,30}(?=:|$)| \([^()\n]*\))?[^\w\n:(]*(?::|$|(?=1\W{0,3}[a-z]))"
)
_AFTER_A_QUESTION = re.compile(r"(?i)[(\[] ?((?:answer|key) ?:[^()\[\]\n]+)[)\]]")
_WITH_NO_HEADING = re.compile(r"\n(?=1\W{0,3}\w[^\n_]{0,25}\s2\W{0,3}\w[^\n_]*\Z)")
_SECTION = re.compile(
    r"(?im)^\W*(?:(?:part|section|exercise|ex\.?|task|activity) (?:\d+|[A-Z]+)\b[.:)]?"
    r"(?:[^\d\n,]*$)?|[A-Z][.:)](?= 1\b))"
)
_NUMBER = re.compile(r"(?<![^\s,;|(])\(?(\d{1,3})(?!\d|[:.,]\d|(?:st|nd|rd|th)\b) ?[-–—.):=]*\s*")
_LETTER = re.compile(r"(?<![^\s,;])\(?([a-z])[.)]\s+")
_RANGE = re.compile(r"\b\d+ ?[-–] ?\d+[.:]?(?= ?[A-H]{2})")  # "1-5 ABCDA"
_LETTER_KEY = re.compile(r"\(?([a-h])(?:\)|[.)]? (.+))?", re.IGNORECASE)
_BETWEEN_GAPS = re.compile(r" ?(?:[,;…]|\.\.\.| [-–—] ) ?")


def take_keys(text: str) -> tuple[str, list[str]]:
    """The test without its key, and the answers in order. The key is one list at the end, or
    an "Answer:" line under each question or part."""
    text = _AFTER_A_QUESTION.sub(r"\n\1\n", text)
    text, *sections = _HEADING.split(text)
    if not sections and re.search(LINE_OF_GAP, text):
        text, *sections = _WITH_NO_HEADING.split(text.rstrip())
    keys = []
    for section in sections:
        lines = section.strip().split("\n")
        end = next((n for n, line in enumerate(lines) if _is_question(line)), len(lines))
        if end < len(lines) and "" in lines[:end]:  # the next part's instruction
            end = lines.index("")
        text += "\n\n" + "\n".join(lines[end:])
        for part in _SECTION.split("\n".join(lines[:end])):
            keys += _keys(part.strip())
    return text, keys


def one_for_each_gap(keys: list[str], gaps: int) -> list[str]:
    """A question with two gaps has one key, "is, going"; and a list may have only spaces."""
    for separator in ("\0", _BETWEEN_GAPS, "/", " "):
        parts = [part.strip() for key in keys for part in re.split(separator, key) if part.strip()]
        if len(parts) == gaps:
            return parts
    return keys


def are_letters(keys: list[str]) -> bool:
    return all(len(key.strip("().")) == 1 for key in keys)


def key_as_word(key: str, lettered: Mapping[str, str], by_letter: bool) -> str:
    """The key "a" may be a letter or an article. Where it could be either, it is a letter only
    if all the keys are (`by_letter`) and the options' letters are in the same case."""
    key = key.strip().rstrip(".")
    letter = _LETTER_KEY.fullmatch(key)
    if not letter or (key in lettered.values() and not (by_letter and key in lettered)):
        return key
    return lettered.get(letter[1]) or lettered.get(letter[1].swapcase(), key)


def _is_question(line: str) -> bool:
    return bool(re.search(rf"{LINE_OF_GAP}|\[[^\[\]]*[a-z]\]", line))


def _keys(listed: str) -> list[str]:
    listed = _RANGE.sub("", listed).strip()
    first, _, rest = listed.partition("\n")
    if re.fullmatch(r"\D{0,10}1(?:\W+\d+)+\W*", first) and rest:  # numbers above their answers
        rows = [row for row in listed.split("\n") if not re.search(r"\d\W+\d", row)]
        cells = [cell for row in rows for cell in row.split("\t" if "\t" in row else None)]
        return [cell for cell in cells if not _HEADING.match(cell)]
    if re.fullmatch(r"[A-H\W]+", listed):
        return re.findall("[A-H]", listed)
    if _NUMBER.match(listed) and (numbered := _numbered(listed)):
        return numbered
    lead, *lettered = _LETTER.split(listed)
    if not lead and len(lettered) > 2 and ascii_lowercase.startswith("".join(lettered[::2])):
        return [key.strip(" ,;\n\t") for key in lettered[1::2]]
    return [key.strip() for key in re.split(r"[,;|\n\t]", listed) if key.strip()]


def _numbered(listed: str) -> list[str]:
    """A number with no answer after it is itself the answer to the one before: "3 1066"."""
    numbers: list[int] = []
    keys: list[str] = []
    for number, key in zip(*(_NUMBER.split(listed)[at::2] for at in (1, 2)), strict=True):
        key = key.strip().partition("\n")[0].strip(" ,;|\t")
        if keys and not keys[-1]:
            keys[-1] = f"{number} {key}".strip()
        else:
            numbers.append(int(number))
            keys.append(key)
    if len(set(numbers)) == len(numbers):  # a key set in columns reads 1, 4, 2, 5
        keys = [key for number, key in sorted(zip(numbers, keys, strict=True)) if number]
    return list(filter(None, keys))
