"""How words sound: which take "an", and which sound alike."""

import re
from collections import defaultdict
from functools import cache

from clozework.resources import DATA

_ARTICLE = re.compile(r"(?<![\w/'’-])(an?)\s+$", re.IGNORECASE)  # not the "an" of "a/an"
_VOWEL_SOUND = re.compile(
    r"(?!eu|ewe|once|one\b|uni[^mnd]|u[bkrst][aeiou])[aeiou]|hour|hon[eo][sru]|heir"
)


def agrees_with_article(before: str, word: str) -> bool:
    """False for "apple" after "a" and for "pear" after "an"."""
    article = _ARTICLE.search(before)
    # Spelling does not tell how "MP3", "X-ray" or "8" is said.
    if not article or not re.match(r"[A-Za-z][a-z]", word):
        return True
    return (len(article[1]) == 2) == bool(_VOWEL_SOUND.match(word.lower()))


def homophones(word: str) -> tuple[str, ...]:
    return tuple(other for other in _sound_groups().get(word.lower(), ()) if other != word.lower())


@cache
def _sound_groups() -> dict[str, list[str]]:
    groups: dict[str, list[str]] = defaultdict(list)
    for line in (DATA / "homophones.txt").read_text(encoding="utf-8").splitlines():
        for word in line.split():
            groups[word] += line.split()
    return groups
