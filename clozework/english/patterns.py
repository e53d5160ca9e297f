"""Patterns of words and tags that find a gap in a sentence.

Each token of a pattern is `word`, `/TAG` or `word/TAG`, where both are regular expressions and
the word is in lower case. `!token` forbids the next word, `...` is any run of words and `^` is the
start. Brackets mark the gap, and `[]` a gap that holds no word.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate

from clozework.english.tagger import tagged
from clozework.english.text import Span

_WHOLE = {"...": r"(?:\S+ )*?", "^": "^", "[": "(?P<gap>", "]": ")"}


def gaps_like(pattern: str, sentence: str) -> Iterator[Span]:
    """A gap of no word lies at the start of the word after it."""
    tokens = tagged(sentence)
    parts = [f"{token.word.lower()}/{token.tag} " for token in tokens]
    places = {offset: at for at, offset in enumerate(accumulate(map(len, parts), initial=0))}
    for match in _compiled(pattern).finditer("".join(parts)):
        first, last = places[match.start("gap")], places[match.end("gap")]
        if first < len(tokens):
            start = tokens[first].start
            end = tokens[last - 1].end if last > first else start
            if not re.search(r"[\w'’-]$", sentence[:start]) and not (
                end > start and re.match(r"[-'’]?\w", sentence[end:])
            ):
                yield start, end


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    tokens = re.sub(r"(?<!\S)\[|\](?!\S)", r" \g<0> ", pattern).split()
    return re.compile(r"(?<!\S)" + "".join(_WHOLE.get(token) or _token(token) for token in tokens))


def _token(token: str) -> str:
    word, _, tag = token.removeprefix("!").partition("/")
    one = f"(?:{word or '[^ ]+?'})/(?:{tag or '[^ /]+'}) "
    return f"(?!{one})" if token.startswith("!") else one
