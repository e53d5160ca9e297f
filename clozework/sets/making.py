"""The generator's work on a draft. It is slow, so each result is stored against the draft as it is
by then, and the teacher can go on judging meanwhile."""

import secrets
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice, zip_longest
from typing import TYPE_CHECKING

from clozework.english.stretches import spread
from clozework.errors import Cancelled, ClozeworkError
from clozework.items import Entry, Item, Missing, Test
from clozework.progress import Progress, silent
from clozework.review.storage import item_key
from clozework.sets import editing, pinning, written
from clozework.sets.checking import checked, is_only_rescored
from clozework.sets.column import Column
from clozework.sets.draft import Draft
from clozework.sets.drafts import Drafts
from clozework.sets.editing import written_item
from clozework.sets.remaking import Used
from clozework.sets.store import Sets

if TYPE_CHECKING:
    from clozework.generate import Generator

_TESTS_ANTICIPATED = 10
_FILLED_IN = "A gap that you do not approve is filled in."


class Maker:
    def __init__(self, drafts: Drafts, generator: "Generator") -> None:
        self._drafts, self._generator = drafts, generator

    def ask_for_list(self, columns: Sequence[Column]) -> None:
        """As `ask`. Next week's words begin a new draft, and respelled words stay respelled."""
        for column in columns:
            column.check_size()
        draft = self._drafts.current()
        if pinning.is_next_lesson(draft, columns):
            self._drafts.start(draft := Draft())
        earlier = {column.label: column for column in draft.columns}
        self.ask([c.with_retries_of(earlier.get(c.label, c)) for c in columns])

    def ask_for_article(self, column: Column) -> None:
        column.check_size()
        self._read(column.article or "")
        earlier = {each.label: each for each in self._drafts.current().columns}
        self.ask([column.with_retries_of(earlier.get(column.label, column))], keep_others=True)

    def ask(
        self,
        columns: Sequence[Column],
        label: str = "Generate",
        *,
        keep_others: bool = False,
        progress: Progress = silent,
    ) -> None:
        """Puts these requests in place of the draft's. `fill` then makes what is not pinned."""
        from clozework.generate.forced import is_forced
        from clozework.generate.methods import method_named

        is_blocked, used = self._generator.library.block_lists.matcher(), self._used()

        def suits(item: Item, column: Column) -> bool:
            is_free = column.reuse or item.sentence not in used.sentences
            passes = method_named(column.settings.method).passes(item, column.settings)
            passes |= is_forced(column.settings)
            return is_free and passes and not is_blocked(item.sentence)

        def change(draft: Draft) -> Draft:
            progress("Making tests", 0, None)  # a cancelled request must not undo a later one
            return pinning.asked_again(draft, columns, suits, keep_others=keep_others)

        self._drafts.change(label, change)

    def fill(self, progress: Progress = silent) -> Iterator[None]:
        """Yields whenever the draft has grown. The columns take turns, so they fill together."""
        request = secrets.token_hex(8)

        def claim(draft: Draft) -> Draft:
            progress("Making tests", 0, None)  # stops here if a later request has taken its place
            return replace(draft, columns=tuple(replace(c, request=request) for c in draft.columns))

        draft = self._drafts.change(None, claim)
        labels = [column.label for column in draft.columns]
        done, total = 0, sum(len(draft.pending(label)) for label in labels)

        def report(*_: object) -> None:
            progress("Making tests", done, total)

        def add(label: str, result: Test | Missing, draft: Draft) -> Draft:
            if not any((c.label, c.request) == (label, request) for c in draft.columns):
                raise Cancelled
            return draft.with_result(label, result)

        yield
        for results in zip_longest(*(self._stream(label, report) for label in labels)):
            for label, result in zip(labels, results, strict=True):
                if result is not None:
                    report()
                    self._drafts.change(None, partial(add, label, result))
                    done += len(result.items) if isinstance(result, Test) else 1
                    yield

    def anticipate(self, columns: Sequence[Column], progress: Progress) -> None:
        """Makes the first tests and drops them, which leaves their scores in the caches.

        Call it in a thread of its own: all that it then asks of the models gives way to other work.
        """
        from clozework.generate.methods import method_named
        from clozework.model.interface import BACKGROUND

        BACKGROUND.set(True)
        with suppress(ClozeworkError):  # it is shown when the tests are asked for
            for column in columns:
                column.check_size()
                # A method that shuffles draws other sentences each time.
                if not method_named(column.settings.method).shuffles:
                    results = self._generator.stream(
                        column.entries,
                        column.settings,
                        article=column.article,
                        avoid=self._used(column).sentences,
                        progress=progress,
                    )
                    list(islice(results, _TESTS_ANTICIPATED))

    def another(self, label: str, key: str, progress: Progress = silent) -> None:
        draft = self._drafts.current()
        column, place = draft.column(label), draft.find(label, key)
        avoid = {*self._avoided(draft, column), *self._used(column).sentences}
        test = self._generator.another(
            place.test, place.item, article=column.article, avoid=avoid, progress=progress
        )

        def swap(draft: Draft) -> Draft:
            bank = test.bank if draft.find(label, key).test == place.test else None
            return draft.swapped(label, key, test.items[place.position], bank)

        self._drafts.change("Another sentence", swap)

    def gap(
        self,
        column: Column,
        gaps: int | None,
        progress: Progress = silent,
        chosen: Sequence[str] = (),
    ) -> None:
        """Puts gaps in the column's article, as the teacher has edited it in an earlier passage.
        The gaps that she has worked on come first, and then her `chosen` words."""
        from clozework.generate.marks import MarkedGap
        from clozework.generate.passage import gap_passage

        self._read(column.article or "")
        draft = self._drafts.current()
        old = draft.passage(column.label)
        text, earlier = spread(old) if old else (column.article or "", [])
        pinned = [
            MarkedGap(gap.start, gap.end, cue=gap.cue)
            for gap in earlier
            if old and old.type == column.settings.type and item_key(old, gap) in draft.marks
        ]
        wanted: list[str | MarkedGap] = [*pinned, *chosen]
        passage = gap_passage(
            self._generator, text, column.settings, gaps=gaps, chosen=wanted, progress=progress
        )
        column = replace(column, note=f"{passage.note} {_FILLED_IN}", tests=(passage.test,))
        self._drafts.change("Gap the article", lambda draft: pinning.with_passage(draft, column))

    def toggle_gap(self, column: Column, start: int, end: int) -> str | None:
        """Fills in the gap at that span of the text, or else makes one and returns its key."""
        from clozework.generate.passage import with_gap

        self._read(column.article or "")
        old = self._drafts.current().passage(column.label)
        text, gaps = spread(old) if old else ((column.article or "").strip(), [])
        kept = [at for at, gap in enumerate(gaps) if (gap.start, gap.end) != (start, end)]
        key = None
        if old and len(kept) < len(gaps):
            new = editing.only(old, kept) if kept else None
        else:
            new, item = with_gap(self._generator, old or text, column.settings, start, end)
            key = item_key(new, item)

        def change(draft: Draft) -> Draft:
            # The check of the gap before this one may have ended meanwhile.
            if not is_only_rescored(old, draft.passage(column.label)):
                raise ClozeworkError("The passage changed meanwhile. Click the word again.")
            return draft.with_own_gaps(replace(column, note=_FILLED_IN), new, key)

        self._drafts.change("Add a gap" if key else "Remove a gap", change)
        return key

    def write(self, label: str, word: str, sentence: str) -> list[str]:
        """Adds the teacher's own sentence for a word of the list. Returns the new item's key."""
        column = self._drafts.current().column(label)
        entry = next((e for e in column.entries if e.word == word and e != Entry(word)), None)
        item = replace(written_item(word, sentence), entry=entry)
        settings = replace(column.settings, type=column.type_for(word))
        return self._add(label, written.posed(self._generator, [item], settings), word)

    def paste(self, label: str, text: str) -> list[str]:
        """Adds items that were written elsewhere. Returns a key for each new test."""
        settings = self._drafts.current().column(label).settings
        return self._add(label, written.pasted(self._generator, text, settings), "")

    def check(self, label: str, key: str) -> list[str]:
        """Scores the test that holds this item again, and returns its problems."""
        place = self._drafts.current().find(label, key)
        test, problems = checked(self._generator, place.test)
        self._drafts.change(None, lambda draft: draft.with_test(place, test))
        return problems

    def _read(self, article: str) -> None:
        """Another article begins a new draft."""
        old = next((c.article for c in self._drafts.current().columns if c.article), article)
        if pinning.is_same_article(old, article):
            self._drafts.change("Correct the text", lambda d: pinning.with_article(d, article))
        else:
            self._drafts.start(Draft())

    def _add(self, label: str, tests: list[Test], word: str) -> list[str]:
        before = self._drafts.current().marks
        after = self._drafts.change("Add", lambda draft: draft.with_own(label, tests, word))
        keys = [
            p.key
            for p in after.places(label)
            if p.key in after.marks.keys() - before.keys() and not p.position
        ]
        if not keys:
            raise ClozeworkError("Those items are here already.")
        return keys

    def _stream(self, label: str, progress: Progress) -> Iterator[Test | Missing]:
        """In rounds, so that two sentences for one word never share a test."""
        column = self._drafts.current().column(label)
        used = self._used(column)
        for _ in range(column.per_word):
            by_type, pending = defaultdict(list), self._drafts.current().pending(label)
            for entry in pending if column.settings.grammar else dict.fromkeys(pending):
                by_type[column.type_for(entry.word)].append(entry)
            for test_type, entries in by_type.items():
                draft = self._drafts.current()
                for result in self._generator.stream(
                    entries,
                    replace(column.settings, type=test_type),
                    article=column.article,
                    avoid={*self._avoided(draft, draft.column(label)), *used.sentences},
                    progress=progress,
                ):
                    yield used.explain(result) if isinstance(result, Missing) else result

    def _used(self, column: Column | None = None) -> Used:
        return Used() if column and column.reuse else Sets(self._drafts.workspace).used()

    def _avoided(self, draft: Draft, column: Column) -> list[str]:
        return [*draft.passed_over, *(item.sentence for item in column.items)]
