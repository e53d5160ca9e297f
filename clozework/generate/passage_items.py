"""An item of a passage is stored with its own stretch of text, and judged with what is near it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from clozework.english.stretches import spread
from clozework.english.text import Span, sentence_spans
from clozework.generate.test_types import type_named
from clozework.items import Item, Test

_FEWEST_BEFORE, _FEWEST_IN_ALL = 3, 9  # with fewer, the sentence before is read too
_CHUNK = re.compile(r"\S+")


def surroundings(
    text: str, sentences: Sequence[Span], start: int, end: int, reach: tuple[int, int] | None
) -> Span:
    """What the judge reads of the text for that gap. `reach` is as `TestType` has it."""
    own = [at for at, (first, last) in enumerate(sentences) if first < end and last > start]
    first, last = min(start, sentences[own[0]][0]), max(end, sentences[own[-1]][1])
    is_bare = len(text[first:start].split()) < _FEWEST_BEFORE
    if own[0] and (not reach or is_bare or len(text[first:last].split()) < _FEWEST_IN_ALL):
        previous = sentences[own[0] - 1]
        first = previous[0] if text[previous[1] - 1] in ".!?\"'”’" else first
    if not reach:
        return first, last
    before, after = (
        list(_CHUNK.finditer(text, first, start)),
        list(_CHUNK.finditer(text, end, last)),
    )
    # A few words more are worth a whole sentence.
    if len(before) > reach[0] + 4:
        first = before[-reach[0]].start()
    if len(after) > reach[1] + 4:
        last = after[reach[1] - 1].end()
    return first, last


def near(item: Item, sentences: Sequence[Span]) -> Item:
    """An item whose sentence is the whole text, cut down to its surroundings on one line."""
    reach = type_named(item.settings.type).reach
    first, last = surroundings(item.sentence, sentences, item.start, item.end, reach)
    before, after = (
        re.sub(r"\s+", " ", part)
        for part in (item.sentence[first : item.start], item.sentence[item.end : last])
    )
    sentence, start = before + item.answer + after, len(before)
    return replace(item, sentence=sentence, start=start, end=start + len(item.answer))


def in_context(test: Test) -> list[Item]:
    """Each item as the judge reads it."""
    if not test.passage:
        return list(test.items)
    text, whole = spread(test)
    sentences = sentence_spans(text)
    return [near(item, sentences) for item in whole]


def out_of_context(test: Test, widened: Sequence[Item]) -> Test:
    """The test with these items, each cut back to its own stretch of text."""
    return replace(test, items=tuple(map(placed_as, widened, test.items)))


def placed_as(item: Item, place: Item) -> Item:
    return replace(item, sentence=place.sentence, start=place.start, end=place.end)
