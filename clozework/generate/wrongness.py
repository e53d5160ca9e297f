"""Which other words a gap accepts, and which are clearly wrong in it."""

import math
from collections.abc import Callable, Sequence
from itertools import islice

from clozework.corpus import fitness
from clozework.english.forms import FUNCTION_WORDS, family, is_word
from clozework.english.text import normal
from clozework.english.vocabulary import zipf
from clozework.generate.tools import Tools
from clozework.items import Guess, Item
from clozework.model.interface import Fill, GapScore

SHOWN_GUESSES = 10
# A word this probable, relative to the answer, is one that some learners will give.
RIVAL_RATIO = 0.1
_MOST_RIVALS = 5

# Limits for a clearly wrong word. All are natural logarithms but the last, a cosine.
_BELOW_THE_ANSWER = 5.5
_MAX_PROBABILITY = -8.0
_MAX_PULL = 0.0
_MAX_LIKENESS = 0.45
# A word this far within the limits is wrong unless it is an outright synonym.
_FAR_WITHIN, _SYNONYM = -4.0, 0.7
_NEAR_SYNONYM = 0.62


def shown_guesses(score: GapScore, is_listed: Callable[[str], bool]) -> tuple[Guess, ...]:
    """The model's best guesses, less fragments and words unfit for class."""
    fit = (
        guess
        for guess in score.guesses[: 2 * SHOWN_GUESSES]
        if (is_word(guess.word) or guess.word == score.fills[0].word)
        and not (fitness.is_blocked(guess.word) or is_listed(guess.word))
    )
    return tuple(islice(fit, SHOWN_GUESSES))


def rivals(answer: Fill, guesses: Sequence[Guess]) -> tuple[str, ...]:
    least = RIVAL_RATIO * math.exp(answer.log_probability)
    found = {guess.word.lower(): guess.word for guess in guesses if guess.probability >= least}
    found.pop(answer.word.lower(), None)
    return tuple(found.values())[:_MOST_RIVALS]


def pull(fill: Fill) -> float:
    """How much likelier the gap makes a word than it is anywhere (pointwise mutual information).

    Probability alone would call a rare word wrong even where it fits well.
    """
    return fill.log_probability - (zipf(fill.word.lower()) - 9) * math.log(10)


def excess(fill: Fill, answer: Fill) -> float:
    """How far the word is over the limits for a wrong word; below zero, it is within them."""
    return max(
        fill.log_probability - answer.log_probability + _BELOW_THE_ANSWER,
        fill.log_probability - _MAX_PROBABILITY,
        pull(fill) - _MAX_PULL,
    )


def unlike(tools: Tools, word: str, others: Sequence[str], limit: float = _MAX_LIKENESS) -> bool:
    """Whether the word is neither a form nor a near-synonym of any of the others."""
    # Grammar words all look alike to the sentence model, as do phrases that share a word.
    if word.lower() in FUNCTION_WORDS:
        return normal(word) not in map(normal, others)  # "is" may well be wrong for "were"
    if family(word) in map(family, others):
        return False
    if " " in word:
        return True
    vectors = tools.meanings([word, *others])
    return bool((vectors[1:] @ vectors[0] < limit).all())


def synonyms(tools: Tools, item: Item) -> list[str]:
    """Those of the model's guesses that mean much the same as the answer."""
    guesses = [guess.word for guess in item.guesses if guess.word.lower() not in FUNCTION_WORDS]
    vectors = tools.meanings([item.answer, *guesses])
    return [w for w, v in zip(guesses, vectors[1:], strict=True) if v @ vectors[0] >= _NEAR_SYNONYM]


def also_fitting(tools: Tools, item: Item, words: Sequence[str]) -> list[str]:
    """Those of the words that are not clearly wrong in the item's gap."""
    answer, *fills = tools.try_words(item, words).fills
    fitting = []
    for word, fill in zip(words, fills, strict=True):
        over = excess(fill, answer)
        limit = _MAX_LIKENESS if over > _FAR_WITHIN else _SYNONYM
        if over > 0 or not unlike(tools, word, [item.answer, *item.accepted], limit):
            fitting.append(word)
    return fitting
