"""Each word's Penn tag in its sentence, by nltk's perceptron. scripts/fit_tagger.py trains it."""

import gzip
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from clozework.resources import DATA

WEIGHTS = DATA / "tagger.json.gz"
# As the treebank splits them: "do n't", "she 's", "well - known".
TOKEN = re.compile(
    r"[^\W_]+?(?=n't\b)|n't\b|'(?:s|ll|re|ve|d|m)\b|\d+(?:[.,:]\d+)+|[^\W_]+|\S", re.IGNORECASE
)


@dataclass(frozen=True)
class Tagged:
    start: int
    end: int
    word: str  # with straight apostrophes and quotes
    tag: str


@lru_cache(maxsize=4096)
def tagged(sentence: str) -> tuple[Tagged, ...]:
    tokens = list(TOKEN.finditer(sentence.translate(str.maketrans("’‘“”", "''\"\""))))
    tags = _run([token[0] for token in tokens])
    return tuple(Tagged(*token.span(), *pair) for token, pair in zip(tokens, tags, strict=True))


def tag_at(sentence: str, start: int) -> str:
    """Of the word that begins at `start`, or else the next."""
    return next((word.tag for word in tagged(sentence) if word.end > start), "")


def tag_words(words: list[str]) -> list[tuple[str, str]]:
    return _tagger().tag(words)


_run: Callable[[list[str]], list[tuple[str, str]]] = tag_words


def delegate_to(elsewhere: Callable[[list[str]], list[tuple[str, str]]]) -> None:
    """nltk takes 170 MB and seconds to load, so a workspace's tabs share one copy."""
    global _run
    _run = elsewhere


@cache
def _tagger() -> Any:
    from nltk.tag.perceptron import PerceptronTagger

    return PerceptronTagger.decode_json_obj(json.loads(gzip.decompress(WEIGHTS.read_bytes())))
