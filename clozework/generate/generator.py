"""Words in, tests out."""

import random
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from clozework.cefr import LEVELS
from clozework.corpus.library import Library
from clozework.corpus.text import words as words_of
from clozework.errors import ClozeworkError
from clozework.generate import lexicon, worth
from clozework.generate.ahead import ahead
from clozework.generate.article import uses_in
from clozework.generate.bank import Finding
from clozework.generate.finder import Finder
from clozework.generate.grouping import Choices, Grouper
from clozework.generate.methods import method_named
from clozework.generate.passage_items import in_context
from clozework.generate.search import Candidate, NoItem, Search
from clozework.generate.test_types import type_named
from clozework.generate.tools import Tools
from clozework.items import Batch, Item, Missing, Settings, Test
from clozework.model.interface import BACKGROUND, Models
from clozework.model.names import MEANING
from clozework.progress import Progress, silent

MAX_WORDS = 10_000
_SEED_VARIETY = 0.15  # a seed chooses among the candidates this close in merit to the best
_GIVES_AWAY = 0.3
_RECENT = 200  # items checked for near-duplicates


class Generator(Tools):
    """`rejected` gives the sentences never to offer again for a word."""

    def __init__(
        self,
        library: Library,
        models: Models,
        *,
        rejected: Callable[[str], Collection[str]] | None = None,
    ) -> None:
        super().__init__(library, models)
        self._finder = Finder(self, rejected)

    def generate(
        self,
        words: Iterable[str],
        settings: Settings,
        *,
        article: str | None = None,
        avoid: Collection[str] = (),
        scored_only: bool = False,
        progress: Progress = silent,
    ) -> Batch:
        results = list(
            self.stream(
                words,
                settings,
                article=article,
                avoid=avoid,
                scored_only=scored_only,
                progress=progress,
            )
        )
        return Batch(
            tuple(result for result in results if isinstance(result, Test)),
            tuple(result for result in results if isinstance(result, Missing)),
        )

    def stream(
        self,
        words: Iterable[str],
        settings: Settings,
        *,
        article: str | None = None,
        avoid: Collection[str] = (),
        scored_only: bool = False,
        progress: Progress = silent,
    ) -> Iterator[Test | Missing]:
        """Each test as soon as it is ready.

        Words keep the sense they have in `article`. Sentences in `avoid` are passed over. With
        `scored_only`, the choice is among the sentences scored when the word was last asked for.
        """
        grouper = Grouper(self, settings)
        checked = grouper.checked
        wanted = _distinct(words)
        if settings.same_class or (checked and settings.type == "drag"):
            wanted = _like_with_like(wanted)
        uses = uses_in(article or "", wanted)
        families = {lexicon.family(word) for word in wanted} - lexicon.FUNCTION_WORDS
        state = self._finder.state(settings)
        offered: list[str] = []

        def find(word: str, passed_over: Collection[str] = avoid) -> Finding:
            sense = uses.get(word)
            return self._finder.find(
                word, settings, state, avoid=passed_over, sense=sense, scored_only=scored_only
            )

        def choices(word: str, finding: Finding) -> Choices | Missing:
            passed_over = set(avoid)
            while finding.candidates:
                if fresh := [c for c in finding.candidates if not repeats(c.item)]:
                    ranked = [_for_request(c, settings, families if checked else ()) for c in fresh]
                    ranked.sort(key=lambda candidate: -candidate.merit)
                    offered.append(ranked[0].item.sentence)
                    return ranked
                passed_over.update(candidate.item.sentence for candidate in finding.candidates)
                finding = find(word, passed_over)
            return Missing(word, finding.reason)

        def repeats(item: Item) -> bool:
            return item.sentence in offered or (
                checked
                and any(worth.are_near_duplicates(item.sentence, s) for s in offered[-_RECENT:])
            )

        def arrivals() -> Iterator[Choices | Missing]:
            findings = ahead(find, wanted)
            for done, word in enumerate(wanted):
                progress("Making tests", done, len(wanted))
                yield choices(word, next(findings))

        for result in grouper.tests(arrivals(), len(wanted)):
            if isinstance(result, Test):
                offered.extend(item.sentence for item in result.items)
            yield result

    def another(
        self,
        test: Test,
        item: Item,
        *,
        article: str | None = None,
        avoid: Collection[str] = (),
        progress: Progress = silent,
    ) -> Test:
        """The test with a new sentence in place of the item's. A bank that still works is kept."""
        if test.passage:
            raise ClozeworkError("A gap in a passage has no other sentence. Reject it instead.")
        settings = replace(item.settings, type=test.type)
        grouper, state = Grouper(self, settings), self._finder.state(settings)
        others = [other for other in test.items if other.id != item.id]
        passed_over = {*avoid, *(each.sentence for each in test.items)}
        sense = uses_in(article or "", [item.word]).get(item.word)
        while True:
            progress("Looking for another sentence", 0, None)
            finding = self._finder.find(item.word, settings, state, avoid=passed_over, sense=sense)
            if not finding.candidates:
                raise ClozeworkError(f'No other sentence for "{item.word}". {finding.reason}')
            for candidate in finding.candidates:
                new = replace(candidate.item, settings=settings)
                passed_over.add(new.sentence)
                if not any(grouper.clash(new, other) for other in others):
                    items = tuple(new if each.id == item.id else each for each in test.items)
                    bank = tuple(new.answer if w == item.answer else w for w in test.bank)
                    if grouper.checked and type_named(test.type).bank_faults(self, items, bank):
                        return grouper.test(items)
                    return replace(test, items=items, bank=bank)

    def candidates(self, word: str, settings: Settings, *, limit: int) -> list[Item]:
        """A sample of the word's items, scored and posed, whether or not they pass."""
        try:
            search = Search(self, word, settings, settings.seed or 0)
        except NoItem:
            return []
        items = search.fit(search.sample(2 * limit))[:limit]
        posed = self.pose(items, settings)
        return [item for item in posed if search.test_type.is_usable(self, item)]

    def score(self, items: Sequence[Item], settings: Settings) -> list[Item]:
        """The items scored as bare gaps, with no letters or words on offer."""
        return method_named(settings.method).score(self, items, settings)

    def pose(self, items: Sequence[Item], settings: Settings) -> list[Item]:
        """The items scored, with the letters or options that the test type gives them."""
        test_type = type_named(settings.type)
        scored = self.score([replace(item, hint="", options=()) for item in items], settings)
        as_posed = method_named(settings.method).as_posed
        return [as_posed(self, test_type.pose(self, item)) for item in scored]

    def assemble(self, items: Sequence[Item], settings: Settings) -> list[Test]:
        """Tests of the settings' type that hold every item. Each keeps its sentence and method."""
        choices = []
        for item in items:
            if item.settings.type != settings.type or not item.model:
                (item,) = self.pose([item], replace(item.settings, type=settings.type))
            choices.append([Candidate(item)])
        grouped = Grouper(self, settings).tests(choices, len(choices))
        return [test for test in grouped if isinstance(test, Test)]

    def rescore(self, test: Test) -> Test:
        """The test with fresh scores, guesses and rivals, after an edit."""
        items = []
        for item, whole in zip(test.items, in_context(test), strict=True):
            (scored,) = self.score([whole], replace(item.settings, type=test.type))
            scored = method_named(item.settings.method).as_posed(self, scored)
            items.append(replace(scored, sentence=item.sentence, start=item.start, end=item.end))
        return replace(test, items=tuple(items))

    def problems(self, test: Test) -> list[str]:
        """In plain words, each reason why the test may not have one defensible answer."""
        test_type, items = type_named(test.type), in_context(test)
        clashes = (test_type.clash(self, *pair) for pair in combinations(items, 2))
        return [
            *(fault for item in items for fault in test_type.faults(self, item)),
            *filter(None, clashes),
            *test_type.bank_faults(self, items, test.bank),
        ]

    def prepare(
        self, words: Iterable[str], settings: Settings, *, progress: Progress = silent
    ) -> tuple[tuple[str, ...], tuple[Missing, ...]]:
        """Fills the item bank, and returns the words that are ready and those that are missing.

        It gives way to other requests, and resumes where it was stopped.
        """
        wanted, ready, missing = _distinct(words), [], []
        type_named(settings.type)
        token = BACKGROUND.set(True)
        try:
            state = self._finder.state(settings)
            findings = ahead(lambda w: self._finder.find(w, settings, state, keep=True), wanted)
            for done, word in enumerate(wanted):
                progress("Preparing tests", done, len(wanted))
                finding = next(findings)
                if finding.candidates:
                    ready.append(word)
                else:
                    missing.append(Missing(word, finding.reason))
        finally:
            BACKGROUND.reset(token)
        return tuple(ready), tuple(missing)

    def warm_up(self, settings: Settings) -> None:
        """Loads what the first request would otherwise wait for."""
        method = method_named(settings.method)
        method.warm_up(self, settings)
        self.models.sentence_vectors(MEANING, ["Ready."])
        lexicon.usual_form("ready")
        for level in [settings.level] if settings.level else LEVELS[:-2]:
            self.pool(method.model(settings), "NN", level)


