"""The thesis's new method (section 5.1): BERT filters the sentences."""

import random
from collections.abc import Sequence
from functools import cache

from clozework.generate.methods.base import Method, Scale, corpus_order, usable
from clozework.generate.search import NoItem, Rounds, Search
from clozework.generate.tools import Tools, gap_of
from clozework.items import Item, Settings
from clozework.model.interface import GapScore
from clozework.model.names import BERT

THRESHOLDS = (15.0, 12.0, 10.0)
TOP_K = 3
CANDIDATES = 10
SAMPLE = 400  # sentences of one level; the thesis has no limit, and can take minutes over a word
_SMALLEST_BATCH, _LARGEST_BATCH = 4, 64
# Fast precisions move a logit by about 0.1. A call closer than this is made again in fp32.
_CLOSE_CALL = 0.1


class ThesisBert(Method):
    label = "Thesis method"
    summary = "Keeps sentences where BERT ranks the word in its top three, with confidence."
    default_model = BERT
    scale = Scale("Confidence", 0, 22, 0.5, THRESHOLDS[-1])
    top_k = TOP_K
    shuffles = True

    def search(self, search: Search) -> Rounds:
        models, model = search.tools.models, self.model(search.settings)

        @cache
        def corpus(level: str) -> list[Item]:
            items = search.sample(SAMPLE, level)
            if len(search.targets) > 1:
                random.Random(search.seed).shuffle(items)
            return items

        if min(models.pieces(model, [target.gapped for target in search.targets])) > 1:
            if not search.sample(1):
                raise search.no_sentence()
            raise NoItem("BERT splits it into pieces, so the thesis's method cannot score it.")
        scores: dict[Item, GapScore] = {}
        for threshold in self._ladder(search.settings):
            for level in corpus_order(search.level):
                if approved := self._approved(search, corpus(level), threshold, scores):
                    ranked = self._most_fluent_first(search, approved)
                    seen = [scores[item] for item in ranked]
                    items = self.annotate(
                        search.tools, ranked, seen, _logits(seen), search.settings
                    )
                    yield from usable(search, items)
        if not scores:
            raise search.no_sentence()
        raise NoItem(
            f"BERT is not confident of it in any of its {len(scores)} sentences. "
            "Lower the threshold, or add more sentences."
        )

    def score(self, tools: Tools, items: Sequence[Item], settings: Settings) -> list[Item]:
        seen = self.read(tools, items, settings, self._ladder(settings))
        return self.annotate(tools, items, seen, _logits(seen), settings)

    def passes(self, item: Item, settings: Settings) -> bool:
        return _approves(item.score, item.rank, self.threshold(settings), settings)

    def warm_up(self, tools: Tools, settings: Settings) -> None:
        super().warm_up(tools, settings)
        tools.models.score(self.model(settings), [], exact=True)

    def read(
        self, tools: Tools, items: Sequence[Item], settings: Settings, thresholds: Sequence[float]
    ) -> list[GapScore]:
        """The model's view of each gap, good enough to decide it at any of the thresholds."""
        model, gaps = self.model(settings), list(map(gap_of, items))
        seen = tools.models.score(model, gaps, quick=True)
        top_k = settings.top_k or TOP_K
        if close := [at for at, score in enumerate(seen) if _is_close(score, thresholds, top_k)]:
            exact = tools.models.score(model, [gaps[at] for at in close], quick=True, exact=True)
            for at, score in zip(close, exact, strict=True):
                seen[at] = score
        return seen

    def _ladder(self, settings: Settings) -> list[float]:
        lowest = self.threshold(settings)
        return [*(threshold for threshold in THRESHOLDS if threshold > lowest), lowest]

    def _most_fluent_first(self, search: Search, items: list[Item]) -> list[Item]:
        if len(items) == 1:
            return items
        sentences = [item.sentence for item in items]
        losses = search.tools.models.sentence_losses(self.model(search.settings), sentences)
        return sorted(items, key=dict(zip(items, losses, strict=True)).__getitem__)

    def _approved(
        self, search: Search, items: list[Item], threshold: float, scores: dict[Item, GapScore]
    ) -> list[Item]:
        """The first ten that pass, found a batch at a time."""
        settings = search.settings
        approved: list[Item] = []
        done, size = 0, CANDIDATES + 2
        while len(approved) < CANDIDATES and (batch := items[done : done + size]):
            seen = self.read(search.tools, batch, settings, [threshold])
            scores.update(zip(batch, seen, strict=True))
            fills = [scores[item].fills[0] for item in batch]
            approved += search.fit(
                [
                    item
                    for item, fill in zip(batch, fills, strict=True)
                    if _approves(fill.logit, fill.rank, threshold, settings)
                ]
            )
            done += size
            # Enough for most of what is still needed, at the rate so far, so that little is wasted.
            needed = 0.5 * (CANDIDATES - len(approved)) * done / (len(approved) + 1)
            size = min(_LARGEST_BATCH, max(_SMALLEST_BATCH, round(needed)))
        return approved[:CANDIDATES]


def _logits(seen: Sequence[GapScore]) -> list[float | None]:
    return [score.fills[0].logit if score.fills[0].pieces == 1 else None for score in seen]


def _approves(logit: float | None, rank: int | None, threshold: float, settings: Settings) -> bool:
    if logit is None or rank is None:
        return False
    return logit > threshold and rank <= (settings.top_k or TOP_K)


def _is_close(score: GapScore, thresholds: Sequence[float], top_k: int) -> bool:
    fill = score.fills[0]
    if fill.rank is None or fill.logit < min(thresholds) - _CLOSE_CALL:
        return False
    # The token that the answer would have to change places with, to enter or leave the top k.
    lead = fill.logit - score.top_logits[top_k if fill.rank <= top_k else top_k - 1]
    nearest = min(abs(fill.logit - threshold) for threshold in thresholds)
    return lead > -_CLOSE_CALL and min(abs(lead), nearest) < _CLOSE_CALL
