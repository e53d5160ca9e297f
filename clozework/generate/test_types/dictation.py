"""Dictation: the word is spoken and the learner types it."""

from dataclasses import replace

from clozework.english.sounds import homophones
from clozework.generate.test_types.base import TestType, accepting
from clozework.generate.tools import Tools
from clozework.items import Answering, Item

_CLEAR_LEAD = 4.0  # natural logarithm: the answer is fifty times likelier


class Dictation(TestType):
    label = heading = "Dictation"
    instruction = "Listen, then write the missing word."
    instruction_on_paper = "Listen to your teacher, then write the missing word."
    answered_by = Answering.TYPING
    spoken = True
    no_item = "In every sentence, a word that sounds the same also fits."

    def pose(self, tools: Tools, item: Item) -> Item:
        return self.narrowed(accepting(item))

    def narrowed(self, item: Item) -> Item:
        alike = homophones(item.answer)
        return replace(item, rivals=tuple(word for word in item.rivals if word.lower() in alike))

    def is_usable(self, tools: Tools, item: Item) -> bool:
        return not self.faults(tools, item)

    def faults(self, tools: Tools, item: Item) -> list[str]:
        others = [word for word in homophones(item.answer) if not item.is_right(word)]
        return [
            f'"{word}" sounds the same and may also fit "{item.prompt}"'
            for word, lead in zip(others, tools.leads(item, others), strict=True)
            if lead < _CLEAR_LEAD
        ]
