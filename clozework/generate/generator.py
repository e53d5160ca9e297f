"""Words in, tests out."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, combinations, product

from clozework.cefr import LEVELS
from clozework.corpus.library import Library
from clozework.english import forms as lexicon
from clozework.english.text import normal
from clozework.errors import ClozeworkError
from clozework.generate.ahead import ahead
from clozework.generate.article import uses_in
from clozework.generate.finder import Finder
from clozework.generate.grouping import Grouper
from clozework.generate.item_bank import Found
from clozework.generate.methods import method_named
from clozework.generate.passage_items import in_context, out_of_context
from clozework.generate.request import Request, distinct
from clozework.generate.search import Candidate, NoItem, Search
from clozework.generate.test_types import type_named
from clozework.generate.tools import Tools, with_a_model_here
from clozework.items import Batch, Entry, Item, Missing, Settings, Test
from clozework.model.interface import BACKGROUND, Models
from clozework.progress import Progress, silent

_SCORED_AT_ONCE = 200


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
        words: Iterable[str | Entry],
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
        words: Iterable[str | Entry],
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
        request, state = Request(words, settings), self._finder.state(settings)
        uses = uses_in(article or "", request.words)

        def find(word: str, repeats: Collection[str]) -> Found:
            passed_over, sense = {*avoid, *repeats}, uses.get(word)
            return self._finder.find(
                word, settings, state, avoid=passed_over, sense=sense, scored_only=scored_only
            )

        yield from request.tests(Grouper(self, settings), find, progress)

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
        settings = replace(with_a_model_here(item).settings, type=test.type)
        grouper, state = Grouper(self, settings), self._finder.state(settings)
        others = [other for other in test.items if other.id != item.id]
        passed_over = {*avoid, *(each.sentence for each in test.items)}
        sense = uses_in(article or "", [item.word]).get(item.word)
        while True:
            progress("Looking for another sentence", 0, None)
            found = self._finder.find(item.word, settings, state, avoid=passed_over, sense=sense)
            if not found.candidates:
                raise ClozeworkError(f'No other sentence for "{item.word}". {found.reason}')
            for candidate in found.candidates:
                new = replace(candidate.item, settings=settings)
                passed_over.add(new.sentence)
                if not any(grouper.clash(new, other) for other in others):
                    items = tuple(new if each.id == item.id else each for each in test.items)
                    old = normal(item.answer)
                    bank = tuple(new.answer if normal(w) == old else w for w in test.bank)
                    changed = replace(test, items=items, bank=bank)
                    return changed if grouper.bank_works(changed) else grouper.test(items)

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
        if len(items) > _SCORED_AT_ONCE:
            return list(self.scores(items, settings))
        return method_named(settings.method).score(self, items, settings)

    def scores(self, items: Sequence[Item], settings: Settings) -> Iterator[Item]:
        """The same, each as soon as it is ready."""
        method, size = method_named(settings.method), _SCORED_AT_ONCE
        self.models.load(method.model(settings))  # here, where a download can be interrupted
        parts = (items[start : start + size] for start in range(0, len(items), size))
        return chain.from_iterable(ahead(lambda part: method.score(self, part, settings), parts))

    def pose(self, items: Sequence[Item], settings: Settings) -> list[Item]:
        """The items scored, with the letters or options that the test type gives them."""
        test_type = type_named(settings.type)
        scored = self.score([replace(item, hint="", options=()) for item in items], settings)
        as_posed = method_named(settings.method).as_posed
        return [as_posed(self, test_type.pose(self, item)) for item in scored]

    def assemble(self, items: Sequence[Item], settings: Settings) -> list[Test]:
        """Tests of the settings' type that hold every item. Each keeps its sentence and method."""
        choices = []
        for item in map(with_a_model_here, items):
            if item.settings.type != settings.type or not item.model:
                (item,) = self.pose([item], replace(item.settings, type=settings.type))
            choices.append([Candidate(item)])
        grouped = Grouper(self, settings).tests(choices, len(choices))
        return [test for test in grouped if isinstance(test, Test)]

    def rescore(self, test: Test) -> Test:
        """The test with fresh scores, guesses and rivals, after an edit."""
        items = []
        for item in map(with_a_model_here, in_context(test)):
            (scored,) = self.score([item], replace(item.settings, type=test.type))
            items.append(method_named(item.settings.method).as_posed(self, scored))
        return out_of_context(test, items)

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
        self, words: Iterable[str | Entry], settings: Settings, *, progress: Progress = silent
    ) -> tuple[tuple[str, ...], tuple[Missing, ...]]:
        """Fills the item bank, and returns the words that are ready and those that are missing.

        It gives way to other requests, and resumes where it was stopped.
        """
        wanted, ready, missing = distinct(words), list[str](), list[Missing]()
        type_named(settings.type)
        token = BACKGROUND.set(True)
        try:
            state = self._finder.state(settings)
            finds = ahead(
                lambda word: self._finder.find(word, settings, state, keep=True),
                wanted,
                lambda: progress("Preparing tests", len(ready) + len(missing), len(wanted)),
            )
            for word, found in zip(wanted, finds, strict=True):
                if found.candidates:
                    ready.append(word)
                else:
                    missing.append(Missing(word, found.reason))
        finally:
            BACKGROUND.reset(token)
        return tuple(ready), tuple(missing)

    def warm_up(self, settings: Settings) -> None:
        """Loads what the first request would otherwise wait for."""
        method = method_named(settings.method)
        method.warm_up(self, settings)
        lexicon.usual_form("ready")
        for form, level in product(("NN", "VB", "JJ", "RB"), LEVELS[:-2]):
            self.pool(method.model(settings), form, level)
