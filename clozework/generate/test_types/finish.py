"""Finish words: the first letters are given and the learner types the word."""

import math
from dataclasses import replace
from operator import eq

from clozework.english import lexicon
from clozework.english.forms import family, inflect, word_class
from clozework.english.spelling import american, spelled_in
from clozework.english.vocabulary import zipf
from clozework.generate.senses import form_of, vouched_right, vouched_wrong
from clozework.generate.test_types.base import TestType, accepting, may_also_fit
from clozework.generate.tools import Tools, gap_of, like_answer
from clozework.items import Answering, Item

# One more letter costs little, so it is given against any word that the answer leads by less.
_SAFE_LEAD = 8.0
_LEAST_LEAD = 4.0  # with half the word given
# The causal model reads this many of the masked model's guesses, down to this share of the
# answer, and this many of the lexicon's words, which that model may know only in pieces.
_GUESSES_READ, _FAINTEST, _LOOKALIKES_READ = 2, 0.001, 3


class Finish(TestType):
    label = "Finish words"
    heading = "Finish the word"
    instruction = "Finish each word. Its first letters are given."
    answered_by = Answering.TYPING
    no_item = "In every sentence, another word with the same first letters also fits."

    def keeps_one_answer(self, item: Item) -> bool:
        return not _synonyms(replace(item, hint=_most_letters(item)))

    def pose(self, tools: Tools, item: Item) -> Item:
        """Gives a third of the word, then more until one answer is left, but never over half."""
        half = _most_letters(item)
        # A model sees no rivals for a phrase, so a phrase gets all the letters that it may have.
        fewest = len(half) if " " in item.answer else min(max(1, len(item.answer) // 3), len(half))
        for length in range(fewest, len(half) + 1):
            item = replace(item, hint=half[:length])
            if length < len(half) and (_synonyms(item) or _lookalikes(item)[_LOOKALIKES_READ:]):
                continue
            leads = others_with_its_letters(tools, item)
            kin = [word for word in leads if family(word) == family(item.answer)]
            if all(lead >= _SAFE_LEAD for word, lead in leads.items() if word not in kin):
                break
        # No letters rule out "cats" where it fits as well as "cat", or "passageway" for "passage".
        item = accepting(item, [*(w for w in kin if leads[w] < _LEAST_LEAD), *_synonyms(item)])
        rivals = (w for w, lead in leads.items() if lead < _LEAST_LEAD and not item.is_right(w))
        return replace(item, rivals=tuple(rivals))

    def faults(self, tools: Tools, item: Item) -> list[str]:
        return [
            may_also_fit(word, item)
            for word, lead in others_with_its_letters(tools, item).items()
            if lead < _LEAST_LEAD and not item.is_right(word)
        ]


def others_with_its_letters(tools: Tools, item: Item) -> dict[str, float]:
    """The likeliest other words that go on from the hint, and the answer's lead over each."""
    (proposal,) = tools.judge(item).proposals([gap_of(item, prefix=item.hint)])
    least = _FAINTEST * math.exp(proposal.log_probability)
    guesses = (guess.word.lower() for guess in proposal.guesses if guess.probability >= least)
    answer = american(item.answer)
    settled = {answer, answer.split()[0], american(item.hint), *vouched_wrong(item)}
    guessed = [w for w in dict.fromkeys(guesses) if w.startswith(item.hint.lower())]
    others = [
        like_answer(item, word)
        for words, most in ((guessed, _GUESSES_READ), (_lookalikes(item), _LOOKALIKES_READ))
        for word in [word for word in words if american(word) not in settled][:most]
    ]
    leads = dict(zip(others, tools.leads(item, others), strict=True))
    return leads | dict.fromkeys(_synonyms(item), 0.0)


def _most_letters(item: Item) -> str:
    return item.answer[: len(item.answer) // 2].rstrip()


def _synonyms(item: Item) -> list[str]:
    """The lexicon's other answers that have the item's hint."""
    spelled = (like_answer(item, spelled_in(item.settings.variety, w)) for w in vouched_right(item))
    return [word for word in spelled if word.startswith(item.hint)]


def _lookalikes(item: Item) -> list[str]:
    """The lexicon's words of the answer's form with its hint, those most like it first."""
    form, answer = form_of(item), item.answer.lower()
    if not item.hint or " " in answer:
        return []
    bases = lexicon.starting_with(item.hint.lower(), word_class(form))
    found = {inflect(base, form) or "" for base in bases} - {american(answer), answer}
    alike = (word for word in found if word.startswith(item.hint.lower()))
    return sorted(alike, key=lambda word: (-sum(map(eq, word, answer)), -zipf(word), word))
