"""The library and models that all generation draws on."""

import json
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from clozework.cefr import LEVELS
from clozework.corpus import fitness
from clozework.corpus.library import Library
from clozework.english import forms as lexicon
from clozework.items import Item
from clozework.model.cache import Cache
from clozework.model.hub import on_disk
from clozework.model.interface import Gap, GapScore, Models, Vectors
from clozework.model.names import BERT, MEANING, QUICK, STRONG

# Raise it whenever a change to generation makes cached pools and banked items out of date.
EDITION = 5

_POOL_SIZE = 250
_POOL_MINIMUM = 120


def model_of(item: Item) -> str:
    name = item.model.rpartition("@")[0]
    return name if _is_here(name) else STRONG


def with_a_model_here(item: Item) -> Item:
    """An item from a colleague may name a model that this computer lacks. None is fetched."""
    if not item.settings.model or _is_here(item.settings.model):
        return item
    return replace(item, model="", settings=replace(item.settings, model=None))


def _is_here(model: str) -> bool:
    return model in (BERT, QUICK, STRONG) or bool(model and on_disk(model))


class Tools:
    def __init__(self, library: Library, models: Models) -> None:
        self.library, self.models = library, models
        self._words = Cache(library.workspace.cache, "words")

    def try_words(self, item: Item, words: Sequence[str] = (), *, prefix: str = "") -> GapScore:
        """The item's answer, then `words`, in its gap."""
        cased = (like_answer(item, word) for word in words)
        gap = Gap(item.before, item.after, (item.answer, *cased), prefix)
        return self.models.score(model_of(item), [gap])[0]

    def form_of(self, item: Item) -> str:
        return lexicon.form_in_gap(item.answer, item.guesses)

    def pool(self, model: str, form: str, level: str) -> list[str]:
        """Words of this form and about this level, each a single token for the model."""
        scope = f"pool {EDITION} {self.library.word_levels.version} {fitness.VERSION}"
        (stored,) = self._words.through(
            scope,
            [(self.models.load(model), form, level)],
            lambda _: [json.dumps(self._gather(model, form, level)).encode()],
        )
        return json.loads(stored)

    def _gather(self, model: str, form: str, level: str) -> list[str]:
        found: list[str] = []
        steps = {near: abs(LEVELS.index(near) - LEVELS.index(level)) for near in LEVELS}
        for near in sorted(LEVELS, key=steps.__getitem__):
            if len(found) >= (_POOL_MINIMUM if steps[near] > 1 else _POOL_SIZE):
                break
            bases = self.library.word_levels.words_at(near)[: 3 * _POOL_SIZE]
            forms = [spelled for base in bases if (spelled := lexicon.inflect(base, form))]
            pieces = self.models.pieces(model, forms)
            found += [word for word, count in zip(forms, pieces, strict=True) if count == 1]
        return [word for word in dict.fromkeys(found) if not fitness.is_blocked(word)][:_POOL_SIZE]

    def meanings(self, words: Sequence[str]) -> Vectors:
        """A unit vector for each word; synonyms lie close together."""
        stored = self._words.through(
            MEANING,
            [word.lower() for word in words],
            lambda new: [vector.tobytes() for vector in self.models.sentence_vectors(MEANING, new)],
        )
        return np.array([np.frombuffer(vector, np.float32) for vector in stored])


def like_answer(item: Item, word: str) -> str:
    """The word as it would be written in the item's gap."""
    return word[:1].upper() + word[1:] if item.answer[:1].isupper() else word
