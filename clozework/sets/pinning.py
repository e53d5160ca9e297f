"""Asking a draft for tests again. What is pinned stays, and only the rest is made anew."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from clozework.english.text import words
from clozework.items import Item, Settings, Test
from clozework.review.storage import fold, item_key
from clozework.sets import passages
from clozework.sets.column import Column
from clozework.sets.draft import Draft, Place
from clozework.sets.editing import only, rejoined

Suits = Callable[[Item, Column], bool]  # whether an item could still be chosen for a column


def asked_again(
    draft: Draft, columns: Sequence[Column], suits: Suits, *, keep_others: bool
) -> Draft:
    """The draft with these columns, each holding what it keeps of the one with its label.

    A pinned item whose word, test type or column is no longer asked for is set aside, and comes
    back when it is. An unpinned one stays only beside a pinned one, and only if it still suits.
    """
    earlier = {column.label: column for column in draft.columns}
    held = [*((c.label, test) for c in draft.columns for test in c.tests), *draft.aside]
    asked = {column.label: column for column in columns}
    others = earlier if keep_others else {}
    wanted = {label: {fold(entry.word) for entry in c.entries} for label, c in asked.items()}
    shown: dict[str, list[Test]] = {label: [] for label in asked}
    aside = []

    def is_asked_for(place: Place) -> bool:
        if place.label not in asked:
            return False
        word = draft.word_of(place)
        is_listed = fold(word) in wanted[place.label]
        return not word or (is_listed and place.test.type == asked[place.label].type_for(word))

    def may_stay(place: Place) -> bool:
        old, new = earlier.get(place.label), asked[place.label]
        is_alike = old and _beside_strictness(old.settings) == _beside_strictness(new.settings)
        return bool(is_alike) and is_asked_for(place) and suits(place.item, new)

    for label, test in held:
        if label in others and label not in asked:
            aside += [(label, test)] * ((label, test) in draft.aside)
            continue
        places = [Place(label, test, at) for at in range(len(test.items))]
        pinned = [place for place in places if place.key in draft.marks]
        if staying := [place.position for place in pinned if is_asked_for(place)]:
            staying += [p.position for p in places if p not in pinned and may_stay(p)]
            _add(shown[label], only(test, staying))
        if leaving := [place.position for place in pinned if place.position not in staying]:
            aside.append((label, test if test.passage else only(test, leaving)))
    made = {
        label: replace(c, tests=tuple(shown[label]), missing=(), request="")
        for label, c in asked.items()
    }
    return replace(draft, columns=tuple((others | made).values()), aside=tuple(aside))


def is_next_lesson(draft: Draft, columns: Sequence[Column]) -> bool:
    """Whether most of the words that were saved as a set have left the list."""
    listed = {fold(entry.word) for column in columns for entry in column.entries}
    return 2 * len(set(draft.saved) - listed) > len(draft.saved)


def is_same_article(old: str, new: str) -> bool:
    """Corrected, cut or added to, rather than replaced."""
    before, after = ({word for word in words(text) if len(word) > 3} for text in (old, new))
    return old == new or 2 * len(before & after) > min(len(before), len(after))


def with_article(draft: Draft, text: str) -> Draft:
    """With the article's corrections made in its gapped passages too."""
    old = next((column.article for column in draft.columns if column.article), text)

    def corrected(test: Test) -> Test:
        return passages.corrected(test, old, text) if test.passage and old != text else test

    columns = (
        replace(c, article=text, tests=tuple(t for t in map(corrected, c.tests) if t.items))
        for c in draft.columns
    )
    aside = ((label, new) for label, test in draft.aside if (new := corrected(test)).items)
    return replace(
        draft, columns=tuple(c for c in columns if c.entries or c.tests), aside=tuple(aside)
    ).tidied()


def with_passage(draft: Draft, column: Column) -> Draft:
    """The column's new passage comes first, and takes over the pinned gaps of the earlier one."""
    (new,) = column.tests
    earlier = [t for c in draft.columns if c.label == column.label for t in c.tests]
    earlier += [test for label, test in draft.aside if label == column.label]
    aside = [(label, test) for label, test in draft.aside if label != column.label]
    for test in earlier:
        pinned = {item.id for item in test.items if item_key(test, item) in draft.marks}
        if test.type == new.type:
            new = passages.regapped(test, pinned, new)
        elif pinned:
            aside.append((column.label, test))
    columns = (
        replace(column, tests=(new,)),
        *(c for c in draft.columns if c.label != column.label),
    )
    return replace(draft, columns=columns, aside=tuple(aside)).tidied()


def _beside_strictness(settings: Settings) -> Settings:
    return replace(settings, threshold=None, top_k=None)


def _add(tests: list[Test], new: Test) -> None:
    for at, test in enumerate(tests):
        if both := rejoined(test, new):
            tests[at] = both
            return
    tests.append(new)
