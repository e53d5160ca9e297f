"""The library and models that all generation draws on."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np

from clozework.corpus.library import Library
from clozework.items import NO_WORD, Entry, Item
from clozework.judge import GapJudge, meanings
from clozework.model.cache import Cache
from clozework.model.hub import on_disk
from clozework.model.interface import Gap, Models, Vectors
from clozework.model.names import MEANING, REVISIONS

_OPENING = re.compile(r"(?:^|[.!?:\n\"“‘])\W*$")


@dataclass(frozen=True)
class Tools:
    library: Library
    models: Models
    cache: Cache
    judge_with: Callable[[str | None], GapJudge]  # from the name of a masked model
    word_list: tuple[Entry, ...] = ()  # where wrong options are to come from the teacher's own
    in_passage: bool = False  # the items are gaps of one text, and may share their sentences

    @classmethod
    def of(cls, library: Library, models: Models) -> "Tools":
        store = Cache(library.workspace.cache, "words")
        return cls(library, models, store, cache(partial(GapJudge.of, models)))

    def drawing_on(self, source: str | None) -> "Tools":
        return replace(self, library=self.library.only(source))

    def judge(self, item: Item | None = None) -> GapJudge:
        """With the masked model that the item's settings name."""
        return self.judge_with(with_a_model_here(item).settings.model if item else None)

    def leads(self, item: Item, words: Sequence[str]) -> list[float]:
        """By how much the item's answer beats each word in its gap."""
        return self.judge().leads([_spoken(gap_of(item, words))])[0] if words else []

    def read_together(self, items: Sequence[Item], words: Sequence[str]) -> None:
        """Has the words read in all the gaps at once, which keeps every core busy. A passage's
        words are mostly settled without this."""
        if words and not self.in_passage:
            self.judge().leads([_spoken(gap_of(item, words)) for item in items])

    def meanings(self, texts: Sequence[str]) -> Vectors:
        """A unit vector for each word or phrase; those alike in meaning lie close together."""

        def compute(unknown: list[str]) -> list[bytes]:
            vectors = meanings.vectors(self.models, unknown).astype(np.float16)
            return [vector.tobytes() for vector in vectors]

        stored = b"".join(self.cache.through(REVISIONS[MEANING], texts, compute))
        return np.frombuffer(stored, np.float16).reshape(len(texts), -1).astype(np.float32)


def gap_of(item: Item, words: Sequence[str] = (), *, prefix: str = "") -> Gap:
    """The item's answer, then `words`, in its gap."""
    cased = (like_answer(item, word) for word in words)
    return Gap(item.before, item.after, (item.answer, *cased), prefix)


def _spoken(gap: Gap) -> Gap:
    """No word at all cannot be read, so then the gap takes in the word after it."""
    if NO_WORD not in gap.words:
        return gap
    following, space, rest = gap.after.lstrip().partition(" ")
    filled = (following if word == NO_WORD else f"{word} {following}" for word in gap.words)
    return Gap(gap.before, space + rest, tuple(filled))


def like_answer(item: Item, word: str) -> str:
    """The word as it would be written in the item's gap. "TV" and "I" do not lend their capital."""
    answer = item.answer
    if not answer[:1].isupper():
        return word
    is_a_name = answer.istitle() and len(answer) > 1
    return word[:1].upper() + word[1:] if is_a_name or _OPENING.search(item.before) else word


def with_a_model_here(item: Item) -> Item:
    """An item from a colleague may name a model that this computer lacks. None is fetched."""
    model = item.settings.model
    if not model or model in REVISIONS or on_disk(model):
        return item
    return replace(item, model="", settings=replace(item.settings, model=None))
