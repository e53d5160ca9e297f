"""Our method: a sentence that needs the word, and rules out those that learners confuse with it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from clozework.corpus import starter
from clozework.corpus.library import Sentence
from clozework.english.lexicon import Sense
from clozework.english.spelling import american
from clozework.generate import merit, options, senses
from clozework.generate.methods.base import Method, Scale, shown
from clozework.generate.search import Candidate, NoItem, Rounds, Search
from clozework.generate.test_types import type_named
from clozework.generate.tools import Tools, gap_of
from clozework.items import Answering, Item, Settings
from clozework.judge import share
from clozework.judge.naturalness import naturalness
from clozework.judge.senses import SAME_SENSE, likeness
from clozework.model.names import MASKED

_SAMPLE = 300
# In each round: how many more sentences the masked model reads, and how many are finalists.
_ROUNDS = ((5, 2), (8, 3), (12, 3))
_LEAST_NATURAL, _NATURAL = 0.5, 0.8
_SURE = 0.6  # past this share, other things decide between sentences
_UNNOTICED_BANDS = 1  # one word a band too hard does not count against a sentence
_RULED_OUT = 3  # of the word's neighbours, where the learner picks from words on offer

_UNNATURAL = (
    "Its sentences are poor models of English, trivia, or not fit for class. Add more sentences."
)
_OTHER_SENSE = "No sentence in the library uses it in that sense. Add more, or type one."
_OTHERS_FIT = (
    "In its sentences, words like it also fit. Try the Finish words type, add more sentences, or "
    "type one of your own."
)


class Calibrated(Method):
    label = "Calibrated"
    summary = "Estimates how many people would give the answer, and rules out other answers."
    default_model = MASKED
    scale = Scale("Share of people who would answer", 0, 0.95, 0.01, share.fitted()["threshold"])
    checks_answers = True

    def search(self, search: Search) -> Rounds:
        """The lexicon's sentences for the likeliest sense, then the library's."""
        judge = partial(self.verdict, search)
        wanted = senses.asked_for(search.tools, search.entry, search.settings.variety, search.use)
        for sense in wanted:
            examples, is_single = _examples(search, sense), search.test_type.keeps_one_answer
            yield [Candidate(item, judge) for item in examples if is_single(item)]
            yield [Candidate(item, judge) for item in examples if not is_single(item)]
        for finalists in _finalists(search, wanted):
            candidates = [Candidate(item, judge) for item in finalists]
            unaided = self.score(search.tools, list(finalists), search.settings)
            shares = {item.id: item.score or 0 for item in unaided}
            yield sorted(
                candidates, key=lambda c: -finalists[c.item] - min(_SURE, shares[c.item.id])
            )

    def score(self, tools: Tools, items: Sequence[Item], settings: Settings) -> list[Item]:
        judge = tools.judge_with(settings.model)
        scored, name = [], judge.name
        assessed = judge.assess(list(map(gap_of, items)), briefly=tools.in_passage)
        for item, seen in zip(items, assessed, strict=True):
            guesses = shown(tools, seen.guesses)
            wrong = senses.vouched_wrong(item)
            allowed = {guess.word for guess in guesses if american(guess.word) not in wrong}
            scored.append(
                replace(
                    item,
                    settings=settings,
                    model=name,
                    score=seen.share,
                    rank=seen.rank,
                    guesses=guesses,
                    rivals=tuple(word for word in seen.rivals if word in allowed),
                    word_class=senses.class_of(item),
                )
            )
        return scored

    def as_posed(self, tools: Tools, item: Item) -> Item:
        odds = type_named(item.settings.type).help_given(item)
        return replace(super().as_posed(tools, item), score=share.helped(item.score or 0, odds))

    def passes(self, item: Item, settings: Settings) -> bool:
        return item.score is not None and item.score >= self.threshold(settings)

    def caveat(self, settings: Settings) -> str:
        if self.model(settings) == MASKED:
            return ""
        return (
            f"The score was fitted with {MASKED}. With {settings.model} it still ranks sentences, "
            "but is not a share of people."
        )

    def warm_up(self, tools: Tools, settings: Settings) -> None:
        tools.judge_with(settings.model).load()

    def verdict(self, search: Search, item: Item) -> tuple[Item, str]:
        """The item scored and posed, and its fault if it has one."""
        tools, test_type = search.tools, search.test_type
        if sense := senses.sense_of(tools, item):
            item = replace(item, meaning=sense.meaning)
        (item,) = self.score(tools, [item], search.settings)
        if test_type.answered_by is not Answering.TYPING:
            close = options.ruled_out(tools, [item], options.close_to(tools, item), _RULED_OUT)
            if len(list(islice(close, _RULED_OUT))) < _RULED_OUT:
                return self.as_posed(tools, item), _OTHERS_FIT
        item = self.as_posed(tools, test_type.pose(tools, item))
        is_fair = test_type.is_usable(tools, item) and not test_type.faults(tools, item)
        return item, "" if is_fair else test_type.no_item


def _examples(search: Search, sense: Sense) -> list[Item]:
    library = search.tools.library
    sentences = [
        Sentence(text, search.word_level, starter.CREDIT, starter.NAME)
        for text in (sense.examples if library.has_starter() else ())
        if library.allows(text)
    ]
    items = [item for target in search.targets for item in search.gapped(sentences, target)]
    items = [item for item in items if merit.suits_the_class(item, library.word_levels)]
    if search.test_type.answered_by is Answering.BANK:
        # One that rules its neighbours out by most is likeliest to rule out the bank's other words.
        items.sort(key=lambda item: -_lead_over_neighbours(search.tools, item))
    harder = partial(merit.bands_above, levels=library.word_levels, level=search.level)
    return sorted(items, key=lambda item: max(_UNNOTICED_BANDS, harder(item)))


def _lead_over_neighbours(tools: Tools, item: Item) -> float:
    return sum(tools.leads(item, list(islice(options.listed_for(tools, item), _RULED_OUT))))


def _finalists(search: Search, wanted: Sequence[Sense]) -> Iterator[dict[Item, float]]:
    """Rules, then the masked model, pick a few of the library's sentences at a time."""
    sample = search.sample(_SAMPLE)
    unread = merit.ranked(sample, search.tools.library.word_levels, search.level)
    if not unread:
        levels = search.tools.library.word_levels
        is_too_hard = not any(merit.suits_the_class(item, levels) for item in sample)
        raise search.no_sentence() if is_too_hard else NoItem(merit.TOO_BARE)
    in_class = (pair for pair in unread.items() if _is_new_and_in_class(search, pair[0]))
    promise: dict[Item, float] = {}
    merits: dict[Item, float] = {}
    reason = _OTHER_SENSE
    for read, finalists in _ROUNDS:
        batch = dict(islice(in_class, read))
        batch = {item: own for item, own in batch.items() if _is_in_sense(search, item, wanted)}
        reason = _UNNATURAL if batch else reason
        merits |= (natural := _natural(search, batch))
        proposals = search.tools.judge().proposals(list(map(gap_of, natural)))
        for item, proposal in zip(natural, proposals, strict=True):
            # Capped, because the gaps that the model is surest of are mostly frozen phrases.
            promise[item] = natural[item] + min(0.5, 0.65 * math.exp(proposal.log_probability / 4))
        best = sorted(promise, key=promise.__getitem__, reverse=True)[:finalists]
        promise = {item: own for item, own in promise.items() if item not in best}
        yield {item: merits[item] for item in best}
    raise NoItem(reason)


def _natural(search: Search, merits: dict[Item, float]) -> dict[Item, float]:
    """Those that are fit for class and natural, marked down if only just. The starter's all are."""
    items = search.fit(list(merits))
    others = [item for item in items if item.credit != starter.CREDIT]
    rated = naturalness(search.tools.models, [item.sentence for item in others])
    ratings = dict.fromkeys(items, 1.0) | dict(zip(others, rated, strict=True))
    return {
        item: merits[item] - max(0, _NATURAL - rating)
        for item, rating in ratings.items()
        if rating >= _LEAST_NATURAL
    }


def _is_new_and_in_class(search: Search, item: Item) -> bool:
    word_class = search.entry.word_class
    return not senses.written_for(item) and (not word_class or word_class == senses.class_of(item))


def _is_in_sense(search: Search, item: Item, wanted: Sequence[Sense]) -> bool:
    if search.use:
        return likeness(search.tools.models, search.use, [gap_of(item)])[0] >= SAME_SENSE
    return not (wanted and search.entry.meaning) or senses.sense_of(search.tools, item) in wanted
