"""Tests that were written elsewhere, by the teacher, a colleague or a chatbot."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from difflib import get_close_matches
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, Any

from clozework.english import stretches
from clozework.english.text import unique
from clozework.errors import Cancelled
from clozework.items import Item, Settings, Test
from clozework.progress import Progress, silent
from clozework.review.storage import item_key
from clozework.sets.column import Column
from clozework.sets.draft import Draft, Place
from clozework.sets.drafts import Drafts
from clozework.sets.editing import Edit, edited, with_item

if TYPE_CHECKING:
    from clozework.generate import Generator
    from clozework.generate.written_test import WrittenGap

WRITTEN = "Your test"  # the label of the one column of Check my test
_FEWEST_IN_A_C_TEST = 8
_LIKE_A_TYPO = 0.85  # the share of a sentence's characters that a correction leaves
_EDITED_FIELDS = ("accepted", "options", "hint", "cue", "clue", "meaning")


def as_tests(gaps: Sequence["WrittenGap"]) -> list[Test]:
    """As they were written. A paragraph with several gaps is a passage."""
    tests: list[Test] = []
    seen: set[str] = set()
    for text, run in groupby(gaps, lambda gap: gap.before + gap.answers[0] + gap.after):
        own = list({len(gap.before): gap for gap in run}.values())
        items = tuple(_item(gap, text) for gap in own)
        items = tuple(item for item in items if item.id not in seen)
        seen.update(item.id for item in items)
        test_type = _type(own)
        items = tuple(_as_type(item, test_type) for item in items)
        bank = tuple(unique(own[0].options)) if test_type == "drag" else ()
        if len(items) > 1:
            tests.append(Test(test_type, stretches.cut(text, items), bank, passage=True))
        elif tests and bank and (tests[-1].bank, tests[-1].passage) == (bank, False):
            tests[-1] = replace(tests[-1], items=tests[-1].items + items)
        elif items:
            tests.append(Test(test_type, items, bank))
    return _without_a_pattern(tests)


def _without_a_pattern(tests: list[Test]) -> list[Test]:
    """Where the key was written first throughout, as in [tea|bread|rice], the options are mixed."""
    keyed = [item for test in tests for item in test.items if item.options]
    if not all(item.is_right(item.options[0]) for item in keyed):
        return tests

    def mixed(item: Item) -> Item:
        return replace(
            item, options=tuple(random.Random(item.id).sample(item.options, len(item.options)))
        )

    return [replace(test, items=tuple(map(mixed, test.items))) for test in tests]


def pasted(generator: "Generator", text: str, settings: Settings) -> list[Test]:
    from clozework.generate.written_test import parse_test

    return completed(generator, parse_test(text), settings)


def completed(
    generator: "Generator", gaps: Sequence["WrittenGap"], settings: Settings
) -> list[Test]:
    """Sentences that come with nothing but their answer become tests of the settings' type."""
    tests, bare = [], list[Item]()
    for test in as_tests(gaps):
        first = test.items[0]
        if not (test.passage or test.bank or first.options or first.hint or first.cue):
            bare += test.items
        else:
            tests.append(test)
    return tests + posed(generator, bare, settings)


def posed(generator: "Generator", items: Sequence[Item], settings: Settings) -> list[Test]:
    """With the bank, options or letters that the type needs."""
    return (
        generator.assemble([replace(item, settings=settings) for item in items], settings)
        if items
        else []
    )


def with_written(draft: Draft, gaps: Sequence["WrittenGap"]) -> Draft:
    """The draft of Check my test, for a new reading of it. What was edited stays as edited."""
    read, homes = tuple(as_tests(gaps)), draft.homes()
    shown = [test for column in draft.columns for test in column.tests]
    unedited = {item for test in draft.read for item in test.items}
    tests, marks, corrected = [], dict(draft.marks), _corrected(draft.read, read)
    for test in read:
        for old, own in zip(draft.read, shown, strict=False):
            is_same = old.bank == test.bank or _ids(old) & _ids(test)
            if is_same and own.bank != old.bank:
                kept = [word for word in own.bank if word in test.bank or word not in old.bank]
                added = [word for word in test.bank if word not in old.bank]
                test = edited(test, 0, Edit(bank=kept + added))
                break
        for position, item in enumerate(test.items):
            key = item_key(test, item)
            if (home := homes.get(key)) and home.item not in unedited:
                test = with_item(test, position, home.item)
            elif (was := corrected.get(key)) and (home := homes.get(was.key)):
                test = with_item(test, position, _with_edits(item, was.item, home.item))
                marks[key] = marks[was.key]
        tests.append(test)
    column = Column(WRITTEN, Settings(), tests=tuple(tests))
    return replace(draft, columns=(column,), marks=marks, findings={}, read=read).tidied()


