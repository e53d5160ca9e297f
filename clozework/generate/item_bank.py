"""The item bank: what each search found, kept so that it is never repeated."""

import json
from dataclasses import dataclass
from pathlib import Path

from clozework.generate.search import Candidate
from clozework.generate.tools import EDITION
from clozework.items import Item
from clozework.model.cache import Cache


@dataclass(frozen=True)
class Found:
    """The candidates for one word, or else the reason why there are none."""

    candidates: tuple[Candidate, ...]
    reason: str
    seed: int
    seen: frozenset[str]  # the sentences that were scored


class ItemBank:
    def __init__(self, path: Path) -> None:
        self._cache = Cache(path, "items")

    def get(self, request: tuple[object, ...]) -> Found | None:
        stored = self._cache.get(str(EDITION), request)
        if stored is None:
            return None
        candidates, reason, seed, seen = json.loads(stored)
        found = tuple(Candidate(Item.from_dict(item), merit) for item, merit in candidates)
        return Found(found, reason, seed, frozenset(seen))

    def put(self, request: tuple[object, ...], found: Found) -> None:
        candidates = [(each.item.to_dict(), each.merit) for each in found.candidates]
        stored = json.dumps([candidates, found.reason, found.seed, sorted(found.seen)])
        self._cache.put(str(EDITION), {request: stored.encode()})
