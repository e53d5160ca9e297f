"""A few gaps that show whether a faster precision leaves a model's answers alone."""

import numpy as np

from clozework.model.decoder import Tree
from clozework.model.interface import Vectors
from clozework.model.tokens import Row, Tokens

# Mean change in the best tokens' logits past which a faster precision is not trusted.
TOLERANCE = 0.4
_SENTENCES = (
    "She poured the hot tea into a cup and sat down by the window.",
    "Why didn't you tell me that the train to London was late?",
    "Scientists measured how quickly the ice melted in 2019, and published their results.",
    "Please turn off the lights before you leave, Tom!",
    "The government has announced a new plan for schools and hospitals.",
    "I'm afraid we can't afford a bigger house this year.",
    "Wolves hunt in packs, but most cats live alone.",
    "He apologized politely, although it wasn't really his fault.",
    "What a beautiful song that was!",
    "Our company sells software to banks all over Europe.",
)
_LENGTH = 12


def rows(tokens: Tokens) -> list[Row]:
    """All of one length, so that no padding is among a layer's inputs."""
    found = []
    for number, sentence in enumerate(tokens.encode(_SENTENCES)):
        ids, gap = (sentence * 3)[:_LENGTH], (number * 5 + 3) % _LENGTH
        ids[gap] = tokens.mask_id
        found.append(Row(tuple(ids), (gap,)))
    return found


def tree(tokens: Tokens) -> Tree:
    """The sentences side by side, for a causal model."""
    texts = tokens.encode([f"\n{sentence}" for sentence in _SENTENCES])
    owner = np.repeat(np.arange(len(texts)), list(map(len, texts)))
    positions = np.concatenate([np.arange(len(ids)) for ids in texts])
    sees = (owner[:, None] == owner) & (positions[:, None] >= positions)
    return Tree(np.concatenate(texts), positions, sees)


def agree(exact: Vectors, fast: Vectors) -> bool:
    """Whether two sets of logits for those gaps are close."""
    best = exact.argsort()[:, -5:]
    return bool(np.abs(np.take_along_axis(fast - exact, best, 1)).mean() < TOLERANCE)
