"""The costly fitness check, paid for once for each sentence."""

import json
from collections.abc import Sequence
from hashlib import blake2b
from pathlib import Path

from clozework.corpus import fitness
from clozework.database import reading, writing
from clozework.model.interface import Models

_TABLE = "CREATE TABLE IF NOT EXISTS fitness_verdicts (key INTEGER PRIMARY KEY, fit INTEGER)"


def screen(texts: Sequence[str], models: Models, cache: Path) -> dict[str, bool]:
    """For each text, whether it is fit for class."""
    if not texts:
        return {}
    keys = {text: _key(text) for text in texts}
    with reading(cache) as db:
        db.execute(_TABLE)
        query = "SELECT * FROM fitness_verdicts WHERE key IN (SELECT value FROM json_each(?))"
        verdicts = dict(db.execute(query, (json.dumps(list(keys.values())),)))
    if unseen := [text for text, key in keys.items() if key not in verdicts]:
        fits = fitness.screen(unseen, models)
        fresh = {keys[text]: bool(fit) for text, fit in zip(unseen, fits, strict=True)}
        with writing(cache) as db:
            db.executemany("INSERT OR REPLACE INTO fitness_verdicts VALUES (?, ?)", fresh.items())
        verdicts |= fresh
    return {text: bool(verdicts[key]) for text, key in keys.items()}


def _key(text: str) -> int:
    digest = blake2b(f"{fitness.DIGEST} {text}".encode(errors="replace"), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)
