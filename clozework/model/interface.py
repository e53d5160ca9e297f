"""What can be asked of the language models, wherever they are loaded. Imports no torch."""

from collections.abc import Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from clozework.items import Guess
from clozework.model.names import MASKED

Vectors = NDArray[np.float32]

# Set by work that nobody is waiting for. Its calls give way to all others.
BACKGROUND: ContextVar[bool] = ContextVar("background", default=False)


@dataclass(frozen=True)
class Gap:
    """The text on either side of a gap, and the words to try in it."""

    before: str
    after: str
    words: tuple[str, ...]
    prefix: str = ""  # guess only words that begin so


@dataclass(frozen=True)
class Fill:
    """How well one word fits a gap."""

    word: str
    pieces: int
    log_probability: float  # of all its pieces
    logit: float  # of its first piece, raw
    rank: int | None  # among the model's guesses, from 1; None if split or far down


@dataclass(frozen=True)
class GapScore:
    fills: tuple[Fill, ...]  # one for each of the gap's words, in order
    guesses: tuple[Guess, ...]  # whole words only, best first
    top_logits: tuple[float, ...]  # of the best tokens, words or not


@dataclass(frozen=True)
class Reading:
    """A causal model's log-probabilities for a word in a gap, and for the text after it."""

    word: float
    after: float

    @property
    def total(self) -> float:
        return self.word + self.after


class Models(Protocol):
    """`model` is a hub name or a folder. It is downloaded and loaded on first use."""

    def score(
        self, model: str, gaps: Sequence[Gap], *, quick: bool = False, exact: bool = False
    ) -> list[GapScore]:
        """With `quick`, a split word gets the probability of its first piece alone, which costs
        nothing once the gap has been scored. With `exact`, the model runs in fp32."""

    def read(self, model: str, gaps: Sequence[Gap]) -> list[tuple[Reading, ...]]:
        """For each word of each gap, by a causal model."""

    def sentence_losses(self, model: str, sentences: Sequence[str]) -> list[float]:
        """Mean cross-entropy of each sentence's tokens, as in the thesis's section 5.1."""

    def word_vectors(self, model: str, gaps: Sequence[Gap]) -> Vectors:
        """Unit vectors for the sense that each gap's first word has in that place."""

    def sentence_vectors(self, model: str, sentences: Sequence[str]) -> Vectors:
        """Unit vectors, mean-pooled, as sentence-transformers models expect."""

    def pieces(self, model: str, words: Sequence[str]) -> list[int]:
        """How many tokens each word is, in mid-sentence."""

    def tag_words(self, words: list[str]) -> list[tuple[str, str]]:
        """Each word of a sentence with its Penn tag."""

    def load(self, model: str) -> str:
        """Makes the model ready and returns its revision."""

    def status(self) -> str:
        """What is being downloaded or loaded now, in words for the user; else empty."""


def close_readings(models: Models, sentences: Sequence[str]) -> Vectors:
    """The large masked model's view of each whole sentence. It is cached, so checks share it."""
    return models.word_vectors(MASKED, [Gap("", "", (sentence,)) for sentence in sentences])
