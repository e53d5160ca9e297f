"""The clause that a verb stands in, found roughly, by punctuation and linking words."""

from collections.abc import Sequence
from dataclasses import dataclass

from clozework.english.conjugation import Tense
from clozework.english.tagger import Tagged
from clozework.english.verb_phrases import VerbPhrase

TaggedWords = Sequence[Tagged]

_LEADING = frozenset(
    """if unless when while because although though that which who whom whose where what why how
    since until whether""".split()  # noqa: SIM905
)
_JOINING = frozenset(("but", "so", "and", "or"))
_PRESENT_MODALS = frozenset(("will", "wo", "'ll", "can", "ca", "may", "must"))


@dataclass(frozen=True)
class Clause:
    """Its texts are in lower case, with a space after each word and "_" for the verb."""

    opener: str  # such as "if" or "but"; empty if it has none
    is_main: bool
    has_subject: bool
    text: str  # with what sets its time from outside: "Last year, ..." and "... since we met"
    earlier: TaggedWords  # the rest of the sentence
    later: TaggedWords

    @property
    def others(self) -> TaggedWords:
        return (*self.earlier, *self.later)


def clause_of(phrase: VerbPhrase) -> Clause:
    before, after = phrase.before, phrase.after
    start = next((at for at in reversed(range(len(before))) if _parts(before, at)), -1)
    divider = before[start].word.lower() if start >= 0 else ""
    own = before[start + 1 :]
    end = next((at for at in range(len(after)) if _parts(after, at)), len(after))
    fronted = before[:start] if start > 0 and not times_of(before[:start]) else ()
    since = after[end : end + 4] if text_of(after[end:]).startswith("since ") else ()
    return Clause(
        opener=divider if divider in _LEADING | _JOINING else "",
        # After another verb, as in "I think he left", it is that verb's object.
        is_main=divider not in _LEADING and not (start >= 0 and _is_finite(before[start])),
        has_subject=any(word.tag.startswith(("NN", "PRP", "EX")) for word in own),
        text=f"{text_of((*fronted, *own))}_ {text_of((*after[:end], *since))}",
        earlier=before[: start + 1],
        later=after[end:],
    )


def text_of(words: TaggedWords) -> str:
    return "".join(f"{word.word.lower()} " for word in words)


def times_of(words: TaggedWords) -> set[Tense]:
    """Whether the verbs among them are in the present, the past, or both."""
    finite = (word for word in words if _is_finite(word))
    clear = (word for word in finite if word.tag != "MD" or word.word in _PRESENT_MODALS)
    return {Tense.PAST if word.tag == "VBD" else Tense.PRESENT for word in clear}


def _is_finite(word: Tagged) -> bool:
    return word.tag in ("VBD", "VBZ", "VBP", "MD")


def _parts(words: TaggedWords, at: int) -> bool:
    """Whether a clause ends at that word."""
    word = words[at].word.lower()
    if word in ("and", "or"):  # which also join nouns
        following = words[at + 1 : at + 2]
        joins_verbs = not following or following[0].tag.startswith(("VB", "RB", "MD", "EX"))
        return joins_verbs or (following[0].tag == "PRP" and bool(times_of(words[:at]) or at < 1))
    if word in ("that", "so") and words[at].tag in ("DT", "RB"):
        return word == "so" and at > 0 and words[at - 1].word == ","
    return word in _LEADING | _JOINING or word in ',;:."!?—–(' or _is_finite(words[at])
