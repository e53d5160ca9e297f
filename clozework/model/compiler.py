"""Turns a model into the folder that `compiled` runs, once for each revision.

It is a program of its own, so that torch and the fp32 weights leave memory when it is done.
It leaves the folder empty if the model cannot be compiled, and torch then runs it.
"""

import json
import os
import shutil
import sys
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from typing import cast

import numpy as np
from filelock import FileLock
from torch import Tensor, nn
from transformers import AutoModel

from clozework.errors import ClozeworkError, explain
from clozework.model import owner, probe
from clozework.model.compiled import CompiledModel
from clozework.model.encoder import Use, sense_depth
from clozework.model.families import FAMILIES
from clozework.model.hub import ModelFiles, locate
from clozework.model.interface import Vectors
from clozework.model.llama import Llama
from clozework.model.masked import MaskedModel
from clozework.model.network import Network
from clozework.model.torch_decoder import TorchDecoder


def compile_model(files: ModelFiles, use: Use, folder: Path) -> None:
    if use == "sentences":
        network = Network(files, AutoModel, "cpu")
        translator = FAMILIES[network.model.config.model_type](network.model, None)
        translator.write_lower(folder / "lower.onnx", len(translator.layers()))
        _describe(network, "float32", np.zeros(0, np.float32), folder)
        return
    if use == "causal":
        _compile_causal(TorchDecoder(files, "cpu"), folder)
        return
    masked = MaskedModel(files, exact=True, device="cpu")
    model, config = masked.model, masked.model.config
    activation = getattr(config, "hidden_act", None) or getattr(config, "hidden_activation", None)
    is_tied = masked.decoder.weight is model.get_input_embeddings().weight
    if not (config.model_type in FAMILIES and activation == "gelu" and is_tied):
        return
    rows, typical = probe.rows(masked.tokens), _recording_inputs(model)
    states, depth = masked.read(rows), sense_depth(config.num_hidden_layers)
    for precision in ("int8", "float32") if use == "fast" else ("float32",):
        translator = FAMILIES[config.model_type](model, typical if precision == "int8" else None)
        translator.write_lower(folder / "lower.onnx", depth)
        translator.write_upper(folder / "upper.onnx", depth)
        translator.write_vocabulary(folder / "vocabulary.onnx", states)
        _describe(masked, precision, masked.word_bias, folder)
        answers = CompiledModel(folder).read(rows)
        if probe.agree(masked.rough_logits(states), masked.rough_logits(answers)):
            return
        _empty(folder)


def _compile_causal(decoder: TorchDecoder, folder: Path) -> None:
    model, tree, lead = decoder.model, probe.tree(decoder.tokens), len(decoder.opening)
    if model.config.model_type != "llama":
        return
    seen = _recording_inputs(model)
    exact = decoder.predict(tree)
    typical = {layer: inputs[lead:] for layer, inputs in seen.items()}
    for precision in ("int8", "float32"):
        writer = Llama(model, typical if precision == "int8" else None)
        writer.write(folder / "causal.onnx", decoder.opening)
        _describe(decoder, precision, np.zeros(0, np.float32), folder, lead)
        if probe.agree(exact, CompiledModel(folder).predict(tree)):
            return
        _empty(folder)


def _empty(folder: Path) -> None:
    for file in folder.iterdir():
        file.unlink()


def _recording_inputs(model: nn.Module) -> dict[nn.Module, Vectors]:
    """Fills with each linear layer's inputs when the model next runs."""
    seen: dict[nn.Module, Vectors] = {}

    def record(layer: nn.Module, inputs: tuple[Tensor]) -> None:
        seen[layer] = inputs[0].flatten(0, -2).numpy()

    for layer in model.modules():
        if isinstance(layer, nn.Linear):
            layer.register_forward_pre_hook(record)
    return seen


def _describe(
    network: Network, precision: str, word_bias: Vectors, folder: Path, opening: int = 0
) -> None:
    np.save(folder / "words.npy", network.model.get_input_embeddings().weight.numpy())
    np.save(folder / "bias.npy", word_bias)
    tokens, config = network.tokens, network.model.config
    heads = config.num_attention_heads
    facts = {
        "revision": network.files.revision,
        "parts": [path.stem for path in folder.glob("*.onnx")],
        "precision": precision,
        "heads": heads,
        "sharing": heads // getattr(config, "num_key_value_heads", heads),  # to a set of keys
        "opening": opening,
        "tokens": {
            "definition": tokens.definition,
            "mask_id": tokens.mask_id,
            "window": tokens.window,
        },
    }
    (folder / "facts.json").write_text(json.dumps(facts), encoding="utf-8")


def main(name: str, use: Use, folder: Path) -> None:
    """The folder appears only when it is whole."""
    home, models = folder.parents[:2]
    models.mkdir(parents=True, exist_ok=True)
    with FileLock(models / "compiling.lock"):
        if not folder.exists():
            for outdated in (home, *_of_deleted_models(models)):
                shutil.rmtree(outdated, ignore_errors=True)
            home.mkdir(exist_ok=True)
            files = locate(name)
            (home / "source.txt").write_text(str(files.folder.resolve()), encoding="utf-8")
            with tempfile.TemporaryDirectory(dir=home) as scratch:
                partial = Path(scratch, "model")
                partial.mkdir()
                try:
                    compile_model(files, use, partial)
                except (OSError, MemoryError, ClozeworkError):
                    raise
                except Exception:  # a library has changed inside; torch can still run the model
                    _empty(partial)
                partial.rename(folder)


def _of_deleted_models(models: Path) -> list[Path]:
    sources = {note: note.read_text(encoding="utf-8") for note in models.glob("*/source.txt")}
    return [note.parent for note, source in sources.items() if not Path(source).exists()]


def _end_after(wait: Callable[[], object]) -> None:
    wait()
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_end_after, args=[owner.watch()], daemon=True).start()
    try:
        main(sys.argv[1], cast(Use, sys.argv[2]), Path(sys.argv[3]))
    except Exception as error:
        if isinstance(error, OSError):  # a full disk names no file
            error.filename = error.filename or sys.argv[3]
        print(explain(error) or f"{sys.argv[1]} could not be prepared: {error!r}")
