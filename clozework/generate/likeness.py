"""Which words belong in one bank: those that neither grammar nor topic alone would sort out."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from clozework.cefr import band
from clozework.english import forms, lexicon
from clozework.english.lexicon import Sense
from clozework.english.spelling import american
from clozework.generate.tools import Tools
from clozework.items import Entry

_COMPARED = 150  # words at a time
_COST_PER_BAND = 0.04  # off a cosine


def by_class(entries: Sequence[Entry]) -> list[list[Entry]]:
    """Within a class, words of one form stand together."""
    classes = defaultdict(list)
    for entry in entries:
        classes[forms.word_class(_form(entry))].append(entry)
    return [sorted(own, key=_form) for own in classes.values()]


def like_with_like(tools: Tools, entries: Sequence[Entry], size: int) -> list[Entry]:
    """In groups of `size`, each word with those nearest to it in form, meaning and level."""
    ordered: list[Entry] = []
    for start in range(0, len(entries), _COMPARED):
        own = entries[start : start + _COMPARED]
        vectors = tools.meanings(list(map(_described, own)))
        bands = np.array([band(tools.library.word_levels.of_headword(entry.word)) for entry in own])
        shapes = np.array(list(map(_form, own)))
        likeness = vectors @ vectors.T - _COST_PER_BAND * abs(bands[:, None] - bands)
        likeness += shapes[:, None] == shapes
        left = list(range(len(own)))
        while left:
            group = sorted(left, key=(-likeness[left[0]]).__getitem__)[:size]
            ordered += [own[at] for at in group]
            left = [at for at in left if at not in group]
    return ordered


def _sense(entry: Entry) -> Sense | None:
    own = (s for s in lexicon.senses(entry.word) if american(s.word) == american(entry.word))
    return next((sense for sense in own if entry.word_class in ("", sense.word_class)), None)


def _form(entry: Entry) -> str:
    word_class = sense.word_class if (sense := _sense(entry)) else entry.word_class
    return forms.BASE_FORM.get(word_class) or forms.usual_form(entry.word)


def _described(entry: Entry) -> str:
    return f"{entry.word}: {sense.meaning}" if (sense := _sense(entry)) else entry.word
