"""One request's words, each with a sentence that no other has."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace

from clozework.corpus.entries import as_entries, distinct_entries
from clozework.english.spelling import american, variety_of
from clozework.errors import ClozeworkError
from clozework.generate.assemble import TEST_SIZE, Assembler
from clozework.generate.concurrency import in_order
from clozework.generate.search import NoItem
from clozework.items import Entry, Item, Missing, Settings, Test
from clozework.progress import Progress

MOST_WORDS = 10_000
MOST_PER_WORD = 10
USUAL_FOR_A_POINT, MOST_FOR_A_POINT = 12, 200

# The items for an entry, best first, less the sentences that the test says to avoid.
ItemsFor = Callable[[Entry, Callable[[str], bool]], Iterator[Item]]


class Request:
    def __init__(self, items_for: ItemsFor, assembler: Assembler, progress: Progress) -> None:
        self._items_for, self._assembler, self._progress = items_for, assembler, progress
        self._taken: set[str] = set()
        self._has_a_test = False
        self._done = self._total = 0

    def tests(self, entries: list[Entry], per_word: int) -> Iterator[Test | Missing]:
        """For several sentences a word, the list is gone through again."""
        if not 1 <= per_word <= MOST_PER_WORD:
            raise ClozeworkError(
                f"A word can have from 1 to {MOST_PER_WORD} sentences, not {per_word}."
            )
        self._total = len(entries) * per_word
        for left in self._assembler.lots(entries):
            for _ in range(per_word):
                spent: list[Entry] = []
                for result in self._assembler.tests(self._items(left, spent), len(left)):
                    self._has_a_test |= isinstance(result, Test)
                    yield result
                left = [entry for entry in left if entry not in spent]

    def _items(self, entries: list[Entry], spent: list[Entry]) -> Iterator[Item | Missing]:
        at = 0
        while batch := entries[at:]:
            if not self._has_a_test:  # its words have the processor to themselves
                batch = batch[: 1 if at else TEST_SIZE]
            for entry, found in zip(batch, in_order(self._first, batch, self._report), strict=True):
                if isinstance(found, Item) and self._is_taken(found.sentence):  # meanwhile
                    found = self._first(entry)
                if isinstance(found, Item):
                    self._taken.add(american(found.sentence))
                else:
                    spent.append(entry)
                at, self._done = at + 1, self._done + 1
                yield found

    def _first(self, entry: Entry) -> Item | Missing:
        try:
            return next(self._items_for(entry, self._is_taken))
        except NoItem as cause:
            return Missing(entry.word, str(cause))

    def _is_taken(self, sentence: str) -> bool:
        return american(sentence) in self._taken

    def _report(self) -> None:
        self._progress("Making tests", self._done, self._total)


def point_tests(
    items: Iterator[Item], point: str, count: int | None, assembler: Assembler, progress: Progress
) -> Iterator[Test | Missing]:
    """With no count, as many as there are, up to the usual number."""
    if count is not None and not 1 <= count <= MOST_FOR_A_POINT:
        raise ClozeworkError(
            f"A grammar point can have from 1 to {MOST_FOR_A_POINT} items, not {count}."
        )
    wanted = count or USUAL_FOR_A_POINT

    def arrivals() -> Iterator[Item | Missing]:
        for done in range(wanted):
            progress("Making tests", done, wanted)
            try:
                yield next(items)
            except NoItem as cause:
                if count or not done:
                    yield Missing(point, f"Found {done} of {wanted} items. {cause}")
                return

    return assembler.tests(arrivals(), wanted)


def distinct(words: Iterable[str | Entry]) -> list[Entry]:
    found = [entry for entry in distinct_entries(as_entries(words)) if entry.word]
    if not found:
        raise ClozeworkError("There are no words to make tests for. Give at least one.")
    if len(found) > MOST_WORDS:
        raise ClozeworkError(
            f"There are {len(found):,} words; the limit is {MOST_WORDS:,}. Split the list."
        )
    return found


def in_their_variety(settings: Settings, entries: Collection[Entry]) -> Settings:
    """Unless the teacher has chosen, a list that has "colour" and no "center" is British."""
    varieties = {variety_of(entry.word) for entry in entries} - {None}
    if settings.variety or len(varieties) != 1:
        return settings
    return replace(settings, variety=varieties.pop())
