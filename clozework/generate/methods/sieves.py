"""Cheap sieves that decide what the strong model reads: rules, then a small model."""

import math
from collections.abc import Iterator

from clozework.cefr import LEVELS
from clozework.generate import senses, worth
from clozework.generate.methods.base import gaps_of
from clozework.generate.naturalness import naturalness
from clozework.generate.search import Candidate, Search
from clozework.items import Item
from clozework.model.names import QUICK

SAMPLE = 300
# In each round: how many more sentences the small model reads, and how many it hands on.
_ROUNDS = ((16, 3), (24, 4), (48, 5))
_COMPOUND_COST = 0.1
_MOST_STEPS_ABOVE = 4  # summed over a sentence's words, when the teacher has set a level
_STEP_COST = 0.1
_HOPELESS = 0.25  # naturalness, by the small model
_SENSE_WEIGHT = 10


def by_rules(search: Search) -> list[Candidate]:
    """The word's sentences, best first, less near-duplicates and those that are too hard."""
    levels = search.tools.library.word_levels
    items = [item for item in search.sample(SAMPLE) if not worth.is_ruled_out(item)]
    if search.settings.level:
        steps = (sum(worth.steps_above(item, levels, search.level)) for item in items)
        items = [item for item, n in zip(items, list(steps), strict=True) if n <= _MOST_STEPS_ABOVE]
    company = worth.company(items)
    merits = [
        worth.worth(item, levels, search.level) - _COMPOUND_COST * is_compound - _too_hard(item)
        for item, (_, is_compound) in zip(items, company, strict=True)
    ]
    promise = [merit + 0.2 * kept for merit, (kept, _) in zip(merits, company, strict=True)]
    distinct: dict[frozenset[str], Candidate] = {}
    for at in sorted(range(len(items)), key=lambda at: -promise[at]):
        gist = frozenset(worth.content_words(items[at].sentence) - set(worth.names(items[at])))
        distinct.setdefault(gist, Candidate(items[at], merits[at]))
    return list(distinct.values())


def _too_hard(item: Item) -> float:
    """For a sentence above the level that the teacher has set."""
    if not (item.level and item.settings.level):
        return 0
    return _STEP_COST * max(0, LEVELS.index(item.level) - LEVELS.index(item.settings.level))


def shortlists(search: Search, unread: list[Candidate]) -> Iterator[list[Candidate]]:
    """For each round, the most promising candidates that have not been handed on yet."""
    if search.only is not None:
        yield unread
        return
    promise: dict[Candidate, float] = {}
    for read, handed_on in _ROUNDS:
        promise |= _by_small_model(search, unread[:read])
        unread = unread[read:]
        best = sorted(promise, key=promise.__getitem__, reverse=True)[:handed_on]
        for candidate in best:
            del promise[candidate]
        if best:
            yield best


def _by_small_model(search: Search, batch: list[Candidate]) -> dict[Candidate, float]:
    models = search.tools.models
    ratings = naturalness(models, QUICK, [candidate.item.sentence for candidate in batch])
    promise = {
        candidate: candidate.merit + 0.6 * min(rating, 1)
        for candidate, rating in zip(batch, ratings, strict=True)
        if rating > _HOPELESS
    }
    if gaps := gaps_of([candidate.item for candidate in promise]):
        for candidate, score in zip(list(promise), models.score(QUICK, gaps), strict=True):
            # Capped, because the gaps that a small model is surest of are mostly frozen phrases.
            promise[candidate] += min(0.5, 0.65 * math.exp(score.fills[0].log_probability / 4))
        if search.sense:
            likeness = senses.likeness(models, search.sense, gaps, QUICK)
            for candidate, like in zip(list(promise), likeness, strict=True):
                promise[candidate] += _SENSE_WEIGHT * like
    return promise
