"""A passage as one text with gaps in it, and as the stretches of text that its items hold."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from clozework.english.text import sentence_spans
from clozework.items import Item, Test


def spread(test: Test) -> tuple[str, list[Item]]:
    """The whole text, and each item with that text as its sentence."""
    text, gaps = _spread_with_example(test)
    return text, gaps[bool(test.example) :]


def whole_text(test: Test) -> str:
    return spread(test)[0]


def example_in_text(test: Test) -> Item | None:
    """As `spread` gives the items."""
    return _spread_with_example(test)[1][0] if test.example else None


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
        gap.moved(text[start:end], -start)
        for gap, (start, end) in zip(ordered, pairwise([*edges, len(text)]), strict=True)
    )


def with_gaps(test: Test, text: str, gaps: Iterable[Item], example: Item | None) -> Test:
    """The test as a passage with these gaps. An example is kept only if it comes before them."""
    gaps = list(gaps)
    if example and gaps and all(example.end < gap.start for gap in gaps):
        first, *items = cut(text, [example, *gaps])
        return replace(test, items=tuple(items), example=first, passage=True)
    return replace(test, items=cut(text, gaps) if gaps else (), example=None, passage=True)


def _spread_with_example(test: Test) -> tuple[str, list[Item]]:
    items = [test.example, *test.items] if test.example else test.items
    text, offsets = "", []
    for item in items:
        # An edit may have trimmed the space between two stretches. A dash needs none.
        text += " " * bool(text[-1:].strip(" \t\r\n-–—/"))
        offsets.append(len(text))
        text += item.sentence
    return text, [item.moved(text, offset) for item, offset in zip(items, offsets, strict=True)]
