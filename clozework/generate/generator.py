"""Words in, tests out: candidates for each word, the choice among them, and their assembly."""

import random
import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, combinations, islice
from typing import Any

from clozework.corpus.library import Library
from clozework.english import forms, lexicon
from clozework.english.text import normal
from clozework.errors import ClozeworkError
from clozework.generate.article import uses_in
from clozework.generate.assemble import Assembler
from clozework.generate.choose import avoiding, choose
from clozework.generate.concurrency import in_order
from clozework.generate.forced import is_forced, point_for, point_items, verb_items
from clozework.generate.methods import method_named
from clozework.generate.passage_items import in_context, out_of_context
from clozework.generate.request import ItemsFor, Request, distinct, in_their_variety, point_tests
from clozework.generate.search import NoItem, Rounds, Search
from clozework.generate.test_types import type_named
from clozework.generate.tools import Tools, with_a_model_here
from clozework.items import Batch, Entry, Item, Missing, Settings, Test
from clozework.judge.readings import shipped
from clozework.model.interface import BACKGROUND, Gap, Models
from clozework.progress import Progress, silent

_SCORED_AT_ONCE = 200
_JUDGED_AT_ONCE = 8
_LOADING = threading.Lock()


class Generator:
    """`rejected` gives the sentences never to offer again for a word."""

    def __init__(
        self,
        library: Library,
        models: Models,
        *,
        rejected: Callable[[str], Collection[str]] = lambda word: (),
    ) -> None:
        self.library, self.models, self._rejected = library, models, rejected
        self.tools = Tools.of(library, models)
        # For a method that shuffles when given no seed: each word's last seed, and its limits.
        self._shuffles: dict[str, tuple[int, tuple[float | None, int | None]]] = {}

    def generate(self, words: Iterable[str | Entry], settings: Settings, **options: Any) -> Batch:
        """`options` are those of `stream`."""
        results = list(self.stream(words, settings, **options))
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
        per_word: int = 1,
        count: int | None = None,
        progress: Progress = silent,
    ) -> Iterator[Test | Missing]:
        """Each test as soon as it is ready.

        Words keep the sense they have in `article`. Sentences in `avoid` are passed over.
        For `settings.grammar` there are `count` items, or one for each time that `words` names
        the point, and `article` is where their sentences come from.
        """
        self._load_dictionaries()
        if settings.grammar:
            point, asked = Entry(point_for(settings).name), list(words)
            if any(each not in (point, point.word) for each in asked):
                raise ClozeworkError("Give words or a grammar point, not both.")
            settings, count = replace(settings, grammar=point.word), len(asked) or count
            found = self._chooser(self.tools, [point], settings, article, avoid)(point, avoiding())
            assembler = Assembler(self.tools, settings)
            yield from point_tests(found, point.word, count, assembler, progress)
            return
        if count is not None:
            raise ClozeworkError("A count is for a grammar point. Words get one item each.")
        entries = distinct(words)
        tools = replace(self.tools, word_list=tuple(entries) if settings.own_options else ())
        items_for = self._chooser(tools, entries, settings, article, avoid)
        yield from Request(items_for, Assembler(tools, settings), progress).tests(entries, per_word)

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
        entry, assembler = item.entry or Entry(item.word), Assembler(self.tools, settings)
        others = [other for other in test.items if other.id != item.id]
        items_for = self._chooser(self.tools, [entry], settings, article, avoid)
        found = items_for(entry, avoiding([each.sentence for each in test.items]))
        progress("Looking for another sentence", 0, None)
        try:
            new = next(n for n in found if not any(assembler.clash(n, o) for o in others))
        except NoItem as cause:
            raise ClozeworkError(f'No other sentence for "{item.word}". {cause}') from None
        items = tuple(new if each.id == item.id else each for each in test.items)
        bank = tuple(new.answer if normal(w) == normal(item.answer) else w for w in test.bank)
        changed = replace(test, items=items, bank=bank)
        return changed if assembler.bank_works(changed) else assembler.test(items)

    def candidates(self, word: str | Entry, settings: Settings, *, limit: int) -> list[Item]:
        """What the method would offer for the word with its threshold off, scored and posed."""
        (entry,), method = distinct([word]), method_named(settings.method)
        lowest = replace(settings, threshold=method.scale.low if method.scale else None)
        found: dict[str, Item] = {}
        with suppress(NoItem):
            if is_forced(settings):
                items = self._chooser(self.tools, [entry], settings, None, ())(entry, avoiding())
                for item in islice(items, limit):
                    found[item.id] = item
                return list(found.values())
            tools = self.tools.drawing_on(settings.source)
            for own in self._rounds(tools, entry, in_their_variety(lowest, [entry]), None):
                verdicts = (each.verdict for each in own if each.item.id not in found)
                sound = (replace(item, settings=settings) for item, fault in verdicts if not fault)
                # A few of each round, since the first may hold nothing but the surest gaps.
                found |= {item.id: item for item in islice(sound, max(2, limit // 3))}
                if len(found) >= limit:
                    break
        return list(found.values())[:limit]

    def score(self, items: Sequence[Item], settings: Settings) -> list[Item]:
        """The items scored as bare gaps, with no letters or words on offer."""
        return list(self.scores(items, settings))

    def scores(self, items: Sequence[Item], settings: Settings) -> Iterator[Item]:
        """The same, each as soon as it is ready."""
        method = method_named(settings.method)
        size = _JUDGED_AT_ONCE if method.checks_answers else _SCORED_AT_ONCE
        parts = (items[start : start + size] for start in range(0, len(items), size))
        scored = in_order(lambda part: method.score(self.tools, part, settings), parts)
        return chain.from_iterable(scored)

    def pose(self, items: Sequence[Item], settings: Settings) -> list[Item]:
        """The items scored, with the letters or options that the test type gives them."""
        test_type = type_named(settings.type)
        bare = [replace(item, hint="", options=(), settings=settings) for item in items]
        if is_forced(settings):
            return [test_type.pose(self.tools, item) for item in bare]
        scored = self.score(bare, settings)
        as_posed = method_named(settings.method).as_posed
        return [as_posed(self.tools, test_type.pose(self.tools, item)) for item in scored]

    def assemble(self, items: Sequence[Item], settings: Settings) -> list[Test]:
        """Tests of the settings' type that hold every item. Each keeps its sentence and method."""
        posed = []
        for item in map(with_a_model_here, items):
            if item.settings.type == "verb" != settings.type:
                item = replace(item, cue="", accepted=())
            if item.settings.type != settings.type or not (item.model or is_forced(item.settings)):
                (item,) = self.pose([item], replace(item.settings, type=settings.type))
            posed.append(item)
        tests = Assembler(self.tools, settings).tests(posed, len(posed))
        return [test for test in tests if isinstance(test, Test)]

    def rescore(self, test: Test) -> Test:
        """The test with fresh scores, guesses and rivals, after an edit."""
        if test.passage and not type_named(test.type).is_scored:
            return test
        items, tools = [], replace(self.tools, in_passage=test.passage)
        for item in map(with_a_model_here, in_context(test)):
            settings = replace(item.settings, type=test.type)
            if is_forced(settings):
                items.append(replace(item, score=None, rivals=()))
                continue
            method = method_named(item.settings.method)
            (scored,) = method.score(tools, [item], settings)
            items.append(method.as_posed(tools, scored))
        return out_of_context(test, items)

    def problems(self, test: Test) -> list[str]:
        """In plain words, each reason why the test may not have one defensible answer."""
        test_type, items = type_named(test.type), in_context(test)
        tools = replace(self.tools, in_passage=test.passage)
        clashes = (test_type.clash(tools, *pair) for pair in combinations(items, 2))
        return [
            *(fault for item in items for fault in test_type.faults(tools, item)),
            *filter(None, clashes),
            *test_type.bank_faults(tools, items, test.bank),
        ]

    def prepare(
        self, words: Iterable[str | Entry], settings: Settings, *, progress: Progress = silent
    ) -> tuple[tuple[str, ...], tuple[Missing, ...]]:
        """Has the models read ahead, and returns the words that are ready and those missing.

        It gives way to other requests, and resumes where it was stopped.
        """
        entries, ready, missing = distinct(words), list[str](), list[Missing]()
        items_for = self._chooser(self.tools, entries, settings, None, ())

        def read(entry: Entry) -> str:
            try:
                next(items_for(entry, avoiding()))
            except NoItem as cause:
                return str(cause)
            finally:
                if shuffle := self._shuffles.get(entry.word):
                    self.tools.cache.put("seed", {entry.word: str(shuffle[0]).encode()})
            return ""

        def report() -> None:
            progress("Preparing tests", len(ready) + len(missing), len(entries))

        token = BACKGROUND.set(True)
        try:
            for entry, reason in zip(entries, in_order(read, entries, report), strict=True):
                if reason:
                    missing.append(Missing(entry.word, reason))
                else:
                    ready.append(entry.word)
        finally:
            BACKGROUND.reset(token)
        return tuple(ready), tuple(missing)

    def warm_up(self, settings: Settings) -> None:
        """Loads what the first request would otherwise wait for."""
        self._load_dictionaries()
        forms.form_at("Ready.", 0, 5)
        self.library.sources()
        method_named(settings.method).warm_up(self.tools, settings)

    def _load_dictionaries(self) -> None:
        """In turn, or each thread that starts a request would load a copy of its own."""
        with _LOADING:
            lexicon.senses("readiness")
            self.library.word_levels.estimate("ready")
            forms.inflect("readiness", "NNS")
            shipped()

    def _chooser(
        self,
        tools: Tools,
        entries: Sequence[Entry],
        settings: Settings,
        article: str | None,
        avoid: Collection[str],
    ) -> ItemsFor:
        method, is_avoided = method_named(settings.method), avoiding(avoid)
        method.threshold(settings), type_named(settings.type)  # refuse bad settings at once
        tools = tools.drawing_on(settings.source)
        uses = uses_in(article or "", [entry.word for entry in entries])
        families = {forms.family(entry.word) for entry in entries}
        if method.checks_answers:
            settings = in_their_variety(settings, entries)

        def items_for(entry: Entry, is_taken: Callable[[str], bool]) -> Iterator[Item]:
            own = in_their_variety(settings, [entry]) if method.checks_answers else settings
            tests = (is_avoided, is_taken, avoiding(self._rejected(entry.word)))

            def is_passed_over(sentence: str) -> bool:
                return any(test(sentence) for test in tests)

            if settings.grammar:
                return point_items(tools, own, article, is_passed_over)
            if is_forced(settings):
                return verb_items(tools, entry, own, is_passed_over)
            rounds = self._rounds(tools, entry, own, uses.get(entry.word))
            return choose(rounds, own, is_passed_over, families)

        return items_for

    def _rounds(self, tools: Tools, entry: Entry, settings: Settings, use: Gap | None) -> Rounds:
        method = method_named(settings.method)
        seed = self._shuffle_for(entry.word, settings) if method.shuffles else 0
        test_type = type_named(settings.type)
        refusal = NoItem(test_type.no_item)
        for word in test_type.words_for(entry.word):
            try:
                if word == entry.word:
                    yield from method.search(Search(tools, entry, settings, seed, use))
                else:
                    yield from method.search(
                        Search(tools, Entry(word), settings, seed, asked=entry)
                    )
            except NoItem as cause:
                refusal = cause
        raise refusal

    def _shuffle_for(self, word: str, settings: Settings) -> int:
        """With no seed it is new, unless the word was prepared or only the limits have moved."""
        if settings.seed is not None:
            return settings.seed
        limits = settings.threshold, settings.top_k
        seed, earlier = self._shuffles.get(word, (0, limits))
        if earlier == limits:
            seed = int(self.tools.cache.get("seed", word) or random.randrange(2**31))
        self._shuffles[word] = seed, limits
        return seed
