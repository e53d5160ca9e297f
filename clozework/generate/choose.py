"""The second stage: from a word's candidates to the item that is used. Quick once they are read."""

import random
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace

from clozework.english.forms import FUNCTION_WORDS, family
from clozework.english.spelling import american
from clozework.english.text import find_word, words
from clozework.generate.methods import method_named
from clozework.generate.search import Candidate, NoItem, Rounds
from clozework.items import Item, Settings

_NO_CLUE = (
    "None of its sentences gives enough clues. Lower the threshold, add more sentences, or type "
    "one of your own."
)
_ALL_USED = "Its good sentences have all been used or rejected. Add more, or type one of your own."


def choose(
    candidates: Rounds,
    settings: Settings,
    avoid: Callable[[str], bool],
    other_words: Collection[str] = (),
) -> Iterator[Item]:
    """The items that pass, best first; then it raises NoItem to say why there are no more.

    Sentences that show one of the families in `other_words` come late in their round.
    """
    method, reason = method_named(settings.method), ""
    was_avoided, offered = False, set[str]()
    try:
        for own in candidates:
            for candidate in _in_turn(own, settings, other_words) if method.checks_answers else own:
                if avoid(candidate.item.sentence) or candidate.item.id in offered:
                    was_avoided = True
                    continue
                item, fault = candidate.verdict
                if not method.passes(item, settings):
                    reason = reason or _NO_CLUE
                elif fault:
                    reason = fault
                else:
                    offered.add(item.id)
                    yield with_clue(item)
    except NoItem as cause:
        reason = reason or str(cause)
    raise NoItem(_ALL_USED if was_avoided else reason)


def avoiding(*groups: Collection[str]) -> Callable[[str], bool]:
    """Whether a sentence is among those given, in either variety's spelling."""
    avoided = {american(sentence) for group in groups for sentence in group}
    return lambda sentence: american(sentence) in avoided


def _in_turn(
    candidates: Sequence[Candidate], settings: Settings, other_words: Collection[str]
) -> list[Candidate]:
    """Seeds 1 and 2, 3 and 4, and so on start from different sentences for every word."""
    if not candidates:
        return []
    seed = settings.seed or 0
    pair = max(0, abs(seed) - 1) // 2
    jump = pair and random.Random(f"{pair} {candidates[0].item.word}").randrange(len(candidates))
    turn = (seed + jump) % len(candidates)

    def shows_another(candidate: Candidate) -> bool:
        shown = set(words(f"{candidate.item.before} {candidate.item.after}")) - FUNCTION_WORDS
        return any(family(word) in other_words for word in shown)

    return sorted([*candidates[turn:], *candidates[:turn]], key=shows_another)


def with_clue(item: Item) -> Item:
    """The teacher's own meaning or translation comes first, unless it gives the answer."""
    own = getattr(item.entry, item.settings.clue or "", "")
    clues = (own, item.meaning if item.settings.clue == "meaning" else "")
    return replace(item, clue=next((c for c in clues if c and not find_word(c, item.answer)), ""))
