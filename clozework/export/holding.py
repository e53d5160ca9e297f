"""Takes out of a test what a format cannot hold."""

from collections.abc import Iterable
from dataclasses import replace

from clozework.export import checks
from clozework.export.format import Check, Format, Refusal
from clozework.export.presenting import rest_of_stretch
from clozework.items import Item, Test


def what_is_held(test: Test, format: Format) -> tuple[Test, list[Refusal]]:
    """What is left of the test, which may be no items, and what was refused."""
    reasons = [_reason(format.checks, test, item) for item in test.items]
    refusals = [
        Refusal(item.id, item.sentence, reason)
        for item, reason in zip(test.items, reasons, strict=True)
        if reason
    ]
    kept = tuple(item for item, reason in zip(test.items, reasons, strict=True) if not reason)
    example = test.example
    of_text = [check for check in format.checks if check not in checks.OF_ANSWERING]
    if kept and example and (reason := _reason(of_text, test, example)):
        refusals.append(Refusal(example.id, example.sentence, reason))
        example = None
    if not refusals:
        return test, []
    if test.passage and kept and example is test.example:
        whole = _filled_in(test, kept)
        if not any(_reason(format.checks, whole, item) for item in whole.items):
            return whole, refusals
    # A passage with a hole in it no longer reads as running text.
    return replace(test, items=kept, passage=False, example=example), refusals


def _reason(tried: Iterable[Check], test: Test, item: Item) -> str | None:
    return next(filter(None, (check(test, item) for check in tried)), None)


def _filled_in(passage: Test, kept: tuple[Item, ...]) -> Test:
    """The text of each other item, with its answer, joins the next one's, or else the last's."""
    items, text = [], ""
    for item in passage.items:
        whole = item.before + item.answer + rest_of_stretch(passage, item)
        if item in kept:
            place = len(text) + item.start, len(text) + item.end
            items.append(replace(item, sentence=text + whole, start=place[0], end=place[1]))
        text = "" if item in kept else text + whole
    items[-1] = replace(items[-1], sentence=items[-1].sentence + text)
    return replace(passage, items=tuple(items))
