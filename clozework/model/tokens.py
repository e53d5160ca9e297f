"""Text as a model's token ids, and rows of them in batches."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from tokenizers import Tokenizer

_REMEMBERED_TEXTS = 4096  # the same few hundred wrong words are tried in every gap

Ids = tuple[int, ...]


@dataclass(frozen=True)
class Row:
    """Token ids, without markers and within the model's window, and the positions to read."""

    ids: Ids
    positions: tuple[int, ...]


class Tokens:
    """`definition` is a tokenizer in JSON. `window` is the most tokens that a row may hold."""

    def __init__(self, definition: str, mask_id: int, window: int) -> None:
        self.definition, self.mask_id, self.window = definition, mask_id, window
        self._tokenizer = Tokenizer.from_str(definition)
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._tokenizer.encode_special_tokens = True  # a literal [MASK] stays text
        self._ids = lru_cache(_REMEMBERED_TEXTS)(self._split)
        self._markers = self._tokenizer.encode("").ids

    def encode(self, texts: Sequence[str]) -> list[list[int]]:
        """Token ids with no markers added."""
        return [list(self._ids(text)) for text in texts]

    def spell(self, before: str, words: Sequence[str]) -> list[list[int]]:
        """Byte-pair tokenizers attach a space to the word that follows it."""
        return self.encode([" " * before[-1:].isspace() + word for word in words])

    def marked(self, ids: Sequence[int]) -> list[int]:
        """As the model reads them. The opening marker moves every position on by one."""
        opening, closing = self._markers
        return [opening, *ids, closing]

    def whole_words(self) -> dict[int, str]:
        """The tokens that begin a word and hold nothing but letters."""
        # Byte-pair and sentencepiece vocabularies mark a word's start; WordPiece marks the rest.
        spaced = self._tokenizer.encode(" a", add_special_tokens=False).tokens
        marker = "".join(spaced).removesuffix("a")
        return {
            token: word
            for piece, token in self._tokenizer.get_vocab().items()
            if piece.startswith(marker)
            and (word := piece[len(marker) :]).isalpha()
            and word.isascii()
        }

    def _split(self, text: str) -> list[int]:
        return self._tokenizer.encode(text, add_special_tokens=False).ids


def batches(rows: Sequence[Row], most_tokens: int, workers: int = 1) -> list[list[int]]:
    """Indexes of `rows`, like lengths together, in even shares of about `most_tokens` or fewer.
    A row that would double a batch's size with padding starts another."""
    total = sum(len(row.ids) + 2 for row in rows)
    count = workers * math.ceil(total / (most_tokens * workers))
    shares: list[list[int]] = []
    done, last_share = 0, -1
    for index in sorted(range(len(rows)), key=lambda index: len(rows[index].ids)):
        length = len(rows[index].ids) + 2
        share = (done + length // 2) * count // total
        if share != last_share or length * (len(shares[-1]) + 1) > 2 * most_tokens:
            shares.append([])
        shares[-1].append(index)
        done, last_share = done + length, share
    return shares
