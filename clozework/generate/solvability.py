"""The estimated share of people who would give a gap's answer."""

import json
import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache

from clozework.english.forms import family, is_word
from clozework.english.vocabulary import zipf
from clozework.model.interface import Gap, GapScore, Models
from clozework.model.names import STRONG
from clozework.resources import DATA

COEFFICIENTS = DATA / "solvability.json"

# People spread their answers more evenly than the model does, and they prefer short words.
_FLATTENING = 0.7
_COST_PER_LETTER = 0.3
_LONGEST = 10
# With first letters given, the probability set aside for words that the model cannot spell in one
# token. It also keeps letters from rescuing a sentence that gives no clue at all.
_UNSEEN = 2e-5


@dataclass(frozen=True)
class Estimate:
    share: float
    score: GapScore


def estimate(models: Models, gaps: Sequence[Gap], model: str | None = None) -> list[Estimate]:
    """For each gap's first word, from people who are given no help."""
    return [Estimate(share(score), score) for score in models.score(model or STRONG, gaps)]


def share(score: GapScore, *, hinted: bool = False, synonyms: Collection[str] = ()) -> float:
    """Someone who would give one of `synonyms` is counted as giving the answer."""
    weights, described = _weights(), features(score, hinted=hinted, synonyms=synonyms)
    evidence = sum(weights[name] * value for name, value in described.items())
    return 1 / (1 + math.exp(-weights["intercept"] - evidence))


def features(
    score: GapScore, *, hinted: bool = False, synonyms: Collection[str] = ()
) -> dict[str, float]:
    fill = score.fills[0]
    answer = fill.word.lower()
    own, rivals = max(math.exp(fill.log_probability), 1e-12), []
    for guess in score.guesses:
        is_first_piece = fill.pieces > 1 and answer.startswith(guess.word.lower())
        if guess.word == fill.word or (is_first_piece and not is_word(guess.word)):
            continue
        if family(guess.word) == family(answer) or guess.word in synonyms:
            own += guess.probability
        else:
            rivals.append((guess.word, guess.probability))
    if hinted:
        rivals.append((answer, _UNSEEN))
    total = own + sum(probability for _, probability in rivals) if hinted else 1
    appeal = _appeal(answer, own)
    contest = appeal / (appeal + sum(_appeal(*rival) for rival in rivals) + 1e-9)
    return {
        "probability": min(1, own / total),
        "contest": contest,
        "log_contest": math.log(contest),
        "letters": min(len(answer), _LONGEST),
        "frequency": zipf(answer),
        "split": fill.pieces > 1,
    }


def _appeal(word: str, probability: float) -> float:
    return probability**_FLATTENING * math.exp(-_COST_PER_LETTER * min(len(word), _LONGEST))


@cache
def _weights() -> dict[str, float]:
    return json.loads(COEFFICIENTS.read_text(encoding="utf-8"))["weights"]
