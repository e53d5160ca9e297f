"""Whether a teacher would want a sentence at all: natural, correct, whole, and plain in topic."""

import json
from collections.abc import Sequence
from functools import cache

import numpy as np

from clozework.model.interface import Gap, Models, Vectors
from clozework.resources import DATA

COEFFICIENTS = DATA / "naturalness" / "model.json"


def naturalness(models: Models, model: str, sentences: Sequence[str]) -> list[float]:
    """From about 0, a sentence to reject, to about 1. `model` is the quick or the strong one."""
    if not sentences:
        return []
    intercept, weights = _fitted(model)
    return (intercept + vectors(models, model, sentences) @ weights).tolist()


def vectors(models: Models, model: str, sentences: Sequence[str]) -> Vectors:
    return models.word_vectors(model, [Gap("", "", (sentence,)) for sentence in sentences])


@cache
def _fitted(model: str) -> tuple[float, Vectors]:
    fitted = json.loads(COEFFICIENTS.read_text(encoding="utf-8"))[model]
    return fitted["intercept"], np.array(fitted["weights"], np.float32)
