"""A torch model written out as ONNX graphs. `compiled` explains their inputs."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from torch import nn

from clozework.model import int8
from clozework.model.graph import Graph
from clozework.model.interface import Vectors


class Writer:
    """With `typical`, each linear layer's usual inputs, the products are in eight bits."""

    def __init__(self, model: Any, typical: Mapping[nn.Module, Vectors] | None) -> None:
        self.model, self._typical = model, typical
        self.heads: int = model.config.num_attention_heads
        self.head_size: int = model.config.hidden_size // self.heads
        self.graph = Graph()

    def linear(
        self, values: str, layers: Sequence[nn.Linear], *, after_gelu: bool = False
    ) -> tuple[str, Vectors]:
        """The product, for layers that share their input, and the bias still to add."""
        weight = np.concatenate([layer.weight.numpy() for layer in layers])
        bias = np.concatenate([_bias(layer) for layer in layers])
        if self._typical is None:
            return self.graph("MatMul", values, weight.T), bias
        if after_gelu:
            return int8.of_gelu(self.graph, values, weight), bias
        product, rest = int8.of_centred(self.graph, values, weight, self._typical[layers[0]])
        return product, bias + rest

    def added(
        self, residual: str, values: str, layer: nn.Linear, *, after_gelu: bool = False
    ) -> str:
        change = self.graph("Add", *self.linear(values, [layer], after_gelu=after_gelu))
        return self.graph("Add", change, residual)


class Translator(Writer, ABC):
    """For masked models."""

    @abstractmethod
    def layers(self) -> list[Any]: ...

    @abstractmethod
    def embed(self, words: str) -> str: ...

    @abstractmethod
    def attend(self, layer: Any, values: str) -> str: ...

    @abstractmethod
    def digest(self, layer: Any, context: str, values: str) -> str:
        """The rest of the layer, in which positions do not affect each other."""

    @abstractmethod
    def predict(self, values: str) -> str: ...

    def write_lower(self, path: Path, depth: int) -> None:
        """From words' vectors to every token's state after `depth` layers."""
        values = self.embed(self._begin())
        for layer in self.layers()[:depth]:
            values = self.digest(layer, self.attend(layer, values), values)
        self.graph.save(path, values)

    def write_upper(self, path: Path, depth: int) -> None:
        """From there to the states that predict the words at the wanted positions."""
        values = self._begin()
        *layers, last = self.layers()[depth:]
        for layer in layers:
            values = self.digest(layer, self.attend(layer, values), values)
        wanted = self.graph.input("wanted", np.int64)
        narrowed = (
            self.graph("Gather", each, wanted) for each in (self.attend(last, values), values)
        )
        self.graph.save(path, self.predict(self.digest(last, *narrowed)))

    def write_vocabulary(self, path: Path, typical: Vectors) -> None:
        """From such states to logits, always in eight bits: the best are then worked out again."""
        graph, decoder = Graph(), self.model.get_output_embeddings()
        values = graph.input("values", np.float32)
        product, rest = int8.of_centred(graph, values, decoder.weight.numpy(), typical)
        graph.save(path, graph("Add", product, _bias(decoder) + rest))

    def by_head(self, joined: str) -> list[str]:
        """Queries, keys and values, each by sentence, head and position."""
        rows = self.graph("Reshape", joined, [-1, self.head_size])
        indexes = (self.graph("Add", "queries", part * self.heads) for part in range(3))
        return [self.graph("Gather", rows, index) for index in indexes]

    def attention(self, query: str, key: str, value: str, hidden: str = "padding") -> str:
        graph = self.graph
        scores = graph("FusedMatMul", query, key, transB=1, alpha=self.head_size**-0.5)
        context = graph("MatMul", graph("Softmax", graph("Add", scores, hidden)), value)
        context = graph("Gather", graph("Reshape", context, [-1, self.head_size]), "back")
        return graph("Reshape", context, [-1, self.heads * self.head_size])

    def norm(self, values: str, norm: nn.Module) -> str:
        if not isinstance(norm, nn.LayerNorm):
            return values
        weight = norm.weight.numpy()
        return self.graph("LayerNormalization", values, weight, _bias(norm), epsilon=norm.eps)

    def head(self, values: str, head: Any) -> str:
        values = self.graph("MatMul", values, head.dense.weight.numpy().T)
        norm = next(part for part in head.children() if isinstance(part, nn.LayerNorm))
        return self.norm(self.graph("BiasGelu", values, _bias(head.dense)), norm)

    def _begin(self) -> str:
        self.graph = Graph()
        self.graph.input("padding", np.float32)
        for name in ("positions", "queries", "back"):
            self.graph.input(name, np.int64)
        return self.graph.input("values", np.float32)


def _bias(layer: Any) -> Vectors:
    return np.zeros(len(layer.weight), np.float32) if layer.bias is None else layer.bias.numpy()
