"""Whether a teacher would want a sentence at all: natural, correct, whole, and plain in topic."""

import json
from collections.abc import Sequence
from functools import cache

import numpy as np

from clozework.model.interface import Models, Vectors, close_readings
from clozework.resources import DATA

COEFFICIENTS = DATA / "naturalness" / "model.json"


def naturalness(models: Models, sentences: Sequence[str]) -> list[float]:
    """From about 0, a sentence to reject, to about 1."""
    if not sentences:
        return []
    intercept, weights = _fitted()
    return (intercept + close_readings(models, sentences) @ weights).tolist()


@cache
def _fitted() -> tuple[float, Vectors]:
    fitted = json.loads(COEFFICIENTS.read_text(encoding="utf-8"))
    return fitted["intercept"], np.array(fitted["weights"], np.float32)
