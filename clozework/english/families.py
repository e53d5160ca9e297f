"""Word families, from data/word-families.txt: "expect", "expectation", "unexpectedly"."""

import re
from functools import cache

from clozework.english.forms import OTHER, forms_of, word_class
from clozework.english.spelling import american
from clozework.english.vocabulary import dictionary_entry, zipf
from clozework.resources import DATA

_NEGATIVE = re.compile(r"(?:un|in|im|ir|il|dis|mis|ab)|.*less(?:ly|ness)?$")
_PREFIX = re.compile(r"^(?:un|in|im|ir|il|dis|mis|non-?|over|under|re)(?=.{4})")
_SUFFIXES = {
    "adverb": "ally ly",
    "noun": "ness ment ation ion ity ance ence ship hood ism ist er or",
    "adjective": "able ible ful less ous ive ical al ic ish",
    "verb": "ize ify en",
}
_LEAST_ZIPF_OF_A_ROOT = 1.8
_SURE_ENDINGS = ("ness", "less", "ful", "ously", "ively", "ingly", "edly", "ally", "ently", "antly")
_NOT_DERIVED = frozenset({"business", "witness", "harness", "awful", "presently", "ruthless"})


def member(word: str) -> str | None:
    """The listed word that it is, or is an inflection of."""
    word = american(word)
    bases = (base for some in dictionary_entry(word).values() for base in some)
    return next((each for each in (word, *bases) if each in _families()), None)


def relatives(word: str) -> tuple[str, ...]:
    """Its whole family, the root first. Empty if it has none in the list."""
    return _families().get(member(word) or "", ())


def root_of(word: str) -> str | None:
    """What it is formed from. None for a root itself. Off the list, only a few endings are
    trusted, since "corner" is not formed from "corn"."""
    if family := relatives(word):
        return family[0] if member(word) != family[0] else None
    is_sure = word.lower().endswith(_SURE_ENDINGS) and word.lower() not in _NOT_DERIVED
    return guess_root(word) if is_sure else None


def guess_root(word: str) -> str | None:
    """For a word that a teacher says is formed from another: any relative, or its stem."""
    if family := relatives(word):
        return next(each for each in family if each != member(word))
    word = american(word)
    whole = next(iter(dictionary_entry(word).get("NOUN", ())), word)
    stems = [whole.removesuffix(end) for ends in _SUFFIXES.values() for end in ends.split()]
    spelled = [
        root
        for stem in stems
        if stem != whole and len(stem) > 2
        for root in (stem, stem + "e", re.sub("i$", "y", stem), re.sub(r"(.)\1$", r"\1", stem))
    ]
    roots = [
        root
        for root in (*spelled, _PREFIX.sub("", whole))
        if root != whole and dictionary_entry(root) and zipf(root) >= _LEAST_ZIPF_OF_A_ROOT
    ]
    return max(roots, key=lambda root: (whole.startswith(root[:-1]), len(root)), default=None)


def is_negative(word: str) -> bool:
    """Whether a prefix or "-less" turns the meaning of its root round."""
    word, root = american(word), root_of(word)
    if not root or not _NEGATIVE.match(word):
        return False
    return "less" in word or not word.startswith(root[:3])


def classes_of(word: str) -> set[str]:
    """By the dictionary or, for the many derived words that it lacks, by the ending."""
    listed = {word_class(form) for form in forms_of(word)}
    if word.endswith(("ed", "ing")):
        listed.add("adjective")
    by_ending = (kind for kind, ends in _SUFFIXES.items() if word.endswith(tuple(ends.split())))
    return listed or {next(by_ending, OTHER)}


@cache
def _families() -> dict[str, tuple[str, ...]]:
    lines = (DATA / "word-families.txt").read_text(encoding="utf-8").splitlines()
    return {word: tuple(family) for family in map(str.split, lines) for word in family}
