"""What the scorer needs of a model, whichever library runs it."""

from collections.abc import Sequence
from typing import Literal, Protocol

import numpy as np

from clozework.model.interface import Vectors
from clozework.model.tokens import Row, Tokens

Use = Literal["fast", "exact", "sentences", "causal"]


class Encoder(Protocol):
    """Safe for threads."""

    revision: str
    precision: str
    tokens: Tokens

    @property
    def word_matrix(self) -> Vectors:
        """A token's logit is a state times its row of this, plus its bias."""

    @property
    def word_bias(self) -> Vectors: ...

    def read(self, rows: Sequence[Row]) -> Vectors:
        """The state at each position of each row, in order."""

    def rough_logits(self, states: Vectors) -> Vectors:
        """For the whole vocabulary, in the model's own precision."""

    def senses(self, rows: Sequence[Row]) -> Vectors:
        """For each row, the mean of its positions' vectors at `sense_depth`."""


def sense_depth(layers: int) -> int:
    """Word senses are clearest about this far up the stack (chosen on WiC's training split)."""
    return min(round(0.875 * layers), layers - 1)


def unit(vectors: Vectors) -> Vectors:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
