"""A causal model of the Llama kind, written out as one ONNX graph. `causal` explains its inputs."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch

from clozework.model.network import MAX_TOKENS
from clozework.model.translation import Writer


class Llama(Writer):
    def write(self, path: Path, opening: Sequence[int]) -> None:
        """The keys and values of the `opening` tokens are stored. A text's first token has huge
        activations, which eight bits would spoil for every later one."""
        graph, body = self.graph, self.model.base_model
        stored = body(torch.tensor([opening]), use_cache=True).past_key_values.layers
        values = graph.input("values", np.float32)
        graph.input("hidden", np.float32)
        positions = graph.input("positions", np.int64)
        cos, sin = (
            graph("Unsqueeze", graph("Gather", table[0, len(opening) :].numpy(), positions), [1])
            for table in body.rotary_emb(torch.zeros(1), torch.arange(MAX_TOKENS)[None])
        )
        for layer, earlier in zip(body.layers, stored, strict=True):
            normed = self._norm(values, layer.input_layernorm)
            context = self._attend(layer.self_attn, normed, earlier, cos, sin)
            values = self.added(values, context, layer.self_attn.o_proj)
            normed = self._norm(values, layer.post_attention_layernorm)
            both = graph("Add", *self.linear(normed, [layer.mlp.gate_proj, layer.mlp.up_proj]))
            gate, signal = self._parts(both, [layer.mlp.intermediate_size] * 2)
            gated = graph("Mul", graph("QuickGelu", gate, alpha=1.0), signal)  # SiLU
            values = self.added(values, gated, layer.mlp.down_proj)
        logits = graph("Add", *self.linear(self._norm(values, body.norm), [self.model.lm_head]))
        graph.save(path, graph("LogSoftmax", logits))

    def _attend(self, own: Any, values: str, earlier: Any, cos: str, sin: str) -> str:
        """Several heads share their keys and values, so those heads' queries go in one matrix."""
        graph, size, groups = self.graph, self.head_size, self.model.config.num_key_value_heads
        joined = graph("Add", *self.linear(values, [own.q_proj, own.k_proj, own.v_proj]))
        by_head = graph("Reshape", joined, [0, -1, size])
        turning, value = self._parts(by_head, [self.heads + groups, groups], axis=1)
        first, second = self._parts(turning, [size // 2] * 2)
        turned = graph("Concat", graph("Neg", second), first, axis=-1)
        placed = graph("Add", graph("Mul", turning, cos), graph("Mul", turned, sin))
        placed, value = (graph("Transpose", each, perm=[1, 0, 2]) for each in (placed, value))
        query, key = self._parts(placed, [self.heads, groups], axis=0)
        key = graph("Concat", earlier.keys[0].numpy(), key, axis=1)
        value = graph("Concat", earlier.values[0].numpy(), value, axis=1)
        query = graph("Reshape", query, [groups, -1, size])
        scores = graph("FusedMatMul", query, key, transB=1, alpha=size**-0.5)
        context = graph("MatMul", graph("Softmax", graph("Add", scores, "hidden")), value)
        context = graph(
            "Transpose", graph("Reshape", context, [self.heads, -1, size]), perm=[1, 0, 2]
        )
        return graph("Reshape", context, [0, -1])

    def _norm(self, values: str, norm: Any) -> str:
        weight = norm.weight.numpy()
        return self.graph(
            "SimplifiedLayerNormalization", values, weight, epsilon=norm.variance_epsilon, axis=-1
        )

    def _parts(self, values: str, widths: list[int], axis: int = -1) -> list[str]:
        ends = np.cumsum(widths).tolist()
        return [
            self.graph("Slice", values, [end - width], [end], [axis])
            for width, end in zip(widths, ends, strict=True)
        ]
