"""Ways of choosing a passage's gaps. A test type that has none here gaps content words."""

from functools import partial

from clozework.generate.spots.base import PassageText, Spot, Standard, Way, is_guessed
from clozework.generate.spots.grammar_words import are_paired, grammar_words
from clozework.generate.spots.vocabulary import (
    confusable_words,
    content_words,
    derived_words,
    forced_verbs,
    stands_out,
)
from clozework.generate.verb_gaps import both_have_a_tense

__all__ = ["PassageText", "Spot", "Standard", "Way", "way_for"]

_CONTENT_WORDS = Way(
    content_words,
    "a word that the text uses once and gives a clue to",
    standards=(partial(is_guessed, 0.005),),
)
_WAYS = {
    "choice": Way(
        confusable_words,
        "a word whose sentence rules out three others like it",
        words_a_gap=20,
        spacing=5,
        standards=(stands_out, partial(is_guessed, 0.1)),
        has_example=True,
    ),
    "open": Way(
        grammar_words,
        "a grammar word or part of a set phrase, all of whose right answers can be listed",
        words_a_gap=20,
        spacing=5,
        standards=(partial(is_guessed, 0.02),),
        has_example=True,
        depend=are_paired,
    ),
    "verb": Way(
        forced_verbs,
        "a verb whose form its sentence forces",
        words_a_gap=20,
        spacing=4,
        depend=both_have_a_tense,
    ),
    "formation": Way(
        derived_words,
        "a word formed from another, where no other word of its family fits",
        words_a_gap=20,
        spacing=5,
        has_example=True,
    ),
}


def way_for(test_type: str) -> Way:
    return _WAYS.get(test_type, _CONTENT_WORDS)
