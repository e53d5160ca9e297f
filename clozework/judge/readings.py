"""What the models say about a gap. For the lexicon's own sentences it is shipped in data/."""

import gzip
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from hashlib import blake2b
from itertools import islice
from typing import Any

from clozework.english.forms import is_word
from clozework.items import Guess
from clozework.model.decoder import OPENING
from clozework.model.interface import Gap, GapScore, Models, Reading
from clozework.model.names import CAUSAL, MASKED, MEANING, REVISIONS
from clozework.resources import DATA

SHIPPED = DATA / "judge" / "readings.tsv.gz"
_GUESSES = 10
_GUESSES_WITH_LETTERS = 5
_REMEMBERED_GAPS = 5000
_Answers = dict[str, Any]  # by question


@dataclass(frozen=True)
class Proposal:
    """The masked model's view of a gap and its answer."""

    log_probability: float  # of the answer's first piece
    pieces: int
    rank: int | None
    guesses: tuple[Guess, ...]  # whole words, with the gap's prefix, best first


class Readings:
    """`masked` is the model that proposes rivals. A gap's first word is its answer."""

    def __init__(self, models: Models, masked: str = MASKED) -> None:
        self.models, self.masked = models, masked
        self._recent = lru_cache(_REMEMBERED_GAPS)(_shipped_for)

    def proposals(self, gaps: Sequence[Gap]) -> list[Proposal]:
        def compute(asked: list[Gap]) -> list[Any]:
            scores = self.models.score(self.masked, asked, quick=True)
            return list(map(_proposed, asked, scores))

        alone = [replace(gap, words=gap.words[:1]) for gap in gaps]
        other_model = "" if self.masked == MASKED else self.masked
        questions = [(gap, f"{other_model}?{gap.prefix}") for gap in alone]
        return [
            Proposal(own, pieces, rank, tuple(Guess(*guess) for guess in guesses))
            for own, pieces, rank, guesses in self._recall(questions, alone, compute)
        ]

    def of_words(self, gaps: Sequence[Gap]) -> list[list[Reading]]:
        """For each word of each gap."""

        def compute(asked: list[Gap]) -> list[Any]:
            read = self.models.read(CAUSAL, asked)
            return [[round(own.word, 1), round(own.after, 1)] for (own,) in read]

        questions = [(gap, word) for gap in gaps for word in gap.words]
        singly = [Gap(gap.before, gap.after, (word,)) for gap, word in questions]
        answers = iter(self._recall(questions, singly, compute))
        return [[Reading(*next(answers)) for _ in gap.words] for gap in gaps]

    def topics(self, gaps: Sequence[Gap]) -> list[float]:
        """How far the text is about the answer: a cosine."""

        def compute(asked: list[Gap]) -> list[Any]:
            texts = [text for g in asked for text in (g.words[0].lower(), g.before + g.after)]
            vectors = self.models.sentence_vectors(MEANING, texts)
            return [round(cosine, 2) for cosine in (vectors[::2] * vectors[1::2]).sum(1).tolist()]

        return self._recall([(gap, "#") for gap in gaps], gaps, compute)

    def _recall(
        self,
        questions: Sequence[tuple[Gap, str]],
        asked: Sequence[Gap],
        compute: Callable[[list[Gap]], list[Any]],
    ) -> list[Any]:
        answers = [self.known(gap).get(question) for gap, question in questions]
        if unknown := [at for at, answer in enumerate(answers) if answer is None]:
            for at, answer in zip(unknown, compute([asked[at] for at in unknown]), strict=True):
                answers[at] = answer
                gap, question = questions[at]
                self.known(gap)[question] = answer
        return answers

    def known(self, gap: Gap) -> _Answers:
        return self._recent(Gap(gap.before, gap.after, gap.words[:1]))


def _shipped_for(gap: Gap) -> _Answers:
    return json.loads(shipped().get(key_of(gap), "{}"))


def _proposed(gap: Gap, score: GapScore) -> list[Any]:
    (fill,) = score.fills
    whole = (guess for guess in score.guesses if is_word(guess.word) or guess.word == fill.word)
    kept = islice(whole, _GUESSES_WITH_LETTERS if gap.prefix else _GUESSES)
    guesses = [(guess.word, float(f"{guess.probability:.2g}")) for guess in kept]
    return [round(fill.log_probability, 2), fill.pieces, fill.rank, guesses]


def key_of(gap: Gap) -> str:
    """It holds the models' revisions, so that readings by other models are never found."""
    parts = (
        *map(REVISIONS.get, (MASKED, CAUSAL, MEANING)),
        OPENING,
        gap.before,
        gap.words[0],
        gap.after,
    )
    return blake2b(json.dumps(parts).encode(), digest_size=6).hexdigest()


@cache
def shipped() -> dict[str, str]:
    lines = gzip.decompress(SHIPPED.read_bytes()).decode().splitlines()
    return dict(line.split("\t") for line in lines)
