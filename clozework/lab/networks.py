"""The small networks that both papers train from scratch."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

import torch
from torch import Tensor, nn

from clozework.english.text import normal
from clozework.lab.passages import ChoicePassage, blanks_of
from clozework.lab.training import Learner

PAD, UNKNOWN, GAP, EDGE = "<pad>", "<unknown>", "<blank>", "<edge>"

_TOKEN = re.compile(r"\w+(?:['-]\w+)*|\S")
_DROPOUT = 0.2


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(normal(text))


def passage_tokens(passage: ChoicePassage) -> list[str]:
    return [EDGE, *[token for part in passage.parts for token in (GAP, *tokens(part))][1:], EDGE]


class Vocabulary:
    """The commonest tokens of some passages, their answers included."""

    def __init__(self, passages: Iterable[ChoicePassage], size: int) -> None:
        counts: Counter[str] = Counter()
        for passage in passages:
            counts.update(tokens(" ".join([*passage.parts, *passage.keys])))
        words = [PAD, UNKNOWN, GAP, EDGE, *(word for word, _ in counts.most_common(size))]
        self._ids = {word: number for number, word in enumerate(words)}

    def __len__(self) -> int:
        return len(self._ids)

    def ids(self, words: Iterable[str]) -> list[int]:
        return [self._ids.get(word, 1) for word in words]


def padded(rows: Sequence[Sequence[int]], device: torch.device) -> Tensor:
    return nn.utils.rnn.pad_sequence([torch.tensor(row) for row in rows], True).to(device)


def small_embedding(count: int, width: int) -> nn.Embedding:
    # torch's default spread is so wide that a short training run cannot undo it.
    embedding = nn.Embedding(count, width)
    nn.init.normal_(embedding.weight, std=0.1)
    return embedding


class WindowGru(Learner):
    """The thesis's model (section 4.2): it sees four tokens on each side, and has one output
    for each label of the task."""

    batch = 512
    SIDE = 4

    def __init__(self, vocabulary: Vocabulary, labels: int, width: int) -> None:
        super().__init__()
        self.vocabulary = vocabulary
        self.embedding = small_embedding(len(vocabulary), width)
        self.gru = nn.GRU(width, width, batch_first=True, bidirectional=True)
        self.dropout = nn.Dropout(0.5)
        self.dense = nn.Linear(2 * width, labels)
        self._ids = lru_cache(1 << 20)(lambda *parts: vocabulary.ids(self.window(*parts)))

    @classmethod
    def window(cls, before: str, after: str) -> list[str]:
        padding = [PAD] * cls.SIDE
        return (padding + tokens(before))[-cls.SIDE :] + (tokens(after) + padding)[: cls.SIDE]

    def forward(self, passages: Sequence[ChoicePassage]) -> Tensor:
        ids = torch.tensor([self._ids(*passage.parts) for passage in passages], device=self.device)
        _, last = self.gru(self.dropout(self.embedding(ids)))
        return self.dense(self.dropout(torch.cat(list(last), 1)))


class Reader(Learner):
    """Reads a whole passage, and scores an option by its likeness to the vector at the blank."""

    def __init__(self, vocabulary: Vocabulary, width: int) -> None:
        super().__init__()
        self.vocabulary = vocabulary
        self.output = nn.Linear(width, len(vocabulary))
        self.dropout = nn.Dropout(_DROPOUT)

    def read(self, texts: list[list[str]], ids: Tensor) -> Tensor:
        """A vector for each blank."""
        raise NotImplementedError

    def encode(self, passages: Sequence[ChoicePassage]) -> tuple[list[list[str]], Tensor]:
        texts = [passage_tokens(passage) for passage in passages]
        return texts, padded([self.vocabulary.ids(text) for text in texts], self.device)

    def blanks_in(self, ids: Tensor) -> Tensor:
        return ids == self.vocabulary.ids([GAP])[0]

    def forward(self, passages: Sequence[ChoicePassage]) -> Tensor:
        states = self.read(*self.encode(passages))
        options = [self.vocabulary.ids(map(normal, b.options)) for b in blanks_of(passages)]
        ids = padded(options, self.device)
        scores = (self.output.weight[ids] @ states[..., None])[..., 0] + self.output.bias[ids]
        return scores.masked_fill(ids == 0, -torch.inf)


class BothWays(nn.Module):
    """Two one-way networks, one of which reads from the end. Neither reads padding first."""

    def __init__(self, make: Callable[[], nn.Module]) -> None:
        super().__init__()
        self.onward, self.backward = make(), make()

    def forward(self, left: Tensor, right: Tensor, ids: Tensor) -> tuple[Tensor, Tensor]:
        places = torch.arange(ids.shape[1], device=ids.device)
        mirror = ((ids != 0).sum(1, keepdim=True) - 1 - places) % ids.shape[1]

        def mirrored(states: Tensor) -> Tensor:
            return states.gather(1, mirror[..., None].expand_as(states))

        return self.onward(left), mirrored(self.backward(mirrored(right)))


class Lstm(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(width, width, batch_first=True)

    def forward(self, inputs: Tensor) -> Tensor:
        return self.lstm(inputs)[0]


class BiLstm(Reader):
    """With `attention`, each blank also looks over the passage, as in the Stanford Attentive
    Reader (Chen, Bolton and Manning 2016)."""

    def __init__(self, vocabulary: Vocabulary, width: int, *, attention: bool = False) -> None:
        super().__init__(vocabulary, width)
        self.embedding = small_embedding(len(vocabulary), width)
        self.lstm = BothWays(lambda: Lstm(width))
        self.query = nn.Linear(2 * width, 2 * width, bias=False) if attention else None
        self.decoder = nn.Linear((4 if attention else 2) * width, width)

    def read(self, texts: list[list[str]], ids: Tensor) -> Tensor:
        inputs = self.dropout(self.embedding(ids))
        states, blanks = torch.cat(self.lstm(inputs, inputs, ids), 2), self.blanks_in(ids)
        found = states[blanks]
        if self.query:
            queries = self.query(found).split(blanks.sum(1).tolist())
            seen = [
                (query @ row[: len(text)].T).softmax(1) @ row[: len(text)]
                for query, row, text in zip(queries, states, texts, strict=True)
            ]
            found = torch.cat([found, torch.cat(seen)], 1)
        return self.decoder(self.dropout(found))


class TemporalBlock(nn.Module):
    """Two dilated causal convolutions and a residual connection (Bai, Kolter and Koltun 2018)."""

    def __init__(self, width: int, dilation: int) -> None:
        super().__init__()
        self.layers = nn.Sequential()
        for _ in range(2):
            convolution = nn.Conv1d(width, width, 3, dilation=dilation)
            self.layers.extend([nn.ZeroPad1d((2 * dilation, 0)), convolution, nn.ReLU()])

    def forward(self, inputs: Tensor) -> Tensor:
        return inputs + self.layers(inputs.mT).mT


class BiTcn(Reader):
    """Zhou, Xu and Yang's: two blocks each way and two linear layers, trained to recover the
    word from the whole vocabulary."""

    def __init__(self, vocabulary: Vocabulary, width: int) -> None:
        super().__init__(vocabulary, width)
        self.embedding = small_embedding(len(vocabulary), width)
        self.tcn = BothWays(lambda: nn.Sequential(*(TemporalBlock(width, d) for d in (1, 2))))
        self.decoder = nn.Sequential(nn.Linear(2 * width, width), nn.LayerNorm(width), nn.GELU())

    def read(self, texts: list[list[str]], ids: Tensor) -> Tensor:
        inputs = self.dropout(self.embedding(ids))
        return self.decoder(torch.cat(self.tcn(inputs, inputs, ids), 2)[self.blanks_in(ids)])

    def loss(self, passages: Sequence[ChoicePassage]) -> Tensor:
        keys = self.vocabulary.ids(normal(blank.key) for blank in blanks_of(passages))
        logits = self.output(self.read(*self.encode(passages)))
        return nn.functional.cross_entropy(logits, torch.tensor(keys, device=self.device))
