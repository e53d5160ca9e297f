"""What the model service and its clients say to each other."""

from dataclasses import is_dataclass
from pathlib import Path
from typing import Any

import msgpack
import numpy as np

from clozework.items import Guess
from clozework.model.interface import Continuation, Fill, Gap, GapScore
from clozework.workspace import Workspace

SERVICE = "clozework.Models"
CALLS = (
    "score",
    "read",
    "sentence_losses",
    "word_vectors",
    "sentence_vectors",
    "pieces",
    "load",
    "status",
)
MAX_MESSAGE_BYTES = 256 * 2**20

_RECORDS = (Gap, Fill, GapScore, Guess, Continuation)
_ARRAY = len(_RECORDS)


def address_file(workspace: Workspace) -> Path:
    """Holds the running service's address and secret. Only its owner can read it."""
    return workspace.path / "service.json"


def pack(value: Any) -> bytes:
    return msgpack.packb(value, default=_pack_record)


def unpack(message: bytes) -> Any:
    return msgpack.unpackb(message, ext_hook=_unpack_record, use_list=False)


def _pack_record(value: Any) -> msgpack.ExtType:
    if is_dataclass(value):
        return msgpack.ExtType(_RECORDS.index(type(value)), pack(list(vars(value).values())))
    return msgpack.ExtType(_ARRAY, pack([value.shape, value.astype("<f4").tobytes()]))


def _unpack_record(code: int, message: bytes) -> Any:
    values = unpack(message)
    if code == _ARRAY:
        return np.frombuffer(values[1], "<f4").reshape(values[0]).copy()
    return _RECORDS[code](*values)
