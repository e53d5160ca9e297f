"""The C-test: the second half of a word is missing."""

from collections import defaultdict
from dataclasses import replace
from functools import cache

from clozework.english import forms
from clozework.english.spelling import american
from clozework.generate.senses import form_of
from clozework.generate.test_types.base import TestType, accepting
from clozework.generate.tools import Tools, gap_of, like_answer
from clozework.items import Answering, Item

_COMMON_WORDS = 4000
_AS_GOOD = 2.0  # a lead below which both models must be, for another word to be right too
# Grammar words that begin alike and can take each other's place.
_LOOKALIKES = ("this that", "these those their", "has had", "his her", "on of", "as at")


class CTest(TestType):
    label = heading = "C-test"
    instruction = "The second half of some words is missing. Complete them."
    answered_by = Answering.TYPING
    is_scored = False  # the gaps are not chosen, and reading 125 of them would take a minute

    def pose(self, tools: Tools, item: Item) -> Item:
        """Of an odd number of letters, the larger part goes."""
        item = replace(item, hint=item.answer[: len(item.answer) // 2].rstrip())
        others = _with_the_same_half(item)
        if others:
            (rough,) = tools.judge(item).rough_leads([gap_of(item, others)])
            others = [word for word, lead in zip(others, rough, strict=True) if lead < _AS_GOOD]
        leads = zip(others, tools.leads(item, others), strict=True)
        return accepting(item, (like_answer(item, w) for w, lead in leads if lead < _AS_GOOD))


def _with_the_same_half(item: Item) -> list[str]:
    """Few words have such a double, which spares the models most gaps."""
    answer, half = item.answer.lower(), item.hint.lower()
    doubles = [word for word in _by_half().get(half, ()) if american(word) != american(answer)]
    if answer in forms.FUNCTION_WORDS:
        alike = {word for group in map(str.split, _LOOKALIKES) if answer in group for word in group}
        return [word for word in doubles if word in alike]
    form = form_of(item)
    kind = forms.word_class(form)
    return [
        word
        for word in doubles
        if forms.usual_form(word) == form
        or (forms.family(word) == forms.family(answer) and kind in ("noun", "verb"))
    ]


@cache
def _by_half() -> dict[str, list[str]]:
    from wordfreq import top_n_list

    found = defaultdict(list)
    for word in filter(str.isalpha, top_n_list("en", _COMMON_WORDS)):
        found[word[: len(word) // 2]].append(word)
    return dict(found)
