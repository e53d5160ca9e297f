"""Masked-language-model scoring, its cache, and the service that shares loaded models."""

from collections.abc import Callable

from clozework.english import tagger
from clozework.model.client import SharedModels
from clozework.model.interface import Models
from clozework.model.local import LocalModels
from clozework.workspace import Workspace

__all__ = ["LocalModels", "Models", "SharedModels", "connect"]


def connect(workspace: Workspace, announce: Callable[[str], None] = lambda status: None) -> Models:
    """The workspace's model service if one is running, else models in this process."""
    shared = SharedModels(workspace)
    if not shared.is_running():
        return LocalModels(workspace, announce)
    tagger.delegate_to(shared.tag_words)
    return shared
