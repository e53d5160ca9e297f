"""Open cloze: one word a gap, and no help. The key lists every right answer."""

import math
import re
from collections import defaultdict
from functools import cache

from clozework.corpus import fitness
from clozework.english.forms import FUNCTION_WORDS, family
from clozework.english.sounds import agrees_with_article
from clozework.english.spelling import american
from clozework.english.text import normal, words
from clozework.generate.spots.grammar_words import PASSAGE_DATA, fitted
from clozework.generate.test_types.base import TestType, accepting, may_also_fit
from clozework.generate.tools import Tools, gap_of, like_answer
from clozework.items import Answering, Item
from clozework.judge.share import logistic

# Chances of being right. Between the two, a word can be neither accepted nor marked wrong.
ACCEPTED_FROM, WRONG_BELOW = 0.3, 0.12
# The causal model reads a word only if the masked model's lead over it is less than this.
_FAINTEST, _FAINTEST_IF_INTERCHANGEABLE = 4.5, 9.0
_MOST_READ, _MOST_ACCEPTED = 5, 3
_PREPOSITION = r"\b(?:of|in|on|at|to|for|with|by|from|about|after|during|through|without)"
_NO_RELATIVE_THAT = re.compile(rf"(?:[,–—(]|{_PREPOSITION})$")
_NO_IF_BEFORE = re.compile(rf"(?:^|[.!?,–—]|{_PREPOSITION})$")
_NO_IF_AFTER = re.compile(r"(?:or|to)\b")


class OpenCloze(TestType):
    label = heading = "Open cloze"
    instruction = "Think of the word that best fits each gap. Use only one word in each gap."
    answered_by = Answering.TYPING
    no_item = "With no help given, too many other words fit its sentences. Try Finish words."

    def pose(self, tools: Tools, item: Item) -> Item:
        others = other_answers(tools, item)
        return accepting(item, (word for word in others if others[word] >= ACCEPTED_FROM))

    def faults(self, tools: Tools, item: Item) -> list[str]:
        if len(words(item.answer)) > 1:
            return [f'"{item.answer}" is more than the one word that the learner is asked for.']
        others = other_answers(tools, item)
        if sum(chance >= ACCEPTED_FROM for chance in others.values()) > _MOST_ACCEPTED:
            return [f'Too many words fit "{item.prompt}" for a key to list them all.']
        return [
            may_also_fit(word, item)
            for word, chance in others.items()
            if chance >= WRONG_BELOW and not item.is_right(word)
        ]


def other_answers(tools: Tools, item: Item) -> dict[str, float]:
    """The likeliest other words, each with the chance that an examiner would accept it."""
    weights = fitted()["answers"]
    chances = {
        word: logistic(weights["intercept"] + sum(weights[n] * v for n, v in described.items()))
        for word, described in describe_others(tools, item).items()
    }
    return dict(sorted(chances.items(), key=lambda pair: -pair[1]))


def describe_others(tools: Tools, item: Item) -> dict[str, dict[str, float]]:
    judge, answer = tools.judge(item), normal(item.answer)
    (proposal,) = judge.proposals([gap_of(item)])
    alike = _interchangeable().get(answer, {})
    tried = [
        word
        for word in dict.fromkeys((*alike, *(guess.word.lower() for guess in proposal.guesses)))
        if american(word) != american(answer)
        and agrees_with_article(item.before, word)
        and not fitness.is_blocked(word)
        and not _breaks_a_rule(item, word)
    ]
    # A word that the model splits, such as "Whilst", is flattered here and read in full below.
    rough = dict(zip(tried, judge.rough_leads([gap_of(item, tried)])[0], strict=True))
    room = {
        w: (_FAINTEST_IF_INTERCHANGEABLE if w in alike else _FAINTEST) - rough[w] for w in tried
    }
    read = sorted((word for word in tried if room[word] > 0), key=lambda w: -room[w])[:_MOST_READ]
    return {
        like_answer(item, word): {
            "masked lead": max(-2, rough[word]),
            "causal lead": max(-2, lead),
            "interchangeable": word in alike,
            "always interchangeable": alike.get(word, False),
            "another form": family(word) == family(answer),
            "content word": word not in FUNCTION_WORDS and word not in alike,
            "answer's probability": math.exp(proposal.log_probability),
        }
        for word, lead in zip(read, tools.leads(item, read), strict=True)
    }


def _breaks_a_rule(item: Item, word: str) -> bool:
    """Rules that exams test, and that the models have seen broken too often to hold to."""
    before, answer = normal(item.before), normal(item.answer)
    if word == "that" and answer in ("which", "who", "whom"):
        return bool(_NO_RELATIVE_THAT.search(before))
    if word == "if" and answer == "whether":
        return bool(_NO_IF_BEFORE.search(before) or _NO_IF_AFTER.match(normal(item.after)))
    return False


@cache
def _interchangeable() -> dict[str, dict[str, bool]]:
    """For each word, those that can stand for it, and whether they nearly always can ("=")."""
    found: dict[str, dict[str, bool]] = defaultdict(dict)
    for line in (PASSAGE_DATA / "interchangeable.txt").read_text(encoding="utf-8").splitlines():
        group = line.replace("=", " ").split()
        for word in group:
            for other in group:
                found[word][other] = found[word].get(other, False) or "=" in line
    return dict(found)
