"""ELMo's architecture (Peters et al. 2018), small, and without its published weights."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from clozework.lab.networks import BothWays, Lstm, Reader, Vocabulary, padded
from clozework.lab.passages import ChoicePassage
from clozework.lab.training import Learner

_WORD_BYTES = 16
_BYTE_WIDTH = 16
_FILTER_SPANS = (2, 3, 4, 5)
_LAYERS = 2


class CharacterCnn(nn.Module):
    """A word's vector from its spelling alone: convolutions, a highway layer, a projection."""

    def __init__(self, width: int) -> None:
        super().__init__()
        features = width // 2 * len(_FILTER_SPANS)
        self.embedding = nn.Embedding(256, _BYTE_WIDTH)
        self.filters = nn.ModuleList(nn.Conv1d(_BYTE_WIDTH, width // 2, s) for s in _FILTER_SPANS)
        self.highway = nn.Linear(features, 2 * features)
        self.projection = nn.Sequential(nn.Linear(features, width), nn.LayerNorm(width))

    def forward(self, words: Sequence[str]) -> Tensor:
        spelled = [f" {word} ".encode(errors="replace")[:_WORD_BYTES] for word in words]
        codes = torch.tensor([list(word.ljust(_WORD_BYTES, b"\0")) for word in spelled])
        letters = self.embedding(codes.to(self.embedding.weight.device)).mT
        found = torch.cat([convolve(letters).amax(2) for convolve in self.filters], 1).relu()
        changed, gate = self.highway(found).chunk(2, 1)
        return self.projection(torch.lerp(found, changed.relu(), gate.sigmoid()))


class Elmo(Reader):
    """A two-way language model, a learned mix of its layers, and a decoder for blanks."""

    def __init__(self, vocabulary: Vocabulary, width: int) -> None:
        super().__init__(vocabulary, width)
        self.spelling = CharacterCnn(width)
        self.layers = nn.ModuleList(BothWays(lambda: Lstm(width)) for _ in range(_LAYERS))
        # The mix starts on the top layer, whose states already predict the next word.
        self.mix = nn.Parameter(torch.arange(_LAYERS + 1.0) * 2)
        last = nn.Linear(width, width)
        nn.init.zeros_(last.weight)  # so that training starts from the language model's answer
        self.decoder = nn.Sequential(nn.Linear(2 * width, width), nn.GELU(), last)

    def states(self, texts: list[list[str]], ids: Tensor) -> list[tuple[Tensor, Tensor]]:
        """Each layer's states, as read from the left and from the right."""
        numbers: dict[str, int] = {}
        rows = [[numbers.setdefault(word, len(numbers)) for word in text] for text in texts]
        left = right = self.spelling(list(numbers))[padded(rows, self.device)]
        states = [(left, right)]
        for depth, layer in enumerate(self.layers):
            onward, backward = layer(left, right, ids)
            left, right = (left + onward, right + backward) if depth else (onward, backward)
            states.append((left, right))
        return states

    def read(self, texts: list[list[str]], ids: Tensor) -> Tensor:
        lines, places = self.blanks_in(ids).nonzero().T
        layers = [
            torch.cat([left[lines, places - 1], right[lines, places + 1]], 1)
            for left, right in self.states(texts, ids)
        ]
        mixed = self.dropout(torch.stack(layers, 2) @ self.mix.softmax(0))
        return self.decoder(mixed) + torch.stack(mixed.chunk(2, 1)).mean(0)


class Pretraining(Learner):
    """Trains an `Elmo` to predict each word from its left and from its right. Needs no blanks."""

    def __init__(self, elmo: Elmo) -> None:
        super().__init__()
        self.elmo = elmo

    def loss(self, passages: Sequence[ChoicePassage]) -> Tensor:
        texts, ids = self.elmo.encode(passages)
        left, right = self.elmo.states(texts, ids)[-1]
        pairs = ids[:, 1:] != 0
        states = torch.cat([left[:, :-1][pairs], right[:, 1:][pairs]])
        wanted = torch.cat([ids[:, 1:][pairs], ids[:, :-1][pairs]])
        return nn.functional.cross_entropy(self.elmo.output(states), wanted)
