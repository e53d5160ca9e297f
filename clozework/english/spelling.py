"""British and American spellings, from data/spellings.txt and the rule for -ise."""

import re
from functools import cache, lru_cache

from clozework.english.tagger import tag_at
from clozework.english.text import normal
from clozework.english.vocabulary import zipf
from clozework.resources import DATA

BRITISH, AMERICAN = "british", "american"
_EITHER = "either"  # the American spelling is British too, as "learned" is beside "learnt"
_TAGS = {"noun": "NN", "verb": "VB"}
_ISE = re.compile(r"(?<=\w{3}[^aeiou\W]i)[sz](?=e[drs]?$|ers$|ing$|ation|abl)")
_NEVER_IZE = 0.7  # in Zipf frequency: this much rarer, "surprize" is a mistake
_NEVER_ISE = re.compile(r"(?:cap|down|over|under|re|out)siz")
_LETTERS = re.compile(r"[A-Za-z]+")


@lru_cache(maxsize=100_000)
def american(word: str) -> str:
    """One spelling for "colour" and "color", in lower case."""
    return _LETTERS.sub(lambda part: _to_american(part[0]), normal(word))


@lru_cache(maxsize=4096)
def spelled_in(variety: str | None, text: str, word_class: str = "") -> str:
    """The text in that variety. Names keep their spelling. Give a lone word's class."""

    def respell(match: re.Match[str]) -> str:
        word, low = match[0], match[0].lower()
        new, only = (_to_american(low), "") if variety == AMERICAN else _to_british(low)
        if new == low:
            return word
        is_name = word != low and re.search(r"[\w,] $", text[: match.start()]) and low != "mom"
        if is_name or (only == _EITHER and not _is_a_length(text, match)):
            return word
        if only in _TAGS and only != (word_class or _class_at(text, match.start())):
            return word
        return new if word == low else new.upper() if word.isupper() else new.capitalize()

    return _LETTERS.sub(respell, text) if variety else text


def variety_of(word: str) -> str | None:
    """None for a word that both spell alike."""
    word = normal(word)
    if american(word) != word:
        return BRITISH
    british, only = _to_british(word)
    return AMERICAN if british != word and not only else None


def other_variety(variety: str) -> str:
    return AMERICAN if variety == BRITISH else BRITISH


def has_two_british_spellings(word: str) -> bool:
    return _to_british(american(word))[1] == _EITHER


def other_spellings(word: str, word_class: str = "other") -> list[str]:
    """Such as "organize" for "organise", and the reverse."""
    word = normal(word)
    british, only = _to_british(word)
    suits = only in ("", _EITHER) or (only in _TAGS and word_class in (only, "other"))
    others = (american(word), british if suits else word)
    return [other for other in dict.fromkeys(others) if other != word]


def _to_american(word: str) -> str:
    ize = _ISE.sub("z", word)
    return _pairs()[0].get(word) or (
        ize if ize != word and zipf(ize) > zipf(word) - _NEVER_IZE else word
    )


def _to_british(word: str) -> tuple[str, str]:
    """And the class, if any, to which that spelling is kept."""
    return _pairs()[1].get(word) or (word if _NEVER_ISE.match(word) else _ISE.sub("s", word), "")


def _class_at(text: str, start: int) -> str:
    return next((kind for kind, tag in _TAGS.items() if tag_at(text, start).startswith(tag)), "")


def _is_a_length(text: str, match: re.Match[str]) -> bool:
    is_a_device = re.search(r"(?:parking|gas|water|taxi|electricity|the) $", text[: match.start()])
    return match[0].startswith("meter") and not is_a_device


@cache
def _pairs() -> tuple[dict[str, str], dict[str, tuple[str, str]]]:
    to_american, to_british = {}, {}
    for line in (DATA / "spellings.txt").read_text(encoding="utf-8").splitlines():
        british, usual, only = [*line.split(), ""][:3]
        for ending in ("", "s", "ed", "ing"):
            ours, theirs = (_with(ending, word) for word in (british, usual))
            doubles = ending in ("ed", "ing") and british.endswith(("l", "m", "mme"))
            if zipf(ours) > 0 and not doubles:
                to_american[ours], to_british[theirs] = theirs, (ours, only)
    del to_american["analyses"], to_british["analyzes"]  # also the plural of "analysis"
    return to_american, to_british


def _with(ending: str, word: str) -> str:
    return (word.removesuffix("e") if ending in ("ed", "ing") else word) + ending
