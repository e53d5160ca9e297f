"""Our method: good sentences that most people would solve, with one defensible answer."""

from collections.abc import Sequence
from dataclasses import replace

from clozework.english.forms import american
from clozework.generate import clues, senses, solvability, worth, wrongness
from clozework.generate.methods import sieves
from clozework.generate.methods.base import Method, Scale, gaps_of
from clozework.generate.naturalness import naturalness
from clozework.generate.search import Candidate, NoItem, Search
from clozework.generate.test_types import type_named
from clozework.generate.tools import Tools
from clozework.items import Item, Settings
from clozework.model.names import QUICK, STRONG

_SURE = 0.6  # past this share, other things decide between sentences
_LEAST_NATURAL, _NATURAL = 0.5, 0.8
_NATURALNESS_WORTH = 0.8
_VARIANT_COST = 0.15
_LEAST_MERIT, _GOOD_MERIT = -0.25, 0.3
_KEPT = 4

# Why a word has no item, from the earliest check to the last. The last that any sentence reached
# is the one reported.
_UNNATURAL = (
    "Its sentences are poor models of English, trivia, or not fit for class. Add more sentences."
)
_OTHER_SENSE = "No sentence in the library uses it as the article does."
_NO_CLUE = (
    "None of its sentences gives enough clues. Try the Finish words type, lower the threshold, "
    "or add more sentences."
)


class Calibrated(Method):
    label = "Calibrated"
    summary = "Estimates how many people would give the answer, and rules out other answers."
    default_model = STRONG
    scale = Scale("Share of people who would answer", 0, 0.9, 0.01, 0.15)
    checks_answers = True

    def search(self, search: Search) -> list[Candidate]:
        """Rules, then a small model, choose a few sentences at a time for the strong model."""
        candidates = sieves.by_rules(search)
        if not candidates:
            verdicts = set(map(worth.is_ruled_out, search.sample(sieves.SAMPLE)))
            raise NoItem(_NO_CLUE) if verdicts == {True} else search.no_sentence()
        checks = (
            (_UNNATURAL, _fit),
            (_OTHER_SENSE, _in_sense),
            (_NO_CLUE, self._solvable),
            (search.test_type.no_item, _unambiguous),
            (_UNNATURAL, _worth_learning),
        )
        found: list[Candidate] = []
        furthest = 0
        for left in sieves.shortlists(search, candidates):
            for step, (_, check) in enumerate(checks):
                furthest = max(furthest, step)
                if not (left := check(search, left)):
                    break
            found += left
            if any(candidate.merit >= _GOOD_MERIT for candidate in found):
                break
        if not found:
            raise NoItem(checks[furthest][0])
        return sorted(found, key=lambda candidate: -candidate.merit)[:_KEPT]

    def score(self, tools: Tools, items: Sequence[Item], settings: Settings) -> list[Item]:
        estimates = solvability.estimate(tools.models, gaps_of(items), self.model(settings))
        seen, shares = [each.score for each in estimates], [each.share for each in estimates]
        return self.annotate(tools, items, seen, shares, settings)

    def as_posed(self, tools: Tools, item: Item) -> Item:
        """Letters rule other answers out. Where the answer is on offer, a learner who thinks of a
        synonym finds it."""
        seen = tools.try_words(item, prefix=item.hint)
        on_offer = type_named(item.settings.type).offers_answer
        synonyms = wrongness.synonyms(tools, item) if on_offer else ()
        return replace(
            item, score=solvability.share(seen, hinted=bool(item.hint), synonyms=synonyms)
        )

    def passes(self, item: Item, settings: Settings) -> bool:
        return item.score is not None and item.score >= self.threshold(settings)

    def warm_up(self, tools: Tools, settings: Settings) -> None:
        super().warm_up(tools, settings)
        tools.models.load(QUICK)
        tools.models.load(STRONG)  # judges naturalness, whichever model scores the gaps

    def _solvable(self, search: Search, candidates: list[Candidate]) -> list[Candidate]:
        tools, settings = search.tools, search.settings
        bare = self.score(tools, _items(candidates), settings)
        if search.test_type.offers_answer:  # one batch now, not one for each item
            tools.meanings(
                [w for item in bare for w in (item.answer, *(g.word for g in item.guesses))]
            )
        posed = [self.as_posed(tools, search.test_type.pose(tools, item)) for item in bare]
        search.seen.update(item.sentence for item in bare)
        # The share without any help is what measures the sentence's clues.
        return [
            Candidate(item, candidate.merit + min(unaided.score or 0, _SURE))
            for candidate, unaided, item in zip(candidates, bare, posed, strict=True)
            if self.passes(item, settings)
        ]


def _items(candidates: list[Candidate]) -> list[Item]:
    return [candidate.item for candidate in candidates]


def _fit(search: Search, candidates: list[Candidate]) -> list[Candidate]:
    fit = search.fit(_items(candidates))
    return [candidate for candidate in candidates if candidate.item in fit]


def _in_sense(search: Search, candidates: list[Candidate]) -> list[Candidate]:
    if search.sense is None:
        return candidates
    likeness = senses.likeness(search.tools.models, search.sense, gaps_of(_items(candidates)))
    return [c for c, like in zip(candidates, likeness, strict=True) if like >= senses.SAME_SENSE]


def _unambiguous(search: Search, candidates: list[Candidate]) -> list[Candidate]:
    tools, test_type = search.tools, search.test_type
    return [
        Candidate(
            candidate.item, candidate.merit - _VARIANT_COST * _allows_other_forms(candidate.item)
        )
        for candidate in candidates
        if test_type.is_usable(tools, candidate.item)
        and not test_type.faults(tools, candidate.item)
    ]


def _allows_other_forms(item: Item) -> bool:
    return any(american(word) != american(item.answer) for word in item.accepted)


def _worth_learning(search: Search, candidates: list[Candidate]) -> list[Candidate]:
    items, target = _items(candidates), search.targets[0]
    ratings = naturalness(search.tools.models, STRONG, [item.sentence for item in items])
    # A grammar target is a fixed phrase by design.
    is_grammar = target.gapped != target.phrase
    lessons = [0.0] * len(items) if is_grammar else clues.from_meaning(search.tools, items)
    weighed = [
        Candidate(c.item, c.merit + lesson - _NATURALNESS_WORTH * max(0, _NATURAL - rating))
        for c, rating, lesson in zip(candidates, ratings, lessons, strict=True)
        if rating >= _LEAST_NATURAL
    ]
    return [candidate for candidate in weighed if candidate.merit >= _LEAST_MERIT]
