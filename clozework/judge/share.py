"""The estimated share of people who would give a gap's answer. scripts/fit_judge.py fits it."""

import json
import math
from collections.abc import Mapping
from functools import cache
from typing import Any

from numpy import clip, logaddexp

from clozework.english.forms import content_words, family
from clozework.english.vocabulary import zipf
from clozework.judge.readings import Proposal
from clozework.model.interface import Gap, Reading
from clozework.resources import DATA

WEIGHTS = DATA / "judge" / "weights.json"
# People spread their answers more evenly than the models do, and they prefer short words.
_FLATTENING = 0.7
_COST_PER_LETTER = 0.3
_LONGEST = 10
_ENOUGH_WORDS = 6
_NO_RIVAL = Reading(-200, 0)


def features(
    gap: Gap, proposal: Proposal, readings: Mapping[str, Reading], topic: float
) -> dict[str, float]:
    """`readings` are the answer's, then its rivals'."""
    answer, *rivals = readings
    own, others = readings[answer], {w: readings[w] for w in rivals} or {"": _NO_RIVAL}
    kin = [g for g in proposal.guesses if family(g.word) == family(answer)]
    probability = math.exp(proposal.log_probability) + sum(
        guess.probability for guess in kin if guess.word != answer
    )
    appeals = [_appeal(g.word, g.probability) for g in proposal.guesses if g not in kin]
    appeal = _appeal(answer, probability + 1e-12)
    read = probability + sum(g.probability for g in proposal.guesses if g.word in others)
    lead = _FLATTENING * own.total - logaddexp.reduce(
        [_FLATTENING * r.total for r in others.values()]
    )
    best_for_its_rarity = logaddexp.reduce([r.total - _prior(w) for w, r in others.items()])
    usual_after = sum(r.after for r in others.values()) / len(others)
    return {
        "masked probability": min(1, probability),
        "masked contest": math.log(appeal / (appeal + sum(appeals))),
        "causal share": min(1, read) * logistic(lead),
        "lead for its rarity": clip(own.total - _prior(answer) - best_for_its_rarity, -6, 8),
        "lift from the context": clip(own.total - _prior(answer) - usual_after, 0, 18),
        "topic": topic,
        "content words": min(_ENOUGH_WORDS, len(content_words(f"{gap.before} {gap.after}"))),
        "letters": min(len(answer), _LONGEST),
        "split": proposal.pieces > 1,
    }


def share(described: Mapping[str, float]) -> float:
    weights = fitted()["share"]
    return logistic(weights["intercept"] + sum(weights[n] * v for n, v in described.items()))


def helped(unaided: float, odds: float) -> float:
    """The share with help, such as first letters, that multiplies the odds of finding the word."""
    return unaided * odds / (unaided * odds + 1 - unaided)


def chance_of_fitting(lead: float) -> float:
    """That a teacher would accept a word which the answer leads by this much."""
    weights = fitted()["fitting"]
    return logistic(weights["intercept"] + weights["lead"] * lead)


def logistic(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2


@cache
def fitted() -> dict[str, Any]:
    return json.loads(WEIGHTS.read_bytes())


def _appeal(word: str, probability: float) -> float:
    return probability**_FLATTENING * math.exp(-_COST_PER_LETTER * min(len(word), _LONGEST))


def _prior(word: str) -> float:
    """Its log-probability in English at large."""
    return (max(zipf(word.lower()), 2) - 9) * math.log(10)
