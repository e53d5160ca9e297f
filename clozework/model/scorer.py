"""Scores words in gaps.

The cache holds the model's vector at each gap, not just one word's score. Any other word can then
be tried in that gap with one dot product, which is what makes checking word banks cheap.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain

import numpy as np

from clozework.errors import ClozeworkError
from clozework.items import MAX_TOP_K, Guess
from clozework.model.cache import Cache
from clozework.model.encoder import Encoder, unit
from clozework.model.interface import Fill, Gap, GapScore, Vectors
from clozework.model.tokens import Row

_KEPT_TOKENS = 40
_MAX_PIECES = 24
_HEAD_ROWS = 128  # a vocabulary of logits for each is 25 MB


class Scorer:
    def __init__(self, model: Encoder, store: Cache, scope: str) -> None:
        self.model, self._tokens, self._store = model, model.tokens, store
        self.scope = scope
        self._reading = np.dtype(
            [
                ("state", "<f2", model.word_matrix.shape[1]),
                ("normaliser", "<f4"),
                ("tokens", "<i4", _KEPT_TOKENS),
                ("logits", "<f4", _KEPT_TOKENS),
            ]
        )
        self._words = self._tokens.whole_words()
        self._starting_with = cache(self._tokens_starting_with)

    def score(self, gaps: Sequence[Gap], *, quick: bool = False) -> list[GapScore]:
        """A split word's pieces are scored left to right, each with the later ones hidden
        (PLL-word-l2r, Kauf and Ivanova 2023)."""
        encoded = self._encode(gaps)
        for gap, (_, words, _) in zip(gaps, encoded, strict=True):
            for text, word in zip(gap.words, words, strict=True):
                if not 0 < len(word) <= _MAX_PIECES:
                    raise ClozeworkError(
                        f'"{text[:60]}" cannot be scored. Give one word or a short phrase.'
                    )
        mask = self._tokens.mask_id
        rows = [self._row(before, [mask], after, 0) for before, _, after in encoded]
        steps = {
            (number, tuple(word)): [
                self._row(before, word[:done] + [mask] * (len(word) - done), after, done)
                for done in range(len(word))
            ]
            for number, (before, words, after) in enumerate(encoded)
            for word in words
            if len(word) > 1 and not quick
        }
        readings = self._read(rows + list(chain(*steps.values())))

        scores = []
        for number, (gap, row, (_, words, _)) in enumerate(zip(gaps, rows, encoded, strict=True)):
            reading = readings[row]
            ranks = {token: rank for rank, token in enumerate(reading["tokens"].tolist(), 1)}
            logits = self._logits(reading, [word[0] for word in words])
            fills = []
            for text, word, logit in zip(gap.words, words, logits, strict=True):
                log_probability = logit - reading["normaliser"]
                if own_steps := steps.get((number, tuple(word))):
                    log_probability = sum(
                        self._logits(readings[step], [piece])[0] - readings[step]["normaliser"]
                        for step, piece in zip(own_steps, word, strict=True)
                    )
                rank = ranks.get(word[0]) if len(word) == 1 else None
                fills.append(Fill(text, len(word), min(0.0, float(log_probability)), logit, rank))
            guesses = self._guesses(reading, gap.prefix)
            top_logits = tuple(reading["logits"][: MAX_TOP_K + 1].tolist())
            scores.append(GapScore(tuple(fills), guesses, top_logits))
        return scores

    def sentence_losses(self, sentences: Sequence[str]) -> list[float]:
        def compute(texts: list[str]) -> list[bytes]:
            ids = [tuple(row[: self._tokens.window]) for row in self._tokens.encode(texts)]
            if not all(ids):
                raise ClozeworkError("A sentence is empty. Remove it and try again.")
            states = self.model.read([Row(row, tuple(range(len(row)))) for row in ids])
            losses = np.array(
                [
                    _normaliser(logits) - logits[token]
                    for logits, token in zip(self._vocabulary(states), chain(*ids), strict=True)
                ]
            )
            ends = np.cumsum(list(map(len, ids)))[:-1]
            return [part.mean().tobytes() for part in np.split(losses, ends)]

        stored = self._store.through(f"loss {self.scope}", sentences, compute)
        return np.frombuffer(b"".join(stored), np.float32).tolist()

    def word_vectors(self, gaps: Sequence[Gap]) -> Vectors:
        def compute(rows: list[Row]) -> list[bytes]:
            return [row.tobytes() for row in unit(self.model.senses(rows)).astype(np.float16)]

        rows = [
            self._row(before, word, after, *range(len(word)))
            for before, words, after in self._encode(gaps)
            for word in [words[0][: self._tokens.window] or [self._tokens.mask_id]]
        ]
        stored = self._store.through(f"meaning {self.scope}", rows, compute)
        return np.array([np.frombuffer(vector, np.float16) for vector in stored], np.float32)

    def _encode(self, gaps: Sequence[Gap]) -> list[tuple[list[int], list[list[int]], list[int]]]:
        return [
            (before, self._tokens.spell(gap.before, gap.words), after)
            for gap in gaps
            for before, after in [self._tokens.encode([gap.before.rstrip(), gap.after])]
        ]

    def _row(self, before: list[int], middle: list[int], after: list[int], *read: int) -> Row:
        """The tokens around `middle` that fit the model's window."""
        room = self._tokens.window - len(middle)
        before = before[max(0, len(before) - max(room // 2, room - len(after))) :]
        ids = (*before, *middle, *after[: room - len(before)])
        return Row(ids, tuple(len(before) + offset for offset in read))

    def _read(self, rows: list[Row]) -> dict[Row, np.void]:
        stored = self._store.through(f"gap {self.scope}", rows, self._compute)
        return dict(zip(rows, np.frombuffer(b"".join(stored), self._reading), strict=True))

    def _compute(self, rows: list[Row]) -> list[bytes]:
        readings = np.empty(len(rows), self._reading)
        readings["state"] = self.model.read(rows)
        rough = self._vocabulary(readings["state"].astype(np.float32))
        for reading, logits in zip(readings, rough, strict=True):
            best = np.argpartition(logits, -_KEPT_TOKENS)[-_KEPT_TOKENS:]
            logits[best] = self._logits(reading, best.tolist())
            best = best[np.argsort(-logits[best])]
            reading["tokens"], reading["logits"] = best, logits[best]
            reading["normaliser"] = _normaliser(logits)
        return [reading.tobytes() for reading in readings]

    def _vocabulary(self, states: Vectors) -> Iterator[Vectors]:
        for start in range(0, len(states), _HEAD_ROWS):
            yield from self.model.rough_logits(states[start : start + _HEAD_ROWS])

    def _logits(self, reading: np.void, tokens: list[int]) -> list[float]:
        products = np.vecdot(self.model.word_matrix[tokens], reading["state"].astype(np.float32))
        return (products + self.model.word_bias[tokens]).tolist()

    def _guesses(self, reading: np.void, prefix: str) -> tuple[Guess, ...]:
        tokens, logits = reading["tokens"].tolist(), reading["logits"]
        if prefix:
            tokens = self._starting_with(prefix.lower())
            logits = np.array(self._logits(reading, tokens))
        probabilities = np.exp(logits - reading["normaliser"]).tolist()
        return tuple(
            Guess(self._words[tokens[index]], probabilities[index])
            for index in np.argsort(-logits)[:_KEPT_TOKENS].tolist()
            if tokens[index] in self._words
        )

    def _tokens_starting_with(self, prefix: str) -> list[int]:
        return [token for token, word in self._words.items() if word.lower().startswith(prefix)]


def _normaliser(logits: Vectors) -> np.float32:
    best = logits.max()
    return best + np.log(np.exp(logits - best).sum())
