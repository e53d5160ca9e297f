"""A passage as one text with gaps in it, so that gaps can come and go and the text stay whole."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import accumulate, pairwise

from clozework.english.text import normal, sentence_spans
from clozework.items import Item, Test


def spread(test: Test) -> tuple[str, list[Item]]:
    """The whole text, and each item with that text as its sentence."""
    text, offsets = "", []
    for item in test.items:
        text += " " * bool(text[-1:].strip())
        offsets.append(len(text))
        text += item.sentence
    return text, [
        _placed(item, text, offset) for item, offset in zip(test.items, offsets, strict=True)
    ]


def whole_text(test: Test) -> str:
    """With the stretch that holds its worked example."""
    return spread(replace(test, items=(*filter(None, [test.example]), *test.items)))[0]


def cut(text: str, gaps: Iterable[Item]) -> tuple[Item, ...]:
    """The reverse of `spread`: each item's stretch opens with its own sentence, where it can."""
    ordered = sorted(gaps, key=lambda gap: gap.start)
    openings = [start for start, _ in sentence_spans(text)]
    edges = [0]
    for earlier, gap in pairwise(ordered):
        between = [at for at in openings if earlier.end < at <= gap.start]
        after_space = text.rfind(" ", earlier.end, gap.start) + 1
        edges.append(between[-1] if between else after_space or gap.start)
    return tuple(
        _placed(gap, text[start:end], -start)
        for gap, (start, end) in zip(ordered, pairwise([*edges, len(text)]), strict=True)
    )


def corrected(test: Test, old_source: str, new_source: str) -> Test:
    """With the changes that were made to its source. A gap whose own word changed is closed."""
    text, gaps = spread(test)
    locate = _locator(old_source, text)
    for tag, start, end, new in reversed(list(_differences(old_source, new_source))):
        at = locate(start, end)
        if tag != "equal" and at is not None:
            stop = at + end - start
            text = text[:at] + new + text[stop:]
            gaps = [
                _placed(gap, text, 0 if gap.end <= at else len(new) - (stop - at))
                for gap in gaps
                if gap.end <= at or gap.start >= stop
            ]
    return replace(test, items=cut(text, gaps) if gaps else ())


def regapped(old: Test, kept: Collection[str], new: Test) -> Test:
    """The new passage, in which each kept gap of the old one takes the nearest gap's place."""
    (old_text, old_gaps), (text, fresh) = spread(old), spread(new)
    locate = _locator(old_text, text)
    staying = [
        _placed(gap, text, at - gap.start)
        for gap in old_gaps
        if gap.id in kept and (at := locate(gap.start, gap.end)) is not None
    ]
    if not staying:
        return new
    fresh = [gap for gap in fresh if gap.id not in kept]
    by_distance = sorted(fresh, key=lambda gap: min(abs(gap.start - k.start) for k in staying))
    room = max(len(new.items) - len(staying), 0)
    free = [g for g in by_distance if all(g.end < k.start or k.end < g.start for k in staying)]
    items = cut(text, [*staying, *free[::-1][:room]])
    old_answers = {normal(item.answer) for item in old.items}
    spares = [word for word in old.bank if normal(word) not in old_answers]
    bank = {normal(word): word for word in (*spares, *(item.answer for item in items))}
    return replace(
        new, items=items, bank=tuple(map(bank.__getitem__, sorted(bank))) * bool(new.bank)
    )


def _placed(item: Item, sentence: str, shift: int) -> Item:
    return replace(item, sentence=sentence, start=item.start + shift, end=item.end + shift)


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
