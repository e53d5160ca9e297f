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
    words: Iterable[str | Entry],
    *,
    article: str | None = None,
    profile: str | None = None,
    **settings: Any,
) -> Batch:
    """Tests from the default workspace. A word may be written as in a list, "book (v)".
    `settings` are the fields of `Settings`."""
    from clozework.api import settings_from, shared_generator
    from clozework.corpus.entries import as_entries

    workspace = Workspace()
    chosen = settings_from(workspace, profile, **settings)
    return shared_generator(workspace.path).generate(as_entries(words), chosen, article=article)
