"""Verb forms: She ___ (live) here since 2019."""

import math
from dataclasses import replace

from clozework.english.conjugation import Tense, read_cue, ways_to_type
from clozework.english.grammar import written_example
from clozework.generate.test_types.base import TestType, accepting, may_also_fit
from clozework.generate.tools import Tools
from clozework.generate.verb_gaps import OtherForm, cue_for, other_forms
from clozework.items import Answering, Item

# A form that the grammar allows is right if the answer leads it by less than this. The judge
# marks a form down for its length, so those that say the same in more words are given more room.
# Any other tense would change the meaning, so where one fits the gap is unfair.
_RIGHT_BELOW: dict[Tense | None, float] = {
    **dict.fromkeys((Tense.PRESENT_CONTINUOUS, Tense.PAST_CONTINUOUS, Tense.PRESENT), 2.3),
    **dict.fromkeys((Tense.PRESENT_PERFECT, Tense.PRESENT_PERFECT_CONTINUOUS), 4.5),
    **dict.fromkeys((Tense.GOING_TO, Tense.PERFECT_GERUND), 9.0),
}
_WRONG_FROM = 4.0


class VerbForm(TestType):
    label = "Verb forms"
    heading = "The right form"
    instruction = "Complete each gap with the correct form of the words in brackets."
    answered_by = Answering.TYPING
    is_scored = False
    reach = None  # what forces a tense can be far from its verb
    no_item = "It is not a verb, or its sentence does not force one form of it."

    def pose(self, tools: Tools, item: Item) -> Item:
        if example := written_example(item.before, item.answer, item.after):
            return _accepting(replace(item, cue=item.cue or example.cue), example.also)
        item = replace(item, cue=item.cue or cue_for(item))
        if not item.cue:
            return item
        others = other_forms(tools, item)
        wrong = [form for form in others if not _is_right(form)]
        item = replace(
            item,
            model=tools.judge().name,
            score=1 / (1 + sum(math.exp(-form.lead) for form in wrong)),
            rivals=tuple(form.words for form in wrong if form.lead < _WRONG_FROM),
        )
        return _accepting(item, tuple(form.words for form in others if _is_right(form)))

    def is_usable(self, tools: Tools, item: Item) -> bool:
        return bool(item.cue)

    def faults(self, tools: Tools, item: Item) -> list[str]:
        if not item.cue:
            return [f'"{item.prompt}" has no word in brackets.']
        if written_example(item.before, item.answer, item.after):
            return []
        return [
            may_also_fit(form.words, item)
            for form in other_forms(tools, item)
            if form.lead < _WRONG_FROM and not item.is_right(form.words)
        ]


def _is_right(form: OtherForm) -> bool:
    return form.lead < _RIGHT_BELOW.get(form.tense, -math.inf)


def _accepting(item: Item, also: tuple[str, ...]) -> Item:
    cued = read_cue(item.cue)
    right = (item.answer, *item.accepted, *also)
    ways = (
        (w for form in right for w in ways_to_type(form, cued.base, item.before)) if cued else right
    )
    return accepting(replace(item, accepted=()), (way for way in ways if way != item.answer))
