"""Finish words: the first letters are given and the learner types the word."""

import math
from dataclasses import replace

from clozework.english.forms import american, family, is_word
from clozework.generate.test_types.base import TestType, accepting, may_also_fit
from clozework.generate.tools import Tools, like_answer
from clozework.generate.wrongness import RIVAL_RATIO
from clozework.items import Answering, Item

# One more letter costs little, so it is given against any word even this likely beside the answer.
_FAINT_RATIO = 0.01
# A split word is scored with its length known, which flatters it beside whole words.
_SPLIT_DISCOUNT = 0.1


class Finish(TestType):
    label = "Finish words"
    heading = "Finish the word"
    instruction = "Finish each word. Its first letters are given."
    answered_by = Answering.TYPING
    no_item = "In every sentence, another word with the same first letters also fits."

    def pose(self, tools: Tools, item: Item) -> Item:
        """Gives the fewest letters that leave one answer, and never more than half the word."""
        half = item.answer[: len(item.answer) // 2].rstrip()
        # A model sees no rivals for a phrase, so a phrase gets all the letters that it may have.
        fewest = len(half) if " " in item.answer else min(1, len(half))
        for length in range(fewest, len(half) + 1):
            item = replace(item, hint=half[:length])
            others = _others(tools, item, _FAINT_RATIO, doubting=True)
            if all(family(word) == family(item.answer) for word in others):
                break
        # No letters rule out "colour" for "color", or "cats" where it fits as well as "cat".
        variants = [word for word in others if american(word) == american(item.answer)]
        variants += [
            w for w in _others(tools, item, RIVAL_RATIO) if family(w) == family(item.answer)
        ]
        return accepting(item, variants)

    def faults(self, tools: Tools, item: Item) -> list[str]:
        return [
            may_also_fit(word, item)
            for word in _others(tools, item, RIVAL_RATIO)
            if is_word(word) and not item.is_right(word)
        ]


def _others(tools: Tools, item: Item, ratio: float, *, doubting: bool = False) -> list[str]:
    """What else begins with the item's letters and has `ratio` of the answer's probability.
    A fragment stands for the longer words that it begins."""
    score = tools.try_words(item, prefix=item.hint)
    answer = score.fills[0]
    is_split = answer.pieces > 1
    least = (
        ratio * math.exp(answer.log_probability) * (_SPLIT_DISCOUNT if is_split and doubting else 1)
    )
    found = (guess.word.lower() for guess in score.guesses if guess.probability >= least)
    return [
        like_answer(item, word)
        for word in dict.fromkeys(found)
        if word != item.answer.lower() and not (is_split and _is_first_piece(word, item.answer))
    ]


def _is_first_piece(word: str, answer: str) -> bool:
    return answer.lower().startswith(f"{word} " if is_word(word) else word)
