"""Cloze tests that learners can really solve."""

import os
from collections.abc import Iterable
from typing import Any

from clozework.errors import ClozeworkError
from clozework.items import Batch, Entry, Item, Missing, Settings, Test
from clozework.workspace import Workspace

__all__ = [
    "Batch",
    "ClozeworkError",
    "Entry",
    "Item",
    "Missing",
    "Settings",
    "Test",
    "Workspace",
    "make_tests",
]

# Otherwise ONNX Runtime reports its use to Microsoft, from the moment that it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")


def make_tests(
    words: Iterable[str | Entry] = (),
    *,
    article: str | None = None,
    profile: str | None = None,
    per_word: int = 1,
    count: int | None = None,
    reuse: bool = False,
    **settings: Any,
) -> Batch:
    """Tests from the default workspace. A word may be written as in a list, "book (v)".
    Unless `reuse`, no sentence is one that a set holds. `settings` are the fields of `Settings`.
    In place of words, give a `grammar` point and a `count`."""
    from clozework.api import new_tests, settings_from, shared_generator
    from clozework.corpus.entries import as_entries

    workspace = Workspace()
    chosen = settings_from(workspace, profile, **settings)
    generator, entries = shared_generator(workspace.path), as_entries(words)
    return new_tests(
        generator, entries, chosen, article=article, per_word=per_word, count=count, reuse=reuse
    )
