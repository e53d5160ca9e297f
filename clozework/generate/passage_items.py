"""An item of a passage is stored with its own stretch of text, and scored with all of it."""

from collections.abc import Sequence
from dataclasses import replace

from clozework.errors import ClozeworkError
from clozework.items import BLANK, Item, Test


def in_context(test: Test) -> list[Item]:
    """Each item as the learner meets it: in a passage, amid the rest with its other gaps open."""
    if not test.passage:
        return list(test.items)
    stretches = [f"{item.before}{BLANK}{item.after}".strip() for item in test.items]
    widened = []
    for at, item in enumerate(test.items):
        before = " ".join([*stretches[:at], item.before.lstrip()])
        after = " ".join([item.after.rstrip(), *stretches[at + 1 :]])
        sentence, start = before + item.answer + after, len(before)
        widened.append(replace(item, sentence=sentence, start=start, end=start + len(item.answer)))
    return widened


def out_of_context(test: Test, widened: Sequence[Item]) -> Test:
    """The test with these items, each cut back to its own stretch of text."""
    items = (
        replace(whole, sentence=own.sentence, start=own.start, end=own.end)
        for whole, own in zip(widened, test.items, strict=True)
    )
    return replace(test, items=tuple(items))


def without_gap(test: Test, item: Item) -> Test:
    """The passage with that gap filled in: its stretch of text joins a neighbour's."""
    items = list(test.items)
    if len(items) == 1:
        raise ClozeworkError("That is the only gap. Gap the article again to get others.")
    place = items.index(item)
    del items[place]
    if place:
        items[place - 1] = replace(
            items[place - 1], sentence=items[place - 1].sentence + item.sentence
        )
    else:
        first, shift = items[0], len(item.sentence)
        items[0] = replace(
            first,
            sentence=item.sentence + first.sentence,
            start=first.start + shift,
            end=first.end + shift,
        )
    bank = tuple(word for word in test.bank if word != item.answer)
    return replace(test, items=tuple(items), bank=bank)
