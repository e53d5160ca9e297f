"""Whether a sentence is fit for class: quick rules, a quick classifier, then a close reading."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import compress

import numpy as np

from clozework.corpus.fitness_rules import RULES_FILE, is_blocked, parts, without_innocent
from clozework.english.vocabulary import lemma
from clozework.model.interface import Models, Vectors, close_readings
from clozework.resources import DATA, digest

__all__ = ["DIGEST", "is_blocked", "screen"]

CLASSIFIER_FILE = DATA / "fitness" / "model.json"
# Stored verdicts lapse when the rules or the classifier change.
DIGEST = digest(RULES_FILE, CLASSIFIER_FILE)


@dataclass(frozen=True)
class Quadratic:
    """A function of a sentence's vector, with its squares kept along a few axes."""

    offset: float
    linear: Sequence[float]
    axis_weights: Sequence[float]
    axes: Sequence[Sequence[int]]

    def __call__(self, vectors: Vectors) -> np.ndarray:
        squares = (vectors @ np.array(self.axes, dtype=np.float32).T) ** 2
        return self.offset + vectors @ self.linear + squares @ self.axis_weights


@dataclass(frozen=True)
class Classifier:
    """A vector blurs the one word that makes a sentence unfit, so words have weights too."""

    encoder: str
    meaning: Quadratic
    words: Mapping[str, float]
    doubt: float  # a sentence that scores more is read closely, which takes ten times as long
    close_weights: Sequence[float]
    threshold: float  # of the two scores together

    def is_unfit(self, texts: Sequence[str], models: Models) -> list[bool]:
        wording = [sum(self.words.get(word, 0) for word in lemmas(text)) for text in texts]
        scores = self.meaning(models.sentence_vectors(self.encoder, texts)) + wording
        is_doubted = scores > self.doubt
        if doubted := list(compress(texts, is_doubted)):
            scores[is_doubted] += close_readings(models, doubted) @ self.close_weights
        return (is_doubted & (scores > self.threshold)).tolist()


def lemmas(text: str) -> set[str]:
    return set(map(lemma, without_innocent(parts(text)).split()))


def screen(texts: Sequence[str], models: Models) -> list[bool]:
    """True for each text that is fit."""
    allowed = [text for text in dict.fromkeys(texts) if not is_blocked(text)]
    verdicts = _classifier().is_unfit(allowed, models) if allowed else []
    fit = {text for text, is_unfit in zip(allowed, verdicts, strict=True) if not is_unfit}
    return [text in fit for text in texts]


@cache
def _classifier() -> Classifier:
    stored = json.loads(CLASSIFIER_FILE.read_text(encoding="utf-8"))
    return Classifier(**stored | {"meaning": Quadratic(**stored["meaning"])})
