"""The thesis's old method (section 1.2): the sentence whose words are commonest."""

from collections.abc import Sequence

from clozework.corpus.word_levels import rarity
from clozework.generate.methods.base import Method, corpus_order, usable
from clozework.generate.search import Rounds, Search
from clozework.generate.tools import Tools, gap_of
from clozework.items import Item, Settings
from clozework.model.names import MASKED

_LOOKED_AT = 40


class Frequency(Method):
    label = "Old method"
    summary = "Takes the sentence with the commonest words, whether or not it gives a clue."
    default_model = MASKED  # only to show its guesses: it has no say in the choice

    def search(self, search: Search) -> Rounds:
        for level in corpus_order(search.level):
            items = sorted(
                search.easiest(_LOOKED_AT, level), key=lambda item: rarity(item.sentence)
            )
            for item in items:
                fit = search.fit([item])
                yield from usable(search, self.score(search.tools, fit, search.settings))
        raise search.no_sentence()

    def score(self, tools: Tools, items: Sequence[Item], settings: Settings) -> list[Item]:
        seen = tools.models.score(self.model(settings), list(map(gap_of, items)), quick=True)
        return self.annotate(tools, items, seen, [-rarity(i.sentence) for i in items], settings)
