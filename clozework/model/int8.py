"""Eight-bit matrix products that stay close to fp32.

Naive quantisation fails on BERT because a few input channels are huge. So each channel is first
centred and rescaled, with the inverse folded into the weights (SmoothQuant, Xiao et al. 2023),
and each token then gets its own eight-bit range.
"""

import numpy as np

from clozework.model.graph import Graph
from clozework.model.interface import Vectors

# Without VNNI, x86 sums two byte products in 16 bits. Centred inputs sit near 128, so their
# weights need headroom; a GELU's outputs sit near 0 and leave room for the full range.
_CENTRED_ZERO, _CENTRED_WEIGHT_LIMIT = 128, 96
_GELU_ZERO, _GELU_WEIGHT_LIMIT = 16, 127
_GELU_MINIMUM = -0.17
_TINY = 1e-8


def of_centred(graph: Graph, values: str, weight: Vectors, typical: Vectors) -> tuple[str, Vectors]:
    """`values @ weight.T`, less a constant that is returned for the caller to add to its bias."""
    centre = np.median(typical, axis=0)
    norms = np.sqrt(np.einsum("oi,oi->i", weight, weight))
    smoothing = np.sqrt(_channel_spread(typical - centre) / (norms + _TINY))
    values = graph("Mul", graph("Sub", values, centre), 1 / smoothing)
    low = graph("ReduceMin", values, [1], keepdims=0)
    product = _product(graph, values, low, _CENTRED_ZERO, weight * smoothing, _CENTRED_WEIGHT_LIMIT)
    return product, weight @ centre


def of_gelu(graph: Graph, values: str, weight: Vectors) -> str:
    """`values @ weight.T`, where the values come from a GELU."""
    return _product(graph, values, _GELU_MINIMUM, _GELU_ZERO, weight, _GELU_WEIGHT_LIMIT)


def _product(
    graph: Graph, values: str, low: str | float, zero: int, weight: Vectors, limit: int
) -> str:
    high = graph("ReduceMax", values, [1], keepdims=0)
    steps = graph("Max", graph("Div", high, 255.0 - zero), graph("Div", low, -1.0 * zero), _TINY)
    zeros = graph("Expand", np.uint8(zero), graph("Shape", steps))
    weight_steps = np.maximum(np.abs(weight).max(1), _TINY) / limit
    product = graph(
        "MatMulIntegerToFloat",
        graph("QuantizeLinear", values, steps, zeros, axis=0),
        np.rint(weight / weight_steps[:, None]).astype(np.int8).T,
        1.0,
        weight_steps,
        np.uint8(zero),
    )
    return graph("Mul", product, graph("Unsqueeze", steps, [1]))


def _channel_spread(centred: Vectors) -> Vectors:
    relative = centred / np.maximum(np.abs(centred).max(1, keepdims=True), _TINY)
    spread = np.square(np.square(relative)).mean(0) ** 0.25
    # The floor covers channels that the few probe sentences happened to leave quiet.
    return spread + 0.2 * spread.mean() + _TINY
