"""A transformer and its tokenizer, read into torch."""

from collections.abc import Sequence
from typing import Any

import torch
import transformers
from torch import Tensor

from clozework.errors import ClozeworkError
from clozework.model.hub import ModelFiles
from clozework.model.tokens import Row, Tokens

MAX_TOKENS = 512


def best_device() -> str:
    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


class Network:
    """`kind` is the transformers class that loads the model."""

    def __init__(self, files: ModelFiles, kind: Any, device: str) -> None:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self.files, self._kind, self.device = files, kind, device
        self.model = self._read_weights()
        self.tokenizer: Any = transformers.AutoTokenizer.from_pretrained(files.folder)
        positions = getattr(self.model.config, "max_position_embeddings", MAX_TOKENS)
        self.tokens = Tokens(
            self.tokenizer.backend_tokenizer.to_str(),
            self.tokenizer.mask_token_id,
            window=min(MAX_TOKENS, positions, self.tokenizer.model_max_length) - 2,
        )

    def _read_weights(self) -> Any:
        try:
            model, report = self._kind.from_pretrained(
                self.files.folder, dtype=torch.float32, output_loading_info=True
            )
        except Exception as error:  # each file format has errors of its own
            raise self._unusable(str(error).splitlines()[0]) from error
        # transformers would fill the missing weights at random, and every score would be noise.
        if any("pooler" not in key for key in report["missing_keys"]):
            raise self._unusable("Some of the weights that it needs are missing.")
        return model.eval().requires_grad_(False).to(self.device)

    def _unusable(self, cause: str) -> ClozeworkError:
        return ClozeworkError(
            f'"{self.files.name}" cannot be used. Choose a masked language model in safetensors '
            f"format, such as FacebookAI/roberta-base. {cause}"
        )

    def inputs(self, rows: Sequence[Row]) -> dict[str, Tensor]:
        marked = [torch.tensor(self.tokens.marked(row.ids)) for row in rows]
        ids = torch.nn.utils.rnn.pad_sequence(marked, True, self.tokenizer.pad_token_id)
        mask = torch.arange(ids.shape[1]) < torch.tensor([[len(row)] for row in marked])
        return {"input_ids": ids.to(self.device), "attention_mask": mask.long().to(self.device)}
