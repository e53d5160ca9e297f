"""Multiple choice: four options, one of them right."""

import random
from dataclasses import replace

from clozework.english.grammar import known_errors
from clozework.english.spelling import spelled_in
from clozework.generate.options import also_fitting, distractors
from clozework.generate.test_types.base import TestType, may_also_fit
from clozework.generate.tools import Tools
from clozework.items import Answering, Item

OPTIONS = 4


class Choice(TestType):
    label = heading = "Multiple choice"
    instruction = "Choose the word that fits the gap."
    instruction_on_paper = "Circle the word that fits the gap."
    answered_by = Answering.OPTIONS
    no_item = "No sentence rules out three other words of the same kind."

    def pose(self, tools: Tools, item: Item) -> Item:
        options = [item.answer, *(_errors(item) or distractors(tools, item, OPTIONS - 1))]
        random.Random(f"{item.settings.seed} {item.id}").shuffle(options)
        return replace(item, options=tuple(options))

    def is_usable(self, tools: Tools, item: Item) -> bool:
        return len(item.options) == OPTIONS

    def faults(self, tools: Tools, item: Item) -> list[str]:
        if item.answer not in item.options:
            return [f'The options lack the answer "{item.answer}".']
        known = _errors(item)
        wrong = [word for word in item.options if not item.is_right(word) and word not in known]
        return [may_also_fit(word, item) for word in also_fitting(tools, item, wrong)]


def _errors(item: Item) -> list[str]:
    """Those that learners make, if it tests a grammar point."""
    point, variety = item.settings.grammar, item.settings.variety
    errors = known_errors(item.before, item.answer, item.after, point) if point else ()
    return [spelled_in(variety, error) for error in errors]
