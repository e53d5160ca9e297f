"""The work on one page, and what the teacher can do to it. Each change gives a new draft."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from clozework.errors import ClozeworkError, unknown
from clozework.items import Entry, Item, Missing, Stored, Test
from clozework.review.storage import fold, item_key
from clozework.sets import editing
from clozework.sets.column import Column
from clozework.sets.editing import Edit

APPROVE, REJECT = "approve", "reject"
_WORDS_IN_A_SUMMARY = 4


@dataclass(frozen=True)
class Mark:
    """What the teacher has done to an item. An item with a mark is pinned."""

    column: str  # where she did it
    word: str  # of the list, which the item stands for; empty if it was pasted
    verdict: str | None = None
    is_own: bool = False  # she wrote, edited or chose it


class Place(NamedTuple):
    label: str
    test: Test
    position: int

    @property
    def item(self) -> Item:
        return self.test.items[self.position]

    @property
    def key(self) -> str:
        return item_key(self.test, self.item)


@dataclass(frozen=True)
class Draft(Stored):
    """Two columns may show one item. It then has one mark, and an edit reaches both."""

    form: dict[str, Any] = field(default_factory=dict)  # the page's fields, as they were left
    columns: tuple[Column, ...] = ()
    marks: dict[str, Mark] = field(default_factory=dict)  # by item key
    aside: tuple[tuple[str, Test], ...] = ()  # pinned, but not asked for now; by column label
    passed_over: tuple[str, ...] = ()  # sentences that were swapped or rewritten
    saved: tuple[str, ...] = ()  # the words that last went into a set
    findings: dict[str, dict[str, Any]] = field(default_factory=dict)  # of Check my test, by key
    read: tuple[Test, ...] = ()  # by Check my test, before any edit

    # Reading

    def column(self, label: str) -> Column:
        for column in self.columns:
            if column.label == label:
                return column
        raise ClozeworkError("Those tests are no longer shown. Reload the page.")

    def places(self, label: str | None = None, *, aside: bool = False) -> Iterator[Place]:
        shown = (
            (c.label, test) for c in self.columns for test in c.tests if label in (None, c.label)
        )
        for each, test in (*shown, *(self.aside if aside else ())):
            yield from (Place(each, test, position) for position in range(len(test.items)))

    def find(self, label: str, key: str) -> Place:
        for place in self.places(label):
            if place.key == key:
                return place
        raise ClozeworkError("That item is no longer shown. Choose one that is.")

    def homes(self, *, aside: bool = False) -> dict[str, Place]:
        """Where each pinned item is: if in two columns, the one that it was last marked in."""
        homes: dict[str, Place] = {}
        for place in self.places(aside=aside):
            if (mark := self.marks.get(place.key)) and (
                place.key not in homes or (place.label == mark.column != homes[place.key].label)
            ):
                homes[place.key] = place
        return homes

    def passage(self, label: str) -> Test | None:
        return next((place.test for place in self.places(label) if place.test.passage), None)

    def verdict(self, key: str) -> str | None:
        return self.marks[key].verdict if key in self.marks else None

    def word_of(self, place: Place) -> str:
        return self.marks[place.key].word if place.key in self.marks else place.item.word

    def pending(self, label: str) -> list[Entry]:
        """The entries that still need an item, once for each that they need."""
        column, wanted = self.column(label), defaultdict(list)
        for entry in column.entries * column.per_word:
            wanted[fold(entry.word)].append(entry)
        for place in self.places(label):
            if waiting := wanted.get(fold(self.word_of(place))):
                waiting.remove(place.item.entry if place.item.entry in waiting else waiting[0])
        for missing in column.missing:
            wanted.pop(fold(missing.word), None)
        return [entry for waiting in wanted.values() for entry in waiting]

    def approved(self) -> list[Test]:
        """The tests as they are shown, with only their approved items."""
        positions: dict[tuple[str, Test], list[int]] = defaultdict(list)
        homes = self.homes()
        for place in self.places():
            if self.verdict(place.key) == APPROVE and homes[place.key].label == place.label:
                positions[place.label, place.test].append(place.position)
        return [editing.only(test, kept) for (_, test), kept in positions.items()]

    @property
    def summary(self) -> str:
        """To tell it from other drafts. Empty if nothing is pinned."""
        words = list(dict.fromkeys(place.item.answer for place in self.homes(aside=True).values()))
        return ", ".join(words[:_WORDS_IN_A_SUMMARY]) + "…" * (len(words) > _WORDS_IN_A_SUMMARY)

    # Changing

    def with_column(self, column: Column) -> Self:
        columns = tuple(column if each.label == column.label else each for each in self.columns)
        return replace(self, columns=columns)

    def with_result(self, label: str, result: Test | Missing) -> Self:
        """An item that is pinned elsewhere arrives as the teacher left it there."""
        column = self.column(label)
        if isinstance(result, Missing):
            return self.with_column(replace(column, missing=(*column.missing, result)))
        for position, item in enumerate(result.items):
            if (key := item_key(result, item)) in self.marks and (
                home := self.homes(aside=True).get(key)
            ):
                result = editing.with_item(result, position, home.item)
        return self.with_column(replace(column, tests=(*column.tests, result)))

    def with_own(self, label: str, tests: Iterable[Test], word: str = "") -> Self:
        """Adds tests that the teacher pasted, or wrote for a word of the list."""
        draft = self
        for test in tests:
            shown = {place.key for place in draft.places(label)}
            new = [at for at, item in enumerate(test.items) if item_key(test, item) not in shown]
            if new:
                draft = draft.with_result(label, editing.only(test, new))
                test = draft.column(label).tests[-1]
                places = [Place(label, test, at) for at in range(len(test.items))]
                draft = draft._marked(places, is_own=True, word=word)
        column = draft.column(label)
        missing = tuple(each for each in column.missing if fold(each.word) != fold(word))
        return draft.with_column(replace(column, missing=missing))

    def judged(self, label: str, key: str, verdict: str | None) -> Self:
        if verdict not in (APPROVE, REJECT, None):
            raise unknown("verdict", verdict, (APPROVE, REJECT))
        return self._marked([self.find(label, key)], verdict=verdict)

    def all_approved(self, label: str, keys: Collection[str]) -> Self:
        """Those of the items that have no verdict yet."""
        unjudged = [
            place
            for place in self.places(label)
            if place.key in keys and not self.verdict(place.key)
        ]
        return self._marked(unjudged, verdict=APPROVE)

    def edited(self, label: str, key: str, edit: Edit) -> Self:
        """A new bank is this test's alone, and pins all its items. A rejection is lifted."""
        place = self.find(label, key)
        test = editing.edited(place.test, place.position, edit)
        if test == place.test:
            return self
        pinned = [place._replace(position=at) for at in range(len(test.items))]
        draft = self._marked([place] if edit.bank is None else pinned, is_own=True)
        if self.verdict(key) == REJECT:
            draft = draft._marked([place], verdict=None)

        def follow(other: Test) -> Test:
            for at, item in enumerate(other.items):
                if item_key(other, item) == key and other is not test:
                    return editing.with_item(other, at, test.items[place.position])
            return other

        if test.items[place.position].sentence != place.item.sentence and not test.passage:
            draft = replace(draft, passed_over=(*self.passed_over, place.item.sentence))
        findings = {k: v for k, v in self.findings.items() if k != key and edit.bank is None}
        return replace(draft.with_test(place, test)._mapped(follow), findings=findings)

    def swapped(
        self, label: str, key: str, item: Item, bank: tuple[str, ...] | None = None
    ) -> Self:
        """With another sentence for the item's word, which has no verdict yet."""
        place = self.find(label, key)
        if home := self.homes(aside=True).get(item_key(place.test, item)):
            item = home.item
        test = editing.with_item(place.test, place.position, item)
        others = [item_key(test, each) for each in test.items if each.id != item.id]
        if bank and not (self.marks.keys() & {*others}):
            test = replace(test, bank=bank)
        draft = self.with_test(place, test)
        draft = draft._marked([place._replace(test=test)], is_own=True, word=self.word_of(place))
        return replace(draft, passed_over=(*self.passed_over, place.item.sentence)).tidied()

    def without_gap(self, label: str, key: str) -> Self:
        place = self.find(label, key)
        if len(place.test.items) == 1:
            raise ClozeworkError("That is the only gap. Gap the article again to get others.")
        kept = [at for at in range(len(place.test.items)) if at != place.position]
        return self.with_test(place, editing.only(place.test, kept)).tidied()

    def with_own_gaps(self, column: Column, passage: Test | None, new: str | None) -> Self:
        """The column first, with this passage or none. The gap with the key `new` is pinned."""
        others = tuple(each for each in self.columns if each.label != column.label)
        if not passage:
            return replace(self, columns=others).tidied()
        column = replace(column, settings=passage.items[0].settings, tests=(passage,))
        draft = replace(self, columns=(column, *others))
        return draft._marked([draft.find(column.label, new)] if new else [], is_own=True).tidied()

    def with_test(self, place: Place, test: Test) -> Self:
        column = self.column(place.label)
        tests = tuple(test if each == place.test else each for each in column.tests)
        return self.with_column(replace(column, tests=tests))

    def tidied(self) -> Self:
        """Without the marks of items that have gone."""
        return replace(self, marks={key: self.marks[key] for key in self.homes(aside=True)})

    def unjudged(self) -> Self:
        """For someone else to judge."""
        marks = {key: replace(m, verdict=None) for key, m in self.marks.items() if m.is_own}
        return replace(self, marks=marks, aside=(), saved=()).tidied()

    def _marked(self, places: Iterable[Place], **changes: Any) -> Self:
        marks = dict(self.marks)
        for place in places:
            mark = replace(marks.pop(place.key, Mark(place.label, place.item.word)), **changes)
            if "verdict" in changes or not mark.verdict:
                mark = replace(mark, column=place.label)
            if mark.verdict or mark.is_own:
                marks[place.key] = mark
        return replace(self, marks=marks)

    def _mapped(self, change: Callable[[Test], Test]) -> Self:
        columns = tuple(replace(c, tests=tuple(map(change, c.tests))) for c in self.columns)
        aside = tuple((label, change(test)) for label, test in self.aside)
        return replace(self, columns=columns, aside=aside)
