"""Any causal language model, run by torch: on a GPU, or if it cannot be compiled."""

import threading

import torch
from transformers import AutoModelForCausalLM

from clozework.model.decoder import Tree, opening
from clozework.model.hub import ModelFiles
from clozework.model.interface import Vectors
from clozework.model.network import Network, best_device


class TorchDecoder(Network):
    """Implements `Decoder`."""

    precision = "float32"

    def __init__(self, files: ModelFiles, device: str = "") -> None:
        super().__init__(files, AutoModelForCausalLM, device or best_device())
        self.revision = files.revision
        self.opening = opening(self.tokens, self.tokenizer.bos_token_id)
        self._lock = threading.Lock()

    def predict(self, tree: Tree) -> Vectors:
        lead = len(self.opening)
        sees = torch.ones(2 * [lead + len(tree.ids)], dtype=torch.bool).tril()
        sees[lead:, lead:] = torch.tensor(tree.sees)
        inputs = {
            "input_ids": torch.tensor([[*self.opening, *tree.ids]]),
            "position_ids": torch.tensor([[*range(lead), *(lead + tree.positions)]]),
            "attention_mask": torch.where(sees, 0.0, -1e9)[None, None],
        }
        with self._lock:
            logits = self.model(**{name: x.to(self.device) for name, x in inputs.items()}).logits
        return logits[0, lead:].log_softmax(-1).cpu().numpy()
