"""Finish words: the first letters are given and the learner types the word."""

import math
from dataclasses import replace

from clozework.english.forms import family
from clozework.english.spelling import american
from clozework.generate.senses import vouched_wrong
from clozework.generate.test_types.base import TestType, accepting, may_also_fit
from clozework.generate.tools import Tools, gap_of, like_answer
from clozework.items import Answering, Item
from clozework.judge.judge import RIVAL_LEAD

# One more letter costs little, so it is given against any word that the answer leads by less.
_SAFE_LEAD = 5.5
# The causal model reads this many of the masked model's guesses, down to this share of the answer.
_READ, _FAINTEST = 3, 0.003


class Finish(TestType):
    label = "Finish words"
    heading = "Finish the word"
    instruction = "Finish each word. Its first letters are given."
    answered_by = Answering.TYPING
    no_item = "In every sentence, another word with the same first letters also fits."

    def pose(self, tools: Tools, item: Item) -> Item:
        """Gives a third of the word, then more until one answer is left, but never over half."""
        half = item.answer[: len(item.answer) // 2].rstrip()
        # A model sees no rivals for a phrase, so a phrase gets all the letters that it may have.
        fewest = len(half) if " " in item.answer else min(max(1, len(item.answer) // 3), len(half))
        for length in range(fewest, len(half) + 1):
            item = replace(item, hint=half[:length])
            leads = others_with_its_letters(tools, item)
            kin = [word for word in leads if family(word) == family(item.answer)]
            if all(lead >= _SAFE_LEAD for word, lead in leads.items() if word not in kin):
                break
        # No letters rule out "cats" where it fits as well as "cat".
        item = accepting(item, [word for word in kin if leads[word] < RIVAL_LEAD])
        rivals = (w for w, lead in leads.items() if lead < _SAFE_LEAD and not item.is_right(w))
        return replace(item, rivals=tuple(rivals))

    def faults(self, tools: Tools, item: Item) -> list[str]:
        return [
            may_also_fit(word, item)
            for word, lead in others_with_its_letters(tools, item).items()
            if lead < RIVAL_LEAD and not item.is_right(word)
        ]


def others_with_its_letters(tools: Tools, item: Item) -> dict[str, float]:
    """The likeliest other words with the item's hint, and the answer's lead over each."""
    (proposal,) = tools.judge(item).proposals([gap_of(item, prefix=item.hint)])
    least = _FAINTEST * math.exp(proposal.log_probability)
    guesses = (guess.word.lower() for guess in proposal.guesses if guess.probability >= least)
    settled = {american(item.answer), *vouched_wrong(item)}
    others = [
        like_answer(item, word)
        for word in dict.fromkeys(guesses)
        if american(word) not in settled and word.startswith(item.hint.lower())
    ][:_READ]
    return dict(zip(others, tools.leads(item, others), strict=True))
