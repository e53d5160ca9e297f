"""One column of a draft: a request for tests, and what has come of it so far."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from clozework.errors import ClozeworkError
from clozework.items import Entry, Item, Missing, Settings, Stored, Test
from clozework.review.storage import fold

MAX_ITEMS = 1000


@dataclass(frozen=True)
class Column(Stored):
    label: str  # names it within its draft
    settings: Settings
    entries: tuple[Entry, ...] = ()
    article: str | None = None
    note: str = ""
    per_word: int = 1
    reuse: bool = False  # sentences that a set already holds may come again
    tests: tuple[Test, ...] = ()
    missing: tuple[Missing, ...] = ()
    retyped: tuple[tuple[str, str], ...] = ()  # words that were tried again, each with its type
    misspelled: tuple[str, ...] = ()  # words of the list that `retyped` stands in for
    request: str = ""  # of the job that may add to it

    @property
    def items(self) -> list[Item]:
        return [item for test in self.tests for item in test.items]

    def check_size(self) -> None:
        if not self.entries:
            raise ClozeworkError("There are no words yet. Give the words that you want to test.")
        if (size := len(self.entries) * self.per_word) > MAX_ITEMS:
            raise ClozeworkError(
                f"That is {size:,} items, and a page holds {MAX_ITEMS:,}. "
                "Take the words in parts, or use `clozework generate`."
            )

    def type_for(self, word: str) -> str:
        return next(
            (to for each, to in self.retyped if fold(each) == fold(word)), self.settings.type
        )

    def retrying(self, entries: Sequence[Entry], test_type: str) -> Self:
        """With these in place of the words that got no test."""
        served = {fold(item.word) for item in self.items}
        lost = {fold(each.word) for each in self.missing} - served
        known = {fold(entry.word): entry for entry in self.entries}
        new = [
            known.get(fold(entry.word), entry)
            for entry in entries
            if fold(entry.word) in lost or fold(entry.word) not in known
        ]
        retyped = dict(self.retyped) | {entry.word: test_type for entry in new}
        return replace(
            self,
            entries=(*(entry for entry in self.entries if fold(entry.word) not in lost), *new),
            missing=(),
            retyped=tuple(
                (w, to)
                for w, to in retyped.items()
                if w in {e.word for e in new} or fold(w) not in lost
            ),
            misspelled=(*self.misspelled, *sorted(lost)),
        )

    def with_retries_of(self, earlier: "Column") -> Self:
        """While the list still has the words that were tried again, their stand-ins stay."""
        if earlier.settings.type != self.settings.type:
            return self
        listed = {fold(entry.word) for entry in self.entries}
        misspelled = tuple(word for word in earlier.misspelled if word in listed)
        retried = {fold(word) for word, _ in earlier.retyped}
        if not misspelled:
            return replace(self, retyped=tuple(p for p in earlier.retyped if fold(p[0]) in listed))
        entries = [
            e for e in self.entries if fold(e.word) in retried or fold(e.word) not in misspelled
        ]
        entries += [e for e in earlier.entries if fold(e.word) in retried - listed]
        return replace(self, entries=tuple(entries), retyped=earlier.retyped, misspelled=misspelled)
