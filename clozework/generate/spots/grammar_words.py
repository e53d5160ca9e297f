"""Where an item writer would put the gaps of an open cloze. scripts/fit_open_cloze.py fits it."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from clozework.english.forms import FUNCTION_WORDS, family
from clozework.english.tagger import Tagged, tagged
from clozework.english.vocabulary import zipf
from clozework.generate.spots.base import PassageText, Spot
from clozework.resources import DATA

PASSAGE_DATA = DATA / "passages"
OPEN_CLOZE_WEIGHTS = PASSAGE_DATA / "open-cloze.json"
_KINDS = {
    "relative": "which who whom whose where what why how whatever whoever wherever",
    "linker": "although though while whilst whereas because since if whether unless until when "
    "whenever once despite however but yet and or nor so provided otherwise therefore",
    "auxiliary": "be been being am is are was were have has had having do does did done",
    "modal": "can could may might must shall should will would",
    "comparison": "as than more most less least such too enough much rather like unlike",
    "quantifier": "all any some no none not never few little many both each every either neither "
    "another other others one only even ever several",
    "pronoun": "it its there this that these those itself themselves himself herself myself "
    "yourself ourselves them nothing something anything everything ones else own",
    "personal": "i you he she we they me him her us my your his our their",
    "article": "a an the",
    "particle": "up out off down away back",
    "light verb": "take takes took taken taking make makes made making get gets got put come "
    "comes came go goes went give gave given keep kept let set",
}
_KIND_OF = {word: kind for kind, listed in _KINDS.items() for word in listed.split()}
_POSSESSIVES = frozenset({"my", "your", "his", "her", "its", "our", "their"})
# The second word of each pair is called for by the first.
_PAIRS = {
    "that": ("so", "such"),
    "as": ("as", "same", "such", "regard", "see", "describe", "treat"),
    "than": ("more", "less", "rather", "fewer"),
    "but": ("only",),
    "or": ("either", "whether"),
    "nor": ("neither",),
    "and": ("both", "between"),
    "to": ("too", "enough", "from"),
    "from": ("prevent", "stop", "protect", "discourage", "keep"),
}
_REACH = 8  # tokens between the words of a pair


def grammar_words(
    source: PassageText, weights: Mapping[str, float] | None = None
) -> Iterator[Spot]:
    """A spot's appeal is the log-odds that a writer would gap it."""
    weights = weights or fitted()["gaps"]
    for first, last in source.prose:
        for token, kind, described in candidates(source.text[first:last]):
            appeal = weights["intercept"] + sum(weights.get(name, 0) for name in described)
            appeal -= max(0, source.above_the_class(token.word))
            yield Spot(first + token.start, first + token.end, appeal, kind)


def candidates(sentence: str) -> Iterator[tuple[Tagged, str, list[str]]]:
    tokens = tagged(sentence)
    for at, token in enumerate(tokens):
        word = token.word.lower()
        around = sentence[max(0, token.start - 1) : token.end + 1]
        if re.search(r"\w[-'’]|[-'’]\w", around) or sentence[token.end :].startswith(
            ("n't", "n’t")
        ):
            continue
        if not word.isalpha() or (at and token.word != word and tokens[at - 1].word.isalpha()):
            continue
        phrase = _longest_phrase(tokens, at)
        if is_grammar_word(word) or phrase:
            kind = _KIND_OF.get(word) or ("preposition" if word in FUNCTION_WORDS else "phrase")
            yield token, kind, _features(tokens, at, kind, phrase)


def is_grammar_word(word: str) -> bool:
    return word.lower() in _KIND_OF or word.lower() in FUNCTION_WORDS


def are_paired(first: str, second: str) -> bool:
    """Whether a learner needs one to find the other, as with "so" and "that"."""
    return family(first) in _PAIRS.get(second.lower(), ())


def _features(tokens: Sequence[Tagged], at: int, kind: str, phrase: int) -> list[str]:
    def near(step: int) -> tuple[str, str]:
        inside = 0 <= at + step < len(tokens)
        return (tokens[at + step].word.lower(), tokens[at + step].tag) if inside else ("|", "|")

    (word, tag), (last, last_tag), (following, next_tag) = near(0), near(-1), near(1)
    described = [
        f"kind {kind}",
        f"word {word}",
        f"rarity {round(zipf(word) * 2)}",
        f"tag {word} {tag}",
        f"after tag {word} {last_tag[:3]}",
        f"before tag {word} {next_tag[:3]}",
        f"kind after {kind} {last_tag[:3]}",
        f"kind before {kind} {next_tag[:3]}",
        f"kind after kind {kind} {_KIND_OF.get(last)}",
        f"kind before kind {kind} {_KIND_OF.get(following)}",
        f"after {last} {word}",
        f"before {word} {following}",
    ]
    if phrase:
        described += ["in a phrase", f"phrase of {min(phrase, 3)}", f"phrase {kind}"]
    if any(are_paired(token.word, word) for token in tokens[max(0, at - _REACH) : at]):
        described += ["closes a pair", f"closes {word}"]
    if any(are_paired(word, token.word) for token in tokens[at + 1 : at + _REACH]):
        described += ["opens a pair", f"opens {word}"]
    if word == "than" or _KIND_OF.get(word) == "linker":
        described.append(f"clause {word} {near(2)[1][:2]}")
    return described


def _longest_phrase(tokens: Sequence[Tagged], at: int) -> int:
    """In words, of the set phrases that have their gap at this token."""

    def spellings(token: Tagged) -> set[str]:
        word = token.word.lower()
        return {word, family(word), "one's" if word in _POSSESSIVES else word}

    lengths = [
        len(parts)
        for spelling in spellings(tokens[at])
        for parts, gap in _phrases().get(spelling, ())
        if gap <= at and at - gap + len(parts) <= len(tokens)
        if all(part in spellings(tokens[at - gap + n]) for n, part in enumerate(parts))
    ]
    return max(lengths, default=0)


@cache
def _phrases() -> dict[str, list[tuple[list[str], int]]]:
    found = defaultdict(list)
    for line in (PASSAGE_DATA / "set-phrases.txt").read_text(encoding="utf-8").splitlines():
        gap = next(at for at, part in enumerate(line.split()) if part.startswith("["))
        parts = [part.strip("[]") for part in line.split()]
        found[parts[gap]].append((parts, gap))
    return dict(found)


@cache
def fitted() -> dict[str, Any]:
    return json.loads(OPEN_CLOZE_WEIGHTS.read_bytes())
