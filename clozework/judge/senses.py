"""Whether a word means the same in two places."""

from collections.abc import Sequence

from clozework.model.interface import Gap, Models
from clozework.model.names import MASKED

SAME_SENSE = 0.88  # a cosine for the masked model, chosen on WiC's training split


def likeness(models: Models, use: Gap, others: Sequence[Gap]) -> list[float]:
    """The cosine between the word in `use` and the word in each of the others."""
    vectors = models.word_vectors(MASKED, [use, *others])
    return (vectors[1:] @ vectors[0]).tolist()
