"""Marks that put compiled models and cached scores out of date when their code changes."""

from pathlib import Path

from clozework.model.decoder import Decoder
from clozework.model.encoder import Encoder
from clozework.resources import digest

_COMPILING = "compiler decoder encoder families graph int8 llama probe translation"
_SCORING = f"{_COMPILING} causal compiled masked scorer tokens torch_decoder"

COMPILING, SCORING = (
    digest(*(Path(__file__).with_stem(name) for name in names.split()))
    for names in (_COMPILING, _SCORING)
)


def scope_of(model: Encoder | Decoder) -> str:
    """All that a cached score depends on, besides the text."""
    return f"{SCORING} {model.revision} {model.precision}"
