"""Answers whole passages with a masked model, untrained.

One pass, with every blank masked, scores each option's first piece. The product's scorer then
adds the later pieces of split options, and common words lose part of their head start.
"""

import math
from collections.abc import Callable, Sequence
from itertools import groupby

import numpy as np
import torch
from torch import Tensor

from clozework.english.vocabulary import zipf
from clozework.generate.concurrency import in_order
from clozework.lab.passages import Blank, ChoicePassage
from clozework.model.cache import Cache
from clozework.model.edition import scope_of
from clozework.model.hub import locate
from clozework.model.interface import Gap
from clozework.model.loading import open_encoder
from clozework.model.scorer import Scorer
from clozework.model.tokens import Row, Tokens
from clozework.workspace import Workspace

# Both were chosen on 56 passages of CLOTH's training split.
DEFAULT_MODEL = "answerdotai/ModernBERT-large"
_FREQUENCY_DISCOUNT = 0.4
_RAREST_ZIPF = 2.0
# A word's later pieces depend on little more than its neighbours.
_WORDS_BEFORE, _WORDS_AFTER = 15, 11


class MaskedSolver:
    """What it reads is cached, so a run that is stopped carries on where it was."""

    batch = 6

    def __init__(
        self, name: str, workspace: Workspace, report: Callable[[str], None] = lambda status: None
    ) -> None:
        self.model = open_encoder(locate(name, report), "fast", report)
        self._cache = Cache(workspace.cache)
        self._scorer = Scorer(self.model, self._cache, scope_of(self.model))

    def choose(self, passages: Sequence[ChoicePassage]) -> list[int | None]:
        return [
            int(scores.argmax()) for blanks in in_order(self.scores, passages) for scores in blanks
        ]

    def scores(self, passage: ChoicePassage) -> list[Tensor]:
        """For each blank, a score for each option."""
        first = first_piece_scores(self.model.tokens, [passage], self._logits(passage))
        guesses = [b.options[row.argmax()] for b, row in zip(passage.blanks, first, strict=True)]
        return [
            first[number] + self._later_pieces(passage, number, guesses) + prior(blank)
            for number, blank in enumerate(passage.blanks)
        ]

    def _logits(self, passage: ChoicePassage) -> Tensor:
        stored = self._cache.through(
            f"passage {self._scorer.scope}",
            masked_rows(self.model.tokens, passage.parts),
            lambda rows: [self.model.read([row]).astype(np.float16).tobytes() for row in rows],
        )
        states = np.frombuffer(b"".join(stored), np.float16).reshape(len(passage.blanks), -1)
        return torch.tensor(self.model.rough_logits(states.astype(np.float32)))

    def _later_pieces(self, passage: ChoicePassage, number: int, guesses: list[str]) -> Tensor:
        options = passage.blanks[number].options
        pieces = self.model.tokens.spell(passage.parts[number], options)
        split = [place for place, ids in enumerate(pieces) if len(ids) > 1]
        change = torch.zeros(len(options))
        if split:
            before, after = passage.around(number, guesses)
            gap = Gap(
                " ".join(before.split(" ")[-_WORDS_BEFORE:]),
                " ".join(after.split(" ")[:_WORDS_AFTER]),
                tuple(options[place] for place in split),
            )
            whole, first = (self._scorer.score([gap], quick=q)[0].fills for q in (False, True))
            for place, all_pieces, first_piece in zip(split, whole, first, strict=True):
                change[place] = all_pieces.log_probability - first_piece.log_probability
        return change


def prior(blank: Blank) -> Tensor:
    """A common word is probable anywhere, and so is likelier to be offered as a wrong option."""
    zipfs = torch.tensor([max(zipf(option.lower()), _RAREST_ZIPF) for option in blank.options])
    return -_FREQUENCY_DISCOUNT * math.log(10) * zipfs


def first_piece_scores(
    tokens: Tokens, passages: Sequence[ChoicePassage], logits: Tensor
) -> list[Tensor]:
    """Log-probabilities of each blank's options. Exam papers are careless with capitals, so an
    option also counts with its first letter in the other case."""
    blanks = [
        pair for passage in passages for pair in zip(passage.parts, passage.blanks, strict=False)
    ]
    scores = []
    for (before, blank), row in zip(blanks, logits.log_softmax(1), strict=True):
        firsts = [ids[0] for ids in _spell(tokens, before, blank.options)]
        others = _spell(tokens, before, [o[0].swapcase() + o[1:] for o in blank.options])
        spellings = [
            [first, *other] if len(other) == 1 and other[0] not in firsts else [first]
            for first, other in zip(firsts, others, strict=True)
        ]
        scores.append(torch.stack([row[ids].logsumexp(0) for ids in spellings]))
    return scores


def masked_rows(tokens: Tokens, parts: Sequence[str]) -> list[Row]:
    """Every blank, in order, in the window that gives it the most context on both sides."""
    ids, blanks = _encode_parts(tokens, parts)
    return [
        Row(tuple(ids[start : start + tokens.window]), tuple(place - start for place in places))
        for start, places in groupby(blanks, lambda place: _window(tokens, len(ids), place))
    ]


def row_with_word(tokens: Tokens, passage: ChoicePassage, number: int, word: str) -> Row:
    """The passage with the word in one blank, to be read at that word."""
    ids, blanks = _encode_parts(tokens, passage.parts)
    place = blanks[number]
    (ids[place : place + 1],) = _spell(tokens, passage.parts[number], [word])
    start = _window(tokens, len(ids), place)
    return Row(tuple(ids[start : start + tokens.window]), (place - start,))


def _window(tokens: Tokens, length: int, place: int) -> int:
    """Where the window for a place starts. Windows overlap by half."""
    stride = tokens.window // 2
    return max(0, min((place - stride // 2) // stride * stride, length - tokens.window))


def _encode_parts(tokens: Tokens, parts: Sequence[str]) -> tuple[list[int], list[int]]:
    ids: list[int] = []
    blanks = []
    for part in tokens.encode([part.rstrip(" ") for part in parts]):
        ids += [*part, tokens.mask_id]
        blanks.append(len(ids) - 1)
    return ids[:-1], blanks[:-1]


def _spell(tokens: Tokens, before: str, words: Sequence[str]) -> list[list[int]]:
    """An option that the tokenizer drops whole gets a token that is never likely."""
    return [ids or [tokens.mask_id] for ids in tokens.spell(before, words)]
