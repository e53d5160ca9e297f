"""One request's words, each with the sentences that suit it beside the others."""

import random
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace

from clozework.english import forms as lexicon
from clozework.english.text import unique
from clozework.english.text import words as words_of
from clozework.errors import ClozeworkError
from clozework.generate import worth
from clozework.generate.ahead import ahead
from clozework.generate.grouping import TEST_SIZE, Choices, Grouper
from clozework.generate.item_bank import Found
from clozework.generate.methods import method_named
from clozework.generate.search import Candidate
from clozework.generate.test_types import type_named
from clozework.items import Answering, Entry, Item, Missing, Settings, Test
from clozework.progress import Progress

MAX_WORDS = 10_000
_SEED_VARIETY = 0.15  # a seed chooses among the candidates this close in merit to the best
_GIVES_AWAY = 0.3
_RECENT = 200  # items checked for near-duplicates

Find = Callable[[str, Collection[str]], Found]  # from a word and the sentences to pass over


class Request:
    def __init__(self, words: Iterable[str | Entry], settings: Settings) -> None:
        self._settings = settings
        self._checked = method_named(settings.method).checks_answers
        self.words = distinct(words)
        shares_a_bank = type_named(settings.type).answered_by is Answering.BANK
        if settings.same_class or (self._checked and shares_a_bank):
            self.words = _like_with_like(self.words)
        self._families = set(map(lexicon.family, self.words)) - lexicon.FUNCTION_WORDS
        self._has_a_test = False
        self._offered: set[str] = set()
        self._recent: deque[set[str]] = deque(maxlen=_RECENT)

    def tests(self, grouper: Grouper, find: Find, progress: Progress) -> Iterator[Test | Missing]:
        """No two words share a sentence."""
        for result in grouper.tests(self._choices(find, progress), len(self.words)):
            if isinstance(result, Test):
                self._has_a_test = True
                self._offered.update(item.sentence for item in result.items)
            yield result

    def _choices(self, find: Find, progress: Progress) -> Iterator[Choices | Missing]:
        done = 0

        def report() -> None:
            progress("Making tests", done, len(self.words))

        while words := self.words[done:]:
            if not self._has_a_test:  # its words have the processor to themselves
                words = words[: 1 if done else TEST_SIZE]
            for word, found in zip(words, ahead(lambda w: find(w, ()), words, report), strict=True):
                yield self._fresh(word, found, find, report)
                done += 1

    def _fresh(
        self, word: str, found: Found, find: Find, report: Callable[[], None]
    ) -> Choices | Missing:
        """Searches on for as long as all that was found repeats an earlier word's sentence."""
        repeats: set[str] = set()
        while found.candidates and all(self._repeats(each.item) for each in found.candidates):
            report()
            repeats.update(each.item.sentence for each in found.candidates)
            found = find(word, repeats)
        return self._offer(found.candidates) if found.candidates else Missing(word, found.reason)

    def _offer(self, candidates: Iterable[Candidate]) -> Choices:
        fresh = [self._weighed(each) for each in candidates if not self._repeats(each.item)]
        fresh.sort(key=lambda candidate: -candidate.merit)
        self._offered.add(fresh[0].item.sentence)
        if self._checked:
            self._recent.append(set(words_of(fresh[0].item.sentence)))
        return fresh

    def _repeats(self, item: Item) -> bool:
        own = set(words_of(item.sentence))
        return item.sentence in self._offered or any(
            worth.are_near_duplicates(own, other) for other in self._recent
        )

    def _weighed(self, candidate: Candidate) -> Candidate:
        """Marked down if it shows another word of the request, and nudged by the seed."""
        item, merit = replace(candidate.item, settings=self._settings), candidate.merit
        shown = map(lexicon.family, words_of(f"{item.before} {item.after}"))
        if self._checked and not self._families.isdisjoint(shown):
            merit -= _GIVES_AWAY
        if self._settings.seed is not None:
            merit += _SEED_VARIETY * random.Random(f"{self._settings.seed} {item.id}").random()
        return Candidate(item, merit)


def distinct(words: Iterable[str | Entry]) -> list[str]:
    if isinstance(words, str):
        raise ClozeworkError(f'Give the words as a list, such as ["{words[:30]}"].')
    found = unique(filter(None, (getattr(word, "word", word).strip() for word in words)))
    if not found:
        raise ClozeworkError("There are no words to make tests for. Give at least one.")
    if len(found) > MAX_WORDS:
        raise ClozeworkError(
            f"{len(found):,} words are more than the limit of {MAX_WORDS:,}. Split the list."
        )
    return found


def _like_with_like(words: list[str]) -> list[str]:
    """Words of one form side by side, so that grammar does not sort a bank for the learner."""
    forms = {word: lexicon.usual_form(word) for word in words}
    classes = list(dict.fromkeys(map(lexicon.word_class, forms.values())))
    return sorted(words, key=lambda w: (classes.index(lexicon.word_class(forms[w])), forms[w]))
