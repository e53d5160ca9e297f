"""A compiled model on the processor, run by ONNX Runtime. Imports no torch."""

import json
import mmap
import weakref
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from clozework.model.cores import CORES, POOL
from clozework.model.decoder import Tree
from clozework.model.interface import Vectors
from clozework.model.tokens import Row, Tokens, batches

# Past this, a batch's activations no longer fit a core's cache.
_BATCH_TOKENS = 320
_WORTH_SHARING = 12  # states; with fewer, fetching the vocabulary's weights takes all the time
# All graphs reuse one store of working memory, which spares a page fault for each batch.
onnxruntime.create_and_register_allocator(
    onnxruntime.OrtMemoryInfo(
        "Cpu", onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, 0, onnxruntime.OrtMemType.DEFAULT
    ),
    None,
)

Indexes = NDArray[np.int64]


class CompiledModel:
    """Implements `Encoder` or `Decoder`, from a folder that `compiler` wrote."""

    def __init__(self, folder: Path) -> None:
        facts = json.loads((folder / "facts.json").read_bytes())
        self.revision: str = facts["revision"]
        self.precision: str = facts["precision"]
        self._heads: int = facts["heads"]
        self._opening: int = facts["opening"]
        self._sharing: int = facts["sharing"]
        self.tokens = Tokens(**facts["tokens"])
        self.word_bias: Vectors = np.load(folder / "bias.npy")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # The graphs are written as they should run; the fused layer norm is five times slower.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.enable_mem_pattern = False  # no two batches have the same shape
        options.add_session_config_entry("session.use_env_allocators", "1")
        self._parts = {
            part: onnxruntime.InferenceSession(
                folder / f"{part}.onnx", options, ["CPUExecutionProvider"]
            )
            for part in facts["parts"]
        }
        stored = np.load(folder / "words.npy", mmap_mode="r")
        self._words, self._shape, self._offset = (
            (folder / "words.npy").open("rb"),
            stored.shape,
            stored.offset,
        )
        weakref.finalize(self, self._words.close)

    @property
    def word_matrix(self) -> Vectors:
        """Mapped for each use: few rows are needed at a time, and kept ones add up to 250 MB."""
        mapped = mmap.mmap(self._words.fileno(), 0, access=mmap.ACCESS_READ)
        return np.ndarray(self._shape, np.float32, mapped, self._offset)

    def read(self, rows: Sequence[Row]) -> Vectors:
        return np.concatenate(self._each(rows, self._read))

    def rough_logits(self, states: Vectors) -> Vectors:
        shares = np.array_split(states, min(CORES, len(states) // _WORTH_SHARING + 1))
        logits = POOL.map(lambda share: self._run("vocabulary", values=share), shares)
        return np.concatenate(list(logits))

    def senses(self, rows: Sequence[Row]) -> Vectors:
        return np.array([vectors.mean(0) for vectors in self._each(rows, self._sense)])

    def predict(self, tree: Tree) -> Vectors:
        hidden = np.pad(np.where(tree.sees, 0, -1e9), ((0, 0), (self._opening, 0)))
        return self._run(
            "causal",
            values=self.word_matrix[tree.ids],
            hidden=np.tile(hidden.astype(np.float32), (self._sharing, 1)),
            positions=tree.positions,
        )

    def _read(self, ids: Indexes, wanted: Indexes, layout: dict[str, np.ndarray]) -> Vectors:
        lower = self._run("lower", values=self.word_matrix[ids], **layout)
        return self._run("upper", values=lower, wanted=wanted, **layout)

    def _sense(self, ids: Indexes, wanted: Indexes, layout: dict[str, np.ndarray]) -> Vectors:
        return self._run("lower", values=self.word_matrix[ids], **layout)[wanted]

    def _run(self, part: str, **inputs: np.ndarray) -> Vectors:
        return self._parts[part].run(None, inputs)[0]

    def _each(self, rows: Sequence[Row], work: Callable[..., Vectors]) -> list[Vectors]:
        """For each row, what `work` gives at its positions."""

        def run(batch: list[int]) -> list[Vectors]:
            chosen = [rows[index] for index in batch]
            marked = [self.tokens.marked(row.ids) for row in chosen]
            lengths = np.array(list(map(len, marked)))
            starts = lengths.cumsum() - lengths
            wanted = [
                at + 1 + np.array(row.positions) for at, row in zip(starts, chosen, strict=True)
            ]
            vectors = work(
                np.concatenate(marked), np.concatenate(wanted), _layout(lengths, self._heads)
            )
            return np.split(vectors, np.cumsum(list(map(len, wanted)))[:-1])

        found: dict[int, Vectors] = {}
        shares = batches(rows, _BATCH_TOKENS, CORES)
        for batch, results in zip(shares, POOL.map(run, shares), strict=True):
            found.update(zip(batch, results, strict=True))
        return [found[index] for index in range(len(rows))]


def _layout(lengths: Indexes, heads: int) -> dict[str, np.ndarray]:
    """Sentences lie end to end, with no padding. Attention alone needs them side by side: these
    indexes lay each head's queries, keys and values out so, and bring the results back."""
    longest, head = lengths.max(), np.arange(heads)
    is_token = np.arange(longest) < lengths[:, None]
    sentence, position = is_token.nonzero()
    token = (lengths.cumsum() - lengths)[:, None] + np.arange(longest) * is_token
    return {
        "positions": position,
        "queries": token[:, None] * 3 * heads + head[:, None],
        "padding": np.where(is_token, 0, -1e9).astype(np.float32)[:, None, None],
        "back": (sentence[:, None] * heads + head) * longest + position[:, None],
    }