def _corrected(before: Sequence[Test], after: Sequence[Test]) -> dict[str, Place]:
    """By a new item's key, the one that has gone and had its answer in nearly its sentence."""
    old, new, found = _places(before), _places(after), {}
    for key in new.keys() - old.keys():
        test, item = new[key].test, new[key].item
        gone = {
            was.item.prompt: was
            for was in old.values()
            if was.key not in new and (was.test.type, was.item.answer) == (test.type, item.answer)
        }
        for prompt in get_close_matches(item.prompt, gone, 1, _LIKE_A_TYPO):
            found[key] = gone[prompt]
    return found


def _places(tests: Sequence[Test]) -> dict[str, Place]:
    places = (Place(WRITTEN, test, at) for test in tests for at in range(len(test.items)))
    return {place.key: place for place in places}


def _with_edits(item: Item, read: Item, own: Item) -> Item:
    """`own` is what the teacher made of `read`."""
    edits = {n: getattr(own, n) for n in _EDITED_FIELDS if getattr(own, n) != getattr(read, n)}
    return replace(item, **edits) if own.answer == item.answer else item


def _ids(test: Test) -> set[str]:
    return {item.id for item in test.items}


def check_rest(
    drafts: Drafts, generator: "Generator", progress: Progress = silent
) -> Iterator[None]:
    """Stores a finding for each gap that has none, and yields after each."""
    from clozework.generate.check import check_test

    draft = drafts.current()
    places = [place for place in draft.places() if place.key not in draft.findings]
    findings = check_test(generator.tools, list(map(_as_written, places)), progress)
    for place, finding in zip(places, findings, strict=True):
        drafts.change(None, partial(_with_finding, place, asdict(finding)))
        yield


def _with_finding(place: Place, finding: dict[str, Any], draft: Draft) -> Draft:
    if place not in draft.places():
        raise Cancelled
    return replace(draft, findings=draft.findings | {place.key: finding})


def _type(gaps: Sequence["WrittenGap"]) -> str:
    if all(gap.is_bank for gap in gaps):
        return "drag"
    if all(gap.options for gap in gaps):
        return "choice"
    if all(gap.cue.islower() for gap in gaps):
        return "verb"
    if all(gap.cue.isupper() for gap in gaps):
        return "formation"
    if len(gaps) >= _FEWEST_IN_A_C_TEST and all(
        gap.hint and len(gap.hint) == len(gap.answers[0]) // 2 for gap in gaps
    ):
        return "ctest"
    is_bare = not any(gap.options or gap.hint or gap.cue or " " in gap.answers[0] for gap in gaps)
    return "open" if is_bare else "finish"


def _item(gap: "WrittenGap", text: str) -> Item:
    (answer, *accepted), start = gap.answers, len(gap.before)
    item = Item(
        word=answer, sentence=text, start=start, end=start + len(answer), hint=gap.hint, cue=gap.cue
    )
    return replace(item, accepted=tuple(accepted), options=tuple(unique(gap.options)))


def _as_type(item: Item, test_type: str) -> Item:
    options = item.options if test_type == "choice" else ()
    return replace(item, options=options, settings=Settings(type=test_type))


def _as_written(place: Place) -> "WrittenGap":
    from clozework.generate.written_test import WrittenGap

    test = place.test
    item = stretches.spread(test)[1][place.position] if test.passage else place.item
    answers, offered = (item.answer, *item.accepted), test.bank or item.options
    return WrittenGap(
        item.before, item.after, answers, offered, bool(test.bank), item.hint, item.cue
    )
