"""The editor in a study, where every change is a row of the reviewer's judgments."""

from dataclasses import replace
from typing import TYPE_CHECKING

from clozework.errors import ClozeworkError
from clozework.items import Settings, Test
from clozework.review.desk import Desk
from clozework.sets.checking import checked
from clozework.sets.editing import Edit, edited, with_item

if TYPE_CHECKING:
    from clozework.generate import Generator


def accept(desk: Desk, slot: str, words: list[str]) -> None:
    """Sets the other answers that are marked right, which needs no model."""
    desk.revise(slot, edited(*desk.current(slot), Edit(accepted=words)))


def edit(desk: Desk, slot: str, change: Edit, generator: "Generator") -> list[str]:
    """Stores the edit with a fresh score. Returns the problems that the test now has."""
    before, position = desk.current(slot)
    test = edited(before, position, change)
    try:
        if test != before:
            test = with_item(test, position, checked(generator, test)[0].items[position])
    finally:  # her words are kept even if the model fails
        desk.revise(slot, test)
    return _problems(desk, generator, test)


def swap(desk: Desk, slot: str, generator: "Generator") -> list[str]:
    """Another sentence by the same method, which counts as an edit."""
    test, position = desk.current(slot)
    item = test.items[position]
    try:
        new = generator.another(test, item, avoid=desk.seen(slot)).items[position]
    except ClozeworkError:
        # The generator's own reason could name the method.
        message = f'There is no other sentence for "{item.word}". Edit this one instead.'
        raise ClozeworkError(message) from None
    test = with_item(test, position, new)
    desk.revise(slot, test)
    return _problems(desk, generator, test)


def _problems(desk: Desk, generator: "Generator", test: Test) -> list[str]:
    if desk.study.design.blind:
        # One referee for every arm, so that the kind of complaint gives none away.
        neutral = Settings(type=test.type)
        test = replace(test, items=tuple(replace(item, settings=neutral) for item in test.items))
    return checked(generator, test)[1]
