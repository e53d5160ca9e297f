"""A word's nearest neighbours, which Zhou, Xu and Yang offer as wrong options."""

from collections.abc import Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Self

import torch
from torch import Tensor

from clozework.corpus.readers.files import open_text, reading_errors
from clozework.errors import ClozeworkError
from clozework.model.encoder import Encoder

_WORDS = 30_000  # the commonest; rarer ones make distractors that nobody would choose


class Neighbours:
    def __init__(self, words: Sequence[str], vectors: Tensor) -> None:
        self._words = list(words)
        self._rows = {word: row for row, word in enumerate(words)}
        self._vectors = torch.nn.functional.normalize(vectors.float().cpu())
        self._nearest = cache(self._find)

    @classmethod
    def from_glove(cls, path: Path) -> Self:
        """A line is a word and its numbers; the commonest words come first."""
        with reading_errors(path), open_text(path) as file:
            lines = (line.split() for line in file)
            # word2vec's text format is the same, after a line with two counts.
            usable = (f for f in lines if len(f) > 2 and f[0].isalpha() and f[0].islower())
            vectors = {word: list(map(float, rest)) for word, *rest in islice(usable, _WORDS)}
            if not vectors:
                raise ClozeworkError(f"{path.name} has no word vectors. Give a GloVe text file.")
            return cls(list(vectors), torch.tensor(list(vectors.values())))

    @classmethod
    def from_model(cls, model: Encoder) -> Self:
        """The model's vectors for common words, which know nothing of context either."""
        from wordfreq import top_n_list

        words = [word for word in top_n_list("en", _WORDS) if word.isalpha() and word.isascii()]
        encoded = zip(words, model.tokens.spell(" ", words), strict=True)
        tokens = {word: ids[0] for word, ids in encoded if len(ids) == 1}
        return cls(list(tokens), torch.tensor(model.word_matrix[list(tokens.values())]))

    def __contains__(self, word: str) -> bool:
        return word.lower() in self._rows

    def nearest(self, word: str, count: int) -> list[str]:
        """Capitalised if the word is. Empty if it has no vector."""
        found = self._nearest(word.lower(), count) if word in self else []
        return [other.capitalize() if word[0].isupper() else other for other in found]

    def _find(self, word: str, count: int) -> list[str]:
        likeness = self._vectors @ self._vectors[self._rows[word]]
        rows = likeness.topk(min(count + 1, len(likeness))).indices.tolist()
        return [self._words[row] for row in rows if self._words[row] != word][:count]
