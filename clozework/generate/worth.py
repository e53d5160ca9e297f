"""How much a sentence is worth learning from, judged without a model."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from clozework.cefr import LEVELS
from clozework.corpus.word_levels import WordLevels
from clozework.english.forms import FUNCTION_WORDS, family, is_word, usual_form, word_class
from clozework.english.text import word_spans, words
from clozework.english.vocabulary import zipf
from clozework.items import Item

_NOT_A_NAME = re.compile(
    r"(?:I|OK|TV|English|Christmas|Mrs?|Ms|Dr|\w+day|January|February|March|April|May|June"
    r"|July|August|September|October|November|December)s?\b"
)
_TRIVIA = re.compile(
    r"\b(?:capital|population|currency|symbol|located|situated|born|founded|largest|highest"
    r"|known as|is called|is an? [\w -]+ (?:in|of|by|from))\b|\b1\d{3}\b|\b20\d\d\b"
)
_COMMA_SPLICE = re.compile(
    r"(?:I|You|He|She|It|We|They|The|This|That|My)\b[^,]{10,}, "
    r"(?:I|you|he|she|it|we|they|there|that)(?:['’]\w+| \w+) \w+"
)
_NEAR_DUPLICATE = 0.6
_FEWEST_WORDS, _ENOUGH_WORDS = 6, 11
_STEM = 7  # letters that "photographer" and "photography" are sure to share
_PREFIXES = ("un", "im", "ir", "il", "dis", "mis", "non")
_COMPOUND_SURPRISE = 1.5


def content_words(text: str) -> set[str]:
    return {word for word in words(text) if word not in FUNCTION_WORDS and "'" not in word}


def are_near_duplicates(one: set[str], other: set[str]) -> bool:
    """Of two sentences' words."""
    return len(one & other) >= _NEAR_DUPLICATE * len(one | other)


def names(item: Item) -> list[str]:
    found = []
    for number, (start, end) in enumerate(word_spans(item.sentence)):
        word = item.sentence[start:end]
        is_answer = item.start <= start < item.end
        if word[0].isupper() and not is_answer and not _NOT_A_NAME.match(word):
            base = re.sub(r"n?['’].*", "", word).lower()
            if number or not is_word(base):
                found.append(word.lower())
    return found


def is_ruled_out(item: Item) -> bool:
    """Whether it is too bare to show a situation, or holds a relative of its own answer."""
    answer = item.answer.lower()
    others = words(f"{item.before} {item.after}".replace("-", " "))
    if len(words(item.sentence)) < _FEWEST_WORDS:
        return True
    return answer not in FUNCTION_WORDS and any(_are_related(word, answer) for word in others)


def _are_related(word: str, other: str) -> bool:
    short, long = sorted((word, other), key=len)
    is_stem = short not in FUNCTION_WORDS and (len(short) > 3 or long.endswith(("ing", "er")))
    stems = (short[:_STEM], re.sub("y$", "i", short))  # "happy" is in "happiness"
    return (
        (is_stem and long.startswith(stems))
        or (long.endswith(short) and long.removesuffix(short) in _PREFIXES and len(short) > 3)
        or family(word) == family(other)
    )


def steps_above(item: Item, levels: WordLevels, level: str) -> list[int]:
    """For each other word that is harder than the level, by how many of the nine steps."""
    others = content_words(f"{item.before} {item.after}") - set(names(item))
    steps = (
        LEVELS.index(levels.estimate(word)) - LEVELS.index(level)
        for word in others
        if word.isalpha()
    )
    return [step for step in steps if step > 0]


def worth(item: Item, levels: WordLevels, level: str) -> float:
    """Near zero for a good sentence and lower for a worse one, on the scale of a share."""
    named = len(names(item))
    clues = len(content_words(f"{item.before} {item.after}")) - named
    is_capitalised = item.answer[0].isupper() and not item.word[0].isupper()
    return -(
        0.02 * max(0, _ENOUGH_WORDS - len(words(item.sentence)))
        + 0.08 * max(0, 3 - clues)
        + 0.03 * named**2
        + 0.1 * _describes_a_noun(item)
        + 0.3 * _only_looks_like_a_phrasal_verb(item)
        + 0.6 * bool(named and _TRIVIA.search(item.sentence))
        + 0.4 * bool(_COMMA_SPLICE.match(item.sentence))
        + 0.02 * sum(steps_above(item, levels, level))
        + 0.08 * bool(re.search(r"[\"“”:;()]", item.sentence))
        # "an" narrows the answers, and a capital stands out in a bank or makes the word a name.
        + 0.08 * bool(re.search(r"\b[Aa]n $", item.before))
        + is_capitalised * (0.6 if words(item.before) else 0.35)
    )


def _describes_a_noun(item: Item) -> bool:
    """As in "cotton swab", where the sentence is about the other word."""
    following = re.match(r" ([a-z]+)", item.after)
    return following is not None and all(
        word_class(usual_form(word)) == "noun" for word in (item.answer, following[1])
    )


def _only_looks_like_a_phrasal_verb(item: Item) -> bool:
    """As in "a check in this envelope"."""
    follows_a_determiner = re.search(r"\b(?:an?|the|my|your|his|our|their) $", item.before, re.I)
    return bool(follows_a_determiner and re.fullmatch(r"\w+ (?:in|on|up|out|off)", item.answer))


def company(items: Sequence[Item]) -> list[tuple[float, bool]]:
    """What the word's sentences say about each other, at almost no cost.

    For each: from 0 to 1, how far it holds words that often keep the answer company, and whether
    the answer is half of a recurring compound, as in "real estate".
    """
    pairs = [content_words(" ".join(_neighbours(item))) for item in items]
    contexts = [
        content_words(f"{item.before} {item.after}") - set(names(item)) - pair
        for item, pair in zip(items, pairs, strict=True)
    ]
    in_company, in_pairs = _surprise(contexts, 8), _surprise(pairs, 2)
    return [
        (
            min(1, sum(sorted(in_company.get(word, 0) for word in context)[-2:]) / 5),
            any(in_pairs.get(word, 0) > _COMPOUND_SURPRISE for word in pair),
        )
        for context, pair in zip(contexts, pairs, strict=True)
    ]


def _neighbours(item: Item) -> list[str]:
    return re.findall(r"[\w'’-]+ $", item.before) + re.findall(r"^ [\w'’-]+", item.after)


def _surprise(groups: Sequence[set[str]], size: int) -> dict[str, float]:
    """By how many powers of ten each word recurs more than its frequency in English explains."""
    counts = Counter(word for group in groups for word in group)
    return {
        word: max(0, math.log10((count - 1) / (size * len(groups))) - (max(zipf(word), 3) - 9))
        for word, count in counts.items()
        if count > 1
    }
