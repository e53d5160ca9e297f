"""Carries a passage's gaps over to a corrected text, or to a new choice of gaps."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import accumulate

from clozework.english.stretches import example_in_text, spread, with_gaps
from clozework.english.text import normal
from clozework.items import Test


def corrected(test: Test, old_source: str, new_source: str) -> Test:
    """With the changes that were made to its source. A gap whose own word changed is closed."""
    text, gaps = spread(test)
    example = example_in_text(test)
    gaps += [example] if example else []
    locate = _locator(old_source, text)
    for tag, start, end, new in reversed(list(_differences(old_source, new_source))):
        at = locate(start, end)
        if tag != "equal" and at is not None:
            stop = at + end - start
            text = text[:at] + new + text[stop:]
            gaps = [
                gap.moved(text, 0 if gap.end <= at else len(new) - (stop - at))
                for gap in gaps
                if gap.end <= at or gap.start >= stop
            ]
    example = gaps.pop() if example and gaps and gaps[-1].id == example.id else None
    return with_gaps(test, text, gaps, example)


def regapped(old: Test, kept: Collection[str], made: Test) -> Test:
    """The new passage, in which each kept gap of the old one takes the nearest gap's place."""
    (old_text, old_gaps), (text, fresh) = spread(old), spread(made)
    locate = _locator(old_text, text)
    staying = [
        gap.moved(text, at - gap.start)
        for gap in old_gaps
        if gap.id in kept and (at := locate(gap.start, gap.end)) is not None
    ]
    if not staying:
        return made
    fresh = [gap for gap in fresh if gap.id not in kept]
    by_distance = sorted(fresh, key=lambda gap: min(abs(gap.start - k.start) for k in staying))
    room = max(len(made.items) - len(staying), 0)
    free = [g for g in by_distance if all(g.end < k.start or k.end < g.start for k in staying)]
    new = with_gaps(made, text, [*staying, *free[::-1][:room]], example_in_text(made))
    # Spare words were checked against the gaps that they came with. The teacher's own stay.
    source = old if len(staying) == len(old.items) else made
    answers = {normal(item.answer) for item in source.items}
    spares = [word for word in source.bank if normal(word) not in answers]
    bank = {normal(word): word for word in (*spares, *(item.answer for item in new.items))}
    return replace(new, bank=tuple(map(bank.__getitem__, sorted(bank))) * bool(made.bank))


def _differences(old: str, new: str) -> Iterator[tuple[str, int, int, str]]:
    """Word by word: what happened, to which span of the old text, and what stands there now."""
    before, after = (re.findall(r"\w+|\W", text) for text in (old, new))
    offsets = [0, *accumulate(map(len, before))]
    for tag, first, last, start, end in SequenceMatcher(None, before, after).get_opcodes():
        yield tag, offsets[first], offsets[last], "".join(after[start:end])


def _locator(old: str, new: str) -> Callable[[int, int], int | None]:
    """Where a span of the old text begins in the new one, if it is there unchanged."""
    same, at = [], 0
    for tag, start, end, text in _differences(old, new):
        if tag == "equal":
            same.append((start, end, at - start))
        at += len(text)
    return lambda start, end: next(
        (start + shift for first, last, shift in same if first <= start and end <= last), None
    )