def _distinct(words: Iterable[str]) -> list[str]:
    if isinstance(words, str):
        raise ClozeworkError(f'Give the words as a list, such as ["{words[:30]}"].')
    distinct: dict[str, str] = {}
    for word in filter(None, map(str.strip, words)):
        distinct.setdefault(word.casefold(), word)
    if not distinct:
        raise ClozeworkError("There are no words to make tests for. Give at least one.")
    if len(distinct) > MAX_WORDS:
        raise ClozeworkError(
            f"{len(distinct):,} words are more than the limit of {MAX_WORDS:,}. Split the list."
        )
    return list(distinct.values())


def _like_with_like(words: list[str]) -> list[str]:
    """Words of one form side by side, so that grammar does not sort a bank for the learner."""
    forms = {word: lexicon.usual_form(word) for word in words}
    classes = list(dict.fromkeys(map(lexicon.word_class, forms.values())))
    return sorted(words, key=lambda w: (classes.index(lexicon.word_class(forms[w])), forms[w]))


def _for_request(candidate: Candidate, settings: Settings, families: Collection[str]) -> Candidate:
    """Marked down if it shows another word of the request, and nudged by the seed."""
    item = replace(candidate.item, settings=settings)
    shown = map(lexicon.family, words_of(f"{item.before} {item.after}"))
    merit = candidate.merit - _GIVES_AWAY * any(word in families for word in shown)
    if settings.seed is not None:
        merit += _SEED_VARIETY * random.Random(f"{settings.seed} {item.id}").random()
    return Candidate(item, merit)
