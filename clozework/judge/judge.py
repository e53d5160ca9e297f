"""A masked model proposes rivals for a gap, and a causal model reads the sentence with each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from clozework.english.forms import family
from clozework.english.spelling import AMERICAN, american, spelled_in
from clozework.items import Guess
from clozework.judge import share
from clozework.judge.readings import Proposal, Readings
from clozework.model.interface import Gap, Models
from clozework.model.names import CAUSAL, MASKED, MEANING, REVISIONS
from clozework.resources import digest

_BRIEF_BEFORE, _BRIEF_AFTER = 10, 6  # words
_RIVALS_READ = 3  # more tell a clue from an open gap no better
# A word that the answer leads by less than this, a tenth as probable, is one that some will give.
RIVAL_LEAD = 2.3
_WEIGHTS_DIGEST = digest(share.WEIGHTS)


@dataclass(frozen=True)
class Assessment:
    """A gap with no help given."""

    share: float  # of people who would give the answer
    rank: int | None  # of the answer, by the masked model
    guesses: tuple[Guess, ...]
    leads: dict[str, float]  # of the answer over the best of them

    @property
    def rivals(self) -> tuple[str, ...]:
        return tuple(word for word, lead in self.leads.items() if lead < RIVAL_LEAD)


class GapJudge:
    """A gap's first word is its answer. British and American spellings are read alike."""

    def __init__(self, readings: Readings) -> None:
        self.readings = readings

    @classmethod
    def of(cls, models: Models, masked: str | None = None) -> "GapJudge":
        return cls(Readings(models, masked or MASKED))

    @property
    def name(self) -> str:
        """The masked model, then all that a score depends on."""
        masked = self.readings.masked
        revision = REVISIONS.get(masked) or self.readings.models.load(masked)
        return f"{masked}@{revision}+{REVISIONS[CAUSAL][:8]}+{_WEIGHTS_DIGEST}"

    def load(self) -> None:
        models = self.readings.models
        models.load(self.readings.masked)
        models.read(CAUSAL, [])
        models.sentence_vectors(MEANING, [])

    def leads(self, gaps: Sequence[Gap]) -> list[list[float]]:
        """For each word after a gap's first, by how much the sentence is more probable with the
        answer than with that word, as a natural logarithm."""
        return [
            [answer.total - other.total for other in others]
            for answer, *others in self.readings.of_words(list(map(plain, gaps)))
        ]

    def rough_leads(self, gaps: Sequence[Gap]) -> list[list[float]]:
        """The same by the masked model, from first pieces. One reading serves every word."""
        scores = self.readings.models.score(
            self.readings.masked, list(map(plain, gaps)), quick=True
        )
        return [
            [score.fills[0].log_probability - other.log_probability for other in score.fills[1:]]
            for score in scores
        ]

    def proposals(self, gaps: Sequence[Gap]) -> list[Proposal]:
        return self.readings.proposals(list(map(plain, gaps)))

    def assess(self, gaps: Sequence[Gap], *, briefly: bool = False) -> list[Assessment]:
        """`briefly` has the causal model read only the nearest words, in half the time."""
        return [
            Assessment(share.share(described), proposal.rank, proposal.guesses, leads)
            for described, proposal, leads in self.describe(gaps, briefly=briefly)
        ]

    def describe(
        self, gaps: Sequence[Gap], *, briefly: bool = False
    ) -> list[tuple[dict[str, float], Proposal, dict[str, float]]]:
        """For each gap, the features of its share, and what they were made from."""
        alone = [plain(Gap(gap.before, gap.after, gap.words[:1])) for gap in gaps]
        proposals = self.readings.proposals(alone)
        contests = [
            replace(gap, words=(*gap.words, *rivals_in(gap, proposal)))
            for gap, proposal in zip(alone, proposals, strict=True)
        ]
        read = self.readings.of_words(list(map(_brief, contests)) if briefly else contests)
        topics = self.readings.topics(alone)
        return [
            (
                share.features(gap, proposal, by_word, topic),
                proposal,
                {word: readings[0].total - by_word[word].total for word in gap.words[1:]},
            )
            for gap, proposal, readings, topic in zip(
                contests, proposals, read, topics, strict=True
            )
            for by_word in [dict(zip(gap.words, readings, strict=True))]
        ]


def rivals_in(gap: Gap, proposal: Proposal) -> list[str]:
    """The best guesses of other families than the answer's."""
    seen, found = {family(gap.words[0])}, []
    for guess in proposal.guesses:
        if family(guess.word) not in seen:
            seen.add(family(guess.word))
            found.append(guess.word)
    return found[:_RIVALS_READ]


def _brief(gap: Gap) -> Gap:
    before, after = gap.before.split(" ")[-_BRIEF_BEFORE:], gap.after.split(" ")[:_BRIEF_AFTER]
    return replace(gap, before=" ".join(before), after=" ".join(after))


@lru_cache(maxsize=1024)
def plain(gap: Gap) -> Gap:
    """As the models read it: in American spelling."""
    before, after = (spelled_in(AMERICAN, text) for text in (gap.before, gap.after))
    words = tuple(spelled_in(AMERICAN, word) for word in gap.words)
    prefix = (
        american(gap.words[0])[: len(gap.prefix)]
        if gap.prefix and words != gap.words
        else gap.prefix
    )
    return Gap(before, after, words, prefix.lower())
