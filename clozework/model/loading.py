"""From a model's files to the fastest way of running it on this computer."""

import hashlib
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from clozework.errors import ClozeworkError
from clozework.model.compiled import CompiledModel
from clozework.model.edition import COMPILING
from clozework.model.encoder import Use
from clozework.model.hub import ModelFiles


def open_encoder(files: ModelFiles, use: Use, report: Callable[[str], None]) -> Any:
    """A `Decoder` for the causal use, else an `Encoder`."""
    if use == "sentences" or not _has_cuda():
        folder = _compiled_folder(files, use)
        if not folder.exists():
            report(f"Preparing {files.name} for this computer, once only")
            _compile(files, use, folder)
        if any(folder.iterdir()):
            report("Loading a language model")
            return _read(files, folder)
    report("Loading a language model")
    from clozework.model.masked import MaskedModel
    from clozework.model.torch_decoder import TorchDecoder

    if use == "causal":
        return TorchDecoder(files)
    return MaskedModel(files, exact=use == "exact")


def _read(files: ModelFiles, folder: Path) -> CompiledModel:
    try:
        return CompiledModel(folder)
    except Exception as error:  # JSON, NumPy and ONNX each have errors of their own
        shutil.rmtree(folder, ignore_errors=True)
        raise ClozeworkError(
            f"The prepared copy of {files.name} could not be read, and has been removed. "
            "Try again, with other programs closed if memory is short."
        ) from error


def _has_cuda() -> bool:
    if not shutil.which("nvidia-smi"):  # importing torch takes seconds
        return False
    import torch

    return torch.cuda.is_available()


def _compiled_folder(files: ModelFiles, use: Use) -> Path:
    """Its parent holds nothing but older compilations of the same model."""
    source = hashlib.sha1(files.name.encode(errors="replace")).hexdigest()[:12]
    models = user_cache_path("clozework", appauthor=False) / "models"
    return models / f"{source}-{use}" / f"{files.revision[:12]}-{COMPILING}"


def _compile(files: ModelFiles, use: Use, folder: Path) -> None:
    program = [sys.executable, "-P", "-X", "utf8", "-m", "clozework.model.compiler"]
    with subprocess.Popen(
        [*program, files.name, use, folder],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        encoding="utf-8",
    ) as process:
        message = process.stdout.read().strip() if process.stdout else ""
        process.wait()
    if not folder.exists():
        raise ClozeworkError(
            message
            or f"{files.name} could not be prepared for this computer. "
            "Close other programs to free memory, then try again."
        )
