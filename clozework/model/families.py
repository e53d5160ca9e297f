"""The kinds of model that can be compiled."""

from typing import Any

import numpy as np
import torch

from clozework.model.network import MAX_TOKENS
from clozework.model.translation import Translator


class Bert(Translator):
    """BERT and RoBERTa."""

    def layers(self) -> list[Any]:
        return list(self.model.base_model.encoder.layer)

    def embed(self, words: str) -> str:
        embeddings = self.model.base_model.embeddings
        # RoBERTa numbers its positions from just past the padding token.
        places = embeddings.position_embeddings.weight[getattr(embeddings, "padding_idx", -1) + 1 :]
        places = (places + embeddings.token_type_embeddings.weight[0]).numpy()
        values = self.graph("Add", words, self.graph("Gather", places, "positions"))
        return self.norm(values, embeddings.LayerNorm)

    def attend(self, layer: Any, values: str) -> str:
        own = layer.attention.self
        joined = self.graph("Add", *self.linear(values, [own.query, own.key, own.value]))
        return self.attention(*self.by_head(joined))

    def digest(self, layer: Any, context: str, values: str) -> str:
        first, second = layer.attention.output, layer.output
        values = self.norm(self.added(values, context, first.dense), first.LayerNorm)
        wide = self.graph("BiasGelu", *self.linear(values, [layer.intermediate.dense]))
        return self.norm(self.added(values, wide, second.dense, after_gelu=True), second.LayerNorm)

    def predict(self, values: str) -> str:
        head = getattr(self.model, "lm_head", None) or self.model.cls.predictions.transform
        return self.head(values, head)


class ModernBert(Translator):
    def layers(self) -> list[Any]:
        return list(self.model.base_model.layers)

    def embed(self, words: str) -> str:
        return self.norm(words, self.model.base_model.embeddings.norm)

    def attend(self, layer: Any, values: str) -> str:
        graph, values = self.graph, self.norm(values, layer.attn_norm)
        query, key, value = self.by_head(graph("Add", *self.linear(values, [layer.attn.Wqkv])))
        places = graph("Range", 0, graph("Gather", graph("Shape", "padding"), 3), 1)
        tables = self.model.base_model.rotary_emb(
            torch.zeros(1), torch.arange(MAX_TOKENS)[None], layer.attention_type
        )
        cos, sin = (graph("Gather", table[0].numpy(), places) for table in tables)
        hidden = "padding"
        if layer.attn.sliding_window:
            distance = graph("Abs", graph("Sub", graph("Unsqueeze", places, [1]), places))
            hidden = graph(
                "Where", graph("Less", distance, layer.attn.sliding_window), hidden, -1e9
            )
        query, key = (self._rotated(each, cos, sin) for each in (query, key))
        return self.attention(query, key, value, hidden)

    def digest(self, layer: Any, context: str, values: str) -> str:
        graph, values = self.graph, self.added(values, context, layer.attn.Wo)
        product, bias = self.linear(self.norm(values, layer.mlp_norm), [layer.mlp.Wi])
        (signal, gate), (signal_bias, gate_bias) = (
            self._halves(product, len(bias)),
            np.split(bias, 2),
        )
        gated = graph("Mul", graph("BiasGelu", signal, signal_bias), graph("Add", gate, gate_bias))
        return self.added(values, gated, layer.mlp.Wo)

    def predict(self, values: str) -> str:
        return self.head(self.norm(values, self.model.base_model.final_norm), self.model.head)

    def _rotated(self, values: str, cos: str, sin: str) -> str:
        graph, (first, second) = self.graph, self._halves(values, self.head_size)
        turned = graph("Concat", graph("Neg", second), first, axis=-1)
        return graph("Add", graph("Mul", values, cos), graph("Mul", turned, sin))

    def _halves(self, values: str, width: int) -> list[str]:
        return [
            self.graph("Slice", values, [at], [at + width // 2], [-1]) for at in (0, width // 2)
        ]


FAMILIES: dict[str, type[Translator]] = {
    "bert": Bert,
    "roberta": Bert,
    "xlm-roberta": Bert,
    "modernbert": ModernBert,
}
