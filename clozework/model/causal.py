"""Reads a sentence from left to right, once for each word that is tried in its gap.

The words before the gap, its stem, are read once. Every word tried, with the rest of the sentence,
is a branch that sees its stem and itself alone.
"""

import math
import struct
from collections import Counter
from collections.abc import Sequence
from itertools import chain, groupby

import numpy as np

from clozework.model.cache import Cache
from clozework.model.cores import CORES, POOL
from clozework.model.decoder import OPENING, Decoder, Tree
from clozework.model.interface import Gap, Reading
from clozework.model.tokens import Ids

MOST_BEFORE, MOST_AFTER = 96, 18  # tokens
_TREE_TOKENS = 130  # attention grows with its square, and each token's logits take 0.2 MB
_WORTH_SHARING = 16  # tokens; with fewer, fetching the weights takes all the time
_STORED = struct.Struct("<2f")

Branch = tuple[Ids, Ids, Ids]  # before the gap, the word, and after it


class CausalScorer:
    def __init__(self, model: Decoder, store: Cache, scope: str) -> None:
        self.model, self._store, self._scope = model, store, f"read {scope}"
        self._root = model.tokens.encode([OPENING])[0][-1]

    def read(self, gaps: Sequence[Gap]) -> list[tuple[Reading, ...]]:
        tokens, branches = self.model.tokens, []
        for gap in gaps:
            before, after = tokens.encode([gap.before.strip(), gap.after.rstrip()])
            stem, rest = (self._root, *before[-MOST_BEFORE:]), tuple(after[:MOST_AFTER])
            spelled = tokens.spell(gap.before.lstrip(), gap.words)
            branches.append([(stem, tuple(word[:MOST_AFTER]), rest) for word in spelled])
        stored = iter(self._store.through(self._scope, list(chain(*branches)), self._compute))
        return [tuple(Reading(*_STORED.unpack(next(stored))) for _ in own) for own in branches]

    def _compute(self, branches: list[Branch]) -> list[bytes]:
        shares = _even_shares(sorted(branches))
        found = dict(zip(chain(*shares), chain(*POOL.map(self._run, shares)), strict=True))
        return [found[branch] for branch in branches]

    def _run(self, branches: list[Branch]) -> list[bytes]:
        ids: list[int] = []
        paths: dict[Ids, list[int]] = {}  # each stem's places in `ids`

        def add(tokens: Ids) -> list[int]:
            ids.extend(tokens)
            return list(range(len(ids) - len(tokens), len(ids)))

        routes = []
        for stem, word, after in branches:
            paths[stem] = paths.get(stem) or add(stem)
            # A branch's last token is predicted, and need not be read.
            routes.append(paths[stem] + add((*word, *after)[:-1]))
        sees = np.zeros((len(ids), len(ids)), bool)
        for route in routes:
            sees[np.ix_(route, route)] = np.tri(len(route), dtype=bool)
        table = self.model.predict(Tree(np.array(ids), sees.sum(1) - 1, sees))
        results = []
        for route, (stem, word, after) in zip(routes, branches, strict=True):
            steps = table[route[len(stem) - 1 :], [*word, *after]]
            results.append(_STORED.pack(steps[: len(word)].sum(), steps[len(word) :].sum()))
        return results


def _even_shares(branches: list[Branch]) -> list[list[Branch]]:
    """Runs of about as many tokens each, so that all cores finish together."""
    sharing = Counter(stem for stem, _, _ in branches)
    sizes = np.array(
        [len(stem) / sharing[stem] + len(word) + len(after) for stem, word, after in branches]
    )
    total = sizes.sum()
    # A further share may have to read a stem again.
    workers = min(CORES, max(1, int(total / (_WORTH_SHARING + min(map(len, sharing))) + 1)))
    count = workers * math.ceil(total / (_TREE_TOKENS * workers))
    share_of = dict(zip(branches, (sizes.cumsum() - sizes / 2) * count // total, strict=True))
    return [list(share) for _, share in groupby(branches, share_of.__getitem__)]
