"""From one word to its candidate items, by way of the item bank."""

import random
import threading
from collections import OrderedDict
from collections.abc import Callable, Collection
from dataclasses import replace

from clozework.generate.item_bank import Found, ItemBank
from clozework.generate.methods import method_named
from clozework.generate.search import NoItem, Search
from clozework.generate.tools import Tools
from clozework.items import Settings
from clozework.model.interface import Gap

_REMEMBERED_WORDS = 2000


class Finder:
    def __init__(self, tools: Tools, rejected: Callable[[str], Collection[str]] | None) -> None:
        self._tools = tools
        self._rejected = rejected or (lambda word: ())
        self._bank = ItemBank(tools.library.workspace.cache)
        # For each recent search, its seed and the sentences it scored.
        self._scored: OrderedDict[tuple[str, Settings], tuple[int, frozenset[str]]] = OrderedDict()
        self._remembering = threading.Lock()

    def state(self, settings: Settings) -> tuple[str, str]:
        """All else that a search depends on. A change to it empties the bank."""
        method = method_named(settings.method)
        method.warm_up(self._tools, settings)  # here, where a download can be interrupted
        return self._tools.library.version, self._tools.models.load(method.model(settings))

    def find(
        self,
        word: str,
        settings: Settings,
        state: tuple[str, str],
        *,
        avoid: Collection[str] = (),
        sense: Gap | None = None,
        scored_only: bool = False,
        keep: bool = False,
    ) -> Found:
        """With `keep`, even a search that was shuffled at random is banked for the next time."""
        method = method_named(settings.method)
        avoided = frozenset({*avoid, *self._rejected(word)})
        shared = replace(
            settings, same_class=False, seed=settings.seed if method.shuffles else None
        )
        request = (word, shared, state, tuple(sorted(avoided)), sense)
        is_random = method.shuffles and settings.seed is None
        seed = random.randrange(2**31) if is_random else shared.seed or 0

        key = (word, replace(shared, threshold=None, top_k=None))
        earlier = self._scored.get(key) if scored_only else None
        if earlier:
            return self._search(word, shared, earlier[0], avoided, sense, earlier[1])
        found = self._bank.get(request)
        if found is None:
            found = self._search(word, shared, seed, avoided, sense, None)
            if keep or not is_random:
                self._bank.put(request, found)
        with self._remembering:
            self._scored[key] = found.seed, found.seen
            self._scored.move_to_end(key)
            if len(self._scored) > _REMEMBERED_WORDS:
                self._scored.popitem(last=False)
        return found

    def _search(
        self,
        word: str,
        settings: Settings,
        seed: int,
        avoid: Collection[str],
        sense: Gap | None,
        only: Collection[str] | None,
    ) -> Found:
        seen: set[str] = set()
        try:
            search = Search(self._tools, word, settings, seed, avoid, only, sense, seen)
            candidates, reason = method_named(settings.method).search(search), ""
        except NoItem as cause:
            candidates, reason = [], str(cause)
        return Found(tuple(candidates), reason, seed, frozenset(seen))
