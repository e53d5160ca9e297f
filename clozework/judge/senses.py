"""Whether a word means the same in two places."""

from collections.abc import Sequence

from clozework.model.interface import Gap, Models
from clozework.model.names import STRONG

SAME_SENSE = 0.88  # a cosine for the strong model, chosen on WiC's training split


def likeness(models: Models, use: Gap, others: Sequence[Gap], model: str = STRONG) -> list[float]:
    """The cosine between the word in `use` and the word in each of the others."""
    vectors = models.word_vectors(model, [use, *others])
    return (vectors[1:] @ vectors[0]).tolist()
