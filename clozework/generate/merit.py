"""How good a library sentence is to learn from, judged by rules before any model reads it."""

import re
from collections.abc import Sequence

from clozework.cefr import LEVELS, band
from clozework.corpus import starter
from clozework.corpus.word_levels import WordLevels
from clozework.english import lexicon
from clozework.english.forms import (
    FUNCTION_WORDS,
    are_related,
    content_words,
    family,
    is_word,
    usual_form,
    word_class,
)
from clozework.english.spelling import other_variety
from clozework.english.text import word_spans, words
from clozework.items import Item

TOO_BARE = "Its sentences are too short to give enough clues, or show a relative of it. Add more."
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
_FEWEST_WORDS, _ENOUGH_WORDS = 6, 11
_MOST_BANDS_ABOVE = 2  # summed over a sentence's words, when the teacher has set a level
_STARTER_BONUS = 0.1


def ranked(items: Sequence[Item], levels: WordLevels, level: str) -> dict[Item, float]:
    """Each item's merit, best first, less near-duplicates and those that cannot serve."""
    usable = (item for item in items if not is_ruled_out(item) and suits_the_class(item, levels))
    merits = {item: _merit(item, levels, level) for item in usable}
    distinct: dict[frozenset[str], Item] = {}
    for item in sorted(merits, key=merits.__getitem__, reverse=True):
        distinct.setdefault(frozenset(content_words(item.sentence) - set(_names(item))), item)
    return {item: merits[item] for item in distinct.values()}


def suits_the_class(item: Item, levels: WordLevels) -> bool:
    """Whether its other words are of the level and the variety that the teacher has set."""
    level, variety = item.settings.level, item.settings.variety
    if variety and not lexicon.words_only_in(other_variety(variety)).isdisjoint(
        map(family, words(f"{item.before} {item.after}"))
    ):
        return False
    return not level or bands_above(item, levels, level) <= _MOST_BANDS_ABOVE


def bands_above(item: Item, levels: WordLevels, level: str) -> int:
    """By how much its other words, in all, are harder than both the level and the answer."""
    highest = max(band(level), band(item.word_level or level))
    return sum(max(0, band(own) - highest) for own in _levels(item, levels))


def _names(item: Item) -> list[str]:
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
    """Whether it is too bare to show a situation, holds a relative of its own answer, or has the
    word only in a name."""
    answer = item.answer.lower()
    others = words(f"{item.before} {item.after}".replace("-", " "))
    if len(words(item.sentence)) < _FEWEST_WORDS or _only_looks_like_a_phrasal_verb(item):
        return True
    if _is_part_of_a_name(item):
        return True
    return answer not in FUNCTION_WORDS and any(are_related(word, answer) for word in others)


def _is_part_of_a_name(item: Item) -> bool:
    """As in "Van Gogh" for van."""
    beside = re.search(r"\w [A-Z]\w+ $", item.before) or re.match(r" [A-Z][a-z]", item.after)
    is_noun = word_class(usual_form(item.word)) == "noun"
    return bool(beside) and is_noun and item.answer[0].isupper() and item.word[0].islower()


def _levels(item: Item, levels: WordLevels) -> list[str]:
    others = content_words(f"{item.before} {item.after}") - set(_names(item))
    return [levels.estimate(word) for word in others if word.isalpha()]


def _merit(item: Item, levels: WordLevels, level: str) -> float:
    """Near zero for a good sentence and lower for a worse one, on the scale of a share."""
    named = len(_names(item))
    clues = len(content_words(f"{item.before} {item.after}")) - named
    is_capitalised = item.answer[0].isupper() and not item.word[0].isupper()
    return _STARTER_BONUS * (item.credit == starter.CREDIT) - (
        0.02 * max(0, _ENOUGH_WORDS - len(words(item.sentence)))
        + 0.08 * max(0, 3 - clues)
        + 0.03 * named**2
        + 0.1 * _describes_a_noun(item)
        + 0.6 * bool(named and _TRIVIA.search(item.sentence))
        + 0.4 * bool(_COMMA_SPLICE.match(item.sentence))
        + 0.02
        * sum(max(0, LEVELS.index(own) - LEVELS.index(level)) for own in _levels(item, levels))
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
