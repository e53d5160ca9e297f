"""Any masked language model, run by torch: on a GPU, for training, or if it cannot be compiled."""

import threading
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import torch
from torch import Tensor
from transformers import AutoModelForMaskedLM

from clozework.model import probe
from clozework.model.encoder import sense_depth
from clozework.model.hub import ModelFiles
from clozework.model.interface import Vectors
from clozework.model.network import Network, best_device
from clozework.model.tokens import Row, batches

_BATCH_TOKENS = {"cpu": 320, "mps": 4096, "cuda": 16384}


def fastest_precision(device: str) -> str:
    return "float32" if device == "cpu" else "float16"


class MaskedModel(Network):
    """Implements `Encoder`. With `exact` it stays in fp32, and can then be trained."""

    def __init__(self, files: ModelFiles, *, exact: bool = False, device: str = "") -> None:
        super().__init__(files, AutoModelForMaskedLM, device or best_device())
        if self.tokenizer.mask_token_id is None or self.model.get_output_embeddings() is None:
            raise self._unusable("It has no mask token or no vocabulary layer.")
        self.revision = files.revision
        self._lock = threading.RLock()  # hooks are shared, and Apple's GPU takes one thread
        self.precision = "float32" if exact else fastest_precision(self.device)
        if self.precision == "float16" and not self._halve():
            self.precision, self.model = "float32", self._read_weights()

    @property
    def decoder(self) -> Any:
        return self.model.get_output_embeddings()

    @cached_property
    def word_matrix(self) -> Vectors:
        with self._lock:
            return _array(self.decoder.weight)

    @cached_property
    def word_bias(self) -> Vectors:
        return self.rough_logits(0 * self.word_matrix[:1])[0]

    def read(self, rows: Sequence[Row]) -> Vectors:
        with self._lock:
            return _array(torch.cat(self.states(rows)))

    def rough_logits(self, states: Vectors) -> Vectors:
        with self._lock:
            return _array(self.logits(torch.tensor(states)))

    def senses(self, rows: Sequence[Row]) -> Vectors:
        vectors = torch.zeros(len(rows), self.model.config.hidden_size)
        for batch in batches(rows, _BATCH_TOKENS[self.device]):
            with self._lock:
                inputs = self.inputs([rows[index] for index in batch])
                layers = self.model.base_model(**inputs, output_hidden_states=True).hidden_states
                layer = layers[sense_depth(len(layers) - 1)][:, 1:].float().cpu()
            for line, index in enumerate(batch):
                vectors[index] = layer[line, list(rows[index].positions)].mean(0)
        return _array(vectors)

    def states(self, rows: Sequence[Row]) -> list[Tensor]:
        """For each row, the vectors at its positions, which `logits` turns into guesses."""
        found: dict[int, Tensor] = {}
        for batch in batches(rows, _BATCH_TOKENS[self.device]):
            chosen = [rows[index] for index in batch]
            counts = [len(row.positions) for row in chosen]
            found.update(zip(batch, self._run(chosen).split(counts), strict=True))
        return [found[index] for index in range(len(rows))]

    def logits(self, states: Tensor) -> Tensor:
        weight, bias = self.decoder.weight, self.decoder.bias
        # With the big matrix first, this is three times as fast for a few gaps.
        logits = (weight @ states.to(weight).t()).t().float().contiguous()
        return logits if bias is None else logits.add_(bias)

    def _run(self, rows: Sequence[Row]) -> Tensor:
        lines = [line for line, row in enumerate(rows) for _ in row.positions]
        columns = [position + 1 for row in rows for position in row.positions]
        captured: list[Tensor] = []

        def narrow(module: Any, inputs: Any, output: Any) -> None:
            output["last_hidden_state"] = output.last_hidden_state[lines, columns][None]

        def capture(module: Any, inputs: tuple[Tensor]) -> Tensor:
            captured.append(inputs[0][0])
            return inputs[0][:, :0]

        with (
            self.model.base_model.register_forward_hook(narrow),
            self.decoder.register_forward_pre_hook(capture),
        ):
            self.model(**self.inputs(rows))
        return captured[0]

    def _halve(self) -> bool:
        """Changes to 16 bits, and says whether the model still gives the same answers."""
        rows = probe.rows(self.tokens)
        exact = self.rough_logits(self.read(rows))
        self.model.half()
        return probe.agree(exact, self.rough_logits(self.read(rows)))


def _array(tensor: Tensor) -> Vectors:
    return tensor.detach().float().cpu().numpy()
