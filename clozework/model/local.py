"""Models loaded in this process."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from clozework.english import tagger
from clozework.model.cache import Cache
from clozework.model.causal import CausalScorer
from clozework.model.edition import scope_of
from clozework.model.encoder import Use, unit
from clozework.model.hub import locate
from clozework.model.interface import BACKGROUND, Gap, GapScore, Reading, Vectors
from clozework.model.scorer import Scorer
from clozework.model.tokens import Row
from clozework.workspace import Workspace

# A request is many calls in quick succession. Background work waits out the pauses between them.
_QUIET_SECONDS = 0.3
# One model at a time: transformers changes global state while it loads, and memory is short.
_LOADING = threading.Lock()


class LocalModels:
    """Implements `Models`. Safe for threads. `announce` is told each new `status`."""

    def __init__(
        self, workspace: Workspace, announce: Callable[[str], None] = lambda status: None
    ) -> None:
        self._workspace, self._announce = workspace, announce
        self._encoders: dict[tuple[str, Use], Any] = {}
        self._scorers: dict[object, Any] = {}
        self._status = ""
        self._urgent: set[object] = set()  # calls that somebody is waiting for
        self._last_urgent_call = 0.0

    def score(
        self, model: str, gaps: Sequence[Gap], *, quick: bool = False, exact: bool = False
    ) -> list[GapScore]:
        scorer = self._scorer(model, "exact" if exact else "fast")
        with self._turn():
            return scorer.score(gaps, quick=quick)

    def read(self, model: str, gaps: Sequence[Gap]) -> list[tuple[Reading, ...]]:
        scorer = self._scorer(model, "causal")
        with self._turn():
            return scorer.read(gaps)

    def sentence_losses(self, model: str, sentences: Sequence[str]) -> list[float]:
        scorer = self._scorer(model)
        with self._turn():
            return scorer.sentence_losses(sentences)

    def word_vectors(self, model: str, gaps: Sequence[Gap]) -> Vectors:
        scorer = self._scorer(model)
        with self._turn():
            return scorer.word_vectors(gaps)

    def sentence_vectors(self, model: str, sentences: Sequence[str]) -> Vectors:
        encoder = self._encoder(model, "sentences")
        if not sentences:
            return encoder.word_matrix[:0]
        texts = (ids[: encoder.tokens.window] for ids in encoder.tokens.encode(sentences))
        # The markers at both ends count towards the mean.
        rows = [Row(tuple(ids), tuple(range(-1, len(ids) + 1))) for ids in texts]
        with self._turn():
            return unit(encoder.senses(rows))

    def pieces(self, model: str, words: Sequence[str]) -> list[int]:
        tokens = self._encoder(model, "fast").tokens
        return [len(ids) for ids in tokens.spell(" ", words)]

    def tag_words(self, words: list[str]) -> list[tuple[str, str]]:
        return tagger.tag_words(words)

    def load(self, model: str) -> str:
        return self._scorer(model).model.revision

    def status(self) -> str:
        return self._status

    def _scorer(self, model: str, use: Use = "fast") -> Any:
        encoder = self._encoder(model, use)
        if encoder not in self._scorers:
            kind = CausalScorer if use == "causal" else Scorer
            self._scorers[encoder] = kind(encoder, Cache(self._workspace.cache), scope_of(encoder))
        return self._scorers[encoder]

    def _encoder(self, model: str, use: Use) -> Any:
        if (model, use) not in self._encoders:
            from clozework.model.loading import open_encoder

            with _LOADING:
                try:
                    if (model, use) not in self._encoders:
                        files = locate(model, self._report)
                        self._encoders[model, use] = open_encoder(files, use, self._report)
                finally:
                    self._status = ""
        return self._encoders[model, use]

    def _report(self, status: str) -> None:
        self._status = status
        self._announce(status)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        if BACKGROUND.get():
            while self._urgent or time.monotonic() - self._last_urgent_call < _QUIET_SECONDS:
                time.sleep(_QUIET_SECONDS / 10)
            yield
            return
        self._urgent.add(call := object())
        try:
            yield
        finally:
            self._last_urgent_call = time.monotonic()
            self._urgent.discard(call)
