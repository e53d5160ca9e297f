"""The learner's lexicon: each sense's class, meaning, neighbours and example sentences."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from pathlib import Path

from clozework.english.spelling import AMERICAN, BRITISH, american
from clozework.english.text import normal
from clozework.english.vocabulary import dictionary_entry
from clozework.resources import DATA

_FOLDER = DATA / "lexicon"
_CLASSES = {"n": "noun", "v": "verb", "adj": "adjective", "adv": "adverb"}
_VARIETIES = {"": None, "UK": BRITISH, "US": AMERICAN}
_ANSWERS = re.compile(r"\[([^]/]*)([^]]*)\]")


@dataclass(frozen=True)
class Sense:
    word: str
    word_class: str
    variety: str | None  # if only one has this sense
    meaning: str
    neighbours: tuple[str, ...]  # that a learner could confuse with it, most tempting first
    examples: tuple[str, ...]  # written to need the word, and to rule out the neighbours
    also_right: tuple[tuple[str, ...], ...]  # in each example, marked as in "[scandal/scam]"


def senses(word: str) -> list[Sense]:
    """Commonest first: those of the word itself, or else of the words that it is a form of."""
    own = normal(word)
    if lines := _lines().get(own) or _lines().get(american(own)):
        return list(map(_sense, lines))
    head, space, rest = american(own).partition(" ")
    bases = dict.fromkeys(base for some in dictionary_entry(head).values() for base in some)
    return [_sense(line) for base in bases for line in _lines().get(base + space + rest, ())]


def every_sense() -> Iterator[Sense]:
    return (_sense(line) for lines in _lines().values() for line in lines)


@cache
def headwords(word_class: str) -> tuple[str, ...]:
    """Those whose commonest sense is of that class."""
    firsts = (_sense(lines[0]) for lines in _lines().values())
    return tuple(sense.word for sense in firsts if sense.word_class == word_class)


def rings_around(sense: Sense) -> Iterator[list[str]]:
    """Its neighbours' neighbours, then theirs, and so on: phrases for a phrase, else words."""
    ring, seen = list(sense.neighbours), {sense.word, *sense.neighbours}
    while ring:
        alike = (own for word in ring for own in senses(word) if own.word_class == sense.word_class)
        theirs = dict.fromkeys(word for own in alike for word in own.neighbours)
        ring = [word for word in theirs if word not in seen]
        seen.update(ring)
        yield [word for word in ring if (" " in word) == (" " in sense.word)]


def starting_with(letters: str, word_class: str) -> list[str]:
    """Single words that have a sense of that class."""
    words = _in_order()
    found = takewhile(lambda word: word.startswith(letters), words[bisect_left(words, letters) :])
    return [w for w in found if " " not in w and word_class in (s.word_class for s in senses(w))]


@cache
def _in_order() -> list[str]:
    return sorted(_lines())


@cache
def words_only_in(variety: str) -> frozenset[str]:
    """Such as "sidewalk" in American English."""
    mark = next(f" {mark} |" for mark, name in _VARIETIES.items() if name == variety)
    return frozenset(word for word, lines in _lines().items() if all(mark in x for x in lines))


def files() -> list[Path]:
    """Each is named after the level of its words, the easiest first."""
    return sorted(_FOLDER.glob("*.txt"))


def level_of(word: str) -> str | None:
    """The level of a headword's commonest sense."""
    return _levels().get(normal(word))


def examples_in(file: Path) -> list[str]:
    return [text for line in _read(file) for text in _sense(line).examples]


def _sense(line: str) -> Sense:
    word, kind, meaning, neighbours, *examples = map(str.strip, line.split("|"))
    short, _, variety = kind.partition(" ")
    return Sense(
        word,
        _CLASSES[short],
        _VARIETIES[variety],
        meaning,
        tuple(map(str.strip, neighbours.split(","))),
        tuple(_ANSWERS.sub(r"\1", text) for text in examples),
        tuple(tuple(_ANSWERS.findall(text)[0][1].split("/")[1:]) for text in examples),
    )


@cache
def _lines() -> dict[str, list[str]]:
    """Left unparsed, since a request needs few of them."""
    found = defaultdict(list)
    for file in files():
        for line in _read(file):
            found[_headword(line)].append(line)
    return dict(found)


@cache
def _levels() -> dict[str, str]:
    return {
        _headword(line): file.name[:2].upper() for file in reversed(files()) for line in _read(file)
    }


def _headword(line: str) -> str:
    return line.partition(" |")[0].lower()


@cache
def _read(file: Path) -> list[str]:
    return list(filter(None, file.read_text(encoding="utf-8").splitlines()))
