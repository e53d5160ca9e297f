"""Whether a teacher would want a sentence at all: natural, correct, whole, and plain in topic."""

import json
from collections.abc import Sequence
from functools import cache

import numpy as np

from clozework.model.interface import Gap, Models, Vectors
from clozework.model.names import MASKED
from clozework.resources import DATA

COEFFICIENTS = DATA / "naturalness" / "model.json"


def naturalness(models: Models, sentences: Sequence[str]) -> list[float]:
    """From about 0, a sentence to reject, to about 1."""
    if not sentences:
        return []
    intercept, weights = _fitted()
    return (intercept + vectors(models, sentences) @ weights).tolist()


def vectors(models: Models, sentences: Sequence[str]) -> Vectors:
    return models.word_vectors(MASKED, [Gap("", "", (sentence,)) for sentence in sentences])


@cache
def _fitted() -> tuple[float, Vectors]:
    fitted = json.loads(COEFFICIENTS.read_text(encoding="utf-8"))
    return fitted["intercept"], np.array(fitted["weights"], np.float32)
