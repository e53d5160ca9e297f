"""What words mean, as vectors. The lexicon's headwords would take seconds, so they are shipped."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from clozework.model.interface import Models, Vectors
from clozework.model.names import MEANING, REVISIONS
from clozework.resources import DATA

SHIPPED_VECTORS = DATA / "judge" / "headwords.npz"
_STEPS = 400  # to a unit; hardly any part of a vector passes 0.3, so it fits a byte


def vectors(models: Models, texts: Sequence[str]) -> Vectors:
    """Of length one; texts alike in meaning lie close together."""
    rows, stored = _shipped()
    new = iter(models.sentence_vectors(MEANING, [text for text in texts if text not in rows]))
    return np.array([stored[rows[t]] / _STEPS if t in rows else next(new) for t in texts], "f4")


def ship(models: Models, words: Sequence[str]) -> None:
    steps = np.rint(models.sentence_vectors(MEANING, words) * _STEPS).clip(-127, 127)
    np.savez_compressed(
        SHIPPED_VECTORS, revision=REVISIONS[MEANING], words=words, steps=steps.astype(np.int8)
    )


@cache
def _shipped() -> tuple[dict[str, int], np.ndarray]:
    with np.load(SHIPPED_VECTORS) as file:
        words = file["words"].tolist() if file["revision"] == REVISIONS[MEANING] else []
        return {word: row for row, word in enumerate(words)}, file["steps"]
