"""What the scorer needs of a causal model."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from clozework.model.interface import Vectors
from clozework.model.tokens import Tokens

# What the model has read before any sentence, so that it expects one that stands alone.
OPENING = (
    "Example sentences for learners of English\n\n"
    "It was late, so we took a taxi to the hotel.\nHow often do you speak to your neighbors?\n"
)


@dataclass(frozen=True)
class Tree:
    """Tokens that follow the opening."""

    ids: NDArray[np.int64]
    positions: NDArray[np.int64]  # from 0
    sees: NDArray[np.bool_]  # by token, which tokens come before it in its own sentence


class Decoder(Protocol):
    """A causal model, whichever library runs it. Safe for threads."""

    revision: str
    precision: str
    tokens: Tokens

    def predict(self, tree: Tree) -> Vectors:
        """At each token, the log-probability of every token that could follow."""


def opening(tokens: Tokens, start_id: int) -> list[int]:
    """All but its last token, which is the root of every tree."""
    return [start_id, *tokens.encode([OPENING])[0][:-1]]
