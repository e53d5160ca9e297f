"""Reads a sentence from left to right, once for each word that is tried in its gap.

The words before the gap are read once. Every word tried, with the rest of the sentence, is a
branch that sees them and itself alone.
"""

import struct
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from clozework.model.cache import Cache
from clozework.model.cores import CORES, POOL
from clozework.model.interface import Continuation, Gap, Vectors
from clozework.model.tokens import Ids, Tokens

# What the model has read before any sentence, so that it expects one that stands alone.
OPENING = (
    "Example sentences for learners of English\n\n"
    "It was late, so we took a taxi to the hotel.\nHow often do you speak to your neighbors?\n"
)
MOST_BEFORE, MOST_AFTER = 96, 18  # tokens
_TREE_TOKENS = 200  # attention grows with its square
_WORTH_SHARING = 24  # tokens; with fewer, fetching the weights takes all the time
_STORED = struct.Struct("<3f")

Indexes = NDArray[np.int64]
Branch = tuple[Ids, Ids, Ids]  # before the gap, the word, and after it


@dataclass(frozen=True)
class Tree:
    """Tokens that follow the opening."""

    ids: Indexes
    positions: Indexes  # from 0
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


class CausalScorer:
    def __init__(self, model: Decoder, store: Cache, scope: str) -> None:
        self.model, self._store, self._scope = model, store, f"read {scope}"
        self._root = model.tokens.encode([OPENING])[0][-1]

    def read(self, gaps: Sequence[Gap]) -> list[tuple[Continuation, ...]]:
        tokens, branches = self.model.tokens, []
        for gap in gaps:
            before, after = tokens.encode([gap.before.strip(), gap.after.rstrip()])
            stem, rest = (self._root, *before[-MOST_BEFORE:]), tuple(after[:MOST_AFTER])
            spelled = tokens.spell(gap.before.lstrip(), gap.words)
            branches.append([(stem, tuple(word[:MOST_AFTER]), rest) for word in spelled])
        stored = iter(self._store.through(self._scope, list(chain(*branches)), self._compute))
        return [tuple(Continuation(*_STORED.unpack(next(stored))) for _ in own) for own in branches]

    def _compute(self, branches: list[Branch]) -> list[bytes]:
        by_stem = defaultdict(list)
        for branch in branches:
            by_stem[branch[0]].append(branch)
        trees = []
        for own in by_stem.values():
            size = sum(len(word) + len(after) - 1 for _, word, after in own)
            idle = CORES // len(by_stem) if size > _WORTH_SHARING else 0
            count = min(len(own), max(1, idle, round(size / _TREE_TOKENS)))
            trees += [own[start::count] for start in range(count)]
        found = dict(zip(chain(*trees), chain(*POOL.map(self._run, trees)), strict=True))
        return [found[branch] for branch in branches]

    def _run(self, branches: list[Branch]) -> list[bytes]:
        stem = branches[0][0]
        # A branch's last token is predicted, and need not be read.
        parts = [stem, *((*word, *after)[:-1] for _, word, after in branches)]
        lengths = np.array(list(map(len, parts)))
        starts, owner = lengths.cumsum() - lengths, np.repeat(np.arange(len(parts)), lengths)
        places = np.arange(len(owner))
        positions = places - starts[owner] + len(stem) * (owner > 0)
        sees = ((owner[:, None] == owner) | (owner == 0)) & (places[:, None] >= places)
        table = self.model.predict(Tree(np.array(list(chain(*parts))), positions, sees))
        lead = table[np.arange(len(stem) - 1), list(stem[1:])].sum()
        results = []
        for start, (_, word, after) in zip(starts[1:], branches, strict=True):
            rows = [len(stem) - 1, *range(start, start + len(word) + len(after) - 1)]
            steps = table[rows, [*word, *after]]
            results.append(_STORED.pack(lead, steps[: len(word)].sum(), steps[len(word) :].sum()))
        return results
