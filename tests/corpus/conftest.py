from types import SimpleNamespace

import pytest

from clozework.corpus import fitness, starter
from clozework.corpus.library import Library
from clozework.model import LocalModels


@pytest.fixture
def starter_folder(tmp_path, monkeypatch):
    """An empty stand-in for the shipped starter library."""
    folder = tmp_path / "starter"
    folder.mkdir()
    monkeypatch.setattr(starter, "FOLDER", folder)
    monkeypatch.setattr(starter, "lexicon", SimpleNamespace(files=list))
    return folder


@pytest.fixture
def screened(monkeypatch):
    """Replaces the costly check with one that refuses "marmalade", and lists what it was asked."""
    asked = []

    def screen(texts, models):
        asked.extend(texts)
        return ["marmalade" not in text for text in texts]

    monkeypatch.setattr(fitness, "screen", screen)
    return asked


@pytest.fixture
def library(workspace, starter_folder, screened):
    return Library(workspace, LocalModels(workspace))


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write
